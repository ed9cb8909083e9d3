//! How the command's time and memory grow with ten times the input.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Options;
use crate::process::{self, Run};
use crate::report::{grouped, median, print_table, rounded};
use crate::subject::statblock_command;
use crate::workloads::{self, Outcome, Workload};

pub fn all(options: &Options) -> Result<()> {
    let statblock = statblock_command()?;
    let mut rows = Vec::new();
    for workload in &workloads::ALL {
        let sizes = [workload.size, workload.size * 10];
        let mut runs = [Vec::new(), Vec::new()];
        for _ in 0..options.runs {
            for (size, runs) in sizes.into_iter().zip(&mut runs) {
                runs.push(run(&statblock, workload, size)?);
            }
        }
        let of = |figure: fn(&Run) -> f64| {
            runs.each_ref().map(|runs| median(runs.iter().map(figure).collect()))
        };
        let (times, peaks) = (of(|run| run.seconds * 1e3), of(|run| run.megabytes));
        rows.push(vec![
            workload.name.to_owned(),
            sizes.map(grouped).join(" / "),
            times.map(rounded).join(" / "),
            format!("{:.1}", times[1] / times[0]),
            peaks.map(rounded).join(" / "),
        ]);
    }
    print_table(&["Input", "Sizes", "Time, ms", "Times as long", "Memory, MB"], &rows);
    Ok(())
}

/// Runs the command on fresh files, since it may change them.
fn run(statblock: &Path, workload: &Workload, size: usize) -> Result<Run> {
    let folder = workloads::write((workload.files)(size))?;
    let mut command = process::command(statblock)?;
    command.current_dir(folder).args(workload.words.split(' '));
    match workload.outcome {
        Outcome::Success => process::run(&mut command),
        Outcome::ErrorForEach => {
            let (run, _) = process::run_to_any_end(&mut command)?;
            let errors = run.stdout.matches("\"code\"").count();
            ensure!(errors == size, "{command:?} gave {errors} errors, not {size}");
            Ok(run)
        }
    }
}
