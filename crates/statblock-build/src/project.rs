//! All the packs that one path names, compiled together.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::collect::CollectVec;
use crate::compile::{Compilation, compile_with};
use crate::diagnostic::{Code, Diagnostic, Level, Style, render};
use crate::load::{self, Input, LoadError, MANIFEST};
use crate::memo::Memo;
use crate::model::Pack;
use crate::source::{Sources, Span};

/// Where packs are, unless the user says otherwise.
pub const DEFAULT_PATH: &str = "data";
/// Where generated code is committed, unless the user says otherwise.
pub const DEFAULT_OUT: &str = "generated";

/// How many diagnostics are shown as text. Nobody reads further.
const MOST_SHOWN: usize = 100;

/// What came of compiling some packs.
#[derive(Debug, Default)]
pub struct Project {
    /// The folder of every pack that was read, extended ones included.
    pub folders: Vec<PathBuf>,
    compilations: Vec<Compilation>,
}

impl Project {
    /// Compiles the pack at `path`, or else those below it.
    pub fn compile(path: &Path) -> Result<Self, LoadError> {
        load_all(path).map(Self::from_inputs)
    }

    /// Compiles packs that are already loaded.
    pub fn from_inputs(inputs: Vec<Input>) -> Self {
        Self::with_memo(inputs, &mut Memo::default())
    }

    /// The same, as [`compile_with`] does it.
    pub fn with_memo(inputs: Vec<Input>, memo: &mut Memo<'_>) -> Self {
        let mut project = Self::default();
        for input in inputs {
            project.folders.extend(input.layers.iter().map(|layer| layer.folder.clone()));
            project.compilations.push(compile_with(input, memo));
        }
        if project.compilations.len() > 1 {
            project.drop_repeated_faults();
            project.refuse_shared_names();
        }
        project
    }

    /// A fault in a base is found again in each pack that extends it.
    fn drop_repeated_faults(&mut self) {
        let mut seen = HashSet::new();
        for compilation in &mut self.compilations {
            let real_paths: Vec<PathBuf> = (compilation.sources().iter())
                .map(|(_, file)| fs::canonicalize(&file.path).unwrap_or_else(|_| file.path.clone()))
                .collect_vec();
            compilation.diagnostics.retain(|Diagnostic { span, code, message, .. }| {
                let path = real_paths[span.file.0 as usize].clone();
                seen.insert((path, span.range(), *code, message.clone()))
            });
        }
    }

    fn refuse_shared_names(&mut self) {
        let mut first_places: HashMap<String, String> = HashMap::new();
        for compilation in &mut self.compilations {
            let Some((name, span)) = declared_name(compilation.sources()) else { continue };
            if let Some(first) = first_places.get(&name) {
                let message = format!("two packs are named `{name}`");
                let mut fault = Diagnostic::new(Code::Duplicate, span, message);
                fault
                    .note(format!("the other is at {first}"))
                    .help("rename one: a pack's name is that of its generated module");
                compilation.diagnostics.push(fault);
            } else {
                let sources = compilation.sources();
                let (path, at) = (sources[span.file].path.display(), sources.position(span));
                first_places.insert(name, format!("{path}:{}:{}", at.line, at.column));
            }
        }
    }

    /// The path of every file that was read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let sources = self.compilations.iter().flat_map(|compilation| compilation.sources().iter());
        sources.map(|(_, file)| file.path.as_path())
    }

    /// Each fault once, with the files that it points into.
    pub fn diagnostics(&self) -> impl Iterator<Item = (&Diagnostic, &Sources)> {
        self.compilations.iter().flat_map(|compilation| {
            compilation.diagnostics.iter().map(|diagnostic| (diagnostic, compilation.sources()))
        })
    }

    /// How many faults have this level.
    pub fn count(&self, level: Level) -> usize {
        self.diagnostics().filter(|(diagnostic, _)| diagnostic.level() == level).count()
    }

    /// The faults as paragraphs of text. Of very many, errors are kept first and the rest counted.
    pub fn render(&self, style: Style) -> Vec<String> {
        let mut errors_left = self.count(Level::Error).min(MOST_SHOWN);
        let mut warnings_left = MOST_SHOWN - errors_left;
        let (mut paragraphs, mut hidden) = (Vec::new(), 0);
        for (diagnostic, sources) in self.diagnostics() {
            let left = match diagnostic.level() {
                Level::Error => &mut errors_left,
                Level::Warning => &mut warnings_left,
            };
            if *left == 0 {
                hidden += 1;
            } else {
                *left -= 1;
                paragraphs.push(render(diagnostic, sources, style));
            }
        }
        if hidden > 0 {
            paragraphs
                .push(format!("... and {hidden} more; `statblock check --format json` lists all"));
        }
        paragraphs
    }

    /// The faults in figures, such as "2 errors and 1 warning".
    pub fn tally(&self) -> String {
        match (self.count(Level::Error), self.count(Level::Warning)) {
            (errors, 0) => counted(errors, "error"),
            (0, warnings) => counted(warnings, "warning"),
            (errors, warnings) => {
                format!("{} and {}", counted(errors, "error"), counted(warnings, "warning"))
            }
        }
    }

    /// The packs, unless any has an error.
    pub fn into_packs(self) -> Option<Vec<Pack>> {
        if self.count(Level::Error) > 0 {
            return None;
        }
        self.compilations.into_iter().map(|compilation| compilation.result.ok()).collect()
    }
}

impl From<Compilation> for Project {
    fn from(compilation: Compilation) -> Self {
        Self { folders: Vec::new(), compilations: vec![compilation] }
    }
}

/// Reads the pack at `path`, or else those below it.
pub fn load_all(path: &Path) -> Result<Vec<Input>, LoadError> {
    load::find_packs(path)?.iter().map(|folder| load::load(folder)).collect()
}

/// The command that builds `path` into `out`, fit to paste into a shell.
pub fn refresh_command(path: &Path, out: &Path) -> String {
    let mut command = String::from("statblock build");
    if path != Path::new(DEFAULT_PATH) {
        command += &format!(" {}", shell_word(path));
    }
    if out != Path::new(DEFAULT_OUT) {
        command += &format!(" --out {}", shell_word(out));
    }
    command
}

/// A path as one argument in a shell.
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    if text.chars().all(|c| c.is_alphanumeric() || "_-./:".contains(c) || c == MAIN_SEPARATOR) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// A number with its noun, which takes a regular plural.
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o']))) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// The name of the pack that `sources` belong to, which is known even if the pack has faults.
fn declared_name(sources: &Sources) -> Option<(String, Span)> {
    let manifests = sources.iter().filter(|(_, file)| file.relative.eq_ignore_ascii_case(MANIFEST));
    manifests.last().and_then(|(id, file)| load::declared_name(file.text(), id))
}
