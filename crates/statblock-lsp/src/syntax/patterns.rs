//! The types in a pattern, which may be half typed.

use statblock_core::model::{Model, Type};
use statblock_core::name::canonical;

use super::types::{field_type, part_type, record_type};
use super::words::{Class, words};

/// What a pattern, or the start of one, comes to.
pub struct PatternWalk<'t> {
    pub bindings: Vec<(&'t str, Type)>,
    /// The type that a pattern at its end would have to fit.
    pub next: Option<Type>,
    /// The struct whose field would be named at its end.
    pub record: Option<Type>,
}

/// The inside of a bracket.
#[derive(Default)]
struct Inside {
    /// The types of the parts to come.
    parts: Vec<Type>,
    /// Whether a name that is no key binds.
    binds: bool,
    /// The struct whose fields the bracket holds.
    record: Option<Type>,
}

impl Inside {
    /// The parentheses after `name`, or after no name, where a value of type `ty` is matched.
    fn parentheses(model: &Model, name: Option<&str>, ty: Type, binds: bool) -> Self {
        let held = match name {
            Some("some") if ty.is_option() => Some(ty.required().clone()),
            Some(name) => part_type(model, &ty, &canonical(name)),
            None => Some(ty),
        };
        let parts = match held {
            Some(Type::Tuple(parts)) if name != Some("some") => parts,
            other => Vec::from_iter(other),
        };
        Self { parts, binds: binds || name.is_some(), record: None }
    }
}

impl<'t> PatternWalk<'t> {
    pub fn over(model: &Model, pattern: &'t str, subject: Type) -> Self {
        let mut open = vec![Inside { parts: vec![subject], ..Inside::default() }];
        let (all, mut bindings) = (words(pattern), Vec::new());
        for (at, word) in all.iter().enumerate() {
            let Some(inside) = open.last_mut() else { break };
            let (ty, binds) = (inside.parts.first().cloned(), inside.binds);
            let name =
                all[..at].last().filter(|last| last.class == Class::Word).map(|last| last.text);
            match (word.text, ty) {
                ("(" | "{", None) => open.push(Inside::default()),
                ("(", Some(ty)) => open.push(Inside::parentheses(model, name, ty, binds)),
                ("{", Some(ty)) => {
                    let record = record_type(model, &ty, &canonical(name.unwrap_or_default()));
                    open.push(Inside { parts: Vec::new(), binds: true, record });
                }
                (")" | "}", _) => _ = open.pop(),
                (",", Some(_)) => _ = inside.parts.remove(0),
                (text, None) if let Some(record) = &inside.record => {
                    let ty = field_type(model, record, &canonical(text));
                    match all.get(at + 1).map(|next| next.text) {
                        Some("=" | ":") => inside.parts.extend(ty),
                        _ => bindings.extend(ty.map(|ty| (text, ty))),
                    }
                }
                (text, Some(ty)) if binds && is_new_name(model, text, &ty) => {
                    bindings.push((text, ty))
                }
                _ => {}
            }
        }
        let last = open.pop().unwrap_or_default();
        let record = last.record.filter(|_| last.parts.is_empty());
        Self { bindings, next: last.parts.into_iter().next(), record }
    }
}

/// Whether a word names no value of type `ty`, and so binds one.
fn is_new_name(model: &Model, word: &str, ty: &Type) -> bool {
    let is_key = match ty.required() {
        Type::Entry(id) => model[*id].index.get(word).is_some(),
        Type::Enum(id) => model[*id].index.get(word).is_some(),
        Type::Struct(id) => model[*id].key == word,
        _ => false,
    };
    word.starts_with(char::is_alphabetic)
        && !is_key
        && !["true", "false", "none", "some"].contains(&word)
}
