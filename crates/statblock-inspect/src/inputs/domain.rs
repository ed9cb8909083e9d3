//! The values to try for one parameter.

use std::collections::{BTreeSet, HashSet};

use statblock_core::model::{Bounds, Interval, Model, RuleId, Type, Value};

use super::boundaries::integers_near;
use super::samples::samples;

/// Which values of a parameter are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Every one.
    All,
    /// Of the integers in this range, the ends and those at or beside a boundary.
    Boundaries(Interval),
    /// The simplest ones, and those that the pack holds.
    Samples,
    /// An even spread of this many, which were too many.
    Spread(usize),
    /// The usual one. The only value stands in for it, until [`with_usual`](super::with_usual).
    Usual,
}

/// The values to try for one parameter.
#[derive(Clone, Debug)]
pub struct Domain {
    /// The values, in ascending order.
    pub values: Vec<Value>,
    /// Which of all possible values they are.
    pub coverage: Coverage,
}

impl Domain {
    /// Whether it is only a selection from a range, or from values that can't be listed.
    pub(super) fn is_part(&self) -> bool {
        matches!(self.coverage, Coverage::Boundaries(_) | Coverage::Samples)
    }

    /// Keeps an even spread of half the values.
    pub(super) fn halve(&mut self) {
        let (had, keep) = (self.values.len(), self.values.len().div_ceil(2));
        let spread = (0..keep).map(|at| at * (had - 1) / (keep - 1).max(1));
        self.values = spread.map(|at| self.values[at].clone()).collect();
        if self.coverage == Coverage::All {
            self.coverage = Coverage::Spread(had);
        }
    }

    /// The values for a parameter of `rule`, or for a field of one.
    pub fn of(
        pack: &Model,
        rule: RuleId,
        ty: &Type,
        bounds: &Bounds,
        boundaries: &BTreeSet<i128>,
    ) -> Self {
        let all = |values| Self { values, coverage: Coverage::All };
        let mut domain = match ty.required() {
            Type::Bool => all(vec![Value::Bool(false), Value::Bool(true)]),
            Type::Entry(table) => all((0..pack[*table].entries.len()).map(Value::Entry).collect()),
            Type::Enum(id) if pack[*id].is_plain() => {
                all((0..pack[*id].variants.len()).map(|at| Value::Variant(at, None)).collect())
            }
            Type::Int(int) => Self::of_integers(bounds.narrow(int.range()), boundaries),
            other => {
                Self { values: samples(pack, rule, other, boundaries), coverage: Coverage::Samples }
            }
        };
        if ty.is_option() {
            domain.values.insert(0, Value::None);
        }
        domain
    }

    /// At most `most` values for a reader to choose from, the likeliest to be wanted first, and
    /// whether the parameter has others. Values that can all be listed are never left out.
    pub fn into_choices(self, most: usize) -> (Vec<Value>, bool) {
        match self.coverage {
            Coverage::All | Coverage::Usual => (self.values, false),
            Coverage::Samples | Coverage::Spread(_) => {
                (self.values.into_iter().take(most).collect(), true)
            }
            Coverage::Boundaries(range) => {
                let absent = self.values.iter().filter(|value| **value == Value::None).cloned();
                let integers = likeliest_integers(range, &self.values, most).map(Value::Int);
                let values: Vec<Value> = absent.chain(integers).take(most).collect();
                let listed = values.iter().filter_map(Value::as_int).count() as i128;
                (values, listed <= range.max - range.min)
            }
        }
    }

    /// The ends of `range`, and its integers at and beside `boundaries`.
    pub fn of_integers(range: Interval, boundaries: &BTreeSet<i128>) -> Self {
        let tried = integers_near(range, boundaries);
        let is_whole = tried.len() as i128 > range.max - range.min;
        Self {
            values: tried.into_iter().map(Value::Int).collect(),
            coverage: if is_whole { Coverage::All } else { Coverage::Boundaries(range) },
        }
    }
}

/// Round integers, those that the rule has `named`, and small ones, by turns.
fn likeliest_integers(range: Interval, named: &[Value], most: usize) -> impl Iterator<Item = i128> {
    let origin = 0.clamp(range.min, range.max);
    let named: BTreeSet<(i128, i128)> =
        named.iter().filter_map(Value::as_int).map(|int| (int.abs(), int)).collect();
    let named = named.into_iter().map(|(_, int)| int).collect();
    let tens = (1..5).flat_map(|power| [1, 2, 3, 5].map(|digit| digit * 10i128.pow(power)));
    let round = [10, 5].into_iter().chain(tens).collect();
    let small = (0..most as i128).flat_map(|step| [origin + step, origin - step]).collect();
    let kinds = [round, named, small].map(|mut kind: Vec<i128>| {
        kind.retain(|&int| range.contains(int));
        kind
    });
    let by_turns = (0..2 * most * kinds.len())
        .filter_map(move |at| kinds[at % kinds.len()].get(at / kinds.len()).copied());
    let mut seen = HashSet::new();
    by_turns.filter(move |&int| seen.insert(int))
}
