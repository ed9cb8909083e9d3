//! Where in its files a pack says something, and in what words.

use std::cell::OnceCell;
use std::collections::HashMap;

use statblock_core::model::{
    Action, Cause, Derivation, Entry, Field, Ingredient, Model, RuleId, RulePart, Step, StructId,
    Table, TableId, Type, Typed, Value, Via,
};
use statblock_core::print::{Printer, WrittenChances};
use statblock_core::source::Span;
use statblock_syntax::outline::{Address, Outline, Role};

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
    if !matches!(ty.innermost(), Type::Chance | Type::Struct(_) | Type::Enum(_) | Type::Tuple(_)) {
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

/// The path of a struct, like `struct.attack`, or like `enum.effect.bolt` for the named fields of a value.
pub fn struct_path(pack: &Model, id: StructId) -> String {
    let section = if pack[id].inline_in.is_some() { "enum" } else { "struct" };
    format!("{section}.{}", pack[id].key)
}

/// The path of a rule, like `rule.supply`. The parts of a field that holds a rule have paths like
/// `table.monster.fields.loot`, `table.monster.fields.loot.default` and `monster.goblin.loot`.
pub fn rule_path(pack: &Model, id: RuleId) -> String {
    let Some(owner) = &pack[id].owner else { return format!("rule.{}", pack[id].key) };
    let table = &pack[owner.table];
    let field = || format!("table.{}.fields.{}", table.key, table.rules[owner.field].key);
    match owner.part {
        RulePart::Dispatcher => field(),
        RulePart::Default => field() + ".default",
        RulePart::BodyOf(_) => pack[id].key.clone(),
    }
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
            .filter(|_| first.is_none_or(|step| step.action != Action::Set))
    })
}

/// The formula at `span` on one line, without its quotes or `=`.
pub fn formula_text(pack: &Model, span: Span) -> String {
    let written = pack.sources.text(span);
    let quote = ["\"\"\"", "'''", "\"", "'"]
        .into_iter()
        .find_map(|quote| written.strip_prefix(quote)?.strip_suffix(quote));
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
        Ingredient::Rule(id) => rule_path(pack, id),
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

/// Whose line a step is and how it came to apply, like `rat`, `mixin flaming` or `family enchanted`.
pub fn contributor(pack: &Model, table: &Table, step: &Step) -> String {
    match (step.via, step.cause) {
        (Via::Descent, cause) => author(pack, table, cause),
        (Via::Mixin, Cause::Entry(_)) => format!("mixin {}", pack.history.owner(step.cause)),
        (Via::Mixin, Cause::Patch(_)) => {
            format!("patch of mixin {}", pack.history.owner(step.cause))
        }
        (Via::Family(id), Cause::Entry(_)) => format!("family {}", pack[id].key),
        (Via::Family(id), Cause::Patch(_)) => format!("patch of family {}", pack[id].key),
    }
}

/// The keys in an entry's `like`, in order.
pub fn parents(entry: &Entry) -> impl Iterator<Item = &str> {
    entry.like.iter().chain(&entry.mixins).map(String::as_str)
}

/// The names that a family bound to make an entry, each with its value. A written entry has none.
pub fn combination<'m>(pack: &'m Model, entry: &'m Entry) -> Vec<(&'m str, Typed<'m>)> {
    let Some(made) = &entry.family else { return Vec::new() };
    let bound = pack[made.family].names.iter().zip(&made.values);
    bound.map(|(name, value)| (name.key.as_str(), pack.typed(value, &name.ty))).collect()
}

/// The TOML of a model's steps. A file is parsed when it is first asked about.
pub struct StepTexts<'p> {
    pack: &'p Model,
    files: Vec<OnceCell<InlineWriter<'p>>>,
}

impl<'p> StepTexts<'p> {
    /// The texts of the steps of `pack`.
    pub fn new(pack: &'p Model) -> Self {
        Self { pack, files: pack.sources.iter().map(|_| OnceCell::new()).collect() }
    }

    /// A step on one line and without comments, with any headers and dotted keys as inline tables.
    pub fn of(&self, step: &Step) -> String {
        let text = self.pack.sources.text(step.span);
        if step.action == Action::Unset {
            return format!("unset = {text}");
        }
        let source = self.pack.sources[step.span.file].text();
        let writer =
            self.files[step.span.file.0 as usize].get_or_init(|| InlineWriter::new(source));
        let address = writer.keys.get(&step.span.range().start);
        printable(&address.map_or_else(|| text.to_owned(), |address| writer.write(*address)))
    }
}

/// Lays TOML out on one line, with keys and plain values as they are spelled.
struct InlineWriter<'s> {
    /// The address of each key, by where it starts.
    keys: HashMap<usize, Address>,
    /// The value at each address.
    values: Vec<Spelled<'s>>,
}

#[derive(Default)]
struct Spelled<'s> {
    key: Option<&'s str>,
    scalar: Option<&'s str>,
    is_array: bool,
    parts: Vec<Address>,
}

impl<'s> InlineWriter<'s> {
    fn new(source: &'s str) -> Self {
        let outline = Outline::new(source);
        let count = outline.items().iter().map(|item| item.address.0 + 1).max().unwrap_or(0);
        let mut values: Vec<Spelled<'s>> = (0..count).map(|_| Spelled::default()).collect();
        for address in (0..count).map(Address) {
            if let Some(holder) = outline.holder(address) {
                values[holder.0 as usize].parts.push(address);
            }
        }
        let mut keys = HashMap::new();
        for item in outline.items() {
            let value = &mut values[item.address.0 as usize];
            match item.role {
                Role::HeaderKey | Role::Key => {
                    value.key.get_or_insert(&source[item.range()]);
                    keys.insert(item.range().start, item.address);
                }
                Role::Scalar => value.scalar = Some(&source[item.range()]),
                Role::Array => value.is_array = true,
                Role::ArrayHeader => {
                    let array = outline.holder(item.address).unwrap_or(Address::TOP);
                    values[array.0 as usize].is_array = true;
                }
                Role::Section | Role::Header | Role::Pair | Role::Table => {}
            }
        }
        Self { keys, values }
    }

    /// The value at `address`, after its key if it has one.
    fn write(&self, address: Address) -> String {
        let Spelled { key, scalar, is_array, parts } = &self.values[address.0 as usize];
        let parts = parts.iter().map(|part| self.write(*part)).collect::<Vec<_>>().join(", ");
        let value = match scalar {
            Some(scalar) => (*scalar).to_owned(),
            None if *is_array => format!("[{parts}]"),
            None if parts.is_empty() => "{}".to_owned(),
            None => format!("{{ {parts} }}"),
        };
        key.map(|key| format!("{key} = {value}")).unwrap_or(value)
    }
}
