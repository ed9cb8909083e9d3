//! The odds as a table for people.

use std::collections::BTreeSet;

use statblock_core::model::{Pack, RuleId, Type, Value};
use statblock_core::odds::Fraction;
use statblock_core::odds::FractionText;
use statblock_core::print::Printer;
use statblock_core::text::counted;
use unicode_width::UnicodeWidthStr;

use super::{Line, routes};
use crate::console::Out;
use statblock_tools::failure::Outcome;

/// Cells in the bar of the likeliest outcome.
const BAR_CELLS: usize = 20;

/// Values wider than this go after the figures, so that those stay in view.
const WIDEST_LEADING_VALUE: usize = 32;

/// The routes that are shown for one outcome.
const SHOWN_ROUTES: usize = 12;

/// Prints a line for each outcome and its routes, and then what holds for them all.
pub fn print(
    pack: &Pack,
    lines: &[Line],
    ty: &Type,
    mean: Option<Fraction>,
    out: &mut Out,
) -> Outcome {
    let printer = Printer::new(pack);
    let likeliest = lines.iter().map(|line| line.odds.to_f64()).fold(0.0, f64::max);
    let mut rows: Vec<[String; 5]> = lines
        .iter()
        .map(|Line { value, odds, .. }| {
            let bar = bar(odds.to_f64() / likeliest);
            [printer.value(value, ty).to_string(), odds.brief(), odds.percent(), odds.one_in(), bar]
        })
        .collect();
    let is_shortened = rows.iter().any(|row| row[1].contains('…'));
    if rows.iter().any(|row| row[0].width() > WIDEST_LEADING_VALUE) {
        rows.iter_mut().for_each(|row| row.rotate_left(1));
    }

    let has_routes = lines.iter().flat_map(|line| line.routes).any(|(route, ..)| !route.is_empty());
    let mut named = BTreeSet::new();
    for (text, line) in aligned(&rows).iter().zip(lines) {
        writeln!(out, "{text}")?;
        if has_routes {
            print_routes(pack, line, &mut named, out)?;
        }
    }

    let mut notes: Vec<String> = mean_text(lines, mean).into_iter().collect();
    if is_shortened {
        notes.push("Long fractions are shortened; `--format json` has every digit.".to_owned());
    }
    if !has_routes && !lines[0].routes.is_empty() {
        notes.push("These outcomes come through no rows.".to_owned());
    }
    for paragraph in [notes, aligned(&routes::legend(pack, &named))] {
        if !paragraph.is_empty() {
            writeln!(out, "\n{}", paragraph.join("\n"))?;
        }
    }
    Ok(())
}

/// Prints the likeliest routes to one outcome, and adds their rows to `named`.
fn print_routes(
    pack: &Pack,
    line: &Line,
    named: &mut BTreeSet<(RuleId, usize)>,
    out: &mut Out,
) -> Outcome {
    let (shown, rest) = line.routes.split_at(line.routes.len().min(SHOWN_ROUTES));
    let rows = shown.iter().map(|(route, odds, share)| {
        named.extend(route.steps().iter().map(|step| (step.rule, step.row)));
        [odds.brief(), format!("{} of these", share.percent()), routes::text(pack, route)]
    });
    for text in aligned(&rows.collect::<Vec<_>>()) {
        writeln!(out, "    {text}")?;
    }
    if !rest.is_empty() {
        writeln!(
            out,
            "    and {}, which `--format json` lists",
            counted(rest.len(), "rarer route")
        )?;
    }
    Ok(())
}

fn mean_text(lines: &[Line], mean: Option<Fraction>) -> Option<String> {
    if lines.len() < 2 {
        return None;
    }
    match mean {
        Some(mean) if mean.is_whole() => Some(format!("mean: {}", mean.numerator())),
        Some(mean) => Some(format!("mean: {} ({})", mean.brief(), mean.decimal())),
        None => {
            let terms = lines.iter().map(|line| match line.value {
                Value::Float(float) => Some(float.get() * line.odds.to_f64()),
                _ => None,
            });
            let mean = terms.sum::<Option<f64>>().filter(|mean| !mean.is_nan())?;
            Some(format!("mean: about {}", format!("{mean:.5e}").parse().unwrap_or(mean)))
        }
    }
}

/// A bar that is `part` of the full length, to an eighth of a cell.
fn bar(part: f64) -> String {
    let eighths = (part * (8 * BAR_CELLS) as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Rows of cells as lines whose columns line up.
fn aligned<const N: usize>(rows: &[[String; N]]) -> Vec<String> {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(widths).take(N - 1) {
            line += cell;
            line += &" ".repeat(width + 2 - cell.width());
        }
        (line + &row[N - 1]).trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
