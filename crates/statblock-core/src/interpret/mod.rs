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

mod frame;
mod guard;
mod guarded;
mod lower;
mod measure;
mod operand;
mod owning;
mod program;
mod removed;
mod word;

use std::fmt;
use std::sync::Arc;

use statblock::Roller;

use crate::model::{Expr, Local, Model, Pack, Query, RuleId, Value};
pub use crate::operate::steps_on_power;
pub(crate) use frame::Inputs;
use frame::{Flow, Oversight, Routine, Rules};
pub(crate) use guard::{Guard, Stop};
pub(crate) use guarded::{Guarded, GuardedQuery};
use lower::Mode;
pub(crate) use measure::GuardReferee;
pub use owning::OwningInterpreter;
use program::Program;
pub use removed::RemovedEntries;

/// Rolls the rules of one pack. Unoptimised, rules at the limits on nesting need as large a
/// [stack](crate::stack) as compiling does.
///
/// A rule is lowered to closures when it is first called, so keep an interpreter for many calls.
/// Threads can share one, and its clones share what has been lowered.
#[derive(Clone)]
pub struct Interpreter<'p> {
    program: Arc<Program<'p>>,
}

/// An expression that has been lowered, to be rolled many times and by any thread.
pub struct Prepared<'q> {
    rules: Arc<dyn Rules + Send + Sync + 'q>,
    routine: Routine<'q>,
}

impl<'p> Interpreter<'p> {
    /// An interpreter that has lowered nothing yet.
    pub fn new(pack: &'p Pack) -> Self {
        Self::of_proved(pack)
    }

    /// An interpreter for a model that may have errors. It may run only what is proved.
    pub(crate) fn of_proved(model: &'p Model) -> Self {
        Self { program: Arc::new(Program::new(model, Mode::Proved)) }
    }

    /// The result of a rule.
    ///
    /// # Panics
    /// Unless there is an argument of each parameter's type.
    pub fn call(&self, rule: RuleId, args: &[Value], rng: &mut dyn Roller) -> Value {
        call(&self.program, rule, args, Oversight::None, rng)
    }

    /// As [`call`](Self::call), but `watch` is told of each expression and its value, operands first.
    pub fn call_watched(
        &self,
        rule: RuleId,
        args: &[Value],
        rng: &mut dyn Roller,
        watch: &dyn Fn(&Expr, &Value),
    ) -> Value {
        let program = Program::new(self.program.model, Mode::Watched);
        call(&program, rule, args, Oversight::Watch(watch), rng)
    }

    /// The value of an expression, given one for each of the names that it was checked with.
    pub fn query(&self, query: &Query, values: &[Value], rng: &mut dyn Roller) -> Value {
        self.prepare(&query.locals, &query.expr).roll(values, rng)
    }

    /// Lowers a proved expression that has these `locals`.
    pub fn prepare<'q>(&self, locals: &[Local], expr: &'q Expr) -> Prepared<'q>
    where
        'p: 'q,
    {
        Prepared { rules: self.program.clone(), routine: self.program.lower(locals, expr) }
    }
}

impl Prepared<'_> {
    /// The value of the expression, given `values` for its first locals.
    pub fn roll(&self, values: &[Value], rng: &mut dyn Roller) -> Value {
        let context = frame::Context { rules: &*self.rules, oversight: Oversight::None };
        proved(self.routine.run(values, &context, rng))
    }
}

impl fmt::Debug for Interpreter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interpreter").field("pack", &self.program.model.name).finish()
    }
}

#[inline]
fn call(
    program: &Program<'_>,
    rule: RuleId,
    args: &[Value],
    oversight: Oversight<'_>,
    rng: &mut dyn Roller,
) -> Value {
    assert_eq!(args.len(), program.model[rule].params.len(), "one argument for each parameter");
    proved(program.run(program.lowered(rule), args, oversight, rng))
}

#[inline]
fn proved(result: Flow<Value>) -> Value {
    result.unwrap_or_else(|_| unreachable!("only guarded code stops"))
}
