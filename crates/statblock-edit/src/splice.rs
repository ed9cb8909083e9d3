//! Replacing ranges of a text, and finding the way back.

use std::ops::Range;

/// New text for a range, and the cause of the change.
#[derive(Clone, Debug)]
pub struct Splice<C = ()> {
    /// The old bytes.
    pub range: Range<usize>,
    /// What takes their place.
    pub text: String,
    /// Why.
    pub cause: C,
}

/// A text after splices.
#[derive(Clone)]
pub struct Spliced<C = ()> {
    /// The new text.
    pub text: String,
    /// The splices, in order.
    pub splices: Vec<Splice<C>>,
    /// Where the text of each now stands.
    landed: Vec<Range<usize>>,
}

impl<C> Spliced<C> {
    /// Applies splices that don't overlap, but for those that remove the same bytes. Those at one
    /// place keep their order.
    pub fn new(old: &str, mut splices: Vec<Splice<C>>) -> Self {
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        splices.dedup_by(|again, first| again.text.is_empty() && again.range == first.range);
        let (mut text, mut landed, mut done) = (String::new(), Vec::new(), 0);
        for splice in &splices {
            text.push_str(&old[done..splice.range.start]);
            landed.push(text.len()..text.len() + splice.text.len());
            text.push_str(&splice.text);
            done = splice.range.end;
        }
        text.push_str(&old[done..]);
        Self { text, splices, landed }
    }

    /// Where a range of the new text was in the old, or else the cause of a change within it.
    pub fn trace(&self, range: Range<usize>) -> Result<Range<usize>, &C> {
        let before = self.landed.partition_point(|landed| landed.end <= range.start);
        if self.landed.get(before).is_some_and(|next| next.start < range.end.max(range.start + 1)) {
            return Err(&self.splices[before].cause);
        }
        let start = match before.checked_sub(1) {
            Some(last) => self.splices[last].range.end + (range.start - self.landed[last].end),
            None => range.start,
        };
        Ok(start..start + range.len())
    }
}
