//! Changes to the keys that shape a pack's Rust.

use statblock_compare::{Pairing, rust_settings};
use statblock_core::model::RustCode;

use super::change::{Break, Change, Shown, Subject};

pub fn compare(pairing: &Pairing, changes: &mut Vec<Change>) {
    let before = rust_settings(pairing.old.pack);
    for (path, new) in rust_settings(pairing.new.pack) {
        let Some(old) = before.get(&path).map(|old| &old.values) else { continue };
        let new = &new.values;
        if old == new {
            continue;
        }
        let key = path.rsplit('.').next().unwrap_or_default();
        let loses = old.iter().any(|value| !new.contains(value));
        let breaks = match key {
            "rust" => (old.first() != new.first()).then_some(Break::Type),
            "uses" => Some(Break::Type),
            "serde" => Some(Break::Serde),
            "mirrors" => loses.then_some(Break::Mirror),
            "number" => loses.then_some(Break::Number),
            "derive" | "id_derive" => loses.then_some(Break::Trait),
            _ => Some(Break::Attribute).filter(|_| {
                loses || new.iter().any(|value| !old.contains(value) && is_binding(value))
            }),
        };
        let (old, new) = (shown(key, old), shown(key, new));
        changes.push(Change::between(Subject::Schema, path, old, new).breaking(breaks));
    }
}

/// Whether adding the attribute can stop code from compiling.
fn is_binding(attribute: &RustCode) -> bool {
    attribute.tokens() == "non_exhaustive" || attribute.tokens().starts_with("repr ")
}

fn shown(key: &str, values: &[RustCode]) -> Option<Shown> {
    let texts: Vec<String> = values.iter().map(ToString::to_string).collect();
    Some(match (key, &texts[..]) {
        (_, []) => return None,
        ("rust", [ty, from]) => Shown {
            json: serde_json::json!({ "type": ty, "from": from }),
            text: format!("{ty} from {from}"),
        },
        ("serde" | "number", [value]) => Shown::json(value.parse().ok()?),
        _ => Shown { text: texts.join(", "), json: texts.into() },
    })
}
