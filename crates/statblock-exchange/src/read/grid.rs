//! From lines of cells, be they delimited text or a workbook's, to a header and its rows.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use statblock_core::diagnostic::Diagnostic;
use statblock_core::limits;
use statblock_core::text::counted;

use super::{
    Aside, Cell, Column, Content, Request, Row, SPARE_KEY, Shaped, Sheet, address, are_types,
};
use crate::cell::quote;
use crate::cell::text::is_error_value;

/// How many rows, not counting empty ones, the header is looked for in.
const HEADER_SEARCH: usize = 30;
/// What starts the first cell of each row of a header that is marked, as in `##var` and `##type`.
const MARKER: &str = "##";

/// A cell as the file has it.
#[derive(Clone)]
pub struct Field {
    /// Its column, from 0.
    pub position: usize,
    pub content: Content,
    pub range: Range<usize>,
}

/// A row as the file has it. A workbook's leaves out its empty cells.
#[derive(Clone)]
pub struct Record {
    pub number: usize,
    pub range: Range<usize>,
    pub fields: Vec<Field>,
}

impl Record {
    fn full_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| !field.content.is_blank())
    }

    pub fn filled(&self) -> usize {
        self.full_fields().count()
    }

    fn first_text(&self) -> Cow<'_, str> {
        self.full_fields().next().map(|field| field.content.text()).unwrap_or_default()
    }

    /// The last full cell at or before `position`.
    pub fn nearest(&self, position: usize) -> Option<&Field> {
        let end = self.fields.partition_point(|field| field.position <= position);
        self.fields[..end].iter().rfind(|field| !field.content.is_blank())
    }

    fn is_filled_at(&self, position: usize) -> bool {
        let found = self.fields.binary_search_by_key(&position, |field| field.position);
        found.is_ok_and(|found| !self.fields[found].content.is_blank())
    }

    /// The positions among its headings of those that head keys.
    fn find_keys(&self, request: Request) -> Option<Vec<usize>> {
        let texts: Vec<Cow<str>> = self.headings().map(|field| field.content.text()).collect();
        request.keys.find(texts.iter().map(Cow::as_ref)).filter(|_| !texts.is_empty())
    }

    fn is_marked(&self) -> bool {
        self.is_filled_at(0) && self.first_text().starts_with(MARKER)
    }

    /// Its full cells, without one that only marks the row.
    fn headings(&self) -> impl Iterator<Item = &Field> {
        self.full_fields().skip(self.is_marked().into())
    }

    fn holds_types(&self) -> bool {
        are_types(&self.headings().map(|field| field.content.text()).collect::<Vec<_>>())
    }

    pub fn is_comment(&self, request: Request) -> bool {
        self.is_filled_at(0) && request.is_comment(&self.first_text())
    }

    /// The prefix that makes it look like a comment. `#ff0000` and the glyph `#` don't.
    fn likely_comment(&self) -> Option<&'static str> {
        let Content::Text(text) = &self.fields.first().filter(|_| self.is_filled_at(0))?.content
        else {
            return None;
        };
        let text = text.trim();
        let prefix = ["#", "//"].into_iter().find(|prefix| text.starts_with(prefix))?;
        let rest = &text[prefix.len()..];
        let is_colour =
            matches!(rest.len(), 3 | 4 | 6 | 8) && rest.chars().all(|c| c.is_ascii_hexdigit());
        let is_value = is_colour
            || is_error_value(text)
            || rest.starts_with(|c: char| c.is_ascii_digit())
            || (rest.is_empty() && self.filled() > 1);
        (!is_value).then_some(prefix)
    }
}

impl Request<'_> {
    /// Whether a row with this first cell is to be skipped.
    pub(super) fn is_comment(self, first: &str) -> bool {
        let first = first.trim();
        first != SPARE_KEY
            && self.comment.is_some_and(|prefix| !prefix.is_empty() && first.starts_with(prefix))
    }
}

/// The header: the row that the user named, or else the first of the widest that head the keys.
pub fn find_header(records: &mut dyn Iterator<Item = Record>, request: Request) -> Option<Record> {
    let has_keys = |record: &Record| record.find_keys(request).is_some();
    if let Some(number) = request.header {
        let found = records.take_while(|record| record.number <= number).last();
        return found.filter(|record| record.number == number && has_keys(record));
    }
    let is_read =
        |record: &Record| !record.is_comment(request) && !request.skip.contains(&record.number);
    let candidates = records.filter(is_read).take(HEADER_SEARCH).filter(has_keys);
    candidates.min_by_key(|record| (Reverse(record.filled()), record.holds_types()))
}

/// A sheet whose header has been found.
pub struct Grid<'a> {
    pub request: Request<'a>,
    pub header: Record,
    /// Its name in a workbook.
    pub tab: Option<&'a str>,
}

impl Grid<'_> {
    /// Reads all the records that hold anything, the header among them.
    pub fn read(&self, records: impl Iterator<Item = Shaped<Record>>) -> Shaped<Sheet> {
        let Self { request, header, tab } = self;
        let mut sheet = Sheet { tab: tab.map(str::to_owned), ..Sheet::default() };
        sheet.columns.extend(header.headings().map(|field| self.column(field)));
        sheet.key_columns = header.find_keys(*request).expect("the header was found by them");
        let (mut comments, mut short) = (0, Vec::new());
        // If every row starts alike, that is how the first column's values are written.
        let (mut commented, mut has_plain_row) = (None, false);
        for record in records {
            let record = record?;
            if record.number == header.number || request.skip.contains(&record.number) {
            } else if record.is_comment(*request) {
                comments += 1;
            } else if header.is_marked() && record.is_marked() {
                let (row, marker) = (self.row_name(&record), quote(&record.first_text()));
                sheet.notes.push(format!("skipped {row}, which is marked {marker}"));
            } else if record.number < header.number {
                self.title(&record, &mut sheet)?;
            } else if self.is_lower_header(&record, &sheet) {
                self.add_lower_header(&record, &mut sheet);
            } else if self.is_echo(&record) {
                let row = self.row(record, &sheet)?;
                sheet.asides.push(Aside { row, note: None });
            } else {
                let rows = sheet.rows.len() + 1;
                request.within(request.most_rows, rows, record.range.clone())?;
                let cells = rows * sheet.columns.len();
                request.within(limits::SHEET_CELLS, cells, record.range.clone())?;
                match self.comment_fault(&record) {
                    Some(fault) if record.first_text().contains(' ') => return Err(fault),
                    Some(fault) => commented = commented.or(Some(fault)),
                    None => has_plain_row = true,
                }
                let row = self.row(record, &sheet)?;
                if row.cells.last().is_some_and(|cell| matches!(cell.content, Content::Missing)) {
                    short.push(row.number);
                }
                sheet.rows.push(row);
            }
        }
        if let Some(fault) = commented.filter(|_| has_plain_row) {
            return Err(fault);
        }
        if let Some(prefix) = request.comment.filter(|_| comments > 0) {
            let rows = counted(comments, "row");
            sheet.notes.push(format!("skipped {rows} after {}", quote(prefix)));
        }
        if let [first, others @ ..] = &short[..] {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(", and in {} more", others.len())
            };
            sheet.notes.push(format!(
                "read as empty the last cells that are missing in row {first}{more}"
            ));
        }
        sheet.set_preamble_aside();
        Ok(sheet)
    }

    fn column(&self, field: &Field) -> Column {
        let span = self.request.span(field.range.clone());
        Column::new(field.content.bare().into_owned(), span, field.position)
    }

    fn row_name(&self, record: &Record) -> String {
        let tab = self.tab.map(|tab| format!("sheet {}, ", quote(tab)));
        format!("{}row {}", tab.unwrap_or_default(), record.number)
    }

    fn comment_fault(&self, record: &Record) -> Option<Box<Diagnostic>> {
        let prefix = record.likely_comment().filter(|_| self.request.comment.is_none())?;
        let message = format!("{} starts with `{prefix}`, like a comment", self.row_name(record));
        let mut fault = self.request.fault(record.range.clone(), message);
        fault.help(format!(
            "pass `--comment '{prefix}'` to skip such rows, or `--comment ''` if they are entries"
        ));
        Some(fault)
    }

    /// Passes over a row above the header, unless it is too full to be a title.
    fn title(&self, record: &Record, sheet: &mut Sheet) -> Shaped<()> {
        if record.holds_types() {
            sheet.has_types = true;
            sheet
                .notes
                .push(format!("skipped {}, which holds the columns' types", self.row_name(record)));
            return Ok(());
        }
        let (filled, width) = (record.filled(), self.header.filled());
        let is_words =
            || record.fields.iter().all(|field| matches!(field.content, Content::Text(_)));
        let is_above = record.number + 1 == self.header.number;
        let is_groups = self.tab.is_some() && is_above && filled < width && is_words();
        if filled > 2 && filled * 2 > width && !is_groups && self.request.header.is_none() {
            return Err(self.comment_fault(record).unwrap_or_else(|| {
                let message =
                    format!("{} looks like data, but is above the header", self.row_name(record));
                let mut fault = self.request.fault(record.range.clone(), message);
                fault.related(self.request.span(self.header.range.clone()), "the header");
                let number = self.header.number;
                fault.help(format!("move it below the header, or pass `--header {number}` to skip all that is above"));
                fault
            }));
        }
        for column in sheet.columns.iter_mut().filter(|_| is_above) {
            column.group = record.nearest(column.position).map(|field| field.content.text().into());
        }
        let (row, text) = (self.row_name(record), quote(&record.first_text()));
        sheet.notes.push(format!("skipped {row} ({text}), above the header"));
        Ok(())
    }

    /// Whether it is the second row of a header with merged cells: it has no key, and names a column
    /// that the first doesn't.
    fn is_lower_header(&self, record: &Record, sheet: &Sheet) -> bool {
        record.number == self.header.number + 1
            && sheet
                .key_columns
                .iter()
                .all(|key| !record.is_filled_at(sheet.columns[*key].position))
            && record.full_fields().all(|field| matches!(field.content, Content::Text(_)))
            && record.full_fields().any(|field| !self.header.is_filled_at(field.position))
    }

    fn add_lower_header(&self, record: &Record, sheet: &mut Sheet) {
        let keys: Vec<usize> =
            sheet.key_columns.iter().map(|key| sheet.columns[*key].position).collect();
        sheet.columns.retain(|column| !record.is_filled_at(column.position));
        sheet.columns.extend(record.full_fields().map(|field| {
            let group =
                self.header.nearest(field.position).map(|above| above.content.text().into());
            Column { group, ..self.column(field) }
        }));
        sheet.columns.sort_by_key(|column| column.position);
        let find = |key: &usize| sheet.columns.partition_point(|column| column.position < *key);
        sheet.key_columns = keys.iter().map(find).collect();
    }

    fn is_echo(&self, record: &Record) -> bool {
        fn text(field: &Field) -> (usize, Cow<'_, str>) {
            (field.position, field.content.text())
        }
        record.full_fields().map(text).eq(self.header.full_fields().map(text))
            && record.filled() > 1
    }

    fn row(&self, record: Record, sheet: &Sheet) -> Shaped<Row> {
        let Record { number, range, fields } = record;
        let (request, width) = (self.request, fields.len());
        let mut cells: Vec<Cell> = Vec::with_capacity(sheet.columns.len());
        let blank = |column, content, at| Cell { column, content, span: request.span(at..at) };
        for Field { position, content, range } in fields {
            while sheet.columns.get(cells.len()).is_some_and(|next| next.position < position) {
                cells.push(blank(cells.len(), Content::Text(String::new()), range.start));
            }
            if sheet.columns.get(cells.len()).is_some_and(|next| next.position == position) {
                cells.push(Cell { column: cells.len(), content, span: request.span(range) });
            } else if !content.is_blank() {
                let (cell, help) = match self.tab {
                    Some(tab) if number <= self.header.number + 2 => {
                        (address(tab, number, position), "; a header has at most two rows")
                    }
                    Some(tab) => (address(tab, number, position), ""),
                    None => (
                        format!("row {number}, column {}", position + 1),
                        "; a cell that holds the separator needs quotes",
                    ),
                };
                let text = if let Content::Text(text) = &content {
                    quote(text)
                } else {
                    quote(&content.text())
                };
                let mut fault = request.fault(range, format!("{cell}: {text} is under no heading"));
                fault.help(format!("name the column or empty it{help}"));
                return Err(fault);
            }
        }
        let is_short = self.tab.is_none() && cells.len() < sheet.columns.len();
        // A footer such as `Exported on Monday` is no entry whose fields are all left out.
        let is_prose =
            || width == 1 && cells.first().is_some_and(|cell| cell.content.text().contains(' '));
        if is_short && (is_prose() || sheet.key_columns.iter().any(|key| *key >= cells.len())) {
            let heading = quote(&sheet.columns[cells.len()].name);
            let mut fault =
                request.fault(range, format!("row {number} ends before the column {heading}"));
            fault.help("give it a separator for each column, or remove it if it is no entry");
            return Err(fault);
        }
        let rest = if is_short { Content::Missing } else { Content::Text(String::new()) };
        cells.extend(
            (cells.len()..sheet.columns.len()).map(|column| blank(column, rest.clone(), range.end)),
        );
        Ok(Row { number, cells })
    }
}
