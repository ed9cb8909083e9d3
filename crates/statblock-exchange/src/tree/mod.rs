//! The one tree that JSON, YAML, RON and TOML are read into. Every value in it knows its place.

mod builder;
mod json;
mod node;
mod ron;
mod toml;
mod yaml;

use statblock_core::diagnostic::Diagnostic;
use statblock_core::source::FileId;

pub use self::builder::Budget;
use self::builder::Builder;
pub use self::node::{Kind, Member, Node};

/// A result, or the first fault of a file.
pub type Parsed<T = Node> = Result<T, Box<Diagnostic>>;

/// A format that holds a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Yaml,
    Ron,
    Toml,
}

impl Format {
    /// The format of the files with this extension, which is in lower case.
    pub fn of(extension: &str) -> Option<Self> {
        match extension {
            "json" | "jsonc" | "json5" | "jsonl" | "ndjson" => Some(Self::Json),
            "yaml" | "yml" => Some(Self::Yaml),
            "ron" => Some(Self::Ron),
            "toml" => Some(Self::Toml),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Json => "JSON",
            Self::Yaml => "YAML",
            Self::Ron => "RON",
            Self::Toml => "TOML",
        }
    }
}

/// The value that a file holds, unless it has only comments. Several values in a row, as in JSON
/// Lines or a stream of YAML, make one list.
pub fn parse(
    text: &str,
    (format, file): (Format, FileId),
    budget: &mut Budget,
) -> Parsed<Option<Node>> {
    let mut builder = Builder { format, file, budget };
    let mut roots = match format {
        Format::Json => json::parse(text, &mut builder)?,
        Format::Yaml => yaml::parse(text, &mut builder)?,
        Format::Ron => ron::parse(text, &mut builder)?,
        Format::Toml => toml::parse(text, &mut builder)?,
    };
    if roots.len() <= 1 {
        return Ok(roots.pop());
    }
    let span = roots[0].span;
    let elements = roots.into_iter().flat_map(|root| match root.kind {
        Kind::List(elements) => elements,
        _ => vec![root],
    });
    Ok(Some(Node::new(Kind::List(elements.collect()), span)))
}
