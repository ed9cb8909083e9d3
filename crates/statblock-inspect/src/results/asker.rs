//! Working out the calls of one rule, within a budget.

use statblock_core::model::{Pack, Query, RuleId, Type, Value};
use statblock_core::odds::{Distribution, Evaluator, FractionText, TooMuchWork};

use super::answer::{Answer, is_list};
use super::held::{Held, Holdings, tells_counts};
use super::question;
use super::reach::Reach;
use crate::{EntryId, entries_in, types_in};

/// The steps after which listing every list gives way to asking about one entry at a time.
const WHOLE_LIST_STEPS: usize = 200_000;
/// The steps for listing lists once a call has had too many. They still do for a call with few.
const SHORT_LIST_STEPS: usize = 5_000;

/// One question about this many entries rules them all out, or else they are asked about further.
const SIFTED_TOGETHER: usize = 8;

/// Listing what a result has of those entries may take this many times the steps of that question.
const LISTED_TOGETHER_COST: usize = 4;

/// Once exact odds have been past a call's budget, later calls try them with one part in this many.
const EXACT_SHARE_AFTER_REFUSAL: usize = 32;

/// Works out the calls of one rule: exactly if the budget allows, and otherwise numerically.
pub struct Asker<'p> {
    pack: &'p Pack,
    rule: RuleId,
    reach: Reach,
    exact: Evaluator<'p>,
    numeric: Evaluator<'p>,
    /// The steps that one call may take.
    budget: usize,
    /// Steps that refused questions had no time to spend.
    forfeited: usize,
    /// The steps that listing every list of a call may take.
    list_steps: usize,
    /// Whether some question has been answered only numerically.
    has_needed_numeric: bool,
}

impl<'p> Asker<'p> {
    /// Ready for calls of the rule that has this `reach`, which take up to `budget` steps each.
    pub fn new(pack: &'p Pack, reach: Reach, budget: usize) -> Self {
        let mut numeric = Evaluator::new(pack);
        numeric.prefer_numeric();
        Self {
            pack,
            rule: reach.rule(),
            reach,
            exact: Evaluator::new(pack),
            numeric,
            budget,
            forfeited: 0,
            list_steps: WHOLE_LIST_STEPS,
            has_needed_numeric: false,
        }
    }

    /// The steps that all questions have taken. One that was refused counts for its whole budget.
    pub fn spent(&self) -> usize {
        self.exact.spent() + self.numeric.spent() + self.forfeited
    }

    /// The answer of a call. After one call has had too many lists, others get less room for them.
    ///
    /// # Errors
    /// If it is past the budget.
    pub fn answer(&mut self, args: &[Value]) -> Result<Answer, TooMuchWork> {
        self.listing_within(self.list_steps, args, None)
    }

    /// The answer of a call, with all its lists if they are few enough to be worth listing.
    ///
    /// # Errors
    /// If it is past the budget.
    pub fn answer_with_lists(&mut self, args: &[Value]) -> Result<Answer, TooMuchWork> {
        self.listing_within(WHOLE_LIST_STEPS, args, None)
    }

    /// The answer of a call without its lists, which is often far less work.
    ///
    /// # Errors
    /// If it is past the budget.
    pub fn answer_without_lists(&mut self, args: &[Value]) -> Result<Answer, TooMuchWork> {
        self.listing_within(0, args, None)
    }

    /// The answer of a call, with its lists only if they are very few.
    ///
    /// # Errors
    /// If it is past the budget.
    pub fn answer_briefly(&mut self, args: &[Value]) -> Result<Answer, TooMuchWork> {
        self.listing_within(SHORT_LIST_STEPS, args, None)
    }

    /// An answer that may leave out every entry but `only`, to save work.
    pub(super) fn answer_about(
        &mut self,
        args: &[Value],
        only: Option<EntryId>,
    ) -> Result<Answer, TooMuchWork> {
        self.listing_within(self.list_steps, args, only)
    }

    fn listing_within(
        &mut self,
        list_steps: usize,
        args: &[Value],
        only: Option<EntryId>,
    ) -> Result<Answer, TooMuchWork> {
        if !is_list(&self.pack[self.rule].returns) {
            return self.whole(self.budget, args);
        }
        if list_steps > 0 {
            self.exact.set_budget(self.budget.min(list_steps));
            match self.exact.call(self.rule, args) {
                Ok(lists) => return Ok(Answer::whole(&lists)),
                Err(_) => self.list_steps = SHORT_LIST_STEPS,
            }
        }
        // Exact work that fails has a budget of its own.
        let ends_at = self.spent() + self.budget + self.exact_steps(self.budget);
        let lengths = self.query(ends_at, &question::length(self.pack, self.rule, args))?;
        match self.holdings(ends_at, args, only)? {
            Some(holdings) => Ok(Answer::of_parts(&lengths, holdings)),
            None => self.whole(self.budget, args),
        }
    }

    fn whole(&mut self, steps: usize, args: &[Value]) -> Result<Answer, TooMuchWork> {
        let rule = self.rule;
        Ok(Answer::whole(&self.ask(steps, &|evaluator| evaluator.call(rule, args))?))
    }

    /// What a list holds, asked entry by entry, unless the language can't ask that of its type.
    fn holdings(
        &mut self,
        ends_at: usize,
        args: &[Value],
        only: Option<EntryId>,
    ) -> Result<Option<Holdings>, TooMuchWork> {
        let (pack, rule) = (self.pack, self.rule);
        let tells = tells_counts(pack, &pack[rule].returns);
        let candidates = only.map_or_else(|| self.candidates(args), |only| vec![only]);
        let tables = candidates.chunk_by(|a, b| a.table == b.table);
        let mut holdings = Holdings::new();
        for group in tables.flat_map(|of_table| of_table.chunks(SIFTED_TOGETHER)) {
            if group.len() > 2 {
                let Some(any) = question::holds(pack, rule, args, group) else { return Ok(None) };
                let before = self.spent();
                if self.query(ends_at, &any)?.odds(&Value::Bool(true)).is_zero() {
                    continue;
                }
                let steps = LISTED_TOGETHER_COST * (self.spent() - before);
                if let Some(found) = self.listed_together(steps, args, group) {
                    holdings.extend(found);
                    continue;
                }
            }
            for &entry in group {
                let held = if let Some(quantity) = question::quantity(pack, rule, args, entry) {
                    let found = self.query(ends_at, &quantity)?;
                    let counts = found.outcomes().iter();
                    let counts = counts.filter_map(|(count, odds)| Some((odds, count.as_int()?)));
                    Held::of_counts(counts.collect(), tells, found.method())
                } else if let Some(any) = question::holds(pack, rule, args, &[entry]) {
                    let found = self.query(ends_at, &any)?;
                    let odds = found.odds(&Value::Bool(true));
                    (!odds.is_zero()).then(|| Held { odds, count: None, method: found.method() })
                } else {
                    return Ok(None);
                };
                holdings.extend(held.map(|held| (entry, held)));
            }
        }
        Ok(Some(holdings))
    }

    /// What a list holds of a `group` of entries, from every part of it that has only those. The parts
    /// are few unless entries come again and again, and then `steps` run out.
    fn listed_together(
        &mut self,
        steps: usize,
        args: &[Value],
        group: &[EntryId],
    ) -> Option<Holdings> {
        let query = question::part_with(self.pack, self.rule, args, group)?;
        self.exact.set_budget(steps);
        let parts = Answer::whole(&self.exact.query(&query).ok()?);
        let mut holdings = parts.holdings(self.pack, &query.expr.ty).into_owned();
        holdings.retain(|(entry, _)| group.contains(entry));
        Some(holdings)
    }

    /// The entries that a call might hold, in order.
    fn candidates(&self, args: &[Value]) -> Vec<EntryId> {
        let (pack, rule) = (self.pack, &self.pack[self.rule]);
        let returned = types_in(pack, &rule.returns);
        let given = args.iter().zip(&rule.locals);
        let given = given.flat_map(|(arg, param)| entries_in(pack, arg, &param.ty));
        let mut candidates = match pack.body_for(self.rule, args) {
            body if body == self.rule => self.reach.entries(pack).clone(),
            body => Reach::of(body).entries(pack).clone(),
        };
        candidates.extend(given.filter(|entry| returned.contains(&&Type::Entry(entry.table))));
        candidates.into_iter().collect()
    }

    fn query(&mut self, ends_at: usize, query: &Query) -> Result<Distribution, TooMuchWork> {
        let steps = ends_at.saturating_sub(self.spent()).min(self.budget);
        self.ask(steps, &|evaluator| evaluator.query(query))
    }

    fn ask(
        &mut self,
        steps: usize,
        question: &dyn Fn(&mut Evaluator<'p>) -> Result<Distribution, TooMuchWork>,
    ) -> Result<Distribution, TooMuchWork> {
        self.exact.set_budget(self.exact_steps(steps));
        if let Ok(found) = question(&mut self.exact) {
            return Ok(found);
        }
        let before = self.numeric.spent();
        self.numeric.set_budget(steps);
        let found = question(&mut self.numeric);
        match found {
            Ok(_) => self.has_needed_numeric = true,
            Err(_) => self.forfeited += steps.saturating_sub(self.numeric.spent() - before),
        }
        found
    }

    /// The steps that exact work gets, of a question that has `steps`.
    fn exact_steps(&self, steps: usize) -> usize {
        if self.has_needed_numeric { steps / EXACT_SHARE_AFTER_REFUSAL } else { steps }
    }
}
