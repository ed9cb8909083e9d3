//! Which entry is `like` which, and an order that puts parents first.

use super::gather::Definition;
use super::lookup;
use crate::diagnostic::{Code, Report};
use crate::limits::LIKE_CHAIN;
use crate::model::{Model, TableId, Type};
use crate::name::canonical;
use crate::source::Span;
use crate::syntax::Node;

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
    pub like: Option<&'a Node<'a>>,
    /// Whether a reported fault may have cost it values.
    pub damaged: bool,
}

/// How many steps of a circle are shown.
const STEPS_SHOWN: usize = 8;

/// The family tree of a table's entries and templates, by their positions.
pub struct Lineage {
    /// The parent of each, unless it has none or its `like` has a fault.
    pub parents: Vec<Option<usize>>,
    pub has_heirs: Vec<bool>,
    pub order: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    Open,
    /// Done, with this many ancestors.
    Depth(usize),
}

pub fn trace(
    pack: &Model,
    table: TableId,
    declared: &[Declared<'_>],
    report: &mut Report,
) -> Lineage {
    let mut parents =
        declared.iter().map(|own| parent(pack, table, declared, own, report)).collect::<Vec<_>>();
    let mut visits = vec![Visit::Unseen; declared.len()];
    let (mut order, mut chain) = (Vec::with_capacity(declared.len()), Vec::new());
    for start in 0..declared.len() {
        let mut next = Some(start);
        while let Some(position) = next.filter(|&position| visits[position] == Visit::Unseen) {
            visits[position] = Visit::Open;
            chain.push(position);
            next = parents[position];
        }
        if let Some(first) =
            next.and_then(|next| chain.iter().position(|&position| position == next))
        {
            report_circle(&chain[first..], declared, report);
            parents[chain[chain.len() - 1]] = None;
        }
        while let Some(position) = chain.pop() {
            let depth = match parents[position].map(|parent| visits[parent]) {
                Some(Visit::Depth(depth)) => depth + 1,
                _ => 0,
            };
            if let Some(like) = declared[position].like.filter(|_| depth == LIKE_CHAIN.max + 1) {
                report.past_limit(LIKE_CHAIN, like.span, "this line of heirs");
                parents[position] = None;
            }
            visits[position] = Visit::Depth(depth);
            order.push(position);
        }
    }
    let mut has_heirs = vec![false; declared.len()];
    parents.iter().flatten().for_each(|&parent| has_heirs[parent] = true);
    Lineage { parents, has_heirs, order }
}

fn parent(
    pack: &Model,
    table: TableId,
    declared: &[Declared<'_>],
    own: &Declared<'_>,
    report: &mut Report,
) -> Option<usize> {
    let like = own.like.filter(|_| !matches!(own.role, Role::Removed(_)))?;
    let name = like.expect_str("the key of an entry", report)?;
    let search = |key: &str| declared.binary_search_by(|other| other.def.key.cmp(key)).ok();
    let found = search(&canonical(name));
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
        return search(&pack[table].entries[renamed].key);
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

fn report_circle(circle: &[usize], declared: &[Declared<'_>], report: &mut Report) {
    let mut steps = circle
        .iter()
        .map(|&position| &declared[position])
        .filter_map(|own| Some((own.def.key, own.like?.span)));
    let Some((key, span)) = steps.next() else { return };
    let fault = report.add(Code::LikeCycle, span, format!("`{key}` is like itself"));
    for (key, span) in steps.take(STEPS_SHOWN) {
        fault.related(span, format!("by way of `{key}`"));
    }
}
