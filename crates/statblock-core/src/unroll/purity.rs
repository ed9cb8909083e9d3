//! Which fields of entries take a roller, and which are `const fn`s.

use crate::model::{ExprKind, Model, Rule, RuleId, RulePart};

/// Marks the dispatchers that are random, or no `const fn`. In Rust a call of a copy is a call of
/// its original, so the copy must be alike in that, whichever bodies it reaches.
pub fn settle(pack: &mut Model) {
    // A default counts even while no entry has it, since a mod's entry may.
    let random = reaching(pack, draws);
    let defaults = (0..).map(RuleId).zip(&pack.rules).filter(|(id, rule)| {
        random[id.0] && rule.owner.as_ref().is_some_and(|owner| owner.part == RulePart::Default)
    });
    let fields: Vec<RuleId> =
        defaults.filter_map(|(id, _)| Some(pack.rule_field(id)?.rule)).collect();
    fields.into_iter().for_each(|id| pack.rules[id.0].random = true);

    let (random, libm) = (reaching(pack, draws), reaching(pack, needs_libm));
    for (id, rule) in pack.rules.iter_mut().enumerate().filter(|(_, rule)| rule.is_dispatcher()) {
        (rule.random, rule.is_const) = (random[id], rule.is_const && !libm[id]);
    }
}

/// For each rule, whether `holds` of it or of one that it calls, directly or not.
fn reaching(pack: &Model, holds: fn(&Rule) -> bool) -> Vec<bool> {
    pack.reaches(&|id| holds(&pack[id])).iter().map(Option::is_some).collect()
}

fn draws(rule: &Rule) -> bool {
    rule.random || rule.body.draws_rows() || has(rule, ExprKind::draws)
}

fn needs_libm(rule: &Rule) -> bool {
    has(rule, |kind| matches!(kind, ExprKind::Apply(builtin, _) if builtin.needs_libm()))
}

fn has(rule: &Rule, is_wanted: fn(&ExprKind) -> bool) -> bool {
    let mut found = false;
    rule.exprs()
        .iter()
        .for_each(|expr| expr.walk_drawn(&mut |part| found |= is_wanted(&part.kind)));
    found
}
