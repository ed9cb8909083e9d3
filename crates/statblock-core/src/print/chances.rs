//! How the author wrote each chance, which a [`Chance`] itself doesn't keep.

use std::collections::HashMap;

use crate::model::{Chance, Model};
use crate::name::is_key_char;
use crate::source::Span;

/// The spellings of chances in a model's sources. Each is read back before it is used, so the
/// worst that can happen is another spelling of the right number.
#[derive(Clone, Debug)]
pub struct WrittenChances<'m>(HashMap<Chance, Vec<(Span, &'m str)>>);

impl<'m> WrittenChances<'m> {
    /// Finds them, in one pass over the sources.
    pub fn of(model: &'m Model) -> Self {
        let mut found: HashMap<_, Vec<_>> = HashMap::new();
        for (id, file) in model.sources.iter().filter(|(_, file)| file.is_toml()) {
            let (text, mut end) = (file.text(), 0);
            while let Some(gap) = text[end..].find(|c: char| c.is_ascii_digit()) {
                let start = end + gap;
                end = start + spelling_length(&text[start..]);
                let is_in_word = text[..start].ends_with(is_key_char);
                if let (false, Ok(chance)) = (is_in_word, text[start..end].parse()) {
                    let span = Span::new(id, start..end);
                    found.entry(chance).or_default().push((span, &text[start..end]));
                }
            }
        }
        Self(found)
    }

    /// The first spelling of `chance` from `origin` on in its file, or else the first of all.
    pub fn find(&self, chance: Chance, origin: Option<Span>) -> Option<&'m str> {
        let spellings = self.0.get(&chance)?;
        let nearest = origin.and_then(|origin| {
            let is_before = |span: &Span| (span.file, span.start) < (origin.file, origin.start);
            let next = spellings.get(spellings.partition_point(|(span, _)| is_before(span)));
            next.filter(|(span, _)| span.file == origin.file)
        });
        nearest.or(spellings.first()).map(|(_, text)| *text)
    }
}

/// The bytes in the number that `text` starts with, and in any `%`, `/ 3` or `in 3` after it.
fn spelling_length(text: &str) -> usize {
    fn after_number(text: &str) -> &str {
        text.trim_start_matches(|c: char| is_key_char(c) || c == '.')
    }
    let rest = after_number(text);
    let sign = rest.trim_start_matches(' ');
    let divisor = sign.strip_prefix('/').or(sign.strip_prefix("in "));
    let rest = match divisor.map(|divisor| divisor.trim_start_matches(' ')) {
        Some(divisor) => after_number(divisor),
        None => sign.strip_prefix('%').unwrap_or(rest),
    };
    text.len() - rest.len()
}
