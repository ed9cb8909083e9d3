//! Several packs, analysed together.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::Analysis;
use crate::diagnostic::{Code, Diagnostic, Faults};
use crate::load::{Files, Input, LoadError, load_all};
use crate::model::Pack;

/// The analyses of some packs, in which a fault of a shared base stands once.
#[derive(Debug, Default)]
pub struct Project {
    /// The folder of every pack that was read, extended ones included.
    pub folders: Vec<PathBuf>,
    /// The folders of their assets.
    pub assets: Vec<PathBuf>,
    analyses: Vec<Analysis>,
}

impl Project {
    /// Analyses the pack at `path`, or else those below it.
    ///
    /// # Errors
    /// If there is none, or a file can't be read.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, LoadError> {
        load_all(files, path).map(Self::new)
    }

    /// Analyses packs that are already loaded.
    pub fn new(inputs: Vec<Input>) -> Self {
        let (mut project, mut seen) = (Self::default(), HashSet::new());
        for input in inputs {
            project.folders.extend(input.layers.iter().map(|layer| layer.folder.clone()));
            project
                .assets
                .extend(input.assets.values().flatten().map(|folder| folder.path.clone()));
            let folders: Vec<PathBuf> =
                input.layers.iter().map(|layer| layer.real.clone()).collect();
            let analysis = project.analyses.push_mut(Analysis::new(input));
            let real_paths: Vec<PathBuf> = (analysis.sources().iter())
                .map(|(_, file)| folders[file.layer.0].join(&file.relative))
                .collect();

            analysis.diagnostics.retain(|Diagnostic { span, code, message, related, .. }| {
                let path = real_paths[span.file.0 as usize].clone();
                let origin = related.first().map(|(span, _)| span.range());
                seen.insert((path, span.range(), *code, message.clone(), origin))
            });
        }
        project.refuse_shared_names();
        project
    }

    fn refuse_shared_names(&mut self) {
        let mut first_places: HashMap<String, String> = HashMap::new();
        for analysis in &mut self.analyses {
            let model = analysis.model();
            let (name, Some(span)) = (model.name.clone(), model.name_span) else { continue };
            if let Some(first) = first_places.get(&name) {
                let message = format!("two packs are named `{name}`");
                let fault =
                    analysis.diagnostics.push_mut(Diagnostic::new(Code::Duplicate, span, message));
                fault
                    .note(format!("the other is at {first}"))
                    .help("rename one: a pack's name is that of its generated module");
            } else {
                let sources = analysis.sources();
                let (path, at) = (sources[span.file].path.display(), sources.position(span));
                first_places.insert(name, format!("{path}:{}:{}", at.line, at.column));
            }
        }
    }

    /// The analysis of each pack.
    pub fn analyses(&self) -> &[Analysis] {
        &self.analyses
    }

    /// Adds faults that were found outside the compiler to the analysis at `position`.
    pub fn add_faults(&mut self, position: usize, faults: Vec<Diagnostic>) {
        self.analyses[position].diagnostics.extend(faults);
    }

    /// The path of every file that was read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let sources = self.analyses.iter().flat_map(|analysis| analysis.sources().iter());
        sources.map(|(_, file)| file.path.as_path())
    }

    /// Each error and warning once.
    pub fn faults(&self) -> Faults {
        self.analyses.iter().map(Analysis::faults).collect()
    }

    /// Whether any pack has an error.
    pub fn has_errors(&self) -> bool {
        self.analyses.iter().any(Analysis::has_errors)
    }

    /// The packs, unless any has an error.
    pub fn into_packs(self) -> Option<Vec<Pack>> {
        self.analyses.into_iter().map(|analysis| analysis.into_pack().ok()).collect()
    }
}

impl From<Analysis> for Project {
    fn from(analysis: Analysis) -> Self {
        Self { analyses: vec![analysis], ..Self::default() }
    }
}
