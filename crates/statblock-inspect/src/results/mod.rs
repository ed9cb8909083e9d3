//! What the calls of a rule give.

mod answer;
mod asker;
mod held;
mod own;
mod question;
mod reach;
mod yields;

pub use answer::{Answer, is_list};
pub use asker::Asker;
pub use held::{Held, Holdings, Outcomes, count_field, total};
pub use own::OwnOdds;
pub use reach::Reach;
pub use yields::{Source, Yields};
