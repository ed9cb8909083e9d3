//! Disagreements between extended packs that don't know of one another.

use std::collections::HashMap;

use crate::diagnostic::{Code, Report};
use crate::load::{Conflicts, Input};
use crate::name::canonical;
use crate::sort::CompactSort;
use crate::source::Span;
use crate::syntax::{Kind, Node, Pair};

/// What a patch does to one value.
#[derive(Clone)]
pub struct Change {
    /// The keys that lead from the definition to the value.
    pub path: Vec<String>,
    pub effect: Effect,
    pub span: Span,
}

#[derive(Clone, PartialEq)]
pub enum Effect {
    /// Sets it outright, to what this text stands for.
    Set(String),
    /// Adds to and removes from a set or list. Each element is text that stands for it, in order.
    /// `operands` are the places of the lists, which the span of a dotted key leaves out.
    Elements { operands: Vec<Span>, added: Vec<String>, removed: Vec<(String, Span)> },
    /// Makes it this value of an enum. What is done to the payload is listed apart.
    Choose(String),
    /// Any other edit.
    Edit,
}

impl Effect {
    fn removed(&self) -> &[(String, Span)] {
        match self {
            Self::Elements { removed, .. } => removed,
            Self::Set(_) | Self::Choose(_) | Self::Edit => &[],
        }
    }

    /// Whether it removes an element that `other` adds.
    fn undoes(&self, other: &Self) -> bool {
        let Self::Elements { added, .. } = other else { return false };
        self.removed().iter().any(|(element, _)| added.binary_search(element).is_ok())
    }
}

impl Change {
    pub fn set(path: Vec<String>, value: String, span: Span) -> Self {
        Self { path, effect: Effect::Set(value), span }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.path.starts_with(&other.path) || other.path.starts_with(&self.path)
    }

    /// Whether it leaves nothing of what was done before to the value at `path`.
    fn replaces(&self, path: &[String]) -> bool {
        match (&self.effect, path.strip_prefix(&self.path[..])) {
            (Effect::Set(_), Some(_)) => true,
            (Effect::Choose(key), Some(inside)) => inside.first() != Some(key),
            _ => false,
        }
    }

    fn agrees_with(&self, other: &Self) -> bool {
        match (&self.effect, &other.effect) {
            (Effect::Elements { .. }, Effect::Elements { .. }) => {
                !self.effect.undoes(&other.effect) && !other.effect.undoes(&self.effect)
            }
            (Effect::Choose(mine), Effect::Choose(theirs)) if self.path == other.path => {
                mine == theirs
            }
            (Effect::Elements { .. } | Effect::Choose(_), _)
                if self.path.len() < other.path.len() =>
            {
                true
            }
            (_, Effect::Elements { .. } | Effect::Choose(_)) => other.path.len() < self.path.len(),
            (Effect::Set(mine), Effect::Set(theirs)) => self.path == other.path && mine == theirs,
            _ => false,
        }
    }
}

/// `path` and one more key.
pub fn below(path: &[String], key: &str) -> Vec<String> {
    path.iter().cloned().chain([key.to_owned()]).collect::<Vec<_>>()
}

/// What an edit of a set or list does, where `identify` gives text that is equal for equal elements.
pub fn list_effect(edit: &Node<'_>, identify: &mut dyn FnMut(&Node<'_>) -> String) -> Effect {
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    for pair in edit.pairs() {
        match (pair.key(), &pair.value.kind) {
            ("remove", Kind::Array(elements)) => {
                removed.extend(elements.iter().map(|element| (identify(element), element.span)));
            }
            ("remove", _) => removed.push((pair.value.content(), pair.value.span)),
            _ => added.extend(pair.value.one_or_many().iter().map(&mut *identify)),
        }
    }
    added.compact_sort();
    let operands = edit.pairs().iter().map(|pair| pair.value.span).collect();
    Effect::Elements { operands, added, removed }
}

/// The name of a row, or of an enum's value, as it is declared or removed.
fn declared_name(element: &Node<'_>) -> String {
    match &element.get("id").or(element.get("name")).unwrap_or(element).kind {
        Kind::Str(text, _) => {
            canonical(text.split_once(": ").map_or(text, |(name, _)| name)).into_owned()
        }
        _ => element.content(),
    }
}

/// The elements among `changes` that are removed from a list, and that an unrelated pack has removed
/// already. Two packs that agree on this take one element out, though the list may have it twice.
pub fn agreed_removals(changes: &[Change], input: &Input) -> Vec<Span> {
    let mut agreed = Vec::new();
    for (position, later) in
        changes.iter().enumerate().filter(|(_, later)| !later.effect.removed().is_empty())
    {
        let mut done: HashMap<&str, usize> = HashMap::new();
        for earlier in &changes[..position] {
            if earlier.path == later.path && !input.inherits(later.span, earlier.span) {
                for (element, _) in earlier.effect.removed() {
                    *done.entry(element).or_default() += 1;
                }
            }
        }
        for (element, span) in later.effect.removed() {
            if let Some(count @ 1..) = done.get_mut(element.as_str()) {
                *count -= 1;
                agreed.push(*span);
            }
        }
    }
    agreed
}

/// What one key of a patch does, where it holds declarations and not typed values.
pub fn declaration_changes(pair: &Pair<'_>, changes: &mut Vec<Change>) {
    let (key, node) = (pair.key(), &pair.value);
    let mut set = |path: &[&str], node: &Node<'_>, span| {
        changes.push(Change::set(
            path.iter().map(|key| (*key).to_owned()).collect::<Vec<_>>(),
            node.content(),
            span,
        ));
    };
    let is_edit = ["add", "prepend", "remove"].iter().any(|key| node.get(key).is_some());
    if key == "fields" {
        for field in node.pairs() {
            if field.value.pairs().is_empty() {
                set(&[key, field.key(), "type"], &field.value, field.whole_span());
            } else if field.value.get("remove").is_some() {
                set(&[key, field.key()], &field.value, field.whole_span());
            } else {
                field.value.pairs().iter().for_each(|part| {
                    set(&[key, field.key(), part.key()], &part.value, part.whole_span())
                });
            }
        }
    } else if is_edit {
        for row in node.pairs().iter().flat_map(|edit| edit.value.one_or_many()) {
            if row.get("id").or(row.get("name")).is_some() {
                set(&[key, &format!("{:?}", declared_name(row))], row, row.span);
            }
        }
        changes.push(Change {
            path: vec![key.to_owned()],
            effect: list_effect(node, &mut declared_name),
            span: pair.whole_span(),
        });
    } else {
        set(&[key], node, pair.whole_span());
    }
}

/// Reports the conflicts among `changes` to the definition `name`, which are in the order of their
/// packs. Gives the places of those that follow an unrelated change to the same value.
pub fn settle(name: &str, changes: &[Change], input: &Input, report: &mut Report) -> Vec<Span> {
    let is_overruled = |change: &Change, path: &[String]| {
        changes.iter().any(|later| later.replaces(path) && input.inherits(later.span, change.span))
    };
    let (mut contested, mut last_reported) = (Vec::new(), None::<&Change>);
    for (position, later) in changes.iter().enumerate() {
        // A choice of an enum's value comes just before the changes to its payload, and speaks for them.
        if last_reported.is_some_and(|choice| {
            matches!(choice.effect, Effect::Choose(_))
                && choice.span.file == later.span.file
                && later.path.starts_with(&choice.path)
        }) {
            continue;
        }
        for earlier in changes[..position].iter().filter(|earlier| earlier.overlaps(later)) {
            if input.layer(earlier.span) == input.layer(later.span)
                || input.inherits(later.span, earlier.span)
            {
                continue;
            }
            contested.push(later.span);
            if let Effect::Elements { operands, .. } = &later.effect {
                contested.extend(operands);
            }
            let path =
                if earlier.path.len() > later.path.len() { &earlier.path } else { &later.path };
            if !earlier.agrees_with(later)
                && !is_overruled(earlier, path)
                && !is_overruled(later, path)
            {
                last_reported = Some(later);
                let value =
                    path.iter().fold(name.to_owned(), |value, key| format!("{value}.{key}"));
                if input.conflicts == Conflicts::LaterWins {
                    overrule(&value, later.span, earlier.span, report);
                    break;
                }
                report
                    .add(
                        Code::PatchConflict,
                        later.span,
                        format!("two extended packs both change `{value}`"),
                    )
                    .related(earlier.span, "the other change")
                    .help(match input.first_mod {
                        Some(_) => {
                            "leave one of the two mods out, unless the game can load them in order"
                        }
                        None => "set it outright in a patch of the pack that extends both",
                    });
                break;
            }
        }
    }
    contested
}

/// Tells that of two mods that disagree about `name`, the `later` has the last word.
pub fn overrule(name: &str, later: Span, earlier: Span, report: &mut Report) {
    report
        .add(Code::Overruled, later, format!("two mods disagree about `{name}`"))
        .label("this comes later, and has the last word")
        .related(earlier, "the earlier mod");
}

/// Whether `span` lies within one of the `contested` changes. An edit there may find its work done.
pub fn is_contested(span: Span, contested: &[Span]) -> bool {
    contested
        .iter()
        .any(|outer| outer.file == span.file && outer.start <= span.start && span.end <= outer.end)
}
