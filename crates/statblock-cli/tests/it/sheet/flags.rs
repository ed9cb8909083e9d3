//! That each flag reaches the library, and what the commands print and exit with.

use serde_json::json;
use snapbox::str;

use crate::support::Sandbox;

fn run(sandbox: &Sandbox, line: &str) -> snapbox::cmd::OutputAssert {
    sandbox.run(&line.split(' ').collect::<Vec<_>>())
}

#[test]
fn the_flags_about_a_file_are_passed_on() {
    let sandbox = Sandbox::with_pack(
        "table.monster.fields = { name = 'str', mass = { type = 'f32', default = '= 1 + 1' } }
         monster = { elk.name = 'Elk', rat.name = 'Rat' }",
    );
    sandbox.write("rows.csv", b"a;b;c\nname;mass;memo\nx;y;z\nw\n! old\nRat;1.234;\xea\n");
    let line = "import data/game rows.csv --table monster --key name --header 2 --skip 3,4 --comment ! \
                --ignore memo --decimal comma --encoding windows-1251 --prune --follow";
    run(&sandbox, line).code(1).stdout_eq("");
    run(&sandbox, &format!("{line} --overwrite")).success();
    assert_eq!(sandbox.monsters("data/game"), json!({ "rat": { "name": "Rat", "mass": 1234.0 } }));
}

#[test]
fn csv_holds_one_table_and_may_start_with_a_mark() {
    let sandbox = Sandbox::with_samples();
    run(&sandbox, "export data/crypt --format csv").code(2).stdout_eq("").stderr_eq(str![[r#"
error: CSV holds one table; pass `--table` with `item` or `monster`

"#]]);
    let plain = ["export", "data/crypt", "--format", "csv", "--table", "item"];
    let marked = sandbox.stdout(&[&plain[..], &["--bom"]].concat());
    assert_eq!(marked, format!("\u{feff}{}", sandbox.stdout(&plain)));
}

#[test]
fn wrong_use_exits_with_2() {
    let sandbox = Sandbox::with_samples();
    sandbox.write("rows.csv", "key\n");
    run(&sandbox, "import data/lost rows.csv --table monster").code(2);
    run(&sandbox, "import data/crypt rows.csv --table monstr").code(2);
    run(&sandbox, "export data/crypt --out book.ods").code(2);
}
