//! Moving the compiler's faults from text that was never saved to the cells that it came from.

use std::collections::{BTreeMap, HashMap};

use statblock_core::Analysis;
use statblock_core::diagnostic::{Diagnostic, Level};
use statblock_core::load::Input;
use statblock_core::model::Model;
use statblock_core::source::{FileId, Sources, Span};

use super::files::Change;
use super::filling::Filling;
use crate::read::{Place, Sheet};
use statblock_edit::{Document, Node};

/// What went into an analysis.
pub struct Witness<'a> {
    /// The pack as it is saved.
    pub input: &'a Input,
    pub changes: &'a [Change],
    pub fillings: &'a [Filling<'a>],
}

/// What a span of the edited pack stands for.
#[derive(Clone, Copy)]
enum Trace {
    /// Text that is saved.
    Saved(Span),
    /// Text that was made for a cell.
    Cell(Place),
}

/// Stretches of saved text, none overlapping, and the cells that speak of them.
#[derive(Default)]
struct Marks(BTreeMap<Span, Place>);

impl Marks {
    fn add(&mut self, file: FileId, document: &Document, node: &Node, place: Place) {
        self.0
            .extend(document.ranges(node).into_iter().map(|range| (Span::new(file, range), place)));
    }

    fn find(&self, span: Span) -> Option<Place> {
        let (mark, place) = self.0.range(..=Span { end: u32::MAX, ..span }).next_back()?;
        (mark.file == span.file && span.start < mark.end).then_some(*place)
    }
}

impl Witness<'_> {
    /// The errors of `failed`, with spans in the saved files and in the sheet.
    pub fn blame(
        &self,
        failed: &Analysis,
        before: &Model,
        documents: &[Document],
    ) -> Vec<Diagnostic> {
        let (mut fields, mut entries) = (Marks::default(), Marks::default());
        let rows = self
            .fillings
            .iter()
            .flat_map(|filling| filling.rows.iter().map(move |row| (filling, row)));
        for (Filling { id, written, .. }, row) in rows {
            let table = &before[*id];
            for definition in written.get(&row.key).unwrap_or_default() {
                let (file, document) = (definition.file, &documents[definition.file.0 as usize]);
                entries.add(file, document, definition.node, row.place);
                for given in &row.given {
                    if let Some((_, node)) = definition.get(&table.fields[given.field].key) {
                        fields.add(file, document, node, given.place);
                    }
                }
            }
        }
        let mut sheets = HashMap::new();
        for sheet in self.fillings.iter().map(Filling::sheet) {
            let cells =
                sheet.rows.iter().flat_map(|row| row.cells.iter().map(|cell| row.place(cell)));
            sheets.extend(
                cells.chain([sheet.heading()]).map(|place| ((place.span, place.column), sheet)),
            );
        }
        let trace = self.tracer(failed.sources());
        let errors = failed.diagnostics().iter().filter(|found| found.level() == Level::Error);
        let mut moved: Vec<Diagnostic> =
            errors.map(|error| self.moved(error, &trace, [&fields, &entries], &sheets)).collect();
        moved.sort_by_key(|diagnostic| diagnostic.span);
        moved
    }

    fn tracer(&self, edited: &Sources) -> impl Fn(Span) -> Trace {
        let saved: HashMap<_, _> = self
            .input
            .sources
            .iter()
            .map(|(id, file)| ((file.layer, &file.relative), id))
            .collect();
        let origins: Vec<(Option<FileId>, Option<&Change>)> = (edited.iter())
            .map(|(_, file)| {
                let is_own = file.layer.0 + 1 == self.input.layers.len();
                let path = self.input.layers[file.layer.0].folder.join(&file.relative);
                let change = self.changes.iter().find(|change| is_own && change.path == path);
                (saved.get(&(file.layer, &file.relative)).copied(), change)
            })
            .collect();
        let heading =
            self.fillings.first().map(|first| first.sheet().heading().span).unwrap_or_default();
        move |span| {
            let (file, change) = origins[span.file.0 as usize];
            match (
                file,
                change.map_or(Ok(span.range()), |change| change.spliced.trace(span.range())),
            ) {
                (_, Err(Some(place))) => Trace::Cell(*place),
                (Some(file), Ok(range)) => Trace::Saved(Span::new(file, range)),
                _ => Trace::Saved(heading),
            }
        }
    }

    /// `error` at the first of its places that a cell made, or else where it was.
    fn moved(
        &self,
        error: &Diagnostic,
        trace: &impl Fn(Span) -> Trace,
        marks: [&Marks; 2],
        sheets: &HashMap<(Span, usize), &Sheet>,
    ) -> Diagnostic {
        let related = error.related.iter().map(|(span, text)| (*span, Some(text.clone())));
        let places = [(error.span, error.label.clone())].into_iter().chain(related);
        let mut places: Vec<_> = places.map(|(span, text)| (trace(span), text)).collect();
        if let Some(first) = places.iter().position(|(trace, _)| matches!(trace, Trace::Cell(_))) {
            places[..=first].rotate_right(1);
        } else {
            let saved = places.iter().filter_map(|(trace, _)| match trace {
                Trace::Saved(span) => Some(*span),
                Trace::Cell(_) => None,
            });
            let marked =
                marks.iter().find_map(|marks| saved.clone().find_map(|span| marks.find(span)));
            places.splice(0..0, marked.map(|place| (Trace::Cell(place), None)));
        }
        let span = |trace: Trace| match trace {
            Trace::Saved(span) => span,
            Trace::Cell(place) => place.span,
        };
        let (first, label) = places.remove(0);
        let message = match first {
            Trace::Cell(place) => match sheets.get(&(place.span, place.column)) {
                Some(sheet) => format!("{}: {}", sheet.name(place), error.message),
                None => error.message.clone(),
            },
            Trace::Saved(_) => error.message.clone(),
        };
        let related =
            places.into_iter().map(|(trace, text)| (span(trace), text.unwrap_or_default()));
        Diagnostic {
            message,
            span: span(first),
            label,
            related: related.collect(),
            ..error.clone()
        }
    }
}
