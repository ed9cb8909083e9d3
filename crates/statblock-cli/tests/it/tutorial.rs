//! Follows docs/tutorial.md, and other pages like it, to the letter.
//!
//! A TOML or Rust block whose first line is a comment with a path is added to that file, or
//! replaces a Rust one. A `diff` block is an edit. In a `console` block each command runs, and
//! must print what follows it, where `...` stands for any lines and `[..]` for any text. In
//! `console,running` the command is left running, and a `text` block is what it prints next.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use snapbox::cmd::Command;

use crate::support::{Sandbox, cargo, cargo_command, code_blocks, printed};

struct Reader {
    sandbox: Sandbox,
    folder: String,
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
            output.lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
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
            }
            "console,running" => {
                let words: Vec<&str> = first.strip_prefix("$ cargo ").unwrap().split(' ').collect();
                let command = cargo_command(&self.sandbox.path(&self.folder), &words);
                self.running.insert(Running::start(command)).expect(rest);
            }
            "text" => self.running.take().expect("a program is running").expect(block),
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
        let (plain, quoted) = line.split_once(" '").unwrap_or((line, ""));
        let (quoted, flags) = quoted.split_once('\'').unzip();
        let flags = flags.unwrap_or_default().split_whitespace();
        let words: Vec<&str> = plain.split(' ').chain(quoted).chain(flags).collect();
        let folder = self.sandbox.path(&self.folder);
        match words[..] {
            ["cd", folder] => {
                self.folder = folder.to_owned();
                String::new()
            }
            ["cargo", ..] => printed(cargo(&folder, &words[1..])),
            ["statblock", ..] => {
                let command = Command::from_std(self.sandbox.command(&words[1..]));
                printed(command.current_dir(folder).assert())
            }
            _ => panic!("untested: {line}"),
        }
    }
}

#[test]
fn the_tutorial_works() {
    let mut reader = Reader { sandbox: Sandbox::new(), folder: ".".to_owned(), running: None };
    for (language, block) in code_blocks("tutorial.md") {
        reader.follow(&language, &block);
    }
    let log = printed(cargo(&reader.sandbox.path(&reader.folder), &["test"]).success());
    assert!(log.contains("generated_code_is_fresh ... ok") && !log.contains("warning"), "{log}");
}

#[test]
fn the_rules_guide_works() {
    let mut reader = Reader { sandbox: Sandbox::new(), folder: ".".to_owned(), running: None };
    for (language, block) in code_blocks("rules-guide.md") {
        reader.follow(&language, &block);
    }
}
