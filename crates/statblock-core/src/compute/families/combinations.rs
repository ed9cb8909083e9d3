//! Going through the values of a family's names, within the limits, before any entry is made.

use super::recipe::Recipe;
use crate::compute::blame;
use crate::compute::cells::Computer;
use crate::compute::sites::refuse_random;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::interpret::Stop;
use crate::limits::{ENTRIES, Limit};
use crate::model::{Expr, ExprKind, Model, Query, Value};
use crate::resolve::inherit::size;
use crate::resolve::values::Size;

/// Combinations that all families try, and, counted apart, the TOML values in all that they make.
pub const FAMILY_SIZE: Limit = Limit { name: "family size", max: 1_000_000 };

/// The most parts of a value that a note spells out.
const PARTS_SHOWN: usize = 20;

/// Why a family made no entries.
pub enum Failure {
    /// A fault of its own.
    Own(Box<Diagnostic>),
    /// It reads something that has no value. A later stage will most likely say why.
    Elsewhere(Box<Diagnostic>),
}

/// What the families so far have used of the limits.
pub struct Tally {
    tried: usize,
    made: usize,
    /// For each table, how many entries and templates it has.
    entries: Vec<usize>,
}

impl Tally {
    pub fn new(pack: &Model) -> Self {
        let entries = pack.tables.iter().map(|table| table.entries.len() + table.templates.len());
        Self { tried: 0, made: 0, entries: entries.collect() }
    }

    /// Counts TOML values that are about to be made.
    pub fn make(&mut self, values: usize, recipe: &Recipe<'_>) -> Result<(), Failure> {
        count(&mut self.made, values, recipe)
    }
}

fn count(total: &mut usize, more: usize, recipe: &Recipe<'_>) -> Result<(), Failure> {
    let was_within = *total <= FAMILY_SIZE.max;
    *total = total.saturating_add(more);
    if *total <= FAMILY_SIZE.max {
        return Ok(());
    }
    let fault = Box::new(Diagnostic::past_limit(
        FAMILY_SIZE,
        recipe.family.span,
        "with this family, the pack",
    ));
    Err(if was_within { Failure::Own(fault) } else { Failure::Elsewhere(fault) })
}

/// The values of the names for each entry of a family.
pub fn all(
    computer: &Computer<'_>,
    recipe: &Recipe<'_>,
    tally: &mut Tally,
) -> Result<Vec<Vec<Value>>, Failure> {
    refuse_any_random(computer, recipe)?;
    let table = recipe.family.table;
    let mut search = Search {
        computer,
        recipe,
        room: ENTRIES.max.saturating_sub(tally.entries[table.0]),
        tried: &mut tally.tried,
        values: Vec::new(),
        fixed: vec![None; recipe.collections.len()],
        found: Vec::new(),
    };
    search.extend()?;
    let found = search.found;
    let each_entry: usize = recipe.entries.iter().map(|entry| size(&entry.value)).sum();
    tally.make(found.len().saturating_mul(each_entry + recipe.family.names.len()), recipe)?;
    tally.entries[table.0] += found.len();
    Ok(found)
}

fn refuse_any_random(computer: &Computer<'_>, recipe: &Recipe<'_>) -> Result<(), Failure> {
    let (mut report, mut queries) = (Report::default(), Vec::new());
    queries.extend(recipe.collections.iter().chain(&recipe.when).chain(&recipe.key.holes));
    recipe.templates.values().for_each(|template| queries.extend(&template.holes));
    queries
        .iter()
        .for_each(|query| _ = refuse_random(query, &computer.runner.standings, &mut report));
    report.finish().into_iter().next().map_or(Ok(()), |fault| Err(Failure::Own(Box::new(fault))))
}

struct Search<'s, 'c> {
    computer: &'s Computer<'c>,
    recipe: &'s Recipe<'s>,
    /// How many more entries the table may have.
    room: usize,
    tried: &'s mut usize,
    /// The values of the first names.
    values: Vec<Value>,
    /// The elements of each collection that reads no earlier name, once they are known.
    fixed: Vec<Option<Value>>,
    found: Vec<Vec<Value>>,
}

impl Search<'_, '_> {
    /// Goes through every way to give the remaining names their values.
    fn extend(&mut self) -> Result<(), Failure> {
        let (recipe, depth) = (self.recipe, self.values.len());
        let Some(collection) = recipe.collections.get(depth) else { return self.consider() };
        let elements = match self.fixed[depth].clone() {
            Some(elements) => elements,
            None => self.elements(collection)?,
        };
        for element in elements.elements() {
            count(self.tried, 1, recipe)?;
            self.values.push(element.clone());
            self.extend()?;
            self.values.pop();
        }
        Ok(())
    }

    fn elements(&mut self, collection: &Query) -> Result<Value, Failure> {
        let (depth, ask) = (self.values.len(), |query: &Query| {
            ask(self.computer, self.recipe, query, &self.values)
        });
        // A vast range is refused before it takes any memory.
        if let ExprKind::Range(low, high) = &collection.expr.kind {
            let end = |end: &Expr| {
                ask(&Query::new(collection.locals.clone(), end.clone())).map(|end| end.as_int())
            };
            let len = end(high)?.zip(end(low)?).map_or(0, |(high, low)| (high - low).max(0));
            if len > FAMILY_SIZE.max as i128 {
                count(self.tried, usize::MAX, self.recipe)?;
            }
        }
        let elements = match ask(collection)? {
            Value::None => Value::List([].into()),
            elements if collection.expr.ty.required().element().is_some() => elements,
            content => Value::List([content].into()),
        };
        let mut reads_names = false;
        collection.expr.walk(&mut |part| {
            reads_names |= matches!(part.kind, ExprKind::Local(local) if local.0 < depth)
        });
        self.fixed[depth] = (!reads_names).then(|| elements.clone());
        Ok(elements)
    }

    /// Keeps the combination in hand, if the family's `when` holds for it.
    fn consider(&mut self) -> Result<(), Failure> {
        let Recipe { when, family, .. } = self.recipe;
        if let Some(when) = when
            && ask(self.computer, self.recipe, when, &self.values)? != Value::Bool(true)
        {
            return Ok(());
        }
        if self.found.len() == self.room {
            let what =
                format!("with this family, the table `{}`", self.computer.pack[family.table].key);
            let mut fault = Diagnostic::past_limit(ENTRIES, family.span, &what);
            fault.help("leave some combinations out, with `when` or a `.filter`");
            return Err(Failure::Own(Box::new(fault)));
        }
        self.found.push(self.values.clone());
        Ok(())
    }
}

/// The result of one of a family's expressions, where its first names have these `values`.
pub fn ask(
    computer: &Computer<'_>,
    recipe: &Recipe<'_>,
    query: &Query,
    values: &[Value],
) -> Result<Value, Failure> {
    if let ExprKind::Local(name) = query.expr.kind {
        return Ok(values[name.0].clone());
    }
    let (pack, span) = (computer.pack, query.expr.span);
    computer.ask(query, values).map_err(|stop| match stop {
        Stop::Placed(mut fault) | Stop::Unplaced(mut fault) => {
            if fault.span.file != span.file || span.to(fault.span) != span {
                let inner = std::mem::replace(&mut fault.span, span);
                fault.related(inner, "in this rule");
            }
            own_fault(*fault, pack, recipe, values)
        }
        Stop::Quiet => {
            let what = computer.runner.last_failure.get().map_or("a rule".to_owned(), |cell| format!("`{}`", blame::name(pack, cell)));
            let mut fault = Diagnostic::new(Code::FormulaCycle, span, format!("this needs {what}, which can't be worked out yet"));
            fault.note("a family sees only written entries, so what it reads can't name one that a family makes");
            Failure::Elsewhere(Box::new(fault))
        }
    })
}

/// A fault of a family, which was met where its first names had these `values`.
pub fn own_fault(
    mut fault: Diagnostic,
    pack: &Model,
    recipe: &Recipe<'_>,
    values: &[Value],
) -> Failure {
    if !values.is_empty() {
        fault.note(format!("this is where {}", describe(pack, recipe, values)));
    }
    Failure::Own(Box::new(fault))
}

/// The first names of a family with their `values`, for a message.
pub fn describe(pack: &Model, recipe: &Recipe<'_>, values: &[Value]) -> String {
    let mut pairs = Vec::new();
    for (name, value) in recipe.family.names.iter().zip(values) {
        let is_short = Size::of(value, PARTS_SHOWN).values <= PARTS_SHOWN;
        let text = if is_short { pack.value_text(value, &name.ty) } else { "…".to_owned() };
        pairs.push(format!("`{}` is {text}", name.key));
    }
    pairs.join(" and ")
}
