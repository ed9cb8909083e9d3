//! Saving tuples, arrays, and the references through which a type holds itself.

use alloc::vec::Vec;
use core::fmt;

use serde::de::{Error, Expected, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserializer, Serializer};

use super::home::{Home, Sharing};
use super::saved::{Depth, Saved, Seed, Serde};

/// Reads a tuple or array, which in every format is one of serde's tuples.
struct Parts<T>(Seed<T>);

/// The part at `position` of a tuple or array.
fn part<'de, T: Saved, A: SeqAccess<'de>>(
    parts: &mut A,
    position: usize,
    depth: Depth,
    expected: &dyn Expected,
) -> Result<T, A::Error> {
    parts.next_element_seed(depth.seed())?.ok_or_else(|| Error::invalid_length(position, expected))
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
                let mut tuple = serializer.serialize_tuple($len)?;
                $(tuple.serialize_element(&Serde(self.$at))?;)*
                tuple.end()
            }

            fn load<'de, D: Deserializer<'de>>(from: D, depth: Depth) -> Result<Self, D::Error> {
                from.deserialize_tuple($len, Parts::<Self>(depth.seed()))
            }
        }

        impl<'de, $($part: Saved),*> Visitor<'de> for Parts<($($part,)*)> {
            type Value = ($($part,)*);

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "a tuple of {}", $len)
            }

            fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<Self::Value, S::Error> {
                Ok(($(part(&mut parts, $at, self.0.depth, &self)?,)*))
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
        let mut tuple = serializer.serialize_tuple(N)?;
        self.iter().try_for_each(|&element| tuple.serialize_element(&Serde(element)))?;
        tuple.end()
    }

    fn load<'de, D: Deserializer<'de>>(from: D, depth: Depth) -> Result<Self, D::Error> {
        from.deserialize_tuple(N, Parts::<Self>(depth.seed()))
    }
}

impl<'de, T: Saved, const N: usize> Visitor<'de> for Parts<[T; N]> {
    type Value = [T; N];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an array of {N}")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<[T; N], S::Error> {
        let elements = (0..N).map(|at| part(&mut parts, at, self.0.depth, &self));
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
