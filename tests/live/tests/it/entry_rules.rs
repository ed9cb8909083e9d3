//! Rules that belong to entries.

use statblock::from_fn;
use statblock_live_tests::depths::{self, BossId};
use statblock_live_tests::lairs::ItemId as Item;
use statblock_live_tests::lairs::{ChestId, LIVE, MonsterId};

use crate::support::{Folder, alone, next};

fn luckiest_loot(monster: MonsterId) -> Vec<Item> {
    monster.loot(&mut from_fn(|n| n - 1)).to_vec()
}

fn monster(key: &str) -> MonsterId {
    MonsterId::from_key(key).unwrap()
}

#[test]
fn a_patch_of_a_body_reaches_its_heirs_and_the_packs_that_use_it() {
    let damage = || [MonsterId::Bat, MonsterId::Goblin, MonsterId::King].map(|id| id.damage(200));
    LIVE.patch("")
        .unwrap()
        .scope(|| assert_eq!((damage(), BossId::Warlord.threat()), ([4, 5, 5], 50)));
    LIVE.patch("patch.monster.goblin.damage = 'level + rage'").unwrap().scope(|| {
        assert_eq!((damage(), BossId::Warlord.threat()), ([4, 5, 9], 30));
    });
    LIVE.patch("patch.monster.king.unset = 'damage'")
        .unwrap()
        .scope(|| assert_eq!(damage(), [4, 5, 24]));
    LIVE.patch("patch.table.monster.fields.damage.default = 7")
        .unwrap()
        .scope(|| assert_eq!(damage(), [7, 5, 5]));
}

#[test]
fn a_mod_s_new_entries_have_their_own_bodies_and_can_nest() {
    let folder = Folder::new();
    let dragon = "
        item.crown.price = 99
        chest.vault = { prize = 'crown', inside = 'casket' }
        monster.ant = { level = 3, cry = 3 }
        monster.imp = { like = 'goblin', loot.all_of.add = [{ then = 'crown' }] }
        monster.dragon = { level = 9, cry = 'level', damage = 'monster::king.damage(rage) + 1', loot = 'chest::vault.open()' }";
    let mods = [
        folder.extending("dragon", "{ pack = 'lairs' }", dragon),
        folder.extending(
            "queen",
            "[{ pack = 'depths' }, { pack = 'dragon' }]",
            "boss.queen = { minion = 'dragon', threat = 'minion.cry()' }",
        ),
    ];
    depths::LIVE.load(&mods).unwrap().scope(|| {
        let (crown, dragon) = (Item::from_key("crown").unwrap(), monster("dragon"));
        assert_eq!(luckiest_loot(dragon), [crown, Item::Sword, Item::Amber]);
        assert_eq!(luckiest_loot(monster("imp")), [Item::Amber, Item::Amber, crown]);
        assert_eq!(
            luckiest_loot(MonsterId::King),
            [Item::Amber, Item::Amber, Item::Sword, Item::Amber]
        );
        assert_eq!(
            (dragon.damage(0), monster("ant").damage(1), luckiest_loot(monster("ant"))),
            (6, 6, vec![])
        );
        assert_eq!(BossId::from_key("queen").unwrap().threat(), 9);
    });
}

#[test]
fn an_edit_to_a_reference_changes_what_nested_entries_give() {
    let swapped = "patch.chest = { pouch.inside = 'casket', casket.unset = 'inside' }";
    LIVE.patch(swapped).unwrap().scope(|| {
        assert_eq!(ChestId::Pouch.open(), [Item::Amber, Item::Sword]);
        assert_eq!(luckiest_loot(MonsterId::King), [Item::Amber, Item::Amber, Item::Sword]);
    });
}

#[test]
fn a_removed_entry_runs_the_default_on_its_last_values() {
    let _alone = alone();
    let compiled_cry = MonsterId::King.cry();
    assert_ne!(compiled_cry, MonsterId::Bat.cry());
    LIVE.patch("patch.monster.king.remove = true\npatch.chest.casket.remove = true")
        .unwrap()
        .activate();
    let king = MonsterId::King;
    assert_eq!((king.damage(200), luckiest_loot(king)), (24, vec![]));
    // The field has no default, so the body that the king last had answers.
    assert_eq!(king.cry(), compiled_cry);

    let troll = LIVE
        .patch("monster.troll = { level = 7, cry = 7, damage = 1 }")
        .unwrap()
        .scope(|| monster("troll"));
    LIVE.reset();
    assert_eq!((troll.damage(0), troll.cry(), king.damage(0)), (7, 7, 5));
}

#[test]
fn a_removed_entry_keeps_the_body_that_was_last_in_force() {
    let _alone = alone();
    let activate = |toml: &str| LIVE.patch(toml).unwrap().activate();
    let (king, compiled_cry) = (MonsterId::King, MonsterId::King.cry());
    activate("patch.monster.king.cry = 41\nmonster.imp = { level = 1, cry = 50 }");
    activate("patch.monster.king.cry = 42\nmonster.imp = { level = 1, cry = 51 }");
    let imp = monster("imp");
    let _unused = LIVE.patch("monster.imp = { level = 1, cry = 52 }").unwrap();
    LIVE.patch("").unwrap().scope(|| assert_eq!(imp.cry(), 51));
    activate("patch.monster.king.remove = true");
    activate("patch.monster.king.remove = true\npatch.monster.bat.cry = 9");
    assert_eq!([king.cry(), imp.cry()], [42, 51]);

    LIVE.reset();
    activate("patch.monster.king.remove = true");
    assert_eq!([king.cry(), imp.cry()], [compiled_cry, 51]);
}

#[test]
fn no_entry_s_rule_panics_for_any_id_that_the_game_ever_held() {
    let (_alone, mut rng) = (alone(), fastrand::Rng::with_seed(11));
    let mut held = ChestId::ALL.to_vec();
    for _ in 0..30 {
        let mut keys = ["bag", "box", "jar", "urn"];
        rng.shuffle(&mut keys);
        let (mut toml, mut inner) = (String::new(), "casket");
        for key in &keys[..rng.usize(..=4)] {
            let body = ["", ", open = []", ", open = 'chest::pouch.open()'"][rng.usize(..3)];
            toml += &format!("chest.{key} = {{ prize = 'amber', inside = '{inner}'{body} }}\n");
            inner = key;
        }
        LIVE.patch(&toml).unwrap().activate();
        held.extend(ChestId::all());
        assert!(held.iter().all(|chest| chest.open().len() <= 6), "{toml}");
    }
}

#[test]
fn what_the_game_has_no_room_for_is_refused_at_the_body() {
    let nest =
        (0..30).map(|n| format!("chest.c{n} = {{ prize = 'amber', inside = 'c{}' }}\n", n + 1));
    let nest = nest.collect::<String>()
        + "chest.c30.prize = 'amber'\npatch.table.chest.fields.open.default = 'inside.open().or([])'";
    let refusals = [
        "patch.monster.bat.damage = '1d6'",
        "patch.table.monster.fields.loot.max_len = 20\npatch.monster.bat.loot.all_of = [{ times = 9, then = 'amber' }]",
        "patch.chest.pouch.inside = 'casket'",
        "monster.mute.level = 1",
        "patch.monster.bat.cry = 'min((1..=4000).sum(|a| (1..=4000).count(|b| a == b)), 9)'",
        &nest,
    ];
    let refusals =
        refusals.map(|toml| LIVE.patch(toml).unwrap_err().to_string().replace('\\', "/") + "\n\n");
    snapbox::assert_data_eq!(refusals.concat(), snapbox::file!["entry_rules.stderr"].raw());
}

#[test]
fn a_reload_names_each_entry_whose_body_changed() {
    let (_alone, folder) = (alone(), Folder::new());
    let lairs = include_str!("../../data/underworld/lairs/pack.toml");
    folder.write("lairs/pack.toml", lairs);
    let mut watcher = LIVE.watch(folder.path("lairs")).unwrap();
    folder.write("lairs/pack.toml", lairs.replace("1d2", "1d3"));
    assert_eq!(
        next(&mut watcher).unwrap().to_string(),
        "changed monster.goblin.loot\nchanged monster.king.loot"
    );
    assert_eq!(luckiest_loot(MonsterId::Goblin).len(), 3);
}
