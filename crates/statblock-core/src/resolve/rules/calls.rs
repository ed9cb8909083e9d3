//! Calls of rules and built-in functions, and enum values with payloads.

use super::checker::{Checker, Want};
use crate::diagnostic::Code;
use crate::model::{Arithmetic, Expr, ExprKind, RuleId, Type};
use crate::resolve::{Namespace, lookup};
use crate::source::Span;
use crate::syntax::{Ast, AstKind, Word, integer};

/// Each built-in function, and how it is called.
const BUILT_IN: [(&str, &str); 8] = [
    ("min", "min(a, b)"),
    ("max", "max(a, b)"),
    ("abs", "abs(x)"),
    ("clamp", "clamp(x, lo, hi)"),
    ("ratio", "ratio(a, b)"),
    ("d", "d(sides)` or `d(count, sides)"),
    ("roll", "roll(dice)"),
    ("chance", "chance(c)` or `chance(a, b)"),
];

fn usage(name: &str) -> Option<&'static str> {
    BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, usage)| *usage)
}

impl Checker<'_> {
    /// Whether a rule or built-in function has this name.
    pub fn is_function(&self, name: Word<'_>) -> bool {
        usage(name.text).is_some() || self.known_rule(name.text, name.span).is_some()
    }

    pub fn call(
        &mut self,
        scope: Option<Word<'_>>,
        name: Word<'_>,
        args: &[Ast<'_>],
        span: Span,
        want: Want<'_>,
    ) -> Option<Expr> {
        let rule = self.pack.find_rule(name.text);
        match (scope, rule) {
            (Some(scope), Some(rule)) if scope.text == "rule" => {
                return self.call_rule(rule, name, args, span);
            }
            (Some(scope), None)
                if scope.text == "rule"
                    && self.report_removed(Namespace::Rules, name.text, name.span) =>
            {
                return None;
            }
            (Some(scope), _) => {
                let ty = self.scope_type(scope)?;
                return self.variant(&ty, name, args, span);
            }
            _ => {}
        }
        let enum_ty = want.required().filter(|ty| matches!(ty, Type::Enum(_)));
        let mut variant = enum_ty.filter(|ty| self.knows_key(ty, name.text, name.span));
        let mut known = self.known_rule(name.text, name.span);
        if variant.is_none() && known.is_none() && usage(name.text).is_none() {
            if self.report_removed(Namespace::Rules, name.text, name.span) {
                return None;
            }
            // A base may rely on its overlays to declare a name.
            (variant, known) =
                (enum_ty.filter(|ty| lookup::position(self.pack, ty, name.text).is_some()), rule);
        }
        match (variant, known, usage(name.text)) {
            (Some(ty), Some(rule), _) if self.pack[rule].returns.required() == ty => {
                let (name, ty) = (name.text, self.pack.type_text(ty));
                self.refuse(
                    Code::AmbiguousName,
                    span,
                    format!("`{name}` could be a rule or a value of `{ty}`"),
                    format!("write `rule::{name}` or `{ty}::{name}`"),
                )
            }
            (Some(ty), ..) => self.variant(ty, name, args, span),
            (_, Some(rule), Some(_))
                if self.pack[rule].params.len() == args.len() && !args.is_empty() =>
            {
                let message =
                    format!("`{}` could be your rule or the built-in function", name.text);
                self.refuse(
                    Code::AmbiguousName,
                    name.span,
                    message,
                    format!("write `rule::{}`, or rename the rule", name.text),
                )
            }
            (_, Some(rule), usage) if usage.is_none() || args.is_empty() => {
                self.call_rule(rule, name, args, span)
            }
            (_, _, Some(usage)) => self.built_in(name.text, usage, args, span),
            _ if name.text.eq_ignore_ascii_case("some") => {
                let help = "a value serves where its option is expected, so write just the value";
                self.refuse(Code::UnknownName, name.span, "`some(…)` is only a pattern", help)
            }
            _ => {
                let rules = self.pack.rules.iter().map(|rule| rule.key.as_str());
                let choices = rules
                    .chain(BUILT_IN.map(|(name, _)| name))
                    .chain(lookup::keys(self.pack, enum_ty.unwrap_or(&Type::Bool)));
                self.report.unknown(
                    Code::UnknownName,
                    (name.text, name.span),
                    format!("there is no rule `{}`", name.text),
                    choices,
                );
                None
            }
        }
    }

    fn call_rule(
        &mut self,
        id: RuleId,
        name: Word<'_>,
        args: &[Ast<'_>],
        span: Span,
    ) -> Option<Expr> {
        let rule = &self.pack[id];
        self.report.meanings.name(name.span, rule.span);
        let params = &rule.locals[..rule.params.len()];
        if args.len() != params.len() {
            let signature: Vec<String> = params
                .iter()
                .map(|param| format!("{}: {}", param.key, self.pack.type_text(&param.ty)))
                .collect();
            let plural = if params.len() == 1 { "" } else { "s" };
            self.report
                .add(
                    Code::InvalidCall,
                    span,
                    format!(
                        "`{}` takes {} argument{plural}, not {}",
                        rule.key,
                        params.len(),
                        args.len()
                    ),
                )
                .related(rule.span, "declared here")
                .help(format!("it is `{}({})`", rule.key, signature.join(", ")));
            return None;
        }
        let args = self
            .each(args.iter().zip(params), |checker, (arg, param)| checker.check(arg, &param.ty))?;
        Some(Expr::new(ExprKind::Call(id, args), rule.returns.clone(), span))
    }

    /// The value `name` of the enum `ty`, with `args` as its payload.
    pub fn variant(
        &mut self,
        ty: &Type,
        name: Word<'_>,
        args: &[Ast<'_>],
        span: Span,
    ) -> Option<Expr> {
        let position = self.position(ty, name)?;
        let payload = if let Type::Enum(id) = ty {
            self.pack[*id].variants[position].payload.as_ref()
        } else {
            None
        };
        match (payload, args) {
            (Some(payload), [arg]) => Some(Expr::new(
                ExprKind::Variant(position, Box::new(self.check(arg, payload)?)),
                ty.clone(),
                span,
            )),
            (Some(payload), _) => {
                let message =
                    format!("`{}` carries one `{}`", name.text, self.pack.type_text(payload));
                self.refuse(
                    Code::InvalidCall,
                    span,
                    message,
                    format!("write `{}(…)` around one value", name.text),
                )
            }
            (None, _) => self.refuse(
                Code::InvalidCall,
                span,
                format!("`{}` carries nothing", name.text),
                format!("write just `{}`", name.text),
            ),
        }
    }

    fn built_in(&mut self, name: &str, usage: &str, args: &[Ast<'_>], span: Span) -> Option<Expr> {
        let (kind, ty) = match (name, args) {
            ("min", [a, b]) => return self.arithmetic(Arithmetic::Min, [a, b], span),
            ("max", [a, b]) => return self.arithmetic(Arithmetic::Max, [a, b], span),
            ("abs", [_]) => (ExprKind::Abs(self.integers::<1>(args).map(|[x]| x)?), Type::INT),
            ("clamp", [_, _, _]) => (
                self.integers(args).map(|[x, low, high]| ExprKind::Clamp(x, low, high))?,
                Type::INT,
            ),
            ("ratio", [_, _]) => {
                (self.integers(args).map(|[a, b]| ExprKind::Ratio(a, b))?, Type::Chance)
            }
            ("d", [_]) => (
                ExprKind::Dice(
                    Box::new(self.int_literal(1, span)?),
                    self.integers::<1>(args).map(|[sides]| sides)?,
                ),
                Type::INT,
            ),
            ("d", [_, _]) => {
                (self.integers(args).map(|[count, sides]| ExprKind::Dice(count, sides))?, Type::INT)
            }
            ("roll", [dice]) => (ExprKind::Roll(Box::new(self.dice_to_roll(dice)?)), Type::INT),
            ("chance", [chance]) => {
                (ExprKind::Chance(Box::new(self.check(chance, &Type::Chance)?)), Type::Bool)
            }
            ("chance", [_, _]) => {
                (ExprKind::Chance(Box::new(self.built_in("ratio", usage, args, span)?)), Type::Bool)
            }
            _ => {
                return self.refuse(
                    Code::InvalidCall,
                    span,
                    format!("`{name}` has the wrong number of arguments"),
                    format!("write `{usage}`"),
                );
            }
        };
        Some(Expr::new(kind, ty, span))
    }

    fn integers<const N: usize>(&mut self, args: &[Ast<'_>]) -> Option<[Box<Expr>; N]> {
        Some(<[Expr; N]>::try_from(self.each(args, Self::integer)?).ok()?.map(Box::new))
    }

    /// The argument of `roll`. A plain number is dice elsewhere, but here it would read as sides.
    fn dice_to_roll(&mut self, ast: &Ast<'_>) -> Option<Expr> {
        let is_number =
            matches!(&ast.kind, AstKind::Word(None, word) if integer(word.text).is_some());
        let dice =
            self.infer(ast, if is_number { Want::Free } else { Want::Exactly(&Type::Dice) })?;
        if let Type::Int(_) = dice.ty {
            return self.refuse(
                Code::WrongType,
                ast.span,
                "`roll` takes dice, not a number",
                "for one die with that many sides, write `d(…)`",
            );
        }
        self.coerce(dice, &Type::Dice)
    }
}
