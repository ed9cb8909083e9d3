//! Entries whose rules call one another.
//!
//! A body that calls its own field on another entry makes a circle of rules, though the entries may
//! form none. This stage follows the pack's real references, and reports a circle among them.
//! Otherwise each entry has a depth, and each call in the circle goes to a copy of the dispatcher
//! for just the entries that it can reach, whose bodies are copied for each depth. No rule then
//! reaches itself, so the later stages prove and run them as they do any others.

mod copies;
mod purity;
mod references;

use std::collections::HashSet;

use copies::Copier;
use references::References;

use crate::diagnostic::Report;
use crate::graph;
use crate::model::{Body, ExprKind, Model, Rule, RuleId, TableId, Type};
use crate::sort::CompactSort;

/// Ends the circles of calls that pass through fields of entries, or reports them. The rules of
/// one that is reported join the `faulty`. One that reads an `awaited` field is left for later.
pub fn unroll(
    pack: &mut Model,
    awaited: &HashSet<(TableId, usize)>,
    faulty: &mut Vec<RuleId>,
    report: &mut Report,
) {
    if pack.tables.iter().all(|table| table.rules.is_empty()) {
        return;
    }
    let callees = |rule: &Rule| rule.calls().into_iter().map(|(callee, _)| callee.0).collect();
    let mut circles = graph::circles(&pack.rules.iter().map(callees).collect::<Vec<_>>());
    circles.retain(|circle| circle.iter().any(|&id| pack.rules[id].is_dispatcher()));
    circles.retain(|circle| !circle.iter().any(|&id| reads_any(&pack.rules[id], awaited)));
    purity::settle(pack);
    for circle in circles {
        let mut circle: Vec<RuleId> = circle.into_iter().map(RuleId).collect();
        circle.compact_sort();
        match References::follow(pack, &circle, report) {
            Some(references) => Copier::new(pack, &references).run(),
            None => {
                // Without their calls, the rules are not reported a second time as a circle.
                for id in &circle {
                    let rule = &mut pack.rules[id.0];
                    (rule.lets, rule.repeat, rule.pick, rule.body) =
                        (Vec::new(), None, None, Body::First(Vec::new()));
                }
                faulty.extend(circle);
            }
        }
    }
    faulty.compact_sort();
    faulty.dedup();
}

fn reads_any(rule: &Rule, fields: &HashSet<(TableId, usize)>) -> bool {
    let mut found = false;
    rule.walk(&mut |expr| {
        if let ExprKind::Field(owner, field) = &expr.kind
            && let Type::Entry(table) = owner.ty
        {
            found |= fields.contains(&(table, *field));
        }
    });
    found
}
