//! The crates in `subjects/`, and the `statblock` command.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::process::{self, Run, home, scratch};
use crate::roster::Roster;

/// A program to build and run. Each has a target folder of its own.
#[derive(Clone, Copy, PartialEq)]
pub struct Subject {
    pub name: &'static str,
    package: &'static str,
}

pub const STATBLOCK: Subject = Subject { name: "Statblock", package: "with-statblock" };
pub const STATIC_TOML: Subject = Subject { name: "static-toml", package: "with-static-toml" };
pub const INSRCDATA: Subject = Subject { name: "insrcdata", package: "with-insrcdata" };
pub const JSON: Subject = Subject { name: "JSON loader", package: "with-json" };
pub const TOML: Subject = Subject { name: "TOML loader", package: "with-toml" };
pub const RUN_TIME: Subject = Subject { name: "lookups and rolls", package: "run-time" };

/// The ways to get a roster into a program.
pub const CONTENDERS: [Subject; 5] = [STATBLOCK, STATIC_TOML, INSRCDATA, JSON, TOML];

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

impl Subject {
    pub fn target_folder(self) -> PathBuf {
        scratch().join("builds").join(self.package)
    }

    pub fn cargo(self, action: &str, profile: Profile) -> Result<Command> {
        let mut command = process::command(Path::new(env!("CARGO")))?;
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

    pub fn run(self, profile: Profile) -> Result<Run> {
        let folder = match profile {
            Profile::Debug => "debug",
            Profile::Release => "release",
        };
        process::run(&mut process::command(&self.target_folder().join(folder).join(self.package))?)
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
    let target = scratch().join("builds/statblock-cli");
    let mut cargo = process::command(Path::new(env!("CARGO")))?;
    cargo.args(["build", "--quiet", "--release", "--package", "statblock-cli", "--target-dir"]);
    process::run(cargo.arg(&target).current_dir(home().join("..")))?;
    Ok(target.join("release/statblock"))
}
