//! Which rules stay compiled under an edit. The law's random test holds their results.

use statblock_compare::admit::{Unaffected, admit, unaffected_rules};
use statblock_core::Analysis;
use statblock_core::load::{MemoryFiles, load};

const GAME: &str = "
    pack = { name = 'game', format = 1, locales = ['en'] }
    table.beast = { open = true, fields = { level = 'u8', name = 'text', rival = 'option<beast>' } }
    beast.bat = { level = 2, name = 'bat' }
    beast.cat = { level = 2, name = 'rat' }
    beast.rat = { level = 1, name = 'rat', rival = 'bat' }
    const.zero = { type = 'f32', value = 0.0 }
    rule.level = { given = ['b: beast'], returns = 'u8', value = 'b.level' }
    rule.twice = { given = ['b: beast'], returns = 'u16', value = 'level(b) * 2' }
    rule.name = { given = ['b: beast'], returns = 'text', value = 'b.name' }
    rule.rival = { given = ['b: beast'], returns = 'option<beast>', value = 'b.rival' }
    rule.count = { returns = 'i64', value = 'beast.count(|b| b != beast::rat)' }
    rule.any = { returns = 'option<beast>', one_of = [{ from = 'beast', then = 'it' }] }
    rule.zero = { returns = 'f32', value = 'zero' }
    rule.third = { returns = 'f64', let = ['x: f32 = 0.1'], value = 'x' }
    rule.die = { returns = 'u8', value = '1d6' }";

/// The rules that an overlay affects. A field that it affects in part is followed by those entries.
fn affected_by(game: &str, overlay: &str) -> String {
    let overlay = format!("pack = {{ name = 'edit', format = 1, extends = '../game' }}\n{overlay}");
    let files = MemoryFiles::from_iter([("game/pack.toml", game), ("edit/pack.toml", &overlay)]);
    let [game, edited] = ["game", "edit"]
        .map(|folder| Analysis::new(load(&files, folder.as_ref()).unwrap()).into_pack().unwrap());
    admit(&game, &edited).unwrap();
    let rules = game.rules.iter().zip(unaffected_rules(&game, &edited));
    let affected =
        rules.filter(|(rule, _)| !rule.is_body()).filter_map(
            |(rule, unaffected)| match unaffected {
                Unaffected::Everywhere => None,
                Unaffected::Nowhere => Some(rule.key.clone()),
                Unaffected::ForEntries(are_kept) => {
                    let entries = edited[rule.owner.as_ref()?.table].entries.iter().zip(are_kept);
                    let keys =
                        entries.filter(|(_, is_kept)| !is_kept).map(|(entry, _)| &*entry.key);
                    Some(format!("{}({})", rule.key, keys.collect::<Vec<_>>().join(" ")))
                }
            },
        );
    affected.collect::<Vec<_>>().join(" ")
}

#[test]
fn only_the_rules_that_an_edit_reaches_are_interpreted() {
    for (edit, affected) in [
        ("", ""),
        ("rule.a_new_one = { returns = 'u8', value = 1 }", ""),
        ("patch.rule.die.value = '1d8'", "die"),
        ("patch.rule.level.value = 'b.level / 2'", "level twice"),
        ("patch.beast.bat.level = 3", "level twice"),
        ("beast.ant = { level = 9, name = 'ant', rival = 'rat' }", "any count"),
        ("patch.beast.cat.remove = true", "any count"),
        ("patch.beast.rat.rival = 'cat'", "rival"),
        ("patch.const.zero.value = -0.0", "zero"),
        ("patch.rule.third.let = ['x: f64 = 0.1']", "third"),
        ("patch.beast.cat.name = 'cat'", "name"),
        (
            "patch.beast = { cat.remove = true, bat.was = ['cat'] }",
            "any count level name rival twice",
        ),
    ] {
        assert_eq!(affected_by(GAME, edit), affected, "{edit}");
    }
}

#[test]
fn only_the_bodies_that_an_edit_reaches_are_interpreted() {
    let lairs = include_str!("../../data/underworld/lairs/pack.toml");
    for (edit, affected) in [
        ("", ""),
        ("patch.monster.bat.cry = 9", "monster.cry(bat)"),
        ("patch.monster.goblin.damage = 6", "monster.damage(goblin king)"),
        ("patch.monster.king.level = 7", "monster.damage(bat)"),
        ("patch.monster.king.unset = 'damage'", "monster.damage(king)"),
        ("patch.chest.pouch.prize = 'sword'", "chest.open(casket pouch) monster.loot(king)"),
        ("monster.ant = { level = 1, cry = 4 }", "monster.cry(ant)"),
    ] {
        assert_eq!(affected_by(lairs, edit), affected, "{edit}");
    }
}
