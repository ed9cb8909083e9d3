//! The rows that an outcome came through.

use std::sync::Arc;

use crate::model::{RuleId, Value};

/// One row that was taken.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RouteStep {
    /// The rule.
    pub rule: RuleId,
    /// The row's position in it, from 0.
    pub row: usize,
    /// The element that the row stood for, if it has a `from`.
    pub it: Option<Value>,
}

/// The rows that were taken on the way to an outcome, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Route(Option<Arc<[RouteStep]>>);

impl Route {
    pub(super) const EMPTY: Self = Self(None);

    pub(super) fn of(step: RouteStep) -> Self {
        Self(Some(Arc::new([step])))
    }

    /// The rows.
    pub fn steps(&self) -> &[RouteStep] {
        match &self.0 {
            Some(steps) => steps,
            None => &[],
        }
    }

    /// Whether it passes through no row.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// This route followed by `next`.
    pub(super) fn then(&self, next: &Self) -> Self {
        match (&self.0, &next.0) {
            (_, None) => self.clone(),
            (None, _) => next.clone(),
            (Some(first), Some(second)) => Self(Some([&first[..], second].concat().into())),
        }
    }
}
