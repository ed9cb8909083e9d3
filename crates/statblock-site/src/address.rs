//! Where things are in the site. An address depends on keys alone, so links from outside last.

use statblock_core::name::ident::ascii;
use statblock_disk::folders::is_device_name;

/// Longer keys are cut, since Windows limits a whole path to 260 characters.
const LONGEST_STEM: usize = 48;

/// A path from the site's root, perhaps with a `#` part. It needs no escaping in a URL.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Address(String);

/// A folder of pages.
#[derive(Clone, Debug)]
pub struct Folder(String);

impl Address {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The way from this page's folder up to the root.
    pub fn root(&self) -> String {
        "../".repeat(self.0.matches('/').count())
    }

    /// The part of the page that has the [`anchor`] of `key`. A part has no parts, and stands for them.
    pub fn part(&self, key: &str) -> Self {
        if self.0.contains('#') {
            return self.clone();
        }
        Self(format!("{}#{}", self.0, anchor(key)))
    }

    /// The page with one more of its controls set.
    pub fn with(&self, control: &str, value: &str) -> Self {
        let joint = if self.0.contains('#') { '&' } else { '#' };
        Self(format!("{}{joint}{}={}", self.0, encoded(control), encoded(value)))
    }

    /// The script that holds this page's data.
    pub fn script(&self) -> Self {
        Self(format!("{}.js", self.0.trim_end_matches(".html")))
    }
}

impl Folder {
    pub fn root() -> Self {
        Self(String::new())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The folder inside for `key`.
    pub fn folder(&self, key: &str) -> Self {
        Self(format!("{}{}/", self.0, stem(key)))
    }

    /// The page for `key`.
    pub fn page(&self, key: &str) -> Address {
        self.file(&format!("{}.html", stem(key)))
    }

    /// The folder's own page.
    pub fn index(&self) -> Address {
        self.file("index.html")
    }

    /// One page, from 0, of a list that starts at the index.
    pub fn numbered(&self, page: usize) -> Address {
        if page == 0 { self.index() } else { self.file(&format!("page-{}.html", page + 1)) }
    }

    pub fn file(&self, name: &str) -> Address {
        Address(format!("{}{name}", self.0))
    }
}

/// The `id` of the element for `key`, which no element of the frame has.
pub fn anchor(key: &str) -> String {
    format!("_{}", stem(key))
}

/// A name for `key` that is safe on every file system. A key never has a `-`, so a name that had
/// to be changed is no other key's.
fn stem(key: &str) -> String {
    if key.is_ascii() && key.len() <= LONGEST_STEM && key != "index" && !is_device_name(key) {
        return key.to_owned();
    }
    // FNV-1a, because the standard hasher may change between releases.
    let hash = key.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{:.32}-{hash:016x}", ascii(key))
}

fn encoded(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(escape).collect()
}
