//! The cells that speak of each field of an entry, and the value that they make.

use statblock_core::diagnostic::Diagnostic;
use statblock_core::model::{Field, Model, Table, Value};

use super::Options;
use super::columns::{self, Targets, parts, reader, type_at};
use super::elements::Elements;
use super::jobs::{Job, Log};
use crate::cell::{Content, Part, Reader, Step};
use crate::read::{self, Place, Sheet};
use statblock_disk::failure::Outcome;

/// A sheet whose columns have been matched to a table's fields.
pub struct TableCells<'a> {
    sheet: &'a Sheet,
    reader: Reader<'a>,
    targets: Targets,
    /// The fields that have sheets of their own, by position.
    pub lists: Vec<(usize, Elements<'a>)>,
}

/// The cells for one field of one entry.
pub struct FieldCells<'a> {
    /// The field's position.
    pub field: usize,
    /// The first of the cells, or the entry's key if they are in another sheet.
    pub place: Place,
    source: Source<'a>,
}

enum Source<'a> {
    /// Cells of the entry's own row.
    Row(&'a Sheet, Reader<'a>, Vec<Part<'a, Place>>),
    /// A row for each element.
    Rows(&'a Elements<'a>, &'a [&'a read::Row]),
}

impl<'a> TableCells<'a> {
    /// Matches the columns of `job`, and those of the sheets of its fields.
    pub fn new(
        job: &'a Job,
        (pack, table): (&'a Model, &'a Table),
        options: &Options,
        log: &mut Log,
    ) -> Outcome<Self> {
        let mut cells = Self::without_lists(job, (pack, table), options, log);
        for list in &job.lists {
            let (field, elements) = Elements::new(list, (pack, table), options, log)?;
            let fills_it =
                |path: &Option<Vec<Step>>| path.iter().any(|path| path[0] == Step::Field(field));
            let column = cells.targets.iter().position(fills_it);
            log.faults
                .extend(column.map(|column| columns::overlap(&job.sheet, column, &list.sheet)));
            cells.lists.push((field, elements));
        }
        Ok(cells)
    }

    /// Matches the columns of a workbook's record, and leaves out the lists that no longer fit.
    pub fn lenient(job: &'a Job, (pack, table): (&'a Model, &'a Table), log: &mut Log) -> Self {
        let lists = job.lists.iter();
        let options = Options::default();
        let lists = lists.filter_map(|list| Elements::new(list, (pack, table), &options, log).ok());
        Self { lists: lists.collect(), ..Self::without_lists(job, (pack, table), &options, log) }
    }

    fn without_lists(
        job: &'a Job,
        (pack, table): (&'a Model, &'a Table),
        options: &Options,
        log: &mut Log,
    ) -> Self {
        let (sheet, fields) = (&job.sheet, &table.fields);
        let targets =
            columns::targets(sheet, &job.value_columns(options), pack, (&table.key, fields), log);
        let ty = |column: usize| type_at(pack, fields, targets[column].as_ref()?);
        Self { sheet, reader: reader(pack, sheet, options, &ty), targets, lists: Vec::new() }
    }

    /// The cells of the entry `key`, which has this row, in order of field.
    pub fn of(&'a self, key: &str, row: &'a read::Row) -> Vec<FieldCells<'a>> {
        let mut parts = parts(row, &self.targets);
        parts.sort_by_key(|part| &part.path[0]);
        let in_row = parts.chunk_by(|one, next| one.path[0] == next.path[0]).filter_map(|parts| {
            let Step::Field(field) = parts[0].path[0] else { return None };
            let inner = parts.iter().map(|part| Part { path: &part.path[1..], ..*part });
            let source = Source::Row(self.sheet, self.reader, inner.collect());
            Some(FieldCells { field, place: parts[0].place, source })
        });
        let place = self.sheet.key_place(row);
        let listed =
            self.lists.iter().map(|(field, list)| FieldCells::rows(*field, list, key, place));
        let mut cells: Vec<FieldCells> = in_row.chain(listed).collect();
        cells.sort_by_key(|cells| cells.field);
        cells
    }
}

impl<'a> FieldCells<'a> {
    /// The rows that `elements` has for the entry `key`.
    pub fn rows(field: usize, elements: &'a Elements<'a>, key: &str, place: Place) -> Self {
        Self { field, place, source: Source::Rows(elements, elements.rows_of(key)) }
    }

    /// The value of `field`. The parts that have no cell are those of `old`.
    pub fn value(&self, field: &Field, old: Option<&Value>) -> Result<Value, Vec<Diagnostic>> {
        match &self.source {
            Source::Row(sheet, reader, parts) => (reader.parts(field, old, parts))
                .map_err(|(place, fault)| vec![sheet.diagnostic(place, fault)]),
            Source::Rows(elements, rows) => elements.value(rows),
        }
    }

    /// What each cell holds.
    pub fn contents(&self) -> Vec<&'a Content> {
        match &self.source {
            Source::Row(.., parts) => parts.iter().map(|part| part.content).collect(),
            Source::Rows(elements, rows) => elements.contents(rows),
        }
    }

    /// Whether no cell holds anything.
    pub fn is_blank(&self) -> bool {
        match &self.source {
            Source::Row(.., parts) => parts.iter().all(|part| part.content.is_blank()),
            Source::Rows(_, rows) => rows.is_empty(),
        }
    }

    /// Whether they are columns like `resists.fire`, which each hold a part of the value.
    pub fn are_parts(&self) -> bool {
        matches!(&self.source, Source::Row(.., parts) if !parts[0].path.is_empty())
    }

    /// Whether `other` holds the same, under the same headings.
    pub fn is_same(&self, other: &Self) -> bool {
        match (&self.source, &other.source) {
            (Source::Row(.., own), Source::Row(.., others)) => {
                let is_same = |part: &Part<Place>| {
                    let mut others = others.iter().filter(|other| other.path == part.path);
                    others.any(|other| other.content.is_same(part.content))
                };
                own.iter().all(is_same)
            }
            (Source::Rows(own, rows), Source::Rows(others, other_rows)) => {
                own.sheet.has_same_rows(rows, others.sheet, other_rows)
            }
            (Source::Row(..), Source::Rows(..)) | (Source::Rows(..), Source::Row(..)) => false,
        }
    }
}
