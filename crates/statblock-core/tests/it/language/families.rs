//! Families: an entry for each combination of some values.

use statblock_core::Analysis;
use statblock_core::load::{MemoryFiles, load};
use statblock_core::model::{Model, Via};
use statblock_core::source::FileId;

use crate::support::{clean, codes, compile_layers, compile_text, rendered, repository, value};

/// The TOML of the manual's page.
fn manual() -> String {
    let page = std::fs::read_to_string(repository("docs/mixins-and-families.md")).unwrap();
    page.split("```").filter_map(|block| block.strip_prefix("toml\n")).collect()
}

fn keys(model: &Model, table: &str) -> String {
    let entries = &model[model.find_table(table).unwrap()].entries;
    entries.iter().map(|entry| entry.key.as_str()).collect::<Vec<_>>().join(" ")
}

fn overlay(patch: &str) -> Analysis {
    compile_layers(&[("base", &[], &manual()), ("top", &["base"], patch)])
}

/// A pack with a family of potions, which has these lines.
fn potions(family: &str) -> String {
    format!(
        r#"
        enum.element.values = ["fire", {{ name = "ice", was = "frost" }}]
        const.top = {{ type = "u8", value = "= herb.len()" }}
        rule.double = {{ given = ["n: i8"], returns = "i16", value = "n * 2" }}
        table.herb.fields = {{ elements = "set<element>", power = {{ type = "u8", default = "= elements.len()" }}, brew = "option<potion>" }}
        herb = {{ mint.elements = ["ice"], sage.elements = ["fire", "ice"] }}
        [table.potion.fields]
        level = {{ type = "i16", default = 0 }}
        label = {{ type = "str", default = "" }}
        resists = "map<element, u8>"
        herb = "option<herb>"
        next = "option<potion>"
        [family.brewed]
        table = "potion"
        {family}
        "#
    )
}

#[test]
fn the_manuals_entries_are_as_it_says() {
    let pack = clean(compile_text(&manual()));
    assert_eq!(
        keys(&pack, "item"),
        "axe axe_plus_2 axe_plus_3 excalibur flame_tongue sword sword_plus_1 sword_plus_2 sword_plus_3"
    );
    for (path, expected) in [
        ("flame_tongue.price", "30"),
        ("flame_tongue.tags", "[blade, fire]"),
        ("sword_plus_2.name", "'sword +2'"),
        ("sword_plus_2.price", "30"),
        ("sword_plus_2.tags", "[blade]"),
        ("axe_plus_3.name", "'the Cleaver'"),
        ("axe_plus_3.price", "32"),
        ("excalibur.price", "40"),
    ] {
        assert_eq!(value(&pack, &format!("item.{path}")), expected, "{path}");
    }
}

#[test]
fn names_go_through_any_collection_and_may_read_earlier_ones() {
    for (lines, expected) in [
        (
            "each = ['h = herb', 'e = h.elements']\nkey = '{h} of {e}'",
            "mint_of_ice sage_of_fire sage_of_ice",
        ),
        ("each = ['h = herb', 'n = 1..=h.power']\nkey = '{h}_{n}'", "mint_1 sage_1 sage_2"),
        (
            "each = ['a = element', 'b = element']\nwhen = 'a != b'\nkey = '{a}_{b}'",
            "fire_ice ice_fire",
        ),
        ("each = 'n = -1..=1'\nkey = 'p_{n}'", "p_0 p_1 p_minus_1"),
        ("each = 'n = 1..=top'\nwhen = 'double(n) > 2'\nkey = 'p{n * 10}'", "p20"),
        ("each = 'e: element = [ice]'\nkey = '{e}'", "ice"),
        ("each = 'h = herb.filter(|h| h.power > 9)'\nkey = '{h}'", ""),
    ] {
        let pack = clean(compile_text(&potions(&format!("{lines}\nentry = {{}}"))));
        assert_eq!(keys(&pack, "potion"), expected, "{lines}");
    }
}

#[test]
fn strings_and_keys_are_filled_in_and_formulas_see_the_names() {
    let pack = clean(compile_text(&potions(
        r#"
        each = ["h = herb", "e = h.elements", "n = -1..=1"]
        key = "{h}_{e}_{n}"
        entry.label = "{h} {n}, {count} { n } {nn}"
        entry.level = "= if n > 0 { n } else { double(n) } + h.power"
        entry.resists."{e}" = "{h.power}"
        entry.herb = "= h"
        entry.next = "= if n < 1 { potion::{h}_{e}_1 } else { none }"
        "#,
    )));
    for (path, expected) in [
        ("sage_ice_minus_1.label", "'sage -1, {count} { n } {nn}'"),
        ("sage_ice_minus_1.level", "0"),
        ("sage_fire_1.resists", "{ fire = 2 }"),
        ("sage_fire_1.herb", "sage"),
        ("mint_ice_0.next", "mint_ice_1"),
    ] {
        assert_eq!(value(&pack, &format!("potion.{path}")), expected, "{path}");
    }
}

#[test]
fn a_name_keeps_its_entry_when_the_family_shifts_the_ids() {
    let pack = clean(compile_text(
        "table.m.fields = { n = 'u8', from = 'option<m>' }
         m = { b.n = 1, z.n = 2 }
         family.f = { table = 'm', each = 'x = m', key = 'a_{x}', entry = { n = '= x.n * 10', from = '= x' } }
         const.count = { type = 'u8', value = '= m.len()' }
         const.total = { type = 'u8', value = '= m.sum(|x| x.n)' }",
    ));
    assert_eq!((value(&pack, "m.a_z.n"), value(&pack, "m.a_z.from")), ("20".into(), "z".into()));
    assert_eq!(
        pack.consts.iter().map(|constant| constant.value.as_int().unwrap()).collect::<Vec<_>>(),
        [4, 33]
    );
}

#[test]
fn a_written_entry_may_name_a_familys_unless_the_family_reads_that() {
    let with = |key: &str| {
        let family = format!("each = 'h = herb'\nkey = '{key}'\nentry = {{}}");
        compile_text(
            &potions(&family).replace("mint.elements", "mint.brew = 'mint_tea', mint.elements"),
        )
    };
    assert_eq!(value(&clean(with("{h}_tea")), "herb.mint.brew"), "mint_tea");
    let analysis = with("{h.brew}_tea");
    assert_eq!(codes(&analysis), ["E038"]);
    assert!(rendered(&analysis).contains("`mint.brew`"));
}

#[test]
fn renaming_a_base_keeps_the_keys_of_its_family() {
    let text = potions(
        "each = ['h = herb', 'e = h.elements']\nkey = '{h}_{e}'\nentry.was = 'old_{h}_{e}'",
    );
    let pack =
        clean(compile_text(&text.replace("mint.elements", "mint.was = 'balm', mint.elements")));
    let potions = &pack[pack.find_table("potion").unwrap()];
    assert_eq!(potions.entries[0].was, ["balm_frost", "balm_ice", "mint_frost", "old_mint_ice"]);

    let taken = clean(compile_text(&format!("{text}\n[potion.sage_frost]")));
    assert_eq!(keys(&taken, "potion"), "mint_ice sage_fire sage_frost sage_ice");
}

#[test]
fn a_family_follows_overlays() {
    let pack = clean(overlay(
        "item.mace = { name = 'mace', price = 1, enchantable = true }
         patch.item = { sword.price = 100, mace_plus_2.price.add = 1 }
         patch.family.enchanted.entry.price.add = '= plus'",
    ));
    let prices = ["mace_plus_1", "mace_plus_2", "sword_plus_1", "excalibur"];
    assert_eq!(
        prices.map(|key| value(&pack, &format!("item.{key}.price"))),
        ["3", "6", "201", "403"]
    );

    let wider =
        clean(overlay("patch.family.enchanted.each = ['base = [item::sword]', 'plus = 3..=4']"));
    assert_eq!(keys(&wider, "item"), "axe excalibur flame_tongue sword sword_plus_3 sword_plus_4");
    for patch in ["patch.item.axe.remove = true", "patch.item.axe.enchantable = false"] {
        assert!(!keys(&clean(overlay(patch)), "item").contains("axe_plus"), "{patch}");
    }
    let gone =
        clean(overlay("patch = { family.enchanted.remove = true, item.excalibur.remove = true }"));
    assert_eq!(keys(&gone, "item"), "axe flame_tongue sword");
    assert_eq!(codes(&overlay("patch.item.sword_plus_9.price = 1")), ["E071"]);
}

#[test]
fn a_familys_edit_may_be_idle_on_a_base_that_another_pack_adds() {
    let base = "enum.tag.values = ['plain', 'magic']
        table.item.fields.tags = 'set<tag>'
        item.sword.tags = ['plain']
        [family.magic]
        table = 'item'
        each = 'base = item'
        key = 'magic_{base}'
        entry = { like = '{base}', tags = { remove = ['plain'], add = ['magic'] } }\n";
    let wand = "[item.wand]\ntags = ['magic']";
    let pack = clean(compile_layers(&[("base", &[], base), ("top", &["base"], wand)]));
    assert_eq!(value(&pack, "item.magic_wand.tags"), "[magic]");
    assert_eq!(codes(&compile_text(&format!("{base}{wand}"))), ["E035", "E035"]);
}

#[test]
fn an_entry_that_an_overlay_withdraws_must_be_patched_out_of_what_names_it() {
    let base = format!(
        "{}\n[table.shop.fields]\nsells = 'list<item>'\n[shop.smith]\nsells = ['axe_plus_2']",
        manual()
    );
    let with = |more: &str| {
        let patch = format!("patch.item.axe.enchantable = false\n{more}");
        compile_layers(&[("base", &[], &base), ("top", &["base"], &patch)])
    };
    assert_eq!(codes(&with("")), ["E034"]);
    assert_eq!(
        value(&clean(with("patch.shop.smith.sells.remove = ['axe_plus_2']")), "shop.smith.sells"),
        "[]"
    );
}

#[test]
fn two_overlays_that_disagree_about_a_family_are_one_error() {
    let patch = |price| format!("patch.family.enchanted.entry.price = {price}");
    let analysis = compile_layers(&[
        ("base", &[], &manual()),
        ("a", &["base"], &patch(1)),
        ("b", &["base"], &patch(2)),
        ("top", &["a", "b"], ""),
    ]);
    assert_eq!(codes(&analysis), ["E072"]);
}

#[test]
fn a_pack_goes_through_the_tables_of_one_that_it_uses_and_fills_only_its_own() {
    let with = |table: &str| {
        let dlc = format!(
            "pack = {{ name = 'dlc', format = 1, uses = {{ path = '../game', rust = '::game' }} }}
             table.recipe.fields.price = 'u32'
             family.f = {{ table = '{table}', each = 'i = item', key = 'make_{{i}}', entry.price = '= i.price' }}"
        );
        let game = format!("pack = {{ name = 'game', format = 1 }}\n{}", manual());
        let files = MemoryFiles::from_iter([("game/pack.toml", game), ("dlc/pack.toml", dlc)]);
        Analysis::new(load(&files, "dlc".as_ref()).unwrap())
    };
    assert_eq!(keys(&clean(with("recipe")), "recipe"), "make_axe make_flame_tongue make_sword");
    assert_eq!(codes(&with("item")), ["E075"]);
}

#[test]
fn each_entry_has_texts_of_its_own() {
    let pack = clean(compile_text(&manual().replace("{base.name} +{plus}", "magic")));
    let messages: Vec<&str> =
        pack.texts.messages.iter().map(|message| message.key.as_str()).collect();
    assert!(
        messages.contains(&"item.sword_plus_1.name")
            && messages.contains(&"item.sword_plus_2.name"),
        "{messages:?}"
    );
}

#[test]
fn the_model_says_what_a_family_did() {
    let pack = clean(compile_text(&manual()));
    let (table, family) = (&pack.tables[0], pack.find_family("enchanted").unwrap());
    let entry = &table.entries[table.index.get("axe_plus_3").unwrap()];
    let values = entry.family.as_ref().unwrap().values.iter().zip(&pack[family].names);
    assert_eq!(
        values.map(|(value, name)| pack.value_text(value, &name.ty)).collect::<Vec<_>>(),
        ["axe", "3"]
    );
    let ways = |field: usize| {
        pack.history.trail(entry.origins[field]).map(|step| step.via).collect::<Vec<_>>()
    };
    assert_eq!((ways(0), ways(1)), (vec![Via::Descent], vec![Via::Family(family), Via::Descent]));
}

#[test]
fn the_index_has_the_names_in_holes_and_not_what_they_came_to() {
    let text = manual();
    let analysis = compile_text(&text);
    let declared = |needle: &str, offset: usize| {
        let found = analysis.index().at(FileId(1), text.find(needle).unwrap() + offset).unwrap();
        found.declared.start as usize
    };
    assert_eq!(declared("{base.name}", 7), text.find("name = \"text\"").unwrap());
    assert_eq!(declared("like = \"{base}\"", 10), text.find("base = item").unwrap());
    let sword =
        analysis.model().tables[0].entries.iter().find(|entry| entry.key == "sword").unwrap();
    assert!(
        analysis
            .index()
            .occurrences_of(sword.span)
            .all(|found| analysis.sources().text(found.span) == "sword")
    );
}

#[test]
fn a_family_past_a_limit_is_refused_by_that_limit() {
    let long = format!("entry.label = '{}'", "x".repeat(100_000));
    for (each, rest, limit) in [
        ("'a = 1..=300', 'b = 1..=300'", "entry = {}", "entries"),
        ("'a = 1..=9999999999', 'b = 1..=2'", "entry = {}", "family size"),
        ("'a = 1..=100', 'b = 1..=100'", &long, "family size"),
    ] {
        let analysis =
            compile_text(&potions(&format!("each = [{each}]\nkey = 'p_{{a}}_{{b}}'\n{rest}")));
        assert!(
            matches!(analysis.diagnostics(), [only] if only.message.contains(&format!("`{limit}` limit"))),
            "{}",
            rendered(&analysis)
        );
    }
}

#[test]
fn a_table_called_family_wins_over_the_section() {
    let pack = clean(compile_text(
        "table.family.fields.size = 'u8'
         family.smith.size = 3
         'builtin::family'.big = { table = 'family', each = 'f = family', key = 'big_{f}', entry.size = '= f.size * 2' }",
    ));
    assert_eq!(value(&pack, "family.big_smith.size"), "6");
}

#[test]
fn mixins_and_families_give_and_edit_the_bodies_of_rules() {
    let pack = clean(compile_text(
        r#"
        [table.item.fields]
        weight = "u8"
        worth = { returns = "u32", default = "weight" }
        marks = { returns = "list<u8>", default = [] }

        [item]
        sword = { weight = 3, marks.all_of = [{ then = 1 }] }
        cursed = { abstract = true, marks.all_of.add = [{ then = 13 }] }
        black_sword.like = ["sword", "cursed"]

        [family.enchanted]
        table = "item"
        each = ["base: item = [sword]", "plus = 1..=2"]
        key = "{base}_plus_{plus}"
        entry.like = ["{base}", "cursed"]
        entry.worth = "item::{base}.worth() * 10 + {plus}"
        entry.marks.all_of.add = [{ times = "{plus}", then = "weight" }]

        [patch.item.sword_plus_1]
        marks.all_of.prepend = [{ then = 0 }]

        [check]
        mixin.require = "item::black_sword.marks() == [1, 13]"
        worth.require = "item::sword_plus_1.worth() == 31 && item::sword_plus_2.worth() == 32"
        rows.require = "item::sword_plus_2.marks() == [1, 13, 3, 3]"
        exception.require = "item::sword_plus_1.marks() == [0, 1, 13, 3]"
        "#,
    ));
    assert_eq!(pack.checks.len(), 4);
}

#[test]
fn a_fault_in_the_body_that_a_family_gives_is_one_error() {
    let analysis = compile_text(
        r#"
        table.item.fields.worth.returns = "u32"
        [family.coins]
        table = "item"
        each = "n = 1..=9"
        key = "coin_{n}"
        entry.worth = "{n} * wieght"
        "#,
    );
    assert_eq!(analysis.diagnostics().len(), 1, "{}", rendered(&analysis));
    assert!(rendered(&analysis).contains("this affects `coin_1`, `coin_2`, `coin_3` and 6 more"));
}
