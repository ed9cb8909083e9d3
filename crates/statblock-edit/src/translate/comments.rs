//! Carrying every comment of a `.po` file through the library, which knows only some kinds.
//!
//! The others go through it as translator's comments that start with [`VERBATIM`].

use ferrocat_po::{PoItem, escape_string};

/// Starts a comment whose rest is a whole line of the file.
const VERBATIM: &str = "\u{1}";
/// Starts a line with the text that a fuzzy translation was made for.
const PREVIOUS: &str = "#|";

/// `text` for the library to parse, and the comments at its end, which belong to no item.
pub fn protect(text: &str) -> (String, String) {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let is_comment = |line: &&str| comment(line).is_some() || line.is_empty();
    let start = lines.iter().take_while(|line| is_comment(line)).count();
    let end = lines.len() - lines.iter().rev().take_while(|line| is_comment(line)).count();
    let has_header =
        lines.get(start).is_some_and(|line| line.split_whitespace().eq(["msgid", "\"\""]));
    let protected = lines[..end].iter().enumerate().map(|(number, line)| match comment(line) {
        None => format!("{line}\n"),
        Some(comment) => {
            let is_known = match comment.as_bytes().get(1) {
                Some(b'.' | b':' | b',') => !(has_header && number < start),
                _ => false,
            };
            if is_known { format!("{comment}\n") } else { format!("# {VERBATIM}{comment}\n") }
        }
    });
    let last = lines[end..].iter().filter(|line| !line.is_empty()).map(|line| format!("{line}\n"));
    (protected.collect(), last.collect())
}

/// The comment that a line is, as a live item would have it.
fn comment(line: &str) -> Option<String> {
    match line.strip_prefix("#~").map(str::trim_start) {
        Some(rest) if rest.starts_with('|') => Some(format!("#{rest}")),
        Some(rest) => rest.starts_with('#').then(|| rest.to_owned()),
        None => line.starts_with('#').then(|| line.to_owned()),
    }
}

/// What the library has written, with each comment as gettext has it.
pub fn restore(text: &str) -> String {
    let (mut restored, mut previous) = (String::new(), Vec::new());
    for line in text.lines() {
        // Only the keywords of an obsolete item take `#~`.
        let line = line.strip_prefix("#~ ").filter(|rest| rest.starts_with('#')).unwrap_or(line);
        let line =
            line.strip_prefix("# ").and_then(|rest| rest.strip_prefix(VERBATIM)).unwrap_or(line);
        if let Some(rest) = line.strip_prefix(PREVIOUS) {
            previous.push(rest);
            continue;
        }
        // The previous text must stand right before the keywords.
        if comment(line).is_none() {
            let start = if line.starts_with("#~") { "#~|" } else { PREVIOUS };
            restored.extend(previous.drain(..).flat_map(|rest| [start, rest, "\n"]));
        }
        restored.extend([line, "\n"]);
    }
    restored
}

/// Records the text that an item's translation was made for, in place of any earlier one.
pub fn note_previous(item: &mut PoItem) {
    let start = format!("{VERBATIM}{PREVIOUS}");
    item.comments =
        item.comments.iter().filter(|line| !line.starts_with(&start)).cloned().collect();
    item.comments.push(format!("{start} msgid \"{}\"", escape_string(&item.msgid)));
}

/// Whether a translator has commented on an item.
pub fn has_any(item: &PoItem) -> bool {
    let start = format!("{VERBATIM}{PREVIOUS}");
    item.comments.iter().any(|comment| !comment.starts_with(&start))
}
