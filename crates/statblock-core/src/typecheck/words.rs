//! What a name in an expression means.

use super::checker::{Checker, Want, literal};
use super::coerce::converts;
use super::literals::has_exponent;
use crate::diagnostic::Code;
use crate::model::{ConstId, Expr, ExprKind, LocalId, Type, Value};
use crate::resolve::{Namespace, lookup, types};
use crate::source::Span;
use crate::syntax::{Ast, AstKind, Word, integer, is_dice, is_kept_or_percentile};

/// One thing that a bare word could be.
#[derive(Clone, Copy)]
enum Meaning {
    Local(LocalId),
    /// A field, by position, of a local.
    Field(LocalId, usize),
    Const(ConstId),
    /// An entry or enum value of the expected type.
    Key,
    Absent,
    Truth(bool),
    Int(i128),
    /// A number like `1e6`.
    Decimal,
    Roll,
    /// Every entry of a table, or value of a plain enum.
    All,
}

/// How much an expression says of its own type. Of two that must agree, the firmer is read first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Firmness {
    /// Nothing: a bare key, `none` or `[]`.
    Shapeless,
    /// It has a type, but can take another.
    Integer,
    Literal,
    /// A name, which may turn out ambiguous once a type is expected.
    Name,
    Settled,
}

impl Checker<'_> {
    pub fn firmness(&self, ast: &Ast<'_>) -> Firmness {
        match &ast.inner().kind {
            AstKind::Word(None, word) => match self.meanings(*word, None).first() {
                Some(Meaning::Local(_) | Meaning::Field(..) | Meaning::Const(_)) => Firmness::Name,
                Some(Meaning::Absent | Meaning::All) | None => Firmness::Shapeless,
                Some(_) => Firmness::Integer,
            },
            AstKind::Word(Some(scope), _) if scope.text == "option" => Firmness::Shapeless,
            AstKind::Record(_, None) => Firmness::Shapeless,
            AstKind::Tuple(parts) => {
                parts.iter().map(|part| self.firmness(part)).min().unwrap_or(Firmness::Shapeless)
            }
            AstKind::Call(None, name, _) if !self.is_function(*name) => Firmness::Shapeless,
            AstKind::Int(_) => Firmness::Integer,
            AstKind::Decimal(_) | AstKind::Text(_) | AstKind::Percent(_) => Firmness::Literal,
            AstKind::Negate(operand) => self.firmness(operand),
            AstKind::Binary("+" | "-" | "/", a, b) | AstKind::If(_, a, b) => {
                self.firmness(a).max(self.firmness(b))
            }
            AstKind::List(elements) => elements
                .iter()
                .map(|element| self.firmness(element))
                .max()
                .map_or(Firmness::Shapeless, |firmest| firmest.min(Firmness::Literal)),
            _ => Firmness::Settled,
        }
    }

    fn meanings(
        &self,
        Word { text: word, span }: Word<'_>,
        expected: Option<&Type>,
    ) -> Vec<Meaning> {
        let meanings = [
            self.find_local(word).map(Meaning::Local),
            self.known_field(word, span).map(|(local, field)| Meaning::Field(local, field)),
            self.known_const(word, span).map(Meaning::Const),
            expected.filter(|ty| self.knows_key(ty, word, span)).map(|_| Meaning::Key),
            (word == "none").then_some(Meaning::Absent),
            word.parse().ok().map(Meaning::Truth),
            integer(word).map(Meaning::Int),
            is_dice(word).then_some(Meaning::Roll),
        ];
        let meanings: Vec<Meaning> = meanings.into_iter().flatten().collect();
        if !meanings.is_empty() || self.removed_value(word, span).is_some() {
            return meanings;
        }
        // Later words give way to the writer's own names, but not to those of its overlays.
        let is_keyed = matches!(expected, Some(Type::Entry(_) | Type::Enum(_)));
        let is_all = self.enumerable(word).is_some()
            && expected.is_none_or(|ty| ty.element().is_some() || *ty == Type::Dice);
        let later = [
            has_exponent(word).then_some(Meaning::Decimal),
            is_kept_or_percentile(word).then_some(Meaning::Roll),
            is_all.then_some(Meaning::All),
        ];
        let later: Vec<Meaning> = later.into_iter().flatten().collect();
        // A base may rely on its overlays to declare a name.
        let awaited = [
            self.bare_field(word).map(|(local, at)| Meaning::Field(local, at)),
            self.pack.find_const(word).map(Meaning::Const),
            expected.and_then(|ty| lookup::position(self.pack, ty, word)).map(|_| Meaning::Key),
        ];
        let awaited: Vec<Meaning> = awaited.into_iter().flatten().collect();
        let is_known = !later.is_empty() && !is_keyed && (!is_all || self.knows_type(word, span));
        if is_known || awaited.is_empty() { later } else { awaited }
    }

    fn fits(&self, meaning: Meaning, want: Want<'_>) -> bool {
        let Some(wanted) = want.ty() else { return true };
        let ty = match meaning {
            Meaning::Local(local) => &self.locals[local.0].ty,
            Meaning::Field(local, field) => {
                &self.pack.field_list(&self.locals[local.0].ty)[field].ty
            }
            Meaning::Const(constant) => &self.pack[constant].ty,
            Meaning::Key | Meaning::All => return true,
            Meaning::Absent => return wanted.is_option(),
            Meaning::Truth(_) => &Type::Bool,
            Meaning::Decimal => &Type::Rational,
            Meaning::Int(_) | Meaning::Roll => &Type::INT,
        };
        converts(if let Want::Like(_) = want { ty.required() } else { ty }, wanted)
    }

    pub fn word(
        &mut self,
        scope: Option<Word<'_>>,
        word: Word<'_>,
        span: Span,
        want: Want<'_>,
    ) -> Option<Expr> {
        if let Some(scope) = scope {
            return self.scoped_word(scope, word, span, want);
        }
        let meanings = self.meanings(word, want.required());
        if meanings.is_empty()
            && let Some(among) = self.removed_value(word.text, word.span)
        {
            self.report_removed(among, word.text, word.span);
            return None;
        }
        let fitting: Vec<Meaning> =
            meanings.iter().copied().filter(|&meaning| self.fits(meaning, want)).collect();
        if let [first, second, ..] = fitting[..] {
            return self.ambiguous(word, [first, second], want);
        }
        match fitting.first().or(meanings.first()) {
            Some(Meaning::Local(local)) => {
                self.used.insert(*local);
                if word.text != "it" {
                    self.report.meanings.name(word.span, self.locals[local.0].span);
                }
                Some(Expr::new(ExprKind::Local(*local), self.locals[local.0].ty.clone(), span))
            }
            Some(Meaning::Field(local, field)) => {
                let owner =
                    Expr::new(ExprKind::Local(*local), self.locals[local.0].ty.clone(), span);
                lookup::field(self.pack, &owner.ty, word.text, word.span, self.report);
                let ty = self.pack.field_list(&owner.ty)[*field].ty.clone();
                Some(Expr::new(ExprKind::Field(Box::new(owner), *field), ty, span))
            }
            Some(Meaning::Const(constant)) => {
                self.use_const(*constant, word.span);
                Some(Expr::new(ExprKind::Const(*constant), self.pack[*constant].ty.clone(), span))
            }
            Some(Meaning::Key) => self.key(want.required()?, word, span),
            Some(Meaning::Absent) => self.absent(span, want),
            Some(Meaning::Truth(truth)) => Some(literal(Value::Bool(*truth), Type::Bool, span)),
            Some(Meaning::Int(int)) => self.int_literal(*int, span),
            Some(Meaning::Decimal) => self.decimal_literal(word.text, span),
            Some(Meaning::All) => self.all(word, span),
            Some(Meaning::Roll) => self.rolled_dice(word.text, span),
            None if self.own_rule(word).is_some() => self.refuse_uncalled(word),
            None => self.unknown_word(word, want),
        }
    }

    /// The table or plain enum of this name.
    pub fn enumerable(&self, key: &str) -> Option<Type> {
        types::declared(self.pack, key).filter(|ty| {
            matches!(ty, Type::Entry(_))
                || matches!(ty, Type::Enum(id) if self.pack[*id].is_plain())
        })
    }

    /// A list of every value of the type that `word` names.
    pub fn all(&mut self, word: Word<'_>, span: Span) -> Option<Expr> {
        let ty = types::find(self.pack, word.text, word.span, self.report)?;
        Some(Expr::new(ExprKind::All, Type::List(Box::new(ty)), span))
    }

    fn absent(&mut self, span: Span, want: Want<'_>) -> Option<Expr> {
        match want.ty() {
            Some(ty) => Some(literal(Value::None, ty.optional(), span)),
            None => self.refuse(
                Code::AmbiguousName,
                span,
                "nothing here says what this `none` is an option of",
                "give the binding a type: \"name: option<u8> = …\"",
            ),
        }
    }

    /// The entry or enum value of type `ty` that `word` names.
    fn key(&mut self, ty: &Type, word: Word<'_>, span: Span) -> Option<Expr> {
        let position = self.position(ty, word)?;
        if let Type::Enum(id) = ty
            && let Some(payload) = &self.pack[*id].variants[position].payload
        {
            if self.pack.is_inline(payload) {
                let fields = self.record(&[], None, span, Want::Exactly(payload))?;
                return Some(Expr::new(
                    ExprKind::Variant(position, Box::new(fields)),
                    ty.clone(),
                    span,
                ));
            }
            let message = format!("`{}` needs its `{}`", word.text, self.pack.type_text(payload));
            return self.refuse(
                Code::WrongType,
                span,
                message,
                format!("write `{}`", self.usage_of_variant(word.text, payload)),
            );
        }
        Some(literal(lookup::value(ty, position), ty.clone(), span))
    }

    /// The position of the entry or enum value that `word` names.
    pub fn position(&mut self, ty: &Type, word: Word<'_>) -> Option<usize> {
        let position = lookup::find(self.pack, ty, word.text, word.span, self.report);
        if position.is_none()
            && !self.report_removed(Namespace::Keys(ty.clone()), word.text, word.span)
        {
            self.note_gap(word.span, Want::Exactly(ty));
            lookup::report_unknown(self.pack, ty, word.text, word.span, self.report);
        }
        position
    }

    /// The table or enum before a `::`.
    pub fn scope_type(&mut self, scope: Word<'_>) -> Option<Type> {
        let ty = types::find(self.pack, scope.text, scope.span, self.report)
            .filter(|ty| !matches!(ty, Type::Struct(_)));
        if ty.is_none() {
            let message = format!("there is no table or enum `{}`", scope.text);
            self.report.unknown(
                Code::UnknownName,
                (scope.text, scope.span),
                message,
                types::declared_names(self.pack).filter(|name| *name != scope.text),
            );
        }
        ty
    }

    fn scoped_word(
        &mut self,
        scope: Word<'_>,
        word: Word<'_>,
        span: Span,
        want: Want<'_>,
    ) -> Option<Expr> {
        match (scope.text, self.pack.find_const(word.text)) {
            ("const", None) if self.report_removed(Namespace::Consts, word.text, word.span) => None,
            ("const", Some(constant)) => {
                self.use_const(constant, word.span);
                Some(Expr::new(ExprKind::Const(constant), self.pack[constant].ty.clone(), span))
            }
            ("option", _) if word.text == "none" => self.absent(span, want),
            _ => {
                let ty = self.scope_type(scope)?;
                self.key(&ty, word, span)
            }
        }
    }

    fn ambiguous(
        &mut self,
        word: Word<'_>,
        meanings: [Meaning; 2],
        want: Want<'_>,
    ) -> Option<Expr> {
        let name = word.text;
        let ty = want.required().map(|ty| self.pack.type_text(ty)).unwrap_or_default();
        let [first, second] = meanings.map(|meaning| match meaning {
            Meaning::Local(_) => {
                ("a parameter or binding".to_owned(), "rename the parameter or binding".to_owned())
            }
            Meaning::Field(owner, _) => {
                ("a field".to_owned(), format!("write `{}.{name}`", self.locals[owner.0].key))
            }
            Meaning::Const(_) => ("a constant".to_owned(), format!("write `const::{name}`")),
            Meaning::Key => (format!("a value of `{ty}`"), format!("write `{ty}::{name}`")),
            Meaning::Absent => ("no value".to_owned(), "write `option::none`".to_owned()),
            _ => ("a literal".to_owned(), "spell the literal another way".to_owned()),
        });
        let fault = self.report.add(
            Code::AmbiguousName,
            word.span,
            format!("`{name}` could be {} or {}", first.0, second.0),
        );
        fault.help(format!("{}, or {}", first.1, second.1));
        if let Meaning::Local(local) = meanings[0] {
            fault.related(self.locals[local.0].span, "bound here");
        }
        None
    }
}
