//! The checked model of a pack, which every later stage reads.
//!
//! Definitions and entries are ordered by key, fields and enum values as declared, so nothing
//! here depends on the names or order of files but the spans.
//!
//! # Stability
//!
//! A build script's own checks can rely on [`Pack`], [`Model::column`], [`Typed::view`], the
//! variants of [`View`], the `value` and `span` that a column gives, and the `key` and
//! `span` of each definition. `View` may gain variants.
//! Every other item here is unstable, and any release may change it.

mod assets;
mod calls;
mod check;
mod collections;
mod dice;
mod expr;
mod extent;
mod history;
mod hold;
mod query;
mod rule;
mod rule_field;
mod rust;
mod schema;
#[cfg(feature = "serde")]
mod serialize;
mod text_pattern;
mod texts;
mod types;
mod value;
mod view;

pub use assets::{AssetFolder, Assets};
pub use check::*;
pub use collections::Collection;
pub use dice::dice_for_range;
pub use expr::{Arithmetic, Comparison, Expr, ExprKind, Fold, Logic};
pub use extent::{Exact, Extent, Interval, Storage, Trust};
pub use history::*;
pub use hold::Hold;
pub use query::{Query, QueryName};
pub use rule::{
    Binding, Body, Each, Local, LocalId, MatchRow, Outcome, Param, Pattern, Repeat, Row, RowHead,
    Rule, Source, Visibility,
};
pub use rule_field::{Owner, RuleField, RulePart};
pub use rust::{RustCode, RustField, RustOptions, Use, UsedPack};
pub use schema::{
    About, Alias, Const, Entry, Enum, Family, Field, Fields, Formula, FormulaRole, Membership,
    Struct, Table, Variant,
};
pub use statblock::{Chance, Dice, Keep, Rational, Rounding, Term};
pub use text_pattern::TextPattern;
pub use texts::{Locale, Message, Texts};
pub use types::{Bounds, FloatType, IntType, Type};
pub use value::{Float, Value};
pub use view::{Cell, Items, Record, Typed, View};

use crate::source::{LayerId, Sources, Span};

/// A model without errors: every entry has its values, every rule is proved and every check holds.
///
/// Only an [`Analysis`](crate::Analysis) makes one, and it can't be changed.
#[derive(Clone, Debug)]
pub struct Pack(Model);

impl Pack {
    pub(crate) fn proved(model: Model) -> Self {
        Self(model)
    }
}

impl std::ops::Deref for Pack {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.0
    }
}

/// The definitions of a pack, with its overlays applied and its names resolved.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The canonical name.
    pub name: String,
    /// Where that is written, unless it has a fault.
    pub name_span: Option<Span>,
    /// Its description.
    pub about: About,
    /// The names of the packs that went into it, by [`LayerId`]; its own is last.
    pub layers: Vec<String>,
    /// For each of those, the packs that it extends, directly or not.
    pub bases: Vec<Vec<LayerId>>,
    /// The packs among those whose Rust is generated elsewhere, bases first.
    pub uses: Vec<UsedPack>,
    /// Each place where one of the packs names another in `uses`.
    pub use_paths: Vec<Use>,
    /// The files that spans point into.
    pub sources: Sources,
    /// The aliases.
    pub aliases: Vec<Alias>,
    /// The enums.
    pub enums: Vec<Enum>,
    /// The structs.
    pub structs: Vec<Struct>,
    /// The tables, with their entries.
    pub tables: Vec<Table>,
    /// The families. What they make is among the entries of the tables.
    pub families: Vec<Family>,
    /// The constants.
    pub consts: Vec<Const>,
    /// The rules, with those that [fields of entries](RuleField) are made of.
    pub rules: Vec<Rule>,
    /// The author's own assertions.
    pub checks: Vec<Check>,
    /// Where the entries' values came from.
    pub history: History,
    /// The languages, and each `text` with its translations.
    pub texts: Texts,
    /// For each `under` and the pack that writes it, the folders that exist.
    pub assets: std::collections::BTreeMap<(LayerId, String), Vec<AssetFolder>>,
}

macro_rules! ids {
    ($($id:ident: $item:ident in $list:ident $(, $find:ident)?;)*) => {$(
        #[doc = concat!("A position in [`Model::", stringify!($list), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);

        impl std::ops::Index<$id> for Model {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }

        $(impl Model {
            #[doc = concat!("The [`", stringify!($item), "`] with this canonical key.")]
            pub fn $find(&self, key: &str) -> Option<$id> {
                self.$list.binary_search_by(|item| item.key.as_str().cmp(key)).ok().map($id)
            }
        })?
    )*};
}

ids! {
    AliasId: Alias in aliases, find_alias;
    EnumId: Enum in enums, find_enum;
    StructId: Struct in structs, find_struct;
    TableId: Table in tables, find_table;
    FamilyId: Family in families, find_family;
    ConstId: Const in consts, find_const;
    RuleId: Rule in rules;
}

impl Model {
    /// Whether the pack that `span` lies in is, or extends, the one that `other` lies in. A query
    /// lies in none, and knows them all.
    pub fn knows(&self, span: Span, other: Span) -> bool {
        let (Some(own), Some(other)) = (self.sources.layer(span), self.sources.layer(other)) else {
            return true;
        };
        own == other || self.bases[own.0].contains(&other)
    }

    /// The fields of a struct type, or of the entries of a table.
    pub fn fields(&self, ty: &Type) -> Option<&Fields> {
        match ty {
            Type::Struct(id) => Some(&self[*id].fields),
            Type::Entry(id) => Some(&self[*id].fields),
            _ => None,
        }
    }

    /// Whether a type is only the named fields of an enum's value.
    pub fn is_inline(&self, ty: &Type) -> bool {
        matches!(ty, Type::Struct(id) if self[*id].inline_in.is_some())
    }

    /// The circle of types that a struct or enum is in, if it contains itself.
    pub fn cycle(&self, ty: &Type) -> Option<usize> {
        match ty {
            Type::Struct(id) => self[*id].cycle,
            Type::Enum(id) => self[*id].cycle,
            _ => None,
        }
    }

    /// Whether a `held` is a reference in Rust, where it stands in a type of the circle `cycle`.
    pub fn is_referred(&self, held: &Type, cycle: Option<usize>) -> bool {
        cycle.is_some() && self.cycle(held) == cycle && !self.is_inline(held)
    }

    /// Whether a `member` of a type of the circle `cycle` is such a reference, or has one in place.
    pub fn has_referred(&self, member: &Type, cycle: Option<usize>) -> bool {
        cycle.is_some() && member.in_place().into_iter().any(|held| self.is_referred(held, cycle))
    }

    /// The type of each field of a struct or an entry, or of each part of a tuple or an array.
    pub fn part_types<'a>(&'a self, ty: &'a Type) -> Vec<&'a Type> {
        ty.positions()
            .unwrap_or_else(|| self.field_list(ty).iter().map(|field| &field.ty).collect())
    }

    /// The fields of a struct type or of a table's entries. Any other type has none.
    pub fn field_list(&self, ty: &Type) -> &[Field] {
        self.fields(ty).map_or(&[], |fields| fields)
    }
}
