//! Diagnostics together with their sources, ready to be shown.

use std::fmt;

use super::{Diagnostic, Level, Style, render};
use crate::source::Sources;
use crate::text::counted;

/// How many diagnostics are shown as text. Nobody reads further.
const MOST_SHOWN: usize = 100;

/// The diagnostics of one pack or of several. `Display` and `Debug` both show them as rustc would.
#[derive(Clone, Default)]
pub struct Faults {
    groups: Vec<(Vec<Diagnostic>, Sources)>,
}

impl Faults {
    /// Diagnostics that point into `sources`.
    pub fn new(diagnostics: Vec<Diagnostic>, sources: Sources) -> Self {
        Self { groups: vec![(diagnostics, sources)] }
    }

    /// Each diagnostic, with the files that it points into.
    pub fn iter(&self) -> impl Iterator<Item = (&Diagnostic, &Sources)> {
        self.groups
            .iter()
            .flat_map(|(list, sources)| list.iter().map(move |fault| (fault, sources)))
    }

    /// How many have this level.
    pub fn count(&self, level: Level) -> usize {
        self.iter().filter(|(diagnostic, _)| diagnostic.level() == level).count()
    }

    /// A paragraph of text for each. Of very many, errors are kept first and the rest counted.
    pub fn render(&self, style: Style) -> Vec<String> {
        let mut errors_left = self.count(Level::Error).min(MOST_SHOWN);
        let mut warnings_left = MOST_SHOWN - errors_left;
        let (mut paragraphs, mut hidden) = (Vec::new(), 0);
        for (diagnostic, sources) in self.iter() {
            let left = match diagnostic.level() {
                Level::Error => &mut errors_left,
                Level::Warning => &mut warnings_left,
            };
            if *left == 0 {
                hidden += 1;
            } else {
                *left -= 1;
                paragraphs.push(render(diagnostic, sources, style));
            }
        }
        if hidden > 0 {
            paragraphs
                .push(format!("... and {hidden} more; `statblock check --format json` lists all"));
        }
        paragraphs
    }

    /// The figures, such as "2 errors and 1 warning".
    pub fn tally(&self) -> String {
        match (self.count(Level::Error), self.count(Level::Warning)) {
            (errors, 0) => counted(errors, "error"),
            (0, warnings) => counted(warnings, "warning"),
            (errors, warnings) => {
                format!("{} and {}", counted(errors, "error"), counted(warnings, "warning"))
            }
        }
    }
}

impl FromIterator<Self> for Faults {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self { groups: parts.into_iter().flat_map(|part| part.groups).collect() }
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Style::Plain).join("\n\n"))
    }
}

impl fmt::Debug for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Faults {}
