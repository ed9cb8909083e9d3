//! Aliases, tuples, arrays, named fields, integer keys and types that contain themselves.

use statblock::{Dice, from_fn};
use statblock_live_tests::arcana::*;
use statblock_live_tests::{Grey, tomes};

use crate::support::{Folder, alone, next};

const BOLT: Effect = Effect::Bolt { range: 6, damage: Dice::new(2, 4), pierces: false };

fn refusal(toml: &str) -> String {
    LIVE.patch(toml).unwrap_err().to_string()
}

#[test]
fn a_load_with_no_change_gives_the_compiled_values() {
    LIVE.patch("").unwrap().scope(|| {
        assert_eq!(SpellId::Spark.get(), SpellId::Spark.compiled());
        assert_eq!(tomes::TomeId::Primer.get(), tomes::TomeId::Primer.compiled());
        assert_eq!(SpellId::Spark.get().effect, Effect::Delayed(&BOLT));
    });
}

#[test]
fn a_mod_writes_each_type_and_rules_take_and_give_it() {
    let folder = Folder::new();
    let toml = "
        item.ash = {}
        patch.rule.strength.rows = [
            { on = 'delayed(drop(_, count)) | either { first = drop(_, count), .. }', then = 'count' },
            { on = 'bolt { range, pierces = true, .. } | slow(range)', then = 'range' },
            { on = '_', then = 1 },
        ]
        [spell.smoke]
        effect.either = { first.drop = ['ash', 4], second.delayed = 'identify' }
        aura.glow = { tint = '8', reach = 2 }
        offset = [1, -2, 0.5]
        grades = [7, [9, 8]]
        cost = [['ash', 1], ['salt', 2]]
        upgrades = { 10 = 'identify', 9.slow = 100 }";
    let smoke = folder.extending("smoke", "{ pack = 'arcana' }", toml);
    LIVE.load(&[smoke]).unwrap().scope(|| {
        let (id, ash) = (SpellId::from_key("smoke").unwrap(), ItemId::from_key("ash").unwrap());
        let smoke = id.get();
        let Effect::Either { first, second } = smoke.effect else { panic!("{smoke:?}") };
        assert_eq!(
            (*first, second),
            (Effect::Drop(ash, 4), Some(&Effect::Delayed(&Effect::Identify)))
        );
        assert_eq!(smoke.aura, Aura::Glow { tint: Grey(8), reach: 2 });
        assert_eq!(
            (smoke.offset, smoke.cost),
            ([1.0, -2.0, 0.5], &[(ash, 1), (ItemId::Salt, 2)][..])
        );
        assert_eq!(smoke.upgrades.as_slice(), [(9, Effect::Slow(100)), (10, Effect::Identify)]);

        assert_eq!([upgraded(id, 9), upgraded(id, 1)], [Effect::Slow(100), smoke.effect]);
        assert_eq!(grade(id), (7, 9));
        let piercing = Effect::Bolt { range: 3, damage: Dice::fixed(1), pierces: true };
        let effects =
            [smoke.effect, Effect::Delayed(&Effect::Drop(ItemId::Salt, 5)), piercing, BOLT];
        assert_eq!(effects.map(strength), [4, 5, 3, 1]);

        let json = serde_json::to_string(&smoke.effect).unwrap();
        assert_eq!(
            json,
            r#"{"either":{"first":{"drop":["ash",4]},"second":{"delayed":"identify"}}}"#
        );
        assert_eq!(serde_json::from_str::<Effect>(&json).unwrap(), smoke.effect);
    });
}

#[test]
fn a_pack_shares_the_aliases_and_types_of_one_that_it_uses() {
    let primer = tomes::TomeId::Primer;
    let (wear, ink): (tomes::Percent, tomes::Grey) = (primer.get().wear, primer.get().ink);
    LIVE.patch("patch.rule.strength = { value = 42 }").unwrap().scope(|| {
        assert_eq!((wear, ink, tomes::peril(primer)), (5, Grey(3), 42));
    });
    tomes::LIVE.patch("patch.tome.primer.ranks.-5 = 1").unwrap().scope(|| {
        assert_eq!(primer.get().ranks.as_slice(), [(-5, 1), (-1, 10), (2, 30)]);
        assert_eq!(tomes::peril(primer), 7);
    });
}

#[test]
fn a_mod_can_narrow_an_alias_but_not_widen_it() {
    let _narrower = LIVE.patch("patch.alias.percent.max = 50").unwrap();
    for (toml, name) in [
        ("patch.alias.percent.max = 200", "percent"),
        ("patch.alias.colour.pattern = '.*'", "colour"),
        ("patch.table.spell.fields.odds.type = '(percent, [u8; 2])'", "spell.odds"),
        ("patch.table.spell.fields.colour.type = 'str'", "spell.colour"),
        ("patch.rule.grade.returns = '(u8, percent)'", "grade"),
    ] {
        let error = refusal(toml);
        assert!(error.contains(&format!("widening the bounds of `{name}`")), "{error}");
        assert!(error.contains("patch.toml:1:") && error.contains("found 1 error"), "{error}");
    }
}

#[test]
fn a_named_field_of_the_games_own_type_is_tried() {
    let error = refusal("patch.spell.spark.aura.glow = { tint = 'GG', reach = 1 }");
    assert!(error.contains("a grey is one digit") && error.contains("patch.toml:1:"), "{error}");
}

#[test]
fn a_removed_entry_s_parts_are_held_to_the_current_aliases() {
    let _alone = alone();
    let bold = "spell.bold = { effect.delayed.slow = 90, grades = [90, [80, 10]] }";
    let id = LIVE.patch(bold).unwrap().scope(|| SpellId::from_key("bold").unwrap());
    LIVE.patch("patch.alias.percent.max = 50").unwrap().activate();
    assert_eq!((grade(id), upgraded(id, 0)), ((50, 50), Effect::Delayed(&Effect::Slow(50))));
}

#[test]
fn a_new_entry_s_weight_scales_the_draws_as_if_it_were_compiled() {
    let asked = || {
        let mut total = 0;
        either_item(
            ItemId::Amber,
            ItemId::Salt,
            &mut from_fn(|n| std::mem::replace(&mut total, n)),
        );
        total
    };
    assert_eq!(LIVE.patch("").unwrap().scope(asked), 3);
    assert_eq!(LIVE.patch("item.ash.frequency = '1/5'").unwrap().scope(asked), 15);
}

#[test]
fn a_reload_names_the_part_that_changed() {
    let (_alone, folder) = (alone(), Folder::new());
    let arcana = include_str!("../../data/magic/arcana/pack.toml");
    folder.write("arcana/pack.toml", arcana);
    let mut watcher = LIVE.watch(folder.path("arcana")).unwrap();
    let edited = arcana
        .replace("range = 6", "range = 7")
        .replace("1.5", "2.5")
        .replace("slow = 20", "slow = 25");
    folder.write("arcana/pack.toml", edited);
    let changes = next(&mut watcher).unwrap().to_string();
    let parts = ["spell.spark.effect", "spell.spark.offset", "spell.spark.upgrades.3"];
    assert!(
        changes.lines().count() == 3
            && changes.lines().zip(parts).all(|(line, part)| line.starts_with(part)),
        "{changes}"
    );
    assert_eq!(upgraded(SpellId::Spark, 3), Effect::Slow(25));
}
