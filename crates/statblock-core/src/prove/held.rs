//! Holding an argument to its bounds where it is used whole, and not read part by part.

use super::Prover;
use super::extents::{self, trust};
use crate::diagnostic::Code;
use crate::limits::LIST_CAPACITY;
use crate::model::{
    Bounds, Comparison, Expr, ExprKind, Extent, Field, Float, Fold, Hold, Local, LocalId, Storage,
    Trust, Type, Value,
};

/// How many levels of lists and maps are held in a value that is used whole. Each level multiplies
/// the loops in the generated code.
const LIST_LEVELS: usize = 3;

/// Whether bounds that belong to a parameter, and not to a type, are still to be enforced.
fn has_loose_numbers(extent: &Extent) -> bool {
    match extent {
        Extent::Number(_, trust) | Extent::Exact(_, trust) | Extent::Real(.., trust) => {
            *trust == Trust::Foreign
        }
        Extent::Collection { element, .. } => has_loose_numbers(element),
        Extent::Tuple(parts) => parts.iter().any(has_loose_numbers),
        Extent::Never | Extent::Any(_) => false,
    }
}

/// The extent of a value once a [`Hold`] has been applied.
pub fn after_hold(extent: &Extent, ty: &Type, hold: &Hold) -> Extent {
    match (extent, ty.required(), hold) {
        (Extent::Number(range, _), Type::Int(_), _) => Extent::Number(*range, Trust::Proved),
        (Extent::Exact(range, _), ..) => Extent::Exact(*range, Trust::Proved),
        (Extent::Real(..) | Extent::Any(_), Type::Float(_), Hold::Number(min, max)) => {
            let bounds = Bounds { min: min.clone(), max: max.clone(), ..Bounds::NONE };
            extents::of_float(&bounds, Trust::Proved)
        }
        (Extent::Tuple(parts), Type::Tuple(types), Hold::Parts(holds)) => {
            let mut parts = parts.clone();
            holds
                .iter()
                .for_each(|(at, hold)| parts[*at] = after_hold(&parts[*at], &types[*at], hold));
            Extent::Tuple(parts)
        }
        (
            Extent::Collection { len, storage, element, .. },
            Type::Array(ty, _),
            Hold::Elements(hold),
        ) => extents::collection(*len, *storage, after_hold(element, ty, hold)),
        _ => extent.clone(),
    }
}

/// What clamps a float from Rust to the ends that are declared for it.
fn between(min: Float, max: Float) -> Hold {
    let end = |end: Float| end.get().is_finite().then_some(Value::Float(end));
    Hold::Number(end(min), end(max))
}

/// What clamps the floats that a value has in place to `bounds`, where its extent may pass those.
fn of_floats(extent: &Extent, ty: &Type, bounds: &Bounds) -> Option<Hold> {
    match (ty.required(), extent) {
        (Type::Float(_), _) => (!extents::float_fits(extent, bounds))
            .then(|| Hold::Number(bounds.min.clone(), bounds.max.clone())),
        (Type::Array(ty, _), _) => {
            Some(Hold::Elements(Box::new(of_floats(extent.element(), ty, &bounds.of_elements())?)))
        }
        (Type::Tuple(types), Extent::Tuple(parts)) => {
            let held = |at: usize| of_floats(&parts[at], &types[at], bounds.of_part(at));
            by_position((0..parts.len()).map(held).collect()).map(Hold::Parts)
        }
        _ => None,
    }
}

/// The holds that there are, each with its position, unless there are none.
fn by_position(holds: Vec<Option<Hold>>) -> Option<Vec<(usize, Hold)>> {
    let holds = holds.into_iter().enumerate().filter_map(|(at, hold)| Some((at, hold?)));
    Some(Vec::from_iter(holds)).filter(|holds| !holds.is_empty())
}

fn take(expr: &mut Expr) -> Box<Expr> {
    let stand_in = Expr::new(ExprKind::Literal(Value::None), expr.ty.clone(), expr.span);
    Box::new(std::mem::replace(expr, stand_in))
}

impl Prover<'_> {
    /// What makes a value keep its bounds, as far as that needs no list to be copied. `lists` is
    /// how many levels of lists and maps it looks into.
    fn hold(&self, ty: &Type, extent: &Extent, lists: usize) -> Option<Hold> {
        let (pack, ty) = (self.pack, ty.required());
        let member = |at: usize, member: &Type| {
            let is_in_place = !pack.has_referred(member, pack.cycle(ty));
            let lists =
                if pack.is_referred(member.innermost(), pack.cycle(ty)) { 0 } else { lists };
            is_in_place.then(|| self.hold(member, &self.member(ty, at, Trust::Foreign), lists))?
        };
        match (ty, extent) {
            _ if trust(extent) == Trust::Proved => None,
            (Type::Int(int), Extent::Number(range, _)) => {
                let end = |end: i128, of_type: i128| (end != of_type).then_some(Value::Int(end));
                Some(Hold::Number(end(range.min, int.range().min), end(range.max, int.range().max)))
            }
            (Type::Float(_), Extent::Real(min, max, _)) => Some(between(*min, *max)),
            (Type::Rational, Extent::Exact(range, _)) => Some(Hold::Number(
                Some(Value::Rational(range.min)),
                Some(Value::Rational(range.max)),
            )),
            (
                Type::List(inner) | Type::Map(_, inner),
                Extent::Collection { len, trust, storage, element },
            ) => {
                let most = (*trust == Trust::Foreign).then_some(len.max as usize);
                let can_end_early = *storage != Storage::Inline && len.min == 0;
                match lists
                    .checked_sub(1)
                    .filter(|_| can_end_early)
                    .and_then(|lists| self.hold(inner, element, lists))
                {
                    Some(hold) => Some(Hold::Prefix(most, Box::new(hold))),
                    None => most.map(Hold::Length),
                }
            }
            (Type::Array(element, _), _) => {
                Some(Hold::Elements(Box::new(self.hold(element, extent.element(), lists)?)))
            }
            (Type::Tuple(types), Extent::Tuple(parts)) => by_position(
                types.iter().zip(parts).map(|(ty, part)| self.hold(ty, part, lists)).collect(),
            )
            .map(Hold::Parts),
            (Type::Struct(id), _) => {
                let held = |(at, field): (usize, &Field)| {
                    field.rust.is_none().then(|| member(at, &field.ty))?
                };
                by_position(pack[*id].fields.iter().enumerate().map(held).collect())
                    .map(Hold::Parts)
            }
            (Type::Enum(id), _) => {
                let payloads = pack[*id].variants.iter().enumerate();
                by_position(
                    payloads.map(|(at, variant)| member(at, variant.payload.as_ref()?)).collect(),
                )
                .map(Hold::Payloads)
            }
            _ => None,
        }
    }

    fn wrap(expr: &mut Expr, hold: Hold) {
        let (inner, ty, span) = (take(expr), expr.ty.clone(), expr.span);
        let extent = after_hold(&inner.extent, &ty, &hold);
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

    /// Clamps a float that is read from what Rust has passed.
    pub fn hold_float(expr: &mut Expr) {
        if let Extent::Real(min, max, Trust::Foreign) = expr.extent {
            expr.extent = Extent::Any(Trust::Proved);
            Self::wrap(expr, between(min, max));
        }
    }

    /// Clamps the floats that a rule computes for a field or a payload. A constant is left to be refused.
    fn hold_member(&self, value: &mut Expr, bounds: &Bounds) {
        if let Some(hold) = of_floats(&value.extent, &value.ty, bounds)
            && self.constant(value).is_none()
        {
            Self::wrap(value, hold);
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
        // A short list is copied, with each element held. A list of lists can't be, since a copy
        // lives on the stack and its elements must be borrowed.
        let is_nested = matches!(expr.extent.element(), Extent::Collection { .. });
        let lists = if is_nested { 0 } else { LIST_LEVELS };
        match expr.ty.required().clone() {
            Type::List(element)
                if is_short && self.hold(&element, expr.extent.element(), lists).is_some() =>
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
            ExprKind::Struct(values) => {
                for (value, field) in values.iter_mut().zip(self.pack.field_list(&expr.ty)) {
                    self.hold_member(value, &field.bounds);
                }
            }
            ExprKind::Variant(position, payload) if let Type::Enum(id) = expr.ty => {
                self.hold_member(payload, &self.pack[id].variants[*position].bounds)
            }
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
