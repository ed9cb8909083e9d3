//! Whose edit a changed value came through.

use std::collections::{HashMap, HashSet};

use statblock_compare::{Pairing, past_field};
use statblock_core::model::{Action, Cause, Entry, Field, Step, Type, Via};
use statblock_inspect::provenance::{
    StepTexts, default_span, ingredient_name, ingredient_span, parents, place, struct_path,
};
use statblock_inspect::types_in;

use super::formulas::{Computed, Lead, is_declared_alike, moved_inputs};
use super::slot::Slot;

/// The most causes of one computed value, which may follow from a whole table.
const MOST_ORIGINS: usize = 4;

/// A definition whose edit changed a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub kind: OriginKind,
    /// Like `monster.vermin`, or for a default `table.monster.fields.size`.
    pub path: String,
    /// Where the definition is, unless the edit was to delete a line.
    pub place: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OriginKind {
    Entry,
    Template,
    /// An entry or template that is a later member of a `like` list.
    Mixin,
    Family,
    Patch,
    /// An entry that now has other parents.
    Like,
    Default,
    /// The formula that a field declares.
    Formula,
    /// A constant or rule that a formula read.
    Input,
}

/// A step as two versions can compare it.
#[derive(PartialEq, Eq, Hash)]
struct Line<'p> {
    /// The owner, by its new key.
    owner: &'p str,
    is_patch: bool,
    /// The TOML, less layout.
    text: String,
}

/// A step that only one version has.
struct Edited<'a, 'p> {
    line: &'a Line<'p>,
    step: &'p Step,
    is_new: bool,
}

/// Finds the definitions whose edits changed values.
pub struct Causes<'a, 'p> {
    pairing: &'a Pairing<'p>,
    old_texts: StepTexts<'p>,
    new_texts: StepTexts<'p>,
    /// What `edits` gave, by the keys of the table, the old entry, the new entry and the field.
    known: HashMap<[&'p str; 4], Vec<Origin>>,
    /// What `of` gave for computed values, by the keys of the table, the new entry and the field.
    traced: HashMap<[&'p str; 3], Vec<Origin>>,
}

impl<'a, 'p> Causes<'a, 'p> {
    pub fn new(pairing: &'a Pairing<'p>) -> Self {
        let (old, new) = (pairing.old.pack, pairing.new.pack);
        let (old_texts, new_texts) = (StepTexts::new(old), StepTexts::new(new));
        Self { pairing, old_texts, new_texts, known: HashMap::new(), traced: HashMap::new() }
    }

    /// The definitions whose edits made `new` differ from `old`, nearest first.
    pub fn of(&mut self, old: Slot<'p>, new: Slot<'p>) -> Vec<Origin> {
        let mut found = self.inherited_edits(old, new);
        if new.derivation().is_some() {
            return self.traced(old, new, found);
        }
        if found.is_empty() {
            found = changed_struct_defaults(self.pairing, &new.declared().ty);
        }
        if found.is_empty()
            && let Some(step) = new.trail().next()
        {
            let line = &line(&self.new_texts, new, new, step);
            found.push(origin_of(old, new, &Edited { line, step, is_new: true }));
        }
        found
    }

    /// The edits that were `found` to a computed value, and then those to its inputs.
    fn traced(&mut self, old: Slot<'p>, new: Slot<'p>, mut found: Vec<Origin>) -> Vec<Origin> {
        let key = [&*new.table.key, &new.entry.key, &new.declared().key];
        if let Some(known) = self.traced.get(&key) {
            return known.clone();
        }
        for (input, lead) in moved_inputs(self.pairing, Computed::value(old), Computed::value(new))
        {
            let origins = match lead {
                Lead::Value(was, now) => self.of(was, now),
                Lead::Member(place) => {
                    vec![Origin { kind: OriginKind::Entry, path: input.name, place }]
                }
                Lead::Definition(ingredient) => vec![Origin {
                    kind: OriginKind::Input,
                    path: ingredient_name(new.pack, None, ingredient),
                    place: Some(place(new.pack, ingredient_span(new.pack, ingredient))),
                }],
            };
            for origin in origins {
                let is_known = found
                    .iter()
                    .any(|known| (known.kind, &known.path) == (origin.kind, &origin.path));
                if !is_known && found.len() < MOST_ORIGINS {
                    found.push(origin);
                }
            }
        }
        if found.is_empty() {
            // What it goes through has other members, or it read too much to tell.
            let path = format!("table.{}.fields.{}", new.table.key, new.declared().key);
            let place = new
                .derivation()
                .and_then(|derivation| derivation.formulas.first())
                .map(|&span| place(new.pack, span));
            found.push(Origin { kind: OriginKind::Formula, path, place });
        }
        self.traced.insert(key, found.clone());
        found
    }

    /// An heir that nobody touched has its parent's causes, so a long chain is gone through once.
    fn inherited_edits(&mut self, mut old: Slot<'p>, mut new: Slot<'p>) -> Vec<Origin> {
        let mut heirs = Vec::new();
        let found = loop {
            let key = [&*new.table.key, &old.entry.key, &new.entry.key, &new.declared().key];
            if let Some(known) = self.known.get(&key) {
                break known.clone();
            }
            heirs.push(key);
            match self.parents_if_untouched(old, new) {
                Some(parents) => (old, new) = parents,
                None => break self.edits(old, new),
            }
        };
        self.known.extend(heirs.into_iter().map(|heir| (heir, found.clone())));
        found
    }

    /// The parents, if both versions make the same edits to the value of the same parent.
    fn parents_if_untouched(&self, old: Slot<'p>, new: Slot<'p>) -> Option<(Slot<'p>, Slot<'p>)> {
        if !old.entry.mixins.is_empty() || !new.entry.mixins.is_empty() {
            return None;
        }
        let (old_parent, parent) = (old.parent()?, new.parent()?);
        let own_edits = |texts: &StepTexts, slot: Slot<'p>| -> Option<Vec<Line>> {
            let is_own = |step: &&Step| slot.pack.history.owner(step.cause) == slot.entry.key;
            let edit = |step| Some(step).filter(|step: &&Step| step.action == Action::Edit);
            let own = slot.trail().take_while(is_own);
            own.map(|step| Some(line(texts, slot, new, edit(step)?))).collect()
        };
        let is_untouched = new.current_key(&old_parent.entry.key) == parent.entry.key
            && own_edits(&self.old_texts, old)? == own_edits(&self.new_texts, new)?;
        is_untouched.then_some((old_parent, parent))
    }

    /// The lines, parents and defaults that differ between the two histories of a value.
    fn edits(&self, old: Slot<'p>, new: Slot<'p>) -> Vec<Origin> {
        let lines = |texts: &StepTexts, slot: Slot<'p>| -> Vec<(Line, &Step)> {
            slot.trail().map(|step| (line(texts, slot, new, step), step)).collect()
        };
        let (was, now) = (lines(&self.old_texts, old), lines(&self.new_texts, new));
        let mut edited = Vec::new();
        for (lines, others, is_new) in [(&now, &was, true), (&was, &now, false)] {
            let others: HashSet<&Line> = others.iter().map(|(line, _)| line).collect();
            let lone = lines.iter().filter(|(line, _)| !others.contains(line));
            edited.extend(lone.map(|(line, step)| Edited { line, step, is_new }));
        }

        let (distances, adopted) = distances(old, new, &edited);
        let distance = |edit: &Edited| distances.get(edit.line.owner).copied();
        let rank = |edit: &Edited| (distance(edit).unwrap_or(usize::MAX), !edit.line.is_patch);
        edited.sort_by_key(rank);

        let (mut found, mut seen, mut hidden_beyond) = (Vec::new(), HashSet::new(), None);
        for edit in &edited {
            if hidden_beyond.is_some_and(|nearest| rank(edit) > nearest) {
                break;
            }
            if let Some(entry) = adopted.filter(|_| distance(edit).is_none()) {
                let path = format!("{}.{}", new.table.key, entry.key);
                let place = Some(place(new.pack, entry.span));
                found.push(Origin { kind: OriginKind::Like, path, place });
                break;
            }
            if seen.insert((edit.line.owner, edit.line.is_patch)) {
                found.push(origin_of(old, new, edit));
            }
            if edit.step.previous.is_none() && edit.step.action != Action::Edit {
                hidden_beyond = Some(rank(edit));
            }
        }
        // A default that is computed as it was has moved with its inputs.
        let is_computed_alike = new.derivation().is_some()
            && new.declared().formula.is_some()
            && is_declared_alike(old.declared(), new.declared());
        if old.starts_from_default() && new.starts_from_default() && !is_computed_alike {
            let owner = format!("table.{}", new.table.key);
            found.extend(changed_default(self.pairing, &owner, old.declared(), new.declared()));
        }
        found
    }
}

/// A step of `slot`, with its owner named as in the `new` version.
fn line<'p>(texts: &StepTexts, slot: Slot<'p>, new: Slot<'p>, step: &Step) -> Line<'p> {
    let text = texts.of(step).replace([' ', '"', '\''], "");
    // The field may have been renamed.
    let value = text.split_once('=').filter(|_| step.action != Action::Unset);
    Line {
        owner: new.current_key(slot.pack.history.owner(step.cause)),
        is_patch: matches!(step.cause, Cause::Patch(_)),
        text: value.map_or(&*text, |(_, value)| value).to_owned(),
    }
}

/// How far above the entry each owner of an edited line is. The count ends at an entry that has a
/// new parent, which is given too: above it, lines differ without anyone having edited them.
fn distances<'p>(
    old: Slot<'p>,
    new: Slot<'p>,
    edited: &[Edited<'_, 'p>],
) -> (HashMap<&'p str, usize>, Option<&'p Entry>) {
    let mut sought: HashSet<&str> = edited.iter().map(|edit| edit.line.owner).collect();
    let mut distances = HashMap::new();
    for (generation, (before, after)) in old.ancestry().zip(new.ancestry()).enumerate() {
        // Mixins apply after an entry's first parent and before the entry, so they stand between the two.
        let distance = 2 * generation;
        distances.insert(after.entry.key.as_str(), distance);
        if !parents(before.entry).map(|key| new.current_key(key)).eq(parents(after.entry)) {
            return (distances, Some(after.entry));
        }
        if !after.entry.mixins.is_empty() {
            for edit in edited.iter().filter(|edit| edit.step.via == Via::Mixin) {
                distances.entry(edit.line.owner).or_insert(distance + 1);
            }
        }
        if after.parent().is_none() {
            distances.extend(after.entry.like.as_deref().map(|template| (template, distance + 2)));
        }
        sought.remove(after.entry.key.as_str());
        if sought.is_empty() {
            break;
        }
    }
    (distances, None)
}

fn origin_of(old: Slot, new: Slot, Edited { line, step, is_new }: &Edited) -> Origin {
    let place = is_new.then(|| place(new.pack, step.span));
    if let Via::Family(id) = step.via {
        let path =
            format!("family.{}", if *is_new { &new.pack[id].key } else { &old.pack[id].key });
        return Origin { kind: OriginKind::Family, path, place };
    }
    let kind = match new.table.index.get(line.owner) {
        _ if line.is_patch => OriginKind::Patch,
        _ if step.via == Via::Mixin => OriginKind::Mixin,
        Some(_) => OriginKind::Entry,
        None => OriginKind::Template,
    };
    let path = format!("{}.{}", new.table.key, line.owner);
    Origin { kind, path, place }
}

fn changed_default(pairing: &Pairing, owner: &str, old: &Field, new: &Field) -> Option<Origin> {
    let is_same = match (&old.default, &new.default) {
        (Some(was), Some(now)) => pairing.same((was, &old.ty), (now, &new.ty)),
        (was, now) => was.is_none() && now.is_none(),
    };
    (!is_same || !is_declared_alike(old, new)).then(|| Origin {
        kind: if new.formula.is_some() { OriginKind::Formula } else { OriginKind::Default },
        path: format!("{owner}.fields.{}", new.key),
        place: Some(place(pairing.new.pack, default_span(new))),
    })
}

/// The changed defaults of the structs that a value of `ty` can hold.
fn changed_struct_defaults(pairing: &Pairing, ty: &Type) -> Vec<Origin> {
    let (old, new) = (pairing.old.pack, pairing.new.pack);
    let mut found = Vec::new();
    for ty in types_in(new, ty) {
        if let Type::Struct(id) = ty
            && let Some(old_id) = pairing.new.others.record(*id)
        {
            let (owner, old_fields) = (struct_path(new, *id), &old[old_id].fields);
            found.extend(new[*id].fields.iter().filter_map(|field| {
                let was = &old_fields[past_field(old_fields, field)?];
                changed_default(pairing, &owner, was, field)
            }));
        }
    }
    found
}
