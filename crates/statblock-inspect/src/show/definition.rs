//! Rules, constants, checks and families.

use std::collections::BTreeSet;

use statblock_core::model::{
    Check, ConstId, Derivation, Expr, ExprKind, FamilyId, Ingredient, Rule, RuleId, TableId, Value,
    Visibility,
};
use statblock_core::odds::Evaluator;
use statblock_core::text::counted;

use super::{Noted, Page};
use crate::provenance::{derivation, formula_text, one_line, place, rule_path};
use crate::text::{odds_text, printable};
use crate::{Dependencies, usual_text, with_usual};

impl Page<'_> {
    pub fn rule(&mut self, id: RuleId) {
        let (pack, rule) = (self.pack, &self.pack[id]);
        self.heading(&rule_path(pack, id), rule.span, &rule.about);
        let kind = if rule.random { "random" } else { "not random" };
        self.line("");
        let mark = match rule.visibility {
            Visibility::Public => "",
            Visibility::Hidden => ", hidden",
            Visibility::Private => ", private",
        };
        self.line(&format!("{}, {kind}{mark}", self.printer.bounded_signature(rule)));
        for (param, local) in rule.params.iter().zip(&rule.locals) {
            if let Some(usual) = usual_text(self.printer, param) {
                self.line(&format!("  usual {} = {usual}", local.key));
            }
        }

        if rule.is_dispatcher() {
            self.bodies(id);
        } else {
            self.columns(&self.listing(rule));
        }
        self.outcomes(id);
        let reads = Dependencies::at_usual(pack, id);
        let callees = reads
            .rules
            .union(&reads.rule_fields)
            .filter(|&&callee| callee != id && !pack[callee].is_body());
        let tables: BTreeSet<_> =
            reads.fields.iter().map(|(table, _)| *table).chain(reads.tables).collect();
        let defined = |path: String, span| (path, place(pack, span));
        let callees = callees.map(|&id| defined(rule_path(pack, id), pack[id].span));
        let consts = reads
            .consts
            .iter()
            .map(|&id| defined(format!("const.{}", pack[id].key), pack[id].span));
        let tables = tables.into_iter().map(|table| {
            let fields = reads.fields.range((table, 0)..(table, usize::MAX));
            let keys: Vec<&str> =
                fields.map(|(_, at)| pack[table].fields[*at].key.as_str()).collect();
            (format!("table.{}", pack[table].key), keys.join(", "))
        });
        let rows = callees.chain(consts).chain(tables);
        self.section("Depends on", rows.collect());
        self.users(Ingredient::Rule(id))
    }

    /// The lines and rows of a rule, each with its place.
    pub(super) fn listing(&self, rule: &Rule) -> Vec<Noted> {
        let (pack, listing) = (self.pack, self.printer.rule(rule));
        let lines = listing.lines.iter().map(|line| {
            (format!("  {line}"), line.span.map(|span| place(pack, span)).unwrap_or_default())
        });
        let rows = listing.rows.iter().map(|row| {
            let id = row.head.id.as_ref().map(|id| format!(", id {id}")).unwrap_or_default();
            (format!("    {row}"), place(pack, row.head.span) + &id)
        });
        lines.chain(rows).collect()
    }

    /// The default of a field that holds a rule, and who has another body.
    fn bodies(&mut self, dispatcher: RuleId) {
        let pack = self.pack;
        if let Some(default) = pack.default_body(dispatcher) {
            self.line("");
            self.line("Default");
            self.columns(&self.listing(&pack[default]));
        }
        let bodies = pack.rule_field(dispatcher).into_iter().flat_map(|field| &field.bodies);
        let rows = BTreeSet::from_iter(bodies).into_iter().map(|&body| {
            let entries = pack[body].owner.as_ref().map_or(0, |owner| owner.entries.len());
            let note =
                format!("{}, for {}", place(pack, pack[body].span), counted(entries, "entry"));
            (rule_path(pack, body), note)
        });
        self.section("Bodies", self.brief(rows.collect(), Self::MOST_LINES))
    }

    /// The odds of a rule whose arguments are all usual ones, if they are quick to work out.
    fn outcomes(&mut self, id: RuleId) {
        const STEPS: usize = 2_000_000;
        let (pack, rule) = (self.pack, &self.pack[id]);
        let mut evaluator = Evaluator::new(pack);
        evaluator.set_budget(STEPS);
        evaluator.allow_numeric();
        let is_settled = rule.params.iter().all(|param| param.usual.is_some());
        let args = || with_usual(pack, id, &vec![Value::None; rule.params.len()]);
        let Some(Ok(found)) = is_settled.then(|| evaluator.call(id, &args())) else {
            return;
        };
        let mut outcomes: Vec<_> = found.outcomes().iter().collect();
        outcomes.sort_by(|a, b| b.1.cmp(&a.1));
        let rows = outcomes.into_iter().map(|(value, odds)| {
            let text = self.printer.written_at(rule.span).value(value, &rule.returns).to_string();
            (text, odds_text(&found.figure(odds)))
        });
        let title = if rule.params.is_empty() { "Odds" } else { "Odds at usual arguments" };
        self.section(title, self.brief(rows.collect(), Self::MOST_LINES))
    }

    pub fn constant(&mut self, id: ConstId) {
        let (pack, constant) = (self.pack, &self.pack[id]);
        self.heading(&format!("const.{}", constant.key), constant.span, &constant.about);
        let (ty, value) = (
            pack.type_text(&constant.ty),
            self.printer.written_at(constant.span).value(&constant.value, &constant.ty).to_string(),
        );
        self.line("");
        let (derivation, last_line) =
            (pack.history.derivation_at(constant.span), constant.value_span);
        let mut lines = vec![(format!("{}: {ty} = {value}", constant.key), String::new())];
        let formulas = derivation.into_iter().flat_map(|derivation| &derivation.formulas);
        lines.extend(
            formulas.map(|&span| (format!("  = {}", formula_text(pack, span)), place(pack, span))),
        );
        if derivation.is_some_and(|derivation| !derivation.formulas.contains(&last_line)) {
            let written = one_line(pack.sources.text(last_line));
            lines.push((format!("  value = {}", printable(&written)), place(pack, last_line)));
        }
        lines.extend(self.inputs(derivation, None));
        self.columns(&lines);
        self.users(Ingredient::Const(id))
    }

    pub fn family(&mut self, id: FamilyId) {
        let (family, table) = (&self.pack[id], &self.pack[self.pack[id].table]);
        self.heading(&format!("family.{}", family.key), family.span, &family.about);
        let made = table
            .entries
            .iter()
            .filter(|entry| entry.family.as_ref().is_some_and(|made| made.family == id));
        let rows: Vec<Noted> = made
            .map(|entry| (format!("{}.{}", table.key, entry.key), self.combination(entry)))
            .collect();
        if rows.is_empty() {
            self.line("  It makes no entry.");
        }
        self.section(
            &format!("Makes {}", counted(rows.len(), "entry")),
            self.brief(rows, Self::MOST_LINES),
        )
    }

    pub fn check(&mut self, check: &Check) {
        self.heading(&format!("check.{}", check.key), check.span, &check.about);
        self.line("");
        let lines = self
            .printer
            .check(check)
            .lines
            .into_iter()
            .map(|line| (line.to_string(), String::new()));
        self.columns(&lines.collect::<Vec<_>>())
    }

    /// The rules, checks, constants and fields that read a constant or rule, each at its first use.
    fn users(&mut self, used: Ingredient) {
        let pack = self.pack;
        let is_use = |expr: &Expr| match expr.kind {
            ExprKind::Const(id) => used == Ingredient::Const(id),
            ExprKind::Call(id, _) => used == Ingredient::Rule(pack.original(id)),
            _ => false,
        };
        let reader = |path: String, derivation: &Derivation| {
            let formula = derivation.formulas.first()?;
            derivation
                .inputs
                .iter()
                .any(|(input, _)| *input == used)
                .then(|| (path, place(pack, *formula)))
        };
        let consts = pack.consts.iter().filter_map(|constant| {
            reader(format!("const.{}", constant.key), pack.history.derivation_at(constant.span)?)
        });
        let fields = (0..).map(TableId).zip(&pack.tables).flat_map(|(id, table)| {
            table.fields.iter().enumerate().filter_map(move |(at, field)| {
                let path = format!("table.{}.fields.{}", table.key, field.key);
                let mut all =
                    (0..table.entries.len()).filter_map(|entry| derivation(pack, id, entry, at));
                all.find_map(|derivation| reader(path.clone(), derivation))
            })
        });
        let rules = (0..).map(RuleId).zip(pack.written_rules()).map(|(id, rule)| {
            let usual = rule.params.iter().filter_map(|param| Some(&param.usual.as_ref()?.expr));
            (rule_path(pack, id), usual.chain(rule.exprs()).collect())
        });
        let checks =
            pack.checks.iter().map(|check| (format!("check.{}", check.key), check.exprs()));
        let rows = rules.chain(checks).filter_map(|(path, exprs)| {
            let mut first = None;
            for expr in exprs {
                expr.walk(&mut |expr| first = first.or(is_use(expr).then_some(expr.span)));
            }
            Some((path, place(pack, first?)))
        });
        self.section(
            "Used by",
            self.brief(rows.chain(consts).chain(fields).collect(), Self::MOST_LINES),
        )
    }
}
