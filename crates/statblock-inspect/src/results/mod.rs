//! What the calls of a rule give.

mod answer;
mod asker;
mod held;
mod question;
mod reach;
mod yields;

pub use answer::{Answer, Outcomes, is_list};
pub use asker::Asker;
pub use held::{Held, Holdings, count_field, total};
pub use reach::Reach;
pub use yields::{Source, Yields};
