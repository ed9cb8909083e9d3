//! The five bodies and their rows.

use super::checker::{Checker, Want};
use super::coerce::{as_list, converts};
use super::patterns::Bound;
use super::words::Firmness;
use crate::diagnostic::Code;
use crate::limits::REROLLS;
use crate::model::{Body, Expr, ExprKind, MatchRow, Outcome, Row, RowHead, Type};
use crate::name::{KeyIndex, canonical};
use crate::resolve::bodies::BODIES;
use crate::resolve::form::Form;
use crate::resolve::named_list::NamedList;
use crate::resolve::{lookup, names};
use crate::source::Span;
use crate::syntax::keys::{self, Keys};
use crate::syntax::{Ast, AstKind, Kind, Node};

fn row_id(row: &Node<'_>) -> Option<(String, Span)> {
    let Node { kind: Kind::Str(id, _), span } = row.get("id")? else { return None };
    Some((canonical(id).into_owned(), *span))
}

/// How many lists deep an expression is written.
fn list_depth(ast: &Ast<'_>) -> usize {
    match &ast.inner().kind {
        AstKind::List(elements) | AstKind::Tuple(elements) => {
            1 + elements.iter().map(list_depth).max().unwrap_or(0)
        }
        AstKind::If(_, then, otherwise) => list_depth(then).max(list_depth(otherwise)),
        _ => 0,
    }
}

/// How many lists deep a value of a type is written.
fn type_depth(ty: &Type) -> usize {
    match ty {
        Type::List(_) | Type::Set(_) | Type::Tuple(_) | Type::Array(..) => {
            1 + ty.arguments().into_iter().map(type_depth).max().unwrap_or(0)
        }
        _ => 0,
    }
}

/// Whether an expression may be `none` as written.
fn has_none(ast: &Ast<'_>) -> bool {
    matches!(&ast.inner().kind, AstKind::If(_, a, b) if has_none(a) || has_none(b))
        || ast.word() == Some("none")
}

impl Checker<'_> {
    pub fn body(&mut self, form: &Form<'_>, returns: &Type, contested: &[Span]) -> Option<Body> {
        if form.get("rows").is_some() && BODIES.iter().all(|key| form.get(key).is_none()) {
            form.require("match", self.report)?;
        }
        let (kind, node) = form.one_of(&BODIES, self.report)?;
        if let Some(rows) = form.key_span("rows").filter(|_| kind != "match") {
            return self.refuse(
                Code::ClashingKeys,
                rows,
                format!("a rule can't have both `{kind}` and `rows`"),
                "`rows` go with `match`",
            );
        }
        if let Some(pick) = form.key_span("pick").filter(|_| kind != "one_of") {
            return self.refuse(
                Code::ClashingKeys,
                pick,
                format!("a rule can't have both `{kind}` and `pick`"),
                "`pick` goes with `one_of`",
            );
        }
        match kind {
            "value" => Some(Body::Value(self.check(&Ast::of(node), returns)?)),
            "match" => {
                let subject = self.infer(&Ast::of(node), Want::Free);
                form.require("rows", self.report)?;
                let ty = subject.as_ref().map(|subject| &subject.ty);
                let rows = self.rows(
                    form,
                    ("rows", &keys::MATCH_ROW),
                    contested,
                    &mut |checker, row, head| checker.match_row(row, head, ty, returns),
                );
                Some(Body::Match(subject?, rows?))
            }
            "first" => {
                let rows = self.rows(
                    form,
                    (kind, &keys::FIRST_ROW),
                    contested,
                    &mut |checker, row, head| checker.row(row, head, returns, Self::row_result),
                );
                Some(Body::First(rows?))
            }
            "one_of" => {
                let returns = if form.get("pick").is_some() {
                    self.listed(form, "pick", returns)?
                } else {
                    returns
                };
                let rows = self.rows(
                    form,
                    (kind, &keys::ONE_OF_ROW),
                    contested,
                    &mut |checker, row, head| checker.row(row, head, returns, Self::row_result),
                );
                self.one_of(rows?)
            }
            _ => {
                let element = self.listed(form, kind, returns)?;
                let rows = self.rows(
                    form,
                    (kind, &keys::ALL_OF_ROW),
                    contested,
                    &mut |checker, row, head| checker.row(row, head, element, Self::additions),
                );
                Some(Body::AllOf(rows?))
            }
        }
    }

    /// The rows under `key`, after the patches' edits.
    fn rows<T>(
        &mut self,
        form: &Form<'_>,
        (key, kind): (&str, &Keys),
        contested: &[Span],
        read: &mut dyn FnMut(&mut Self, &Form<'_>, RowHead) -> Option<T>,
    ) -> Option<Vec<T>> {
        let list = NamedList { noun: "row", name: row_id, add_replaces: true, contested }
            .apply(&form.all(key), self.report)?;
        let (mut ids, mut id_spans) = (KeyIndex::default(), Vec::new());
        self.each(list.elements, |checker, node| {
            let row = Form::of(kind, node, checker.report);
            let mut head = RowHead { id: None, about: row.about(checker.report), span: node.span };
            if let Some(node) = row.get("id") {
                let id = names::declare(
                    node.expect_str("a name", checker.report)?,
                    node.span,
                    checker.report,
                )?;
                if let Some(first) = ids.get(&id) {
                    checker.report.duplicate(
                        &format!("the row `{id}`"),
                        node.span,
                        id_spans[first],
                    );
                }
                ids.insert(&id, id_spans.len());
                id_spans.push(node.span);
                head.id = Some(id.into_owned());
            }
            checker.scoped(|checker| {
                if row.is_damaged() {
                    checker.lose("it");
                }
                read(checker, &row, head).filter(|_| !row.is_damaged())
            })
        })
    }

    /// The expression under `key`, if the form has one. The outer `None` is a fault.
    pub fn optional(&mut self, form: &Form<'_>, key: &str, ty: &Type) -> Option<Option<Expr>> {
        let Some(ast) = form.get(key).map(Ast::of) else { return Some(None) };
        let expr = match ty {
            _ if key == "when" => self.condition(&ast),
            &Type::INT => self.integer(&ast),
            _ => self.check(&ast, ty),
        };
        expr.map(Some)
    }

    fn match_row(
        &mut self,
        row: &Form<'_>,
        head: RowHead,
        subject: Option<&Type>,
        returns: &Type,
    ) -> Option<MatchRow> {
        let (node, mut bound) = (row.require("on", self.report), Bound::default());
        let on = node.zip(subject).and_then(|(node, ty)| self.pattern(node, ty, &mut bound));
        if let (None, Some(Node { kind: Kind::Str(text, _), .. })) = (&on, node) {
            text.split(['(', ')', '{', '}', ',', '=', ':']).for_each(|name| self.lose(name.trim()));
        }
        let when = self.optional(row, "when", &Type::Bool);
        let outcome = match row.one_of(&["then", "reroll"], self.report)? {
            ("then", then) => Outcome::Then(self.row_result(&Ast::of(then), returns)?),
            (_, reroll) => Outcome::Reroll(self.reroll(reroll)?),
        };
        let row = MatchRow { head, on: on?, on_span: node?.span, when: when?, outcome };
        bound.all.extend(row.when.iter().flat_map(Expr::bound));
        self.check_bindings_used(&bound.all).map(|()| row)
    }

    fn reroll(&mut self, node: &Node<'_>) -> Option<u32> {
        match node.expect_int(self.report)? {
            ..=0 => self.refuse(
                Code::OutOfBounds,
                node.span,
                "`reroll` must be at least 1",
                "it is the most times that this row rerolls",
            ),
            times if times <= REROLLS.max as i128 => Some(times as u32),
            _ => {
                self.report.past_limit(REROLLS, node.span, "this row");
                None
            }
        }
    }

    fn row(
        &mut self,
        row: &Form<'_>,
        head: RowHead,
        ty: &Type,
        then: fn(&mut Self, &Ast<'_>, &Type) -> Option<Expr>,
    ) -> Option<Row> {
        let from = self.from(row);
        let when = self.optional(row, "when", &Type::Bool);
        let chance = self.optional(row, "chance", &Type::Chance);
        let [weight, times] = ["weight", "times"].map(|key| {
            let count = match row.get(key) {
                Some(weight) if key == "weight" => Some(self.weight(&Ast::of(weight))?),
                _ => self.optional(row, key, &Type::INT)?,
            };
            Some(count.inspect(|count| self.refuse_small_quotient(key, count)))
        });
        let node = row.require("then", self.report)?;
        let then = then(self, &Ast::of(node), ty)?;
        self.check_bindings_used(&when.as_ref()?.as_ref().map(Expr::bound).unwrap_or_default())?;
        Some(Row {
            head,
            from: from?,
            when: when?,
            chance: chance?,
            weight: weight?,
            times: times?,
            then,
        })
    }

    fn weight(&mut self, ast: &Ast<'_>) -> Option<Expr> {
        let weight = self.number(ast, &Type::INT)?;
        if let Type::Float(_) = weight.ty {
            self.mismatch(&weight, &Type::INT)
        } else {
            Some(weight)
        }
    }

    /// The type of the elements of `returns`, which must be a list in a rule with `key`.
    fn listed<'t>(&mut self, form: &Form<'_>, key: &str, returns: &'t Type) -> Option<&'t Type> {
        if let Type::List(element) = returns {
            return Some(element);
        }
        let help =
            format!("write `returns = \"list<{}>\"`", self.pack.type_text(returns.innermost()));
        self.refuse(
            Code::WrongType,
            form.get("returns").map_or(form.key_span(key)?, |returns| returns.span),
            format!("a rule with `{key}` returns a list"),
            help,
        )
    }

    /// The `then` of a row that is chosen alone. One element serves for a list of it.
    fn row_result(&mut self, ast: &Ast<'_>, returns: &Type) -> Option<Expr> {
        let Type::List(element) = returns.required() else { return self.check(ast, returns) };
        let is_key = |word: &str| {
            word != "none"
                && self.enumerable(word).is_none()
                && lookup::position(self.pack, element, word).is_some()
        };
        let is_element =
            ast.word().is_some_and(is_key) && self.firmness(ast) == Firmness::Shapeless;
        let expr = self.infer(ast, Want::Exactly(if is_element { element } else { returns }))?;
        let expr = match expr.ty.element() {
            None if converts(&expr.ty, element) => {
                let span = expr.span;
                Expr::new(
                    ExprKind::List(vec![self.coerce(expr, element)?]),
                    returns.required().clone(),
                    span,
                )
            }
            _ => expr,
        };
        self.coerce(expr, returns)
    }

    /// A `then` of `all_of`: one element, an option, or a collection of them.
    fn additions(&mut self, ast: &Ast<'_>, element: &Type) -> Option<Expr> {
        if list_depth(ast) > type_depth(element) {
            let list = Type::List(Box::new(element.clone()));
            let optional = list.optional();
            // One branch of an `if` may be an option without being written as `none`.
            let expr =
                self.infer(ast, Want::Like(if has_none(ast) { &optional } else { &list }))?;
            let ty = if expr.ty.is_option() { &optional } else { &list };
            return self.coerce(expr, ty);
        }
        let optional = element.optional();
        let expr = self.infer(ast, Want::Like(if has_none(ast) { &optional } else { element }))?;
        let expr = match &expr.ty {
            Type::Array(inner, _) if **inner == *element => as_list(expr),
            _ => expr,
        };
        if !converts(expr.ty.required(), element) && expr.ty.required().element() == Some(element) {
            return Some(expr);
        }
        let ty = if expr.ty.is_option() { &optional } else { element };
        self.coerce(expr, ty)
    }

    /// Tells weights from chances, which the prover turns into shares.
    fn one_of(&mut self, rows: Vec<Row>) -> Option<Body> {
        let Some(first_chance) =
            rows.iter().find_map(|row| row.chance.as_ref().map(|chance| chance.span))
        else {
            let weights = || rows.iter().filter_map(|row| row.weight.as_ref());
            if weights().any(|weight| weight.ty == Type::Rational) {
                weights().for_each(|weight| self.refuse_quotients(weight));
            }
            return Some(Body::OneOf(rows));
        };
        if let Some(weight) = rows.iter().find_map(|row| row.weight.as_ref()) {
            let fault = self.report.add(
                Code::ClashingKeys,
                weight.span,
                "weights and chances don't mix in `one_of`",
            );
            fault
                .related(first_chance, "a chance")
                .help("give every row a weight, or every row a chance");
            return None;
        }
        self.each(rows.iter().zip(1..), |checker, (row, number)| {
            checker.row_of_chances(row, number == rows.len())
        })?;
        Some(Body::OneOfChances(rows, Vec::new()))
    }

    /// Refuses what would keep the chances of a `one_of` from being summed.
    fn row_of_chances(&mut self, row: &Row, is_last: bool) -> Option<()> {
        let is_fixed =
            |chance: &Expr| matches!(chance.kind, ExprKind::Literal(_) | ExprKind::Const(_));
        let (code, span, message, help) = match &row.chance {
            _ if row.when.is_some() || row.from.is_some() => (
                Code::ClashingKeys,
                row.when.as_ref().map_or(row.head.span, |when| when.span),
                "a `one_of` with chances takes no `when` or `from`, since they must sum to 1",
                "use weights",
            ),
            None if !is_last => (
                Code::MissingKey,
                row.head.span,
                "this row needs a `chance`",
                "only the last row can take the rest",
            ),
            Some(chance) if !is_fixed(chance) => (
                Code::NotConstant,
                chance.span,
                "a chance in `one_of` must be a literal or a constant",
                "use weights",
            ),
            _ => return Some(()),
        };
        self.refuse(code, span, message, help)
    }
}
