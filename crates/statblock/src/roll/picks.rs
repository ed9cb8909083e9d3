//! A `one_of` that draws several different rows.

use super::Roller;
use crate::List;

/// Passes over the rows in pairs: one to sum the weights of those that are left, and one to find
/// the row that is drawn.
#[derive(Debug)]
pub struct Picks<const N: usize> {
    wanted: i128,
    /// The rows that are drawn, by their turn in a pass.
    taken: List<u64, N>,
    turn: u64,
    sum: u64,
    pass: Pass,
}

#[derive(Clone, Copy, Debug)]
enum Pass {
    Done,
    Summing,
    Finding(u64),
}

impl<const N: usize> Picks<N> {
    /// Room for `N` picks, of which `wanted` are made.
    pub fn new(wanted: i128) -> Self {
        Self { wanted, taken: List::new(), turn: 0, sum: 0, pass: Pass::Done }
    }

    /// Starts the next pass, if there is one.
    pub fn pass(&mut self, rng: &mut (impl Roller + ?Sized)) -> bool {
        self.pass = match self.pass {
            Pass::Summing if self.sum > 0 => Pass::Finding(rng.__ticket(self.sum)),
            Pass::Done if (self.taken.len() as i128) < self.wanted.min(N as i128) => Pass::Summing,
            _ => return false,
        };
        (self.turn, self.sum) = (0, 0);
        true
    }

    /// Whether this row is drawn now.
    pub fn row(&mut self, weight: u64, rng: &mut (impl Roller + ?Sized)) -> bool {
        self.turn += 1;
        if self.taken.contains(&self.turn) {
            return false;
        }
        self.sum += weight;
        let is_drawn = matches!(self.pass, Pass::Finding(ticket) if self.sum > ticket);
        if is_drawn {
            rng.__landed(weight);
            self.taken.push(self.turn);
            self.pass = Pass::Done;
        }
        is_drawn
    }
}
