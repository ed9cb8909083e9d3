//! Collecting faults so that one mistake is one error.

use std::collections::HashSet;

use super::{Code, Diagnostic, Level};
use crate::limits::{FAULTS, Limit, NAME_LENGTH};
use crate::name::{canonical, closest};
use crate::sort::CompactSort;
use crate::source::Span;

/// How many candidates "did you mean" may weigh in one run, so that many typos in a large table
/// don't take quadratic time.
const SUGGESTION_BUDGET: usize = 1_000_000;

/// Past this many patterns of excused names, all names are excused.
const MOST_PATTERNS: usize = 64;

/// With no near miss, this many choices or fewer are listed.
const LISTED_CHOICES: usize = 12;

/// The faults that have been found so far.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    diagnostics: Vec<Diagnostic>,
    excused: HashSet<String>,
    /// Lists of words. A name that has all the words of one, in order, is excused.
    excused_patterns: Vec<Vec<String>>,
    weighed: usize,
}

impl Diagnostics {
    /// A list with no faults that excuses the same names.
    #[must_use]
    pub fn with_same_excuses(&self) -> Self {
        let (excused, excused_patterns) = (self.excused.clone(), self.excused_patterns.clone());
        Self { diagnostics: Vec::new(), excused, excused_patterns, weighed: self.weighed }
    }

    /// Records a fault, and lends it back for details.
    pub fn push(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        if self.diagnostics.len() == FAULTS.max {
            self.diagnostics.push(Diagnostic::past_limit(
                FAULTS,
                diagnostic.span,
                "with this fault, the run",
            ));
        }
        // Past the limit, each fault takes the place of the one before.
        self.diagnostics.truncate(FAULTS.max + 1);
        self.diagnostics.push_mut(diagnostic)
    }

    /// Records a fault at `span`.
    pub fn add(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic::new(code, span, message))
    }

    /// Records that `what`, at `span`, is past a limit.
    pub fn past_limit(&mut self, limit: Limit, span: Span, what: &str) -> &mut Diagnostic {
        self.push(Diagnostic::past_limit(limit, span, what))
    }

    /// Records that `what` is given at `again` after being given at `first`.
    pub fn duplicate(&mut self, what: &str, again: Span, first: Span) -> &mut Diagnostic {
        self.add(Code::Duplicate, again, format!("{what} appears twice"))
            .label("again here")
            .related(first, "first here")
    }

    /// Notes that the definition of `name` was lost to a reported fault, so its uses add none.
    pub fn excuse(&mut self, name: &str) {
        self.excused.insert(canonical(name).into_owned());
    }

    /// Notes that a reported fault lost definitions whose names can't be told.
    pub fn excuse_all(&mut self) {
        self.excused_patterns = vec![Vec::new()];
    }

    /// Notes that a reported fault lost definitions whose names have these canonical words, in order.
    pub fn excuse_matching(&mut self, words: Vec<String>) {
        self.excused_patterns.push(words);
        if self.excused_patterns.len() > MOST_PATTERNS {
            self.excuse_all();
        }
    }

    /// Whether not finding `name` follows from a fault that is already reported.
    pub fn is_excused(&self, name: &str) -> bool {
        let key = canonical(name);
        let matches = |words: &Vec<String>| {
            words
                .iter()
                .try_fold(&*key, |rest, word| Some(rest.split_once(word.as_str())?.1))
                .is_some()
        };
        self.excused.contains(&*key) || self.excused_patterns.iter().any(matches)
    }

    /// Records that `name` is none of `choices`, unless that is excused, with the nearest of them
    /// as help. Returns that one.
    pub fn unknown<'a>(
        &mut self,
        code: Code,
        (name, span): (&str, Span),
        message: String,
        mut choices: impl Iterator<Item = &'a str>,
    ) -> Option<&'a str> {
        self.unknown_among(code, (name, span), message, &mut || choices.next())
    }

    /// The work of [`unknown`](Self::unknown), compiled once for all kinds of iterator.
    fn unknown_among<'a>(
        &mut self,
        code: Code,
        (name, span): (&str, Span),
        message: String,
        next_choice: &mut dyn FnMut() -> Option<&'a str>,
    ) -> Option<&'a str> {
        if code == Code::UnknownName && self.is_excused(name) {
            return None;
        }
        // Once the budget is spent, only short lists are weighed. Long names take longer.
        let cost = 1 + name.len().min(NAME_LENGTH.max).pow(2) / 256;
        let most = (SUGGESTION_BUDGET.saturating_sub(self.weighed) / cost).max(LISTED_CHOICES + 1);
        let choices = std::iter::from_fn(next_choice).take(most).collect::<Vec<_>>();
        self.weighed += choices.len() * cost;
        let nearest =
            (choices.len() < most).then(|| closest(name, choices.iter().copied())).flatten();
        let diagnostic = self.add(code, span, message);
        if let Some(nearest) = nearest {
            diagnostic.suggest(span, nearest);
        } else if (1..=LISTED_CHOICES).contains(&choices.len()) {
            diagnostic.help(format!("the choices are `{}`", choices.join("`, `")));
        }
        nearest
    }

    /// The fault that was recorded last, for more details.
    pub fn last(&mut self) -> Option<&mut Diagnostic> {
        self.diagnostics.last_mut()
    }

    /// Gives the latest fault at `span` this advice, in place of any that it has.
    pub fn advise(&mut self, span: Span, help: impl Into<String>) {
        if let Some(fault) = self.diagnostics.iter_mut().rfind(|fault| fault.span == span) {
            fault.help(help).fixes.clear();
        }
    }

    /// Takes over the faults of another report.
    pub fn absorb(&mut self, other: Self) {
        other.diagnostics.into_iter().for_each(|found| _ = self.push(found));
    }

    /// The faults so far, for more details.
    pub fn diagnostics_mut(&mut self) -> &mut Vec<Diagnostic> {
        &mut self.diagnostics
    }

    /// The faults so far.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether any fault is an error.
    pub fn has_errors(&self) -> bool {
        self.has_errors_after(0)
    }

    /// Whether any fault but the first `count` is an error.
    pub fn has_errors_after(&self, count: usize) -> bool {
        self.diagnostics.iter().skip(count).any(|diagnostic| diagnostic.level() == Level::Error)
    }

    /// The faults in order of place. A line that many entries inherit is reported once.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        let mut seen = HashSet::new();
        self.diagnostics.retain(|found| {
            // A repeated key is found by TOML's rules and again by ours, in other words.
            let words = (found.code != Code::Duplicate).then(|| found.message.clone());
            // Faults of formulas are moved to their entry, and differ in where they come from.
            let origin = found.related.first().filter(|_| words.is_some()).map(|related| related.0);
            seen.insert((found.span, found.code, words, origin))
        });
        self.diagnostics.compact_sort_by_key(|found| (found.span, found.code));
        self.diagnostics
    }
}
