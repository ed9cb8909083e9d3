//! The `statblock` command, built for release.

use std::fs;

use anyhow::Result;

use super::{Options, medians};
use crate::process::{self, Run, scratch};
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
    const SIZES: [usize; 2] = [2_000, 20_000];
    let (statblock, folder) = (statblock_command()?, scratch().join("scaling"));
    process::remove_folder(&folder)?;
    fs::create_dir(&folder)?;
    for size in SIZES {
        Roster::create(size)?;
        fs::rename(roster::folder().join("pack"), folder.join(size.to_string()))?;
    }
    let mut runs = SIZES.map(|_| Vec::new());
    for _ in 0..RUNS {
        for (size, runs) in SIZES.iter().zip(&mut runs) {
            process::remove_folder(&folder.join("generated"))?;
            let mut build = process::command(&statblock)?;
            build.current_dir(&folder).args(["build", &size.to_string()]);
            runs.push(process::run(&mut build)?);
        }
    }
    let by_size = |figure: fn(&Run) -> f64| {
        let medians = runs.iter().map(|runs| median(runs.iter().map(figure).collect()));
        Figures(SIZES.iter().map(|size| format!("{size} monsters")).zip(medians).collect())
    };
    let (times, peaks) = (by_size(|run| run.seconds * 1e3), by_size(|run| run.megabytes));
    for (what, figures, unit) in [("time", times, "ms"), ("memory", peaks, "MB")] {
        figures.print(&format!("`statblock build` into an empty folder: {what}"), unit);
        let growth = figures.0[1].1 / figures.0[0].1;
        let what = format!("The compiler's {what} at 20,000 ÷ at 2,000");
        targets.add(&what, growth, Some(AtMost(13.0)), Some(AtMost(10.0)));
    }

    Roster::create(SIZES[1])?;
    let mut peaks = Figures(Vec::new());
    for (name, profile) in [("debug", Debug), ("release", Release)] {
        peaks.0.push((name.to_owned(), STATBLOCK.build_afresh(profile)?.megabytes));
    }
    peaks.print("rustc's peak memory, 20000 monsters (one run)", "MB");
    let peak = peaks.of("debug").max(peaks.of("release")) / 1e3;
    targets.add("rustc's peak at 20,000, in GB", peak, Some(AtMost(2.0)), None);
    Ok(())
}
