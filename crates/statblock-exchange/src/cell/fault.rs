//! What is wrong with a cell.

use statblock_core::diagnostic::Code;
use statblock_core::name::closest;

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
}

impl Fault {
    /// A fault without advice.
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), help: None }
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
