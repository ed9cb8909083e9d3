//! Rust that passes values to generated code and prints those that come out.

use statblock_core::model::{EnumId, Field, Model, StructId, TableId, Type, Value};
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
        Type::Tuple(_) => unreachable!("nothing is declared as a tuple"),
    }
}

/// Code that gives the [`shown`] text of any expression.
pub fn show_of(code: &str, ty: &Type) -> String {
    format!("({{ let it = {code}; {} }})", show(ty))
}

fn record_function(name: &str, ty: &str, fields: &[Field]) -> String {
    let parts = fields.iter().map(|field| show_of(&format!("it.{}", snake(&field.key)), &field.ty));
    format!("fn {name}(it: {ty}) -> String {{ list([{}].into_iter()) }}\n", joined(parts))
}

/// The functions that [`show`] calls, and `entry_0`… for each table, where the pack is `p`.
pub fn show_functions(pack: &Model) -> String {
    let mut code = String::new();
    for (id, declared) in pack.enums.iter().enumerate() {
        let arms = declared.variants.iter().enumerate().map(|(position, variant)| {
            let path = member_path(pack, &Type::Enum(EnumId(id)), position);
            match &variant.payload {
                Some(ty) => {
                    format!(r##"{path}(it) => format!("#{position}({{}})", {})"##, show(ty))
                }
                None => format!(r##"{path} => "#{position}".to_owned()"##),
            }
        });
        let name = pascal(&declared.key);
        code += &format!(
            "fn enum_{id}(it: p::{name}) -> String {{ match it {{ {} }} }}\n",
            joined(arms)
        );
    }
    for (id, declared) in pack.structs.iter().enumerate() {
        let ty = type_path(pack, &Type::Struct(StructId(id)));
        code += &record_function(&format!("struct_{id}"), &ty, &declared.fields);
    }
    for (id, table) in pack.tables.iter().enumerate() {
        let ty = format!("&p::{}", pascal(&table.key));
        code += &record_function(&format!("entry_{id}"), &ty, &table.fields);
    }
    code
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
    let all = |values: &[Value], ty| joined(values.iter().map(|it| literal(pack, it, ty)));
    let collection = |ty, kind| format!("p::{}", pascal(&format!("{}_{kind}", pack.type_text(ty))));
    match (value, ty) {
        (Value::None, _) => "None".to_owned(),
        (_, Type::Option(inner)) => format!("Some({})", literal(pack, value, inner)),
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
            format!("{}({})", member_path(pack, ty, *position), literal(pack, payload, payload_ty))
        }
        (Value::Struct(values), Type::Struct(id)) => {
            let fields = pack[*id].fields.iter().zip(values.iter());
            let fields = fields.map(|(field, it)| {
                format!("{}: {}", snake(&field.key), literal(pack, it, &field.ty))
            });
            format!("{} {{ {} }}", type_path(pack, ty), joined(fields))
        }
        (Value::List(values), Type::List(ty)) => format!("const {{ &[{}] }}", all(values, ty)),
        (Value::Set(values), Type::Set(ty)) => {
            format!("{}::of(const {{ &[{}] }})", collection(ty, "set"), all(values, ty))
        }
        (Value::Map(pairs), Type::Map(key_ty, ty)) => {
            let pairs = pairs.iter().map(|(key, it)| {
                format!("({}, {})", literal(pack, key, key_ty), literal(pack, it, ty))
            });
            let map = if **key_ty == Type::Str {
                "statblock::StrMap".to_owned()
            } else {
                collection(key_ty, "map")
            };
            format!("{map}::of(const {{ &[{}] }})", joined(pairs))
        }
        _ => shown(value),
    }
}
