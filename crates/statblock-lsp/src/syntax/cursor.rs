//! The key or value that is being typed.

use std::collections::HashSet;

use statblock_core::model::Model;
use statblock_edit::section;

use super::outline::{Item, Outline, Role, Step};
use super::place::Place;

/// A name that no pack has. It is put at the cursor, so that there is a word to find even where
/// nothing has been typed.
pub const MARK: &str = "zzcursorzz";

pub struct Cursor {
    /// The part of the file that bears on the cursor, with the mark in it.
    text: String,
    pub outline: Outline,
    /// The key or scalar that holds the mark.
    pub item: Item,
    mark: usize,
}

impl Cursor {
    /// What is at a byte, unless that is a comment.
    pub fn new(text: &str, offset: usize) -> Option<Self> {
        let within = |part: std::ops::Range<usize>| {
            let marked = [&text[part.start..offset], MARK, &text[offset..part.end]].concat();
            let (outline, mark) = (Outline::new(&marked), offset - part.start);
            let is_word =
                |it: &&Item| matches!(it.role, Role::HeaderKey | Role::Key | Role::Scalar);
            let item =
                outline.items.iter().filter(is_word).find(|it| it.range.contains(&mark))?.clone();
            Some(Self { text: marked, outline, item, mark })
        };
        // Entries may fill a huge file and stand alone. A rule may be spread over several sections.
        let near = within(section::around(text, offset))?;
        let is_in_rule = near.item.path.iter().take(2).any(|step| step.key() == Some("rule"));
        if is_in_rule { within(0..text.len()) } else { Some(near) }
    }

    pub fn text(&self, item: &Item) -> &str {
        &self.text[item.range.clone()]
    }

    /// The text of the item up to the cursor.
    pub fn before(&self) -> &str {
        &self.text[self.item.range.start..self.mark]
    }

    /// The rest of it.
    pub fn after(&self) -> &str {
        &self.text[self.mark + MARK.len()..self.item.range.end]
    }

    /// Whether an `=` or a dot follows the item, which is a key.
    pub fn is_followed(&self) -> bool {
        self.text[self.item.range.end..]
            .trim_start_matches(['"', '\'', ' ', '\t'])
            .starts_with(['=', '.'])
    }

    /// The text of `key` in the table at `owner`.
    pub fn get(&self, owner: &[Step], key: &str) -> Option<&str> {
        self.outline.scalars(owner, key).first().map(|item| self.text(item))
    }

    /// The keys that have values in the table at `owner`.
    pub fn keys(&self, owner: &[Step]) -> HashSet<&str> {
        let pairs = self.outline.items.iter().filter(|item| item.role == Role::Pair);
        let own =
            pairs.filter(|item| item.path.len() == owner.len() + 1 && item.path.starts_with(owner));
        own.filter_map(|item| item.path.last()?.key()).collect()
    }

    /// The path of the table that the item is a key of, or of the item itself if it is a value.
    pub fn owner(&self) -> &[Step] {
        &self.item.path[..self.item.path.len() - usize::from(self.item.role != Role::Scalar)]
    }

    /// What is expected there.
    pub fn place(&self, model: &Model) -> Place {
        Place::of(model, self.owner(), &|path, key| self.get(path, key))
    }
}
