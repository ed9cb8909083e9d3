//! Running commands, and what they cost.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, bail};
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
    let (run, failure) = run_to_any_end(command)?;
    failure.map_or(Ok(run), |stderr| bail!("{command:?} failed:\n{stderr}"))
}

/// Runs a [`command`]. If it fails, its error output comes too.
pub fn run_to_any_end(command: &mut Command) -> Result<(Run, Option<String>)> {
    let output = command.output()?;
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    let cost = stderr.lines().last().and_then(|line| line.split_once(' '));
    let cost = cost.and_then(|(time, peak)| Some((time.parse().ok()?, peak.parse().ok()?)));
    let (seconds, megabytes) = cost.with_context(|| format!("{command:?} failed:\n{stderr}"))?;
    let run = Run { seconds, megabytes, stdout: String::from_utf8(output.stdout)? };
    Ok((run, (!output.status.success()).then_some(stderr)))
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
