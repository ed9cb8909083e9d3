//! Why a question was past its budget.

use std::fmt;

use crate::limits;
use crate::model::{Model, RuleId};

/// A question would take more steps than its budget has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooMuchWork {
    /// The steps that were allowed.
    pub budget: usize,
    /// What took most of them.
    pub burden: Burden,
}

/// The part of a question that took most of the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Burden {
    /// The rounds of this rule's `repeat`.
    Rounds(RuleId),
    /// The rerolls of this rule's `match`.
    Rerolls(RuleId),
    /// The `pick` of this rule.
    Picks(RuleId),
    /// Listing every list that may come up.
    Lists,
    /// One group of dice.
    Dice,
    /// Nothing but the number of different values.
    Values,
}

impl TooMuchWork {
    /// Advice that fits any question. [`Self::help`] has advice that fits this one.
    pub const HELP: &str = "ask about less at once: `.any`, `.count`, `.sum`, `.has` or `.len` \
        of a rule's list costs far less than the whole list, and small dice less than large ones";

    /// What took the work, and what an author can do about it.
    pub fn help(&self, model: &Model) -> String {
        match self.burden {
            Burden::Rounds(rule) => format!(
                "the work went into the `repeat` of `{}`; it grows with `at_most`, and with the \
                 values that the assigned names can have together",
                model[rule].key
            ),
            Burden::Rerolls(rule) => format!(
                "the work went into the rerolls of `{}`; it grows with the product of their counts",
                model[rule].key
            ),
            Burden::Picks(rule) => format!(
                "the work went into the `pick` of `{}`; `.has`, `.count` or `.len` of it costs \
                 less than the whole list, and so do fewer different weights",
                model[rule].key
            ),
            Burden::Lists => "the work went into listing every list; `.any`, `.count`, `.sum`, \
                `.has` or `.len` of a rule's list costs far less"
                .to_owned(),
            Burden::Dice => "the work went into the odds of each total of many or large dice; \
                `mean(…)` of them costs far less"
                .to_owned(),
            Burden::Values => "the work went into a great many different values; ask something \
                with fewer, or for the `mean(…)` of a sum"
                .to_owned(),
        }
    }
}

impl fmt::Display for TooMuchWork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, max) = (limits::ODDS_WORK.name, self.budget);
        write!(f, "working out these odds is past the `{name}` limit of {max}")
    }
}

impl std::error::Error for TooMuchWork {}
