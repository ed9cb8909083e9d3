//! A rename that is accepted changes no value and no odds.

use statblock_core::Analysis;
use statblock_core::load::Input;
use statblock_core::model::{Pack, RuleId, Value};
use statblock_core::odds::Evaluator;
use statblock_edit::rename::{Analysed, OldKey, Renamed, find, rename, rename_allowing_changes};

const SHOP: &str = "pack = { name = 'game', format = 1 }
table.item.fields = { price = 'u8' }
item = { axe.price = 3, bow.price = 5, cap.price = 5, dart.price = 9 }
table.shop.fields = { sold = 'set<item>', stock = 'map<item, u8>' }
shop.smith = { sold = ['axe', 'bow'], stock = { axe = 1, cap = 2 } }
";

fn analysed(toml: &str) -> Analysed {
    let pack = Analysed::new(Input::in_memory(&[("pack.toml", &format!("{SHOP}{toml}"))]));
    assert!(!pack.analysis.has_errors(), "{}", pack.analysis.faults());
    pack
}

fn attempt(pack: &Analysed, old: &str, new: &str) -> Result<Renamed, String> {
    rename(&[pack], &find(&[pack], &format!("item.{old}")).unwrap(), new, OldKey::Keep)
        .map_err(|failure| failure.message().unwrap().to_owned())
}

const OFFER: &str = "[rule.offer]
given = ['shop: shop']
returns = 'option<item>'
first = [{ from = 'shop.sold', chance = '1/2', then = 'it' }]";

#[test]
fn moved_odds_are_named_and_refused_unless_allowed() {
    let pack = analysed(OFFER);
    let change = "the odds that `offer(smith)` gives axe go from 1/2 to 1/4";
    let refusal = attempt(&pack, "axe", "war_axe").err().unwrap();
    assert!(refusal.contains(change) && refusal.contains("--allow-changes"), "{refusal}");
    let site = find(&[&pack], "item.axe").unwrap();
    let allowed = rename_allowing_changes(&[&pack], &site, "war_axe", OldKey::Keep).unwrap();
    assert_eq!(allowed.notes, [change]);
    assert!(attempt(&pack, "axe", "battle_axe").unwrap().notes.is_empty());
    assert!(attempt(&pack, "dart", "arrow").is_ok());
}

#[test]
fn a_moved_value_is_refused() {
    let pack = analysed("const.prices = { type = 'list<u8>', value = '= item.map(|i| i.price)' }");
    let refusal = attempt(&pack, "axe", "war_axe").err().unwrap();
    assert!(refusal.contains("`const.prices` goes from [3, 5, 5, 9] to [5, 5, 9, 3]"), "{refusal}");
}

#[test]
fn a_change_of_seeded_draws_alone_is_a_note() {
    let pack = analysed(
        "rule.any = { given = ['luck: u32'], returns = 'option<item>', one_of = [{ from = 'item', weight = 'it.price', then = 'it' }] }",
    );
    let notes = attempt(&pack, "axe", "war_axe").unwrap().notes;
    assert!(notes.len() == 1 && notes[0].contains("seeded draws of `rule.any`"), "{notes:?}");
}

#[test]
fn a_rule_that_can_not_be_tried_in_full_is_refused() {
    let pack = analysed(
        "[rule.rare]
         given = ['seed: u32']
         returns = 'option<item>'
         first = [{ from = 'item', when = 'seed / 7 % 99991 == 77773 + it.price / 100', then = 'it' }]",
    );
    assert!(attempt(&pack, "axe", "war_axe").err().unwrap().contains("`rule.rare` may change"));
}

/// Every constant, and the odds of every call, with the entry `new` called `old`.
fn meaning(pack: &Pack, (old, new): (&str, &str)) -> Vec<String> {
    let mut lines =
        Vec::from_iter(pack.consts.iter().map(|own| pack.value_text(&own.value, &own.ty)));
    for (id, rule) in (0..).map(RuleId).zip(&pack.rules) {
        for n in 0..=10 {
            let odds = Evaluator::new(pack).call(id, &[Value::Int(n)]).unwrap();
            lines.extend(odds.outcomes().iter().map(|(result, odds)| {
                format!("{}({n}) = {} at {odds}", rule.key, pack.value_text(result, &rule.returns))
            }));
        }
    }
    lines.iter_mut().for_each(|line| *line = line.replace(new, old));
    lines.sort();
    lines
}

#[test]
fn a_rename_is_accepted_exactly_if_nothing_moves() {
    let sources =
        ["item", "shop::smith.sold", "item.filter(|i| i.price > n)", "shop::smith.sold.map(|i| i)"];
    let readers = [
        "returns = 'option<item>'\nfirst = [{ from = 'SOURCE', chance = '1/3', then = 'it' }]",
        "returns = 'option<u8>'\nfirst = [{ from = 'SOURCE', when = 'it.price == 5', then = 'it.price' }]",
        "returns = 'list<item>'\nall_of = [{ from = 'SOURCE', when = 'it.price > 4', then = 'it' }]",
        "returns = 'option<item>'\none_of = [{ from = 'SOURCE', weight = 'it.price + n', then = 'it' }]",
        "returns = 'list<item>'\npick = 2\none_of = [{ from = 'SOURCE', then = 'it' }]",
        "returns = 'option<u8>'\nvalue = 'SOURCE.map(|e| e.price).get(n)'",
        "returns = 'i64'\nvalue = 'SOURCE.sum(|e| d(e.price)) + SOURCE.count(|e| e.price > n)'",
        "returns = 'list<item>'\nall_of = [{ then = 'shop::smith.sold' }]",
        "returns = 'option<u8>'\nvalue = 'SOURCE.sorted(|e| e.price / 6).map(|e| e.price).get(0)'",
        "returns = 'option<u8>'\nvalue = 'shop.flat_map(|s| s.sold).map(|e| e.price).get(n)'",
        "returns = 'option<u8>'\nvalue = 'shop::smith.stock.map(|pair| pair.value).get(0)'",
    ];
    let (mut accepted, mut refused) = (0, 0);
    for (source, reader) in sources.iter().flat_map(|source| readers.map(|reader| (source, reader)))
    {
        let given = "given = [{ name = 'n', type = 'u8', max = 10 }]";
        let pack = analysed(&format!("[rule.r]\n{given}\n{}", reader.replace("SOURCE", source)));
        for names @ (old, new) in [("axe", "zaxe"), ("bow", "cbow"), ("dart", "adart")] {
            let site = find(&[&pack], &format!("item.{old}")).unwrap();
            let forced = rename_allowing_changes(&[&pack], &site, new, OldKey::Keep).unwrap();
            let after = Input::in_memory(&[("pack.toml", &forced.changes[0].spliced.text)]);
            let [before, after] = [pack.input.clone(), after]
                .map(|input| meaning(&Analysis::new(input).into_pack().unwrap(), names));
            let outcome = attempt(&pack, old, new).map(drop);
            assert_eq!(outcome.is_ok(), before == after, "{source}, {reader}, {new}: {outcome:?}");
            *(if outcome.is_ok() { &mut accepted } else { &mut refused }) += 1;
        }
    }
    assert!(accepted > 20 && refused > 20, "{accepted} and {refused}");
}

#[test]
fn the_body_of_an_entry_is_compared_through_its_field() {
    let pack = analysed(
        "table.stall.fields = { sold = 'set<item>', offer = { returns = 'option<item>' } }
         stall.bare = {}
         stall.busy = { sold = ['axe', 'bow'], offer.first = [{ from = 'sold', then = 'it' }] }",
    );
    let refusal = attempt(&pack, "axe", "war_axe").err().unwrap();
    assert!(refusal.contains("busy") && refusal.contains("goes from axe to bow"), "{refusal}");
    assert!(attempt(&pack, "dart", "arrow").is_ok());
}
