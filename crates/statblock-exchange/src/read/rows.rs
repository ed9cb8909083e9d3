//! Where the rows are in a tree.

use std::cmp::Reverse;

use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::source::Span;
use statblock_core::text::counted;

use super::{KEY, Shaped, is_named};
use crate::cell::{argument, quote};
use crate::tree::{Kind, Node};

/// How many paths an error lists.
const LISTED: usize = 8;
/// The path of a file's whole value.
const ROOT: &str = ".";

/// The value for one entry, and what names it from outside.
pub struct Found {
    pub name: Name,
    pub node: Node,
}

pub enum Name {
    /// It is an element of a list.
    None,
    /// The key that an object has it under.
    Key(Node),
    /// The name of the file that it fills.
    File(Node),
}

/// Whether `node` is a list of objects, or has only objects under its keys.
pub fn holds_rows(node: &Node) -> bool {
    let node = node.unnamed();
    (node.is_list() || node.is_object()) && node.parts().all(|part| part.unnamed().is_object())
}

/// `node` without the names of types around it.
pub fn unnamed(node: Node) -> Node {
    if let Kind::Named(_, inner) = node.kind { unnamed(*inner) } else { node }
}

/// The elements of a list, or the members of an object.
pub fn split(node: Node) -> Vec<Found> {
    match unnamed(node).kind {
        Kind::List(elements) => {
            elements.into_iter().map(|node| Found { name: Name::None, node }).collect()
        }
        Kind::Object(members) => members
            .into_iter()
            .map(|member| Found { name: Name::Key(member.key()), node: member.value })
            .collect(),
        _ => Vec::new(),
    }
}

/// What the value at the top of a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    Rows,
    /// An object whose member at this position holds the rows.
    Wrapped(usize),
    Entry,
}

impl Holding {
    /// `is_field` tells the names that an entry of `table` is known to have.
    pub fn of(root: &Node, table: &str, is_field: &dyn Fn(&str) -> bool) -> Self {
        let members = root.unnamed().members();
        let wrapper = members.iter().position(|member| {
            let (name, value) = (&member.name, member.value.unnamed());
            let is_free = value.is_list() && !is_field(name);
            holds_rows(value)
                && ((is_named(name, table)
                    && (is_free || value.parts().next().is_some() || !is_field(name)))
                    || (is_free && (members.len() == 1 || is_named(name, &format!("{table}s")))))
        });
        let fields = members.iter().filter(|member| is_field(&member.name)).count();
        match wrapper {
            Some(position) => Self::Wrapped(position),
            None if root.unnamed().is_list()
                || (holds_rows(root) && fields * 2 < members.len().max(1)) =>
            {
                Self::Rows
            }
            None => Self::Entry,
        }
    }
}

/// Whether an object seems to be a whole database, and no entry: it has no key and no known field, and
/// is nearly all rows.
pub fn seems_container(root: &Node, is_field: &dyn Fn(&str) -> bool) -> bool {
    let root = root.unnamed();
    let is_telling =
        |name: &str| is_field(name) || [KEY, "id", "name"].iter().any(|own| is_named(name, own));
    let mut paths = Vec::new();
    find_rows(root, &mut Vec::new(), &mut paths);
    let scalars = root.parts().filter(|part| part.scalar().is_some()).count();
    !root.members().iter().any(|member| is_telling(&member.name))
        && paths.iter().any(|(_, count)| *count > 1 || scalars == 0)
        && scalars * 3 <= root.size()
}

/// The value at the end of a dotted `path`, whose steps are names or positions from 0.
pub fn descend<'n>(root: &'n Node, path: &str) -> Shaped<&'n Node> {
    fn step<'n>(node: &'n Node, path: &str) -> Option<&'n Node> {
        let node = node.unnamed();
        let child = |name: &str| {
            node.get(name).or_else(|| node.elements().get(name.parse::<usize>().ok()?))
        };
        // A name may have dots of its own.
        let mut splits = path.match_indices('.').map(|(at, _)| (&path[..at], &path[at + 1..]));
        child(path).or_else(|| splits.find_map(|(first, rest)| step(child(first)?, rest)))
    }
    let found = if path == ROOT { Some(root) } else { step(root, path) };
    let found = found.filter(|node| node.unnamed().is_list() || node.unnamed().is_object());
    found.ok_or_else(|| no_rows(root, &format!("there are no rows at {}", quote(path))))
}

fn find_rows(node: &Node, path: &mut Vec<String>, found: &mut Vec<(String, usize)>) {
    let node = node.unnamed();
    let count = node.parts().count();
    if holds_rows(node) && count > usize::from(node.is_object()) {
        found.push((if path.is_empty() { ROOT.to_owned() } else { path.join(".") }, count));
    }
    let numbers = (0..node.elements().len()).map(|at| at.to_string());
    let names = numbers.chain(node.members().iter().map(|member| member.name.clone()));
    for (name, part) in names.zip(node.parts()).filter(|(_, part)| part.scalar().is_none()) {
        path.push(name);
        find_rows(part, path, found);
        path.pop();
    }
}

/// The fault of a file whose rows are not where they were looked for. It lists the paths that hold some.
pub fn no_rows(root: &Node, message: &str) -> Box<Diagnostic> {
    let mut paths = Vec::new();
    find_rows(root, &mut Vec::new(), &mut paths);
    paths.sort_by_key(|(_, count)| Reverse(*count));
    let mut fault =
        Diagnostic::new(Code::Sheet, Span { end: root.span.start, ..root.span }, message);
    for (path, count) in paths.iter().take(LISTED) {
        fault.note(format!("`--rows {}` has {}", argument(path), counted(*count, "row")));
    }
    if root.unnamed().is_object() && !holds_rows(root) {
        fault.note(format!("`--rows {ROOT}` takes the whole file as one entry"));
    }
    fault.into()
}
