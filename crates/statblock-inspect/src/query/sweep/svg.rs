//! A sweep as a chart.

use statblock_core::odds::{Fraction, FractionText};

use super::Curves;
use super::curves::Measure;
use crate::query::answer::is_odds;
use crate::query::cell::Cell;
use crate::query::chart::{COLOURS, Chart, HeatMap, Marks, Scale};
use statblock_disk::failure::{Failure, Outcome};

impl Curves<'_> {
    /// Lines over one name that is a number, a heat map over two names, and otherwise bars.
    ///
    /// # Errors
    /// If the values are neither numbers nor random, so that there is nothing to draw.
    pub fn svg(&self) -> Outcome<String> {
        let (cases, title) = (&self.sweep.cases, &self.methods().title(&self.sweep.expression));
        let names: Vec<&str> = cases.names.iter().map(|name| name.key.as_str()).collect();
        let until = self.sweep.until.map(|confidence| Fraction::from(confidence).percent());
        let tries = until.map(|confidence| format!("tries for a chance of {confidence}"));
        if let Some(width) = cases.grid_width {
            let ([down, across], mut series) = (self.grid_edges(width), self.headline());
            series.name = tries.unwrap_or(series.name);
            return Ok(HeatMap {
                title,
                down: (names[0], down),
                across: (names[1], across),
                series,
            }
            .svg());
        }
        if !self.has_sizes() {
            let message = "a chart needs a number or something random; leave out `--format svg`";
            return Err(Failure::Usage(message.to_owned()));
        }

        let (mut series, mut band) = (self.series(COLOURS.len()), None);
        if self.measure == Measure::Number {
            let high = series.remove(3);
            band = Some([series.remove(1), high]);
        }
        if self.measure != Measure::Shares {
            series.truncate(1);
            band = band.or_else(|| series[0].intervals());
        }
        let odds_of_first = format!("odds of {}", series[0].name);
        let (scale, figure_label) = match self.measure {
            Measure::Tries => (Scale::Numbers, tries.as_deref().unwrap_or_default()),
            Measure::Certain if is_odds(&self.sweep.question.query) => (Scale::Shares, "odds"),
            Measure::Certain => (Scale::Numbers, "value"),
            Measure::Number => (Scale::Numbers, "mean, and 10th to 90th percentile"),
            Measure::Shares if series.len() == 1 => (Scale::Shares, &*odds_of_first),
            Measure::Condition | Measure::Shares => (Scale::Shares, "odds"),
        };
        let labels =
            (0..self.answers.len()).map(|case| match &cases.cells(self.sweep.pack, case)[..] {
                [only] => only.clone(),
                cells => Cell::label(
                    &cells.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join(", "),
                ),
            });
        let (case_label, cases) = (names.join(", "), labels.collect());
        Ok(Chart { title, case_label, cases, figure_label, scale, series, band }.svg(Marks::Lines))
    }
}
