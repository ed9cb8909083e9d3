//! The inputs to try for a rule.

use std::collections::BTreeSet;

use num_integer::gcd;
use statblock_core::model::{Bounds, Interval, Pack, Param, RuleId, Type, Value};
use statblock_core::text::counted;

use super::samples::samples;
use super::{Dependencies, is_listable};

/// How much work one rule may take. Work is counted in the evaluator's steps and never timed, so
/// every machine tries the same inputs.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The most calls.
    pub calls: usize,
    /// The most steps in all of them.
    pub steps: usize,
}

impl Effort {
    /// What the site and `show` spend on a rule: more if it takes or goes through a large table.
    pub fn for_readers(pack: &Pack, id: RuleId) -> Self {
        let rule = &pack[id];
        let taken =
            rule.locals[..rule.params.len()].iter().filter_map(|it| match it.ty.required() {
                Type::Entry(table) => Some(*table),
                _ => None,
            });
        let tables = taken.chain(Dependencies::of(pack, id).tables);
        let entries = tables.map(|table| pack[table].entries.len()).max().unwrap_or(0);
        Self { calls: 8_192 + 16 * entries, steps: 20_000_000 + 4_000 * entries }
    }

    /// The most steps in one call, which leaves room for others if one is refused.
    pub fn steps_per_call(self) -> usize {
        self.steps / 4
    }

    /// How many calls fit, going by the steps that `run` spends on a few of `inputs`.
    fn affordable(self, inputs: &Inputs, mut run: impl FnMut(&[Value]) -> usize) -> usize {
        const PROBES: usize = 12;
        let (mut made, mut spent) = (0, 0);
        for args in inputs.scattered().take(PROBES) {
            (made, spent) = (made + 1, spent + run(&args));
            if spent > self.steps_per_call() {
                break;
            }
        }
        (self.steps / (1 + spent / made.max(1))).min(self.calls)
    }
}

/// Which values of a parameter are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Every one.
    All,
    /// Of the integers in this range, the ends and those at or beside a boundary.
    Boundaries(Interval),
    /// The simplest ones, and those that the pack holds.
    Samples,
    /// An even spread of this many, which were too many.
    Spread(usize),
    /// The usual one. The only value stands in for it, until [`with_usual`](super::with_usual).
    Usual,
}

/// The values to try for one parameter.
#[derive(Clone, Debug)]
pub struct Domain {
    /// The values, in ascending order.
    pub values: Vec<Value>,
    /// Which of all possible values they are.
    pub coverage: Coverage,
}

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
    pub fn at(pack: &Pack, rule: RuleId, boundaries: &BTreeSet<i128>) -> Self {
        let params = pack[rule].params.iter();
        let domain = |param: &Param| {
            Domain::of(pack, rule, &pack[rule].locals[param.local.0].ty, &param.bounds, boundaries)
        };
        Self { rule, domains: params.map(domain).collect() }
    }

    /// The same, but for the parameters that have a usual argument.
    pub fn usual(pack: &Pack, rule: RuleId, boundaries: &BTreeSet<i128>) -> Self {
        let mut inputs = Self::at(pack, rule, boundaries);
        for (domain, param) in inputs.domains.iter_mut().zip(&pack[rule].params) {
            if param.usual.is_some() {
                *domain = Domain { values: vec![Value::None], coverage: Coverage::Usual };
            }
        }
        inputs
    }

    /// A phrase for each parameter whose values had to be made up, as it has no usual one.
    pub fn assumed(&self, pack: &Pack) -> Vec<String> {
        let params = pack[self.rule].locals.iter().zip(&self.domains);
        let open = params.filter(|(it, domain)| {
            domain.coverage != Coverage::Usual && !is_listable(pack, &it.ty)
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
    pub fn fit(mut self, effort: Effort, run: impl FnMut(&[Value]) -> usize) -> Self {
        self.thin(effort.calls);
        if self.domains.iter().any(Domain::is_part) {
            let affordable = effort.affordable(&self, run);
            self.trim(affordable);
            self.fill(affordable);
        }
        self
    }

    /// Gives integer parameters all their values, narrowest first, up to `most` calls.
    fn fill(&mut self, most: usize) {
        let mut ranges: Vec<(usize, Interval)> = (self.domains.iter().enumerate())
            .filter_map(|(at, domain)| match domain.coverage {
                Coverage::Boundaries(range) => Some((at, range)),
                _ => None,
            })
            .collect();
        ranges.sort_by_key(|(_, range)| range.max - range.min);
        for (at, range) in ranges {
            let others = self.count() / self.domains[at].values.len();
            if others > 0 && range.max - range.min < (most / others) as i128 {
                let domain = &mut self.domains[at];
                domain.values.retain(|value| *value == Value::None);
                domain.values.extend((range.min..=range.max).map(Value::Int));
                domain.coverage = Coverage::All;
            }
        }
    }

    /// Halves the domains that were never whole, until there are at most `most` calls or those are
    /// small. Every entry at a few integers tells more than a few entries at many.
    fn trim(&mut self, most: usize) {
        const SMALL: usize = 6;
        while self.count() > most {
            let parts =
                self.domains.iter_mut().filter(|it| it.is_part() && it.values.len() > SMALL);
            let Some(largest) = parts.max_by_key(|domain| domain.values.len()) else { return };
            largest.halve();
        }
    }

    /// Halves the largest domains until there are at most `most` calls. Those that were never
    /// whole go first.
    pub fn thin(&mut self, most: usize) {
        self.trim(most);
        while self.count() > most.max(1) {
            let Some(largest) = self.domains.iter_mut().max_by_key(|it| it.values.len()) else {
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
    pub fn untried(&self, pack: &Pack) -> Vec<String> {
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

impl Domain {
    fn is_part(&self) -> bool {
        matches!(self.coverage, Coverage::Boundaries(_) | Coverage::Samples)
    }

    /// Keeps an even spread of half the values.
    fn halve(&mut self) {
        let (had, keep) = (self.values.len(), self.values.len().div_ceil(2));
        let spread = (0..keep).map(|at| at * (had - 1) / (keep - 1).max(1));
        self.values = spread.map(|at| self.values[at].clone()).collect();
        if self.coverage == Coverage::All {
            self.coverage = Coverage::Spread(had);
        }
    }

    /// The values for a parameter of `rule`, or for a field of one.
    pub fn of(
        pack: &Pack,
        rule: RuleId,
        ty: &Type,
        bounds: &Bounds,
        boundaries: &BTreeSet<i128>,
    ) -> Self {
        let all = |values| Self { values, coverage: Coverage::All };
        let mut domain = match ty.required() {
            Type::Bool => all(vec![Value::Bool(false), Value::Bool(true)]),
            Type::Entry(table) => all((0..pack[*table].entries.len()).map(Value::Entry).collect()),
            Type::Enum(id) if pack[*id].is_plain() => {
                all((0..pack[*id].variants.len()).map(|at| Value::Variant(at, None)).collect())
            }
            Type::Int(int) => Self::of_integers(bounds.narrow(int.range()), boundaries),
            other => Self {
                values: samples(pack, rule, other, boundaries).into_iter().collect(),
                coverage: Coverage::Samples,
            },
        };
        if ty.is_option() {
            domain.values.insert(0, Value::None);
        }
        domain
    }

    /// The ends of `range`, and its integers at and beside `boundaries`.
    pub fn of_integers(range: Interval, boundaries: &BTreeSet<i128>) -> Self {
        let beside = |&at: &i128| [at.saturating_sub(1), at, at.saturating_add(1)];
        let near = boundaries.iter().chain(&[0]).flat_map(beside).chain([range.min, range.max]);
        let tried: BTreeSet<i128> = near.filter(|&at| range.contains(at)).collect();
        let is_whole = tried.len() as i128 > range.max - range.min;
        Self {
            values: tried.into_iter().map(Value::Int).collect(),
            coverage: if is_whole { Coverage::All } else { Coverage::Boundaries(range) },
        }
    }
}
