//! Timing contenders that take turns.

use std::hint::black_box;

use cpu_time::ThreadTime;

/// Too many for a branch predictor to learn.
pub const QUERIES: usize = 65_536;
const ROUNDS: usize = 201;

/// A name, and work of [`QUERIES`] steps that gives a checksum.
pub type Contender<'a> = (&'a str, &'a dyn Fn() -> usize);

/// The sum of the answers to all the queries.
pub fn sum<T>(queries: &[T], answer: impl Fn(&T) -> usize) -> usize {
    black_box(queries).iter().map(answer).sum()
}

/// Runs the contenders in turns, prints the median nanoseconds of a step, and gives the checksums.
pub fn race(measure: &str, contenders: &[Contender<'_>]) -> Vec<usize> {
    let mut times = vec![Vec::new(); contenders.len()];
    for _ in 0..ROUNDS {
        for ((_, work), times) in contenders.iter().zip(&mut times) {
            let start = ThreadTime::now();
            black_box(black_box(work)());
            times.push(start.elapsed());
        }
    }
    for ((name, _), times) in contenders.iter().zip(&mut times) {
        times.sort();
        println!("{measure}\t{name}\t{}", times[ROUNDS / 2].as_nanos() as f64 / QUERIES as f64);
    }
    contenders.iter().map(|(_, work)| work()).collect()
}
