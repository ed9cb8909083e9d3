//! What a developer waits for: the first build, and the build after an edit.

use anyhow::Result;

use super::{Options, medians};
use crate::process;
use crate::report::Bound::{AtLeast, AtMost};
use crate::report::Targets;
use crate::roster::Roster;
use crate::subject::Profile::Debug;
use crate::subject::{CONTENDERS, INSRCDATA, JSON, STATIC_TOML, Subject};

/// Small enough that only the dependencies count.
const TOKEN_ROSTER: usize = 10;
/// Past this size static-toml is left out, since its builds would be most of the run.
const MOST_FOR_STATIC_TOML: usize = 4_000;

pub fn cold(options: &Options, targets: &mut Targets) -> Result<()> {
    let roster = Roster::create(TOKEN_ROSTER)?;
    let build = |subject: &Subject| {
        process::remove_folder(&subject.target_folder())?;
        // As from a registry. Cargo would build a path dependency incrementally.
        let build = process::run(subject.cargo("build", Debug)?.env("CARGO_INCREMENTAL", "0"))?;
        subject.run_on(&roster, Debug)?;
        Ok(build.seconds)
    };
    let rounds = (0..options.runs).map(|_| CONTENDERS.iter().map(build).collect());
    let times = medians(&CONTENDERS, &rounds.collect::<Result<Vec<_>>>()?);
    times.print("Cold build with all dependencies", "s");

    let ratio = |peer: Subject| times.ours() / times.of(peer.name);
    targets.add("Cold build ÷ static-toml's", ratio(STATIC_TOML), Some(AtMost(1.0)), None);
    targets.add("Cold build ÷ the JSON loader's", ratio(JSON), None, Some(AtMost(1.0)));
    Ok(())
}

pub fn edit(options: &Options, targets: &mut Targets) -> Result<()> {
    for &size in &options.sizes {
        let mut subjects = CONTENDERS.to_vec();
        subjects.retain(|&subject| subject != STATIC_TOML || size <= MOST_FOR_STATIC_TOML);
        Roster::create(TOKEN_ROSTER)?;
        subjects.iter().try_for_each(|subject| subject.build(Debug).map(drop))?;

        let mut roster = Roster::create(size)?;
        let first = subjects.iter().map(|subject| Ok(subject.build_afresh(Debug)?.seconds));
        let title = format!("First build of the crate alone, {size} monsters (one run)");
        medians(&subjects, &[first.collect::<Result<_>>()?]).print(&title, "s");

        let (mut totals, mut runs) = (Vec::new(), Vec::new());
        for _ in 0..options.runs {
            roster.edit()?;
            let (mut total, mut run) = (Vec::new(), Vec::new());
            for subject in &subjects {
                let build = subject.build(Debug)?.seconds;
                let seconds = subject.run_on(&roster, Debug)?.seconds;
                total.push(build + seconds);
                run.push(seconds * 1e3);
            }
            totals.push(total);
            runs.push(run);
        }
        let times = medians(&subjects, &totals);
        times.print(&format!("Edit one value, rebuild and run, {size} monsters"), "s");
        medians(&subjects, &runs).print("Of which the run", "ms");

        if size == 400 {
            let ratio = times.ours() / times.best_peer();
            targets.add(
                "Edit at 400 ÷ the fastest peer's",
                ratio,
                Some(AtMost(1.4)),
                Some(AtMost(1.0)),
            );
        } else if size == 4_000 {
            let ratio = times.ours() / times.of(INSRCDATA.name);
            targets.add("Edit at 4,000 ÷ insrcdata's", ratio, Some(AtMost(1.0)), Some(AtMost(0.5)));
            let lead = times.of(STATIC_TOML.name) / times.ours();
            targets.add(
                "Edit at 4,000, times faster than static-toml",
                lead,
                Some(AtLeast(6.0)),
                None,
            );
        }
    }
    Ok(())
}
