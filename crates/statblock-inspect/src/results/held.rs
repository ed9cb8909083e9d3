//! How often a result holds an entry, and how many of it.

use std::collections::BTreeMap;

use statblock_core::model::{Model, Type, Typed, Value};
use statblock_core::odds::{Figure, Fraction, Method};

use crate::{EntryId, can_hold_entries, types_in};

/// The names of a field that tells how many of an entry a struct stands for.
const COUNTS: [&str; 5] = ["count", "quantity", "qty", "amount", "number"];

/// Values with their odds, in ascending order of value.
pub type Outcomes = [(Value, Fraction)];

/// The entries that a result can be or hold, in order.
pub type Holdings = Vec<(EntryId, Held)>;

/// The odds that a result is or holds an entry, and how many it then has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Held {
    /// The odds of at least one.
    pub odds: Fraction,
    /// The least and the most, unless the result doesn't say.
    pub count: Option<(i128, i128)>,
    /// How the odds were found.
    pub method: Method,
}

impl Held {
    /// The odds, ready to be shown.
    pub fn chance(&self) -> Figure {
        Figure::new(self.odds.clone(), self.method)
    }

    /// Like `1`, `3 to 14` or `some`.
    pub fn quantity(&self) -> String {
        match self.count {
            None => "some".to_owned(),
            Some((least, most)) if least == most => least.to_string(),
            Some((least, most)) => format!("{least} to {most}"),
        }
    }

    /// Whether its quantity is worth a mention beside its odds.
    pub fn is_counted(&self) -> bool {
        self.count.is_some_and(|count| count != (1, 1))
    }

    /// Each entry that some outcomes of type `ty` hold.
    pub(super) fn of_outcomes(
        model: &Model,
        outcomes: &Outcomes,
        ty: &Type,
        method: Method,
    ) -> Holdings {
        if !can_hold_entries(model, ty) {
            return Holdings::new();
        }
        let mut found: BTreeMap<EntryId, Vec<(&Fraction, i128)>> = BTreeMap::new();
        for (value, odds) in outcomes {
            for (entry, count) in counts_in(model.typed(value, ty)) {
                found.entry(entry).or_default().push((odds, count));
            }
        }
        let tells = tells_counts(model, ty);
        let held = |(entry, counts)| Some((entry, Self::of_counts(counts, tells, method)?));
        found.into_iter().filter_map(held).collect()
    }

    /// What the odds of each count amount to, unless it is always 0. `tells` is [`tells_counts`].
    pub(super) fn of_counts(
        mut counts: Vec<(&Fraction, i128)>,
        tells: bool,
        method: Method,
    ) -> Option<Self> {
        counts.retain(|(_, count)| *count != 0);
        let (odds, counts): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
        let count = (*counts.iter().min()?, *counts.iter().max()?);
        Some(Self { odds: total(&odds), count: tells.then_some(count), method })
    }
}

/// How many of each entry a value stands for. The elements of a list or array add up, but any other
/// value that names an entry twice has it once.
fn counts_in(value: Typed) -> BTreeMap<EntryId, i128> {
    let mut counts: BTreeMap<EntryId, i128> = BTreeMap::new();
    counts.extend(EntryId::of(value).map(|entry| (entry, 1)));
    let adds_up = matches!(value.ty.required(), Type::List(_) | Type::Set(_) | Type::Array(..));
    let parts = value.parts();
    let times = count_field(value.model, value.ty).and_then(|at| parts.get(at)?.value.as_int());
    for (entry, count) in parts.into_iter().flat_map(counts_in) {
        let count = count.saturating_mul(times.unwrap_or(1));
        let join =
            |known: i128| if adds_up { known.saturating_add(count) } else { known.max(count) };
        counts.entry(entry).and_modify(|known| *known = join(*known)).or_insert(count);
    }
    counts
}

/// Whether values of `ty` say how many they hold. Dice are not yet rolled, and the number beside an
/// entry in a map may as well be a weight.
pub(super) fn tells_counts(model: &Model, ty: &Type) -> bool {
    let is_amount = |ty: &Type| ty.is_number() || *ty == Type::Dice;
    !types_in(model, ty).into_iter().any(|ty| match ty {
        Type::Map(key, value) => matches!(**key, Type::Entry(_)) && is_amount(value),
        Type::Tuple(parts) => count_field(model, ty).is_none() && parts.iter().any(is_amount),
        Type::Struct(id) => (model[*id].fields.iter())
            .any(|field| field.ty == Type::Dice && COUNTS.contains(&&*field.key)),
        _ => false,
    })
}

/// The sum of some odds. One alone is not reduced again.
pub fn total(terms: &[&Fraction]) -> Fraction {
    match terms {
        [only] => (*only).clone(),
        _ => terms.iter().copied().sum(),
    }
}

/// The position of the integer that counts what a value of `ty` holds: a struct's field with a name
/// like `count`, or the integer in a pair like `(item, u32)`.
pub fn count_field(model: &Model, ty: &Type) -> Option<usize> {
    match ty.required() {
        Type::Struct(id) => (model[*id].fields.iter())
            .position(|field| matches!(field.ty, Type::Int(_)) && COUNTS.contains(&&*field.key)),
        Type::Tuple(parts) => match parts[..] {
            [Type::Entry(_), Type::Int(_)] => Some(1),
            [Type::Int(_), Type::Entry(_)] => Some(0),
            _ => None,
        },
        _ => None,
    }
}
