//! Which rules can tell the order of a table. Entries are in order of key, so a new key can move one.

use statblock_core::model::{Body, Expr, ExprKind, Fold, Rule, Source, TableId, Type};

/// How much a rule depends on the order of some tables, leaving aside the rules that it calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dependence {
    None,
    /// A seed may give another result, but the odds stay.
    Draws,
    /// The results or their odds may change.
    Results,
}

/// The tables whose entries have changed places.
pub struct Reordered(pub Vec<TableId>);

impl Reordered {
    pub fn dependence_of(&self, rule: &Rule) -> Dependence {
        // The odds of a draw by weight are the same in any order.
        let is_drawn = matches!(rule.body, Body::OneOf(_));
        let of_rows = if is_drawn { Dependence::Draws } else { Dependence::Results };
        let sources = rule.body.rows().iter().flat_map(|row| &row.from).map(|each| &each.source);
        let from_rows = sources.clone().filter(|source| match source {
            Source::Table(table) => self.0.contains(table),
            Source::Value(collection) => self.is_in_key_order(&collection.ty),
        });
        let from_exprs = rule.exprs().into_iter().map(|expr| {
            let is_source =
                |source: &Source| matches!(source, Source::Value(own) if std::ptr::eq(own, expr));
            let reader = if sources.clone().any(is_source) { of_rows } else { Dependence::Results };
            self.dependence(expr, reader, rule.random)
        });
        // An `all_of` puts the members of a set into its list.
        let lists_a_set = matches!(&rule.body, Body::AllOf(rows)
            if rows.iter().any(|row| self.is_in_key_order(&row.then.ty)));
        from_rows
            .map(|_| of_rows)
            .chain(from_exprs)
            .chain(lists_a_set.then_some(Dependence::Results))
            .max()
            .unwrap_or(Dependence::None)
    }

    /// The dependence of `expr`, given how much its `reader` makes of the order of a list.
    fn dependence(&self, expr: &Expr, reader: Dependence, is_random: bool) -> Dependence {
        // A closure that rolls gives its draws to other elements in another order.
        let of_closure = if is_random { Dependence::Draws } else { Dependence::None };
        let on_first_operand = match &expr.kind {
            ExprKind::Has(..) | ExprKind::Len(_) => Dependence::None,
            // Other sums are rounded on the way.
            ExprKind::Fold { fold: Fold::Sum, .. } if matches!(expr.ty, Type::Int(_)) => of_closure,
            ExprKind::Fold {
                fold: Fold::Any | Fold::All | Fold::Count | Fold::Min | Fold::Max,
                ..
            } => of_closure,
            ExprKind::Fold {
                fold: Fold::Filter | Fold::Map | Fold::FlatMap | Fold::Sorted,
                ..
            } => reader.max(of_closure),
            ExprKind::Fold { fold: Fold::Reach, .. } => of_closure,
            _ => Dependence::Results,
        };
        let operands = expr.operands();
        let own = match &expr.kind {
            // These hand on a list whose order is judged where it is made.
            ExprKind::Literal(_)
            | ExprKind::Const(_)
            | ExprKind::Local(_)
            | ExprKind::Field(..)
            | ExprKind::Call(..)
            | ExprKind::List(_)
            | ExprKind::Some(_)
            | ExprKind::AndThen { .. }
            | ExprKind::Let { .. }
            | ExprKind::Hold(..)
            | ExprKind::Or(..)
            | ExprKind::If(..)
            | ExprKind::Truncate(..)
            | ExprKind::Get(..) => Dependence::None,
            ExprKind::Fold { fold: Fold::Reach, .. }
                if expr.ty.element().is_some_and(|entry| self.has(entry)) =>
            {
                reader.max(of_closure)
            }
            ExprKind::Fold { fold: Fold::FlatMap, body, .. } if self.is_in_key_order(&body.ty) => {
                on_first_operand
            }
            ExprKind::Fold { over, .. } if self.is_in_key_order(&over.ty) => on_first_operand,
            ExprKind::Fold { .. } => Dependence::None,
            _ => match expr.ty.required() {
                Type::List(element) if self.has(element) => reader,
                Type::List(_) if operands.iter().any(|from| self.is_in_key_order(&from.ty)) => {
                    reader
                }
                _ => Dependence::None,
            },
        };
        let readers =
            std::iter::once(on_first_operand).chain(std::iter::repeat(Dependence::Results));
        let inner = operands
            .iter()
            .zip(readers)
            .map(|(part, reader)| self.dependence(part, reader, is_random));
        inner.fold(own, Dependence::max)
    }

    fn has(&self, ty: &Type) -> bool {
        matches!(ty, Type::Entry(table) if self.0.contains(table))
    }

    fn is_in_key_order(&self, ty: &Type) -> bool {
        matches!(ty.required(), Type::Set(key) | Type::Map(key, _) if self.has(key))
    }
}
