//! Adding and removing a block's items, with their commas and line ends. Comments stay unless they
//! are erased.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Block, Document, Item, Splice};

/// What is to happen to one block.
pub struct Pending<C> {
    removed: BTreeMap<usize, C>,
    /// New items, by the position of the old item that they go before.
    inserted: BTreeMap<usize, Vec<(String, C)>>,
    /// Why a section goes, header and all.
    dropped: Option<C>,
    /// The items, or with `None` the section, whose comments go with them.
    erased: BTreeSet<Option<usize>>,
    /// New sections, to come after this one.
    followers: Vec<(String, C)>,
}

impl<C> Default for Pending<C> {
    fn default() -> Self {
        let (removed, inserted, erased) = Default::default();
        Self { removed, inserted, erased, dropped: None, followers: Vec::new() }
    }
}

impl<C> Pending<C> {
    pub fn insert(&mut self, position: usize, text: String, cause: C) {
        self.inserted.entry(position).or_default().push((text, cause));
    }

    pub fn remove(&mut self, position: usize, cause: C) {
        self.removed.insert(position, cause);
    }

    pub fn remove_all(&mut self, cause: C) {
        self.dropped = Some(cause);
    }

    pub fn erase_comments(&mut self, position: Option<usize>) {
        self.erased.insert(position);
    }

    pub fn follow(&mut self, section: String, cause: C) {
        self.followers.push((section, cause));
    }
}

/// Adds the splices for `pending` to `splices`.
pub fn punctuate<C: Copy>(
    document: &Document,
    position: usize,
    pending: Pending<C>,
    splices: &mut Vec<Splice<C>>,
) {
    let block = &document.blocks[position];
    let earlier = &document.blocks[..position];
    let mut writer = Writer { document, block, earlier, splices };
    let has_own_line = |item: &Item| {
        document.indent(item.range.start).is_some()
            && item.comma.is_none_or(|comma| comma == item.range.end)
    };
    match block.close {
        None => writer.lines(pending),
        Some(close)
            if !block.items.is_empty()
                && document.indent(close).is_some()
                && block.items.iter().all(has_own_line) =>
        {
            writer.lines(pending);
        }
        Some(close) => writer.run_on(&pending, close),
    }
}

struct Writer<'a, C> {
    document: &'a Document<'a>,
    block: &'a Block,
    /// The blocks that open before it.
    earlier: &'a [Block],
    splices: &'a mut Vec<Splice<C>>,
}

impl<C: Copy> Writer<'_, C> {
    fn splice(&mut self, range: Range<usize>, text: impl Into<String>, cause: C) {
        self.splices.push(Splice { range, text: text.into(), cause });
    }

    /// Edits a block that has each item on lines of its own.
    fn lines(&mut self, pending: Pending<C>) {
        let Self { document, block, .. } = *self;
        let comma = if block.close.is_some() { "," } else { "" };
        let end_of = |count: usize| match count.checked_sub(1) {
            Some(last) => block.items[last].range.end,
            None => block.open.end,
        };
        for (position, texts) in pending.inserted {
            let before = position.checked_sub(1).filter(|at| !pending.removed.contains_key(at));
            if before.is_some_and(|before| block.items[before].comma.is_none()) {
                self.splice(end_of(position)..end_of(position), comma, texts[0].1);
            }
            let model = block.items.get(position.saturating_sub(1));
            let indent = model.and_then(|item| document.indent(item.range.start)).unwrap_or("");
            for (text, cause) in texts {
                self.add_line(end_of(position), &format!("{indent}{text}{comma}"), cause);
            }
        }
        let end = end_of(block.items.len());
        for (section, cause) in pending.followers {
            self.add_line(end, section.trim_end_matches('\n'), cause);
        }
        let is_erased = pending.erased.contains(&None);
        for (position, item) in block.items.iter().enumerate().filter(|_| !is_erased) {
            let Some(cause) = pending.removed.get(&position).copied().or(pending.dropped) else {
                continue;
            };
            let end = item.comma.map_or(item.range.end, |comma| comma + 1);
            if pending.erased.contains(&Some(position)) {
                let start = self.comments_above(item.range.start, end_of(position));
                self.splice(start..document.next_line(end), "", cause);
            } else {
                self.remove_line(item.range.start..end, cause);
            }
        }
        if let Some(cause) = pending.dropped {
            let (mut start, mut next) =
                (document.line_start(block.open.start), document.next_line(end));
            if is_erased {
                let section = self.earlier.iter().rfind(|block| block.close.is_none());
                let floor = section.map_or(0, |section| {
                    section.items.last().map_or(section.open.end, |item| item.range.end)
                });
                (start, next) = (self.comments_above(start, floor), self.comments_below(next));
                self.splice(start..next, "", cause);
            } else {
                self.remove_line(block.open.clone(), cause);
            }
            // The empty line that set the section apart goes too.
            if document.text[..start].ends_with("\n\n") {
                self.splice(start - 1..start, "", cause);
            } else if start == 0 && document.text[next..].starts_with('\n') {
                self.splice(next..next + 1, "", cause);
            }
        }
    }

    /// Where the lines of comment start that are right above `offset`, and not before `floor`.
    /// A directive such as `#:schema` is for the whole file.
    fn comments_above(&self, offset: usize, floor: usize) -> usize {
        let mut start = self.document.line_start(offset);
        while let Some(above) = start.checked_sub(1).map(|end| self.document.line_start(end))
            && let line = self.document.text[above..start].trim_start()
            && (above >= floor && line.starts_with('#') && !line.starts_with("#:"))
        {
            start = above;
        }
        start
    }

    /// Where the lines of comment from `start` end, unless they are right above something else.
    fn comments_below(&self, start: usize) -> usize {
        let mut lines = self.document.text[start..].split_inclusive('\n').peekable();
        let comments =
            std::iter::from_fn(|| lines.next_if(|line| line.trim_start().starts_with('#')));
        let length: usize = comments.map(str::len).sum();
        if lines.next().is_none_or(|line| line.trim().is_empty()) { start + length } else { start }
    }

    /// Adds a line after the one with `offset`, which may lack its line end.
    fn add_line(&mut self, offset: usize, line: &str, cause: C) {
        let at = self.document.next_line(offset);
        let is_ended = self.document.text[..at].ends_with('\n');
        self.splice(
            at..at,
            if is_ended { format!("{line}\n") } else { format!("\n{line}") },
            cause,
        );
    }

    fn remove_line(&mut self, range: Range<usize>, cause: C) {
        let next = self.document.next_line(range.end);
        match self.document.text[range.end..next].find('#') {
            Some(comment) => self.splice(range.start..range.end + comment, "", cause),
            None => self.splice(self.document.line_start(range.start)..next, "", cause),
        }
    }

    /// Edits a block whose items share lines, by writing anew what is between those that stay.
    fn run_on(&mut self, pending: &Pending<C>, close: usize) {
        let count = self.block.items.len();
        let mut first = 0;
        for next in (0..=count).filter(|position| !pending.removed.contains_key(position)) {
            let new: Vec<_> =
                pending.inserted.range(first..=next).flat_map(|(_, new)| new).collect();
            if let Some(&cause) =
                new.first().map(|(_, cause)| cause).or(pending.removed.get(&first))
            {
                self.rewrite_gap(first..next, &new, close, cause);
            }
            first = next + 1;
        }
    }

    /// Puts `new` in place of the items at `gone`, and of the punctuation around them.
    fn rewrite_gap(&mut self, gone: Range<usize>, new: &[&(String, C)], close: usize, cause: C) {
        let Self { document, block, .. } = *self;
        let (text, items) = (document.text, &block.items);
        let before = |position: usize| position.checked_sub(1).map(|before| &items[before]);
        let gap = |position: usize| {
            before(position).map_or(block.open.end, |item| item.range.end)
                ..items.get(position).map_or(close, |item| item.range.start)
        };
        let spacing = |position: usize| match before(position).and_then(|item| item.comma) {
            Some(comma) => {
                [&text[gap(position).start..comma], &text[comma + 1..gap(position).end]].concat()
            }
            None => text[gap(position)].to_owned(),
        };
        let spacings: Vec<String> = (gone.start..=gone.end).map(spacing).collect();
        let mut breaks: String = spacings.iter().filter(|gap| gap.contains('#')).cloned().collect();
        if breaks.is_empty() {
            breaks.extend(spacings.iter().rfind(|gap| gap.contains('\n')).cloned());
        }
        let or_breaks =
            |spaces: &str| if breaks.is_empty() { spaces.to_owned() } else { breaks.clone() };
        let is_braced = text[block.open.clone()] == *"{";
        let is_padded = if items.is_empty() { is_braced } else { gap(0).len() == 1 };
        let padding = if is_padded { " " } else { "" };
        let (opening, closing) = match (gone.start > 0, gone.end < items.len()) {
            (true, true) => (", ".to_owned(), format!(",{}", or_breaks(" "))),
            (true, false) => (", ".to_owned(), or_breaks(padding)),
            (false, true) if new.is_empty() => (String::new(), or_breaks(padding)),
            (false, true) => (or_breaks(padding), ", ".to_owned()),
            (false, false) if new.is_empty() => (String::new(), or_breaks("")),
            (false, false) => (padding.to_owned(), or_breaks(padding)),
        };
        let (start, end) = (gap(gone.start).start, gap(gone.end).end);
        self.splice(start..end, "", cause);
        for (position, (text, cause)) in new.iter().enumerate() {
            self.splice(
                end..end,
                format!("{}{text}", if position == 0 { &opening } else { ", " }),
                *cause,
            );
        }
        self.splice(end..end, closing, cause);
    }
}
