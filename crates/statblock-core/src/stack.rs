//! Room for recursion.

use std::thread;

/// Enough for input at every limit at once, unoptimised. Only the pages that are used cost memory.
const STACK_BYTES: usize = 256 << 20;

/// Runs `work` on a stack that no input within the limits can overflow.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let (mut work, mut result) = (Some(work), None);
    run_on_large_stack(&mut || result = work.take().map(|work| work()));
    result.expect("the work is run once")
}

/// The work of [`on_large_stack`], compiled once for all kinds of closure.
fn run_on_large_stack(run: &mut (dyn FnMut() + Send)) {
    let outcome = thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &mut *run);
        worker.map(|worker| worker.join())
    });
    match outcome {
        Ok(ended) => ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        // Where no thread can be had, the caller's stack is enough for all but extreme input.
        Err(_) => run(),
    }
}
