//! Expressions about the result of a call, which the evaluator answers without listing lists.

use statblock_core::model::{
    Comparison, Expr, ExprKind, Extent, Fold, Local, LocalId, Logic, Pack, Type, Value,
};
use statblock_core::source::Span;

use super::held::count_field;
use super::{EntryId, types_in};

pub fn node(kind: ExprKind, ty: Type) -> Expr {
    Expr::new(kind, ty, Span::default())
}

pub fn literal(value: Value, ty: &Type) -> Expr {
    node(ExprKind::Literal(value), ty.clone())
}

/// An expression about a call that is being built.
pub struct Question<'p> {
    pub pack: &'p Pack,
    pub locals: Vec<Local>,
}

impl Question<'_> {
    /// Types may hold themselves, so a question can't follow them to the end.
    const DEEPEST: usize = 6;

    fn local(&mut self, ty: &Type) -> (LocalId, Expr) {
        let id = LocalId(self.locals.len());
        let (key, span) = (String::new(), Span::default());
        self.locals.push(Local { key, ty: ty.clone(), extent: Extent::Never, span });
        (id, node(ExprKind::Local(id), ty.clone()))
    }

    /// What `ask` makes of `subject`, or of its content if it is an option, or else `absent`.
    pub fn of_content(
        &mut self,
        subject: Expr,
        absent: Value,
        ask: &dyn Fn(&mut Self, Expr) -> Option<Expr>,
    ) -> Option<Expr> {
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

    /// How many of `entry` a list has, as [`Held`](super::Held) counts them, unless its
    /// elements have counts or lists of their own inside them.
    pub fn quantity(&mut self, list: Expr, entry: EntryId) -> Option<Expr> {
        self.of_content(list, Value::Int(0), &|this, list| {
            let (local, element) = this.local(list.ty.element()?);
            let mut inner = types_in(this.pack, element.ty.required()).into_iter().skip(1);
            let multiplies =
                |ty: &Type| ty.element().is_some() || count_field(this.pack, ty).is_some();
            if inner.any(|ty| {
                multiplies(ty) && types_in(this.pack, ty).contains(&&Type::Entry(entry.table))
            }) {
                return None;
            }
            let count = match count_field(this.pack, &element.ty) {
                Some(at) => node(ExprKind::Field(element.clone().into(), at), Type::INT),
                None => literal(Value::Int(1), &Type::INT),
            };
            let (holds, zero) =
                (this.holds(element, entry, 1)?, literal(Value::Int(0), &Type::INT));
            let body =
                node(ExprKind::If(holds.into(), count.into(), zero.into()), Type::INT).into();
            Some(node(
                ExprKind::Fold { fold: Fold::Sum, over: list.into(), local, body },
                Type::INT,
            ))
        })
    }

    /// Whether `subject` is or holds `entry`, if the language can ask that.
    pub fn holds(&mut self, subject: Expr, entry: EntryId, depth: usize) -> Option<Expr> {
        let (pack, wanted) = (self.pack, Type::Entry(entry.table));
        let can_hold = |ty: &Type| types_in(pack, ty).contains(&&wanted);
        let no = || literal(Value::Bool(false), &Type::Bool);
        let either =
            |a: Expr, b: Expr| node(ExprKind::Logic(Logic::Or, a.into(), b.into()), Type::Bool);
        let equals = |subject: &Expr, value| {
            let value = literal(value, &subject.ty).into();
            node(ExprKind::Compare(Comparison::Equal, subject.clone().into(), value), Type::Bool)
        };
        if depth > Self::DEEPEST {
            return None;
        }
        self.of_content(subject, Value::Bool(false), &|this, subject| match &subject.ty {
            Type::Entry(_) => Some(equals(&subject, Value::Entry(entry.position))),
            Type::List(element) | Type::Set(element) => {
                let (local, element) = this.local(element);
                let body = this.holds(element, entry, depth + 1)?.into();
                let any = ExprKind::Fold { fold: Fold::Any, over: subject.into(), local, body };
                Some(node(any, Type::Bool))
            }
            Type::Struct(id) => {
                let fields = pack[*id].fields.iter().enumerate();
                let named = fields.filter(|(_, field)| can_hold(&field.ty)).try_fold(
                    no(),
                    |any, (at, field)| {
                        let part =
                            node(ExprKind::Field(subject.clone().into(), at), field.ty.clone());
                        Some(either(any, this.holds(part, entry, depth + 1)?))
                    },
                )?;
                let Some(at) = count_field(pack, &subject.ty) else { return Some(named) };
                let count = node(ExprKind::Field(subject.clone().into(), at), Type::INT);
                let some = node(ExprKind::Not(equals(&count, Value::Int(0)).into()), Type::Bool);
                Some(node(ExprKind::Logic(Logic::And, named.into(), some.into()), Type::Bool))
            }
            Type::Enum(id) => {
                let payloads = pack[*id].variants.iter().enumerate();
                let payloads = payloads.filter_map(|(at, v)| Some((at, v.payload.as_ref()?)));
                payloads.filter(|(_, ty)| can_hold(ty)).try_fold(no(), |any, (at, ty)| {
                    let value = Value::Variant(at, Some(Value::Entry(entry.position).into()));
                    (*ty.required() == wanted).then(|| either(any, equals(&subject, value)))
                })
            }
            _ => None,
        })
    }
}
