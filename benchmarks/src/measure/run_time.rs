//! Lookups, rolls and start-up, which the subject `run-time` measures for itself.

use anyhow::{Result, ensure};

use super::Options;
use crate::report::Bound::{AtLeast, AtMost};
use crate::report::{Figures, Targets};
use crate::roster::Roster;
use crate::subject::Profile::Release;
use crate::subject::RUN_TIME;

/// Ratios below this are within the noise of a shared machine.
const TIE: f64 = 1.4;

pub fn all(options: &Options, targets: &mut Targets) -> Result<()> {
    for (position, &size) in options.sizes.iter().enumerate() {
        Roster::create(size)?;
        RUN_TIME.build(Release)?;
        let output = RUN_TIME.run(Release)?.stdout;
        let show = |measure: &str, title: String| {
            figures(&output, measure).inspect(|figures| figures.print(&title, "ns"))
        };

        let by_key = show("key", format!("Lookup by key, {size} monsters"))?;
        show("absent key", format!("Lookup of an absent key, {size} monsters"))?;
        let by_id = show("id", format!("Lookup by id, {size} monsters"))?;
        if size == 4_000 {
            add_lead(targets, "Key at 4,000, times faster than phf and HashMap", &by_key);
            let ratio = by_id.ours() / by_id.best_peer();
            targets.add("Id at 4,000 ÷ indexing a Vec", ratio, Some(AtMost(TIE)), None);
        }

        // The rest doesn't depend on the size.
        if position + 1 == options.sizes.len() {
            for outcomes in [11, 400] {
                let title = format!("Weighted roll, {outcomes} outcomes");
                let times = show(&format!("roll {outcomes}"), title)?;
                add_lead(targets, &format!("Roll of {outcomes}, times faster than rand"), &times);
            }
            let allocations = figures(&output, "allocations")?.ours();
            targets.add("Allocations at start-up", allocations, Some(AtMost(0.0)), None);
        }
    }
    Ok(())
}

fn add_lead(targets: &mut Targets, what: &str, times: &Figures) {
    targets.add(what, times.best_peer() / times.ours(), Some(AtLeast(2.0)), Some(AtLeast(3.0)));
}

fn figures(output: &str, measure: &str) -> Result<Figures> {
    let mut figures = Vec::new();
    for line in output.lines() {
        if let [what, name, figure] = line.split('\t').collect::<Vec<_>>()[..]
            && what == measure
        {
            figures.push((name.to_owned(), figure.parse()?));
        }
    }
    ensure!(!figures.is_empty(), "{} printed nothing for `{measure}`", RUN_TIME.name);
    Ok(Figures(figures))
}
