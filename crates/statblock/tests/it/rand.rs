use std::convert::Infallible;

use rand_core::{Rng, TryRng};
use statblock::Roller;

struct Words(std::vec::IntoIter<u64>);

impl TryRng for Words {
    type Error = Infallible;

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0.next().expect("more words were drawn than expected"))
    }

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        panic!("only whole words are drawn")
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
        panic!("only whole words are drawn")
    }
}

#[test]
fn a_draw_is_the_high_half_of_a_product() {
    let mut rng = Words(vec![1, u64::MAX, (1 << 63) + 1, 77].into_iter());
    assert_eq!([rng.below(6), rng.below(6), rng.below(6), rng.below(1)], [0, 5, 3, 0]);
    assert_eq!(rng.0.len(), 0);
}

#[test]
fn the_words_that_would_bias_a_draw_are_passed_over() {
    // Of each four words in a row, two give one number, and two more a number each.
    let n = 3 << 62;
    let mut rng = Words((0..8).collect::<Vec<_>>().into_iter());
    assert_eq!([(); 6].map(|()| rng.below(n)), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn generators_serve_behind_any_pointer() {
    fn roll(rng: &mut (impl Roller + ?Sized)) -> i64 {
        rng.die(6)
    }
    let mut rng = Words(vec![u64::MAX; 4].into_iter());
    assert_eq!(roll(&mut rng as &mut dyn Rng), 6);
    assert_eq!(roll(&mut rng as &mut dyn Roller), 6);
    assert_eq!(roll(&mut &mut rng), 6);
    assert_eq!(roll(&mut Box::new(rng)), 6);
}
