//! Estimates keep their word: their intervals cover the truth, and only the seed and the count matter.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use statblock_core::model::{Pack, Value};
use statblock_core::odds::{Confidence, Distribution, Evaluator, Method, Quantity};
use statblock_core::query::{Approach, Asker, Cores, Threads};

use super::pack;

/// One core that takes the last job first, and keeps the last count of rolls that it heard.
#[derive(Default)]
struct Backwards(AtomicU64);

impl Cores for Backwards {
    fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..jobs).rev().for_each(job);
    }

    fn progress(&self, done: u64, all: u64) {
        assert!(done <= all);
        self.0.store(done, Relaxed);
    }
}

fn estimate(
    pack: &Pack,
    expr: &str,
    (seed, times): (u64, Option<u64>),
    cores: &dyn Cores,
) -> Distribution {
    let approach = Approach { method: Some(Method::Estimate), seed, times };
    Asker::new(pack, approach, cores).distribution(&pack.query(expr).unwrap(), &[]).unwrap()
}

#[test]
fn intervals_cover_the_exact_answer_as_often_as_they_claim() {
    let pack = &pack("");
    for (expr, quantity) in
        [("d6 <= 2", Quantity::Odds), ("d40 == 1", Quantity::Odds), ("d6 * d6", Quantity::Mean)]
    {
        let exact = Evaluator::new(pack).query(&pack.query(expr).unwrap()).unwrap();
        let (truth, mut misses) = (exact.quantity(quantity).to_f64(), [0, 0]);
        for seed in 0..1000 {
            let rolled = estimate(pack, expr, (seed, Some(300)), &Backwards::default());
            for (count, confidence) in misses.iter_mut().zip([Confidence::USUAL, Confidence::HIGH])
            {
                let [low, high] = rolled.interval(quantity, confidence).unwrap();
                *count += u32::from(!(low..=high).contains(&truth));
            }
        }
        // 50 misses are expected, give or take 7, and 1 at the higher confidence.
        assert!((25..=75).contains(&misses[0]) && misses[1] <= 6, "{expr}: {misses:?}");
    }
}

#[test]
fn the_order_of_the_work_changes_nothing() {
    let (pack, backwards) = (&pack(""), Backwards::default());
    let rolled = estimate(pack, "3d6", (7, Some(2345)), &backwards);
    assert_eq!((rolled.rolls(), backwards.0.into_inner()), (Some(2345), 2345));
    assert_eq!(rolled, estimate(pack, "3d6", (7, Some(2345)), &Threads));
    assert_ne!(rolled, estimate(pack, "3d6", (8, Some(2345)), &Threads));
}

#[test]
fn an_estimate_stops_when_it_is_precise_enough() {
    let pack = &pack("");
    let [even, rare] =
        ["d2 == 1", "d1000 == 1"].map(|expr| estimate(pack, expr, (0, None), &Threads));
    let margin = even.figure(&even.odds(&Value::Bool(true))).margin().unwrap();
    assert!((0.0019..=0.002).contains(&margin), "{margin}");
    assert_eq!(rare.rolls(), Some(10_000));
    // Stopping by itself gives what that count would have.
    assert_eq!(even, estimate(pack, "d2 == 1", (0, even.rolls()), &Threads));
}
