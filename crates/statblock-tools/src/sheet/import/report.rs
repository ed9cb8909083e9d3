//! What an import does, in words.

use statblock_core::text::counted;

use super::{Options, Prepared, Summary};

/// How many changed values are listed, except in a dry run.
const LISTED: usize = 20;

/// What to tell of an import.
pub struct Report {
    /// The counts and changes of each table, and the files, each on a line.
    pub text: String,
    /// What else follows from it.
    pub notes: Vec<String>,
}

/// The first `most` of `lines`, to go under a heading.
fn listed(lines: &[String], most: usize) -> String {
    let more = (most < lines.len()).then(|| format!("and {} more", lines.len() - most));
    lines.iter().take(most).chain(&more).map(|line| format!("\n  {line}")).collect()
}

impl Prepared {
    /// What was done for `options`, or in a dry run what would be.
    pub fn report(&self, options: &Options, is_dry_run: bool) -> Report {
        let (mut text, mut notes) = (String::new(), Vec::new());
        let most = if is_dry_run { usize::MAX } else { LISTED };
        text.extend(self.schemas.iter().filter(|_| is_dry_run).map(|schema| format!("{schema}\n")));
        for summary in &self.summaries {
            let Summary { table, added, changed, unchanged, removed, edits, followers, held } =
                summary;
            text += &format!("{table}: {added} added, {changed} changed, ");
            if options.prune && options.nesting.is_none() {
                text += &format!("{} removed, ", removed.len());
            }
            let removals: Vec<String> =
                removed.iter().map(|key| format!("{key}: removed")).collect();
            text += &format!(
                "{unchanged} unchanged{}{}\n",
                listed(edits, most),
                listed(&removals, most)
            );
            if !followers.is_empty() {
                let values = counted(followers.len(), "inherited value");
                let which = if options.follow {
                    "that the sheet leaves alone"
                } else {
                    "with no cell in the sheet"
                };
                notes.push(format!(
                    "this also changes {values} {which}:{}",
                    listed(followers, most)
                ));
            }
            if !held.is_empty() {
                notes.push(format!(
                    "these are rewritten to keep the sheet's values, though what they inherit changes; `--follow` lets them follow:{}",
                    listed(held, usize::MAX)
                ));
            }
        }
        let verb = if is_dry_run { "would write" } else { "wrote" };
        text.extend(self.paths().map(|path| format!("{verb} {}\n", path.display())));
        if !self.schemas.is_empty() && !is_dry_run {
            notes.push(
                "the schema is a guess from these rows; read it, and edit it to fit the game"
                    .into(),
            );
        }
        Report { text, notes }
    }
}
