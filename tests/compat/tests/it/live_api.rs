//! `LIVE`, and what the frozen mods do to the game in `live`.

use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};

use statblock::{IdMap, IdSet};
use statblock_compat::modded::*;
use statblock_live::{Asset, Changes, Content, Error, Pack, Watcher};

use crate::sample::{Sample, Seeded};
use crate::transcript::{Transcript, assert_released};

type Loads = Result<Content, Error>;

implement!(Content: Clone + Debug + Send + Sync);
implement!(Error: std::error::Error + Send + Sync + 'static);
implement!(Changes: Display + Send + Sync);
implement!(Watcher: Send);
signatures! {
    Pack::load => fn(&'static Pack, &[PathBuf]) -> Loads;
    Pack::load_in_order => fn(&'static Pack, &[&'static str]) -> Loads;
    Pack::patch => fn(&'static Pack, &str) -> Loads;
    Pack::reset => fn(&'static Pack);
    Pack::watch => fn(&'static Pack, &'static Path) -> Result<Watcher, Error>;
    Pack::watch_with => fn(&'static Pack, String, &[String]) -> Result<Watcher, Error>;
    Content::activate => fn(&Content);
    Content::patch => fn(&Content, &str) -> Loads;
    Watcher::poll => fn(&mut Watcher) -> Option<Result<Changes, Error>>;
}

impl Sample for MonsterId {
    fn sample(rng: &mut Seeded) -> Self {
        rng.among(Self::all())
    }
}

#[test]
fn mods_give_what_they_gave() {
    let content = LIVE.load(&["mods/trolls", "mods/hard"]).unwrap();
    assert!(content.packs().eq(["computed", "modded", "trolls", "hard"]));
    let mut transcript = Transcript::default();
    content.scope(|| {
        transcript.value("TOUGHNESS", &statblock::live!(TOUGHNESS));
        for id in MonsterId::all() {
            transcript.value(id.key(), &serde_json::to_string(id.get()).unwrap());
        }
        functions! { transcript;
            falloff: (distance: u8) -> f64;
            pace: (foe: MonsterId, load: u8) -> statblock::Rational;
            title: (foe: MonsterId) -> statblock::Text;
            warding: (foe: MonsterId) -> i64;
        }
        random_functions! { transcript;
            band: (size: u8) -> statblock::List<MonsterId, 8>;
            bites: (foe: MonsterId, bonus: u8) -> i64;
            omen: () -> Element;
            rounds_to_slay: (foe: MonsterId) -> u8;
            spawn: (depth: u8) -> Option<MonsterId>;
        }
    });
    transcript.assert_released("modded");
}

#[test]
fn a_mod_s_entry_has_its_file_and_is_saved_by_key() {
    LIVE.load(&["mods/trolls"]).unwrap().scope(|| {
        let troll = MonsterId::from_key("cave_troll").unwrap();
        let file = "mods/trolls/art/troll.txt".into();
        let in_the_mod = Asset::Mod { name: "trolls".to_owned(), file };
        assert_eq!(LIVE.asset("art", troll.get().sprite), Some(in_the_mod));
        assert_eq!(LIVE.asset("art", "blank.txt"), Some(Asset::Game));

        let save = (troll, IdMap::from([(troll, 2_u8)]), IdSet::from([troll, MonsterId::Imp]));
        let json = assert_released("saves/modded.json", &serde_json::to_vec(&save).unwrap());
        assert_eq!(save, serde_json::from_slice(&json).unwrap());
    });
}

#[test]
fn mods_that_disagree_are_refused_or_settled_in_order() {
    let mods = ["mods/hard", "mods/harder"];
    assert!(LIVE.load(&mods).unwrap_err().to_string().contains("E072"));
    let content = LIVE.load_in_order(&mods).unwrap();
    assert!(content.warnings().to_string().contains("W020"));
    assert_eq!(content.scope(|| MonsterId::Imp.get().level), 5);
}

#[test]
fn a_patch_is_in_force_in_its_scope() {
    let strong = LIVE.patch("[patch.monster.ogre]\nlevel = 9").unwrap();
    assert_eq!(strong.scope(|| MonsterId::OgreMage.get().hp), 91);
    assert_eq!(MonsterId::OgreMage.get().hp, 41);
    assert!(LIVE.patch("spell.curse.cost = 1").unwrap_err().to_string().contains("E073"));
}
