//! Repeated keys. The `toml` crate drops one of the two, and doesn't say where the first is.

use std::collections::HashSet;
use std::ops::Range;

use toml::de::{DeTable, Error};

use crate::outline::{Item, Outline};
use crate::sort::CompactSort;

/// A text in which each repeated key is a new one.
#[derive(Default)]
pub struct Renamed {
    pub text: String,
    /// Each new key's place here, and that of the key it stands for.
    keys: Vec<(Range<usize>, Range<usize>)>,
}

impl Renamed {
    /// Renames the repeats of `text`, which has the structure of TOML.
    pub fn new(text: &str) -> Self {
        // The only fault that a well-spelled key can have is to be given twice.
        let outline = Outline::new(text);
        let keys = outline.items().iter().filter(|item| item.is_key());
        let keys: HashSet<Range<usize>> =
            keys.filter(|key| key.spelling_faults(text).is_empty()).map(Item::range).collect();
        let (_, errors) = DeTable::parse_recoverable(text);
        let mut repeats: Vec<Range<usize>> =
            errors.iter().filter_map(Error::span).filter(|span| keys.contains(span)).collect();
        repeats.compact_sort_by_key(|key| key.start);
        repeats.dedup_by_key(|key| key.start);
        let (mut renamed, mut done) = (Self::default(), 0);
        for key in repeats {
            renamed.text += &text[done..key.start];
            let start = renamed.text.len();
            renamed.text += &format!("\"\\u0000{start}\"");
            done = key.end;
            renamed.keys.push((start..renamed.text.len(), key));
        }
        renamed.text += &text[done..];
        renamed
    }

    /// Where an offset is in the text as it was.
    pub fn original(&self, offset: usize) -> usize {
        let before = &self.keys[..self.keys.partition_point(|(new, _)| new.end <= offset)];
        before.last().map_or(offset, |(new, old)| offset - new.end + old.end)
    }

    /// Whether a new key starts at `offset`.
    pub fn is_new_key(&self, offset: usize) -> bool {
        self.keys.binary_search_by_key(&offset, |(new, _)| new.start).is_ok()
    }

    /// Where the first repeat is in the text as it was.
    pub fn first(&self) -> Option<Range<usize>> {
        self.keys.first().map(|(_, old)| old.clone())
    }
}
