//! `statblock check` of a family, beside the same entries written out.

use std::fs;

use anyhow::{Result, ensure};

use super::Options;
use crate::process;
use crate::report::{Table, grouped, median};
use crate::subject::statblock_command;
use crate::workloads::{self, joined, pack};

const BASES: usize = 1_000;
const BONUSES: usize = 5;
/// These runs are short, so there can be many.
const RUNS: usize = 21;

const SCHEMA: &str = r#"
[table.item.fields]
name = "str"
price = "u32"
weight = "u16"
damage = "dice"
enchantable = "bool"
"#;

fn base(number: usize) -> String {
    format!(
        "[item.w{number}]\nname = 'weapon {number}'\nprice = {number}\nweight = {}\n\
         damage = '1d8'\nenchantable = true",
        number % 90
    )
}

fn family() -> String {
    format!(
        r#"[family.enchanted]
table = "item"
each = ["base = item.filter(|i| i.enchantable)", "plus = 1..={BONUSES}"]
key = "{{base}}_plus_{{plus}}"
entry.like = "{{base}}"
entry.name = "{{base.name}} +{{plus}}"
entry.enchantable = false
entry.price.times = "= plus + 1""#
    )
}

/// One of the family's entries, with its formula worked out by hand.
fn written(number: usize) -> String {
    let (base, plus) = (number / BONUSES, number % BONUSES + 1);
    format!(
        "[item.w{base}_plus_{plus}]\nlike = 'w{base}'\nname = 'weapon {base} +{plus}'\n\
         enchantable = false\nprice = {{ times = {} }}",
        plus + 1
    )
}

pub fn beside_written(_: &Options) -> Result<()> {
    let (statblock, names) = (statblock_command()?, ["family", "written"]);
    let bases = format!("{SCHEMA}{}\n", joined(0..BASES, "\n", base));
    let folder = workloads::write(vec![
        pack("family", &(bases.clone() + &family())),
        pack("written", &(bases + &joined(0..BASES * BONUSES, "\n", written))),
    ])?;
    let run = |words: &[&str]| {
        process::run(process::command(&statblock)?.current_dir(&folder).args(words))
    };

    let mut exports = Vec::new();
    for name in names {
        run(&["export", name, "--table", "item", "--out", &format!("{name}.csv")])?;
        exports.push(fs::read_to_string(folder.join(format!("{name}.csv")))?);
    }
    ensure!(exports[0] == exports[1], "the two packs have different entries");

    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..RUNS {
        for (name, times) in names.iter().zip(&mut times) {
            times.push(run(&["check", name])?.seconds * 1e3);
        }
    }
    let columns = ["A family", "Written out"].map(str::to_owned);
    let mut table = Table::new("`statblock check`, ms");
    table.row(grouped(BASES * BONUSES), columns.into_iter().zip(times.map(median)).collect());
    table.print();
    Ok(())
}
