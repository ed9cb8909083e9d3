//! Values and types in a reader's words, with links.

use statblock_core::model::{FloatType, Type, Value};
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
    pub fn type_phrase(&self, ty: &Type) -> Phrase {
        self.code(&Printer::new(self.pack).ty(ty))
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
        Value::List(values) | Value::Set(values) => values.is_empty(),
        Value::Map(pairs) => pairs.is_empty(),
        _ => false,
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
pub fn number(value: &Value, ty: &Type) -> Option<f64> {
    match value {
        Value::Int(int) => Some(*int as f64),
        // The number as it is shown, so that `mass=0.05` finds it.
        Value::Float(float) if *ty.required() == Type::Float(FloatType::F32) => {
            (float.get() as f32).to_string().parse().ok()
        }
        Value::Float(float) => Some(float.get()),
        Value::Rational(it) => Some(it.numerator() as f64 / it.denominator() as f64),
        Value::Dice(dice) => Some(dice.mean()),
        Value::Chance(chance) => Some(chance.numerator() as f64 / chance.denominator() as f64),
        _ => None,
    }
}
