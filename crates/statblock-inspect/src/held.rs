//! How often a result holds an entry, and how many of it.

use std::collections::BTreeMap;

use statblock_core::model::{Pack, Type, Value};
use statblock_core::odds::Fraction;

use super::{EntryId, entries_in, types_in};

/// The names of a field that tells how many of an entry a struct stands for.
const COUNTS: [&str; 5] = ["count", "quantity", "qty", "amount", "number"];

/// The odds that a result is or holds an entry, and how many it then has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Held {
    pub odds: Fraction,
    /// The least and the most, unless the result doesn't say.
    pub count: Option<(i128, i128)>,
}

impl Held {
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

    /// Each entry that some outcomes of type `ty` hold, or just `only`.
    pub fn of_outcomes(
        pack: &Pack,
        outcomes: &[(Value, Fraction)],
        ty: &Type,
        only: Option<EntryId>,
    ) -> BTreeMap<EntryId, Self> {
        let mut found: BTreeMap<EntryId, Vec<(&Fraction, i128)>> = BTreeMap::new();
        for (value, odds) in outcomes {
            let counts = counts_in(pack, value, ty).into_iter();
            for (entry, count) in counts.filter(|it| only.is_none_or(|only| only == it.0)) {
                found.entry(entry).or_default().push((odds, count));
            }
        }
        let tells = tells_counts(pack, ty);
        let held = |(entry, counts)| Some((entry, Self::of_counts(counts, tells)?));
        found.into_iter().filter_map(held).collect()
    }

    /// What the odds of each count amount to, unless it is always 0. `tells` is [`tells_counts`].
    pub fn of_counts(mut counts: Vec<(&Fraction, i128)>, tells: bool) -> Option<Self> {
        counts.retain(|(_, count)| *count != 0);
        let (odds, counts): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
        let count = (*counts.iter().min()?, *counts.iter().max()?);
        Some(Self { odds: total(&odds), count: tells.then_some(count) })
    }
}

/// How many of each entry a value stands for. A struct that names one twice has it once.
fn counts_in(pack: &Pack, value: &Value, ty: &Type) -> BTreeMap<EntryId, i128> {
    let mut counts = BTreeMap::<EntryId, i128>::new();
    match (value, ty.required()) {
        (Value::List(parts) | Value::Set(parts), Type::List(ty) | Type::Set(ty)) => {
            for (entry, more) in parts.iter().flat_map(|part| counts_in(pack, part, ty)) {
                let count = counts.entry(entry).or_default();
                *count = count.saturating_add(more);
            }
        }
        (Value::Struct(parts), ty @ Type::Struct(_)) => {
            let times = count_field(pack, ty).and_then(|at| parts[at].as_int()).unwrap_or(1);
            let fields = parts.iter().zip(pack.field_list(ty));
            for (entry, own) in fields.flat_map(|(part, field)| counts_in(pack, part, &field.ty)) {
                counts.entry(entry).and_modify(|it| *it = own.max(*it)).or_insert(own);
            }
            counts.values_mut().for_each(|count| *count = count.saturating_mul(times));
        }
        _ => counts.extend(entries_in(pack, value, ty).into_iter().map(|entry| (entry, 1))),
    }
    counts
}

/// Whether values of `ty` say how many they hold. Dice are not yet rolled, and the number beside an
/// entry in a map may as well be a weight.
pub fn tells_counts(pack: &Pack, ty: &Type) -> bool {
    !types_in(pack, ty).into_iter().any(|ty| match ty {
        Type::Map(key, value) => {
            matches!(**key, Type::Entry(_)) && (value.is_number() || **value == Type::Dice)
        }
        Type::Struct(id) => {
            pack[*id].fields.iter().any(|it| it.ty == Type::Dice && COUNTS.contains(&&*it.key))
        }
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

/// The position of the integer field that counts what a struct of type `ty` holds.
pub fn count_field(pack: &Pack, ty: &Type) -> Option<usize> {
    let Type::Struct(id) = ty.required() else { return None };
    let mut fields = pack[*id].fields.iter();
    fields.position(|it| matches!(it.ty, Type::Int(_)) && COUNTS.contains(&it.key.as_str()))
}
