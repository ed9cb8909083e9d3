//! Exact odds of expressions and rules.
//!
//! Every expression has a distribution, made from those of its parts, so the work follows the
//! number of outcomes and not the number of paths. `exact` has the arithmetic of distributions and
//! knows nothing of rules; `walk` gives each construct of the language its meaning in those terms.

mod answer;
mod budget;
mod exact;
mod fraction;
mod route;
mod walk;

pub use answer::{Distribution, Explanation};
pub use budget::TooMuchWork;
pub use fraction::Fraction;
pub use route::{Route, RouteStep};
pub use walk::Evaluator;
pub(crate) use walk::Scope;
