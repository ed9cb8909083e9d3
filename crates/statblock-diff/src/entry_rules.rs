//! Changes to the bodies that entries have for the fields that hold rules.

use std::collections::HashMap;

use statblock_compare::{Pairing, Same, Side};
use statblock_core::model::{RuleField, RuleId, RulePart, TableId, Type};
use statblock_inspect::provenance::rule_path;

use super::change::{Change, Detail, Shown, Subject};
use super::rules::{body_details, body_text};

/// Adds a change for each default that differs, and for each entry whose body does, unless the
/// entry has only ever had the default.
pub fn compare(pairing: &Pairing, changes: &mut Vec<Change>) {
    let (old, new) = (pairing.old.pack, pairing.new.pack);
    let mut known: HashMap<[RuleId; 2], Vec<Detail>> = HashMap::new();
    let mut change = |subject, path: &dyn Fn() -> String, [was, now]: [RuleId; 2]| {
        let details =
            known.entry([was, now]).or_insert_with(|| body_details(pairing, &old[was], &new[now]));
        (!details.is_empty()).then(|| {
            let changed = Change::changed(
                subject,
                path(),
                shown(&pairing.old, was),
                shown(&pairing.new, now),
            );
            Change { details: details.clone(), ..changed }
        })
    };
    for (table, id) in new.tables.iter().zip((0..).map(TableId)) {
        for field in &table.rules {
            let Some(past) = pairing.new.others.rule(field.rule) else { continue };
            let defaults = (old.default_body(past), new.default_body(field.rule));
            let path = || rule_path(new, field.rule) + ".default";
            changes.extend(match defaults {
                (Some(was), Some(now)) => change(Subject::Rule, &path, [was, now]),
                (None, None) => None,
                (was, now) => {
                    let was = was.map(|was| shown(&pairing.old, was));
                    let now = now.map(|now| shown(&pairing.new, now));
                    Some(Change::between(Subject::Rule, path(), was, now))
                }
            });
            for (position, [was, now]) in bodies(pairing, id, field) {
                let key = &table.entries[position].key;
                let path = || format!("{}.{key}.{}", table.key, field.key);
                if defaults != (Some(was), Some(now)) {
                    changes.extend(change(Subject::Body, &path, [was, now]));
                }
                let part = new[now].owner.as_ref().map(|owner| &owner.part);
                if matches!(part, Some(RulePart::BodyOf(holder)) if holder == key) {
                    changes.extend(Change::of_about(&path(), &old[was].about, &new[now].about));
                }
            }
        }
    }
}

fn shown(side: &Side, body: RuleId) -> Shown {
    let text = body_text(side.pack, &side.pack[body]);
    Shown { text: text.replace('\n', " "), json: text.into() }
}

/// For each entry that both versions have, its new position, and its old body and its new one.
fn bodies(pairing: &Pairing, table: TableId, field: &RuleField) -> Vec<(usize, [RuleId; 2])> {
    let past = pairing.new.others.rule(field.rule);
    let Some(was) = past.and_then(|past| pairing.old.pack.rule_field(past)) else {
        return Vec::new();
    };
    let pasts = pairing.new.links(&Type::Entry(table)).others.iter().enumerate();
    pasts.filter_map(|(at, past)| Some((at, [was.bodies[(*past)?], field.bodies[at]]))).collect()
}

/// The positions of the entries whose body for `field` says something else than it did.
pub fn rewritten(pairing: &Pairing, table: TableId, field: &RuleField) -> Vec<usize> {
    let mut known = HashMap::new();
    let mut is_same = |[was, now]: [RuleId; 2]| {
        *known.entry([was, now]).or_insert_with(|| {
            let (was, now) = (&pairing.old.pack[was], &pairing.new.pack[now]);
            Same::new(pairing, &was.locals, &now.locals).rule(was, now)
        })
    };
    let all = bodies(pairing, table, field).into_iter();
    all.filter(|&(_, bodies)| !is_same(bodies)).map(|(position, _)| position).collect()
}
