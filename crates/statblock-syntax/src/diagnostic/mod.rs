//! Faults in a pack, and how they are collected and shown.

mod code;
mod diagnostics;
mod faults;
mod fix;
mod render;

pub use code::Code;
pub use diagnostics::Diagnostics;
pub use faults::Faults;
pub use fix::Fix;
pub use render::{Style, render};

use crate::limits::Limit;
use crate::source::Span;

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// The pack doesn't compile.
    Error,
    /// The pack compiles, but probably isn't what was meant.
    Warning,
}

/// One fault.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// Its kind.
    pub code: Code,
    /// What is wrong, in lower case and without a full stop.
    pub message: String,
    /// Where.
    pub span: Span,
    /// Words to put under `span`.
    pub label: Option<String>,
    /// Other places involved, and how.
    pub related: Vec<(Span, String)>,
    /// Further facts.
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
    /// Ways to mend it, the likeliest first.
    pub fixes: Vec<Fix>,
}

impl Diagnostic {
    /// A fault at `span`.
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            span,
            label: None,
            related: Vec::new(),
            notes: Vec::new(),
            help: None,
            fixes: Vec::new(),
        }
    }

    /// The fault of going past a limit. `what` is a noun phrase for the input at `span`.
    pub fn past_limit(limit: Limit, span: Span, what: &str) -> Self {
        Self::new(
            Code::Limit,
            span,
            format!("{what} is past the `{}` limit of {}", limit.name, limit.max),
        )
    }

    /// How serious it is.
    pub fn level(&self) -> Level {
        if self.code.id().starts_with('W') { Level::Warning } else { Level::Error }
    }

    /// Puts words under the span.
    pub fn label(&mut self, text: impl Into<String>) -> &mut Self {
        self.label = Some(text.into());
        self
    }

    /// Points at another place.
    pub fn related(&mut self, span: Span, text: impl Into<String>) -> &mut Self {
        self.related.push((span, text.into()));
        self
    }

    /// Adds a fact.
    pub fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.notes.push(text.into());
        self
    }

    /// Offers a way to mend it.
    pub fn fix(&mut self, fix: Fix) -> &mut Self {
        self.fixes.push(fix);
        self
    }

    /// Offers to put `text` in place of what is at `span`.
    pub fn replace(&mut self, span: Span, text: impl Into<String>) -> &mut Self {
        self.fix(Fix::Replace { span, text: text.into() })
    }

    /// Asks whether `text` was meant at `span`, and offers to put it there.
    pub fn suggest(&mut self, span: Span, text: &str) -> &mut Self {
        self.help(format!("did you mean `{text}`?")).replace(span, text)
    }

    /// Says what to do.
    pub fn help(&mut self, text: impl Into<String>) -> &mut Self {
        self.help = Some(text.into());
        self
    }
}
