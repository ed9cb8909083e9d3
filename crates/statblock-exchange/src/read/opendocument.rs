//! A look at an `.ods` file before `calamine` reads it. That tells no merged cells, and spells out
//! every repeat of a row, of which a few bytes can ask for millions.

use std::io::BufRead;

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use statblock_core::limits;

use super::archive::{UNPACKED_SIZE, damaged, past};
use super::formats::{Look, Position};

/// How many cells, empty ones included, may lie before the farthest of each sheet.
const LARGEST_AREA: u64 = 8 * limits::SHEET_CELLS.max as u64;

/// What is known of a sheet besides its values.
#[derive(Default)]
pub struct Layout {
    pub merges: Vec<Dimensions>,
    /// The formulas that have no stored value.
    pub unvalued: Vec<(u32, u32)>,
    /// What is to be mended in some cells, each with the rows and columns that it is repeated over.
    mendings: Vec<(Position, (u32, u32), Mending)>,
    /// The rows and columns up to the farthest cell that holds anything.
    extent: (u32, u32),
}

/// What `calamine` misses in a cell.
#[derive(Clone, Copy)]
pub enum Mending {
    /// How its number is shown.
    Look(Look),
    /// It is true, though it is stored as a number.
    True,
    /// It shows an error, whatever value it stores.
    Error,
}

/// The mending that the attributes of a cell call for.
fn mending(cell: &BytesStart) -> Option<Mending> {
    let is = |name, value: &str| attribute(cell, name).is_some_and(|found| found == value);
    let truth = attribute(cell, "office:boolean-value");
    if is("calcext:value-type", "error") {
        Some(Mending::Error)
    } else if is("office:value-type", "percentage") {
        Some(Mending::Look(Look::Percentage))
    } else {
        let is_true = |text: String| {
            text.eq_ignore_ascii_case("true") || text.parse().is_ok_and(|number: f64| number != 0.0)
        };
        truth.is_some_and(is_true).then_some(Mending::True)
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}

fn count(element: &BytesStart, name: &str) -> u32 {
    attribute(element, name).map_or(1, |count| count.parse().unwrap_or(u32::MAX)).max(1)
}

/// The layout of each sheet in `content.xml`, unless they are too large.
pub fn layouts(content: impl BufRead) -> Result<Vec<Layout>, String> {
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut layouts, mut layout, mut buffer) = (Vec::new(), Layout::default(), Vec::new());
    let (mut at, mut repeats, mut area, mut bytes) = ((0u32, 0u32), (1, 1), 0, 0u64);
    let mut is_number = false;
    loop {
        let before = reader.buffer_position();
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) => match element.name().0 {
                "table:table-row" => repeats = (count(&element, "table:number-rows-repeated"), 1),
                "table:table-cell" | "table:covered-table-cell" => {
                    repeats.1 = count(&element, "table:number-columns-repeated");
                    let has_value = element
                        .attributes()
                        .flatten()
                        .any(|found| found.key.0.starts_with("office:"));
                    let has_formula = attribute(&element, "table:formula").is_some();
                    if has_value || has_formula {
                        let end = (at.0.saturating_add(repeats.0), at.1.saturating_add(repeats.1));
                        layout.extent = (end.0, end.1.max(layout.extent.1));
                        layout.unvalued.extend((!has_value).then_some(at));
                    }
                    layout.mendings.extend(mending(&element).map(|mending| (at, repeats, mending)));
                    is_number = attribute(&element, "office:value").is_some();
                    let last = |first: u32, name| first.saturating_add(count(&element, name) - 1);
                    let end = (
                        last(at.0, "table:number-rows-spanned"),
                        last(at.1, "table:number-columns-spanned"),
                    );
                    layout.merges.extend((end != at).then_some(Dimensions::new(at, end)));
                    if !has_value && !has_formula {
                        continue;
                    }
                }
                // A formula that gives empty text has only this.
                "text:p" => _ = layout.unvalued.pop_if(|last| *last == at),
                "text:s" => {
                    bytes =
                        bytes.saturating_add(repeated(count(&element, "text:c").into(), repeats))
                }
                _ => {}
            },
            Event::End(element) => {
                match element.name().0 {
                    "table:table-cell" | "table:covered-table-cell" => {
                        at.1 = at.1.saturating_add(repeats.1)
                    }
                    "table:table-row" => at = (at.0.saturating_add(repeats.0), 0),
                    "table:table" => {
                        area += layout.area();
                        layouts.push(std::mem::take(&mut layout));
                        (at, repeats) = ((0, 0), (1, 1));
                    }
                    _ => {}
                }
                continue;
            }
            Event::Text(text) if text.trim().is_empty() && !layout.holds(at) => continue,
            Event::Text(text) if is_number && text.len() > 1 && text.starts_with('0') => {
                let is_padded = text.bytes().all(|byte| byte.is_ascii_digit());
                let mending = Mending::Look(Look::Padded(text.len()));
                layout.mendings.extend(is_padded.then_some((at, repeats, mending)));
            }
            Event::Eof => return Ok(layouts),
            _ => {}
        }
        if layout.area() > LARGEST_AREA - area {
            return Err(past(limits::SHEET_CELLS));
        }
        if layout.holds(at) {
            bytes = bytes.saturating_add(repeated(reader.buffer_position() - before, repeats));
        }
        if bytes > UNPACKED_SIZE.max as u64 {
            return Err(past(UNPACKED_SIZE) + " bytes unpacked");
        }
    }
}

fn repeated(size: u64, (rows, columns): (u32, u32)) -> u64 {
    size.saturating_mul(u64::from(rows) * u64::from(columns))
}

impl Layout {
    /// The cells that are to be mended. They are all within the extent, which has a limit.
    pub fn mendings(&self) -> impl Iterator<Item = (Position, Mending)> {
        let held = self.mendings.iter().filter(|(first, ..)| self.holds(*first));
        held.flat_map(|&((top, left), (rows, columns), mending)| {
            let bottom = top.saturating_add(rows).min(self.extent.0);
            let right = left.saturating_add(columns).min(self.extent.1);
            (top..bottom)
                .flat_map(move |row| (left..right).map(move |column| ((row, column), mending)))
        })
    }

    fn area(&self) -> u64 {
        repeated(1, self.extent)
    }

    fn holds(&self, (row, column): (u32, u32)) -> bool {
        row < self.extent.0 && column < self.extent.1
    }
}
