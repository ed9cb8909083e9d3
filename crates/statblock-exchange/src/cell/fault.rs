//! What is wrong with a cell.

use statblock_core::diagnostic::Code;
use statblock_core::name::closest;
use statblock_core::source::Span;

const LONGEST_QUOTE: usize = 60;
const LISTED_CHOICES: usize = 12;

/// A fault whose place the caller knows.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Its kind.
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The part of the cell that is at fault, where the cell is a tree.
    pub span: Option<Span>,
}

impl Fault {
    /// A fault without advice.
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), help: None, span: None }
    }

    /// `text` is not `what` it should be.
    pub(crate) fn not_a(text: &str, what: &str) -> Self {
        Self::new(Code::InvalidValue, format!("{} is not {what}", quote(text)))
    }

    /// `text` is probably not what anyone typed.
    pub(crate) fn converted(text: &str) -> Self {
        let message = format!("{} looks like what a spreadsheet made of other text", quote(text));
        Self::new(Code::AmbiguousCell, message).help(
            "format the column as text and type it again, or put `'` before it if it is right",
        )
    }

    /// Lays it at `span`, unless it has a narrower place or `span` is none.
    pub(crate) fn at(self, span: Span) -> Self {
        Self { span: self.span.or((span != Span::default()).then_some(span)), ..self }
    }

    /// Adds advice.
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Advises the one of `choices` that is nearest to `name`, or else all of a few.
    pub(crate) fn suggest<'a>(self, name: &str, choices: impl Iterator<Item = &'a str>) -> Self {
        let choices: Vec<&str> = choices.collect();
        match closest(name, choices.iter().copied()) {
            Some(nearest) => self.help(format!("did you mean `{nearest}`?")),
            None if (1..=LISTED_CHOICES).contains(&choices.len()) => {
                self.help(format!("the choices are `{}`", choices.join("`, `")))
            }
            None => self,
        }
    }
}

/// The user's text in backticks, on one line and cut short.
pub fn quote(text: &str) -> String {
    let shown =
        text.chars().take(LONGEST_QUOTE).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let more = if text.chars().nth(LONGEST_QUOTE).is_some() { "…" } else { "" };
    format!("`{}{more}`", shown.collect::<String>())
}

/// An argument as a shell takes it.
pub fn argument(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "_-.,=".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
