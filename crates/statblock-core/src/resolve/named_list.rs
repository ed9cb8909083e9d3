//! Lists that a patch may replace or edit by name: an enum's values and a rule's rows.

use super::conflict::is_contested;
use super::form::Form;
use crate::diagnostic::{Code, Report};
use crate::name::canonical;
use crate::source::Span;
use crate::syntax::{Kind, Node};

/// How to edit one kind of list.
pub struct NamedList<'c> {
    /// What errors call an element, like "value".
    pub noun: &'static str,
    /// The canonical name of an element, if it has one.
    pub name: fn(&Node<'_>) -> Option<String>,
    /// Whether an added element takes the place of one with its name, or is a repeat.
    pub add_replaces: bool,
    /// The edits that may find their work done.
    pub contested: &'c [Span],
}

/// A list after its edits.
#[derive(Default)]
pub struct Edited<'a> {
    pub elements: Vec<&'a Node<'a>>,
    /// The names that were dropped, and where.
    pub removed: Vec<(String, Span)>,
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
            list.removed.extend(
                list.elements.iter().filter_map(|old| Some(((self.name)(old)?, version.span))),
            );
            list.elements = elements.iter().collect::<Vec<_>>();
        }
        Some(list)
    }

    fn edit<'a>(
        &self,
        list: &mut Edited<'a>,
        edit: &'a Node<'a>,
        report: &mut Report,
    ) -> Option<()> {
        let form = Form::read("an edit of a list", edit, &["add", "prepend", "remove"], report);
        let mut names: Vec<Option<String>> =
            list.elements.iter().map(|element| (self.name)(element)).collect();
        let part = |key, report: &mut Report| {
            form.get(key).map_or(Some(&[][..]), |node| node.expect_array("a list", report))
        };
        for node in part("remove", report)? {
            let name = canonical(node.expect_str("a name", report)?).into_owned();
            if let Some(position) = names.iter().position(|known| known.as_ref() == Some(&name)) {
                names.remove(position);
                list.elements.remove(position);
                list.removed.push((name, node.span));
            } else if !is_contested(node.span, self.contested) {
                let message = format!("there is no {} `{name}` to remove", self.noun);
                report.unknown(
                    Code::InvalidEdit,
                    (&name, node.span),
                    message,
                    names.iter().flatten().map(String::as_str),
                );
            }
        }
        let (front, back) = (part("prepend", report)?, part("add", report)?);
        let mut prepended = 0;
        for (count, node) in front.iter().chain(back).enumerate() {
            let name = (self.name)(node);
            let known = name.as_ref().and_then(|_| names.iter().position(|known| *known == name));
            match known.filter(|_| self.add_replaces || is_contested(node.span, self.contested)) {
                Some(position) => list.elements[position] = node,
                None => {
                    let position = if count < front.len() { prepended } else { names.len() };
                    prepended += 1;
                    names.insert(position, name);
                    list.elements.insert(position, node);
                }
            }
        }
        (!form.is_damaged()).then_some(())
    }
}
