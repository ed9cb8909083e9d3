//! The odds of a rule for as many inputs as its budget allows, each distinct answer kept once.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use statblock_build::eval::Fraction;
use statblock_build::model::{Pack, RuleId, Type, Value};
use statblock_build::project::counted;

use crate::survey::{
    Calls, Effort, EntryId, Holdings, Inputs, Reads, boundaries, can_hold_entries, is_list,
};

/// The budget of any rule.
const LEAST: Effort = Effort { calls: 8_192, steps: 8_000_000 };

/// What a rule gets besides, for each entry of the largest table that it takes or goes through.
const PER_ENTRY: Effort = Effort { calls: 16, steps: 2_000 };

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
    pub answers: Vec<(Rc<Answer>, Vec<usize>)>,
}

impl RuleOdds {
    pub fn of(pack: &Pack, rule: RuleId) -> Self {
        let effort = effort(pack, rule);
        let holdings = Holdings::new(pack, rule, effort.steps_per_call());
        let mut asker = Asker { pack, returns: &pack[rule].returns, holdings };
        let inputs = Inputs::at(pack, rule, &boundaries(pack, rule)).fit(effort, |args| {
            let before = asker.holdings.spent();
            asker.answer(args);
            asker.holdings.spent() - before
        });

        let ends_at = asker.holdings.spent() + effort.steps;
        let mut known: HashMap<Rc<Answer>, usize> = HashMap::new();
        let mut answers: Vec<(Rc<Answer>, Vec<usize>)> = Vec::new();
        let mut picks = vec![None; inputs.count()];
        for (position, args) in inputs.calls().enumerate() {
            if asker.holdings.spent() > ends_at {
                break;
            }
            let Some(answer) = asker.answer(&args) else { continue };
            let pick = *known.entry(Rc::new(answer)).or_insert_with_key(|answer| {
                answers.push((Rc::clone(answer), Vec::new()));
                answers.len() - 1
            });
            answers[pick].1.push(position);
            picks[position] = Some(pick);
        }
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
        let mut phrases = self.inputs.untried(pack);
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
    let tables = taken.chain(Reads::of(pack, id).tables);
    let entries = tables.map(|table| pack[table].entries.len()).max().unwrap_or(0);
    Effort {
        calls: LEAST.calls + PER_ENTRY.calls * entries,
        steps: LEAST.steps + PER_ENTRY.steps * entries,
    }
}

struct Asker<'p> {
    pack: &'p Pack,
    returns: &'p Type,
    holdings: Holdings<'p>,
}

impl Asker<'_> {
    fn answer(&mut self, args: &[Value]) -> Option<Answer> {
        let mut answer = Answer::default();
        match self.holdings.outcomes(args) {
            Ok(found) => {
                answer.entries = self.holdings.entries_of(&found, None);
                answer.mean = found.mean();
                answer.lengths = is_list(self.returns).then(|| lengths(found.outcomes()));
                answer.outcomes = Some(found.outcomes().to_vec());
            }
            Err(_) if is_list(self.returns) => {
                answer.lengths = Some(self.holdings.lengths(args).ok()?.outcomes().to_vec());
                if can_hold_entries(self.pack, self.returns) {
                    answer.entries = self.holdings.entries(args, None).ok()?;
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
