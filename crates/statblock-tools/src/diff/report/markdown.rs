//! The report for a pull request. Whatever comes from a pack is in a code span, where no markup,
//! link or mention is read.

use statblock_core::text::counted;

use super::outline::{Length, Line, Outline, Piece};
use crate::diff::Comparison;
use std::io::{self, Write};

/// The bytes of a brief report's lines. With its headings it fits a GitHub comment's 65,536.
const MOST_BYTES: usize = 56_000;
/// A longer section is folded.
const MOST_OPEN_LINES: usize = 30;

pub fn print(comparisons: &[Comparison], length: Length, out: &mut dyn Write) -> io::Result<()> {
    let outlines: Vec<_> = comparisons.iter().map(|it| Outline::of(it, length)).collect();
    let sections = outlines.iter().flat_map(|outline| &outline.sections);
    let texts: Vec<Vec<String>> = sections.map(|(_, lines)| flattened(lines, 0)).collect();
    let room = match length {
        Length::Brief => room(texts.iter().map(|it| it.iter().map(String::len).sum()).collect()),
        Length::Full => usize::MAX,
    };
    let mut texts = texts.iter();
    for (at, Outline { name, summary, sections }) in outlines.iter().enumerate() {
        writeln!(out, "{}### {}: {summary}", if at == 0 { "" } else { "\n" }, code(name))?;
        for ((title, _), lines) in sections.iter().zip(&mut texts) {
            let is_folded = lines.len() > MOST_OPEN_LINES;
            if is_folded {
                let count = counted(lines.len(), "line");
                writeln!(out, "\n<details><summary><b>{title}</b> ({count})</summary>\n")?;
            } else {
                writeln!(out, "\n**{title}**\n")?;
            }
            let mut bytes = 0;
            for (at, line) in lines.iter().enumerate() {
                bytes += line.len();
                if bytes > room {
                    let rest = counted(lines.len() - at, "more line");
                    writeln!(out, "- and {rest}, which `--all` prints")?;
                    break;
                }
                write!(out, "{line}")?;
            }
            if is_folded {
                writeln!(out, "\n</details>")?;
            }
        }
    }
    Ok(())
}

/// The most bytes that one section may have, so that small ones stay whole and all fit.
fn room(mut sizes: Vec<usize>) -> usize {
    sizes.sort();
    let mut left = MOST_BYTES;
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
                Piece::Code(it) => text += &code(it),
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
