//! Text to trees that keep their spans: TOML, and the small languages inside its strings.

mod ast;
mod build;
mod expression;
mod node;
mod pattern;
mod recover;
mod skim;
mod tables;
mod text;
mod token;

pub use ast::{Ast, AstKind, Member, Word};
pub use node::{Kind, Node, Pair};
pub use pattern::PatternAst;
pub use recover::{parse, parse_all};
pub use text::Text;
pub use token::{integer, is_dice};
