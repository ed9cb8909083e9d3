//! Saving the owned collections by key, in the forms of the generated maps and sets.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Id, IdMap, IdSet};
use crate::save::floats::Floats;
use crate::save::keyed::{Key, read_keyed};

/// The orphans that can be saved. The user's own impls for an id could not load them again.
fn savable<K: Id, T>(orphans: impl Iterator<Item = T>) -> Vec<T> {
    orphans.filter(|_| K::__SAVED_AS_KEY_OF.is_some()).collect()
}

impl<K: Id + Serialize, V: Serialize> Serialize for IdMap<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let orphans = savable::<K, _>(self.orphans());
        let mut map = serializer.serialize_map(Some(self.len() + orphans.len()))?;
        self.iter().try_for_each(|(id, value)| map.serialize_entry(&id, &Floats(value)))?;
        orphans
            .into_iter()
            .try_for_each(|(key, value)| map.serialize_entry(key, &Floats(value)))?;
        map.end()
    }
}

impl<K: Id + Serialize> Serialize for IdSet<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let orphans = savable::<K, _>(self.orphans());
        let mut sequence = serializer.serialize_seq(Some(self.len() + orphans.len()))?;
        self.iter().try_for_each(|id| sequence.serialize_element(&id))?;
        orphans.into_iter().try_for_each(|key| sequence.serialize_element(key))?;
        sequence.end()
    }
}

struct Load<T>(PhantomData<T>);

impl<'de, K: Id + Deserialize<'de>, V: Deserialize<'de> + Default> Visitor<'de>
    for Load<IdMap<K, V>>
{
    type Value = IdMap<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, saved: A) -> Result<Self::Value, A::Error> {
        let (placed, unplaced) = read_keyed::<K, _, _>(saved, Floats(PhantomData::<V>))?;
        let mut map = IdMap::from_iter(placed);
        map.unplaced = unplaced;
        Ok(map)
    }
}

impl<'de, K: Id + Deserialize<'de>> Visitor<'de> for Load<IdSet<K>> {
    type Value = IdSet<K>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut saved: A) -> Result<Self::Value, A::Error> {
        let mut set = IdSet::new();
        while let Some(key) = saved.next_element()? {
            match key {
                Key::Own(id) | Key::Former(id, _) => set.insert(id),
                Key::Unknown(key) => set.unplaced.insert(key),
            };
        }
        Ok(set)
    }
}

/// An id that is newer than the save has the default value.
impl<'de, K: Id + Deserialize<'de>, V: Deserialize<'de> + Default> Deserialize<'de>
    for IdMap<K, V>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Load::<Self>(PhantomData))
    }
}

impl<'de, K: Id + Deserialize<'de>> Deserialize<'de> for IdSet<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Load::<Self>(PhantomData))
    }
}
