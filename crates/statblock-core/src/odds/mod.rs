//! Exact odds of expressions and rules.
//!
//! Every expression has a distribution, made from those of its parts, so the work follows the
//! number of outcomes and not the number of paths. `distribution` has the arithmetic of distributions and
//! knows nothing of rules; `evaluate` gives each construct of the language its meaning in those terms.

mod answer;
mod budget;
mod distribution;
mod evaluate;
mod fraction;
mod route;

pub use answer::{Distribution, Explanation};
pub use budget::TooMuchWork;
pub use evaluate::Evaluator;
pub(crate) use evaluate::Scope;
pub use fraction::FractionText;
pub use route::{Route, RouteStep};
pub use statblock::Fraction;
