//! The lowered rules of one model.

use std::sync::OnceLock;

use statblock::Roller;

use super::frame::{Context, Flow, Oversight, Routine, Rules};
use super::lower::{Lowering, Mode};
use crate::model::{Expr, Local, Model, RuleId, Value};

/// Each rule is lowered when it is first called, and is then shared by all threads.
pub struct Program<'m> {
    pub model: &'m Model,
    mode: Mode,
    rules: Box<[OnceLock<Box<Routine<'m>>>]>,
}

impl<'m> Program<'m> {
    pub fn new(model: &'m Model, mode: Mode) -> Self {
        Self { model, mode, rules: model.rules.iter().map(|_| OnceLock::new()).collect() }
    }

    pub fn lower<'q>(&self, locals: &[Local], expr: &'q Expr) -> Routine<'q>
    where
        'm: 'q,
    {
        Lowering::new(self.model, self.mode, locals).query(expr)
    }

    /// Runs one of its routines, under the `oversight` that its mode calls for.
    #[inline]
    pub fn run(
        &self,
        routine: &Routine<'_>,
        args: &[Value],
        oversight: Oversight<'_>,
        rng: &mut dyn Roller,
    ) -> Flow<Value> {
        routine.run(args, &Context { rules: self, oversight }, rng)
    }
}

impl Rules for Program<'_> {
    #[inline]
    fn lowered(&self, id: RuleId) -> &Routine<'_> {
        self.rules[id.0].get_or_init(|| {
            let rule = &self.model[id];
            Box::new(Lowering::new(self.model, self.mode, &rule.locals).rule(rule))
        })
    }
}
