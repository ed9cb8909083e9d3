//! How a later version of a rule's body, from a patch or an heir, changes the earlier ones.

use super::conflict::{Change, declaration_changes};
use super::form::Form;
use super::lookup;
use crate::diagnostic::Report;
use crate::model::{Model, Type};
use crate::syntax::keys::{self, Keys};
use crate::syntax::{Kind, Node, Pair};

/// The keys of which a body has exactly one.
pub const BODIES: [&str; 5] = ["value", "match", "first", "one_of", "all_of"];

/// Adds a version of a rule to `form`. A body of another kind takes the place of the one there.
pub fn add_version<'a>(
    form: &mut Form<'a>,
    node: &'a Node<'a>,
    keys: &Keys,
    is_patch: bool,
    report: &mut Report,
) {
    if let Some(kind) = BODIES.into_iter().find(|kind| node.get(kind).is_some()) {
        let companions = [("match", "rows"), ("one_of", "pick")];
        for (_, key) in BODIES
            .map(|body| (body, body))
            .into_iter()
            .chain(companions)
            .filter(|(body, _)| *body != kind)
        {
            form.forget(key);
        }
    }
    form.extend(node, keys, is_patch, report);
}

/// Whether what an entry gives for a rule that `returns` this type has the keys of a body, and is
/// not just its result.
pub fn is_spelt_out(node: &Node<'_>, returns: &Type, pack: &Model) -> bool {
    let is_part_of_result = |key: &str| match returns.required() {
        Type::Map(ty, _) => lookup::position(pack, ty, key).is_some(),
        ty => {
            lookup::position(pack, ty, key).is_some()
                || pack.fields(ty).is_some_and(|fields| fields.index.get(key).is_some())
        }
    };
    match returns.required() {
        Type::Struct(_) | Type::Enum(_) | Type::Map(..) => node
            .pairs()
            .iter()
            .any(|pair| keys::BODY.get(pair.key()).is_some() && !is_part_of_result(pair.key())),
        _ => matches!(node.kind, Kind::Table(_)),
    }
}

/// What one key of a rule's patch does. Bodies of two kinds are changes to one value.
pub fn changes(pair: &Pair<'_>, changes: &mut Vec<Change>) {
    let kind = if pair.key() == "rows" { "match" } else { pair.key() };
    if BODIES.contains(&kind) {
        changes.push(Change::set(vec!["body".to_owned()], kind.to_owned(), pair.span));
    }
    declaration_changes(pair, changes);
}

/// What the patch of an entry does with a `pair` whose key is a field that has `returns`.
pub fn changes_of_field(pair: &Pair<'_>, all: &mut Vec<Change>) {
    let (parts, first) = (pair.value.pairs(), all.len());
    if parts.is_empty() || parts.iter().any(|part| keys::BODY.get(part.key()).is_none()) {
        return all.push(Change::set(
            vec![pair.key().to_owned()],
            pair.value.content(),
            pair.whole_span(),
        ));
    }
    parts.iter().for_each(|part| changes(part, all));
    all[first..].iter_mut().for_each(|change| change.path.insert(0, pair.key().to_owned()));
}

/// What a rule or check counts for against the limit on their size.
pub fn size(node: &Node<'_>) -> usize {
    let is_code = |pair: &&Pair<'_>| !matches!(pair.key(), "doc" | "cite");
    1 + match &node.kind {
        Kind::Str(text, _) => text.len(),
        Kind::Array(elements) => elements.iter().map(size).sum(),
        _ => node.pairs().iter().filter(is_code).map(|pair| size(&pair.value)).sum(),
    }
}
