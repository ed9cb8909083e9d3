//! Resolved entries as bytes. Only the compiler that wrote them reads them.

use std::sync::Arc;

use crate::model::{About, Chance, Dice, DiceTerm, Entry, Float, Sign, Value};
use crate::resolve::Known;
use crate::source::{FileId, Span};

const NONE: u8 = 0;
const BOOL: u8 = 1;
const INT: u8 = 2;
const FLOAT: u8 = 3;
const CHAR: u8 = 4;
const STR: u8 = 5;
const DICE: u8 = 6;
const CHANCE: u8 = 7;
const VARIANT: u8 = 8;
const VARIANT_WITH_PAYLOAD: u8 = 9;
const ENTRY: u8 = 10;
const STRUCT: u8 = 11;
const LIST: u8 = 12;
const SET: u8 = 13;
const MAP: u8 = 14;

/// Writes seven bits to a byte, the lowest first, with the top bit set while more follow.
pub fn write_number(mut number: u128, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Writes the entry at a position in a table, without its history.
pub fn write_entry(table: usize, position: usize, entry: &Entry, out: &mut Vec<u8>) {
    let Entry { key, span, about: About { doc, cite }, was, like, values, origins: _ } = entry;
    let Span { file, start, end } = *span;
    for number in [table as u128, position as u128, file.0.into(), start.into(), end.into()] {
        write_number(number, out);
    }
    write_text(key, out);
    for texts in [doc.as_slice(), cite, was, like.as_slice()] {
        write_number(texts.len() as u128, out);
        texts.iter().for_each(|text| write_text(text, out));
    }
    write_number(values.len() as u128, out);
    write_values(values, out);
}

fn write_text(text: &str, out: &mut Vec<u8>) {
    write_number(text.len() as u128, out);
    out.extend_from_slice(text.as_bytes());
}

fn write_values(mut values: &[Value], out: &mut Vec<u8>) {
    while let [value, later @ ..] = values {
        write_value(value, out);
        values = later;
    }
}

/// Writes a tag, a number, and then whatever else the value has.
fn write_value(value: &Value, out: &mut Vec<u8>) {
    let (tag, number) = match value {
        Value::None => (NONE, 0),
        Value::Bool(truth) => (BOOL, *truth as u128),
        Value::Int(int) => (INT, *int as u128),
        Value::Float(float) => (FLOAT, float.get().to_bits().into()),
        Value::Char(c) => (CHAR, *c as u128),
        Value::Str(text) => (STR, text.len() as u128),
        Value::Dice(dice) => (DICE, dice.terms.len() as u128),
        Value::Chance(chance) => (CHANCE, chance.numerator().into()),
        Value::Variant(position, None) => (VARIANT, *position as u128),
        Value::Variant(position, Some(_)) => (VARIANT_WITH_PAYLOAD, *position as u128),
        Value::Entry(position) => (ENTRY, *position as u128),
        Value::Struct(parts) => (STRUCT, parts.len() as u128),
        Value::List(parts) => (LIST, parts.len() as u128),
        Value::Set(parts) => (SET, parts.len() as u128),
        Value::Map(pairs) => (MAP, pairs.len() as u128),
    };
    out.push(tag);
    write_number(number, out);
    match value {
        Value::Str(text) => out.extend_from_slice(text.as_bytes()),
        Value::Dice(dice) => {
            for &DiceTerm { sign, count, sides } in &dice.terms {
                write_number((sign == Sign::Minus).into(), out);
                write_number(count.into(), out);
                write_number(sides.into(), out);
            }
            write_number(dice.bonus.cast_unsigned().into(), out);
        }
        Value::Chance(chance) => write_number(chance.denominator().into(), out),
        Value::Variant(_, Some(payload)) => write_value(payload, out),
        Value::Struct(parts) | Value::List(parts) | Value::Set(parts) => write_values(parts, out),
        Value::Map(pairs) => {
            for (key, value) in pairs.iter() {
                write_value(key, out);
                write_value(value, out);
            }
        }
        _ => {}
    }
}

/// Adds the entries that were written to `piece`.
pub fn read_entries(piece: &[u8], known: &mut Known) -> Option<()> {
    let mut reader = Reader(piece);
    while !reader.0.is_empty() {
        known.add(reader.size()?, reader.size()?, reader.entry()?);
    }
    Some(())
}

/// The bytes that are left to read.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn number(&mut self) -> Option<u128> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let ([byte, later @ ..], 0..u128::BITS) = (self.0, shift) else { return None };
            (self.0, number, shift) =
                (later, number | ((*byte & 0x7f) as u128) << shift, shift + 7);
            if *byte < 0x80 {
                return Some(number);
            }
        }
    }

    pub fn size(&mut self) -> Option<usize> {
        Some(self.number()? as usize)
    }

    fn word(&mut self) -> Option<u32> {
        Some(self.number()? as u32)
    }

    fn text(&mut self, len: usize) -> Option<&'a str> {
        let text;
        (text, self.0) = self.0.split_at_checked(len)?;
        str::from_utf8(text).ok()
    }

    fn string(&mut self) -> Option<String> {
        let len = self.size()?;
        Some(self.text(len)?.to_owned())
    }

    fn strings(&mut self) -> Option<Vec<String>> {
        let (mut strings, count) = (Vec::new(), self.size()?);
        while strings.len() < count {
            strings.push(self.string()?);
        }
        Some(strings)
    }

    fn entry(&mut self) -> Option<Entry> {
        let span = Span { file: FileId(self.word()?), start: self.word()?, end: self.word()? };
        let key = self.string()?;
        let about = About { doc: self.strings()?.pop(), cite: self.strings()? };
        let (was, like, width) = (self.strings()?, self.strings()?.pop(), self.size()?);
        Some(Entry {
            key,
            span,
            about,
            was,
            like,
            values: self.values(width)?,
            origins: Vec::new(),
        })
    }

    fn values(&mut self, mut count: usize) -> Option<Vec<Value>> {
        let mut values = Vec::with_capacity(count);
        while count > 0 {
            values.push(self.value()?);
            count -= 1;
        }
        Some(values)
    }

    fn value(&mut self) -> Option<Value> {
        let [tag, ref later @ ..] = *self.0 else { return None };
        self.0 = later;
        let number = self.number()?;
        let size = number as usize;
        Some(match tag {
            NONE => Value::None,
            BOOL => Value::Bool(number == 1),
            INT => Value::Int(number as i128),
            FLOAT => Value::Float(Float::new(f64::from_bits(number as u64))?),
            CHAR => Value::Char(char::from_u32(number as u32)?),
            STR => Value::Str(self.text(size)?.into()),
            DICE => Value::Dice(Arc::new(self.dice(size)?)),
            CHANCE => Value::Chance(Chance::ratio(number as i128, self.number()? as i128)),
            VARIANT => Value::Variant(size, None),
            VARIANT_WITH_PAYLOAD => Value::Variant(size, Some(Arc::new(self.value()?))),
            ENTRY => Value::Entry(size),
            STRUCT => Value::Struct(self.values(size)?.into()),
            LIST => Value::List(self.values(size)?.into()),
            SET => Value::Set(self.values(size)?.into()),
            MAP => {
                let mut pairs = Vec::new();
                while pairs.len() < size {
                    pairs.push((self.value()?, self.value()?));
                }
                Value::Map(pairs.into())
            }
            _ => return None,
        })
    }

    fn dice(&mut self, count: usize) -> Option<Dice> {
        let mut terms = Vec::new();
        while terms.len() < count {
            let sign = if self.number()? == 1 { Sign::Minus } else { Sign::Plus };
            terms.push(DiceTerm { sign, count: self.word()?, sides: self.word()? });
        }
        Some(Dice { terms, bonus: self.word()?.cast_signed() })
    }
}
