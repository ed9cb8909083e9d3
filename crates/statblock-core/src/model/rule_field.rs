//! Rules that belong to entries.
//!
//! They are made of ordinary [`Rule`]s whose first parameter is `self`. A field has a *dispatcher*,
//! which is a `match` on the entry, and a private rule for each distinct *body*. Where entries call
//! one another, *copies* that serve fewer entries stand in for both, so that no rule reaches itself.

use super::{
    About, Body, Expr, ExprKind, LocalId, MatchRow, Model, Outcome, Pattern, RowHead, Rule, RuleId,
    Table, TableId, Type, Value,
};
use crate::source::Span;

/// A field of a table that has `returns`, for which each entry gives a body.
#[derive(Clone, Debug)]
pub struct RuleField {
    /// The canonical name.
    pub key: String,
    /// Where it is declared.
    pub span: Span,
    /// Former names, in order.
    pub was: Vec<String>,
    /// Its dispatcher, which has its signature and description, and a key like `monster.loot`.
    pub rule: RuleId,
    /// For each entry, its body. After an error this may be empty.
    pub bodies: Vec<RuleId>,
}

/// What a rule is to a [`RuleField`].
#[derive(Clone, Debug)]
pub struct Owner {
    /// The table.
    pub table: TableId,
    /// The position of the field among the table's [`rules`](Table::rules).
    pub field: usize,
    /// Its part in that field.
    pub part: RulePart,
    /// The entries that a body may be called for, in order. A dispatcher lists none.
    pub entries: Vec<usize>,
    /// The rule that this stands in for, if it is a copy. A copy has the key of that rule.
    pub copy_of: Option<RuleId>,
}

/// The parts that a [`RuleField`] is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RulePart {
    /// The rule that picks the body of an entry.
    Dispatcher,
    /// The field's `default`. Its key is like `table.monster.loot`.
    Default,
    /// The body that the entry or template with this key is the first to have. Its own key is like
    /// `monster.goblin.loot`.
    BodyOf(String),
}

impl Table {
    /// The position among its [`rules`](Self::rules) of the field with this name or former name.
    pub fn find_rule(&self, key: &str) -> Option<usize> {
        let is_named =
            |field: &RuleField| field.key == key || field.was.iter().any(|was| was == key);
        self.rules.iter().position(is_named)
    }
}

impl Rule {
    /// The parameters that its `given` lists, which are all but the `self` of a field.
    pub fn given(&self) -> &[super::Param] {
        &self.params[usize::from(self.owner.is_some())..]
    }

    /// Whether it picks an entry's body.
    pub fn is_dispatcher(&self) -> bool {
        self.owner.as_ref().is_some_and(|owner| owner.part == RulePart::Dispatcher)
    }

    /// Whether it is the body of some entries. It must be run for those alone.
    pub fn is_body(&self) -> bool {
        self.owner.is_some() && !self.is_dispatcher()
    }

    /// Whether it stands in for another rule. Nothing but its callers may run it.
    pub fn is_copy(&self) -> bool {
        self.owner.as_ref().is_some_and(|owner| owner.copy_of.is_some())
    }

    /// The body of a dispatcher with these parameters, which calls each rule for its entries. An arm
    /// that lists none takes all that are left.
    pub(crate) fn dispatch(&self, arms: Vec<(Vec<usize>, RuleId)>) -> Body {
        let span = self.span;
        let param =
            |at: usize| Expr::new(ExprKind::Local(LocalId(at)), self.locals[at].ty.clone(), span);
        let row = |(entries, body): (Vec<usize>, RuleId)| {
            let mut sides: Vec<Pattern> =
                entries.into_iter().map(|entry| Pattern::Value(Value::Entry(entry))).collect();
            let on = if sides.len() > 1 {
                Pattern::Or(sides)
            } else {
                sides.pop().unwrap_or(Pattern::Any)
            };
            let call = ExprKind::Call(body, (0..self.params.len()).map(param).collect());
            MatchRow {
                head: RowHead { id: None, about: About::default(), span },
                on,
                on_span: span,
                when: None,
                outcome: Outcome::Then(Expr::new(call, self.returns.clone(), span)),
            }
        };
        Body::Match(param(0), arms.into_iter().map(row).collect())
    }
}

impl Model {
    /// The rules without the copies, which come after them. These are in order of key.
    pub fn written_rules(&self) -> &[Rule] {
        &self.rules[..self.rules.partition_point(|rule| !rule.is_copy())]
    }

    /// The rules that anything may call: those under `[rule]`, and the dispatchers.
    pub fn callable_rules(&self) -> impl Iterator<Item = (RuleId, &Rule)> {
        (0..).map(RuleId).zip(self.written_rules()).filter(|(_, rule)| !rule.is_body())
    }

    /// The [`Rule`] with this canonical key.
    pub fn find_rule(&self, key: &str) -> Option<RuleId> {
        self.written_rules().binary_search_by(|rule| rule.key.as_str().cmp(key)).ok().map(RuleId)
    }

    /// The rule that `id` is a copy of, or else `id`.
    pub fn original(&self, id: RuleId) -> RuleId {
        self[id].owner.as_ref().and_then(|owner| owner.copy_of).unwrap_or(id)
    }

    /// The rule that does the work of a call: for a dispatcher, the body of the entry that it is given.
    pub fn body_for(&self, id: RuleId, args: &[Value]) -> RuleId {
        match (self.rule_field(id), args.first()) {
            (Some(field), Some(&Value::Entry(entry))) if self[id].is_dispatcher() => {
                field.bodies.get(entry).copied().unwrap_or(id)
            }
            _ => id,
        }
    }

    /// The `default` of the field that a rule is a part of, if that has one.
    pub fn default_body(&self, id: RuleId) -> Option<RuleId> {
        let owner = self[id].owner.as_ref()?;
        let table = &self[owner.table];
        self.find_rule(&format!("table.{}.{}", table.key, table.rules[owner.field].key))
    }

    /// The field that a rule is a part of.
    pub fn rule_field(&self, id: RuleId) -> Option<&RuleField> {
        self[id].owner.as_ref().map(|owner| &self[owner.table].rules[owner.field])
    }

    /// Every body of the field that `id` is a part of, its default included.
    pub fn bodies_of(&self, id: RuleId) -> impl Iterator<Item = (RuleId, &Rule)> {
        let field = |rule: &Rule| rule.owner.as_ref().map(|owner| (owner.table, owner.field));
        let wanted = field(&self[id]);
        let rules = (0..).map(RuleId).zip(self.written_rules());
        rules.filter(move |(_, rule)| rule.is_body() && field(rule) == wanted)
    }

    /// The field of this name that has `returns`, if `ty` is the entries of a table with one.
    pub fn find_rule_field(&self, ty: &Type, key: &str) -> Option<&RuleField> {
        let Type::Entry(table) = *ty else { return None };
        self[table].find_rule(key).map(|at| &self[table].rules[at])
    }
}
