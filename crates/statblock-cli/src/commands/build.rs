//! `statblock build`.

use std::path::PathBuf;

use statblock_build::command::{DEFAULT_OUT, refresh_command, shell_word};
use statblock_build::output::{Neighbours, Output};
use statblock_core::Project;
use statblock_core::load::load_all_with;
use statblock_core::text::counted;
use statblock_disk::Disk;
use statblock_disk::output::{self, Difference, Mismatch};

use super::DEFAULT_PATH;
use crate::console::Console;
use crate::packs;
use statblock_disk::failure::{Failure, Outcome};
use statblock_lsp::schema;

const EXAMPLES: &str = "\
Examples:
  statblock build                              Compile data/ into generated/
  statblock build mods/hard --out src/packs    Compile one pack to another place
  statblock build --check                      In CI: fail if generated/ is stale

An editor schema at schemas/<pack name>.json, beside the output folder, is refreshed too.";

/// Write the packs as Rust
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    job: Job,
    /// Write nothing, and exit with 1 if the output is stale
    #[arg(long)]
    check: bool,
}

// What to build, and where.
#[derive(clap::Args)]
pub struct Job {
    /// A pack, or a folder with packs below it
    #[arg(default_value = DEFAULT_PATH)]
    pub path: PathBuf,
    #[command(flatten)]
    pub bases: packs::Bases,
    /// The folder that gets a folder for each pack
    #[arg(long, default_value = DEFAULT_OUT)]
    pub out: PathBuf,
}

pub fn run(Args { job, check }: Args, console: &mut Console) -> Outcome {
    let project = Project::new(load_all_with(&Disk, &job.path, &job.bases.folders)?);
    if check { job.check(project, console) } else { job.build(project, console) }
}

impl Job {
    /// Prints the diagnostics of `project`, and writes its packs unless one has an error.
    pub fn build(&self, project: Project, console: &mut Console) -> Outcome {
        let packs = packs::report(project, console)?;
        let schemas = schema::files::Stale::find(&packs, &self.out)?;
        let mut changes = Output::new(&packs).write(&self.out, &self.neighbours())?;
        schemas.refresh()?;
        changes.extend(schemas.differences());
        let names: Vec<&str> = packs.iter().map(|pack| &*pack.name).collect();
        let (names, out) = (names.join(", "), self.out.display());
        writeln!(console.out, "built {names} in `{out}`: {}", summary(&changes))
    }

    fn check(&self, project: Project, console: &mut Console) -> Outcome {
        let packs = packs::report(project, console)?;
        let mut stale = Output::new(&packs).compare(&self.out, &self.neighbours())?;
        stale.extend(schema::files::Stale::find(&packs, &self.out)?.differences());
        if stale.is_empty() {
            return writeln!(console.out, "`{}` is up to date", self.out.display());
        }
        let (mut command, list) = (refresh_command(&self.path, &self.out), output::list(&stale));
        command
            .extend(self.bases.folders.iter().map(|base| format!(" --base {}", shell_word(base))));
        Err(Failure::Content(format!("the output is stale; refresh it with `{command}`{list}")))
    }

    fn neighbours(&self) -> Neighbours {
        Neighbours::of(&self.path, &self.out)
    }
}

fn summary(changes: &[Difference]) -> String {
    let removed = changes.iter().filter(|change| change.kind == Mismatch::LeftOver).count();
    match (changes.len() - removed, removed) {
        (0, 0) => "nothing changed".to_owned(),
        (written, 0) => format!("wrote {}", counted(written, "file")),
        (written, removed) => format!("wrote {}, removed {removed}", counted(written, "file")),
    }
}
