//! A rename is one line, whatever is renamed.

use crate::Versions;

const PACK: &str = r#"
enum.kind.values = ["gem", "tool"]
struct.stack.fields = { thing = "ware", count = "u8" }
table.ware.fields = { sort = "kind", price = "u32" }
ware = { axe = { sort = "tool", price = 4 }, opal = { sort = "gem", price = 90 } }
const.purse = { type = "u32", value = 50 }
rule.bargains = { given = ["gold: u32"], returns = "u32", value = "ware.count(|w| w.price < min(gold, purse))" }
rule.is_lucky = { given = ["gold: u32"], returns = "bool", value = "bargains(gold) > 0" }
rule.shelf = { given = ["gold: u32"], returns = "list<stack>", all_of = [{ from = "ware", when = "it.price < gold && it.sort == tool", then = { thing = "it", count = 1 } }] }
check.cheap = { require = "bargains(9) == 1" }
"#;

#[test]
fn a_pure_rename_moves_nothing_and_leaves_nothing_untried() {
    for (old, new, path) in [
        ("ware", "goods", "table.goods"),
        ("stack", "heap", "struct.heap"),
        ("kind", "class", "enum.class"),
        ("purse", "wallet", "const.wallet"),
        ("bargains", "steals", "rule.steals"),
        ("cheap", "fair", "check.fair"),
        ("axe = {", "war_axe = { was = 'axe',", "ware.war_axe"),
    ] {
        let versions = Versions::replacing(PACK, &[(old, new)]);
        assert_eq!(versions.listed(|_| true), [format!("renamed {path}")]);
        assert!(!versions.text().contains("Not tried"), "{}", versions.text());
    }
}

#[test]
fn a_renamed_rule_is_followed_through_its_renamed_callee() {
    let versions = Versions::replacing(PACK, &[("bargains", "steals"), ("is_lucky", "is_glad")]);
    assert_eq!(versions.listed(|_| true), ["renamed rule.is_glad", "renamed rule.steals"]);
}

#[test]
fn what_is_renamed_and_rewritten_is_removed_and_added() {
    let versions = Versions::replacing(PACK, &[("is_lucky", "is_glad"), ("> 0", "> 1")]);
    assert_eq!(versions.listed(|_| true), ["added rule.is_glad", "removed rule.is_lucky"]);
}

#[test]
fn a_new_order_of_keys_is_tried_where_something_reads_that_order() {
    let front = r#"
        rule.wares = { returns = "list<ware>", all_of = [{ from = "ware", then = "it" }] }
        rule.front = { given = ["gold: u32"], returns = "option<ware>", value = "wares().get(0)" }"#;
    let renamed = [("axe = {", "war_axe = { was = 'axe',")];
    let versions = Versions::replacing(&format!("{PACK}{front}"), &renamed);
    assert_eq!(versions.section("Odds that moved"), "front(_): axe → opal\n");
    assert_eq!(
        versions.section("Not tried"),
        "some calls of 1 rule in which the order of keys matters, which `--all` lists\n"
    );
}
