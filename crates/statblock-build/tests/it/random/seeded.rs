//! Choices that a seed decides, the same in every release of every dependency.

/// The SplitMix64 generator.
pub struct Seeded(pub u64);

impl Seeded {
    pub fn below(&mut self, n: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % n as u64) as usize
    }

    /// From `low` to `high`, both included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    pub fn one_in(&mut self, n: usize) -> bool {
        self.below(n) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// Hands out each of some awkward names once, and plain ones besides.
#[derive(Clone)]
pub struct Names {
    awkward: Vec<&'static str>,
    stem: &'static str,
    given: usize,
}

impl Names {
    pub fn new(stem: &'static str, awkward: &'static str) -> Self {
        Self { awkward: awkward.split_whitespace().collect(), stem, given: 0 }
    }

    pub fn next(&mut self, seeded: &mut Seeded) -> String {
        if !self.awkward.is_empty() && seeded.one_in(2) {
            return self.awkward.swap_remove(seeded.below(self.awkward.len())).to_owned();
        }
        self.given += 1;
        format!("{}{}", self.stem, self.given)
    }

    /// Several names in the order of their bytes, which is the order of their ids.
    pub fn sorted(&mut self, count: usize, seeded: &mut Seeded) -> Vec<String> {
        let mut names: Vec<String> = (0..count).map(|_| self.next(seeded)).collect();
        names.sort();
        names
    }
}
