//! Saves that the release wrote must load, and be written the same.

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use statblock_bestiary::{nethack, omega};
use statblock_compat::{crypt, encodings, gauntlet, kinds, layered, names};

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
fn bestiary() {
    let gnome = nethack::MonsterId::GnomeLeader;
    let fnord = omega::MonsterId::Fnord;
    assert_saved("bestiary", (gnome, *gnome.get(), nethack::TIN_OPENERS, fnord, *fnord.get()));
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
