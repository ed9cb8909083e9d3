//! Keys that are written more than once, as `monster` is in `[monster.rat]` and `[monster.bat]`.
//! The tree of a file has one place for each, and the index needs them all.

use std::collections::HashMap;

use super::Occurrence;
use crate::sort::CompactSort;
use crate::source::{Sources, Span};
use crate::syntax::outline::Outline;

/// Adds the other places of each key among `occurrences`.
pub fn add_repeated(sources: &Sources, occurrences: &mut Vec<Occurrence>) {
    let mut groups: Vec<Vec<Span>> = Vec::new();
    for (file, source) in sources.iter().filter(|(_, file)| file.is_toml()) {
        let outline = Outline::new(source.text());
        let mut keys: Vec<_> = outline.items().iter().filter(|item| item.is_key()).collect();
        keys.compact_sort_by_key(|key| key.address);
        for group in keys.chunk_by(|a, b| a.address == b.address).filter(|group| group.len() > 1) {
            groups.push(group.iter().map(|key| Span::new(file, key.unquoted())).collect());
        }
    }
    let group_of: HashMap<Span, &[Span]> =
        groups.iter().flat_map(|group| group.iter().map(|span| (*span, &group[..]))).collect();
    for known in 0..occurrences.len() {
        let Occurrence { span, declared } = occurrences[known];
        let others = group_of.get(&span).copied().unwrap_or_default();
        occurrences.extend(others.iter().map(|&span| Occurrence { span, declared }));
    }
}
