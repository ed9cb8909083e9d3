//! Random fields that hold rules, and the bodies that entries give for them.

use statblock_core::model::{Bounds, Rule, TableId, Type};

use super::exprs::{Author, call_text};
use super::families::is_made;
use super::rules::{Kind, cell};
use super::schema::{Draft, is_field_and_other_name};
use super::seeded::Names;
use super::written::{new_aliases, pair, section, type_text};

/// A field that has `returns`, with what all its bodies have in common.
pub struct RuleField {
    pub table: TableId,
    key: String,
    returns: Type,
    kind: Kind,
    /// The `let`s and the `repeat`. An heir's body keeps those that it doesn't replace.
    preamble: Vec<String>,
    locals: Vec<(String, Type)>,
    names: Names,
}

impl RuleField {
    /// A field and its declaration, unless a bare field of the chosen table could hide another name.
    pub fn new(key: &str, draft: &mut Draft, rules: &[Rule]) -> Option<(Self, String)> {
        let table = TableId(draft.seeded.below(2));
        let fields = draft.pack[table].fields.clone();
        if fields.iter().any(|field| is_field_and_other_name(&field.key)) {
            return None;
        }
        let mut author = Author::new(draft, rules);
        author.expose("self", &Type::Entry(table));
        // An awkward name may be that of a parameter too.
        let plain = fields.iter().filter(|field| field.key.ends_with(|c: char| c.is_ascii_digit()));
        plain.for_each(|field| author.expose(&field.key, &field.ty));

        let mut lines = vec![author.parameters(false)];
        let preamble = author.preamble();
        let (kind, returns) = author.kind_and_result();
        let default = [preamble.clone(), author.body(kind, &returns, &Bounds::NONE)].concat();
        lines.push(cell("returns", &type_text(&author.draft.pack, &returns, &Bounds::NONE)));
        lines.extend(author.one_in(6).then(|| pair("random", "true")));

        let Author { locals, names, .. } = author;
        let name = draft.pack[table].key.clone();
        let toml = section(&["table", &name, "fields", key], &lines)
            + &section(&["table", &name, "fields", key, "default"], &default)
            + &new_aliases(draft);
        Some((Self { table, key: key.to_owned(), returns, kind, preamble, locals, names }, toml))
    }

    /// A call of this field on the first entry, which inherits no body, unless that is `caller`.
    fn call_of_first(
        &self,
        caller: &str,
        author: &mut Author<'_>,
        rules: &[Rule],
    ) -> Option<String> {
        let table = &author.draft.pack[self.table];
        let first = table
            .entries
            .iter()
            .find(|entry| !is_made(entry))
            .filter(|entry| entry.key != caller)?;
        let rule = rules.iter().find(|rule| rule.key == format!("{}.{}", table.key, self.key))?;
        let mut args = vec![format!("{}::{}", table.key, first.key)];
        for param in rule.given() {
            args.push(author.bounded(&rule.locals[param.local.0].ty, &param.bounds, 1));
        }
        Some(call_text(rule, &args))
    }

    /// The TOML of a body for the entry with the key `entry`. It may call this very field.
    pub fn body(&self, entry: &str, draft: &mut Draft, rules: &[Rule]) -> String {
        let table = draft.pack[self.table].clone();
        let mut author = Author::new(draft, rules);
        (author.locals, author.names) = (self.locals.clone(), self.names.clone());
        let nested = self.call_of_first(entry, &mut author, rules).filter(|_| author.one_in(2));
        let mut lines = match self.kind {
            Kind::AllOf if let Some(call) = &nested => {
                vec![format!("all_of.add = [{{ {} }}]", cell("then", call))]
            }
            kind if kind != Kind::Pick
                && let Some(call) = &nested =>
            {
                let (condition, other) = (author.truth(1), author.expr(&self.returns, 1));
                vec![cell("value", &format!("if {condition} {{ {call} }} else {{ {other} }}"))]
            }
            Kind::AllOf if author.one_in(2) => {
                let edit = author.draft.seeded.pick(&["all_of.add", "all_of.prepend"]);
                let rows = author.body(Kind::AllOf, &self.returns, &Bounds::NONE).concat();
                vec![rows.replacen("all_of", edit, 1)]
            }
            // A `one_of` would keep an inherited `pick`, and only `all_of` can take an edit above.
            Kind::Pick | Kind::AllOf => author.body(self.kind, &self.returns, &Bounds::NONE),
            _ => {
                let kind = author.draft.seeded.pick(&Kind::FOR_ANY_RESULT);
                author.body(kind, &self.returns, &Bounds::NONE)
            }
        };
        lines.extend(self.preamble.clone());
        let is_patch = table.entries.iter().any(|made| made.key == entry && is_made(made));
        let path = ["patch", &table.key, entry, &self.key];
        section(&path[usize::from(!is_patch)..], &lines) + &new_aliases(draft)
    }
}
