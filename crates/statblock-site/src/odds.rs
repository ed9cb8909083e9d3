//! The odds of a rule for as many settings as its budget allows, each distinct answer kept once.
//!
//! The dials that are subjects are gone through whole, once for each *row* of the other dials'
//! settings. Rows that stray least from the first settings come first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use indexmap::IndexSet;
use statblock_core::model::{Pack, RuleId, Value};
use statblock_core::text::counted;

use super::Medium;
use super::answer::Answer;
use super::dials::{Dial, Dials, Role, Setting};
use statblock_inspect::{Coverage, Domain, Effort, EntryOdds, Inputs, is_helper};

/// The steps that each outcome of a new answer counts for, which bounds the memory that is kept.
const STEPS_TO_KEEP: usize = 40;

/// The rows that turn just one dial, by at most this many settings, get this many times the steps,
/// so that even a costly rule has every switch and a short curve.
const BASIC_SETTINGS: usize = 10;
const BASIC_STRETCH: usize = 3;
/// Those that turn it by one get more still, so that no dial is left without a choice.
const FIRST_STRETCH: usize = 8;

/// A served page only has to find an input to open on, as the server answers for the rest.
const SERVED: Effort = Effort { calls: 512, steps: 1_000_000 };

/// A helper, which few will read, gets one part in this many of the usual effort.
const HELPER_SHARE: usize = 8;

/// An answer that tells this many things is as good to open on as any.
const FULL_ANSWER: usize = 12;

/// The answers for one rule.
pub struct RuleOdds<'p> {
    /// The dials, with the settings that have answers.
    pub dials: Dials<'p>,
    /// For each row, the position of each dial's setting, which for a subject is 0; and for each
    /// combination of subjects the position of its answer, unless it was too much work.
    pub rows: Vec<(Vec<usize>, Vec<Option<usize>>)>,
    /// The distinct answers.
    pub answers: IndexSet<Answer>,
}

/// The position of an answer, and the calls that have it.
pub type Case = (usize, Vec<Vec<Value>>);

/// One call that has an answer.
pub struct Call {
    /// The position of each dial's setting.
    pub positions: Vec<usize>,
    pub answer: usize,
}

impl<'p> RuleOdds<'p> {
    pub fn of(pack: &'p Pack, rule: RuleId, medium: Medium) -> Self {
        let effort = effort(pack, rule, medium);
        let mut odds =
            Self { dials: Dials::of(pack, rule), rows: Vec::new(), answers: IndexSet::new() };
        if odds.dials.all.iter().any(|dial| dial.settings.is_empty()) {
            return odds;
        }
        odds.thin_subjects(effort.calls);
        let (width, count) = (odds.width(), odds.dials.all.len());
        let mut entry_odds = EntryOdds::new(pack, rule, effort.steps_per_call());
        let mut kept = 0;
        let mut waiting = BinaryHeap::from([Reverse((1, vec![0; count]))]);
        while let Some(Reverse((_, row))) = waiting.pop()
            && (odds.rows.len() + 1) * width <= effort.calls.max(width)
        {
            let turned: Vec<usize> = row.iter().copied().filter(|&position| position > 0).collect();
            let stretch = match (medium, &turned[..]) {
                (Medium::Files, [1]) => FIRST_STRETCH,
                (Medium::Files, [..=BASIC_SETTINGS]) => BASIC_STRETCH,
                _ => 1,
            };
            let mut picks = Vec::with_capacity(width);
            while picks.len() < width && entry_odds.spent() + kept <= effort.steps * stretch {
                let args = odds.dials.arguments(&odds.settings(&odds.positions(&row, picks.len())));
                let answer = Answer::of_call(pack, &mut entry_odds, &pack[rule].returns, &args);
                picks.push(answer.ok().map(|answer| {
                    let size = answer.size();
                    let (pick, is_new) = odds.answers.insert_full(answer);
                    kept += usize::from(is_new) * size * STEPS_TO_KEEP;
                    pick
                }));
            }
            if picks.len() < width && !odds.rows.is_empty() {
                continue;
            }
            picks.resize(width, None);
            let next =
                odds.next_rows(&row).filter(|row| medium == Medium::Files || odds.is_usual(row));
            waiting.extend(next.map(|row| Reverse((distance(&row), row))));
            odds.rows.push((row, picks));
        }
        let used = odds.rows.iter().flat_map(|(_, picks)| picks).flatten().max();
        odds.answers.truncate(used.map_or(0, |last| last + 1));
        for (at, dial) in
            odds.dials.all.iter_mut().enumerate().filter(|(_, it)| it.role != Role::Subject)
        {
            let reached = odds.rows.iter().map(|(row, _)| row[at] + 1).max().unwrap_or(1);
            dial.is_open |= reached < dial.settings.len();
            dial.settings.truncate(reached);
        }
        odds
    }

    /// Halves the largest subjects until they have at most `most` combinations.
    fn thin_subjects(&mut self, most: usize) {
        while self.width() > most.max(1) {
            let subjects = self.dials.all.iter_mut().filter(|dial| dial.role == Role::Subject);
            let Some(dial) = subjects.max_by_key(|dial| dial.settings.len()) else { return };
            dial.settings = dial.settings.iter().step_by(2).cloned().collect();
            dial.is_open = true;
        }
    }

    /// How many combinations the subjects have.
    fn width(&self) -> usize {
        let subjects = self.dials.all.iter().filter(|dial| dial.role == Role::Subject);
        subjects.fold(1, |width, dial| width.saturating_mul(dial.settings.len()))
    }

    /// The rows that turn one dial a step further. Each row follows from just one other.
    fn next_rows(&self, row: &[usize]) -> impl Iterator<Item = Vec<usize>> {
        let last_turned = row.iter().rposition(|&position| position > 0).unwrap_or(0);
        let dials = self.dials.all.iter().enumerate().skip(last_turned);
        dials
            .filter(|(at, dial)| dial.role != Role::Subject && row[*at] + 1 < dial.settings.len())
            .map(|(at, _)| {
                let mut next = row.to_vec();
                next[at] += 1;
                next
            })
    }

    /// A row with its subjects set to one combination, in which the last varies fastest.
    fn positions(&self, row: &[usize], mut combination: usize) -> Vec<usize> {
        let mut positions = row.to_vec();
        for (position, dial) in positions.iter_mut().zip(&self.dials.all).rev() {
            if dial.role == Role::Subject {
                (*position, combination) =
                    (combination % dial.settings.len(), combination / dial.settings.len());
            }
        }
        positions
    }

    pub fn settings(&self, positions: &[usize]) -> Vec<Setting> {
        self.dials.all.iter().zip(positions).map(|(dial, &at)| dial.settings[at].clone()).collect()
    }

    /// Whether every dial that has a usual setting has that.
    fn is_usual(&self, row: &[usize]) -> bool {
        self.dials.all.iter().zip(row).all(|(dial, &at)| at == 0 || dial.role != Role::Usual)
    }

    /// The usual calls that have answers.
    fn usual_calls(&self) -> impl Iterator<Item = Call> {
        self.rows.iter().filter(|(row, _)| self.is_usual(row)).flat_map(move |(row, picks)| {
            let picks = picks.iter().enumerate();
            picks.filter_map(move |(at, pick)| {
                Some(Call { answer: (*pick)?, positions: self.positions(row, at) })
            })
        })
    }

    /// The call that the page opens on: a usual one, and of those the first with much to show.
    pub fn opening(&self) -> Option<Call> {
        self.usual_calls().min_by_key(|call| {
            let answer = &self.answers[call.answer];
            (Reverse(answer.size().min(FULL_ANSWER)), answer.is_dull())
        })
    }

    /// The usual calls by answer, with a value for each dial; and those values as inputs. Unless
    /// every combination of the guessed dials was tried, only the first of them varies.
    pub fn cases(&self) -> (Inputs, Vec<Case>) {
        let dials = &self.dials.all;
        let guessed: Vec<usize> =
            (0..dials.len()).filter(|&at| dials[at].role == Role::Guessed).collect();
        let whole = guessed
            .iter()
            .fold(self.width(), |count, &at| count.saturating_mul(dials[at].settings.len()));
        let mut calls: Vec<Call> = self.usual_calls().collect();
        if calls.len() < whole {
            calls.retain(|call| guessed.iter().skip(1).all(|&at| call.positions[at] == 0));
        }
        let value = |setting: Setting| setting.unwrap_or(Value::None);
        let mut cases: BTreeMap<usize, Vec<Vec<Value>>> = BTreeMap::new();
        for call in calls {
            let values = self.settings(&call.positions).into_iter().map(value).collect();
            cases.entry(call.answer).or_default().push(values);
        }
        let mut cases: Vec<Case> = cases.into_iter().collect();
        cases.sort_by_cached_key(|(_, calls)| calls.iter().min().cloned());
        let domain = |dial: &Dial| {
            let mut values: Vec<Value> = dial.settings.iter().cloned().map(value).collect();
            values.sort();
            let coverage = match dial.role {
                Role::Usual => Coverage::Usual,
                _ if dial.is_open => Coverage::Samples,
                _ => Coverage::All,
            };
            Domain { values, coverage }
        };
        (Inputs { rule: self.dials.rule, domains: dials.iter().map(domain).collect() }, cases)
    }

    /// Phrases for what has no odds.
    pub fn left_out(&self) -> Vec<String> {
        let dials = &self.dials.all;
        let open = dials.iter().filter(|dial| dial.is_open);
        let mut phrases: Vec<String> = open
            .map(|it| format!("all but {} of {}", counted(it.settings.len(), "value"), it.label))
            .collect();
        let calls = self.rows.len() * self.width();
        if calls
            < dials.iter().fold(1, |count: usize, dial| count.saturating_mul(dial.settings.len()))
        {
            phrases.push("some combinations of inputs".to_owned());
        }
        match self.rows.iter().flat_map(|(_, picks)| picks).filter(|pick| pick.is_none()).count() {
            0 => {}
            unfinished => phrases
                .push(format!("{unfinished} of {}, as too much work", counted(calls, "call"))),
        }
        phrases
    }
}

fn effort(pack: &Pack, rule: RuleId, medium: Medium) -> Effort {
    let Effort { calls, steps } =
        if medium == Medium::Files { Effort::for_readers(pack, rule) } else { return SERVED };
    let share = if is_helper(&pack[rule]) { HELPER_SHARE } else { 1 };
    Effort { calls: calls / share, steps: steps / share }
}

/// How far a row strays. A product lets one dial go far, and several go a little way together.
fn distance(row: &[usize]) -> usize {
    row.iter().fold(1, |distance, position| distance.saturating_mul(position + 1))
}
