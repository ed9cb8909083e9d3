//! Rules printed back in the language's own syntax.
//!
//! The spelling is canonical: it has only the parentheses that it needs, and nothing that the
//! checker or prover inserted, so two rules that differ only in layout print alike.

mod expr;
mod listing;
#[cfg(test)]
mod tests;

use statblock_core::model::{
    Binding, Each, Expr, Local, MatchRow, Model, Outcome, Pattern, Row, Rule, Source, Type, Value,
};

pub use listing::{Listing, bounded_signature, check_lines};

/// Prints the parts of one rule, check or query.
#[derive(Clone, Copy)]
pub struct Speller<'a> {
    pack: &'a Model,
    locals: &'a [Local],
}

/// A rule's name, parameters and result, like `treasure(depth: u8) -> item`.
pub fn signature(pack: &Model, rule: &Rule) -> String {
    let params = rule.params.iter().map(|param| {
        let local = &rule.locals[param.local.0];
        format!("{}: {}", local.key, pack.type_text(&local.ty))
    });
    format!("{}({}) -> {}", rule.key, joined(params), pack.type_text(&rule.returns))
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

fn braced(pairs: impl Iterator<Item = (impl AsRef<str>, String)>) -> String {
    let inside = joined(pairs.map(|(key, text)| format!("{} = {text}", key.as_ref())));
    if inside.is_empty() { "{}".to_owned() } else { format!("{{ {inside} }}") }
}

/// A row as an inline table.
fn inline_table(cells: Vec<(&str, String)>) -> String {
    let quoted = |text: String| match text.parse::<i64>() {
        Ok(_) => text,
        Err(_) => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
    };
    braced(cells.into_iter().map(|(key, text)| (key, quoted(text))))
}

impl<'a> Speller<'a> {
    /// A speller for whatever has these locals.
    pub fn new(pack: &'a Model, locals: &'a [Local]) -> Self {
        Self { pack, locals }
    }

    /// A value, without the fields that have their defaults.
    pub fn value(&self, value: &Value, ty: &Type) -> String {
        match (value, ty.required()) {
            (Value::Struct(values), Type::Struct(id)) => {
                let fields = self.pack[*id].fields.iter().zip(values.iter());
                let given = fields.filter(|(field, value)| field.default.as_ref() != Some(value));
                braced(given.map(|(field, value)| (&field.key, self.value(value, &field.ty))))
            }
            (Value::List(values), Type::List(ty)) => {
                format!("[{}]", joined(values.iter().map(|value| self.value(value, ty))))
            }
            _ => self.pack.value_text(value, ty),
        }
    }

    /// A `let`, like `sides = d(3)`.
    pub fn binding(&self, binding: &Binding) -> String {
        format!("{} = {}", self.locals[binding.local.0].key, self.unguided(&binding.value))
    }

    /// A `from`.
    pub fn each(&self, each: &Each) -> String {
        match &each.source {
            Source::Table(table) => self.pack[*table].key.clone(),
            Source::Value(expr) => self.unguided(expr),
        }
    }

    /// A pattern for a subject of type `ty`.
    pub fn pattern(&self, pattern: &Pattern, ty: &Type) -> String {
        match (pattern, ty.required()) {
            (Pattern::Any, _) => "_".to_owned(),
            (Pattern::None, _) => "none".to_owned(),
            (Pattern::Bind(local), _) => self.locals[local.0].key.clone(),
            (Pattern::Value(value), ty) => self.pack.value_text(value, ty),
            (Pattern::Range(Some(low), Some(high)), _) if low == high => low.to_string(),
            (Pattern::Range(low, high), _) => {
                let low = low.map(|low| low.to_string()).unwrap_or_default();
                high.map_or_else(|| format!("{low}.."), |high| format!("{low}..={high}"))
            }
            (Pattern::Some(inner), ty) if needs_some(inner) => {
                format!("some({})", self.pattern(inner, ty))
            }
            (Pattern::Some(inner), ty) => self.pattern(inner, ty),
            (Pattern::Or(sides), _) => {
                sides.iter().map(|side| self.pattern(side, ty)).collect::<Vec<_>>().join(" | ")
            }
            (Pattern::Variant(position, inner), Type::Enum(id)) => {
                let variant = &self.pack[*id].variants[*position];
                match inner.as_ref().zip(variant.payload.as_ref()) {
                    Some((inner, ty)) => format!("{}({})", variant.key, self.pattern(inner, ty)),
                    None => variant.key.clone(),
                }
            }
            (Pattern::Tuple(parts), Type::Tuple(types)) => {
                format!("({})", joined(parts.iter().zip(types).map(|(p, ty)| self.pattern(p, ty))))
            }
            (Pattern::Variant(..) | Pattern::Tuple(_), _) => {
                unreachable!("a pattern is shown with its subject's type")
            }
        }
    }

    /// The keys that a row of `first`, `one_of` or `all_of` has, with their text.
    pub fn cells(&self, row: &Row) -> Vec<(&'static str, String)> {
        let parts: [(_, Option<&Expr>); 5] = [
            ("when", row.when.as_ref()),
            ("chance", row.chance.as_ref()),
            ("weight", row.weight.as_ref()),
            ("times", row.times.as_ref()),
            ("then", Some(&row.then)),
        ];
        let from = row.from.iter().map(|each| ("from", self.each(each)));
        from.chain(parts.into_iter().filter_map(|(key, expr)| Some((key, self.expr(expr?)))))
            .collect()
    }

    /// The keys that a row of a `match` has, with their text.
    pub fn match_cells(&self, row: &MatchRow, subject: &Type) -> Vec<(&'static str, String)> {
        let mut cells = vec![("on", self.pattern(&row.on, subject))];
        cells.extend(row.when.iter().map(|when| ("when", self.expr(when))));
        cells.push(match &row.outcome {
            Outcome::Then(then) => ("then", self.expr(then)),
            Outcome::Reroll(times) => ("reroll", times.to_string()),
        });
        cells
    }

    /// A row like `{ weight = 6, then = "salve" }`.
    pub fn row(&self, row: &Row) -> String {
        inline_table(self.cells(row))
    }

    /// A row like `{ on = "1..=2", then = "salve" }`.
    pub fn match_row(&self, row: &MatchRow, subject: &Type) -> String {
        inline_table(self.match_cells(row, subject))
    }
}

/// Whether a pattern for an option's content would mean something else without `some(…)`.
fn needs_some(inner: &Pattern) -> bool {
    match inner {
        Pattern::Any | Pattern::Bind(_) => true,
        Pattern::Or(sides) => sides.iter().any(needs_some),
        _ => false,
    }
}
