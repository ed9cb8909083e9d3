//! Balancing questions on the arena: duels beside icepool, one core beside two, and the last release.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::Options;
use super::maths::python_with_icepool;
use crate::process::{self, Run, home};
use crate::report::{Table, median, print_table, rounded};
use crate::subject::{RELEASED, released_command, statblock_command};

/// Heroes and monsters, by the number of states that their fights have.
const DUELS: [(&str, &str); 6] = [
    ("novice", "goblin"),
    ("novice", "adder"),
    ("novice", "bandit"),
    ("novice", "wolf"),
    ("novice", "ogre"),
    ("champion", "giant"),
];

const ALL_DUELS: [&str; 5] = ["wins(h, m)", "--for", "h=hero", "--for", "m=monster"];

const ESTIMATE: [&str; 5] = ["run_experience()", "--method", "estimate", "--times", "100000"];

/// Questions that the last release answers too, about the pack of the part `maths`.
const EXACT: [&str; 5] = ["100d20kh10", "duel()", "pity()", "shop().sum()", "1000d6 > 3500"];

fn arena() -> PathBuf {
    home().join("../samples/arena")
}

/// Runs `statblock odds` on some cores, and gives its wall time too.
fn odds(statblock: &Path, cores: usize, args: &[&str]) -> Result<(Run, f64)> {
    let mut command = process::command(statblock)?;
    command.env("RAYON_NUM_THREADS", cores.to_string()).arg("odds").arg(arena()).args(args);
    let start = Instant::now();
    Ok((process::run(&mut command)?, start.elapsed().as_secs_f64()))
}

pub fn all(options: &Options) -> Result<()> {
    let statblock = statblock_command()?;
    cores(&statblock, options)?;
    if options.peers.contains(&RELEASED) {
        beside_release(&statblock, options)?;
    }
    duels(&statblock, options)
}

/// The whole command, which compiles the pack and prints JSON.
fn beside_release(statblock: &Path, options: &Options) -> Result<()> {
    let (released, maths) = (released_command()?, home().join("subjects/maths/data"));
    let ask = |program: &Path, pack: &Path, args: &[&str]| -> Result<(f64, Option<String>)> {
        let (mut times, mut answer) = (Vec::new(), None);
        for _ in 0..options.runs {
            let mut command = process::command(program)?;
            command.arg("odds").arg(pack).args(args).args(["--format", "json"]);
            let (run, refusal) = process::run_to_any_end(&mut command)?;
            times.push(run.seconds * 1e3);
            answer = refusal.is_none().then_some(run.stdout);
        }
        Ok((median(times), answer))
    };
    let mut table = Table::new("`statblock odds`, ms");
    let mut row = |label: String, ours, theirs| {
        table.row(label, vec![("Statblock".to_owned(), ours), (RELEASED.name.to_owned(), theirs)]);
    };
    for question in EXACT {
        let ours = ask(statblock, &maths, &[question])?;
        let theirs = ask(&released, &maths, &[question])?;
        ensure!(ours.1.is_some() && ours.1 == theirs.1, "the odds of {question} differ");
        row(format!("`{question}`"), ours.0, theirs.0);
    }
    let ours = ask(statblock, &arena(), &ALL_DUELS)?;
    let theirs = ask(&released, &arena(), &["wins(champion, giant)"])?;
    ensure!(ours.1.is_some() && theirs.1.is_none(), "only today's command answers the duels");
    row("All 30 duels, beside refusing one".to_owned(), ours.0, theirs.0);
    table.print();
    Ok(())
}

fn duels(statblock: &Path, options: &Options) -> Result<()> {
    let (mut table, mut python) = (Table::new("Numeric duels, ms"), Some(python_with_icepool()?));
    for (hero, foe) in DUELS {
        let question = format!("wins({hero}, {foe})");
        let asked = format!("odds({question})");
        let args = [asked.as_str(), "--method", "numeric", "--format", "csv"];
        let runs = (0..options.runs).map(|_| Ok(odds(statblock, 1, &args)?.0));
        let runs: Vec<Run> = runs.collect::<Result<_>>()?;
        let millis = median(runs.iter().map(|run| run.seconds * 1e3).collect());
        let mut figures = vec![("Statblock".to_owned(), millis)];
        match python.as_deref().map(|python| by_icepool(python, hero, foe)).transpose()? {
            Some(Some((millis, exact))) => {
                let cell = runs[0].stdout.lines().nth(1).and_then(|row| row.split(',').next());
                let found: f64 = cell.context("no odds were printed")?.parse()?;
                ensure!((found / exact - 1.0).abs() < 1e-9, "{question} is {exact}, not {found}");
                figures.push(("icepool".to_owned(), millis));
            }
            // The later duels are larger still.
            _ => python = None,
        }
        table.row(format!("`{question}`"), figures);
    }
    table.print();
    Ok(())
}

/// The milliseconds that icepool takes and the odds that it finds, unless it runs out of time.
fn by_icepool(python: &Path, hero: &str, foe: &str) -> Result<Option<(f64, f64)>> {
    let mut command = process::command(python)?;
    command.arg(home().join("subjects/maths/arena_with_icepool.py"));
    let printed = process::run(command.arg(arena().join("pack.toml")).args([hero, foe]))?.stdout;
    let Some((millis, odds)) = printed.trim().split_once(' ') else { return Ok(None) };
    Ok(Some((millis.parse()?, odds.parse()?)))
}

fn cores(statblock: &Path, options: &Options) -> Result<()> {
    let mut rows = Vec::new();
    for (label, args) in [("All 30 duels", ALL_DUELS), ("100,000 × `run_experience()`", ESTIMATE)]
    {
        let mut times: [Vec<f64>; 4] = Default::default();
        for _ in 0..options.runs {
            let (one, two) = (odds(statblock, 1, &args)?, odds(statblock, 2, &args)?);
            ensure!(one.0.stdout == two.0.stdout, "the answer depends on the cores");
            for (all, time) in times.iter_mut().zip([one.0.seconds, two.0.seconds, one.1, two.1]) {
                all.push(time);
            }
        }
        let times = times.map(median);
        let figures = times.into_iter().chain([times[2] / times[3]]).map(rounded);
        rows.push([label.to_owned()].into_iter().chain(figures).collect());
    }
    let head = ["Cores, s", "CPU, one", "CPU, two", "Wall, one", "Wall, two", "Times as fast"];
    print_table(&head, &rows);
    Ok(())
}
