//! `statblock rename` and `statblock lsp`, as commands.

use std::fs;
use std::path::Path;

use snapbox::cmd::Command;
use snapbox::str;

const BASE: &str = "pack = { name = 'base', format = 1 }\r\ntable.monster.fields.fears = 'option<monster>'\r\n\r\n\
                    [monster.cat]  # purrs\r\n\r\n[monster.rat]\r\nfears = 'Cat'\r\n";
const HARD: &str = "pack = { name = 'hard', format = 1, extends = '../base' }\npatch.monster.rat.fears = 'rat'\nmonster.lion.like = 'cat'\n";

fn project(hard: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("base", BASE), ("hard", hard)] {
        fs::create_dir(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(name).join("pack.toml"), text).unwrap();
    }
    folder
}

fn statblock(folder: &Path, args: &str) -> Command {
    Command::new(env!("CARGO_BIN_EXE_statblock")).current_dir(folder).args(args.split(' '))
}

fn texts(folder: &Path) -> [String; 2] {
    ["base", "hard"].map(|name| fs::read_to_string(folder.join(name).join("pack.toml")).unwrap())
}

#[test]
fn rename_reaches_a_base_and_keeps_its_layout() {
    let folder = project(HARD);
    statblock(folder.path(), "rename hard monster.cat tiger").assert().success().stdout_eq(str![[
        r#"
renamed `monster.cat` to `tiger` at 3 places in 2 files
  base/pack.toml
  hard/pack.toml

"#
    ]]);
    let base =
        BASE.replace("cat]  # purrs", "tiger]  # purrs\r\nwas = [\"cat\"]").replace("Cat", "Tiger");
    assert_eq!(texts(folder.path()), [base, HARD.replace("cat", "tiger")]);

    let folder = project(HARD);
    statblock(folder.path(), "rename . monster.cat tiger --no-was").assert().success();
    assert_eq!(texts(folder.path())[0], BASE.replace("cat", "tiger").replace("Cat", "Tiger"));
}

#[test]
fn a_dry_run_or_a_refusal_writes_nothing() {
    let folder = project(HARD);
    let run = |args: &str| statblock(folder.path(), &format!("rename . {args}")).assert();
    run("monster.cat tiger --dry-run").success().stdout_eq("would rename `monster.cat`[..]\n...\n");
    run("monster.cat lion")
        .code(1)
        .stderr_eq("error: can't rename `cat` to `lion`: [..], at hard/pack.toml:3\n");
    run("cat tiger")
        .code(2)
        .stderr_eq("error: nothing is declared as `cat`; did you mean `monster.cat`?\n");
    run("monster.cat a.b").code(2).stderr_eq("error: `a.b` can't be a name; `a_b` would do\n");
    assert_eq!(texts(folder.path()), [BASE, HARD]);

    let faulty = HARD.replace("'rat'", "'owl'");
    let folder = project(&faulty);
    statblock(folder.path(), "rename . monster.cat tiger").assert().code(1);
    assert_eq!(texts(folder.path()), [BASE, &faulty]);
}

#[test]
fn the_server_speaks_on_the_standard_streams() {
    let messages = [
        r#""id":1,"method":"initialize","params":{"capabilities":{}}"#,
        r#""method":"initialized","params":{}"#,
        r#""id":2,"method":"shutdown""#,
        r#""method":"exit""#,
    ];
    let framed = messages
        .map(|it| format!("{{\"jsonrpc\":\"2.0\",{it}}}"))
        .map(|it| format!("Content-Length: {}\r\n\r\n{it}", it.len()));
    let served = |input: &[String]| statblock(Path::new("."), "lsp").stdin(input.concat()).assert();
    served(&framed)
        .success()
        .stdout_eq("...\n[..]\"renameProvider\"[..]\n\n[..]\"id\":2,\"result\":null}");
    served(&framed[..2]).code(1).stderr_eq("error: the editor left without a shutdown\n");
}

#[test]
fn rename_moves_a_value_only_if_that_is_allowed() {
    let hard = format!(
        "{HARD}const.first = {{ type = 'option<monster>', value = '= monster.map(|m| m).get(0)' }}\n"
    );
    let folder = project(&hard);
    let run = |args: &str| statblock(folder.path(), &format!("rename . {args}")).assert();
    run("monster.cat tiger").code(1).stderr_eq(str![[r#"
error: renaming this to `tiger` would change more than a name:
  `const.first` goes from cat to lion
entries are in order of key; choose a key that keeps its place, or run `statblock rename` with `--allow-changes`

"#]]);
    assert_eq!(texts(folder.path()), [BASE, &hard]);
    let allowed = run("monster.cat tiger --allow-changes").success();
    allowed.stderr_eq("note: `const.first` goes from cat to lion\n");
    assert!(texts(folder.path())[0].contains("tiger"));
}

#[test]
fn a_rename_that_is_killed_among_its_moves_is_undone_by_the_next_command() {
    let folder = project(HARD);
    let heir = |number: usize| folder.path().join(format!("hard/heir_{number:03}.toml"));
    (0..300).for_each(|n| fs::write(heir(n), format!("monster.heir_{n}.like = 'cat'")).unwrap());
    let is_renamed =
        |number: &usize| fs::read_to_string(heir(*number)).is_ok_and(|text| text.contains("tiger"));
    let mut rename = std::process::Command::new(env!("CARGO_BIN_EXE_statblock"));
    rename.current_dir(folder.path()).args(["rename", ".", "monster.cat", "tiger"]);
    let mut running = rename.stdout(std::process::Stdio::null()).spawn().unwrap();
    while !is_renamed(&0) && running.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    running.kill().and_then(|()| running.wait()).unwrap();
    // The kill may come too late on a busy machine, and the pack is then wholly new.
    let expected =
        if is_renamed(&299) && texts(folder.path())[1].contains("tiger") { 300 } else { 0 };

    statblock(folder.path(), "check . --deny-warnings").assert().success();
    assert_eq!((0..300).filter(is_renamed).count(), expected);
    assert_eq!(fs::read_dir(folder.path().join("hard")).unwrap().count(), 301);
    assert_eq!(texts(folder.path())[0].contains("tiger"), expected > 0);
}

#[test]
fn rename_leaves_no_overlay_beside_its_pack_broken() {
    let hard = format!("{HARD}const.pet = {{ type = 'monster', value = 'cat' }}\n");
    let folder = project(&hard);
    let run = |args: &str| statblock(folder.path(), &format!("rename base {args}")).assert();
    run("table.monster beast").code(2).stderr_eq(
        "error: `[..]hard/pack.toml` uses this name too, and would break; give a folder that holds both packs\n",
    );
    run("monster.cat tiger --no-was").code(2);
    assert_eq!(texts(folder.path()), [BASE, &hard]);
    run("monster.cat tiger")
        .success()
        .stderr_eq("note: `[..]hard/pack.toml` keeps the old key, which now gets a warning\n");
    statblock(folder.path(), "check hard").assert().success();
}
