//! Rules, constants and checks.

use std::collections::BTreeSet;

use statblock_core::model::{Check, ConstId, Expr, ExprKind, RuleId, Value, Visibility};
use statblock_core::odds::Evaluator;
use statblock_core::odds::FractionText;

use super::{Noted, Page};
use crate::inspect::{Dependencies, usual_text, with_usual};
use crate::provenance::place;

impl Page<'_> {
    pub fn rule(&mut self, id: RuleId) {
        let (pack, rule) = (self.pack, &self.pack[id]);
        self.heading(&format!("rule.{}", rule.key), rule.span, &rule.about);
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

        let listing = self.printer.rule(rule);
        let mut lines: Vec<Noted> = (listing.lines.iter())
            .map(|it| {
                (format!("  {it}"), it.span.map(|span| place(pack, span)).unwrap_or_default())
            })
            .collect();
        lines.extend(listing.rows.iter().map(|row| {
            let id = row.head.id.as_ref().map(|id| format!(", id {id}")).unwrap_or_default();
            (format!("    {row}"), place(pack, row.head.span) + &id)
        }));
        self.columns(&lines);

        self.outcomes(id);
        let reads = Dependencies::at_usual(pack, id);
        let callees = reads.rules.iter().filter(|&&callee| callee != id);
        let tables: BTreeSet<_> =
            reads.fields.iter().map(|(table, _)| *table).chain(reads.tables).collect();
        let rows = (callees
            .map(|&it| (format!("rule.{}", pack[it].key), place(pack, pack[it].span))))
        .chain(
            reads
                .consts
                .iter()
                .map(|&it| (format!("const.{}", pack[it].key), place(pack, pack[it].span))),
        )
        .chain(tables.into_iter().map(|table| {
            let fields = reads.fields.range((table, 0)..(table, usize::MAX));
            let keys: Vec<&str> =
                fields.map(|(_, at)| pack[table].fields[*at].key.as_str()).collect();
            (format!("table.{}", pack[table].key), keys.join(", "))
        }));
        self.section("Depends on", rows.collect());
        self.users(&|expr| matches!(expr.kind, ExprKind::Call(callee, _) if callee == id))
    }

    /// The odds of a rule whose arguments are all usual ones, if they are quick to work out.
    fn outcomes(&mut self, id: RuleId) {
        const STEPS: usize = 2_000_000;
        let (pack, rule) = (self.pack, &self.pack[id]);
        let mut evaluator = Evaluator::new(pack);
        evaluator.set_budget(STEPS);
        let is_settled = rule.params.iter().all(|param| param.usual.is_some());
        let args = || with_usual(pack, id, &vec![Value::None; rule.params.len()]);
        let Some(Ok(odds)) = is_settled.then(|| evaluator.call(id, &args())) else {
            return;
        };
        let mut outcomes: Vec<_> = odds.outcomes().iter().collect();
        outcomes.sort_by(|a, b| b.1.cmp(&a.1));
        let rows = outcomes.into_iter().map(|(value, odds)| {
            let text = self.printer.written_at(rule.span).value(value, &rule.returns).to_string();
            (text, format!("{} ({})", odds.brief(), odds.percent()))
        });
        let title = if rule.params.is_empty() { "Odds" } else { "Odds at usual arguments" };
        self.section(title, self.brief(rows.collect(), Self::MOST_LINES))
    }

    pub fn constant(&mut self, id: ConstId) {
        let (pack, it) = (self.pack, &self.pack[id]);
        self.heading(&format!("const.{}", it.key), it.span, &it.about);
        let (ty, value) = (
            pack.type_text(&it.ty),
            self.printer.written_at(it.span).value(&it.value, &it.ty).to_string(),
        );
        self.line("");
        self.columns(&[(format!("{}: {ty} = {value}", it.key), String::new())]);
        self.users(&|expr| matches!(expr.kind, ExprKind::Const(other) if other == id))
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

    /// The rules and checks that have an expression for which `is_use` holds, each at the first.
    fn users(&mut self, is_use: &dyn Fn(&Expr) -> bool) {
        let pack = self.pack;
        let rules = pack.rules.iter().map(|it| {
            let usual = it.params.iter().filter_map(|param| Some(&param.usual.as_ref()?.expr));
            (format!("rule.{}", it.key), usual.chain(it.exprs()).collect())
        });
        let checks = pack.checks.iter().map(|it| (format!("check.{}", it.key), it.exprs()));
        let rows = rules.chain(checks).filter_map(|(path, exprs)| {
            let mut first = None;
            for expr in exprs {
                expr.walk(&mut |expr| first = first.or(is_use(expr).then_some(expr.span)));
            }
            Some((path, place(pack, first?)))
        });
        self.section("Used by", self.brief(rows.collect(), Self::MOST_LINES))
    }
}
