//! Values that the game's own `from` function panics on.

use statblock::IdMap;
use statblock_live_tests::Grey;
use statblock_live_tests::zoo::{BeastId, LIVE};

use crate::support::{Folder, alone, next};

const ZOO: &str = include_str!("../../data/zoo/pack.toml");

#[test]
fn a_refused_value_is_an_error_at_its_place_and_uses_up_no_id() {
    let _alone = alone();
    let refusal = |toml| LIVE.patch(toml).unwrap_err().to_string().replace('\\', "/");
    let in_an_entry = refusal("[beast.mole]\nlevel = 1\ncoats = [{ tint = 'GG' }]");
    snapbox::assert_data_eq!(in_an_entry, snapbox::file!["own_type.stderr"].raw());
    let in_a_rule = refusal("\npatch.rule.winter_coat.value = { tint = \"''\" }");
    assert!(in_a_rule.contains("patch.toml:2:"), "{in_a_rule}");

    LIVE.patch("beast.vole.level = 1").unwrap().scope(|| {
        assert_eq!(IdMap::from_fn(|id: BeastId| id.get().level).len(), 4);
    });
}

#[test]
fn the_watcher_loads_the_next_good_save() {
    let (_alone, folder) = (alone(), Folder::new());
    let coated = |tint| {
        ZOO.replace("level = 1 }", &format!("level = 1, coats = [{{ tint = '{tint}' }}] }}"))
    };
    folder.write("zoo/pack.toml", ZOO);
    let mut watcher = LIVE.watch(folder.path("zoo")).unwrap();
    folder.write("zoo/pack.toml", coated("#GG0000"));
    assert!(next(&mut watcher).unwrap_err().to_string().contains("a grey is one digit"));
    folder.write("zoo/pack.toml", coated("7"));
    next(&mut watcher).unwrap();
    assert_eq!(BeastId::Rat.get().coats[0].tint, Grey(7));
}
