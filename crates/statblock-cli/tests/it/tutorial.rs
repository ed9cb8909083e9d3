//! Follows docs/tutorial.md, and other pages like it, to the letter.
//!
//! | Block | Is |
//! |---|---|
//! | `toml` | A new file of the pack in `data/game`. |
//! | `toml,ignore` | Added to the file that its first line names. |
//! | `toml,shown` | Part of the file that its first line names. |
//! | `toml,mistake` | In the pack for the next `console` block alone. |
//! | `diff` | An edit of the file that its first line names. |
//! | `rust` | The new text of the file that its first line names. |
//! | `console` | Commands, each of which must print what follows it. `...` stands for any lines, and `[..]` for any text. |
//! | `console,running` | A command that is left running. The next `text` block is what it prints later. |

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::{Sandbox, cargo, cargo_command, checkout, code_blocks, printed};

const MISTAKE: &str = "data/game/example.toml";

struct Reader {
    sandbox: Sandbox,
    folder: String,
    /// How many `toml` blocks have been made files.
    files: usize,
    running: Option<Running>,
}

/// A program, and the lines that it prints. Dropping it ends it.
struct Running(Child, Receiver<String>);

impl Running {
    fn start(mut command: std::process::Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) =
            (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, lines)
    }

    fn expect(&self, text: &str) {
        for line in text.lines() {
            snapbox::assert_data_eq!(self.1.recv_timeout(Duration::from_secs(900)).unwrap(), line);
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Reader {
    fn new(sandbox: Sandbox) -> Self {
        Self { sandbox, folder: ".".to_owned(), files: 0, running: None }
    }

    fn path(&self, comment: &str) -> String {
        format!("{}/{}", self.folder, comment.split_once(' ').unwrap().1)
    }

    fn follow(&mut self, language: &str, block: &str) {
        let (first, rest) = block.split_once('\n').unwrap();
        match language {
            "console" => {
                for step in format!("\n{}", block.trim_end()).split("\n$ ").skip(1) {
                    let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
                    snapbox::assert_data_eq!(self.run(command).trim_end(), expected);
                }
                let _ = fs::remove_file(self.sandbox.path(MISTAKE));
            }
            "console,running" => {
                let words: Vec<&str> = first.strip_prefix("$ cargo ").unwrap().split(' ').collect();
                let command = cargo_command(&self.sandbox.path(&self.folder), &words);
                self.running.insert(Running::start(command)).expect(rest);
            }
            "text" => self.running.take().expect("a program is running").expect(block),
            "toml" if block.starts_with("[pack]") => {
                self.sandbox.write("data/game/pack.toml", block)
            }
            "toml" => {
                self.files += 1;
                self.sandbox.write(&format!("data/game/{}.toml", self.files), block);
            }
            "toml,mistake" => self.sandbox.write(MISTAKE, block),
            "toml,shown" => assert!(self.sandbox.read(&self.path(first)).contains(rest), "{rest}"),
            "toml,ignore" => {
                let old = fs::read_to_string(self.sandbox.path(&self.path(first)));
                self.sandbox.write(&self.path(first), old.unwrap_or_default() + rest);
            }
            "rust" => self.sandbox.write(&self.path(first), rest),
            "diff" => {
                let side = |sign| {
                    let lines = rest.lines().filter_map(|line| line.strip_prefix([sign, ' ']));
                    lines.collect::<Vec<_>>().join("\n")
                };
                self.sandbox.edit(&self.path(first), &side('-'), &side('+'));
            }
            "sh" => assert!(block.starts_with("cargo install"), "untested: {block}"),
            _ => panic!("untested: {block}"),
        }
    }

    fn run(&mut self, line: &str) -> String {
        let words = shell_words::split(line).unwrap();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let folder = self.sandbox.path(&self.folder);
        match words[..] {
            ["cd", folder] => {
                self.folder = folder.to_owned();
                String::new()
            }
            ["cargo", ..] => printed(cargo(&folder, &words[1..])),
            ["statblock", ..] => {
                // Both streams go to one file, so that they are in the order that a terminal shows.
                let screen = fs::File::create(self.sandbox.path("screen")).unwrap();
                let mut command = self.sandbox.command(&words[1..]);
                command.current_dir(folder).stdout(screen.try_clone().unwrap()).stderr(screen);
                command.status().unwrap();
                self.sandbox.read("screen")
            }
            _ => panic!("untested: {line}"),
        }
    }
}

#[test]
fn the_tutorial_works() {
    let mut reader = Reader::new(Sandbox::new());
    for (language, block) in code_blocks("tutorial.md") {
        reader.follow(&language, &block);
    }
    let log = printed(cargo(&reader.sandbox.path(&reader.folder), &["test"]).success());
    assert!(log.contains("generated_code_is_fresh ... ok") && !log.contains("warning"), "{log}");
}

#[test]
fn the_rules_guide_works() {
    let mut reader = Reader::new(Sandbox::new());
    for (language, block) in code_blocks("rules-guide.md") {
        reader.follow(&language, &block);
    }
}

#[test]
fn the_pages_on_the_language_are_true() {
    for page in
        ["language", "rules", "numbers", "proofs", "data-recipes", "rule-recipes", "entry-rules"]
    {
        let mut reader = Reader::new(Sandbox::with_pack(""));
        // The tests of `statblock-build` compile and run the Rust of these pages.
        let blocks = code_blocks(&format!("{page}.md"));
        for (language, block) in blocks.iter().filter(|block| !block.0.starts_with("rust")) {
            reader.follow(language, block);
        }
        reader.sandbox.run(&["check", "--deny-warnings"]).success();
    }
}

#[test]
fn the_tables_of_numbers_are_true() {
    let page = fs::read_to_string(checkout().join("docs/numbers.md")).unwrap();
    let tables = page.split("\n\n").filter(|part| part.starts_with("| Expression | Value |"));
    let rows: Vec<&str> = tables.flat_map(|table| table.lines().skip(2)).collect();
    assert!(!rows.is_empty());
    let sandbox = Sandbox::with_pack("");
    for row in rows {
        let cells: Vec<&str> = row.split('`').collect();
        assert_eq!(sandbox.stdout(&["roll", "data/game", cells[1]]).trim_end(), cells[3], "{row}");
    }
}
