//! An interpreter that needs no borrowed pack.

use std::sync::Arc;

use statblock::Roller;

use super::Interpreter;
use crate::model::{Pack, RuleId, Value};

/// An [`Interpreter`] that keeps its pack alive, so that the two can be stored side by side.
pub struct OwningInterpreter(PackAndRules);

self_cell::self_cell!(
    struct PackAndRules {
        owner: Arc<Pack>,
        #[not_covariant]
        dependent: Interpreter,
    }
);

impl OwningInterpreter {
    /// An interpreter that has lowered nothing yet.
    pub fn new(pack: Arc<Pack>) -> Self {
        Self(PackAndRules::new(pack, |pack| Interpreter::new(pack)))
    }

    /// The result of a rule, as from [`Interpreter::call`].
    #[inline]
    pub fn call(&self, rule: RuleId, args: &[Value], rng: &mut dyn Roller) -> Value {
        self.0.with_dependent(|_, interpreter| interpreter.call(rule, args, rng))
    }
}
