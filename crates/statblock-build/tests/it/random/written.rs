//! A draft as TOML.

use statblock_core::model::{Bounds, EnumId, Field, Model, Type, Value};

use super::families::is_made;
use super::program::mirror_name;
use super::schema::{Draft, is_key_and_field};
use super::values::Origin;

pub fn string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

pub fn array(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

pub fn table(pairs: impl IntoIterator<Item = String>) -> String {
    format!("{{ {} }}", pairs.into_iter().collect::<Vec<_>>().join(", "))
}

pub fn pair(key: &str, value: &str) -> String {
    let is_bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    format!("{} = {value}", if is_bare { key.to_owned() } else { string(key) })
}

/// A type, with the aliases that its bounds tell of.
pub fn type_text(pack: &Model, ty: &Type, bounds: &Bounds) -> String {
    let arguments = ty.arguments().into_iter().enumerate();
    let parts = arguments.map(|(at, part)| type_text(pack, part, bounds.of_part(at)));
    let parts = parts.collect::<Vec<_>>().join(", ");
    match (ty, &bounds.alias) {
        (Type::Option(content), _) => format!("option<{}>", type_text(pack, content, bounds)),
        (_, Some(alias)) => alias.to_string(),
        (Type::List(_), _) => format!("list<{parts}>"),
        (Type::Set(_), _) => format!("set<{parts}>"),
        (Type::Map(..), _) => format!("map<{parts}>"),
        (Type::Tuple(_), _) => format!("({parts})"),
        (Type::Array(_, len), _) => format!("[{parts}; {len}]"),
        _ => pack.type_text(ty),
    }
}

/// The aliases that have been made since this was last called.
pub fn new_aliases(draft: &mut Draft) -> String {
    let aliases = std::mem::take(&mut draft.pack.aliases).into_iter();
    let declared = aliases.map(|alias| {
        section(&["alias", &alias.key], &declaration(&draft.pack, &alias.ty, &alias.bounds))
    });
    declared.collect()
}

/// The keys of a field or parameter that give its type and bounds.
pub fn declaration(pack: &Model, ty: &Type, bounds: &Bounds) -> Vec<String> {
    let mut pairs = vec![pair("type", &string(&type_text(pack, ty, bounds)))];
    if bounds.alias.is_some() {
        return pairs;
    }
    for (key, end) in [("min", &bounds.min), ("max", &bounds.max)] {
        pairs.extend(end.iter().map(|end| pair(key, &pack.value_text(end, ty.innermost()))));
    }
    for (key, len) in [("min_len", bounds.min_len), ("max_len", bounds.max_len)] {
        pairs.extend(len.map(|len| pair(key, &len.to_string())));
    }
    pairs
}

pub fn record(pack: &Model, fields: &[Field], values: &[Value]) -> Vec<String> {
    let given = fields.iter().zip(values).filter(|(field, it)| field.default.as_ref() != Some(it));
    given.map(|(field, it)| pair(&field.key, &value_or_formula(pack, it, &field.ty))).collect()
}

/// About one value in five is written as a formula that gives it.
fn value_or_formula(pack: &Model, it: &Value, ty: &Type) -> String {
    let (plain, spelled) = (value(pack, it, ty), pack.value_text(it, ty));
    if matches!(ty.required(), Type::Str | Type::Char)
        || spelled.split(|c: char| !c.is_alphanumeric()).any(is_key_and_field)
    {
        return plain;
    }
    match plain.bytes().map(usize::from).sum::<usize>() % 10 {
        0 => string(&format!("= {spelled}")),
        1 => string(&format!("= if 1 < 2 {{ {spelled} }} else {{ {spelled} }}")),
        _ => plain,
    }
}

fn value(pack: &Model, it: &Value, ty: &Type) -> String {
    let name = |it: &Value, ty: &Type| match it {
        Value::Str(text) => text.to_string(),
        Value::Char(c) => c.to_string(),
        _ => pack.value_text(it, ty),
    };
    match (it, ty.required()) {
        (Value::Bool(_) | Value::Int(_) | Value::Float(_), _) => pack.value_text(it, ty),
        (Value::Variant(position, Some(payload)), Type::Enum(id)) => {
            let variant = &pack[*id].variants[*position];
            table([pair(&variant.key, &value(pack, payload, variant.payload.as_ref().unwrap()))])
        }
        (Value::Struct(values), Type::Struct(id)) => table(record(pack, &pack[*id].fields, values)),
        (Value::List(values) | Value::Set(values), Type::List(ty) | Type::Set(ty)) => {
            array(values.iter().map(|it| value(pack, it, ty)))
        }
        (Value::Struct(values), ty) if let Some(types) = ty.positions() => {
            array(values.iter().zip(types).map(|(part, ty)| value(pack, part, ty)))
        }
        (Value::Map(pairs), Type::Map(key_ty, ty)) => {
            table(pairs.iter().map(|(key, it)| pair(&name(key, key_ty), &value(pack, it, ty))))
        }
        _ => string(&name(it, ty)),
    }
}

fn fields(pack: &Model, fields: &[Field]) -> Vec<String> {
    let declared = fields.iter().map(|field| {
        let mut pairs = declaration(pack, &field.ty, &field.bounds);
        let default = field.default_span.and(field.default.as_ref());
        pairs.extend(
            default.map(|default| pair("default", &value_or_formula(pack, default, &field.ty))),
        );
        pair(&field.key, &table(pairs))
    });
    declared.collect()
}

pub fn section(path: &[&str], lines: &[String]) -> String {
    let path: Vec<String> = path.iter().map(|key| pair(key, "").replace(" = ", "")).collect();
    format!("[{}]\n{}\n\n", path.join("."), lines.join("\n"))
}

/// A base with other values than the draft's, and an overlay that makes the draft of it.
///
/// Each entry is `like` the one before, and inherits the values that they have in common. Some
/// take a part of the rest from a mixin.
pub fn layers(draft: &mut Draft) -> (String, String) {
    let pack = &draft.pack.clone();
    let manifest =
        [pair("name", &string(&pack.name)), pair("format", "1"), pair("extends", "'../base'")];
    let (mut base, mut overlay) =
        (declarations(pack, &draft.mirrored) + &new_aliases(draft), section(&["pack"], &manifest));
    for table in &pack.tables {
        let written: Vec<_> = table.entries.iter().filter(|entry| !is_made(entry)).collect();
        for (position, entry) in written.iter().enumerate() {
            let parent = position.checked_sub(1).map(|parent| written[parent]);
            let is_own =
                |field: &usize| parent.is_none_or(|it| it.values[*field] != entry.values[*field]);
            let own = (0..table.fields.len()).filter(is_own);
            let (fields, values): (Vec<Field>, Vec<Value>) =
                own.map(|at| (table.fields[at].clone(), entry.values[at].clone())).unzip();
            let is_patched = draft.seeded.one_in(2);
            let first =
                if is_patched { draft.record(&fields, Origin::Model, 3) } else { values.clone() };
            let mut parents: Vec<String> =
                parent.iter().map(|parent| string(&parent.key)).collect();
            let mixed_in = draft.seeded.between(0, fields.len()) * draft.seeded.below(2);
            if mixed_in > 0 {
                let (fields, key) = (&fields[..mixed_in], format!("mixin_{position}"));
                let mut lines = record(pack, fields, &first);
                lines.push(pair("abstract", "true"));
                lines.extend(parent.map(|_| unset(fields)));
                // The parent is then reached twice, and must apply once.
                let shared = parents.first().filter(|_| draft.seeded.one_in(2));
                lines.extend(shared.map(|parent| pair("like", parent)));
                base += &section(&[&table.key, &key], &lines);
                parents.push(string(&key));
            }
            let mut lines = record(pack, &fields[mixed_in..], &first[mixed_in..]);
            lines.extend((!parents.is_empty()).then(|| pair("like", &array(parents))));
            lines.extend(parent.map(|_| unset(&fields[mixed_in..])));
            base += &section(&[&table.key, &entry.key], &lines);
            if is_patched {
                overlay += &section(
                    &["patch", &table.key, &entry.key],
                    &[record(pack, &fields, &values), vec![unset(&fields)]].concat(),
                );
            }
        }
    }
    (base + &draft.families, overlay)
}

fn unset(fields: &[Field]) -> String {
    pair("unset", &array(fields.iter().map(|field| string(&field.key))))
}

/// Everything but the rules and entries.
fn declarations(pack: &Model, mirrored: &[EnumId]) -> String {
    let mut text = section(&["pack"], &[pair("name", "'base'"), pair("format", "1")]);
    for (id, declared) in (0..).map(EnumId).zip(&pack.enums) {
        let values = declared.variants.iter().map(|variant| match &variant.payload {
            Some(ty) if pack.is_inline(ty) => table([
                pair("name", &string(&variant.key)),
                pair("fields", &table(fields(pack, pack.field_list(ty)))),
            ]),
            Some(ty) => {
                string(&format!("{}: {}", variant.key, type_text(pack, ty, &variant.bounds)))
            }
            None => string(&variant.key),
        });
        let mut lines = vec![pair("values", &array(values))];
        if mirrored.contains(&id) {
            lines.push(pair("mirrors", &string(&format!("crate::{}", mirror_name(pack, id)))));
        }
        text += &section(&["enum", &declared.key], &lines);
    }
    for declared in pack.structs.iter().filter(|declared| declared.inline_in.is_none()) {
        text += &section(&["struct", &declared.key, "fields"], &fields(pack, &declared.fields));
    }
    for table in &pack.tables {
        text += &section(&["table", &table.key, "fields"], &fields(pack, &table.fields));
    }
    for constant in &pack.consts {
        let mut lines = declaration(pack, &constant.ty, &Bounds::NONE);
        if constant.value != Value::None {
            lines.push(pair("value", &value_or_formula(pack, &constant.value, &constant.ty)));
        }
        text += &section(&["const", &constant.key], &lines);
    }
    text
}
