//! Follows the pages on odds and balancing in the sample packs.
//!
//! A `diff` block is an edit of the file that its first line names. In a `console` block each
//! command must print what follows it, where `...` stands for any lines.

use crate::support::{Sandbox, checkout, code_blocks};

/// The words of a command, of which those in single quotes are kept whole.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split('\'').enumerate();
    parts
        .flat_map(
            |(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        )
        .collect()
}

/// What a command prints to both streams, in the order in which a terminal shows it.
fn on_one_screen(sandbox: &Sandbox, command: &str) -> String {
    let screen = std::fs::File::create(sandbox.path("screen")).unwrap();
    let mut command = sandbox.command(&words(command));
    command.stdout(screen.try_clone().unwrap()).stderr(screen).status().unwrap();
    sandbox.read("screen")
}

fn follow(page: &str) {
    let sandbox = Sandbox::with_samples();
    for copy in ["data/arena", "before"] {
        snapbox::dir::copy_template(checkout().join("samples/arena"), sandbox.path(copy)).unwrap();
    }
    let blocks = code_blocks(page);
    assert!(!blocks.is_empty());
    for (language, block) in blocks {
        match language.as_str() {
            "console" => {
                for step in format!("\n{}", block.trim_end()).split("\n$ statblock ").skip(1) {
                    let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
                    let output = on_one_screen(&sandbox, command);
                    // The comparison takes any backslash that is printed for a Windows path's.
                    snapbox::assert_data_eq!(output.trim_end(), expected.replace('\\', "/"));
                }
            }
            "diff" => {
                let (path, lines) = block.strip_prefix("# ").unwrap().split_once('\n').unwrap();
                let side = |sign| {
                    let lines = lines.lines().filter_map(|line| line.strip_prefix([sign, ' ']));
                    lines.collect::<Vec<_>>().join("\n")
                };
                sandbox.edit(path, &side('-'), &side('+'));
            }
            _ => panic!("untested: {block}"),
        }
    }
}

#[test]
fn the_page_on_odds_is_true() {
    follow("odds.md");
}

#[test]
fn the_balancing_job_can_be_followed() {
    follow("balancing.md");
}
