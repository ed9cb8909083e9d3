//! The last release of Statblock, taken from the repository's history to be measured as a peer.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::process::{self, home, scratch};
use crate::roster;

const COMMIT: &str = "995686c";

/// The top folder of the release, whose benchmarks' subjects are made to read today's roster.
pub fn tree() -> Result<PathBuf> {
    let tree = scratch().join(COMMIT);
    if !tree.exists() {
        let (partial, archive) = (tree.with_extension("partial"), tree.with_extension("tar"));
        process::remove_folder(&partial)?;
        fs::create_dir_all(&partial)?;
        let mut git = process::command(Path::new("git"))?;
        git.current_dir(home().join("..")).args(["archive", COMMIT, "--output"]).arg(&archive);
        process::run(&mut git).context("the release takes a clone with its whole history")?;
        let mut tar = process::command(Path::new("tar"))?;
        process::run(tar.current_dir(&partial).arg("-xf").arg(&archive))?;
        fs::remove_file(archive)?;

        let roster = roster::folder().display().to_string().escape_default().to_string();
        for subject in ["statblock", "run-time"] {
            let script = partial.join("benchmarks/subjects").join(subject).join("build.rs");
            let text = fs::read_to_string(&script)?;
            fs::write(script, text.replace("../../target/roster", &roster))?;
        }
        fs::rename(partial, &tree)?;
    }
    Ok(tree)
}
