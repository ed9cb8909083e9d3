//! The `statblock` command, built for release.

use anyhow::Result;

use super::{Options, medians};
use crate::process::{self, scratch};
use crate::report::Bound::AtMost;
use crate::report::{Figures, Targets, median};
use crate::roster::{self, Roster};
use crate::subject::Profile::{Debug, Release};
use crate::subject::{JSON, STATBLOCK, TOML, statblock_command};

/// These runs are short, so there can be many.
const RUNS: usize = 21;

pub fn check(options: &Options, targets: &mut Targets) -> Result<()> {
    let mut check = process::command(&statblock_command()?)?;
    check.arg("check").arg(roster::folder().join("pack"));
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
        let times = medians(&[STATBLOCK, TOML, JSON], &rounds.collect::<Result<Vec<_>>>()?);
        times.print(&format!("`statblock check` beside loading alone, {size} monsters"), "ms");
        if size == 20_000 {
            let (what, ratio) =
                ("`check` at 20,000 ÷ loading the TOML", times.ours() / times.of(TOML.name));
            targets.add(what, ratio, Some(AtMost(1.0)), Some(AtMost(0.5)));
        }
    }
    Ok(())
}

pub fn scaling(_: &Options, targets: &mut Targets) -> Result<()> {
    let out = scratch().join("generated");
    let mut build = process::command(&statblock_command()?)?;
    build.arg("build").arg(roster::folder().join("pack")).arg("--out").arg(&out);
    let (mut times, mut peaks) = (Figures(Vec::new()), Figures(Vec::new()));
    for size in [2_000, 20_000] {
        Roster::create(size)?;
        let runs =
            (0..RUNS).map(|_| process::remove_folder(&out).and_then(|()| process::run(&mut build)));
        let runs = runs.collect::<Result<Vec<_>>>()?;
        let name = format!("{size} monsters");
        times.0.push((name.clone(), median(runs.iter().map(|run| run.seconds * 1e3).collect())));
        peaks.0.push((name, median(runs.iter().map(|run| run.megabytes).collect())));
    }
    for (what, figures, unit) in [("time", times, "ms"), ("memory", peaks, "MB")] {
        figures.print(&format!("`statblock build` into an empty folder: {what}"), unit);
        let growth = figures.0[1].1 / figures.0[0].1;
        let what = format!("The compiler's {what} at 20,000 ÷ at 2,000");
        targets.add(&what, growth, Some(AtMost(13.0)), Some(AtMost(10.0)));
    }

    let mut peaks = Figures(Vec::new());
    for (name, profile) in [("debug", Debug), ("release", Release)] {
        peaks.0.push((name.to_owned(), STATBLOCK.build_afresh(profile)?.megabytes));
    }
    peaks.print("rustc's peak memory, 20000 monsters (one run)", "MB");
    let peak = peaks.of("debug").max(peaks.of("release")) / 1e3;
    targets.add("rustc's peak at 20,000, in GB", peak, Some(AtMost(2.0)), None);
    Ok(())
}
