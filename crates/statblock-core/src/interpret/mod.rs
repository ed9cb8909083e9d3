//! Rolling rules without rustc. The draws are the very ones that the generated Rust makes.
//!
//! ```
//! use statblock_core::interpret::Interpreter;
//! use statblock_core::model::Value;
//! use statblock_core::{Analysis, load::Input};
//!
//! let toml = "pack = { name = 'game', format = 1 }
//!             rule.gold = { given = ['depth: u8'], returns = 'u16', value = 'depth + 2d6' }";
//! let pack = Analysis::new(Input::in_memory(&[("pack.toml", toml)])).into_pack()?;
//!
//! let (gold, mut lucky) = (pack.find_rule("gold").unwrap(), statblock::from_fn(|n| n - 1));
//! assert_eq!(Interpreter::new(&pack).call(gold, &[Value::Int(3)], &mut lucky), Value::Int(15));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod body;
mod expr;
mod guard;
mod watch;

use std::convert::Infallible;

use statblock::Roller;

use crate::model::{
    Arithmetic, ConstId, Expr, Local, Model, Pack, Query, Rule, RuleId, TableId, Type, Value,
};
pub(crate) use guard::{Guard, Stop};

/// Rolls the rules of one pack. Unoptimised, rules at the limits on nesting need as large a
/// [stack](crate::stack) as compiling does.
#[derive(Clone, Copy, Debug)]
pub struct Interpreter<'p> {
    pack: &'p Pack,
}

impl<'p> Interpreter<'p> {
    /// An interpreter, which costs nothing to make.
    pub fn new(pack: &'p Pack) -> Self {
        Self { pack }
    }

    /// The result of a rule.
    ///
    /// # Panics
    /// Unless there is an argument of each parameter's type.
    pub fn call(self, rule: RuleId, args: &[Value], rng: &mut dyn Roller) -> Value {
        assert_eq!(args.len(), self.pack[rule].params.len(), "one argument for each parameter");
        let mut machine = Machine::new(self.pack, self.pack, rng);
        machine.slots.extend_from_slice(args);
        let Ok(value) = machine.call(rule);
        value
    }

    /// The value of an expression, given one for each of the names that it was checked with.
    pub fn query(self, query: &Query, values: &[Value], rng: &mut dyn Roller) -> Value {
        let Ok(value) = Machine::new(self.pack, self.pack, rng).query(query, values);
        value
    }
}

/// Where entries and constants get their values. What is not proved also needs watching, which the
/// other methods are for.
pub(crate) trait Store {
    /// Why there may be no value.
    type Stop;

    fn field(&self, table: TableId, entry: usize, field: usize) -> Result<Value, Self::Stop>;

    fn constant(&self, id: ConstId) -> Result<Value, Self::Stop>;

    /// Runs one evaluation.
    #[inline]
    fn step(
        &self,
        _: &Expr,
        evaluate: impl FnOnce() -> Result<Value, Self::Stop>,
    ) -> Result<Value, Self::Stop> {
        evaluate()
    }

    /// Does a pure operation.
    #[inline]
    fn apply(&self, expr: &Expr, operands: &[&Value]) -> Result<Value, Self::Stop> {
        Ok(crate::operate::apply(expr, operands))
    }

    /// Adds to a sum.
    #[inline]
    fn add(&self, total: &Value, amount: &Value, ty: &Type) -> Result<Value, Self::Stop> {
        Ok(crate::operate::arithmetic(Arithmetic::Add, total, amount, ty))
    }

    /// Lets a call of a rule begin.
    fn admit(&self, _: RuleId, _args: &[Value]) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// Lets a list that a rule builds be so long.
    fn hold(&self, _len: usize) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// The result of a rule that is left with no row.
    fn no_row(&self, _: &Rule) -> Result<Value, Self::Stop> {
        Ok(Value::None)
    }

    /// The entries whose `field` is or has `wanted`, if there is an index of that.
    fn referrers(
        &self,
        _table: TableId,
        _field: usize,
        _wanted: &Value,
    ) -> Option<Result<Value, Self::Stop>> {
        None
    }
}

impl Store for Pack {
    type Stop = Infallible;

    fn field(&self, table: TableId, entry: usize, field: usize) -> Result<Value, Infallible> {
        Ok(self[table].entries[entry].values[field].clone())
    }

    fn constant(&self, id: ConstId) -> Result<Value, Infallible> {
        Ok(self[id].value.clone())
    }
}

/// One evaluation under way.
pub(crate) struct Machine<'m, S> {
    model: &'m Model,
    store: &'m S,
    rng: &'m mut dyn Roller,
    /// The locals of every call under way.
    slots: Vec<Value>,
    /// Where those of the innermost start.
    frame: usize,
}

impl<'m, S: Store> Machine<'m, S> {
    pub(crate) fn new(model: &'m Model, store: &'m S, rng: &'m mut dyn Roller) -> Self {
        Self { model, store, rng, slots: Vec::with_capacity(16), frame: 0 }
    }

    /// The value of a query whose first locals have `values`.
    pub(crate) fn query(mut self, query: &Query, values: &[Value]) -> Result<Value, S::Stop> {
        self.slots.extend_from_slice(values);
        self.enter(0, &query.locals);
        self.eval(&query.expr)
    }

    /// Makes room for `locals`, of which the first are the slots from `frame` on.
    fn enter(&mut self, frame: usize, locals: &[Local]) {
        self.slots.resize(frame + locals.len(), Value::None);
        self.frame = frame;
    }
}
