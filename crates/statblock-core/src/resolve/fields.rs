//! The fields of structs and tables, and their defaults.

use super::conflict::declaration_changes;
use super::defaults::PendingDefault;
use super::form::Form;
use super::gather::{self, Definition, removal};
use super::names::{self, Scope};
use super::{Resolver, rule_fields, rust, types};
use crate::diagnostic::Code;
use crate::limits::FIELDS;
use crate::model::{About, Field, Fields, Formula, FormulaRole, Type};
use crate::name::{KeyIndex, ident};
use crate::sort::CompactSort;
use crate::source::Span;
use crate::syntax::{Kind, Node, keys};

/// A field, with what is read of it later.
struct Read<'a> {
    field: Field,
    default: Option<&'a Node<'a>>,
    was: Vec<(String, Span)>,
}

impl<'a> Resolver<'a> {
    /// Reads a struct's or table's declaration. A field with a fault is left out and excused.
    pub(super) fn record(
        &mut self,
        owner: Type,
        def: &Definition<'a>,
        defaults: &mut Vec<PendingDefault<'a>>,
    ) -> (About, Fields) {
        let kind = if let Type::Entry(_) = owner { &keys::TABLE } else { &keys::STRUCT };
        let form = def.settings(kind, self.report);
        if let (Type::Entry(table), Some(open)) = (&owner, form.get("open")) {
            self.pack.tables[table.0].is_open = open.expect_bool(self.report) == Some(true);
        }
        let contested = def.settle(self.input, &mut declaration_changes, self.report);
        self.rust_options(&owner, &form, &contested);
        let fields = self.fields(&owner, &form, defaults);
        (form.about(self.report), fields)
    }

    /// Reads the `fields` of a struct, a table or an enum's value.
    pub(super) fn fields(
        &mut self,
        owner: &Type,
        form: &Form<'a>,
        defaults: &mut Vec<PendingDefault<'a>>,
    ) -> Fields {
        let (mut fields, mut idents) = (Fields::default(), Scope::default());
        let mut former = Vec::new();
        for field in self.field_definitions(form) {
            field.check_removals(self.report);
            if let Some(span) = field.removal() {
                let among = super::Namespace::Fields(owner.clone());
                self.removed.add(among, field.key, super::removed::Why::Removed, field.span, span);
                continue;
            }
            let Some(form) = self.field_form(owner, &field) else {
                self.report.excuse(field.key);
                continue;
            };
            if let (Type::Entry(table), Some(_)) = (owner, form.get("returns")) {
                idents.claim(&ident::snake(field.key), field.span, self.report);
                self.declare_rule_field(*table, &field, form);
            } else if let Some(Read { field: read, default, was }) = self.field(&field, form) {
                former.push(was);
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
        self.add_former_names(owner, &mut fields, former);
        if let Type::Entry(table) = *owner {
            self.check_rule_names(table, &fields);
        }
        fields
    }

    fn add_former_names(
        &mut self,
        owner: &Type,
        fields: &mut Fields,
        former: Vec<Vec<(String, Span)>>,
    ) {
        for (position, was) in former.into_iter().enumerate() {
            for (key, span) in was {
                if matches!(owner, Type::Entry(_)) && keys::ENTRY.get(&key).is_some() {
                    names::reserved(&key, span, "every entry may have it", self.report);
                } else if let Some(first) = fields.index.get(&key) {
                    self.report
                        .duplicate(&format!("the name `{key}`"), span, fields[first].span)
                        .note("a former name must lead to one field");
                } else {
                    fields.index.insert(&key, position);
                    fields.list[position].was.push(key);
                }
            }
            fields.list[position].was.compact_sort();
        }
    }

    /// Keeps the `default` or `value` of the field that is declared at `field`, to be run later.
    pub(super) fn keep_formula(
        &mut self,
        field: Span,
        node: &'a Node<'a>,
        role: FormulaRole,
    ) -> Formula {
        self.formulas.written.insert(field, node);
        let text = match &node.kind {
            Kind::Str(text, _) => text.strip_prefix('=').unwrap_or(text).trim(),
            _ => self.input.sources.text(node.span),
        };
        Formula { role, span: node.span, text: text.to_owned() }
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
                let renamed = || gather::find_renamed(&definitions, pair, self.input, self.report);
                if let Some(known) = index.get(pair.key()).or_else(renamed) {
                    let known = &mut definitions[known];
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

    /// The keys of a field's declaration, unless its name is reserved or they clash.
    fn field_form(&mut self, owner: &Type, def: &Definition<'a>) -> Option<Form<'a>> {
        if matches!(owner, Type::Entry(_)) && keys::ENTRY.get(def.key).is_some() {
            names::reserved(def.key, def.span, "every entry may have it", self.report);
            return None;
        }
        let kind = if let Type::Entry(_) = owner { &keys::FIELD } else { &keys::STRUCT_FIELD };
        let form = def.settings(kind, self.report);
        for pair in def.nodes().flat_map(Node::pairs).filter(|pair| kind.get(pair.key()).is_none())
        {
            if keys::BODY.get(pair.key()).is_some() && kind == &keys::FIELD {
                let help = format!(
                    "an entry gives the body; for one that all start with, write `default.{}`",
                    pair.key()
                );
                self.report.advise(pair.span, help);
            } else if pair.key() == "returns" {
                self.report.advise(pair.span, "only the field of a table can hold a rule");
            }
        }
        rule_fields::check_keys(&form, self.report).map(|()| form)
    }

    fn field(&mut self, def: &Definition<'a>, mut form: Form<'a>) -> Option<Read<'a>> {
        let about = form.about(self.report);
        let (declared, of_alias) =
            types::read_whole(form.require("type", self.report)?, &self.pack, self.report)?;
        let bounds = types::bounds(&form, &declared, &self.pack, &mut self.formulas, self.report)?;
        let ty = declared.ty;
        let bounds = super::assets::bound(bounds, &form, &ty, self.input, self.report)?;
        let unique =
            form.get("unique").map_or(Some(false), |unique| unique.expect_bool(self.report))?;
        let has_no_lookup =
            of_alias.as_ref().map(|_| "a field with a `rust` type can't be `unique`".to_owned());
        if unique && let Some(refusal) = self.why_not_unique(&ty).or(has_no_lookup) {
            self.report.add(Code::InvalidField, form.key_span("unique")?, refusal);
            return None;
        }
        // An overlay's `default` replaces its base's `value`, and the other way round.
        for (own, other) in [("default", "value"), ("value", "default")] {
            let layer = |key: &str| form.key_span(key).map(|span| self.input.layer(span));
            if layer(other).is_some() && layer(own) > layer(other) {
                form.forget_before(other, form.key_span(own)?);
            }
        }
        let (written, computed) = (form.get("default"), form.get("value"));
        if written.is_some() && computed.is_some() {
            form.one_of(&["default", "value"], self.report)?;
        }
        if written.or(computed).is_some_and(Node::is_broken) || form.is_damaged() {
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
        let default_span = written.or(computed).map(|node| node.span);
        let field = Field {
            key: def.key.to_owned(),
            span: def.span,
            about,
            default: ty.empty().filter(|_| default_span.is_none() && may_be_empty),
            ty,
            bounds,
            default_span,
            unique,
            formula: computed.map(|node| self.keep_formula(def.span, node, FormulaRole::Value)),
            was: Vec::new(),
            rust: rust::field(&form, unique, self.report)?.or(of_alias),
        };
        let was = form
            .all("was")
            .into_iter()
            .flat_map(|was| names::former_keys(was.get("add").unwrap_or(was), self.report));
        Some(Read { field, default: written, was: was.collect() })
    }

    fn why_not_unique(&self, ty: &Type) -> Option<String> {
        match ty.required() {
            Type::Bool | Type::Int(_) | Type::Char | Type::Str | Type::Path | Type::Entry(_) => {
                None
            }
            Type::Enum(id) if self.pack[*id].is_plain() => None,
            _ => Some(format!(
                "a field of type `{}` can't be `unique`, since nothing could be looked up by it",
                self.pack.type_text(ty)
            )),
        }
    }
}
