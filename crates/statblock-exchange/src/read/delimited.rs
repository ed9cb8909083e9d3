//! CSV and TSV. The `csv` crate's reader tells neither a field's place nor a quote left open.

use statblock_core::limits;

use super::grid::{Field, Grid, Record, find_header};
use super::{Content, Keys, Request, Shaped, Sheet};
use crate::cell::Mark;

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
    fn field(&mut self, position: usize) -> Shaped<Field> {
        let start = self.at;
        let rest = &self.text[start..];
        let length = rest.find([self.separator, '\n']).unwrap_or(rest.len());
        let open = rest.len() - rest.trim_start_matches(' ').len();
        if rest[open..].starts_with('"') {
            match self.quoted(&rest[open + 1..]) {
                Some((text, length)) => {
                    self.at += open + 1 + length;
                    return Ok(Field {
                        position,
                        content: Content::Text(text),
                        range: start + open..self.at,
                    });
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
        Ok(Field {
            position,
            content: Content::Text(rest[..length].to_owned()),
            range: start..self.at,
        })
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
        let line = self.text[start..].split('\n').next().unwrap_or_default();
        let first = line.split(self.separator).next().unwrap_or_default();
        if self.request.is_comment(first) && self.request.header != Some(self.number) {
            // A comment need not close its quotes.
            let range = start..start + line.len();
            self.at = range.end + 1;
            let content = Content::Text(line.to_owned());
            fields.push(Field { position: 0, content, range: range.clone() });
            return Ok(Record { number: self.number, range, fields });
        }
        loop {
            fields.push(self.field(fields.len())?);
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

/// The records under the separator that gives the widest header, and that header.
fn find_separator<'a>(text: &'a str, request: Request<'a>) -> Shaped<(Records<'a>, Record)> {
    let hint = text.strip_prefix("sep=").and_then(|rest| rest.split_once('\n'));
    let hint = hint.and_then(|(separator, _)| separator.parse().ok()).filter(char::is_ascii);
    // No cell of an exported sheet may pass for a header with another separator.
    let is_exported =
        request.keys == Keys::Usual && text.trim_start_matches('#').starts_with("key,");
    let (separators, at) = match hint {
        Some(separator) => (vec![separator], "sep=,\n".len()),
        None if is_exported => (vec![','], 0),
        None => (vec![',', ';', '\t'], 0),
    };
    let (mut best, mut broken): (Option<(Records, Record)>, _) = (None, Vec::new());
    for &separator in &separators {
        let records = Records { text, request, separator, is_spaced: false, at, number: 0 };
        let mut sound = records
            .clone()
            .filter_map(|record| record.map_err(|fault| broken.push((separator, fault))).ok());
        if let Some(header) = find_header(&mut sound, request)
            && best.as_ref().is_none_or(|(_, best)| header.filled() > best.filled())
        {
            best = Some((records, header));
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
    let (mut records, header) = find_separator(text, request)?;
    let mut later = header.fields[1..].iter().filter(|field| !field.content.is_blank());
    records.is_spaced = later.clone().next().is_some()
        && later.all(|field| {
            text[..field.range.start].ends_with(' ') || text[field.range.start..].starts_with(' ')
        });
    let usual_mark = match records.separator {
        ',' => Some(Mark::Point),
        ';' => Some(Mark::Comma),
        _ => None,
    };
    let sheet = Grid { request, header, tab: None }.read(records)?;
    Ok(Sheet { usual_mark, ..sheet })
}
