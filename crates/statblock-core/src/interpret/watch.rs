//! A call that shows its working.

use std::convert::Infallible;

use statblock::Roller;

use super::{Interpreter, Machine, Store};
use crate::model::{ConstId, Expr, Pack, RuleId, TableId, Value};

struct Watched<'w> {
    pack: &'w Pack,
    watch: &'w dyn Fn(&Expr, &Value),
}

impl Store for Watched<'_> {
    type Stop = Infallible;

    fn field(&self, table: TableId, entry: usize, field: usize) -> Result<Value, Infallible> {
        Store::field(self.pack, table, entry, field)
    }

    fn constant(&self, id: ConstId) -> Result<Value, Infallible> {
        Store::constant(self.pack, id)
    }

    fn step(
        &self,
        expr: &Expr,
        evaluate: impl FnOnce() -> Result<Value, Infallible>,
    ) -> Result<Value, Infallible> {
        evaluate().inspect(|value| (self.watch)(expr, value))
    }
}

impl Interpreter<'_> {
    /// As [`call`](Self::call), but `watch` is told of each expression and its value, operands first.
    pub fn call_watched(
        self,
        rule: RuleId,
        args: &[Value],
        rng: &mut dyn Roller,
        watch: &dyn Fn(&Expr, &Value),
    ) -> Value {
        assert_eq!(args.len(), self.pack[rule].params.len(), "one argument for each parameter");
        let store = Watched { pack: self.pack, watch };
        let mut machine = Machine::new(self.pack, &store, rng);
        machine.slots.extend_from_slice(args);
        let Ok(value) = machine.call(rule);
        value
    }
}
