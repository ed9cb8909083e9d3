//! `--as`: the types that a user gives in place of the proposed ones.

use std::str::FromStr;

use statblock_core::limits::TYPE_NESTING;
use statblock_core::name::canonical;

use super::{Definition, Leaf, Mention, Schema, Ty};
use crate::cell::quote;
use crate::tree::Kind;

/// The word in a type that asks for a new enum of the texts that the data has there.
pub(super) const NEW_ENUM: &str = "enum";
/// The word in a type that keeps what was proposed there.
pub(super) const KEPT: &str = "_";

/// The type that a field is to have: `FIELD=TYPE`.
#[derive(Clone, Debug)]
pub struct Override {
    /// The field's dotted path.
    pub path: String,
    /// Its type, in which `_` keeps a part as it was proposed and `enum` asks for a new enum.
    pub ty: String,
}

impl FromStr for Override {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (path, ty) = text.rsplit_once('=').ok_or("write it like `damage=dice`")?;
        Ok(Self { path: path.trim().to_owned(), ty: ty.trim().to_owned() })
    }
}

/// The pieces of `text` between the commas that are inside no brackets.
fn pieces(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from("<([".contains(c)) - i32::from(">)]".contains(c));
        depth == 0 && c == ','
    };
    text.split(is_separator).collect()
}

impl Schema {
    /// Applies `overrides` in order. A name in one stands for a table if it is among `tables`.
    pub fn overrule(&mut self, overrides: &[Override], tables: &[String]) -> Result<(), String> {
        for Override { path, ty: text } in overrides {
            let slot = self.find(path, "--as")?;
            let old = self.part(slot).ty.clone();
            let old = old.ok_or_else(|| format!("{} carries nothing for `--as`", quote(path)))?;
            let is_shallow = text.matches(['<', '(', '[']).count() <= TYPE_NESTING.max;
            let new = is_shallow.then(|| self.overlay(text, &old, tables)).flatten();
            let new = new.ok_or_else(|| {
                format!(
                    "{} is no type for `--as`; write one like `dice` or `list<item>`",
                    quote(text)
                )
            })?;
            let is_optional = matches!(new, Ty::Option(_));
            let is_kept = self.leaf_name(&new) == Some("str");
            let part = self.part_mut(slot);
            part.is_unique &= is_kept;
            part.serde.unknown_default.take_if(|_| is_optional);
            if let Some(empty) = part.default.as_mut().filter(|node| node.as_text() == Some("")) {
                empty.kind = if is_optional { Kind::Null } else { empty.kind.clone() };
            }
            part.ty = Some(if matches!(old, Ty::Option(_)) { new.optional() } else { new });
        }
        Ok(())
    }

    /// The type that `text` spells in place of `old`.
    fn overlay(&mut self, text: &str, old: &Ty, tables: &[String]) -> Option<Ty> {
        let (text, old) = (text.trim(), old.required());
        let between = |open: char, close: char| text.strip_prefix(open)?.strip_suffix(close);
        // Each argument takes the place of the old type's, or of the old type if that has others.
        let mut arguments = |texts: &[&str]| -> Option<Vec<Ty>> {
            let olds = old.arguments();
            let old = |at: usize| if olds.len() == texts.len() { olds[at] } else { old };
            (0..texts.len()).map(|at| self.overlay(texts[at], old(at), tables)).collect()
        };
        if let Some(inside) = between('(', ')') {
            return arguments(&pieces(inside)).map(Ty::Tuple);
        } else if let Some((element, length)) =
            between('[', ']').and_then(|all| all.rsplit_once(';'))
        {
            return Some(Ty::Array(
                arguments(&[element])?.pop()?.into(),
                length.trim().parse().ok()?,
            ));
        }
        let Some((head, rest)) = text.split_once('<') else { return self.named(text, old, tables) };
        match (head.trim(), &pieces(rest.strip_suffix('>')?)[..]) {
            ("option", [inner]) => Some(self.overlay(inner, old, tables)?.optional()),
            ("list", inner @ [_]) => Some(Ty::List(arguments(inner)?.pop()?.into())),
            ("set", inner @ [_]) => Some(Ty::Set(arguments(inner)?.pop()?.into())),
            ("map", both @ [_, _]) => {
                let [key, value] = arguments(both)?.try_into().ok()?;
                Some(Ty::Map(key.into(), value.into()))
            }
            _ => None,
        }
    }

    fn named(&mut self, text: &str, old: &Ty, tables: &[String]) -> Option<Ty> {
        if text == KEPT
            || (text == NEW_ENUM && self.definition(old).is_some_and(Definition::is_plain_enum))
        {
            return Some(old.clone());
        }
        let name = statblock_core::name::key(text)?.into_owned();
        let is_table = tables.contains(&name) || self.roots.iter().any(|(table, _)| *table == name);
        let mut definitions = self.definitions.iter();
        let proposed =
            definitions.position(|found| !found.is_inline && canonical(&found.wish) == name);
        if let Some(at) = proposed.filter(|_| !is_table && name != NEW_ENUM) {
            return Some(Ty::Declared(at));
        }
        let texts = self.texts_in(old, &mut Vec::new());
        Some(self.add_leaf(Leaf { name, texts, is_chosen: true, obstacle: None }))
    }

    /// The texts that the data has anywhere in a value of `ty`.
    fn texts_in(&self, ty: &Ty, seen: &mut Vec<usize>) -> Vec<Mention> {
        let mut texts = Vec::new();
        for atom in ty.atoms() {
            match *atom {
                Ty::Leaf(leaf) => texts.extend_from_slice(&self.leaves[leaf].texts),
                Ty::Declared(at) if !seen.contains(&at) => {
                    seen.push(at);
                    for part in &self.definitions[at].parts {
                        match &part.ty {
                            Some(ty) => texts.extend(self.texts_in(ty, seen)),
                            None => texts
                                .push(Mention { text: part.key.clone(), span: Default::default() }),
                        }
                    }
                }
                _ => {}
            }
        }
        texts
    }
}
