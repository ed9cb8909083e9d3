//! Values as Rust expressions, for entries, constants and rules alike.
//!
//! They are written straight as text, since there are thousands. A value's lines depend on its
//! type and on how many elements it has, never on how wide it is, so that changing a value changes
//! one line.

use std::fmt::{Display, Write};

use proc_macro2::{Literal, TokenStream};

use super::file_plan::Static;
use super::names::Names;
use super::syntax::{INDENT, lex, quoted, string};
use statblock_core::model::{Dice, Field, FloatType, Keep, Type, Value};

/// The most elements of a list, set or map that share a line.
const ELEMENTS_IN_A_LINE: usize = 24;
/// The most fields of a struct that share a line.
const FIELDS_IN_A_LINE: usize = 6;

/// A value as Rust. Its numbers have no suffix, so its place must tell rustc its type.
pub(super) fn text(names: &Names<'_>, value: &Value, ty: &Type) -> String {
    member_text(names, value, ty, None)
}

/// The [`text`] of a member of a type of the circle `cycle`.
pub(super) fn member_text(
    names: &Names<'_>,
    value: &Value,
    ty: &Type,
    cycle: Option<usize>,
) -> String {
    let mut writer = Writer { names, out: String::new(), depth: 0, cycle };
    writer.value(value, ty);
    writer.out
}

/// The [`text`] of a value, for quoting in a function.
pub(super) fn tokens(names: &Names<'_>, value: &Value, ty: &Type) -> TokenStream {
    lex(&text(names, value, ty))
}

/// The static of an entry, with a line for each field.
pub(super) fn entry(names: &Names<'_>, entry: &Static, is_in_module: bool) -> String {
    let ty = Type::Entry(entry.table);
    let visibility = if is_in_module { "pub " } else { "" };
    let (name, declared) = (&entry.name, names.declared(&ty));
    let out = format!("{visibility}{} {name}: {} = ", declared.storage(), declared.record);
    let mut writer = Writer { names, out, depth: 0, cycle: None };
    writer.put(&declared.record);
    writer.record(&ty, &names.pack[entry.table].entries[entry.position].values, Layout::Tall);
    writer.out + ";"
}

/// Whether dice are one group, which the run-time crate can make before adding the bonus.
pub(super) fn is_lone_term(dice: &Dice) -> bool {
    matches!(dice.terms(), [term] if !term.is_negative() && term.keep() == Keep::All && Dice::checked_new(term.count(), term.sides()).is_some())
}

/// How the items between two brackets are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    OneLine,
    /// Each has a line of its own.
    Tall,
}

impl Layout {
    fn of_elements(count: usize, element: &Type) -> Self {
        let is_compound = matches!(
            element,
            Type::Struct(_)
                | Type::List(_)
                | Type::Set(_)
                | Type::Map(..)
                | Type::Tuple(_)
                | Type::Array(..)
        );
        if is_compound || count > ELEMENTS_IN_A_LINE { Self::Tall } else { Self::OneLine }
    }
}

struct Writer<'a> {
    names: &'a Names<'a>,
    out: String,
    /// The levels that a new line is indented by.
    depth: usize,
    /// The circle of the type whose member is being written, in which other types of it are references.
    cycle: Option<usize>,
}

impl Writer<'_> {
    fn put(&mut self, text: impl Display) {
        write!(self.out, "{text}").expect("a string takes any text");
    }

    fn new_line(&mut self) {
        self.out.push('\n');
        (0..self.depth).for_each(|_| self.out.push_str(INDENT));
    }

    fn value(&mut self, value: &Value, ty: &Type) {
        let (pack, outer) = (self.names.pack, self.cycle);
        if pack.is_referred(ty, outer) {
            self.put('&');
        }
        if !matches!(ty, Type::Option(_) | Type::Tuple(_) | Type::Array(..)) {
            self.cycle = pack.cycle(ty);
        }
        self.unreferred(value, ty);
        self.cycle = outer;
    }

    fn unreferred(&mut self, value: &Value, ty: &Type) {
        let names = self.names;
        match (value, ty) {
            (Value::None, _) => self.put("None"),
            (_, Type::Option(inner)) => {
                self.put("Some");
                self.parenthesized(value, inner);
            }
            (Value::Bool(truth), _) => self.put(truth),
            (Value::Int(int), _) => self.put(int),
            (Value::Float(float), Type::Float(width)) => self.float(float.get(), *width),
            (Value::Rational(number), _) => {
                let (numerator, denominator) = (number.numerator(), number.denominator());
                let ty = names.import_path("Rational");
                self.put(format_args!("{ty}::new({numerator}, {denominator})"));
            }
            (Value::Char(c), _) => self.put(quoted(&Literal::character(*c))),
            (Value::Str(text), Type::Text) => {
                self.put("statblock::Text::new(");
                let parts = names.pack.texts.parts(text);
                let layout = if parts.len() > 2 { Layout::Tall } else { Layout::OneLine };
                self.slice(&parts, layout, |writer, part| writer.put(string(part)));
                self.put(')');
            }
            (Value::Str(text), _) => self.put(string(text)),
            (Value::Dice(dice), _) => self.dice(dice),
            (Value::Chance(chance), _) => {
                let (numerator, denominator) = (chance.numerator(), chance.denominator());
                let ty = names.import_path("Chance");
                self.put(format_args!("{ty}::new({numerator}, {denominator})"));
            }
            (Value::Entry(position) | Value::Variant(position, None), _) => {
                let declared = names.declared(ty);
                self.put(format_args!("{}::{}", declared.name, declared.members[*position]));
            }
            (Value::Variant(position, Some(payload)), Type::Enum(id))
                if let Some(payload_ty) = &names.pack[*id].variants[*position].payload =>
            {
                self.unreferred(&Value::Variant(*position, None), ty);
                if names.is_spread(payload_ty) {
                    self.value(payload, payload_ty)
                } else {
                    self.parenthesized(payload, payload_ty)
                }
            }
            (Value::Struct(values), Type::Tuple(parts)) => {
                self.put('(');
                self.items(values.iter().zip(parts), Layout::OneLine, |writer, (value, ty)| {
                    writer.value(value, ty);
                });
                self.put(')');
            }
            (Value::Struct(values), Type::Array(element, len)) => {
                self.put('[');
                self.items(values.iter(), Layout::of_elements(*len, element), |writer, value| {
                    writer.value(value, element)
                });
                self.put(']');
            }
            (Value::Struct(values), _) => {
                if !names.pack.is_inline(ty) {
                    self.put(&names.declared(ty).record);
                }
                let is_tall = values.len() > FIELDS_IN_A_LINE;
                self.record(ty, values, if is_tall { Layout::Tall } else { Layout::OneLine });
            }
            (Value::List(values), Type::List(element)) => {
                let layout = Layout::of_elements(values.len(), element);
                self.slice(values, layout, |writer, value| writer.value(value, element));
            }
            (Value::Set(members), Type::Set(member)) => {
                self.collection(ty, members, member, |writer, value| writer.value(value, member));
            }
            (Value::Map(pairs), Type::Map(key_ty, value_ty)) => {
                self.collection(ty, pairs, value_ty, |writer, (key, value)| {
                    writer.put('(');
                    writer.value(key, key_ty);
                    writer.put(", ");
                    writer.value(value, value_ty);
                    writer.put(')');
                });
            }
            _ => unreachable!("{value:?} is no {ty:?}"),
        }
    }

    fn parenthesized(&mut self, value: &Value, ty: &Type) {
        self.out.push('(');
        self.value(value, ty);
        self.out.push(')');
    }

    /// Items with commas between them, and the line breaks that `layout` asks for around them.
    fn items<T>(
        &mut self,
        items: impl ExactSizeIterator<Item = T>,
        layout: Layout,
        write: impl Fn(&mut Self, T),
    ) {
        if layout == Layout::Tall && items.len() > 0 {
            self.depth += 1;
            for item in items {
                self.new_line();
                write(self, item);
                self.out.push(',');
            }
            self.depth -= 1;
            return self.new_line();
        }
        for (position, item) in items.enumerate() {
            self.out.push_str(if position == 0 { "" } else { ", " });
            write(self, item);
        }
    }

    /// The fields that follow the name of a struct.
    fn record(&mut self, ty: &Type, values: &[Value], layout: Layout) {
        let declared = self.names.declared(ty);
        let fields = self.names.pack.field_list(ty).iter().zip(&declared.fields).zip(values);
        let is_spaced = layout == Layout::OneLine && !values.is_empty();
        self.out.push_str(if is_spaced { " { " } else { " {" });
        self.items(fields, layout, |writer, ((field, name), value)| {
            writer.put(name);
            writer.out.push_str(": ");
            let Some(from) = conversion(field) else {
                return writer.value(value, &field.ty);
            };
            // In a list of a rule, only a constant lives for ever.
            writer.put(format_args!("const {{ {from}"));
            writer.parenthesized(value, &field.ty);
            writer.put(" }");
        });
        self.out.push_str(if is_spaced { " }" } else { "}" });
    }

    fn slice<T>(&mut self, elements: &[T], layout: Layout, write: impl Fn(&mut Self, &T)) {
        self.out.push_str("&[");
        self.items(elements.iter(), layout, write);
        self.out.push(']');
    }

    /// A set or map, of the type `ty`, that holds values of the type `held`.
    fn collection<T>(&mut self, ty: &Type, all: &[T], held: &Type, write: impl Fn(&mut Self, &T)) {
        self.put(self.names.collection_path(ty));
        if all.is_empty() {
            return self.put("::EMPTY");
        }
        self.put("::of(");
        self.slice(all, Layout::of_elements(all.len(), held), write);
        self.put(')');
    }

    fn float(&mut self, value: f64, width: FloatType) {
        let (sign, size) = (if value.is_sign_negative() { "-" } else { "" }, value.abs());
        match (width, size.is_infinite()) {
            (FloatType::F32, true) => self.put(format_args!("{sign}f32::INFINITY")),
            (FloatType::F64, true) => self.put(format_args!("{sign}f64::INFINITY")),
            (FloatType::F32, false) => self.put(format_args!("{sign}{:?}", size as f32)),
            (FloatType::F64, false) => self.put(format_args!("{sign}{size:?}")),
        }
    }

    fn dice(&mut self, dice: &Dice) {
        let (ty, bonus) = (self.names.import_path("Dice"), dice.bonus());
        match dice.terms() {
            [] => self.put(format_args!("{ty}::fixed({bonus})")),
            [term] if is_lone_term(dice) => {
                self.put(format_args!("{ty}::new({}, {})", term.count(), term.sides()));
                if bonus != 0 {
                    self.put(format_args!(".plus({bonus})"));
                }
            }
            terms => {
                let term_ty = self.names.import_path("Term");
                self.put(format_args!("{ty}::sum("));
                self.slice(terms, Layout::OneLine, |writer, term| {
                    let sign = if term.is_negative() { "minus" } else { "plus" };
                    writer.put(format_args!(
                        "{term_ty}::{sign}({}, {})",
                        term.count(),
                        term.sides()
                    ));
                    if term.keep() != Keep::All {
                        writer.put(format_args!(".keeping(statblock::Keep::{:?})", term.keep()));
                    }
                });
                self.put(format_args!(", {bonus})"));
            }
        }
    }
}

/// The function that makes the user's type, as text.
pub(super) fn conversion(field: &Field) -> Option<String> {
    field.rust.as_ref().map(|own| own.from.tokens().replace(" :: ", "::").replace(":: ", "::"))
}
