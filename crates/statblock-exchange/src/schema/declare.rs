//! A proposed schema as TOML, with its types under names that are free.

use std::collections::{HashMap, HashSet};

use statblock_core::limits::NAME_LENGTH;
use statblock_core::model::{Model, Type};
use statblock_core::name::{closest, ident, propose};
use statblock_edit::statement;

use super::overrides::NEW_ENUM;
use super::{Definition, Part, Schema, Tagging, Ty};
use crate::cell::{Literal, quote, table_keys, toml_key};
use crate::tree::Node;
use crate::words::{enum_keys, singular};

/// Words that the language gives a meaning where a type is named.
const KEYWORDS: [&str; 6] = ["option", "list", "set", "map", "none", "some"];
const ORDER: &str = "\n# An enum's values compare in the order that they are listed in.\n";

/// The fields of one table, and the types that they are the first to need.
pub struct Proposal {
    doc: Option<String>,
    /// The declarations of the new fields.
    pub fields: Vec<(String, Literal)>,
    /// The TOML of the types.
    pub types: String,
}

impl Proposal {
    /// The TOML of it all.
    pub fn text(&self, table: &str) -> String {
        record(&format!("table.{}", toml_key(table)), &self.doc, &self.fields) + &self.types
    }
}

fn doc_line(doc: &str) -> String {
    format!("doc = {}\n", Literal::from(doc))
}

fn record(path: &str, doc: &Option<String>, fields: &[(String, Literal)]) -> String {
    let head = doc.as_ref().map(|doc| format!("[{path}]\n{}\n", doc_line(doc))).unwrap_or_default();
    let lines = fields.iter().map(|(name, ty)| format!("{} = {ty}\n", toml_key(name)));
    format!("{head}[{path}.fields]\n{}", lines.collect::<String>())
}

/// A table of `pairs`, or the first value alone if it has no others.
fn shorthand(pairs: impl IntoIterator<Item = (&'static str, Option<Literal>)>) -> Literal {
    let mut pairs: Vec<_> =
        pairs.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect();
    if pairs.len() == 1 { pairs.remove(0).1 } else { Literal::Table(pairs) }
}

impl Schema {
    /// Makes an enum of each leaf that asks for one, and checks the other names that the user chose.
    pub fn settle_choices(&mut self, pack: &Model) -> Result<(), String> {
        let known = type_names(pack);
        for (path, slot) in self.slots() {
            let Some(mut ty) = self.part(slot).ty.clone() else { continue };
            for atom in ty.clone().atoms() {
                let Ty::Leaf(leaf) = *atom else { continue };
                let leaf = &self.leaves[leaf];
                if leaf.is_chosen && leaf.name == NEW_ENUM {
                    let texts = leaf.texts.iter().map(|mention| mention.text.as_str());
                    let texts: Vec<&str> = texts.filter(|text| !text.is_empty()).collect();
                    let keys = enum_keys(&texts, false).ok_or_else(|| {
                        format!("`{path}` can't be an enum, since its values are not all names")
                    })?;
                    let values = keys.iter().map(|key| Part::new(key, None)).collect();
                    let wish = singular(&self.part(slot).key);
                    replace(&mut ty, atom, &self.define(Definition::enumeration(&wish, values)));
                } else if leaf.is_chosen && !known.contains(&leaf.name.as_str()) {
                    let guess = closest(&leaf.name, known.iter().copied());
                    let guess = guess.map(|name| format!("; did you mean `{name}`?"));
                    let name = quote(&leaf.name);
                    return Err(format!(
                        "there is no type {name} for `--as`{}",
                        guess.unwrap_or_default()
                    ));
                }
            }
            self.part_mut(slot).ty = Some(ty);
        }
        Ok(())
    }
}

fn replace(ty: &mut Ty, old: &Ty, new: &Ty) {
    match ty {
        _ if ty == old => *ty = new.clone(),
        Ty::Leaf(_) | Ty::Declared(_) => {}
        Ty::Option(inner) | Ty::List(inner) | Ty::Set(inner) | Ty::Array(inner, _) => {
            replace(inner, old, new);
        }
        Ty::Map(key, value) => [key, value].into_iter().for_each(|part| replace(part, old, new)),
        Ty::Tuple(parts) => parts.iter_mut().for_each(|part| replace(part, old, new)),
    }
}

fn type_names(pack: &Model) -> Vec<&str> {
    (pack.enums.iter().map(|declared| declared.key.as_str()))
        .chain(pack.structs.iter().map(|declared| declared.key.as_str()))
        .chain(pack.aliases.iter().map(|declared| declared.key.as_str()))
        .chain(pack.tables.iter().map(|table| table.key.as_str()))
        .chain(Type::BUILT_IN.map(|(name, _)| name))
        .collect()
}

/// Writes the declarations of a schema, each type once.
pub struct Declarer<'a> {
    schema: &'a Schema,
    pack: &'a Model,
    is_from_rust: bool,
    /// The Rust identifiers of all types.
    taken: HashSet<String>,
    /// The names of the definitions that have been reached.
    names: HashMap<usize, String>,
}

impl<'a> Declarer<'a> {
    /// A declarer for a `pack` that has all the new tables, if only as stubs.
    pub fn new(schema: &'a Schema, pack: &'a Model, is_from_rust: bool) -> Self {
        let names = type_names(pack).into_iter().chain(KEYWORDS).map(ident::pascal);
        let taken =
            names.chain(pack.tables.iter().map(|table| ident::id_type(&table.key))).collect();
        Self { schema, pack, is_from_rust, taken, names: HashMap::new() }
    }

    /// Takes the first so many definitions to be in the pack, under the names that they wish for.
    pub fn with_declared(self, count: usize) -> Self {
        let wishes =
            self.schema.definitions[..count].iter().map(|definition| definition.wish.clone());
        Self { names: wishes.enumerate().collect(), ..self }
    }

    /// The proposal for the table whose fields are the definition at `root`.
    pub fn table(&mut self, table: &str, root: usize) -> Proposal {
        let definition = &self.schema.definitions[root];
        let types = self.types(table, definition.parts.iter());
        let (keys, fields): (Vec<String>, Vec<Literal>) =
            self.fields(definition, true).into_iter().unzip();
        let fields = table_keys(keys.iter().map(String::as_str)).into_iter().zip(fields).collect();
        Proposal { doc: definition.doc.clone(), fields, types }
    }

    /// The declarations that `parts` need and that no earlier call gave, each after an empty line.
    pub fn types(&mut self, owner: &str, parts: impl Iterator<Item = &'a Part>) -> String {
        let definitions = &self.schema.definitions;
        let (mut pending, mut new): (Vec<&Part>, Vec<usize>) = (parts.collect(), Vec::new());
        while let Some(part) = pending.pop() {
            for atom in part.ty.iter().filter(|_| !part.serde.is_ignored).flat_map(Ty::atoms) {
                let Ty::Declared(at) = *atom else { continue };
                let definition = &definitions[at];
                if self.names.contains_key(&at) {
                    continue;
                }
                self.names.insert(at, definition.wish.clone());
                if !self.is_in_pack(definition) {
                    pending.extend(&definition.parts);
                    new.extend((!definition.is_inline).then_some(at));
                }
            }
        }
        new.sort_unstable();
        for at in &new {
            let name = self.free_name(owner, &definitions[*at].wish);
            self.names.insert(*at, name);
        }
        let (enums, structs): (Vec<usize>, Vec<usize>) =
            new.iter().partition(|at| definitions[**at].is_enum);
        let advice = if enums.is_empty() || self.is_from_rust { "" } else { ORDER };
        let [structs, enums] = [structs, enums]
            .map(|all| all.into_iter().map(|at| self.declaration(at)).collect::<String>());
        format!("{structs}{advice}{enums}")
    }

    pub fn type_text(&self, ty: &Ty) -> String {
        ty.text(&|atom| match *atom {
            Ty::Declared(at) => self.names[&at].clone(),
            _ => self.schema.leaf_name(atom).unwrap_or_default().to_owned(),
        })
    }

    /// Whether an earlier import of the same Rust type has declared it.
    fn is_in_pack(&self, definition: &Definition) -> bool {
        let (pack, parts) =
            (self.pack, definition.parts.iter().filter(|part| !part.serde.is_ignored));
        let keys: Option<Vec<&String>> = match definition.is_enum {
            true => (pack.find_enum(&definition.wish))
                .map(|id| pack[id].variants.iter().map(|variant| &variant.key).collect()),
            false => (pack.find_struct(&definition.wish))
                .map(|id| pack[id].fields.iter().map(|field| &field.key).collect()),
        };
        let is_same = keys.is_some_and(|keys| parts.map(|part| &part.key).eq(keys));
        is_same && self.is_from_rust && !definition.is_inline
    }

    /// `wish`, or else that after the name of its `owner`.
    fn free_name(&mut self, owner: &str, wish: &str) -> String {
        let short = |name: &str| propose(&name[..name.floor_char_boundary(NAME_LENGTH.max / 2)]);
        let qualified = short(&format!("{owner}_{wish}"));
        let numbered = (2..).map(|number| format!("{qualified}_{number}"));
        let names = [short(wish), qualified.clone()].into_iter().chain(numbered);
        let mut names = names
            .filter(|name| name.starts_with(|c: char| !c.is_ascii_digit()) || name.contains('_'));
        names.find(|name| self.taken.insert(ident::pascal(name))).expect("the numbers never end")
    }

    fn declaration(&self, at: usize) -> String {
        let (definition, name) = (&self.schema.definitions[at], toml_key(&self.names[&at]));
        if !definition.is_enum {
            let fields = self.fields(definition, false);
            return format!("\n{}", record(&format!("struct.{name}"), &definition.doc, &fields));
        }
        let is_numbered = definition.tagging == Some(Tagging::Numbered);
        let values = definition.parts.iter().map(|part| {
            let inline = part.ty.as_ref().and_then(|ty| self.schema.definition(ty.required()));
            let inline = inline.filter(|found| found.is_inline);
            let name = match part.ty.as_ref().filter(|_| inline.is_none()) {
                Some(ty) => format!("{}: {}", part.key, self.type_text(ty)),
                None => part.key.clone(),
            };
            let number = part.serde.number.filter(|_| is_numbered);
            shorthand([
                ("name", Some(Literal::Text(name))),
                ("fields", inline.map(|found| Literal::Table(self.fields(found, false)))),
                ("number", number.map(|number| Literal::Number(number.to_string()))),
                ("doc", part.doc.clone().map(Literal::Text)),
            ])
        });
        let doc = definition.doc.as_deref().map(doc_line).unwrap_or_default();
        format!("\n[enum.{name}]\n{doc}{}\n", statement("values", &Literal::List(values.collect())))
    }

    fn fields(&self, definition: &Definition, is_table: bool) -> Vec<(String, Literal)> {
        let fields =
            definition.parts.iter().filter(|part| !part.serde.is_ignored).filter_map(|part| {
                let ty = part.ty.as_ref()?;
                let is_empty = |node: &Node| {
                    node.is_null() || (ty.is_collection() && node.parts().next().is_none())
                };
                let default = part
                    .default
                    .as_ref()
                    .filter(|node| !is_empty(node) && self.may_be_default(node, ty));
                let field = shorthand([
                    ("type", Some(Literal::Text(self.type_text(ty)))),
                    ("default", default.map(Node::literal)),
                    ("unique", (part.is_unique && is_table).then_some(Literal::Bool(true))),
                    ("doc", part.doc.clone().map(Literal::Text)),
                ]);
                Some((part.key.clone(), field))
            });
        fields.collect()
    }

    /// Whether an entry could still have any value if this were the default. Nothing takes away an
    /// option or a key that a default gives, so such a value is written in each entry instead.
    fn may_be_default(&self, node: &Node, ty: &Ty) -> bool {
        let part_is_safe = |definition: &Definition, key: &str, value: &Node| {
            let part = definition.parts.iter().find(|part| part.key == key);
            let ty = part.filter(|part| !part.serde.is_ignored).and_then(|part| part.ty.as_ref());
            ty.is_some_and(|ty| self.may_be_default(value, ty))
                && !(definition.is_enum && value.is_null())
        };
        match ty {
            Ty::Leaf(leaf) => !self.schema.leaves[*leaf].is_chosen,
            Ty::Option(_) => node.is_null(),
            Ty::Map(..) => node.members().is_empty(),
            Ty::List(element) | Ty::Set(element) | Ty::Array(element, _) => {
                node.elements().iter().all(|item| self.may_be_default(item, element))
            }
            Ty::Tuple(parts) => {
                node.elements().iter().zip(parts).all(|(item, ty)| self.may_be_default(item, ty))
            }
            Ty::Declared(at) => {
                let definition = &self.schema.definitions[*at];
                // An enum that `--as` made has its values under other spellings.
                (!definition.is_enum || definition.tagging.is_some())
                    && node
                        .members()
                        .iter()
                        .all(|member| part_is_safe(definition, &member.name, &member.value))
            }
        }
    }
}
