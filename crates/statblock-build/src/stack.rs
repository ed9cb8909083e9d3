//! Room for recursion.

use std::sync::Mutex;
use std::thread;

/// Enough for input at every limit at once, unoptimised. Only the pages that are used cost memory.
const STACK_BYTES: usize = 256 << 20;

/// Runs `work` on a stack that no input within the limits can overflow.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let work = Mutex::new(Some(work));
    let run = || work.lock().ok().and_then(|mut work| work.take()).expect("the work is run once")();
    thread::scope(|scope| {
        match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run) {
            Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            // Where no thread can be had, the caller's stack is enough for all but extreme input.
            Err(_) => run(),
        }
    })
}
