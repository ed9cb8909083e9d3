//! The author's own assertions.

use super::{About, Chance, Each, Expr, Local, Rational};
use crate::source::Span;

/// An assertion by the pack's author.
#[derive(Clone, Debug)]
pub struct Check {
    /// The canonical name.
    pub key: String,
    /// Where it is declared.
    pub span: Span,
    /// Its description.
    pub about: About,
    /// Every name that it binds.
    pub locals: Vec<Local>,
    /// What it is made once for each of. It is not random.
    pub from: Option<Each>,
    /// The condition under which it is made. It is not random.
    pub when: Option<Expr>,
    /// What its failure is.
    pub level: crate::diagnostic::Level,
    /// How its odds or mean are found.
    pub method: Method,
    /// What it asserts.
    pub claim: Claim,
}

/// A way to find odds. Each is less exact than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Method {
    /// Fractions.
    #[default]
    Exact,
    /// The same calculation in floating point, which is right to nine digits.
    Numeric,
    /// Counting seeded rolls.
    Estimate,
}

impl Method {
    /// All of them, most exact first.
    pub const ALL: [Self; 3] = [Self::Exact, Self::Numeric, Self::Estimate];

    /// What it is called in a check, in `--method` and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Numeric => "numeric",
            Self::Estimate => "estimate",
        }
    }
}

/// What a check asserts.
#[derive(Clone, Debug)]
pub enum Claim {
    /// A condition holds; if it is random, for every outcome.
    Require(Expr),
    /// The odds that a condition holds meet each bound, which is written at its span.
    Odds(Expr, Vec<(OddsBound, Chance, Span)>),
    /// The mean of a number meets each bound.
    Mean(Expr, Vec<(OddsBound, Rational, Span)>),
}

impl Claim {
    /// The condition or number that it is about.
    pub fn expr(&self) -> &Expr {
        let (Self::Require(expr) | Self::Odds(expr, _) | Self::Mean(expr, _)) = self;
        expr
    }
}

/// How a check bounds odds or a mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum OddsBound {
    Equals,
    AtLeast,
    AtMost,
}

impl OddsBound {
    /// The key that it is written with.
    pub fn key(self) -> &'static str {
        match self {
            Self::Equals => "equals",
            Self::AtLeast => "at_least",
            Self::AtMost => "at_most",
        }
    }
}

impl Check {
    /// Its outermost expressions, in order.
    pub fn exprs(&self) -> Vec<&Expr> {
        let from = self.from.as_ref().and_then(Each::expr);
        from.into_iter().chain(&self.when).chain([self.claim.expr()]).collect::<Vec<_>>()
    }
}
