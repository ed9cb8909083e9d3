//! The whole pipeline, from text to a proved pack.

use crate::diagnostic::{Code, Diagnostic, Faults, Level, Report};
use crate::load::Input;
use crate::model::{Model, Pack, Query, QueryName};
use crate::resolve::Resolved;
use crate::source::{LayerId, SourceFile, Sources};
use crate::stack::on_large_stack;
use crate::{checks, prove, resolve, syntax};

/// All that could be made out of a pack, whatever its faults.
#[derive(Debug)]
pub struct Analysis {
    pub(crate) diagnostics: Vec<Diagnostic>,
    model: Model,
    /// Whether nothing but the pack's own checks found an error.
    is_proved: bool,
    has_passed_checks: bool,
}

impl Analysis {
    /// Parses, resolves, proves and checks a pack.
    pub fn new(input: Input) -> Self {
        on_large_stack(|| {
            let mut report = Report::default();
            let Resolved { pack: mut model, faulty_rules } =
                resolve::resolve(&input, &syntax::parse_all(&input, &mut report), &mut report);
            model.sources = input.sources;
            prove::prove(&mut model, &faulty_rules, &mut report);
            let is_proved = !report.has_errors();
            checks::run(&model, &mut report);
            let has_passed_checks = !report.has_errors();
            Self { diagnostics: report.finish(), model, is_proved, has_passed_checks }
        })
    }

    /// Errors and warnings, in order of place.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The same, with the sources that it takes to show them.
    pub fn faults(&self) -> Faults {
        Faults::new(self.diagnostics.clone(), self.sources().clone())
    }

    /// The files that were read.
    pub fn sources(&self) -> &Sources {
        &self.model.sources
    }

    /// The definitions. After an error some may be missing, or lack their values or bodies.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Whether there is an error, and so no pack.
    pub fn has_errors(&self) -> bool {
        !self.has_passed_checks || self.diagnostics.iter().any(|it| it.level() == Level::Error)
    }

    /// The proved pack.
    ///
    /// # Errors
    /// All the diagnostics, if any is an error.
    pub fn into_pack(self) -> Result<Pack, Faults> {
        if self.has_errors() { Err(self.faults()) } else { Ok(Pack::proved(self.model)) }
    }

    /// This analysis as if the pack had no `[check]`s, so that odds can be asked while one fails.
    #[must_use]
    pub fn without_checks(mut self) -> Self {
        if self.is_proved {
            self.diagnostics.retain(|found| found.level() != Level::Error);
            self.model.checks.clear();
            self.has_passed_checks = true;
        }
        self
    }
}

/// The types and entries alone, which is quicker than an [`Analysis`], unless the types have a fault
/// or the pack is past a limit. An entry with a fault has no values.
pub fn draft(input: &Input) -> Option<Model> {
    on_large_stack(|| {
        let mut report = Report::default();
        let documents = syntax::parse_all(input, &mut report);
        let model = resolve::preview::entries(input, &documents, &mut report);
        model.filter(|_| report.finish().iter().all(|fault| fault.code != Code::Limit))
    })
}

impl Pack {
    /// Checks and proves an expression.
    ///
    /// # Errors
    /// What is wrong with it, pointing into its text.
    pub fn query(&self, text: &str) -> Result<Query, Faults> {
        self.query_with(text, &[])
    }

    /// The same for an expression that may read `names`, which become its first locals.
    ///
    /// Each name comes with its type and with the values that it will be given, over which the
    /// expression is proved. The fields of an entry called `it` can be read by their bare names.
    ///
    /// # Errors
    /// What is wrong with it, pointing into its text.
    pub fn query_with(&self, text: &str, names: &[QueryName]) -> Result<Query, Faults> {
        let (name, layer) = ("<expression>", LayerId(self.layers.len() - 1));
        let mut sources = self.sources.clone();
        let file =
            sources.add(SourceFile::new(name.into(), name.to_owned(), layer, text.to_owned()));
        let mut report = Report::default();
        let query = resolve::query(self, &syntax::Text::bare(text, file), names, &mut report);
        let proved = query.and_then(|mut query| {
            prove::prove_query(self, &mut query, names, &mut report).map(|()| query)
        });
        match proved.filter(|_| !report.has_errors()) {
            Some(query) => Ok(Query { sources, ..query }),
            None => Err(Faults::new(report.finish(), sources)),
        }
    }
}
