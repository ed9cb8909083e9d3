//! The whole pipeline, from text to a proved pack.

use crate::diagnostic::{Code, Diagnostic, Level, Report};
use crate::load::Input;
use crate::memo::Memo;
use crate::model::{Pack, Query};
use crate::resolve::Resolved;
pub use crate::resolve::trial::Trial;
use crate::source::{LayerId, SourceFile, Sources};
use crate::stack::on_large_stack;
use crate::{checks, prove, recall, resolve, syntax};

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
pub fn compile(input: Input) -> Compilation {
    compile_with(input, &mut Memo::default())
}

/// The same, but quicker for what `memo` holds. Entries that come from there have no history.
pub fn compile_with(input: Input, memo: &mut Memo<'_>) -> Compilation {
    let Compilation { diagnostics, result } = stages(input, memo);
    let has_failed = diagnostics.iter().any(|found| found.level() == Level::Error);
    Compilation {
        diagnostics,
        result: result.and_then(|pack| if has_failed { Err(pack.sources) } else { Ok(pack) }),
    }
}

/// Like [`compile`], but a pack whose only errors are in running its own checks is kept, so that
/// its odds can be asked for.
pub fn compile_despite_checks(input: Input) -> Compilation {
    stages(input, &mut Memo::default())
}

fn stages(input: Input, memo: &mut Memo<'_>) -> Compilation {
    on_large_stack(|| {
        let (Resolved { mut pack, faulty_rules, .. }, mut report) = recall::resolve(&input, memo);
        pack.sources = input.sources;
        prove::prove(&mut pack, &faulty_rules, &mut report);
        let is_sound = !report.has_errors();
        checks::run(&pack, &mut report);
        let result = if is_sound { Ok(pack) } else { Err(pack.sources) };
        Compilation { diagnostics: report.finish(), result }
    })
}

/// The types and entries of a pack whose values may have faults, unless its types have or it is
/// past a limit. An entry with a fault has no values. It has no sources, constants, rules or checks.
pub fn draft(input: &Input) -> Option<Pack> {
    on_large_stack(|| {
        let mut report = Report::default();
        let documents = input.parse(&|_| true, &mut 0, &mut report);
        let pack = resolve::trial::entries(input, &documents, &mut report);
        pack.filter(|_| report.finish().iter().all(|fault| fault.code != Code::Limit))
    })
}

/// Checks an expression against a pack, whose sources gain its text.
pub fn query(pack: &mut Pack, text: &str) -> Result<Query, Vec<Diagnostic>> {
    let (name, layer) = ("<expression>", LayerId(pack.layers.len() - 1));
    let file =
        pack.sources.add(SourceFile::new(name.into(), name.to_owned(), layer, text.to_owned()));
    let mut report = Report::default();
    let query = resolve::query(pack, &syntax::Text::bare(text, file), &mut report);
    let proved = query
        .and_then(|mut query| prove::prove_query(pack, &mut query, &mut report).map(|()| query));
    proved.filter(|_| !report.has_errors()).ok_or_else(|| report.finish())
}
