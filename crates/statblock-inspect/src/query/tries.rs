//! How many independent tries it takes for a condition to hold once.

use std::io::{self, Write};

use serde_json::{Value as Json, json};
use statblock_core::model::{Chance, Pack};
use statblock_core::odds::{Figure, Fraction, FractionText, Method, Quantity};
use statblock_core::query::{Approach, Asker};

use super::answer::{Methods, add_method};
use super::cell::{Cell, add_methods, rounded, write_csv};
use super::cores::{Pool, Progress};
use super::expression::{self, Refusal};

/// Counts from here on are given roughly. A float still tells apart those below.
const MOST_EXACT: f64 = 1e15;

/// The tries after which a condition has held at least once, with some confidence.
#[derive(Clone, Debug)]
pub struct Tries {
    /// The fewest that are enough.
    pub count: Count,
    /// The odds of one try.
    pub odds: Figure,
    /// The confidence.
    pub confidence: Chance,
    /// For estimated odds, the counts at the two ends of their interval: the fewest and the most.
    range: Option<[Count; 2]>,
    approach: Approach,
}

/// A number of tries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    /// This many.
    Exactly(u64),
    /// At least 10¹⁵, and infinite if a float can't hold it.
    About(f64),
    /// No number is enough.
    Never,
}

impl Tries {
    /// The tries until `condition` has held.
    ///
    /// # Errors
    /// If it has a fault, is no condition, or is too much work.
    pub fn until(
        pack: &Pack,
        condition: &str,
        confidence: Chance,
        approach: Approach,
        progress: Progress,
    ) -> Result<Self, Refusal> {
        let query = pack.query(condition)?;
        expression::expect_condition(pack, &query, "--until")?;
        let odds = Pool::with(progress, |pool| {
            Asker::new(pack, approach, &pool).quantity(Quantity::Odds, &query, &[])
        });
        Ok(Self::at(
            odds.map_err(|fault| expression::refuse(&query, *fault))?,
            confidence,
            approach,
        ))
    }

    /// The tries for something that has these `odds` each time.
    pub(super) fn at(odds: Figure, confidence: Chance, approach: Approach) -> Self {
        let at =
            |odds: f64| count(&Fraction::new((odds * 1e18) as u128, 10u128.pow(18)), confidence);
        let range = odds.interval.map(|[low, high]| [at(high), at(low)]);
        Self { count: count(&odds.value, confidence), odds, confidence, range, approach }
    }

    /// For people.
    pub fn text(&self) -> String {
        let confidence = Fraction::from(self.confidence).percent();
        let tries = match (self.count, self.range) {
            (Count::Exactly(1), _) if self.odds.method == Method::Exact => "1 try gives".to_owned(),
            (Count::Never, None | Some([Count::Never, _])) => "no number of tries gives".to_owned(),
            _ => format!("{} tries give", self.cell().text),
        };
        let mut methods = Methods::default();
        methods.note(self.odds.method);
        let lines = [
            format!("{tries} a chance of {confidence} that it holds at least once"),
            format!("each try: {} ({})", self.odds.percent(), self.odds.one_in()),
        ];
        lines.into_iter().chain(methods.lines(self.approach)).map(|line| line + "\n").collect()
    }

    /// `{"tries": 153}`, with `null` if no number is enough.
    pub fn json(&self) -> Json {
        let mut json = json!({ "tries": self.count.json() });
        add_method(&mut json, "", self.odds.method, None);
        if let Some([fewest, most]) = self.range {
            (json["low"], json["high"]) = (fewest.json(), most.json());
        }
        json
    }

    /// Writes a header and one row.
    ///
    /// # Errors
    /// If `out` can't be written to.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let header = ["tries", "odds"].map(Cell::label);
        let mut rows = [header.into(), vec![self.cell(), Cell::odds(&self.odds)]];
        add_methods(&mut rows, false);
        write_csv(&rows, out)
    }

    pub(super) fn cell(&self) -> Cell {
        let cell = self.count.cell().found_by(self.odds.method);
        let text = match self.range {
            None | Some([Count::Never, _]) => return cell,
            Some([fewest, Count::Never]) => format!("{} or more", fewest.cell().text),
            Some([fewest, most]) if fewest == most => return cell,
            Some([fewest, most]) => format!("{} to {}", fewest.cell().text, most.cell().text),
        };
        Cell { text, ..cell }
    }
}

impl Count {
    fn json(self) -> Json {
        match self {
            Self::Exactly(count) => json!(count),
            Self::About(count) => json!(count),
            Self::Never => Json::Null,
        }
    }

    fn cell(self) -> Cell {
        let blank = |text: &str| Cell::new(text.to_owned(), String::new(), None);
        match self {
            Self::Exactly(count) => Cell::number(count as f64),
            Self::About(f64::INFINITY) => blank("over 1e308"),
            Self::About(count) => {
                Cell { text: format!("about {}", rounded(count)), ..Cell::number(count) }
            }
            Self::Never => blank("never"),
        }
    }
}

fn count(odds: &Fraction, confidence: Chance) -> Count {
    let wanted = Fraction::from(confidence);
    if wanted.is_zero() {
        return Count::Exactly(0);
    } else if *odds >= wanted {
        return Count::Exactly(1);
    } else if odds.is_zero() || wanted.is_whole() {
        return Count::Never;
    }
    let guess = (log_of_miss(&wanted) / log_of_miss(odds)).ceil();
    if guess >= MOST_EXACT {
        return Count::About(guess);
    }
    // The logarithms may be out by a little, as where three tosses make exactly 87.5%.
    let mut tries = (guess as u64).max(2);
    while tries > 2 && is_enough(odds, tries - 1, confidence) {
        tries -= 1;
    }
    while !is_enough(odds, tries, confidence) {
        tries += 1;
    }
    Count::Exactly(tries)
}

/// `ln(1 - odds)`, keeping the figures of odds near 0 or 1.
fn log_of_miss(odds: &Fraction) -> f64 {
    match odds.to_f64() {
        low if low < 0.5 => (-low).ln_1p(),
        _ => Fraction::from(Fraction::new(1, 1).as_ref() - odds.as_ref()).to_f64().ln(),
    }
}

/// Whether `(1 - odds)^tries <= 1 - confidence`. Both sides of the power's fraction lose their low
/// bits once they are far longer than any that could make it a tie.
fn is_enough(odds: &Fraction, tries: u64, confidence: Chance) -> bool {
    let all = odds.denominator();
    let misses = all - odds.numerator().magnitude();
    let kept_bits = all.bits() + 512;
    let (mut top, mut bottom) = (misses.clone(), all.clone());
    for bit in (0..tries.ilog2()).rev() {
        (top, bottom) = (&top * &top, &bottom * &bottom);
        if tries >> bit & 1 == 1 {
            (top, bottom) = (top * &misses, bottom * all);
        }
        let lost = bottom.bits().saturating_sub(kept_bits);
        (top, bottom) = (top >> lost, bottom >> lost);
    }
    let risk = confidence.complement();
    top * risk.denominator() <= bottom * risk.numerator()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_is_that_of_trying_one_by_one() {
        for (hits, all) in [(1, 2), (1, 10), (2, 3), (3, 200), (9, 10)] {
            for percent in ["1%", "19%", "50%", "75%", "87.5%", "90%", "99%", "99.9%"] {
                let confidence: Chance = percent.parse().unwrap();
                let (mut missed, mut tries) = (Fraction::new(1, 1), 0);
                while missed > confidence.complement().into() {
                    (missed, tries) = (missed * Fraction::new(all - hits, all), tries + 1);
                }
                let found = count(&Fraction::new(hits, all), confidence);
                assert_eq!(found, Count::Exactly(tries), "{hits}/{all} until {percent}");
            }
        }
    }

    #[test]
    fn rare_things_are_counted_without_trying() {
        let half = Chance::new(1, 2);
        // 10¹² ln 2 is 693147180559.945, and the next term of the series takes 0.347 from it.
        assert_eq!(count(&Fraction::new(1, 10u128.pow(12)), half), Count::Exactly(693_147_180_560));
        let rare = Tries::at(
            Figure::new(Fraction::new(1, 10u128.pow(30)), Method::Exact),
            half,
            Approach::default(),
        );
        assert_eq!(rare.cell().text, "about 6.93e29");
        assert_eq!(count(&Fraction::new(0, 1), half), Count::Never);
        assert_eq!(count(&half.into(), Chance::new(1, 1)), Count::Never);
        assert_eq!(count(&Fraction::new(1, 1), Chance::new(1, 1)), Count::Exactly(1));
    }
}
