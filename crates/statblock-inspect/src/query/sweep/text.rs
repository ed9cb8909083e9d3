//! A sweep as a table with a chart, or as a grid, for a terminal.

use statblock_core::odds::{Fraction, FractionText};

use super::Curves;
use super::curves::Measure;
use crate::query::cell::rounded;
use crate::query::chart::Series;
use crate::query::layout::{Align, aligned, bar, extent, paragraphs};

/// Cells across a chart of spreads or of shares.
const CHART_CELLS: usize = 32;

/// What the outcomes' parts of a bar are drawn with. Further outcomes get no columns.
const FILLS: [char; 8] = ['█', '░', '▓', '▒', '#', '+', '=', '.'];

/// The outcomes that are named in each case, where there are too many for columns.
const NAMED_OUTCOMES: usize = 5;

impl Curves<'_> {
    /// For people: a grid if there are two names, and otherwise a line for each case.
    pub fn text(&self) -> String {
        let (table, mut notes) = match self.sweep.cases.grid_width {
            Some(width) => self.grid(width),
            None => self.table(),
        };
        if let Some(confidence) = self.sweep.until {
            let confidence = Fraction::from(confidence).percent();
            notes.push(format!(
                "The tries give a chance of {confidence} that it holds at least once."
            ));
        }
        notes.extend(self.nearest.iter().map(|nearest| nearest.note.clone()));
        notes.extend(self.methods().lines(self.sweep.approach));
        paragraphs([table, notes])
    }

    fn grid(&self, width: usize) -> (Vec<String>, Vec<String>) {
        let ([down, across], Series { name, cells }) = (self.grid_edges(width), self.headline());
        let [first, second] = [0, 1].map(|at| &self.sweep.cases.names[at].key);
        let corner = format!("{first} \\ {second}");
        let mut rows: Vec<Vec<String>> =
            vec![[corner].into_iter().chain(across.into_iter().map(|cell| cell.text)).collect()];
        for (label, cells) in down.iter().zip(cells.chunks(width)) {
            rows.push([label].into_iter().chain(cells).map(|cell| cell.text.clone()).collect());
        }
        let mut aligns = vec![Align::Right; 1 + width];
        aligns[0] = Align::Left;
        let note = format!("Each cell has the {name}, with `{first}` down and `{second}` across.");
        (aligned(&rows, &aligns), vec![note])
    }

    fn table(&self) -> (Vec<String>, Vec<String>) {
        let cases = &self.sweep.cases;
        let mut rows: Vec<Vec<String>> =
            vec![cases.names.iter().map(|name| name.key.clone()).collect()];
        let labels = (0..self.answers.len()).map(|case| cases.cells(self.sweep.pack, case));
        rows.extend(labels.map(|cells| cells.into_iter().map(|cell| cell.text).collect()));
        let mut aligns = vec![Align::Left; cases.names.len()];
        let mut add = |align, heading: String, cells: Vec<String>| {
            aligns.push(align);
            let cells = [heading].into_iter().chain(cells);
            rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        };

        let mut notes = Vec::new();
        if self.measure == Measure::Shares && self.outcomes().len() > FILLS.len() {
            let counts = self
                .answers
                .iter()
                .map(|found| found.answer.distribution.outcomes().len().to_string());
            add(Align::Right, "outcomes".to_owned(), counts.collect());
            let named = self.answers.iter().map(|found| self.likeliest(found, NAMED_OUTCOMES).text);
            add(Align::Left, "likeliest".to_owned(), named.collect());
            notes.push("`--format csv` has a column for each outcome.".to_owned());
            return (aligned(&rows, &aligns), notes);
        }

        let series = self.series(FILLS.len());
        for Series { name, cells } in &series {
            let align = if self.has_sizes() { Align::Right } else { Align::Left };
            add(align, name.clone(), cells.iter().map(|cell| cell.text.clone()).collect());
        }
        let (scale, chart) = match (self.measure, &series[..]) {
            (Measure::Shares, _) => {
                let keys = FILLS
                    .iter()
                    .zip(&series)
                    .map(|(fill, outcome)| format!("{fill} {}", outcome.name));
                notes.push(keys.collect::<Vec<_>>().join("  "));
                (String::new(), (0..self.answers.len()).map(|case| stack(&series, case)).collect())
            }
            (Measure::Number, [mean, low, _, high, _]) => {
                notes.push("● is the mean, and ├─┤ the 10th to the 90th percentile.".to_owned());
                spreads(low, mean, high)
            }
            _ => match extent(series[0].sizes()) {
                (0.0, most) => {
                    (String::new(), series[0].sizes().map(|size| bar(size / most)).collect())
                }
                _ => spreads(&series[0], &series[0], &series[0]),
            },
        };
        add(Align::Left, scale, chart);
        (aligned(&rows, &aligns), notes)
    }
}

/// One bar, shared out among the outcomes of a case.
fn stack(series: &[Series], case: usize) -> String {
    let (mut cells, mut sum) = (Vec::new(), 0.0);
    for (Series { cells: shares, .. }, fill) in series.iter().zip(FILLS) {
        sum += shares[case].size.unwrap_or(0.0);
        cells.resize((sum * CHART_CELLS as f64).round() as usize, fill);
    }
    cells.into_iter().collect()
}

/// A scale, and for each case a line on it from `low` to `high` with a dot at `middle`.
fn spreads(low: &Series, middle: &Series, high: &Series) -> (String, Vec<String>) {
    let (least, most) = extent([low, middle, high].into_iter().flat_map(Series::sizes));
    let place = |size: f64| {
        let part = ((size - least) / (most - least)).clamp(0.0, 1.0);
        (part * (CHART_CELLS - 1) as f64).round() as usize
    };
    let lines = low.sizes().zip(middle.sizes()).zip(high.sizes()).map(|((low, middle), high)| {
        let mut line = [' '; CHART_CELLS];
        if !middle.is_nan() {
            line[place(low)..=place(high)].fill('─');
            (line[place(low)], line[place(high)], line[place(middle)]) = ('├', '┤', '●');
        }
        line.iter().collect()
    });
    let (least, most) = (rounded(least), rounded(most));
    (format!("{least} {most:>0$}", CHART_CELLS.saturating_sub(least.len() + 1)), lines.collect())
}
