//! Times the server over the protocol, beside what `statblock check` does with the same pack.
//!
//! The server is a child process, on pipes. `cargo bench -p statblock-lsp` prints a table.

use std::fmt::Write as _;
use std::io::{self, BufReader};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use lsp_server::{Message, Notification, Request};
use lsp_types::Uri;
use serde_json::{Value, json};
use statblock_core::Project;
use statblock_disk::Disk;

const ROUNDS: usize = 41;
const EDITS: usize = 10_000;

const SCHEMA: &str = r#"pack = { name = "bench", format = 1 }
enum.trait.values = ["animal", "flies", "undead", "timid", "lord"]
struct.attack.fields = { damage = "dice", reach = { type = "u8", default = 1 } }

[table.monster.fields]
name = { type = "str", unique = true }
level = { type = "u8", max = 60 }
hp = "dice"
frequency = { type = "u8", default = 1 }
traits = "set<trait>"
attacks = "list<attack>"
grows_into = "option<monster>"

[rule.spawn]
given = [{ name = "depth: u8", usual = "10" }]
returns = "option<monster>"
one_of = [{ from = "monster", when = "it.level <= depth", weight = "it.frequency", then = "it" }]

[check.all_can_fight]
from = "monster"
require = "it.attacks.len() > 0"
"#;

/// Entries of eight lines each, all in one file, which is the hardest way for the server.
fn entries(count: usize) -> String {
    let mut text = String::new();
    for number in 0..count {
        let (level, next) = (number % 40 + 10, (number + 1) % count);
        _ = writeln!(
            text,
            "[monster.m{number}]\nname = \"monster {number}\"\nlevel = {level}\nhp = \"{level}d8\"\n\
             traits = [\"animal\", \"timid\"]\nattacks = [{{ damage = \"1d6\" }}, {{ damage = \"2d4\", reach = 2 }}]\n\
             grows_into = \"m{next}\"\n"
        );
    }
    text
}

struct Editor {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    uri: Uri,
    count: i32,
    /// The version of the last edit, and that of the last diagnostics.
    versions: (i32, i64),
}

impl Editor {
    fn open(folder: &Path, count: usize) -> io::Result<Self> {
        let (path, text) = (folder.join("monsters.toml"), entries(count));
        fs::write(folder.join("pack.toml"), SCHEMA)?;
        fs::write(&path, &text)?;
        let mut command = Command::new(env::current_exe()?);
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) =
            server.stdin.take().zip(server.stdout.take()).expect("both are piped");
        let uri = Uri::from_file_path(path).expect("the path is absolute");
        let mut editor = Self {
            server,
            input,
            output: BufReader::new(output),
            uri,
            count: 0,
            versions: (0, -1),
        };
        editor.ask("initialize", json!({ "capabilities": {} }))?;
        editor.notify("initialized", json!({}))?;
        let item = json!({ "uri": editor.uri, "version": 0, "languageId": "toml", "text": text });
        editor.notify("textDocument/didOpen", json!({ "textDocument": item }))?;
        editor.settle()?;
        Ok(editor)
    }

    fn notify(&mut self, method: &str, params: Value) -> io::Result<()> {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input)
    }

    fn receive(&mut self) -> io::Result<Option<Value>> {
        match Message::read(&mut self.output)?.ok_or(io::ErrorKind::UnexpectedEof)? {
            Message::Response(it) => {
                return it
                    .response_result
                    .map(Some)
                    .map_err(|error| io::Error::other(error.message));
            }
            Message::Notification(it) => {
                self.versions.1 = it.params["version"].as_i64().unwrap_or(self.versions.1)
            }
            Message::Request(_) => {}
        }
        Ok(None)
    }

    fn ask(&mut self, method: &str, params: Value) -> io::Result<Value> {
        self.count += 1;
        Message::from(Request::new(self.count.into(), method.into(), params))
            .write(&mut self.input)?;
        loop {
            if let Some(answer) = self.receive()? {
                return Ok(answer);
            }
        }
    }

    /// Waits until the server has nothing left to do.
    fn settle(&mut self) -> io::Result<()> {
        self.ask("workspace/symbol", json!({ "query": "spawn" })).map(drop)
    }

    /// Types over the first digit of the first entry's level, which every other time is a fault.
    fn strike_key(&mut self) -> io::Result<()> {
        self.versions.0 += 1;
        let range =
            json!({ "start": { "line": 2, "character": 8 }, "end": { "line": 2, "character": 9 } });
        let changes =
            json!([{ "range": range, "text": if self.versions.0 % 2 == 0 { "1" } else { "9" } }]);
        let document = json!({ "uri": self.uri, "version": self.versions.0 });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        )
    }

    fn diagnose_key(&mut self) -> io::Result<()> {
        self.strike_key()?;
        while self.versions.1 != i64::from(self.versions.0) {
            self.receive()?;
        }
        Ok(())
    }

    /// The server's resident memory, where the system tells it.
    fn memory(&self) -> String {
        let status =
            fs::read_to_string(format!("/proc/{}/status", self.server.id())).unwrap_or_default();
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:"))
            .unwrap_or("unknown")
            .trim()
            .to_owned()
    }

    fn close(mut self) -> io::Result<()> {
        self.ask("shutdown", Value::Null)?;
        self.notify("exit", Value::Null)?;
        self.server.wait().map(drop)
    }
}

fn timed(work: impl FnOnce() -> io::Result<()>) -> io::Result<Duration> {
    let start = Instant::now();
    work().map(|()| start.elapsed())
}

fn latencies(count: usize) -> io::Result<()> {
    const NAMES: [&str; 5] = ["check", "diagnostics", "completion", "hover", "definition"];
    let folder = tempfile::tempdir()?;
    let mut editor = Editor::open(folder.path(), count)?;
    // Just after the `m` of a reference in the middle of the file.
    let position = json!({ "line": count / 2 * 8 + 6, "character": 15 });
    let params = json!({ "textDocument": { "uri": editor.uri }, "position": position });
    let mut times: [Vec<Duration>; 5] = Default::default();
    // The kinds take turns, so that a busy machine slows them alike.
    for _ in 0..ROUNDS {
        times[0].push(timed(|| {
            let status =
                Command::new(env::current_exe()?).arg("check").arg(folder.path()).status()?;
            status.success().then_some(()).ok_or(io::Error::other("the pack has a fault"))
        })?);
        times[1].push(timed(|| editor.diagnose_key())?);
        for (name, times) in NAMES.iter().zip(&mut times).skip(2) {
            editor.settle()?;
            // Each is asked just after a keystroke, so an analysis is under way.
            times.push(timed(|| {
                editor.strike_key()?;
                let answer = editor.ask(&format!("textDocument/{name}"), params.clone())?;
                assert!(!answer.is_null() && answer["items"] != json!([]), "no {name}");
                Ok(())
            })?);
        }
        editor.settle()?;
    }
    let medians =
        times.map(|mut times| times.select_nth_unstable(ROUNDS / 2).1.as_secs_f64() * 1e3);
    for (name, median) in NAMES.iter().zip(medians) {
        println!("| {count} | {name} | {median:.2} | {:.2} |", median / medians[0]);
    }
    editor.close()
}

fn memory() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let mut editor = Editor::open(folder.path(), 40)?;
    println!("\n| Edits of 40 entries | Resident memory |\n|--:|--:|");
    for done in 1..=EDITS {
        editor.diagnose_key()?;
        if [100, 1_000, EDITS / 2, EDITS].contains(&done) {
            editor.settle()?;
            println!("| {done} | {} |", editor.memory());
        }
    }
    editor.close()
}

fn main() -> io::Result<()> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [command] if command == "lsp" => statblock_lsp::serve_stdio(),
        [command, folder] if command == "check" => {
            let project = Project::load(&Disk, folder.as_ref()).map_err(io::Error::other)?;
            std::process::exit(
                project.analyses().iter().any(|analysis| analysis.has_errors()).into(),
            )
        }
        // Only `cargo bench` passes this, and `cargo test --all-targets` is not to wait.
        args if args.iter().any(|arg| arg == "--bench") => {
            println!("| Entries | Median of {ROUNDS} | ms | Times `check` |\n|--:|---|--:|--:|");
            [400, 4_000].into_iter().try_for_each(latencies).and_then(|()| memory())
        }
        _ => Ok(()),
    }
}
