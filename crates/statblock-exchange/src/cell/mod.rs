//! One cell of a sheet as a typed value, and back.

mod assemble;
mod content;
mod conversion;
mod fault;
mod names;
mod number;
mod parts;
mod print;
mod read;
mod scalar;
pub(super) mod text;
mod tree;
mod variants;

pub(super) use content::Content;
pub(super) use conversion::{KEPT_DIGITS, conversion};
pub use fault::Fault;
pub(super) use fault::{argument, quote};
pub(super) use names::{
    UniqueKeys, field_key, find_field, find_name, key_for, snake_case, spell_signs, table_keys,
};
pub use number::Mark;
pub(super) use number::{EXACT_DIGITS, Numeral, significant_digits};
pub(super) use parts::{Part, Step, find_part, map_value};
pub use print::print;
pub(super) use print::print_as_written;
pub use read::Reader;
pub(super) use read::words;
pub(super) use scalar::{chance, dice, truth};
pub use text::guard;
pub(super) use variants::{Sort, TAGS};

pub(super) use statblock_edit::{Literal, toml_key};
