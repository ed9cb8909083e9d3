//! The report for a terminal.

use std::fmt::{self, Write};

use statblock_inspect::text::Length;
use unicode_width::UnicodeWidthStr;

use super::line::{Line, Piece};
use super::outline::Outline;
use crate::Comparison;

/// The column after which a run of names goes on in the next line.
const WIDTH: usize = 100;

pub fn write(comparisons: &[Comparison], length: Length, out: &mut dyn Write) -> fmt::Result {
    for (at, comparison) in comparisons.iter().enumerate() {
        let Outline { name, summary, sections } = Outline::of(comparison, length);
        writeln!(out, "{}{name}: {summary}", if at == 0 { "" } else { "\n" })?;
        for (title, lines) in sections {
            writeln!(out, "\n{title}")?;
            lines.iter().try_for_each(|line| print_line(line, 1, out))?;
        }
    }
    Ok(())
}

fn print_line(line: &Line, depth: usize, out: &mut dyn Write) -> fmt::Result {
    let mut text = "  ".repeat(depth);
    for (at, run) in line.pieces.split(|piece| matches!(piece, Piece::Gap)).enumerate() {
        let run: String = (run.iter())
            .map(|piece| match piece {
                Piece::Words(text) | Piece::Code(text) => text.as_str(),
                Piece::Gap => "",
            })
            .collect();
        // What follows the last name, after a colon, stays on its line in any case.
        let name_width = run.split(": ").next().unwrap_or_default().width();
        if at > 0 && text.width() + 1 + name_width > WIDTH {
            writeln!(out, "{text}")?;
            text = "  ".repeat(depth + 1);
        } else if at > 0 {
            text.push(' ');
        }
        text += &run;
    }
    writeln!(out, "{text}")?;
    line.children.iter().try_for_each(|child| print_line(child, depth + 1, out))
}
