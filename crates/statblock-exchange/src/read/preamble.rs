//! The rows that studios keep next to a header: the columns' types, and captions for people.

use super::{Aside, Cell, Content, Row, Sheet, is_named};
use crate::cell::{Numeral, quote, truth};

/// How many rows below the header may be such rows.
const DEPTH: usize = 4;

const TYPE_NAMES: &str = "int integer uint long ulong short ushort byte sbyte usize isize float \
    double decimal number num real string str text char varchar bool boolean enum array list set \
    map dict table object json any vector vec ref date datetime dice chance rational option";

/// Whether `text` is a type as some language writes it, like `int`, `u8`, `list<int>` or `float[]`.
fn is_type_name(text: &str) -> bool {
    let text = text.trim_start_matches(['(', '[', '!', '*']).to_ascii_lowercase();
    let word = text.split(['<', '[', ']', '(', ':', '#', '?', ',', '|', '&']).next().unwrap_or("");
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_sized = ["u", "i", "f"].contains(&stem) && ["8", "16", "32", "64"].contains(&&word[1..]);
    is_sized || TYPE_NAMES.split(' ').any(|name| name == stem)
}

/// Whether the texts of a row's full cells are types. A few may be the game's own.
pub fn are_types(texts: &[impl AsRef<str>]) -> bool {
    let known = texts.iter().filter(|text| is_type_name(text.as_ref())).count();
    known >= 2 && known * 4 >= texts.len() * 3 && texts.iter().all(|text| !is_value(text.as_ref()))
}

fn is_value(text: &str) -> bool {
    Numeral::new(text.trim_end_matches('%')) != Numeral::No || truth(text).is_some()
}

/// Whether `text` is words, and no way to write a number or the lack of one.
fn is_caption(text: &str) -> bool {
    const GAPS: [&str; 8] = ["none", "null", "nil", "nan", "inf", "n/a", "na", "tbd"];
    text.starts_with(char::is_alphabetic)
        && !is_value(text)
        && text.parse::<statblock::Dice>().is_err()
        && !GAPS.iter().any(|gap| text.eq_ignore_ascii_case(gap))
}

fn full_cells(row: &Row) -> impl Iterator<Item = &Cell> {
    row.cells.iter().filter(|cell| !cell.content.is_blank())
}

/// How many columns have words in `row`, if all do that have only numbers in the rows `below`.
fn contradicted_columns(row: &Row, below: &[Row]) -> usize {
    let is_numeric = |cell: &&Cell| {
        let cells = below.iter().filter_map(|row| row.cell(cell.column));
        let mut texts = cells.map(|cell| cell.content.text()).filter(|text| !text.is_empty());
        texts.next().is_some_and(|first| is_value(&first)) && texts.all(|text| is_value(&text))
    };
    let numeric: Vec<&Cell> = full_cells(row).filter(is_numeric).collect();
    if numeric.iter().all(|cell| is_caption(&cell.content.text())) { numeric.len() } else { 0 }
}

impl Sheet {
    /// Sets aside the rows of types and captions below the header, and marks one that may be captions.
    pub(super) fn set_preamble_aside(&mut self) {
        let words = |row: &Row| -> Option<Vec<String>> {
            // An apostrophe before a key says that the row is an entry.
            let is_entry = self.key_cells(row).any(|cell| cell.content.text().starts_with('\''));
            let texts = full_cells(row).map(|cell| match &cell.content {
                Content::Text(text) if !is_value(text.trim()) => Some(text.trim().to_owned()),
                _ => None,
            });
            texts.collect::<Option<_>>().filter(|_| !is_entry)
        };
        let leading: Vec<Vec<String>> = self.rows.iter().take(DEPTH).map_while(words).collect();
        let types = leading.iter().position(|texts| are_types(texts));
        self.has_types |= types.is_some();
        let (mut kinds, mut doubted) = (Vec::new(), None);
        for (at, texts) in leading.iter().enumerate() {
            let (row, key) = (&self.rows[at], self.key_columns[0]);
            let columns = contradicted_columns(row, &self.rows[leading.len()..]);
            let key_of = |row: &Row| row.cell(key).map(|cell| cell.content.text().into_owned());
            let heading = &self.columns[key].name;
            let repeats_heading = key_of(row).is_some_and(|text| is_named(&text, heading));
            let is_translation = texts.iter().all(|text| !text.is_ascii())
                && self.rows[at + 1..].iter().filter_map(key_of).all(|text| text.is_ascii());
            if Some(at) == types {
                kinds.push("types");
            } else if types.is_some_and(|types| at < types)
                || (self.has_types && (repeats_heading || columns > 1))
            {
                kinds.push("captions");
            } else {
                let is_likely = columns > 0 || (self.has_types && is_translation);
                doubted = is_likely.then(|| self.key_place(row).span);
                break;
            }
        }
        self.likely_captions.extend(doubted);
        let rows: Vec<Row> = self.rows.drain(..kinds.len()).collect();
        for (row, kind) in rows.into_iter().zip(kinds) {
            let tab = self.tab.as_ref().map(|tab| format!(" of sheet {}", quote(tab)));
            let (number, tab) = (row.number, tab.unwrap_or_default());
            let note = format!("skipped row {number}{tab}, which holds the columns' {kind}");
            self.asides.push(Aside { row, note: Some(note) });
        }
    }
}
