//! What a build script tells Cargo.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use statblock_core::Project;
use statblock_core::load;
use statblock_core::sort::CompactSort;

/// Paths to watch and warnings to show.
#[derive(Default)]
pub struct Directives {
    watched: Vec<String>,
    warnings: Vec<String>,
    /// A key and value for the build scripts of the crates that depend on this one.
    pub metadata: Option<String>,
}

impl Directives {
    pub fn warn(&mut self, text: &str) {
        // Cargo would take a second line for a directive of its own.
        self.warnings.extend(text.split(['\n', '\r']).map(str::to_owned));
    }

    pub fn rerun_if_changed(&mut self, path: &Path) {
        let root = env::current_dir().unwrap_or_default();
        let path = path.strip_prefix(root).unwrap_or(path);
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        let printable =
            path.ancestors().find_map(|folder| folder.to_str().filter(|text| !text.contains('\n')));
        self.watched.extend(printable.map(str::to_owned));
    }

    /// Cargo counts a path that doesn't exist as changed.
    pub fn rerun_always(&mut self) {
        self.rerun_if_changed(Path::new("statblock-build-failed"));
    }

    /// Watches a folder that may not exist yet, which Cargo would count as changed in every build.
    ///
    /// In a watched folder it passes over a dead link, and follows a live one. So a link in `out`
    /// stands in until the folder is made.
    pub fn rerun_if_made_or_changed(&mut self, folder: &Path, out: &Path) {
        if folder.exists() {
            self.rerun_if_changed(folder);
        } else if let Ok(holder) = link_to(folder, out) {
            self.rerun_if_changed(&holder);
        }
    }

    /// Watches `path` and the packs that it extends.
    ///
    /// Cargo watches a folder with all that is below it, so one that holds `out` would count as
    /// changed after every build. There the files and folders with content are watched instead.
    pub fn rerun_on_changes(&mut self, path: &Path, project: &Project, out: &Path) {
        let out = fs::canonicalize(out).unwrap_or_else(|_| out.to_owned());
        let holds_out =
            |folder: &Path| fs::canonicalize(folder).is_ok_and(|real| out.starts_with(real));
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
        project
            .assets
            .iter()
            .filter(|folder| !holds_out(folder))
            .for_each(|folder| self.rerun_if_changed(folder));
        for file in project.files().filter(|_| !is_covered) {
            let is_apart = |above: &&Path| above.file_name().is_some() && !holds_out(above);
            self.rerun_if_changed(file.ancestors().take_while(is_apart).last().unwrap_or(file));
        }
    }

    pub fn print(mut self) {
        self.watched.compact_sort();
        self.watched.dedup();
        for path in &self.watched {
            println!("cargo::rerun-if-changed={path}");
        }
        self.metadata.iter().for_each(|pair| println!("cargo::metadata={pair}"));
        for line in &self.warnings {
            println!("cargo::warning={line}");
        }
    }
}

/// Makes a link to `folder` in a folder of `out` that looks unchanged, and gives the latter.
fn link_to(folder: &Path, out: &Path) -> io::Result<PathBuf> {
    #[cfg(unix)]
    use std::os::unix::fs::symlink;
    #[cfg(windows)]
    use std::os::windows::fs::symlink_dir as symlink;

    let (folder, mut hasher) = (std::path::absolute(folder)?, DefaultHasher::new());
    folder.hash(&mut hasher);
    let holder = out.join(format!(".awaited-{:x}", hasher.finish()));
    let link = holder.join("link");
    if !link.is_symlink() {
        fs::create_dir_all(&holder)?;
        symlink(folder, link)?;
    }
    fs::File::open(&holder)?.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1))?;
    Ok(holder)
}
