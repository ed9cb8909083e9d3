//! What every formula of a pack shares: the checked formulas, and the interpreter that runs them.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::sites::{Site, Standing, standings};
use crate::diagnostic::Report;
use crate::interpret::{Guard, Guarded};
use crate::model::{Ingredient, RuleId, StructId, TableId, Type, Value};
use crate::resolve::Resolver;
use crate::resolve::formulas::Subject;
use crate::resolve::values::is_filled_in;
use crate::source::Span;
use crate::syntax::{Kind, Node};

/// Whether the entries have their values yet.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    /// They have none, so a field that a formula reads is read from its lines there and then.
    BeforeEntries,
    AfterEntries,
}

/// For each value that a field has or holds, the list of the entries with it.
pub type Referrers = HashMap<Value, Value>;

/// Checks each formula once, and keeps what runs of formulas have found out.
pub struct Runner<'c> {
    pub resolver: &'c Resolver<'c>,
    pub timing: Timing,
    pub standings: Vec<Standing>,
    /// Whether a formula has called a rule that it could not use.
    pub has_missed_rule: Cell<bool>,
    /// The last value that was asked for in vain.
    pub last_failure: Cell<Option<Ingredient>>,
    /// Each formula by its place. One with a fault is absent.
    pub sites: RefCell<HashMap<Span, Option<Rc<Site<'c>>>>>,
    pub referrers: RefCell<HashMap<(TableId, usize), Referrers>>,
    pub guard: Guard<'c>,
    pub interpreter: Guarded<'c>,
    pub report: RefCell<&'c mut Report>,
}

impl<'c> Runner<'c> {
    /// Checks every formula that has been met, whether or not anything will need it.
    pub fn new(
        resolver: &'c Resolver<'c>,
        timing: Timing,
        faulty_rules: &[RuleId],
        report: &'c mut Report,
    ) -> Self {
        let Resolver { pack, formulas, .. } = resolver;
        let runner = Self {
            resolver,
            timing,
            standings: standings(pack, faulty_rules),
            has_missed_rule: Cell::new(false),
            last_failure: Cell::new(None),
            sites: RefCell::default(),
            referrers: RefCell::default(),
            guard: Guard::new(pack),
            interpreter: Guarded::new(pack),
            report: RefCell::new(report),
        };
        for (noted, subject) in &formulas.noted {
            let kind = Kind::Str(Cow::Borrowed(&noted.text), pack.sources.text(noted.span));
            runner.site(&Node { span: noted.span, kind }, &noted.ty, *subject);
        }
        let structs = (0..pack.structs.len()).map(|id| Type::Struct(StructId(id)));
        for owner in structs.chain((0..pack.tables.len()).map(|id| Type::Entry(TableId(id)))) {
            for (position, field) in pack.field_list(&owner).iter().enumerate() {
                if field.is_computed() {
                    let subject = Subject::of_field(&owner, position);
                    runner.site(formulas.written[&field.span], &field.ty, subject);
                }
            }
        }
        runner
    }

    /// The formula at `node`, checked.
    fn site(&self, node: &Node<'_>, ty: &Type, subject: Subject) -> Option<Rc<Site<'c>>> {
        let check = || {
            // Before the entries are read, a formula may only seem wrong for want of a default. It is
            // checked again afterwards.
            let (mut unheard, mut heard) = (Report::default(), self.report.borrow_mut());
            let report =
                if self.timing == Timing::BeforeEntries { &mut unheard } else { &mut **heard };
            Site::new(self.resolver, &self.standings, (node, ty, subject), report).map(Rc::new)
        };
        if is_filled_in(node) {
            check()
        } else {
            self.sites.borrow_mut().entry(node.span).or_insert_with(check).clone()
        }
    }

    /// The formula at `node`, checked for the value whose faults go to `report`. A formula that a
    /// family has filled in differs from entry to entry, and so do its faults.
    pub fn site_for(
        &self,
        node: &Node<'_>,
        ty: &Type,
        subject: Subject,
        report: &mut Report,
    ) -> Option<Rc<Site<'c>>> {
        let faults = self.report.borrow().diagnostics().len();
        let site = self.site(node, ty, subject);
        if is_filled_in(node) {
            report
                .diagnostics_mut()
                .extend(self.report.borrow_mut().diagnostics_mut().drain(faults..));
        }
        site
    }
}
