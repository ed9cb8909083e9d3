//! The odds of one expression for each value of some names.

mod cases;
mod curves;
mod svg;
mod target;
mod text;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use statblock_core::diagnostic::Faults;
use statblock_core::limits::Limit;
use statblock_core::model::{Chance, Pack, Type, Value};
use statblock_core::odds::{FractionText, Quantity};
use statblock_core::query::{Approach, Asker, Unanswered};

use self::cases::Cases;
use super::Scenario;
use super::answer::{Answer, Question};
use super::cores::{Pool, Progress};
use super::expression::{self, Refusal};
use super::summary::Summary;
use super::tries::Tries;

pub use cases::Axis;
pub use curves::Curves;
pub use target::Target;

/// Roughly the bytes in the outcomes of all cases.
const SWEEP_SIZE: Limit = Limit { name: "sweep size", max: 512 << 20 };

/// A question that is ready to be asked in each of its cases.
pub struct Sweep<'p> {
    scenario: &'p Scenario,
    pack: &'p Pack,
    expression: String,
    /// The question, as it is in the first case.
    question: Question,
    cases: Cases,
    until: Option<Chance>,
    approach: Approach,
}

/// What a [`Sweep`] finds in one case.
struct Finding {
    answer: Answer,
    summary: Option<Summary>,
    tries: Option<Tries>,
}

/// Asks one case, given the values of its names.
type Ask<'a, T> = dyn Fn(&Question, &Asker, &[Value]) -> Result<T, Unanswered> + Sync + 'a;

impl<'p> Sweep<'p> {
    /// Checks `expression` for every value of the names in `axes`. With `until`, the question is how
    /// many tries it takes to hold with that confidence.
    ///
    /// # Errors
    /// If an expression has a fault, or there are no cases or too many.
    pub fn new(
        scenario: &'p Scenario,
        expression: &str,
        axes: &[Axis],
        until: Option<Chance>,
        approach: Approach,
    ) -> Result<Self, Refusal> {
        let pack = scenario.pack();
        let cases = Cases::of(pack, axes)?;
        let first = &groups(scenario, &cases)[0];
        let question = match variant(scenario, &cases, first, expression)? {
            Some((_, question)) => question,
            None => Question::new(pack, expression, &cases.names)?,
        };
        if until.is_some() {
            expression::expect_condition(pack, &question.query, "--until")?;
        }
        Ok(Self {
            scenario,
            pack,
            expression: expression.to_owned(),
            question,
            cases,
            until,
            approach,
        })
    }

    /// What is doubtful in the expression.
    pub fn warnings(&self) -> Faults {
        expression::warnings(&self.question.query)
    }

    /// Answers every case, each by the best method that it allows, on every core.
    ///
    /// # Errors
    /// The refusal of the first case that has one, or if the answers are too large.
    pub fn answer(self, progress: Progress) -> Result<Curves<'p>, Refusal> {
        let size = AtomicUsize::new(0);
        let findings = self.ask_each(progress, &|question, asker, names| {
            let answer = question.answer(asker, names)?;
            let outcomes = answer.distribution.outcomes().iter();
            let own: usize = outcomes
                .map(|(value, odds)| bytes(value) + odds.denominator().bits() as usize / 4)
                .sum();
            if size.fetch_add(own, Relaxed) + own > SWEEP_SIZE.max {
                let help =
                    "sweep fewer values, or ask something with fewer outcomes, like a condition";
                return Err(expression::limit_fault(
                    &question.query,
                    SWEEP_SIZE,
                    "the sweep",
                    help,
                )
                .into());
            }
            let odds = || answer.distribution.quantity(Quantity::Odds);
            let tries = self.until.map(|confidence| Tries::at(odds(), confidence, self.approach));
            Ok(Finding { summary: Summary::of(&answer.distribution), tries, answer })
        })?;
        Ok(Curves::new(self, findings))
    }

    fn ask_each<T: Send + Sync>(
        &self,
        progress: Progress,
        ask: &Ask<T>,
    ) -> Result<Vec<T>, Refusal> {
        let (groups, all) = (groups(self.scenario, &self.cases), self.cases.values.len());
        let done = AtomicU64::new(0);
        let in_group = |pool: Pool, group: &[usize]| {
            let variant = variant(self.scenario, &self.cases, group, &self.expression)?;
            let (pack, question) = variant
                .as_ref()
                .map_or((self.pack, &self.question), |(pack, question)| (pack, question));
            pool.in_order(group.len(), &|member| {
                let (case, cores) = (group[member], pool.for_one_of(all));
                let found = ask(
                    question,
                    &Asker::new(pack, self.approach, &cores),
                    &self.cases.values[case],
                );
                if all > 1 {
                    progress(done.fetch_add(1, Relaxed) + 1, all as u64);
                }
                found.map_err(|mut fault| {
                    if fault.message.starts_with("this expression") {
                        fault.message =
                            format!("with {}, {}", self.cases.text(pack, case), fault.message);
                    } else if !fault.message.starts_with("the sweep") {
                        fault.note(format!("this is with {}", self.cases.text(pack, case)));
                    }
                    expression::refuse(&question.query, *fault)
                })
            })
        };
        let found = Pool::with(progress, |pool| {
            pool.in_order(groups.len(), &|at| in_group(pool, &groups[at]))
        })?;
        let mut placed: Vec<Option<T>> = (0..all).map(|_| None).collect();
        for (case, answer) in groups.iter().flatten().zip(found.into_iter().flatten()) {
            placed[*case] = Some(answer);
        }
        Ok(placed.into_iter().flatten().collect())
    }

    fn ty(&self) -> &Type {
        self.question.ty()
    }
}

/// The cases, in groups for which `--set` makes the same pack.
fn groups(scenario: &Scenario, cases: &Cases) -> Vec<Vec<usize>> {
    let is_read: Vec<bool> =
        cases.names.iter().map(|name| scenario.varies_with(&name.key)).collect();
    let (mut groups, mut known) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (case, values) in cases.values.iter().enumerate() {
        let read: Vec<&Value> =
            values.iter().zip(&is_read).filter(|pair| *pair.1).map(|pair| pair.0).collect();
        let at = *known.entry(read).or_insert(groups.len());
        groups.resize(groups.len().max(at + 1), Vec::new());
        groups[at].push(case);
    }
    groups
}

/// The pack and the question of a group of cases, if `--set` gives it its own.
fn variant(
    scenario: &Scenario,
    cases: &Cases,
    group: &[usize],
    expression: &str,
) -> Result<Option<(Pack, Question)>, Refusal> {
    let names = cases.names_in(group);
    let in_case = |refusal| match refusal {
        Refusal::Expression(faults) => {
            let noted = faults.iter().map(|(fault, sources)| {
                let mut fault = fault.clone();
                fault.note(format!("this is with {}", cases.text(scenario.pack(), group[0])));
                Faults::new(vec![fault], sources.clone())
            });
            Refusal::Expression(noted.collect())
        }
        other => other,
    };
    let Some(pack) = scenario.in_case(&names).map_err(in_case)? else { return Ok(None) };
    let question =
        Question::new(&pack, expression, &names).map_err(|faults| in_case(faults.into()))?;
    Ok(Some((pack, question)))
}

/// Roughly what a value costs to keep and to print.
fn bytes(value: &Value) -> usize {
    128 + match value {
        Value::Struct(parts) | Value::List(parts) | Value::Set(parts) => {
            parts.iter().map(bytes).sum()
        }
        _ => 0,
    }
}
