//! What the commands that ask a pack something share.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use statblock_core::Analysis;
use statblock_core::diagnostic::{Faults, Level};
use statblock_core::model::{Method, Pack};
use statblock_core::text::counted;
use statblock_disk::failure::{Failure, Outcome};
use statblock_inspect::query::{self, Approach, Axis, MOST_ROLLS, Refusal, Scenario, Setting};

use crate::console::Console;
use crate::packs;

/// The options that say which pack is asked.
#[derive(clap::Args)]
pub struct Subject {
    #[command(flatten)]
    bases: packs::Bases,
    /// Change a value for this question alone, like 'monster.orc.level = 5'; may be repeated
    #[arg(long = "set", value_name = "PATH = EXPR")]
    settings: Vec<Setting>,
}

/// The options that say how odds are found.
#[derive(clap::Args)]
pub struct Methods {
    /// Allow only this method, and not each in turn
    #[arg(long, value_name = "NAME", value_parser = method_parser())]
    method: Option<Method>,
    /// The seed of an estimate
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The rolls of an estimate, which otherwise stops when it is precise enough
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_ROLLS))]
    times: Option<u64>,
}

fn method_parser() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.map(Method::name)).map(|name| {
        Method::ALL
            .into_iter()
            .find(|method| method.name() == name)
            .expect("the name is one of those")
    })
}

impl Methods {
    pub fn approach(&self) -> Approach {
        Approach { method: self.method, seed: self.seed, times: self.times }
    }
}

/// Compiles the pack at `path` for `answer`, and prints any fault of the question.
///
/// A failed check is just when its author has questions, so they are answered, and then it fails.
/// The pack's warnings are not what was asked for, and get one line after the answer.
pub fn ask(
    path: &Path,
    subject: &Subject,
    axes: &[Axis],
    console: &mut Console,
    answer: impl FnOnce(&Scenario, &mut Console) -> Result<(), Refusal>,
) -> Outcome {
    let input = subject.bases.load(&packs::find_one(path)?)?;
    let analysis = console.with_progress(|_| Analysis::new(input.clone()));
    let (has_failed, all) = (analysis.has_errors(), analysis.faults());
    let errors = analysis.diagnostics().iter().filter(|fault| fault.level() == Level::Error);
    let errors = Faults::new(errors.cloned().collect(), analysis.sources().clone());
    let Some(scenario) = Scenario::new(input, analysis) else {
        return Err(packs::show(&all, console));
    };

    let failure = packs::show(&errors, console);
    let answered =
        scenario.set(&subject.settings, axes).and_then(|scenario| answer(&scenario, console));
    answered.map_err(|refusal| match refusal {
        Refusal::Request(failure) => failure,
        Refusal::Expression(faults) => {
            console.note(faults.render(console.style).join("\n"));
            Failure::Reported
        }
    })?;
    if let warnings @ 1.. = all.count(Level::Warning) {
        let warnings = counted(warnings, "warning");
        console.note(format_args!("note: the pack has {warnings}, which `statblock check` shows"));
    }
    if has_failed { Err(failure) } else { Ok(()) }
}

/// Prints what is doubtful in `expression`. Its errors are left to the answer.
pub fn warn_of(expression: &str, pack: &Pack, console: &mut Console) {
    if let Ok(query) = pack.query(expression) {
        packs::show(&query::warnings(&query), console);
    }
}
