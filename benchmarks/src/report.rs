//! Figures as they come, and the table of targets at the end.

/// What a ratio must be.
#[derive(Clone, Copy)]
pub enum Bound {
    AtMost(f64),
    AtLeast(f64),
}

impl Bound {
    fn holds(self, value: f64) -> bool {
        match self {
            Self::AtMost(most) => value <= most,
            Self::AtLeast(least) => value >= least,
        }
    }

    fn verdict(self, value: f64) -> String {
        let verdict = if self.holds(value) { "met" } else { "missed" };
        match self {
            Self::AtMost(most) => format!("≤ {most}: {verdict}"),
            Self::AtLeast(least) => format!("≥ {least}: {verdict}"),
        }
    }
}

/// The rows of the table of targets, in Markdown.
#[derive(Default)]
pub struct Targets(Vec<String>);

impl Targets {
    pub fn add(&mut self, what: &str, value: f64, must: Option<Bound>, aim: Option<Bound>) {
        let [must, aim] = [must, aim].map(|it| it.map(|it| it.verdict(value)).unwrap_or_default());
        self.0.push(format!("| {what} | {} | {must} | {aim} |", rounded(value)));
    }

    pub fn print(&self) {
        if !self.0.is_empty() {
            println!("\n| Measure | Result | Must reach | Aim |\n|---|--:|---|---|");
            println!("{}", self.0.join("\n"));
        }
    }
}

/// One figure for each contender, with Statblock's first.
pub struct Figures(pub Vec<(String, f64)>);

impl Figures {
    pub fn ours(&self) -> f64 {
        self.0[0].1
    }

    pub fn of(&self, name: &str) -> f64 {
        self.0.iter().find(|(other, _)| other == name).expect("it was measured").1
    }

    pub fn best_peer(&self) -> f64 {
        self.0[1..].iter().map(|(_, figure)| *figure).fold(f64::INFINITY, f64::min)
    }

    /// Prints each figure, and its ratio to the first.
    pub fn print(&self, title: &str, unit: &str) {
        println!("\n{title}");
        for (name, figure) in &self.0 {
            println!("  {name:<24}{:>8} {unit:<3}{:>8.2}×", rounded(*figure), figure / self.ours());
        }
    }
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    (samples[(samples.len() - 1) / 2] + samples[samples.len() / 2]) / 2.0
}

/// Three significant digits.
fn rounded(value: f64) -> String {
    let decimals = if value > 0.0 { (2.0 - value.log10().floor()).max(0.0) } else { 0.0 };
    format!("{value:.*}", decimals as usize)
}
