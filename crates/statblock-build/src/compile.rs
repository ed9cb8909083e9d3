//! The whole pipeline, from text to a proved pack.

use crate::diagnostic::Diagnostic;
use crate::load::Input;
use crate::model::{Pack, Query};
use crate::source::Sources;

/// What came of compiling a pack.
#[derive(Debug)]
pub struct Compilation {
    /// Errors and warnings, in order of place.
    pub diagnostics: Vec<Diagnostic>,
    /// The pack, or after an error only its files.
    pub result: Result<Pack, Sources>,
}

impl Compilation {
    /// The files that the diagnostics point into.
    pub fn sources(&self) -> &Sources {
        match &self.result {
            Ok(pack) => &pack.sources,
            Err(sources) => sources,
        }
    }
}

/// Checks a pack.
pub fn compile(_input: Input) -> Compilation {
    unimplemented!()
}

/// Checks an expression against a pack, whose sources gain its text.
pub fn query(_pack: &mut Pack, _text: &str) -> Result<Query, Vec<Diagnostic>> {
    unimplemented!()
}
