//! The examples in the manual's page on spreadsheets.

use super::CONTENT;
use crate::support::{Sandbox, checkout, printed};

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
            ("json", text) => sandbox.write("spells.json", text),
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
