//! How often a result holds an entry, and how many of it.

use std::collections::BTreeMap;

use statblock_core::model::{Pack, Type, Value};
use statblock_core::odds::Fraction;

use super::{EntryId, entries_in};

/// The names of a field that tells how many of an entry a struct stands for.
const COUNTS: [&str; 5] = ["count", "quantity", "qty", "amount", "number"];

/// The odds that a result is or holds an entry, and how many it then has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Held {
    pub odds: Fraction,
    pub least: i128,
    pub most: i128,
}

impl Held {
    /// Like `1` or `3 to 14`.
    pub fn quantity(&self) -> String {
        match (self.least, self.most) {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least} to {most}"),
        }
    }

    /// Each entry that some outcomes of type `ty` hold, or just `only`.
    pub fn of_outcomes(
        pack: &Pack,
        outcomes: &[(Value, Fraction)],
        ty: &Type,
        only: Option<EntryId>,
    ) -> BTreeMap<EntryId, Self> {
        let element = ty.required().element();
        let part_ty = element.unwrap_or(ty);
        let count_field = count_field(pack, part_ty);
        let mut found: BTreeMap<EntryId, Vec<(&Fraction, i128)>> = BTreeMap::new();
        for (value, odds) in outcomes {
            let mut counts: BTreeMap<EntryId, i128> = BTreeMap::new();
            for part in
                if element.is_some() { value.elements() } else { std::slice::from_ref(value) }
            {
                let count = match (part, count_field) {
                    (Value::Struct(fields), Some(at)) => fields[at].as_int().unwrap_or(1),
                    _ => 1,
                };
                let entries = entries_in(pack, part, part_ty).into_iter();
                for entry in entries.filter(|&entry| only.is_none_or(|only| only == entry)) {
                    *counts.entry(entry).or_default() += count;
                }
            }
            counts
                .into_iter()
                .for_each(|(it, count)| found.entry(it).or_default().push((odds, count)));
        }
        found
            .into_iter()
            .filter_map(|(entry, counts)| Some((entry, Self::of_counts(counts)?)))
            .collect()
    }

    /// What the odds of each count amount to, unless it is always 0.
    pub fn of_counts(mut counts: Vec<(&Fraction, i128)>) -> Option<Self> {
        counts.retain(|(_, count)| *count != 0);
        let (odds, counts): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
        Some(Self { least: *counts.iter().min()?, most: *counts.iter().max()?, odds: total(&odds) })
    }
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
