//! Whether a value fits where it goes, and making one from Rust fit.

use super::Prover;
use super::extents::{self, UNBOUNDED, full_range};
use super::patterned::Obligation;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::{LIST_BYTES, LIST_CAPACITY};
use crate::model::{
    Bounds, Exact, Expr, ExprKind, Extent, Fold, Hold, Interval, Local, LocalId, Storage, Trust,
    Type, Value,
};
use crate::source::Span;

/// A field or parameter that an expression is given to.
pub struct Target<'t> {
    pub name: &'t str,
    pub declared: Span,
    pub bounds: &'t Bounds,
}

fn allowed_length(bounds: &Bounds) -> Interval {
    Interval::new(
        bounds.min_len.unwrap_or(0) as i128,
        bounds.max_len.map_or(UNBOUNDED.max, |len| len as i128),
    )
}

/// Whether each float in a value of this extent is sure to keep `bounds`.
fn floats_fit(extent: &Extent, ty: &Type, bounds: &Bounds) -> bool {
    match (extent, ty.required()) {
        (Extent::Collection { element, .. }, ty) => {
            ty.arguments().pop().is_none_or(|ty| floats_fit(element, ty, &bounds.of_elements()))
        }
        (Extent::Tuple(parts), Type::Tuple(types)) => {
            (0..parts.len()).all(|at| floats_fit(&parts[at], &types[at], bounds.of_part(at)))
        }
        (_, Type::Float(_)) => extents::float_fits(extent, bounds),
        _ => true,
    }
}

/// The operands of `expr`. Of two that are as wide as each other, the later is to blame.
fn suspects(expr: &Expr) -> Vec<&Expr> {
    let mut operands = expr.operands();
    if !matches!(expr.kind, ExprKind::Arithmetic(crate::model::Arithmetic::Subtract, ..)) {
        operands.reverse();
    }
    operands
}

/// Points at the operand of `expr` that does most to make its range wide.
pub fn blame_widest<'d>(fault: &'d mut Diagnostic, expr: &Expr) -> &'d mut Diagnostic {
    let width = |operand: &&Expr| match &operand.extent {
        Extent::Number(range, _) => range.max.saturating_sub(range.min),
        Extent::Exact(range, _) => (range.max.to_f64() - range.min.to_f64()) as i128,
        _ => 0,
    };
    let mut widest = expr;
    while let ExprKind::Arithmetic(..)
    | ExprKind::Convert(_)
    | ExprKind::Negate(_)
    | ExprKind::Abs(_)
    | ExprKind::Some(_)
    | ExprKind::Or(..)
    | ExprKind::If(..)
    | ExprKind::Dice(..)
    | ExprKind::Apply(..) = widest.kind
        && let Some(operand) =
            suspects(widest).into_iter().max_by_key(width).filter(|operand| width(operand) > 0)
    {
        widest = operand;
    }
    match widest.extent.range_text().filter(|_| widest.span != expr.span) {
        Some(range) => fault.related(widest.span, format!("mostly because this can be {range}")),
        None => fault,
    }
}

impl Prover<'_> {
    /// Reports a number in `expr` whose `range` is not within `allowed`, which `place` names.
    pub fn within(
        &mut self,
        range: Interval,
        allowed: Interval,
        expr: &Expr,
        place: &str,
    ) -> Option<()> {
        if allowed.covers(range) {
            return Some(());
        }
        let fault = if range.min == range.max {
            self.report.add(
                Code::Overflow,
                expr.span,
                format!("{range} doesn't fit {place}, which takes {allowed}"),
            )
        } else {
            let fault = self.report.add(
                Code::Overflow,
                expr.span,
                format!("this may not fit {place}, which takes {allowed}"),
            );
            blame_widest(fault.label(format!("this can be {range}")), expr)
        };
        if range.max < allowed.min || allowed.max < range.min {
            fault.help("change the number, or widen the type or its bounds");
        } else {
            fault.help(format!(
                "test it first, or hold it in range with `clamp(…, {}, {})`",
                allowed.min, allowed.max
            ));
        }
        None
    }

    /// Proves that `expr`, which has the target's type, keeps the target's bounds.
    pub fn fits(&mut self, expr: &Expr, target: &Target<'_>) -> Option<()> {
        self.fits_param(expr, target)?;
        if floats_fit(&expr.extent, &expr.ty, target.bounds) {
            return Some(());
        }
        let message = format!("this may be outside the bounds of `{}`", target.name);
        let fault = self.report.add(Code::Overflow, expr.span, message);
        if let Some(range) = expr.extent.range_text() {
            fault.label(format!("this can be {range}"));
        }
        fault.help("hold each float in range with `clamp`, `min` or `max`");
        fault.related(target.declared, "declared here");
        None
    }

    /// Proves that `expr` fits a parameter, whose rule will clamp the floats in it.
    pub fn fits_param(&mut self, expr: &Expr, target: &Target<'_>) -> Option<()> {
        let name = format!("`{}`", target.name);
        let fits = self
            .extent_fits(expr, (&expr.extent, &expr.ty, target.bounds), &name)
            .and_then(|()| self.literals_fit(expr, target.bounds, &name));
        if fits.is_none() {
            self.report.last()?.related(target.declared, "declared here");
        }
        fits
    }

    /// Proves the ranges and lengths of `expr`, or of a part of it, which has this extent, type and bounds.
    fn extent_fits(
        &mut self,
        expr: &Expr,
        (extent, ty, bounds): (&Extent, &Type, &Bounds),
        name: &str,
    ) -> Option<()> {
        match (extent, ty.required()) {
            (Extent::Collection { len, element, .. }, ty) => {
                let allowed = allowed_length(bounds);
                if !allowed.covers(*len) {
                    self.report
                        .add(
                            Code::Overflow,
                            expr.span,
                            format!("this may not fit {name}, whose length must be {allowed}"),
                        )
                        .label(format!("its length can be {len}"));
                    return None;
                }
                self.extent_fits(
                    expr,
                    (element, ty.arguments().pop()?, &bounds.of_elements()),
                    name,
                )
            }
            (Extent::Tuple(parts), Type::Tuple(types)) => (0..parts.len()).try_for_each(|at| {
                self.extent_fits(expr, (&parts[at], &types[at], bounds.of_part(at)), name)
            }),
            (Extent::Number(range, _), ty) => {
                self.within(*range, bounds.narrow(full_range(ty)), expr, name)
            }
            (Extent::Exact(range, _), Type::Rational)
                if let allowed = extents::allowed(bounds)
                    && allowed.hull(*range) != allowed =>
            {
                let [min, max] = [allowed.min, allowed.max].map(crate::text::number);
                self.report
                    .add(
                        Code::Overflow,
                        expr.span,
                        format!("this may not fit {name}, which takes {allowed}"),
                    )
                    .label(format!("this can be {range}"))
                    .help(format!(
                        "test it first, or hold it in range with `clamp(…, {min}, {max})`"
                    ));
                None
            }
            _ => Some(()),
        }
    }

    /// Proves the floats and texts that `expr` spells out, of which extents say too little.
    fn literals_fit(&mut self, expr: &Expr, bounds: &Bounds, name: &str) -> Option<()> {
        let message = match &expr.kind {
            _ if *bounds == Bounds::NONE => return Some(()),
            ExprKind::If(_, a, b) | ExprKind::Or(a, b) => {
                return self.literals_fit(a, bounds, name).and(self.literals_fit(b, bounds, name));
            }
            ExprKind::Hold(value, _) => return self.literals_fit(value, bounds, name),
            _ if let Some(value) = self.constant(expr) => {
                self.misfit(&value, &expr.ty, bounds, name)
            }
            // The whole result of a rule, whose rows have each been proved.
            ExprKind::All => None,
            ExprKind::Struct(parts) if let Type::Tuple(_) = expr.ty => {
                return parts
                    .iter()
                    .enumerate()
                    .try_for_each(|(at, part)| self.literals_fit(part, bounds.of_part(at), name));
            }
            _ => {
                let obligation =
                    |pattern| Obligation { expr: expr.clone(), pattern, place: name.to_owned() };
                self.obligations.extend(bounds.pattern.clone().map(obligation));
                None
            }
        };
        message.map_or(Some(()), |message| {
            self.report.add(Code::Overflow, expr.span, message);
            None
        })
    }

    /// What is wrong with a float or a text in a constant.
    fn misfit(&self, value: &Value, ty: &Type, bounds: &Bounds, name: &str) -> Option<String> {
        let allowed = allowed_length(bounds);
        match (value, ty.required()) {
            (Value::Float(_), _)
                if Hold::Number(bounds.min.clone(), bounds.max.clone()).apply(value) != *value =>
            {
                Some(format!("{} is outside the bounds of {name}", self.pack.value_text(value, ty)))
            }
            (Value::Str(text), _) if !allowed.contains(text.chars().count() as i128) => {
                Some(format!("this doesn't fit {name}, whose length must be {allowed}"))
            }
            (Value::Str(text), _) => {
                let pattern = bounds.pattern.as_ref().filter(|pattern| !pattern.fits(text))?;
                Some(format!("this doesn't match the pattern of {name}, `{}`", pattern.as_str()))
            }
            (Value::Struct(parts), Type::Tuple(types)) => (0..parts.len())
                .find_map(|at| self.misfit(&parts[at], &types[at], bounds.of_part(at), name)),
            (Value::List(all) | Value::Struct(all), Type::List(ty) | Type::Array(ty, _)) => {
                all.iter().find_map(|one| self.misfit(one, ty, &bounds.of_elements(), name))
            }
            (Value::Map(pairs), Type::Map(_, ty)) => {
                pairs.iter().find_map(|(_, one)| self.misfit(one, ty, &bounds.of_elements(), name))
            }
            _ => None,
        }
    }

    /// Proves that a list can be held inline, at its greatest length.
    pub fn has_capacity(&mut self, extent: &Extent, ty: &Type, span: Span) -> Option<()> {
        let longest = extent.length().max;
        if extent.storage() != Storage::Inline || !self.is_emitted {
            return Some(());
        }
        if longest <= LIST_CAPACITY.max as i128 {
            let each =
                ty.required().element().map_or(0, |element| self.sizes.of(self.pack, element));
            if longest as usize * each <= LIST_BYTES.max || longest <= 1 {
                return Some(());
            }
            self.report
                .past_limit(LIST_BYTES, span, "this list")
                .label(format!("it can have {longest} elements of about {each} bytes"))
                .help(
                    "a list is returned on the stack; make it shorter, or of references to a table",
                );
            return None;
        }
        let fault = self.report.past_limit(LIST_CAPACITY, span, "this list");
        if longest >= UNBOUNDED.max {
            fault.label("nothing bounds its length");
        } else {
            fault.label(format!("it can have {longest} elements"));
        }
        fault.help(
            "bound `times` or a range with `clamp`, or a list that Rust passes with `max_len`",
        );
        None
    }

    /// Proves that the lists which a rule makes on its way fit on the stack together.
    pub fn stage(&mut self, expr: &Expr) -> Option<()> {
        let is_stage = matches!(
            expr.kind,
            ExprKind::Range(..)
                | ExprKind::Fold {
                    fold: Fold::Filter | Fold::Map | Fold::FlatMap | Fold::Sorted,
                    ..
                }
        );
        let Some(element) = expr.ty.element().filter(|_| is_stage && self.is_emitted) else {
            return Some(());
        };
        let before = self.staged;
        self.staged += expr.extent.length().max as usize * self.sizes.of(self.pack, element);
        if before <= LIST_BYTES.max && self.staged > LIST_BYTES.max {
            self.report
                .past_limit(LIST_BYTES, expr.span, "with this, what the rule keeps on the stack")
                .help("each range, `.filter` and `.map` is a list; `.count(|x| …)` and `.sum(|x| …)` make none");
            return None;
        }
        Some(())
    }

    /// Proves that a list needs no storage of its own, as it must inside another value.
    pub fn is_static(&mut self, extent: &Extent, span: Span) -> Option<()> {
        if extent.storage() == Storage::Static {
            return Some(());
        }
        let fault = self.report.add(
            Code::NotConstant,
            span,
            "a list inside another value must be constant",
        );
        fault.help("spell out its elements, use a field or constant, or return the list from a rule of its own");
        None
    }

    pub fn not_random(&mut self, expr: &Expr, what: &str) -> Option<()> {
        if !expr.is_random(self.pack) {
            return Some(());
        }
        self.report
            .add(Code::NotConstant, expr.span, format!("{what} can't be random"))
            .help("in a rule, roll it once in a `let` and use that name");
        None
    }

    /// Wraps a read of part of an argument so that the bounds declared for it hold.
    pub fn enforce(&mut self, expr: &mut Expr) {
        let (ty, span) = (expr.ty.required().clone(), expr.span);
        let (mut held, mut unheld) = (expr.extent.clone(), expr.extent.clone());
        match (&ty, &mut held, &mut unheld) {
            (
                Type::Int(int),
                Extent::Number(_, trust @ Trust::Foreign),
                Extent::Number(range, _),
            ) => (*trust, *range) = (Trust::Proved, int.range()),
            (Type::Rational, Extent::Exact(_, trust @ Trust::Foreign), Extent::Exact(range, _)) => {
                (*trust, *range) = (Trust::Proved, Exact::ANY)
            }
            (
                Type::List(_),
                Extent::Collection { trust: trust @ Trust::Foreign, .. },
                Extent::Collection { len, .. },
            ) => (*trust, *len) = (Trust::Proved, UNBOUNDED),
            _ => return,
        }
        let node = |kind, ty: &Type, extent: &Extent| {
            Box::new(Expr { kind, ty: ty.clone(), extent: extent.clone(), span })
        };
        let end = |end: Value| node(ExprKind::Literal(end.clone()), &ty, &extents::of_number(&end));
        let hold = |value: Box<Expr>| match &held {
            Extent::Number(range, _) => {
                ExprKind::Clamp(value, end(Value::Int(range.min)), end(Value::Int(range.max)))
            }
            Extent::Exact(range, _) => ExprKind::Clamp(
                value,
                end(Value::Rational(range.min)),
                end(Value::Rational(range.max)),
            ),
            _ => ExprKind::Truncate(value, held.length().max as usize),
        };
        let read = node(
            std::mem::replace(&mut expr.kind, ExprKind::Literal(Value::None)),
            &expr.ty,
            &unheld,
        );
        expr.kind = if expr.ty.is_option() {
            let local = LocalId(self.locals.len());
            self.locals.push(Local {
                key: "present".to_owned(),
                ty: ty.clone(),
                extent: unheld.clone(),
                span,
            });
            let content = node(hold(node(ExprKind::Local(local), &ty, &unheld)), &ty, &held);
            ExprKind::AndThen {
                option: read,
                local,
                then: node(ExprKind::Some(content), &expr.ty, &held),
            }
        } else {
            hold(read)
        };
        expr.extent = held;
    }
}
