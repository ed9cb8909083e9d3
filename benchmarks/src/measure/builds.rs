//! What a developer waits for: installing, the first build, and the build after an edit.

use std::path::Path;

use anyhow::Result;

use super::{Options, medians};
use crate::process::{self, Run, home, scratch};
use crate::release;
use crate::report::{Table, grouped};
use crate::roster::Roster;
use crate::subject::Profile::Debug;
use crate::subject::{RELEASED, STATBLOCK, STATIC_TOML, Subject};

/// Small enough that only the dependencies count.
const TOKEN_ROSTER: usize = 10;
/// Past this size static-toml is left out, since its builds would be most of the run.
const MOST_FOR_STATIC_TOML: usize = 4_000;

pub fn cold(options: &Options) -> Result<()> {
    let (roster, subjects) = (Roster::create(TOKEN_ROSTER)?, options.contenders());
    let build = |subject: &Subject| {
        process::remove_folder(&subject.target_folder())?;
        // As from a registry. Cargo would build a path dependency incrementally.
        let build = process::run(subject.cargo("build", Debug)?.env("CARGO_INCREMENTAL", "0"))?;
        subject.run_on(&roster, Debug)?;
        Ok(build.seconds)
    };
    let rounds = (0..options.runs).map(|_| subjects.iter().map(build).collect());
    let times = medians(&subjects, &rounds.collect::<Result<Vec<_>>>()?);
    let mut table = Table::new("Cold build, s");
    table.row("With all dependencies".to_owned(), times);
    table.print();
    Ok(())
}

pub fn install(options: &Options) -> Result<()> {
    let mut trees = vec![(STATBLOCK.name, home().join(".."))];
    if options.peers.contains(&RELEASED) {
        trees.push((RELEASED.name, release::tree()?));
    }
    let (root, mut times) = (scratch().join("install"), Vec::new());
    for (name, tree) in trees {
        process::remove_folder(&root)?;
        let mut cargo = process::command(Path::new(env!("CARGO")))?;
        cargo.args(["install", "--quiet", "--locked", "--path", "crates/statblock-cli"]);
        cargo.arg("--root").arg(&root).arg("--target-dir").arg(root.join("target"));
        times.push((name.to_owned(), process::run(cargo.current_dir(tree))?.seconds));
        process::run(process::command(&root.join("bin/statblock"))?.arg("--version"))?;
    }
    let mut table = Table::new("`cargo install`, s");
    table.row("With all dependencies".to_owned(), times);
    table.print();
    Ok(())
}

/// The contenders at this size, with their dependencies built.
fn prepared(options: &Options, size: usize) -> Result<Vec<Subject>> {
    let mut subjects = options.contenders();
    subjects.retain(|&subject| subject != STATIC_TOML || size <= MOST_FOR_STATIC_TOML);
    Roster::create(TOKEN_ROSTER)?;
    subjects.iter().try_for_each(|subject| subject.build_afresh(Debug).map(drop))?;
    Ok(subjects)
}

pub fn first(options: &Options) -> Result<()> {
    let mut times = Table::new("First build of the crate alone, s");
    let mut peaks = Table::new("Its peak memory, MB");
    for &size in &options.sizes {
        let (subjects, roster) = (prepared(options, size)?, Roster::create(size)?);
        let mut builds = Vec::new();
        for subject in &subjects {
            builds.push(subject.build_afresh(Debug)?);
            subject.run_on(&roster, Debug)?;
        }
        let of =
            |figure: fn(&Run) -> f64| medians(&subjects, &[builds.iter().map(figure).collect()]);
        times.row(grouped(size), of(|build| build.seconds));
        peaks.row(grouped(size), of(|build| build.megabytes));
    }
    times.print();
    peaks.print();
    Ok(())
}

pub fn edit(options: &Options) -> Result<()> {
    let mut table = Table::new("Edit one value, rebuild and run, s");
    for &size in &options.sizes {
        let (subjects, mut roster) = (prepared(options, size)?, Roster::create(size)?);
        subjects.iter().try_for_each(|subject| subject.build_afresh(Debug).map(drop))?;
        let mut rounds = Vec::new();
        for _ in 0..options.runs {
            roster.edit()?;
            let time = |subject: &Subject| {
                Ok(subject.build(Debug)?.seconds + subject.run_on(&roster, Debug)?.seconds)
            };
            rounds.push(subjects.iter().map(time).collect::<Result<_>>()?);
        }
        table.row(grouped(size), medians(&subjects, &rounds));
    }
    table.print();
    Ok(())
}
