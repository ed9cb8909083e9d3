//! `--as` for a table that has a schema, so that a hint can be followed after the import that gave it.

use std::collections::BTreeMap;

use statblock_core::model::{Bounds, Model, Type};
use statblock_core::name::canonical;
use statblock_disk::failure::{Failure, Outcome};
use statblock_edit::{Document, Editor};

use super::files::Files;
use crate::cell::Literal;
use crate::schema::declare::Declarer;
use crate::schema::existing::Existing;
use crate::schema::{Override, Slot};

/// Where a field or a payload is declared.
struct Site<'a> {
    /// The section, the name and the key of the declaration, like `enum`, `effect` and `values`.
    path: [&'a str; 3],
    variant: Option<&'a str>,
    field: Option<&'a str>,
    bounds: &'a Bounds,
}

impl<'a> Site<'a> {
    fn of(pack: &'a Model, owner: &'a Type, part: usize) -> Option<Self> {
        if let Type::Enum(id) = owner {
            let (path, variant) = (["enum", &pack[*id].key, "values"], &pack[*id].variants[part]);
            return Some(Self {
                path,
                variant: Some(&variant.key),
                field: None,
                bounds: &variant.bounds,
            });
        }
        let (path, variant) = match owner {
            Type::Entry(id) => (["table", &pack[*id].key, "fields"], None),
            Type::Struct(id) => match pack[*id].key.split_once('.') {
                Some((name, variant)) => (["enum", name, "values"], Some(variant)),
                None => (["struct", &pack[*id].key, "fields"], None),
            },
            _ => return None,
        };
        let field = &pack.field_list(owner)[part];
        Some(Self { path, variant, field: Some(&field.key), bounds: &field.bounds })
    }

    /// Gives it the type `ty` in `declared`, which is what its declaration has at the end of its path.
    fn retype(&self, mut declared: &mut Literal, ty: &str) -> Option<()> {
        if let (Some(variant), Literal::List(values)) = (self.variant, &*declared) {
            let is_it = |value: &Literal| {
                let name = value
                    .get("name")
                    .unwrap_or(value)
                    .as_text()
                    .and_then(|text| text.split(':').next());
                name.is_some_and(|name| canonical(name) == variant)
            };
            let at = values.iter().position(is_it)?;
            let Literal::List(values) = declared else { return None };
            if self.field.is_none() {
                return set(&mut values[at], "name", format!("{variant}: {ty}"));
            }
            declared = member(&mut values[at], "fields")?;
        }
        let field = member(declared, self.field?)?;
        if let (Literal::Table(pairs), true) = (&mut *field, ty.starts_with("option<")) {
            // Empty text stood for no value.
            pairs.retain(|(key, value)| key != "default" || value.as_text() != Some(""));
        }
        set(field, "type", ty.to_owned())
    }
}

fn member<'l>(table: &'l mut Literal, key: &str) -> Option<&'l mut Literal> {
    let Literal::Table(pairs) = table else { return None };
    pairs.iter_mut().find(|(name, _)| canonical(name) == key).map(|(_, value)| value)
}

/// Sets `key` in a table, or the string that is short for one.
fn set(declared: &mut Literal, key: &str, text: String) -> Option<()> {
    *(if declared.as_text().is_some() { declared } else { member(declared, key)? }) =
        Literal::Text(text);
    Some(())
}

/// Applies `overrides` to the declarations of `existing`. Returns a line for each type that changes.
pub fn apply(
    Existing { mut schema, types, .. }: Existing,
    (pack, overrides): (&Model, &[Override]),
    (files, documents): (&mut Files, &[Document]),
) -> Outcome<Vec<String>> {
    let slots = schema.slots();
    let text = |declarer: &Declarer, ty: &Option<_>| {
        ty.as_ref().map(|ty| declarer.type_text(ty)).unwrap_or_default()
    };
    let declarer = Declarer::new(&schema, pack, false).with_declared(types.len());
    let before: Vec<String> =
        slots.iter().map(|(_, slot)| text(&declarer, &schema.part(*slot).ty)).collect();
    let tables: Vec<String> = pack.tables.iter().map(|table| table.key.clone()).collect();
    schema
        .overrule(overrides, &tables)
        .and_then(|()| schema.settle_choices(pack))
        .map_err(Failure::Usage)?;

    let mut declarer = Declarer::new(&schema, pack, false).with_declared(types.len());
    let (mut edits, mut enums, mut lines) = (BTreeMap::new(), String::new(), Vec::new());
    for ((path, slot @ Slot { definition, part }), old) in slots.iter().zip(before) {
        enums += &declarer
            .types(&schema.definitions[*definition].wish, [schema.part(*slot)].into_iter());
        let new = text(&declarer, &schema.part(*slot).ty);
        if new == old {
            continue;
        }
        let site = Site::of(pack, &types[*definition], *part)
            .filter(|site| site.bounds.alias.is_none() && site.bounds.parts.is_none());
        let edited = site.and_then(|site| {
            let [section, name, key] = site.path;
            let (file, parent) = files
                .own(documents)
                .find_map(|(file, document)| Some((file, document.find([section, name])?)))?;
            let (key, node) = parent.get(key)?;
            let (.., declared) =
                edits.entry((file, section, name)).or_insert_with(|| (parent, key, node.literal()));
            site.retype(declared, &new)
        });
        let why = "it has an alias, or is declared in a patch or another pack";
        edited.ok_or_else(|| {
            Failure::Usage(format!("`--as` can't change `{path}`, since {why}; edit its type"))
        })?;
        lines.push(format!("`{path}` was a `{old}`, and is now a `{new}`"));
    }
    let mut editors = BTreeMap::new();
    for ((file, ..), (parent, key, declared)) in edits {
        editors
            .entry(file)
            .or_insert_with(|| Editor::new(&documents[file.0 as usize]))
            .set(parent, key, &declared);
    }
    files.add_splices(editors.into_iter().map(|(file, editor)| (file, editor.finish())));
    if !enums.is_empty() {
        files.add_file("enums", enums.trim_start(), None);
    }
    Ok(lines)
}
