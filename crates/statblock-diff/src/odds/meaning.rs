//! How a rule that is written as before may still mean something else: because a table or enum has
//! other members, or has them in another order, as a rename may leave it.

use statblock_compare::{Pairing, find_member, members};
use statblock_core::model::{Body, Comparison, Expr, ExprKind, Fold, Model, Rule, Source, Type};
use statblock_inspect::types_in;

/// How some expressions differ in meaning from their old selves.
#[derive(Clone, Copy)]
pub struct Drift {
    /// One may have another value.
    is_changed: bool,
    /// One may give the same list in another order.
    reorders: bool,
    /// One has a value that depends on the order of a list.
    reads_order: bool,
}

impl Drift {
    pub const NONE: Self = Self { is_changed: false, reorders: false, reads_order: false };

    pub fn if_changed(is_changed: bool) -> Self {
        Self { is_changed, ..Self::NONE }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            is_changed: self.is_changed || other.is_changed,
            reorders: self.reorders || other.reorders,
            reads_order: self.reads_order || other.reads_order,
        }
    }

    /// Whether odds may have moved, given whether the result itself shows the order of a list.
    pub fn moves_odds(self, shows_order: bool) -> bool {
        self.is_changed || self.reorders && (self.reads_order || shows_order)
    }

    /// The drift of a rule's own rows and expressions.
    pub fn of_rule(pairing: &Pairing, rule: &Rule) -> Self {
        let exprs = rule.exprs().into_iter().map(|expr| Self::of_expr(pairing, expr));
        exprs.fold(Self::of_body(pairing, &rule.body), Self::and)
    }

    /// The drift of an expression and all inside it.
    pub fn of_expr(pairing: &Pairing, expr: &Expr) -> Self {
        let mut drift = Self::NONE;
        expr.walk(&mut |part| drift = drift.and(Self::of_node(pairing, part)));
        drift
    }

    fn of_body(pairing: &Pairing, body: &Body) -> Self {
        let (stops_at_first, makes_list) = match body {
            Body::Value(_) => return Self::NONE,
            Body::Match(subject, _) => return Self::if_changed(is_reshaped(pairing, &subject.ty)),
            Body::First(_) => (true, false),
            Body::AllOf(_) => (false, true),
            Body::OneOf(_) | Body::OneOfChances(..) => (false, false),
        };
        let sources = body.rows().iter().flat_map(|row| &row.from).map(|each| {
            let (is_reordered, is_reshaped) = match &each.source {
                Source::Table(table) => (is_reordered(pairing, &Type::Entry(*table)), false),
                Source::Value(source) => (
                    has_other_order(pairing, &source.ty),
                    matches!(source.ty.required(), Type::Set(_))
                        && is_reshaped(pairing, &source.ty),
                ),
            };
            let is_list =
                each.expr().is_some_and(|source| holds_list(pairing.new.pack, &source.ty));
            Self {
                is_changed: is_reshaped || stops_at_first && is_reordered,
                reorders: makes_list && is_reordered,
                reads_order: stops_at_first && is_list,
            }
        });
        // A row may also add a whole set to the list.
        let adds_set = body.rows().iter().any(|row| has_other_order(pairing, &row.then.ty));
        sources.fold(Self { reorders: makes_list && adds_set, ..Self::NONE }, Self::and)
    }

    /// The drift of an expression whose operands have none.
    fn of_node(pairing: &Pairing, expr: &Expr) -> Self {
        let reshaped = |operand: &Expr| is_reshaped(pairing, &operand.ty);
        let holds_list = |ty: &Type| holds_list(pairing.new.pack, ty);
        let has_list_operand = || expr.operands().iter().any(|operand| holds_list(&operand.ty));
        let (mut is_changed, mut reorders, mut reads_order) = (false, false, false);
        match &expr.kind {
            ExprKind::All => {
                let member = expr.ty.element().unwrap_or(&expr.ty);
                is_changed = has_other_members(pairing, member);
                reorders = is_reordered(pairing, member);
            }
            ExprKind::Pairs(map) => {
                (is_changed, reorders) = (reshaped(map), has_other_order(pairing, &map.ty));
            }
            ExprKind::Fold { fold, over, body, .. } => {
                is_changed = reshaped(over);
                reorders = has_other_order(pairing, &over.ty);
                match fold {
                    Fold::Filter | Fold::Map => {}
                    Fold::FlatMap => reorders |= has_other_order(pairing, &body.ty),
                    Fold::Sorted => reorders |= holds_reordered(pairing, &body.ty),
                    Fold::Reach => reorders = holds_reordered(pairing, &expr.ty),
                    Fold::Any | Fold::All | Fold::Count => reorders = false,
                    // Any sum but one of integers may be rounded as it goes.
                    Fold::Sum if matches!(body.ty, Type::Int(_)) => reorders = false,
                    Fold::Sum => reads_order = true,
                    Fold::Min | Fold::Max => {
                        is_changed |= is_reordered(pairing, body.ty.required());
                        reorders = false;
                    }
                }
            }
            ExprKind::Compare(Comparison::Equal | Comparison::NotEqual, left, _) => {
                (is_changed, reads_order) = (reshaped(left), holds_list(&left.ty));
            }
            ExprKind::Compare(_, left, _) | ExprKind::Arithmetic(_, left, _) => {
                is_changed = reshaped(left) || is_reordered(pairing, left.ty.required());
            }
            ExprKind::Has(collection, wanted) => {
                (is_changed, reads_order) = (reshaped(collection), holds_list(&wanted.ty));
            }
            ExprKind::Len(collection) => is_changed = reshaped(collection),
            ExprKind::Get(collection, _) => {
                is_changed = reshaped(collection);
                reads_order = matches!(collection.ty.required(), Type::List(_));
            }
            ExprKind::Is(subject, _) => is_changed = reshaped(subject),
            ExprKind::Format(parts) => {
                is_changed =
                    parts.iter().any(|part| reshaped(part) || holds_respelled(pairing, &part.ty));
                reads_order = has_list_operand();
            }
            ExprKind::Truncate(..) | ExprKind::Hold(..) | ExprKind::Apply(..) => {
                reads_order = has_list_operand()
            }
            ExprKind::Literal(_)
            | ExprKind::Const(_)
            | ExprKind::Let { .. }
            | ExprKind::Odds(_)
            | ExprKind::Mean(_)
            | ExprKind::Local(_)
            | ExprKind::Field(..)
            | ExprKind::Call(..)
            | ExprKind::List(_)
            | ExprKind::Struct(_)
            | ExprKind::Variant(..)
            | ExprKind::Some(_)
            | ExprKind::Convert(_)
            | ExprKind::AndThen { .. }
            | ExprKind::Or(..)
            | ExprKind::If(..)
            | ExprKind::Not(_)
            | ExprKind::Logic(..)
            | ExprKind::Negate(_)
            | ExprKind::Abs(_)
            | ExprKind::Clamp(..)
            | ExprKind::Range(..)
            | ExprKind::Roll(_)
            | ExprKind::Dice(..)
            | ExprKind::Chance(_) => {}
        }
        Self { is_changed, reorders, reads_order }
    }
}

fn holds_list(model: &Model, ty: &Type) -> bool {
    types_in(model, ty).iter().any(|ty| matches!(ty, Type::List(_)))
}

/// Whether the order of a list tells results of this type apart. A result that is itself a list is
/// compared in any order.
pub fn shows_order(model: &Model, returns: &Type) -> bool {
    holds_list(model, returns.required().element().unwrap_or(returns))
}

/// The places in the new version of the members that a table or enum had.
fn successors<'a>(pairing: &'a Pairing, ty: &Type) -> &'a [Option<usize>] {
    pairing.new.others.ty(ty).map_or(&[], |old_ty| &pairing.old.links(&old_ty).others)
}

/// Whether a table or enum has gained or lost members.
pub fn has_other_members(pairing: &Pairing, ty: &Type) -> bool {
    let pasts = &pairing.new.links(ty).others;
    pasts.contains(&None) || pasts.len() != successors(pairing, ty).len()
}

fn is_reordered(pairing: &Pairing, ty: &Type) -> bool {
    matches!(ty, Type::Entry(_) | Type::Enum(_))
        && !successors(pairing, ty).iter().flatten().is_sorted()
}

fn holds_reordered(pairing: &Pairing, ty: &Type) -> bool {
    types_in(pairing.new.pack, ty).into_iter().any(|ty| is_reordered(pairing, ty))
}

/// Whether a value of `ty` may be written out with a key that has changed.
fn holds_respelled(pairing: &Pairing, ty: &Type) -> bool {
    let (old, new) = (pairing.old.pack, pairing.new.pack);
    types_in(new, ty).into_iter().any(|ty| {
        let was = pairing.new.others.ty(ty).map(|old_ty| members(old, &old_ty)).unwrap_or_default();
        let now = members(new, ty);
        was.iter().any(|member| {
            find_member(new, ty, member.key).is_some_and(|at| now[at].key != member.key)
        })
    })
}

/// Whether `ty` is a set or map whose keys are in another order.
fn has_other_order(pairing: &Pairing, ty: &Type) -> bool {
    matches!(ty.required(), Type::Set(key) | Type::Map(key, _) if is_reordered(pairing, key))
}

/// Whether values of `ty` that were unequal may now be equal, or the other way round.
fn is_reshaped(pairing: &Pairing, ty: &Type) -> bool {
    let (old, new) = (&pairing.old, &pairing.new);
    types_in(new.pack, ty).into_iter().any(|ty| match (ty, new.others.ty(ty)) {
        (Type::Struct(id), Some(Type::Struct(was))) => {
            new.has_lone_fields(*id) || old.has_lone_fields(was)
        }
        (Type::Entry(_) | Type::Enum(_), Some(_)) => {
            let kept = new.links(ty).others.iter().flatten().count();
            successors(pairing, ty).iter().flatten().count() > kept
        }
        (Type::Entry(_) | Type::Enum(_), None) => true,
        _ => false,
    })
}
