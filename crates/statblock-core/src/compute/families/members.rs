//! Making the entry of one combination: its key, its former keys and its TOML.

use std::borrow::Cow;
use std::collections::HashSet;

use super::combinations::{Failure, Tally, ask, describe, own_fault};
use super::recipe::Recipe;
use super::template::{Template, former_spellings, spelling};
use crate::compute::cells::Computer;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::{NAME_LENGTH, VALUES};
use crate::model::{Model, Value};
use crate::name;
use crate::resolve::families::{Made, Member};
use crate::resolve::values::Size;
use crate::sort::CompactSort;
use crate::source::Span;
use crate::syntax::{Kind, Node, Pair};

/// The entries of a family, in order of key.
pub fn make<'a>(
    computer: &Computer<'_>,
    recipe: &Recipe<'a>,
    combinations: Vec<Vec<Value>>,
    tally: &mut Tally,
) -> Result<Vec<Member<'a>>, Failure> {
    let mut members = Vec::with_capacity(combinations.len());
    for values in combinations {
        let mut maker = Maker { computer, recipe, values: &values, tally };
        for value in &values {
            maker.tally.make(Size::of(value, VALUES.max).values - 1, recipe)?;
        }
        let (key, former_keys) = maker.keys()?;
        let mut pairs = Vec::with_capacity(recipe.entries.len());
        for entry in &recipe.entries {
            pairs.push(Pair::new(key.clone().into(), entry.span, maker.copy(&entry.value)?));
        }
        let mut definition = pairs.remove(0);
        definition.span = recipe.family.span;
        add_former_keys(&mut definition.value, former_keys, recipe.key.span);
        members.push(Member { definition, patches: pairs, values });
    }
    members.compact_sort_by(|a, b| a.definition.key().cmp(b.definition.key()));
    let twins =
        members.windows(2).find(|pair| pair[0].definition.key() == pair[1].definition.key());
    let Some(twins) = twins else { return Ok(members) };
    let message = format!("this gives several entries the key `{}`", twins[0].definition.key());
    let mut fault = Diagnostic::new(Code::Duplicate, recipe.key.span, message);
    for (which, twin) in ["one", "another"].iter().zip(twins) {
        fault.note(format!("{which} is where {}", describe(computer.pack, recipe, &twin.values)));
    }
    fault.help("a key must tell the combinations apart, so fill in each name of `each`");
    Err(Failure::Own(Box::new(fault)))
}

/// The key of the entry for which the family's names have these `values`.
pub fn key(
    computer: &Computer<'_>,
    recipe: &Recipe<'_>,
    values: &[Value],
    tally: &mut Tally,
) -> Result<String, Failure> {
    Ok(Maker { computer, recipe, values, tally }.keys()?.0)
}

struct Maker<'m, 'c, 'a> {
    computer: &'m Computer<'c>,
    recipe: &'m Recipe<'a>,
    values: &'m [Value],
    tally: &'m mut Tally,
}

impl<'a> Maker<'_, '_, 'a> {
    fn fail(&self, fault: Diagnostic) -> Failure {
        own_fault(fault, self.computer.pack, self.recipe, self.values)
    }

    /// The value of each hole, and its spelling.
    fn holes(&mut self, template: &Template<'_>) -> Result<(Vec<Value>, Vec<String>), Failure> {
        let (mut results, mut spellings) = (Vec::new(), Vec::new());
        for hole in &template.holes {
            let result = ask(self.computer, self.recipe, hole, self.values)?;
            let Some(text) = spelling(&result, &hole.expr.ty, self.computer.pack) else {
                let mut fault = Diagnostic::new(
                    Code::MaybeEmpty,
                    hole.expr.span,
                    "this has no value to fill in",
                );
                fault.help("give it one with `.or(…)`, or leave this combination out with `when`");
                return Err(self.fail(fault));
            };
            self.tally.make(text.len() / 16, self.recipe)?;
            results.push(result);
            spellings.push(text);
        }
        Ok((results, spellings))
    }

    /// The entry's key, and those that it had while the things in its key had their former keys.
    fn keys(&mut self) -> Result<(String, Vec<String>), Failure> {
        let (template, pack) = (&self.recipe.key, self.computer.pack);
        let (results, spellings) = self.holes(template)?;
        let written = template.join(&spellings, true);
        let key = match name::key(&written) {
            Some(key) if key.len() <= NAME_LENGTH.max => key.into_owned(),
            Some(_) => {
                return Err(self.fail(Diagnostic::past_limit(
                    NAME_LENGTH,
                    template.span,
                    "this key",
                )));
            }
            None => {
                let mut fault = Diagnostic::new(
                    Code::InvalidName,
                    template.span,
                    format!("`{written}` can't be a key"),
                );
                fault.label("a key has only letters, digits, spaces, `-` and `_`");
                if written.contains('{') {
                    let names: Vec<&str> =
                        self.recipe.family.names.iter().map(|name| name.key.as_str()).collect();
                    fault.help(format!(
                        "`{{…}}` is filled in only if it starts with `{}`",
                        names.join("` or `")
                    ));
                }
                return Err(self.fail(fault));
            }
        };
        let mut versions = vec![spellings];
        for (position, (result, hole)) in results.iter().zip(&template.holes).enumerate() {
            let (former, known) = (former_spellings(result, &hole.expr.ty, pack), versions.len());
            self.tally.make((known * former.len()).saturating_mul(results.len()), self.recipe)?;
            for spelling in former {
                versions.extend_from_within(..known);
                versions
                    .iter_mut()
                    .rev()
                    .take(known)
                    .for_each(|version| version[position].clone_from(spelling));
            }
        }
        let former = versions[1..]
            .iter()
            .map(|version| name::canonical(&template.join(version, true)).into_owned());
        Ok((key, former.filter(|key| key.len() <= NAME_LENGTH.max).collect()))
    }

    /// The text of the string or key at `span`, if it has holes.
    fn filled(&mut self, written: &str, span: Span) -> Result<Option<String>, Failure> {
        let template = written.contains('{').then(|| self.recipe.templates.get(&span)).flatten();
        template.map(|template| Ok(template.join(&self.holes(template)?.1, false))).transpose()
    }

    fn copy(&mut self, node: &'a Node<'a>) -> Result<Node<'a>, Failure> {
        let kind = match &node.kind {
            Kind::Str(text, source) => match self.filled(text, node.span)? {
                Some(filled) => unwritten(filled),
                None => Kind::Str(Cow::Borrowed(text), source),
            },
            Kind::Int(int) => Kind::Int(*int),
            Kind::Float(digits) => Kind::Float(Cow::Borrowed(digits)),
            Kind::Bool(truth) => Kind::Bool(*truth),
            Kind::Date => Kind::Date,
            Kind::Broken => Kind::Broken,
            Kind::Array(elements) => {
                let mut copies = Vec::with_capacity(elements.len());
                for element in elements {
                    copies.push(self.copy(element)?);
                }
                Kind::Array(copies)
            }
            Kind::Table(table) => {
                let mut pairs = Vec::with_capacity(table.pairs.len());
                for pair in &table.pairs {
                    let key = self
                        .filled(&pair.written, pair.span)?
                        .map_or(Cow::Borrowed(&*pair.written), Cow::Owned);
                    pairs.push(Pair::new(key, pair.span, self.copy(&pair.value)?));
                }
                let mut copy = Kind::Table(Default::default());
                if let Kind::Table(copy) = &mut copy {
                    (copy.pairs, copy.is_damaged) = (pairs, table.is_damaged);
                }
                copy
            }
        };
        Ok(Node { span: node.span, kind })
    }
}

/// A string that has no source of its own.
fn unwritten(text: String) -> Kind<'static> {
    Kind::Str(Cow::Owned(text), "")
}

/// Puts `keys`, as if written at `span`, after those in an entry's `was`.
fn add_former_keys(entry: &mut Node<'_>, keys: Vec<String>, span: Span) {
    let is_template =
        entry.get("abstract").is_some_and(|flag| matches!(flag.kind, Kind::Bool(true)));
    let Kind::Table(table) = &mut entry.kind else { return };
    let pairs = &mut table.pairs;
    if keys.is_empty() || is_template {
        return;
    }
    let own = pairs
        .iter()
        .position(|pair| pair.key() == "was")
        .map(|position| pairs.remove(position).value);
    let mut all = match own {
        Some(Node { kind: Kind::Array(elements), .. }) => elements,
        own => Vec::from_iter(own),
    };
    all.extend(keys.into_iter().map(|key| Node { span, kind: unwritten(key) }));
    pairs.push(Pair::new("was".into(), span, Node { span, kind: Kind::Array(all) }));
}

/// Drops each former key that was derived from a base's, and that another entry has or had. No one
/// wrote it, so no one could mend the clash.
pub fn drop_taken_former_keys(families: &mut [Made<'_>], written: &Model) {
    let has_any = |made: &Made<'_>| {
        made.members.iter().any(|member| member.definition.value.get("was").is_some())
    };
    if !families.iter().any(has_any) {
        return;
    }
    let mut taken = HashSet::new();
    for Made { family, members } in &*families {
        taken.extend(
            members.iter().map(|member| (family.table, member.definition.key().to_owned())),
        );
    }
    for Made { family, members } in families {
        for member in members {
            let Kind::Table(table) = &mut member.definition.value.kind else { continue };
            let Some(was) = table.pairs.iter_mut().find(|pair| pair.key() == "was") else {
                continue;
            };
            let Kind::Array(keys) = &mut was.value.kind else { continue };
            keys.retain(|node| {
                let Kind::Str(key, _) = &node.kind else { return true };
                let is_free = written[family.table].index.find(key).is_none()
                    && taken.insert((family.table, name::canonical(key).into_owned()));
                is_free || node.span != was.span
            });
        }
    }
}
