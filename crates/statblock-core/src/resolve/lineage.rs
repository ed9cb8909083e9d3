//! Which entry is `like` which, and an order that puts parents first.

use std::collections::HashSet;

use super::families::Member;
use super::gather::Definition;
use super::lookup;
use crate::diagnostic::{Code, Report};
use crate::limits::LIKE_CHAIN;
use crate::model::{Membership, Model, TableId, Type};
use crate::name::canonical;
use crate::source::Span;
use crate::syntax::{Kind, Node};

/// What becomes of a definition under a table's name.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The entry at this position.
    Entry(usize),
    Template,
    Removed(Span),
}

/// An entry or template before its values are read.
pub struct Declared<'a> {
    pub def: Definition<'a>,
    pub role: Role,
    /// Its `like`, or that of the last patch which has one.
    pub like: Option<&'a Node<'a>>,
    /// Whether a reported fault may have cost it values.
    pub damaged: bool,
    /// How a family made it, unless it is written.
    pub member: Option<(Membership, &'a Member<'a>)>,
}

/// How many steps of a circle are shown.
const STEPS_SHOWN: usize = 8;

/// The tree of a table's entries and templates, by their positions among its [`Declared`].
#[derive(Default)]
pub struct Lineage {
    /// The parents of each, in order. One whose `like` has a fault has none.
    pub parents: Vec<Vec<usize>>,
    /// Whether the `like` of each has a fault.
    pub is_orphan: Vec<bool>,
    /// Every position, with parents before their heirs.
    pub order: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    Open,
    /// Done, with this many generations above it.
    Depth(usize),
}

impl Lineage {
    /// Finds the parents of each of `declared`, which are in order of key.
    pub fn trace(
        pack: &Model,
        table: TableId,
        declared: &[Declared<'_>],
        report: &mut Report,
    ) -> Self {
        let mut lineage = Self::default();
        for own in declared {
            let parents = parents(pack, table, declared, own, report);
            lineage.is_orphan.push(parents.is_none());
            lineage.parents.push(parents.unwrap_or_default());
        }
        let mut visits = vec![Visit::Unseen; declared.len()];
        // Each entry on the way up, with the number of its parents that have been visited.
        let mut path: Vec<(usize, usize)> = Vec::new();
        for start in 0..declared.len() {
            path.extend((visits[start] == Visit::Unseen).then_some((start, 0)));
            while let Some((position, visited)) = path.pop() {
                visits[position] = Visit::Open;
                let Some(&parent) = lineage.parents[position].get(visited) else {
                    visits[position] =
                        Visit::Depth(lineage.place(position, &visits, declared, report));
                    continue;
                };
                path.push((position, visited + 1));
                match visits[parent] {
                    Visit::Unseen => path.push((parent, 0)),
                    Visit::Open => {
                        let first = path.iter().rposition(|step| step.0 == parent).unwrap_or(0);
                        report_circle(&path[first..], declared, report);
                        lineage.disown(position);
                    }
                    Visit::Depth(_) => {}
                }
            }
        }
        lineage
    }

    /// Puts an entry whose parents are all placed next in the order, and gives its depth.
    fn place(
        &mut self,
        position: usize,
        visits: &[Visit],
        declared: &[Declared<'_>],
        report: &mut Report,
    ) -> usize {
        let below =
            |parent: &usize| if let Visit::Depth(depth) = visits[*parent] { depth + 1 } else { 0 };
        let depth = self.parents[position].iter().map(below).max().unwrap_or(0);
        if let Some(like) = declared[position].like.filter(|_| depth == LIKE_CHAIN.max + 1) {
            report.past_limit(LIKE_CHAIN, like.span, "this line of heirs");
            self.disown(position);
        }
        self.order.push(position);
        depth
    }

    fn disown(&mut self, position: usize) {
        self.parents[position].clear();
        self.is_orphan[position] = true;
    }

    /// The definitions that make an entry, in the order in which they apply: its ancestors, each
    /// once, and last itself. Those of its first parent come first.
    pub fn ancestry(&self, position: usize) -> Vec<usize> {
        ancestry_by(position, &|own, nth| self.parents[own].get(nth).copied())
    }
}

/// The ancestry of `start`, where `parent(own, nth)` gives the parents of each entry in turn.
pub fn ancestry_by(start: usize, parent: &dyn Fn(usize, usize) -> Option<usize>) -> Vec<usize> {
    if parent(start, 0).is_none() {
        return vec![start];
    }
    let (mut ancestry, mut seen, mut path) = (Vec::new(), HashSet::from([start]), vec![(start, 0)]);
    while let Some((position, visited)) = path.pop() {
        let Some(next) = parent(position, visited) else {
            ancestry.push(position);
            continue;
        };
        path.push((position, visited + 1));
        path.extend(seen.insert(next).then_some((next, 0)));
    }
    ancestry
}

/// The position of the definition with this canonical key.
pub fn search(declared: &[Declared<'_>], key: &str) -> Option<usize> {
    declared.binary_search_by(|other| other.def.key.cmp(key)).ok()
}

/// The parents that `own` names, unless its `like` has a fault.
fn parents(
    pack: &Model,
    table: TableId,
    declared: &[Declared<'_>],
    own: &Declared<'_>,
    report: &mut Report,
) -> Option<Vec<usize>> {
    let like = own.like.filter(|_| !matches!(own.role, Role::Removed(_)));
    let Some(like) = like else { return Some(Vec::new()) };
    let names = like.one_or_many();
    if names.len() > LIKE_CHAIN.max {
        report.past_limit(LIKE_CHAIN, like.span, "this list");
        return None;
    }
    if let Kind::Table(_) = like.kind {
        like.mismatch("the key of an entry, or a list of keys", report)?
            .help("`like` can't be edited; write the whole list");
        return None;
    }
    let mut found: Vec<(usize, Span)> = Vec::with_capacity(names.len());
    for name in names {
        let Some(parent) = parent(pack, table, declared, own, name, report) else { continue };
        match found.iter().find(|earlier| earlier.0 == parent) {
            Some(first) => {
                _ = report.duplicate(&format!("`{}`", declared[parent].def.key), name.span, first.1)
            }
            None => found.push((parent, name.span)),
        }
    }
    (found.len() == names.len()).then(|| found.iter().map(|parent| parent.0).collect())
}

fn parent(
    pack: &Model,
    table: TableId,
    declared: &[Declared<'_>],
    own: &Declared<'_>,
    like: &Node<'_>,
    report: &mut Report,
) -> Option<usize> {
    let name = like.expect_str("the key of an entry", report)?;
    let found = search(declared, &canonical(name));
    let removal = found.and_then(|found| {
        if let Role::Removed(span) = declared[found].role { Some(span) } else { None }
    });
    if let Some(found) = found {
        report.meanings.name(like.span, declared[found].def.span);
    }
    if found.is_some() && removal.is_none() {
        return found;
    }
    if let Some(renamed) = lookup::find(pack, &Type::Entry(table), name, like.span, report) {
        return search(declared, &pack[table].entries[renamed].key);
    }
    if let Some(removal) = removal {
        report
            .add(
                Code::Unavailable,
                like.span,
                format!("`{name}` is removed, but `{}` is still like it", own.def.key),
            )
            .related(removal, "removed here")
            .help(format!("remove `{}` too, or give it another `like` in a patch", own.def.key));
    } else {
        let message = format!("there is no {} `{name}` to be like", pack[table].key);
        report.unknown(
            Code::UnknownName,
            (name, like.span),
            message,
            declared.iter().map(|other| other.def.key).filter(|key| *key != own.def.key),
        );
    }
    None
}

/// Reports a circle, each step of which is an entry and the number of the parent that comes next.
fn report_circle(circle: &[(usize, usize)], declared: &[Declared<'_>], report: &mut Report) {
    let mut steps = circle.iter().filter_map(|&(position, visited)| {
        let own = &declared[position];
        Some((own.def.key, own.like?.one_or_many().get(visited - 1)?.span))
    });
    let Some((key, span)) = steps.next() else { return };
    let fault = report.add(Code::LikeCycle, span, format!("`{key}` is like itself"));
    for (key, span) in steps.take(STEPS_SHOWN) {
        fault.related(span, format!("by way of `{key}`"));
    }
}
