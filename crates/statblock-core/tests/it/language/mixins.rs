//! `like` as a list, and templates whose edits wait for something to act on.

use statblock_core::model::Via;

use crate::support::{clean, codes, compile_layers, compile_text, value};

const ITEMS: &str = r#"
enum.tag.values = ["blade", "fire", "ice"]
struct.stats.fields = { hit = "u8", reach = { type = "u8", default = 1 } }

[table.item.fields]
price = "u32"
weight = { type = "u8", default = 0 }
tags = "set<tag>"
stats = "option<stats>"
worth = { type = "u32", default = "= price * 2" }

[item]
sword = { price = 10, weight = 5, tags = ["blade"], stats.hit = 2 }
flaming = { abstract = true, price.times = 3, tags.add = ["fire"], stats.hit.add = 1 }
dear = { abstract = true, price.add = 5, worth.add = "= weight" }
light = { abstract = true, weight.add = -2 }
blazing = { abstract = true, like = "flaming", price.times = 2 }
"#;

#[test]
fn later_parents_apply_on_top_and_each_ancestor_once() {
    for (like, field, expected) in [
        ("['sword', 'flaming']", "price", "30"),
        ("['sword', 'flaming']", "tags", "[blade, fire]"),
        ("['sword', 'flaming']", "stats", "{ hit = 3, reach = 1 }"),
        ("['sword', 'flaming']", "weight", "5"),
        ("['sword', 'flaming', 'dear']", "price", "35"),
        ("['sword', 'dear', 'flaming']", "price", "45"),
        ("['sword', 'dear', 'flaming']", "worth", "95"),
        ("['sword', 'blazing']", "price", "60"),
        ("['sword', 'flaming', 'blazing']", "price", "60"),
        ("['sword', 'blazing', 'flaming']", "price", "60"),
        ("['sword', 'light']", "weight", "3"),
        ("['flaming', 'sword']", "price", "10"),
    ] {
        let text = format!("{ITEMS}made.like = {like}\nheir.like = 'made'");
        let pack = clean(compile_text(&text));
        for key in ["made", "heir"] {
            assert_eq!(value(&pack, &format!("item.{key}.{field}")), expected, "{like}");
        }
    }
}

#[test]
fn a_templates_idle_edit_is_an_error_only_in_an_entry_that_ends_up_so() {
    let with = |entry: &str| codes(&compile_text(&format!("{ITEMS}made = {{ {entry} }}")));
    assert_eq!(with("like = 'dear'"), ["E035"]);
    assert_eq!(with("like = 'dear', price = 1"), [""; 0]);
    assert_eq!(with("like = 'flaming', price = 1, stats.hit = 1"), [""; 0]);
    assert_eq!(with("like = 'light', price = 1"), ["E032"]);
    assert_eq!(with("like = ['sword', 'sword']"), ["E014"]);
    assert_eq!(with("like = ['sword', 'made']"), ["E036"]);
    assert_eq!(with("like = ['sword', 'flamng']"), ["E016"]);
}

#[test]
fn a_patch_of_a_mixin_reaches_its_entries_and_like_is_replaced_whole() {
    let base = format!("{ITEMS}made.like = ['sword', 'flaming']");
    let price = |patch: &str| {
        value(
            &clean(compile_layers(&[("base", &[], &base), ("top", &["base"], patch)])),
            "item.made.price",
        )
    };
    assert_eq!(price("patch.item.flaming.price.add = 1"), "31");
    assert_eq!(price("patch.item.made.like = ['sword', 'dear']"), "15");
}

#[test]
fn the_history_tells_mixins_from_parents() {
    let pack = clean(compile_text(&format!(
        "{ITEMS}made = {{ like = ['sword', 'blazing'], price.add = 1 }}"
    )));
    let made = &pack.tables[0].entries[0];
    assert_eq!(
        (made.like.as_deref(), &made.mixins[..]),
        (Some("sword"), &["blazing".to_owned()][..])
    );
    let trail: Vec<_> = pack
        .history
        .trail(made.origins[0])
        .map(|step| (pack.history.owner(step.cause), step.via))
        .collect();
    assert_eq!(
        trail,
        [
            ("made", Via::Descent),
            ("blazing", Via::Mixin),
            ("flaming", Via::Mixin),
            ("sword", Via::Descent)
        ]
    );
}
