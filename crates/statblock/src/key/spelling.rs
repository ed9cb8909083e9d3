//! Keys as people write and read them.

use core::fmt::{self, Write};

use crate::text::{Buffer, pad};

/// The error for text that names no entry of a table, or no value of an enum.
#[derive(Clone, PartialEq, Eq)]
pub struct UnknownKey {
    kind: &'static str,
    text: Buffer<64>,
    is_cut: bool,
}

impl fmt::Display for UnknownKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = if self.is_cut { "…" } else { "" };
        write!(f, "unknown {} `{}{more}`", self.kind, self.text.as_str())
    }
}

impl fmt::Debug for UnknownKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UnknownKey")
            .field("kind", &self.kind)
            .field("text", &self.text.as_str())
            .finish()
    }
}

impl core::error::Error for UnknownKey {}

/// The canonical key of a name: lower case, without apostrophes and commas, and with one `_`
/// between words. Other punctuation is kept, so that it matches no key.
///
/// ```
/// assert_eq!(statblock::canonical_key("Thief's  pick").to_string(), "thiefs_pick");
/// ```
pub fn canonical_key(name: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| write_canonical(name, f))
}

fn write_canonical(name: &str, key: &mut impl Write) -> fmt::Result {
    let is_ignored = |c| matches!(c, '\'' | '’' | ',');
    let words = name.split(|c: char| c.is_whitespace() || c == '-' || c == '_');
    for (position, word) in words.filter(|word| !word.chars().all(is_ignored)).enumerate() {
        if position > 0 {
            key.write_char('_')?;
        }
        for (at, c) in word.char_indices().filter(|&(_, c)| !is_ignored(c)) {
            let is_final_sigma = c == 'Σ'
                && word[..at].ends_with(char::is_alphabetic)
                && !word[at + c.len_utf8()..].starts_with(char::is_alphabetic);
            let c = if is_final_sigma { 'ς' } else { c };
            c.to_lowercase().try_for_each(|lower| key.write_char(lower))?;
        }
    }
    Ok(())
}

/// What `from_key` finds for any spelling of a name.
pub fn parse_key<T>(
    text: &str,
    kind: &'static str,
    from_key: fn(&str) -> Option<T>,
) -> Result<T, UnknownKey> {
    let respelt = || {
        // Room for the longest name that the compiler takes, though lower case may be longer.
        let mut key = Buffer::<320>::new();
        write_canonical(text, &mut key).ok()?;
        from_key(key.as_str())
    };
    from_key(text).or_else(respelt).ok_or_else(|| {
        let mut start = Buffer::new();
        let is_cut = start.write_str(text).is_err();
        UnknownKey { kind, text: start, is_cut }
    })
}

/// Writes a key in the case of a variant's name.
pub fn debug_key(key: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let name = fmt::from_fn(|f| {
        let mut after_digit = true;
        for word in key.split('_') {
            let mut letters = word.chars();
            let Some(first) = letters.next() else { continue };
            let gap = if after_digit && first.is_ascii_digit() { "_" } else { "" };
            write!(f, "{gap}{}{}", first.to_uppercase(), letters.as_str())?;
            after_digit = word.ends_with(|c: char| c.is_ascii_digit());
        }
        Ok(())
    });
    pad(f, name)
}
