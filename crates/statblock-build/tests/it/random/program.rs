//! Rust that passes values to generated code and prints those that come out.

use statblock_core::model::{EnumId, Field, Model, Rule, StructId, TableId, Type, Value};
use statblock_core::name::ident::{id_type, pascal, snake};

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

/// The text that the program prints for a value.
pub fn shown(value: &Value) -> String {
    match value {
        Value::None => "none".to_owned(),
        Value::Bool(truth) => truth.to_string(),
        Value::Int(int) => int.to_string(),
        Value::Float(float) => format!("{:?}", float.get() + 0.0),
        Value::Char(c) => format!("{c:?}"),
        Value::Str(text) => format!("{text:?}"),
        Value::Dice(dice) => dice.to_string(),
        Value::Chance(chance) => chance.to_string(),
        Value::Rational(number) => number.to_string(),
        Value::Entry(position) | Value::Variant(position, None) => format!("#{position}"),
        Value::Variant(position, Some(payload)) => format!("#{position}({})", shown(payload)),
        Value::Struct(parts) | Value::List(parts) | Value::Set(parts) => {
            format!("[{}]", joined(parts.iter().map(shown)))
        }
        Value::Map(pairs) => {
            format!("[{}]", joined(pairs.iter().map(|(key, it)| shown(key) + ": " + &shown(it))))
        }
    }
}

/// Code that gives the [`shown`] text of `it`, a variable of type `ty`.
pub fn show(ty: &Type) -> String {
    match ty {
        Type::Bool | Type::Int(_) | Type::Dice | Type::Chance | Type::Rational => {
            "it.to_string()".to_owned()
        }
        Type::Float(_) => r#"format!("{:?}", f64::from(it) + 0.0)"#.to_owned(),
        Type::Char | Type::Str | Type::Text | Type::Path => r#"format!("{it:?}")"#.to_owned(),
        Type::Entry(_) => r##"format!("#{}", it.index())"##.to_owned(),
        Type::Enum(id) => format!("enum_{}(it)", id.0),
        Type::Struct(id) => format!("struct_{}(it)", id.0),
        Type::Option(inner) => format!(r#"it.map_or("none".to_owned(), |it| {})"#, show(inner)),
        Type::List(element) => format!("list(it.iter().map(|&it| {}))", show(element)),
        Type::Set(member) => format!("list(it.iter().map(|it| {}))", show(member)),
        Type::Map(key, value) => {
            let (key, value) = (show_of("key", key), show(value));
            format!(r#"list(it.iter().map(|(key, it)| {key} + ": " + &{value}))"#)
        }
        Type::Array(element, _) => format!("list(it.into_iter().map(|it| {}))", show(element)),
        Type::Tuple(parts) => {
            list_of(parts.iter().enumerate().map(|(at, ty)| show_of(&format!("it.{at}"), ty)))
        }
    }
}

/// Code that gives the [`shown`] text of any expression.
pub fn show_of(code: &str, ty: &Type) -> String {
    format!("({{ let it = {code}; {} }})", show(ty))
}

/// Code that gives the texts of `parts` in brackets.
fn list_of(parts: impl Iterator<Item = String>) -> String {
    format!("list([{}].into_iter())", joined(parts))
}

/// A function that takes a `ty`, or a reference to one as a type that contains itself has.
fn function(name: &str, ty: &str, body: &str) -> String {
    let parameter = format!("it: impl std::borrow::Borrow<{ty}>");
    format!("fn {name}({parameter}) -> String {{ let it: &{ty} = it.borrow(); {body} }}\n")
}

/// The arm of a `match` that shows one value of an enum.
fn arm(pack: &Model, id: EnumId, position: usize) -> String {
    let path = member_path(pack, &Type::Enum(id), position);
    let slots = |count: usize| (0..count).map(|at| format!("slot_{at}"));
    let (pattern, payload) = match &pack[id].variants[position].payload {
        None => return format!(r##"{path} => "#{position}".to_owned()"##),
        Some(ty) if pack.is_inline(ty) || matches!(ty, Type::Tuple(_)) => {
            let types = pack.part_types(ty);
            let shown = slots(types.len()).zip(&types).map(|(slot, ty)| show_of(&slot, ty));
            (bracketed(pack, ty, slots(types.len())), list_of(shown))
        }
        Some(ty) => ("(it)".to_owned(), show(ty)),
    };
    format!(r##"{path}{pattern} => format!("#{position}({{}})", {payload})"##)
}

/// The parts of a struct, a tuple or an array, in its brackets.
fn bracketed(pack: &Model, ty: &Type, parts: impl Iterator<Item = String>) -> String {
    match ty {
        Type::Tuple(_) => format!("({})", joined(parts)),
        Type::Array(..) => format!("[{}]", joined(parts)),
        _ => {
            let fields = pack.field_list(ty).iter().zip(parts);
            format!(
                "{{ {} }}",
                joined(fields.map(|(field, part)| format!("{}: {part}", snake(&field.key))))
            )
        }
    }
}

/// The name of the game's enum that an enum of the pack mirrors.
pub fn mirror_name(pack: &Model, id: EnumId) -> String {
    pascal(&format!("mirror_{}_of_{}", id.0, pack.name))
}

/// The game's enums for `mirrored`, whose values stand in the opposite order.
pub fn mirrors(pack: &Model, mirrored: &[EnumId]) -> String {
    let declared = mirrored.iter().map(|&id| {
        let values = joined(pack[id].variants.iter().rev().map(|variant| pascal(&variant.key)));
        format!("#[allow(warnings)] pub enum {} {{ {values} }}\n", mirror_name(pack, id))
    });
    declared.collect()
}

fn record_function(name: &str, ty: &str, fields: &[Field]) -> String {
    let parts = fields.iter().map(|field| show_of(&format!("it.{}", snake(&field.key)), &field.ty));
    function(name, ty, &list_of(parts))
}

/// The functions that [`show`] calls, and `entry_0`… for each table, where the pack is `p`.
pub fn show_functions(pack: &Model) -> String {
    let mut code = String::new();
    for (id, declared) in pack.enums.iter().enumerate() {
        let arms = (0..declared.variants.len()).map(|position| arm(pack, EnumId(id), position));
        let ty = type_path(pack, &Type::Enum(EnumId(id)));
        code += &function(&format!("enum_{id}"), &ty, &format!("match *it {{ {} }}", joined(arms)));
    }
    for (id, declared) in pack.structs.iter().enumerate() {
        if declared.inline_in.is_some() {
            continue;
        }
        let ty = type_path(pack, &Type::Struct(StructId(id)));
        code += &record_function(&format!("struct_{id}"), &ty, &declared.fields);
    }
    for (id, table) in pack.tables.iter().enumerate() {
        let ty = format!("p::{}", pascal(&table.key));
        code += &record_function(&format!("entry_{id}"), &ty, &table.fields);
    }
    code
}

/// The function of a rule. That of a field takes the id first.
pub fn rule_path(rule: &Rule) -> String {
    match rule.key.split_once('.') {
        Some((table, field)) => format!("p::{}::{}", id_type(table), snake(field)),
        None => format!("p::{}", snake(&rule.key)),
    }
}

fn type_path(pack: &Model, ty: &Type) -> String {
    let key = pack.type_text(ty);
    format!("p::{}", if let Type::Entry(_) = ty { id_type(&key) } else { pascal(&key) })
}

fn member_path(pack: &Model, ty: &Type, position: usize) -> String {
    let key = match ty {
        Type::Enum(id) => &pack[*id].variants[position].key,
        Type::Entry(TableId(id)) => &pack.tables[*id].entries[position].key,
        _ => unreachable!("only enums and tables have members"),
    };
    format!("{}::{}", type_path(pack, ty), pascal(key))
}

/// A constant expression for a value.
pub fn literal(pack: &Model, value: &Value, ty: &Type) -> String {
    member(pack, value, ty, None)
}

/// The [`literal`] of a member of a type of the circle `cycle`, in which other types of it are references.
fn member(pack: &Model, value: &Value, ty: &Type, cycle: Option<usize>) -> String {
    if pack.is_referred(ty, cycle) {
        return format!("const {{ &{} }}", literal(pack, value, ty));
    }
    let all = |values: &[Value], ty| joined(values.iter().map(|it| literal(pack, it, ty)));
    let collection = |ty, kind| format!("p::{}", pascal(&format!("{}_{kind}", pack.type_text(ty))));
    match (value, ty) {
        (Value::None, _) => "None".to_owned(),
        (_, Type::Option(inner)) => format!("Some({})", member(pack, value, inner, cycle)),
        (Value::Dice(dice), _) => {
            let terms = dice.terms().iter().map(|term| {
                let sign = if !term.is_negative() { "plus" } else { "minus" };
                let (count, sides, keep) = (term.count(), term.sides(), term.keep());
                format!(
                    "statblock::Term::{sign}({count}, {sides}).keeping(statblock::Keep::{keep:?})"
                )
            });
            format!("statblock::Dice::sum(const {{ &[{}] }}, {})", joined(terms), dice.bonus())
        }
        (Value::Chance(chance), _) => {
            format!("statblock::Chance::new({}, {})", chance.numerator(), chance.denominator())
        }
        (Value::Rational(it), _) => {
            format!("statblock::Rational::new({}, {})", it.numerator(), it.denominator())
        }
        (Value::Entry(position) | Value::Variant(position, None), _) => {
            member_path(pack, ty, *position)
        }
        (Value::Variant(position, Some(payload)), Type::Enum(id)) => {
            let payload_ty = pack[*id].variants[*position].payload.as_ref().unwrap();
            let (path, payload) = (
                member_path(pack, ty, *position),
                member(pack, payload, payload_ty, pack.cycle(ty)),
            );
            let is_spread = pack.is_inline(payload_ty) || matches!(payload_ty, Type::Tuple(_));
            if is_spread { format!("{path}{payload}") } else { format!("{path}({payload})") }
        }
        (Value::Struct(values), _) => {
            let is_named = matches!(ty, Type::Struct(_)) && !pack.is_inline(ty);
            let (name, cycle) = if is_named {
                (type_path(pack, ty), pack.cycle(ty))
            } else {
                (String::new(), cycle)
            };
            let parts = values.iter().zip(pack.part_types(ty));
            name + &bracketed(pack, ty, parts.map(|(part, ty)| member(pack, part, ty, cycle)))
        }
        (Value::List(values), Type::List(ty)) => format!("const {{ &[{}] }}", all(values, ty)),
        (Value::Set(values), Type::Set(ty)) => {
            format!("{}::of(const {{ &[{}] }})", collection(ty, "set"), all(values, ty))
        }
        (Value::Map(pairs), Type::Map(key_ty, ty)) => {
            let pairs = pairs.iter().map(|(key, it)| {
                format!("({}, {})", literal(pack, key, key_ty), literal(pack, it, ty))
            });
            let map = match **key_ty {
                Type::Str => "statblock::StrMap".to_owned(),
                Type::Int(int) => format!("statblock::{int:?}Map"),
                _ => collection(key_ty, "map"),
            };
            format!("{map}::of(const {{ &[{}] }})", joined(pairs))
        }
        _ => shown(value),
    }
}
