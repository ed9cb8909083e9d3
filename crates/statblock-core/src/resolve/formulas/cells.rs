//! Working out each deferred value once, when it is first needed.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::sites::{Site, Standing, standings};
use super::watch::Watch;
use super::{Formulas, Subject};
use crate::diagnostic::{Code, Diagnostic, Level, Report};
use crate::interpret::{Guard, Stop};
use crate::limits::FORMULA_CHAIN;
use crate::model::{
    Action, ConstId, Derivation, Ingredient, Model, RuleId, Step, StructId, TableId, Type, Value,
};
use crate::resolve::removed::Removed;
use crate::resolve::values::{Budget, Calculator, Completeness, Draft, Editor, Place, Reading};
use crate::source::Span;
use crate::syntax::{Kind, Node};

/// How many entries are named for one fault in a formula that they share.
const ENTRIES_BLAMED: usize = 3;
/// How many inputs, or steps of a circle, a fault lists.
const STEPS_SHOWN: usize = 8;

enum State {
    Waiting,
    Busy,
    Done(Option<Value>),
}

/// For each value that a field has or holds, the list of the entries with it.
pub type Referrers = HashMap<Value, Value>;

/// The formulas of a pack, part of the way through running them.
pub struct Computer<'c> {
    pub pack: &'c Model,
    removed: &'c Removed,
    pub formulas: &'c Formulas<'c>,
    pub standings: Vec<Standing>,
    /// Each formula by its place. One with a fault is absent.
    sites: RefCell<HashMap<Span, Option<Rc<Site>>>>,
    states: RefCell<HashMap<Ingredient, State>>,
    /// The busy values, outermost first.
    chain: RefCell<Vec<Ingredient>>,
    derivations: RefCell<HashMap<Ingredient, Derivation>>,
    pub referrers: RefCell<HashMap<(TableId, usize), Referrers>>,
    blamed: RefCell<HashMap<(Span, Code), usize>>,
    budget: Cell<Budget>,
    pub guard: Guard<'c>,
    report: RefCell<&'c mut Report>,
}

impl<'c> Computer<'c> {
    /// Checks every formula, whether or not anything will need it.
    pub fn new(
        pack: &'c Model,
        removed: &'c Removed,
        formulas: &'c Formulas<'c>,
        faulty_rules: &[RuleId],
        budget: Budget,
        report: &'c mut Report,
    ) -> Self {
        let waiting = formulas
            .consts
            .keys()
            .map(|id| Ingredient::Const(*id))
            .chain(formulas.fields.iter().copied());
        let computer = Self {
            pack,
            removed,
            formulas,
            standings: standings(pack, faulty_rules.iter().chain(&formulas.unready_rules).copied()),
            sites: RefCell::default(),
            states: RefCell::new(waiting.map(|it| (it, State::Waiting)).collect()),
            chain: RefCell::default(),
            derivations: RefCell::default(),
            referrers: RefCell::default(),
            blamed: RefCell::default(),
            budget: Cell::new(budget),
            guard: Guard::new(pack),
            report: RefCell::new(report),
        };
        for (noted, subject) in &formulas.noted {
            let kind = Kind::Str(Cow::Borrowed(&noted.text), pack.sources.text(noted.span));
            computer.site(&Node { span: noted.span, kind }, &noted.ty, *subject);
        }
        let structs = (0..pack.structs.len()).map(|id| Type::Struct(StructId(id)));
        for owner in structs.chain((0..pack.tables.len()).map(|id| Type::Entry(TableId(id)))) {
            for (position, field) in pack.field_list(&owner).iter().enumerate() {
                if field.is_computed() {
                    computer.site(
                        formulas.written[&field.span],
                        &field.ty,
                        Subject::of_field(&owner, position),
                    );
                }
            }
        }
        computer
    }

    /// The formula at `node`, checked.
    pub fn site(&self, node: &Node<'_>, ty: &Type, subject: Subject) -> Option<Rc<Site>> {
        let check = || {
            Site::new(
                self.pack,
                self.removed,
                &self.standings,
                (node, ty, subject),
                &mut self.report.borrow_mut(),
            )
        };
        self.sites.borrow_mut().entry(node.span).or_insert_with(|| check().map(Rc::new)).clone()
    }

    /// The constants, bounds and defaults that are not known, and need no entry or struct.
    pub fn closed_values(&self) -> Vec<(Span, Option<(Value, Derivation)>)> {
        let consts = (0..self.pack.consts.len())
            .map(ConstId)
            .filter(|id| self.formulas.consts.contains_key(id));
        let derived =
            |cell| Some((self.force(cell).ok()?, self.derivations.borrow()[&cell].clone()));
        let mut values: Vec<_> =
            consts.map(|id| (self.pack[id].span, derived(Ingredient::Const(id)))).collect();
        for &span in &self.formulas.wanted {
            let site = self.sites.borrow().get(&span).cloned().flatten();
            let Some(site) = site.filter(|site| site.subject == Subject::Nothing) else { continue };
            let (value, derivation) =
                self.watched(None, |watch, report| watch.run(&site, span, None, report));
            if value.is_none() {
                self.sites.borrow_mut().insert(span, None);
            }
            values.push((span, value.map(|value| (value, derivation))));
        }
        values
    }

    pub fn into_derivations(self) -> HashMap<Ingredient, Derivation> {
        self.derivations.into_inner()
    }

    /// The value of a field or constant.
    pub fn force(&self, cell: Ingredient) -> Result<Value, Stop> {
        match self.states.borrow().get(&cell) {
            Some(State::Waiting) => {}
            Some(State::Busy) => return Err(self.circle(cell)),
            Some(State::Done(value)) => return value.clone().ok_or(Stop::Quiet),
            None => {
                let plain = match cell {
                    Ingredient::Field { table, entry, field } => {
                        self.pack[table].entries[entry].values.get(field)
                    }
                    Ingredient::Const(id) => Some(&self.pack[id].value),
                    Ingredient::Rule(_) => None,
                };
                return plain.cloned().ok_or(Stop::Quiet);
            }
        }
        if self.chain.borrow().len() == FORMULA_CHAIN.max {
            return Err(Stop::past(FORMULA_CHAIN, "this line of computed values"));
        }
        self.states.borrow_mut().insert(cell, State::Busy);
        self.chain.borrow_mut().push(cell);
        let (value, derivation) = self.watched(Some(cell), |watch, report| {
            let mut budget @ before = self.budget.get();
            let mut editor = Editor::new(self.pack, self.removed, &mut budget, report);
            editor.calculator = Some(watch as &dyn Calculator);
            let value = self.read_again(cell, &mut editor);
            let now = self.budget.get();
            self.budget.set(Budget {
                spent: now.spent + budget.spent - before.spent,
                drafted: now.drafted + budget.drafted - before.drafted,
            });
            value
        });
        self.derivations.borrow_mut().insert(cell, derivation);
        self.chain.borrow_mut().pop();
        self.states.borrow_mut().insert(cell, State::Done(value.clone()));
        value.ok_or(Stop::Quiet)
    }

    /// Applies the lines that make a value, its ancestors' included, with their formulas run for it.
    fn read_again(&self, cell: Ingredient, editor: &mut Editor<'_>) -> Option<Value> {
        match cell {
            Ingredient::Field { table, entry, field } => {
                let (own, place) =
                    (&self.pack[table].entries[entry], Place::of(&self.pack[table].fields[field]));
                let steps: Vec<&Step> = self.pack.history.trail(own.origins[field]).collect();
                let mut drafts = vec![Draft::Missing; field + 1];
                for step in steps.into_iter().rev() {
                    let lines = &self.formulas.lines;
                    let (_, node) =
                        lines[lines.binary_search_by_key(&step.span, |it| it.0).ok()?];
                    match (step.action, &node.kind) {
                        (Action::Unset, Kind::Str(path, _)) if path.contains('.') => {
                            _ = editor.unset(&mut drafts, &Type::Entry(table), path, node)
                        }
                        (Action::Unset, _) => {}
                        _ => _ = editor.apply(&mut drafts[field], node, place),
                    }
                }
                editor.finish(&mut drafts[field], place, own.span, Completeness::Whole)
            }
            Ingredient::Const(id) => {
                let (own, deferred) = (&self.pack[id], &self.formulas.consts[&id]);
                let place = Place {
                    name: &own.key,
                    declared: own.span,
                    ty: &own.ty,
                    bounds: &deferred.bounds,
                    field: None,
                    outermost: true,
                };
                let Reading::Plain(value) = editor.value(&deferred.versions, place, own.span, None)
                else {
                    return None;
                };
                value
            }
            Ingredient::Rule(_) => None,
        }
    }

    /// Runs the formulas of one value, and adds to each fault whose it is and what had been read.
    fn watched(
        &self,
        cell: Option<Ingredient>,
        work: impl FnOnce(&Watch<'_, 'c>, &mut Report) -> Option<Value>,
    ) -> (Option<Value>, Derivation) {
        let (watch, mut faults) = (Watch::new(self, cell), Report::default());
        let value = work(&watch, &mut faults);
        let derivation = watch.into_derivation();
        faults.diagnostics_mut().retain_mut(|fault| {
            fault.level() != Level::Error || self.blame(fault, cell, &derivation)
        });
        let mut report = self.report.borrow_mut();
        report.meanings.absorb_results(std::mem::take(&mut faults.meanings));
        report.absorb(faults);
        (value, derivation)
    }

    /// Tells whether the fault is still news.
    fn blame(
        &self,
        fault: &mut Diagnostic,
        cell: Option<Ingredient>,
        derivation: &Derivation,
    ) -> bool {
        let mut blamed = self.blamed.borrow_mut();
        let count = blamed.entry((fault.span, fault.code)).or_default();
        *count += 1;
        let inputs = derivation.inputs.iter().filter_map(|(input, value)| {
            Some(format!(
                "`{}` is {}",
                self.name(*input),
                self.pack.value_text(value, self.ty(*input)?)
            ))
        });
        fault.notes.extend(inputs.filter(|note| note.len() < 100).take(STEPS_SHOWN));
        if let Some(Ingredient::Field { table, entry, field }) = cell {
            let (own, history) = (&self.pack[table].entries[entry], &self.pack.history);
            let is_own = |step: &Step| {
                history.owner(step.cause) == own.key
                    && step.span.to(fault.span) == step.span
                    && step.span.file == fault.span.file
            };
            if !history.trail(own.origins[field]).any(is_own) {
                let label = fault.label.take().unwrap_or_else(|| "it comes from here".to_owned());
                fault.related.insert(0, (std::mem::replace(&mut fault.span, own.span), label));
                fault.label(format!(
                    "in the `{}` of this entry",
                    self.pack[table].fields[field].key
                ));
            }
        }
        *count <= ENTRIES_BLAMED
    }

    fn circle(&self, cell: Ingredient) -> Stop {
        let chain = self.chain.borrow();
        let circle: Vec<Ingredient> =
            chain.iter().copied().skip_while(|it| *it != cell).chain([cell]).collect();
        let last = self.name(circle[circle.len() - 2]);
        let mut fault =
            Diagnostic::new(Code::FormulaCycle, Span::default(), format!("`{last}` needs itself"));
        let steps = circle
            .windows(2)
            .map(|it| format!("`{}` needs `{}`", self.name(it[0]), self.name(it[1])));
        fault.notes.extend(steps.take(STEPS_SHOWN).filter(|_| circle.len() > 2));
        if circle.len() == 2 {
            fault.help("to change an inherited value, write an edit such as `{ times = 2 }`");
        }
        Stop::Unplaced(Box::new(fault))
    }

    fn name(&self, ingredient: Ingredient) -> String {
        match ingredient {
            Ingredient::Field { table, entry, field } => format!(
                "{}.{}",
                self.pack[table].entries[entry].key, self.pack[table].fields[field].key
            ),
            Ingredient::Const(id) => self.pack[id].key.clone(),
            Ingredient::Rule(id) => self.pack[id].key.clone(),
        }
    }

    fn ty(&self, ingredient: Ingredient) -> Option<&Type> {
        match ingredient {
            Ingredient::Field { table, field, .. } => Some(&self.pack[table].fields[field].ty),
            Ingredient::Const(id) => Some(&self.pack[id].ty),
            Ingredient::Rule(_) => None,
        }
    }
}
