//! What a cell of any format holds, and the value that makes.

use std::borrow::Cow;

use statblock_core::diagnostic::Code;
use statblock_core::model::{Field, Type, Value};

use super::number::{EXACT_DIGITS, significant_digits, simplest_fraction};
use super::text::{is_null, unguard};
use super::{Fault, Mark, Reader};
use crate::tree::Node;

/// What a cell holds.
#[derive(Clone, Debug)]
pub enum Content {
    /// Text, without the quotes of the file's format.
    Text(String),
    /// A value of JSON, YAML, RON or TOML.
    Tree(Node),
    /// The 0 that an `.xls` file stores for a formula, which may also stand in for any text.
    Zero,
    /// A workbook's number.
    Number(f64),
    /// A number that is shown as a percentage, so that 0.5 reads `50%`.
    Percentage(f64),
    /// What no field can take, as it is shown: a date, or a formula without a value.
    Unusable(String, Box<Fault>),
    /// Nothing, since its row ends before it.
    Missing,
}

/// `number` to the 15 digits that a spreadsheet vouches for, which drops a formula's noise. One with
/// more digits before its point gets an exponent.
fn shown(number: f64) -> String {
    let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(number);
    if rounded.abs() < 1e15 { (rounded + 0.0).to_string() } else { format!("{rounded:e}") }
}

impl Content {
    /// What a person sees, without the spaces around it.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) | Self::Unusable(text, _) => text.trim().into(),
            Self::Tree(node) if node.is_null() => "".into(),
            Self::Tree(node) => {
                node.unnamed().scalar().map_or_else(|| node.shown(), |text| text.trim().into())
            }
            Self::Missing => "".into(),
            Self::Zero => "0".into(),
            Self::Number(number) => shown(*number).into(),
            Self::Percentage(number) => (shown(number * 100.0) + "%").into(),
        }
    }

    /// The text without an apostrophe that guards it.
    pub fn bare(&self) -> Cow<'_, str> {
        if let Self::Text(text) = self { unguard(text.trim()).into() } else { self.text() }
    }

    /// Whether `other` holds the same, however the two are formatted.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Number(own) | Self::Percentage(own),
                Self::Number(other) | Self::Percentage(other),
            ) => own == other,
            (Self::Text(own), Self::Text(other)) => own == other,
            _ => false,
        }
    }

    /// Whether it is empty.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Tree(node) if node.is_list() || node.is_object() => false,
            _ => self.text().is_empty(),
        }
    }

    /// Whether its chances, if it holds any, are percentages.
    pub fn has_percentages(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Tree(node) => node.has_text(&|text| text.contains('%')),
            _ => self.text().contains('%'),
        }
    }
}

impl Reader<'_> {
    /// The value of `field` that `content` is.
    pub(crate) fn content(self, content: &Content, field: &Field) -> Result<Value, Fault> {
        match content {
            Content::Text(text)
                if is_null(text) && field.ty.is_option() && field.ty.required().is_number() =>
            {
                Ok(Value::None)
            }
            Content::Text(text) => self.cell(text, field),
            Content::Tree(node) => self.member(node, field),
            Content::Zero if field.ty.required().is_string() => Err(Fault::new(
                Code::WrongType,
                "the file stores 0 for this formula, and not its text",
            )
            .help("save the workbook as `.xlsx` or `.ods`")),
            Content::Zero => self.cell("0", field),
            Content::Unusable(_, fault) => Err((**fault).clone()),
            Content::Missing => self.cell("", field).map_err(|_| {
                Fault::new(Code::Sheet, "the row ends before this column, which can't be empty")
                    .help("fill it in, or remove the row if it is no entry")
            }),
            Content::Number(number) | Content::Percentage(number) => {
                let text = match field.ty.required() {
                    Type::Float(_) => format!("{number:e}"),
                    Type::Chance | Type::Rational
                        if significant_digits(&shown(*number)) > EXACT_DIGITS =>
                    {
                        simplest_fraction(*number).unwrap_or_else(|| shown(*number))
                    }
                    Type::Chance | Type::Rational => shown(*number),
                    ty if ty.is_string() && number.abs() >= 1e15 => {
                        return Err(Fault::converted(&content.text()));
                    }
                    _ => content.text().into_owned(),
                };
                Reader { mark: Some(Mark::Point), ..self }.cell(&text, field)
            }
        }
    }
}
