//! The author's own assertions.

use super::checker::Checker;
use crate::diagnostic::Code;
use crate::model::{Check, Claim, ExprKind, OddsBound, Type, Value};
use crate::resolve::Resolver;
use crate::resolve::conflict::declaration_changes;
use crate::resolve::form::Form;
use crate::resolve::gather::Definition;
use crate::syntax::Ast;

const KEYS: [&str; 9] =
    ["from", "when", "require", "odds", "equals", "at_least", "at_most", "doc", "cite"];
const BOUNDS: [(&str, OddsBound); 3] = [
    ("equals", OddsBound::Equals),
    ("at_least", OddsBound::AtLeast),
    ("at_most", OddsBound::AtMost),
];

impl<'a> Resolver<'a> {
    /// Adds the checks. One with a fault is left out.
    pub(in crate::resolve) fn checks(&mut self, definitions: Vec<Definition<'a>>) {
        for def in self.without_removed(crate::resolve::Namespace::Checks, definitions) {
            let form = def.form("a check", &KEYS, &["remove"], self.report);
            def.settle(self.input, &mut declaration_changes, self.report);
            let about = form.about(self.report);
            let mut checker = Checker::new(&self.pack, &self.removed, self.report, Vec::new());
            if form.is_damaged() {
                checker.lose("it");
            }
            let from = checker.from(&form);
            let when = checker.optional(&form, "when", &Type::Bool);
            if let (Some(from), Some(when), Some(claim), false) =
                (from, when, checker.claim(&form), form.is_damaged())
            {
                let locals = checker.locals;
                self.pack.checks.push(Check {
                    key: def.key.to_owned(),
                    span: def.span,
                    about,
                    locals,
                    from,
                    when,
                    claim,
                });
            }
        }
    }
}

impl Checker<'_> {
    fn claim(&mut self, form: &Form<'_>) -> Option<Claim> {
        let (kind, node) = form.one_of(&["require", "odds"], self.report)?;
        let condition = self.check(&Ast::of(node), &Type::Bool);
        let given = BOUNDS
            .iter()
            .filter_map(|&(key, bound)| Some((key, bound, form.get(key)?)))
            .collect::<Vec<_>>();
        match (kind, given.first()) {
            ("require", None) => return Some(Claim::Require(condition?)),
            ("require", Some((key, ..))) => {
                return self.refuse(
                    Code::ClashingKeys,
                    form.key_span(key)?,
                    format!("a check can't have both `require` and `{key}`"),
                    "write `odds` for `require`",
                );
            }
            (_, None) => _ = form.one_of(&BOUNDS.map(|(key, _)| key), self.report)?,
            _ => {}
        }
        let bounds = self.each(given, |checker, (key, bound, node)| {
            let chance = match checker.check(&Ast::of(node), &Type::Chance)?.kind {
                ExprKind::Literal(value) => value,
                ExprKind::Const(constant) => checker.pack[constant].value.clone(),
                _ => Value::None,
            };
            match chance {
                Value::Chance(chance) => Some((bound, chance, node.span)),
                _ => checker.refuse(
                    Code::NotConstant,
                    node.span,
                    format!("`{key}` must be a literal or a constant"),
                    "write it like \"1/3\" or \"15%\"",
                ),
            }
        });
        Some(Claim::Odds(condition?, bounds?))
    }
}
