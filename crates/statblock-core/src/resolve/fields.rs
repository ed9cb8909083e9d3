//! The fields of structs and tables, and their defaults.

use super::conflict::declaration_changes;
use super::form::Form;
use super::gather::{Definition, removal};
use super::names::{self, Scope};
use super::values::{Editor, Place};
use super::{Resolver, entries, types};
use crate::diagnostic::Code;
use crate::limits::{FIELDS, VALUE_NESTING};
use crate::model::{About, Field, Fields, Type};
use crate::name::{KeyIndex, ident};
use crate::syntax::{Kind, Node, Pair};

const KEYS: [&str; 9] =
    ["type", "default", "min", "max", "min_len", "max_len", "unique", "doc", "cite"];

/// A default that is read once entries have keys.
pub struct PendingDefault<'a> {
    owner: Type,
    field: usize,
    node: &'a Node<'a>,
}

impl<'a> Resolver<'a> {
    /// Reads a struct's or table's declaration. A field with a fault is left out and excused.
    pub(super) fn record(
        &mut self,
        what: &'static str,
        owner: Type,
        def: &Definition<'a>,
        defaults: &mut Vec<PendingDefault<'a>>,
    ) -> (About, Fields) {
        let form = def.form(what, &["fields", "doc", "cite"], &[], self.report);
        def.settle(self.input, &mut declaration_changes, self.report);
        let (mut fields, mut idents) = (Fields::default(), Scope::default());
        for field in self.field_definitions(&form) {
            if let Some(span) = field.removal() {
                let layer = self.input.layer(span);
                let first_file = self.input.sources.iter().find(|(_, file)| file.layer == layer);
                self.removed.add_field(
                    owner.clone(),
                    field.key,
                    field.span,
                    first_file.map_or(span.file, |(id, _)| id),
                );
                field.check_removals(self.report);
            } else if let Some((read, default)) = self.field(&owner, &field) {
                defaults.extend(default.map(|node| PendingDefault {
                    owner: owner.clone(),
                    field: fields.len(),
                    node,
                }));
                idents.claim(&ident::snake(field.key), field.span, self.report);
                fields.index.insert(field.key, fields.len());
                fields.list.push(read);
            } else {
                self.report.excuse(field.key);
            }
        }
        (form.about(self.report), fields)
    }

    /// Each field in declared order, with the later packs' changes to it as its patches.
    fn field_definitions(&mut self, form: &Form<'a>) -> Vec<Definition<'a>> {
        let (mut index, mut definitions) = (KeyIndex::default(), Vec::<Definition<'a>>::new());
        for version in form.all("fields") {
            let Some(pairs) = version.expect_table("fields, like `level = \"u8\"`", self.report)
            else {
                version.excuse(self.report);
                continue;
            };
            for pair in pairs {
                if definitions.len() == FIELDS.max && index.get(pair.key()).is_none() {
                    self.report.past_limit(FIELDS, pair.span, "with this field, the declaration");
                    self.report.excuse_all();
                    return Vec::new();
                }
                if let Some(known) = index.get(pair.key()).map(|known| &mut definitions[known]) {
                    let last = known.patches.last().map_or(known.span, |patch| patch.span);
                    if last.file == pair.span.file {
                        self.report.duplicate(
                            &format!("the field `{}`", known.key),
                            pair.span,
                            last,
                        );
                    } else {
                        self.report.meanings.name(pair.span, known.span);
                        known.patches.push(pair);
                    }
                } else if removal(&pair.value).is_some() {
                    let message = format!("there is no field `{}` to remove", pair.key());
                    let keys = definitions.iter().map(|known| known.key);
                    self.report.unknown(Code::InvalidPatch, (pair.key(), pair.span), message, keys);
                } else if names::declare(&pair.written, pair.span, self.report).is_some() {
                    index.insert(pair.key(), definitions.len());
                    definitions.push(Definition {
                        key: pair.key(),
                        span: pair.span,
                        node: &pair.value,
                        patches: Vec::new(),
                    });
                }
            }
        }
        definitions
    }

    fn field(
        &mut self,
        owner: &Type,
        def: &Definition<'a>,
    ) -> Option<(Field, Option<&'a Node<'a>>)> {
        if matches!(owner, Type::Entry(_)) && entries::RESERVED.contains(&def.key) {
            names::reserved(def.key, def.span, "every entry may have it", self.report);
            return None;
        }
        let mut form = Form::blank("a field", def.span);
        for node in [def.node]
            .into_iter()
            .chain(def.patches.iter().map(|patch: &&'a Pair<'a>| &patch.value))
        {
            match node.kind {
                Kind::Table(_) => form.add(node, &KEYS, self.report),
                _ => form.set("type", node.span, node),
            }
        }
        let about = form.about(self.report);
        let ty = types::read(form.require("type", self.report)?, &self.pack, self.report)?;
        let bounds = types::bounds(&form, &ty, &self.pack, self.report)?;
        let unique =
            form.get("unique").map_or(Some(false), |unique| unique.expect_bool(self.report))?;
        if unique && let Some(refusal) = self.why_not_unique(owner, &ty) {
            self.report.add(Code::InvalidField, form.key_span("unique")?, refusal);
            return None;
        }
        let written = form.get("default");
        if written.is_some_and(Node::is_broken) || form.is_damaged() {
            return None;
        }
        if ty.is_option() && written.is_some() {
            let help = format!(
                "drop the default, or make the type `{}`",
                self.pack.type_text(ty.required())
            );
            self.report
                .add(
                    Code::InvalidField,
                    form.key_span("default")?,
                    "an option has no default but to be absent",
                )
                .help(help);
            return None;
        }
        let may_be_empty = ty.is_option() || bounds.min_len.unwrap_or(0) == 0;
        let default = ty.empty().filter(|_| written.is_none() && may_be_empty);
        let default_span = written.map(|node| node.span);
        Some((
            Field {
                key: def.key.to_owned(),
                span: def.span,
                about,
                ty,
                bounds,
                default,
                default_span,
                unique,
            },
            written,
        ))
    }

    fn why_not_unique(&self, owner: &Type, ty: &Type) -> Option<String> {
        match ty.required() {
            _ if !matches!(owner, Type::Entry(_)) => {
                Some("only a table's field can be `unique`".to_owned())
            }
            Type::Bool | Type::Int(_) | Type::Char | Type::Str | Type::Entry(_) => None,
            Type::Enum(id) if self.pack[*id].is_plain() => None,
            _ => Some(format!(
                "a field of type `{}` can't be `unique`, since nothing could be looked up by it",
                self.pack.type_text(ty)
            )),
        }
    }

    /// Reads the defaults. One may need another, so those that fail are tried again while any succeeds.
    pub(super) fn defaults(&mut self, mut pending: Vec<PendingDefault<'a>>) {
        for _ in 0..VALUE_NESTING.max {
            let before = pending.len();
            pending.retain(|PendingDefault { owner, field, node }| {
                let declared = &self.pack.fields(owner).expect("a struct or table owns it")[*field];
                let mut editor =
                    Editor::new(&self.pack, &self.removed, &mut self.budget, self.report);
                let value = editor.value(&[node], Place::of(declared), node.span);
                let fields = match owner {
                    Type::Struct(id) => &mut self.pack.structs[id.0].fields,
                    Type::Entry(id) => &mut self.pack.tables[id.0].fields,
                    _ => return false,
                };
                fields.list[*field].default = value;
                fields[*field].default.is_none()
            });
            if pending.len() == before {
                break;
            }
        }
        if let Some(stuck) = pending.first().filter(|_| !self.report.has_errors()) {
            self.report
                .add(
                    Code::RecursiveType,
                    stuck.node.span,
                    "this default needs itself, or too many others in a row",
                )
                .help("give the fields that it leaves out a value here");
        }
    }
}
