//! Tables in Markdown, as docs/performance.md has them.

/// Figures of which less is better, in a column for each contender. Statblock's is the first.
pub struct Table {
    title: String,
    columns: Vec<String>,
    rows: Vec<(String, Vec<(String, f64)>)>,
}

impl Table {
    pub fn new(title: &str) -> Self {
        Self { title: title.to_owned(), columns: Vec::new(), rows: Vec::new() }
    }

    /// Adds a row of contenders and their figures.
    pub fn row(&mut self, label: String, figures: Vec<(String, f64)>) {
        for (name, _) in &figures {
            if !self.columns.contains(name) {
                self.columns.push(name.clone());
            }
        }
        self.rows.push((label, figures));
    }

    /// Prints each figure with the first one's ratio to it, and the best of each row in bold.
    pub fn print(&self) {
        let rows = self.rows.iter().map(|(label, figures)| {
            let best = figures.iter().map(|(_, figure)| *figure).fold(f64::INFINITY, f64::min);
            let cell = |column: &String| {
                let at = figures.iter().position(|(name, _)| name == column)?;
                let (figure, ours) = (figures[at].1, figures[0].1);
                let bold = if figure == best { "**" } else { "" };
                let ratio =
                    if at == 0 { String::new() } else { format!(" ({:.2})", ours / figure) };
                Some(format!("{bold}{}{bold}{ratio}", rounded(figure)))
            };
            let cells = self.columns.iter().map(|column| cell(column).unwrap_or_default());
            [label.clone()].into_iter().chain(cells).collect()
        });
        let head = [&self.title].into_iter().chain(&self.columns).map(String::as_str);
        print_table(&head.collect::<Vec<_>>(), &rows.collect::<Vec<_>>());
    }
}

/// Prints rows that each have a label and then figures.
pub fn print_table(head: &[&str], rows: &[Vec<String>]) {
    println!("\n| {} |\n|---|{}", head.join(" | "), "--:|".repeat(head.len() - 1));
    rows.iter().for_each(|cells| println!("| {} |", cells.join(" | ")));
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    (samples[(samples.len() - 1) / 2] + samples[samples.len() / 2]) / 2.0
}

/// Three significant digits.
pub fn rounded(value: f64) -> String {
    let decimals = if value > 0.0 { (2.0 - value.log10().floor()).max(0.0) } else { 0.0 };
    format!("{value:.*}", decimals as usize)
}

/// A count with commas between its thousands.
pub fn grouped(count: usize) -> String {
    match count {
        ..1_000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1_000), count % 1_000),
    }
}
