//! Formulas that were rewritten, and the inputs that moved a computed value.

use std::collections::BTreeSet;

use statblock_compare::{Pairing, Same, Side, past_field};
use statblock_core::model::{
    Const, Derivation, Entry, Field, FormulaRole, Ingredient, Model, Type, Value,
};
use statblock_inspect::provenance::{ingredient_name, place};

use super::slot::Slot;

/// Something that a formula read, and that differs between the versions.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Input {
    /// Like `hp` for a field of the same entry, `monster.rat.hp`, `const.base` or `rule.curve`.
    pub name: String,
    pub shift: Shift,
}

/// How an input differs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Shift {
    /// From this value to that.
    Value(String, String),
    /// It is a rule.
    Rewritten,
    /// It is an entry that only the new version has.
    Added,
    Removed,
}

/// Where the cause of a changed input is to be found.
pub enum Lead<'p> {
    /// In the history of another value: its old version and its new one.
    Value(Slot<'p>, Slot<'p>),
    /// In the definition of a constant or rule of the new version.
    Definition(Ingredient),
    /// In an entry that came or went: its place, if it has one now.
    Member(Option<String>),
}

/// Whether two formulas differ in no more than the spaces outside their quotes.
pub fn is_same_text(old: &str, new: &str) -> bool {
    let bare = |text: &str| -> Vec<String> {
        let parts = text.split('\'').enumerate();
        parts
            .map(
                |(at, part)| {
                    if at % 2 == 0 { part.split_whitespace().collect() } else { part.to_owned() }
                },
            )
            .collect()
    };
    bare(old) == bare(new)
}

/// A field's formula, if it has one in that role.
pub fn declared(field: &Field, role: FormulaRole) -> Option<&str> {
    field.formula.as_ref().filter(|formula| formula.role == role).map(|formula| formula.text.trim())
}

/// Whether two versions of a field have the same formula, or both none.
pub fn is_declared_alike(old: &Field, new: &Field) -> bool {
    match (&old.formula, &new.formula) {
        (Some(was), Some(now)) => was.role == now.role && is_same_text(&was.text, &now.text),
        (was, now) => was.is_none() && now.is_none(),
    }
}

/// One version of something that formulas may have computed.
#[derive(Clone, Copy)]
pub struct Computed<'p> {
    derivation: Option<&'p Derivation>,
    /// The entry whose value it is, unless it is a constant.
    entry: Option<&'p Entry>,
}

impl<'p> Computed<'p> {
    pub fn value(slot: Slot<'p>) -> Self {
        Self { derivation: slot.derivation(), entry: Some(slot.entry) }
    }

    pub fn constant(pack: &'p Model, constant: &Const) -> Self {
        Self { derivation: pack.history.derivation_at(constant.span), entry: None }
    }

    fn inputs(self) -> impl Iterator<Item = Ingredient> {
        self.derivation.into_iter().flat_map(|derivation| &derivation.inputs).map(|input| input.0)
    }
}

/// What the formulas of the new version read that has changed.
pub fn moved_inputs<'p>(
    pairing: &Pairing<'p>,
    was: Computed<'p>,
    now: Computed<'p>,
) -> Vec<(Input, Lead<'p>)> {
    let (old, new) = (pairing.old.pack, pairing.new.pack);
    let values = |was: (&Value, &Type), now: (&Value, &Type)| {
        let text = |side: &Side, (value, ty)| side.printer().value(value, ty).to_string();
        (!pairing.same(was, now))
            .then(|| Shift::Value(text(&pairing.old, was), text(&pairing.new, now)))
    };
    let moved = now.inputs().filter_map(|ingredient| {
        let (shift, lead) = match ingredient {
            Ingredient::Field { table, entry, field } => {
                let old_table = pairing.new.others.table(table)?;
                let old_entry = pairing.new.links(&Type::Entry(table)).others[entry]?;
                let old_field = past_field(&old[old_table].fields, &new[table].fields[field])?;
                let (was, now) = (
                    Slot::at(old, old_table, old_entry, old_field),
                    Slot::at(new, table, entry, field),
                );
                (values(was.typed(), now.typed())?, Lead::Value(was, now))
            }
            Ingredient::Const(id) => {
                let (was, now) = (&old[pairing.new.others.constant(id)?], &new[id]);
                (
                    values((&was.value, &was.ty), (&now.value, &now.ty))?,
                    Lead::Definition(ingredient),
                )
            }
            Ingredient::Rule(id) => {
                let (was, now) = (&old[pairing.new.others.rule(id)?], &new[id]);
                let is_same = Same::new(pairing, &was.locals, &now.locals).rule(was, now);
                (!is_same).then_some((Shift::Rewritten, Lead::Definition(ingredient)))?
            }
        };
        Some((Input { name: ingredient_name(new, now.entry, ingredient), shift }, lead))
    });
    let added = strangers(&pairing.new, now).map(|(name, entry)| {
        (Input { name, shift: Shift::Added }, Lead::Member(Some(place(new, entry.span))))
    });
    let removed = strangers(&pairing.old, was)
        .map(|(name, _)| (Input { name, shift: Shift::Removed }, Lead::Member(None)));
    moved.chain(added).chain(removed).collect()
}

/// The entries that the formulas of `value` read and that the other version lacks, with their paths.
fn strangers<'p>(
    side: &Side<'p>,
    value: Computed<'p>,
) -> impl Iterator<Item = (String, &'p Entry)> {
    let pack = side.pack;
    let entries = value.inputs().filter_map(|ingredient| match ingredient {
        Ingredient::Field { table, entry, .. } => Some((table, entry)),
        _ => None,
    });
    let lone = entries.filter(|&(table, at)| side.links(&Type::Entry(table)).others[at].is_none());
    lone.collect::<BTreeSet<_>>().into_iter().map(move |(table, at)| {
        let (table, entry) = (&pack[table], &pack[table].entries[at]);
        (format!("{}.{}", table.key, entry.key), entry)
    })
}
