//! A sweep on every core.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use statblock_core::stack::on_large_stack;
use statblock_inspect::query::{Curves, Refusal, Sweep};

use crate::console::Progress;

/// Answers every case, or gives the refusal of the first that has one.
pub fn answer_all<'p>(sweep: Sweep<'p>, progress: &Progress) -> Result<Curves<'p>, Refusal> {
    let (cases, done, first_refused) =
        (sweep.cases(), AtomicU64::new(0), AtomicUsize::new(usize::MAX));
    let answer = |case: usize| {
        let answer = (case < first_refused.load(Relaxed)).then(|| sweep.answer(case))?;
        if answer.is_err() {
            first_refused.fetch_min(case, Relaxed);
        }
        progress.show(done.fetch_add(1, Relaxed) + 1, cases as u64);
        Some(answer)
    };
    // Cases often grow dearer along a sweep, so threads take them one by one.
    let in_parallel = || (0..cases).into_par_iter().with_max_len(1).filter_map(answer).collect();
    let answers: Vec<_> = ThreadPoolBuilder::new()
        .build_scoped(|thread| on_large_stack(|| thread.run()), |pool| pool.install(in_parallel))
        .unwrap_or_else(|_| (0..cases).filter_map(answer).collect());
    let answers = answers.into_iter().collect::<Result<_, _>>()?;
    Ok(sweep.finish(answers))
}
