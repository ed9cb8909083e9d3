//! `rand_core` generators as rollers.

use rand_core::Rng;

use super::Roller;

/// `below(n)` is the high half of `next_u64() * n`, drawn again while the low half is below
/// 2⁶⁴ mod `n` (Lemire's method). It is done here, not by `rand`, so that it never changes.
impl<R: Rng + ?Sized> Roller for R {
    #[inline]
    fn below(&mut self, n: u64) -> u64 {
        loop {
            let product = u128::from(self.next_u64()) * u128::from(n);
            let low = product as u64;
            // The first test nearly always spares the division.
            if low >= n || low >= n.wrapping_neg() % n {
                return (product >> 64) as u64;
            }
        }
    }
}
