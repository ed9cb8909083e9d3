//! A file of CSV, TSV or JSON as rows of cells that know their places.

mod delimited;
mod file;
mod json;

use std::ops::Range;
use std::path::Path;

pub use file::load;
use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::limits;
use statblock_core::name::canonical;
use statblock_core::source::{FileId, Span};

use super::cell::{Fault, Literal, Mark, Numeral, quote, snake_case};

/// The usual name of the column of keys.
pub const KEY: &str = "key";
/// Its name where a field has the usual one.
pub const SPARE_KEY: &str = "#key";

/// The rows of a file.
#[derive(Debug, Default)]
pub struct Sheet {
    /// The named columns.
    pub columns: Vec<Column>,
    /// The position of the one that holds the keys.
    pub key_column: usize,
    /// The rows that are not empty.
    pub rows: Vec<Row>,
    /// The decimal mark that goes with the file's separator.
    pub usual_mark: Option<Mark>,
    /// What was passed over, for the user to hear of.
    pub notes: Vec<String>,
}

/// A column's heading.
#[derive(Debug)]
pub struct Column {
    /// Its text.
    pub name: String,
    /// Where it is.
    pub span: Span,
}

/// A row, or a JSON object.
#[derive(Debug)]
pub struct Row {
    /// Its number as a spreadsheet shows it, or its place among the objects, from 1.
    pub number: usize,
    /// Its cells. One of them is in the column of keys.
    pub cells: Vec<Cell>,
}

/// A cell, or a member of a JSON object.
#[derive(Debug)]
pub struct Cell {
    /// A position in [`Sheet::columns`].
    pub column: usize,
    /// What it holds.
    pub content: Content,
    /// Where it is.
    pub span: Span,
}

/// What a cell holds.
#[derive(Debug)]
pub enum Content {
    /// Text, without the quotes of the file's format.
    Text(String),
    /// A JSON value.
    Json(Literal),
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

/// What the user said about a file.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The file's path.
    pub path: &'a Path,
    /// The file's id, for spans.
    pub file: FileId,
    /// The table that it is for.
    pub table: &'a str,
    /// The column of keys, if that is not the usual one.
    pub key: Option<&'a str>,
}

impl Request<'_> {
    fn span(self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    /// A fault in the shape of the file.
    fn fault(self, range: Range<usize>, message: impl Into<String>) -> Box<Diagnostic> {
        Box::new(Diagnostic::new(Code::Sheet, self.span(range), message))
    }

    fn has_extension(self, extension: &str) -> bool {
        self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// The position among `names` of the column of keys.
    fn find_key<'a>(self, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
        let find = |key: &str| names.clone().position(|name| is_named(name, key));
        match self.key {
            Some(key) => find(key),
            None => find(SPARE_KEY).or_else(|| find(KEY)),
        }
    }

    fn no_key(self, range: Range<usize>) -> Box<Diagnostic> {
        let key = quote(self.key.unwrap_or(KEY));
        let mut fault = self.fault(range, format!("there is no column {key}"));
        fault.help("name the column that tells the entries apart, as in `--key name`");
        fault
    }

    fn within(self, limit: limits::Limit, count: usize, range: Range<usize>) -> Shaped<()> {
        if count <= limit.max {
            return Ok(());
        }
        Err(Box::new(Diagnostic::past_limit(limit, self.span(range), "the sheet")))
    }
}

/// A result, or the one fault that keeps a file from being a table.
type Shaped<T> = Result<T, Box<Diagnostic>>;

/// Whether a heading is a spelling of `name`.
pub fn is_named(heading: &str, name: &str) -> bool {
    canonical(heading) == canonical(name) || snake_case(heading) == canonical(name)
}

/// Reads `text`, whose line ends are `\n`.
pub fn read(text: &str, request: Request) -> Shaped<Sheet> {
    let start = text.trim_start();
    if start.is_empty() {
        return Err(request.fault(0..0, "the file is empty"));
    }
    if start.starts_with("```") {
        let offset = text.len() - start.len();
        let mut fault = request.fault(offset..offset + 3, "the file starts with a code fence");
        fault.help("remove the first and last lines");
        return Err(fault);
    }
    let is_json = request.has_extension("json")
        || request.has_extension("jsonl")
        || (!request.has_extension("csv") && start.starts_with(['[', '{']));
    if is_json { json::read(text, request) } else { delimited::read(text, request) }
}

impl Row {
    /// Where one of the row's cells is.
    pub fn place(&self, cell: &Cell) -> Place {
        Place { row: self.number, column: cell.column, span: cell.span }
    }
}

impl Sheet {
    /// The cell that holds a row's key.
    pub fn key_cell<'a>(&self, row: &'a Row) -> &'a Cell {
        let cell = row.cells.iter().find(|cell| cell.column == self.key_column);
        cell.expect("every row has a key")
    }

    /// How a message names a cell.
    pub fn name(&self, place: Place) -> String {
        format!("row {}, column {}", place.row, quote(&self.columns[place.column].name))
    }

    /// A fault in a cell.
    pub fn diagnostic(&self, place: Place, fault: Fault) -> Diagnostic {
        let message = format!("{}: {}", self.name(place), fault.message);
        Diagnostic { help: fault.help, ..Diagnostic::new(fault.code, place.span, message) }
    }

    /// The decimal mark that the cells of the numeric columns agree on.
    pub fn decimal_mark(&self, is_numeric: impl Fn(usize) -> bool) -> Option<Mark> {
        let (mut proved, mut doubted) = (Vec::new(), Vec::new());
        for cell in self.rows.iter().flat_map(|row| &row.cells) {
            let Content::Text(text) = &cell.content else { continue };
            if is_numeric(cell.column) && text.contains(['.', ',']) {
                match Numeral::new(text.trim().trim_end_matches('%').trim_end()) {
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
