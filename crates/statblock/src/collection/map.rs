//! Maps, as sorted slices of pairs.

/// Declares the map type whose keys are a plain enum's values or a table's ids.
#[doc(hidden)]
#[macro_export]
macro_rules! key_map {
    ($map:ident, $key:ident $(, by $position:ident)? $(, needs $need:ty)?) => {
        $crate::__map! {
            #[doc = ::core::concat!("A constant map whose keys are [`", ::core::stringify!($key), "`] values.")]
            $map<__V>, $key, $key, save_pairs, load_keyed_pairs, |a, b| $crate::__compare!($crate::__position!(a $(, $position)?), $crate::__position!(b $(, $position)?)),
            $crate::__is_ranked!(a, $key $(, $position)?) && $crate::__is_ranked!(b, $key $(, $position)?)
            $(, $need)?
        }

        $crate::__if_alloc! {
            /// The keys that it lacks have the default value.
            impl<__V: ::core::marker::Copy + ::core::default::Default> ::core::convert::From<$map<__V>>
                for $crate::IdMap<$key, __V>
            {
                fn from(map: $map<__V>) -> Self {
                    ::core::iter::Iterator::collect(map.iter())
                }
            }
        }
    };
}

/// Declares a map type that stores keys as `$key`, takes them as `$query` and sorts by `$order`,
/// as far as `$are_ranked`. The functions `$save` and `$load` serve saves.
#[doc(hidden)]
#[macro_export]
macro_rules! __map {
    ($(#[$doc:meta])* $map:ident<$value:ident>, $key:ty, $query:ty, $save:ident, $load:ident, |$a:ident, $b:ident| $order:expr, $are_ranked:expr $(, $need:ty)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $map<$value: 'static> {
            pairs: &'static [($key, $value)],
        }

        impl<$value: ::core::marker::Copy> $map<$value> {
            /// The map with no keys.
            pub const EMPTY: Self = Self { pairs: &[] };

            /// The map of these pairs. `statblock::of!` takes them in any order.
            ///
            /// # Panics
            /// Unless their keys are in ascending order, without repeats.
            pub const fn of(pairs: &'static [($key, $value)]) -> Self {
                let mut rest = pairs;
                while let [first, later @ ..] = rest {
                    if let [second, ..] = later {
                        let ($a, $b) = (first.0, second.0);
                        ::core::assert!($order.is_lt() || !$are_ranked, "list each key once, and in ascending order unless `statblock::of!` sorts them");
                    }
                    rest = later;
                }
                Self { pairs }
            }

            #[doc(hidden)]
            pub const fn __sorted<const __N: usize>(mut pairs: [($key, $value); __N]) -> [($key, $value); __N] {
                $crate::__sort!(pairs, |first, second| {
                    let ($a, $b) = (first.0, second.0);
                    $order
                })
            }

            #[doc(hidden)]
            pub const fn __first(self, len: usize) -> Self {
                Self { pairs: $crate::truncate(self.pairs, len) }
            }

            /// The value for `key`.
            pub const fn get(&self, key: $query) -> ::core::option::Option<$value> {
                let found = $crate::__search!(self.pairs, |pair| {
                    let ($a, $b) = (pair.0, key);
                    $order
                }, {
                    #[allow(unused_variables)]
                    let ($a, $b) = (pair.0, key);
                    $are_ranked
                });
                $crate::and_then!(found, |pair| Some(pair.1))
            }

            /// Whether `key` has a value.
            pub const fn contains_key(&self, key: $query) -> bool {
                self.get(key).is_some()
            }

            /// How many keys it has.
            pub const fn len(&self) -> usize {
                self.pairs.len()
            }

            /// Whether it has no keys.
            pub const fn is_empty(&self) -> bool {
                self.pairs.is_empty()
            }

            /// The keys and their values, in order of key.
            pub const fn as_slice(&self) -> &'static [($key, $value)] {
                self.pairs
            }

            /// The keys and their values, in order of key.
            pub fn iter(&self) -> ::core::iter::Copied<::core::slice::Iter<'static, ($key, $value)>> {
                self.pairs.iter().copied()
            }

            /// The keys, in order.
            pub fn keys(&self) -> impl ::core::iter::ExactSizeIterator<Item = $key> + use<$value> {
                self.pairs.iter().map(|pair| pair.0)
            }

            /// The values, in order of key.
            pub fn values(&self) -> impl ::core::iter::ExactSizeIterator<Item = $value> + use<$value> {
                self.pairs.iter().map(|pair| pair.1)
            }
        }

        impl<$value: ::core::marker::Copy> ::core::default::Default for $map<$value> {
            fn default() -> Self {
                Self::EMPTY
            }
        }

        impl<$value: ::core::fmt::Debug> ::core::fmt::Debug for $map<$value> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_map().entries(self.pairs.iter().map(|(key, value)| (key, value))).finish()
            }
        }

        impl<$value: ::core::marker::Copy> ::core::iter::IntoIterator for $map<$value> {
            type Item = ($key, $value);
            type IntoIter = ::core::iter::Copied<::core::slice::Iter<'static, ($key, $value)>>;

            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }

        $crate::__saved_map!($map, $save, $load $(, $need)?);
    };
}

__map! {
    /// A constant map whose keys are text. Other key types have generated maps with the same methods.
    ///
    /// ```
    /// const PRICES: statblock::StrMap<u16> = statblock::StrMap::of(&[("ale", 2), ("bed", 10)]);
    ///
    /// assert_eq!(PRICES.get("bed"), Some(10));
    /// ```
    StrMap<V>, &'static str, &str, save_pairs, load_text_pairs, |a, b| crate::constant::compare_text(a, b), true
}

macro_rules! integer_maps {
    ($($map:ident: $key:ty),*) => {$(
        __map! {
            #[doc = concat!("A constant map whose keys are `", stringify!($key), "`. It has the methods of [`StrMap`].")]
            $map<V>, $key, $key, save_numbered_pairs, load_numbered_pairs, |a, b| crate::__compare!(a, b), true
        }
    )*};
}

integer_maps!(U8Map: u8, U16Map: u16, U32Map: u32, U64Map: u64, I8Map: i8, I16Map: i16, I32Map: i32, I64Map: i64);
