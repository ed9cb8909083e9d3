//! Where in its files a pack says something, and in what words.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

use statblock_core::model::{
    Action, Cause, Derivation, Entry, Field, Ingredient, Model, Step, Table, TableId, Type, Value,
};
use statblock_core::print::{Printer, WrittenChances};
use statblock_core::source::Span;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::text::printable;

/// The spellings of a pack's chances, which are looked for when one is first met.
pub type Chances<'a> = OnceCell<WrittenChances<'a>>;

/// A value with every field, and with its chances as they are written at or after `origin`.
pub fn as_written<'m>(
    pack: &'m Model,
    chances: &Chances<'m>,
    (value, ty): (&Value, &Type),
    origin: Span,
) -> String {
    if !matches!(ty.innermost(), Type::Chance | Type::Struct(_) | Type::Enum(_)) {
        return pack.value_text(value, ty);
    }
    let printer = Printer::new(pack).with_chances(chances.get_or_init(|| WrittenChances::of(pack)));
    printer.with_defaults().written_at(origin).value(value, ty).to_string()
}

/// A place like `data/crypt/items.toml:12`.
pub fn place(pack: &Model, span: Span) -> String {
    let file = &pack.sources[span.file];
    format!("{}:{}", file.path.display(), file.line(span.start as usize))
}

/// Where a field's default is written, or else the field.
pub fn default_span(field: &Field) -> Span {
    field.default_span.unwrap_or(field.span)
}

/// The last line that bears on an entry's value of `field`, which is at `position`.
pub fn value_span(pack: &Model, entry: &Entry, field: &Field, position: usize) -> Span {
    let last = pack.history.trail(entry.origins[position]).next();
    last.map_or_else(|| default_span(field), |step| step.span)
}

/// How a field of an entry was computed, if a formula had a part in it, be that only its default's.
pub fn derivation(pack: &Model, table: TableId, entry: usize, field: usize) -> Option<&Derivation> {
    pack.history.derivation(table, entry, field).or_else(|| {
        let formula = pack[table].fields[field].formula.as_ref()?;
        let first = pack.history.trail(*pack[table].entries[entry].origins.get(field)?).last();
        pack.history
            .derivation_at(formula.span)
            .filter(|_| first.is_none_or(|it| it.action != Action::Set))
    })
}

/// The formula at `span` on one line, without its quotes or `=`.
pub fn formula_text(pack: &Model, span: Span) -> String {
    let written = pack.sources.text(span);
    let quote = ["\"\"\"", "'''", "\"", "'"]
        .into_iter()
        .find_map(|it| written.strip_prefix(it)?.strip_suffix(it));
    one_line(quote.unwrap_or(written).trim_start().trim_start_matches('='))
}

/// Text whose lines are joined by single spaces.
pub fn one_line(text: &str) -> String {
    text.trim().lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// The path of what a formula read, like `monster.rat.hp`, `const.base` or `rule.curve`. A field of
/// the `reader` itself has its bare name.
pub fn ingredient_name(pack: &Model, reader: Option<&Entry>, ingredient: Ingredient) -> String {
    match ingredient {
        Ingredient::Field { table, entry, field } => {
            let (table, entry) = (&pack[table], &pack[table].entries[entry]);
            match reader.is_some_and(|reader| std::ptr::eq(reader, entry)) {
                true => table.fields[field].key.clone(),
                false => format!("{}.{}.{}", table.key, entry.key, table.fields[field].key),
            }
        }
        Ingredient::Const(id) => format!("const.{}", pack[id].key),
        Ingredient::Rule(id) => format!("rule.{}", pack[id].key),
    }
}

/// Where what a formula read is written.
pub fn ingredient_span(pack: &Model, ingredient: Ingredient) -> Span {
    match ingredient {
        Ingredient::Field { table, entry, field } => {
            value_span(pack, &pack[table].entries[entry], &pack[table].fields[field], field)
        }
        Ingredient::Const(id) => pack[id].span,
        Ingredient::Rule(id) => pack[id].span,
    }
}

/// The type of what a formula read, unless that is a rule.
pub fn ingredient_type(pack: &Model, ingredient: Ingredient) -> Option<&Type> {
    match ingredient {
        Ingredient::Field { table, field, .. } => Some(&pack[table].fields[field].ty),
        Ingredient::Const(id) => Some(&pack[id].ty),
        Ingredient::Rule(_) => None,
    }
}

/// Whose line a step is, like `rat`, `template vermin` or `patch of rat`.
pub fn author(pack: &Model, table: &Table, cause: Cause) -> String {
    let key = pack.history.owner(cause);
    let is_template = table.templates.binary_search_by(|other| other.as_str().cmp(key)).is_ok();
    let owner = if is_template { format!("template {key}") } else { key.to_owned() };
    match cause {
        Cause::Entry(_) => owner,
        Cause::Patch(_) => format!("patch of {owner}"),
    }
}

/// The TOML of a model's steps. A file is parsed when it is first asked about.
pub struct StepTexts<'p> {
    pack: &'p Model,
    /// For each file, every key with its value, by where the key starts.
    pairs: Vec<OnceCell<HashMap<usize, String>>>,
}

impl<'p> StepTexts<'p> {
    pub fn new(pack: &'p Model) -> Self {
        Self { pack, pairs: pack.sources.iter().map(|_| OnceCell::new()).collect() }
    }

    /// A step on one line and without comments, with any headers and dotted keys as inline tables.
    pub fn of(&self, step: &Step) -> String {
        let text = self.pack.sources.text(step.span);
        if step.action == Action::Unset {
            return format!("unset = {text}");
        }
        let pairs = self.pairs[step.span.file.0 as usize].get_or_init(|| {
            let source = self.pack.sources[step.span.file].text();
            let mut writer = InlineWriter { source, pairs: HashMap::new() };
            writer.table(DeTable::parse_recoverable(source).0.get_ref());
            writer.pairs
        });
        printable(pairs.get(&step.span.range().start).map_or(text, String::as_str))
    }
}

/// Lays TOML out on one line, with keys and plain values as they are spelled.
struct InlineWriter<'s> {
    source: &'s str,
    pairs: HashMap<usize, String>,
}

impl InlineWriter<'_> {
    fn table(&mut self, table: &DeTable) -> String {
        let pairs: Vec<String> = table.iter().map(|(key, it)| self.pair(key.span(), it)).collect();
        if pairs.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", pairs.join(", ")) }
    }

    fn pair(&mut self, key: Range<usize>, value: &Spanned<DeValue>) -> String {
        let pair = format!("{} = {}", &self.source[key.clone()], self.value(value));
        self.pairs.insert(key.start, pair.clone());
        pair
    }

    fn value(&mut self, value: &Spanned<DeValue>) -> String {
        match value.get_ref() {
            DeValue::Table(table) => self.table(table),
            DeValue::Array(items) => {
                let items: Vec<String> = items.iter().map(|item| self.value(item)).collect();
                format!("[{}]", items.join(", "))
            }
            _ => self.source[value.span()].to_owned(),
        }
    }
}
