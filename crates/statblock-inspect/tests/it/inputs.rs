//! Which calls of a rule are tried, and what a typed call leaves out.

use statblock_core::model::{Pack, Value};
use statblock_inspect::{Effort, Inputs, with_omitted_arguments};

use crate::support::{Folder, HOARDS, LAIR};

fn pack(toml: &str) -> Pack {
    Folder::with_pack(toml).pack("data/game")
}

#[test]
fn a_small_budget_keeps_the_ends_and_the_boundaries() {
    let pack = pack(
        "rule.rich = { given = ['gold: u32'], returns = 'bool', value = 'gold > 5000' }
         rule.deep = { given = ['depth: u8'], returns = 'bool', value = 'depth > 50' }",
    );
    let tried = |key| Inputs::at_most(&pack, pack.find_rule(key).unwrap(), 256);
    let (rich, deep) = (tried("rich"), tried("deep"));
    let gold = [0, 1, 4999, 5000, 5001, u32::MAX.into()].map(Value::Int);
    assert_eq!((&rich.domains[0].values[..], rich.is_complete()), (&gold[..], false));
    assert_eq!((deep.count(), deep.is_complete()), (256, true));
}

#[test]
fn many_rules_share_the_work() {
    let steps = |count: usize| {
        let rules = (0..count).map(|n| format!("rule.r{n} = {{ returns = 'u8', value = 1 }}\n"));
        let pack = pack(&rules.collect::<String>());
        Effort::for_readers(&pack, pack.find_rule("r0").unwrap()).steps
    };
    assert_eq!(steps(1), steps(128));
    assert_eq!(512 * steps(512), 128 * steps(128));
}

#[test]
fn a_typed_call_gets_its_usual_arguments() {
    let more = "
        rule.any = { returns = 'monster', one_of = [{ from = 'monster', then = 'it' }] }
        rule.howl = { given = ['monster: monster', { name = 'loud: bool', usual = true }], returns = 'bool', value = 'loud' }
        rule.gold = { given = [{ name = 'depth: u8', usual = 3 }], returns = 'u8', value = 'depth' }";
    let pack = pack(&format!("{more}{LAIR}"));
    for (typed, whole) in [
        ("bite(ogre)", "bite(ogre, 4)"),
        ("bite( rat , ) + bite(ogre, 9)", "bite( rat , 1, ) + bite(ogre, 9)"),
        ("bite(ogre, gold()) > gold( )", "bite(ogre, gold(3)) > gold(3 )"),
        ("howl(any())", "howl(any(), true)"),
        ("monster.all(|m| howl(m))", "monster.all(|m| howl(m, true))"),
        // The usual level would depend on the roll.
        ("bite(any())", "bite(any())"),
        ("bite()", "bite()"),
        ("'bite(rat)' == ')'))", "'bite(rat)' == ')'))"),
    ] {
        assert_eq!(with_omitted_arguments(&pack, typed), whole);
    }
}

#[test]
fn a_call_of_an_entrys_rule_gets_its_usual_arguments() {
    let whole =
        with_omitted_arguments(&pack(HOARDS), "monster::rat.damage() + chest::vault.locks()");
    assert_eq!(whole, "monster::rat.damage(false) + chest::vault.locks()");
}
