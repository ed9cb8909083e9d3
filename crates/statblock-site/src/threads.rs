//! Making pages side by side.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use statblock_core::stack::on_large_stack;

/// Each thread reserves a large stack, and may need much memory for a rule's odds.
const MOST_THREADS: usize = 2;

/// What `make` gives for each item, in order.
pub fn map<T: Sync, U: Send>(items: &[T], make: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let next = AtomicUsize::new(0);
    let work = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        on_large_stack(|| {
            turns.map_while(|at| Some((at, make(items.get(at)?)))).collect::<Vec<_>>()
        })
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let mut all = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut all = work();
        for other in others {
            all.extend(other.join().unwrap_or_else(|fault| panic::resume_unwind(fault)));
        }
        all
    });
    all.sort_by_key(|(at, _)| *at);
    all.into_iter().map(|(_, made)| made).collect()
}
