//! Saving what text formats may hold as either a number or a string: floats, dice and chances.

use alloc::string::ToString;
use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::{self, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serializer};

use super::home::Shared;
use super::saved::{Depth, Saved, Text};
use crate::{Chance, Dice, Rational};

macro_rules! saved_float {
    ($ty:ident, $serialize:ident) => {
        impl Saved for $ty {
            type Home = Shared;

            fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                // JSON has no such numbers, and serde_json would write `null`.
                if serializer.is_human_readable() && !self.is_finite() {
                    return serializer.serialize_str(&self.to_string());
                }
                serializer.$serialize(*self)
            }

            fn load<'de, D: Deserializer<'de>>(
                deserializer: D,
                _: Depth,
            ) -> Result<Self, D::Error> {
                if deserializer.is_human_readable() {
                    Written::load(deserializer, "number", stringify!($ty))
                } else {
                    Self::deserialize(deserializer)
                }
            }
        }
    };
}

saved_float!(f32, serialize_f32);
saved_float!(f64, serialize_f64);

/// Reads a value from a string or, as in a pack, from a number. A number stands for its digits.
pub(super) struct Written<T> {
    noun: &'static str,
    expected: &'static str,
    value: PhantomData<T>,
}

impl<T: FromStr<Err: Display>> Written<T> {
    pub fn load<'de, D: Deserializer<'de>>(
        deserializer: D,
        noun: &'static str,
        expected: &'static str,
    ) -> Result<T, D::Error> {
        let visitor = Self { noun, expected, value: PhantomData };
        // A binary format may not know what comes next, and we only ever write it a string.
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(visitor)
        } else {
            deserializer.deserialize_string(visitor)
        }
    }
}

impl<'de, T: FromStr<Err: Display>> Visitor<'de> for Written<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(|why| E::custom(format_args!("invalid {} `{text}`: {why}", self.noun)))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    // A float displays as the shortest decimal that reads back to it, so 0.1 is one tenth.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    // With its feature `arbitrary_precision`, serde_json hands a number over as such a map.
    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<T, M::Error> {
        match map.next_key()? {
            Some(Text(key)) if key == "$serde_json::private::Number" => {
                self.visit_str(&map.next_value::<Text>()?.0)
            }
            _ => Err(de::Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}

crate::__saved! {
    Dice, home = Shared, empty = None,
    |dice, serializer| serializer.serialize_str(&dice.to_string()),
    |deserializer, _depth| Written::load(deserializer, "dice", "dice such as \"2d6+1\""),
}

crate::__saved! {
    Chance, home = Shared, empty = None,
    |chance, serializer| serializer.serialize_str(&chance.to_string()),
    |deserializer, _depth| Written::load(deserializer, "chance", "a chance such as \"1/3\""),
}

crate::__saved! {
    Rational, home = Shared, empty = None,
    |number, serializer| serializer.serialize_str(&number.to_string()),
    |deserializer, _depth| Written::load(deserializer, "exact number", "an exact number such as \"3/2\""),
}
