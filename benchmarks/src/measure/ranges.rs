//! `statblock check` of rules that need the ranges of their calls, beside rules that don't.

use anyhow::Result;

use super::Options;
use crate::process;
use crate::report::{Table, grouped, median};
use crate::subject::statblock_command;
use crate::workloads::{self, joined, pack};

/// These runs are short, so there can be many.
const RUNS: usize = 21;

/// Rules in a tree, each of which calls its parent and `below`. Without the ranges of those calls,
/// the result of each would fit only a wider type than `u8`.
fn rules(count: usize, returns: &str) -> String {
    let rule = |number: usize| {
        let parent = if number == 0 {
            "0".to_owned()
        } else {
            format!("r{}(level / 2) / 2", (number - 1) / 2)
        };
        format!(
            "[rule.r{number}]\ngiven = ['level: u8']\nreturns = '{returns}'\nvalue = '{parent} + below({}) + level / 4'",
            2 + number % 50
        )
    };
    let below = "[rule.below]\ngiven = [{ name = 'n', type = 'u16', min = 1 }]\nreturns = 'u16'\nvalue = 'd(n) - 1'";
    format!("{below}\n{}", joined(0..count, "\n", rule))
}

pub fn by_call(_: &Options) -> Result<()> {
    let (statblock, names) = (statblock_command()?, ["narrow", "wide"]);
    let mut table = Table::new("`statblock check` of rules that call one another, ms");
    for count in [500, 5_000] {
        let folder = workloads::write(vec![
            pack("narrow", &rules(count, "u8")),
            pack("wide", &rules(count, "u32")),
        ])?;
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..RUNS {
            for (name, times) in names.iter().zip(&mut times) {
                let run = process::run(
                    process::command(&statblock)?.current_dir(&folder).args(["check", name]),
                )?;
                times.push(run.seconds * 1e3);
            }
        }
        let columns = ["Each needs the ranges of its calls", "None does"].map(str::to_owned);
        table.row(grouped(count), columns.into_iter().zip(times.map(median)).collect());
    }
    table.print();
    Ok(())
}
