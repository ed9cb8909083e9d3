//! Saves that the release wrote must load, and be written the same.

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use statblock::{IdMap, IdSet};
use statblock_compat::{computed, crypt, encodings, expansion, gauntlet, kinds, layered, names};

use crate::sample::Seeded;
use crate::transcript::assert_released;

fn assert_saved<T: Serialize + DeserializeOwned + PartialEq + Debug>(name: &str, value: T) {
    let json = serde_json::to_string(&value).unwrap() + "\n";
    let json = assert_released(&format!("saves/{name}.json"), json.as_bytes());
    assert_eq!(serde_json::from_slice::<T>(&json).unwrap(), value);

    let bytes = postcard::to_allocvec(&value).unwrap();
    let bytes = assert_released(&format!("saves/{name}.postcard"), &bytes);
    assert_eq!(postcard::from_bytes::<T>(&bytes).unwrap(), value);
}

/// A test for each table, which saves every id with its entry.
macro_rules! tables {
    ($($name:ident: $id:ty;)*) => {$(
        #[test]
        fn $name() {
            let entries = <$id>::ALL.iter().map(|id| (*id, *id.get()));
            assert_saved(stringify!($name), entries.collect::<Vec<_>>());
        }
    )*};
}

tables! {
    computed_monsters: computed::MonsterId;
    expansion_bosses: expansion::BossId;
    crypt_items: crypt::ItemId;
    crypt_monsters: crypt::MonsterId;
    encodings_files: encodings::FileId;
    gauntlet_items: gauntlet::ItemId;
    kinds_rows: kinds::RowId;
    layered_monsters: layered::MonsterId;
    names_things: names::ThingId;
}

#[test]
fn results_of_rules() {
    let rng = &mut Seeded::new(1);
    let chests = [1, 9].map(|depth| crypt::chest(depth, rng));
    assert_saved("results", (chests, gauntlet::spares(gauntlet::ItemId::Axe, false)));
}

#[test]
fn former_keys_load() {
    let ray = kinds::Spell::Ray(kinds::Span { near: 1, far: 2 });
    let renamed = (crypt::MonsterId::RatKing, kinds::Rank::High, ray);
    let json = r#"["rat_lord", "top", {"beam": {"far": 2, "near": 1}}]"#;
    assert_eq!(renamed, serde_json::from_str(json).unwrap());
    let bytes = b"\x08rat_lord\x03top\x04beam\x02\x04near\x01\x03far\x02";
    assert_eq!(renamed, postcard::from_bytes(bytes).unwrap());
}

#[test]
fn owned_collections_texts_and_exact_numbers() {
    use computed::{Element, MonsterId};

    let imp = MonsterId::Imp.get();
    let kills = IdMap::from([(MonsterId::Ogre, 7_u32)]);
    let notes = IdMap::from([(Element::Cold, Some(("numb".to_owned(), 0.5_f32)))]);
    let pace = IdMap::from_fn(|id: MonsterId| f64::from(id.get().level) / 8.0);
    let met = IdSet::from([MonsterId::OgreMage, MonsterId::Imp]);
    let owned = (kills, notes, pace, met, IdSet::<Element>::new());
    assert_saved("owned", (owned, imp.name, imp.speed, computed::TOUGHNESS));
}

#[test]
fn former_names_of_fields_and_members_load() {
    use computed::{Element, MonsterId, Reach};

    let json = r#"[{"near": 1, "range": 9}, {"brute": 2}, ["frost"]]"#;
    let renamed = (
        Reach { near: 1, far: 9 },
        IdMap::from([(MonsterId::Ogre, 2)]),
        IdSet::from([Element::Cold]),
    );
    assert_eq!(renamed, serde_json::from_str(json).unwrap());
}
