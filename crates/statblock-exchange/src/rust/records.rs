//! The structs and enums of a pack that a game's own stand for.

use heck::ToSnakeCase;
use syn::{Field, Fields, Item, ItemEnum, Type};

use super::attributes::{Attributes, rename_field, rename_variant};
use super::defaults::{Evaluator, blank};
use super::items::{Origin, heading, name_of, segments};
use super::types::{Mapped, Mapper, Scope};
use crate::cell::UniqueKeys;
use crate::schema::{Definition, Part, Serde, Tagging, Ty};
use crate::tree::{Kind, Member, Node};

fn is_marker(field: &Field) -> bool {
    matches!(&field.ty, Type::Path(path) if segments(&path.path).pop().as_deref() == Some("PhantomData"))
}

fn tagging(attributes: &Attributes) -> Tagging {
    match (attributes.get("tag"), attributes.get("content")) {
        _ if attributes.derives("Deserialize_repr") => Tagging::Numbered,
        _ if attributes.has("untagged") => Tagging::Untagged,
        (Some(tag), Some(content)) => Tagging::Adjacent(tag.to_owned(), content.to_owned()),
        (Some(tag), None) => Tagging::Internal(tag.to_owned()),
        (None, _) => Tagging::External,
    }
}

/// The struct that has the default of each of its fields' types.
fn derived_default(fields: &[Part]) -> Option<Node> {
    let read = fields.iter().filter(|field| !field.serde.is_ignored);
    let members = read.map(|field| Some(Member::new(&field.key, field.serde.natural.clone()?)));
    members.collect::<Option<_>>().map(|members| blank(Kind::Object(members)))
}

impl<'a> Mapper<'a> {
    /// A struct, an enum or an alias with these `arguments`, where it is used in `outer`.
    pub fn item(
        &mut self,
        (origin, item): (&Origin, &'a Item),
        arguments: Vec<Mapped>,
        outer: &Scope<'a>,
    ) -> Mapped {
        let (ident, attributes, generics) = heading(item).expect("only types are looked up");
        let (name, attributes) = (name_of(ident), Attributes::of(attributes));
        let signatures: Vec<String> =
            arguments.iter().map(|given| self.signature(&given.ty)).collect();
        let identity = (std::ptr::from_ref(item), signatures.join(" "));
        let is_derived =
            attributes.derives("Deserialize") || attributes.derives("Deserialize_repr");
        if let Some(known) = self.known.get(&identity) {
            return known.clone();
        } else if attributes.derives("DeserializeFromStr") {
            return Mapped { ty: self.schema.leaf("str"), default: None };
        } else if !is_derived && self.items.is_handwritten(&name) {
            return self
                .obstacle(format!("`{name}` has a `Deserialize` that is written by hand"), outer);
        } else if outer.unfolding.iter().any(|open| std::ptr::eq(*open, item)) {
            return self
                .obstacle(format!("`{name}` contains itself, and has no named fields"), outer);
        }
        let mut scope = Scope {
            origin: origin.clone(),
            item: Some(item),
            arguments: Vec::new(),
            depth: outer.depth + 1,
            ..outer.clone()
        };
        scope.unfolding.push(item);
        let mut arguments = arguments.into_iter();
        for parameter in generics.type_params() {
            let usual = parameter.default.as_ref().map(|(_, ty)| ty);
            let argument = arguments.next().or_else(|| Some(self.map(usual?, &scope)));
            scope.arguments.extend(argument.map(|argument| (name_of(&parameter.ident), argument)));
        }
        let source = attributes.get("from").or(attributes.get("try_from"));
        let mapped = match item {
            _ if let Some(source) = source.and_then(|text| syn::parse_str(text).ok()) => {
                return Mapped { default: None, ..self.map(&source, &scope) };
            }
            Item::Type(alias) => return self.map(&alias.ty, &scope),
            Item::Struct(own)
                if matches!(own.fields, Fields::Unnamed(_)) || attributes.has("transparent") =>
            {
                self.positional(&own.fields, &scope)
            }
            _ => {
                return self.definition(
                    item,
                    &attributes,
                    identity,
                    Scope { unfolding: Vec::new(), ..scope },
                );
            }
        };
        let default = match attributes.derives("Default") {
            true => mapped.default,
            false => self.written_default(&name, &mapped.ty, &scope),
        };
        Mapped { default, ..mapped }
    }

    /// What the `impl Default` of the type `name` gives. A struct lacks the fields that can't be worked out.
    fn written_default(&self, name: &str, ty: &Ty, scope: &Scope) -> Option<Node> {
        Evaluator::new(self.items, &self.schema).call(
            &format!("{name}::default"),
            ty,
            &scope.origin,
        )
    }

    /// A struct with named fields, or an enum.
    fn definition(
        &mut self,
        item: &'a Item,
        attributes: &Attributes,
        identity: (*const Item, String),
        scope: Scope<'a>,
    ) -> Mapped {
        let name = heading(item).map(|(ident, ..)| name_of(ident)).unwrap_or_default();
        let (at, is_enum) = (self.schema.definitions.len(), matches!(item, Item::Enum(_)));
        // Whatever meets it before it is whole is inside it, so it is no plain enum.
        let parts = Vec::from_iter(is_enum.then(|| Part::new("", Some(Ty::Declared(at)))));
        let tagging = is_enum.then(|| tagging(attributes));
        let ty = self.schema.define(Definition {
            wish: name.to_snake_case(),
            doc: attributes.doc(),
            is_enum,
            is_inline: false,
            parts,
            tagging,
        });
        self.known.insert(identity.clone(), Mapped { ty: ty.clone(), default: None });
        let (parts, derived) = match item {
            Item::Enum(own) => self.variants(own, attributes, &scope),
            Item::Struct(own) => {
                let mut fields = self.fields(&own.fields, attributes.get("rename_all"), &scope);
                let derived = derived_default(&fields);
                // Serde writes the name of a struct under its `tag`, and reads past it.
                fields.extend(attributes.get("tag").map(|tag| Part {
                    serde: Serde {
                        names: vec![tag.to_owned()],
                        is_ignored: true,
                        ..Serde::default()
                    },
                    ..Part::default()
                }));
                (fields, derived)
            }
            _ => Default::default(),
        };
        self.schema.definitions[at].parts = parts;
        let is_derived = attributes.derives("Default");
        let default = if is_derived { derived } else { self.written_default(&name, &ty, &scope) };
        if attributes.has("default") {
            let (function, own) = (attributes.get("default"), format!("{name}::default"));
            let given = match function {
                Some(path) => {
                    Evaluator::new(self.items, &self.schema).call(path, &ty, &scope.origin)
                }
                None => default.clone(),
            };
            let lacking = self.schema.definitions[at].parts.iter_mut();
            for field in lacking.filter(|field| {
                field.default.is_none()
                    && field.serde.unknown_default.is_none()
                    && !field.serde.is_unnamed
            }) {
                let natural =
                    field.serde.natural.as_ref().filter(|_| is_derived && function.is_none());
                field.default =
                    given.as_ref().and_then(|given| given.get(&field.key)).or(natural).cloned();
                field.serde.unknown_default =
                    field.default.is_none().then(|| function.unwrap_or(&own).to_owned());
            }
        }
        let default =
            default.filter(|node| Evaluator::new(self.items, &self.schema).is_whole(node, &ty));
        self.known.insert(identity, Mapped { ty: ty.clone(), default: default.clone() });
        Mapped { ty, default }
    }

    /// The type of a field, unless a function of the game's reads it.
    fn field_type(&mut self, field: &Field, attributes: &Attributes, scope: &Scope<'a>) -> Mapped {
        let mapped = self.map(&field.ty, scope);
        let function = attributes.get("deserialize_with").or(attributes.get("with"));
        let Some(function) = function.or(attributes.is_marked("serde_as").then_some("serde_as"))
        else {
            return mapped;
        };
        let unknown = self.obstacle(format!("it is read by `{function}`"), scope);
        match mapped.ty {
            Ty::Option(_) => Mapped { ty: unknown.ty.optional(), ..mapped },
            _ => unknown,
        }
    }

    /// The one field that is read, or a tuple of several.
    fn positional(&mut self, fields: &Fields, scope: &Scope<'a>) -> Mapped {
        let mut parts = Vec::new();
        for field in fields {
            let attributes = Attributes::of(&field.attrs);
            if !attributes.is_skipped() && !is_marker(field) {
                parts.push(self.field_type(field, &attributes, scope));
            }
        }
        if parts.len() == 1 { parts.remove(0) } else { self.tuple(parts, scope) }
    }

    /// The named fields that serde reads, with those of a flattened struct in its place.
    fn fields(&mut self, fields: &Fields, rule: Option<&str>, outer: &Scope<'a>) -> Vec<Part> {
        let mut parts = Vec::new();
        for (field, ident) in fields.iter().filter_map(|field| Some((field, field.ident.as_ref()?)))
        {
            let (name, attributes) = (name_of(ident), Attributes::of(&field.attrs));
            let scope = Scope { place: outer.origin.span(ident), ..outer.clone() };
            let mut serde =
                Serde { names: attributes.names(rename_field(&name, rule)), ..Serde::default() };
            if attributes.is_skipped() || is_marker(field) {
                parts.push(Part { serde: Serde { is_ignored: true, ..serde }, ..Part::default() });
                continue;
            }
            let Mapped { ty, default: natural } = self.field_type(field, &attributes, &scope);
            serde.is_unnamed = attributes.has("flatten");
            if let Some(inner) = self.schema.as_struct(&ty).filter(|_| serde.is_unnamed) {
                let inner = self.schema.definitions[inner].parts.iter().cloned();
                parts.extend(inner.map(|part| Part {
                    serde: Serde {
                        natural: natural.as_ref().and_then(|all| all.get(&part.key)).cloned(),
                        ..part.serde
                    },
                    ..part
                }));
                continue;
            }
            let evaluator = Evaluator::new(self.items, &self.schema);
            let default = match attributes.get("default") {
                Some(path) if path.ends_with("Default::default") => natural.clone(),
                Some(path) => evaluator
                    .call(path, &ty, &scope.origin)
                    .filter(|node| evaluator.is_whole(node, &ty)),
                None => natural.clone().filter(|_| attributes.has("default")),
            };
            if attributes.has("default") && default.is_none() {
                serde.unknown_default =
                    Some(attributes.get("default").unwrap_or("Default::default").to_owned());
            }
            let default = default.map(|node| Node { span: scope.place, ..node });
            parts.push(Part {
                doc: attributes.doc(),
                default,
                serde: Serde { natural, ..serde },
                ..Part::new(&name.to_snake_case(), Some(ty))
            });
        }
        let mut keys = UniqueKeys::default();
        parts
            .iter_mut()
            .filter(|part| !part.serde.is_ignored)
            .for_each(|part| part.key = keys.claim(&part.key));
        parts
    }

    /// The variants that serde reads, and the one that is marked as the default.
    fn variants(
        &mut self,
        item: &ItemEnum,
        container: &Attributes,
        outer: &Scope<'a>,
    ) -> (Vec<Part>, Option<Node>) {
        let (mut parts, mut default, mut keys, mut next) =
            (Vec::new(), None, UniqueKeys::default(), Some(0));
        for variant in &item.variants {
            let (name, attributes) = (name_of(&variant.ident), Attributes::of(&variant.attrs));
            let scope = Scope { place: outer.origin.span(&variant.ident), ..outer.clone() };
            let number = match &variant.discriminant {
                Some((_, expr)) => {
                    Evaluator::new(self.items, &self.schema).integer(expr, &scope.origin)
                }
                None => next,
            };
            next = number.and_then(|number: i128| number.checked_add(1));
            if attributes.is_skipped() {
                continue;
            }
            let key = keys.claim(&name.to_snake_case());
            let ty = match &variant.fields {
                _ if let Some(function) =
                    attributes.get("deserialize_with").or(attributes.get("with")) =>
                {
                    Some(self.obstacle(format!("it is read by `{function}`"), &scope).ty)
                }
                fields if fields.is_empty() => None,
                Fields::Named(_) => {
                    let rule = attributes.get("rename_all").or(container.get("rename_all_fields"));
                    let fields = self.fields(&variant.fields, rule, &scope);
                    let is_read = fields.iter().any(|field| !field.serde.is_ignored);
                    is_read.then(|| {
                        self.schema.define(Definition {
                            is_inline: true,
                            ..Definition::structure(&key, fields)
                        })
                    })
                }
                fields => Some(self.positional(fields, &scope).ty),
            };
            if attributes.is_marked("default") {
                default = Some(blank(Kind::Text(key.clone())));
            }
            let serde = Serde {
                names: attributes.names(rename_variant(&name, container.get("rename_all"))),
                is_unnamed: attributes.has("untagged") || container.has("untagged"),
                is_other: attributes.has("other"),
                number,
                ..Serde::default()
            };
            parts.push(Part { doc: attributes.doc(), serde, ..Part::new(&key, ty) });
        }
        (parts, default)
    }
}
