//! Lists that a patch may replace or edit by name: an enum's values and a rule's rows.

use std::collections::HashMap;

use super::conflict::is_contested;
use super::form::Form;
use super::lookup;
use super::names::former_keys_in;
use crate::diagnostic::{Code, Report};
use crate::name::canonical;
use crate::sort::CompactSort;
use crate::source::Span;
use crate::syntax::{Kind, Node, keys};

/// The longest list in which a misspelt name is looked for.
const SUGGESTED: usize = 1_000;

/// How to edit one kind of list.
pub struct NamedList<'c> {
    /// What errors call an element, like "value".
    pub noun: &'static str,
    /// The canonical name of an element, if it has one, and its place.
    pub name: fn(&Node<'_>) -> Option<(String, Span)>,
    /// Whether an added element takes the place of one with its name, or is a repeat.
    pub add_replaces: bool,
    /// The edits that may find their work done.
    pub contested: &'c [Span],
}

/// A list after its edits.
#[derive(Default)]
pub struct Edited<'a> {
    pub elements: Vec<&'a Node<'a>>,
    /// The names that were dropped, where they were declared, and where dropped.
    pub removed: Vec<(String, Span, Span)>,
}

impl NamedList<'_> {
    /// Applies each of `versions` in turn: a whole list, or an edit of the one before.
    pub fn apply<'a>(&self, versions: &[&'a Node<'a>], report: &mut Report) -> Option<Edited<'a>> {
        let mut list = Edited::default();
        for (position, version) in versions.iter().enumerate() {
            if position > 0 && matches!(version.kind, Kind::Table(_)) {
                self.edit(&mut list, version, report)?;
                continue;
            }
            let elements = version.expect_array(&format!("a list of {}s", self.noun), report)?;
            let old = list.elements.iter().filter_map(|old| (self.name)(old));
            list.removed.extend(old.map(|(name, declared)| (name, declared, version.span)));
            list.elements = elements.iter().collect();
        }
        Some(list)
    }

    fn edit<'a>(
        &self,
        list: &mut Edited<'a>,
        edit: &'a Node<'a>,
        report: &mut Report,
    ) -> Option<()> {
        let form = Form::of(&keys::NAMED_LIST_EDIT, edit, report);
        let [remove, front, back] = ["remove", "prepend", "add"].map(|key| {
            form.get(key).map_or(Some(&[][..]), |node| node.expect_array("a list", report))
        });
        let (remove, front, back) = (remove?, front?, back?);

        // A place for each element that is or may come, so that nothing has to move.
        let mut slots: Vec<Option<&Node<'_>>> = vec![None; front.len()];
        slots.extend(list.elements.iter().copied().map(Some));
        let mut known: HashMap<String, (usize, Span)> = HashMap::new();
        let mut former = HashMap::new();
        for (slot, element) in (front.len()..).zip(&list.elements) {
            if let Some((name, declared)) = (self.name)(element) {
                former.extend(
                    former_keys_in(element).map(|key| (key.into_owned(), (name.clone(), declared))),
                );
                known.entry(name).or_insert((slot, declared));
            }
        }
        for node in remove {
            let mut name = canonical(node.expect_str("a name", report)?).into_owned();
            if !known.contains_key(&name)
                && let Some((present, declared)) = former.get(&name)
            {
                lookup::warn_if_former(&name, node.span, (present, *declared), report);
                name.clone_from(present);
            }
            if let Some((slot, declared)) = known.remove(&name) {
                slots[slot] = None;
                report.meanings.name(node.span, declared);
                list.removed.push((name, declared, node.span));
            } else if !is_contested(node.span, self.contested) {
                let message = format!("there is no {} `{name}` to remove", self.noun);
                let mut choices: Vec<_> = known
                    .iter()
                    .take(SUGGESTED)
                    .map(|(name, (slot, _))| (slot, name.as_str()))
                    .collect();
                choices.compact_sort();
                let choices =
                    choices.into_iter().map(|(_, name)| name).filter(|_| known.len() <= SUGGESTED);
                report.unknown(Code::InvalidEdit, (&name, node.span), message, choices);
            }
        }
        for (count, node) in front.iter().chain(back).enumerate() {
            let name = (self.name)(node);
            let replaces = self.add_replaces || is_contested(node.span, self.contested);
            let slot = match name.as_ref().and_then(|(name, span)| Some((known.get(name)?, span))) {
                Some((&(slot, declared), &span)) if replaces => {
                    report.meanings.name(span, declared);
                    slot
                }
                _ if count < front.len() => count,
                _ => {
                    slots.push(None);
                    slots.len() - 1
                }
            };
            slots[slot] = Some(node);
            if let Some((name, declared)) = name {
                known.entry(name).or_insert((slot, declared));
            }
        }
        list.elements = slots.into_iter().flatten().collect();
        (!form.is_damaged()).then_some(())
    }
}
