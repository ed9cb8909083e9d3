//! The rules of a pack: first all their signatures, and then their bodies.

use super::checker::Checker;
use super::entry_rules;
use super::signature::{Signed, signature};
use crate::diagnostic::Report;
use crate::limits::RULE_SIZE;
use crate::model::{LocalId, Model, Query, RuleId};
use crate::name::ident;
use crate::repeats::Repeats;
use crate::resolve::form::Form;
use crate::resolve::gather::Definition;
use crate::resolve::names::Scope;
use crate::resolve::removed::Removed;
use crate::resolve::{Namespace, Resolver, bodies};
use crate::sort::CompactSort;
use crate::source::Span;
use crate::syntax::{Ast, Node, keys};

/// The bodies of the rules as they are written.
pub struct Bodies<'a> {
    written: Vec<Written<'a>>,
    /// The dispatchers of the fields for which an entry has no body.
    incomplete: Vec<RuleId>,
}

struct Written<'a> {
    usual: Vec<Option<&'a Node<'a>>>,
    body: Option<Form<'a>>,
    contested: Vec<Span>,
}

/// Adds the rules without their bodies. One whose signature has a fault is left out and excused.
pub fn signatures<'a>(resolver: &mut Resolver<'a>, definitions: Vec<Definition<'a>>) -> Bodies<'a> {
    let (mut idents, mut all) = (Scope::default(), Vec::new());
    let size = definitions.iter().flat_map(Definition::nodes).map(bodies::size).sum();
    for def in resolver.without_removed(Namespace::Rules, definitions) {
        let Resolver { input, pack, formulas, report, .. } = resolver;
        idents.claim(&ident::snake(def.key), def.span, report);
        let mut form = Form::blank(keys::RULE.what, def.span);
        for (nth, node) in def.nodes().enumerate() {
            bodies::add_version(&mut form, node, &keys::RULE, nth > 0, report);
        }
        let contested = def.settle(input, &mut bodies::changes, report);
        match signature((def.key, def.span), None, &form, pack, formulas, report) {
            Some(signed) => all.push(Signed { body: Some(form), contested, ..signed }),
            None => report.excuse(def.key),
        }
    }
    all.extend(entry_rules::signatures(resolver, size));
    all.compact_sort_by(|a, b| a.rule.key.cmp(&b.rule.key));
    let mut written = Vec::new();
    for Signed { rule, usual, body, contested } in all {
        resolver.pack.rules.push(rule);
        written.push(Written { usual, body, contested });
    }
    Bodies { written, incomplete: entry_rules::link(&mut resolver.pack) }
}

impl Bodies<'_> {
    /// Gives the rules their bodies, in place of any that they have. Gives those that have faults,
    /// in order.
    pub fn check(&self, pack: &mut Model, removed: &Removed, report: &mut Report) -> Vec<RuleId> {
        let (mut faulty, mut repeats) = (self.incomplete.clone(), Repeats::default());
        for (id, written) in (0..).map(RuleId).zip(&self.written) {
            let faults = report.diagnostics().len();
            written.check_usual(id, pack, removed, report);
            faulty.extend(written.check_body(id, pack, removed, report).is_none().then_some(id));
            repeats.take_over_body(report, faults, &pack[id], pack);
        }
        repeats.report(report);
        faulty.compact_sort();
        faulty
    }
}

/// A checker that sees the first `count` parameters of a rule.
fn checker<'c>(
    id: RuleId,
    count: usize,
    pack: &'c Model,
    removed: &'c Removed,
    report: &'c mut Report,
) -> Checker<'c> {
    let mut checker = Checker::new(pack, removed, report, pack[id].locals[..count].to_vec());
    checker.subject_entry = pack[id].owner.as_ref().map(|_| LocalId(0));
    checker
}

impl Written<'_> {
    fn check_usual(&self, id: RuleId, pack: &mut Model, removed: &Removed, report: &mut Report) {
        for (position, node) in self.usual.iter().enumerate() {
            let Some(node) = node else { continue };
            let mut checker = checker(id, position, pack, removed, report);
            let expr = checker.check(&Ast::of(node), &pack[id].locals[position].ty);
            let usual = expr.map(|expr| Query::new(checker.locals, expr));
            pack.rules[id.0].params[position].usual = usual;
        }
    }

    fn check_body(
        &self,
        id: RuleId,
        pack: &mut Model,
        removed: &Removed,
        report: &mut Report,
    ) -> Option<()> {
        let Some(form) = &self.body else { return Some(()) };
        let mut checker = checker(id, pack[id].params.len(), pack, removed, report);
        let (lets, repeat) = (checker.lets(form), checker.repeat(form));
        let pick = checker.optional(form, "pick", &crate::model::Type::INT);
        let body = checker.body(form, &pack[id].returns, &self.contested);
        let locals = checker.locals;
        let rule = &mut pack.rules[id.0];
        rule.locals = locals;
        (!form.is_damaged()).then_some(())?;
        (rule.lets, rule.repeat, rule.pick, rule.body) = (lets?, repeat?, pick?, body?);
        Some(())
    }
}

/// Whether rules and checks are few and short enough to read. A byte of one takes hundreds in memory.
pub fn are_within_size<'a>(
    definitions: impl Iterator<Item = &'a Definition<'a>>,
    report: &mut Report,
) -> bool {
    let mut total = 0;
    for def in definitions {
        total += def.nodes().map(bodies::size).sum::<usize>();
        if total > RULE_SIZE.max {
            report.past_limit(RULE_SIZE, def.span, "with this, the pack");
            return false;
        }
    }
    true
}
