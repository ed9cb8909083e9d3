//! What `show`, `diff` and `rename` say of where a value or an entry comes from.

use crate::support::{Sandbox, printed};

const PACK: &str = "
const.n = { type = 'u8', value = 2 }
const.cap = { type = 'u8', value = '= n * 10' }
struct.stack.fields = { item = 'item', count = 'u8' }
table.item.fields.price = { type = 'u8', default = '= cap' }
table.shop.fields.worth = { type = 'u16', value = 'item.sum(|it| it.price)' }
shop.inn = {}
item = { coin = {}, gem = {}, knife = {} }
rule.purse = { returns = 'list<stack>', all_of = [{ then = { item = 'coin', count = '2d6' } }] }
rule.any = { returns = 'item', one_of = [{ from = 'item', then = 'it' }] }
rule.boss = { given = [{ name = 'depth: u8', usual = '5' }], returns = 'option<item>', first = [{ when = 'depth > 19', then = 'gem' }] }
rule.copy = { given = ['item: item'], returns = 'item', one_of = [{ when = 'item.price > 0', then = 'gem' }, { then = 'knife' }] }
rule.trade = { given = ['item: item'], returns = 'item', value = 'if item == knife && chance(10%) { coin } else { item }' }
";

fn diff(old: &str, new: &str) -> String {
    let sandbox = Sandbox::with_pack(&PACK.replace(old, new));
    sandbox.write("old/pack.toml", format!("pack = {{ name = 'game', format = 1 }}\n{PACK}"));
    sandbox.stdout(&["diff", "old", "data/game"])
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in\n{text}"));
}

#[test]
fn show_traces_computed_constants_both_ways() {
    let show = |name| Sandbox::with_pack(PACK).stdout(&["show", "data/game", name]);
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
fn diff_names_the_constant_or_entry_that_moved_a_computed_value() {
    assert_has(&diff("value = 2", "value = 3"), &["price: 20 → 30, from const.cap 20 → 30"]);
    assert_has(&diff("gem = {}", "gem = {}, axe = {}"), &["60 → 80, from item.axe (added)"]);
    assert_has(&diff("2d6", "20d6"), &["purse(): how many coin 2 to 12 → 20 to 120"]);
}

#[test]
fn rename_tells_when_an_entry_changes_places() {
    let rename = |new| {
        printed(Sandbox::with_pack(PACK).run(&["rename", "data/game", "item.coin", new]).success())
    };
    assert_has(&rename("zloty"), &["another place in `item`", "`rule.any`"]);
    assert!(!rename("cent").contains("note"));
}
