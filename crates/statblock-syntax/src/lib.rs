//! Text to trees that keep their spans: TOML, and the small languages inside its strings.
//!
//! The API of this crate is unstable. It serves the other crates of Statblock, and any release may change it.

mod ast;
pub mod diagnostic;
mod document;
mod embedded;
mod expression;
pub mod keys;
pub mod limits;
pub mod name;
mod node;
pub mod outline;
mod pattern;
pub mod sort;
pub mod source;
pub mod text;
mod token;

pub use ast::{Ast, AstKind, Member, Word};
pub use document::{first_excess_token, parse, parse_sound};
pub use embedded::Text;
pub use node::{Kind, Node, Pair};
pub use pattern::PatternAst;
pub use token::{Class, Token, integer, is_dice, is_kept_or_percentile, tokens};
