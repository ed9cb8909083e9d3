//! Declarations and entries. Each `span` covers the declared name.

use super::{Bounds, RustField, RustOptions, StepId, Type, Value};
use crate::name::KeyIndex;
use crate::source::Span;

/// What the author says about a definition.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct About {
    /// The description.
    pub doc: Option<String>,
    /// The sources.
    pub cite: Vec<String>,
}

/// A name for a type with its bounds.
///
/// A [`Type`] never holds one. [`Bounds::alias`] tells where it was written.
#[derive(Clone, Debug)]
pub struct Alias {
    /// The canonical name.
    pub key: String,
    /// Where it is declared.
    pub span: Span,
    /// Its description.
    pub about: About,
    /// The type that it stands for.
    pub ty: Type,
    /// The limits of that type.
    pub bounds: Bounds,
    /// The user's own type for it in Rust.
    pub rust: Option<RustField>,
}

/// A declared enum.
#[derive(Clone, Debug)]
pub struct Enum {
    /// The canonical name.
    pub key: String,
    /// Where it is declared.
    pub span: Span,
    /// Its description.
    pub about: About,
    /// Its values, as declared.
    pub variants: Vec<Variant>,
    /// The positions of the values.
    pub index: KeyIndex,
    /// Its derives and attributes.
    pub rust: RustOptions,
    /// If it contains itself, a number that it shares with the other types of that circle.
    pub cycle: Option<usize>,
}

impl Enum {
    /// Whether no value has a payload.
    pub fn is_plain(&self) -> bool {
        self.variants.iter().all(|variant| variant.payload.is_none())
    }
}

/// One value of an enum.
#[derive(Clone, Debug)]
pub struct Variant {
    /// The canonical name.
    pub key: String,
    /// Where it is declared.
    pub span: Span,
    /// Its description.
    pub about: About,
    /// Former keys, in order of key.
    pub was: Vec<String>,
    /// The type of what it carries. Named fields are a struct that is [inline](Struct::inline_in).
    pub payload: Option<Type>,
    /// The limits that aliases give the payload.
    pub bounds: Bounds,
    /// Its fixed discriminant.
    pub number: Option<i128>,
}

/// A declared struct.
#[derive(Clone, Debug)]
pub struct Struct {
    /// The canonical name.
    pub key: String,
    /// Where it is declared.
    pub span: Span,
    /// Its description.
    pub about: About,
    /// Its fields.
    pub fields: Fields,
    /// Its derives and attributes.
    pub rust: RustOptions,
    /// The enum, if this is only the named fields of one of its values. Then it is no type of its own:
    /// nothing can name it, and its key is like `effect.bolt`.
    pub inline_in: Option<super::EnumId>,
    /// If it contains itself, a number that it shares with the other types of that circle.
    pub cycle: Option<usize>,
}

/// The fields of a struct or table, as declared.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    /// The fields.
    pub list: Vec<Field>,
    /// Their positions, by their names and their former names.
    pub index: KeyIndex,
}

impl std::ops::Deref for Fields {
    type Target = [Field];

    fn deref(&self) -> &[Field] {
        &self.list
    }
}

/// A field of a struct or table.
#[derive(Clone, Debug)]
pub struct Field {
    /// The canonical name.
    pub key: String,
    /// Where it is declared.
    pub span: Span,
    /// Its description.
    pub about: About,
    /// Its type.
    pub ty: Type,
    /// Its limits.
    pub bounds: Bounds,
    /// Its value when left out, which is the empty one for an option or collection that names none.
    pub default: Option<Value>,
    /// Where `default` or `value` is written, if it is.
    pub default_span: Option<Span>,
    /// Whether no two entries share a value. Such a field is a `bool`, integer, `char`, `str`,
    /// plain enum or reference, or an option of one; absent values don't count.
    pub unique: bool,
    /// How its default or value is worked out. Unless that reads nothing of the entry or struct,
    /// there is no [`default`](Self::default).
    pub formula: Option<Formula>,
    /// Former names, in order.
    pub was: Vec<String>,
    /// The user's own type for it in Rust.
    pub rust: Option<RustField>,
}

/// A field's `value`, or a `default` that takes a formula to work out.
#[derive(Clone, Debug)]
pub struct Formula {
    /// Which of the two it is.
    pub role: FormulaRole,
    /// Where it is written.
    pub span: Span,
    /// The expression without its `=`, or the TOML that has formulas inside.
    pub text: String,
}

/// Whether an entry may set a field that has a [`Formula`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormulaRole {
    /// It may.
    Default,
    /// It may not.
    Value,
}

impl Field {
    /// Whether every entry or struct must give it a value.
    pub fn is_required(&self) -> bool {
        self.default.is_none() && self.default_span.is_none()
    }

    /// Whether it has a `value`, so that nothing may set it.
    pub fn is_computed(&self) -> bool {
        self.formula.as_ref().is_some_and(|formula| formula.role == FormulaRole::Value)
    }

    /// Whether its value when left out is worked out anew for each entry or struct.
    pub fn varies(&self) -> bool {
        self.formula.is_some() && self.default.is_none()
    }
}

/// A declared table.
#[derive(Clone, Debug)]
pub struct Table {
    /// The canonical name.
    pub key: String,
    /// Where it is declared.
    pub span: Span,
    /// Its description.
    pub about: About,
    /// The fields of each entry.
    pub fields: Fields,
    /// The fields that hold rules, as declared. They are not among [`fields`](Self::fields).
    pub rules: Vec<super::RuleField>,
    /// Whether a running game may add and remove entries.
    pub is_open: bool,
    /// The entries, in order of key, without templates.
    pub entries: Vec<Entry>,
    /// The positions of the entries, by their keys and their former keys.
    pub index: KeyIndex,
    /// The keys of the templates, in order.
    pub templates: Vec<String>,
    /// Where each of those is defined.
    pub template_spans: Vec<Span>,
    /// The derives and attributes of its entries.
    pub rust: RustOptions,
    /// Those of its id.
    pub id_rust: RustOptions,
}

/// An entry with all its values.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The canonical key.
    pub key: String,
    /// Where it is defined.
    pub span: Span,
    /// Its description.
    pub about: About,
    /// Former keys, in order of key.
    pub was: Vec<String>,
    /// The key of the entry or template that it starts from.
    pub like: Option<String>,
    /// The keys that follow that one in its `like`, which apply on top of it in order.
    pub mixins: Vec<String>,
    /// How a family made it, unless it is written. Its `span` is then that of the family.
    pub family: Option<Membership>,
    /// A value for each field.
    pub values: Vec<Value>,
    /// For each field, the last step in its [`History`](super::History), unless it has the default.
    pub origins: Vec<Option<StepId>>,
}

/// A declared family, which makes an entry for each combination of some values.
#[derive(Clone, Debug)]
pub struct Family {
    /// The canonical name.
    pub key: String,
    /// Where it is declared.
    pub span: Span,
    /// Its description.
    pub about: About,
    /// The table that gets its entries.
    pub table: super::TableId,
    /// The names that its `each` binds.
    pub names: Vec<super::Local>,
}

/// The combination that a family made an entry for.
#[derive(Clone, Debug)]
pub struct Membership {
    /// The family.
    pub family: super::FamilyId,
    /// The value of each of its [names](Family::names).
    pub values: Vec<Value>,
}

/// A declared constant.
#[derive(Clone, Debug)]
pub struct Const {
    /// The canonical name.
    pub key: String,
    /// Where it is declared.
    pub span: Span,
    /// Its description.
    pub about: About,
    /// Its type.
    pub ty: Type,
    /// Its limits.
    pub bounds: Bounds,
    /// Its value.
    pub value: Value,
    /// Where that is last written, which may be in a patch.
    pub value_span: Span,
}
