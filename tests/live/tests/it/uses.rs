//! Live packs that use one another.

use statblock_live_tests::caves::{self, BossId, strongest, threat};
use statblock_live_tests::isles;
use statblock_live_tests::realm::{self, MonsterId};

use crate::support::{Folder, alone, next};

const REALM: &str = include_str!("../../data/family/realm/pack.toml");
const CAVES: &str = include_str!("../../data/family/caves/pack.toml");
const ISLES: &str = include_str!("../../data/family/isles/pack.toml");

fn king() -> (u16, u8) {
    (BossId::RatKing.get().level, threat(BossId::RatKing, MonsterId::Imp))
}

#[test]
fn a_patch_of_the_used_pack_reaches_the_formulas_and_rules_of_its_users() {
    let _alone = alone();
    assert_eq!(king(), (10, 13));
    let content = realm::LIVE.patch("patch.monster.rat.level = 4\npatch.const.menace.value = 1");
    content.unwrap().scope(|| {
        assert_eq!((king(), statblock::live!(caves::MENACE)), ((40, 23), 1));
        assert_eq!(strongest(&mut statblock::from_fn(|_| 0)), Some(MonsterId::Rat));
    });
    assert_eq!(king(), (10, 13));
}

#[test]
fn a_change_that_breaks_a_user_is_refused() {
    let refusal = |toml| realm::LIVE.patch(toml).unwrap_err().to_string().replace('\\', "/");
    let overflow = refusal("patch.const.menace.value = 3");
    assert!(overflow.contains("<caves>/pack.toml:23"), "{overflow}");
    let removal = refusal("patch.monster.imp.remove = true");
    assert!(removal.contains("<caves>/pack.toml:17"), "{removal}");
    let foreign = caves::LIVE.patch("patch.monster.rat.level = 2").unwrap_err().to_string();
    assert!(foreign.contains("belongs to a used pack"), "{foreign}");
}

#[test]
fn each_mod_goes_to_the_pack_that_it_extends() {
    let (_alone, folder) = (alone(), Folder::new());
    let mods = [
        folder.extending(
            "lair",
            "[{ pack = 'caves' }, { pack = 'ogres' }]",
            "boss.chief.minion = 'ogre'",
        ),
        folder.extending("ogres", "{ pack = 'realm' }", "monster.ogre.level = 9"),
        folder.extending("tame", "{ pack = 'isles' }", "patch.boss.kraken.pet = 'rat'"),
    ];
    let content = realm::LIVE.load(&mods).unwrap();
    assert!(content.packs().eq(["realm", "caves", "isles", "ogres", "lair", "tame"]));
    content.activate();
    let (ogre, chief) = (MonsterId::from_key("ogre").unwrap(), BossId::from_key("chief").unwrap());
    assert_eq!((chief.get().minion, chief.get().level, threat(chief, ogre)), (ogre, 90, 99));
    assert_eq!(strongest(&mut statblock::from_fn(|_| 0)), Some(ogre));
    assert_eq!(isles::BossId::Kraken.get().pet, MonsterId::Rat);

    isles::LIVE.reset();
    assert_eq!((MonsterId::all().len(), BossId::all().len()), (2, 1));
    assert_eq!(threat(BossId::RatKing, ogre), 19);

    let both = folder.extending("both", "[{ pack = 'caves' }, { pack = 'isles' }]", "");
    let error = folder.tidy(caves::LIVE.load(&[both]).unwrap_err());
    assert!(error.contains("compiled apart") && error.contains("both/pack.toml:1:1"), "{error}");
}

#[test]
fn one_watcher_follows_a_pack_and_what_it_uses_and_two_keep_each_others_news() {
    let (_alone, folder) = (alone(), Folder::new());
    for (name, text) in [("realm", REALM), ("caves", CAVES), ("isles", ISLES)] {
        folder.write(&format!("{name}/pack.toml"), text);
    }
    let mut watcher = caves::LIVE.watch(folder.path("caves")).unwrap();
    folder.write("realm/pack.toml", REALM.replace("level = 1", "level = 2"));
    let changes = next(&mut watcher).unwrap().to_string();
    assert_eq!(changes, "monster.rat.level: 1 → 2\nboss.rat_king.level: 10 → 20");
    assert_eq!((MonsterId::Rat.get().level, king()), (2, (20, 23)));

    folder.write("caves/pack.toml", CAVES.replace("* 10", "* 11"));
    next(&mut watcher).unwrap();
    folder.write("isles/pack.toml", ISLES.replace("\"imp", "\"rat"));
    let mut other = isles::LIVE.watch(folder.path("isles")).unwrap();
    next(&mut other).unwrap();
    assert_eq!((isles::BossId::Kraken.get().pet, king()), (MonsterId::Rat, (22, 23)));
}

#[test]
fn each_conflict_is_one_warning_whichever_pack_loads() {
    let folder = Folder::new();
    let mods = [
        folder.extending("a", "{ pack = 'realm' }", "patch.monster.rat.level = 2"),
        folder.extending("b", "{ pack = 'realm' }", "patch.monster.rat.level = 3"),
        folder.extending("c", "{ pack = 'caves' }", "patch.boss.rat_king.minion = 'imp'"),
        folder.extending("d", "{ pack = 'caves' }", "patch.boss.rat_king.minion = 'rat'"),
    ];
    for pack in [&realm::LIVE, &caves::LIVE, &isles::LIVE] {
        assert_eq!(pack.load_in_order(&mods).unwrap().warnings().iter().count(), 2);
    }
    let clash =
        folder.extending("e", "{ pack = 'realm' }", "rule.threat = { returns = 'u8', value = 1 }");
    assert!(realm::LIVE.load_in_order(&[clash]).unwrap_err().to_string().contains("E014"));
}
