//! Finding the case of a sweep whose odds or mean are nearest a target.

use std::str::FromStr;

use statblock_core::diagnostic::Code;
use statblock_core::model::Type;

use super::{Curves, Sweep};
use crate::query::cores::Progress;
use crate::query::expression::{self, Refusal};

/// The odds or the mean that is wanted, read from `10%`, `1/8` or `2.5`.
#[derive(Clone, Debug)]
pub struct Target {
    text: String,
    size: f64,
}

/// Where a target was found among the cases that are kept.
pub(super) struct Nearest {
    pub case: usize,
    /// A sentence that says so.
    pub note: String,
}

impl FromStr for Target {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse::<f64>().ok();
        let size = match (text.trim().strip_suffix('%'), text.split_once('/')) {
            (Some(percent), _) => number(percent).map(|percent| percent / 100.0),
            (_, Some((top, bottom))) => {
                number(top).zip(number(bottom)).map(|(top, bottom)| top / bottom)
            }
            _ => number(text),
        };
        let size = size
            .filter(|size| size.is_finite())
            .ok_or("write odds or a mean, like `10%`, `1/8` or `2.5`")?;
        Ok(Self { text: text.trim().to_owned(), size })
    }
}

impl<'p> Sweep<'p> {
    /// Answers the first case whose odds or mean are nearest to `target`, and those on either side.
    ///
    /// # Errors
    /// If the expression is no condition or number, or a case is refused.
    pub fn nearest(mut self, target: &Target, progress: Progress) -> Result<Curves<'p>, Refusal> {
        let refuse = |message, help| {
            Err(expression::fault(&self.question.query, Code::WrongType, message, help))
        };
        if *self.ty() == Type::Bool && !(0.0..=1.0).contains(&target.size) {
            let message = format!("this is a condition, and no odds are {}", target.text);
            return refuse(message, "give `--target` odds, like `10%`");
        } else if *self.ty() != Type::Bool && !self.ty().is_number() && *self.ty() != Type::Chance {
            let ty = self.pack.type_text(self.ty());
            let message = format!("`--target` needs a condition or a number, and this is `{ty}`");
            return refuse(message, "compare it with something, as with `==` or `>=`");
        }
        let sizes =
            self.ask_each(progress, &|question, asker, names| question.size(asker, names))?;
        let distance = |case: usize| (sizes[case] - target.size).abs();
        let best = (0..sizes.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let best = best.expect("there is a case");

        let mut note =
            format!("{} is nearest to {}.", self.cases.text(self.pack, best), target.text);
        // A figure that is on the target may be a rounding error to either side of it.
        let leeway = 1e-9 * target.size.abs();
        if sizes.iter().all(|size| *size < target.size - leeway) {
            note += " Every case is below it.";
        } else if sizes.iter().all(|size| *size > target.size + leeway) {
            note += " Every case is above it.";
        }
        let earlier =
            |case: usize| self.cases.values[case].split_last().map(|(_, earlier)| earlier);
        let around = best.saturating_sub(1)..sizes.len().min(best + 2);
        let kept: Vec<usize> = around.filter(|&case| earlier(case) == earlier(best)).collect();
        self.cases.keep(&kept);
        let mut curves = self.answer(&|_, _| {})?;
        curves.nearest = Some(Nearest { case: best - kept[0], note });
        Ok(curves)
    }
}
