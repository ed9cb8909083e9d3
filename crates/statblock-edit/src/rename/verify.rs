//! Compiling the packs as they would be, to see that only a name has changed.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::Path;

use statblock_core::Analysis;
use statblock_core::diagnostic::{Code, Diagnostic, Level};
use statblock_core::index::Occurrence;
use statblock_core::source::{FileId, SourceFile, Span};

use super::Analysed;
use crate::{Change, Splice};
use statblock_inspect::provenance::place;

/// Where a name starts.
type Start = (FileId, usize);

/// Each pack that changes, with its analysis as it would be; or why the changes can't be made.
pub fn check<'p>(
    packs: &[&'p Analysed],
    changes: &BTreeMap<&Path, Change>,
) -> Result<Vec<(&'p Analysed, Analysed)>, String> {
    let mut results = Vec::new();
    for pack in packs {
        if let Some(after) = with_changes(pack, changes) {
            let changed: HashMap<FileId, &Change> = changes_in(pack, changes).collect();
            no_new_error(&pack.analysis, &after.analysis)?;
            let landed = |(id, change): (&FileId, &&Change)| (*id, landings(change));
            let landings: HashMap<FileId, _> = changed.iter().map(landed).collect();
            let is_removed = |span: Span| {
                let mut splices =
                    changed.get(&span.file).into_iter().flat_map(|change| &change.spliced.splices);
                splices.any(|splice| {
                    splice.text.is_empty() && splice.range.contains(&(span.start as usize))
                })
            };
            same_meanings(&pack.analysis, &after.analysis, is_removed, |span| {
                let at = span.start as usize;
                let Some(all) = landings.get(&span.file) else { return Some((span.file, at)) };
                let (new, old) = &all[all.partition_point(|(new, _)| new.end <= at)];
                // What lies before a splice is as far from it as it was.
                let is_added = new.contains(&at) && old.is_empty();
                (!is_added).then(|| (span.file, old.start - new.start.saturating_sub(at)))
            })?;
            results.push((*pack, after));
        }
    }
    Ok(results)
}

/// A pack as it would be, unless it reads none of the files that change.
pub fn with_changes(pack: &Analysed, changes: &BTreeMap<&Path, Change>) -> Option<Analysed> {
    changes_in(pack, changes).next()?;
    let mut input = pack.input.clone();
    for (id, change) in changes_in(pack, changes) {
        let SourceFile { path, relative, layer, .. } = &pack.input.sources[id];
        let text = change.spliced.text.clone();
        input.sources[id] = SourceFile::new(path.clone(), relative.clone(), *layer, text);
    }
    Some(Analysed::new(input))
}

fn changes_in<'c>(
    pack: &Analysed,
    changes: &'c BTreeMap<&Path, Change>,
) -> impl Iterator<Item = (FileId, &'c Change)> {
    changes.iter().filter_map(|(path, change)| Some((pack.file(path)?, change)))
}

/// Where each splice is in the new text and in the old, and last where the end of each is.
fn landings(change: &Change) -> Vec<(Range<usize>, Range<usize>)> {
    let (mut added, mut removed, mut all) = (0, 0, Vec::new());
    for Splice { range, text, .. } in &change.spliced.splices {
        let start = range.start + added - removed;
        all.push((start..start + text.len(), range.clone()));
        (added, removed) = (added + text.len(), removed + range.len());
    }
    let end = change.spliced.text.len();
    all.push((end..usize::MAX, end + removed - added..usize::MAX));
    all
}

/// The diagnostics of `after` that are more of their kind than `before` has.
pub fn new_faults<'a>(
    before: &Analysis,
    after: &'a Analysis,
) -> impl Iterator<Item = &'a Diagnostic> + use<'a> {
    let mut allowed: HashMap<(Code, bool), usize> = HashMap::new();
    let kind = |fault: &Diagnostic| (fault.code, fault.level() == Level::Error);
    before.diagnostics().iter().for_each(|fault| *allowed.entry(kind(fault)).or_default() += 1);
    after.diagnostics().iter().filter(move |fault| {
        let left = allowed.entry(kind(fault)).or_default();
        left.checked_sub(1).map(|fewer| *left = fewer).is_none()
    })
}

fn no_new_error(before: &Analysis, after: &Analysis) -> Result<(), String> {
    let mut new = new_faults(before, after).filter(|fault| fault.level() == Level::Error);
    // A clash brings other errors with it, and is the one to tell of.
    let is_clash =
        |code| matches!(code, Code::Duplicate | Code::IdentCollision | Code::InvalidName);
    let first = new.next();
    let cause = first.into_iter().chain(new).find(|error| is_clash(error.code)).or(first);
    cause.map_or(Ok(()), |error| {
        Err(format!("{}, at {}", error.message, place(after.model(), error.span)))
    })
}

/// Refuses a name that hides another, as a constant does the binding of a pattern.
/// `trace` tells where a name of `after` started in `before`, unless it came with a `was`.
fn same_meanings(
    before: &Analysis,
    after: &Analysis,
    is_removed: impl Fn(Span) -> bool,
    trace: impl Fn(Span) -> Option<Start>,
) -> Result<(), String> {
    let start = |span: Span| (span.file, span.start as usize);
    let mut old: BTreeMap<Start, &Occurrence> =
        names(before).map(|name| (start(name.span), name)).collect();
    let differs = |analysis: &Analysis, span| {
        let (text, place) = (analysis.sources().text(span), place(analysis.model(), span));
        Err(format!("`{text}` would mean something else at {place}"))
    };
    for name in names(after) {
        let Some(origin) = trace(name.span) else { continue };
        match old.remove(&origin) {
            Some(old) if Some(start(old.declared)) == trace(name.declared) => {}
            // With errors, the new name may rightly give a meaning to one that had none.
            None if before.has_errors() => {}
            _ => return differs(after, name.span),
        }
    }
    old.values()
        .find(|name| !is_removed(name.span))
        .map_or(Ok(()), |lost| differs(before, lost.span))
}

fn names(analysis: &Analysis) -> impl Iterator<Item = &Occurrence> {
    analysis.sources().iter().flat_map(|(file, _)| analysis.index().occurrences(file))
}
