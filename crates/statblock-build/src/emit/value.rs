//! Values as Rust expressions.
//!
//! A value's lines depend on its type and on how many elements it has, never on how wide it is,
//! so that changing a value changes one line.

use syn::Expr;

use super::names::Names;
use super::plan::Static;
use super::syntax::{Page, ident, node};
use statblock_core::model::{Dice, FloatType, Type, Value};

/// The most elements of a list, set or map that share a line.
const ELEMENTS_IN_A_LINE: usize = 24;
/// The most fields of a struct that share a line.
const FIELDS_IN_A_LINE: usize = 6;

/// The static of an entry, with a line for each field.
pub(super) fn entry(names: &Names<'_>, entry: &Static, is_in_module: bool) -> String {
    let ty = Type::Entry(entry.table);
    let values = &names.pack[entry.table].entries[entry.position].values;
    let value = record(names, &ty, values, true);
    let mut page = Page::default();
    page.data(node::static_item(is_in_module, &entry.name, &names.declared(&ty).record, value));
    page.into_text()
}

fn record(names: &Names<'_>, ty: &Type, values: &[Value], one_a_line: bool) -> Expr {
    let declared = names.declared(ty);
    let fields = names.pack.field_list(ty).iter();
    let values = values.iter().zip(fields).map(|(value, field)| expr(names, value, &field.ty));
    node::record(&declared.record, &declared.fields, values.collect::<Vec<_>>(), one_a_line)
}

pub(super) fn expr(names: &Names<'_>, value: &Value, ty: &Type) -> Expr {
    match (value, ty) {
        (Value::None, _) => node::path(&[&ident("None")]),
        (_, Type::Option(inner)) => {
            node::call(node::path(&[&ident("Some")]), vec![expr(names, value, inner)])
        }
        (Value::Bool(truth), _) => node::boolean(*truth),
        (Value::Int(int), _) => node::integer(*int),
        (Value::Float(float), Type::Float(width)) => self::float(float.get(), *width, ""),
        (Value::Char(c), _) => node::character(*c),
        (Value::Str(text), _) => node::string(text),
        (Value::Dice(dice), _) => self::dice(names, dice),
        (Value::Chance(chance), _) => {
            let parts =
                [chance.numerator(), chance.denominator()].map(|part| node::integer(part.into()));
            imported(names, "Chance", "new", parts.into())
        }
        (Value::Entry(position) | Value::Variant(position, None), _) => {
            let declared = names.declared(ty);
            node::path(&[&declared.name, &declared.members[*position]])
        }
        (Value::Variant(position, Some(payload)), Type::Enum(id)) => {
            let payload_ty = names.pack[*id].variants[*position].payload.iter();
            let variant = expr(names, &Value::Variant(*position, None), ty);
            node::call(variant, payload_ty.map(|ty| expr(names, payload, ty)).collect::<Vec<_>>())
        }
        (Value::Struct(values), Type::Tuple(parts)) => node::tuple(
            values.iter().zip(parts).map(|(value, ty)| expr(names, value, ty)).collect::<Vec<_>>(),
        ),
        (Value::Struct(values), _) => record(names, ty, values, values.len() > FIELDS_IN_A_LINE),
        (Value::List(values), Type::List(element)) => slice(
            values.iter().map(|value| expr(names, value, element)).collect::<Vec<_>>(),
            element,
        ),
        (Value::Set(members), Type::Set(member)) => collection(
            names,
            ty,
            members.iter().map(|value| expr(names, value, member)).collect::<Vec<_>>(),
            member,
        ),
        (Value::Map(pairs), Type::Map(key_ty, value_ty)) => {
            let pair = |(key, value): &_| {
                node::tuple(vec![expr(names, key, key_ty), expr(names, value, value_ty)])
            };
            collection(names, ty, pairs.iter().map(pair).collect::<Vec<_>>(), value_ty)
        }
        _ => unreachable!("{value:?} is no {ty:?}"),
    }
}

pub(super) fn float(value: f64, width: FloatType, suffix: &str) -> Expr {
    let (ty, digits) = match width {
        FloatType::F32 => ("f32", format!("{:?}", value.abs() as f32)),
        FloatType::F64 => ("f64", format!("{:?}", value.abs())),
    };
    let magnitude = match digits.as_str() {
        "inf" => node::path(&[&ident(ty), &ident("INFINITY")]),
        _ => node::number(&(digits + suffix)),
    };
    if value < 0.0 { node::negative(magnitude) } else { magnitude }
}

fn slice(elements: Vec<Expr>, element: &Type) -> Expr {
    let is_compound =
        matches!(element, Type::Struct(_) | Type::List(_) | Type::Set(_) | Type::Map(..));
    let is_tall = is_compound || elements.len() > ELEMENTS_IN_A_LINE;
    node::reference(node::array(if is_tall { node::one_a_line(elements) } else { elements }))
}

/// A set or map.
fn collection(names: &Names<'_>, ty: &Type, elements: Vec<Expr>, element: &Type) -> Expr {
    let path = names.collection_path(ty);
    if elements.is_empty() {
        node::member(path, "EMPTY")
    } else {
        node::call(node::member(path, "of"), vec![slice(elements, element)])
    }
}

fn imported(names: &Names<'_>, ty: &str, function: &str, args: Vec<Expr>) -> Expr {
    node::call(node::member(names.import_path(ty), function), args)
}

/// Whether dice are one group, which the run-time crate can make before adding the bonus.
pub(super) fn is_lone_term(dice: &Dice) -> bool {
    matches!(dice.terms(), [term] if !term.is_negative() && Dice::checked_new(term.count(), term.sides()).is_some())
}

fn dice(names: &Names<'_>, dice: &Dice) -> Expr {
    let figures =
        |count: u32, sides: u32| vec![node::integer(count.into()), node::integer(sides.into())];
    let bonus = || node::integer(dice.bonus().into());
    match dice.terms() {
        [] => imported(names, "Dice", "fixed", vec![bonus()]),
        [term] if is_lone_term(dice) => {
            let plain = imported(names, "Dice", "new", figures(term.count(), term.sides()));
            if dice.bonus() == 0 { plain } else { node::method(plain, "plus", bonus()) }
        }
        _ => {
            let terms = dice.terms().iter().map(|term| {
                let sign = if !term.is_negative() { "plus" } else { "minus" };
                imported(names, "Term", sign, figures(term.count(), term.sides()))
            });
            imported(
                names,
                "Dice",
                "sum",
                vec![node::reference(node::array(terms.collect::<Vec<_>>())), bonus()],
            )
        }
    }
}
