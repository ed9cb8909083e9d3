//! Workbooks: `.xlsx`, `.ods` and `.xls`.
//!
//! A sheet is also written out as text, a line for each row, for diagnostics to point into.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufReader, Cursor};
use std::sync::Arc;

use calamine::{Data, Dimensions, Reader, SheetType, Sheets, Xlsx};
use statblock_core::diagnostic::Code;
use statblock_core::limits::{self, Limit};
use statblock_core::source::Span;
use zip::ZipArchive;

use super::archive::{Bytes, check_size, damaged, past};
use super::formats::{self, Look, Position};
use super::grid::{Field, Record};
use super::opendocument::{self, Layout, Mending};
use super::page::Page;
use super::{Cell, Column, Content, Row, Sheet};
use crate::cell::text::{guard, is_error_value, unguard};
use crate::cell::{Fault, Mark, quote};

/// As many rows as a spreadsheet has.
const ROWS: Limit = Limit { name: "sheet rows", max: 1 << 20 };

/// An open workbook. Its errors are clauses such as "it is damaged".
pub struct Workbook {
    sheets: Sheets<Bytes>,
    /// For each sheet of an OpenDocument file, what `calamine` doesn't tell.
    layouts: Vec<Layout>,
    /// For each sheet of an `.xls` file, the cells that have a look.
    looks: Vec<HashMap<Position, Look>>,
    /// Whether a formula's result of 0 may only stand in for one.
    is_uncalculated: bool,
    read: Tally,
    /// The tally of the sheets that are only looked at, which must not crowd out the others.
    glanced: Tally,
}

/// How much has been taken out of all the sheets.
#[derive(Default)]
struct Tally {
    cells: usize,
    bytes: usize,
}

/// The cells of a sheet that hold anything, by row and column.
type Cells = BTreeMap<Position, Content>;

fn unusable(shown: String, message: String, help: &str) -> Content {
    Content::Unusable(shown, Box::new(Fault::new(Code::InvalidValue, message).help(help)))
}

fn date(shown: String) -> Content {
    let message = format!("the cell holds a date or time, {}", quote(&shown));
    let help = "a spreadsheet may have converted it; format the cell as text, and type it again";
    unusable(shown, message, help)
}

fn unvalued_formula() -> Content {
    let help = "open the workbook in a spreadsheet, and save it";
    unusable("=…".into(), "the cell's formula has no stored value".into(), help)
}

fn content(data: Data) -> Option<Content> {
    Some(match data {
        Data::Empty => return None,
        // What is typed as text is that text, as a guard would say in CSV.
        Data::String(text) => Content::Text(guard(unguard(&text).replace("\r\n", "\n"))),
        Data::Float(number) => Content::Number(number),
        Data::Int(int) => Content::Number(int as f64),
        Data::Bool(truth) => Content::Text(if truth { "TRUE" } else { "FALSE" }.into()),
        Data::DateTime(moment) => date(match moment.to_ymd_hms_milli() {
            (.., hour, minute, _, _) if moment.as_f64() < 1.0 => format!("{hour:02}:{minute:02}"),
            (year, month, day, ..) => format!("{year}-{month:02}-{day:02}"),
        }),
        Data::DateTimeIso(shown) | Data::DurationIso(shown) => date(shown),
        Data::Error(kind) => error(kind.to_string()),
    })
}

impl Sheet {
    /// A sheet as a workbook's [record](crate::record) has it.
    pub fn recorded(rows: &crate::record::Rows) -> Self {
        let span = Span::default();
        let headings = rows[0].iter().map(|heading| heading.as_str().unwrap_or_default());
        let columns = headings.zip(0..).map(|(name, at)| Column::new(name.to_owned(), span, at));
        let rows = rows[1..].iter().zip(2..).map(|(cells, number)| {
            let contents = cells.iter().map(recorded_content).enumerate();
            Row {
                number,
                cells: contents.map(|(column, content)| Cell { column, content, span }).collect(),
            }
        });
        let (columns, rows, usual_mark) = (columns.collect(), rows.collect(), Some(Mark::Point));
        Self { columns, key_columns: vec![0], rows, usual_mark, ..Self::default() }
    }
}

/// A cell of a workbook's record, as it would be read from the sheet itself.
fn recorded_content(cell: &serde_json::Value) -> Content {
    let number = cell.as_f64().map(Data::Float).or(cell.as_bool().map(Data::Bool));
    let data = number.or_else(|| Some(Data::String(cell.as_str()?.to_owned())));
    data.and_then(content).unwrap_or(Content::Text(String::new()))
}

fn error(shown: String) -> Content {
    let message = format!("{} is a spreadsheet's error, not a value", quote(&shown));
    unusable(shown, message, "mend the formula")
}

/// The stored result of a formula. Some programs store an error as text.
fn result(stored: Content) -> Content {
    let shown = stored.bare();
    let is_error = is_error_value(&shown) && !shown.ends_with('#');
    if is_error { error(shown.into_owned()) } else { stored }
}

impl Tally {
    fn add(&mut self, cells: &mut Cells, at: Position, content: Content) -> Result<(), String> {
        self.cells += 1;
        self.bytes += if let Content::Text(text) = &content { text.len() } else { 0 };
        let measures = [
            (limits::SHEET_CELLS, self.cells),
            (limits::SHEET_SIZE, self.bytes),
            (ROWS, at.0 as usize + 1),
            (limits::SHEET_COLUMNS, at.1 as usize + 1),
        ];
        cells.entry(at).or_insert(content);
        measures
            .iter()
            .find(|(limit, size)| *size > limit.max)
            .map_or(Ok(()), |(limit, _)| Err(past(*limit)))
    }
}

impl Workbook {
    pub fn open(bytes: Vec<u8>) -> Result<Self, String> {
        let (is_archive, bytes) = (bytes.starts_with(b"PK"), Cursor::new(Arc::from(bytes)));
        let (mut layouts, mut looks, mut uncalculated) = (Vec::new(), Vec::new(), false);
        let sheets = if is_archive {
            let mut archive = ZipArchive::new(bytes.clone()).map_err(damaged)?;
            check_size(&mut archive)?;
            uncalculated = is_uncalculated(&mut archive);
            if let Ok(content) = archive.by_name("content.xml") {
                layouts = opendocument::layouts(BufReader::new(content))?;
                Sheets::Ods(Reader::new(bytes).map_err(damaged)?)
            } else {
                Sheets::Xlsx(Reader::new(bytes).map_err(damaged)?)
            }
        } else {
            let locked =
                |cause| format!("it has a password, or {}", &damaged(cause)["it ".len()..]);
            let book = Reader::new(bytes.clone()).map_err(locked)?;
            looks = formats::of_xls(bytes)?;
            Sheets::Xls(book)
        };
        let (read, glanced) = Default::default();
        Ok(Self { sheets, layouts, looks, is_uncalculated: uncalculated, read, glanced })
    }

    /// The names of the sheets that have cells, in order.
    pub fn names(&self) -> Vec<String> {
        let sheets = self.sheets.sheets_metadata().iter();
        sheets
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    /// The sheet called `name`, which is not to be imported, if it can be read.
    pub fn glance(&mut self, name: &str) -> Option<Page> {
        std::mem::swap(&mut self.read, &mut self.glanced);
        let page = self.page(name);
        std::mem::swap(&mut self.read, &mut self.glanced);
        Some(page.ok()?.0)
    }

    /// The texts of a hidden sheet, which has limits of its own.
    pub fn texts(&mut self, name: &str) -> Result<Vec<String>, String> {
        let read = std::mem::take(&mut self.read);
        let cells = self.cells(name);
        self.read = read;
        Ok(cells?.0.into_values().map(|content| content.bare().into_owned()).collect())
    }

    /// The sheet called `name`, and the text that its spans are in.
    pub fn page(&mut self, name: &str) -> Result<(Page, String), String> {
        let (cells, merges) = self.cells(name)?;
        let (records, text) = write_out(cells);
        Ok((Page { name: name.to_owned(), records, merges }, text))
    }

    /// The cells of a sheet, and those of its ranges that are merged.
    fn cells(&mut self, name: &str) -> Result<(Cells, Vec<Dimensions>), String> {
        let mut cells = Cells::new();
        if let Sheets::Xlsx(book) = &mut self.sheets {
            // Cell by cell, since a range would hold every empty cell up to the farthest.
            let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
            while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
                let content = match (content(cell.value.into()), cell.formula) {
                    (Some(Content::Number(0.0)), Some(_)) if self.is_uncalculated => {
                        unvalued_formula()
                    }
                    (Some(stored), Some(_)) => result(stored),
                    (Some(stored), None) => stored,
                    (None, Some(_)) => unvalued_formula(),
                    (None, None) => continue,
                };
                self.read.add(&mut cells, cell.pos, content)?;
            }
            drop(reader);
            show_as_formatted(book, name, &mut cells)?;
            return Ok((cells, book.merge_cells_by_sheet_name(name).map_err(damaged)?));
        }
        let range = self.sheets.worksheet_range(name).map_err(damaged)?;
        let formulas = self.sheets.worksheet_formula(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            let at = (top + row as u32, left + column as u32);
            let is_formula = formulas.get_value(at).is_some_and(|text| !text.is_empty());
            let content = match content(data.clone()) {
                // LibreOffice stores 0 in `.xls` for a formula that gives text.
                Some(Content::Number(0.0))
                    if is_formula && matches!(self.sheets, Sheets::Xls(_)) =>
                {
                    Content::Zero
                }
                Some(stored) if is_formula => result(stored),
                Some(stored) => stored,
                None => continue,
            };
            self.read.add(&mut cells, at, content)?;
        }
        let position =
            self.sheets.sheet_names().iter().position(|own| own == name).unwrap_or_default();
        if let Sheets::Xls(book) = &self.sheets {
            for (at, look) in self.looks.get(position).into_iter().flatten() {
                show(&mut cells, *at, *look);
            }
            return Ok((cells, book.merge_cells_by_sheet_name(name).map_err(damaged)?));
        }
        let Some(layout) = self.layouts.get(position) else { return Ok((cells, Vec::new())) };
        for at in &layout.unvalued {
            self.read.add(&mut cells, *at, unvalued_formula())?;
        }
        for (at, mending) in layout.mendings() {
            match mending {
                Mending::Look(look) => show(&mut cells, at, look),
                Mending::True => cells.extend(content(Data::Bool(true)).map(|truth| (at, truth))),
                Mending::Error => {
                    let shown = cells.get(&at).map(|content| content.bare().into_owned());
                    let shown =
                        shown.filter(|text| is_error_value(text)).unwrap_or("#ERROR!".into());
                    cells.insert(at, error(shown));
                }
            }
        }
        Ok((cells, layout.merges.clone()))
    }
}

/// Gives the cell `at` its look, if it holds a number.
fn show(cells: &mut Cells, at: Position, look: Look) {
    if let Some(content) = cells.get_mut(&at)
        && let Content::Number(number) = *content
    {
        *content = look.apply(number);
    }
}

/// Gives the `cells` of a sheet the looks of their formats.
fn show_as_formatted(book: &mut Xlsx<Bytes>, name: &str, cells: &mut Cells) -> Result<(), String> {
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    let formats = reader.styles().iter().map(|style| style.number_format.as_ref());
    let looks: Vec<Option<Look>> = formats.map(|format| Look::of(&format?.format_code)).collect();
    let has_any = looks.iter().any(Option::is_some);
    while has_any && let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        if let Some(Some(look)) = looks.get(style) {
            show(cells, cell.get_position(), *look);
        }
    }
    Ok(())
}

/// Whether an `.xlsx` file asks to be calculated when it is opened, as those do that a library wrote.
fn is_uncalculated(archive: &mut ZipArchive<Bytes>) -> bool {
    let text =
        archive.by_name("xl/workbook.xml").ok().and_then(|part| io::read_to_string(part).ok());
    let asks = |text: String| {
        ["1", "true"].iter().any(|yes| text.contains(&format!("fullCalcOnLoad=\"{yes}\"")))
    };
    text.is_some_and(asks)
}

fn write_out(cells: Cells) -> (Vec<Record>, String) {
    let (mut records, mut text, mut line) = (Vec::<Record>::new(), String::new(), 1);
    for ((row, column), content) in cells {
        let number = row as usize + 1;
        if records.last().is_none_or(|last| last.number != number) {
            text.extend(std::iter::repeat_n('\n', number - line));
            records.push(Record { number, range: text.len()..text.len(), fields: Vec::new() });
            line = number;
        } else {
            text.push_str(" ¦ ");
        }
        let (start, record) = (text.len(), records.last_mut().expect("one was added"));
        text.extend(content.bare().chars().map(|c| if c.is_control() { ' ' } else { c }));
        record.range.end = text.len();
        record.fields.push(Field { position: column as usize, content, range: start..text.len() });
    }
    records.retain(|record| record.filled() > 0);
    (records, text)
}
