//! Text to trees that keep their spans: TOML, and the small languages inside its strings.

mod build;
mod node;
mod recover;
mod text;

pub use node::{Kind, Node, Pair};
pub use recover::parse;
pub use text::Text;
