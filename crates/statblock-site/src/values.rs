//! Values and types in a reader's words, with links.

use statblock_core::model::{Bounds, Type, Typed, Value, View};
use statblock_core::print::{Definition, Printer, Token};

use super::address::Address;
use super::phrase::Phrase;
use super::wiki::{Section, Wiki};

impl Wiki<'_> {
    /// A value on one line, like `heal (2d4+1)`, with entries under their titles.
    pub fn phrase(&self, value: &Value, ty: &Type) -> Phrase {
        let tokens = Printer::new(self.pack).prose(value, ty);
        let pieces = tokens.iter().map(|token| match token.definition() {
            Some(Definition::Entry(table, entry)) => self.entry_link(table, entry),
            _ => self.linked(token),
        });
        pieces.fold(Phrase::default(), Phrase::and)
    }

    /// A type as a schema spells it.
    pub fn type_phrase(&self, ty: &Type, bounds: &Bounds) -> Phrase {
        self.code(&Printer::new(self.pack).declared(ty, bounds))
    }

    /// Printed text, with a link on each name that has a page.
    pub fn code(&self, tokens: &[Token]) -> Phrase {
        tokens.iter().map(|token| self.linked(token)).fold(Phrase::default(), Phrase::and)
    }

    /// One token, as a link if it names something with a page.
    pub fn linked(&self, token: &Token) -> Phrase {
        match token.definition().and_then(|definition| self.page_of(definition)) {
            Some(page) => Phrase::link(&*token.text, page),
            None => Phrase::plain(&token.text),
        }
    }

    fn page_of(&self, definition: Definition) -> Option<Address> {
        let key = definition.key(self.pack);
        Some(match definition {
            Definition::Enum(id) => self.enum_page(id),
            Definition::Variant(id, _) => self.enum_page(id).part(key),
            Definition::Struct(id) => self.struct_page(id),
            Definition::Table(id) => self.table_folder(id).index(),
            Definition::Entry(id, entry) => self.entry_page(id, entry),
            Definition::Const(_) => self.section(Section::Constants).index().part(key),
            Definition::Rule(id) => self.rule_page(id),
            Definition::StructField(..) | Definition::TableField(..) => return None,
        })
    }
}

/// Whether a value is absent or has nothing in it.
pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::None => true,
        Value::Str(text) => text.is_empty(),
        _ => size(value) == Some(0),
    }
}

/// Whether values of this type are read as quantities.
pub fn is_figure(ty: &Type) -> bool {
    matches!(
        ty.required(),
        Type::Int(_) | Type::Float(_) | Type::Rational | Type::Dice | Type::Chance
    )
}

/// A value as filters compare it and plots place it. Dice count by their mean.
pub fn number(value: Typed) -> Option<f64> {
    match value.view() {
        View::Int(int) => Some(int as f64),
        // The number as it is shown, so that `mass=0.05` finds it.
        View::F32(float) => float.to_string().parse().ok(),
        View::F64(float) => Some(float),
        View::Rational(ratio) => Some(ratio.numerator() as f64 / ratio.denominator() as f64),
        View::Dice(dice) => Some(dice.mean()),
        View::Chance(chance) => Some(chance.numerator() as f64 / chance.denominator() as f64),
        _ => None,
    }
}

/// How many elements or keys a collection has.
pub fn size(value: &Value) -> Option<usize> {
    match value {
        Value::List(values) | Value::Set(values) => Some(values.len()),
        Value::Map(pairs) => Some(pairs.len()),
        _ => None,
    }
}
