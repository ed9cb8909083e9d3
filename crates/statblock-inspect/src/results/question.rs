//! Queries about the list that a call gives, which the evaluator answers without listing lists.

use statblock_core::model::{
    Comparison, Expr, ExprKind, Extent, Fold, Local, LocalId, Logic, Model, Pattern, Query, RuleId,
    Type, Value,
};
use statblock_core::source::Span;

use super::held::count_field;
use crate::{EntryId, types_in};

/// Types may hold themselves, so a query can't follow them to the end.
const DEEPEST: usize = 6;

/// How long the list is.
pub fn length(model: &Model, rule: RuleId, args: &[Value]) -> Query {
    let query = about_call(model, rule, args, &|builder, call| {
        builder.of_content(call, Value::Int(0), &|_, list| {
            Some(node(ExprKind::Len(list.into()), Type::INT))
        })
    });
    query.expect("a list has a length")
}

/// Whether it holds any of `entries`, which are of one table, if the language can ask that.
pub fn holds(model: &Model, rule: RuleId, args: &[Value], entries: &[EntryId]) -> Option<Query> {
    about_call(model, rule, args, &|builder, call| builder.holds(call, entries, 0))
}

/// The list with only those elements that hold any of `entries`, if the language can ask that.
pub fn part_with(
    model: &Model,
    rule: RuleId,
    args: &[Value],
    entries: &[EntryId],
) -> Option<Query> {
    about_call(model, rule, args, &|builder, call| {
        builder.of_content(call, Value::List([].into()), &|builder, list| {
            let (ty, (local, element)) = (list.ty.clone(), builder.local(list.ty.element()?));
            let body = builder.holds(element, entries, 1)?.into();
            Some(node(ExprKind::Fold { fold: Fold::Filter, over: list.into(), local, body }, ty))
        })
    })
}

/// How many of `entry` it has, as [`Held`](super::Held) counts them, unless its elements have
/// counts or lists of their own inside them.
pub fn quantity(model: &Model, rule: RuleId, args: &[Value], entry: EntryId) -> Option<Query> {
    about_call(model, rule, args, &|builder, call| {
        builder.of_content(call, Value::Int(0), &|builder, list| builder.quantity(list, entry))
    })
}

fn about_call(model: &Model, id: RuleId, args: &[Value], ask: Ask) -> Option<Query> {
    let rule = &model[id];
    let args = args.iter().zip(&rule.locals).map(|(arg, param)| literal(arg.clone(), &param.ty));
    let call = node(ExprKind::Call(id, args.collect()), rule.returns.clone());
    let mut builder = Builder { model, locals: Vec::new() };
    let expr = ask(&mut builder, call)?;
    Some(Query::new(builder.locals, expr))
}

fn node(kind: ExprKind, ty: Type) -> Expr {
    Expr::new(kind, ty, Span::default())
}

fn literal(value: Value, ty: &Type) -> Expr {
    node(ExprKind::Literal(value), ty.clone())
}

fn field(owner: &Expr, position: usize, ty: &Type) -> Expr {
    node(ExprKind::Field(owner.clone().into(), position), ty.clone())
}

/// Whether `subject` is one of `values`.
fn is_among(subject: &Expr, values: impl Iterator<Item = Value>) -> Expr {
    let list = literal(Value::List(values.collect()), &Type::List(subject.ty.clone().into()));
    node(ExprKind::Has(list.into(), subject.clone().into()), Type::Bool)
}

/// Whether any of `conditions` holds, unless one of them couldn't be made.
fn any(conditions: impl Iterator<Item = Option<Expr>>) -> Option<Expr> {
    let either =
        |a: Expr, b: Expr| node(ExprKind::Logic(Logic::Or, a.into(), b.into()), Type::Bool);
    let any = conditions.collect::<Option<Vec<_>>>()?.into_iter().reduce(either);
    Some(any.unwrap_or_else(|| literal(Value::Bool(false), &Type::Bool)))
}

/// Makes an expression about the one that it is given.
type Ask<'a> = &'a dyn Fn(&mut Builder, Expr) -> Option<Expr>;

/// A query that is being built.
struct Builder<'m> {
    model: &'m Model,
    locals: Vec<Local>,
}

impl Builder<'_> {
    fn local(&mut self, ty: &Type) -> (LocalId, Expr) {
        let id = LocalId(self.locals.len());
        let (key, span) = (String::new(), Span::default());
        self.locals.push(Local { key, ty: ty.clone(), extent: Extent::Never, span });
        (id, node(ExprKind::Local(id), ty.clone()))
    }

    /// What `ask` makes of `subject`, or of its content if it is an option, or else `absent`.
    fn of_content(&mut self, subject: Expr, absent: Value, ask: Ask) -> Option<Expr> {
        if !subject.ty.is_option() {
            return ask(self, subject);
        }
        let (local, content) = self.local(subject.ty.required());
        let answer = ask(self, content)?;
        let ty = answer.ty.clone();
        let then = node(ExprKind::Some(answer.into()), ty.optional()).into();
        let option = node(ExprKind::AndThen { option: subject.into(), local, then }, ty.optional());
        Some(node(ExprKind::Or(option.into(), literal(absent, &ty).into()), ty))
    }

    fn can_hold(&self, ty: &Type, entry: EntryId) -> bool {
        types_in(self.model, ty).contains(&&Type::Entry(entry.table))
    }

    fn quantity(&mut self, list: Expr, entry: EntryId) -> Option<Expr> {
        let (local, element) = self.local(list.ty.element()?);
        let adds_up = |ty: &Type| ty.element().is_some() || matches!(ty, Type::Array(..));
        let multiplies = |ty: &Type| adds_up(ty) || count_field(self.model, ty).is_some();
        let mut inner = types_in(self.model, element.ty.required()).into_iter().skip(1);
        if adds_up(element.ty.required())
            || inner.any(|ty| multiplies(ty) && self.can_hold(ty, entry))
        {
            return None;
        }
        let count = match count_field(self.model, &element.ty) {
            Some(position) => field(&element, position, &Type::INT),
            None => literal(Value::Int(1), &Type::INT),
        };
        let (holds, zero) = (self.holds(element, &[entry], 1)?, literal(Value::Int(0), &Type::INT));
        let body = node(ExprKind::If(holds.into(), count.into(), zero.into()), Type::INT).into();
        Some(node(ExprKind::Fold { fold: Fold::Sum, over: list.into(), local, body }, Type::INT))
    }

    fn holds(&mut self, subject: Expr, entries: &[EntryId], depth: usize) -> Option<Expr> {
        if depth > DEEPEST {
            return None;
        }
        self.of_content(subject, Value::Bool(false), &|builder, content| {
            builder.content_holds(content, entries, depth + 1)
        })
    }

    fn content_holds(&mut self, subject: Expr, entries: &[EntryId], depth: usize) -> Option<Expr> {
        let (model, sample) = (self.model, entries[0]);
        let references = || entries.iter().map(|entry| Value::Entry(entry.position));
        match &subject.ty {
            ty if !self.can_hold(ty, sample) => any(std::iter::empty()),
            Type::Entry(_) => Some(is_among(&subject, references())),
            Type::List(element) | Type::Set(element) => {
                let (local, element) = self.local(element);
                let body = self.holds(element, entries, depth)?.into();
                let any = ExprKind::Fold { fold: Fold::Any, over: subject.into(), local, body };
                Some(node(any, Type::Bool))
            }
            Type::Struct(_) | Type::Tuple(_) | Type::Array(..) => {
                let types = model.part_types(&subject.ty);
                let named = self.any_part_holds(&subject, types, entries, depth)?;
                let Some(position) = count_field(model, &subject.ty) else { return Some(named) };
                let (count, zero) =
                    (field(&subject, position, &Type::INT), literal(Value::Int(0), &Type::INT));
                let some = ExprKind::Compare(Comparison::NotEqual, count.into(), zero.into());
                let both = ExprKind::Logic(Logic::And, named.into(), node(some, Type::Bool).into());
                Some(node(both, Type::Bool))
            }
            Type::Enum(id) => {
                let mut conditions = Vec::new();
                for (at, variant) in model[*id].variants.iter().enumerate() {
                    let payload = variant.payload.as_ref();
                    let Some(ty) = payload.filter(|ty| self.can_hold(ty, sample)) else { continue };
                    let (local, payload) = self.local(ty);
                    let pattern = Pattern::Variant(at, Some(Pattern::Bind(local).into()));
                    let fits = node(ExprKind::Is(subject.clone().into(), pattern), Type::Bool);
                    let holds = self.holds(payload, entries, depth)?;
                    let otherwise = literal(Value::Bool(false), &Type::Bool);
                    let both = ExprKind::If(fits.into(), holds.into(), otherwise.into());
                    conditions.push(Some(node(both, Type::Bool)));
                }
                any(conditions.into_iter())
            }
            _ => None,
        }
    }

    /// Whether a field of a struct or tuple, whose fields have these types, holds any of `entries`.
    fn any_part_holds(
        &mut self,
        subject: &Expr,
        types: Vec<&Type>,
        entries: &[EntryId],
        depth: usize,
    ) -> Option<Expr> {
        let mut conditions = Vec::new();
        for (position, ty) in types.into_iter().enumerate() {
            if self.can_hold(ty, entries[0]) {
                conditions.push(self.holds(field(subject, position, ty), entries, depth));
            }
        }
        any(conditions.into_iter())
    }
}
