//! The state of checking one rule, and the entry points for an expression.
//!
//! Types flow inward where a place has one, since bare keys, `none` and `1/3` need it, and outward
//! otherwise. Every method gives `None` after a fault, so that nothing around it adds another.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::index::PhraseKind;
use crate::limits::BINDINGS;
use crate::model::{Expr, ExprKind, Extent, Local, LocalId, Model, Type, Value};
use crate::name::{self, ident};
use crate::resolve::removed::Removed;
use crate::source::Span;
use crate::syntax::{Ast, AstKind};

const NAMES_WEIGHED: usize = 500;

/// What the place of an expression says about its type.
#[derive(Clone, Copy)]
pub enum Want<'t> {
    Free,
    /// It will be compared or joined with a value of this type.
    Like(&'t Type),
    /// It will be converted to this type.
    Exactly(&'t Type),
}

impl<'t> Want<'t> {
    pub fn ty(self) -> Option<&'t Type> {
        match self {
            Self::Free => None,
            Self::Like(ty) | Self::Exactly(ty) => Some(ty),
        }
    }

    /// The type, or what it is an option of.
    pub fn required(self) -> Option<&'t Type> {
        self.ty().map(Type::required)
    }

    /// Whether it takes a number that is no integer, so that `/` keeps its remainder.
    pub fn is_exact(self) -> bool {
        matches!(self.required(), Some(Type::Rational | Type::Chance | Type::Float(_)))
    }
}

/// A division of integers that may leave a remainder.
#[derive(Clone, Copy)]
pub struct Quotient {
    pub span: Span,
    pub operands: [Span; 2],
    /// The operands, if both are literals.
    pub literals: Option<(i128, i128)>,
}

pub struct Checker<'c> {
    pub pack: &'c Model,
    pub removed: &'c Removed,
    pub report: &'c mut Report,
    pub locals: Vec<Local>,
    /// The locals that can be named here, innermost last.
    pub scope: Vec<LocalId>,
    /// The `let`s whose types are written.
    pub typed: Vec<LocalId>,
    /// The locals that have been named.
    pub used: HashSet<LocalId>,
    /// The entry or struct whose fields can be read by their bare names.
    pub subject_entry: Option<LocalId>,
    /// Whether this is a formula, which runs at build time and so may make a set of a list.
    pub is_formula: bool,
    /// Whether this is a check, which may go through every value of a struct.
    pub is_check: bool,
    /// The locals whose values come from a division that may have dropped a remainder.
    pub divided: HashMap<LocalId, Quotient>,
    /// The divisions that have been reported for that.
    pub refused: HashSet<Span>,
    /// The bindings lost to reported faults, or `None` if their names can't be told.
    lost: Option<Vec<String>>,
}

/// Reports a parameter or `let` whose name clashes with one of `earlier`.
pub fn is_fresh(key: &str, span: Span, earlier: &[Local], report: &mut Report) -> bool {
    if earlier.len() >= BINDINGS.max {
        report.past_limit(BINDINGS, span, "with this name, the rule");
        return false;
    }
    let clashes = |other: &&Local| {
        other.key == key
            || (!(key.is_ascii() && other.key.is_ascii())
                && ident::snake(&other.key) == ident::snake(key))
    };
    let Some(other) = earlier.iter().find(clashes) else { return true };
    if other.key == key {
        report.duplicate(&format!("the name `{key}`"), span, other.span);
    } else {
        crate::resolve::names::report_collision(&ident::snake(key), span, other.span, report);
    }
    false
}

/// A value of type `ty`.
pub fn literal(value: Value, ty: Type, span: Span) -> Expr {
    Expr::new(ExprKind::Literal(value), ty, span)
}

impl<'c> Checker<'c> {
    pub fn new(
        pack: &'c Model,
        removed: &'c Removed,
        report: &'c mut Report,
        params: Vec<Local>,
    ) -> Self {
        Self {
            pack,
            removed,
            report,
            scope: (0..params.len()).map(LocalId).collect::<Vec<_>>(),
            locals: params,
            used: HashSet::new(),
            subject_entry: None,
            typed: Vec::new(),
            is_formula: false,
            is_check: false,
            divided: HashMap::new(),
            refused: HashSet::new(),
            lost: Some(Vec::new()),
        }
    }

    /// A new local that nothing can name.
    pub fn hidden(&mut self, key: &str, ty: Type, span: Span) -> LocalId {
        self.locals.push(Local { key: key.to_owned(), ty, extent: Extent::Never, span });
        LocalId(self.locals.len() - 1)
    }

    /// A new local, in scope from here on.
    pub fn bind(&mut self, key: &str, ty: Type, span: Span) -> LocalId {
        let local = self.hidden(key, ty, span);
        self.scope.push(local);
        local
    }

    /// Runs `work`, and then forgets the names that it bound.
    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (depth, lost) = (self.scope.len(), self.lost.clone());
        let result = work(self);
        self.scope.truncate(depth);
        self.lost = lost;
        result
    }

    pub fn visible(&self) -> impl Iterator<Item = &Local> {
        self.scope.iter().map(|local| &self.locals[local.0])
    }

    pub fn find_local(&self, key: &str) -> Option<LocalId> {
        self.scope.iter().rfind(|local| self.locals[local.0].key == key).copied()
    }

    /// The local whose field a bare name reads, and that field's position.
    pub fn bare_field(&self, key: &str) -> Option<(LocalId, usize)> {
        let local = self.subject_entry.filter(|_| self.find_local(key).is_none())?;
        Some((local, self.pack.fields(&self.locals[local.0].ty)?.index.get(key)?))
    }

    /// Notes that a fault lost a binding, so that its uses add none.
    pub fn lose(&mut self, key: &str) {
        if let Some(lost) = &mut self.lost {
            lost.push(key.to_owned());
        }
    }

    pub fn lose_every_name(&mut self) {
        self.lost = None;
    }

    pub fn is_lost(&self, key: &str) -> bool {
        self.lost.as_ref().is_none_or(|lost| lost.iter().any(|name| name == key))
    }

    /// Reports a fault, with advice.
    pub fn refuse<T>(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.report.add(code, span, message).help(help);
        None
    }

    /// An expression of exactly type `ty`.
    pub fn check(&mut self, ast: &Ast<'_>, ty: &Type) -> Option<Expr> {
        let expr = self.infer(ast, Want::Exactly(ty))?;
        self.coerce(expr, ty)
    }

    /// An expression of any integer type.
    pub fn integer(&mut self, ast: &Ast<'_>) -> Option<Expr> {
        let expr = self.infer(ast, Want::Like(&Type::INT))?;
        if matches!(expr.ty, Type::Int(_)) { Some(expr) } else { self.mismatch(&expr, &Type::INT) }
    }

    /// Checks every item, even after one has failed.
    pub fn each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut check: impl FnMut(&mut Self, I) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut checked = Some(Vec::new());
        for item in items {
            match (check(self, item), &mut checked) {
                (Some(item), Some(checked)) => checked.push(item),
                _ => checked = None,
            }
        }
        checked
    }

    /// An expression of whatever type it has, given what its place wants.
    pub fn infer(&mut self, ast: &Ast<'_>, want: Want<'_>) -> Option<Expr> {
        let expr = self.read(ast, want)?;
        self.report.meanings.phrase(ast.span, PhraseKind::Expression, &expr.ty);
        Some(expr)
    }

    fn read(&mut self, ast: &Ast<'_>, want: Want<'_>) -> Option<Expr> {
        let span = ast.span;
        if let Some(literal) = self.wanted_literal(ast, want) {
            return literal;
        }
        match &ast.kind {
            AstKind::Source(text, parsed) => self.source(text, parsed, span, want),
            AstKind::Word(scope, word) => self.word(*scope, *word, span, want),
            AstKind::Int(int) => self.int_literal(*int, span),
            AstKind::Bool(truth) => Some(literal(Value::Bool(*truth), Type::Bool, span)),
            AstKind::Decimal(digits) => self.decimal_literal(digits, span),
            AstKind::Percent(digits) => self.percent_literal(digits, span, want),
            AstKind::Text(text) => Some(match (want.required(), text.parse()) {
                (Some(Type::Char), Ok(c)) => literal(Value::Char(c), Type::Char, span),
                _ => literal(Value::Str(text.as_str().into()), Type::Str, span),
            }),
            AstKind::Call(scope, name, args) => self.call(*scope, *name, args, span, want),
            AstKind::Field(owner, name) => self.field(owner, *name, span),
            AstKind::Method(receiver, name, args) => self.method(receiver, *name, args, span, want),
            AstKind::List(elements) => self.list(elements, span, want),
            AstKind::Record(pairs, base) => self.record(pairs, base.as_deref(), span, want),
            AstKind::Template(parts) => self.template(parts, span),
            AstKind::Negate(operand) => self.negation(operand, span, want),
            AstKind::Not(operand) => Some(Expr::new(
                ExprKind::Not(Box::new(self.check(operand, &Type::Bool)?)),
                Type::Bool,
                span,
            )),
            AstKind::Binary(operator, left, right) => {
                self.binary(operator, left, right, span, want)
            }
            AstKind::If(condition, then, otherwise) => {
                self.conditional(condition, [then, otherwise], span, want)
            }
            AstKind::Closure(..) => self.refuse(
                Code::WrongType,
                span,
                "a closure can't stand here",
                "only the methods of collections, such as `.any` and `.filter`, take one",
            ),
            AstKind::Tuple(parts) => self.tuple(parts, span, want),
            AstKind::Let(..) => self.refuse(
                Code::ExpressionSyntax,
                span,
                "a `let` can't stand here",
                "it goes in the condition of an `if` or in a `when`, alone or joined by `&&`",
            ),
            AstKind::Unusable(node) => node.mismatch("an expression", self.report).and(None),
        }
    }

    /// `f'…'`.
    fn template(&mut self, parts: &[Ast<'_>], span: Span) -> Option<Expr> {
        let parts = self.each(parts, |checker, part| {
            let part = checker.infer(part, Want::Free)?;
            if part.ty.is_option() {
                checker.mismatch(&part, part.ty.required())
            } else {
                Some(part)
            }
        })?;
        Some(Expr::new(ExprKind::Format(parts), Type::Str, span))
    }

    /// A TOML string, which a designer may have meant as plain text or as a freely spelled name.
    fn source(
        &mut self,
        text: &str,
        parsed: &Result<Box<Ast<'_>>, Box<Diagnostic>>,
        span: Span,
        want: Want<'_>,
    ) -> Option<Expr> {
        let is_prose = match parsed {
            Ok(ast) => self.is_prose(ast),
            Err(fault) => {
                fault.code != Code::Limit
                    && !text.trim_start().starts_with(['\'', '('])
                    && !text.contains('{')
                    && !text.trim_start().starts_with("f'")
            }
        };
        let key = name::canonical(text);
        match (want.required(), parsed) {
            (Some(ty @ (Type::Str | Type::Char)), _)
                if is_prose && !self.report.is_excused(text) =>
            {
                self.note_gap(span, Want::Exactly(ty));
                let quoted = self
                    .pack
                    .value_text(&Value::Str(text.into()), &Type::Str)
                    .replace('\\', r"\\")
                    .replace('"', "\\\"");
                let nearest = name::closest(text, self.value_names())
                    .map(|name| format!("or did you mean `{name}`?"));
                let fault = self.report.add(
                    Code::ExpressionSyntax,
                    span,
                    "this string is read as an expression, not as text",
                );
                fault
                    .help(format!("for text, add single quotes: \"{quoted}\""))
                    .notes
                    .extend(nearest);
                None
            }
            (Some(ty), _)
                if is_prose
                    && key != text.trim()
                    && crate::resolve::lookup::position(self.pack, ty, &key).is_some() =>
            {
                self.refuse(
                    Code::UnknownName,
                    span,
                    "in an expression, a name is written as its key",
                    format!("write `{key}`"),
                )
            }
            (_, Ok(ast)) => self.infer(ast, want).inspect(|expr| self.refuse_range(text, expr)),
            (_, Err(fault)) => {
                self.report.push((**fault).clone());
                None
            }
        }
    }

    /// Whether an expression starts with no name that is known here, and so may not be meant as one.
    fn is_prose(&self, ast: &Ast<'_>) -> bool {
        match &ast.kind {
            AstKind::Word(None, word) => {
                word.text != "none"
                    && !self.is_lost(word.text)
                    && self.find_local(word.text).is_none()
                    && self.pack.find_const(word.text).is_none()
                    && self.removed_value(word.text, word.span).is_none()
                    && self.bare_field(word.text).is_none()
            }
            AstKind::Binary(_, first, _) | AstKind::Negate(first) | AstKind::Not(first) => {
                self.is_prose(first)
            }
            AstKind::Decimal(_) | AstKind::Percent(_) => true,
            _ => false,
        }
    }

    /// The names of the locals in scope and of the constants, as many as advice can afford to weigh.
    pub fn value_names(&self) -> impl Iterator<Item = &str> {
        self.visible()
            .map(|local| local.key.as_str())
            .chain(
                self.subject_entry
                    .iter()
                    .flat_map(|local| self.pack.field_list(&self.locals[local.0].ty))
                    .map(|field| field.key.as_str()),
            )
            .chain(self.pack.consts.iter().map(|constant| constant.key.as_str()))
            .take(NAMES_WEIGHED)
    }
}
