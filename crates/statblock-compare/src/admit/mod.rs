//! Whether a game that was compiled from one pack can load another while it runs.

mod matched;
mod shape;
mod steps;
mod unaffected;

pub use matched::matched_tables;
use statblock_core::diagnostic::{Diagnostic, Faults, Report};
use statblock_core::model::{Model, Pack};

pub use unaffected::{Unaffected, unaffected_rules};

/// Makes sure that `loaded` fits the Rust types of `compiled`, and that no rule of it can take
/// much longer or nest much deeper than a game can bear.
///
/// # Errors
/// What needs a rebuild, or else the rules that are past a limit.
pub fn admit(compiled: &Pack, loaded: &Pack) -> Result<(), Faults> {
    let faults = objections(compiled, loaded);
    if faults.is_empty() { Ok(()) } else { Err(Faults::new(faults, loaded.sources.clone())) }
}

/// The errors of [`admit`], for two models that have none of their own.
pub(crate) fn objections(compiled: &Model, loaded: &Model) -> Vec<Diagnostic> {
    let mut report = Report::default();
    shape::compare(compiled, loaded, &mut report);
    if !report.has_errors() {
        statblock_core::stack::on_large_stack(|| steps::bound(compiled, loaded, &mut report));
    }
    report.finish()
}
