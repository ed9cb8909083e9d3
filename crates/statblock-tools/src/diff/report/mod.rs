//! Comparisons as text, Markdown and JSON. The first two print one [`outline`].

mod changes;
pub mod json;
pub mod markdown;
mod odds;
mod outline;
pub mod text;

pub use outline::Length;
