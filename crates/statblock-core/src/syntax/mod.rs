//! Text to trees that keep their spans: TOML, and the small languages inside its strings.

mod ast;
mod document;
mod expression;
mod node;
mod pattern;
mod text;
mod token;

pub use ast::{Ast, AstKind, Member, Word};
pub use document::{parse, parse_all};
pub use node::{Kind, Node, Pair};
pub use pattern::PatternAst;
pub use text::Text;
pub use token::{integer, is_dice, is_kept_or_percentile};
