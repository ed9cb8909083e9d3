//! Workbooks: `.xlsx`, `.ods` and `.xls`.
//!
//! A sheet is also written out as text, a line for each row, for diagnostics to point into.

use std::collections::HashSet;
use std::io::{BufReader, Cursor};
use std::sync::Arc;

use calamine::{Data, DataType, Reader, SheetType, Sheets, Xlsx};
use statblock_core::diagnostic::Code;
use statblock_core::limits::{self, Limit};
use zip::ZipArchive;

use super::Content;
use super::archive::{Bytes, check_size, damaged, past};
use super::grid::{Field, Record};
use super::opendocument::{self, Layout};
use super::page::Page;
use crate::cell::text::{guard, unguard};
use crate::cell::{Fault, Literal, quote};

/// As many rows as a spreadsheet has.
const ROWS: Limit = Limit { name: "sheet rows", max: 1 << 20 };

/// An open workbook. Its errors are clauses such as "it is damaged".
pub struct Workbook {
    sheets: Sheets<Bytes>,
    /// For each sheet of an OpenDocument file, what `calamine` doesn't tell.
    layouts: Vec<Layout>,
    read: Tally,
    /// The same for the sheets that are only looked at, which must not crowd out the others.
    glanced: Tally,
}

/// How much has been taken out of all the sheets.
#[derive(Default)]
struct Tally {
    cells: usize,
    bytes: usize,
}

/// The cells of a sheet that hold anything, by row and column.
type Cells = Vec<((u32, u32), Content)>;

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
        Data::Error(error) => {
            let message =
                format!("{} is a spreadsheet's error, not a value", quote(&error.to_string()));
            unusable(error.to_string(), message, "mend the formula")
        }
    })
}

impl Tally {
    fn add(&mut self, cells: &mut Cells, at: (u32, u32), content: Content) -> Result<(), String> {
        self.cells += 1;
        self.bytes += if let Content::Text(text) = &content { text.len() } else { 0 };
        let measures = [
            (limits::SHEET_CELLS, self.cells),
            (limits::SHEET_SIZE, self.bytes),
            (ROWS, at.0 as usize + 1),
            (limits::SHEET_COLUMNS, at.1 as usize + 1),
        ];
        cells.push((at, content));
        measures
            .iter()
            .find(|(limit, size)| *size > limit.max)
            .map_or(Ok(()), |(limit, _)| Err(past(*limit)))
    }
}

impl Workbook {
    pub fn open(bytes: Vec<u8>) -> Result<Self, String> {
        let (is_archive, bytes) = (bytes.starts_with(b"PK"), Cursor::new(Arc::from(bytes)));
        let mut layouts = Vec::new();
        let sheets = if is_archive {
            let mut archive = ZipArchive::new(bytes.clone()).map_err(damaged)?;
            check_size(&mut archive)?;
            if let Ok(content) = archive.by_name("content.xml") {
                layouts = opendocument::layouts(BufReader::new(content))?;
                Sheets::Ods(Reader::new(bytes).map_err(damaged)?)
            } else {
                Sheets::Xlsx(Reader::new(bytes).map_err(damaged)?)
            }
        } else {
            let locked =
                |cause| format!("it has a password, or {}", &damaged(cause)["it ".len()..]);
            Sheets::Xls(Reader::new(bytes).map_err(locked)?)
        };
        Ok(Self { sheets, layouts, read: Tally::default(), glanced: Tally::default() })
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

    /// The sheet called `name`, and the text that its spans are in.
    pub fn page(&mut self, name: &str) -> Result<(Page, String), String> {
        let (mut cells, mut percentages) = (Cells::new(), HashSet::new());
        let merges = if let Sheets::Xlsx(book) = &mut self.sheets {
            // Cell by cell, since a range would hold every empty cell up to the farthest.
            let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
            while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
                if let Some(content) =
                    content(cell.value.into()).or(cell.formula.map(|_| unvalued_formula()))
                {
                    self.read.add(&mut cells, cell.pos, content)?;
                }
            }
            drop(reader);
            percentages = shown_as_percentages(book, name)?;
            book.merge_cells_by_sheet_name(name).map_err(damaged)?
        } else {
            let range = self.sheets.worksheet_range(name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, data) in range.used_cells() {
                let at = (top + row as u32, left + column as u32);
                content(data.clone())
                    .map_or(Ok(()), |content| self.read.add(&mut cells, at, content))?;
            }
            let position = self.sheets.sheet_names().iter().position(|own| own == name);
            match (&mut self.sheets, position.and_then(|position| self.layouts.get(position))) {
                (Sheets::Xls(book), _) => {
                    // LibreOffice stores 0 for a formula that gives text. JSON's 0 is no text.
                    let formulas = book.worksheet_formula(name).map_err(damaged)?;
                    for (at, content) in &mut cells {
                        let is_formula =
                            formulas.get_value(*at).is_some_and(|text| !text.is_empty());
                        if is_formula && matches!(content, Content::Number(0.0)) {
                            *content = Content::Json(Literal::Number("0".into()));
                        }
                    }
                    book.merge_cells_by_sheet_name(name).map_err(damaged)?
                }
                (_, Some(layout)) => {
                    for at in &layout.unvalued {
                        self.read.add(&mut cells, *at, unvalued_formula())?;
                    }
                    percentages.extend(layout.percentages());
                    layout.merges.clone()
                }
                _ => Vec::new(),
            }
        };
        for (_, content) in cells.iter_mut().filter(|(at, _)| percentages.contains(at)) {
            if let Content::Number(number) = *content {
                *content = Content::Percentage(number);
            }
        }
        cells.sort_by_key(|(at, _)| *at);
        cells.dedup_by_key(|(at, _)| *at);
        let (records, text) = write_out(cells);
        Ok((Page { name: name.to_owned(), records, merges }, text))
    }
}

/// The cells of a sheet whose format is a percentage.
fn shown_as_percentages(book: &mut Xlsx<Bytes>, name: &str) -> Result<HashSet<(u32, u32)>, String> {
    // A sign in quotes, or after the marks that escape, pad and fill, is only text.
    let is_percentage = |code: &str| {
        let mut signs = code.split('"').step_by(2).flat_map(|it| it.split_inclusive('%'));
        signs.any(|it| it.strip_suffix('%').is_some_and(|it| !it.ends_with(['\\', '_', '*'])))
    };
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    let formats = reader.styles().iter().map(|style| style.number_format.as_ref());
    let styles =
        Vec::from_iter(formats.map(|it| it.is_some_and(|it| is_percentage(&it.format_code))));
    let mut found = HashSet::new();
    let has_any = styles.contains(&true);
    while has_any && let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        if styles.get(style) == Some(&true) && !cell.get_value().is_empty() {
            found.insert(cell.get_position());
        }
    }
    Ok(found)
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
