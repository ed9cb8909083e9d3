//! A roller that takes each path in turn.

use std::boxed::Box;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::vec;
use std::vec::Vec;

use num_bigint::BigUint;

use super::OddsError;
use super::tally::Weight;
use crate::Roller;
use crate::key::hash_number;

/// Draws on all paths together.
const TOTAL_DRAWS: u64 = 100_000_000;
/// Additions in counting the ways to roll one group of dice.
const DICE_WORK: u64 = 10_000_000;
/// Draws that a closure gets to finish in, once there can be no answer.
const GRACE_DRAWS: u64 = 1_000_000;

/// What the closure asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Draw {
    Below(u64),
    Ticket(u64),
    Dice { count: u64, sides: u64 },
}

/// A draw on the current path, and the branch taken there.
#[derive(Debug)]
struct Step {
    draw: Draw,
    /// The answers are `0..answers`.
    answers: u64,
    answer: u64,
    /// How many answers, from this one on, lead the same way.
    run: u64,
}

/// The [`Roller`] that [`odds`](super::odds) hands to its closure.
#[derive(Debug)]
pub struct Explorer {
    path: Vec<Step>,
    /// The probability of each prefix of the path, as far as it is known.
    weights: Vec<Weight>,
    /// How many steps the closure has made in this run.
    depth: usize,
    paths: u64,
    draws: u64,
    /// For each group of dice, the ways to roll each sum, and the ways in all.
    ways: BTreeMap<(u64, u64), (Vec<BigUint>, BigUint)>,
    failure: Option<OddsError>,
    draws_since_failure: u64,
}

/// Unwinds out of a closure that would never return.
struct Abandoned;

/// The ways to roll each sum, from the lowest, and the ways in all.
fn count_ways(count: u64, sides: u64) -> (Vec<BigUint>, BigUint) {
    let mut ways = vec![BigUint::from(1u8)];
    for _ in 0..count {
        let mut window = BigUint::ZERO;
        let sums = (0..ways.len() + sides as usize - 1).map(|sum| {
            if let Some(entering) = ways.get(sum) {
                window += entering;
            }
            if let Some(leaving) = sum.checked_sub(sides as usize) {
                window -= &ways[leaving];
            }
            window.clone()
        });
        ways = sums.collect();
    }
    (ways, BigUint::from(sides).pow(count as u32))
}

impl Explorer {
    pub(super) fn new() -> Self {
        Self {
            path: Vec::new(),
            weights: vec![Weight::CERTAIN],
            depth: 0,
            paths: 1,
            draws: 0,
            ways: BTreeMap::new(),
            failure: None,
            draws_since_failure: 0,
        }
    }

    /// Runs the closure along the current path, and on by the lowest answers.
    pub(super) fn follow<T>(
        &mut self,
        run: &mut impl FnMut(&mut Self) -> T,
    ) -> Result<T, OddsError> {
        self.depth = 0;
        match (catch_unwind(AssertUnwindSafe(|| run(self))), self.failure) {
            (Err(panic), _) if !panic.is::<Abandoned>() => resume_unwind(panic),
            (_, Some(failure)) => Err(failure),
            (Ok(outcome), None) if self.depth == self.path.len() => Ok(outcome),
            _ => Err(OddsError::NotRepeatable),
        }
    }

    /// The probability of the path just followed.
    pub(super) fn weight(&mut self) -> &Weight {
        for position in self.weights.len() - 1..self.path.len() {
            let (step, before) = (&self.path[position], &self.weights[position]);
            let after = match step.draw {
                Draw::Below(total) | Draw::Ticket(total) => {
                    before.times(step.run.into(), total.into())
                }
                Draw::Dice { count, sides } => {
                    let (ways, total) =
                        self.ways.entry((count, sides)).or_insert_with(|| count_ways(count, sides));
                    before.times_big(&ways[step.answer as usize], total)
                }
            };
            self.weights.push(after);
        }
        &self.weights[self.path.len()]
    }

    /// Moves to the next path, if there is one.
    pub(super) fn advance(&mut self) -> Result<bool, OddsError> {
        while let Some(step) = self.path.last_mut() {
            if step.run < step.answers - step.answer {
                step.answer += step.run;
                self.weights.truncate(self.path.len());
                self.paths += 1;
                return if self.paths > OddsError::MAX_PATHS {
                    Err(OddsError::TooManyPaths)
                } else {
                    Ok(true)
                };
            }
            self.path.pop();
        }
        Ok(false)
    }

    /// The current path's answer to a draw.
    fn answer(&mut self, draw: Draw, answers: u64) -> u64 {
        if self.failure.is_none() {
            match self.step(draw, answers) {
                Ok(answer) => return answer,
                Err(failure) => self.failure = Some(failure),
            }
        }
        // Answers that vary let a loop end that rolls until it succeeds.
        self.draws_since_failure += 1;
        if self.draws_since_failure > GRACE_DRAWS {
            resume_unwind(Box::new(Abandoned));
        }
        hash_number(self.draws_since_failure) % answers
    }

    fn step(&mut self, draw: Draw, answers: u64) -> Result<u64, OddsError> {
        self.depth += 1;
        self.draws += 1;
        if self.depth <= self.path.len() {
            let step = &self.path[self.depth - 1];
            return if step.draw == draw { Ok(step.answer) } else { Err(OddsError::NotRepeatable) };
        }
        match draw {
            _ if self.depth > OddsError::MAX_DRAWS => Err(OddsError::PathTooLong),
            _ if self.draws > TOTAL_DRAWS => Err(OddsError::TooMuchWork),
            Draw::Below(_) | Draw::Dice { .. } if answers > OddsError::MAX_PATHS => {
                Err(OddsError::TooManyPaths)
            }
            Draw::Dice { count, .. } if count * answers > DICE_WORK => Err(OddsError::TooMuchWork),
            _ => {
                self.path.push(Step { draw, answers, answer: 0, run: 1 });
                Ok(0)
            }
        }
    }
}

impl Roller for Explorer {
    fn below(&mut self, n: u64) -> u64 {
        self.answer(Draw::Below(n.max(1)), n.max(1))
    }

    fn dice(&mut self, count: i64, sides: i64) -> i64 {
        match (count, sides) {
            (..=0, _) | (_, ..=0) => 0,
            (_, 1) => count,
            (1, _) => self.die(sides),
            _ => {
                let sums = count.saturating_mul(sides - 1).saturating_add(1);
                let draw = Draw::Dice { count: count as u64, sides: sides as u64 };
                count.saturating_add(self.answer(draw, sums as u64) as i64)
            }
        }
    }

    fn __ticket(&mut self, total: u64) -> u64 {
        self.answer(Draw::Ticket(total), total)
    }

    fn __landed(&mut self, run: u64) {
        if self.failure.is_none() {
            self.path[self.depth - 1].run = run;
        }
    }
}
