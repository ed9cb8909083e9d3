//! The outline, held to the `toml` crate on sound texts and read on broken ones.

use statblock_syntax::diagnostic::Diagnostics;
use statblock_syntax::outline::{Outline, Role, Step, is_header};
use statblock_syntax::source::FileId;
use statblock_syntax::{Kind, Node, parse};

fn dotted(path: &[Step]) -> String {
    let step = |step: &Step| match step {
        Step::Key(key) => key.clone(),
        Step::Index(position) => position.to_string(),
    };
    path.iter().map(step).collect::<Vec<_>>().join(".")
}

/// Each scalar as `path=text`, in the order written.
fn scalars(text: &str) -> Vec<String> {
    let outline = Outline::new(text);
    let scalars = outline.items().iter().filter(|item| item.role == Role::Scalar);
    scalars.map(|item| format!("{}={}", dotted(&outline.path(item)), &text[item.range()])).collect()
}

fn scalars_of_tree(text: &str, node: &Node<'_>, path: &[Step], found: &mut Vec<String>) {
    let mut enter = |step, node| scalars_of_tree(text, node, &[path, &[step]].concat(), found);
    match &node.kind {
        Kind::Table(_) => {
            node.pairs().iter().for_each(|pair| enter(Step::Key(pair.key().into()), &pair.value));
        }
        Kind::Array(elements) => {
            (0..).zip(elements).for_each(|(position, node)| enter(Step::Index(position), node));
        }
        _ => found.push(format!("{}={}", dotted(path), &text[node.span.range()])),
    }
}

const SOUND: &str = r#"
top = 1.5e3 # [not.a.header]
"Rat\u0020king".born = 1979-05-27 07:32:00
cost = [
["amber"],
[true]
,
[[1]]
]
story = """
[not.a.header]
"""
[[wave]]
size = { a.b = 1
  , c = [], d =
  '''é''', }
[wave.boss]
level = 0x1
[[wave.drops]]
[[wave]]
[[wave.drops]]
item = 'gem'
["builtin::family" . x]
key = ""
"#;

#[test]
fn a_sound_text_has_the_values_that_the_compiler_reads() {
    let text = SOUND;
    let (mut report, mut expected) = (Diagnostics::default(), Vec::new());
    scalars_of_tree(text, &parse(text, FileId(0), &mut report), &[], &mut expected);
    assert!(!report.has_errors() && Outline::new(text).is_sound());
    assert_eq!(scalars(text), expected);
}

#[test]
fn what_is_left_open_ends_where_the_next_thing_starts() {
    let text = "a = [1, { b = 2\nc = \"x\nd =\n[e\nf = [3,\n[g]\nh = 4";
    assert!(!Outline::new(text).is_sound());
    assert_eq!(scalars(text), ["a.0=1", "a.1.b=2", "c=\"x", "d=", "e.f.0=3", "g.h=4"]);
}

#[test]
fn every_item_of_any_part_of_a_text_is_inside_the_item_that_holds_it() {
    fn check(text: &str, items: statblock_syntax::outline::Branches<'_>, mut room: (usize, usize)) {
        for (item, inside) in items {
            let range = item.range();
            assert!(room.0 <= range.start && range.end <= room.1, "{item:?} in {text}");
            assert!(text.get(item.unquoted()).is_some(), "{item:?} in {text}");
            check(text, inside, (range.start, range.end));
            room.0 = range.end;
        }
    }
    for (cut, _) in SOUND.char_indices() {
        for text in [&SOUND[..cut], &SOUND[cut..]] {
            check(text, Outline::new(text).top(), (0, text.len()));
        }
    }
}

#[test]
fn nesting_past_any_limit_is_cut_short() {
    for piece in ["[", "{ a = ", "[{ a.b = "] {
        assert!(!Outline::new(&format!("a = {}", piece.repeat(20_000))).is_sound());
    }
    assert!(!Outline::new(&"a.".repeat(20_000)).is_sound());
}

#[test]
fn a_header_is_told_from_an_array_in_an_array() {
    for line in ["[monster.rat]", "  [[wave]] # a, b", "[\"builtin::family\".x]", "[item.'a, b'"] {
        assert!(is_header(line), "{line}");
    }
    for line in ["[\"amber\", 2]", "  [\"amber\"]", "[true],", "[{ a = 1 }]", "[", "a = [b]"] {
        assert!(!is_header(line), "{line}");
    }
}
