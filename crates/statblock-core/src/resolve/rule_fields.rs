//! The fields that hold rules: their declarations, and which entries share which body.

use std::collections::HashMap;

use super::form::Form;
use super::gather::Definition;
use super::lineage::{Declared, Role};
use super::roster::Roster;
use super::values::Budget;
use super::{Resolver, bodies, names};
use crate::diagnostic::{Code, Report};
use crate::model::{Fields, Model, TableId, Type};
use crate::name::{canonical, ident};
use crate::source::Span;
use crate::syntax::{Kind, Node, keys};

/// The keys of a field that only one with `returns` may have.
const OWN_KEYS: [&str; 3] = ["returns", "given", "random"];
/// Those that it shares with a field that has `type`.
const SHARED_KEYS: [&str; 6] = ["default", "max_len", "was", "doc", "cite", "remove"];
/// The methods that every id may have in Rust.
const METHODS: [&str; 7] = ["all", "compiled", "from_key", "from_str", "get", "index", "key"];

/// The declaration of a field that has `returns`.
pub struct DeclaredRule<'a> {
    pub table: TableId,
    pub key: &'a str,
    pub span: Span,
    pub was: Vec<(String, Span)>,
    pub form: Form<'a>,
}

/// What is written for a body, by a default, an entry or a patch.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    /// Where its key is.
    pub span: Span,
    pub node: &'a Node<'a>,
}

/// A body that some entries have.
pub struct SharedBody<'a> {
    /// The first entry or template that has it, unless it is the default.
    pub holder: Option<&'a str>,
    /// The last of the versions that make it, among the [`Histories`].
    pub last: Option<usize>,
    pub entries: Vec<usize>,
}

/// The versions of the bodies of one field, as a tree. Entries with the same history share a body.
#[derive(Default)]
pub struct Histories<'a> {
    /// Each version, with the one that it changes.
    steps: Vec<(Option<usize>, Version<'a>)>,
    /// The entries of a family have versions of their own at one place, which their text tells apart.
    known: HashMap<(Option<usize>, Span, String), usize>,
}

impl<'a> Histories<'a> {
    fn step(&mut self, previous: Option<usize>, version: Version<'a>, is_made: bool) -> usize {
        let text = if is_made { version.node.content() } else { String::new() };
        *self.known.entry((previous, version.span, text)).or_insert_with(|| {
            self.steps.push((previous, version));
            self.steps.len() - 1
        })
    }

    /// The versions that end in `last`, in order.
    pub fn versions(&self, last: Option<usize>) -> Vec<Version<'a>> {
        let steps = std::iter::successors(last, |&step| self.steps[step].0);
        let mut versions: Vec<Version<'a>> = steps.map(|step| self.steps[step].1).collect();
        versions.reverse();
        versions
    }
}

impl<'a> DeclaredRule<'a> {
    /// Whether `key` is its name or a former one.
    pub fn is_named(&self, key: &str) -> bool {
        key == self.key || self.was.iter().any(|(former, _)| former == key)
    }

    /// The default, and then each other body that an entry has.
    pub fn bodies(
        &self,
        roster: &Roster<'a>,
        returns: &Type,
        pack: &Model,
        budget: &Budget,
    ) -> (Histories<'a>, Vec<SharedBody<'a>>) {
        let mut histories = Histories::default();
        let mut change = |last: Option<usize>, version: Version<'a>, is_made: bool| {
            let previous = last.filter(|_| bodies::is_spelt_out(version.node, returns, pack));
            Some(histories.step(previous, version, is_made))
        };
        let defaults = self.form.all("default").into_iter();
        let default = defaults
            .fold(None, |last, node| change(last, Version { span: node.span, node }, false));
        let mut apply = |mut last: Option<usize>, own: &Declared<'a>| {
            for node in own.def.nodes() {
                if self.is_unset_by(node) {
                    last = default;
                }
                if let Some(pair) = node.pairs().iter().find(|pair| self.is_named(pair.key())) {
                    last = change(
                        last,
                        Version { span: pair.span, node: &pair.value },
                        own.member.is_some(),
                    );
                }
            }
            last
        };

        let (mut lasts, mut holders) = (vec![default; roster.declared.len()], HashMap::new());
        for &position in roster.lineage.order.iter().take_while(|_| !budget.is_spent()) {
            let own = &roster.declared[position];
            lasts[position] = match roster.lineage.parents[position][..] {
                [] => apply(default, own),
                [parent] => apply(lasts[parent], own),
                _ => {
                    let ancestry = roster.lineage.ancestry(position);
                    budget.count_searched(ancestry.len());
                    ancestry
                        .iter()
                        .fold(default, |last, &ancestor| apply(last, &roster.declared[ancestor]))
                }
            };
            holders.entry(lasts[position]).or_insert(own.def.key);
        }

        let mut shared = vec![SharedBody { holder: None, last: default, entries: Vec::new() }];
        let mut positions = HashMap::from([(default, 0)]);
        for (own, last) in roster.declared.iter().zip(lasts) {
            let Role::Entry(entry) = own.role else { continue };
            let position = *positions.entry(last).or_insert_with(|| {
                shared.push(SharedBody {
                    holder: holders.get(&last).copied(),
                    last,
                    entries: Vec::new(),
                });
                shared.len() - 1
            });
            shared[position].entries.push(entry);
        }
        (histories, shared)
    }

    fn is_unset_by(&self, entry: &Node<'_>) -> bool {
        let mut paths = entry.get("unset").map_or(&[][..], Node::one_or_many).iter();
        paths
            .any(|path| matches!(&path.kind, Kind::Str(name, _) if self.is_named(&canonical(name))))
    }
}

/// Reports the keys of a field that don't go with `returns`, or that need it. Gives `None` if any.
pub fn check_keys(form: &Form<'_>, report: &mut Report) -> Option<()> {
    let returns = form.key_span("returns");
    let suits =
        |key: &str| SHARED_KEYS.contains(&key) || OWN_KEYS.contains(&key) == returns.is_some();
    let mut strays = keys::FIELD.all().filter(|key| !suits(key.name));
    let Some((key, span)) = strays.find_map(|key| Some((key.name, form.key_span(key.name)?)))
    else {
        return Some(());
    };
    match returns {
        Some(returns) => {
            let fault = report.add(
                Code::ClashingKeys,
                span,
                format!("a field can't have both `returns` and `{key}`"),
            );
            fault.related(returns, "this makes it a rule");
            match key {
                "value" => {
                    _ = fault.help("for a body that every entry starts with, write `default`")
                }
                "min" | "max" | "min_len" | "pattern" => {
                    _ = fault.help("to bound its result, return an alias")
                }
                _ => {}
            }
        }
        None => {
            report
                .add(Code::ClashingKeys, span, format!("`{key}` is for a field that holds a rule"))
                .help("for a rule, write `returns` in place of `type`");
        }
    }
    None
}

impl<'a> Resolver<'a> {
    /// Keeps the declaration of a field that has `returns`, to be checked with the other rules.
    pub(super) fn declare_rule_field(
        &mut self,
        table: TableId,
        def: &Definition<'a>,
        form: Form<'a>,
    ) {
        let was = form.all("was").into_iter();
        let was = was
            .flat_map(|was| names::former_keys(was.get("add").unwrap_or(was), self.report))
            .collect();
        self.rule_fields.push(DeclaredRule { table, key: def.key, span: def.span, was, form });
    }

    /// Reports each name of a table's rules that an id's method or another field has.
    pub(super) fn check_rule_names(&mut self, table: TableId, fields: &Fields) {
        let rules: Vec<&DeclaredRule<'a>> =
            self.rule_fields.iter().filter(|rule| rule.table == table).collect();
        let mut taken: HashMap<&str, Span> =
            rules.iter().map(|rule| (rule.key, rule.span)).collect();
        for rule in rules {
            let method = ident::snake(rule.key);
            let looks_up = |key: &str| fields.index.get(key).is_some_and(|at| fields[at].unique);
            if METHODS.contains(&&*method) || method.strip_prefix("from_").is_some_and(looks_up) {
                names::reserved(
                    rule.key,
                    rule.span,
                    "in Rust an id has a method of that name",
                    self.report,
                );
            }
            for (key, span) in rule.was.iter().map(|(key, span)| (key.as_str(), *span)) {
                if keys::ENTRY.get(key).is_some() {
                    names::reserved(key, span, "every entry may have it", self.report);
                } else if let Some(first) = taken.insert(key, span) {
                    self.report.duplicate(&format!("the name `{key}`"), span, first);
                }
            }
        }
        for (key, span) in taken {
            if let Some(other) = fields.index.get(key) {
                self.report.duplicate(&format!("the name `{key}`"), span, fields[other].span);
            }
        }
    }
}
