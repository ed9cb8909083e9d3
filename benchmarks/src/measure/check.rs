//! `statblock check`, built for release, beside programs that only load the roster.

use anyhow::Result;

use super::{Options, medians};
use crate::process;
use crate::report::{Table, grouped};
use crate::roster::{self, Roster};
use crate::subject::Profile::Release;
use crate::subject::{JSON, STATBLOCK, TOML, statblock_command};

/// These runs are short, so there can be many.
const RUNS: usize = 21;

pub fn beside_loaders(options: &Options) -> Result<()> {
    let mut check = process::command(&statblock_command()?)?;
    check.arg("check").arg(roster::folder().join("pack"));
    let mut table = Table::new("`statblock check` or loading, ms");
    for &size in &options.sizes {
        let roster = Roster::create(size)?;
        TOML.build(Release)?;
        JSON.build(Release)?;
        let rounds = (0..RUNS).map(|_| {
            let runs = [
                process::run(&mut check)?,
                TOML.run_on(&roster, Release)?,
                JSON.run_on(&roster, Release)?,
            ];
            Ok(runs.map(|run| run.seconds * 1e3).to_vec())
        });
        let rounds = rounds.collect::<Result<Vec<_>>>()?;
        table.row(grouped(size), medians(&[STATBLOCK, TOML, JSON], &rounds));
    }
    table.print();
    Ok(())
}
