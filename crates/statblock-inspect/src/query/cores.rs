//! Questions on every core.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use statblock_core::query::Cores;
use statblock_core::stack::on_large_stack;

use super::expression::Refusal;

/// Hears how many steps of how many are done, from any thread.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// The threads that one question runs on.
#[derive(Clone, Copy)]
pub struct Pool<'a> {
    /// Whether threads could be had.
    is_parallel: bool,
    /// What hears of rolls.
    progress: Progress<'a>,
}

impl<'a> Pool<'a> {
    /// Does `work` in a pool whose threads have large stacks. `RAYON_NUM_THREADS` sets its size.
    pub fn with<T: Send>(progress: Progress<'a>, work: impl Fn(Self) -> T + Sync) -> T {
        let result = std::sync::Mutex::new(None);
        let keep = |is_parallel| {
            let value = work(Self { is_parallel, progress });
            *result.lock().expect("only one thread has it") = Some(value);
        };
        install(&keep);
        result.into_inner().ok().flatten().expect("the work is done once")
    }

    /// The pool for one of `cases`. Its rolls are reported only if it is the only case.
    pub fn for_one_of(self, cases: usize) -> Self {
        if cases == 1 { self } else { Self { progress: &|_, _| {}, ..self } }
    }

    /// The answer in each of some cases, or the refusal of the first that has one.
    pub fn in_order<T: Send + Sync>(
        self,
        cases: usize,
        answer: &(dyn Fn(usize) -> Result<T, Refusal> + Sync),
    ) -> Result<Vec<T>, Refusal> {
        let answers: Vec<OnceLock<_>> = (0..cases).map(|_| OnceLock::new()).collect();
        let first_refused = AtomicUsize::new(usize::MAX);
        self.run(cases, &|case| {
            if case < first_refused.load(Relaxed)
                && answers[case].get_or_init(|| answer(case)).is_err()
            {
                first_refused.fetch_min(case, Relaxed);
            }
        });
        answers.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}

/// Runs `work`, and tells it whether it is in a pool.
fn install(work: &(dyn Fn(bool) + Sync)) {
    ThreadPoolBuilder::new()
        .build_scoped(|thread| on_large_stack(|| thread.run()), |pool| pool.install(|| work(true)))
        .unwrap_or_else(|_| work(false));
}

impl Cores for Pool<'_> {
    fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        if self.is_parallel {
            // Cases often grow dearer along a sweep, so threads take them one by one.
            (0..jobs).into_par_iter().with_max_len(1).for_each(job);
        } else {
            (0..jobs).for_each(job);
        }
    }

    fn progress(&self, done: u64, all: u64) {
        (self.progress)(done, all);
    }
}
