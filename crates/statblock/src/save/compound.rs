//! Saving tuples, arrays, and the references through which a type holds itself.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeMap, SerializeTuple};
use serde::{Deserializer, Serializer};

use super::home::{Home, Sharing};
use super::saved::{Depth, Saved, Seed, Serde, Text};

/// A tuple or array that is being saved. It is one of serde's tuples, but for one case: TOML has no
/// value for `None`, so there it is a table of the parts that are present, by position.
enum PartsToSave<S: Serializer> {
    All(S::SerializeTuple),
    Present(S::SerializeMap),
}

impl<S: Serializer> PartsToSave<S> {
    fn new(to: S, len: usize, has_none: bool) -> Result<Self, S::Error> {
        // Serde has no other way to ask.
        if has_none && core::any::type_name::<S>().contains("toml") {
            return to.serialize_map(None).map(Self::Present);
        }
        to.serialize_tuple(len).map(Self::All)
    }

    fn part<T: Saved>(&mut self, position: usize, part: T) -> Result<(), S::Error> {
        match self {
            Self::All(tuple) => tuple.serialize_element(&Serde(part)),
            Self::Present(_) if part.is_none() => Ok(()),
            Self::Present(map) => map.serialize_entry(position.to_string().as_str(), &Serde(part)),
        }
    }

    fn end(self) -> Result<S::Ok, S::Error> {
        match self {
            Self::All(tuple) => tuple.end(),
            Self::Present(map) => map.end(),
        }
    }
}

/// Reads a tuple or array.
struct Parts<T>(Seed<T>);

impl<T> Parts<T> {
    fn load<'de, D>(from: D, depth: Depth, len: usize, has_option: bool) -> Result<T, D::Error>
    where
        D: Deserializer<'de>,
        Self: Visitor<'de, Value = T>,
    {
        if has_option && from.is_human_readable() {
            return from.deserialize_any(Self(depth.seed()));
        }
        from.deserialize_tuple(len, Self(depth.seed()))
    }
}

/// The position that the next key of a table stands for.
fn next_position<'de, M: MapAccess<'de>>(
    map: &mut M,
    len: usize,
) -> Result<Option<usize>, M::Error> {
    let Some(Text(key)) = map.next_key()? else { return Ok(None) };
    let position = key.parse().ok().filter(|&position| position < len);
    position.map(Some).ok_or_else(|| Error::custom(format_args!("unknown position `{key}`")))
}

/// A part that has been read, or else `None` if it is an option.
fn or_absent<T: Saved, E: Error>(read: Option<T>, position: usize) -> Result<T, E> {
    let part = read.or(T::LEFT_OUT.filter(T::is_none));
    part.ok_or_else(|| E::custom(format_args!("missing position {position}")))
}

/// The home of a tuple of these types.
macro_rules! home_of {
    ($last:ident) => { $last::Home };
    ($first:ident $($more:ident)+) => { <$first::Home as Sharing>::Beside<home_of!($($more)+)> };
}

macro_rules! saved_tuples {
    ($($len:literal: $($part:ident $at:tt)*;)*) => {$(
        impl<$($part: Saved),*> Saved for ($($part,)*)
        where
            home_of!($($part)*): Home<Self>,
        {
            type Home = home_of!($($part)*);

            fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut parts = PartsToSave::new(serializer, $len, $(self.$at.is_none())||*)?;
                $(parts.part($at, self.$at)?;)*
                parts.end()
            }

            fn load<'de, D: Deserializer<'de>>(from: D, depth: Depth) -> Result<Self, D::Error> {
                Parts::<Self>::load(from, depth, $len, $($part::IS_OPTION)||*)
            }
        }

        impl<'de, $($part: Saved),*> Visitor<'de> for Parts<($($part,)*)> {
            type Value = ($($part,)*);

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "a tuple of {}", $len)
            }

            fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<Self::Value, S::Error> {
                let short = |len| Error::invalid_length(len, &self);
                Ok(($(parts.next_element_seed(self.0.depth.seed())?.ok_or_else(|| short($at))?,)*))
            }

            fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
                let mut read = ($(None::<$part>,)*);
                while let Some(position) = next_position(&mut map, $len)? {
                    $(if position == $at {
                        read.$at = Some(map.next_value_seed(self.0.depth.seed())?);
                    })*
                }
                Ok(($(or_absent(read.$at, $at)?,)*))
            }
        }
    )*};
}

saved_tuples! {
    2: T0 0 T1 1;
    3: T0 0 T1 1 T2 2;
    4: T0 0 T1 1 T2 2 T3 3;
    5: T0 0 T1 1 T2 2 T3 3 T4 4;
    6: T0 0 T1 1 T2 2 T3 3 T4 4 T5 5;
    7: T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6;
    8: T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7;
    9: T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7 T8 8;
    10: T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7 T8 8 T9 9;
    11: T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7 T8 8 T9 9 T10 10;
    12: T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7 T8 8 T9 9 T10 10 T11 11;
}

impl<T: Saved, const N: usize> Saved for [T; N]
where
    T::Home: Home<Self>,
{
    type Home = T::Home;

    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut parts = PartsToSave::new(serializer, N, self.iter().any(T::is_none))?;
        self.iter().enumerate().try_for_each(|(at, &element)| parts.part(at, element))?;
        parts.end()
    }

    fn load<'de, D: Deserializer<'de>>(from: D, depth: Depth) -> Result<Self, D::Error> {
        Parts::<Self>::load(from, depth, N, T::IS_OPTION)
    }
}

impl<'de, T: Saved, const N: usize> Visitor<'de> for Parts<[T; N]> {
    type Value = [T; N];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an array of {N}")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<[T; N], S::Error> {
        let mut elements = Vec::new();
        for position in 0..N {
            let element = parts.next_element_seed(self.0.depth.seed())?;
            elements.push(element.ok_or_else(|| Error::invalid_length(position, &self))?);
        }
        Ok(core::array::from_fn(|at| elements[at]))
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<[T; N], M::Error> {
        let mut read = alloc::vec![None; N];
        while let Some(position) = next_position(&mut map, N)? {
            read[position] = Some(map.next_value_seed(self.0.depth.seed())?);
        }
        let elements = read.into_iter().enumerate().map(|(at, element)| or_absent(element, at));
        let elements = elements.collect::<Result<Vec<T>, _>>()?;
        Ok(core::array::from_fn(|at| elements[at]))
    }
}

/// A reference is saved as what it points to.
impl<T: Saved> Saved for &'static T
where
    T::Home: Home<Self>,
{
    type Home = T::Home;

    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::save(self, serializer)
    }

    fn load<'de, D: Deserializer<'de>>(from: D, depth: Depth) -> Result<Self, D::Error> {
        let value = T::load(from, depth.inner()?)?;
        Ok(&<T::Home as Home<T>>::list(alloc::vec![value])[0])
    }
}
