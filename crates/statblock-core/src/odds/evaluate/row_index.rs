//! Finding the rows of a `match` that might fit a value.

use foldhash::HashMap;

use crate::model::{MatchRow, Outcome, Pattern, Value};

/// Finds the rows that might fit a subject, so that a long `match` isn't searched for each value.
#[derive(Default)]
pub struct RowIndex {
    /// The rows that name their values one by one.
    by_value: HashMap<Value, Vec<usize>>,
    /// The other rows.
    general: Vec<usize>,
    /// The rows that reroll.
    pub rerolling: Vec<usize>,
    /// For a subject that is an integer, where the bands start that the rows treat alike. There
    /// are none if a row reads the subject.
    pub band_starts: Option<Vec<i128>>,
}

/// Adds the values that a pattern fits, and says whether those are all.
fn named_values(pattern: &Pattern, values: &mut Vec<Value>) -> bool {
    values.push(match pattern {
        Pattern::Value(value) => value.clone(),
        Pattern::Range(Some(low), Some(high)) if low == high => Value::Int(*low),
        Pattern::Variant(position, None) => Value::Variant(*position, None),
        Pattern::None => Value::None,
        Pattern::Some(inner) => return named_values(inner, values),
        Pattern::Or(sides) => return sides.iter().all(|side| named_values(side, values)),
        _ => return false,
    });
    true
}

/// Adds the integers at which a pattern starts or stops fitting, unless it is more than ranges.
fn band_starts(pattern: &Pattern, starts: &mut Vec<i128>) -> bool {
    match pattern {
        Pattern::Any => true,
        Pattern::Range(low, high) => {
            starts.extend(low.iter().copied().chain(high.map(|high| high.saturating_add(1))));
            true
        }
        Pattern::Or(sides) => sides.iter().all(|side| band_starts(side, starts)),
        _ => false,
    }
}

impl RowIndex {
    pub fn new(rows: &[MatchRow]) -> Self {
        let mut index = Self::default();
        for (position, row) in rows.iter().enumerate() {
            let mut values = Vec::new();
            if named_values(&row.on, &mut values) {
                for value in values {
                    let rows = index.by_value.entry(value).or_default();
                    if rows.last() != Some(&position) {
                        rows.push(position);
                    }
                }
            } else {
                index.general.push(position);
            }
            if let Outcome::Reroll(_) = row.outcome {
                index.rerolling.push(position);
            }
        }
        let mut starts = Vec::new();
        index.band_starts =
            rows.iter().all(|row| band_starts(&row.on, &mut starts)).then_some(starts);
        index
    }

    /// The rows that might fit, in order.
    pub fn candidates(&self, subject: &Value) -> impl Iterator<Item = usize> {
        let mut named = self.by_value.get(subject).map_or(&[][..], Vec::as_slice);
        let mut general = &self.general[..];
        std::iter::from_fn(move || match (named, general) {
            ([a, ..], [b, ..]) if a < b => named.split_off_first().copied(),
            (_, []) => named.split_off_first().copied(),
            _ => general.split_off_first().copied(),
        })
    }
}
