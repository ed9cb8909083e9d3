//! The key or value that is being typed.

use std::collections::HashSet;
use std::ops::Range;

use statblock_core::model::Model;
use statblock_syntax::outline::{Outline, Role, Step, section_around};

use super::place::Place;

/// A name that no pack has. It is put at the cursor, so that there is a word to find even where
/// nothing has been typed.
pub const MARK: &str = "zzcursorzz";

/// A key or a scalar.
#[derive(Clone)]
pub struct Written {
    /// The way to it. That of a key ends with the key.
    pub path: Vec<Step>,
    pub role: Role,
    /// Its text, without any quotes.
    pub range: Range<usize>,
    pub is_quoted: bool,
}

pub struct Cursor {
    /// The part of the file that bears on the cursor, with the mark in it.
    text: String,
    /// The keys and scalars of `text`.
    all: Vec<Written>,
    /// The one that holds the mark.
    pub item: Written,
    mark: usize,
}

impl Cursor {
    /// What is at a byte, unless that is a comment.
    pub fn new(text: &str, offset: usize) -> Option<Self> {
        let section = section_around(text, offset);
        let near = Self::within(text, section.clone(), offset)?;
        // A rule may be spread over any sections. Entries may fill a huge file, so of those only
        // the neighbouring sections of the same entry are read.
        if near.item.path.iter().take(2).any(|step| step.key() == Some("rule")) {
            return Self::within(text, 0..text.len(), offset);
        }
        let is_patch = near.item.path.first().and_then(Step::key) == Some("patch");
        let Some(definition) = near.item.path.get(..2 + usize::from(is_patch)) else {
            return Some(near);
        };
        let is_its_own = |section: &Range<usize>| {
            let header = Outline::new(text[section.clone()].lines().next().unwrap_or_default());
            let path = header.items().first().map(|item| header.path(item));
            path.is_some_and(|path| path.starts_with(definition))
        };
        let before = |part: &Range<usize>| {
            Some(section_around(text, part.start.checked_sub(1)?)).filter(is_its_own)
        };
        let after = |part: &Range<usize>| {
            (part.end < text.len()).then(|| section_around(text, part.end)).filter(is_its_own)
        };
        let start = std::iter::successors(Some(section.clone()), before).last()?.start;
        let end = std::iter::successors(Some(section.clone()), after).last()?.end;
        if (start..end) == section { Some(near) } else { Self::within(text, start..end, offset) }
    }

    fn within(text: &str, part: Range<usize>, offset: usize) -> Option<Self> {
        let text = [&text[part.start..offset], MARK, &text[offset..part.end]].concat();
        let (outline, mark) = (Outline::new(&text), offset - part.start);
        let words =
            outline.items().iter().filter(|item| item.is_key() || item.role == Role::Scalar);
        let all: Vec<Written> = words
            .map(|item| Written {
                path: outline.path(item),
                role: item.role,
                range: item.unquoted(),
                is_quoted: item.is_quoted(),
            })
            .collect();
        let item = all.iter().find(|word| word.range.contains(&mark))?.clone();
        Some(Self { text, all, item, mark })
    }

    pub fn text(&self, written: &Written) -> &str {
        &self.text[written.range.clone()]
    }

    /// The text of the item up to the cursor.
    pub fn before(&self) -> &str {
        &self.text[self.item.range.start..self.mark]
    }

    /// The text of the item after the cursor.
    pub fn after(&self) -> &str {
        &self.text[self.mark + MARK.len()..self.item.range.end]
    }

    /// Whether an `=` or a dot follows the item, which is a key.
    pub fn is_followed(&self) -> bool {
        self.text[self.item.range.end..]
            .trim_start_matches(['"', '\'', ' ', '\t'])
            .starts_with(['=', '.'])
    }

    /// The scalars at and below `key` of the table at `owner`.
    pub fn scalars(&self, owner: &[Step], key: &str) -> Vec<&Written> {
        let is_below = |word: &&Written| {
            let rest = word.path.strip_prefix(owner).filter(|_| word.role == Role::Scalar);
            rest.and_then(|rest| rest.first()?.key()) == Some(key)
        };
        self.all.iter().filter(is_below).collect()
    }

    /// The text of `key` in the table at `owner`.
    pub fn get(&self, owner: &[Step], key: &str) -> Option<&str> {
        self.scalars(owner, key).first().map(|scalar| self.text(scalar))
    }

    /// The keys that have scalars, arrays or inline tables in the table at `owner`.
    pub fn keys(&self, owner: &[Step]) -> HashSet<&str> {
        // A name that a dot follows may be given more keys.
        let is_dotted = |key: &Written| {
            self.text[key.range.end..].trim_start_matches(['"', '\'', ' ']).starts_with('.')
        };
        let is_own = |key: &&Written| {
            key.role == Role::Key && key.path.split_last().is_some_and(|(_, above)| above == owner)
        };
        let own = self.all.iter().filter(is_own).filter(|key| !is_dotted(key));
        own.filter_map(|key| key.path.last()?.key()).collect()
    }

    /// The path of the table that the item is a key of, or of the item itself if it is a value.
    pub fn owner(&self) -> &[Step] {
        &self.item.path[..self.item.path.len() - usize::from(self.item.role != Role::Scalar)]
    }

    /// What is expected there.
    pub fn place(&self, model: &Model) -> Place {
        let sibling = |path: &[Step], key: &str| self.get(path, key);
        match self.item.role {
            Role::Scalar => Place::of_scalar(model, self.owner(), &sibling),
            _ => Place::of_table(model, self.owner(), &sibling),
        }
    }
}
