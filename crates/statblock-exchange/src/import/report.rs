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
            let Summary {
                table,
                added,
                changed,
                unchanged,
                removed,
                edits,
                followers,
                pinned,
                held,
            } = summary;
            text += &format!("{table}: {} added, {changed} changed, ", added.len());
            if options.prune && options.nesting.is_none() {
                text += &format!("{} removed, ", removed.len());
            }
            let removals: Vec<String> =
                removed.iter().map(|key| format!("{key}: removed")).collect();
            let additions = added.iter().filter(|_| is_dry_run && self.schemas.is_empty());
            let additions: Vec<String> = additions.map(|key| format!("{key}: added")).collect();
            text += &format!(
                "{unchanged} unchanged{}{}{}\n",
                listed(&additions, most),
                listed(edits, most),
                listed(&removals, most)
            );
            if !followers.is_empty() {
                let values = counted(followers.len(), "inherited or computed value");
                notes.push(format!(
                    "this also changes {values} that the sheet leaves alone; export it afresh before more edits:{}",
                    listed(followers, most)
                ));
            }
            if !pinned.is_empty() {
                notes.push(format!(
                    "these were computed, and are now fixed at what their cells say:{}",
                    listed(pinned, usize::MAX)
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
        if !self.schemas.is_empty() && !is_dry_run && options.rust.is_none() {
            notes.push(
                "the schema is a guess from these rows; read it, and edit it to fit the game"
                    .into(),
            );
        }
        Report { text, notes }
    }
}
