use std::time::Duration;
use std::{fs, thread};

use statblock_live_tests::game::{LIVE, MonsterId};

use crate::support::{Folder, alone, next};

const MONSTERS: &str = include_str!("../../data/game/monsters.toml");
const RULES: &str = include_str!("../../data/game/rules.toml");

fn copy_of_the_game() -> Folder {
    let folder = Folder::new();
    folder.write("game/pack.toml", include_str!("../../data/game/pack.toml"));
    folder.write("game/monsters.toml", MONSTERS);
    folder.write("game/rules.toml", RULES);
    folder
}

#[test]
fn saves_arrive_at_a_poll_and_a_slip_leaves_the_last_good_content() {
    let (_alone, folder) = (alone(), copy_of_the_game());
    let mut watcher = LIVE.watch(folder.path("game")).unwrap();
    let rat = |level: &str| MONSTERS.replace("level = 1\n", &format!("level = {level}\n"));

    folder.write("game/monsters.toml", rat("4"));
    thread::sleep(Duration::from_millis(200));
    assert_eq!(MonsterId::Rat.get().level, 1);
    assert_eq!(next(&mut watcher).unwrap().to_string(), "monster.rat.level: 1 → 4");
    assert_eq!(MonsterId::Rat.get().level, 4);

    folder.write("game/monsters.toml", rat("'high'"));
    let error = folder.tidy(next(&mut watcher).unwrap_err());
    assert!(error.contains("--> game/monsters.toml:23:9"), "{error}");
    assert_eq!(MonsterId::Rat.get().level, 4);

    // As editors do: write beside the file, and rename over it.
    folder.write("game/.monsters.tmp", rat("5"));
    fs::rename(folder.path("game/.monsters.tmp"), folder.path("game/monsters.toml")).unwrap();
    assert_eq!(next(&mut watcher).unwrap().to_string(), "monster.rat.level: 4 → 5");

    folder.write("game/rules.toml", RULES.replace("* 10", "* 11").replace("= 20", "= 21"));
    assert_eq!(
        next(&mut watcher).unwrap().to_string(),
        "const.max_depth: 20 → 21\nchanged rule.danger"
    );
    assert!(watcher.poll().is_none());
}

#[test]
fn mods_are_watched_too() {
    let (_alone, folder) = (alone(), copy_of_the_game());
    let ants = folder.add("ants", "monster.ant = { name = 'ant', level = 1 }");
    let mut watcher = LIVE.watch_with(folder.path("game"), &[ants]).unwrap();
    assert_eq!(next(&mut watcher).unwrap().to_string(), "added monster.ant");
    folder.write("ants/data.toml", "monster.asp = { name = 'asp', level = 1 }");
    assert_eq!(next(&mut watcher).unwrap().to_string(), "removed monster.ant\nadded monster.asp");
    assert!(
        folder.tidy(LIVE.watch(folder.path("none")).unwrap_err()).contains("can't read `none`")
    );
}

#[test]
fn a_translation_or_an_asset_is_a_change() {
    let (_alone, folder) = (alone(), Folder::new());
    let german = include_str!("../../data/shop/locales/de.po");
    folder.write("shop/pack.toml", include_str!("../../data/shop/pack.toml"));
    folder.write("shop/art/ale.png", "");
    folder.write("shop/locales/de.po", german);
    let mut watcher = statblock_live_tests::shop::LIVE.watch(folder.path("shop")).unwrap();
    folder.write("shop/art/mug.png", "");
    assert_eq!(next(&mut watcher).unwrap().to_string(), "the file mug.png came or went");
    folder.write("shop/locales/de.po", german.replace("Bier", "Met"));
    assert_eq!(next(&mut watcher).unwrap().to_string(), "translated ware.ale.name anew");
    statblock_live_tests::shop::LIVE.reset();
}

#[test]
fn a_change_in_a_long_list_names_that_element_alone() {
    let (_alone, folder) = (alone(), Folder::new());
    let save = |tints: &[u8], prey: &str| {
        let coats: Vec<String> =
            tints.iter().map(|tint| format!("{{ tint = '{tint}' }}")).collect();
        let rat = format!("level = 1, prey = [{prey}], coats = [{}] }}", coats.join(", "));
        let zoo = include_str!("../../data/zoo/pack.toml");
        folder.write("zoo/pack.toml", zoo.replace("level = 1 }", &rat));
    };
    let mut tints = [1; 500];
    save(&tints, "'bat'");
    let mut watcher = statblock_live_tests::zoo::LIVE.watch(folder.path("zoo")).unwrap();
    let first = next(&mut watcher).unwrap();
    assert_eq!((first.iter().count(), first.to_string().lines().count()), (501, 21));
    let long = statblock_live::Change::Gained { name: "a".into(), value: "é".repeat(500) };
    assert_eq!(long.to_string(), format!("a: added {}…", "é".repeat(100)));
    tints[321] = 7;
    save(&tints, "'bat', 'wolf'");
    assert_eq!(
        next(&mut watcher).unwrap().to_string(),
        "beast.rat.prey: added wolf\nbeast.rat.coats[321].tint: '1' → '7'"
    );
}
