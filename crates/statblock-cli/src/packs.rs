//! From a command's arguments to checked packs, with any diagnostics printed on the way.

use std::path::{Path, PathBuf};

use statblock_build::compile::compile;
use statblock_build::load::{self, Input};
use statblock_build::model::{Pack, TableId};
use statblock_build::name::{canonical, closest};
use statblock_build::project::Project;

use crate::console::Console;
use crate::failure::{Failure, Outcome};

/// The folder of the one pack that `path` names.
pub fn find_one(path: &Path) -> Outcome<PathBuf> {
    match <[PathBuf; 1]>::try_from(load::find_packs(path)?) {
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
    compile_input(load::load(&find_one(path)?)?, console)
}

/// The pack that is already loaded as `input`.
pub fn compile_input(input: Input, console: &mut Console) -> Outcome<Pack> {
    report(compile(input).into(), console)?.pop().ok_or(Failure::Reported)
}

/// Prints the diagnostics of `project`, and gives its packs unless one is an error.
pub fn report(project: Project, console: &mut Console) -> Outcome<Vec<Pack>> {
    for paragraph in project.render(console.style) {
        console.note(format_args!("{paragraph}\n"));
    }
    let tally = project.tally();
    project.into_packs().ok_or_else(|| Failure::Content(format!("found {tally}")))
}

/// The table that the user calls `name`.
pub fn find_table(pack: &Pack, name: &str) -> Outcome<TableId> {
    pack.find_table(&canonical(name)).ok_or_else(|| {
        let keys: Vec<&str> = pack.tables.iter().map(|table| table.key.as_str()).collect();
        let help = match closest(name, keys.iter().copied()) {
            Some(nearest) => format!("; did you mean `{nearest}`?"),
            None if keys.is_empty() => String::new(),
            None => format!("; its tables are `{}`", keys.join("`, `")),
        };
        Failure::Usage(format!("the pack `{}` has no table `{name}`{help}", pack.name))
    })
}
