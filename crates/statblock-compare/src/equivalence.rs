//! Whether two rules or checks say the same thing, renames aside.
//!
//! Their text can't tell: it hides the defaults of structs, and changes when an entry is renamed.
//! Every match here names each form and each field, so that a new one doesn't compile until it is
//! compared. Two things that differ and are called the same would hide a change from review.

use std::mem::discriminant;

use statblock_core::model::{
    Binding, Body, Check, Claim, Each, Expr, ExprKind, Local, LocalId, MatchRow, Outcome, Param,
    Pattern, Query, Repeat, Row, Rule, Source, Type,
};

use crate::pairing::{Pairing, past_field};

/// Compares the parts of an old rule or check with those of a new one.
#[derive(Clone, Copy)]
pub struct Same<'a> {
    pairing: &'a Pairing<'a>,
    old: &'a [Local],
    new: &'a [Local],
}

fn all<T>(old: &[T], new: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| same(old, new))
}

fn optional<T>(old: &Option<T>, new: &Option<T>, same: impl Fn(&T, &T) -> bool) -> bool {
    all(old.as_slice(), new.as_slice(), same)
}

impl<'a> Same<'a> {
    /// For whatever has these locals.
    pub fn new(pairing: &'a Pairing<'a>, old: &'a [Local], new: &'a [Local]) -> Self {
        Self { pairing, old, new }
    }

    /// Whether two rules have parameters of the same names, types and bounds, and one type of result.
    pub fn signature(self, old: &Rule, new: &Rule) -> bool {
        let same_type = |a: &Param, b: &Param| {
            self.pairing.same_type(&self.old[a.local.0].ty, &self.new[b.local.0].ty)
        };
        self.pairing.same_type(&old.returns, &new.returns)
            && all(&old.params, &new.params, |a, b| self.param(a, b) && same_type(a, b))
    }

    /// Whether two rules have the same parameters, bindings and body.
    pub fn rule(self, old: &Rule, new: &Rule) -> bool {
        let Rule {
            params,
            lets,
            repeat,
            pick,
            body,
            // These don't bear on its results, or follow from the rest.
            key: _,
            span: _,
            about: _,
            locals: _,
            returns: _,
            bounds: _,
            max_len: _,
            result: _,
            random: _,
            is_const: _,
            visibility: _,
            weight_scale: _,
            owner: _,
        } = old;
        self.body(body, &new.body)
            && optional(repeat, &new.repeat, |a, b| self.repeat(a, b))
            && self.optional(pick, &new.pick)
            && all(lets, &new.lets, |a, b| self.binding(a, b))
            && all(params, &new.params, |a, b| self.param(a, b))
    }

    fn param(self, old: &Param, new: &Param) -> bool {
        let Param { local, bounds, about: _, usual: _ } = old;
        *bounds == new.bounds && self.local(*local, new.local)
    }

    fn body(self, old: &Body, new: &Body) -> bool {
        match old {
            Body::Value(a) => matches!(new, Body::Value(b) if self.expr(a, b)),
            Body::Match(a, old_rows) => matches!(new, Body::Match(b, rows) if self.expr(a, b)
                && all(old_rows, rows, |x, y| self.match_row((x, &a.ty), (y, &b.ty)))),
            Body::First(rows)
            | Body::OneOf(rows)
            | Body::OneOfChances(rows, _)
            | Body::AllOf(rows) => {
                discriminant(old) == discriminant(new)
                    && all(rows, new.rows(), |x, y| self.row(x, y))
            }
        }
    }

    fn repeat(self, old: &Repeat, new: &Repeat) -> bool {
        let Repeat { at_most, until, steps } = old;
        self.expr(at_most, &new.at_most)
            && self.optional(until, &new.until)
            && all(steps, &new.steps, |a, b| self.binding(a, b))
    }

    /// Whether two formulas or usual arguments, or their absences, are the same.
    pub fn queries(pairing: &Pairing, old: Option<&Query>, new: Option<&Query>) -> bool {
        optional(&old, &new, |a, b| Same::new(pairing, &a.locals, &b.locals).expr(&a.expr, &b.expr))
    }

    /// Whether two checks make the same claim of the same things. Their other settings name nothing
    /// that can be renamed, so the caller compares those as text.
    pub fn check(self, old: &Check, new: &Check) -> bool {
        let same_bounds = match &old.claim {
            Claim::Require(_) => matches!(new.claim, Claim::Require(_)),
            Claim::Odds(_, was) => matches!(&new.claim, Claim::Odds(_, now)
                if all(was, now, |x, y| (x.0, x.1) == (y.0, y.1))),
            Claim::Mean(_, was) => matches!(&new.claim, Claim::Mean(_, now)
                if all(was, now, |x, y| (x.0, x.1) == (y.0, y.1))),
        };
        same_bounds
            && self.expr(old.claim.expr(), new.claim.expr())
            && self.each(&old.from, &new.from)
            && self.optional(&old.when, &new.when)
    }

    fn binding(self, old: &Binding, new: &Binding) -> bool {
        let Binding { local, value, bounds: _ } = old;
        self.local(*local, new.local) && self.expr(value, &new.value)
    }

    /// Whether two rows of a `first`, `one_of` or `all_of` are the same.
    pub fn row(self, old: &Row, new: &Row) -> bool {
        let Row { from, when, chance, weight, times, then, head: _ } = old;
        self.expr(then, &new.then)
            && self.each(from, &new.from)
            && self.optional(when, &new.when)
            && self.optional(chance, &new.chance)
            && self.optional(weight, &new.weight)
            && self.optional(times, &new.times)
    }

    /// Whether two rows are the same, given the types of their subjects.
    pub fn match_row(
        self,
        (old, old_ty): (&MatchRow, &Type),
        (new, ty): (&MatchRow, &Type),
    ) -> bool {
        let MatchRow { on, when, outcome, head: _, on_span: _ } = old;
        let same_outcome = match outcome {
            Outcome::Then(a) => matches!(&new.outcome, Outcome::Then(b) if self.expr(a, b)),
            Outcome::Reroll(a) => matches!(&new.outcome, Outcome::Reroll(b) if a == b),
        };
        same_outcome && self.optional(when, &new.when) && self.pattern((on, old_ty), (&new.on, ty))
    }

    fn local(self, old: LocalId, new: LocalId) -> bool {
        self.old[old.0].key == self.new[new.0].key
    }

    fn optional(self, old: &Option<Expr>, new: &Option<Expr>) -> bool {
        optional(old, new, |a, b| self.expr(a, b))
    }

    fn each(self, old: &Option<Each>, new: &Option<Each>) -> bool {
        optional(old, new, |Each { source, local: _ }, new| match source {
            Source::Table(a) => matches!(new.source, Source::Table(b)
                if self.pairing.old.others.table(*a) == Some(b)),
            Source::Value(a) => matches!(&new.source, Source::Value(b) if self.expr(a, b)),
        })
    }

    fn variant(self, (old, old_ty): (usize, &Type), (new, ty): (usize, &Type)) -> bool {
        self.pairing.same_type(old_ty, ty)
            && self.pairing.old.links(old_ty).others[old] == Some(new)
    }

    fn pattern(self, (old, old_ty): (&Pattern, &Type), (new, ty): (&Pattern, &Type)) -> bool {
        let (old_ty, ty) = (old_ty.required(), ty.required());
        let same = |a: &Pattern, b: &Pattern| self.pattern((a, old_ty), (b, ty));
        match old {
            Pattern::Any | Pattern::None | Pattern::Range(_, _) => old == new,
            Pattern::Bind(a) => matches!(new, Pattern::Bind(b) if self.local(*a, *b)),
            Pattern::Value(a) => {
                matches!(new, Pattern::Value(b) if self.pairing.same((a, old_ty), (b, ty)))
            }
            Pattern::Some(a) => matches!(new, Pattern::Some(b) if same(a, b)),
            Pattern::Or(a) => matches!(new, Pattern::Or(b) if all(a, b, same)),
            Pattern::Tuple(a) => {
                let Pattern::Tuple(b) = new else { return false };
                let tested = |parts: &[Pattern]| -> Vec<usize> {
                    (0..parts.len()).filter(|at| parts[*at] != Pattern::Any).collect()
                };
                let (old_types, types) = (
                    self.pairing.old.pack.part_types(old_ty),
                    self.pairing.new.pack.part_types(ty),
                );
                all(&tested(a), &tested(b), |x, y| {
                    self.field((*x, old_ty), (*y, ty))
                        && self.pattern((&a[*x], old_types[*x]), (&b[*y], types[*y]))
                })
            }
            Pattern::Variant(a, x) => {
                let (Pattern::Variant(b, y), Type::Enum(old_id), Type::Enum(id)) =
                    (new, old_ty, ty)
                else {
                    return false;
                };
                let old_payload = &self.pairing.old.pack[*old_id].variants[*a].payload;
                let payload = &self.pairing.new.pack[*id].variants[*b].payload;
                self.variant((*a, old_ty), (*b, ty))
                    && optional(x, y, |x, y| {
                        let types = old_payload.as_ref().zip(payload.as_ref());
                        types.is_some_and(|(old_ty, ty)| self.pattern((x, old_ty), (y, ty)))
                    })
            }
        }
    }

    /// Whether two expressions are the same.
    pub fn expr(self, old: &Expr, new: &Expr) -> bool {
        if let (ExprKind::Struct(was), ExprKind::Struct(now), Type::Struct(_)) =
            (&old.kind, &new.kind, &new.ty)
        {
            return self.fields((was, &old.ty), (now, &new.ty));
        }
        self.head(old, new) && all(&old.operands(), &new.operands(), |a, b| self.expr(a, b))
    }

    /// Whether two expressions are the same, leaving their operands aside.
    fn head(self, old: &Expr, new: &Expr) -> bool {
        use ExprKind as Kind;
        let (pairing, now) = (self.pairing, &new.kind);
        let is_same_form = discriminant(&old.kind) == discriminant(now);
        match &old.kind {
            Kind::Literal(a) => {
                matches!(now, Kind::Literal(b) if pairing.same((a, &old.ty), (b, &new.ty)))
            }
            Kind::Const(a) => {
                matches!(now, Kind::Const(b) if pairing.old.others.constant(*a) == Some(*b))
            }
            Kind::Call(a, _) => {
                let twin = pairing.old.others.rule(pairing.old.pack.original(*a));
                matches!(now, Kind::Call(b, _) if twin == Some(pairing.new.pack.original(*b)))
            }
            Kind::Local(a) => matches!(now, Kind::Local(b) if self.local(*a, *b)),
            Kind::Field(x, a) => {
                matches!(now, Kind::Field(y, b) if self.field((*a, &x.ty), (*b, &y.ty)))
            }
            Kind::Variant(a, _) => {
                matches!(now, Kind::Variant(b, _) if self.variant((*a, &old.ty), (*b, &new.ty)))
            }
            Kind::Logic(a, _, _) => matches!(now, Kind::Logic(b, ..) if a == b),
            Kind::Compare(a, _, _) => matches!(now, Kind::Compare(b, ..) if a == b),
            Kind::Arithmetic(a, _, _) => matches!(now, Kind::Arithmetic(b, ..) if a == b),
            Kind::Apply(a, _) => matches!(now, Kind::Apply(b, _) if a == b),
            Kind::Truncate(_, a) => matches!(now, Kind::Truncate(_, b) if a == b),
            Kind::Fold { fold: a, local: x, over: _, body: _ } => {
                matches!(now, Kind::Fold { fold: b, local: y, .. } if a == b && self.local(*x, *y))
            }
            Kind::Is(x, a) => matches!(now, Kind::Is(y, b) if self.pattern((a, &x.ty), (b, &y.ty))),
            Kind::Hold(_, a) => matches!(now, Kind::Hold(_, b) if a == b),
            Kind::All => is_same_form && pairing.same_type(&old.ty, &new.ty),
            Kind::Convert(_) => {
                is_same_form
                    && discriminant(&old.ty) == discriminant(&new.ty)
                    && (!matches!(new.ty, Type::Float(_)) || old.ty == new.ty)
            }
            // These have nothing but their operands.
            Kind::List(_)
            | Kind::Struct(_)
            | Kind::Some(_)
            | Kind::AndThen { option: _, local: _, then: _ }
            | Kind::Let { value: _, local: _, then: _ }
            | Kind::Format(_)
            | Kind::Odds(_)
            | Kind::Mean(_)
            | Kind::Or(_, _)
            | Kind::If(_, _, _)
            | Kind::Not(_)
            | Kind::Negate(_)
            | Kind::Abs(_)
            | Kind::Clamp(_, _, _)
            | Kind::Has(_, _)
            | Kind::Len(_)
            | Kind::Get(_, _)
            | Kind::Range(_, _)
            | Kind::Pairs(_)
            | Kind::Roll(_)
            | Kind::Dice(_, _)
            | Kind::Chance(_) => is_same_form,
        }
    }

    /// Whether two positions, in owners of these types, are of one field.
    fn field(self, (old, old_owner): (usize, &Type), (new, owner): (usize, &Type)) -> bool {
        match (self.pairing.old.pack.fields(old_owner), self.pairing.new.pack.fields(owner)) {
            (Some(old_fields), Some(fields)) => past_field(old_fields, &fields[new]) == Some(old),
            (None, None) => old == new,
            _ => false,
        }
    }

    fn fields(self, (old, old_ty): (&[Expr], &Type), (new, ty): (&[Expr], &Type)) -> bool {
        let declared = self.pairing.old.pack.fields(old_ty).zip(self.pairing.new.pack.fields(ty));
        let Some((old_fields, fields)) = declared else { return false };
        old.len() == new.len()
            && fields.iter().zip(new).all(|(field, now)| {
                past_field(old_fields, field).is_some_and(|at| self.expr(&old[at], now))
            })
    }
}
