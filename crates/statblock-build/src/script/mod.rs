//! Compiling packs from a build script.

mod cargo;
mod error;
mod inspect;
mod linked;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use cargo::Directives;
pub use error::Error;
pub use inspect::Findings;
use inspect::Inspectors;
use linked::Dependencies;

use crate::Disk;
use crate::command::{DEFAULT_OUT, refresh_command};
use crate::emit::Mode;
use crate::output::{Neighbours, Output};
use statblock_core::Project;
use statblock_core::diagnostic::{Level, Style};
use statblock_core::model::Pack;
use statblock_core::stack::on_large_stack;
use statblock_disk::output;

/// The name and path of each pack that this build script has compiled, as it may ask many times.
static BUILT: Mutex<Vec<(String, PathBuf)>> = Mutex::new(Vec::new());

/// Compiles the pack at `path`, or the packs below it, for `statblock::include_pack!`.
///
/// Call it from `build.rs`. On any error it prints the diagnostics and fails the build. Cargo runs
/// it again when a file of a pack is added, edited or deleted.
pub fn build(path: impl AsRef<Path>) {
    Builder::new(path).build();
}

/// [`build`] with options.
///
/// ```no_run
/// statblock_build::Builder::new("data").committed("generated").build();
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    path: PathBuf,
    committed: Option<PathBuf>,
    command: Option<String>,
    mode: Mode,
    inspectors: Inspectors,
}

impl Builder {
    /// A builder for the pack at `path`, or the packs below it. Paths start at the crate's root.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self {
            path: path.as_ref().to_owned(),
            committed: None,
            command: None,
            mode: Mode::Static,
            inspectors: Inspectors::default(),
        }
    }

    /// Names the folder that `statblock build` writes, so that Cargo warns when it is stale.
    pub fn committed(self, folder: impl AsRef<Path>) -> Self {
        Self { committed: Some(folder.as_ref().to_owned()), ..self }
    }

    /// Names the command that refreshes the committed copy, if that isn't `statblock build`.
    pub fn refresh_with(self, command: impl Into<String>) -> Self {
        Self { command: Some(command.into()), ..self }
    }

    /// Lets the running game reload its content and load mods, through the crate `statblock-live`,
    /// which it must then depend on. The committed copy is the same either way.
    pub fn live(self, is_live: bool) -> Self {
        Self { mode: if is_live { Mode::Live } else { Mode::Static }, ..self }
    }

    /// Hands each proved pack to `closure` before its Rust is written, for checks and outputs of
    /// the build script's own.
    ///
    /// ```no_run
    /// use statblock_build::model::View;
    ///
    /// statblock_build::Builder::new("data")
    ///     .inspect(|pack, findings| {
    ///         for (_, name) in pack.column("monster", "name").into_iter().flatten() {
    ///             if matches!(name.value.view(), View::Str(text) if !text.is_ascii()) {
    ///                 findings.error(name.span, "the font has only ASCII");
    ///             }
    ///         }
    ///     })
    ///     .build();
    /// ```
    pub fn inspect(mut self, closure: impl FnMut(&Pack, &mut Findings) + Send + 'static) -> Self {
        self.inspectors.add(closure);
        self
    }

    /// Compiles into `OUT_DIR`. On any error it prints the diagnostics and ends the process.
    pub fn build(&self) {
        // Cargo always reruns a script that failed, and would show its directives as noise.
        match self.run() {
            (Ok(()), directives) => directives.print(),
            (Err(error), _) => {
                eprintln!("{}", error.as_report());
                std::process::exit(1);
            }
        }
    }

    /// Compiles into `OUT_DIR`.
    ///
    /// # Errors
    ///
    /// If a pack has an error, or a file can't be read or written. The previous output stays.
    pub fn try_build(&self) -> Result<(), Error> {
        let (result, directives) = self.run();
        directives.print();
        result
    }

    /// For a test: checks that the committed copy, by default `generated`, is what the packs
    /// compile to. Nothing is written.
    ///
    /// # Panics
    ///
    /// If it isn't, naming the stale files and the command that refreshes them.
    #[track_caller]
    pub fn assert_fresh(&self) {
        let result = on_large_stack(|| {
            let project = Project::load(&Disk, &self.path)?;
            let fault = Error::from_faults(&self.path, &project.faults());
            let output = Output::new(&project.into_packs().ok_or(fault)?);
            self.compare(&output, self.committed.as_deref().unwrap_or(Path::new(DEFAULT_OUT)))
        });
        if let Err(error) = result {
            panic!("{}", error.as_report());
        }
    }

    fn run(&self) -> (Result<(), Error>, Directives) {
        on_large_stack(|| {
            let mut directives = Directives::default();
            (self.compile(&mut directives), directives)
        })
    }

    fn compile(&self, directives: &mut Directives) -> Result<(), Error> {
        let out = std::env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| {
            Error::new("`OUT_DIR` is not set; call this from a build script".to_owned())
        })?;
        // Cargo may have been run anywhere, so only a whole path leads an editor to a fault.
        let whole = std::path::absolute(&self.path).unwrap_or_else(|_| self.path.clone());
        let files = Dependencies::of_this_build();
        let project = Project::load(&files, &whole).inspect_err(|_| directives.rerun_always())?;
        directives.metadata = files.metadata(&project.folders);
        directives.rerun_on_changes(&self.path, &project, &out);
        let fault = Error::from_faults(&self.path, &project.faults());
        let warnings = project.faults().render(Style::Plain);
        // What a fault asks for, such as a missing base, may turn up anywhere.
        let packs = project.into_packs().ok_or(fault).inspect_err(|_| directives.rerun_always())?;
        warnings.iter().for_each(|warning| directives.warn(warning));
        let found = self.inspectors.run(&packs);
        if found.count(Level::Error) > 0 {
            directives.rerun_always();
            return Err(Error::from_faults(&self.path, &found));
        }
        found.render(Style::Plain).iter().for_each(|warning| directives.warn(warning));

        let known = self.claim(packs.iter().map(|pack| pack.name.clone()).collect::<Vec<_>>())?;
        let output = Output::in_mode(&packs, self.mode);
        output
            .stamped(&packs, self.mode)
            .write(&out, &Neighbours::KeptIfAlive { root: PathBuf::from("."), known })?;

        if let Some(committed) = &self.committed {
            // Cargo repeats a warning until the script runs again.
            directives.rerun_if_made_or_changed(committed, &out);
            let output = if self.mode == Mode::Live { Output::new(&packs) } else { output };
            if let Err(stale) = self.compare(&output, committed) {
                directives.warn(stale.headline());
            }
        }
        Ok(())
    }

    /// Records that `names` come from this builder's path, and gives all names so far.
    fn claim(&self, names: Vec<String>) -> Result<Vec<String>, Error> {
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        let is_apart = |path: &Path| !path.starts_with(&self.path) && !self.path.starts_with(path);
        if let Some((name, other)) =
            built.iter().find(|known| names.contains(&known.0) && is_apart(&known.1))
        {
            let (other, this) = (other.display(), self.path.display());
            return Err(Error::new(format!(
                "`{other}` and `{this}` both have a pack named `{name}`"
            )));
        }
        built.extend(names.into_iter().map(|name| (name, self.path.clone())));
        Ok(built.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>())
    }

    fn compare(&self, output: &Output, committed: &Path) -> Result<(), Error> {
        let differences = output.compare(committed, &Neighbours::of(&self.path, committed))?;
        if differences.is_empty() {
            return Ok(());
        }
        let command =
            self.command.clone().unwrap_or_else(|| refresh_command(&self.path, committed));
        let (folder, list) = (committed.display(), output::list(&differences));
        Err(Error::new(format!("`{folder}` is stale; refresh it with `{command}`{list}")))
    }
}
