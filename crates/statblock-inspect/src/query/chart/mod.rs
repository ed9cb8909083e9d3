//! Charts as SVG files that need nothing else: no script, style sheet or font.

mod axis;
mod frame;
mod heat_map;
mod plot;

pub use axis::{Axis, Scale};
pub(super) use heat_map::HeatMap;
pub(super) use plot::{Chart, Marks};

use super::cell::Cell;

/// The colours of series, from Okabe and Ito's palette for colour-blind readers, and a grey.
pub const COLOURS: [&str; 8] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#f0e442", "#999999"];

/// One figure for each case.
pub(super) struct Series {
    pub name: String,
    pub cells: Vec<Cell>,
}

impl Series {
    /// The low and the high ends of the figures, if any is an estimate.
    pub fn intervals(&self) -> Option<[Self; 2]> {
        self.cells.iter().find(|cell| cell.interval.is_some())?;
        Some([0, 1].map(|end| {
            let at_end = |cell: &Cell| Cell {
                size: cell.interval.map(|ends| ends[end]).or(cell.size),
                ..cell.clone()
            };
            Self { name: self.name.clone(), cells: self.cells.iter().map(at_end).collect() }
        }))
    }

    /// The figures, with NaN where one is no number.
    pub fn sizes(&self) -> impl Iterator<Item = f64> + '_ {
        self.cells.iter().map(|cell| cell.size.unwrap_or(f64::NAN))
    }
}
