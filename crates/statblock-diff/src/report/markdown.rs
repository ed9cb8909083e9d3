//! The report for a pull request. Whatever comes from a pack is in a code span, where no markup,
//! link or mention is read.

use std::fmt::{self, Write};

use statblock_core::text::counted;
use statblock_inspect::text::Length;

use super::line::{Line, Piece};
use super::outline::Outline;
use crate::Comparison;

/// The bytes of a brief report. A GitHub comment holds 65,536 characters, which leaves room for
/// the line on packs that are left out, and for a few words of the caller's.
const MOST_BYTES: usize = 64_000;
/// The bytes of those that headings may take, so that some are left for lines.
const MOST_HEADING_BYTES: usize = MOST_BYTES / 2;
/// A longer section is folded.
const MOST_OPEN_LINES: usize = 30;

/// One pack's part of the report.
struct Part {
    heading: String,
    sections: Vec<(&'static str, Vec<String>)>,
    breaks: usize,
}

pub fn write(comparisons: &[Comparison], length: Length, out: &mut dyn Write) -> fmt::Result {
    let parts: Vec<Part> = comparisons.iter().map(|pack| Part::of(pack, length)).collect();
    let (shown, room) = match length {
        Length::Brief => fit(&parts),
        Length::Full => (parts.iter().collect(), usize::MAX),
    };
    let mut texts: Vec<String> = shown.iter().map(|part| part.text(room)).collect();
    if shown.len() < parts.len() {
        let breaks = parts.iter().map(|part| part.breaks).sum::<usize>()
            - shown.iter().map(|part| part.breaks).sum::<usize>();
        let (packs, breaks) =
            (counted(parts.len() - shown.len(), "more pack"), counted(breaks, "break"));
        texts.push(format!("And {packs}, with {breaks}, which `--all` prints.\n"));
    }
    out.write_str(&texts.join("\n"))
}

/// The parts that a brief report has room for, and the bytes for the lines of any one section.
/// Packs with breaks are the last to be left out, and those without changes the first.
fn fit(parts: &[Part]) -> (Vec<&Part>, usize) {
    let mut by_need: Vec<usize> = (0..parts.len()).collect();
    by_need.sort_by_key(|&at| (parts[at].breaks == 0, parts[at].sections.is_empty()));
    let mut headings = 0;
    by_need.retain(|&at| {
        let with_this = headings + parts[at].text(0).len() + 1;
        headings = if with_this <= MOST_HEADING_BYTES { with_this } else { headings };
        headings == with_this
    });
    by_need.sort();
    let shown: Vec<&Part> = by_need.into_iter().map(|at| &parts[at]).collect();
    let sections = shown.iter().flat_map(|part| &part.sections);
    let sizes = sections.map(|(_, lines)| lines.iter().map(String::len).sum()).collect();
    (shown, room(sizes, MOST_BYTES - headings))
}

impl Part {
    fn of(comparison: &Comparison, length: Length) -> Self {
        let Outline { name, summary, sections } = Outline::of(comparison, length);
        Self {
            heading: format!("### {}: {summary}\n", code(&name)),
            sections: sections.iter().map(|(title, lines)| (*title, flattened(lines, 0))).collect(),
            breaks: comparison.breaks(),
        }
    }

    /// The text, with up to `room` bytes of each section's lines.
    fn text(&self, room: usize) -> String {
        let mut text = self.heading.clone();
        for (title, lines) in &self.sections {
            let mut bytes = 0;
            let shown = lines.iter().take_while(|line| {
                bytes += line.len();
                bytes <= room
            });
            let (shown, rest) = lines.split_at(shown.count());
            let mut list = shown.concat();
            if !rest.is_empty() {
                list +=
                    &format!("- and {}, which `--all` prints\n", counted(rest.len(), "more line"));
            }
            text += &if lines.len() > MOST_OPEN_LINES {
                let count = counted(lines.len(), "line");
                format!(
                    "\n<details><summary><b>{title}</b> ({count})</summary>\n\n{list}\n</details>\n"
                )
            } else {
                format!("\n**{title}**\n\n{list}")
            };
        }
        text
    }
}

/// The most bytes that one section may have, so that small ones stay whole and all fit.
fn room(mut sizes: Vec<usize>, mut left: usize) -> usize {
    sizes.sort();
    for (at, size) in sizes.iter().enumerate() {
        let share = left / (sizes.len() - at);
        if *size > share {
            return share;
        }
        left -= size;
    }
    usize::MAX
}

fn flattened(lines: &[Line], depth: usize) -> Vec<String> {
    let mut texts = Vec::new();
    for line in lines {
        let mut text = "  ".repeat(depth) + "- ";
        for (at, piece) in line.pieces.iter().enumerate() {
            match piece {
                Piece::Code(span) => text += &code(span),
                Piece::Gap => text.push(' '),
                Piece::Words(words) => {
                    // A sign that opens an item would open a list inside it.
                    if at == 0 && words.starts_with(['+', '-']) {
                        text.push('\\');
                    }
                    text += &words.replace('_', "\\_").replace('>', "&gt;");
                }
            }
        }
        texts.push(text + "\n");
        texts.extend(flattened(&line.children, depth + 1));
    }
    texts
}

/// A code span, fenced by more backticks than `text` has in a row.
fn code(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest + 1);
    let is_padded = text.is_empty() || text.starts_with(['`', ' ']) || text.ends_with(['`', ' ']);
    let pad = if is_padded { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}
