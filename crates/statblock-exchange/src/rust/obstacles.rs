//! The Rust types that have no counterpart, each with the flag that settles it.

use std::collections::{BTreeSet, HashMap};

use statblock_core::diagnostic::{Code, Diagnostic};

use super::conform::Finding;
use crate::cell::argument;
use crate::schema::{Schema, Ty};
use crate::tree::{Kind, Node};

/// A simple type that holds all of `values`, if there is one.
fn simple_type(values: &[&Node]) -> Option<String> {
    let values: Vec<&Node> = values.iter().map(|value| value.unnamed()).collect();
    if !values.is_empty() && values.iter().all(|value| value.is_list()) {
        let elements: Vec<&Node> = values.iter().flat_map(|value| value.elements()).collect();
        return Some(format!("list<{}>", simple_type(&elements)?));
    }
    let names = values.iter().map(|value| match &value.kind {
        Kind::Bool(_) => Some("bool"),
        Kind::Number(digits) if digits.parse::<i64>().is_ok() => Some("i64"),
        Kind::Number(_) => Some("f64"),
        Kind::Text(_) => Some("str"),
        _ => None,
    });
    match Vec::from_iter(names.collect::<Option<BTreeSet<_>>>()?)[..] {
        [only] | [only @ "f64", "i64"] => Some(only.to_owned()),
        ["bool", ..] => None,
        _ => Some("str".to_owned()),
    }
}

/// A fault for each field whose type is not settled. `findings` tell what the data has there.
pub fn faults(schema: &Schema, findings: &[Finding]) -> Vec<Diagnostic> {
    let mut values: HashMap<usize, Vec<&Node>> = HashMap::new();
    for finding in findings {
        if let Finding::Untyped(leaf, node) = finding {
            values.entry(*leaf).or_default().push(node);
        }
    }
    let mut faults = Vec::new();
    for (path, slot) in schema.slots() {
        let Some(ty) = &schema.part(slot).ty else { continue };
        for atom in ty.atoms() {
            let Ty::Leaf(leaf) = atom else { continue };
            let Some((span, why)) = &schema.leaves[*leaf].obstacle else { continue };
            let mut fault = Diagnostic::new(
                Code::InvalidType,
                *span,
                format!("`{path}` has no type in a pack: {why}"),
            );
            let flag = simple_type(values.get(leaf).map_or(&[], Vec::as_slice)).map(|name| {
                let text = ty.text(&|other| if other == atom { &name } else { "_" }.to_owned());
                argument(&format!("{path}={text}"))
            });
            fault.help(match flag {
                Some(flag) => format!("give it the type of its data, as in `--as {flag}`"),
                None if schema.definitions[slot.definition].is_enum => {
                    "give it a type of the pack with `--as`".to_owned()
                }
                None => format!(
                    "leave it out with `--ignore {path}`, or give it a type of the pack with `--as`"
                ),
            });
            faults.push(fault);
        }
    }
    faults
}
