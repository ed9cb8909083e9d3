//! `show`.

use snapbox::{assert_data_eq, str};
use statblock_inspect::show::describe;
use statblock_inspect::text::Length;

use crate::support::{CHANCES, COMPUTED, DUEL, Folder, LAIR, SHOP, STACKS, assert_has};

fn show(folder: &Folder, pack: &str, name: &str) -> String {
    describe(&folder.pack(&format!("data/{pack}")), name, Length::Brief).unwrap()
}

fn shown(toml: &str, name: &str) -> String {
    show(&Folder::with_pack(toml), "game", name)
}

#[test]
fn an_entry_has_the_lines_of_its_templates_and_patches() {
    let folder = Folder::with_samples();
    let shown = show(&folder, "crypt-hard", "monster.rat_king");
    for name in ["Monster.Rat King", "monster.rat_lord", "monster::rat_king", "rat_king"] {
        assert_eq!(show(&folder, "crypt-hard", name), shown);
    }
    assert_data_eq!(
        shown,
        str![[r#"
monster.rat_king  data/crypt/monsters/vermin.toml:17
  was: rat_lord
  like: rat

name = 'rat king'                                               data/crypt/monsters/vermin.toml:20
glyph = 'r'                                                     data/crypt/monsters/vermin.toml:11, rat
level = 5
    level = 1                                                   data/crypt/monsters/vermin.toml:12, rat
    level = { add = 1 }                                         data/crypt-hard/pack.toml:16, patch of rat
    level = { add = 3 }                                         data/crypt/monsters/vermin.toml:21
hp = 1d4                                                        data/crypt/monsters/vermin.toml:4, template vermin
size = tiny                                                     data/crypt/monsters/vermin.toml:3, template vermin
frequency = 1
    frequency = 4                                               data/crypt/monsters/vermin.toml:13, rat
    frequency = { times = 0.25 }                                data/crypt/monsters/vermin.toml:22
traits = [animal, lord]
    traits = ["animal", "timid"]                                data/crypt/monsters/vermin.toml:5, template vermin
    traits = { add = ["lord"], remove = ["timid"] }             data/crypt/monsters/vermin.toml:23
attacks = [{ damage = 1d2 }, { damage = 1d6, element = cold }]
    attacks = [{ damage = "1d2" }]                              data/crypt/monsters/vermin.toml:6, template vermin
    attacks = { add = [{ damage = "1d6", element = "cold" }] }  data/crypt/monsters/vermin.toml:24
resists = {}                                                    data/crypt/schema.toml:47, default
drops = [{ item = salve, chance = 1/2 }, { item = relic, chance = 2.5% }]  data/crypt/monsters/vermin.toml:26
fears = []
    unset = "fears"                                             data/crypt/monsters/vermin.toml:25
grows_into = none
    unset = "grows_into"                                        data/crypt/monsters/vermin.toml:25
bounty = 0                                                      data/crypt-hard/pack.toml:13, default

Referred to by
  monster.rat.fears       data/crypt/monsters/vermin.toml:14
  monster.rat.grows_into  data/crypt/monsters/vermin.toml:15

Yielded by
  spawn(5)         1/5 (20%)
  spawn(6..=8)     1/6 (16.67%)
  spawn(9..=24)    1/7 (14.29%)
  spawn(25..=255)  1/8 (12.5%)

Assumed, for want of a `usual`
  spawn: every depth from 0 to 255

"#]]
    );
}

#[test]
fn rules_constants_checks_and_templates_are_shown() {
    let folder = Folder::with_samples();
    let names =
        ["rule.treasure", "trinket", "const.max_depth", "check.relics_stay_rare", "monster.vermin"];
    assert_data_eq!(
        names.map(|name| show(&folder, "crypt-hard", name)).join("\n"),
        str![[r#"
rule.treasure  data/crypt/rules/loot.toml:33

treasure(depth: u8) -> item, random
  one_of
    { weight = 6, then = "salve" }      data/crypt/rules/loot.toml:37
    { weight = 3, then = "trinket()" }  data/crypt/rules/loot.toml:38
    { when = "depth >= 5", weight = "depth / 5", then = "relic" }  data/crypt/rules/loot.toml:39
    { weight = 10, then = "pebble" }    data/crypt-hard/pack.toml:22

Depends on
  rule.trinket  data/crypt/rules/loot.toml:26

Used by
  rule.chest  data/crypt/rules/loot.toml:46

rule.trinket  data/crypt/rules/loot.toml:26

trinket() -> item, random
  one_of
    { chance = "1/3", then = "ember_rod" }  data/crypt/rules/loot.toml:29
    { then = "lens" }                       data/crypt/rules/loot.toml:30

Odds
  lens       2/3 (66.67%)
  ember_rod  1/3 (33.33%)

Used by
  rule.supply    data/crypt/rules/loot.toml:21
  rule.treasure  data/crypt/rules/loot.toml:38

const.max_depth  data/crypt/pack.toml:6

max_depth: u8 = 30

Used by
  rule.spawn  data/crypt/rules/monsters.toml:5

check.relics_stay_rare  data/crypt/rules/loot.toml:56

odds chest(5).any(|s| s.item == relic)
at_most 15%

monster.vermin is a template

Lines that reach an entry
  size = "tiny"                   data/crypt/monsters/vermin.toml:3
  hp = "1d4"                      data/crypt/monsters/vermin.toml:4
  traits = ["animal", "timid"]    data/crypt/monsters/vermin.toml:5
  attacks = [{ damage = "1d2" }]  data/crypt/monsters/vermin.toml:6

Parent of
  monster.rat  data/crypt/monsters/vermin.toml:8

"#]]
    );
}

#[test]
fn an_entry_is_found_inside_everything_that_can_hold_it() {
    let folder = Folder::with_pack(
        r#"
[enum.gift]
values = ["nothing", "one: item", "boxed: parcel"]

[struct.parcel.fields]
item = { type = "item", default = "gem" }

[table.item.fields]
worth = { type = "u8", default = 2 }
trades = "map<item, u8>"
gift = "option<gift>"

[item.gem]
doc = "Bright.\nHard."
cite = "A lapidary"
worth = { times = 2 }

[item.gem.trades]
rock = 3 # a bad deal

[item.rock]
trades.gem = 1
gift = { boxed = {} }

[const.prizes]
type = "list<item>"
value = ["gem"]

[rule.gifts]
given = ["lucky: bool"]
returns = "list<gift>"
all_of = [{ chance = "1/2", then = "one(gem)" }, { when = "lucky", chance = "1/3", then = "item::rock.gift" }]

[rule.is_gem]
given = ["item: item"]
returns = "bool"
match = "item"
rows = [{ on = "gem", then = true }, { on = "_", then = false }]

[rule.junk]
returns = "item"
value = "rock"

[check.dear]
require = "item::gem.worth > 1"
"#,
    );
    assert_data_eq!(
        show(&folder, "game", "item.gem"),
        str![[r#"
item.gem  data/game/content.toml:13
  Bright.
  Hard.
  cite: A lapidary

worth = 4
    default = 2            data/game/content.toml:9, default
    worth = { times = 2 }  data/game/content.toml:16
trades = { rock = 3 }      data/game/content.toml:18
gift = none                data/game/content.toml:11, default

Referred to by
  item.rock.trades                   data/game/content.toml:22
  item.rock.gift                     data/game/content.toml:23
  struct.parcel.fields.item.default  data/game/content.toml:6
  const.prizes                       data/game/content.toml:25
  rule.gifts                         data/game/content.toml:29
  rule.is_gem                        data/game/content.toml:34
  check.dear                         data/game/content.toml:44

Yielded by
  gifts(true)   2/3 (66.67%), 1 to 2 of it
  gifts(false)  1/2 (50%)

"#]]
    );
}

#[test]
fn a_wrong_name_gets_a_suggestion() {
    let mut folder = Folder::with_samples();
    folder.write("data/crypt/more.toml", "const.torch = { type = 'u8', value = 1 }");
    let names = [
        "monster.rat_kin",
        "monstr.rat",
        "monster.rat.level",
        "monster",
        "rule.suply",
        "torch",
        "",
    ];
    let pack = folder.pack("data/crypt");
    let complaints = names.map(|name| {
        describe(&pack, name, Length::Brief).unwrap_err().message().unwrap().to_owned() + "\n"
    });
    assert_data_eq!(
        complaints.concat(),
        str![[r#"
the pack `crypt` has no monster `rat_kin`; did you mean `monster.rat_king`?
the pack `crypt` has no table `monstr`; did you mean `monster`?
the pack `crypt` has no monster `rat.level`; did you mean `monster.rat`?
the pack `crypt` has no entry, rule, constant or check `monster`; name one entry of that table, as `monster.KEY`
the pack `crypt` has no rule `suply`; did you mean `rule.supply`?
`torch` could be `item.torch` or `const.torch`
the pack `crypt` has no entry, rule, constant or check ``

"#]]
    );
}

#[test]
fn show_gives_the_odds_at_usual_arguments_without_helpers() {
    assert_data_eq!(
        shown(LAIR, "item.gem"),
        str![[r#"
item.gem  data/game/content.toml:3

price = 9  data/game/content.toml:3

Referred to by
  rule.prize  data/game/content.toml:8

Yielded by
  hoard(ogre, usual)  2/5 (40%), 1 to 4 of it
  hoard(rat, usual)   1/10 (10%), 1 to 4 of it

Usual arguments
  hoard: level = monster.level

"#]]
    );
    assert_data_eq!(
        shown(LAIR, "rule.bite"),
        str![[r#"
rule.bite  data/game/content.toml:17

bite(monster: monster, level: u8) -> u8, random
  usual level = monster.level
  value d(level)  data/game/content.toml:20

Depends on
  table.monster  level

"#]]
    );
    assert!(shown(LAIR, "rule.handful").contains("handful() -> u8, random, private"));
}

#[test]
fn show_traces_a_computed_value_to_its_inputs() {
    assert_data_eq!(
        shown(COMPUTED, "monster.ogre"),
        str![[r#"
monster.ogre  data/game/content.toml:5

hd = 4
    hd = "= base + 2"    data/game/content.toml:5
    from const.base = 2  data/game/content.toml:2
hp = 20
    default = hd * 5     data/game/content.toml:9
    from hd = 4          data/game/content.toml:5
xp = 60
    value = bounty(hp)   data/game/content.toml:10
    from hp = 20         data/game/content.toml:9
    from rule.bounty     data/game/content.toml:3

"#]]
    );
}

#[test]
fn show_has_each_chance_as_its_own_line_does() {
    for (name, line) in [
        ("pit", "hit = 1.5% "),
        ("dart", "hit = 3 in 200 "),
        ("dart", "spot = 1 in 8 "),
        ("luck", "= 55%"),
        ("falls", "chance(30%)"),
        ("rare", "at_most 90%"),
    ] {
        let text = shown(CHANCES, name);
        assert!(text.contains(line), "no `{line}` in:\n{text}");
    }
}

#[test]
fn a_step_is_one_line_however_it_is_laid_out() {
    let text = shown(
        r#"
        table.m.fields.says = "map<str, str>"
        m.rat = { says.a = '# = "', says.b = """x'""" }
        m.king.like = "rat"
        [m.king.says] # all of it
        c = "]"
        "#,
        "king",
    );
    for line in [r#"says = { a = '# = "', b = """x'""" }"#, r#"says = { c = "]" }"#] {
        assert!(text.contains(line), "no `{line}` in:\n{text}");
    }
}

#[test]
fn show_traces_computed_constants_both_ways() {
    let show = |name| shown(SHOP, name);
    assert_has(&show("const.cap"), &["= n * 10", "from const.n = 2", "table.item.fields.price"]);
    assert_has(&show("const.n"), &["Used by\n  const.cap"]);
    assert_has(
        &show("item.gem"),
        &["from const.cap = 20", "copy(_)", "than the usual\n  rule.boss"],
    );
    let coin = show("item.coin");
    assert!(coin.contains("trade(knife)") && !coin.contains("trade(coin)"), "{coin}");
}

#[test]
fn a_computed_constant_is_traced_to_its_patch() {
    let mut folder = Folder::with_pack(&format!(
        "const.twice = {{ type = 'u8', value = '= base * 2' }}{COMPUTED}"
    ));
    let patch = "pack = { name = 'hard', format = 1, extends = '../game' }
        patch.const.twice.value = { times = 3 }";
    folder.write("data/hard/pack.toml", patch);
    assert_has(&show(&folder, "hard", "const.twice"), &["= base * 2", "value = { times = 3 }"]);
}

#[test]
fn counts_multiply_and_dice_are_no_count() {
    assert!(shown(STACKS, "item.gem").contains("6 of it"));
    assert!(!shown(STACKS, "item.coin").contains("of it"));
}

#[test]
fn odds_that_are_not_exact_or_are_long_have_no_fraction() {
    let prize = "table.item = {}\nitem.cup = {}
        rule.prize = { returns = 'option<item>', first = [{ when = 'lasts()', then = 'cup' }] }
        rule.streak = { returns = 'bool', value = 'd(60, 6) > 210' }";
    let folder = Folder::with_pack(&format!("{prize}{DUEL}"));
    assert_has(&show(&folder, "game", "item.cup"), &["Yielded by\n  prize()  ≈ 4"]);
    assert_has(&show(&folder, "game", "rule.streak"), &["true   48.5%\n"]);
}
