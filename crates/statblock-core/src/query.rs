//! Expressions that are no part of a pack's files.

use crate::diagnostic::{Faults, Report};
use crate::index::{Gap, Phrase};
use crate::model::{Model, Pack, Query, QueryName, Type};
use crate::source::{FileId, LayerId, SourceFile};
use crate::{prove, resolve, syntax};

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
        let query = resolve::query(self, &syntax::Text::bare(text, file), names, None, &mut report);
        let proved = query.and_then(|mut query| {
            prove::prove_query(self, &mut query, names, &mut report).map(|()| query)
        });
        match proved.filter(|_| !report.has_errors()) {
            Some(query) => Ok(Query { sources, ..query }),
            None => Err(Faults::new(report.finish(), sources)),
        }
    }
}

/// What could be made out of an expression that may be half typed. Its spans count from its start.
#[derive(Clone, Debug)]
pub struct Probe {
    /// The parts whose types are known.
    pub phrases: Vec<Phrase>,
    /// The names that mean nothing.
    pub gaps: Vec<Gap>,
}

impl Model {
    /// Reads an expression that may use `names`, in a place that wants the type `wanted`. Nothing is
    /// proved, so this is quick and takes a model with faults.
    pub fn probe(&self, text: &str, names: &[QueryName], wanted: Option<&Type>) -> Probe {
        let mut report = Report::default();
        resolve::query(
            self,
            &syntax::Text::bare(text, FileId(u32::MAX)),
            names,
            wanted,
            &mut report,
        );
        Probe { phrases: report.meanings.phrases, gaps: report.meanings.gaps }
    }
}
