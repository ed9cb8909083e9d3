//! Holding an argument to its bounds where it is used whole, and not read part by part.

use super::Prover;
use super::extents::{self, trust};
use crate::diagnostic::Code;
use crate::limits::LIST_CAPACITY;
use crate::model::{
    Comparison, Expr, ExprKind, Extent, Field, Fold, Hold, Local, LocalId, Trust, Type, Value,
};

/// How many levels of lists and maps are held in a value that is used whole. Each level multiplies
/// the loops in the generated code.
const LIST_LEVELS: usize = 3;

/// Whether bounds that belong to a parameter, and not to a type, are still to be enforced.
fn has_loose_numbers(extent: &Extent) -> bool {
    match extent {
        Extent::Number(_, trust) | Extent::Exact(_, trust) => *trust == Trust::Foreign,
        Extent::Collection { element, .. } => has_loose_numbers(element),
        Extent::Tuple(parts) => parts.iter().any(has_loose_numbers),
        Extent::Never | Extent::Any(_) | Extent::Real(..) => false,
    }
}

/// The extent of a value once a [`Hold`] has been applied.
pub fn after_hold(extent: &Extent, ty: &Type) -> Extent {
    match (extent, ty.required()) {
        (Extent::Number(range, _), Type::Int(_)) => Extent::Number(*range, Trust::Proved),
        (Extent::Exact(range, _), _) => Extent::Exact(*range, Trust::Proved),
        (Extent::Tuple(parts), Type::Tuple(types)) => {
            Extent::Tuple(parts.iter().zip(types).map(|(part, ty)| after_hold(part, ty)).collect())
        }
        (Extent::Collection { len, storage, element, .. }, Type::Array(ty, _)) => {
            extents::collection(*len, *storage, after_hold(element, ty))
        }
        _ => extent.clone(),
    }
}

fn of_float(field: &Field) -> Option<Hold> {
    let bounds = &field.bounds;
    let is_bounded = matches!(field.ty.required(), Type::Float(_))
        && (bounds.min.is_some() || bounds.max.is_some());
    is_bounded.then(|| Hold::Number(bounds.min.clone(), bounds.max.clone()))
}

fn take(expr: &mut Expr) -> Box<Expr> {
    let stand_in = Expr::new(ExprKind::Literal(Value::None), expr.ty.clone(), expr.span);
    Box::new(std::mem::replace(expr, stand_in))
}

impl Prover<'_> {
    /// What makes a value keep its bounds, as far as that needs no list to be copied. It looks
    /// through this many levels of `lists` and maps.
    fn hold(&self, ty: &Type, extent: &Extent, lists: usize) -> Option<Hold> {
        let (pack, ty) = (self.pack, ty.required());
        let member = |at: usize, member: &Type| {
            let is_in_place = !pack.has_referred(member, pack.cycle(ty));
            let lists =
                if pack.is_referred(member.innermost(), pack.cycle(ty)) { 0 } else { lists };
            is_in_place.then(|| self.hold(member, &self.member(ty, at, Trust::Foreign), lists))?
        };
        let some = |holds: Vec<Option<Hold>>| {
            let holds: Vec<(usize, Hold)> =
                holds.into_iter().enumerate().filter_map(|(at, hold)| Some((at, hold?))).collect();
            (!holds.is_empty()).then_some(holds)
        };
        match (ty, extent) {
            _ if trust(extent) == Trust::Proved => None,
            (Type::Int(int), Extent::Number(range, _)) => {
                let end = |end: i128, of_type: i128| (end != of_type).then_some(Value::Int(end));
                Some(Hold::Number(end(range.min, int.range().min), end(range.max, int.range().max)))
            }
            (Type::Rational, Extent::Exact(range, _)) => Some(Hold::Number(
                Some(Value::Rational(range.min)),
                Some(Value::Rational(range.max)),
            )),
            (
                Type::List(inner) | Type::Map(_, inner),
                Extent::Collection { len, trust, element, .. },
            ) => {
                let most = (*trust == Trust::Foreign).then_some(len.max as usize);
                match lists.checked_sub(1).and_then(|lists| self.hold(inner, element, lists)) {
                    Some(hold) => Some(Hold::Prefix(most, Box::new(hold))),
                    None => most.map(Hold::Length),
                }
            }
            (Type::Array(element, _), _) => {
                Some(Hold::Elements(Box::new(self.hold(element, extent.element(), lists)?)))
            }
            (Type::Tuple(types), Extent::Tuple(parts)) => {
                some(types.iter().zip(parts).map(|(ty, part)| self.hold(ty, part, lists)).collect())
                    .map(Hold::Parts)
            }
            (Type::Struct(id), _) => {
                let held = |(at, field): (usize, &Field)| {
                    field
                        .rust
                        .is_none()
                        .then(|| of_float(field).or_else(|| member(at, &field.ty)))?
                };
                some(pack[*id].fields.iter().enumerate().map(held).collect()).map(Hold::Parts)
            }
            (Type::Enum(id), _) => {
                let payloads = pack[*id].variants.iter().enumerate();
                some(payloads.map(|(at, variant)| member(at, variant.payload.as_ref()?)).collect())
                    .map(Hold::Payloads)
            }
            _ => None,
        }
    }

    fn wrap(expr: &mut Expr, hold: Hold) {
        let (inner, ty, span) = (take(expr), expr.ty.clone(), expr.span);
        let extent = after_hold(&inner.extent, &ty);
        *expr = Expr { kind: ExprKind::Hold(inner, hold), ty, extent, span };
    }

    /// A new local for an element or the content of `whole`, and an expression that reads it.
    fn name_part(
        &mut self,
        key: &str,
        ty: &Type,
        extent: &Extent,
        whole: &Expr,
    ) -> (LocalId, Expr) {
        let (local, span) = (LocalId(self.locals.len()), whole.span);
        self.locals.push(Local {
            key: key.to_owned(),
            ty: ty.clone(),
            extent: Extent::Never,
            span,
        });
        self.bind(local, extent);
        (local, Expr::new(ExprKind::Local(local), ty.clone(), span))
    }

    /// Clamps a float that is read from a struct which Rust built.
    pub fn hold_float(&self, expr: &mut Expr) {
        if let ExprKind::Field(owner, at) = &expr.kind
            && trust(&owner.extent) == Trust::Foreign
            && let Some(hold) = self.pack.field_list(&owner.ty).get(*at).and_then(of_float)
        {
            Self::wrap(expr, hold);
        }
    }

    /// Holds the numbers that a pattern may test, where they are parts of an argument.
    pub fn hold_parts(&self, subject: &mut Expr) {
        if let Some(hold @ (Hold::Parts(_) | Hold::Payloads(_))) =
            self.hold(&subject.ty, &subject.extent, 0)
        {
            Self::wrap(subject, hold);
        }
    }

    /// Holds a proved expression that is returned or compared.
    pub fn hold_whole(&mut self, expr: &mut Expr) -> Option<()> {
        if !self.is_emitted
            || trust(&expr.extent) == Trust::Proved
            || matches!(expr.kind, ExprKind::Call(..))
        {
            return Some(());
        }
        let is_short = expr.extent.length().max <= LIST_CAPACITY.max as i128;
        match expr.ty.required().clone() {
            Type::List(element)
                if is_short && self.hold(&element, expr.extent.element(), 0).is_some() =>
            {
                self.hold_elements(expr, &element)?
            }
            ty => self
                .hold(&ty, &expr.extent, LIST_LEVELS)
                .into_iter()
                .for_each(|hold| Self::wrap(expr, hold)),
        }
        if *expr.ty.innermost() == Type::Dice || !has_loose_numbers(&expr.extent) {
            return Some(());
        }
        let help = if matches!(expr.ty.required(), Type::List(_)) && !is_short {
            "give it a `max_len`, so that it can be copied, or give what takes it the same bounds"
        } else {
            "read its numbers one by one, or give what takes it the same bounds"
        };
        self.report
            .add(
                Code::Overflow,
                expr.span,
                "the numbers in this can't be held to their bounds while it is used whole",
            )
            .help(help);
        None
    }

    /// Makes a list, or an option of one, a copy whose elements are held.
    fn hold_elements(&mut self, expr: &mut Expr, element: &Type) -> Option<()> {
        let (ty, span) = (expr.ty.clone(), expr.span);
        let kind = if let Type::Option(list) = &ty {
            let (local, mut content) = self.name_part("present", list, &expr.extent.clone(), expr);
            self.expr(&mut content)?;
            self.hold_elements(&mut content, element)?;
            let extent = content.extent.clone();
            let then = Box::new(Expr {
                kind: ExprKind::Some(Box::new(content)),
                ty: ty.clone(),
                extent,
                span,
            });
            ExprKind::AndThen { option: take(expr), local, then }
        } else {
            let (local, mut body) =
                self.name_part("element", element, &expr.extent.element().clone(), expr);
            self.expr(&mut body)?;
            self.hold_whole(&mut body)?;
            ExprKind::Fold { fold: Fold::Map, over: take(expr), local, body: Box::new(body) }
        };
        *expr = Expr::new(kind, ty, span);
        expr.extent = self.extent(expr)?;
        self.has_capacity(&expr.extent, &expr.ty, span)?;
        self.stage(expr)
    }

    /// Holds the proved operands that `expr` uses whole.
    pub fn hold_operands(&mut self, expr: &mut Expr) -> Option<()> {
        match &mut expr.kind {
            // The callee itself enforces the bounds of types, and those of its own parameters.
            ExprKind::Call(rule, args) => {
                for (arg, param) in args.iter_mut().zip(&self.pack[*rule].locals) {
                    let is_alike = arg.extent == param.extent
                        || (arg.ty.innermost() != arg.ty.required()
                            && arg.extent.element() == param.extent.element());
                    if has_loose_numbers(&arg.extent) && !is_alike {
                        self.hold_whole(arg)?;
                    }
                }
            }
            // A search needs no copy of the list.
            ExprKind::Has(list, wanted)
                if self.is_emitted
                    && let Type::List(element) = &list.ty
                    && self.hold(element, list.extent.element(), 0).is_some()
                    && !wanted.is_random(self.pack) =>
            {
                let (local, mut each) =
                    self.name_part("element", element, list.extent.element(), list);
                self.expr(&mut each)?;
                self.hold_whole(&mut each).and(self.hold_whole(wanted))?;
                let kind = ExprKind::Compare(Comparison::Equal, Box::new(each), take(wanted));
                let body = Box::new(Expr {
                    extent: Extent::Any(Trust::Proved),
                    ..Expr::new(kind, Type::Bool, list.span)
                });
                expr.kind = ExprKind::Fold { fold: Fold::Any, over: take(list), local, body };
            }
            ExprKind::Has(a, b) if matches!(a.ty, Type::List(_)) => {
                self.hold_whole(a).and(self.hold_whole(b))?
            }
            ExprKind::Compare(_, a, b)
                if a.extent != Extent::Never && b.extent != Extent::Never =>
            {
                self.hold_whole(a).and(self.hold_whole(b))?
            }
            _ => {}
        }
        Some(())
    }
}
