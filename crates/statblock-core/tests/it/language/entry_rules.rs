//! Rules that belong to entries: inheritance, patches, families, and entries that call one another.

use proptest::collection::vec;
use proptest::prelude::any;
use statblock_core::interpret::Interpreter;
use statblock_core::model::Pack;
use statblock_core::odds::Evaluator;

use crate::support::{clean, codes, compile_layers, compile_text, rendered, seeded};

/// The value of an expression that is certain, on which the interpreter and the odds must agree.
#[track_caller]
fn result(pack: &Pack, text: &str) -> String {
    let query = pack.query(text).unwrap_or_else(|faults| panic!("{faults}"));
    let value = Interpreter::new(pack).query(&query, &[], &mut statblock::from_fn(|_| 0));
    assert_eq!(Evaluator::new(pack).query(&query).unwrap().certain(), Some(&value), "{text}");
    pack.value_text(&value, &query.expr.ty)
}

fn bodies(pack: &Pack) -> Vec<&str> {
    pack.written_rules()
        .iter()
        .filter(|rule| rule.is_body())
        .map(|rule| rule.key.as_str())
        .collect()
}

const BASE: &str = "
    table.monster.fields = { level = 'u8', loot = { returns = 'list<u8>', was = 'drops' } }
    monster.rat = { level = 1, loot.all_of = [{ id = 'own', then = 'level' }, { id = 'tail', then = 7 }] }
    monster.big_rat = { like = 'rat', level = 2 }
    monster.ghost = { level = 3 }
";

#[test]
fn heirs_share_a_body_and_follow_its_patches() {
    let patch = "patch.monster.rat.loot.all_of = { add = [{ id = 'tail', then = 8 }], prepend = [{ then = 0 }] }
        patch.table.monster.fields.loot.default.all_of = { add = [{ then = 'level' }] }";
    let pack = clean(compile_layers(&[("base", &[], BASE), ("top", &["base"], patch)]));
    assert_eq!(result(&pack, "monster::big_rat.loot()"), "[0, 2, 8]");
    assert_eq!(result(&pack, "monster::ghost.loot()"), "[3]");
    assert_eq!(bodies(&pack), ["monster.rat.loot", "table.monster.loot"]);
}

#[test]
fn unrelated_patches_of_rows_merge_and_those_of_whole_bodies_conflict() {
    let both = |left: &str, right: &str| {
        let [left, right] = [left, right].map(|body| format!("patch.monster.rat.{body}"));
        compile_layers(&[
            ("base", &[], BASE),
            ("left", &["base"], &left),
            ("right", &["base"], &right),
            ("top", &["left", "right"], ""),
        ])
    };
    let edit = |number: u8| {
        format!("loot.all_of = {{ remove = ['tail'], add = [{{ then = {number} }}] }}")
    };
    assert_eq!(result(&clean(both(&edit(4), &edit(5))), "monster::rat.loot()"), "[1, 4, 5]");
    assert_eq!(codes(&both(&edit(4), "loot = [9]")), codes(&both("level = 4", "level = 5")));
    let renamed = both("drops = [9]", "level = 4");
    assert_eq!(codes(&renamed), ["W002"]);
    assert_eq!(result(&renamed.into_pack().unwrap(), "monster::big_rat.loot()"), "[9]");
}

#[test]
fn the_entries_of_a_family_share_bodies_that_read_alike() {
    let family = "[family.pack]
        table = 'monster'
        each = ['size = 1..=2', 'rank = 1..=3']
        key = 'pack_{size}_{rank}'
        entry = { like = 'rat', level = '= rank', loot.all_of = { add = [{ then = '10 * {size}' }] } }";
    let pack = clean(compile_text(&format!("{BASE}{family}")));
    assert_eq!(result(&pack, "monster::pack_2_3.loot()"), "[3, 7, 20]");
    assert_eq!(bodies(&pack).len(), 4);
}

#[test]
fn a_call_on_a_named_entry_has_the_range_of_its_body() {
    clean(compile_text(
        "table.spell.fields.power = { returns = 'u32' }
        spell = { spark.power = '1d6', meteor.power = '100d100' }
        rule.cantrip = { returns = 'u8', value = 'spell::spark.power()' }",
    ));
}

#[test]
fn calls_may_pass_through_other_fields_and_rules() {
    let pack = clean(compile_text(
        "table.monster.fields = { lair = 'option<hoard>', worth = { returns = 'u16', default = '1 + lair.worth().or(0)' } }
        table.hoard.fields = { guards = 'list<monster>', worth = { returns = 'u16', default = '10 + guards.sum(|guard| guard.worth())' } }
        monster = { rat = {}, dragon.lair = 'cave', king.worth = 'ransom()' }
        hoard = { cave.guards = ['rat', 'rat'], palace.guards = ['king'] }
        rule.ransom = { returns = 'u16', value = '2 * monster::dragon.worth()' }",
    ));
    assert_eq!(result(&pack, "hoard::palace.worth()"), "36");
}

#[test]
fn a_computed_reference_is_followed() {
    let pack = clean(compile_text(
        "[table.rung.fields]
        height = 'u8'
        below = { type = 'list<rung>', value = 'rung.filter(|other| other.height + 1 == height)' }
        count = { returns = 'u8', default = '1 + below.sum(|next| next.count())' }
        above = 'option<rung>'
        depth = { returns = 'u8', default = '1 + above.depth().or(0)' }
        known_depth = { type = 'u8', value = 'depth()' }
        [rung]
        a.above = 'b'

        a.height = 0
        b.height = 1
        c.height = 2",
    ));
    assert_eq!(result(&pack, "(rung::c.count(), rung::a.known_depth)"), "(3, 2)");
}

#[test]
fn a_chain_of_entries_is_within_the_call_chain() {
    let chain = |length: usize| {
        let links = (1..length).map(|at| format!("link.l{at}.next = 'l{}'\n", at - 1));
        let schema = "table.link.fields = { next = 'option<link>', count = { returns = 'u8', default = '1 + next.count().or(0)' } }";
        compile_text(&format!("{schema}\nlink.l0 = {{}}\n{}", links.collect::<String>()))
    };
    assert_eq!(result(&clean(chain(50)), "link::l49.count()"), "50");
    assert_eq!(codes(&chain(51)), ["E005"]);
    assert_eq!(codes(&chain(5_000)), ["E005"]);
}

/// How many paths start at `node`, unless one goes in a circle.
fn paths(edges: &[Vec<usize>], node: usize, steps: usize) -> Option<usize> {
    let below = edges[node].iter().map(|&next| paths(edges, next, steps.checked_sub(1)?));
    Some(1 + below.sum::<Option<usize>>()?)
}

#[test]
fn only_a_real_circle_is_refused() {
    const NODES: usize = 6;
    let node = (vec((0..NODES, 0..8), 0..3), any::<bool>());
    let test = seeded(60).run(&vec(node, NODES), |nodes| {
        // Most references lead to an earlier node, so that many graphs have no circle.
        let edges: Vec<Vec<usize>> = (nodes.iter().enumerate())
            .map(|(at, (edges, _))| edges.iter().filter(|&&(to, luck)| to < at || luck == 0).map(|edge| edge.0).collect())
            .collect();
        let mut toml = "table.node.fields = { next = 'list<node>', paths = { returns = 'u32', default = '1 + next.sum(|n| n.paths())' } }".to_owned();
        for (at, (next, (_, is_spelt_out))) in edges.iter().zip(&nodes).enumerate() {
            toml += &match is_spelt_out {
                true => format!("\nnode.n{at}.paths = '1{}'", String::from_iter(next.iter().map(|to| format!(" + node::n{to}.paths()")))),
                false => format!("\nnode.n{at}.next = {:?}", Vec::from_iter(next.iter().map(|to| format!("n{to}")))),
            };
        }
        let analysis = compile_text(&toml);
        match (0..NODES).map(|node| paths(&edges, node, NODES)).collect::<Option<Vec<_>>>() {
            Some(expected) => assert_eq!(result(&clean(analysis), "node.map(|n| n.paths())"), format!("{expected:?}")),
            None => assert!(analysis.has_errors() && codes(&analysis).iter().all(|code| *code == "E055"), "{}", rendered(&analysis)),
        }
        Ok(())
    });
    test.unwrap();
}
