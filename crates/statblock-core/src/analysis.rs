//! The whole pipeline, from text to a proved pack. [`Analysis::new`] and `build` have every stage, in order.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::diagnostic::{Code, Diagnostic, Faults, Fix, Level, Report};
use crate::index::{Index, Meanings};
use crate::limits::VALUES;
use crate::load::Input;
use crate::model::{Model, Pack, RuleId};
use crate::odds::Evaluator;
use crate::resolve::families::Cast;
use crate::source::Sources;
use crate::stack::on_large_stack;
use crate::{
    checks, compute, derivable, emittable, load, prove, resolve, texts, twins, typecheck, unroll,
};

/// All that could be made out of a pack, whatever its faults.
#[derive(Debug)]
pub struct Analysis {
    pub(crate) diagnostics: Vec<Diagnostic>,
    model: Model,
    /// What the index is made of when it is first asked for.
    meanings: Mutex<Meanings>,
    index: OnceLock<Index>,
    /// For each rule, whether no error reaches it.
    runnable: Vec<bool>,
    /// Whether nothing but the pack's own checks found an error.
    is_proved: bool,
    has_passed_checks: bool,
}

impl Analysis {
    /// Parses, resolves, proves and checks a pack.
    pub fn new(input: Input) -> Self {
        on_large_stack(|| {
            let mut report = Report::default();
            let Built { mut model, faulty_rules, .. } = build(&input, &mut report);
            model.assets.clone_from(&input.assets);
            model.use_paths.clone_from(&input.uses);
            texts::gather(&mut model, &input, &mut report);
            let runnable = prove::prove(&mut model, &faulty_rules, &mut report);
            if !report.has_errors() {
                emittable::check(&model, &mut report);
                derivable::check(&model, &mut report);
                twins::check(&model, &mut report);
            }
            let is_proved = !report.has_errors();
            checks::run(&model, &runnable.checks, input.first_mod, &mut report);
            let has_passed_checks = !report.has_errors();
            let meanings = Mutex::new(std::mem::take(&mut report.meanings));
            let mut diagnostics = report.finish();
            for fix in diagnostics.iter_mut().flat_map(|fault| &mut fault.fixes) {
                if let Fix::Replace { span, .. } = fix {
                    *span = model.sources.unquoted(*span);
                }
            }
            Self {
                diagnostics,
                model,
                meanings,
                index: OnceLock::new(),
                runnable: runnable.rules,
                is_proved,
                has_passed_checks,
            }
        })
    }

    /// Errors and warnings, in order of place.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The errors and warnings, with the sources that it takes to show them.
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

    /// What each piece of the text means.
    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut meanings = self.meanings.lock().unwrap_or_else(PoisonError::into_inner);
            Index::new(&self.model, std::mem::take(&mut meanings))
        })
    }

    /// An evaluator for a rule and its `usual` arguments, unless an error reaches them. It may be
    /// asked about nothing else.
    pub fn evaluator_for(&self, rule: RuleId) -> Option<Evaluator<'_>> {
        self.runnable[rule.0].then(|| Evaluator::unproved(&self.model))
    }

    /// Whether there is an error, and so no pack.
    pub fn has_errors(&self) -> bool {
        !self.has_passed_checks
            || self.diagnostics.iter().any(|fault| fault.level() == Level::Error)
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

/// A model before it is proved. It is whole only if no error was reported.
struct Built {
    model: Model,
    /// The rules whose bodies have faults.
    faulty_rules: Vec<RuleId>,
    has_sound_types: bool,
}

/// The stages that make the model.
fn build(input: &Input, report: &mut Report) -> Built {
    let documents = load::parse_all(input, report);
    let families = compute::families(input, &documents, report);
    let Some((mut resolver, unchecked)) =
        resolve::declare(input, &documents, Cast::All(&families), report)
    else {
        return Built {
            model: resolve::blank_model(input),
            faulty_rules: Vec::new(),
            has_sound_types: false,
        };
    };
    let mut faulty_rules = Vec::new();
    if typecheck::are_within_size(unchecked.rules.iter().chain(&unchecked.checks), resolver.report)
    {
        let bodies = typecheck::signatures(&mut resolver, unchecked.rules);
        compute::constants(&mut resolver, &bodies);
        resolver.read_entries();
        faulty_rules = bodies.check(&mut resolver.pack, &resolver.removed, resolver.report);
        resolver.checks(unchecked.checks);
        // Formulas can call entries that call one another only once those are unrolled, and that
        // takes their references, which formulas may give.
        let awaited = compute::awaited_references(&resolver);
        unroll::unroll(&mut resolver.pack, &awaited, &mut faulty_rules, resolver.report);
        compute::fields(&mut resolver, &faulty_rules);
        if !awaited.is_empty() {
            unroll::unroll(&mut resolver.pack, &HashSet::new(), &mut faulty_rules, resolver.report);
        }
    }
    if let Some(span) = resolver.budget.passed_at() {
        resolver.report.past_limit(VALUES, span, "with this, the pack");
    }
    let unexplained = families.unexplained.clone().or(resolver.formulas.unexplained.take());
    if let Some(fault) = unexplained.filter(|_| !resolver.report.has_errors()) {
        resolver.report.push(fault);
    }
    families.hide_copies(resolver.report);
    Built { model: resolver.pack, faulty_rules, has_sound_types: resolver.has_sound_types }
}

/// A model that is not proved, which is quicker than an [`Analysis`], unless the types have a fault
/// or the pack is past a limit. An entry with a fault has no values.
pub fn draft(input: &Input) -> Option<Model> {
    on_large_stack(|| {
        let mut report = Report::default();
        let Built { model, has_sound_types, .. } = build(input, &mut report);
        let is_within_limits = report.diagnostics().iter().all(|fault| fault.code != Code::Limit);
        (has_sound_types && is_within_limits).then_some(model)
    })
}
