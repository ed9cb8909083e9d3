//! A workbook with a sheet for each table.

use rust_xlsxwriter::{
    Color, DocProperties, ExcelDateTime, Format, FormatBorder, IgnoreError, Note, Workbook,
    Worksheet, XlsxError,
};
use serde_json::Value as Json;
use statblock_core::model::{Entry, Field, Model, Table, Type, Value};
use unicode_width::UnicodeWidthStr;

use super::layout::{Column, Layout, Shape};
use super::validation::{LAST_ROW, Validations};
use crate::cell::text::typed;
use crate::cell::{EXACT_DIGITS, KEPT_DIGITS, significant_digits};
use crate::record::{Record, Rows};
use crate::tab;
use statblock_disk::failure::{Failure, Outcome};
use statblock_inspect::provenance::{Chances, as_written};

/// The most UTF-16 units in a cell.
const LONGEST_CELL: usize = 32_767;
/// The most characters of a description in a note.
const LONGEST_NOTE: usize = 4_000;
/// The least and the greatest width of a column, in characters.
const WIDTHS: (usize, usize) = (6, 50);
/// A chance is a number if this divided by its denominator is whole, so that the format shows it all.
const PERCENT_SCALE: u64 = 10_000_000_000;
/// The number of the format that keeps what is typed as text.
const TEXT: u8 = 49;
const PERCENT: &str = "0.0#######%";

/// The bytes of an `.xlsx` file with a sheet for each of `tables`.
///
/// # Errors
/// If a value is too long for a cell.
pub fn workbook(pack: &Model, tables: &[&Table], shape: Shape) -> Outcome<Vec<u8>> {
    let failure = |cause: XlsxError| Failure::Content(format!("can't make the workbook: {cause}"));
    let (mut book, mut validations) = (Workbook::new(), Validations::new(pack, tables));
    // With a fixed date, the same pack gives the same bytes.
    let date = ExcelDateTime::from_ymd(2000, 1, 1).map_err(failure)?;
    book.set_properties(&DocProperties::new().set_title(&pack.name).set_creation_datetime(&date));
    let chances = Chances::new();
    let mut record = Record::new(pack);
    for table in tables {
        let mut main = Layout::new(pack, table, shape, &chances);
        let lists = main.split_long_lists();
        for layout in [main].into_iter().chain(lists) {
            let (name, sheet) = (layout.name.clone(), book.add_worksheet());
            let writer = Writer { pack, chances: &chances, layout, sheet };
            record.sheets.insert(name, writer.write(&mut validations).map_err(failure)?);
        }
    }
    validations.finish(&mut book).map_err(failure)?;
    let sheet = book.add_worksheet().set_name(tab::EXPORTED).map_err(failure)?;
    sheet.set_hidden(true).write_column(0, 0, record.write()).map_err(failure)?;
    book.save_to_buffer().map_err(failure)
}

/// The number to store for `value`, unless a spreadsheet would round it.
fn number(value: &Value, cell: &str) -> Option<f64> {
    // Outside this range a spreadsheet shows an exponent, and fewer digits.
    let decimal = |most_digits| {
        let is_shown = |number: &f64| *number == 0.0 || (1e-4..1e11).contains(&number.abs());
        cell.parse()
            .ok()
            .filter(|number| is_shown(number) && significant_digits(cell) <= most_digits)
    };
    match value {
        Value::Int(int) if int.unsigned_abs() < 10u128.pow(KEPT_DIGITS as u32) => Some(*int as f64),
        // By its text, an `f32` of 0.1 is not 0.100000001.
        Value::Float(_) => decimal(KEPT_DIGITS),
        Value::Rational(_) => decimal(EXACT_DIGITS),
        Value::Chance(chance) if PERCENT_SCALE.is_multiple_of(chance.denominator()) => {
            Some(chance.numerator() as f64 / chance.denominator() as f64)
        }
        _ => None,
    }
}

fn note(text: &str) -> Note {
    let text: String = text.chars().take(LONGEST_NOTE).collect();
    let lines: usize = text.lines().map(|line| line.width() / 45 + 1).sum();
    Note::new(text)
        .add_author_prefix(false)
        .set_width(320)
        .set_height(20 * lines.min(30) as u32 + 10)
}

struct Writer<'a, 'm> {
    pack: &'m Model,
    chances: &'a Chances<'m>,
    layout: Layout<'a, 'm>,
    sheet: &'a mut Worksheet,
}

impl Writer<'_, '_> {
    /// Writes the sheet, and gives its cells for the record.
    fn write(mut self, validations: &mut Validations) -> Result<Rows, XlsxError> {
        let (last_row, last_column) =
            (self.layout.lines.len() as u32, self.layout.columns.len() as u16);
        self.sheet.set_name(tab::name(&self.layout.name))?.set_freeze_panes(1, 1)?;
        self.sheet.autofilter(0, 0, last_row, last_column)?;
        self.sheet.ignore_error_range(
            1,
            0,
            LAST_ROW,
            last_column,
            IgnoreError::NumberStoredAsText,
        )?;
        let mut widths = self.header(validations)?;
        let headings = self.layout.columns.iter().map(|column| column.heading.as_str());
        let mut rows =
            vec![[self.layout.key_heading].into_iter().chain(headings).map(Json::from).collect()];
        for line in 0..self.layout.lines.len() {
            rows.push(self.row(line, &mut widths)?);
        }
        for (width, column) in widths.into_iter().zip(0..) {
            self.sheet.set_column_width(column, (width + 2).clamp(WIDTHS.0, WIDTHS.1) as f64)?;
        }
        Ok(rows)
    }

    /// Writes the headings, says what goes under them, and gives their widths.
    fn header(&mut self, validations: &mut Validations) -> Result<Vec<usize>, XlsxError> {
        let text = Format::new().set_num_format_index(TEXT);
        let heading = text
            .clone()
            .set_bold()
            .set_background_color(Color::RGB(0xDD_E5_F0))
            .set_border_bottom(FormatBorder::Thin);
        self.sheet.set_column_format(0, &text)?.write_string_with_format(
            0,
            0,
            self.layout.key_heading,
            &heading,
        )?;
        if let Some(doc) = &self.layout.table.about.doc {
            self.sheet.insert_note(0, 0, &note(doc))?;
        }
        for (column, at) in self.layout.columns.iter().zip(1..) {
            let format = match column.field.ty.required() {
                Type::Bool | Type::Int(_) | Type::Rational | Type::Float(_) => Format::new(),
                Type::Chance => Format::new().set_num_format(PERCENT),
                _ => text.clone(),
            };
            let format = match &self.layout.table.fields[column.position] {
                field if field.is_computed() => {
                    format.set_italic().set_background_color(Color::RGB(0xEE_EE_EE))
                }
                field if field.formula.is_some() => format.set_italic(),
                _ => format,
            };
            self.sheet.set_column_format(at, &format)?.write_string_with_format(
                0,
                at,
                &column.heading,
                &heading,
            )?;
            self.sheet.insert_note(
                0,
                at,
                &note(&describe(self.pack, self.chances, &column.field)),
            )?;
            if let Some(validation) = validations.of(&column.field)? {
                self.sheet.add_data_validation(1, at, LAST_ROW, at, &validation)?;
            }
        }
        let headings = self.layout.columns.iter().map(|column| column.heading.as_str());
        // The filter's button takes some room.
        Ok([self.layout.key_heading]
            .into_iter()
            .chain(headings)
            .map(|heading| heading.width() + 2)
            .collect())
    }

    /// Writes a line, and gives its cells. A cell that is written without a format has that of its column.
    fn row(&mut self, line: usize, widths: &mut [usize]) -> Result<Vec<Json>, XlsxError> {
        let (row, line) = (line as u32 + 1, &self.layout.lines[line]);
        let (key, cells) = self.layout.row(line);
        self.sheet.write_string(row, 0, typed(&key))?;
        widths[0] = widths[0].max(key.width());
        let mut stored = vec![Json::from(typed(&key))];
        for ((column, cell), at) in self.layout.columns.iter().zip(&cells).zip(1u16..) {
            let (value, text) = (column.value(line), typed(cell));
            widths[usize::from(at)] = widths[usize::from(at)].max(text.len().min(WIDTHS.1));
            stored.push(match (value, number(value, text)) {
                _ if text.is_empty() => text.into(),
                (Value::Bool(truth), _) => {
                    self.sheet.write_boolean(row, at, *truth).map(|_| *truth)?.into()
                }
                // The usual format would show an exponent.
                (_, Some(number)) if number.abs() >= 1e11 => {
                    let format = Format::new().set_num_format("0");
                    self.sheet
                        .write_number_with_format(row, at, number, &format)
                        .map(|_| number)?
                        .into()
                }
                (_, Some(number)) => {
                    self.sheet.write_number(row, at, number).map(|_| number)?.into()
                }
                _ if text.len() > LONGEST_CELL && text.encode_utf16().count() > LONGEST_CELL => {
                    return Err(too_long(self.layout.table, line.entry, column));
                }
                _ => self.sheet.write_string(row, at, text).map(|_| text)?.into(),
            });
        }
        Ok(stored)
    }
}

fn too_long(table: &Table, entry: &Entry, column: &Column) -> XlsxError {
    let (table, key, heading) = (&table.key, &entry.key, &column.heading);
    XlsxError::CustomError(format!(
        "`{table}.{key}.{heading}` is longer than the {LONGEST_CELL} characters of a cell; export it as CSV"
    ))
}

/// A field's description, then its type, limits and default.
fn describe<'m>(pack: &'m Model, chances: &Chances<'m>, field: &Field) -> String {
    let text = |value, ty| as_written(pack, chances, (value, ty), field.span);
    let Field { ty, bounds, .. } = field;
    let mut facts = vec![pack.type_text(ty)];
    for (word, bound) in [("at least", &bounds.min), ("at most", &bounds.max)] {
        facts.extend(bound.as_ref().map(|bound| format!("{word} {}", text(bound, ty.innermost()))));
    }
    facts.extend(field.formula.as_ref().map(|formula| format!("computed as {}", formula.text)));
    facts.extend(field.unique.then(|| "unique".to_owned()));
    if let (Some(default), None) = (&field.default, ty.empty()) {
        facts.push(format!("{} if empty", text(default, ty)));
    }
    match ty.required() {
        Type::List(_) | Type::Set(_) => facts.push("written a|b".to_owned()),
        Type::Tuple(_) | Type::Array(..) => {
            facts.push("written with spaces between its parts".to_owned())
        }
        Type::Map(..) => facts.push("written a=1|b=2".to_owned()),
        _ => {}
    }
    if let Type::Struct(id) = ty.innermost() {
        let names: Vec<&str> = pack[*id].fields.iter().map(|field| field.key.as_str()).collect();
        facts.push(format!("each as: {}", names.join(" ")));
    }
    let doc = field.about.doc.as_ref().map(|doc| format!("{}\n\n", doc.trim()));
    doc.unwrap_or_default() + &facts.join(", ")
}
