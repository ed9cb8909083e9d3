//! The one mapping from canonical keys to ASCII Rust identifiers.
//!
//! Accented Latin letters lose their accents. Any other letter outside ASCII becomes a word of its
//! own: `u` and its code point in hexadecimal. A leading digit gets a `_` before it. A keyword
//! becomes a raw identifier, or gets a `_` after it where Rust has no raw form.

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

#[rustfmt::skip]
const LATIN: &[(&str, &str)] = &[
    ("àáâãäåāăą", "a"), ("æ", "ae"), ("çćĉċč", "c"), ("ďđð", "d"), ("èéêëēĕėęě", "e"),
    ("ĝğġģ", "g"), ("ĥħ", "h"), ("ìíîïĩīĭįı", "i"), ("ĵ", "j"), ("ķ", "k"), ("ĺļľŀł", "l"),
    ("ñńņň", "n"), ("òóôõöøōŏő", "o"), ("œ", "oe"), ("ŕŗř", "r"), ("śŝşšș", "s"), ("ß", "ss"),
    ("ţťŧț", "t"), ("þ", "th"), ("ùúûüũūŭůűų", "u"), ("ŵ", "w"), ("ýÿŷ", "y"), ("źżž", "z"),
];

/// A key in ASCII, still in snake case: the stem of every identifier and file name.
pub fn ascii(key: &str) -> String {
    if key.is_ascii() {
        return key.to_owned();
    }
    let mut text = String::new();
    for c in key.chars() {
        let is_accent = ('\u{300}'..='\u{36f}').contains(&c);
        if c.is_ascii() {
            text.push(c);
        } else if let Some((_, plain)) = LATIN.iter().find(|(letters, _)| letters.contains(c)) {
            text.push_str(plain);
        } else if !(is_accent && text.ends_with(|c: char| c.is_ascii_lowercase())) {
            text.push_str(&format!("_u{:x}_", u32::from(c)));
        }
    }
    super::canonical(&text).into_owned()
}

fn guard_digit(mut ident: String) -> String {
    if ident.starts_with(|c: char| c.is_ascii_digit()) {
        ident.insert(0, '_');
    }
    ident
}

/// The name of a field, function or parameter. A raw identifier starts with `r#`.
pub fn snake(key: &str) -> String {
    let ident = guard_digit(ascii(key));
    match ident.as_str() {
        "self" | "super" | "crate" => ident + "_",
        word if KEYWORDS.contains(&word) => format!("r#{word}"),
        _ => ident,
    }
}

/// The name of a constant.
pub fn screaming(key: &str) -> String {
    guard_digit(ascii(key).to_ascii_uppercase())
}

/// The name of a type or variant.
pub fn pascal(key: &str) -> String {
    let mut ident = String::with_capacity(key.len());
    for word in ascii(key).split('_') {
        let is_digit = |c: char| c.is_ascii_digit();
        if ident.ends_with(is_digit) && word.starts_with(is_digit) {
            ident.push('_');
        }
        let mut letters = word.chars();
        ident.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        ident.push_str(letters.as_str());
    }
    // A variant `ALL` would hide the constant that lists the variants.
    if ident == "Self" || ident == "ALL" {
        ident.push('_');
    }
    guard_digit(ident)
}

/// The name of a table's id type.
pub fn id_type(table: &str) -> String {
    pascal(&format!("{table}_id"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_become_identifiers() {
        let cases = [
            ("rat_king", "rat_king", "RatKing", "RAT_KING"),
            ("2h_axe", "_2h_axe", "_2hAxe", "_2H_AXE"),
            ("type", "r#type", "Type", "TYPE"),
            ("self", "self_", "Self_", "SELF"),
            ("v1_2", "v1_2", "V1_2", "V1_2"),
            ("épée", "epee", "Epee", "EPEE"),
            ("e\u{301}pe\u{301}e", "epee", "Epee", "EPEE"),
            ("火龍", "u706b_u9f8d", "U706bU9f8d", "U706B_U9F8D"),
        ];
        for (key, as_snake, as_pascal, as_screaming) in cases {
            assert_eq!(
                [snake(key), pascal(key), screaming(key)],
                [as_snake, as_pascal, as_screaming]
            );
        }
    }
}
