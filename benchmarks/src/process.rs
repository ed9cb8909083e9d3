//! Running commands, and what they cost.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// The first argument that makes this program [`meter`] the command that follows.
pub const METER: &str = "--meter";

/// What a command used, with all that it started.
pub struct Run {
    /// User and system CPU time.
    pub seconds: f64,
    /// The peak resident memory of the largest process.
    pub megabytes: f64,
    pub stdout: String,
}

/// The folder of the benchmarks' workspace.
pub fn home() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Where the roster and the builds go.
pub fn scratch() -> PathBuf {
    home().join("target")
}

pub fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("can't remove {}", folder.display()))?;
    }
    Ok(())
}

/// A command for [`run`].
///
/// A child's peak memory starts at its parent's, and this process holds a roster. So a fresh copy
/// of it stands in between.
pub fn command(program: &Path) -> Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(METER).arg(program).current_dir(home());
    Ok(command)
}

/// Runs a [`command`], which must succeed.
pub fn run(command: &mut Command) -> Result<Run> {
    let output = command.output()?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{stderr}");
    let cost = stderr.lines().last().and_then(|line| line.split_once(' '));
    let (seconds, megabytes) = cost.context("the meter printed no cost")?;
    let stdout = String::from_utf8(output.stdout)?;
    Ok(Run { seconds: seconds.parse()?, megabytes: megabytes.parse()?, stdout })
}

/// Runs the command in the arguments, and adds its cost to its error output.
pub fn meter() -> Result<ExitCode> {
    let mut args = env::args_os().skip(2);
    let program = args.next().context("no command to meter")?;
    let ended = Command::new(program).args(args).spawn()?.wait4()?;
    let seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    eprintln!("\n{seconds} {}", ended.rusage.maxrss as f64 / 1e6);
    Ok(if ended.status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
