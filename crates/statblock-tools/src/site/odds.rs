//! The odds of a rule for as many inputs as its budget allows, each distinct answer kept once.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use statblock_core::model::{Interval, Local, Pack, RuleId, Type, Value};
use statblock_core::odds::Fraction;
use statblock_core::stack::on_large_stack;
use statblock_core::text::counted;

use super::choices::Choices;
use super::wiki::words;
use crate::inspect::{
    Calls, Coverage, Dependencies, Domain, Effort, EntryId, EntryOdds, Inputs, can_hold_entries,
    is_list,
};

/// The budget of any rule.
const LEAST: Effort = Effort { calls: 8_192, steps: 20_000_000 };

/// What a rule gets besides, for each entry of the largest table that it takes or goes through.
const PER_ENTRY: Effort = Effort { calls: 16, steps: 4_000 };

/// The steps that each outcome of a new answer counts for, which bounds the memory that is kept.
const STEPS_TO_KEEP: usize = 40;

/// The rules that are worked on at once. Each reserves a large stack, and may need much memory.
const MOST_THREADS: usize = 2;

/// Values with their odds, in ascending order of value.
pub type Outcomes = Vec<(Value, Fraction)>;

/// What is known of the result of a call.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Answer {
    /// Every result, unless there are too many lists to go through.
    pub outcomes: Option<Outcomes>,
    /// Their mean, if they are integers.
    pub mean: Option<Fraction>,
    /// The lengths of a list.
    pub lengths: Option<Outcomes>,
    /// The odds that the result is or holds each entry.
    pub entries: BTreeMap<EntryId, Fraction>,
}

impl Answer {
    /// The result, if there is only one.
    pub fn certain(&self) -> Option<&Value> {
        match self.outcomes.as_deref()? {
            [(value, _)] => Some(value),
            _ => None,
        }
    }
}

/// The answers for one rule.
pub struct RuleOdds {
    /// The calls that were planned.
    pub inputs: Inputs,
    /// For each call, the position of its answer, unless it was too much work.
    pub picks: Vec<Option<usize>>,
    /// The distinct answers, each with the positions of its calls.
    pub answers: Vec<(Arc<Answer>, Vec<usize>)>,
}

impl RuleOdds {
    /// The answers for each rule, in order.
    pub fn of_all(pack: &Pack) -> Vec<Self> {
        let next = AtomicUsize::new(0);
        let work = || {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let rules = turns.take_while(|&rule| rule < pack.rules.len());
            on_large_stack(|| rules.map(|rule| Self::of(pack, RuleId(rule))).collect::<Vec<_>>())
        };
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let mut all = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..threads).filter_map(spawn).collect();
            let mut all = work();
            for other in others {
                all.extend(other.join().unwrap_or_else(|fault| panic::resume_unwind(fault)));
            }
            all
        });
        all.sort_by_key(|odds| odds.inputs.rule);
        all
    }

    fn of(pack: &Pack, rule: RuleId) -> Self {
        let effort = effort(pack, rule);
        let mut asker = Asker {
            pack,
            returns: &pack[rule].returns,
            entry_odds: EntryOdds::new(pack, rule, effort.steps_per_call()),
            steps: effort.steps,
            known: HashSet::new(),
            found: HashMap::new(),
        };
        let mut choices = Choices::new(pack, rule, effort.calls);
        if choices.inputs.count() > 0 && asker.ask_all(&choices.inputs) {
            while let Some(extension) = choices.propose(effort.calls)
                && asker.ask_all(&extension.calls)
            {
                choices.accept(extension);
            }
        }

        let inputs = choices.inputs;
        let mut positions = HashMap::new();
        let mut answers: Vec<(Arc<Answer>, Vec<usize>)> = Vec::new();
        let picks = inputs.calls().enumerate().map(|(call, args)| {
            let answer = asker.found.get(&args)?;
            let pick = *positions.entry(Arc::as_ptr(answer)).or_insert_with(|| {
                answers.push((Arc::clone(answer), Vec::new()));
                answers.len() - 1
            });
            answers[pick].1.push(call);
            Some(pick)
        });
        let picks = picks.collect();
        Self { inputs, picks, answers }
    }

    /// The calls that have any of these answers, the largest group first.
    pub fn calls_of(&self, answers: &[usize]) -> Vec<Calls> {
        let positions = answers.iter().flat_map(|&answer| &self.answers[answer].1);
        let calls: Vec<Vec<Value>> = positions.map(|&at| self.inputs.call(at)).collect();
        let mut merged = Calls::merge(calls.iter().map(Vec::as_slice));
        merged.sort_by_key(|calls| std::cmp::Reverse(calls.count()));
        merged
    }

    /// Phrases for what has no odds.
    pub fn left_out(&self, pack: &Pack) -> Vec<String> {
        let params = pack[self.inputs.rule].locals.iter().zip(&self.inputs.domains);
        let phrase = |(local, domain): (&Local, &Domain)| {
            let (name, kept) = (words(&local.key), counted(domain.values.len(), "value"));
            Some(match domain.coverage {
                Coverage::All => return None,
                Coverage::Boundaries(Interval { min, max }) => {
                    format!("all but {kept} of {name}, which runs from {min} to {max}")
                }
                Coverage::Samples => format!("all but {kept} of {name}"),
                Coverage::Spread(of) => format!("all but {kept} of {name}, which has {of}"),
            })
        };
        let mut phrases: Vec<String> = params.filter_map(phrase).collect();
        let unfinished = self.picks.iter().filter(|pick| pick.is_none()).count();
        if unfinished > 0 {
            let all = counted(self.picks.len(), "call");
            phrases.push(format!("{unfinished} of {all}, as too much work"));
        }
        phrases
    }
}

fn effort(pack: &Pack, id: RuleId) -> Effort {
    let rule = &pack[id];
    let taken = rule.locals[..rule.params.len()].iter().filter_map(|it| match it.ty.required() {
        Type::Entry(table) => Some(*table),
        _ => None,
    });
    let tables = taken.chain(Dependencies::of(pack, id).tables);
    let entries = tables.map(|table| pack[table].entries.len()).max().unwrap_or(0);
    Effort {
        calls: LEAST.calls + PER_ENTRY.calls * entries,
        steps: LEAST.steps + PER_ENTRY.steps * entries,
    }
}

struct Asker<'p> {
    pack: &'p Pack,
    returns: &'p Type,
    entry_odds: EntryOdds<'p>,
    /// The budget for all calls, less what their answers count for.
    steps: usize,
    known: HashSet<Arc<Answer>>,
    found: HashMap<Vec<Value>, Arc<Answer>>,
}

impl Asker<'_> {
    /// Answers each call, and tells whether the budget lasted.
    fn ask_all(&mut self, inputs: &Inputs) -> bool {
        for args in inputs.calls() {
            if self.entry_odds.spent() > self.steps {
                return false;
            }
            let Some(answer) = self.answer(&args) else { continue };
            let shared = self.known.get(&answer).cloned().unwrap_or_else(|| {
                let size = answer.entries.len() + answer.outcomes.as_ref().map_or(0, Vec::len);
                self.steps = self.steps.saturating_sub(size * STEPS_TO_KEEP);
                let new = Arc::new(answer);
                self.known.insert(Arc::clone(&new));
                new
            });
            self.found.insert(args, shared);
        }
        true
    }

    fn answer(&mut self, args: &[Value]) -> Option<Answer> {
        let mut answer = Answer::default();
        match self.entry_odds.outcomes(args) {
            Ok(found) => {
                answer.entries = self.entry_odds.entries_of(&found, None);
                answer.mean = found.mean();
                answer.lengths = is_list(self.returns).then(|| lengths(found.outcomes()));
                answer.outcomes = Some(found.outcomes().to_vec());
            }
            Err(_) if is_list(self.returns) => {
                answer.lengths = Some(self.entry_odds.lengths(args).ok()?.outcomes().to_vec());
                if can_hold_entries(self.pack, self.returns) {
                    answer.entries = self.entry_odds.entries(args, None).ok()?;
                }
            }
            Err(_) => return None,
        }
        Some(answer)
    }
}

fn lengths(lists: &[(Value, Fraction)]) -> Outcomes {
    let mut terms: BTreeMap<usize, Vec<&Fraction>> = BTreeMap::new();
    for (list, odds) in lists {
        terms.entry(list.elements().len()).or_default().push(odds);
    }
    let total =
        |(length, terms): (usize, Vec<_>)| (Value::Int(length as i128), terms.into_iter().sum());
    terms.into_iter().map(total).collect()
}
