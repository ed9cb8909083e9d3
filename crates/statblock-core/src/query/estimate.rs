//! Estimating odds by rolling, with a result that depends only on the seed and the count.
//!
//! Rolls are made in blocks, each from a generator of its own, so any core may make any block.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use statblock::Roller;

use super::Cores;
use crate::interpret::{Interpreter, Prepared};
use crate::limits::Limit;
use crate::model::{Model, Query, Value};
use crate::odds::{Confidence, Distribution};

/// Different values in one tally.
pub const TALLY_VALUES: Limit = Limit { name: "tally values", max: 1_000_000 };

/// The most rolls that an estimate makes unless it is told a count.
pub const MOST_ROLLS: u64 = 1_000_000;

/// The fewest rolls that an estimate makes unless it is told a count, or they are very dear.
pub const FEWEST_ROLLS: u64 = 10_000;

/// The draws after which an estimate stops, unless it is told a count.
const MOST_DRAWS: u64 = 1_000_000_000;

/// How near an estimate gets: to this much of each share, and of the size of a mean.
const PRECISION: f64 = 0.002;

/// A mean near zero has no size to go by, and gets to this much of the standard deviation.
const PRECISION_BY_SPREAD: f64 = 0.005;

const BLOCK: u64 = 50;

/// The rolls that show what a roll costs.
const TRIAL_ROLLS: u64 = 2 * BLOCK;

/// The pieces that a batch of blocks is cut into, so that cores finish together.
const JOBS: u64 = 256;

/// There were more than [`TALLY_VALUES`].
pub struct TooManyValues;

#[derive(Default)]
struct Tally {
    counts: HashMap<Value, u64>,
    rolls: u64,
    draws: u64,
}

/// A generator that counts its draws.
struct Counting(Xoshiro256PlusPlus, u64);

impl Roller for Counting {
    fn below(&mut self, n: u64) -> u64 {
        self.1 += 1;
        self.0.below(n)
    }
}

/// The rolls of one expression so far.
pub struct Estimator<'a> {
    expression: Prepared<'a>,
    seed: u64,
    cores: &'a dyn Cores,
    tally: Mutex<Tally>,
}

impl<'a> Estimator<'a> {
    /// The `query` must be proved, and read no names.
    pub fn new(pack: &'a Model, query: &'a Query, seed: u64, cores: &'a dyn Cores) -> Self {
        // Scrambled, so that neighbouring seeds share no block.
        let seed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        let expression = Interpreter::of_proved(pack).prepare(&query.locals, &query.expr);
        Self { expression, seed, cores, tally: Mutex::default() }
    }

    /// Rolls until every share and the mean are as precise as stated.
    pub fn until_precise(&mut self) -> Result<Distribution, TooManyValues> {
        let most = self.most_rolls()?;
        let mut rolls = FEWEST_ROLLS.min(most);
        loop {
            let found = self.up_to(rolls)?;
            let excess = imprecision(&found);
            if excess <= 1.0 || rolls == most {
                return Ok(found);
            }
            // A margin shrinks with the square root of the count.
            let needed = (rolls as f64 * excess * excess * 1.01) as u64;
            rolls = needed.min(most).next_multiple_of(1000).min(most);
        }
    }

    /// The most rolls that are worth making, judged by the draws of a few.
    pub fn most_rolls(&mut self) -> Result<u64, TooManyValues> {
        self.up_to(TRIAL_ROLLS)?;
        let Tally { rolls, draws, .. } =
            self.tally.get_mut().unwrap_or_else(PoisonError::into_inner);
        let affordable = MOST_DRAWS / (*draws / *rolls).max(1);
        Ok(affordable.clamp(TRIAL_ROLLS, MOST_ROLLS) / BLOCK * BLOCK)
    }

    /// The tally of the first `rolls`. Any earlier call must have asked for whole blocks.
    pub fn up_to(&mut self, rolls: u64) -> Result<Distribution, TooManyValues> {
        let first = self.tally.get_mut().unwrap_or_else(PoisonError::into_inner).rolls / BLOCK;
        let blocks = rolls.div_ceil(BLOCK).saturating_sub(first);
        // A job is kept short, so that its own tally stays small.
        let each = blocks.div_ceil(JOBS).clamp(1, 1000);
        self.cores.run(blocks.div_ceil(each) as usize, &|job| {
            let start = first + job as u64 * each;
            self.roll(start..(start + each).min(first + blocks), rolls);
        });
        let tally = self.tally.get_mut().unwrap_or_else(PoisonError::into_inner);
        if tally.counts.len() > TALLY_VALUES.max {
            return Err(TooManyValues);
        }
        Ok(Distribution::of_rolls(tally.counts.iter().map(|(v, n)| (v.clone(), *n)).collect()))
    }

    /// Makes the rolls of some blocks, but none past the first `all`.
    fn roll(&self, blocks: Range<u64>, all: u64) {
        let shared = || self.tally.lock().unwrap_or_else(PoisonError::into_inner);
        if shared().counts.len() > TALLY_VALUES.max {
            return;
        }
        let mut own = Tally::default();
        for block in blocks {
            let mut generator = Counting(Xoshiro256PlusPlus::seed_from_u64(self.seed ^ block), 0);
            for _ in block * BLOCK..all.min((block + 1) * BLOCK) {
                *own.counts.entry(self.expression.roll(&[], &mut generator)).or_default() += 1;
                own.rolls += 1;
            }
            own.draws += generator.1;
        }
        let mut tally = shared();
        for (value, count) in own.counts {
            *tally.counts.entry(value).or_default() += count;
        }
        (tally.rolls, tally.draws) = (tally.rolls + own.rolls, tally.draws + own.draws);
        self.cores.progress(tally.rolls, all);
    }
}

/// How many times wider than wanted the widest margin is.
fn imprecision(found: &Distribution) -> f64 {
    let margins = found.outcomes().iter().filter_map(|(_, odds)| found.figure(odds).margin());
    let of_shares = margins.fold(0.0, f64::max) / PRECISION;
    let of_mean = found.spread().zip(found.mean_interval(Confidence::USUAL)).map(
        |((mean, deviation), [low, high])| {
            (high - low) / 2.0 / (PRECISION * mean.abs()).max(PRECISION_BY_SPREAD * deviation)
        },
    );
    of_shares.max(of_mean.unwrap_or(0.0))
}
