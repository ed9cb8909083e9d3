//! From a command's arguments to checked packs, with any diagnostics printed on the way.

use std::path::{Path, PathBuf};

use statblock_build::Disk;
use statblock_core::Analysis;
use statblock_core::Project;
use statblock_core::diagnostic::Faults;
use statblock_core::load::{self, Input};
use statblock_core::model::Pack;

use crate::console::Console;
use statblock_tools::failure::{Failure, Outcome};

/// The folder of the one pack that `path` names.
pub fn find_one(path: &Path) -> Outcome<PathBuf> {
    match <[PathBuf; 1]>::try_from(load::find_packs(&Disk, path)?) {
        Ok([folder]) => Ok(folder),
        Err(folders) => {
            let list: String =
                folders.iter().map(|folder| format!("\n  {}", folder.display())).collect();
            let (path, count) = (path.display(), folders.len());
            Err(Failure::Usage(format!("`{path}` holds {count} packs; name one of them:{list}")))
        }
    }
}

/// The one pack that `path` names.
pub fn compile_one(path: &Path, console: &mut Console) -> Outcome<Pack> {
    compile_input(load::load(&Disk, &find_one(path)?)?, console)
}

/// The pack that is already loaded as `input`.
pub fn compile_input(input: Input, console: &mut Console) -> Outcome<Pack> {
    report(Analysis::new(input).into(), console)?.pop().ok_or(Failure::Reported)
}

/// Prints the diagnostics of `project`, and gives its packs unless one is an error.
pub fn report(project: Project, console: &mut Console) -> Outcome<Vec<Pack>> {
    let failure = show(&project.faults(), console);
    project.into_packs().ok_or(failure)
}

/// Prints `faults`, and gives the failure that they amount to if one is an error.
pub fn show(faults: &Faults, console: &mut Console) -> Failure {
    for paragraph in faults.render(console.style) {
        console.note(format_args!("{paragraph}\n"));
    }
    Failure::Content(format!("found {}", faults.tally()))
}
