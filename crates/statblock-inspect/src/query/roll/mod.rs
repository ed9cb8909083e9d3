//! Real draws of an expression.

mod tally;

use std::collections::HashMap;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde_json::{Value as Json, json};
use statblock_core::diagnostic::Code;
use statblock_core::interpret::Interpreter;
use statblock_core::model::{Pack, Query, Value};
use statblock_core::odds::{Distribution, Quantity};
use statblock_core::print::Printer;
use statblock_core::query::{Approach, Asker, TALLY_VALUES};

use super::cores::Pool;
use super::expression::{self, Refusal};
use crate::json;

pub use tally::Tally;

/// The most rolls in one tally.
pub const MOST_ROLLS: u64 = 1_000_000_000;

/// An expression, and the seed that it is rolled from.
pub struct Rolls<'p> {
    pack: &'p Pack,
    query: Query,
    seed: u64,
}

impl<'p> Rolls<'p> {
    /// The rolls of `expression` that `Xoshiro256PlusPlus::seed_from_u64(seed)` gives a game.
    ///
    /// # Errors
    /// If the expression has a fault.
    pub fn new(pack: &'p Pack, expression: &str, seed: u64) -> Result<Self, Refusal> {
        let asked = pack.query(expression)?;
        if !asked.expr.is_random(pack) && Quantity::is_reached_by(pack, &asked.expr) {
            let message = "this rolls nothing".to_owned();
            return Err(expression::fault(
                &asked,
                Code::WrongType,
                message,
                "`statblock odds` gives its value",
            ));
        }
        let settled = Pool::with(&|_, _| {}, |pool| {
            Asker::new(pack, Approach::default(), &pool).for_rolling(&asked)
        });
        let settled = settled.map_err(|fault| expression::refuse(&asked, *fault))?;
        Ok(Self { pack, query: Query { expr: settled.expr, ..asked }, seed })
    }

    /// Whether the seed matters.
    pub fn is_random(&self) -> bool {
        self.query.expr.is_random(self.pack)
    }

    fn values(&self) -> impl Iterator<Item = Value> {
        let expression = Interpreter::new(self.pack).prepare(&self.query.locals, &self.query.expr);
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        std::iter::repeat_with(move || expression.roll(&[], &mut generator))
    }

    fn first(&self) -> Value {
        self.values().next().expect("rolls never end")
    }

    /// The first roll, for people.
    pub fn text(&self) -> String {
        format!("{}\n", Printer::new(self.pack).value(&self.first(), &self.query.expr.ty))
    }

    /// The first roll, as `value` beside the `seed`.
    pub fn json(&self) -> Json {
        let value = json::value(self.pack, &self.first(), &self.query.expr.ty);
        json!({ "seed": self.seed, "value": value })
    }

    /// Counts the values of the first rolls, and tells `progress` how many of how many are done.
    ///
    /// # Errors
    /// If too many are different.
    ///
    /// # Panics
    /// If `times` is 0.
    pub fn tally(self, times: u64, progress: &dyn Fn(u64, u64)) -> Result<Tally<'p>, Refusal> {
        assert!(times > 0, "a tally needs a roll");
        let mut counts: HashMap<Value, u64> = HashMap::new();
        for (done, value) in (0..times).zip(self.values()) {
            progress(done, times);
            *counts.entry(value).or_default() += 1;
            if counts.len() > TALLY_VALUES.max {
                let help = "roll fewer times, or ask something with fewer values, like a condition";
                return Err(expression::past_limit(&self.query, TALLY_VALUES, "this tally", help));
            }
        }
        Ok(Tally::new(
            self.pack,
            self.query.expr.ty,
            self.seed,
            Distribution::of_rolls(counts.into_iter().collect()),
        ))
    }
}
