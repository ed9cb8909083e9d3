//! What generated code calls in live mode. A pack may have types called `Option` or `Value`, so
//! every path here is whole.

/// The value of `LIVE`.
#[doc(hidden)]
#[macro_export]
macro_rules! pack {
    (
        layers: $layers:expr, assets: $assets:expr, used: [$($used:path,)*], use_paths: $paths:expr,
        tables: [$($id:ty,)*], constants: [$($constant:ty,)*],
        conversions: [$(($owner:literal, $field:literal, $make:path),)*],
    ) => {{
        static __USED: &[&$crate::__private::Member] = &[$(&$used.__member),*];
        let built = $crate::__private::Built {
            layers: &$layers,
            assets: &$assets,
            use_paths: &$paths,
            tables: const { &[$($crate::__private::BuiltTable::of::<$id>()),*] },
            constants: &[$($crate::__private::lift_constant::<$constant>),*],
            conversions: &[$($crate::__private::Conversion {
                owner: $owner,
                field: $field,
                attempt: |value, from| _ = $make($crate::__private::Lift::lift(value, from)),
            }),*],
        };
        $crate::Pack { __member: $crate::__private::Member::new(built, __USED) }
    }};
}

/// Tells the packs that a pack uses of it.
#[doc(hidden)]
#[macro_export]
macro_rules! user {
    ($pack:ident) => {
        $crate::__private::submit!($crate::__private::User(&$pack.__member));
    };
}

/// The type beside a constant that `statblock::live!` finds.
#[doc(hidden)]
#[macro_export]
macro_rules! constant {
    ($pack:ident, $number:literal, $name:ident, $ty:ty) => {
        #[doc(hidden)]
        #[derive(Clone, Copy, Debug)]
        pub enum $name {}

        impl $name {
            #[doc(hidden)]
            pub fn current(compiled: $ty) -> $ty {
                $pack.__constant($number).unwrap_or(compiled)
            }
        }
    };
}

/// Implements `Lower` and `Lift` with two function bodies.
#[doc(hidden)]
#[macro_export]
macro_rules! __both_ways {
    ($ty:ident $(<$held:ident>)?, |$it:ident, $to:ident| $lower:expr, |$value:ident, $from:ident| $lift:expr) => {
        impl$(<$held: $crate::__private::Lower + ::core::marker::Copy>)? $crate::__private::Lower for $ty$(<$held>)? {
            fn lower(&self, $to: &$crate::__private::Lowering<'_>) -> $crate::__private::Value {
                let $it = *self;
                $lower
            }
        }

        impl$(<$held: $crate::__private::Lift>)? $crate::__private::Lift for $ty$(<$held>)? {
            fn lift($value: &$crate::__private::Value, $from: &$crate::__private::Numbers) -> Self {
                $lift
            }
        }
    };
}

/// The value of a field. No rule reads one of the user's own type, which has none.
#[doc(hidden)]
#[macro_export]
macro_rules! __lower_field {
    ($field:expr, $to:ident) => {
        $crate::__private::Lower::lower(&$field, $to)
    };
    ($field:expr, $to:ident, $make:path) => {
        $crate::__private::Value::None
    };
}

/// The payload of an enum's value, or the value with a payload. The payload's form is `-` for none,
/// a name for each part in `( )`, or each field with its position in `{ }`.
#[doc(hidden)]
#[macro_export]
macro_rules! __payload {
    (lower $value:ident, $to:ident, $variant:ident -) => {
        None
    };
    (lower $value:ident, $to:ident, $variant:ident($($part:ident),*)) => {{
        let Self::$variant($($part),*) = $value else { ::core::unreachable!() };
        Some($crate::__private::Lower::lower(&($($part),*), $to).into())
    }};
    (lower $value:ident, $to:ident, $variant:ident { $($position:literal $field:ident $(= $make:path)?),* }) => {{
        let fields = [$($crate::__lower_field!(
            $crate::__private::statblock::__named_field!($value, $variant, $field), $to $(, $make)?
        )),*];
        Some($crate::__private::Value::Struct(fields.into()).into())
    }};
    (lift $payload:expr, $from:ident, $variant:ident -) => {
        Self::$variant
    };
    (lift $payload:expr, $from:ident, $variant:ident($($part:ident),*)) => {{
        let ($($part),*) = $crate::__private::Lift::lift($payload, $from);
        Self::$variant($($part),*)
    }};
    (lift $payload:expr, $from:ident, $variant:ident { $($position:literal $field:ident $(= $make:path)?),* }) => {{
        let parts = $crate::__private::parts($payload);
        Self::$variant { $($field: $($make)?($crate::__private::Lift::lift(&parts[$position], $from))),* }
    }};
}

/// The conversions of a declared type, or of a set or map.
#[doc(hidden)]
#[macro_export]
macro_rules! convert {
    (plain $ty:ident) => {
        $crate::__both_ways!($ty, |own, to| $crate::__private::Value::Variant(own.index(), None), |value, from| {
            let $crate::__private::Value::Variant(position, _) = value else { ::core::unreachable!() };
            Self::ALL[*position]
        });
    };
    (enum $ty:ident $(, $position:literal $variant:ident $payload:tt)*) => {
        $crate::__both_ways!($ty, |own, to| match own {
            $(Self::$variant { .. } => {
                $crate::__private::Value::Variant($position, $crate::__payload!(lower own, to, $variant $payload))
            })*
        }, |value, from| match value {
            $($crate::__private::Value::Variant($position, payload) => {
                $crate::__payload!(lift payload.as_deref().expect("it was admitted"), from, $variant $payload)
            })*
            _ => ::core::unreachable!(),
        });
    };
    (struct $ty:ident $(, $position:literal $field:ident $(= $make:path)?)*) => {
        $crate::__both_ways!(
            $ty,
            |own, to| $crate::__private::Value::Struct([$($crate::__lower_field!(own.$field, to $(, $make)?)),*].into()),
            |value, from| {
                let parts = $crate::__private::parts(value);
                Self { $($field: $($make)?($crate::__private::Lift::lift(&parts[$position], from))),* }
            }
        );
    };
    (set $ty:ident) => {
        $crate::__both_ways!($ty, |own, to| $crate::__private::lower_set(own.iter(), to), |value, from| {
            let members = value.elements().iter().map(|member| $crate::__private::Lift::lift(member, from));
            ::core::iter::Iterator::collect(members)
        });
    };
    (map $ty:ident) => {
        $crate::__both_ways!(
            $ty<__V>,
            |own, to| $crate::__private::lower_pairs(own.as_slice(), to),
            |value, from| Self::of($crate::__private::lift_pairs(value, from))
        );
    };
}

/// What the ids of open and closed tables both have.
#[doc(hidden)]
#[macro_export]
macro_rules! __table {
    ($pack:ident, $table:literal, $id:ident, $entry:ident, $entries:ident, $keys:ident, |$number:ident| $from_number:expr) => {
        $crate::__private::thread_local! {
            static __SEEN: $crate::__private::Seen<$id> = const { $crate::__private::Seen::compiled() };
        }

        impl $id {
            /// The entry, as the current content has it.
            #[inline]
            pub fn get(self) -> &'static $entry {
                __SEEN.with(|seen| seen.get(self))
            }

            /// The entry as it is built in. It panics for one that was added at run time.
            #[inline]
            pub const fn compiled(self) -> &'static $entry {
                $entries[self.index()]
            }

            /// The current entry that has or had this canonical key. [`str::parse`] also takes
            /// the other spellings of a name.
            pub fn from_key(key: &str) -> ::core::option::Option<Self> {
                $crate::__private::from_key(key).unwrap_or_else(|| $crate::__private::statblock::__from_key!($id, $keys, key))
            }
        }

        impl $crate::__private::TableId for $id {
            type Entry = $entry;
            const TABLE: usize = $table;

            #[inline]
            fn state() -> &'static $crate::__private::State {
                &$pack.__member.state
            }

            #[inline]
            fn from_number($number: u16) -> Self {
                $from_number
            }

            #[inline]
            fn number(self) -> usize {
                self.index()
            }

            #[inline]
            fn built_in(number: usize) -> ::core::option::Option<&'static $entry> {
                $entries.get(number).copied()
            }
        }

        $crate::__both_ways!($id, |id, to| to.id(id), |value, from| from.lift_id(value));
    };
}

/// The methods and traits of a closed table's id.
#[doc(hidden)]
#[macro_export]
macro_rules! closed_table {
    ($pack:ident, $table:literal, $id:ident, $entry:ident, $entries:ident, $name:literal $(, serde = $serde:tt)?) => {
        const _: () = {
            static __KEYS: &[&str] = $id::ALL_KEYS;

            impl $id {
                /// The canonical key.
                #[inline]
                pub const fn key(self) -> &'static str {
                    __KEYS[self as usize]
                }

                /// The position in [`ALL`](Self::ALL). It changes as others come and go, so a
                /// save should hold the [`key`](Self::key).
                #[inline]
                pub const fn index(self) -> usize {
                    self as usize
                }
            }

            $crate::__table!($pack, $table, $id, $entry, $entries, __KEYS, |number| Self::ALL[number as usize]);
        };

        $crate::__private::statblock::__key_traits!(
            $id, $name, open = false, Self::ALL,
            |index| Self::ALL.get(index).copied() $(, serde = $serde)?
        );
    };
}

/// The methods and traits of an open table's id.
#[doc(hidden)]
#[macro_export]
macro_rules! open_table {
    ($pack:ident, $table:literal, $id:ident, $entry:ident, $entries:ident, $name:literal $(, serde = $serde:tt)?) => {
        const _: () = {
            static __KEYS: &[&str] = $id::ALL_KEYS;

            impl $id {
                /// The canonical key.
                #[inline]
                pub fn key(self) -> &'static str {
                    __KEYS.get(self.index()).copied().unwrap_or_else(|| $crate::__private::added_key(self))
                }

                /// Every current id, in order of key.
                pub fn all() -> &'static [Self] {
                    $crate::__private::all().unwrap_or(Self::ALL)
                }
            }

            $crate::__table!($pack, $table, $id, $entry, $entries, __KEYS, |index| Self { index });

            $crate::__private::statblock::__open_id!(
                $id, $name, |index| index < Self::ALL.len() || $crate::__private::is_added::<Self>(index),
                with {
                    #[inline]
                    fn __aliases(self) -> $crate::__private::statblock::Aliases<Self> {
                        __SEEN.with(|seen| seen.aliases(self))
                    }
                }
                $(, serde = $serde)?
            );
        };
    };
}
