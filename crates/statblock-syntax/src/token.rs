//! The tokens of an expression.

use crate::name::is_key_char;

/// What kind of token it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A run of letters and digits: a name, an integer or dice. Only its place can tell which.
    Word,
    /// A number with a fraction or a signed exponent.
    Decimal,
    /// Text in single quotes.
    Quoted,
    /// Text like `f'{name}'`, in which values are filled in. The `f` is a part of it.
    Template,
    /// A quote that is never closed, with all that follows it.
    Unclosed,
    /// An operator, a bracket or any other character.
    Symbol,
    /// The end of the text.
    End,
}

/// One token of an expression, a pattern or a type.
#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    /// What kind it is.
    pub class: Class,
    /// Its slice of the text.
    pub text: &'t str,
}

const SYMBOLS: [&str; 8] = ["..=", "::", "==", "!=", "<=", ">=", "&&", "||"];

/// The tokens of any `text`, ending with [`Class::End`].
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let follows_dot = tokens.last().is_some_and(|last| last.text == ".");
        let (class, len) = if let Some(len) = decimal_len(rest).filter(|_| !follows_dot) {
            (Class::Decimal, len)
        } else if rest.starts_with("f'") {
            let closed = quoted_len(&rest[1..]);
            closed.map_or((Class::Unclosed, rest.len()), |len| (Class::Template, 1 + len))
        } else if is_key_char(first) {
            let len = rest.find(|c| !is_key_char(c)).unwrap_or(rest.len());
            let is_percentile =
                is_percent_sign(&rest[len..]) && is_kept_or_percentile(&rest[..=len]);
            (Class::Word, len + usize::from(is_percentile))
        } else if first == '\'' {
            quoted_len(rest).map_or((Class::Unclosed, rest.len()), |len| (Class::Quoted, len))
        } else {
            (
                Class::Symbol,
                SYMBOLS
                    .iter()
                    .find(|symbol| rest.starts_with(**symbol))
                    .map_or(first.len_utf8(), |symbol| symbol.len()),
            )
        };
        tokens.push(Token { class, text: &rest[..len] });
        rest = rest[len..].trim_start();
    }
    tokens.push(Token { class: Class::End, text: &text[text.trim_end().len()..][..0] });
    tokens
}

fn digits_len(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of a leading `1.5`, `1.5e3` or `1e-3`. `1e3` could be a key, and so is a word.
fn decimal_len(text: &str) -> Option<usize> {
    let whole = digits_len(text);
    let fraction = text[whole..].strip_prefix('.').map_or(0, digits_len);
    let mantissa = whole + if fraction > 0 { 1 + fraction } else { 0 };
    let exponent = text[mantissa..].strip_prefix(['e', 'E']).unwrap_or_default();
    let sign = usize::from(exponent.starts_with(['+', '-']));
    match digits_len(&exponent[sign..]) {
        _ if whole == 0 || fraction + sign == 0 => None,
        0 => (fraction > 0).then_some(mantissa),
        digits => Some(mantissa + 1 + sign + digits),
    }
}

/// The length of the quoted text that `text` starts with, if it is closed.
pub fn quoted_len(text: &str) -> Option<usize> {
    let mut chars = text.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            '\'' => return Some(at + 1),
            _ => {}
        }
    }
    None
}

/// The text inside quotes, or the escape that is not known.
pub fn unquote(quoted: &str) -> Result<String, &str> {
    unescape(&quoted[1..quoted.len() - 1])
}

/// `rest` with its escapes read, or the escape that is not known.
pub fn unescape(mut rest: &str) -> Result<String, &str> {
    let mut text = String::new();
    while let Some(at) = rest.find('\\') {
        text.push_str(&rest[..at]);
        let escape = &rest[at..];
        let letter = escape[1..].chars().next().ok_or(escape)?;
        let mut len = 1 + letter.len_utf8();
        text.push(match letter {
            '\\' | '\'' | '"' => letter,
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'u' if let Some((hex, _)) =
                escape[2..].strip_prefix('{').and_then(|rest| rest.split_once('}')) =>
            {
                len += hex.len() + 2;
                u32::from_str_radix(hex, 16).ok().and_then(char::from_u32).ok_or(&escape[..len])?
            }
            _ => return Err(&escape[..len]),
        });
        rest = &escape[len..];
    }
    Ok(text + rest)
}

/// The integer that a word is: digits, with `_` allowed between them.
pub fn integer(word: &str) -> Option<i128> {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_number = word.starts_with(is_digit)
        && word.ends_with(is_digit)
        && word.chars().all(|c| is_digit(c) || c == '_');
    // Any number too long for this is too long for the language as well, and is refused later.
    is_number.then(|| word.replace('_', "").parse().unwrap_or(i128::MAX))
}

/// Whether a word has the form of dice, like `2d6` or `D8`.
pub fn is_dice(word: &str) -> bool {
    word.split_once(['d', 'D']).is_some_and(|(count, sides)| {
        digits_len(count) == count.len() && !sides.is_empty() && digits_len(sides) == sides.len()
    })
}

/// Whether a word has one of the later forms of dice, like `4d6kh3` or `d%`.
pub fn is_kept_or_percentile(word: &str) -> bool {
    word.contains(['%', 'k', 'K'])
        && !matches!(word.parse::<statblock::Dice>(), Err(statblock::ParseDiceError::Malformed))
}

/// Whether `text`, which touches a number, starts with a `%` that is no remainder.
fn is_percent_sign(text: &str) -> bool {
    text.strip_prefix('%')
        .is_some_and(|rest| !rest.trim_start().starts_with(|c| is_key_char(c) || "([".contains(c)))
}
