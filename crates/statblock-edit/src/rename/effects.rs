//! What a rename changes besides the name.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use statblock_core::Analysis;
use statblock_core::index::Symbol;
use statblock_core::load::Input;
use statblock_core::model::{Chance, Model, Pack, RuleId, Type, Value};
use statblock_core::odds::Evaluator;
use statblock_inspect::{Effort, Inputs, boundaries, call_text};

use super::counterparts::Counterparts;
use super::order::{Dependence, Reordered};
use super::{Analysed, OldKey};

/// What is spent on a rule that can tell the order of the renamed entry's table.
const EFFORT: Effort = Effort { calls: 70_000, steps: 20_000_000 };

/// The effects of one rename on any number of packs.
#[derive(Default)]
pub struct Effects {
    /// A phrase for each value that changes, and each rule whose results or odds do or may.
    pub changes: BTreeSet<String>,
    /// The rules in which only seeded draws change.
    pub redrawn: BTreeSet<String>,
    /// The tables whose entries change places.
    pub reordered: BTreeSet<String>,
}

impl Effects {
    /// Adds what differs between a pack and itself after `old` has become `new`.
    pub fn add(
        &mut self,
        before: &Analysed,
        after: &Analysed,
        names: (&str, &str),
        old_key: OldKey,
    ) {
        let counterparts =
            Counterparts::new(before.analysis.model(), after.analysis.model(), names);
        self.add_values(&counterparts);
        self.add_keys(&counterparts, old_key);

        let reordered = Reordered(counterparts.reordered());
        if reordered.0.is_empty() {
            return;
        }
        self.reordered
            .extend(reordered.0.iter().map(|&id| format!("`{}`", counterparts.before[id].key)));
        let proved = |input: &Input| Analysis::new(input.clone()).without_checks().into_pack().ok();
        let packs = LazyCell::new(|| proved(&before.input).zip(proved(&after.input)));
        for (id, dependence) in dependent_rules(counterparts.before, &reordered) {
            let path = Symbol::Rule(id).path(counterparts.before);
            if dependence == Dependence::Results {
                let compared = match (&*packs, counterparts.rules[id.0]) {
                    (Some((old, new)), Some(at)) => {
                        compare_calls(&counterparts, (old, id), (new, RuleId(at)))
                    }
                    _ => Err(unsure(&path, "can't be tried while the pack has errors")),
                };
                if let Err(change) = compared {
                    self.changes.insert(change);
                    continue;
                }
            }
            if counterparts.before[id].random {
                self.redrawn.insert(format!("`{path}`"));
            }
        }
    }

    /// Adds the entries that a family would stop or start making, and the keys that would be lost.
    fn add_keys(&mut self, counterparts: &Counterparts<'_>, old_key: OldKey) {
        let Counterparts { before, after, .. } = *counterparts;
        let places = counterparts.tables.iter().zip(&counterparts.entries);
        for (table, (at, entries)) in before.tables.iter().zip(places) {
            let Some(new_table) = at.map(|at| &after.tables[at]) else { continue };
            let mut added = BTreeSet::from_iter(0..new_table.entries.len());
            for (entry, at) in table.entries.iter().zip(entries) {
                let Some(at) = at.filter(|at| added.remove(at)) else {
                    self.changes.insert(format!("`{}.{}` would be gone", table.key, entry.key));
                    continue;
                };
                let saved = entry.was.iter().chain((old_key == OldKey::Keep).then_some(&entry.key));
                for lost in saved.filter(|key| new_table.index.get(key) != Some(at)) {
                    let table = &table.key;
                    self.changes.insert(format!("saves that hold `{table}.{lost}` would not load"));
                }
            }
            let added = added.into_iter().map(|at| &new_table.entries[at].key);
            self.changes.extend(added.map(|key| format!("`{}.{key}` would be new", table.key)));
        }
    }

    fn add_values(&mut self, counterparts: &Counterparts<'_>) {
        let Counterparts { before, after, .. } = *counterparts;
        let mut compare = |path: &dyn Fn() -> String,
                           old: (&Value, &Type),
                           new: (&Value, &Type)| {
            if counterparts.carry(old.0, old.1).as_ref() != Some(new.0) {
                let (old, new) = (before.value_text(old.0, old.1), after.value_text(new.0, new.1));
                self.changes.insert(format!(
                    "`{}` goes from {} to {}",
                    path(),
                    brief(old),
                    brief(new)
                ));
            }
        };
        for (old, at) in before.consts.iter().zip(&counterparts.consts) {
            let Some(new) = at.map(|at| &after.consts[at]) else { continue };
            compare(&|| format!("const.{}", old.key), (&old.value, &old.ty), (&new.value, &new.ty));
        }
        let places = counterparts.tables.iter().zip(&counterparts.entries);
        for (table, (at, entries)) in before.tables.iter().zip(places) {
            let Some(new_table) = at.map(|at| &after.tables[at]) else { continue };
            for (entry, at) in table.entries.iter().zip(entries) {
                let Some(new_entry) = at.map(|at| &new_table.entries[at]) else { continue };
                let old = entry.values.iter().zip(table.fields.iter());
                let new = new_entry.values.iter().zip(new_table.fields.iter());
                for ((old, field), (new, new_field)) in old.zip(new) {
                    let path = || format!("{}.{}.{}", table.key, entry.key, field.key);
                    compare(&path, (old, &field.ty), (new, &new_field.ty));
                }
            }
        }
    }
}

/// The rules that can tell the order of the tables. The bodies of a field count as that field, since
/// each may be run only for its own entries.
fn dependent_rules(model: &Model, reordered: &Reordered) -> BTreeMap<RuleId, Dependence> {
    let mut found = BTreeMap::new();
    for (id, rule) in (0..).map(RuleId).zip(model.written_rules()) {
        let dependence = reordered.dependence_of(rule);
        if dependence != Dependence::None {
            let callable = model.rule_field(id).map_or(id, |field| field.rule);
            let worst = found.entry(callable).or_insert(dependence);
            *worst = dependence.max(*worst);
        }
    }
    found
}

/// Requires a rule to have the same odds for all arguments, or else tells how it differs.
fn compare_calls(
    counterparts: &Counterparts<'_>,
    (before, old_id): (&Pack, RuleId),
    (after, new_id): (&Pack, RuleId),
) -> Result<(), String> {
    let (rule, path) = (&before[old_id], Symbol::Rule(old_id).path(before));
    let (mut old, mut new) = (Evaluator::new(before), Evaluator::new(after));
    old.set_budget(EFFORT.steps_per_call());
    new.set_budget(EFFORT.steps_per_call());
    let inputs = Inputs::at(before, old_id, &boundaries(before, old_id)).fit(EFFORT, |args| {
        let _ = old.call(old_id, args);
        old.spent()
    });
    let (mut spent, too_costly) = (0, || unsure(&path, "is too much work to compare"));
    for args in inputs.scattered() {
        let carried =
            args.iter().zip(&rule.locals).map(|(arg, param)| counterparts.carry(arg, &param.ty));
        let Some(carried) = carried.collect::<Option<Vec<Value>>>() else { continue };
        let was = old.call(old_id, &args).map_err(|_| too_costly())?;
        let now = new.call(new_id, &carried).map_err(|_| too_costly())?;
        for (result, odds) in was.outcomes() {
            let carried = counterparts.carry(result, &rule.returns);
            let new_odds = carried.map_or_else(|| Chance::NEVER.into(), |result| now.odds(&result));
            if new_odds == *odds {
                continue;
            }
            let call = call_text(before, &inputs, &args);
            let result = brief(before.value_text(result, &rule.returns));
            return Err(match (was.certain(), now.certain()) {
                (Some(_), Some(other)) => {
                    let other = brief(after.value_text(other, &after[new_id].returns));
                    format!("`{call}` goes from {result} to {other}")
                }
                _ => format!("the odds that `{call}` gives {result} go from {odds} to {new_odds}"),
            });
        }
        spent += old.spent();
        if spent > 2 * EFFORT.steps {
            return Err(too_costly());
        }
    }
    match inputs.untried(before).is_empty() {
        true => Ok(()),
        false => Err(unsure(&path, "has too many arguments to try them all")),
    }
}

fn unsure(path: &str, why: &str) -> String {
    format!("`{path}` may change: it goes through entries in order of key, and {why}")
}

/// A value's text, cut to fit in a line.
fn brief(text: String) -> String {
    const LONGEST: usize = 60;
    text.char_indices()
        .nth(LONGEST)
        .map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}
