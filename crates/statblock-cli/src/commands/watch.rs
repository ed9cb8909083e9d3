//! `statblock watch`.

use statblock_core::Project;
use statblock_disk::Save;
use statblock_disk::failure::{Failure, Outcome};

use super::build::Job;
use crate::console::Console;
use crate::packs;

const EXAMPLES: &str = "\
Examples:
  statblock watch                              Compile data/ into generated/ on every save
  statblock watch mods/hard --out src/packs    Watch one pack, and those that it extends";

/// Build on every save, until interrupted
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    job: Job,
}

pub fn run(Args { job }: Args, console: &mut Console) -> Outcome {
    let mut saves = packs::watch(&job.path, &job.bases.folders)?;
    console.note(format_args!("watching `{}`; press Ctrl-C to stop", job.path.display()));
    loop {
        let save = saves.wait().filter(|_| saves.confirm());
        let Some(Save::Changed(inputs) | Save::Same(inputs)) = save else { continue };
        let project = inputs.map(Project::new).map_err(Failure::from);
        if let Err(failure) = project.and_then(|project| job.build(project, console)) {
            console.failure(&failure);
        }
        console.out.finish()?;
    }
}
