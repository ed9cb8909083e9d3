//! Schemas that take a name in any of its spellings. Patterns in JSON Schema have no flags, so
//! letter case is spelled out.

use serde_json::{Value as Json, json};
use statblock_core::model::About;

/// What may follow any letter.
const IGNORED: &str = "['’,]*";
/// What may stand before and after a name, and after the first character of a break in it.
const PADDING: &str = "[ _'’,-]*";
/// Names in one pattern. Regular expression engines refuse very large ones.
const NAMES_PER_PATTERN: usize = 200;

/// A key as the compiler would print it.
pub const CANONICAL: &str = "^[a-z0-9]+(_[a-z0-9]+)*$";

fn spellings(key: &str) -> String {
    let mut pattern = String::new();
    for letter in key.chars() {
        let capitals: Vec<char> = letter.to_uppercase().collect();
        pattern += &match capitals[..] {
            _ if letter == '_' => format!("[ _-]{PADDING}"),
            [capital] if capital != letter => format!("[{letter}{capital}]{IGNORED}"),
            _ => format!("{letter}{IGNORED}"),
        };
    }
    pattern
}

/// A part of a pattern that fits every spelling of any of `keys`.
pub fn any_of(keys: &[&str]) -> String {
    let alternatives: Vec<String> = keys.iter().map(|key| spellings(key)).collect();
    format!("{PADDING}({}){PADDING}", alternatives.join("|"))
}

/// Patterns that between them fit every spelling of `keys`, and nothing else.
pub fn patterns(keys: &[&str]) -> Vec<String> {
    keys.chunks(NAMES_PER_PATTERN).map(|keys| format!("^{}$", any_of(keys))).collect()
}

/// A string that is one of `offered`, which editors complete, or of `tolerated`.
pub fn choice(offered: &[(&str, &About)], tolerated: &[&str]) -> Json {
    let (plain, with_doc): (Vec<_>, Vec<_>) = offered.iter().partition(|name| name.1.doc.is_none());
    let mut forms = Vec::new();
    if !plain.is_empty() {
        let keys: Vec<&str> = plain.iter().map(|&&(key, _)| key).collect();
        forms.push(json!({ "type": "string", "enum": keys }));
    }
    for (key, about) in with_doc {
        forms.push(json!({ "type": "string", "const": key, "description": about.doc }));
    }
    let keys: Vec<&str> =
        offered.iter().map(|name| name.0).chain(tolerated.iter().copied()).collect();
    if keys.is_empty() {
        return json!({ "not": {} });
    }
    // `anyOf` only informs completion. The verdict is kept apart, so that a slip draws one
    // message, which lists the names.
    forms.push(json!({ "type": "string" }));
    let spelled: Json =
        patterns(&keys).iter().map(|pattern| json!({ "pattern": pattern })).collect();
    json!({ "anyOf": forms, "if": { "anyOf": spelled }, "else": { "enum": keys } })
}
