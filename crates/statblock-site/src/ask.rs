//! Odds for what a reader types into a served page.

use serde_json::{Value as Json, json};
use statblock_core::diagnostic::{Faults, Style};
use statblock_core::limits::ODDS_WORK;
use statblock_core::model::{ExprKind, Pack, Query, QueryName, RuleId, Type, Value};
use statblock_core::odds::{Evaluator, TooMuchWork};
use statblock_inspect::{Answer, Asker, Reach, spelt_call, with_omitted_arguments};

use super::chart;
use super::dials::{Dial, Dials, Role, Setting};
use super::phrase::Phrase;
use super::wiki::Wiki;

/// The name in a form of the dial that the curve is over. No dial can be called this.
const CURVE: &str = "@curve";

/// The steps and points of a curve.
const CURVE_STEPS: usize = 4_000_000;
const MOST_POINTS: usize = 120;

/// The bars in a chart of the answer, and in those of a curve's points.
const MOST_BARS: usize = 500;

/// What a reader is told in the place of odds.
struct Refusal(String);

impl From<Faults> for Refusal {
    fn from(faults: Faults) -> Self {
        Self(faults.render(Style::Plain).join("\n\n"))
    }
}

impl Refusal {
    fn of_work(pack: &Pack, refusal: TooMuchWork) -> Self {
        Self(format!("error: {refusal}\nhelp: {}", refusal.help(pack)))
    }
}

fn reply(outcome: Result<Json, Refusal>) -> Json {
    outcome.unwrap_or_else(|Refusal(text)| json!({ "error": text }))
}

fn field<'a>(form: &'a [(String, String)], name: &str) -> &'a str {
    form.iter().find(|(key, _)| key == name).map_or("", |(_, text)| text.trim())
}

/// The odds of the form's `expression`, in which a call may leave out its usual arguments.
pub fn expression(wiki: &Wiki, form: &[(String, String)]) -> Json {
    let answer = || {
        let (pack, typed) = (wiki.pack, field(form, "expression"));
        let whole = with_omitted_arguments(pack, typed);
        let query = pack.query(&whole)?;
        let mut evaluator = Evaluator::new(pack);
        evaluator.allow_numeric();
        let found = evaluator.query(&query).map_err(|refusal| Refusal::of_work(pack, refusal))?;
        let mut json = chart::json(wiki, &[&Answer::whole(&found)], &query.expr.ty, MOST_BARS);
        if whole != typed {
            json["call"] = Phrase::plain(whole).json();
        }
        Ok(json)
    };
    reply(answer())
}

/// The odds of a rule as the first answer, and then those at each point of the curve.
pub fn call(wiki: &Wiki, rule: RuleId, form: &[(String, String)]) -> Json {
    let (pack, ty) = (wiki.pack, &wiki.pack[rule].returns);
    let dials = Dials::of(pack, rule);
    let answer = || {
        let first = dials.all.iter().map(|dial| dial.settings.first().cloned());
        let mut settings: Vec<Setting> = (first.collect::<Option<_>>())
            .ok_or_else(|| Refusal("error: a parameter has no possible value".to_owned()))?;
        for (at, dial) in dials.all.iter().enumerate() {
            settings[at] = read(pack, &dials, &settings, dial, field(form, &dial.key))?;
        }
        let args = dials.arguments(&settings);
        let reach = Reach::of(rule);
        let answer = Asker::new(pack, reach.clone(), ODDS_WORK.max).answer(&args);
        let mut answers = vec![answer.map_err(|refusal| Refusal::of_work(pack, refusal))?];

        let mut points = Vec::new();
        if let Some(at) =
            dials.all.iter().position(|dial| dial.is_numeric() && dial.key == field(form, CURVE))
        {
            let mut asker = Asker::new(pack, reach, CURVE_STEPS);
            let here = dials.all[at].part_of(&args[dials.all[at].param]);
            points.extend(here.as_int().map(|x| (x, 0)));
            let others = dials.all[at].settings.iter().flatten().filter(|value| **value != here);
            for x in others.filter_map(Value::as_int).take(MOST_POINTS) {
                if asker.spent() > CURVE_STEPS {
                    break;
                }
                settings[at] = Some(Value::Int(x));
                if let Ok(answer) = asker.answer(&dials.arguments(&settings)) {
                    points.push((x, answers.len()));
                    answers.push(answer);
                }
            }
        }
        let mut json = chart::json(wiki, &Vec::from_iter(&answers), ty, MOST_BARS);
        json["points"] = points.into_iter().map(|(x, answer)| json!([x as f64, answer])).collect();
        json["call"] = wiki.call_phrase(&dials, &args).json();
        Ok(json)
    };
    reply(answer())
}

/// The setting that `text` stands for. It is checked as part of a call, which tells its type,
/// and may read earlier parameters as a `usual` does.
fn read(
    pack: &Pack,
    dials: &Dials,
    others: &[Setting],
    dial: &Dial,
    text: &str,
) -> Result<Setting, Refusal> {
    if text.is_empty() {
        return match dial.role {
            Role::Usual => Ok(dial.settings[0].clone()),
            _ => Err(Refusal(format!("Type a value for {}.", dial.label))),
        };
    }
    if let Some(setting) = dial.settings.iter().find(|setting| dial.text(pack, setting) == text) {
        return Ok(setting.clone());
    }
    let rule = &pack[dials.rule];
    let args = dials.arguments(others);
    let texts = args.iter().zip(&rule.locals).enumerate().map(|(at, (arg, local))| {
        match (arg, dial.field) {
            _ if at != dial.param => pack.value_text(arg, &local.ty),
            (Value::Struct(values), Some(typed)) => {
                struct_text(pack, values, &local.ty, typed, text)
            }
            _ => text.to_owned(),
        }
    });
    let earlier = &args[..dial.param];
    let names = earlier.iter().zip(&rule.locals).map(|(arg, local)| QueryName {
        key: local.key.clone(),
        ty: local.ty.clone(),
        values: vec![arg.clone()],
    });
    let call = spelt_call(pack, dials.rule, texts.collect());
    let query = pack.query_with(&call, &names.collect::<Vec<_>>())?;
    let not_one = || Refusal(format!("`{text}` is not one value for {}.", dial.label));
    let expr = match &query.expr.kind {
        ExprKind::Call(called, args) if *called == dials.rule => args[dial.param].clone(),
        _ => return Err(not_one()),
    };
    let found = Evaluator::new(pack)
        .query_with(&Query { expr, ..query }, earlier)
        .map_err(|_| not_one())?;
    Ok(Some(dial.part_of(found.certain().ok_or_else(not_one)?)))
}

/// A struct in which the field at `typed` is `text`.
fn struct_text(pack: &Pack, values: &[Value], ty: &Type, typed: usize, text: &str) -> String {
    let fields = pack.field_list(ty).iter().zip(values).enumerate().map(|(at, (field, value))| {
        let value = if at == typed { text.to_owned() } else { pack.value_text(value, &field.ty) };
        format!("{} = {value}", field.key)
    });
    format!("{{ {} }}", fields.collect::<Vec<_>>().join(", "))
}

impl Wiki<'_> {
    /// The arguments of a call by dial, like `monster: rat · level: 3`.
    pub fn call_phrase(&self, dials: &Dials, args: &[Value]) -> Phrase {
        let named = dials.all.iter().map(|dial| {
            let value = self.phrase(&dial.part_of(&args[dial.param]), dial.ty);
            Phrase::plain(&dial.label).then(": ").and(value)
        });
        Phrase::joined(named, " · ")
    }
}
