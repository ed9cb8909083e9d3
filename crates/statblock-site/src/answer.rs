//! What the site tells of one call or expression.

use std::collections::BTreeMap;

use statblock_core::model::{Pack, Type, Value};
use statblock_core::odds::{Distribution, Fraction, TooMuchWork};

use super::values::{is_blank, number};
use statblock_inspect::{EntryId, EntryOdds, Held, can_hold_entries, is_list};

/// Values with their odds, in ascending order of value.
pub type Outcomes = Vec<(Value, Fraction)>;

/// What is known of a result.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Answer {
    /// Every result, unless there are too many lists to go through.
    pub outcomes: Option<Outcomes>,
    /// Their mean, if they are exact numbers.
    pub mean: Option<Fraction>,
    /// The lengths of a list.
    pub lengths: Option<Outcomes>,
    /// The entries that the result is or holds.
    pub entries: BTreeMap<EntryId, Held>,
}

impl Answer {
    /// The answer for outcomes of type `ty`.
    pub fn new(pack: &Pack, found: &Distribution, ty: &Type) -> Self {
        Self {
            outcomes: Some(found.outcomes().to_vec()),
            mean: found.mean(),
            lengths: is_list(ty).then(|| lengths(found.outcomes())),
            entries: Held::of_outcomes(pack, found.outcomes(), ty, None),
        }
    }

    /// The answer for a call of a rule that returns `ty`.
    pub fn of_call(
        pack: &Pack,
        entry_odds: &mut EntryOdds,
        ty: &Type,
        args: &[Value],
    ) -> Result<Self, TooMuchWork> {
        match entry_odds.outcomes(args) {
            Ok(found) => Ok(Self::new(pack, &found, ty)),
            Err(_) if is_list(ty) => {
                let lengths = Some(entry_odds.lengths(args)?.outcomes().to_vec());
                let mut answer = Self { lengths, ..Self::default() };
                if can_hold_entries(pack, ty) {
                    answer.entries = entry_odds.held_one_by_one(args, None)?;
                }
                Ok(answer)
            }
            Err(refusal) => Err(refusal),
        }
    }

    /// The result, if there is only one.
    pub fn certain(&self) -> Option<&Value> {
        match self.outcomes.as_deref()? {
            [(value, _)] => Some(value),
            _ => None,
        }
    }

    /// How many things it tells.
    pub fn size(&self) -> usize {
        self.entries.len() + self.outcomes.as_ref().map_or(0, Vec::len)
    }

    /// Whether it is always nothing, no or zero.
    pub fn is_dull(&self) -> bool {
        self.certain()
            .is_some_and(|it| is_blank(it) || matches!(it, Value::Bool(false) | Value::Int(0)))
    }

    /// The mean for a curve, if every result is a finite number.
    pub fn height(&self, ty: &Type) -> Option<f64> {
        let terms =
            self.outcomes.as_ref()?.iter().map(|(it, odds)| Some(number(it, ty)? * odds.to_f64()));
        terms.sum::<Option<f64>>().filter(|mean| mean.is_finite())
    }
}

fn lengths(lists: &[(Value, Fraction)]) -> Outcomes {
    let mut terms: BTreeMap<usize, Vec<&Fraction>> = BTreeMap::new();
    for (list, odds) in lists {
        terms.entry(list.elements().len()).or_default().push(odds);
    }
    let total =
        |(length, terms): (usize, Vec<_>)| (Value::Int(length as i128), terms.into_iter().sum());
    terms.into_iter().map(total).collect()
}
