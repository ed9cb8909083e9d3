//! Reading one field or constant from its lines, and judging the edits among them that fail.
//!
//! An edit that finds nothing to do is *idle*. Whether that is an error depends on more than the
//! value in hand: a later line may replace the value, and another pack may have done the work.

use super::{Draft, Editor, Place};
use crate::diagnostic::{Diagnostic, Report};
use crate::sort::CompactSort;
use crate::source::Span;
use crate::syntax::{Kind, Node, keys};

/// What one definition or patch says of a field or constant.
#[derive(Clone, Copy)]
pub struct Line<'n> {
    /// The value, or the string in `unset`.
    pub node: &'n Node<'n>,
    /// The dotted path, if it is a line of `unset`.
    pub unsets: Option<&'n str>,
    /// The position of its entry or template in the roster.
    pub owner: usize,
}

impl<'n> Line<'n> {
    /// The lines of a constant or default that has these values in turn.
    pub fn all(versions: &[&'n Node<'n>]) -> Vec<Self> {
        versions.iter().map(|node| Self { node, unsets: None, owner: 0 }).collect()
    }

    /// Whether nothing that comes before it counts.
    fn is_outright(&self) -> bool {
        self.unsets.map_or(!matches!(self.node.kind, Kind::Table(_)), |path| !path.contains('.'))
    }

    /// The lines from the last on that replaces the value whole. Formulas before it must not run.
    pub fn in_force(lines: &[Self]) -> &[Self] {
        let last = lines.iter().rposition(Self::is_outright);
        &lines[last.map_or(0, |last| last + usize::from(lines[last].unsets.is_some()))..]
    }
}

/// An edit that has failed, which may yet turn out to be no error.
#[derive(Clone)]
pub struct Doubt {
    pub fault: Diagnostic,
    /// The position of the entry's field that it is in.
    pub field: usize,
    /// Whether it found nothing to do, and has left the value as it was.
    pub is_idle: bool,
}

/// Whether `span` lies in a value. The span of a table that has a header leaves out its keys.
pub fn holds(node: &Node<'_>, span: Span) -> bool {
    let covers =
        |outer: Span| outer.file == span.file && outer.start <= span.start && span.end <= outer.end;
    covers(node.span)
        || node.pairs().iter().any(|pair| covers(pair.span) || holds(&pair.value, span))
        || matches!(&node.kind, Kind::Array(elements) if elements.iter().any(|element| holds(element, span)))
}

/// Whether `later` replaces the part of `earlier` that `span` lies in.
fn replaces(later: &Node<'_>, earlier: &Node<'_>, span: Span) -> bool {
    if !matches!(later.kind, Kind::Table(_)) {
        return true;
    }
    let is_edit = |key: &str| keys::NUMBER_EDIT.get(key).or(keys::LIST_EDIT.get(key)).is_some();
    let part = earlier.pairs().iter().find(|pair| !is_edit(pair.key()) && holds(&pair.value, span));
    part.is_some_and(|part| {
        later.get(part.key()).is_some_and(|later| replaces(later, &part.value, span))
    })
}

/// Whether a later line replaces the value that the edit at `span` was to give.
fn is_replaced(span: Span, lines: &[Line<'_>]) -> bool {
    let Some(position) = lines.iter().position(|line| holds(line.node, span)) else { return false };
    let own = &lines[position];
    let is_beside = |later: &Line<'_>| {
        own.unsets.is_some() && later.owner == own.owner && later.node.span.file == span.file
    };
    lines[position + 1..].iter().filter(|later| !is_beside(later)).any(|later| match later.unsets {
        Some(_) => later.is_outright(),
        None => replaces(later.node, own.node, span),
    })
}

impl Editor<'_> {
    /// The draft that `lines` make of a field or constant.
    pub fn read_lines(&mut self, lines: &[Line<'_>], place: Place<'_>) -> Draft {
        let mut draft = Draft::Missing;
        for line in lines {
            let faults = self.report.diagnostics().len();
            self.line_owner = line.owner;
            match line.unsets {
                Some(path) => _ = self.unset_field(&mut draft, place, path, line.node),
                None => _ = self.apply(&mut draft, line.node, place),
            }
            self.defer_if_waiting(&mut draft, faults);
        }
        draft
    }

    /// Reports a failed edit, or keeps it to be [judged](Self::judge) if doubts are being kept.
    pub(super) fn doubt(&mut self, fault: Diagnostic, is_idle: bool) -> &mut Diagnostic {
        match &mut self.doubts {
            Some(doubts) => {
                &mut doubts.push_mut(Doubt { fault, field: self.outer_field, is_idle }).fault
            }
            None => self.report.push(fault),
        }
    }

    /// Reports those `doubts` about the value that `lines` make which are errors, and tells whether
    /// there were any.
    ///
    /// An idle edit is an error only if it is idle too for the pack that wrote it, or for a pack of
    /// one of the `authors`. `known_to` gives the lines that the pack at a place knows of.
    pub fn judge<'n>(
        &mut self,
        doubts: Vec<Doubt>,
        place: Place<'_>,
        lines: &[Line<'_>],
        authors: &[Span],
        known_to: &dyn Fn(Span) -> Vec<Line<'n>>,
    ) -> bool {
        let (pack, mut any_stands) = (self.pack, false);
        // For each pack that has been asked, the places of the edits that are idle for it.
        let mut verdicts: Vec<Option<Vec<Span>>> = vec![None; pack.bases.len()];
        for Doubt { fault, is_idle, .. } in doubts {
            let mut is_idle_for = |reader: &Span| {
                let Some(layer) = pack.sources.layer(*reader) else { return true };
                pack.bases[layer.0].len() + 1 == pack.bases.len()
                    || verdicts[layer.0]
                        .get_or_insert_with(|| self.idle_edits(*reader, &known_to(*reader), place))
                        .binary_search(&fault.span)
                        .is_ok()
            };
            if !is_replaced(fault.span, lines)
                && (!is_idle || is_idle_for(&fault.span) || authors.iter().any(is_idle_for))
            {
                self.report.push(fault);
                any_stands = true;
            }
        }
        any_stands
    }

    /// The places, in order, of the edits among `lines` that are surely idle for the pack at `reader`.
    /// Nothing is sure that rests on a formula, or on a default that another pack has changed.
    fn idle_edits(&self, reader: Span, lines: &[Line<'_>], place: Place<'_>) -> Vec<Span> {
        let pack = self.pack;
        let mut fields =
            pack.structs.iter().flat_map(|record| record.fields.iter()).chain(place.field);
        if fields.any(|field| {
            pack.knows(reader, field.span)
                && field.default_span.is_some_and(|default| !pack.knows(reader, default))
        }) {
            return Vec::new();
        }
        let mut unheard = Report::default();
        let mut editor = Editor::new(pack, self.removed, self.budget, &mut unheard);
        editor.doubts = Some(Vec::new());
        editor.read_lines(lines, place);
        let mut places: Vec<Span> =
            editor.doubts.iter().flatten().map(|doubt| doubt.fault.span).collect();
        places.compact_sort();
        places
    }
}
