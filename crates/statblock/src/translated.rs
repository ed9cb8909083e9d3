//! Text in several languages.

use core::fmt;

/// One of a pack's `locales`. Its generated `Locale` has this trait.
pub trait Language: Copy {
    /// Its position among them. The entries are written in the first.
    fn position(self) -> usize;
}

/// A value of the type `text`: what an entry says, with its translations.
///
/// ```
/// statblock::locales!(Locale { En = "en", De = "de", Fr = "fr" });
///
/// let name = statblock::Text::new(&["monster.rat.name", "rat", "Ratte"]);
/// assert_eq!([name.get(Locale::De), name.get(Locale::Fr)], ["Ratte", "rat"]);
/// assert_eq!((name.key(), name.to_string().as_str()), ("monster.rat.name", "rat"));
/// assert_eq!(Locale::from_tag("DE"), Some(Locale::De));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text(&'static [&'static str]);

impl Text {
    /// The text whose parts are its key and then its wording in each language, as far as there is one.
    pub const fn new(parts: &'static [&'static str]) -> Self {
        Self(parts)
    }

    /// What [`new`](Self::new) was given.
    pub const fn parts(self) -> &'static [&'static str] {
        self.0
    }

    /// Where it is written, like `monster.rat.name`. Inherited text has the key of its source.
    pub const fn key(self) -> &'static str {
        if let [key, ..] = self.0 { key } else { "" }
    }

    /// The entry's own wording.
    pub const fn as_str(self) -> &'static str {
        if let [_, own, ..] = self.0 { own } else { "" }
    }

    /// The translation, or else the entry's own wording.
    #[inline]
    pub fn get(self, language: impl Language) -> &'static str {
        self.0.get(language.position() + 1).copied().unwrap_or_else(|| self.as_str())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Declares the enum of a pack's languages. Generated code calls it.
#[macro_export]
macro_rules! locales {
    ($name:ident { $($variant:ident = $tag:literal),* $(,)? }) => {
        /// The languages of the pack. Its entries are written in the first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $(#[doc = concat!("`", $tag, "`")] $variant,)*
        }

        impl $name {
            /// Every language, as the pack lists them.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The tag that the pack gives it, like `pt-BR`.
            pub const fn tag(self) -> &'static str {
                [$($tag),*][self as usize]
            }

            /// The language with this tag, in any letter case and with `-` or `_`.
            pub fn from_tag(tag: &str) -> ::core::option::Option<Self> {
                let plain = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
                Self::ALL.iter().copied().find(|locale| locale.tag().bytes().map(plain).eq(tag.bytes().map(plain)))
            }
        }

        impl $crate::Language for $name {
            fn position(self) -> usize {
                self as usize
            }
        }
    };
}
