//! Working out each waiting value once, when it is first needed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::blame::{self, Blame};
use super::runner::{Runner, Timing};
use super::watch::Watch;
use crate::diagnostic::{Level, Report};
use crate::interpret::{GuardedQuery, Stop};
use crate::limits::FORMULA_CHAIN;
use crate::model::{Derivation, Ingredient, Model, Query, RuleId, Value};
use crate::resolve::formulas::Subject;
use crate::resolve::values::{Budget, Calculator, Draft, Editor, Line, Place, Reading, holds};
use crate::resolve::{Resolver, inherit};
use crate::source::Span;

enum State {
    Waiting,
    Busy,
    Done(Option<Value>),
}

/// The waiting values of a pack, part of the way through computing them.
pub struct Computer<'c> {
    pub resolver: &'c Resolver<'c>,
    pub pack: &'c Model,
    pub runner: Runner<'c>,
    states: RefCell<HashMap<Ingredient, State>>,
    /// The busy values, outermost first.
    chain: RefCell<Vec<Ingredient>>,
    derivations: RefCell<HashMap<Ingredient, Derivation>>,
    blame: RefCell<Blame>,
    /// Counts the fields that are read early, which the pack's own budget will count in their turn.
    early_budget: Budget,
    /// The expressions that fill no field or constant, by their places.
    asked: RefCell<HashMap<Span, Rc<GuardedQuery<'c>>>>,
}

impl<'c> Computer<'c> {
    /// Checks every formula that has been met, whether or not anything will need it.
    pub fn new(
        resolver: &'c Resolver<'c>,
        timing: Timing,
        faulty_rules: &[RuleId],
        report: &'c mut Report,
    ) -> Self {
        let Resolver { pack, formulas, .. } = resolver;
        let mut states: HashMap<_, _> =
            formulas.fields.iter().map(|cell| (*cell, State::Waiting)).collect();
        for id in &formulas.consts {
            let state =
                if timing == Timing::BeforeEntries { State::Waiting } else { State::Done(None) };
            states.insert(Ingredient::Const(*id), state);
        }
        Self {
            resolver,
            pack,
            runner: Runner::new(resolver, timing, faulty_rules, report),
            states: RefCell::new(states),
            chain: RefCell::default(),
            derivations: RefCell::default(),
            blame: RefCell::default(),
            early_budget: resolver.budget.clone(),
            asked: RefCell::default(),
        }
    }

    /// Gives how each value was computed.
    pub fn finish(self) -> HashMap<Ingredient, Derivation> {
        self.resolver.budget.pass_with(&self.early_budget);
        self.blame.into_inner().of_families.report(self.runner.report.into_inner());
        self.derivations.into_inner()
    }

    /// The result of an expression that fills no field or constant.
    pub fn ask(&self, query: &Query, locals: &[Value]) -> Result<Value, Stop> {
        self.runner.last_failure.set(None);
        let lower = || Rc::new(GuardedQuery::new(self.pack, query.clone()));
        let query = self.asked.borrow_mut().entry(query.expr.span).or_insert_with(lower).clone();
        Watch::new(&self.runner, &|cell| self.force(cell), None).evaluate(&query, locals)
    }

    /// The value of a waiting constant, and how it was computed.
    pub fn derive(&self, cell: Ingredient) -> Option<(Value, Derivation)> {
        Some((self.force(cell).ok()?, self.derivations.borrow().get(&cell)?.clone()))
    }

    /// Runs the bound or default at `span`, if it is one formula that needs no entry or struct. The
    /// inner `None` is a fault.
    pub fn alone(&self, span: Span) -> Option<Option<(Value, Derivation)>> {
        let Some(site) = self.runner.sites.borrow().get(&span)?.clone() else { return Some(None) };
        if site.subject != Subject::Nothing {
            return None;
        }
        let (value, derivation) = self.watched(None, &|watch, report| {
            let result = watch.run(&site, span, &[], report)?;
            let mut editor =
                Editor::new(self.pack, &self.resolver.removed, &self.resolver.budget, report);
            editor.afford_result(&result, span).then_some(result)
        });
        if value.is_none() {
            self.runner.sites.borrow_mut().insert(span, None);
        }
        Some(value.map(|value| (value, derivation)))
    }

    /// The value of a field or constant.
    pub fn force(&self, cell: Ingredient) -> Result<Value, Stop> {
        let is_waiting = match self.states.borrow().get(&cell) {
            Some(State::Waiting) => true,
            Some(State::Busy) => {
                return Err(Stop::Unplaced(Box::new(blame::circle(
                    self.pack,
                    &self.chain.borrow(),
                    cell,
                ))));
            }
            Some(State::Done(value)) => return value.clone().ok_or(Stop::Quiet),
            None => false,
        };
        if !is_waiting && let Reading::Plain(value) = self.plain(cell) {
            return value.ok_or(Stop::Quiet);
        }
        if self.chain.borrow().len() == FORMULA_CHAIN.max {
            return Err(Stop::past(FORMULA_CHAIN, "this line of computed values"));
        }
        self.states.borrow_mut().insert(cell, State::Busy);
        self.chain.borrow_mut().push(cell);
        let (value, derivation) =
            self.watched(Some(cell), &|watch, report| self.compute(cell, watch, report));
        self.derivations.borrow_mut().insert(cell, derivation);
        self.chain.borrow_mut().pop();
        self.states.borrow_mut().insert(cell, State::Done(value.clone()));
        value.ok_or(Stop::Quiet)
    }

    /// A value that is not known to wait for a formula.
    fn plain(&self, cell: Ingredient) -> Reading {
        let (table, entry, field) = match cell {
            Ingredient::Field { table, entry, field } => (table, entry, field),
            Ingredient::Const(id) => return Reading::Plain(Some(self.pack[id].value.clone())),
            Ingredient::Rule(_) => return Reading::Plain(None),
        };
        let (own, field_of) = (&self.pack[table].entries[entry], &self.pack[table].fields[field]);
        if self.runner.timing == Timing::AfterEntries {
            return Reading::Plain(own.values.get(field).cloned());
        }
        // Its faults are reported when the entries are read.
        let (roster, mut unheard) = (&self.resolver.rosters[table.0], Report::default());
        let mut editor =
            Editor::new(self.pack, &self.resolver.removed, &self.early_budget, &mut unheard);
        editor.doubts = Some(Vec::new());
        let lines = roster.lines(roster.positions[entry], field_of, &self.early_budget);
        let mut draft = editor.read_lines(Line::in_force(&lines), Place::of(field_of));
        let value = editor.finish_whole(&mut draft, Place::of(field_of), own.span);
        editor.defer_if_waiting(&mut draft, 0);
        if let Draft::Deferred = draft {
            return Reading::Deferred;
        }
        self.states.borrow_mut().insert(cell, State::Done(value.clone()));
        Reading::Plain(value)
    }

    /// Applies the lines that make a value, its ancestors' included, with their formulas run for it.
    fn compute(
        &self,
        cell: Ingredient,
        calculator: &dyn Calculator,
        report: &mut Report,
    ) -> Option<Value> {
        let (pack, Resolver { removed, rosters, const_versions, .. }) = (self.pack, self.resolver);
        let is_early =
            self.runner.timing == Timing::BeforeEntries && matches!(cell, Ingredient::Field { .. });
        let budget = if is_early { &self.early_budget } else { &self.resolver.budget };
        let mut editor = Editor::new(pack, removed, budget, report);
        editor.calculator = Some(calculator);
        match cell {
            Ingredient::Field { table, entry, field } => {
                let (own, declared) = (&pack[table].entries[entry], &pack[table].fields[field]);
                let (roster, place) = (&rosters[table.0], Place::of(declared));
                let position = roster.positions[entry];
                let has_lines = is_early || own.origins[field].is_some();
                let lines =
                    if has_lines { roster.lines(position, declared, budget) } else { Vec::new() };
                editor.doubts = Some(Vec::new());
                let mut draft = editor.read_lines(Line::in_force(&lines), place);
                let mut doubts = editor.doubts.take().unwrap_or_default();
                if !doubts.is_empty() {
                    // An entry answers for its own idle edits, so its heirs need not.
                    if let Some(ancestor) = roster.nearest_entry_above(position) {
                        let judged = roster.lines(ancestor, declared, budget);
                        doubts.retain(|doubt| {
                            !doubt.is_idle
                                || !judged.iter().any(|line| holds(line.node, doubt.fault.span))
                        });
                    }
                    if inherit::judge(&mut editor, roster, (table, position, field), doubts) {
                        return None;
                    }
                }
                editor.finish_whole(&mut draft, place, own.span)
            }
            Ingredient::Const(id) => match editor.value(
                &const_versions[id.0],
                Place::of_const(&pack[id]),
                pack[id].span,
                None,
            ) {
                Reading::Plain(value) => value,
                Reading::Computed(_) | Reading::Deferred => None,
            },
            Ingredient::Rule(_) => None,
        }
    }

    /// Runs the formulas of one value, and adds to each fault whose it is and what had been read.
    fn watched(
        &self,
        cell: Option<Ingredient>,
        work: &dyn Fn(&Watch<'_, 'c>, &mut Report) -> Option<Value>,
    ) -> (Option<Value>, Derivation) {
        let force = |cell| self.force(cell);
        let (watch, mut found) = (Watch::new(&self.runner, &force, cell), Report::default());
        let value = work(&watch, &mut found);
        let (derivation, mut report) = (watch.into_derivation(), self.runner.report.borrow_mut());
        for fault in std::mem::take(found.diagnostics_mut()) {
            if fault.level() != Level::Error {
                report.push(fault);
            } else if let Some(fault) =
                self.blame.borrow_mut().assign(fault, self.resolver, cell, &derivation)
            {
                report.push(fault);
            }
        }
        report.meanings.absorb_results(found.meanings);
        (value, derivation)
    }
}
