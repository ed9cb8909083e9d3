//! What the attributes of a type, a field or a variant tell serde.

use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Lit, Meta, MetaList, Token};

#[derive(Default)]
pub struct Attributes {
    docs: Vec<String>,
    derives: Vec<String>,
    /// The keys inside `#[serde(…)]`, each with the text that it has for reading, if it has one.
    serde: Vec<(String, Option<String>)>,
    /// The names of the other attributes.
    others: Vec<String>,
}

fn name(meta: &Meta) -> String {
    meta.path().segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}

fn inside(list: &MetaList) -> Vec<Meta> {
    list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
        .into_iter()
        .flatten()
        .collect()
}

/// The text of `key = "text"`, or of `key(deserialize = "text")`.
fn text(meta: &Meta) -> Option<String> {
    match meta {
        Meta::NameValue(pair) => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
            _ => None,
        },
        Meta::List(list) => text(inside(list).iter().find(|inner| name(inner) == "deserialize")?),
        Meta::Path(_) => None,
    }
}

impl Attributes {
    pub fn of(attributes: &[Attribute]) -> Self {
        let mut all = Self::default();
        attributes.iter().for_each(|attribute| all.add(&attribute.meta));
        all
    }

    fn add(&mut self, meta: &Meta) {
        match (name(meta).as_str(), meta) {
            ("doc", _) => self.docs.extend(text(meta)),
            // A game that reads its data has turned the condition on.
            ("cfg_attr", Meta::List(list)) => {
                inside(list).iter().skip(1).for_each(|inner| self.add(inner))
            }
            ("derive", Meta::List(list)) => self.derives.extend(inside(list).iter().map(name)),
            ("serde", Meta::List(list)) => {
                self.serde.extend(inside(list).iter().map(|inner| (name(inner), text(inner))));
            }
            (other, _) => self.others.push(other.to_owned()),
        }
    }

    pub fn doc(&self) -> Option<String> {
        let lines = self.docs.iter().map(|line| line.strip_prefix(' ').unwrap_or(line));
        Some(lines.collect::<Vec<_>>().join("\n").trim().to_owned()).filter(|doc| !doc.is_empty())
    }

    pub fn derives(&self, name: &str) -> bool {
        self.derives.iter().any(|own| own == name)
    }

    /// Whether there is an attribute such as `#[default]`.
    pub fn is_marked(&self, name: &str) -> bool {
        self.others.iter().any(|own| own == name)
    }

    /// Whether serde is given `key`.
    pub fn has(&self, key: &str) -> bool {
        self.serde.iter().any(|(own, _)| own == key)
    }

    /// The text that serde is given for `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.serde.iter().filter(|(own, _)| own == key).find_map(|(_, text)| text.as_deref())
    }

    pub fn is_skipped(&self) -> bool {
        self.has("skip") || self.has("skip_deserializing")
    }

    /// The names that the data may have for a part, whose own is `usual` unless it is renamed.
    pub fn names(&self, usual: String) -> Vec<String> {
        let aliases = self.serde.iter().filter(|(key, _)| key == "alias");
        let name = self.get("rename").map_or(usual, str::to_owned);
        [name].into_iter().chain(aliases.filter_map(|(_, alias)| alias.clone())).collect()
    }
}

/// The name of a field under a `rename_all` rule.
pub fn rename_field(field: &str, rule: Option<&str>) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters
            .next()
            .map(|first| first.to_ascii_uppercase())
            .into_iter()
            .chain(letters)
            .collect::<String>()
    };
    let pascal = || field.split('_').map(capitalised).collect::<String>();
    match rule {
        Some("PascalCase") => pascal(),
        Some("camelCase") => rename_variant(&pascal(), rule),
        Some("UPPERCASE" | "SCREAMING_SNAKE_CASE") => field.to_ascii_uppercase(),
        Some("kebab-case") => field.replace('_', "-"),
        Some("SCREAMING-KEBAB-CASE") => field.to_ascii_uppercase().replace('_', "-"),
        _ => field.to_owned(),
    }
}

/// The name of a variant under a `rename_all` rule. Serde starts a word at every capital.
pub fn rename_variant(variant: &str, rule: Option<&str>) -> String {
    let mut letters = variant.chars();
    match rule {
        None | Some("PascalCase") => variant.to_owned(),
        Some("lowercase") => variant.to_ascii_lowercase(),
        Some("UPPERCASE") => variant.to_ascii_uppercase(),
        Some("camelCase") => letters
            .next()
            .map(|first| first.to_ascii_lowercase())
            .into_iter()
            .chain(letters)
            .collect(),
        Some(_) => {
            let mut snake = String::new();
            for (at, letter) in letters.enumerate() {
                snake.extend((at > 0 && letter.is_uppercase()).then_some('_'));
                snake.push(letter.to_ascii_lowercase());
            }
            rename_field(&snake, rule)
        }
    }
}
