//! A fixed generator, and arguments made with it. Any change here changes every transcript.

use statblock::{Chance, Dice, Roller};

/// A linear congruential generator that notes what it is asked.
pub struct Seeded {
    state: u64,
    pub asked: Vec<u64>,
}

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self { state: seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), asked: Vec::new() }
    }

    pub fn among<T: Copy>(&mut self, values: &[T]) -> T {
        values[self.below(values.len() as u64) as usize]
    }
}

impl Roller for Seeded {
    fn below(&mut self, n: u64) -> u64 {
        self.asked.push(n);
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((u128::from(self.state) * u128::from(n)) >> 64) as u64
    }
}

/// A type of argument.
pub trait Sample {
    fn sample(rng: &mut Seeded) -> Self;
}

macro_rules! integers {
    ($($ty:ty),*) => {$(
        impl Sample for $ty {
            fn sample(rng: &mut Seeded) -> Self {
                match rng.below(16) {
                    0 => Self::MIN,
                    1 => Self::MAX,
                    2..=8 => rng.below(4) as Self,
                    _ => rng.below(32) as Self,
                }
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, i8, i16, i32, i64);

/// Samples a type from a list of its values.
macro_rules! among {
    ($($ty:ty: $values:expr;)*) => {$(
        impl Sample for $ty {
            fn sample(rng: &mut Seeded) -> Self {
                rng.among(&$values)
            }
        }
    )*};
}

among! {
    bool: [false, true];
    char: ['a', 'm', 'z', '火'];
    f32: [-1.0, 0.1, 0.5, 2.0];
    f64: [-1.0, 0.1, 0.5, 2.0];
    &'static str: ["", "hi", "zap", "edge", "x"];
    Dice: [Dice::fixed(3), Dice::new(2, 4), Dice::new(1, 6).plus(-1)];
    Chance: [Chance::NEVER, Chance::new(1, 3), Chance::ALWAYS];
}

impl<T: Sample> Sample for Option<T> {
    fn sample(rng: &mut Seeded) -> Self {
        (rng.below(4) > 0).then(|| T::sample(rng))
    }
}

impl<T: Sample> Sample for &'static T {
    fn sample(rng: &mut Seeded) -> Self {
        Box::leak(Box::new(T::sample(rng)))
    }
}

impl<T: Sample> Sample for &'static [T] {
    fn sample(rng: &mut Seeded) -> Self {
        (0..rng.below(4)).map(|_| T::sample(rng)).collect::<Vec<T>>().leak()
    }
}
