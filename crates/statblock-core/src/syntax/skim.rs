//! A short cut through TOML that is well formed.
//!
//! Build scripts run unoptimised, where `toml_parser` takes some thousand instructions for a byte.
//! This gives what it would give, by slice patterns, which need no calls. It reports nothing: at
//! anything faulty or rare it gives up, and leaves the text to `toml_parser`.

use std::borrow::Cow;

use toml_parser::Span;
use toml_parser::decoder::Encoding;
use toml_parser::parser::{Event, EventKind};

use super::node::Kind;
use crate::limits::VALUE_NESTING;

macro_rules! bare {
    () => { b'a'..=b'z' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'-' };
}

macro_rules! printable {
    () => { b' '..=b'~' | 0x80.. | b'\t' };
}

/// The keys, scalars, brackets and `=` signs of `text`, unless they are more than `most`.
pub fn events(text: &str, most: usize) -> Option<Vec<Event>> {
    let mut skimmer =
        Skimmer { rest: text.as_bytes(), len: text.len(), events: Vec::new(), room: most };
    skimmer.document().then_some(skimmer.events)
}

/// Whether a key is its own meaning.
pub fn is_bare_key(written: &str) -> bool {
    let mut rest = written.as_bytes();
    while let [bare!(), later @ ..] = rest {
        rest = later;
    }
    rest.is_empty() && !written.is_empty()
}

/// The value of a string without escapes, or of a short run of digits.
pub fn scalar(written: &str) -> Option<Kind<'_>> {
    match *written.as_bytes() {
        [b'"', ref inside @ .., b'"'] => {
            let mut rest = inside;
            while let [byte @ printable!(), later @ ..] = rest
                && !matches!(byte, b'"' | b'\\')
            {
                rest = later;
            }
            let [] = rest else { return None };
            Some(Kind::Str(Cow::Borrowed(&written[1..written.len() - 1]), written))
        }
        [b'0'] => Some(Kind::Int(0)),
        ref digits @ [b'1'..=b'9', ..] if digits.len() <= u64::MAX.ilog10() as usize => {
            let (mut rest, mut int) = (digits, 0);
            while let [digit @ b'0'..=b'9', ref later @ ..] = *rest {
                (rest, int) = (later, int * 10 + (digit - b'0') as u64);
            }
            let [] = rest else { return None };
            Some(Kind::Int(int as i128))
        }
        _ => None,
    }
}

/// Each method that gives a `bool` tells whether the short cut still holds.
struct Skimmer<'s> {
    rest: &'s [u8],
    len: usize,
    events: Vec<Event>,
    room: usize,
}

impl<'s> Skimmer<'s> {
    /// Makes an event of the text before `later`, and goes on after the spaces there.
    fn take(&mut self, kind: EventKind, encoding: Option<Encoding>, mut later: &'s [u8]) -> bool {
        if self.room == 0 {
            return false;
        }
        self.room -= 1;
        let span = Span::new_unchecked(self.len - self.rest.len(), self.len - later.len());
        self.events.push(Event::new_unchecked(kind, encoding, span));
        while let [b' ' | b'\t', rest @ ..] = later {
            later = rest;
        }
        self.rest = later;
        true
    }

    /// Goes on at `later`, after any spaces, comments and line ends.
    fn skip_gaps(&mut self, mut later: &'s [u8]) {
        self.rest = loop {
            match later {
                [b'\n' | b' ' | b'\t', rest @ ..] => later = rest,
                [b'#', ..] => {
                    while let [printable!(), rest @ ..] = later {
                        later = rest;
                    }
                }
                _ => break later,
            }
        }
    }

    fn document(&mut self) -> bool {
        loop {
            self.skip_gaps(self.rest);
            let holds = match self.rest {
                [] => return true,
                [b'[', b'[', later @ ..] => {
                    self.take(EventKind::ArrayTableOpen, None, later)
                        && self.key()
                        && self.sign(b"]]", EventKind::ArrayTableClose)
                }
                [b'[', later @ ..] => {
                    self.take(EventKind::StdTableOpen, None, later)
                        && self.key()
                        && self.sign(b"]", EventKind::StdTableClose)
                }
                _ => self.pair(0),
            };
            if !holds || !matches!(self.rest, [b'\n' | b'#', ..] | []) {
                return false;
            }
        }
    }

    fn sign(&mut self, sign: &[u8], kind: EventKind) -> bool {
        let Some(later) = self.rest.strip_prefix(sign) else { return false };
        self.take(kind, None, later)
    }

    fn pair(&mut self, depth: usize) -> bool {
        let (true, [b'=', later @ ..]) = (self.key(), self.rest) else { return false };
        self.take(EventKind::KeyValSep, None, later) && self.value(depth)
    }

    fn key(&mut self) -> bool {
        loop {
            let mut later = self.rest;
            while let [bare!(), rest @ ..] = later {
                later = rest;
            }
            let holds = match self.rest {
                [bare!(), ..] => self.take(EventKind::SimpleKey, None, later),
                _ => self.line_string(EventKind::SimpleKey),
            };
            match self.rest {
                [b'.', later @ ..] if holds => self.rest = later,
                _ => return holds,
            }
        }
    }

    fn value(&mut self, depth: usize) -> bool {
        match self.rest {
            [b'[' | b'{', ..] if depth == VALUE_NESTING.max => false,
            [b'[', later @ ..] => {
                self.take(EventKind::ArrayOpen, None, later)
                    && self.list(Self::value, depth + 1, (b']', EventKind::ArrayClose))
            }
            [b'{', later @ ..] => {
                self.take(EventKind::InlineTableOpen, None, later)
                    && self.list(Self::pair, depth + 1, (b'}', EventKind::InlineTableClose))
            }
            [bare!() | b'+', ..] => {
                let mut later = self.rest;
                while let [bare!() | b'+' | b'.', rest @ ..] = later {
                    later = rest;
                }
                self.take(EventKind::Scalar, None, later)
            }
            [b'"', b'"', b'"', inside @ ..] => self.long_string(inside),
            _ => self.line_string(EventKind::Scalar),
        }
    }

    /// The elements of an array or inline table, and its closing bracket.
    fn list(
        &mut self,
        element: fn(&mut Self, usize) -> bool,
        depth: usize,
        (bracket, close): (u8, EventKind),
    ) -> bool {
        let mut may_go_on = true;
        self.skip_gaps(self.rest);
        loop {
            let rest = self.rest;
            match *rest {
                [byte, ref later @ ..] if byte == bracket => return self.take(close, None, later),
                [b',', ref later @ ..] if !may_go_on => self.skip_gaps(later),
                _ if may_go_on && element(self, depth) => self.skip_gaps(self.rest),
                _ => return false,
            }
            may_go_on = !may_go_on;
        }
    }

    fn line_string(&mut self, kind: EventKind) -> bool {
        let (quote, encoding, mut rest) = match self.rest {
            [b'"', inside @ ..] => (b'"', Encoding::BasicString, inside),
            [b'\'', inside @ ..] => (b'\'', Encoding::LiteralString, inside),
            _ => return false,
        };
        loop {
            rest = match *rest {
                [byte, ref later @ ..] if byte == quote => {
                    return self.take(kind, Some(encoding), later);
                }
                [b'\\', b'\\' | b'"', ref later @ ..] if quote == b'"' => later,
                [printable!(), ref later @ ..] => later,
                _ => return false,
            }
        }
    }

    fn long_string(&mut self, mut rest: &'s [u8]) -> bool {
        loop {
            rest = match rest {
                [b'"', b'"', b'"', later @ ..] => {
                    return self.take(EventKind::Scalar, Some(Encoding::MlBasicString), later);
                }
                [b'\\', b'\\' | b'"', later @ ..] | [_, later @ ..] => later,
                [] => return false,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;
    use toml_parser::decoder::ScalarKind;
    use toml_parser::{ParseError, Raw, Source};

    use super::*;
    use crate::syntax::build::parsed_events;

    const EVERY_FORM: &str = r#"a = 1 # é
[b."c d".'e\']
f.g = [1.5, -2, true, "h\"\\", 'i', ""]

  [[j]] #
k = { l = [[], {}], m = +inf, }
n = [ # o
  { p = 0,
    q = """r "s"
\""" """ } ,
]"#;

    const PIECES: &[&str] = &[
        "",
        " ",
        "\t",
        "\n",
        "\r",
        "\0",
        "\u{7f}",
        "\u{feff}",
        "#",
        "=",
        ",",
        ".",
        ":",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "\"\"",
        "'",
        "''",
        "\\",
        "a",
        "é",
        "0",
        "7",
        "9999999999",
        "_",
        "-",
        "+",
    ];

    fn pieces() -> impl Strategy<Value = &'static str> {
        select(PIECES)
    }

    fn parsed(text: &str) -> Result<Vec<Event>, ParseError> {
        parsed_events(Source::new(text), usize::MAX)
    }

    #[test]
    fn too_many_events_are_left_to_the_parser() {
        assert_eq!([2, 3].map(|most| events("a = 1", most).is_some()), [false, true]);
    }

    #[test]
    fn every_common_form_is_skimmed() {
        assert_eq!(events(EVERY_FORM, usize::MAX), Some(parsed(EVERY_FORM).unwrap()));
    }

    #[test]
    fn nesting_ends_where_it_does_for_the_parser() {
        for depth in VALUE_NESTING.max - 1..=VALUE_NESTING.max + 1 {
            let text = format!("a = {}{}", "[".repeat(depth), "]".repeat(depth));
            assert_eq!(events(&text, usize::MAX), parsed(&text).ok());
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: ProptestConfig::default().cases * 40,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn skimmed_events_are_the_parsers(
            edits in prop::collection::vec((any::<Index>(), 0..3usize, pieces()), 1..4),
        ) {
            let mut text = EVERY_FORM.to_owned();
            for (at, removed, piece) in edits {
                let start = text.floor_char_boundary(at.index(text.len() + 1));
                text.replace_range(start..text.floor_char_boundary(start + removed), piece);
            }
            if let Some(skimmed) = events(&text, usize::MAX) {
                prop_assert_eq!(Ok(skimmed), parsed(&text), "{}", text);
            }
        }

        #[test]
        fn skimmed_keys_and_scalars_are_the_decoders(
            pieces in prop::collection::vec(pieces(), 0..4),
            is_quoted: bool,
        ) {
            let quote = if is_quoted { "\"" } else { "" };
            let text = format!("{quote}{}{quote}", pieces.concat());
            let encoding = text.starts_with('"').then_some(Encoding::BasicString);
            let raw = Raw::new_unchecked(&text, encoding, Span::new_unchecked(0, text.len()));
            let (mut decoded, mut error) = (Cow::Borrowed(""), None::<ParseError>);
            if let Some(skimmed) = scalar(&text) {
                let parsed = match raw.decode_scalar(&mut decoded, &mut error) {
                    ScalarKind::String => Kind::Str(decoded, &text),
                    _ => Kind::Int(decoded.parse().unwrap()),
                };
                prop_assert_eq!((format!("{skimmed:?}"), None), (format!("{parsed:?}"), error));
            } else if is_bare_key(&text) {
                raw.decode_key(&mut decoded, &mut error);
                prop_assert_eq!((&*text, None), (&*decoded, error));
            }
        }
    }
}
