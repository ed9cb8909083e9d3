//! What a build script tells Cargo.

use std::fs;
use std::path::{Path, PathBuf};

use statblock_core::Project;
use statblock_core::load;

/// Paths to watch and warnings to show.
#[derive(Default)]
pub struct Directives {
    watched: Vec<String>,
    warnings: Vec<String>,
}

impl Directives {
    pub fn warn(&mut self, text: &str) {
        // Cargo would take a second line for a directive of its own.
        self.warnings.extend(text.split(['\n', '\r']).map(str::to_owned));
    }

    pub fn rerun_if_changed(&mut self, path: &Path) {
        let printable = path.ancestors().find_map(|it| it.to_str().filter(|it| !it.contains('\n')));
        self.watched.extend(printable.map(str::to_owned));
    }

    /// Cargo counts a path that doesn't exist as changed.
    pub fn rerun_always(&mut self) {
        self.rerun_if_changed(Path::new("statblock-build-failed"));
    }

    /// Watches `path` and the packs that it extends.
    ///
    /// Cargo watches a folder with all that is below it, so one that holds `out` would count as
    /// changed after every build. There the files and folders with content are watched instead.
    pub fn rerun_on_changes(&mut self, path: &Path, project: &Project, out: &Path) {
        let out = fs::canonicalize(out).unwrap_or_else(|_| out.to_owned());
        let holds_out = |it: &Path| fs::canonicalize(it).is_ok_and(|real| out.starts_with(real));
        let mut is_covered = true;
        for folder in project.folders.iter().map(PathBuf::as_path).chain([path]) {
            if !holds_out(folder) {
                self.rerun_if_changed(folder);
                continue;
            }
            is_covered = false;
            if load::manifest_name(&crate::Disk, folder).is_ok() {
                self.warn(&format!(
                    "the pack in `{}` holds Cargo's target folder, so Cargo can't see a file being \
                     added to it; move the pack to a folder such as `data`",
                    folder.display()
                ));
            }
        }
        for file in project.files().filter(|_| !is_covered) {
            let is_apart = |above: &&Path| above.file_name().is_some() && !holds_out(above);
            self.rerun_if_changed(file.ancestors().take_while(is_apart).last().unwrap_or(file));
        }
    }

    pub fn print(mut self) {
        self.watched.sort();
        self.watched.dedup();
        for path in &self.watched {
            println!("cargo::rerun-if-changed={path}");
        }
        for line in &self.warnings {
            println!("cargo::warning={line}");
        }
    }
}
