//! Rows of cells that know their places.

use std::collections::HashMap;

use statblock_core::diagnostic::Diagnostic;
use statblock_core::source::Span;

use super::request::{SPARE_KEY, is_named};
use crate::cell::{Content, Fault, Mark, Numeral, key_for, quote, snake_case};

/// The keys that a last row with gaps has if it sums up the others.
pub const TOTALS: [&str; 5] = ["total", "totals", "grand_total", "sum", "average"];

/// The rows of a file.
#[derive(Debug, Default)]
pub struct Sheet {
    /// The named columns.
    pub columns: Vec<Column>,
    /// The positions of those that hold the keys. There is at least one.
    pub key_columns: Vec<usize>,
    /// Its name in a workbook.
    pub tab: Option<String>,
    /// The rows that are no entries, unless the table has entries with their keys.
    pub asides: Vec<Aside>,
    /// Whether a row next to the header holds the columns' types.
    pub has_types: bool,
    /// Where the key is of each first row that has words where the others have numbers.
    pub likely_captions: Vec<Span>,
    /// Whether its rows are the objects of a tree.
    pub is_tree: bool,
    /// The comments of such objects, by the number of their row.
    pub comments: HashMap<usize, Vec<String>>,
    /// The rows that are not empty.
    pub rows: Vec<Row>,
    /// The decimal mark that goes with the file's separator.
    pub usual_mark: Option<Mark>,
    /// What was passed over, for the user to hear of.
    pub notes: Vec<String>,
}

/// A row that repeats the header, or holds types or captions.
#[derive(Debug)]
pub struct Aside {
    pub row: Row,
    /// What to tell the user if it is skipped.
    pub note: Option<String>,
}

/// A column's heading.
#[derive(Debug)]
pub struct Column {
    /// Its text.
    pub name: String,
    /// Where it is.
    pub span: Span,
    /// Its place in the file from 0, counting columns without a heading.
    pub position: usize,
    /// The heading above its own, which may span several columns.
    pub group: Option<String>,
    /// Whether that heading is merged over this column, and not merely the nearest.
    pub is_merged_under: bool,
    /// Its own heading, if that repeats and so `name` has the one above in it too.
    pub short_name: Option<String>,
    /// The table whose keys `--ref` has put in its cells.
    pub refers_to: Option<String>,
    /// The key of the field that it fills if there is such a field, whatever its heading seems to say.
    pub field: Option<String>,
}

impl Column {
    pub(super) fn new(name: String, span: Span, position: usize) -> Self {
        Self {
            name,
            span,
            position,
            group: None,
            is_merged_under: false,
            short_name: None,
            refers_to: None,
            field: None,
        }
    }

    /// Whether the user may mean it by `name`.
    pub fn is_called(&self, name: &str) -> bool {
        [&self.name].into_iter().chain(&self.short_name).any(|own| is_named(own, name))
    }

    /// The field that a column of ids such as `monster_id` may fill.
    pub fn name_without_id(&self) -> String {
        let name = snake_case(&self.name);
        match name.strip_suffix("_ids") {
            Some(stem) => format!("{stem}s"),
            None => name.strip_suffix("_id").unwrap_or(&name).to_owned(),
        }
    }
}

/// A row, or an object of a tree.
#[derive(Debug)]
pub struct Row {
    /// Its number as a spreadsheet shows it, or its place among the objects, from 1.
    pub number: usize,
    /// Its cells, with one in each column of keys.
    pub cells: Vec<Cell>,
}

/// A cell, or a member of an object.
#[derive(Debug)]
pub struct Cell {
    /// A position in [`Sheet::columns`].
    pub column: usize,
    /// What it holds.
    pub content: Content,
    /// Where it is.
    pub span: Span,
}

/// A cell as an error names it.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The row's number.
    pub row: usize,
    /// A position in [`Sheet::columns`].
    pub column: usize,
    /// Where the cell is.
    pub span: Span,
}

impl Row {
    /// Where one of the row's cells is.
    pub fn place(&self, cell: &Cell) -> Place {
        Place { row: self.number, column: cell.column, span: cell.span }
    }

    /// Its cell in a column, which an object may lack.
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        let is_it = |cell: &&Cell| cell.column == column;
        self.cells.get(column).filter(is_it).or_else(|| self.cells.iter().find(is_it))
    }
}

/// How a message names a cell of a workbook. The row counts from 1, and the column from 0.
pub(super) fn address(tab: &str, row: usize, column: usize) -> String {
    let letters = rust_xlsxwriter::column_number_to_name(column as u16);
    format!("sheet {}, cell {letters}{row}", quote(tab))
}

impl Sheet {
    /// The cells that hold a row's key.
    pub fn key_cells<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a Cell> {
        self.key_columns.iter().filter_map(|column| row.cell(*column))
    }

    /// Where a row's key starts.
    pub fn key_place(&self, row: &Row) -> Place {
        row.place(self.key_cells(row).next().expect("every row has a key"))
    }

    /// The heading of the keys, which stands for the whole sheet.
    pub fn heading(&self) -> Place {
        let column = self.key_columns[0];
        Place { row: 1, column, span: self.columns[column].span }
    }

    /// How a message names a cell.
    pub fn name(&self, place: Place) -> String {
        let Column { name, position, .. } = &self.columns[place.column];
        match &self.tab {
            Some(tab) => format!("{} ({})", address(tab, place.row, *position), quote(name)),
            None if self.is_tree && name == SPARE_KEY => "in the key".to_owned(),
            None if self.is_tree => format!("in {}", quote(name)),
            None => format!("row {}, column {}", place.row, quote(name)),
        }
    }

    /// A fault in a cell.
    pub fn diagnostic(&self, place: Place, fault: Fault) -> Diagnostic {
        let message = format!("{}: {}", self.name(place), fault.message);
        Diagnostic {
            help: fault.help,
            ..Diagnostic::new(fault.code, fault.span.unwrap_or(place.span), message)
        }
    }

    /// Whether a column mostly spells the `keys` of its own rows.
    pub fn spells_keys(&self, column: usize, keys: &[&str]) -> bool {
        let cells =
            self.rows.iter().zip(keys).filter_map(|(row, key)| Some((row.cell(column)?, key)));
        let cells = cells.filter(
            |(cell, _)| !matches!(&cell.content, Content::Tree(node) if node.scalar().is_none()),
        );
        let matches: Vec<bool> =
            cells.map(|(cell, key)| key_for(&cell.content.bare()) == *key).collect();
        matches.iter().filter(|is_own| **is_own).count() * 2 > matches.len()
    }

    /// Adds the rows of another file, under the columns that have their headings.
    pub fn append(&mut self, mut other: Self) {
        let mut targets: Vec<usize> = Vec::new();
        for (at, column) in other.columns.into_iter().enumerate() {
            let key = other
                .key_columns
                .iter()
                .position(|key| *key == at)
                .and_then(|nth| self.key_columns.get(nth));
            let is_twin = |own: &usize| {
                !targets.contains(own) && is_named(&self.columns[*own].name, &column.name)
            };
            let twin = key.copied().or_else(|| (0..self.columns.len()).find(is_twin));
            targets.push(twin.unwrap_or(self.columns.len()));
            self.columns.extend(twin.is_none().then_some(column));
        }
        let rows = other.rows.iter_mut().chain(other.asides.iter_mut().map(|aside| &mut aside.row));
        rows.flat_map(|row| &mut row.cells).for_each(|cell| cell.column = targets[cell.column]);
        self.rows.append(&mut other.rows);
        self.asides.append(&mut other.asides);
        self.notes.append(&mut other.notes);
        self.likely_captions.append(&mut other.likely_captions);
        self.has_types |= other.has_types;
        self.usual_mark = self.usual_mark.filter(|_| self.usual_mark == other.usual_mark);
    }

    /// Whether `rows` hold what `others` do in the sheet `other`, under each heading of this sheet.
    pub fn has_same_rows(&self, rows: &[&Row], other: &Self, others: &[&Row]) -> bool {
        let twin = |own: &Column| other.columns.iter().position(|column| column.name == own.name);
        let twins: Vec<Option<usize>> = self.columns.iter().map(twin).collect();
        let is_same = |(row, other): (&&Row, &&Row)| {
            row.cells.iter().all(|cell| {
                match twins[cell.column].and_then(|twin| other.cell(twin)) {
                    Some(twin) => twin.content.is_same(&cell.content),
                    None => cell.content.is_blank(),
                }
            })
        };
        rows.len() == others.len() && rows.iter().zip(others).all(is_same)
    }

    /// The decimal mark that the cells of the numeric columns agree on.
    pub fn decimal_mark(&self, is_numeric: &dyn Fn(usize) -> bool) -> Option<Mark> {
        let (mut proved, mut doubted) = (Vec::new(), Vec::new());
        for cell in self.rows.iter().flat_map(|row| &row.cells) {
            let Content::Text(text) = &cell.content else { continue };
            if is_numeric(cell.column) && text.contains(['.', ',']) {
                match Numeral::new(cell.content.bare().trim_end_matches('%').trim_end()) {
                    Numeral::Only(mark, _) => proved.push(mark),
                    Numeral::Either { mark, .. } => doubted.push(mark),
                    Numeral::No | Numeral::Neutral(_) => {}
                }
            }
        }
        match proved.first() {
            Some(first) => Some(*first).filter(|first| proved.iter().all(|mark| mark == first)),
            None => self.usual_mark.filter(|usual| doubted.iter().all(|mark| mark == usual)),
        }
    }
}
