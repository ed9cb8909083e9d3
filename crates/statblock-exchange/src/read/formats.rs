//! The number formats that change what a cell means, and where an `.xls` file uses them.

use std::collections::HashMap;
use std::io::Read;

use super::archive::{Bytes, damaged};
use crate::cell::Content;
use crate::cell::text::guard;

/// A row and a column, both from 0.
pub type Position = (u32, u32);

/// How a number is shown, where that says more than the number does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// As a percentage.
    Percentage,
    /// With zeros in front, up to this many digits, as codes like `007` are.
    Padded(usize),
}

impl Look {
    /// The look that a format code such as `0.0%` gives.
    pub fn of(code: &str) -> Option<Self> {
        // A sign in quotes, or after the marks that escape, pad and fill, is only text.
        let mut pieces = code.split('"').step_by(2).flat_map(|piece| piece.split_inclusive('%'));
        let ends_in_sign = |piece: &str| {
            piece.strip_suffix('%').is_some_and(|before| !before.ends_with(['\\', '_', '*']))
        };
        if pieces.any(ends_in_sign) {
            return Some(Self::Percentage);
        }
        (code.len() > 1 && code.bytes().all(|byte| byte == b'0'))
            .then_some(Self::Padded(code.len()))
    }

    /// A cell that has this look.
    pub fn apply(self, number: f64) -> Content {
        match self {
            Self::Percentage => Content::Percentage(number),
            Self::Padded(width) if number.fract() == 0.0 && (0.0..1e15).contains(&number) => {
                Content::Text(guard(format!("{number:0width$}")))
            }
            Self::Padded(_) => Content::Number(number),
        }
    }
}

// The kinds of record that matter here, as [MS-XLS] section 2.3 numbers them.
const FORMULA: u16 = 0x0006;
const END: u16 = 0x000A;
const SHEET: u16 = 0x0085;
const NUMBERS: u16 = 0x00BD;
const STYLE: u16 = 0x00E0;
const NUMBER: u16 = 0x0203;
const SHORT_NUMBER: u16 = 0x027E;
const FORMAT: u16 = 0x041E;

/// The built-in formats `0%` and `0.00%`.
const PERCENTAGES: [u16; 2] = [9, 10];

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// The kind and data of each record, up to the end of the part that `stream` starts with.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (word(stream, 0)?, word(stream, 2)?);
        let (data, rest) = stream[4..].split_at_checked(length.into())?;
        stream = rest;
        (kind != END).then_some((kind, data))
    })
}

/// For each sheet of an `.xls` file, the cells that have a look. `calamine` doesn't tell them.
pub fn of_xls(bytes: Bytes) -> Result<Vec<HashMap<Position, Look>>, String> {
    let (mut file, mut stream) = (cfb::CompoundFile::open(bytes).map_err(damaged)?, Vec::new());
    // Excel 95 has another name for the stream, and a shorter start to each string.
    let (name, code_start) = if file.exists("Workbook") { ("Workbook", 5) } else { ("Book", 3) };
    file.open_stream(name).and_then(|mut part| part.read_to_end(&mut stream)).map_err(damaged)?;

    let mut formats = HashMap::from(PERCENTAGES.map(|number| (number, Some(Look::Percentage))));
    let (mut styles, mut starts) = (Vec::new(), Vec::new());
    for (kind, data) in records(&stream) {
        match kind {
            FORMAT if let Some((number, code)) = word(data, 0).zip(data.get(code_start..)) => {
                // Only ASCII matters, so the zeros of UTF-16 can go.
                let code = String::from_utf8_lossy(code).replace('\0', "");
                formats.insert(number, Look::of(&code));
            }
            STYLE => styles.push(word(data, 2)),
            SHEET => starts.extend(data.first_chunk().map(|start| u32::from_le_bytes(*start))),
            _ => {}
        }
    }
    let look = |style: Option<u16>| *formats.get(styles.get(usize::from(style?))?.as_ref()?)?;
    let sheets = starts.into_iter().map(|start| {
        let mut looks = HashMap::new();
        for (kind, data) in records(stream.get(start as usize..).unwrap_or_default()) {
            let count = match kind {
                FORMULA | NUMBER | SHORT_NUMBER => 1,
                NUMBERS => data.len().saturating_sub(6) / 6,
                _ => continue,
            };
            let Some((row, first)) = word(data, 0).zip(word(data, 2)) else { continue };
            for at in 0..count {
                let position = (row.into(), u32::from(first) + at as u32);
                looks.extend(look(word(data, 4 + 6 * at)).map(|look| (position, look)));
            }
        }
        looks
    });
    Ok(sheets.collect())
}
