use statblock_build::emit::{MARKER, emit};
use statblock_core::load::Input;

use super::fixture;
use crate::scratch::{Scratch, checked, pack_at, pack_of};

#[test]
fn awkward_names_and_values_read_back() {
    Scratch::new("awkward")
        .pack(&fixture("awkward"))
        .run(include_str!("../../emit/programs/awkward.rs"));
}

#[test]
fn every_form_of_rule_gives_its_result_from_its_draws() {
    Scratch::new("gauntlet")
        .pack(&fixture("gauntlet"))
        .run(include_str!("../../emit/programs/gauntlet.rs"));
}

#[test]
fn composite_types_read_as_if_written_by_hand() {
    Scratch::new("grimoire")
        .pack(&fixture("grimoire"))
        .run(include_str!("../../emit/programs/grimoire.rs"));
}

#[test]
fn entries_run_their_own_rules() {
    Scratch::new("hoards")
        .pack(&fixture("hoards"))
        .run(include_str!("../../emit/programs/hoards.rs"));
}

#[test]
fn the_sample_runs_without_allocating() {
    Scratch::new("crypt")
        .pack(&pack_at("samples/crypt"))
        .run(include_str!("../../emit/programs/crypt.rs"));
}

#[test]
fn strict_crates_hear_nothing_in_either_edition() {
    const STRICT: &str = r#"//! A strict crate.
        #![no_std]
        #![forbid(unsafe_code, missing_docs)]
        #![deny(warnings, unused, missing_debug_implementations, rust_2018_idioms)]
        #![deny(clippy::all, clippy::pedantic, clippy::nursery, rustdoc::all)]

        /// A pack.
        pub mod awkward { include!("awkward/mod.rs"); }
        /// A pack.
        pub mod gauntlet { include!("gauntlet/mod.rs"); }
        /// A pack.
        pub mod hoards { include!("hoards/mod.rs"); }
        /// A pack.
        pub mod grimoire { include!("grimoire/mod.rs"); }
        /// What that pack mirrors.
        #[derive(Debug)]
        pub enum EquipmentSlot { #[doc = "A slot."] Head, #[doc = "A slot."] Hands }
        mod unused { include!("crypt_hard/mod.rs"); }
        mod empty { include!("empty/mod.rs"); }
    "#;
    let packs = [
        fixture("awkward"),
        fixture("gauntlet"),
        fixture("hoards"),
        fixture("grimoire"),
        pack_at("samples/crypt-hard"),
        pack_of("empty", ""),
    ];
    for (edition, features) in [("2021", &[][..]), ("2024", &["odds", "rand", "serde"])] {
        let scratch = Scratch::with(&format!("strict_{edition}"), edition, features, "");
        packs.iter().fold(&scratch, Scratch::pack).file("src/lib.rs", STRICT);
        scratch.cargo(if Scratch::has_clippy() { "clippy" } else { "check" });
        if features.is_empty() {
            scratch.cargo("doc --no-deps");
            assert!(scratch.cargo("test --doc").contains("running 0 tests"));
            let page = scratch.documentation("awkward/struct.Result.html");
            assert!(page.contains("A [link], an &lt;b&gt;element&lt;/b&gt;"), "{page}");
            assert!(scratch.documentation("awkward/index.html").contains("struct.Result.html"));
        }
    }
}

#[test]
fn the_dependency_may_have_another_name() {
    let scratch = Scratch::with("renamed", "2024", &["odds", "rand", "serde"], "");
    scratch.rename_dependency("blocks").pack(&pack_at("samples/crypt")).pack(&fixture("gauntlet"));
    scratch.pack(&pack_of("tiny", "const.answer = { type = 'dice', value = '6d7' }"));
    let out_dir = r#"fn main() { println!("cargo::rustc-env=OUT_DIR=."); }"#;
    let printed = scratch.file("build.rs", out_dir).run(
        r#"mod two { blocks::include_pack!("crypt"); blocks::include_pack!("tiny"); }
        mod committed { use blocks as statblock; include!("gauntlet/mod.rs"); }
        fn main() { print!("{} {}", two::ANSWER, two::treasure(1, &mut blocks::from_fn(|_| 0))); }"#,
    );
    assert_eq!(printed, "6d7 salve");
}

#[test]
fn the_deepest_expressions_compile() {
    let nest = |depth: usize, before: &str, core: &str, after: &str| {
        format!("{}{core}{}", before.repeat(depth), after.repeat(depth))
    };
    let rules = [
        ("u8", nest(125, "min(200, ", "n", ")")),
        ("u8", nest(125, "clamp(", "n", ", 1, 9)")),
        ("u8", nest(120, "", "o", ".or(o)") + ".or(n)"),
        ("bool", nest(60, "list.all(|x| ", "x == n", ")")),
        ("u8", nest(60, "list.sum(|x| ", "x", ")")),
        ("u8", nest(30, "list.count(|x| list.has(", "n", "))")),
    ];
    let rules = rules.iter().enumerate().map(|(number, (returns, value))| {
        let given =
            r#"["n: u8", "o: option<u8>", { name = "list", type = "list<u8>", max_len = 1 }]"#;
        format!("[rule.r{number}]\ngiven = {given}\nreturns = '{returns}'\nvalue = '{value}'\n")
    });
    let printed = Scratch::new("deep").pack(&pack_of("deep", &rules.collect::<String>())).run(
        r#"include!("deep/mod.rs");
        fn main() {
            let all = [r0, r1, r2, r4, r5].map(|rule| rule(20, None, &[1]));
            print!("{all:?} {}", r3(1, None, &[1]));
        }"#,
    );
    assert_eq!(printed, "[20, 9, 20, 1, 0] true");
}

#[test]
fn types_that_nest_past_what_rustc_follows_compile_and_load() {
    let chain = |name: &str, links: usize, (open, close): (&str, &str), last: &str| -> String {
        let link = |at: usize| {
            let next = if at + 1 == links { last.to_owned() } else { format!("{name}{}", at + 1) };
            format!("struct.{name}{at}.fields.next = '{open}{next}{close}'\n")
        };
        (0..links).map(link).collect()
    };
    let pack = [
        chain("long", 50, ("list<", ">"), "u8"),
        chain("ring", 50, ("list<", ">"), "ring0"),
        chain("nested", 3, (&"list<".repeat(25), &">".repeat(25)), "dice"),
        chain("mapped", 30, ("map<str, ", ">"), "str"),
    ];
    let table = r#"
        enum.link.values = ["end", "more: long0"]
        rule.size = { returns = "u8", given = ["it: thing"], value = "min(it.long.next.len(), 9)" }
        thing.one = { name = "one", long.next = [{}] }

        [table.thing.fields]
        name = { type = "str", unique = true }
        long = "long0"
        link = "option<link>"
        nested = "option<nested0>"
        mapped = "list<mapped0>"
    "#;
    let printed = Scratch::new("nesting").pack(&pack_of("nesting", &(pack.concat() + table))).run(
        r#"include!("nesting/mod.rs");
        fn main() {
            let id = ThingId::from_name("one").unwrap();
            let json = serde_json::to_string(&id.get().long).unwrap();
            assert_eq!(serde_json::from_str::<Long0>(&json).unwrap(), id.get().long);
            print!("{} {json}", size(id));
        }"#,
    );
    assert_eq!(printed, r#"1 {"next":[{"next":[]}]}"#);
}

#[test]
fn rules_that_only_the_proofs_complete_are_const() {
    let pack = r#"
        const.sizes = { type = "list<u8>", value = [4, 6] }

        [rule.smallest]
        returns = "u8"
        first = [{ from = "sizes", then = "it" }]

        [rule.either]
        given = [{ name = "n", type = "u8", max = 3 }, "o: option<u8>"]
        returns = "u8"
        match = "(n, o)"
        rows = [{ on = "(0..=3, none)", then = "n" }, { on = "(0..=3, some(x))", then = "x" }]
    "#;
    let printed = Scratch::new("proved").pack(&pack_of("proved", pack)).run(
        r#"include!("proved/mod.rs");
        const ALL: [u8; 3] = [smallest(), either(200, None), either(200, Some(9))];
        fn main() { print!("{ALL:?}"); }"#,
    );
    assert_eq!(printed, "[4, 3, 9]");
}

#[test]
fn many_files_with_one_long_name_share_modules() {
    let manifest = "pack = { name = 'many', format = 1 }\ntable.item.fields.price = 'u8'";
    let file = |at| (format!("{}{at}.toml", "x".repeat(80)), format!("item.i{at}.price = {at}"));
    let files: Vec<_> = (0..40).map(file).collect();
    let files = files.iter().map(|(path, text)| (path.as_str(), text.as_str()));
    let pack =
        checked(Input::in_memory(&files.chain([("pack.toml", manifest)]).collect::<Vec<_>>()));
    let printed = Scratch::new("many").pack(&pack).run(
        r#"include!("many/mod.rs");
        fn main() { print!("{}", ItemId::ALL.iter().map(|id| id.get().price as u32).sum::<u32>()); }"#,
    );
    assert_eq!(printed, "780");
    let root = emit(&pack).into_iter().find(|file| file.path == "mod.rs").unwrap();
    assert_eq!(root.text.matches("pub mod ").count(), 16);
}

#[test]
fn files_mirror_the_data_files_of_every_layer() {
    let paths = |pack| {
        let files = emit(&pack);
        assert!(files.iter().all(|file| file.text.starts_with(MARKER)));
        files.into_iter().map(|file| file.path).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        paths(pack_at("samples/crypt")),
        "item.ids.rs items.rs mod.rs monster.ids.rs monsters/undead.rs monsters/vermin.rs pack.rs \
         rules/loot.rs rules/monsters.rs schema.rs"
    );
    assert!(
        paths(pack_at("samples/crypt-hard")).starts_with("crypt/items.rs crypt/monsters/undead.rs")
    );
    assert!(paths(fixture("awkward")).contains("mod.rs mod/a_b.rs mod/a_b_2.rs mod_2.rs"));
}
