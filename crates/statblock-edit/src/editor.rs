//! The smallest edits that give keys new values.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::punctuate::{Pending, punctuate};
use super::{Data, Document, Home, Literal, Node, Part, Splice, toml_key, toml_path};

/// The longest line that holds a whole array.
const LINE_WIDTH: usize = 100;

/// `key = value` for a line of its own, with a long array on several.
pub fn statement(key: &str, value: &Literal) -> String {
    let line = format!("{key} = {value}");
    if line.chars().count() <= LINE_WIDTH || value.elements().len() < 2 {
        return line;
    }
    let elements: String = value.elements().iter().map(|item| format!("  {item},\n")).collect();
    format!("{key} = [\n{elements}]")
}

/// The line ends that leave an empty line between `text` and what is added to it.
pub fn blank_line_after(text: &str) -> &'static str {
    let line_ends = text.len() - text.trim_end_matches('\n').len();
    if text.is_empty() { "" } else { &"\n\n"[line_ends.min(2)..] }
}

/// Collects the edits of one file, each with a [cause](Self::because) of type `C`.
///
/// Edits see the file as it was parsed, so no value may be edited twice.
pub struct Editor<'a, C = ()> {
    cause: C,
    /// New sections for the end of the file.
    appended: Vec<(String, C)>,
    document: &'a Document<'a>,
    splices: Vec<Splice<C>>,
    /// Items to add and remove, by block. Commas are settled once all are known.
    pending: BTreeMap<usize, Pending<C>>,
    /// The lines to go under new headers, by the range of the header's path.
    headers: BTreeMap<(usize, usize), Vec<(String, C)>>,
}

/// What becomes of an array, one element at a time.
enum Turn<'a> {
    Update(usize, &'a Literal),
    Remove(usize),
    InsertBefore(usize, &'a Literal),
}

impl<'a, C: Copy + Default> Editor<'a, C> {
    /// An editor that has changed nothing.
    pub fn new(document: &'a Document<'a>) -> Self {
        let (cause, appended, splices, pending, headers) = Default::default();
        Self { cause, appended, document, splices, pending, headers }
    }

    /// Names the cause of the edits that follow, which [`Spliced::trace`](super::Spliced::trace)
    /// gives back.
    pub fn because(&mut self, cause: C) -> &mut Self {
        self.cause = cause;
        self
    }

    /// Gives `table` this value under `name`, as it is spelled there. The parts of an old value
    /// that stay keep their text.
    pub fn set(&mut self, table: &Node, name: &str, value: &Literal) {
        self.put(table, name, Some(value), self.cause);
    }

    /// Takes `name`, as it is spelled there, out of `table`.
    pub fn unset(&mut self, table: &Node, name: &str) {
        self.put(table, name, None, self.cause);
    }

    /// As [`unset`](Self::unset), but the comments on the value's lines and right above them go too.
    pub fn erase(&mut self, table: &Node, name: &str) {
        let Some((_, node)) = table.get_exact(name) else { return };
        self.remove(node, self.cause);
        for part in &node.parts {
            let (Part::Item { block, .. } | Part::Section(block)) = *part;
            let position =
                if let Part::Item { position, .. } = *part { Some(position) } else { None };
            self.pending.entry(block).or_default().erase_comments(position);
        }
    }

    /// Adds an element to the array that `table` has under a canonical key. If there is none, it is
    /// made, and starts with any single value that is there.
    pub fn push(&mut self, table: &Node, key: &str, element: Literal) {
        let (name, mut elements) = match table.get(key).map(|(name, old)| (name, old.literal())) {
            Some((name, Literal::List(elements))) => (name, elements),
            Some((name, single)) => (name, vec![single]),
            None => (key, Vec::new()),
        };
        elements.push(element);
        self.set(table, name, &Literal::List(elements));
    }

    /// Adds a new table at `path`: under a header at the end of the file, unless an inline table
    /// on the path has to hold it.
    pub fn append(&mut self, path: &[&str], pairs: &[(String, Literal)]) {
        let (mut node, mut spelled) = (&self.document.root, path.to_vec());
        let mut known = 0;
        while let Some((name, inner)) = path.get(known).and_then(|key| node.get(key)) {
            (node, spelled[known]) = (inner, name);
            known += 1;
        }
        if let (true, [name, below @ ..]) = (node.is_inline(), &path[known..]) {
            let nest = |inner, name: &&str| Literal::Table(vec![((*name).to_owned(), inner)]);
            let value = below.iter().rfold(Literal::Table(pairs.to_vec()), nest);
            return self.set(node, name, &value);
        }
        let lines = pairs.iter().map(|(name, value)| statement(&toml_key(name), value) + "\n");
        let section = format!("[{}]\n{}", toml_path(&spelled), lines.collect::<String>());
        self.appended.push((section, self.cause));
    }

    /// Puts `text` in place of some bytes, which no other edit may touch.
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.splices.push(Splice { range, text: text.into(), cause: self.cause });
    }

    fn put(&mut self, table: &Node, name: &str, value: Option<&Literal>, cause: C) {
        let Data::Table(pairs, home) = &table.data else { return };
        if let Some(old) = pairs.get(name) {
            if value.is_some_and(|value| self.update(old, value, cause)) {
                return;
            }
            self.remove(old, cause);
        }
        let Some(value) = value else { return };
        let (key, blocks) = (toml_key(name), &self.document.blocks);
        let (block, position, key) = match home {
            Home::Block(block) => (*block, blocks[*block].items.len(), key),
            Home::Dotted(prefix) => {
                let last = table.parts.iter().rev().find_map(|part| match *part {
                    Part::Item { block, position } => Some((block, position)),
                    Part::Section(_) => None,
                });
                let (block, position) = last.expect("a dotted key is part of an item");
                (block, position + 1, format!("{}.{key}", &self.document.text[prefix.clone()]))
            }
            Home::Implied(path) => {
                let lines = self.headers.entry((path.start, path.end)).or_default();
                return lines.push((statement(&key, value) + "\n", cause));
            }
        };
        let is_line = blocks[block].close.is_none();
        let text = if is_line { statement(&key, value) } else { format!("{key} = {value}") };
        self.pending.entry(block).or_default().insert(position, text, cause);
    }

    /// Changes `node` where it stands, unless its layout can't hold `value`.
    fn update(&mut self, node: &Node, value: &Literal, cause: C) -> bool {
        match (&node.data, value) {
            (Data::Scalar(old), _) if old == value => {}
            (Data::Table(old, home), Literal::Table(new))
                if !new.is_empty() || matches!(home, Home::Block(_)) =>
            {
                let kept: HashMap<&str, &Literal> =
                    new.iter().map(|(name, value)| (name.as_str(), value)).collect();
                for name in old.keys().filter(|name| !kept.contains_key(name.as_str())) {
                    self.put(node, name, None, cause);
                }
                new.iter().for_each(|(name, value)| self.put(node, name, Some(value), cause));
            }
            (Data::Array(old, block), Literal::List(new)) => {
                for turn in align(old, new) {
                    match turn {
                        Turn::Update(at, value) => _ = self.update(&old[at], value, cause),
                        Turn::Remove(at) => self.remove(&old[at], cause),
                        Turn::InsertBefore(at, value) => {
                            self.pending.entry(*block).or_default().insert(
                                at,
                                value.to_string(),
                                cause,
                            );
                        }
                    }
                }
            }
            (Data::Sections(old), Literal::List(new))
                if !new.is_empty() && new.iter().all(|item| matches!(item, Literal::Table(_))) =>
            {
                for turn in align(old, new) {
                    match turn {
                        Turn::Update(at, value) => _ = self.update(&old[at], value, cause),
                        Turn::Remove(at) => self.remove(&old[at], cause),
                        Turn::InsertBefore(at, value) => self.add_section(old, at, value, cause),
                    }
                }
            }
            _ => {
                let Some(range) = node.inline.clone() else { return false };
                self.splices.push(Splice { range, text: value.to_string(), cause });
            }
        }
        true
    }

    fn remove(&mut self, node: &Node, cause: C) {
        for part in &node.parts {
            match *part {
                Part::Item { block, position } => {
                    self.pending.entry(block).or_default().remove(position, cause);
                }
                Part::Section(block) => self.pending.entry(block).or_default().remove_all(cause),
            }
        }
    }

    /// Adds a `[[header]]` and its lines before `elements[at]`, or after them all.
    fn add_section(&mut self, elements: &[Node], at: usize, value: &Literal, cause: C) {
        let document = self.document;
        let Part::Section(first) = elements[0].parts[0] else { return };
        let header = &document.text[document.blocks[first].open.clone()];
        let lines = value.pairs().iter().map(|(name, value)| statement(&toml_key(name), value));
        let lines: String = lines.map(|line| line + "\n").collect();
        match at.checked_sub(1).and_then(|before| elements[before].parts.last()) {
            Some(&Part::Section(block)) => {
                let text = format!("\n{header}\n{lines}");
                self.pending.entry(block).or_default().follow(text, cause);
            }
            _ => {
                let start = document.line_start(document.blocks[first].open.start);
                let text = format!("{header}\n{lines}\n");
                self.splices.push(Splice { range: start..start, text, cause });
            }
        }
    }

    /// All the edits, as offsets in the text that was parsed.
    pub fn finish(self) -> Vec<Splice<C>> {
        let Self { document, splices, pending, headers, appended, .. } = self;
        // Of the splices at one place, those that end a section come before those that start one.
        let mut all = Vec::new();
        for (block, pending) in pending {
            punctuate(document, block, pending, &mut all);
        }
        for ((start, end), lines) in headers {
            let at = document.line_start(start);
            let header = (format!("[{}]\n", &document.text[start..end]), lines[0].1);
            let blank = ("\n".to_owned(), header.1);
            let pieces = [header].into_iter().chain(lines).chain([blank]);
            all.extend(pieces.map(|(text, cause)| Splice { range: at..at, text, cause }));
        }
        all.extend(splices);
        let end = document.text.len();
        // A line that was added to the last section ends as the file did.
        let mut gap = blank_line_after(document.text);
        for (section, cause) in appended {
            all.push(Splice { range: end..end, text: format!("{gap}{section}"), cause });
            gap = "\n";
        }
        all
    }
}

/// Keeps the elements that stay in order, and pairs those that go with those that come.
fn align<'a>(old: &[Node], new: &'a [Literal]) -> Vec<Turn<'a>> {
    let old: Vec<Literal> = old.iter().map(Node::literal).collect();
    // How often each value is still to come, in the old array and in the new.
    let mut left: HashMap<&Literal, (usize, usize)> = HashMap::new();
    old.iter().for_each(|value| left.entry(value).or_default().0 += 1);
    new.iter().for_each(|value| left.entry(value).or_default().1 += 1);
    let (mut turns, mut from, mut to) = (Vec::new(), 0, 0);
    loop {
        let goes = |value| left[value].0 > left[value].1;
        let comes = |value| left[value].1 > left[value].0;
        let (takes_old, takes_new) = match (old.get(from), new.get(to)) {
            (None, None) => return turns,
            (Some(old), Some(new)) if old == new || (goes(old) && comes(new)) => (true, true),
            (None, Some(_)) => (false, true),
            (Some(_), Some(new)) if comes(new) => (false, true),
            (Some(_), _) => (true, false),
        };
        turns.push(match (takes_old, takes_new) {
            (true, true) => Turn::Update(from, &new[to]),
            (true, false) => Turn::Remove(from),
            (false, _) => Turn::InsertBefore(from, &new[to]),
        });
        if takes_old {
            left.entry(&old[from]).or_default().0 -= 1;
            from += 1;
        }
        if takes_new {
            left.entry(&new[to]).or_default().1 -= 1;
            to += 1;
        }
    }
}
