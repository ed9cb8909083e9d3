//! What a spreadsheet lets people type in a column: drop-downs and bounds.

use indexmap::IndexMap;
use rust_xlsxwriter::{
    DataValidation, DataValidationErrorStyle, DataValidationRule, Formula, Workbook, XlsxError,
    column_number_to_name,
};
use statblock_core::model::{Field, Model, Table, Type, Value};

use crate::tab;

/// The last row of a sheet, from 0.
pub const LAST_ROW: u32 = (1 << 20) - 1;
/// How many new rows of a table its drop-downs have room for.
const SPARE_ROWS: usize = 500;

/// The validations of a workbook.
pub struct Validations<'a> {
    pack: &'a Model,
    /// The tables that have sheets.
    tables: &'a [&'a Table],
    /// The columns of the hidden sheet, by the name of their type.
    lists: IndexMap<&'a str, Vec<&'a str>>,
}

fn range(sheet: &str, column: usize, rows: usize) -> DataValidation {
    let column = column_number_to_name(column as u16);
    let range = format!("='{sheet}'!${column}$2:${column}${}", rows.max(1) + 1);
    DataValidation::new().allow_list_formula(Formula::new(range))
}

impl<'a> Validations<'a> {
    pub fn new(pack: &'a Model, tables: &'a [&'a Table]) -> Self {
        Self { pack, tables, lists: IndexMap::new() }
    }

    /// The validation for the cells of `field`, if its type has one.
    pub fn of(&mut self, field: &Field) -> Result<Option<DataValidation>, XlsxError> {
        let (pack, ty) = (self.pack, field.ty.required());
        let text = |bound: &Value| Formula::new(pack.value_text(bound, ty));
        let finite = |bound: &Option<Value>| {
            bound
                .clone()
                .filter(|bound| !matches!(bound, Value::Float(float) if float.get().is_infinite()))
        };
        let (new, lenient) = (DataValidation::new(), DataValidationErrorStyle::Warning);
        let (validation, wanted) = match ty {
            Type::Bool => (new.allow_list_strings(&["TRUE", "FALSE"])?, "TRUE or FALSE".to_owned()),
            Type::Int(int) => {
                let range = field.bounds.narrow(int.range());
                let rule = DataValidationRule::Between(
                    text(&Value::Int(range.min)),
                    text(&Value::Int(range.max)),
                );
                (
                    new.allow_whole_number_formula(rule),
                    format!("a whole number from {} to {}", range.min, range.max),
                )
            }
            Type::Float(_) | Type::Rational => {
                // A fraction such as 1/3 is text.
                let new = if *ty == Type::Rational { new.set_error_style(lenient) } else { new };
                let shown = |bound: &Value| pack.value_text(bound, ty);
                let (rule, wanted) = match (finite(&field.bounds.min), finite(&field.bounds.max)) {
                    (Some(min), Some(max)) => (
                        DataValidationRule::Between(text(&min), text(&max)),
                        format!("from {} to {}", shown(&min), shown(&max)),
                    ),
                    (Some(min), None) => (
                        DataValidationRule::GreaterThanOrEqualTo(text(&min)),
                        format!("of at least {}", shown(&min)),
                    ),
                    (None, Some(max)) => (
                        DataValidationRule::LessThanOrEqualTo(text(&max)),
                        format!("of at most {}", shown(&max)),
                    ),
                    (None, None) => return Ok(None),
                };
                (new.allow_decimal_number_formula(rule), format!("a number {wanted}"))
            }
            Type::Chance => (
                new.allow_decimal_number(DataValidationRule::Between(0.0, 1.0))
                    .set_error_style(lenient),
                "from 0% to 100%, or text like 1 in 3".to_owned(),
            ),
            Type::Enum(id) if pack[*id].is_plain() => {
                let names = pack[*id].variants.iter().map(|variant| variant.key.as_str());
                (self.list(&pack[*id].key, names.collect()), "one of the listed values".to_owned())
            }
            Type::Entry(id) => {
                let table = &pack[*id];
                let list = match self.tables.iter().any(|own| own.key == table.key) {
                    true => range(&tab::name(&table.key), 0, table.entries.len() + SPARE_ROWS),
                    false => self.list(
                        &table.key,
                        table.entries.iter().map(|entry| entry.key.as_str()).collect(),
                    ),
                };
                (list.set_error_style(lenient), "the key of an entry".to_owned())
            }
            _ => return Ok(None),
        };
        validation.set_error_message(format!("This should be {wanted}.")).map(Some)
    }

    /// A drop-down of `names`, which are in the validation itself if they fit there.
    fn list(&mut self, ty: &'a str, names: Vec<&'a str>) -> DataValidation {
        let inline = DataValidation::new().allow_list_strings(&names).ok();
        inline.filter(|_| !names.is_empty()).unwrap_or_else(|| {
            let rows = names.len();
            range(tab::CHOICES, self.lists.insert_full(ty, names).0, rows)
        })
    }

    /// Adds the hidden sheet, if a drop-down needs it.
    pub fn finish(self, book: &mut Workbook) -> Result<(), XlsxError> {
        if !self.lists.is_empty() {
            let sheet = book.add_worksheet().set_name(tab::CHOICES)?.set_hidden(true);
            for ((ty, names), column) in self.lists.into_iter().zip(0..) {
                sheet.write_string(0, column, ty)?.write_column(1, column, names)?;
            }
        }
        Ok(())
    }
}
