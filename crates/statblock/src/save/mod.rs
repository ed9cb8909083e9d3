//! Serialization by key. Without the feature `serde`, the macros here expand to nothing.

#[cfg(feature = "serde")]
mod builtin;
#[cfg(feature = "serde")]
mod compound;
#[cfg(feature = "serde")]
mod declared;
#[cfg(feature = "serde")]
pub(crate) mod floats;
#[cfg(feature = "serde")]
mod home;
#[cfg(feature = "serde")]
pub(crate) mod keyed;
#[cfg(feature = "serde")]
mod member;
#[cfg(feature = "serde")]
mod number;
#[cfg(feature = "serde")]
mod own;
#[cfg(feature = "serde")]
mod pairs;
#[cfg(feature = "serde")]
mod saved;

#[cfg(feature = "serde")]
pub mod support {
    //! What the macros expand to.
    pub use super::declared::*;
    pub use super::home::*;
    pub use super::keyed::load_keyed_pairs;
    pub use super::member::FieldsToSave;
    pub use super::own::*;
    pub use super::pairs::*;
    pub use super::saved::*;
}

/// Implements `Saved` with two function bodies, and serde's traits through it. They exist if the
/// types that it `needs` have the user's own impls.
#[doc(hidden)]
#[macro_export]
macro_rules! __saved {
    (
        $ty:ident $(<$param:ident>)?, home = $home:ty, empty = $empty:expr, $(needs $need:ty,)*
        |$value:ident, $serializer:ident| $save:expr,
        |$deserializer:ident, $depth:ident| $load:expr $(,)?
    ) => {
        $crate::__if_serde! {
            const _: () = {
                use ::core::result::Result as __Result;
                use $crate::__private::serde as __serde;

                impl$(<$param: $crate::__private::Saved>)? $crate::__private::Saved for $ty$(<$param>)?
                where $($param::Home: $crate::__private::Home<Self>,)? $(for<'__a> $need: $crate::__private::OwnSerde,)*
                {
                    type Home = $home;

                    const LEFT_OUT: ::core::option::Option<Self> = $empty;

                    fn save<__S: __serde::Serializer>(&self, $serializer: __S) -> __Result<__S::Ok, __S::Error> {
                        let $value = self;
                        $save
                    }

                    fn load<'de, __D: __serde::Deserializer<'de>>($deserializer: __D, $depth: $crate::__private::Depth) -> __Result<Self, __D::Error> {
                        $load
                    }
                }

                impl$(<$param: $crate::__private::Saved>)? __serde::Serialize for $ty$(<$param>)?
                where $($param::Home: $crate::__private::Home<Self>,)? $(for<'__a> $need: $crate::__private::OwnSerde,)*
                {
                    fn serialize<__S: __serde::Serializer>(&self, serializer: __S) -> __Result<__S::Ok, __S::Error> {
                        $crate::__private::Saved::save(self, serializer)
                    }
                }

                impl<'de $(, $param: $crate::__private::Saved)?> __serde::Deserialize<'de> for $ty$(<$param>)?
                where $($param::Home: $crate::__private::Home<Self>,)? $(for<'__a> $need: $crate::__private::OwnSerde,)*
                {
                    fn deserialize<__D: __serde::Deserializer<'de>>(deserializer: __D) -> __Result<Self, __D::Error> {
                        $crate::__private::Saved::load(deserializer, $crate::__private::Depth::TOP)
                    }
                }
            };
        }
    };
}

/// Lets what holds a type be saved through the user's own impls for it.
#[doc(hidden)]
#[macro_export]
macro_rules! saved_by_user {
    ($ty:ident $(as $home:ident)?) => {
        $crate::__if_serde! {
            const _: () = {
                use ::core::result::Result as __Result;
                use $crate::__private::serde as __serde;

                impl $crate::__private::Saved for $ty
                where for<'__a> $ty: $crate::__private::OwnSerde
                {
                    type Home = $crate::__home!($($home)?);

                    fn save<__S: __serde::Serializer>(&self, serializer: __S) -> __Result<__S::Ok, __S::Error> {
                        __serde::Serialize::serialize(self, serializer)
                    }

                    fn load<'de, __D: __serde::Deserializer<'de>>(deserializer: __D, _: $crate::__private::Depth) -> __Result<Self, __D::Error> {
                        __serde::Deserialize::deserialize(deserializer)
                    }
                }
            };
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __saved_key {
    ($ty:ident, $name:literal, serde = false) => {
        $crate::saved_by_user!($ty);
    };
    ($ty:ident, $name:literal) => {
        $crate::__saved! {
            $ty, home = $crate::__private::Shared, empty = None,
            |value, serializer| serializer.serialize_str(value.key()),
            |deserializer, _depth| $crate::__private::load_key(deserializer, $name, Self::from_key),
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __saved_set {
    ($set:ident, $member:ident $(, $need:ty)?) => {
        $crate::__saved! {
            $set, home = $crate::__private::Shared, empty = Some(Self::EMPTY), $(needs $need,)?
            |set, serializer| serializer.collect_seq(set.iter()),
            |deserializer, depth| Ok($crate::__private::load_all::<$member, _>(deserializer, depth)?.into_iter().collect()),
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __saved_map {
    ($map:ident, $save:ident, $load:ident $(, $need:ty)?) => {
        $crate::__saved! {
            $map<__V>, home = __V::Home, empty = Some(Self::EMPTY), $(needs $need,)?
            |map, serializer| $crate::__private::$save(map.as_slice(), serializer),
            |deserializer, depth| $crate::__private::$load(deserializer, depth).map(Self::of),
        }
    };
}

/// Saves a struct as a map by its fields' keys. A key is given where it isn't the field's name, and
/// a type and value where the field has a default. Former keys follow a `|`, and a field of the
/// user's type is saved `in Own`.
#[doc(hidden)]
#[macro_export]
macro_rules! saved_struct {
    (
        $ty:ident $(as $home:ident)? $(where [$($need:ty),*])?, $name:literal
        $(, $field:ident $(as $key:literal)? $(| $former:literal)* $(in $own:ident)? $(: $field_ty:ty = $default:expr)?)* $(,)?
    ) => {
        $crate::__saved! {
            $ty, home = $crate::__home!($($home)?), empty = None, $($(needs $need,)*)?
            |value, serializer| {
                let keys: &[&str] = &[$($crate::__field_key!($field $($key)?)),*];
                #[allow(unused_mut)]
                let mut fields = $crate::__private::FieldsToSave::new(serializer, keys.len())?;
                $(fields.field($crate::__field_key!($field $($key)?), $($crate::__private::$own)?(value.$field))?;)*
                fields.end()
            },
            |deserializer, depth| $crate::__private::load_struct(deserializer, depth),
        }

        $crate::__if_serde! {
            impl $crate::__private::SavedStruct for $ty where $($(for<'__a> $need: $crate::__private::OwnSerde,)*)? {
                const NAME: &'static str = $name;
                const KEYS: &'static [&'static str] = &[$($crate::__field_key!($field $($key)?), $($former,)*)*];

                fn read<'de, __M: $crate::__private::serde::de::MapAccess<'de>>(
                    mut fields: $crate::__private::Fields<__M>,
                ) -> ::core::result::Result<Self, __M::Error> {
                    // The fields' names serve for their types, which are inferred.
                    #[allow(non_camel_case_types)]
                    struct __Partial<$($field),*> {
                        $($field: ::core::option::Option<$field>),*
                    }
                    let mut partial = __Partial { $($field: None),* };
                    while let Some(key) = fields.next_key()? {
                        match key.as_str() {
                            $($crate::__field_key!($field $($key)?) $(| $former)* => fields.read(&key, $crate::__field_key!($field $($key)?), &mut partial.$field)?,)*
                            _ => return Err($crate::__private::unknown(::core::concat!($name, " field"), &key)),
                        }
                    }
                    Ok(Self {
                        $($field: $crate::__unwrapped!($crate::__private::required::<_, __M::Error>(
                            partial.$field,
                            None$(.or({
                                const __DEFAULT: $field_ty = $default;
                                Some(__DEFAULT)
                            }))?,
                            $crate::__field_key!($field $($key)?),
                        )? $(, $own)?)),*
                    })
                }
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __unwrapped {
    ($value:expr) => {
        $value
    };
    ($value:expr, $own:ident) => {{
        let $crate::__private::$own(value) = $value;
        value
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __home {
    () => {
        $crate::__private::Shared
    };
    ($home:ident) => {
        $crate::__private::$home
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __field_key {
    ($field:ident) => {
        ::core::stringify!($field)
    };
    ($field:ident $key:literal) => {
        $key
    };
}

/// Saves an enum that has payloads by its values' keys. Former keys follow a `|`. Named fields
/// are saved as the struct that follows their `in`.
#[doc(hidden)]
#[macro_export]
macro_rules! saved_enum {
    (
        $ty:ident $(as $home:ident)? $(where [$($need:ty),*])?, $name:literal
        $(, $variant:ident $(($($part:ident),*))? $({ $($field:ident),* } in $fields:ident)?
            as $key:literal $(| $former:literal)*)* $(,)?
    ) => {
        $crate::__saved! {
            $ty, home = $crate::__home!($($home)?), empty = None, $($(needs $need,)*)?
            |value, serializer| {
                const __KEYS: &[&str] = &[$($key),*];
                match *value {
                    $(Self::$variant { .. } => {
                        let payload = $crate::__payload!(save *value, $variant $(($($part),*))? $({ $($field),* } $fields)?);
                        $crate::__private::save_variant(serializer, __KEYS, $key, payload)
                    })*
                }
            },
            |deserializer, depth| $crate::__private::load_enum(deserializer, depth),
        }

        $crate::__if_serde! {
            impl $crate::__private::SavedEnum for $ty where $($(for<'__a> $need: $crate::__private::OwnSerde,)*)? {
                const NAME: &'static str = $name;
                const KEYS: &'static [&'static str] = &[$($key, $($former,)*)*];

                fn read<'de, __P: $crate::__private::Payload<'de>>(
                    key: &str,
                    payload: __P,
                ) -> ::core::result::Result<Self, __P::Error> {
                    match key {
                        $($key $(| $former)* => {
                            $crate::__payload!(load payload, key, $variant $(($($part),*))? $({ $($field),* } $fields)?)
                        })*
                        _ => Err($crate::__private::unknown($name, key)),
                    }
                }
            }
        }
    };
}

/// Declares the struct that the named fields of an enum's value are saved as.
#[doc(hidden)]
#[macro_export]
macro_rules! saved_fields {
    ($fields:ident $(, $field:ident: $ty:ty)* $(,)?) => {
        $crate::__if_serde! {
            #[derive(Clone, Copy, Debug, PartialEq)]
            struct $fields { $($field: $ty),* }
        }
    };
}

/// One named field of an enum's value. It isn't bound under its own name, which a constant may have.
#[doc(hidden)]
#[macro_export]
macro_rules! __named_field {
    ($value:expr, $variant:ident, $field:ident) => {{
        let Self::$variant { $field: part, .. } = $value else { ::core::unreachable!() };
        part
    }};
}

/// Takes the payload out of an enum's value, or loads it and makes the value.
#[doc(hidden)]
#[macro_export]
macro_rules! __payload {
    (save $value:expr, $variant:ident) => {
        None::<bool>
    };
    (save $value:expr, $variant:ident($($part:ident),*)) => {{
        let Self::$variant($($part),*) = $value else { ::core::unreachable!() };
        Some(($($part),*))
    }};
    (save $value:expr, $variant:ident { $($field:ident),* } $fields:ident) => {
        Some($fields { $($field: $crate::__named_field!($value, $variant, $field)),* })
    };
    (load $payload:ident, $key:ident, $variant:ident) => {
        $payload.absent($key).map(|()| Self::$variant)
    };
    (load $payload:ident, $key:ident, $variant:ident($($part:ident),*)) => {
        $payload.present($key).map(|($($part),*)| Self::$variant($($part),*))
    };
    (load $payload:ident, $key:ident, $variant:ident { $($field:ident),* } $fields:ident) => {
        $payload.present($key).map(|fields: $fields| Self::$variant { $($field: fields.$field),* })
    };
}
