//! The time of `statblock rename` on an entry that 300 files name, and the writer's part in it.
//!
//! `cargo bench -p statblock-edit --bench rename -- COMMAND…` takes the paths of one or more builds
//! of `statblock`, and runs them in turn. The writer's part is what `--dry-run` saves.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const FILES: usize = 300;
const ROUNDS: usize = 9;

fn main() {
    let commands: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if commands.is_empty() {
        return println!("name the builds of `statblock` to compare, by their whole paths");
    }
    let mut times = vec![[Vec::new(), Vec::new()]; commands.len()];
    for _ in 0..ROUNDS {
        for (command, [dry, whole]) in commands.iter().zip(&mut times) {
            let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
            write_pack(folder.path());
            dry.push(rename(command, folder.path(), &["--dry-run"]));
            whole.push(rename(command, folder.path(), &[]));
        }
    }
    println!("{FILES} files, median of {ROUNDS} runs");
    for (command, samples) in commands.iter().zip(times) {
        let [dry, whole] = samples.map(|mut samples| {
            samples.sort();
            samples[ROUNDS / 2]
        });
        println!("{whole:>8.0?} in all, {:>8.0?} writing: {command}", whole.saturating_sub(dry));
    }
}

fn write_pack(folder: &Path) {
    let manifest = "pack = { name = 'game', format = 1 }
                    table.monster.fields.fears = 'option<monster>'
                    [monster.cat]";
    fs::write(folder.join("pack.toml"), manifest).unwrap();
    for number in 0..FILES {
        let entry = format!("[monster.rat_{number}]\nfears = 'cat'\n");
        fs::write(folder.join(format!("rat_{number}.toml")), entry).unwrap();
    }
}

fn rename(command: &str, folder: &Path, flags: &[&str]) -> Duration {
    let mut command = Command::new(command);
    command.arg("rename").arg(folder).args(["monster.cat", "lion"]).args(flags);
    let start = Instant::now();
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    start.elapsed()
}
