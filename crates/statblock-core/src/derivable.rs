//! The derives and attributes that rustc would refuse, whatever the user's own code implements.

use crate::diagnostic::{Code, Report};
use crate::model::{Field, Fields, Model, RustCode, RustOptions, Type, Value};
use crate::source::Span;

/// Reports each of them.
pub fn check(pack: &Model, report: &mut Report) {
    let structs = pack.structs.iter().map(|def| (&def.rust, &def.fields));
    for (options, fields) in structs.chain(pack.tables.iter().map(|def| (&def.rust, &def.fields))) {
        check_default(pack, options, fields, report);
        check_repr(options, Shape::Struct(fields.len()), report);
        let plain = fields.iter().filter(|field| field.rust.is_none());
        check_traits(pack, &options.derive, plain.map(|field| (&field.ty, field.span)), report);
    }
    for def in &pack.enums {
        if let Some(span) = def.rust.derives_default()
            && def.variants.first().is_none_or(|first| first.payload.is_some())
        {
            let message = "`Default` needs a first value that has no payload";
            report.add(Code::InvalidRust, span, message);
        }
        let payloads = def
            .variants
            .iter()
            .filter_map(|variant| Some((variant.payload.as_ref()?, variant.span)));
        let inline = payloads
            .clone()
            .filter(|(ty, _)| pack.is_inline(ty))
            .flat_map(|(ty, _)| pack.field_list(ty));
        let fields =
            inline.filter(|field| field.rust.is_none()).map(|field| (&field.ty, field.span));
        check_traits(pack, &def.rust.derive, payloads.chain(fields), report);
        // Fixed numbers have been held to the type.
        if def.variants.iter().all(|variant| variant.number.is_none()) {
            check_repr(&def.rust, Shape::Enum(def.variants.len()), report);
        }
    }
    for table in &pack.tables {
        if let Some(span) = table.id_rust.derives_default() {
            report
                .add(Code::InvalidRust, span, "no entry of a table is its default")
                .help("write `impl Default` for the id in your own code");
        }
        let form = if table.is_open { Shape::Struct(1) } else { Shape::Enum(table.entries.len()) };
        check_repr(&table.id_rust, form, report);
    }
}

/// What a generated type is in Rust, with the number of its variants or fields.
#[derive(Clone, Copy)]
enum Shape {
    Enum(usize),
    Struct(usize),
}

fn check_repr(options: &RustOptions, form: Shape, report: &mut Report) {
    let Some(repr) =
        options.attributes.iter().find(|attribute| attribute.tokens().starts_with("repr "))
    else {
        return;
    };
    let message = match (form, options.integer_repr()) {
        (Shape::Enum(0), _) => "an enum with no values can't have a `repr`".to_owned(),
        (Shape::Enum(count), Some(ty)) if count as i128 > ty.range().max + 1 => {
            format!("this `repr` can't number {count} values")
        }
        (Shape::Struct(_), Some(_)) => {
            "only an enum has such a `repr`; this is a struct, as is the id of an open table"
                .to_owned()
        }
        (Shape::Struct(2..) | Shape::Enum(2..), _) if repr.tokens().contains("transparent") => {
            "only what has one field or value can be `transparent`".to_owned()
        }
        _ => return,
    };
    report.add(Code::InvalidRust, repr.span, message);
}

/// Reports each derive of a standard trait that one of a type's `parts` can't have.
fn check_traits<'m>(
    pack: &Model,
    derives: &[RustCode],
    parts: impl Iterator<Item = (&'m Type, Span)> + Clone,
    report: &mut Report,
) {
    for derive in derives {
        let lacking = |(ty, span)| Some((part_without(derive, ty)?, span));
        if let Some((part, span)) = parts.clone().find_map(lacking) {
            let message = format!("`{}` has no `{derive}`", pack.type_text(part));
            report
                .add(Code::InvalidRust, derive.span, message)
                .related(span, "so this rules out the derive")
                .help(format!("write `impl {derive}` in your own code"));
        }
    }
}

/// What in `ty` lacks the trait. A generated type never does, since the user can implement it.
fn part_without<'t>(derive: &RustCode, ty: &'t Type) -> Option<&'t Type> {
    let is = |names: &[&str]| names.iter().any(|name| derive.is_standard(name));
    match ty {
        Type::Float(_) if is(&["Eq", "Hash", "Ord"]) => Some(ty),
        Type::Dice if is(&["PartialOrd", "Ord"]) => Some(ty),
        Type::Map(key, _) if is(&["PartialOrd", "Ord"]) => {
            matches!(**key, Type::Str | Type::Int(_)).then_some(ty)
        }
        _ => ty.arguments().into_iter().find_map(|inner| part_without(derive, inner)),
    }
}

fn check_default(pack: &Model, options: &RustOptions, fields: &Fields, report: &mut Report) {
    let Some(span) = options.derives_default() else { return };
    for field in fields.iter().filter(|field| !has_default(pack, field)) {
        report
            .add(Code::InvalidRust, span, format!("`Default` has no value for `{}`", field.key))
            .related(field.span, "give this field a constant `default`");
    }
}

/// Whether the pack gives the field a value, or else Rust's own default is one that it may have.
fn has_default(pack: &Model, field: &Field) -> bool {
    let bound = |bound: &Option<Value>| match bound {
        Some(Value::Int(int)) => Some(*int as f64),
        Some(Value::Float(float)) => Some(float.get()),
        _ => None,
    };
    let admits_zero = bound(&field.bounds.min).is_none_or(|min| min <= 0.0)
        && bound(&field.bounds.max).is_none_or(|max| max >= 0.0)
        && field.bounds.min_len.unwrap_or(0) == 0;
    let has_own = match &field.ty {
        Type::Bool | Type::Int(_) | Type::Float(_) | Type::Char | Type::Str => admits_zero,
        other => {
            pack.rust_options(other).is_some_and(|options| options.derives_default().is_some())
        }
    };
    field.default.is_some() || (has_own && field.formula.is_none())
}
