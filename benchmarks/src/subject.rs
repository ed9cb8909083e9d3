//! The crates in `subjects/`, and the `statblock` command.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::process::{self, Run, home, scratch};
use crate::release;
use crate::roster::Roster;

/// A program to build and run. Each has a target folder of its own.
#[derive(Clone, Copy, PartialEq)]
pub struct Subject {
    pub name: &'static str,
    /// What `--beside` calls it.
    pub word: &'static str,
    package: &'static str,
    tree: Tree,
}

/// Whose workspace a subject is in.
#[derive(Clone, Copy, PartialEq)]
enum Tree {
    Today,
    Released,
}

const fn today(name: &'static str, word: &'static str, package: &'static str) -> Subject {
    Subject { name, word, package, tree: Tree::Today }
}

pub const STATBLOCK: Subject = today("Statblock", "statblock", "with-statblock");
pub const STATIC_TOML: Subject = today("static-toml", "static-toml", "with-static-toml");
pub const INSRCDATA: Subject = today("insrcdata", "insrcdata", "with-insrcdata");
pub const JSON: Subject = today("JSON loader", "json", "with-json");
pub const TOML: Subject = today("TOML loader", "toml", "with-toml");
pub const RUN_TIME: Subject = today("lookups and rolls", "run-time", "run-time");
pub const MATHS: Subject = today("odds and arithmetic", "maths", "maths");
// Each of these pairs shares a target folder, and so its dependencies.
pub const ENTRY_RULES: Subject = today("own loot", "loot", "entry-rules");
pub const BY_HAND: Subject = today("by hand", "loot", "by-hand");
pub const DLC_USES: Subject = today("`uses`", "dlc", "dlc-uses");
pub const DLC_EXTENDS: Subject = today("`extends`", "dlc", "dlc-extends");
pub const RELEASED: Subject =
    Subject { name: "The release", word: "release", tree: Tree::Released, ..STATBLOCK };
pub const RELEASED_RUN_TIME: Subject =
    Subject { word: "released-run-time", tree: Tree::Released, ..RUN_TIME };

/// The other ways to get a roster into a program.
pub const PEERS: [Subject; 5] = [RELEASED, STATIC_TOML, INSRCDATA, JSON, TOML];

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

impl Subject {
    pub fn target_folder(self) -> PathBuf {
        scratch().join("builds").join(self.word)
    }

    pub fn cargo(self, action: &str, profile: Profile) -> Result<Command> {
        let mut command = process::command(Path::new(env!("CARGO")))?;
        if self.tree == Tree::Released {
            command.current_dir(release::tree()?.join("benchmarks"));
        }
        command.args([action, "--quiet", "--package", self.package]);
        command.arg("--target-dir").arg(self.target_folder());
        if let Profile::Release = profile {
            command.arg("--release");
        }
        Ok(command)
    }

    pub fn build(self, profile: Profile) -> Result<Run> {
        process::run(&mut self.cargo("build", profile)?)
    }

    /// Builds the crate with nothing left of its last build, but for the dependencies.
    pub fn build_afresh(self, profile: Profile) -> Result<Run> {
        process::run(&mut self.cargo("clean", profile)?)?;
        self.build(profile)
    }

    pub fn program(self, profile: Profile) -> PathBuf {
        let folder = match profile {
            Profile::Debug => "debug",
            Profile::Release => "release",
        };
        self.target_folder().join(folder).join(self.package)
    }

    pub fn run(self, profile: Profile) -> Result<Run> {
        process::run(&mut process::command(&self.program(profile))?)
    }

    /// Runs a contender, which must prove that it has the roster as it is now.
    pub fn run_on(self, roster: &Roster, profile: Profile) -> Result<Run> {
        let run = self.run(profile)?;
        let (printed, expected) = (run.stdout.trim(), roster.checksum().to_string());
        ensure!(printed == expected, "{} printed {printed}, not {expected}", self.name);
        Ok(run)
    }
}

/// Builds the `statblock` command for release, and gives its path.
pub fn statblock_command() -> Result<PathBuf> {
    command_of(&home().join(".."), "statblock-cli")
}

/// Builds the command of the last release, and gives its path.
pub fn released_command() -> Result<PathBuf> {
    command_of(&release::tree()?, "released-cli")
}

fn command_of(tree: &Path, folder: &str) -> Result<PathBuf> {
    let target = scratch().join("builds").join(folder);
    let mut cargo = process::command(Path::new(env!("CARGO")))?;
    cargo.args(["build", "--quiet", "--release", "--package", "statblock-cli", "--target-dir"]);
    process::run(cargo.arg(&target).current_dir(tree))?;
    Ok(target.join("release/statblock"))
}
