//! From a command's arguments to checked packs, with any diagnostics printed on the way.

use std::path::{Path, PathBuf};

use statblock_core::Analysis;
use statblock_core::Project;
use statblock_core::diagnostic::{Faults, Level};
use statblock_core::load::{self, Input, MANIFEST};
use statblock_core::model::Pack;
use statblock_disk::Disk;
use statblock_disk::Saves;
use statblock_disk::failure::{Failure, Outcome};

use crate::console::Console;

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

/// The packs at `path`, which must hold one, as they are saved.
pub fn watch<'a>(path: &'a Path, bases: &'a [PathBuf]) -> Outcome<Saves<'a>> {
    Ok(Saves::of(path.to_owned(), move || load::load_all_with(&Disk, path, bases))?)
}

/// The one pack that `path` names.
pub fn compile_one(path: &Path, bases: &Bases, console: &mut Console) -> Outcome<Pack> {
    compile_input(bases.load(&find_one(path)?)?, console)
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

/// One side of a diff: the packs at a path, each with its folder below that path.
pub struct Version(pub Vec<(Input, PathBuf)>);

impl Version {
    /// The packs at `path` as they are now.
    pub fn on_disk(path: &Path, bases: &Bases) -> Outcome<Self> {
        Ok(Self::of(load::load_all_with(&Disk, path, &bases.folders)?, path))
    }

    /// Packs that were loaded from `path`.
    pub fn of(inputs: Vec<Input>, path: &Path) -> Self {
        let is_manifest = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST));
        let placed = inputs.into_iter().map(|input| {
            let folder = input.layers.last().filter(|_| !is_manifest).map(|own| &*own.folder);
            let below = folder.map(|found| found.strip_prefix(path).unwrap_or(found).to_owned());
            (input, below.unwrap_or_default())
        });
        Self(placed.collect())
    }

    /// Prints the diagnostics, and gives the packs unless one is an error.
    pub fn compile(self, console: &mut Console) -> Outcome<Vec<(Pack, PathBuf)>> {
        let (inputs, folders): (Vec<_>, Vec<_>) = self.0.into_iter().unzip();
        Ok(report(Project::new(inputs), console)?.into_iter().zip(folders).collect())
    }

    /// Compiles an old version, which is silent without errors: nobody can act on its warnings.
    pub fn compile_old(self, console: &mut Console) -> Outcome<Vec<(Pack, PathBuf)>> {
        let (inputs, folders): (Vec<_>, Vec<_>) = self.0.into_iter().unzip();
        let project = Project::new(inputs);
        let faults = project.faults();
        if faults.count(Level::Error) > 0 {
            show(&faults, console);
            return Err(Failure::Content(format!("found {} in the old version", faults.tally())));
        }
        Ok(project.into_packs().into_iter().flatten().zip(folders).collect())
    }
}

/// The option `--base`.
#[derive(clap::Args)]
pub struct Bases {
    /// For a mod: a folder with the game's pack; give it again for the mods that this one needs
    #[arg(long = "base", value_name = "DIR")]
    pub folders: Vec<PathBuf>,
}

impl Bases {
    /// The pack in `folder`, with those that it extends.
    pub fn load(&self, folder: &Path) -> Outcome<Input> {
        Ok(statblock_compare::mods::load_mod(&Disk, folder, &self.folders)?)
    }
}
