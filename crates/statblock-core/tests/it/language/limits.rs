//! Input at a limit compiles, and input past it is refused by the limit's name.

use statblock_core::Analysis;
use statblock_core::limits::{self, Limit};

use crate::support::{clean, compile_layers, compile_text, rendered};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

fn nested(open: &str, core: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + core + &close.repeat(depth)
}

fn rule(returns: &str, body: &str) -> String {
    format!("[rule.r]\nreturns = '{returns}'\n{body}")
}

#[track_caller]
fn assert_refused(limit: Limit, analysis: &Analysis) {
    let messages: Vec<&str> =
        analysis.diagnostics().iter().map(|found| found.message.as_str()).collect();
    let words = format!("`{}` limit of {}", limit.name, limit.max);
    assert!(
        matches!(messages[..], [only] if only.contains(&words)),
        "{}: {messages:?}",
        limit.name
    );
}

#[test]
fn each_limit_is_exact() {
    let cases: [(Limit, &dyn Fn(usize) -> String); 12] = [
        (limits::FIELDS, &|n| {
            format!("[struct.s.fields]\n{}", lines(n, |i| format!("f{i} = 'u8'")))
        }),
        (limits::NAME_LENGTH, &|n| format!("[table.{}]", "a".repeat(n))),
        (limits::TYPE_NESTING, &|n| {
            format!("[struct.s.fields]\nf = '{}'", nested("list<", "u8", ">", n - 1))
        }),
        (limits::TYPE_NESTING, &|n| {
            lines(n - 1, |i| format!("struct.s{i}.fields.f = 's{}'", i + 1))
                + &format!("[struct.s{}]", n - 1)
        }),
        (limits::EXPRESSION_NESTING, &|n| {
            rule("i64", &format!("value = '{}'", nested("abs(", "d6", ")", n - 1)))
        }),
        (limits::EXPRESSION_NESTING, &|n| {
            rule("i64", &format!("value = '{}'", vec!["d6"; n].join(" + ")))
        }),
        (limits::LIKE_CHAIN, &|n| {
            format!(
                "[table.t]\n[t]\ne0 = {{}}\n{}",
                lines(n, |i| format!("e{}.like = 'e{i}'", i + 1))
            )
        }),
        (limits::CALL_CHAIN, &|n| {
            lines(n, |i| format!("rule.r{i} = {{ returns = 'u8', value = 'r{}()' }}", i + 1))
                + &format!("rule.r{n} = {{ returns = 'u8', value = 1 }}")
        }),
        (limits::BINDINGS, &|n| {
            rule("u8", &format!("value = 1\nlet = [{}]", lines(n, |i| format!("'x{i} = 1',"))))
        }),
        (limits::LIST_CAPACITY, &|n| {
            rule("list<u8>", &format!("all_of = [{{ times = {n}, then = 1 }}]"))
        }),
        (limits::DICE_TERMS, &|n| {
            format!("[const.c]\ntype = 'dice'\nvalue = '{}'", vec!["d6"; n].join("+"))
        }),
        (limits::REROLLS, &|n| {
            rule(
                "u8",
                &format!(
                    "match = 'd6'\nrows = [{{ on = 1, reroll = {n} }}, {{ on = '_', then = 1 }}]"
                ),
            )
        }),
    ];
    for (limit, pack) in cases {
        assert!(!statblock_build::emit::emit(&clean(compile_text(&pack(limit.max)))).is_empty());
        assert_refused(limit, &compile_text(&pack(limit.max + 1)));
    }
}

#[test]
fn extreme_nesting_overflows_no_stack() {
    let depth = 100_000;
    for (limit, pack) in [
        (limits::VALUE_NESTING, format!("a = {}", nested("[", "1", "]", depth))),
        (limits::VALUE_NESTING, format!("a = {}", nested("{a=", "1", "}", depth))),
        (limits::VALUE_NESTING, format!("[{}a]", "a.".repeat(depth))),
        (
            limits::TYPE_NESTING,
            format!("[struct.s.fields]\nf = '{}'", nested("list<", "u8", ">", depth)),
        ),
        (
            limits::EXPRESSION_NESTING,
            rule("i64", &format!("value = '{}'", nested("(", "1", ")", depth))),
        ),
        (limits::EXPRESSION_NESTING, rule("i64", &format!("value = '{}1'", "-".repeat(depth)))),
        (
            limits::EXPRESSION_NESTING,
            rule("i64", &format!("value = '{}1'", "if true { 1 } else ".repeat(depth))),
        ),
        (
            limits::EXPRESSION_NESTING,
            rule(
                "u8",
                &format!(
                    "match = 1\nrows = [{{ on = '{}', then = 1 }}]",
                    nested("(", "_", ")", depth)
                ),
            ),
        ),
    ] {
        let analysis = compile_text(&pack);
        assert_refused(limit, &analysis);
        assert!(rendered(&analysis).len() < 2000);
    }
}

#[test]
fn small_input_that_would_multiply_is_refused() {
    let doubling = |ty: &str, default: &str| {
        let field = |i: usize| {
            format!("{{ type = '{}'{default} }}", ty.replace('T', &format!("s{}", i + 1)))
        };
        lines(30, |i| format!("struct.s{i}.fields = {{ a = {0}, b = {0} }}", field(i)))
            + "[struct.s30]"
    };
    assert_refused(limits::TYPE_SIZE, &compile_text(&doubling("T", "")));
    assert_refused(limits::VALUES, &compile_text(&doubling("list<T>", ", default = [{}]")));
}

#[test]
fn wide_structs_and_long_rules_are_refused_before_they_fill_memory() {
    let fields = lines(limits::FIELDS.max, |i| format!("f{i} = 'option<u8>'"));
    let structs = "{},".repeat(100_000);
    let wide =
        format!("[struct.s.fields]\n{fields}[const.c]\ntype = 'list<s>'\nvalue = [{structs}]");
    assert_refused(limits::VALUES, &compile_text(&wide));
    let long =
        rule("i64", &format!("value = '[{}].len()'", "1,".repeat(limits::RULE_SIZE.max / 2)));
    assert_refused(limits::RULE_SIZE, &compile_text(&long));
}

#[test]
fn a_long_chain_of_packs_is_refused() {
    let names: Vec<String> =
        (0..limits::EXTENDS_CHAIN.max + 2).map(|number| format!("p{number}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let layers: Vec<_> =
        (0..names.len()).map(|at| (names[at], &names[at.saturating_sub(1)..at], "")).collect();
    assert_refused(limits::EXTENDS_CHAIN, &compile_layers(&layers));
    assert_eq!(clean(compile_layers(&layers[..names.len() - 1])).layers.len(), names.len() - 1);
}

#[test]
fn an_id_has_no_more_entries_than_its_repr_can_number() {
    let table = |count: usize| {
        let entries: String = (0..count).map(|at| format!("m.e{at} = {{}}\n")).collect();
        crate::support::compile_text(&format!("table.m.id_attributes = ['repr(i8)']\n{entries}"))
    };
    assert_eq!([table(128), table(129)].map(|it| it.has_errors()), [false, true]);
}
