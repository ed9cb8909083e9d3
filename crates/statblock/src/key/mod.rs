//! Finding ids and enum values by their keys, and entries by their unique fields.

mod index;
mod open;
mod spelling;

pub use index::{Index, hash_constant_text, hash_number, hash_text, index_slots};
pub use spelling::{UnknownKey, canonical_key, debug_key, parse_key};

/// Gives an id or plain enum the methods and traits that stand on its `ALL`, `ALL_KEYS` and
/// `FORMER_KEYS`. An enum with numbers names the method that gives its position.
#[doc(hidden)]
#[macro_export]
macro_rules! keyed {
    ($ty:ident, $name:literal $(, by $position:ident)? $(, serde = $serde:tt)?) => {
        const _: () = {
            static __KEYS: &[&str] = $ty::ALL_KEYS;

            impl $ty {
                /// The canonical key.
                #[inline]
                pub const fn key(self) -> &'static str {
                    __KEYS[$crate::__position!(self $(, $position)?)]
                }

                /// The position in [`ALL`](Self::ALL). It changes as others come and go, so a
                /// save should hold the [`key`](Self::key).
                #[inline]
                pub const fn index(self) -> usize {
                    $crate::__position!(self $(, $position)?)
                }

                /// The one that has or had this canonical key. [`str::parse`] also takes the
                /// other spellings of a name.
                #[inline]
                pub fn from_key(key: &str) -> ::core::option::Option<Self> {
                    $crate::__from_key!($ty, __KEYS, key)
                }
            }
        };

        $crate::__key_traits!($ty, $name, open = false, Self::ALL, |index| Self::ALL.get(index).copied() $(, serde = $serde)?);
    };
}

/// The body of a function that finds the compiled id or value that has or had `$key`.
#[doc(hidden)]
#[macro_export]
macro_rules! __from_key {
    ($ty:ident, $keys:ident, $key:ident) => {{
        let hash = $crate::__private::hash_text($key);
        let index = $crate::__index!($ty::ALL_KEYS, $ty::ALL_KEYS.len(), |key| Some(
            $crate::__private::hash_constant_text(key)
        ));
        if let Some(at) = index.find(hash, |at| $keys[at] == $key) {
            return Some($ty::ALL[at]);
        }
        if $ty::FORMER_KEYS.is_empty() {
            return None;
        }
        let index = $crate::__index!($ty::FORMER_KEYS, $ty::FORMER_KEYS.len(), |(key, _)| Some(
            $crate::__private::hash_constant_text(key)
        ));
        index.find(hash, |at| $ty::FORMER_KEYS[at].0 == $key).map(|at| $ty::FORMER_KEYS[at].1)
    }};
}

/// The traits that stand on `key`, `index` and `from_key`, given all that there are and the one
/// with an index.
#[doc(hidden)]
#[macro_export]
macro_rules! __key_traits {
    ($ty:ident, $name:literal, open = $is_open:literal, $all:expr, |$index:ident| $from_index:expr $(, with { $($more:tt)* })? $(, serde = $serde:tt)?) => {
        impl $crate::Id for $ty {
            const IS_OPEN: bool = $is_open;
            const __SAVED_AS_KEY_OF: ::core::option::Option<&'static str> =
                if true $(&& $serde)? { Some($name) } else { None };

            $($($more)*)?

            #[inline]
            fn all() -> &'static [Self] {
                $all
            }

            #[inline]
            fn index(self) -> usize {
                Self::index(self)
            }

            #[inline]
            fn from_index($index: usize) -> ::core::option::Option<Self> {
                $from_index
            }

            #[inline]
            fn key(self) -> &'static str {
                Self::key(self)
            }

            #[inline]
            fn from_key(key: &str) -> ::core::option::Option<Self> {
                Self::from_key(key)
            }
        }

        // A derived `Debug` takes rustc gigabytes at thousands of variants.
        impl ::core::fmt::Debug for $ty {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::debug_key(self.key(), f)
            }
        }

        impl ::core::fmt::Display for $ty {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.key())
            }
        }

        impl ::core::str::FromStr for $ty {
            type Err = $crate::UnknownKey;

            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::UnknownKey> {
                $crate::__private::parse_key(text, $name, Self::from_key)
            }
        }

        $crate::__saved_key!($ty, $name $(, serde = $serde)?);
    };
}

/// A static index of the elements of `$all`, a slice, for which `$hash` gives a hash.
#[doc(hidden)]
#[macro_export]
macro_rules! __index {
    ($all:expr, $len:expr, |$each:pat_param| $hash:expr) => {{
        #[allow(long_running_const_eval)]
        static __INDEX: $crate::__private::Index<{ $crate::__private::index_slots($len) }> = {
            let (mut hashes, mut rest, mut at) = ([None; $len], $all, 0);
            while let [$each, ref later @ ..] = *rest {
                hashes[at] = $hash;
                (rest, at) = (later, at + 1);
            }
            $crate::__private::Index::new(&hashes)
        };
        &__INDEX
    }};
}

/// A static array of something about each of `$all`, a table's entries or ids.
///
/// rustc evaluates it again after any edit to an entry. If the result is the same, what is built
/// from it, which costs far more, comes from the incremental cache. It casts no id to a number,
/// for which rustc searches all the variants.
#[doc(hidden)]
#[macro_export]
macro_rules! __column {
    (static $name:ident: [$ty:ty = $blank:expr; $id:ident] = $all:expr, |$each:ident| $value:expr) => {
        #[allow(long_running_const_eval)]
        static $name: [$ty; $id::ALL.len()] = {
            let mut column = [$blank; $id::ALL.len()];
            let (all, mut at, len) = (&$all, 0, column.len());
            while at < len {
                let $each = all[at];
                column[at] = $value;
                at += 1;
            }
            column
        };
    };
}

/// The id of the one of `$entries` for which `$text`, an option, holds `$wanted`.
#[doc(hidden)]
#[macro_export]
macro_rules! find_text {
    ($wanted:expr, $id:ident, $entries:ident, |$entry:ident| $text:expr $(,)?) => {
        $crate::__find!($wanted, $id, $entries, &str, hash_text, hash_constant_text, |$entry| $text)
    };
}

/// The id of the one of `$entries` for which `$number`, an option, holds `$wanted`.
#[doc(hidden)]
#[macro_export]
macro_rules! find_number {
    ($wanted:expr, $id:ident, $entries:ident, |$entry:ident| $number:expr $(,)?) => {
        $crate::__find!($wanted as u64, $id, $entries, u64, hash_number, hash_number, |$entry| {
            $crate::and_then!($number, |number| Some(number as u64))
        })
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __find {
    ($wanted:expr, $id:ident, $entries:ident, $ty:ty, $hash:ident, $const_hash:ident, |$entry:ident| $value:expr) => {{
        $crate::__column! {
            static __VALUES: [::core::option::Option<$ty> = None; $id] = $entries, |$entry| $value
        }
        let index = $crate::__index!(__VALUES.as_slice(), $id::ALL.len(), |value| {
            $crate::and_then!(value, |value| Some($crate::__private::$const_hash(value)))
        });
        let wanted = $wanted;
        let found = index.find($crate::__private::$hash(wanted), |at| __VALUES[at] == Some(wanted));
        found.map(|at| $id::ALL[at])
    }};
}
