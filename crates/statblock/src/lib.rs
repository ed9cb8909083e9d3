//! Run-time types for game content compiled by Statblock.
//!
//! A build script compiles a pack of TOML files, and [`include_pack!`] brings the result into a
//! module. The generated code stands on the types here: [`Dice`], [`Chance`], [`List`], [`StrMap`]
//! and, for all randomness, [`Roller`].
//!
//! ```
//! use statblock::{Dice, Roller};
//!
//! const FIREBALL: Dice = Dice::new(3, 6).plus(2);
//!
//! let mut lucky = statblock::from_fn(|n| n - 1);
//! assert_eq!(lucky.roll(FIREBALL), FIREBALL.max());
//! ```
//!
//! With no features the crate is `no_std`, allocates nothing and has no dependency.
//!
//! | Feature | Adds | Needs |
//! |---|---|---|
//! | `libm`, the default | `sqrt`, `ln`, `exp` and `pow` of floats in rules. | |
//! | `rand` | Every `rand_core` generator is a [`Roller`]. | |
//! | `serde` | Generated types serialize by key, so saves survive edits. | an allocator |
//! | `odds` | `odds`, the exact distribution of any closure's results. | `std` |
//! | `alloc` | `IdMap` and `IdSet`, and sets of entries can be collected at run time. | an allocator |

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "odds")]
extern crate std;

mod chance;
mod collection;
mod constant;
mod current;
mod dice;
mod id;
#[cfg(feature = "alloc")]
mod intern;
mod key;
pub mod math;
#[cfg(feature = "odds")]
mod odds;
mod parse;
mod rational;
mod roll;
mod save;
mod term;
mod text;
mod translated;

pub use chance::Chance;
pub use collection::{I8Map, I16Map, I32Map, I64Map, U8Map, U16Map, U32Map, U64Map};
pub use collection::{List, ListIter, SetIter, StrMap};
pub use dice::Dice;
pub use id::*;
pub use key::{UnknownKey, canonical_key};
#[cfg(feature = "odds")]
pub use odds::{Explorer, Fraction, OddsError, odds};
pub use parse::{ParseChanceError, ParseDiceError, ParseRationalError};
pub use rational::{Rational, Rounding};
pub use roll::{FromFn, Roller, from_fn};
pub use term::{Keep, Term};
pub use translated::{Language, Text};
// Rules call these by name, so they are at the root, but they are not for other use.
#[doc(hidden)]
pub use {
    constant::{nth, same_text, slice, truncate},
    roll::{Pick, Picks, Rest},
};

/// What this crate's macros expand to, and what the compiler shares with it. Not for other use.
#[doc(hidden)]
pub mod __private {
    pub use crate::collection::{count_bits, set_iter};
    pub use crate::constant::compare_text;
    pub use crate::current::Compiled;
    #[cfg(feature = "alloc")]
    pub use crate::intern::{intern, intern_set};
    pub use crate::key::{
        Index, debug_key, hash_constant_text, hash_number, hash_text, index_slots, parse_key,
    };
    pub use crate::parse::Decimal;
    pub use crate::roll::{Weights, guide_slots, shares};
    #[cfg(feature = "serde")]
    pub use {crate::save::support::*, serde};

    /// This crate under the name that generated code has for it.
    pub mod own_name {
        pub use crate as statblock;
    }
}

/// Includes the pack of this name, which the crate's build script has compiled.
///
/// ```ignore
/// pub mod crypt {
///     statblock::include_pack!("crypt");
/// }
/// ```
#[macro_export]
macro_rules! include_pack {
    ($name:tt $(,)?) => {
        // A glob, since one module may include several packs.
        #[allow(unused_imports, clippy::wildcard_imports)]
        use $crate::__private::own_name::*;
        ::core::include!(::core::concat!(
            ::core::env!("OUT_DIR", "add a build.rs that calls `statblock_build::build(\"data\")`"),
            "/",
            $crate::__pack_folder!($name),
            "/mod.rs"
        ));
    };
}

/// Declares the macro that gives a pack's folder, which can't be one of Windows' device names.
macro_rules! pack_folder {
    ($($device:tt)*) => {
        #[doc(hidden)]
        #[macro_export]
        macro_rules! __pack_folder {
            $(($device) => { ::core::concat!($device, "-pack") };)*
            ($name:literal) => { $name };
        }
    };
}

pack_folder! {
    "con" "prn" "aux" "nul"
    "com0" "com1" "com2" "com3" "com4" "com5" "com6" "com7" "com8" "com9" "com¹" "com²" "com³"
    "lpt0" "lpt1" "lpt2" "lpt3" "lpt4" "lpt5" "lpt6" "lpt7" "lpt8" "lpt9" "lpt¹" "lpt²" "lpt³"
}

// Generated code is the same whatever the features, so these two keep or drop items for it.

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ($($item:tt)*) => { $($item)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ($($item:tt)*) => {};
}

#[cfg(feature = "alloc")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_alloc {
    ($($item:tt)*) => { $($item)* };
}

#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_alloc {
    ($($item:tt)*) => {};
}
