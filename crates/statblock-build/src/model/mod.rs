//! The checked model of a pack, which every later stage reads.
//!
//! Definitions and entries are ordered by key, fields and enum values as declared, so nothing
//! here depends on the names or order of files but the spans.

mod chance;
mod dice;
mod display;
mod expr;
mod extent;
mod history;
mod rule;
mod schema;
mod types;
mod value;

pub use chance::Chance;
pub use dice::{Dice, DiceError, DiceTerm, Sign};
pub use expr::{Arithmetic, Comparison, Expr, ExprKind, Fold, Logic};
pub use extent::{Extent, Interval, Storage, Trust};
pub use history::{Action, Cause, History, Step, StepId};
pub use rule::{
    Binding, Body, Check, Claim, Each, Local, LocalId, MatchRow, OddsBound, Outcome, Param,
    Pattern, Query, Row, RowHead, Rule, Source,
};
pub use schema::{About, Const, Entry, Enum, Field, Fields, Struct, Table, Variant};
pub use types::{Bounds, FloatType, IntType, Type};
pub use value::{Float, Value};

use crate::source::Sources;

/// A pack with its overlays applied, its names resolved and its rules proved.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    /// The canonical name.
    pub name: String,
    /// Its description.
    pub about: About,
    /// The names of the packs that went into it, by [`LayerId`](crate::source::LayerId); its own is last.
    pub layers: Vec<String>,
    /// The files that spans point into.
    pub sources: Sources,
    /// The enums.
    pub enums: Vec<Enum>,
    /// The structs.
    pub structs: Vec<Struct>,
    /// The tables, with their entries.
    pub tables: Vec<Table>,
    /// The constants.
    pub consts: Vec<Const>,
    /// The rules.
    pub rules: Vec<Rule>,
    /// The author's own assertions.
    pub checks: Vec<Check>,
    /// Where the entries' values came from.
    pub history: History,
}

macro_rules! ids {
    ($($id:ident: $item:ident in $list:ident, $find:ident;)*) => {$(
        #[doc = concat!("A position in [`Pack::", stringify!($list), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);

        impl std::ops::Index<$id> for Pack {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }

        impl Pack {
            #[doc = concat!("The [`", stringify!($item), "`] with this canonical key.")]
            pub fn $find(&self, key: &str) -> Option<$id> {
                self.$list.binary_search_by(|item| item.key.as_str().cmp(key)).ok().map($id)
            }
        }
    )*};
}

ids! {
    EnumId: Enum in enums, find_enum;
    StructId: Struct in structs, find_struct;
    TableId: Table in tables, find_table;
    ConstId: Const in consts, find_const;
    RuleId: Rule in rules, find_rule;
}

impl Pack {
    /// The fields of a struct type, or of the entries of a table.
    pub fn fields(&self, ty: &Type) -> Option<&Fields> {
        match ty {
            Type::Struct(id) => Some(&self[*id].fields),
            Type::Entry(id) => Some(&self[*id].fields),
            _ => None,
        }
    }

    /// The same as a list, which for any other type is empty.
    pub fn field_list(&self, ty: &Type) -> &[Field] {
        self.fields(ty).map_or(&[], |fields| fields)
    }
}
