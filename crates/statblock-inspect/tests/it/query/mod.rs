//! Lists, odds, sweeps and rolls. Their everyday output is held by the tests of the manual.

mod entry_rules;
mod list;
mod methods;
mod odds;
mod roll;
mod scenario;
mod sweep;

use std::path::Path;

use serde_json::Value as Json;
use statblock_core::Analysis;
use statblock_core::diagnostic::Style;
use statblock_core::load::{Input, load};
use statblock_core::model::Method;
use statblock_disk::Disk;
use statblock_inspect::query::{
    Approach, Axis, Curves, Odds, Progress, Refusal, Scenario, Setting, Sweep,
};

const QUIETLY: Progress = &|_, _| {};

fn sample(name: &str) -> Input {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples");
    load(&Disk, &samples.join(name)).unwrap()
}

/// A pack whose `content.toml` holds `toml`.
fn game(toml: &str) -> Input {
    Input::in_memory(&[
        ("pack.toml", "pack = { name = 'game', format = 1 }"),
        ("content.toml", toml),
    ])
}

fn scenario(input: &Input) -> Scenario {
    let analysis = Analysis::new(input.clone());
    let faults = analysis.faults();
    Scenario::new(input.clone(), analysis).unwrap_or_else(|| panic!("{faults}"))
}

/// What a user is told of a refusal.
fn told(refusal: Refusal) -> String {
    match refusal {
        Refusal::Expression(faults) => faults.render(Style::Plain).join("\n"),
        Refusal::Request(failure) => failure.message().unwrap().to_owned(),
    }
}

/// A question about odds, with the options of the command.
#[derive(Default)]
struct Ask {
    input: Input,
    expression: String,
    axes: Vec<Axis>,
    settings: Vec<Setting>,
    until: Option<&'static str>,
    target: Option<&'static str>,
    explain: bool,
    approach: Approach,
}

/// An answer in every format.
struct Shown {
    text: String,
    json: Json,
    csv: String,
    svg: Result<String, Refusal>,
}

fn ask(input: &Input, expression: &str) -> Ask {
    Ask { input: input.clone(), expression: expression.to_owned(), ..Ask::default() }
}

/// A question about the sample `crypt`.
fn crypt(expression: &str) -> Ask {
    ask(&sample("crypt"), expression)
}

impl Ask {
    fn each(mut self, axis: &str) -> Self {
        self.axes.push(axis.parse().unwrap());
        self
    }

    fn set(mut self, setting: &str) -> Self {
        self.settings.push(setting.parse().unwrap());
        self
    }

    fn until(self, confidence: &'static str) -> Self {
        Self { until: Some(confidence), ..self }
    }

    fn target(self, target: &'static str) -> Self {
        Self { target: Some(target), ..self }
    }

    fn explained(self) -> Self {
        Self { explain: true, ..self }
    }

    fn by(self, method: Method) -> Self {
        Self { approach: Approach { method: Some(method), ..self.approach }, ..self }
    }

    fn times(self, times: u64) -> Self {
        Self { approach: Approach { times: Some(times), ..self.approach }, ..self }
    }

    fn answer(&self) -> Result<Shown, Refusal> {
        let (scenario, mut csv) =
            (scenario(&self.input).set(&self.settings, &self.axes)?, Vec::new());
        let (text, json, svg) = if self.axes.is_empty() {
            let odds = Odds::of(scenario.pack(), &self.expression, self.approach, QUIETLY)?;
            let odds = if self.explain { odds.explained()? } else { odds };
            odds.write_csv(&mut csv).unwrap();
            (odds.text(), odds.json(), Ok(odds.svg()))
        } else {
            let curves = self.sweep(&scenario)?;
            curves.write_csv(&mut csv).unwrap();
            (curves.text(), curves.json(), curves.svg().map_err(Refusal::from))
        };
        Ok(Shown { text, json, csv: String::from_utf8(csv).unwrap(), svg })
    }

    fn sweep<'p>(&self, scenario: &'p Scenario) -> Result<Curves<'p>, Refusal> {
        let until = self.until.map(|confidence| confidence.parse().unwrap());
        let sweep = Sweep::new(scenario, &self.expression, &self.axes, until, self.approach)?;
        match self.target {
            Some(target) => sweep.nearest(&target.parse().unwrap(), QUIETLY),
            None => sweep.answer(QUIETLY),
        }
    }

    #[track_caller]
    fn shown(&self) -> Shown {
        self.answer().unwrap_or_else(|refusal| panic!("{}", told(refusal)))
    }

    #[track_caller]
    fn refusal(&self) -> String {
        match self.answer().and_then(|shown| shown.svg.map(|_| shown.text)) {
            Ok(text) => panic!("answered: {text}"),
            Err(refusal) => told(refusal),
        }
    }
}
