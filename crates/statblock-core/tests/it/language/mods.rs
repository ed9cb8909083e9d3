//! Packs that were written apart, and that a game loads together.

use std::path::PathBuf;

use statblock_core::Analysis;
use statblock_core::load::{Conflicts, MemoryFiles, load, load_mods};

use crate::support::{clean, codes, compile_layers, rendered, value};

const GAME: &str = r#"
enum.tag.values = ["big", "old", "wild", { name = "tame", was = "pet" }]

[table.beast.fields]
level = { type = "u8", default = 1, was = "rank" }
speed = "option<u8>"
tags = "set<tag>"
drops = "list<u8>"
herd = { type = "set<tag>", default = "= if level > 5 { [big] } else { [] }" }

[beast]
boar = { tags = ["wild"], drops = [1, 1, 2], speed = 4 }
old_boar = { like = "boar", speed.add = -1 }
piglet = { like = "boar" }
hog = { was = "pig" }

[const.favourites]
type = "set<tag>"
value = ["wild"]

[check.gentle]
from = "beast"
require = "it.level < 20"

[check.advice]
from = "beast"
require = "it.level < 10"
binding = false

[check.fair]
odds = "d2 == 1"
equals = "1/2"
"#;

fn with_mods(conflicts: Conflicts, mods: &[&str]) -> Analysis {
    let mut files = MemoryFiles::default();
    files.insert("game/pack.toml", format!("pack = {{ name = 'game', format = 1 }}\n{GAME}"));
    let mut folders = Vec::new();
    for (number, content) in mods.iter().enumerate() {
        let manifest =
            format!("pack = {{ name = 'mod{number}', format = 1, extends.pack = 'game' }}");
        files.insert(format!("mod{number}/pack.toml"), format!("{manifest}\n{content}"));
        folders.push(PathBuf::from(format!("mod{number}")));
    }
    let game = load(&files, "game".as_ref()).unwrap();
    Analysis::new(load_mods(&files, game, &folders, conflicts).unwrap())
}

fn loaded(mods: &[&str]) -> Analysis {
    with_mods(Conflicts::Refused, mods)
}

#[test]
fn packs_that_agree_load_together_in_either_order() {
    for (one, other, path, expected) in [
        ("boar.tags.add = ['old']", "old_boar.tags.add = ['old']", "old_boar.tags", "[old, wild]"),
        ("boar.tags.remove = ['wild']", "old_boar.tags.remove = ['wild']", "old_boar.tags", "[]"),
        ("boar.tags.remove = ['wild']", "boar.tags.remove = ['Wild']", "boar.tags", "[]"),
        ("boar.tags.remove = ['wild']", "boar.tags.add = ['big']", "boar.tags", "[big]"),
        ("boar.drops.remove = [1]", "boar.drops.remove = [1]", "old_boar.drops", "[1, 2]"),
        ("boar.drops.remove = [2]", "old_boar.drops.remove = [2]", "old_boar.drops", "[1, 1]"),
        ("boar.unset = 'speed'", "boar.unset = 'speed'", "old_boar.speed", "none"),
        ("boar.level = 7", "old_boar.herd.add = ['big']", "old_boar.herd", "[big]"),
        ("piglet.like = 'hog'", "piglet.tags.remove = ['wild']", "piglet.tags", "[]"),
    ] {
        let [one, other] = [one, other].map(|change| format!("patch.beast.{change}"));
        for mods in [[&*one, &*other], [&*other, &*one]] {
            let pack = clean(loaded(&mods));
            assert_eq!(value(&pack, &format!("beast.{path}")), expected, "{mods:?}");
        }
    }
    for same in [
        "patch.const.favourites.value.remove = ['wild']",
        "patch.enum.tag.values.remove = ['old']",
        "patch.beast.hog.remove = true",
    ] {
        clean(loaded(&[same, same]));
    }
}

#[test]
fn an_edit_that_is_idle_in_its_own_pack_stays_an_error_among_others() {
    let other = "patch.beast.boar.tags.add = ['old']";
    for idle in [
        "patch.beast.old_boar.tags.add = ['wild']",
        "patch.beast.hog.speed.add = 1",
        "patch.const.favourites.value.remove = ['big']",
        "beast.sow = { like = 'boar', drops.remove = [9] }",
    ] {
        for mods in [&[idle][..], &[idle, other], &[other, idle]] {
            assert_eq!(codes(&loaded(mods)), ["E035"], "{mods:?}");
        }
    }
}

#[test]
fn one_pack_that_adds_what_another_removes_is_a_conflict() {
    let mods = ["patch.beast.boar.drops.remove = [2]", "patch.beast.boar.drops.add = [2]"];
    assert_eq!(codes(&loaded(&mods)), ["E072"]);
    assert_eq!(codes(&with_mods(Conflicts::LaterWins, &mods)), ["W020"]);
}

#[test]
fn an_edit_of_a_value_that_another_mod_has_unset_does_nothing() {
    let mods = ["patch.beast.boar.unset = 'speed'", "patch.beast.boar.speed.add = 1"];
    let pack = with_mods(Conflicts::LaterWins, &mods).into_pack().unwrap();
    assert_eq!(value(&pack, "beast.boar.speed"), "none");
}

#[test]
fn a_patch_follows_a_rename_with_a_warning() {
    let analysis = loaded(&["patch.beast.pig.level = 3"]);
    assert_eq!(codes(&analysis), ["W002"]);
    assert_eq!(value(&analysis.into_pack().unwrap(), "beast.hog.level"), "3");

    let both = ["patch.beast.pig.level = 3", "patch.beast.hog.level = 4"];
    assert_eq!(codes(&loaded(&both)), ["W002", "E072"]);

    let overlay = |patch| compile_layers(&[("game", &[], GAME), ("top", &["game"], patch)]);
    let analysis = overlay("patch.table.beast.fields.rank.default = 2");
    assert_eq!(codes(&analysis), ["W002"]);
    assert_eq!(value(&analysis.into_pack().unwrap(), "beast.hog.level"), "2");

    let analysis = overlay("patch.enum.tag.values.remove = ['pet']");
    assert_eq!(codes(&analysis), ["W002"]);
    assert_eq!(analysis.model().enums[0].variants.len(), 3);
}

#[test]
fn a_mod_cant_change_what_the_game_requires() {
    for change in ["remove = true", "require = 'true'", "binding = false", "level = 'warning'"] {
        let patch = format!("patch.check.gentle.{change}");
        let analysis = loaded(&[&patch]);
        assert_eq!(codes(&analysis), ["E071"], "{change}");
        assert!(rendered(&analysis).contains("the game's check `gentle`"));
        clean(compile_layers(&[("game", &[], GAME), ("overlay", &["game"], &patch)]));
    }
    let open = "patch.check = { advice.remove = true, fair.remove = true }\n";
    clean(loaded(&[&format!("{open}patch.beast.hog.level = 15")]));
    assert_eq!(codes(&loaded(&[&format!("{open}patch.beast.hog.level = 25")])), ["E060"]);
}
