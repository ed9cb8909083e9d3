//! The odds that the result of a call is, or holds, each entry.

use std::collections::{BTreeMap, BTreeSet};

use statblock_core::model::{Expr, ExprKind, Pack, Query, RuleId, TableId, Type, Value};
use statblock_core::odds::{Distribution, Evaluator, Fraction, FractionText, TooMuchWork};

use super::held::tells_counts;
use super::question::{Question, literal, node};
use super::{Dependencies, EntryId, Held, entries_in, types_in};

/// The steps after which listing every list gives way to asking about one entry at a time.
const WHOLE_LIST_STEPS: usize = 200_000;
/// The same once a call of the rule has had too many, which still does for a call with few.
const SHORT_LIST_STEPS: usize = 5_000;

/// Whether a value of `ty` can be or hold an entry.
pub fn can_hold_entries(pack: &Pack, ty: &Type) -> bool {
    types_in(pack, ty).iter().any(|ty| matches!(ty, Type::Entry(_)))
}

/// Whether `ty` is a list, or an option of one.
pub fn is_list(ty: &Type) -> bool {
    matches!(ty.required(), Type::List(_))
}

/// Works out what the calls of one rule hold.
pub struct EntryOdds<'p> {
    pack: &'p Pack,
    rule: RuleId,
    evaluator: Evaluator<'p>,
    budget: usize,
    /// Steps that refused questions had no time to spend.
    forfeited: usize,
    /// The steps that listing every list of a call may take.
    list_steps: usize,
    /// The tables that a result can hold entries of.
    tables: BTreeSet<TableId>,
    /// The entries that can reach a result other than as part of an argument.
    within_reach: BTreeSet<EntryId>,
}

impl<'p> EntryOdds<'p> {
    /// Ready for questions about `rule` that take up to `budget` steps each.
    pub fn new(pack: &'p Pack, rule: RuleId, budget: usize) -> Self {
        let table = |ty: &Type| if let Type::Entry(table) = ty { Some(*table) } else { None };
        let tables: BTreeSet<_> =
            types_in(pack, &pack[rule].returns).into_iter().filter_map(table).collect();
        let Dependencies { mut entries, tables: gone_through, fields, .. } =
            Dependencies::of(pack, rule);
        for table in gone_through {
            let positions = 0..pack[table].entries.len();
            entries.extend(positions.map(|position| EntryId { table, position }));
        }
        for (table, field) in fields {
            let ty = &pack[table].fields[field].ty;
            for entry in &pack[table].entries {
                entries.extend(entries_in(pack, &entry.values[field], ty));
            }
        }
        entries.retain(|entry| tables.contains(&entry.table));
        Self {
            pack,
            rule,
            evaluator: Evaluator::new(pack),
            budget,
            forfeited: 0,
            list_steps: WHOLE_LIST_STEPS,
            tables,
            within_reach: entries,
        }
    }

    /// The steps that all questions have taken. One that was refused counts for its whole budget.
    pub fn spent(&self) -> usize {
        self.evaluator.spent() + self.forfeited
    }

    /// Whether a call might yield `entry`, or else any entry, other than by handing it back.
    pub fn can_make(&self, entry: Option<EntryId>) -> bool {
        entry.map_or(!self.within_reach.is_empty(), |entry| self.within_reach.contains(&entry))
    }

    fn ask(
        &mut self,
        budget: usize,
        question: impl FnOnce(&mut Evaluator<'p>) -> Result<Distribution, TooMuchWork>,
    ) -> Result<Distribution, TooMuchWork> {
        let before = self.evaluator.spent();
        self.evaluator.set_budget(budget);
        question(&mut self.evaluator)
            .inspect_err(|_| self.forfeited += budget - (self.evaluator.spent() - before))
    }

    /// Every outcome of a call. After one call has had too many lists, others get less room.
    pub fn outcomes(&mut self, args: &[Value]) -> Result<Distribution, TooMuchWork> {
        let rule = self.rule;
        if !is_list(&self.pack[rule].returns) {
            return self.ask(self.budget, |evaluator| evaluator.call(rule, args));
        }
        self.ask(self.budget.min(self.list_steps), |evaluator| evaluator.call(rule, args))
            .inspect_err(|_| self.list_steps = SHORT_LIST_STEPS)
    }

    /// Every list that a call gives, if they are few enough to be worth listing.
    pub fn few_lists(&mut self, args: &[Value]) -> Result<Distribution, TooMuchWork> {
        let rule = self.rule;
        self.ask(self.budget.min(WHOLE_LIST_STEPS), |evaluator| evaluator.call(rule, args))
    }

    /// The lengths of the list that a call gives.
    pub fn lengths(&mut self, args: &[Value]) -> Result<Distribution, TooMuchWork> {
        let mut question = Question { pack: self.pack, locals: Vec::new() };
        let expr = question.of_content(self.call(args), Value::Int(0), &|_, list| {
            Some(node(ExprKind::Len(list.into()), Type::INT))
        });
        let query = Query::new(question.locals, expr.expect("a list has a length"));
        self.ask(self.budget, |evaluator| evaluator.query(&query))
    }

    /// Each entry that a call can yield, or just `only`, with its odds and quantity.
    pub fn held(
        &mut self,
        args: &[Value],
        only: Option<EntryId>,
    ) -> Result<BTreeMap<EntryId, Held>, TooMuchWork> {
        let (pack, ty) = (self.pack, &self.pack[self.rule].returns);
        match self.outcomes(args) {
            Ok(all) => Ok(Held::of_outcomes(pack, all.outcomes(), ty, only)),
            Err(_) if is_list(ty) => self.held_one_by_one(args, only),
            Err(refusal) => Err(refusal),
        }
    }

    /// The same for a call that has too many lists to go through.
    pub fn held_one_by_one(
        &mut self,
        args: &[Value],
        only: Option<EntryId>,
    ) -> Result<BTreeMap<EntryId, Held>, TooMuchWork> {
        let (pack, rule) = (self.pack, self.rule);
        let (mut found, ends_at) = (BTreeMap::new(), self.spent() + self.budget);
        let tells = tells_counts(pack, &pack[rule].returns);
        for entry in self.candidates(args, only) {
            let left = ends_at.saturating_sub(self.spent());
            let mut question = Question { pack, locals: Vec::new() };
            let Some(expr) = question.quantity(self.call(args), entry) else {
                let all = self.ask(left, |evaluator| evaluator.call(rule, args))?;
                return Ok(Held::of_outcomes(pack, all.outcomes(), &pack[rule].returns, only));
            };
            let query = Query::new(question.locals, expr);
            let counts = self.ask(left, |evaluator| evaluator.query(&query))?;
            let counts =
                counts.outcomes().iter().filter_map(|(count, odds)| Some((odds, count.as_int()?)));
            found.extend(Held::of_counts(counts.collect(), tells).map(|held| (entry, held)));
        }
        Ok(found)
    }

    /// The entries that a call might hold, or just `only`.
    fn candidates(&self, args: &[Value], only: Option<EntryId>) -> BTreeSet<EntryId> {
        if let Some(only) = only {
            return [only].into();
        }
        let given = args.iter().zip(&self.pack[self.rule].locals);
        let given = given.flat_map(|(arg, local)| entries_in(self.pack, arg, &local.ty));
        let given = given.filter(|entry| self.tables.contains(&entry.table));
        given.chain(self.within_reach.iter().copied()).collect()
    }

    /// The odds that some outcomes are or hold each entry.
    pub fn entries_of(&self, outcomes: &Distribution) -> BTreeMap<EntryId, Fraction> {
        let ty = &self.pack[self.rule].returns;
        let held = Held::of_outcomes(self.pack, outcomes.outcomes(), ty, None);
        held.into_iter().map(|(entry, held)| (entry, held.odds)).collect()
    }

    /// The same for a call, by asking `.any` of its list for each entry.
    pub fn one_by_one(
        &mut self,
        args: &[Value],
    ) -> Result<BTreeMap<EntryId, Fraction>, TooMuchWork> {
        let (pack, rule) = (self.pack, self.rule);
        let (mut found, ends_at) = (BTreeMap::new(), self.spent() + self.budget);
        for entry in self.candidates(args, None) {
            let left = ends_at.saturating_sub(self.spent());
            let mut question = Question { pack, locals: Vec::new() };
            let Some(expr) = question.holds(self.call(args), entry, 0) else {
                let outcomes = self.ask(left, |evaluator| evaluator.call(rule, args))?;
                return Ok(self.entries_of(&outcomes));
            };
            let query = Query::new(question.locals, expr);
            let odds =
                self.ask(left, |evaluator| evaluator.query(&query))?.odds(&Value::Bool(true));
            if !odds.is_zero() {
                found.insert(entry, odds);
            }
        }
        Ok(found)
    }

    fn call(&self, args: &[Value]) -> Expr {
        let rule = &self.pack[self.rule];
        let args =
            args.iter().zip(&rule.locals).map(|(arg, local)| literal(arg.clone(), &local.ty));
        node(ExprKind::Call(self.rule, args.collect()), rule.returns.clone())
    }
}
