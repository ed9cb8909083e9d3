//! The one printer: types, values, expressions, patterns, rules and checks as tagged [`Tokens`].
//!
//! The spelling is canonical: it has only the parentheses that it needs, and nothing that the
//! checker or prover inserted, so two rules that differ only in layout print alike.
//!
//! ```
//! use statblock_core::print::{Definition, Printer};
//! use statblock_core::{Analysis, load::Input};
//!
//! let toml = "pack = { name = 'game', format = 1 }
//!             const.bonus = { type = 'u8', value = 2 }
//!             rule.gold = { returns = 'u8', value = '(d6)+bonus' }";
//! let pack = Analysis::new(Input::in_memory(&[("pack.toml", toml)])).into_pack()?;
//!
//! let listing = Printer::new(&pack).rule(&pack.rules[0]);
//! let value = &listing.lines[0].value;
//! assert_eq!(value.to_string(), "1d6 + bonus");
//! let named: Vec<_> = value.iter().filter_map(|token| token.definition()).collect();
//! assert_eq!(named, [Definition::Const(pack.find_const("bonus").unwrap())]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chances;
mod expr;
mod pattern;
mod prose;
mod rule;
#[cfg(test)]
mod tests;
mod token;
mod value;

pub use chances::WrittenChances;
pub use rule::{Cell, ListedRow, Listing};
pub use token::{Definition, Token, TokenKind, Tokens};

use crate::model::{Local, LocalId, Model, Type, Value};
use crate::source::Span;

/// Prints the parts of a model, in the language's own syntax unless a method says otherwise.
#[derive(Clone, Copy)]
pub struct Printer<'m> {
    model: &'m Model,
    locals: &'m [Local],
    shows_defaults: bool,
    chances: Option<&'m WrittenChances<'m>>,
    /// Where what is being printed is written.
    origin: Option<Span>,
}

impl<'m> Printer<'m> {
    /// A printer that leaves out the fields that have their defaults, and gives chances as fractions.
    pub fn new(model: &'m Model) -> Self {
        Self { model, locals: &[], shows_defaults: false, chances: None, origin: None }
    }

    /// For the expressions and patterns of whatever has these locals.
    pub fn with_locals(self, locals: &'m [Local]) -> Self {
        Self { locals, ..self }
    }

    /// Prints every field of a struct.
    pub fn with_defaults(self) -> Self {
        Self { shows_defaults: true, ..self }
    }

    /// Prints chances as the author wrote them, like `55%` or `1 in 3`.
    pub fn with_chances(self, chances: &'m WrittenChances<'m>) -> Self {
        Self { chances: Some(chances), ..self }
    }

    /// For values that are written at or just after `origin`, which tells how their chances are.
    pub fn written_at(self, origin: Span) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// The name of a definition.
    pub fn name(self, definition: Definition) -> Tokens<'m> {
        Tokens::one(TokenKind::Name(definition), definition.key(self.model))
    }

    fn local(self, local: LocalId) -> Tokens<'m> {
        Tokens::one(TokenKind::Local(local), &self.locals[local.0].key)
    }

    /// The name of a field of the struct or table `owner`.
    fn field(self, owner: &Type, position: usize) -> Tokens<'m> {
        self.name(match *owner.required() {
            Type::Struct(id) => Definition::StructField(id, position),
            Type::Entry(id) => Definition::TableField(id, position),
            _ => return Tokens::number(position),
        })
    }
}

impl Model {
    /// A type as a schema spells it.
    pub fn type_text(&self, ty: &Type) -> String {
        Printer::new(self).ty(ty).to_string()
    }

    /// A value of type `ty` on one line, as an expression spells it, with every field.
    pub fn value_text(&self, value: &Value, ty: &Type) -> String {
        Printer::new(self).with_defaults().value(value, ty).to_string()
    }
}
