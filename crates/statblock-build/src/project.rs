//! All the packs that one path names, compiled together.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::compile::{Compilation, compile};
use crate::diagnostic::{Code, Diagnostic, Level, Style, render};
use crate::load::{self, LoadError};
use crate::model::Pack;
use crate::source::{Sources, Span};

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
        let mut project = Self::default();
        for folder in load::find_packs(path)? {
            let input = load::load(&folder)?;
            project.folders.extend(input.layers.iter().map(|layer| layer.folder.clone()));
            project.compilations.push(compile(input));
        }
        if project.compilations.len() > 1 {
            project.drop_repeated_faults();
            project.refuse_shared_names();
        }
        Ok(project)
    }

    /// A fault in a base is found again in each pack that extends it.
    fn drop_repeated_faults(&mut self) {
        let mut seen = HashSet::new();
        for compilation in &mut self.compilations {
            let real_paths: Vec<PathBuf> = (compilation.sources().iter())
                .map(|(_, file)| fs::canonicalize(&file.path).unwrap_or_else(|_| file.path.clone()))
                .collect();
            compilation.diagnostics.retain(|Diagnostic { span, code, message, .. }| {
                let path = real_paths[span.file.0 as usize].clone();
                seen.insert((path, span.range(), *code, message.clone()))
            });
        }
    }

    fn refuse_shared_names(&mut self) {
        let mut first_places: HashMap<String, String> = HashMap::new();
        for compilation in &mut self.compilations {
            let Ok(pack) = &compilation.result else { continue };
            let span = name_span(pack);
            if let Some(first) = first_places.get(&pack.name) {
                let message = format!("two packs are named `{}`", pack.name);
                let mut fault = Diagnostic::new(Code::Duplicate, span, message);
                fault
                    .note(format!("the other is at {first}"))
                    .help("rename one: a pack's name is that of its generated module");
                compilation.diagnostics.push(fault);
            } else {
                let (path, at) = (&pack.sources[span.file].path, pack.sources.position(span));
                let place = format!("{}:{}:{}", path.display(), at.line, at.column);
                first_places.insert(pack.name.clone(), place);
            }
        }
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

/// A number with its noun, which takes a regular plural.
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o']))) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

fn name_span(pack: &Pack) -> Span {
    let manifests = pack.sources.iter().filter(|(_, file)| file.relative == "pack.toml");
    manifests.last().map_or_else(Span::default, |(id, _)| Span::new(id, 0..0))
}
