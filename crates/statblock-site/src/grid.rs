//! The odds of a rule for as many settings as its budget allows, each distinct answer kept once.
//!
//! The dials that are subjects are gone through whole, once for each *row* of the other dials'
//! settings. Rows that stray least from the first settings come first. The rows at the usual
//! arguments come before all others and have a budget of their own, so that a served page, which
//! needs no others, says just what a written one does.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexSet;
use statblock_core::model::{Pack, RuleId};
use statblock_core::text::counted;
use statblock_inspect::{Answer, Asker, Effort, Reach, is_helper};

use super::dials::{Dials, Role, Setting};

/// The steps that each outcome of a new answer counts for, which bounds the memory that is kept.
const STEPS_TO_KEEP: usize = 40;

/// A *basic* row turns one dial by at most this many settings, or two dials by one.
const BASIC_SETTINGS: usize = 12;
/// Basic rows get this many times the steps, so that even a costly rule has every switch, every pair
/// of switches and a short curve.
const BASIC_STRETCH: usize = 16;
/// The same rows of a helper get this many times its steps.
const HELPER_STRETCH: usize = 4;

/// The position of each dial's setting, which for a subject is 0.
pub type Row = Vec<usize>;

/// The answers for one rule.
pub struct Grid<'p> {
    /// The dials. A subject has only the settings that are gone through.
    pub dials: Dials<'p>,
    /// Each row, and for each combination of subjects the position of its answer, unless that was
    /// too much work.
    pub rows: Vec<(Row, Vec<Option<usize>>)>,
    /// The distinct answers.
    pub answers: IndexSet<Answer>,
    asker: Asker<'p>,
    effort: Effort,
    stretch: usize,
    /// The rows that turn a dial from its usual setting, and follow from those that were tried.
    unusual: Vec<Row>,
}

/// One call that has an answer.
pub struct Call {
    /// The position of each dial's setting.
    pub positions: Vec<usize>,
    pub answer: usize,
}

impl<'p> Grid<'p> {
    /// The rows in which every dial that has a usual setting has that.
    pub fn usual(pack: &'p Pack, rule: RuleId) -> Self {
        let effort = Effort::for_readers(pack, rule);
        let mut grid = Self {
            dials: Dials::of(pack, rule),
            rows: Vec::new(),
            answers: IndexSet::new(),
            asker: Asker::new(pack, Reach::of(rule), effort.steps_per_call()),
            effort,
            stretch: if is_helper(&pack[rule]) { HELPER_STRETCH } else { BASIC_STRETCH },
            unusual: Vec::new(),
        };
        if grid.dials.all.iter().all(|dial| !dial.settings.is_empty()) {
            grid.dials.thin_subjects(effort.calls);
            grid.explore(vec![vec![0; grid.dials.all.len()]], true);
        }
        grid
    }

    /// Adds the rows at other arguments, and takes from each dial the settings that no row has.
    pub fn complete(&mut self) {
        let first = std::mem::take(&mut self.unusual);
        self.explore(first, false);
        let dials = self.dials.all.iter_mut().enumerate();
        for (at, dial) in dials.filter(|(_, dial)| dial.role != Role::Subject) {
            let reached = self.rows.iter().map(|(row, _)| row[at] + 1).max().unwrap_or(1);
            dial.is_open |= reached < dial.settings.len();
            dial.settings.truncate(reached);
        }
    }

    /// Works out the `first` rows and those that follow from them, within one budget.
    fn explore(&mut self, first: Vec<Row>, keeps_to_usual: bool) {
        let ranked = |row: Row| Reverse((!is_basic(&row), distance(&row), row));
        let mut waiting: BinaryHeap<_> = first.into_iter().map(ranked).collect();
        let (width, rows_before, spent_before) =
            (self.width(), self.rows.len(), self.asker.spent());
        let mut kept = 0;
        while let Some(Reverse((_, _, row))) = waiting.pop()
            && (self.rows.len() - rows_before + 1) * width <= self.effort.calls.max(width)
        {
            let steps = self.effort.steps * if is_basic(&row) { self.stretch } else { 1 };
            let (mut picks, known) = (Vec::with_capacity(width), self.answers.len());
            while picks.len() < width && self.asker.spent() - spent_before + kept <= steps {
                let args = self.dials.arguments(&self.settings(&self.positions(&row, picks.len())));
                picks.push(self.asker.answer(&args).ok().map(|answer| {
                    let size = answer.size();
                    let (pick, is_new) = self.answers.insert_full(answer);
                    kept += usize::from(is_new) * size * STEPS_TO_KEEP;
                    pick
                }));
            }
            if picks.len() < width && !self.rows.is_empty() {
                self.answers.truncate(known);
                break;
            }
            picks.resize(width, None);
            for next in self.next_rows(&row) {
                match keeps_to_usual && !self.is_usual(&next) {
                    true => self.unusual.push(next),
                    false => waiting.push(ranked(next)),
                }
            }
            self.rows.push((row, picks));
        }
    }

    /// How many combinations the subjects have.
    pub fn width(&self) -> usize {
        let subjects = self.dials.all.iter().filter(|dial| dial.role == Role::Subject);
        subjects.fold(1, |width, dial| width.saturating_mul(dial.settings.len()))
    }

    /// The rows that turn one dial a step further. Each row follows from just one other.
    fn next_rows(&self, row: &[usize]) -> Vec<Row> {
        let last_turned = row.iter().rposition(|&position| position > 0).unwrap_or(0);
        let dials = self.dials.all.iter().enumerate().skip(last_turned);
        let turnable = dials
            .filter(|(at, dial)| dial.role != Role::Subject && row[*at] + 1 < dial.settings.len());
        let turned = turnable.map(|(at, _)| {
            let mut next = row.to_vec();
            next[at] += 1;
            next
        });
        turned.collect()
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

    fn is_usual(&self, row: &[usize]) -> bool {
        self.dials.all.iter().zip(row).all(|(dial, &at)| at == 0 || dial.role != Role::Usual)
    }

    /// The calls that have answers.
    pub fn calls(&self) -> impl Iterator<Item = Call> {
        self.rows.iter().flat_map(move |(row, picks)| {
            picks.iter().enumerate().filter_map(move |(at, pick)| {
                Some(Call { answer: (*pick)?, positions: self.positions(row, at) })
            })
        })
    }

    /// Phrases for what has no odds.
    pub fn left_out(&self) -> Vec<String> {
        let dials = &self.dials.all;
        let mut phrases: Vec<String> = (dials.iter().filter(|dial| dial.is_open))
            .map(|dial| {
                format!("all but {} of {}", counted(dial.settings.len(), "value"), dial.label)
            })
            .collect();
        let calls = self.rows.len() * self.width();
        let all =
            dials.iter().fold(1, |count: usize, dial| count.saturating_mul(dial.settings.len()));
        if calls < all {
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

fn is_basic(row: &[usize]) -> bool {
    let turned: Vec<usize> = row.iter().copied().filter(|&position| position > 0).collect();
    matches!(turned[..], [] | [..=BASIC_SETTINGS] | [1, 1])
}

/// How far a row strays. A product lets one dial go far, and several go a little way together.
fn distance(row: &[usize]) -> usize {
    row.iter().fold(1, |distance, position| distance.saturating_mul(position + 1))
}
