//! Calls of a rule in a reader's words, and links that set its selectors to them.

use statblock_core::model::{Local, Type, Value};

use super::address::Address;
use super::odds::RuleOdds;
use super::phrase::Phrase;
use super::wiki::{Wiki, words};
use crate::inspect::{Calls, Coverage, Inputs};

/// How much of a set of calls is spelled out.
#[derive(Clone, Copy)]
pub struct Detail {
    /// Groups of calls.
    pub groups: usize,
    /// Values of one parameter in a group.
    pub values: usize,
}

impl Wiki<'_> {
    /// A line like `depth: 5 to 9 · warded: no` for each group of calls with these answers.
    pub fn conditions(&self, odds: &RuleOdds, answers: &[usize], detail: Detail) -> Vec<Phrase> {
        let groups = odds.calls_of(answers);
        let (shown, rest) = groups.split_at(groups.len().min(detail.groups));
        let mut lines: Vec<Phrase> =
            shown.iter().map(|calls| self.condition(&odds.inputs, calls, detail)).collect();
        match rest.iter().map(Calls::count).sum() {
            0 => {}
            1 => lines.push(Phrase::plain("and 1 other input")),
            more => lines.push(Phrase::plain(format!("and {more} other inputs"))),
        }
        lines
    }

    fn condition(&self, inputs: &Inputs, calls: &Calls, detail: Detail) -> Phrase {
        let locals = &self.pack[inputs.rule].locals;
        let params = calls.values().iter().zip(&inputs.domains).zip(locals);
        let narrowed = params.filter(|((values, domain), _)| **values != domain.values);
        let parts = narrowed.map(|((values, _), local)| {
            let values = self.alternatives(values, &local.ty, detail.values);
            Phrase::plain(words(&local.key)).then(": ").and(values)
        });
        let whole = Phrase::joined(parts, " · ");
        if !whole.is_empty() || inputs.domains.is_empty() {
            whole
        } else if inputs.domains.iter().all(|domain| domain.coverage == Coverage::All) {
            Phrase::plain("any input")
        } else {
            Phrase::plain("any input that was tried")
        }
    }

    fn alternatives(&self, values: &[Value], ty: &Type, most: usize) -> Phrase {
        let are_neighbours =
            |a: &Value, b: &Value| a.as_int().zip(b.as_int()).is_some_and(|(a, b)| a + 1 == b);
        let runs: Vec<&[Value]> = values.chunk_by(are_neighbours).collect();
        let (named, rest) = runs.split_at(runs.len().min(most));
        let named = named.iter().map(|run| match run {
            [first, .., last] => self.phrase(first, ty).then(" to ").and(self.phrase(last, ty)),
            _ => self.phrase(&run[0], ty),
        });
        let named = Phrase::joined(named, ", ");
        match rest.iter().map(|run| run.len()).sum::<usize>() {
            0 => named,
            more => named.then(format!(" and {more} more")),
        }
    }

    /// The rule's page with its selectors set to the call at `position`.
    pub fn call_page(&self, inputs: &Inputs, position: usize) -> Address {
        let args = inputs.call(position);
        let settings = self.pack[inputs.rule].locals.iter().zip(&args);
        settings
            .fold(self.rule_page(inputs.rule), |page, (local, arg)| self.select(page, local, arg))
    }

    /// A rule's page with one more selector set.
    pub fn select(&self, page: Address, param: &Local, value: &Value) -> Address {
        page.with(&param.key, &self.pack.value_text(value, &param.ty))
    }
}
