//! Saying whose value a formula failed for, and what it had read.

use std::collections::HashMap;

use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Derivation, Entry, Ingredient, Model, Type};
use crate::repeats::Repeats;
use crate::resolve::Resolver;
use crate::resolve::values::{Size, holds};
use crate::source::Span;

/// How many entries are named for one fault in a formula that they share.
const ENTRIES_BLAMED: usize = 3;
/// How many inputs, or steps of a circle, a fault lists.
const STEPS_SHOWN: usize = 8;
/// The most bytes in a note about one input.
const LONGEST_NOTE: usize = 100;

/// How often each fault has been met.
#[derive(Default)]
pub struct Blame {
    counts: HashMap<(Span, Code), usize>,
    /// The faults of families' entries, which have no places of their own to be blamed at.
    pub of_families: Repeats,
}

impl Blame {
    /// Adds to an error what had been read, and moves one in a shared line to the entry whose field
    /// `cell` is. Gives it back if it is still news.
    pub fn assign(
        &mut self,
        mut fault: Diagnostic,
        resolver: &Resolver<'_>,
        cell: Option<Ingredient>,
        derivation: &Derivation,
    ) -> Option<Diagnostic> {
        let pack = &resolver.pack;
        if let Some(Ingredient::Field { table, entry, .. }) = cell
            && let own @ Entry { family: Some(_), .. } = &pack[table].entries[entry]
        {
            fault.notes.extend(inputs(pack, derivation));
            self.of_families.add(fault, &own.key);
            return None;
        }
        let count = self.counts.entry((fault.span, fault.code)).or_default();
        *count += 1;
        if *count > ENTRIES_BLAMED {
            return None;
        }
        fault.notes.extend(inputs(pack, derivation));
        if let Some(Ingredient::Field { table, entry, field }) = cell {
            let roster = &resolver.rosters[table.0];
            let own = &roster.declared[roster.positions[entry]].def;
            if fault.span != own.span && !own.nodes().any(|node| holds(node, fault.span)) {
                let label = fault.label.take().unwrap_or_else(|| "it comes from here".to_owned());
                fault.related.insert(0, (std::mem::replace(&mut fault.span, own.span), label));
                fault.label(format!("in the `{}` of this entry", pack[table].fields[field].key));
            }
        }
        Some(fault)
    }
}

/// A note for each of the first short values that were read.
fn inputs(pack: &Model, derivation: &Derivation) -> Vec<String> {
    let mut notes = Vec::new();
    for (input, value) in &derivation.inputs {
        if let Some(ty) = type_of(pack, *input)
            && Size::of(value, LONGEST_NOTE).values <= LONGEST_NOTE
        {
            notes.push(format!("`{}` is {}", name(pack, *input), pack.value_text(value, ty)));
        }
    }
    notes.retain(|note| note.len() < LONGEST_NOTE);
    notes.truncate(STEPS_SHOWN);
    notes
}

/// The fault of needing `cell` while it is on the `chain` of values that are being computed.
pub fn circle(pack: &Model, chain: &[Ingredient], cell: Ingredient) -> Diagnostic {
    let circle: Vec<Ingredient> =
        chain.iter().copied().skip_while(|busy| *busy != cell).chain([cell]).collect();
    let last = name(pack, circle[circle.len() - 2]);
    let mut fault =
        Diagnostic::new(Code::FormulaCycle, Span::default(), format!("`{last}` needs itself"));
    if circle.len() == 2 {
        fault.help("to change an inherited value, write an edit such as `{ times = 2 }`");
    } else {
        let step = |pair: &[Ingredient]| {
            format!("`{}` needs `{}`", name(pack, pair[0]), name(pack, pair[1]))
        };
        fault.notes.extend(circle.windows(2).take(STEPS_SHOWN).map(step));
    }
    fault
}

/// What messages call a value or rule.
pub fn name(pack: &Model, ingredient: Ingredient) -> String {
    match ingredient {
        Ingredient::Field { table, entry, field } => {
            format!("{}.{}", pack[table].entries[entry].key, pack[table].fields[field].key)
        }
        Ingredient::Const(id) => pack[id].key.clone(),
        Ingredient::Rule(id) => pack[id].key.clone(),
    }
}

fn type_of(pack: &Model, ingredient: Ingredient) -> Option<&Type> {
    match ingredient {
        Ingredient::Field { table, field, .. } => Some(&pack[table].fields[field].ty),
        Ingredient::Const(id) => Some(&pack[id].ty),
        Ingredient::Rule(_) => None,
    }
}
