//! The inputs to try for a rule. Every tool that calls a rule unasked chooses them here.

mod boundaries;
mod call_patterns;
mod domain;
mod effort;
mod omitted;
mod samples;
mod usual;

use std::collections::BTreeSet;

use num_integer::gcd;
use statblock_core::model::{Interval, Model, Param, RuleId, Value};
use statblock_core::text::counted;

pub use boundaries::boundaries;
pub use call_patterns::{Calls, call_text, spelt_call};
pub use domain::{Coverage, Domain};
pub use effort::Effort;
pub use omitted::with_omitted_arguments;
pub use usual::{is_helper, is_listable, usual_argument, usual_text, with_usual, with_usual_from};

/// The calls to try of one rule: every combination of its parameters' values.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// The rule.
    pub rule: RuleId,
    /// The values of each parameter.
    pub domains: Vec<Domain>,
}

impl Inputs {
    /// Every entry, enum value and truth value, and integers at and beside `boundaries`.
    pub fn at(pack: &Model, rule: RuleId, boundaries: &BTreeSet<i128>) -> Self {
        let params = pack[rule].params.iter();
        let domain = |param: &Param| {
            Domain::of(pack, rule, &pack[rule].locals[param.local.0].ty, &param.bounds, boundaries)
        };
        Self { rule, domains: params.map(domain).collect() }
    }

    /// The inputs of [`at`](Self::at), except that a parameter with a usual argument has only that.
    pub fn usual(pack: &Model, rule: RuleId, boundaries: &BTreeSet<i128>) -> Self {
        let mut inputs = Self::at(pack, rule, boundaries);
        for (domain, param) in inputs.domains.iter_mut().zip(&pack[rule].params) {
            if param.usual.is_some() {
                *domain = Domain { values: vec![Value::None], coverage: Coverage::Usual };
            }
        }
        inputs
    }

    /// At most `most` usual calls: all that there are, or else the boundaries and an even spread.
    pub fn at_most(pack: &Model, rule: RuleId, most: usize) -> Self {
        let mut inputs = Self::usual(pack, rule, &boundaries(pack, rule));
        inputs.thin(most);
        inputs.fill(most);
        inputs
    }

    /// The calls of [`at_most`](Self::at_most) for the rule of a field, on `entries` alone.
    pub fn at_most_on(pack: &Model, rule: RuleId, entries: &[usize], most: usize) -> Self {
        let bodies = pack.rule_field(rule).map_or(&[][..], |field| &field.bodies);
        let body = entries.first().and_then(|entry| bodies.get(*entry)).copied();
        let mut inputs = Self::usual(pack, rule, &boundaries(pack, body.unwrap_or(rule)));
        let values = entries.iter().copied().map(Value::Entry).collect();
        inputs.domains[0] = Domain { values, coverage: Coverage::All };
        inputs.thin(most);
        inputs.fill(most);
        inputs
    }

    /// Whether no value is left out, other than by keeping to a usual argument.
    pub fn is_complete(&self) -> bool {
        self.domains.iter().all(|domain| matches!(domain.coverage, Coverage::All | Coverage::Usual))
    }

    /// A phrase for each parameter whose values had to be made up, as it has no usual one.
    pub fn assumed(&self, pack: &Model) -> Vec<String> {
        let params = pack[self.rule].locals.iter().zip(&self.domains);
        let open = params.filter(|(local, domain)| {
            domain.coverage != Coverage::Usual && !is_listable(pack, &local.ty)
        });
        let phrases = open.map(|(local, Domain { values, coverage })| {
            let (name, integers) = (&local.key, || values.iter().filter_map(Value::as_int));
            match (integers().min().zip(integers().max()), coverage) {
                (Some((low, high)), Coverage::All) => format!("every {name} from {low} to {high}"),
                (Some((low, high)), _) => {
                    format!("{} of {name} from {low} to {high}", counted(values.len(), "value"))
                }
                (None, _) => format!("{} of {name}", counted(values.len(), "simple value")),
            }
        });
        phrases.collect()
    }

    /// Adds the other integers if `effort` allows, or drops values if it must. `run` makes one
    /// call, and gives the steps that it took.
    pub fn fit(mut self, effort: Effort, mut run: impl FnMut(&[Value]) -> usize) -> Self {
        self.thin(effort.calls);
        if self.domains.iter().any(Domain::is_part) {
            let affordable = self.affordable(effort, &mut run);
            self.trim(affordable);
            self.fill(affordable);
        }
        self
    }

    /// How many calls fit `effort`, going by the steps that `run` spends on a few of them.
    fn affordable(&self, effort: Effort, run: &mut dyn FnMut(&[Value]) -> usize) -> usize {
        const PROBES: usize = 12;
        let (mut made, mut spent) = (0, 0);
        for args in self.scattered().take(PROBES) {
            (made, spent) = (made + 1, spent + run(&args));
            if spent > effort.steps_per_call() {
                break;
            }
        }
        (effort.steps / (1 + spent / made.max(1))).min(effort.calls)
    }

    /// Gives integer parameters all their values, narrowest first, up to `most` calls.
    fn fill(&mut self, most: usize) {
        loop {
            let ranges = self.domains.iter().enumerate().filter_map(|(at, domain)| {
                let Coverage::Boundaries(range) = domain.coverage else { return None };
                Some((at, range))
            });
            let Some((at, range)) = ranges.min_by_key(|(_, range)| range.max - range.min) else {
                return;
            };
            let others = self.count() / self.domains[at].values.len().max(1);
            if others == 0 || range.max - range.min >= (most / others) as i128 {
                return;
            }
            let domain = &mut self.domains[at];
            domain.values.retain(|value| *value == Value::None);
            domain.values.extend((range.min..=range.max).map(Value::Int));
            domain.coverage = Coverage::All;
        }
    }

    /// Halves the domains that were never whole, until there are at most `most` calls or those are
    /// small. Every entry at a few integers tells more than a few entries at many.
    fn trim(&mut self, most: usize) {
        const SMALL: usize = 6;
        while self.count() > most {
            let parts = self
                .domains
                .iter_mut()
                .filter(|domain| domain.is_part() && domain.values.len() > SMALL);
            let Some(largest) = parts.max_by_key(|domain| domain.values.len()) else { return };
            largest.halve();
        }
    }

    /// Halves the largest domains until there are at most `most` calls. Those that were never
    /// whole go first.
    pub fn thin(&mut self, most: usize) {
        self.trim(most);
        while self.count() > most.max(1) {
            let Some(largest) = self.domains.iter_mut().max_by_key(|domain| domain.values.len())
            else {
                return;
            };
            largest.halve();
        }
    }

    /// The number of calls.
    pub fn count(&self) -> usize {
        self.domains.iter().fold(1, |count, domain| count.saturating_mul(domain.values.len()))
    }

    /// The arguments of the call at a position below [`count`](Self::count). The last parameter
    /// varies fastest.
    pub fn call(&self, mut position: usize) -> Vec<Value> {
        let mut args = vec![Value::None; self.domains.len()];
        for (arg, domain) in args.iter_mut().zip(&self.domains).rev() {
            *arg = domain.values[position % domain.values.len()].clone();
            position /= domain.values.len();
        }
        args
    }

    /// The arguments of each call, in an order whose every beginning is spread over them all.
    pub fn scattered(&self) -> impl Iterator<Item = Vec<Value>> {
        let count = self.count();
        // Strides of the golden ratio fall evenly, and one prime to the count meets every position.
        let stride = ((count as f64 * 0.618) as usize..)
            .find(|&stride| count == 0 || gcd(stride as u128, count as u128) == 1);
        let next = move |position: &usize| Some((position + stride?) % count.max(1));
        std::iter::successors(Some(0), next).take(count).map(|position| self.call(position))
    }

    /// A phrase for each parameter that has values left out, to follow "not tried:".
    pub fn untried(&self, pack: &Model) -> Vec<String> {
        let rule = &pack[self.rule];
        let phrase = |(param, domain): (&Param, &Domain)| {
            let (name, tried) = (&rule.locals[param.local.0].key, domain.values.len());
            Some(match domain.coverage {
                Coverage::All | Coverage::Usual => return None,
                Coverage::Boundaries(Interval { min, max }) => format!(
                    "{name} in {min}..={max}, except {tried} values at the ends and the boundaries \
                     that the rule names"
                ),
                Coverage::Samples => {
                    format!("{name}, except {tried} of the simplest values and those in the pack")
                }
                Coverage::Spread(of) => {
                    format!("{name}, except {tried} of its {of} values, evenly spread")
                }
            })
        };
        rule.params.iter().zip(&self.domains).filter_map(phrase).collect()
    }
}
