//! What it costs to refuse a mod that is past a limit.

use anyhow::{Result, ensure};

use super::Options;
use crate::process::{self, Run};
use crate::report::{median, print_table, rounded};
use crate::subject::statblock_command;
use crate::workloads::{self, joined, pack};

const GAME: &str = r#"
struct.n.fields.k = "list<n>"
table.thing = { open = true, fields = { n = "option<n>", all = "list<u32>", size = "option<u64>" } }
thing.first = {}
"#;

/// Constants that each hold so many copies of the one before.
fn constants(count: usize, copies: usize) -> String {
    let constant = |number: usize| {
        let parts =
            joined(0..copies.min(number * copies), ", ", |_| format!("'= c{}'", number - 1));
        format!("const.c{number} = {{ type = 'n', value = {{ k = [{parts}] }} }}")
    };
    joined(0..count, "\n", constant)
}

fn family(each: &str, rest: &str) -> String {
    format!("[family.f]\ntable = 'thing'\neach = [{each}]\nkey = 't_{{a}}_{{b}}'\n{rest}")
}

/// What each mod does, the limit that refuses it, and its content.
fn mods() -> Vec<(&'static str, &'static str, String)> {
    let long_list = format!("all = [{}]", joined(0..10_000, ",", |number| number.to_string()));
    let heirs = joined(0..1_000, "\n", |number| format!("thing.t{number}.like = 'long'"));
    let thousands = "'a = 1..=5000', 'b = 1..=5000'";
    vec![
        ("24 constants, each twice the one before", "values", constants(24, 2)),
        ("3,000 constants, each inside the next", "value nesting", constants(3_000, 1)),
        (
            "1,000 heirs of a list of 10,000",
            "values",
            format!("thing.long = {{ {long_list} }}\n{heirs}"),
        ),
        ("A family of 25,000,000", "entries", family(thousands, "entry = {}")),
        (
            "A family that tries as many, and makes none",
            "family size",
            family(thousands, "when = 'a < 0'\nentry = {}"),
        ),
        (
            "A family of 10,000 long lists",
            "family size",
            family("'a = 1..=100', 'b = 1..=100'", &format!("entry = {{ {long_list} }}")),
        ),
        (
            "A formula that makes a vast list",
            "values",
            "thing.vast.all = '= (1..=9000).flat_map(|a| 1..=9000)'".to_owned(),
        ),
        (
            "A formula with three loops of 9,000",
            "formula work",
            "thing.slow.size = '= (1..=9000).sum(|a| (1..=9000).sum(|b| (1..=9000).sum(|c| 1)))'"
                .to_owned(),
        ),
        (
            "A check on the product of four large dice",
            "odds work",
            "check.slow = { odds = 'd9000 * d9000 * d9000 * d9000 > 5', at_least = '1%' }"
                .to_owned(),
        ),
        ("A file of 17 MiB", "file size", "# padding\n".repeat((17 << 20) / 10)),
    ]
}

pub fn all(options: &Options) -> Result<()> {
    let (statblock, mut rows) = (statblock_command()?, Vec::new());
    for (name, limit, content) in mods() {
        let manifest = "pack = { name = 'mod', format = 1, extends.pack = 'game' }";
        let folder = workloads::write(vec![
            pack("sdk/game", GAME),
            ("mod/pack.toml".to_owned(), manifest.to_owned()),
            ("mod/content.toml".to_owned(), content),
        ])?;
        let mut command = process::command(&statblock)?;
        command.current_dir(folder).args(["check", "mod", "--base", "sdk"]);
        let mut runs = Vec::new();
        for _ in 0..options.runs {
            let (run, failure) = process::run_to_any_end(&mut command)?;
            let said = failure.unwrap_or_default() + &run.stdout;
            ensure!(said.contains(&format!("`{limit}` limit")), "{name}:\n{said}");
            runs.push(run);
        }
        let of = |figure: fn(&Run) -> f64| rounded(median(runs.iter().map(figure).collect()));
        rows.push(vec![
            format!("{name} (`{limit}`)"),
            of(|run| run.seconds * 1e3),
            of(|run| run.megabytes),
        ]);
    }
    print_table(&["A mod, and the limit that refuses it", "Time, ms", "Memory, MB"], &rows);
    Ok(())
}
