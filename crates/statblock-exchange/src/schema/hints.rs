//! What could be tighter in a proposal, each with the flag that does it.

use std::collections::HashSet;

use indexmap::IndexMap;
use statblock_core::name::closest;
use statblock_core::source::Sources;
use statblock_core::text::counted;

use super::overrides::{KEPT, NEW_ENUM};
use super::roster::nearly_all;
use super::{Leaf, Part, Roster, Schema, Ty, likely_target};
use crate::cell::{argument, quote};
use crate::words::{enum_keys, exact_quantity, is_prose, seem_choices};

/// How many of the values that name nothing are listed for one field.
const LISTED: usize = 10;

pub struct Adviser<'a> {
    pub schema: &'a Schema,
    pub rosters: &'a [Roster],
    pub sources: &'a Sources,
    /// Whether the types come from Rust, so that nothing has looked for dice and enums yet.
    pub is_from_rust: bool,
}

/// Text in a field or a payload.
struct Spot<'a> {
    path: &'a str,
    part: &'a Part,
    ty: &'a Ty,
    /// The leaf inside that type.
    atom: &'a Ty,
    leaf: &'a Leaf,
}

impl Spot<'_> {
    /// The flag that puts the type `name` here.
    fn flag(&self, name: &str) -> String {
        let ty = if self.has_gaps() { self.ty.clone().optional() } else { self.ty.clone() };
        let text = ty.text(&|atom| if atom == self.atom { name } else { KEPT }.to_owned());
        format!("`--as {}`", argument(&format!("{}={text}", self.path)))
    }

    fn has_gaps(&self) -> bool {
        self.leaf.texts.iter().any(|mention| mention.text.is_empty())
    }
}

impl Adviser<'_> {
    /// The notes for all the text in the schema. `tables` has the position of each table's fields.
    pub fn notes(&self, tables: &[(String, usize)]) -> Vec<String> {
        let mut notes = Vec::new();
        for (path, slot) in self.schema.slots() {
            let part = self.schema.part(slot);
            let Some(ty) = part.ty.as_ref().filter(|_| !part.is_label) else { continue };
            let own = tables.iter().find(|(_, root)| *root == slot.definition);
            let is_field = !self.schema.definitions[slot.definition].is_enum;
            for atom in ty.atoms() {
                let Ty::Leaf(leaf) = atom else { continue };
                let spot = Spot { path: &path, part, ty, atom, leaf: &self.schema.leaves[*leaf] };
                // Empty text stands for no value only where it is a whole field.
                let may_change = !spot.has_gaps() || (is_field && ty.required() == atom);
                if spot.leaf.name == "str" && !spot.leaf.is_chosen && may_change {
                    notes.extend(self.note(&spot, own.map(|(table, _)| table.as_str())));
                }
            }
        }
        notes
    }

    /// `own` is the table that the spot is a field of, if it is one's.
    fn note(&self, spot: &Spot, own: Option<&str>) -> Option<String> {
        let texts = spot.leaf.texts.iter().map(|mention| mention.text.as_str());
        let texts: Vec<&str> = texts.filter(|text| !text.is_empty()).collect();
        let (path, is_prose) = (spot.path, is_prose(&spot.part.key));
        let is_key = matches!(spot.ty.required(), Ty::Map(key, _) if **key == *spot.atom);
        if let Some(name) = exact_quantity(&texts).filter(|_| self.is_from_rust && !is_key) {
            return Some(format!(
                "`{path}` always holds {name}; {} gives it that type",
                spot.flag(name)
            ));
        }
        let rosters =
            || self.rosters.iter().filter(|roster| !is_prose || own != Some(&roster.table));
        let names_any = |text: &str| rosters().any(|roster| roster.find(text).is_some());
        let target = likely_target(rosters(), &texts);
        let is_alone = |roster: &&Roster| {
            texts.iter().all(|text| roster.find(text).is_some() || !names_any(text))
        };
        if let Some(roster) = target.filter(is_alone) {
            let (table, flag) = (&roster.table, spot.flag(&roster.table));
            return Some(
                match self.strays(spot, &|text| roster.find(text).is_some(), &roster.keys) {
                    None => format!(
                        "`{path}` always names an entry of `{table}`; {flag} makes it a reference"
                    ),
                    Some(strays) => format!(
                        "`{path}` is a likely reference to `{table}`, which {flag} makes it once this is mended: {strays}"
                    ),
                },
            );
        } else if nearly_all(&texts, &names_any).is_some() {
            let strays = self.strays(spot, &names_any, &[])?;
            return Some(format!("`{path}` names entries of several tables, but {strays}"));
        }
        let distinct: HashSet<&str> = texts.iter().copied().collect();
        let is_enum = self.is_from_rust
            && !is_prose
            && distinct.len() * 3 <= texts.len() * 2
            && enum_keys(&texts, true).is_some_and(|keys| seem_choices(&texts, &keys, false));
        is_enum.then(|| {
            let values = counted(distinct.len(), "value");
            format!("`{path}` has only {values}; {} makes it an enum", spot.flag(NEW_ENUM))
        })
    }

    /// The texts that name no entry, each with its first place and the one of `keys` that it is near.
    fn strays(
        &self,
        spot: &Spot,
        names_entry: &dyn Fn(&str) -> bool,
        keys: &[String],
    ) -> Option<String> {
        let mut strays = IndexMap::new();
        for mention in &spot.leaf.texts {
            if !mention.text.is_empty() && !names_entry(&mention.text) {
                strays.entry(mention.text.as_str()).or_insert(mention.span);
            }
        }
        let lines = strays.iter().take(LISTED).map(|(text, span)| {
            let (path, at) = (self.sources[span.file].path.display(), self.sources.position(*span));
            let nearest = closest(text, keys.iter().map(String::as_str));
            let guess = nearest.map(|key| format!("; did you mean `{key}`?")).unwrap_or_default();
            format!("\n  {path}:{}:{}: {}{guess}", at.line, at.column, quote(text))
        });
        let more =
            strays.len().checked_sub(LISTED + 1).map(|more| format!("\n  and {} more", more + 1));
        let verb = if strays.len() == 1 { "names" } else { "name" };
        let lines: String = lines.chain(more).collect();
        (!strays.is_empty())
            .then(|| format!("{} {verb} nothing{lines}", counted(strays.len(), "value")))
    }
}
