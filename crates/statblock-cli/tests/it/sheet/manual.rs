//! The examples in the manual's pages on spreadsheets and on moving a game over.

use super::CONTENT;
use crate::support::{Sandbox, cargo, checkout, code_blocks, printed};

#[test]
fn the_examples_do_what_the_page_says() {
    let page = std::fs::read_to_string(checkout().join("docs/spreadsheets.md")).unwrap();
    let page = page.replace("\r\n", "\n");
    let (sandbox, mut content, mut commands) = (Sandbox::with_pack(""), "", 0);
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("toml", text) => {
                content = text;
                sandbox.write(CONTENT, text);
            }
            ("csv", text) => sandbox.write("rows.csv", text),

            ("console", text) => {
                let (command, output) = text.split_once('\n').unwrap();
                let args: Vec<&str> = command.split(' ').skip(2).collect();
                assert_eq!(printed(sandbox.run(&args)), output);
                commands += 1;
            }
            ("diff", text) => {
                let marked = |mark| text.lines().filter_map(move |line| line.strip_prefix(mark));
                let edited = sandbox.read(CONTENT);
                let only_in = |one: &str, other: &str| {
                    let lines = one.lines().filter(|line| other.lines().all(|own| own != *line));
                    lines.map(str::to_owned).collect::<Vec<_>>()
                };
                assert_eq!(only_in(content, &edited), marked('-').collect::<Vec<_>>());
                assert_eq!(only_in(&edited, content), marked('+').collect::<Vec<_>>());
            }
            (language, _) => panic!("a block of `{language}` is not tested"),
        }
    }
    assert!(commands > 0);
}

#[test]
fn the_game_of_the_guide_moves_over_and_compiles() {
    let (sandbox, mut sources) = (Sandbox::new(), ["src/raws.rs", "src/lib.rs"].into_iter());
    for (language, text) in code_blocks("migration.md") {
        let text = text.replace("\r\n", "\n");
        match language.trim() {
            "rust,ignore" => sandbox.write(sources.next().unwrap(), text),
            "json" => sandbox.write("raws.json", text),
            "toml" => assert_eq!(sandbox.read("data/game/monsters.toml"), text),
            "diff" => {
                let lines: Vec<&str> = text.lines().map(|line| &line[1..]).collect();
                lines.chunks(2).for_each(|pair| sandbox.edit("raws.json", pair[0], pair[1]));
            }
            "console" => {
                let (command, output) = text.split_once('\n').unwrap();
                let words = shell_words::split(command).unwrap();
                let args: Vec<&str> = words.iter().skip(2).map(String::as_str).collect();
                assert_eq!(printed(sandbox.run(&args)).replace('\\', "/"), output);
            }
            language => panic!("a block of `{language}` is not tested"),
        }
    }
    // The committed copy spares this test a build of the compiler.
    sandbox.run(&["build", "data/game", "--out", "generated"]).success();
    sandbox.edit(
        "src/lib.rs",
        "statblock::include_pack!(\"game\")",
        "include!(\"../generated/game/mod.rs\")",
    );
    let runtime = checkout().join("crates/statblock");
    let manifest = "package = { name = 'moved_over', edition = '2024' }\nworkspace = {}";
    sandbox.write("Cargo.toml", format!("{manifest}\ndependencies.statblock.path = {runtime:?}"));
    cargo(&sandbox.path(""), &["check"]).success();
}
