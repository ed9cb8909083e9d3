//! Figures over cases: lines or columns if the cases are numbers, and otherwise a bar for each.

use maud::{Markup, html};

use super::axis::{Axis, Scale};
use super::frame::{TOP, axis_names, document, label, room, xml};
use super::{COLOURS, Series};
use crate::query::cell::Cell;
use crate::query::layout::extent;

const PLOT_WIDTH: f64 = 520.0;
const PLOT_HEIGHT: f64 = 300.0;
/// The pixels below a plot, for its ticks and the name of their axis.
const BOTTOM: f64 = 52.0;
/// The pixels from one bar to the next.
const ROW: f64 = 22.0;
/// Lines through more cases than this have no dots.
const MOST_DOTS: usize = 60;
const GRID: &str = "#dddddd";

/// How figures are drawn over cases that are numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marks {
    Lines,
    Columns,
}

/// Some series over the same cases.
pub struct Chart<'a> {
    pub title: &'a str,
    pub case_label: String,
    pub cases: Vec<Cell>,
    pub figure_label: &'a str,
    pub scale: Scale,
    /// No more than there are [`COLOURS`].
    pub(in crate::query) series: Vec<Series>,
    /// The low and high ends of a range around the first series.
    pub(in crate::query) band: Option<[Series; 2]>,
}

impl Chart<'_> {
    pub fn svg(&self, marks: Marks) -> String {
        let numbers = self.cases.iter().map(|case| case.size.filter(|number| number.is_finite()));
        match numbers.collect::<Option<Vec<f64>>>() {
            Some(numbers) if numbers.len() > 1 => self.over_numbers(&numbers, marks),
            _ => self.bars(),
        }
    }

    fn extent(&self) -> (f64, f64) {
        extent(self.series.iter().chain(self.band.iter().flatten()).flat_map(Series::sizes))
    }

    fn tip(&self, series: &Series, case: usize) -> Markup {
        let (at, figure) = (&self.cases[case].text, &series.cells[case].text);
        html! { title { (xml(&format!("{} {at}: {} {figure}", self.case_label, series.name))) } }
    }

    /// The names of the series if there are several, from `x` on, and where they end.
    fn legend(&self, x: f64) -> (Markup, f64) {
        if self.series.len() < 2 {
            return (html! {}, x);
        }
        let markup = html! {
            @for (row, (series, colour)) in self.series.iter().zip(COLOURS).enumerate() {
                @let y = TOP + row as f64 * ROW;
                rect x=(x) y=(y) width="12" height="12" fill=(colour) {}
                text x=(x + 18.0) y=(y + 10.0) { (label(&series.name)) }
            }
        };
        (markup, x + 34.0 + room(self.series.iter().map(|line| &line.name)))
    }

    fn over_numbers(&self, numbers: &[f64], marks: Marks) -> String {
        let mut order: Vec<usize> = (0..numbers.len()).collect();
        order.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
        let gaps = order.windows(2).map(|pair| numbers[pair[1]] - numbers[pair[0]]);
        let gap = gaps.reduce(f64::min).filter(|_| marks == Marks::Columns).unwrap_or(0.0);
        let (first, last) = (numbers[order[0]], numbers[order[order.len() - 1]]);

        let bottom = TOP + PLOT_HEIGHT;
        let y = Axis::new(self.scale, self.extent(), (bottom, TOP));
        let left = 44.0 + room(&y.ticks().map(|(_, text)| text).collect::<Vec<_>>());
        let right = left + PLOT_WIDTH;
        let are_whole = numbers.iter().all(|number| number.fract() == 0.0);
        let scale = if are_whole { Scale::Integers } else { Scale::Numbers };
        let x = Axis::new(scale, (first - gap / 2.0, last + gap / 2.0), (left, right));
        let column = ((x.place(first + gap) - x.place(first)) * 0.8).round().max(1.0);

        let points = |series: &Series| -> Vec<(usize, f64, f64)> {
            let sizes = order.iter().filter_map(|&case| Some((case, series.cells[case].size?)));
            let finite = sizes.filter(|(_, size)| size.is_finite());
            finite.map(|(case, size)| (case, x.place(numbers[case]), y.place(size))).collect()
        };
        let path = |points: &[(usize, f64, f64)]| -> String {
            points.iter().map(|(_, x, y)| format!("{x},{y} ")).collect()
        };
        let (legend, width) = self.legend(right + 28.0);
        let content = html! {
            @for (y, text) in y.ticks() {
                line x1=(left) x2=(right) y1=(y) y2=(y) stroke=(GRID) {}
                text x=(left - 8.0) y=(y) dy="4" text-anchor="end" { (text) }
            }
            @for (x, text) in x.ticks() {
                line x1=(x) x2=(x) y1=(bottom) y2=(bottom + 5.0) stroke="black" {}
                text x=(x) y=(bottom + 19.0) text-anchor="middle" { (text) }
            }
            @if let Some([low, high]) = &self.band {
                @let edge: Vec<_> = points(low).into_iter().chain(points(high).into_iter().rev()).collect();
                polygon points=(path(&edge)) fill=(COLOURS[0]) fill-opacity="0.2" {}
            }
            @for (series, colour) in self.series.iter().zip(COLOURS) {
                @let points = points(series);
                @if marks == Marks::Lines {
                    polyline points=(path(&points)) fill="none" stroke=(colour) stroke-width="2" {}
                }
                @for &(case, x, y) in &points {
                    @if marks == Marks::Columns {
                        line x1=(x) x2=(x) y1=(bottom) y2=(y) stroke=(colour) stroke-width=(column) {
                            (self.tip(series, case))
                        }
                    } @else if points.len() <= MOST_DOTS {
                        circle cx=(x) cy=(y) r="3" fill=(colour) { (self.tip(series, case)) }
                    }
                }
            }
            line x1=(left) x2=(right) y1=(bottom) y2=(bottom) stroke="black" {}
            (legend)
            (axis_names(
                (&self.case_label, left + PLOT_WIDTH / 2.0),
                (self.figure_label, TOP + PLOT_HEIGHT / 2.0),
                bottom + BOTTOM,
            ))
        };
        document(self.title, (width, bottom + BOTTOM), content)
    }

    /// A bar for each case, with the series end to end.
    fn bars(&self) -> String {
        let is_stacked = self.series.len() > 1;
        let left = 44.0 + room(self.cases.iter().map(|case| &case.text));
        let right = left + PLOT_WIDTH;
        let bottom = TOP + self.cases.len().max(self.series.len()) as f64 * ROW;
        let range = if is_stacked { (0.0, 1.0) } else { self.extent() };
        let x = Axis::new(self.scale, range, (left, right));
        let size = |series: &Series, case: usize| {
            series.cells[case].size.filter(|number| !number.is_nan())
        };
        let (legend, width) = self.legend(right + 28.0);
        let figures = room(self.series[0].cells.iter().map(|cell| &cell.text));
        let content = html! {
            @for (x, text) in x.ticks() {
                line x1=(x) x2=(x) y1=(TOP) y2=(bottom) stroke=(GRID) {}
                text x=(x) y=(bottom + 19.0) text-anchor="middle" { (text) }
            }
            @for (case, name) in self.cases.iter().enumerate() {
                @let y = TOP + (case as f64 + 0.5) * ROW;
                text x=(left - 8.0) y=(y) dy="4" text-anchor="end" { (label(&name.text)) }
                @for (at, (series, colour)) in self.series.iter().zip(COLOURS).enumerate() {
                    @let start: f64 = self.series[..at].iter().filter_map(|below| size(below, case)).sum();
                    @let end = start + size(series, case).unwrap_or(0.0);
                    line x1=(x.place(start)) x2=(x.place(end)) y1=(y) y2=(y) stroke=(colour) stroke-width="16" {
                        (self.tip(series, case))
                    }
                }
                @if let Some([Some(low), Some(high)]) = self.band.as_ref().map(|band| band.each_ref().map(|edge| size(edge, case))) {
                    path d={ "M" (x.place(low)) " " (y - 4.0) "v8m0 -4H" (x.place(high)) "m0 -4v8" } stroke="black" {}
                }
                @if !is_stacked {
                    text x=(right + 12.0) y=(y) dy="4" { (label(&self.series[0].cells[case].text)) }
                }
            }
            (legend)
            (axis_names(
                (self.figure_label, left + PLOT_WIDTH / 2.0),
                (&self.case_label, (TOP + bottom) / 2.0),
                bottom + BOTTOM,
            ))
        };
        document(self.title, (width.max(right + 28.0 + figures), bottom + BOTTOM), content)
    }
}
