//! A designer's jobs: a workbook beside CSV, and a sweep beside its odds one by one.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Options;
use crate::process::{self, Run, home, scratch};
use crate::report::{Table, grouped, median};
use crate::roster::{self, Roster};
use crate::subject::statblock_command;

const ROWS: usize = 20_000;
const VALUES: usize = 100;

fn run(statblock: &Path, command: &str, pack: &Path, rest: &[&str]) -> Result<Run> {
    process::run(
        process::command(statblock)?.current_dir(scratch()).arg(command).arg(pack).args(rest),
    )
}

/// The median of each of two figures, which `round` measures by turns.
fn medians(
    options: &Options,
    names: [&str; 2],
    round: impl Fn() -> Result<[f64; 2]>,
) -> Result<Vec<(String, f64)>> {
    let rounds: Vec<[f64; 2]> = (0..options.runs).map(|_| round()).collect::<Result<_>>()?;
    let of =
        |at: usize| (names[at].to_owned(), median(rounds.iter().map(|round| round[at]).collect()));
    Ok(vec![of(0), of(1)])
}

pub fn all(options: &Options) -> Result<()> {
    let statblock = statblock_command()?;
    sheets(&statblock, options)?;
    sweep(&statblock, options)
}

fn sheets(statblock: &Path, options: &Options) -> Result<()> {
    Roster::create(ROWS)?;
    let (pack, names) = (roster::folder().join("pack"), ["Workbook", "CSV"]);
    let export =
        |file| Ok(run(statblock, "export", &pack, &["--table", "monster", "--out", file])?.seconds);
    let import = |file| {
        let run = run(statblock, "import", &pack, &[file, "--table", "monster"])?;
        ensure!(run.stdout.contains(&format!("{ROWS} unchanged")), "{file} gave {}", run.stdout);
        Ok(run.seconds)
    };
    let mut table = Table::new(&format!("{} rows, s", grouped(ROWS)));
    for (label, job) in [("`export`", &export as &dyn Fn(_) -> Result<f64>), ("`import`", &import)]
    {
        let round = || Ok([job("rows.xlsx")?, job("rows.csv")?]);
        table.row(label.to_owned(), medians(options, names, round)?);
    }
    table.print();
    Ok(())
}

fn sweep(statblock: &Path, options: &Options) -> Result<()> {
    let pack = home().join("../samples/crypt");
    let millis = |command, rest: &[&str]| {
        Ok::<_, anyhow::Error>(run(statblock, command, &pack, rest)?.seconds * 1e3)
    };
    let question = |dice: &str| format!("d({dice}, 20) > 500");
    let round = || {
        let mut apart = millis("check", &[])?;
        for dice in 1..=VALUES {
            apart += millis("odds", &[&question(&dice.to_string())])? - millis("check", &[])?;
        }
        Ok([millis("odds", &[&question("n"), "--for", &format!("n=1..={VALUES}")])?, apart])
    };
    let mut table = Table::new(&format!("{VALUES} values, ms"));
    table.row(
        format!("`{}`", question("n")),
        medians(options, ["`--for`", "One compile and each odds"], round)?,
    );
    table.print();
    Ok(())
}
