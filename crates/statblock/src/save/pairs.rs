//! Saving maps whose keys are text or integers.

use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::home::Home;
use super::number::Written;
use super::saved::{Depth, Saved, Seed, Serde, Text};
use crate::intern::intern;

/// Saves a map.
pub fn save_pairs<K: Saved, V: Saved, S: Serializer>(
    pairs: &[(K, V)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|&(key, value)| (Serde(key), Serde(value))))
}

/// Saves a map whose keys are integers.
pub fn save_numbered_pairs<K: Saved + Display, V: Saved, S: Serializer>(
    pairs: &[(K, V)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|&(key, value)| (Digits(key), Serde(value))))
}

/// An integer as a key. Text formats have its digits in a string, since most allow no other key.
struct Digits<K>(K);

impl<K: Saved + Display> Serialize for Digits<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&self.0)
        } else {
            self.0.save(serializer)
        }
    }
}

impl<'de, K: Saved + FromStr<Err: Display>> Deserialize<'de> for Digits<K> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Written::load(from, "key", "an integer").map(Self)
        } else {
            K::load(from, Depth::TOP).map(Self)
        }
    }
}

/// Reads a map whose keys are saved as `S`.
struct Pairs<S, K, V> {
    key_of: fn(S) -> K,
    value: Seed<V>,
}

impl<'de, S, K, V> Visitor<'de> for Pairs<S, K, V>
where
    S: Deserialize<'de>,
    K: Saved + Ord + Send + Sync,
    V: Saved,
{
    type Value = &'static [(K, V)];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut pairs = Vec::new();
        while let Some((key, value)) = map.next_entry_seed(PhantomData, self.value)? {
            pairs.push(((self.key_of)(key), value));
        }
        pairs.sort_by_key(|pair| pair.0);
        match pairs.windows(2).find(|two| two[0].0 == two[1].0) {
            Some(two) => Err(de::Error::custom(format_args!("duplicate key {:?}", two[0].0))),
            None => Ok(V::Home::pairs(pairs)),
        }
    }
}

/// Loads a map whose keys are text.
pub fn load_text_pairs<'de, V: Saved, D: Deserializer<'de>>(
    from: D,
    depth: Depth,
) -> Result<&'static [(&'static str, V)], D::Error> {
    let key_of = |Text(key)| intern(&key).as_str();
    from.deserialize_map(Pairs { key_of, value: depth.inner()?.seed() })
}

/// Loads a map whose keys are integers.
pub fn load_numbered_pairs<'de, K, V: Saved, D: Deserializer<'de>>(
    from: D,
    depth: Depth,
) -> Result<&'static [(K, V)], D::Error>
where
    K: Saved + FromStr<Err: Display> + Ord + Send + Sync,
{
    from.deserialize_map(Pairs { key_of: |Digits(key)| key, value: depth.inner()?.seed() })
}
