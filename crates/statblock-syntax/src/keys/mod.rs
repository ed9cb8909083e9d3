//! The keys of the pack language: where each may stand, what it holds and what it means.
//!
//! The compiler refuses a key that is not here. Completion, hover, the JSON Schema and the manual's
//! reference are made from the same rows, so a new key is one row in `table.rs`.
//!
//! ```
//! use statblock_syntax::keys::{self, Holds};
//!
//! assert_eq!(keys::RULE.get("private").unwrap().holds, Holds::Bool);
//! assert!(keys::RULE.names(true).contains(&"remove"));
//! assert!(!keys::RULE.names(false).contains(&"remove"));
//! ```

// A row stays on one line.
#[rustfmt::skip]
mod table;

use std::fmt;

pub use table::*;

/// One kind of TOML table whose keys the language fixes, such as a rule.
pub struct Keys {
    /// What messages call such a table, like "a rule".
    pub what: &'static str,
    /// Where such a table stands, as a sentence of the manual.
    pub place: &'static str,
    /// The key that a plain string stands for, where one may be written in place of the table.
    pub shorthand: Option<&'static str>,
    groups: &'static [&'static [Key]],
}

/// One key of the language.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// How it is written.
    pub name: &'static str,
    /// What its value is.
    pub holds: Holds,
    /// What it means, in Markdown.
    pub doc: &'static str,
    /// When it must or may be given.
    pub presence: Presence,
}

/// When a key must or may be given. A patch needs no key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It may be left out.
    Optional,
    /// A definition must have it.
    Required,
    /// A definition must have exactly one of its table's alternatives.
    Alternative,
    /// It is optional, and a patch can't have it.
    NotInPatch,
    /// Only a patch can have it.
    OnlyInPatch,
}

/// What the value of a key is. "The declared type" is that of the field, constant or parameter
/// that the key belongs to, or of the value that an edit changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// A string that means nothing more to the language.
    Text,
    /// `true` or `false`.
    Bool,
    /// A whole number from the first of these to the second.
    Integer(i64, i64),
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A type.
    Type,
    /// The name of a table.
    TableName,
    /// A name, and perhaps a colon and a type.
    Declaration,
    /// `name = expression`, perhaps with a type after the name.
    Binding,
    /// `name = expression`, for a name that is bound already.
    Assignment,
    /// A pattern.
    Pattern,
    /// A collection, or the name of a type that stands for its values.
    Source,
    /// `name = source`, which binds each element of a collection in turn.
    Each,
    /// Text in which `{…}` is filled in.
    Template,
    /// A TOML value in which every string is an expression.
    Expression(Wanted),
    /// A value of the declared type.
    Value,
    /// An expression of the declared type that sees the fields of its entry.
    Formula,
    /// An exact number, or a formula for one.
    Number,
    /// A length, or a formula for one.
    Length,
    /// An entry or template of the table that the key is in.
    Parent,
    /// A dotted path of fields.
    FieldPath,
    /// Former names: one, a list, or a list under `add`.
    FormerNames,
    /// The fields of an entry, beside the keys of [`ENTRY`].
    Entry,
    /// Whatever may stand at the top of a file, as changes to what is inherited.
    Patches,
    /// A table with these keys, or its [shorthand](Keys::shorthand).
    Table(&'static Keys),
    /// A table whose keys are names of the author's choosing.
    Named(&'static Holds),
    /// An array.
    List(&'static Holds),
    /// An array, or one element alone.
    OneOrMany(&'static Holds),
    /// An array, which a patch may edit with the keys of [`NAMED_LIST_EDIT`].
    EditableList(&'static Holds),
}

/// The type that an expression must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Any that suits the definition.
    Any,
    /// `bool`.
    Bool,
    /// An integer.
    Integer,
    /// `chance`.
    Chance,
    /// The declared type.
    Declared,
    /// What the rule returns.
    Result,
    /// An element of the list that the rule returns.
    Element,
    /// What the rule returns, or an element of that if the rule has `pick`.
    Drawn,
}

impl Keys {
    /// Every key, whether of a definition or of a patch.
    pub fn all(&self) -> impl Iterator<Item = &'static Key> + use<> {
        self.groups.iter().copied().flatten()
    }

    /// The keys that a definition, or a patch of one, may have.
    pub fn allowed(&self, is_patch: bool) -> impl Iterator<Item = &'static Key> + use<> {
        let barred = if is_patch { Presence::NotInPatch } else { Presence::OnlyInPatch };
        self.all().filter(move |key| key.presence != barred)
    }

    /// The names of the keys that a definition, or a patch of one, may have.
    pub fn names(&self, is_patch: bool) -> Vec<&'static str> {
        self.allowed(is_patch).map(|key| key.name).collect()
    }

    /// The key called `name`, whether of a definition or of a patch.
    pub fn get(&self, name: &str) -> Option<&'static Key> {
        // Each key of each entry comes here, and in a build script adaptors are not optimised away.
        for group in self.groups {
            for key in *group {
                if key.name == name {
                    return Some(key);
                }
            }
        }
        None
    }
}

/// Each kind of table is one `static`, so its address tells it from the others.
impl PartialEq for Keys {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Keys {}

impl fmt::Debug for Keys {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.what)
    }
}
