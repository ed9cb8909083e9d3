//! Random values of a given type.

use std::sync::Arc;

use statblock_core::model::{
    Bounds, Chance, Dice, Field, Float, FloatType, IntType, Interval, Rational, Type, Value,
};

use super::schema::Draft;

const TEXTS: &[&str] =
    &["", "a", "b", "it's", "\"q\" \\", "two\nlines", "*/ {x} ]]", "é火", "\u{202e}x"];
const CHARS: &[char] = &['a', 'Z', '\'', '\\', '"', '\n', '火', '\u{10ffff}'];
const DICE: &[&str] = &[
    "0d0",
    "1",
    "2",
    "-3",
    "1d2",
    "d3",
    "2d2",
    "1d2+1",
    "2d3-4",
    "1d2-1d3",
    "3d1",
    "1d2+1d2+1",
    "3d2kh2",
    "2d3kl1-1d2",
];
#[expect(clippy::approx_constant, reason = "generated code must not draw this lint")]
const FLOATS: &[f64] = &[0.0, 0.1, 0.5, 1.0, -1.5, 2.0, 3.14, 16_777_216.0, -1e30, 1e-30];
const RATIONALS: &[(i64, i64)] =
    &[(0, 1), (1, 1), (3, 2), (-1, 3), (23, 20), (-7, 1), (i64::MAX, 2), (1, i64::MAX)];
const CHANCES: &[(i128, i128)] =
    &[(0, 1), (1, 1), (1, 2), (1, 3), (2, 3), (1, 8), (7, 100), (1, i64::MAX as i128)];

/// Whether values keep the bounds of their fields, as those in a pack must and arguments needn't.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Model,
    Caller,
}

impl Draft {
    /// An integer that is small, or else near an end of `range`.
    pub fn int(&mut self, range: Interval) -> i128 {
        let near = match self.seeded.below(8) {
            0 => range.min + self.seeded.below(2) as i128,
            1 => range.max - self.seeded.below(2) as i128,
            2 => -(self.seeded.below(5) as i128),
            3 => self.seeded.below(300) as i128,
            _ => self.seeded.below(7) as i128,
        };
        near.clamp(range.min, range.max)
    }

    pub fn record(&mut self, fields: &[Field], origin: Origin, depth: usize) -> Vec<Value> {
        let value = |field: &Field| match &field.default {
            Some(default) if self.seeded.one_in(4) => default.clone(),
            _ => self.value(&field.ty, &field.bounds, origin, depth),
        };
        fields.iter().map(value).collect()
    }

    pub fn value(&mut self, ty: &Type, bounds: &Bounds, origin: Origin, depth: usize) -> Value {
        let bounds = if origin == Origin::Caller { &Bounds::NONE } else { bounds };
        let several = |draft: &mut Self, ty: &Type, bounds: &Bounds| -> Vec<Value> {
            let most = if depth == 0 { 0 } else { bounds.max_len.unwrap_or(4) };
            let count = draft.seeded.between(0, most).max(bounds.min_len.unwrap_or(0));
            let (bounds, depth) = (bounds.of_elements(), depth.saturating_sub(1));
            (0..count).map(|_| draft.value(ty, &bounds, origin, depth)).collect()
        };
        let distinct = |mut values: Vec<Value>| {
            values.sort();
            values.dedup();
            values
        };
        let is_circular = self.circular.contains(ty.required());
        let (is_last, inner) =
            (is_circular && depth == 0, depth.saturating_sub(is_circular.into()));
        match ty {
            Type::Bool => Value::Bool(self.seeded.one_in(2)),
            Type::Int(int) => Value::Int(self.int(bounds.narrow(int.range()))),
            Type::Float(float) => {
                let number = self.seeded.pick(FLOATS);
                let number =
                    if *float == FloatType::F32 { f64::from(number as f32) } else { number };
                let value = Value::Float(Float::new(number).unwrap());
                let value = bounds.min.clone().into_iter().fold(value, Value::max);
                bounds.max.clone().into_iter().fold(value, Value::min)
            }
            Type::Char => Value::Char(self.seeded.pick(CHARS)),
            Type::Str => Value::Str(self.seeded.pick(TEXTS).into()),
            Type::Dice => loop {
                let dice: Dice = self.seeded.pick(DICE).parse().unwrap();
                if bounds.narrow(IntType::I32.range()).covers(Interval::of_dice(&dice)) {
                    break Value::Dice(dice);
                }
            },
            Type::Rational => {
                let (top, bottom) = self.seeded.pick(RATIONALS);
                let value = Value::Rational(Rational::new(top, bottom));
                let value = bounds.min.clone().into_iter().fold(value, Value::max);
                bounds.max.clone().into_iter().fold(value, Value::min)
            }
            Type::Chance => {
                let (top, bottom) = self.seeded.pick(CHANCES);
                Value::Chance(Chance::ratio(top, bottom))
            }
            Type::Enum(id) => {
                // The first value of an enum never holds the enum itself.
                let choices = if is_last { 1 } else { self.pack[*id].variants.len() };
                let position = self.seeded.below(choices);
                let variant = self.pack[*id].variants[position].clone();
                let payload =
                    variant.payload.map(|ty| self.value(&ty, &variant.bounds, origin, inner));
                Value::Variant(position, payload.map(Arc::new))
            }
            Type::Struct(id) => {
                let fields = self.pack[*id].fields.clone();
                Value::Struct(self.record(&fields, origin, inner).into())
            }
            Type::Entry(id) => Value::Entry(self.seeded.below(self.pack[*id].entries.len())),
            Type::Option(_) if is_last || self.seeded.one_in(3) => Value::None,
            Type::Option(content) => self.value(content, bounds, origin, depth),
            Type::List(element) => Value::List(several(self, element, bounds).into()),
            Type::Set(member) => Value::Set(distinct(several(self, member, &Bounds::NONE)).into()),
            Type::Map(key, ty) => {
                let keys =
                    distinct(several(self, key, &bounds.of_part(0).of_elements())).into_iter();
                let bounds = &bounds.of_elements();
                Value::Map(
                    keys.map(|key| (key, self.value(ty, bounds, origin, depth - 1))).collect(),
                )
            }
            Type::Text | Type::Path => unreachable!("these have tests of their own"),
            Type::Tuple(parts) => {
                let part = |(at, ty)| self.value(ty, bounds.of_part(at), origin, depth);
                Value::Struct(parts.iter().enumerate().map(part).collect())
            }
            Type::Array(element, len) => {
                let bounds = bounds.of_elements();
                Value::Struct(
                    (0..*len).map(|_| self.value(element, &bounds, origin, depth)).collect(),
                )
            }
        }
    }
}
