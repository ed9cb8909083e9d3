//! The author's own assertions.

use super::checker::Checker;
use crate::diagnostic::{Code, Level};
use crate::model::{Check, Claim, Expr, Method, OddsBound, Type, Value};
use crate::operate;
use crate::resolve::Resolver;
use crate::resolve::conflict::declaration_changes;
use crate::resolve::form::Form;
use crate::resolve::gather::Definition;
use crate::source::Span;
use crate::syntax::{Ast, keys};

const BOUNDS: [(&str, OddsBound); 3] = [
    ("equals", OddsBound::Equals),
    ("at_least", OddsBound::AtLeast),
    ("at_most", OddsBound::AtMost),
];

impl<'a> Resolver<'a> {
    /// Adds the checks. One with a fault is left out.
    pub fn checks(&mut self, definitions: Vec<Definition<'a>>) {
        for def in self.without_removed(crate::resolve::Namespace::Checks, definitions) {
            let form = def.settings(&keys::CHECK, self.report);
            def.settle(self.input, &mut declaration_changes, self.report);
            let about = form.about(self.report);
            let mut checker = Checker::new(&self.pack, &self.removed, self.report, Vec::new());
            if form.is_damaged() {
                checker.lose("it");
            }
            checker.is_check = true;
            let (from, level) = (checker.from(&form), checker.level(&form));
            let when = checker.optional(&form, "when", &Type::Bool);
            if let (Some(from), Some(when), Some(level), Some(method), Some(claim), false) = (
                from,
                when,
                level,
                checker.method_of_check(&form),
                checker.claim(&form),
                form.is_damaged(),
            ) {
                let locals = checker.locals;
                self.pack.checks.push(Check {
                    key: def.key.to_owned(),
                    span: def.span,
                    about,
                    locals,
                    from,
                    when,
                    level,
                    method,
                    claim,
                });
            }
        }
    }
}

impl Checker<'_> {
    fn claim(&mut self, form: &Form<'_>) -> Option<Claim> {
        let (kind, node) = form.one_of(&["require", "odds", "mean"], self.report)?;
        let ast = Ast::of(node);
        let subject =
            if kind == "mean" { self.averaged(&ast) } else { self.check(&ast, &Type::Bool) };
        match (kind, BOUNDS.iter().find(|(key, _)| form.get(key).is_some())) {
            ("require", None) => Some(Claim::Require(subject?)),
            ("require", Some((key, _))) => self.refuse(
                Code::ClashingKeys,
                form.key_span(key)?,
                format!("a check can't have both `require` and `{key}`"),
                "write `odds` for `require`",
            ),
            (_, None) => form.one_of(&BOUNDS.map(|(key, _)| key), self.report).and(None),
            ("odds", _) => {
                let chance = |value: Value| {
                    if let Value::Chance(chance) = value { Some(chance) } else { None }
                };
                let bounds = self.bounds(form, &Type::Chance, chance);
                Some(Claim::Odds(subject?, bounds?))
            }
            _ => {
                let bounds = self.bounds(form, &Type::Rational, |value| value.as_rational());
                Some(Claim::Mean(subject?, bounds?))
            }
        }
    }

    /// A number that has an exact mean.
    fn averaged(&mut self, ast: &Ast<'_>) -> Option<Expr> {
        let number = self.number(ast, &Type::INT)?;
        if let Type::Float(_) = number.ty {
            self.mismatch(&number, &Type::Rational)
        } else {
            Some(number)
        }
    }

    fn bounds<T>(
        &mut self,
        form: &Form<'_>,
        ty: &Type,
        read: fn(Value) -> Option<T>,
    ) -> Option<Vec<(OddsBound, T, Span)>> {
        let given = BOUNDS.iter().filter_map(|&(key, bound)| Some((key, bound, form.get(key)?)));
        self.each(given, |checker, (key, bound, node)| {
            let Some(value) = operate::constant(checker.pack, &checker.check(&Ast::of(node), ty)?)
            else {
                let message = format!("`{key}` must be a literal or a constant");
                return checker.refuse(
                    Code::NotConstant,
                    node.span,
                    message,
                    "write it like \"1/3\" or \"15%\"",
                );
            };
            Some((bound, read(value)?, node.span))
        })
    }

    fn method_of_check(&mut self, form: &Form<'_>) -> Option<Method> {
        let Some(node) = form.get("method") else { return Some(Method::Exact) };
        let word = node.expect_str("\"exact\", \"numeric\" or \"estimate\"", self.report)?;
        let name = crate::name::canonical(word);
        let Some(method) = Method::ALL.into_iter().find(|method| method.name() == name) else {
            let (message, names) =
                (format!("a check has no method `{word}`"), Method::ALL.map(Method::name));
            self.report.unknown(Code::InvalidValue, (word, node.span), message, names.into_iter());
            return None;
        };
        if let Some(span) = form.key_span("equals").filter(|_| method != Method::Exact) {
            let message = format!("`equals` needs exact odds, and the method is `{name}`");
            return self.refuse(
                Code::ClashingKeys,
                span,
                message,
                "give a range, with `at_least` and `at_most`",
            );
        }
        if let Some(span) = form.key_span("require").filter(|_| method == Method::Estimate) {
            let message = "rolls can't show that something always holds".to_owned();
            let help = "bound its `odds` or a `mean` instead, or write `method = \"numeric\"`";
            return self.refuse(Code::ClashingKeys, span, message, help);
        }
        Some(method)
    }

    fn level(&mut self, form: &Form<'_>) -> Option<Level> {
        let Some(node) = form.get("level") else { return Some(Level::Error) };
        let word = node.expect_str("\"error\" or \"warning\"", self.report)?;
        match &*crate::name::canonical(word) {
            "error" => Some(Level::Error),
            "warning" => Some(Level::Warning),
            _ => {
                let message = format!("a check has no level `{word}`");
                self.report.unknown(
                    Code::InvalidValue,
                    (word, node.span),
                    message,
                    ["error", "warning"].into_iter(),
                );
                None
            }
        }
    }
}
