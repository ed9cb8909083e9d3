//! An edit to a small pack over a large one, which it `uses` or `extends`.

use std::fs;

use anyhow::{Result, ensure};

use super::{Options, medians};
use crate::process::scratch;
use crate::report::{Table, grouped};
use crate::roster::{self, Roster};
use crate::subject::Profile::Debug;
use crate::subject::{DLC_EXTENDS, DLC_USES, Subject};

const BOSSES: usize = 10;

/// Writes both packs over the present roster, and gives the sum of the bosses' powers.
pub fn write(edits: usize) -> Result<usize> {
    let keys = fs::read_to_string(roster::folder().join("keys.txt"))?;
    let power = |boss: usize| if boss == 0 { 1 + edits } else { 1 };
    let bosses = (0..BOSSES).zip(keys.lines().cycle()).map(|(boss, minion)| {
        format!("[boss.boss_{boss}]\nminion = {minion:?}\npower = {}\n", power(boss))
    });
    let bosses: String = bosses.collect();
    for (key, base) in [
        ("uses", "[{ path = '../../roster/pack', rust = '::dlc_base' }]"),
        ("extends", "'../../roster/pack'"),
    ] {
        let folder = scratch().join("dlc").join(key);
        let manifest = format!(
            "[pack]\nname = 'dlc'\nformat = 1\n{key} = {base}\n\
             [table.boss.fields]\nminion = 'monster'\npower = 'u32'\n"
        );
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("pack.toml"), manifest)?;
        fs::write(folder.join("bosses.toml"), &bosses)?;
    }
    Ok((0..BOSSES).map(power).sum())
}

pub fn edit(options: &Options) -> Result<()> {
    let subjects = [DLC_USES, DLC_EXTENDS];
    let mut table = Table::new("Edit a DLC of 10 entries, rebuild and run, s");
    for &size in &options.sizes {
        Roster::create(size)?;
        let mut rounds = Vec::new();
        for edits in 0..=options.runs {
            let sum = write(edits)?.to_string();
            let time = |subject: &Subject| {
                let (build, run) = (subject.build(Debug)?, subject.run(Debug)?);
                ensure!(run.stdout.trim() == sum, "{} missed the edit", subject.name);
                Ok(build.seconds + run.seconds)
            };
            rounds.push(subjects.iter().map(time).collect::<Result<_>>()?);
        }
        // The first round builds the base.
        table.row(grouped(size), medians(&subjects, &rounds[1..]));
    }
    table.print();
    Ok(())
}
