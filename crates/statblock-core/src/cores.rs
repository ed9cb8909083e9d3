//! Sharing work among cores.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::stack::on_large_stack;

/// Something that runs jobs side by side, each on a [large stack](crate::stack).
pub trait Cores: Sync {
    /// Runs `job` once for each number below `jobs`, in any order, and returns when all are done.
    fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync));

    /// Hears that `done` rolls of `all` are made. `all` may grow.
    fn progress(&self, _done: u64, _all: u64) {}
}

/// A thread for each core, for the compiler itself, which has no pool.
pub struct Threads;

impl Cores for Threads {
    fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        let next = AtomicUsize::new(0);
        let take = || Some(next.fetch_add(1, Relaxed)).filter(|number| *number < jobs);
        let work = || on_large_stack(|| std::iter::from_fn(take).for_each(job));
        thread::scope(|scope| {
            for _ in 1..thread::available_parallelism().map_or(1, usize::from).min(jobs) {
                // Where no thread can be had, this one does all the jobs.
                _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }
}
