//! Going straight to the row of a long `match` on entries or on values of an enum.

use foldhash::HashMap;

use crate::model::{MatchRow, Pattern, Value};

/// Testing so few values one by one is as quick as looking them up.
const FEW: usize = 4;

/// An index of the leading rows that do nothing but list values.
pub(super) struct Jumps {
    /// For the position of an entry or a value, the first row that lists it.
    first_rows: HashMap<usize, usize>,
    /// How many rows are indexed.
    count: usize,
}

impl Jumps {
    /// The index of `rows`, if they gain by one.
    pub fn new(rows: &[MatchRow]) -> Option<Self> {
        let mut jumps = Self { first_rows: HashMap::default(), count: 0 };
        for positions in rows.iter().map_while(|row| listed(&row.on)) {
            for position in positions {
                jumps.first_rows.entry(position).or_insert(jumps.count);
            }
            jumps.count += 1;
        }
        (jumps.first_rows.len() > FEW).then_some(jumps)
    }

    /// The first row that a subject at `position` may fit, and whether it is known to.
    pub fn start(&self, position: Option<usize>) -> (usize, bool) {
        let row = position.and_then(|position| self.first_rows.get(&position));
        row.map_or((self.count, false), |&row| (row, true))
    }
}

/// The positions of all that a pattern fits, if it is a list of entries or of bare enum values.
fn listed(pattern: &Pattern) -> Option<Vec<usize>> {
    match pattern {
        Pattern::Value(Value::Entry(position) | Value::Variant(position, None))
        | Pattern::Variant(position, None) => Some(vec![*position]),
        Pattern::Or(sides) => Some(sides.iter().map(listed).collect::<Option<Vec<_>>>()?.concat()),
        _ => None,
    }
}
