//! Calls of rules and of built-in functions.

use super::arithmetic::Operation;
use super::checker::{Checker, Want};
use super::coerce::converts;
use crate::builtin::{self, Builtin, Notation};
use crate::diagnostic::Code;
use crate::model::{Enum, Expr, ExprKind, FloatType, RuleId, Table, Type};
use crate::resolve::{Namespace, lookup, types};
use crate::source::Span;
use crate::syntax::{Ast, AstKind, Word, integer};

fn is_listed(name: &str) -> bool {
    builtin::functions().iter().any(|function| function.name == name)
}

/// The advice for a rule of a table's entries that is called on none of them.
pub fn call_on_entry(table: &Table, rule: &str) -> String {
    let entry = table.entries.first().map_or("…", |entry| &entry.key);
    format!("call it on one entry, like `{}::{entry}.{rule}(…)`", table.key)
}

impl Checker<'_> {
    /// Whether a rule or built-in function has this name.
    pub fn is_function(&self, name: Word<'_>) -> bool {
        let has_payload = |def: &Enum| {
            def.index.get(name.text).is_some_and(|at| def.variants[at].payload.is_some())
        };
        let is_built_in = is_listed(name.text) && !self.pack.enums.iter().any(has_payload);
        is_built_in
            || self.known_rule(name.text, name.span).is_some()
            || self.own_rule(name).is_some()
    }

    /// Whether a call can only be of the built-in function of its name, if there is one.
    pub fn is_built_in(&self, scope: Option<Word<'_>>, name: Word<'_>, count: usize) -> bool {
        match scope {
            Some(scope) => {
                scope.text == "builtin"
                    && types::declared(self.pack, "builtin")
                        .is_none_or(|ty| lookup::position(self.pack, &ty, name.text).is_none())
            }
            None => {
                self.called_rule(name, count).is_none()
                    && !self.was_removed(Namespace::Rules, name.text, name.span)
            }
        }
    }

    /// The rule that a call with `count` arguments means. It wins over a built-in function of its name,
    /// unless only that function takes so many.
    fn called_rule(&self, name: Word<'_>, count: usize) -> Option<RuleId> {
        let is_ours = |function: &builtin::Offer| {
            function.name == name.text && function.usage.split(',').count() == count
        };
        let given = |rule: RuleId| {
            self.pack[rule].params.len() - usize::from(self.pack[rule].owner.is_some())
        };
        let rule = self.known_rule(name.text, name.span).or_else(|| self.own_rule(name));
        rule.filter(|&rule| given(rule) == count || !builtin::functions().iter().any(is_ours))
    }

    /// The rule of this name that the entry in hand has, whose fields bare names read.
    pub fn own_rule(&self, name: Word<'_>) -> Option<RuleId> {
        let field = self.pack.find_rule_field(&self.locals[self.subject_entry?.0].ty, name.text)?;
        self.pack.knows(name.span, field.span).then_some(field.rule)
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
                return self.call_rule(rule, None, name, args, span);
            }
            (Some(_), _) if is_listed(name.text) && self.is_built_in(scope, name, args.len()) => {
                return self.built_in(name.text, args, span, want);
            }
            (Some(_), _)
                if types::declared(self.pack, "builtin").is_none()
                    && self.is_built_in(scope, name, args.len()) =>
            {
                let message = format!("there is no built-in function `{}`", name.text);
                let names: Vec<&str> =
                    builtin::functions().iter().map(|offer| offer.name).collect();
                self.report.unknown(
                    Code::UnknownName,
                    (name.text, name.span),
                    message,
                    names.into_iter(),
                );
                return None;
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
        let mut known = self.called_rule(name, args.len());
        if variant.is_none() && known.is_none() {
            if self.report_removed(Namespace::Rules, name.text, name.span) {
                return None;
            }
            // A base may rely on its overlays to declare a name.
            if !is_listed(name.text) {
                (variant, known) = (
                    enum_ty.filter(|ty| lookup::position(self.pack, ty, name.text).is_some()),
                    rule,
                );
            }
        }
        match (variant, known) {
            (Some(ty), Some(rule)) if self.pack[rule].returns.required() == ty => {
                let (name, ty) = (name.text, self.pack.type_text(ty));
                self.refuse(
                    Code::AmbiguousName,
                    span,
                    format!("`{name}` could be a rule or a value of `{ty}`"),
                    format!("write `rule::{name}` or `{ty}::{name}`"),
                )
            }
            (Some(ty), ..) => self.variant(ty, name, args, span),
            (_, Some(rule)) => {
                let own = self.subject_entry.filter(|_| self.pack[rule].owner.is_some());
                let entry = own.map(|local| {
                    Expr::new(ExprKind::Local(local), self.locals[local.0].ty.clone(), name.span)
                });
                self.call_rule(rule, entry, name, args, span)
            }
            _ if is_listed(name.text) => self.built_in(name.text, args, span, want),
            _ if name.text.eq_ignore_ascii_case("some") => {
                let help = "a value serves where its option is expected, so write just the value";
                self.refuse(Code::UnknownName, name.span, "`some(…)` is only a pattern", help)
            }
            _ if let Some(table) =
                self.pack.tables.iter().find(|table| table.find_rule(name.text).is_some()) =>
            {
                let message = format!("`{}` is a rule of each `{}`", name.text, table.key);
                self.refuse(Code::UnknownName, name.span, message, call_on_entry(table, name.text))
            }
            _ => {
                let mut functions: Vec<&str> =
                    builtin::functions().iter().map(|offer| offer.name).collect();
                functions.dedup();
                let named = self.pack.rules.iter().filter(|rule| rule.owner.is_none());
                let own = self
                    .subject_entry
                    .iter()
                    .flat_map(|local| lookup::rule_keys(self.pack, &self.locals[local.0].ty));
                let rules = named.map(|rule| rule.key.as_str()).chain(own);
                let choices = rules
                    .chain(functions)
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

    /// A call of a rule, which is made on an `entry` if the rule is a field.
    pub fn call_rule(
        &mut self,
        id: RuleId,
        entry: Option<Expr>,
        name: Word<'_>,
        args: &[Ast<'_>],
        span: Span,
    ) -> Option<Expr> {
        let rule = &self.pack[id];
        match &entry {
            Some(entry) => {
                _ = lookup::rule_field(self.pack, &entry.ty, name.text, name.span, self.report)
            }
            None => self.report.meanings.name(name.span, rule.span),
        }
        let params = &rule.locals[usize::from(entry.is_some())..rule.params.len()];
        if args.len() != params.len() {
            if self.report.is_excused(name.text) {
                return None;
            }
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
        Some(Expr::new(
            ExprKind::Call(id, entry.into_iter().chain(args).collect()),
            rule.returns.clone(),
            span,
        ))
    }

    /// `ratio(a, b)`.
    fn ratio(&mut self, args: &[Ast<'_>], span: Span) -> Option<Expr> {
        let args = self.each(args, |checker, arg| {
            let number = checker.exactly_divided(arg)?;
            checker.refuse_quotients(&number);
            if converts(&number.ty, &Type::Rational) {
                Some(number)
            } else {
                checker.mismatch(&number, &Type::INT)
            }
        })?;
        self.overload("ratio", args, span)
    }

    fn built_in(
        &mut self,
        name: &str,
        args: &[Ast<'_>],
        span: Span,
        want: Want<'_>,
    ) -> Option<Expr> {
        if let Some(operation) = Operation::of_call(name, args.len()) {
            return self.arithmetic(operation, &args.iter().collect::<Vec<_>>(), span, want);
        }
        let (kind, ty) = match (name, args) {
            ("d", [sides]) => (
                ExprKind::Dice(
                    Box::new(self.int_literal(1, span)?),
                    Box::new(self.integer(sides)?),
                ),
                Type::INT,
            ),
            ("d", [count, sides]) => {
                let [count, sides] =
                    [count, sides].map(|operand| self.integer(operand).map(Box::new));
                (ExprKind::Dice(count?, sides?), Type::INT)
            }
            ("roll", [dice]) => (ExprKind::Roll(Box::new(self.dice_to_roll(dice)?)), Type::INT),
            ("chance", [chance]) => {
                (ExprKind::Chance(Box::new(self.check(chance, &Type::Chance)?)), Type::Bool)
            }
            ("chance", [_, _]) => {
                (ExprKind::Chance(Box::new(self.built_in("ratio", args, span, want)?)), Type::Bool)
            }
            ("ratio", [_, _]) => return self.ratio(args, span),
            ("odds", [condition]) => {
                (ExprKind::Odds(Box::new(self.check(condition, &Type::Bool)?)), Type::Chance)
            }
            ("mean", [number]) => {
                let number = self.number(number, &Type::INT)?;
                if let Type::Float(_) = number.ty {
                    return self.mismatch(&number, &Type::Rational);
                }
                (ExprKind::Mean(Box::new(number)), Type::Rational)
            }
            ("trunc", [number]) => {
                // It says outright that a remainder is dropped.
                let number = match self.number(number, &Type::Rational)? {
                    whole @ Expr { ty: Type::Int(_), span, .. } => {
                        Expr::new(ExprKind::Convert(Box::new(whole)), Type::Rational, span)
                    }
                    other => other,
                };
                return self.overload(name, vec![number], span);
            }
            _ if let Some(listed) = builtin::ALL.iter().find(|row| {
                row.name == name && row.form == Notation::Function && row.params.len() == args.len()
            }) =>
            {
                let args =
                    self.each(args.iter().zip(listed.params), |checker, (arg, (_, ty))| {
                        if *ty == Type::INT {
                            checker.integer(arg)
                        } else {
                            checker.number(arg, &Type::Rational)
                        }
                    })?;
                return self.overload(name, args, span);
            }
            _ => {
                let usages: Vec<String> = builtin::functions()
                    .iter()
                    .filter(|offer| offer.name == name)
                    .map(|offer| offer.usage.clone())
                    .collect();
                return self.refuse(
                    Code::InvalidCall,
                    span,
                    format!("`{name}` has the wrong number of arguments"),
                    format!("write `{}`", usages.join("` or `")),
                );
            }
        };
        Some(Expr::new(kind, ty, span))
    }

    /// A call of the first built-in of this name that `args` fit. Without an `f32`, a float is `f64`.
    pub fn overload(&mut self, name: &str, args: Vec<Expr>, span: Span) -> Option<Expr> {
        let single = Type::Float(FloatType::F32);
        let fits = |row: &&&Builtin| {
            row.name == name
                && row.params.len() == args.len()
                && (row.result != single || args.iter().any(|arg| arg.ty == single))
                && args.iter().zip(row.params).all(|(arg, (_, ty))| converts(&arg.ty, ty))
        };
        let builtin =
            *builtin::ALL.iter().find(fits).expect("the arguments are checked to fit one");
        let args = self.each(args.into_iter().zip(builtin.params), |checker, (arg, (_, ty))| {
            if *ty == Type::INT { Some(arg) } else { checker.coerce(arg, ty) }
        })?;
        Some(Expr::new(ExprKind::Apply(builtin, args), builtin.result.clone(), span))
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
