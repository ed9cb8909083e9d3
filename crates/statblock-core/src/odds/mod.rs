//! The odds of expressions and rules: exact, numeric or estimated.
//!
//! Every expression has a distribution, made from those of its parts, so the work follows the
//! number of outcomes and not the number of paths. `distribution` has the arithmetic of
//! distributions and knows nothing of rules; `evaluate` gives each construct of the language its
//! meaning in those terms. Exact and numeric odds differ only in the kind of weight.

mod answer;
mod budget;
mod distribution;
mod evaluate;
mod evaluator;
mod figure;
mod fraction;
mod interval;
mod quantity;
mod referee;
mod refusal;
mod route;
mod shares;

pub use crate::model::Method;
pub use answer::{Distribution, Explanation};
pub(crate) use evaluate::Scope;
pub use evaluator::Evaluator;
pub use figure::Figure;
pub use fraction::FractionText;
pub use interval::Confidence;
pub(crate) use quantity::{Oracle, value_of};
pub use quantity::{Quantity, fraction_of};
pub(crate) use referee::Referee;
pub use refusal::{Burden, TooMuchWork};
pub use route::{Route, RouteStep};
pub use statblock::Fraction;
