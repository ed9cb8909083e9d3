//! What the fuzz targets share: a pack with every kind of type, and what must hold of any input.

use statblock_core::Analysis;
use statblock_core::diagnostic::{Style, render};
use statblock_core::load::Input;
use statblock_core::model::Pack;

/// Compiles `content` beside the fixture. Every diagnostic must render, and a pack must emit.
pub fn check(content: &str) -> Option<Pack> {
    let files = [("pack.toml", include_str!("fixture.toml")), ("content.toml", content)];
    let analysis = Analysis::new(Input::in_memory(&files));
    for diagnostic in analysis.diagnostics() {
        assert!(render(diagnostic, analysis.sources(), Style::Plain).contains(".toml"));
    }
    analysis.into_pack().ok().inspect(|pack| assert!(!statblock_build::emit::emit(pack).is_empty()))
}

/// `text` as a TOML string, with escapes wherever TOML needs them.
pub fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// The one of `choices` that the first character picks, and the rest of the text.
pub fn choose<'t>(choices: &[&'static str], text: &'t str) -> (&'static str, &'t str) {
    let mut rest = text.chars();
    (choices[rest.next().map_or(0, |first| first as usize) % choices.len()], rest.as_str())
}

/// A rule with a parameter of each kind, up to its `returns`.
pub const RULE: &str = r#"
[rule.r]
given = [
  "m: m", "n: u8", "w: u64", "b: bool", "e: e", "p: p", "s: s", "t: str", "o: option<m>",
  { name = "l", type = "list<i8>", max = 9, max_len = 3 },
]
"#;
