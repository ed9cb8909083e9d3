//! What every chart has: a canvas, a title and text.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// The pixels above a plot, for the title.
pub const TOP: f64 = 48.0;

/// The pixels that a character is taken to need.
const CHARACTER: f64 = 7.0;

/// The most characters of a label.
const LONGEST_LABEL: usize = 40;

/// Text that XML can hold.
pub fn xml(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Text that is short enough for the edge of a chart.
pub fn label(text: &str) -> String {
    match text.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => xml(&text[..end]) + "…",
        None => xml(text),
    }
}

/// The pixels that the longest of some labels needs.
pub fn room<'a>(labels: impl IntoIterator<Item = &'a String>) -> f64 {
    labels.into_iter().map(|text| label(text).width()).max().unwrap_or(0) as f64 * CHARACTER
}

/// The names of the two axes: one centred below at `x`, and one upright on the left at `y`.
pub fn axis_names((below, x): (&str, f64), (left, y): (&str, f64), height: f64) -> Markup {
    html! {
        g text-anchor="middle" font-weight="bold" {
            text x=(x) y=(height - 12.0) { (label(below)) }
            text transform={ "translate(18 " (y) ") rotate(-90)" } { (label(left)) }
        }
    }
}

/// A whole file.
pub fn document(title: &str, (width, height): (f64, f64), content: Markup) -> String {
    let title = xml(title);
    let width = width.max(32.0 + title.width() as f64 * 9.0);
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } role="img" font-family="sans-serif" font-size="12" {
            title { (title) }
            rect width="100%" height="100%" fill="white" {}
            text x="16" y="26" font-family="monospace" font-size="15" { (title) }
            (content)
        }
    };
    svg.into_string() + "\n"
}
