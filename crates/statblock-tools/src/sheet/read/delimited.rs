//! CSV and TSV. The `csv` crate's reader tells neither a field's place nor a quote left open.

use std::ops::Range;

use statblock_core::limits;

use super::{Cell, Column, Content, Request, Row, Shaped, Sheet};
use crate::sheet::cell::{Mark, quote};

/// How many rows, not counting empty ones, the header is looked for in.
const HEADER_SEARCH: usize = 30;

struct Field {
    text: String,
    range: Range<usize>,
}

struct Record {
    number: usize,
    range: Range<usize>,
    fields: Vec<Field>,
}

impl Record {
    fn filled(&self) -> usize {
        self.fields.iter().filter(|field| !field.text.trim().is_empty()).count()
    }

    fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| field.text.trim())
    }
}

/// The records that hold anything.
#[derive(Clone)]
struct Records<'a> {
    text: &'a str,
    request: Request<'a>,
    separator: char,
    /// Whether a space after the separator belongs to it.
    is_spaced: bool,
    at: usize,
    number: usize,
}

impl Records<'_> {
    fn field(&mut self) -> Shaped<Field> {
        let start = self.at;
        let rest = &self.text[start..];
        let length = rest.find([self.separator, '\n']).unwrap_or(rest.len());
        let open = rest.len() - rest.trim_start_matches(' ').len();
        if rest[open..].starts_with('"') {
            match self.quoted(&rest[open + 1..]) {
                Some((text, length)) => {
                    self.at += open + 1 + length;
                    return Ok(Field { text, range: start + open..self.at });
                }
                // Tools that separate by tabs often quote nothing.
                None if self.separator == '\t' => {}
                None => {
                    let message =
                        format!("row {}: the quote doesn't end with its cell", self.number);
                    let mut fault = self.request.fault(start + open..start + open + 1, message);
                    fault.help("close it; inside quotes, write a quote twice");
                    return Err(fault);
                }
            }
        }
        self.at += length;
        Ok(Field { text: rest[..length].to_owned(), range: start..self.at })
    }

    /// The text after an opening quote, and its length in the file, if it closes at a cell's end.
    fn quoted(&self, inside: &str) -> Option<(String, usize)> {
        let (mut text, mut rest) = (String::new(), inside);
        loop {
            let (piece, after) = rest.split_once('"')?;
            text.push_str(piece);
            let Some(after) = after.strip_prefix('"') else {
                let after = after.trim_start_matches(' ');
                let is_end = after.is_empty() || after.starts_with([self.separator, '\n']);
                return is_end.then(|| (text, inside.len() - after.len()));
            };
            text.push('"');
            rest = after;
        }
    }

    fn record(&mut self) -> Shaped<Record> {
        self.number += 1;
        let (start, mut fields) = (self.at, Vec::new());
        loop {
            fields.push(self.field()?);
            self.request.within(limits::SHEET_COLUMNS, fields.len(), start..start)?;
            let (end, rest) = (self.at, &self.text[self.at..]);
            self.at += 1;
            if !rest.starts_with(self.separator) {
                return Ok(Record { number: self.number, range: start..end, fields });
            }
            self.at += usize::from(self.is_spaced && rest[1..].starts_with(' '));
        }
    }
}

impl Iterator for Records<'_> {
    type Item = Shaped<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.at < self.text.len() {
            match self.record() {
                Ok(record) if record.filled() == 0 => {}
                Ok(record) => return Some(Ok(record)),
                Err(fault) => {
                    self.at = self.text.len();
                    return Some(Err(fault));
                }
            }
        }
        None
    }
}

/// The records under the separator that gives the widest row with the column of keys, and that row.
fn find_header<'a>(text: &'a str, request: Request<'a>) -> Shaped<(Records<'a>, Record)> {
    let hint = text.strip_prefix("sep=").and_then(|rest| rest.split_once('\n'));
    let hint = hint.and_then(|(separator, _)| separator.parse().ok()).filter(char::is_ascii);
    let (separators, at) = match hint {
        Some(separator) => (vec![separator], "sep=,\n".len()),
        None => (vec![',', ';', '\t'], 0),
    };
    let (mut best, mut broken): (Option<(Records, Record)>, _) = (None, Vec::new());
    for &separator in &separators {
        let records = Records { text, request, separator, is_spaced: false, at, number: 0 };
        for record in records.clone().take(HEADER_SEARCH) {
            match record {
                Ok(record) => {
                    let is_wider = best.as_ref().is_none_or(|(_, b)| record.filled() > b.filled());
                    if is_wider && request.find_key(record.texts()).is_some() {
                        best = Some((records.clone(), record));
                    }
                }
                Err(fault) => broken.push((separator, fault)),
            }
        }
    }
    best.ok_or_else(|| {
        let start = text.len() - text.trim_start().len();
        let line = text[start..].lines().next().unwrap_or_default();
        let likely = separators.iter().max_by_key(|separator| line.matches(**separator).count());
        let broken = broken.into_iter().find(|(separator, _)| Some(separator) == likely);
        broken.map_or_else(|| request.no_key(start..start + line.len()), |(_, fault)| fault)
    })
}

pub fn read(text: &str, request: Request) -> Shaped<Sheet> {
    let (mut records, header) = find_header(text, request)?;
    let mut later = header.fields[1..].iter().filter(|field| !field.text.trim().is_empty());
    records.is_spaced = later.clone().next().is_some()
        && later
            .all(|field| text[..field.range.start].ends_with(' ') || field.text.starts_with(' '));

    let usual_mark = match records.separator {
        ',' => Some(Mark::Point),
        ';' => Some(Mark::Comma),
        _ => None,
    };
    let mut sheet = Sheet { usual_mark, ..Sheet::default() };
    let named = header.fields.iter().filter(|field| !field.text.trim().is_empty());
    sheet.columns.extend(named.map(|field| Column {
        name: field.text.trim().to_owned(),
        span: request.span(field.range.clone()),
    }));
    let names = sheet.columns.iter().map(|column| column.name.as_str());
    sheet.key_column = request.find_key(names).expect("the header was found by it");

    for record in records {
        let record = record?;
        if record.number < header.number {
            title(&record, &header, request)?;
            let text = quote(record.texts().find(|text| !text.is_empty()).unwrap_or_default());
            sheet.notes.push(format!("skipped row {} ({text}), above the header", record.number));
        } else if !record.texts().eq(header.texts())
            || (header.filled() == 1 && record.number > header.number)
        {
            let rows = sheet.rows.len() + 1;
            request.within(limits::ENTRIES, rows, record.range.clone())?;
            request.within(
                limits::SHEET_CELLS,
                rows * sheet.columns.len(),
                record.range.clone(),
            )?;
            sheet.rows.push(row(record, &header, request)?);
        }
    }
    Ok(sheet)
}

/// Refuses a row above the header that is too full to be a title.
fn title(record: &Record, header: &Record, request: Request) -> Shaped<()> {
    let filled = record.filled();
    if filled <= 2 || filled * 2 <= header.filled() {
        return Ok(());
    }
    let message = format!("row {} looks like data, but is above the header", record.number);
    let mut fault = request.fault(record.range.clone(), message);
    fault.related(request.span(header.range.clone()), "the header");
    fault.help("move it below the header, or remove it");
    Err(fault)
}

fn row(record: Record, header: &Record, request: Request) -> Shaped<Row> {
    let Record { number, range, fields } = record;
    let mut headings = header.texts();
    let mut cells = Vec::new();
    for (position, Field { text, range }) in fields.into_iter().enumerate() {
        if headings.next().is_some_and(|heading| !heading.is_empty()) {
            let span = request.span(range);
            cells.push(Cell { column: cells.len(), content: Content::Text(text), span });
        } else if !text.trim().is_empty() {
            let (column, text) = (position + 1, quote(&text));
            let message = format!("row {number}, column {column}: {text} is under no heading");
            let mut fault = request.fault(range, message);
            fault.help("name the column or empty it; a cell that holds the separator needs quotes");
            return Err(fault);
        }
    }
    match headings.find(|heading| !heading.is_empty()) {
        None => Ok(Row { number, cells }),
        Some(heading) => {
            let message = format!("row {number} ends before the column {}", quote(heading));
            let mut fault = request.fault(range, message);
            fault.help("give it a separator for each column, or remove it if it is no entry");
            Err(fault)
        }
    }
}
