//! Keys that are written more than once, as `monster` is in `[monster.rat]` and `[monster.bat]`.
//! The tree of a file has one place for each, and the index needs them all.

use std::borrow::Cow;
use std::collections::HashMap;

use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

use super::Occurrence;
use crate::limits::VALUE_NESTING;
use crate::source::{FileId, Sources, Span};

/// Adds the other places of each key among `occurrences`.
pub fn add_repeated(sources: &Sources, occurrences: &mut Vec<Occurrence>) {
    let mut groups: Vec<Vec<Span>> = Vec::new();
    for (file, source) in sources.iter().filter(|(_, file)| file.is_toml()) {
        groups.extend(places(source.text(), file).into_iter().filter(|group| group.len() > 1));
    }
    groups.iter_mut().flatten().for_each(|span| *span = sources.unquoted(*span));
    let group_of: HashMap<Span, &[Span]> =
        groups.iter().flat_map(|group| group.iter().map(|span| (*span, &group[..]))).collect();
    for known in 0..occurrences.len() {
        let Occurrence { span, declared } = occurrences[known];
        let others = group_of.get(&span).copied().unwrap_or_default();
        occurrences.extend(others.iter().map(|&span| Occurrence { span, declared }));
    }
}

/// The places of each key. A table is known by the position of its key here, and one that has no
/// key of its own, such as an element of an array, by a position that is made up for it.
fn places(text: &str, file: FileId) -> Vec<Vec<Span>> {
    let (source, mut events) = (Source::new(text), Vec::<Event>::new());
    let mut guarded = RecursionGuard::new(&mut events, VALUE_NESTING.max as u32);
    parse_document(&source.lex().into_vec(), &mut guarded, &mut ());

    let mut places: Vec<Vec<Span>> = vec![Vec::new()];
    let mut keys: HashMap<(usize, Cow<'_, str>), usize> = HashMap::new();
    // For an array of tables, its last.
    let mut last_of: HashMap<usize, usize> = HashMap::new();
    let (mut open, mut key) = (vec![0], None);
    for event in events {
        let mut unnamed = || {
            places.push(Vec::new());
            places.len() - 1
        };
        match event.kind() {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => (open, key) = (vec![0], None),
            EventKind::StdTableClose => open = vec![key.take().unwrap_or(0)],
            EventKind::ArrayTableClose => {
                open = vec![unnamed()];
                last_of.extend(key.take().map(|array| (array, open[0])));
            }
            EventKind::InlineTableOpen => open.push(unnamed()),
            EventKind::InlineTableClose => _ = open.pop(),
            EventKind::KeyValSep | EventKind::Newline => key = None,
            EventKind::SimpleKey => {
                let mut name = Cow::Borrowed("");
                source.get(event).inspect(|raw| raw.decode_key(&mut name, &mut ()));
                let owner = key.map_or(open.last().copied().unwrap_or(0), |key| {
                    *last_of.get(&key).unwrap_or(&key)
                });
                let found = *keys.entry((owner, name)).or_insert_with(unnamed);
                places[found].push(Span::new(file, event.span().start()..event.span().end()));
                key = Some(found);
            }
            _ => {}
        }
    }
    places
}
