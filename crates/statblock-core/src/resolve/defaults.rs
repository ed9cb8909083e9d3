//! The defaults of fields, which are read once entries have keys.

use super::Resolver;
use super::formulas::Subject;
use super::values::{Editor, Place, Reading};
use crate::diagnostic::{Code, Report};
use crate::limits::VALUE_NESTING;
use crate::model::{Field, FormulaRole, Model, Type};
use crate::syntax::Node;

/// The `default` of a field.
pub struct PendingDefault<'a> {
    pub owner: Type,
    pub field: usize,
    pub node: &'a Node<'a>,
}

impl PendingDefault<'_> {
    fn field<'m>(&self, pack: &'m Model) -> &'m Field {
        &pack.field_list(&self.owner)[self.field]
    }

    fn field_mut<'m>(&self, pack: &'m mut Model) -> &'m mut Field {
        let fields = match self.owner {
            Type::Struct(id) => &mut pack.structs[id.0].fields,
            Type::Entry(id) => &mut pack.tables[id.0].fields,
            _ => unreachable!("only a struct or a table has fields"),
        };
        &mut fields.list[self.field]
    }
}

impl<'a> Resolver<'a> {
    /// Reads every default. One that takes a formula is left without a value.
    pub(super) fn read_defaults(&mut self) {
        self.read_in_any_order((0..self.defaults.len()).collect());
    }

    /// Reads the defaults that wait for a formula again, now that more results are known.
    pub fn fill_in_defaults(&mut self) {
        let mut waiting = Vec::new();
        for (position, default) in self.defaults.iter().enumerate() {
            let field = default.field_mut(&mut self.pack);
            if field.varies() {
                field.formula = None;
                waiting.push(position);
            }
        }
        let Resolver { formulas, .. } = self;
        formulas.wanted.retain(|span| formulas.bounds.contains_key(span));
        self.read_in_any_order(waiting);
    }

    /// One default may need another, so those that fail are tried again while any succeeds.
    fn read_in_any_order(&mut self, mut pending: Vec<usize>) {
        let defaults = std::mem::take(&mut self.defaults);
        for _ in 0..VALUE_NESTING.max {
            let before = pending.len();
            pending.retain(|&position| !self.read_default(&defaults[position]));
            if pending.len() == before {
                break;
            }
        }
        if let Some(&stuck) =
            pending.first().filter(|_| !self.report.has_errors() && !self.budget.is_spent())
        {
            self.report
                .add(
                    Code::RecursiveType,
                    defaults[stuck].node.span,
                    "this default needs itself, or too many others in a row",
                )
                .help("give the fields that it leaves out a value here");
        }
        self.defaults = defaults;
    }

    /// Tells whether there is no more to do for this default.
    fn read_default(&mut self, default: &PendingDefault<'a>) -> bool {
        let (declared, node) = (default.field(&self.pack), default.node);
        let mut editor = Editor::new(&self.pack, &self.removed, &self.budget, self.report);
        let known = self.formulas.known.get(&node.span);
        let reading = editor.value(&[node], Place::of(declared), node.span, known);
        self.formulas.note(editor.noted, Subject::of_field(&default.owner, default.field));
        let span = declared.span;
        let (value, has_formula) = match reading {
            Reading::Plain(None) => return false,
            Reading::Computed(None) => return true,
            Reading::Plain(value) => (value, false),
            Reading::Computed(value) => (value, true),
            Reading::Deferred => {
                self.formulas.wanted.push(node.span);
                (None, true)
            }
        };
        let formula = has_formula.then(|| self.keep_formula(span, node, FormulaRole::Default));
        let field = default.field_mut(&mut self.pack);
        (field.default, field.formula) = (value, formula);
        true
    }

    /// Holds the defaults and constants to the bounds that were computed after they were read.
    pub fn check_against_computed_bounds(&mut self) {
        self.check_narrowings();
        let mut faults = Report::default();
        let mut editor = Editor::new(&self.pack, &self.removed, &self.budget, &mut faults);
        for default in &self.defaults {
            let field = default.field(&self.pack);
            if let Some(value) = &field.default {
                editor.value(&[default.node], Place::of(field), default.node.span, Some(value));
            }
        }
        for (position, constant) in self.pack.consts.iter().enumerate() {
            if self.formulas.consts.iter().all(|waiting| waiting.0 != position) {
                let (versions, place) = (&self.const_versions[position], Place::of_const(constant));
                editor.value(versions, place, constant.span, Some(&constant.value));
            }
        }
        faults.diagnostics_mut().retain(|fault| fault.code == Code::OutOfBounds);
        self.report.absorb(faults);
    }
}
