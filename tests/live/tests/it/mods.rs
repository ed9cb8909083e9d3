use statblock::{Id, from_fn};
use statblock_live_tests::game::{self, LIVE, Monster, MonsterId, MonsterSet};

use crate::support::{Folder, alone};

const VERMIN: &str = "
    monster.ant = { name = 'ant', level = 7, friends = ['rat', 'cat', 'ant'], fears = { rat = 2, cat = 9 } }
    monster.cat = { name = 'cat', level = 3 }";

fn keys(ids: impl IntoIterator<Item = MonsterId>) -> String {
    ids.into_iter().map(MonsterId::key).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_added_entry_spawns_sorts_saves_and_loads_like_any_other() {
    let (_alone, folder) = (alone(), Folder::new());
    let content = LIVE.load(&[folder.add("vermin", VERMIN)]).unwrap();
    assert_eq!(MonsterId::from_key("ant"), None);
    content.activate();

    let [ant, cat]: [MonsterId; 2] = ["Ant", "cat"].map(|name| name.parse().unwrap());
    assert_eq!(keys(MonsterId::all().to_vec()), "ant bat cat rat");
    assert_eq!(keys(MonsterId::ALL.to_vec()), "bat rat");
    assert!(MonsterId::all().is_sorted() && !matches!(ant, MonsterId::Rat | MonsterId::Bat));
    assert_eq!(<MonsterId as Id>::from_index(ant.index()), Some(ant));
    assert_eq!((game::spawn(&mut from_fn(|_| 6)), game::danger(ant)), (Some(ant), 70));
    assert_eq!(keys(game::roster()), "ant bat cat rat");

    let Monster { friends, fears, .. } = *ant.get();
    assert_eq!(
        MonsterId::all().iter().map(|&it| friends.contains(it)).collect::<Vec<_>>(),
        [true, false, true, true]
    );
    assert_eq!(friends, [cat, MonsterId::Rat, ant].into_iter().collect::<MonsterSet>());
    assert_eq!([cat, MonsterId::Rat, ant].map(|it| fears.get(it)), [Some(9), Some(2), None]);

    let save = serde_json::to_string(&(ant, friends, fears)).unwrap();
    assert_eq!(save, r#"["ant",["ant","cat","rat"],{"cat":9,"rat":2}]"#);
    let load = || serde_json::from_str::<(MonsterId, MonsterSet, game::MonsterMap<u8>)>(&save);
    assert_eq!(load().unwrap(), (ant, friends, fears));

    LIVE.reset();
    assert!(load().unwrap_err().to_string().starts_with("unknown monster `ant`"));
    assert_eq!((ant.key(), ant.get().level, game::danger(ant)), ("ant", 7, 70));
    let other = folder.add("other", "monster.ape = { name = 'ape', level = 1 }");
    LIVE.load(&[other, folder.path("vermin")]).unwrap().activate();
    assert_eq!(MonsterId::from_key("ant"), Some(ant));
}

#[test]
fn a_removed_entry_leaves_the_rules_and_keeps_its_last_value() {
    let _alone = alone();
    LIVE.patch("patch.monster.bat.level = 6").unwrap().activate();
    LIVE.patch("patch.monster = { bat.remove = true, rat.friends = [] }").unwrap().activate();
    assert_eq!((keys(game::roster()).as_str(), MonsterId::all()), ("rat", &[MonsterId::Rat][..]));
    assert_eq!(MonsterId::from_key("bat"), None);
    assert_eq!((MonsterId::Bat.get().level, game::danger(MonsterId::Bat)), (6, 60));
}

#[test]
fn a_mod_comes_after_those_that_it_needs() {
    let folder = Folder::new();
    let ants = folder.extending(
        "big_ants",
        "[{ pack = 'Vermin' }]",
        "patch.monster.ant.level = { add = 1 }",
    );
    let content = LIVE.load(&[&ants, &folder.add("vermin", VERMIN)]).unwrap();
    assert_eq!(content.packs().collect::<Vec<_>>(), ["game", "vermin", "big_ants"]);
    assert_eq!(content.scope(|| MonsterId::from_name("ant").unwrap().get().level), 8);
}

#[test]
fn conflicts_are_errors_unless_the_later_mod_is_to_win() {
    let folder = Folder::new();
    let mods = [
        folder.add("a", "patch.monster.rat = { level = 4, friends = [] }\npatch.monster.bat.remove = true\nmonster.elk = { name = 'a', level = 1 }"),
        folder.add("b", "patch.monster.rat.level = 5\npatch.monster.bat.level = 6\nmonster.elk = { name = 'b', level = 1 }"),
    ];
    assert!(
        LIVE.load(&mods)
            .unwrap_err()
            .to_string()
            .contains("error[E072]: two extended packs both change `rat.level`")
    );
    let content = LIVE.load_in_order(&mods).unwrap();
    content.scope(|| {
        let entries = MonsterId::all().iter().map(|it| (it.get().name, it.get().level));
        assert_eq!(entries.collect::<Vec<_>>(), [("bat", 6), ("b", 1), ("rat", 5)]);
    });
    snapbox::assert_data_eq!(
        folder.tidy(content.warnings()),
        snapbox::file!["load_in_order.stderr"].raw()
    );
}

#[test]
fn mangled_mods_are_refused_by_file_and_line_or_else_run() {
    let whole = format!(
        "{VERMIN}
        patch.const.max_depth.value = {{ add = 3 }}
        patch.rule.danger.value = 'min(monster.friends.sum(|it| it.level), 99) + helper(2)'
        rule.helper = {{ given = ['n: u8'], returns = 'u8', value = 'n / 2' }}
        patch.rule.treasure.one_of = {{ add = [{{ weight = 'depth % 7', then = 'gem' }}] }}"
    );
    let words: Vec<&str> = whole.split_inclusive([' ', '\'', '.', '(']).collect();
    let (_alone, folder, mut rng, mut loaded) =
        (alone(), Folder::new(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..300 {
        let mut mangled = words.clone();
        let other =
            [words[rng.usize(..words.len())], "", "0 ", "99999999999 ", "1d6 "][rng.usize(..5)];
        mangled[rng.usize(..words.len())] = other;
        match LIVE.load(&[folder.add("odd", &mangled.concat())]) {
            Ok(content) => content.scope(|| {
                loaded += 1;
                assert!(game::roster().iter().all(|&it| game::danger(it) <= 1_000));
                assert!(game::treasure(9, &mut from_fn(|n| n - 1)).get().price > 0);
            }),
            Err(error) => {
                let text = folder.tidy(error);
                assert!(text.contains(".toml:") && text.contains("can't load `odd`"), "{text}");
            }
        }
        assert_eq!((MonsterId::all(), game::danger(MonsterId::Rat)), (MonsterId::ALL, 10));
    }
    assert!((20..280).contains(&loaded), "{loaded} loaded");
}

#[test]
fn the_game_carries_its_translations_and_the_names_of_its_assets() {
    use statblock_live::Asset;
    use statblock_live_tests::shop::{self, Locale, WareId};

    let (_alone, folder) = (alone(), Folder::new());
    let dear = folder.extending(
        "dear",
        "{ pack = 'shop' }",
        "patch.ware.ale = { price = 9, sprite = 'mug.png' }",
    );
    assert!(shop::LIVE.load(&[&dear]).unwrap_err().to_string().contains("mug.png"));
    folder.write("dear/art/mug.png", "");
    folder.write(
        "dear/locales/de.po",
        "msgctxt \"ware.ale.name\"\nmsgid \"ale\"\nmsgstr \"Starkbier\"\n",
    );
    shop::LIVE.load(&[&dear]).unwrap().scope(|| {
        assert_eq!(WareId::Ale.get().name.get(Locale::De), "Starkbier");
    });
    std::fs::remove_dir_all(folder.path("dear/locales")).unwrap();
    assert_eq!(shop::LIVE.asset("art", "ale.png"), Some(Asset::Game));
    assert_eq!(shop::LIVE.asset("art", "mug.png"), None);
    shop::LIVE.load(&[dear]).unwrap().scope(|| {
        let in_the_mod = Asset::Mod { name: "dear".into(), file: folder.path("dear/art/mug.png") };
        assert_eq!(shop::LIVE.asset("art", "mug.png"), Some(in_the_mod));
        assert_eq!(shop::LIVE.asset("art", "ale.png"), Some(Asset::Game));
        assert_eq!(shop::LIVE.asset("sounds", "mug.png"), None);
        let (ale, own) = (WareId::Ale.get(), statblock::Text::new(&["own", "ale", "Ale"]));
        assert_eq!((ale.price.0, ale.sprite, ale.name.get(Locale::De)), (108, "mug.png", "Bier"));
        assert_eq!([None, Some(own)].map(shop::label), [WareId::Ale.compiled().name, own]);
    });
    assert_eq!(shop::LIVE.patch("").unwrap().scope(|| WareId::Ale.get()), WareId::Ale.compiled());
}

#[test]
fn a_patch_of_a_definition_that_loses_stands_only_after_the_winner() {
    let folder = Folder::new();
    let [a, b] = [1, 2].map(|it| {
        folder.add(&format!("m{it}"), &format!("monster.elk = {{ name = 'elk', level = {it} }}"))
    });
    let patch = folder.extending("big", "{ pack = 'm1' }", "patch.monster.elk.level = 9");
    let level = |mods: [_; 3]| {
        LIVE.load_in_order(&mods).unwrap().scope(|| MonsterId::from_key("elk").unwrap().get().level)
    };
    assert_eq!([level([&a, &patch, &b]), level([&a, &b, &patch])], [2, 9]);
}

#[test]
fn the_id_of_a_former_key_stands_for_the_renamed_entry() {
    let folder = Folder::new();
    let old = LIVE.load(&[folder.add("old", "monster.emu = { name = 'emu', level = 1 }")]).unwrap();
    let emu = old.scope(|| MonsterId::from_key("emu").unwrap());
    let renamed = folder.add("new", "monster.moa = { name = 'moa', level = 3, was = 'emu' }");
    LIVE.load(&[renamed]).unwrap().scope(|| {
        assert_eq!((emu.key(), emu.get().name, game::danger(emu)), ("emu", "moa", 30));
        assert!(!MonsterId::all().contains(&emu));
    });
}
