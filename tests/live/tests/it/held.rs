//! What a game holds while entries come, go and are renamed: ids, maps, sets and saves.

use std::collections::BTreeMap;

use serde_json::{from_str, to_string};
use statblock::{IdMap, IdSet, from_fn};
use statblock_live::Content;
use statblock_live_tests::zoo::*;

use crate::support::alone;

const NO_BAT: &str = "patch.beast.bat.remove = true\n";
const WARG: &str = "patch.beast.wolf.remove = true\nbeast.warg = { level = 6, was = 'wolf' }\n";

fn patched(toml: &str) -> Content {
    LIVE.patch(toml).unwrap()
}

fn id(key: &str) -> BeastId {
    BeastId::from_key(key).unwrap()
}

#[test]
fn a_removed_entry_is_an_argument_under_the_current_content() {
    let _alone = alone();
    patched(&format!("{NO_BAT}beast.elk.level = 7\npatch.beast.rat.level = 3")).activate();
    let (bat, rat, elk) = (BeastId::Bat, BeastId::Rat, id("elk"));
    assert_eq!([fight(bat, elk), fight(rat, bat)], [207, 302]);
    // It has more prey than any current entry, and those have their current levels.
    assert_eq!((hunger(bat), rank(bat)), (12, 12));
    assert_eq!(stronger_than(bat), [elk, rat, BeastId::Wolf]);
    assert_eq!(strongest([bat].into_iter().collect()), Some(bat));

    patched("beast.ant.level = 4").activate();
    let ant = id("ant");
    assert_eq!([fight(elk, ant), fight(bat, rat)], [704, 201]);
    assert_eq!(stronger_than(ant), [BeastId::Wolf]);
    LIVE.reset();
    assert_eq!([fight(elk, ant), fight(ant, rat)], [704, 401]);
}

#[test]
fn a_removed_entry_is_held_to_what_the_current_rules_were_proved_for() {
    let _alone = alone();
    let glutton = "beast.hog = { level = 19, prey = ['rat', 'rat', 'rat', 'rat'] }";
    let hog = patched(&format!("{glutton}\npatch.rule.hunger.value = 0")).scope(|| id("hog"));
    patched("patch.table.beast.fields.level.max = 9").activate();
    assert_eq!((hog.get().level, fight(hog, hog)), (19, 909));
    // Its four kinds of prey would divide by zero.
    assert_eq!(hunger(hog), 3);

    let rows = "[{ on = 'rat', then = 1 }, { on = 'wolf', then = 2 }]";
    let with_bat = rows.replace(']', ", { on = 'bat', then = 3 }]");
    patched(&format!("patch.rule.cry.rows = {with_bat}")).activate();
    patched(&format!("{NO_BAT}patch.rule.cry.rows = {rows}")).activate();
    assert_eq!(cry(BeastId::Bat, &mut from_fn(|_| 0)), 3);
}

#[test]
fn no_rule_panics_for_any_id_that_the_game_ever_held() {
    const KEYS: [&str; 6] = ["bat", "wolf", "auk", "emu", "gnu", "yak"];
    let (_alone, mut rng) = (alone(), fastrand::Rng::with_seed(7));
    let (mut held, mut loads) = (BeastId::ALL.to_vec(), 0);
    for _ in 0..60 {
        let mut keys = KEYS.to_vec();
        rng.shuffle(&mut keys);
        let (present, gone) = keys.split_at(rng.usize(..=4));
        let most = rng.u8(5..=20);
        let mut toml = format!("patch.table.beast.fields.level.max = {most}\n");
        for key in gone.iter().filter(|key| KEYS[..2].contains(key)) {
            toml += &format!("patch.beast.{key}.remove = true\n");
        }
        for (at, key) in present.iter().enumerate() {
            let prey: Vec<_> = (0..rng.usize(..7)).map(|_| rng.choice(present).unwrap()).collect();
            let patch = if KEYS[..2].contains(key) { "patch." } else { "" };
            let was: Vec<_> = gone.get(at).filter(|_| rng.u8(..3) == 0).into_iter().collect();
            let level = rng.u8(..=most);
            toml += &format!(
                "{patch}beast.{key} = {{ level = {level}, prey = {prey:?}, was = {was:?} }}\n"
            );
        }
        if rng.bool() {
            let rows =
                present.iter().chain(&["rat"]).map(|key| format!("{{ on = '{key}', then = 1 }}"));
            toml += &format!("patch.rule.cry.rows = [{}]\n", rows.collect::<Vec<_>>().join(", "));
        }
        toml += ["", "patch.rule.hunger.value = 'beast.prey.len()'"][rng.usize(..2)];
        // A beast with too much prey makes `hunger` unsafe, and is refused.
        let Ok(content) = LIVE.patch(&toml) else { continue };
        loads += 1;
        let mut call_all = || {
            held.extend(BeastId::all());
            held.sort();
            held.dedup();
            for (&a, &b) in held.iter().zip(held.iter().rev()) {
                let _ = (hunger(a), rank(a), cry(a, &mut from_fn(|n| n - 1)));
                assert!(stronger_than(a).iter().all(|other| BeastId::all().contains(other)));
                let levels = [a, b].map(|beast| i16::from(beast.get().level));
                if levels.iter().all(|&level| level <= 5) {
                    assert_eq!(fight(a, b), levels[0] * 100 + levels[1], "{a} and {b} in\n{toml}");
                }
            }
            assert!(strongest(held.iter().copied().collect()).is_some());
        };
        match rng.u8(..4) {
            0 => content.scope(&mut call_all),
            1 => LIVE.reset(),
            _ => content.activate(),
        }
        call_all();
    }
    assert!(loads > 25 && held.len() == 7, "{loads} loads gave {held:?}");
}

#[test]
fn a_renamed_entry_keeps_what_maps_and_sets_have_for_it() {
    let _alone = alone();
    let (mut kills, mut met) = (IdMap::from([(BeastId::Wolf, 7)]), IdSet::from([BeastId::Wolf]));
    // An author may well rename the key in one save, and add `was` in the next.
    patched(&WARG.replace(", was = 'wolf'", "")).activate();
    patched(WARG).activate();
    let warg = id("warg");
    assert_eq!(format!("{kills:?} {met:?}"), "{Bat: 0, Rat: 0, Warg: 7} {Warg}");
    kills[warg] += 1;
    kills[BeastId::Wolf] += 1;
    kills.values_mut().for_each(|count| *count *= 2);
    assert_eq!(to_string(&(&kills, &met)).unwrap(), r#"[{"bat":0,"rat":0,"warg":18},["warg"]]"#);
    assert!(kills.clone().map(|id, count| (id, count))[warg] == (warg, 18));
    assert!(!met.insert(warg) && met == IdSet::from([warg]) && (&met & &IdSet::all()).len() == 1);

    patched("patch.beast.wolf.remove = true\nbeast.worg = { level = 6, was = 'warg' }").activate();
    assert!(kills[id("worg")] == 18 && met.contains(id("worg")));
    LIVE.reset();
    assert!(kills[BeastId::Wolf] == 18 && met.contains(BeastId::Wolf));
    patched(WARG).scope(|| assert!(met.remove(warg) && met.is_empty()));
}

#[test]
fn an_entry_s_own_value_wins_over_that_of_one_that_it_replaces() {
    let _alone = alone();
    let kills = IdMap::from([(BeastId::Bat, 2), (BeastId::Rat, 5)]);
    let before = to_string(&kills).unwrap();
    patched(&format!("{NO_BAT}patch.beast.rat.was = ['bat']")).activate();
    for kills in [kills, from_str(&before).unwrap()] {
        assert!(kills[BeastId::Rat] == 5 && kills.orphans().eq([("bat", &2)]));
        assert_eq!(to_string(&kills).unwrap(), r#"{"rat":5,"wolf":0,"bat":2}"#);
    }
}

#[test]
fn a_mod_can_be_turned_off_and_on_with_nothing_lost() {
    type Save = (IdMap<BeastId, u32>, IdSet<BeastId>);
    let (_alone, mut rng) = (alone(), fastrand::Rng::with_seed(3));
    let mods =
        ["beast.jay.level = 1", NO_BAT, WARG, "beast.kea.level = 1\nbeast.zebu.level = 1", ""];
    let mods = mods.map(patched);
    for _ in 0..200 {
        let own = rng.choice(&mods).unwrap();
        own.activate();
        let mut save: Save =
            (IdMap::from_fn(|_| rng.u32(1..)).or_default(), IdSet::from_fn(|_| rng.bool()));
        let seen = |(kills, met): &Save| {
            BTreeMap::from_iter(
                kills.iter().map(|(id, &count)| (id.key(), (count, met.contains(id)))),
            )
        };
        let before = seen(&save);
        for _ in 0..rng.usize(1..4) {
            // What is saved under another mod's rename has that mod's key from then on.
            rng.choice([&mods[0], &mods[1], &mods[3], &mods[4]]).unwrap().activate();
            if rng.bool() {
                save = from_str(&to_string(&save).unwrap()).unwrap();
            }
            if rng.bool() {
                save.0.values_mut().for_each(|_| ());
                save.1 |= IdSet::new();
            }
        }
        own.activate();
        assert_eq!(seen(&save), before);
        assert_eq!(seen(&from_str(&to_string(&save).unwrap()).unwrap()), before);
        LIVE.reset();
    }
}

#[test]
fn what_a_save_has_no_place_for_is_listed_until_it_is_cleared() {
    let _alone = alone();
    let save = r#"[{"bat":1,"rat":0,"wolf":0,"newt":4},["rat","newt"]]"#;
    let (mut kills, mut met): (IdMap<BeastId, u8>, IdSet<BeastId>) = from_str(save).unwrap();
    assert!(kills.orphans().eq([("newt", &4)]) && met.orphans().eq(["newt"]));
    met.retain(|_| true);
    assert_eq!((kills.len(), met.len()), (3, 1));
    assert_eq!(to_string(&(&kills, &met)).unwrap(), save);
    patched("beast.eft = { level = 1, was = 'newt' }").scope(|| {
        assert!(kills[id("eft")] == 4 && met.contains(id("eft")));
        assert_eq!(kills.orphans().count() + met.orphans().count(), 0);
    });
    kills.clear_orphans();
    met.clear_orphans();
    assert_eq!(to_string(&(kills, met)).unwrap(), r#"[{"bat":1,"rat":0,"wolf":0},["rat"]]"#);
    assert_eq!(IdMap::<BeastId, u8>::new().orphans().count(), 0);
}
