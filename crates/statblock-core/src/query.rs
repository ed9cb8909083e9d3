//! Expressions that are no part of a pack's files, and the best answers to them.

mod asker;
mod estimate;

pub use asker::{Approach, Asker, Reading, Unanswered};
pub use estimate::TALLY_VALUES;
pub(crate) use estimate::{Estimator, FEWEST_ROLLS};

pub use crate::cores::{Cores, Threads};
use crate::diagnostic::{Diagnostic, Faults, Report};
use crate::index::{Gap, Phrase};
use crate::interpret::{Guard, Guarded, GuardedQuery, Stop};
use crate::limits::FORMULA_WORK;
use crate::model::{Model, Pack, Query, QueryName, Type, Value};
use crate::source::{FileId, LayerId, SourceFile, Span};
use crate::{prove, syntax, typecheck};

impl Pack {
    /// Checks and proves an expression.
    ///
    /// # Errors
    /// What is wrong with it, pointing into its text.
    pub fn query(&self, text: &str) -> Result<Query, Faults> {
        self.query_with(text, &[])
    }

    /// Checks and proves an expression that may read `names`, which become its first locals.
    ///
    /// Each name comes with its type and with the values that it will be given, over which the
    /// expression is proved. The fields of an entry called `it` can be read by their bare names.
    ///
    /// # Errors
    /// What is wrong with it, pointing into its text.
    pub fn query_with(&self, text: &str, names: &[QueryName]) -> Result<Query, Faults> {
        self.read(text, names, None, |query, report| prove::prove_query(self, query, names, report))
    }

    /// Checks an expression that is not proved, and runs on real values as a formula does.
    ///
    /// # Errors
    /// What is wrong with its names and types.
    pub fn formula(&self, text: &str, names: &[QueryName]) -> Result<Formula<'_>, Faults> {
        self.read(text, names, None, |_, _| Some(())).map(|query| Formula::new(self, query))
    }

    /// Checks a [formula](Self::formula) that must give a value of type `ty`.
    ///
    /// # Errors
    /// What is wrong with its names and types.
    pub fn formula_of(
        &self,
        ty: &Type,
        text: &str,
        names: &[QueryName],
    ) -> Result<Formula<'_>, Faults> {
        self.read(text, names, Some(ty), |_, _| Some(())).map(|query| Formula::new(self, query))
    }

    fn read(
        &self,
        text: &str,
        names: &[QueryName],
        wanted: Option<&Type>,
        prove: impl FnOnce(&mut Query, &mut Report) -> Option<()>,
    ) -> Result<Query, Faults> {
        let (name, layer) = ("<expression>", LayerId(self.layers.len() - 1));
        let mut sources = self.sources.clone();
        let file =
            sources.add(SourceFile::new(name.into(), name.to_owned(), layer, text.to_owned()));
        let mut report = Report::default();
        let query =
            typecheck::query(self, &syntax::Text::bare(text, file), names, wanted, &mut report);
        let proved = query.and_then(|mut query| prove(&mut query, &mut report).map(|()| query));
        match proved.filter(|_| !report.has_errors()) {
            Some(query) => Ok(Query { sources, warnings: report.finish(), ..query }),
            None => Err(Faults::new(report.finish(), sources)),
        }
    }
}

/// An expression whose every step is checked when it runs. Each run has the limit `formula work`.
pub struct Formula<'p> {
    pack: &'p Pack,
    interpreter: Guarded<'p>,
    query: GuardedQuery<'p>,
}

impl<'p> Formula<'p> {
    fn new(pack: &'p Pack, query: Query) -> Self {
        Self { pack, interpreter: Guarded::new(pack), query: GuardedQuery::new(pack, query) }
    }

    /// Its type, text and warnings. It is not proved, so nothing else may run it.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// Its value, given one for each name. Any draw is the lowest. It needs a [large stack](crate::stack).
    ///
    /// # Errors
    /// If a step has no result, as when a divisor is zero.
    pub fn value(&self, names: &[Value]) -> Result<Value, Box<Diagnostic>> {
        let mut no_draws = statblock::from_fn(|_| 0);
        let guard = Guard::new(self.pack);
        let found = self.interpreter.run(&self.query, names, &guard, &**self.pack, &mut no_draws);
        found.map_err(|stop| fault_of(stop, self.query.expr.span))
    }
}

/// Why the expression at `span` has no value.
fn fault_of(stop: Stop, span: Span) -> Box<Diagnostic> {
    match stop {
        Stop::Placed(fault) => fault,
        Stop::Unplaced(fault) => Diagnostic { span, ..*fault }.into(),
        Stop::Quiet => Diagnostic::past_limit(FORMULA_WORK, span, "this").into(),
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
    /// The type that a text names, with any aliases spelled out.
    pub fn read_type(&self, text: &str) -> Option<Type> {
        let text = syntax::Text::bare(text, FileId(u32::MAX));
        Some(crate::resolve::types::parse(&text, text.text, self, &mut Report::default())?.ty)
    }

    /// Reads an expression that may use `names`, in a place that wants the type `wanted`. Nothing is
    /// proved, so this is quick and takes a model with faults.
    pub fn probe(&self, text: &str, names: &[QueryName], wanted: Option<&Type>) -> Probe {
        let mut report = Report::default();
        typecheck::query(
            self,
            &syntax::Text::bare(text, FileId(u32::MAX)),
            names,
            wanted,
            &mut report,
        );
        Probe { phrases: report.meanings.phrases, gaps: report.meanings.gaps }
    }
}
