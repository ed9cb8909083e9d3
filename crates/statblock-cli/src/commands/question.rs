//! What the commands that ask a pack something share.

use std::path::Path;

use statblock_core::Analysis;
use statblock_core::model::Pack;
use statblock_disk::failure::{Failure, Outcome};
use statblock_inspect::query::{self, Refusal};

use crate::console::Console;
use crate::packs;

/// Compiles the pack at `path` for `answer`, and prints any fault of the question.
///
/// A failed check is just when its author has questions, so they are answered, and then it fails.
pub fn ask(
    path: &Path,
    bases: &packs::Bases,
    console: &mut Console,
    answer: impl FnOnce(&Pack, &mut Console) -> Result<(), Refusal>,
) -> Outcome {
    let analysis = Analysis::new(bases.load(&packs::find_one(path)?)?);
    let (has_failed, failure) = (analysis.has_errors(), packs::show(&analysis.faults(), console));
    if let Ok(pack) = analysis.without_checks().into_pack() {
        answer(&pack, console).map_err(|refusal| match refusal {
            Refusal::Request(failure) => failure,
            Refusal::Expression(faults) => {
                console.note(faults.render(console.style).join("\n"));
                Failure::Reported
            }
        })?;
    }
    if has_failed { Err(failure) } else { Ok(()) }
}

/// Prints what is doubtful in `expression`. Its errors are left to the answer.
pub fn warn_of(expression: &str, pack: &Pack, console: &mut Console) {
    if let Ok(query) = pack.query(expression) {
        packs::show(&query::warnings(&query), console);
    }
}
