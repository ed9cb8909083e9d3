//! Counting work, so that no question takes unbounded time or memory.
//!
//! Steps are counted and not timed, so a pack gets the same verdict on every machine. They are
//! weighted so that each takes about as long as any other, and keeps at most about 16 bytes.

use num_bigint::BigUint;

use super::refusal::{Burden, TooMuchWork};
use crate::model::Value;

/// The products of plain floats that can be added up in the time of one step.
pub const QUICK_PRODUCTS_PER_STEP: usize = 12;

/// The steps in keeping an outcome, besides those for the size of its parts.
pub const OUTCOME_STEPS: usize = 16;

/// The result of work that counts against a budget.
pub type Work<T> = Result<T, TooMuchWork>;

/// The steps taken, and how many may be.
#[derive(Debug)]
pub struct Budget {
    /// The steps that each question may take.
    pub allowance: usize,
    /// Whether weights are worked out in floating point.
    pub is_numeric: bool,
    spent: usize,
    ends_at: usize,
    /// What `spent` would have become by the work that was last refused.
    wanted: usize,
}

/// The machine words in a number.
pub fn words(number: &BigUint) -> usize {
    number.bits() as usize / 64 + 1
}

/// The steps in multiplying numbers of so many words.
pub fn product_steps(a: usize, b: usize) -> usize {
    let (short, long) = if a < b { (a, b) } else { (b, a) };
    // Long multiplication gives way to faster methods past a few dozen words.
    let passes = if short <= 64 { short + 1 } else { 8 * short.isqrt() };
    3 + long.saturating_mul(passes) / 4
}

impl Budget {
    pub fn new(allowance: usize) -> Self {
        Self { allowance, is_numeric: false, spent: 0, ends_at: allowance, wanted: 0 }
    }

    /// Starts a new question.
    pub fn renew(&mut self) {
        self.ends_at = self.spent.saturating_add(self.allowance);
    }

    /// The steps of all questions so far.
    pub fn spent(&self) -> usize {
        self.spent
    }

    /// Fails unless `steps` are left, so that work which can't finish isn't begun.
    pub fn expect(&mut self, steps: usize) -> Work<()> {
        if steps > self.ends_at - self.spent {
            self.wanted = self.spent.saturating_add(steps);
            return Err(self.refusal());
        }
        Ok(())
    }

    /// The error that ends a question.
    pub fn refusal(&self) -> TooMuchWork {
        TooMuchWork { budget: self.allowance, burden: Burden::Values }
    }

    /// Puts a refusal down to `burden`, which began at `start` steps, if that took most of the work
    /// and no part of it has been blamed.
    pub fn blame(&self, refusal: TooMuchWork, burden: Burden, start: usize) -> TooMuchWork {
        let before = start.saturating_sub(self.ends_at.saturating_sub(self.allowance));
        let took_most = self.wanted.saturating_sub(start) >= before;
        let is_to_blame = took_most && refusal.burden == Burden::Values;
        if is_to_blame { TooMuchWork { burden, ..refusal } } else { refusal }
    }

    pub fn charge(&mut self, steps: usize) -> Work<()> {
        self.expect(steps)?;
        self.spent += steps;
        Ok(())
    }

    /// Pays for hashing or comparing a value. Parts may be shared, so memory doesn't bound that.
    pub fn weigh(&mut self, value: &Value) -> Work<()> {
        match value {
            Value::Str(text) => self.charge(1 + text.len() / 16),
            Value::Dice(dice) => self.charge(2 + 3 * dice.terms().len()),
            Value::Variant(_, Some(payload)) => {
                self.charge(2)?;
                self.weigh(payload)
            }
            Value::Struct(parts) | Value::List(parts) | Value::Set(parts) => {
                self.charge(2 + 2 * parts.len())?;
                parts.iter().try_for_each(|part| self.weigh(part))
            }
            Value::Map(pairs) => pairs.iter().try_for_each(|(key, value)| {
                self.weigh(key)?;
                self.weigh(value)
            }),
            _ => self.charge(1),
        }
    }

    pub fn multiply(&mut self, a: &BigUint, b: &BigUint) -> Work<BigUint> {
        self.charge(product_steps(words(a), words(b)))?;
        Ok(a * b)
    }

    /// `a / b`, rounded down.
    pub fn divide(&mut self, a: &BigUint, b: &BigUint) -> Work<BigUint> {
        self.charge_division(a, b)?;
        Ok(a / b)
    }

    pub fn remainder(&mut self, a: &BigUint, b: &BigUint) -> Work<BigUint> {
        self.charge_division(a, b)?;
        Ok(a % b)
    }

    fn charge_division(&mut self, a: &BigUint, b: &BigUint) -> Work<()> {
        let quotient = words(a).saturating_sub(words(b)) + 1;
        self.charge(4 + quotient.saturating_mul(words(b) + 1) / 3)
    }
}
