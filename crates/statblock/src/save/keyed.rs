//! Loading maps whose keys are ids or enum values, which an edit to the pack may rename, merge or remove.

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::home::Home;
use super::saved::{Depth, Saved, Seed, Text, unknown};
use crate::Id;

/// What a saved key names today.
pub enum Key<K> {
    Own(K),
    /// What has this key in its `was`.
    Former(K, String),
    Unknown(String),
}

impl<'de, K: Id + Deserialize<'de>> Deserialize<'de> for Key<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if K::__SAVED_AS_KEY_OF.is_none() {
            return K::deserialize(deserializer).map(Self::Own);
        }
        let Text(key) = Text::deserialize(deserializer)?;
        Ok(match K::from_key(&key) {
            Some(id) if id.key() == key => Self::Own(id),
            Some(id) => Self::Former(id, key),
            None => Self::Unknown(key),
        })
    }
}

/// The values that belong to an id, and by key those that don't.
type Split<K, V> = (BTreeMap<K, V>, BTreeMap<String, V>);

/// Reads a map. An id's own key wins over a former one, and of those the first in order of key.
pub fn read_keyed<'de, K, S, A>(mut map: A, seed: S) -> Result<Split<K, S::Value>, A::Error>
where
    K: Id + Deserialize<'de>,
    S: DeserializeSeed<'de> + Copy,
    A: MapAccess<'de>,
{
    let (mut placed, mut unplaced) = (BTreeMap::new(), BTreeMap::new());
    let mut heirs = BTreeMap::new();
    while let Some((key, value)) = map.next_entry_seed(PhantomData::<Key<K>>, seed)? {
        if let Key::Former(id, former) = &key {
            heirs.insert(former.clone(), *id);
        }
        let repeated = match key {
            Key::Own(id) => placed.insert(id, value).map(|_| id.key().into()),
            Key::Former(_, key) | Key::Unknown(key) => {
                unplaced.insert(key.clone(), value).map(|_| key)
            }
        };
        if let Some(key) = repeated {
            return Err(A::Error::custom(format_args!("duplicate key `{key}`")));
        }
    }
    for (former, id) in heirs {
        if !placed.contains_key(&id) {
            placed.extend(unplaced.remove(&former).map(|value| (id, value)));
        }
    }
    Ok((placed, unplaced))
}

struct KeyedPairs<K, V>(PhantomData<K>, Seed<V>);

impl<'de, K: Saved + Id + Deserialize<'de>, V: Saved> Visitor<'de> for KeyedPairs<K, V> {
    type Value = &'static [(K, V)];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let (placed, unplaced) = read_keyed::<K, _, _>(map, self.1)?;
        match unplaced.keys().find(|key| K::from_key(key).is_none()) {
            Some(key) => Err(unknown(K::__SAVED_AS_KEY_OF.unwrap_or("key"), key)),
            None => Ok(V::Home::pairs(placed.into_iter().collect())),
        }
    }
}

/// Loads a generated map whose keys are ids or enum values, in today's order of those.
pub fn load_keyed_pairs<'de, K: Saved + Id + Deserialize<'de>, V: Saved, D: Deserializer<'de>>(
    deserializer: D,
    depth: Depth,
) -> Result<&'static [(K, V)], D::Error> {
    deserializer.deserialize_map(KeyedPairs(PhantomData, depth.inner()?.seed()))
}
