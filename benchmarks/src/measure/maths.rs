//! Exact odds beside icepool, exact arithmetic beside integers, and what a reverse reference costs.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::Options;
use super::run_time::parse;
use crate::process::{self, home, scratch};
use crate::report::Table;
use crate::subject::MATHS;
use crate::subject::Profile::Release;

const ICEPOOL: &str = "icepool==2.1.3";

const QUESTIONS: [(&str, &str); 4] = [
    ("kept", "`100d20kh10`"),
    ("duel", "A duel of 100 hit points a side"),
    ("pity", "A pity timer of 90 steps"),
    ("shop", "5 picks of 20 weighted rows"),
];

pub fn all(options: &Options) -> Result<()> {
    MATHS.build(Release)?;
    let python = python_with_icepool()?;
    let ours = || process::command(&MATHS.program(Release));
    let output = |command: &mut Command, what| Ok(process::run(command.arg(what))?.stdout);

    let mut table = Table::new("Exact odds, ms");
    for (question, label) in QUESTIONS {
        let mut times = String::new();
        for _ in 0..options.runs {
            let mut peer = process::command(&python)?;
            peer.arg(home().join("subjects/maths/with_icepool.py"));
            let (own, peers): (String, String) =
                (output(&mut ours()?, question)?, output(&mut peer, question)?);
            let agree = own.lines().skip(1).eq(peers.lines().skip(1));
            ensure!(agree && own.lines().count() > 2, "the odds differ:\n{own}\n{peers}");
            times.extend([own, peers]);
        }
        table.row(label.to_owned(), parse(&times, "time")?);
    }
    table.print();

    for (what, title, label) in [
        ("markup", "Exact arithmetic, ns", "A markup of a `u32`"),
        ("casters", "Checking a reverse reference, ms", "4,000 spells and 4,000 monsters"),
    ] {
        let times = (0..options.runs).map(|_| output(&mut ours()?, what));
        let mut table = Table::new(title);
        table.row(label.to_owned(), parse(&times.collect::<Result<String>>()?, "time")?);
        table.print();
    }
    Ok(())
}

/// The interpreter of a virtual environment that has the peer.
pub fn python_with_icepool() -> Result<PathBuf> {
    let folder = scratch().join("python");
    let python = folder.join("bin/python");
    if !python.exists() {
        process::run(process::command(Path::new("python3"))?.args(["-m", "venv"]).arg(&folder))
            .context("icepool takes Python 3")?;
    }
    process::run(process::command(&python)?.args(["-m", "pip", "install", "--quiet", ICEPOOL]))?;
    Ok(python)
}
