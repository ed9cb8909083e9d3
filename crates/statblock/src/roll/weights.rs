//! Weighted picks from a table that rustc builds at compile time.

use super::Roller;

/// Constant weights, ready to be drawn from in constant time.
///
/// The guide gives the row that a ticket falls in. Where the total is too great for a slot a
/// ticket, a slot covers `1 << shift` of them and gives the row to search on from.
#[derive(Debug)]
pub struct Weights<const ROWS: usize, const SLOTS: usize> {
    total: u64,
    shift: u32,
    ends: [u64; ROWS],
    guide: [u16; SLOTS],
}

/// The total, and the least shift that keeps the guide in proportion to the rows.
const fn scale(weights: &[u64]) -> (u64, u32) {
    let total = crate::sum!(weights, |weight| weight);
    let most = crate::clamp!(weights.len() * 32, 256, crate::max!(weights.len(), 1 << 14)) as u64;
    let mut shift = 0;
    while total >> shift > most {
        shift += 1;
    }
    (total, shift)
}

/// The `SLOTS` of the table of these weights.
pub const fn guide_slots(weights: &[u64]) -> usize {
    let (total, shift) = scale(weights);
    total.div_ceil(1 << shift) as usize
}

impl<const ROWS: usize, const SLOTS: usize> Weights<ROWS, SLOTS> {
    /// The table of these weights.
    pub const fn new(weights: &[u64; ROWS]) -> Self {
        let (total, shift) = scale(weights);
        let (mut ends, mut guide) = ([0; ROWS], [0; SLOTS]);
        let (mut row, mut slot, mut end) = (0, 0, 0);
        while row < ROWS {
            end += weights[row];
            ends[row] = end;
            let nearest = crate::min!(row, u16::MAX as usize) as u16;
            while slot < SLOTS && (slot as u64) << shift < end {
                guide[slot] = nearest;
                slot += 1;
            }
            row += 1;
        }
        Self { total, shift, ends, guide }
    }

    /// What [`Roller::weighted`] gives for these weights.
    #[inline(always)]
    pub fn pick(&self, rng: &mut (impl Roller + ?Sized)) -> Option<usize> {
        if SLOTS == 0 {
            return None;
        }
        let ticket = rng.__ticket(self.total);
        let mut row = usize::from(self.guide[(ticket >> self.shift) as usize]);
        if self.shift > 0 || ROWS > u16::MAX.into() {
            while self.ends[row] <= ticket {
                row += 1;
            }
        }
        let end = |row: usize| self.ends.get(row).copied().unwrap_or(0);
        rng.__landed(end(row).wrapping_sub(end(row.wrapping_sub(1))));
        Some(row)
    }
}
