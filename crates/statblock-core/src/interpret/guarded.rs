//! Running expressions that are not proved.

use std::ops::Deref;

use statblock::Roller;

use super::frame::{Inputs, Oversight, Routine};
use super::guard::{Guard, Stop};
use super::lower::{Lowering, Mode};
use super::program::Program;
use crate::model::{Model, Query, Value};

/// An interpreter that has a [`Guard`] check each step on its real values.
pub struct Guarded<'m> {
    program: Program<'m>,
}

/// A query that has been lowered for a [`Guarded`] of the same model.
pub struct GuardedQuery<'m>(Lowered<'m>);

self_cell::self_cell!(
    struct Lowered<'m> {
        owner: (&'m Model, Query),
        #[covariant]
        dependent: Routine,
    }
);

impl<'m> GuardedQuery<'m> {
    pub fn new(model: &'m Model, query: Query) -> Self {
        Self(Lowered::new((model, query), |(model, query)| {
            Lowering::new(model, Mode::Guarded, &query.locals).query(&query.expr)
        }))
    }
}

impl Deref for GuardedQuery<'_> {
    type Target = Query;

    fn deref(&self) -> &Query {
        &self.0.borrow_owner().1
    }
}

impl<'m> Guarded<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self { program: Program::new(model, Mode::Guarded) }
    }

    /// The value of a query whose first locals have `values`. A model serves as its own `inputs`.
    pub fn run(
        &self,
        query: &GuardedQuery<'_>,
        values: &[Value],
        guard: &Guard<'_>,
        inputs: &dyn Inputs,
        rng: &mut dyn Roller,
    ) -> Result<Value, Stop> {
        let oversight = Oversight::Guard(guard, inputs);
        self.program.run(query.0.borrow_dependent(), values, oversight, rng)
    }
}
