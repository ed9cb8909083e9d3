//! Whether two rules or checks say the same thing, renames aside.
//!
//! Their text can't tell: it hides the defaults of structs, and changes when an entry is renamed.

use std::mem::discriminant;

use statblock_core::model::{
    Binding, Body, Check, Claim, Each, Expr, ExprKind, Local, LocalId, MatchRow, Outcome, Pattern,
    Query, Row, Rule, Source, Type,
};

use super::pairing::{Pairing, past_field};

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

    /// Whether two rules have the same parameters, bindings and body.
    pub fn rule(self, old: &Rule, new: &Rule) -> bool {
        let body = match (&old.body, &new.body) {
            (Body::Value(a), Body::Value(b)) => self.expr(a, b),
            (Body::Match(a, old_rows), Body::Match(b, rows)) => {
                self.expr(a, b)
                    && all(old_rows, rows, |x, y| self.match_row((x, &a.ty), (y, &b.ty)))
            }
            (a, b) => {
                discriminant(a) == discriminant(b) && all(a.rows(), b.rows(), |x, y| self.row(x, y))
            }
        };
        let repeat = optional(&old.repeat, &new.repeat, |a, b| {
            self.expr(&a.at_most, &b.at_most)
                && self.optional(&a.until, &b.until)
                && all(&a.steps, &b.steps, |a, b| self.binding(a, b))
        });
        body && repeat
            && self.optional(&old.pick, &new.pick)
            && all(&old.lets, &new.lets, |a, b| self.binding(a, b))
            && all(&old.params, &new.params, |a, b| {
                a.bounds == b.bounds && self.local(a.local, b.local)
            })
    }

    /// Whether two formulas or usual arguments, or their absences, are the same.
    pub fn queries(pairing: &Pairing, old: Option<&Query>, new: Option<&Query>) -> bool {
        optional(&old, &new, |a, b| Same::new(pairing, &a.locals, &b.locals).expr(&a.expr, &b.expr))
    }

    pub fn check(self, old: &Check, new: &Check) -> bool {
        let claim = match (&old.claim, &new.claim) {
            (Claim::Require(a), Claim::Require(b)) => self.expr(a, b),
            (Claim::Odds(a, old_bounds), Claim::Odds(b, bounds)) => {
                self.expr(a, b) && all(old_bounds, bounds, |x, y| (x.0, x.1) == (y.0, y.1))
            }
            (Claim::Mean(a, old_bounds), Claim::Mean(b, bounds)) => {
                self.expr(a, b) && all(old_bounds, bounds, |x, y| (x.0, x.1) == (y.0, y.1))
            }
            _ => false,
        };
        claim
            && old.level == new.level
            && self.each(&old.from, &new.from)
            && self.optional(&old.when, &new.when)
    }

    pub fn binding(self, old: &Binding, new: &Binding) -> bool {
        self.local(old.local, new.local) && self.expr(&old.value, &new.value)
    }

    pub fn row(self, old: &Row, new: &Row) -> bool {
        self.expr(&old.then, &new.then)
            && self.each(&old.from, &new.from)
            && self.optional(&old.when, &new.when)
            && self.optional(&old.chance, &new.chance)
            && self.optional(&old.weight, &new.weight)
            && self.optional(&old.times, &new.times)
    }

    /// Whether two rows are the same, given the types of their subjects.
    pub fn match_row(
        self,
        (old, old_ty): (&MatchRow, &Type),
        (new, ty): (&MatchRow, &Type),
    ) -> bool {
        let outcome = match (&old.outcome, &new.outcome) {
            (Outcome::Then(a), Outcome::Then(b)) => self.expr(a, b),
            (Outcome::Reroll(a), Outcome::Reroll(b)) => a == b,
            _ => false,
        };
        outcome
            && self.optional(&old.when, &new.when)
            && self.pattern((&old.on, old_ty), (&new.on, ty))
    }

    fn local(self, old: LocalId, new: LocalId) -> bool {
        self.old[old.0].key == self.new[new.0].key
    }

    fn optional(self, old: &Option<Expr>, new: &Option<Expr>) -> bool {
        optional(old, new, |a, b| self.expr(a, b))
    }

    fn each(self, old: &Option<Each>, new: &Option<Each>) -> bool {
        optional(old, new, |a, b| match (&a.source, &b.source) {
            (Source::Table(a), Source::Table(b)) => {
                self.pairing.old.pack[*a].key == self.pairing.new.pack[*b].key
            }
            (Source::Value(a), Source::Value(b)) => self.expr(a, b),
            _ => false,
        })
    }

    fn variant(self, (old, old_ty): (usize, &Type), (new, ty): (usize, &Type)) -> bool {
        self.pairing.same_type(old_ty, ty)
            && self.pairing.old.links(old_ty).others[old] == Some(new)
    }

    fn pattern(self, (old, old_ty): (&Pattern, &Type), (new, ty): (&Pattern, &Type)) -> bool {
        let (old_ty, ty) = (old_ty.required(), ty.required());
        let same = |a: &Pattern, b: &Pattern| self.pattern((a, old_ty), (b, ty));
        match (old, new, old_ty, ty) {
            (Pattern::Bind(a), Pattern::Bind(b), ..) => self.local(*a, *b),
            (Pattern::Value(a), Pattern::Value(b), ..) => self.pairing.same((a, old_ty), (b, ty)),
            (Pattern::Some(a), Pattern::Some(b), ..) => same(a, b),
            (Pattern::Or(a), Pattern::Or(b), ..) => all(a, b, same),
            (Pattern::Tuple(a), Pattern::Tuple(b), Type::Tuple(old_types), Type::Tuple(types)) => {
                let mut parts = a.iter().zip(old_types).zip(b.iter().zip(types));
                a.len() == b.len() && parts.all(|(a, b)| self.pattern(a, b))
            }
            (
                Pattern::Variant(a, x),
                Pattern::Variant(b, y),
                Type::Enum(old_id),
                Type::Enum(id),
            ) => {
                let old_payload = &self.pairing.old.pack[*old_id].variants[*a].payload;
                let payload = &self.pairing.new.pack[*id].variants[*b].payload;
                self.variant((*a, old_ty), (*b, ty))
                    && optional(x, y, |x, y| {
                        let types = old_payload.as_ref().zip(payload.as_ref());
                        types.is_some_and(|(old_ty, ty)| self.pattern((x, old_ty), (y, ty)))
                    })
            }
            (Pattern::Any | Pattern::None | Pattern::Range(..), ..) => old == new,
            _ => false,
        }
    }

    pub fn expr(self, old: &Expr, new: &Expr) -> bool {
        use ExprKind::*;
        let (old_pack, pack) = (self.pairing.old.pack, self.pairing.new.pack);
        let head = match (&old.kind, &new.kind) {
            (Literal(a), Literal(b)) => self.pairing.same((a, &old.ty), (b, &new.ty)),
            (Const(a), Const(b)) => old_pack[*a].key == pack[*b].key,
            (Call(a, _), Call(b, _)) => old_pack[*a].key == pack[*b].key,
            (Local(a), Local(b)) => self.local(*a, *b),
            (Field(x, a), Field(y, b)) => {
                (old_pack.fields(&x.ty).zip(pack.fields(&y.ty)))
                    .is_some_and(|(old, new)| past_field(old, &new[*b]) == Option::Some(*a))
                    || (matches!((&x.ty, &y.ty), (Type::Tuple(_), Type::Tuple(_))) && a == b)
            }
            (Struct(a), Struct(b)) if pack.fields(&new.ty).is_some() => {
                return self.fields((a, &old.ty), (b, &new.ty));
            }
            (Variant(a, _), Variant(b, _)) => self.variant((*a, &old.ty), (*b, &new.ty)),
            (Logic(a, ..), Logic(b, ..)) => a == b,
            (Compare(a, ..), Compare(b, ..)) => a == b,
            (Arithmetic(a, ..), Arithmetic(b, ..)) => a == b,
            (All, All) => self.pairing.same_type(&old.ty, &new.ty),
            (Convert(_), Convert(_)) => {
                discriminant(&old.ty) == discriminant(&new.ty)
                    && (!matches!(new.ty, Type::Float(_)) || old.ty == new.ty)
            }
            (Apply(a, _), Apply(b, _)) => a == b,
            (Truncate(_, a), Truncate(_, b)) => a == b,
            (Fold { fold: a, local: x, .. }, Fold { fold: b, local: y, .. }) => {
                a == b && self.local(*x, *y)
            }
            (a, b) => discriminant(a) == discriminant(b),
        };
        head && all(&old.operands(), &new.operands(), |a, b| self.expr(a, b))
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
