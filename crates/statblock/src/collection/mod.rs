//! Lists, sets and maps.
//!
//! A generic `const fn` can't turn a key into a number, so each set and map type is declared by a
//! macro for its one key type.

mod entry_set;
mod enum_set;
mod list;
mod literal;
mod map;

pub use enum_set::{SetIter, count_bits, set_iter};
pub use list::{List, ListIter};
pub use map::{I8Map, I16Map, I32Map, I64Map, StrMap, U8Map, U16Map, U32Map, U64Map};
