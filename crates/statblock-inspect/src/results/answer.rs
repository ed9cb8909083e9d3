//! What is known of the result of one call or expression.

use std::borrow::Cow;

use statblock_core::model::{Model, Type, Value};
use statblock_core::odds::{Distribution, Figure, Fraction, Method};

use super::held::{Held, Holdings, Outcomes, total};

/// Whether `ty` is a list, or an option of one.
pub fn is_list(ty: &Type) -> bool {
    matches!(ty.required(), Type::List(_))
}

/// The odds of a result.
#[derive(PartialEq, Eq, Hash)]
pub struct Answer {
    detail: Detail,
    method: Method,
}

#[derive(PartialEq, Eq, Hash)]
enum Detail {
    Whole {
        outcomes: Box<Outcomes>,
        mean: Option<Fraction>,
    },
    /// There are too many lists to go through.
    Parts {
        lengths: Box<Outcomes>,
        holdings: Holdings,
    },
}

impl Answer {
    /// The answer that has every outcome.
    pub fn whole(found: &Distribution) -> Self {
        let detail = Detail::Whole { outcomes: found.outcomes().into(), mean: found.mean() };
        Self { detail, method: found.method() }
    }

    pub(super) fn of_parts(lengths: &Distribution, holdings: Holdings) -> Self {
        let method = holdings.iter().map(|(_, held)| held.method).fold(lengths.method(), Ord::max);
        Self { detail: Detail::Parts { lengths: lengths.outcomes().into(), holdings }, method }
    }

    /// How its odds were found. Unless they are exact, show them only as a [`Self::figure`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// Some of its odds, or its mean, ready to be shown.
    pub fn figure(&self, odds: &Fraction) -> Figure {
        Figure::new(odds.clone(), self.method)
    }

    /// Every result, unless they are lists and too many to go through.
    pub fn outcomes(&self) -> Option<&Outcomes> {
        match &self.detail {
            Detail::Whole { outcomes, .. } => Some(outcomes),
            Detail::Parts { .. } => None,
        }
    }

    /// The result, if there is only one. Numeric work may have dropped others, so it is never certain.
    pub fn certain(&self) -> Option<&Value> {
        match self.outcomes()? {
            [(value, _)] if self.method == Method::Exact => Some(value),
            _ => None,
        }
    }

    /// The mean, if every result is an exact number.
    pub fn mean(&self) -> Option<&Fraction> {
        match &self.detail {
            Detail::Whole { mean, .. } => mean.as_ref(),
            Detail::Parts { .. } => None,
        }
    }

    /// The odds of each length of a list. An absent list is empty.
    pub fn lengths(&self) -> Cow<'_, Outcomes> {
        let lists = match &self.detail {
            Detail::Whole { outcomes, .. } => outcomes,
            Detail::Parts { lengths, .. } => return Cow::Borrowed(lengths),
        };
        let longest = lists.iter().map(|(list, _)| list.elements().len()).max().unwrap_or(0);
        let mut terms = vec![Vec::new(); longest + 1];
        lists.iter().for_each(|(list, odds)| terms[list.elements().len()].push(odds));
        let possible = (0..).zip(terms).filter(|(_, terms)| !terms.is_empty());
        possible.map(|(length, terms)| (Value::Int(length), total(&terms))).collect()
    }

    /// The entries that the result, which is of type `ty`, can be or hold.
    pub fn holdings(&self, model: &Model, ty: &Type) -> Cow<'_, Holdings> {
        match &self.detail {
            Detail::Whole { outcomes, .. } => {
                Cow::Owned(Held::of_outcomes(model, outcomes, ty, self.method))
            }
            Detail::Parts { holdings, .. } => Cow::Borrowed(holdings),
        }
    }

    /// How many odds it has.
    pub fn size(&self) -> usize {
        match &self.detail {
            Detail::Whole { outcomes, .. } => outcomes.len(),
            Detail::Parts { lengths, holdings } => lengths.len() + holdings.len(),
        }
    }
}
