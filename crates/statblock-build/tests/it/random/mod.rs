//! Random packs, compiled and run: the generated code must agree with its input, with the
//! exact odds, and draw for draw with the interpreter.
//!
//! `STATBLOCK_SEEDS=100..200` tries other packs than the usual few.

mod collections;
#[path = "../../random/draws.rs"]
mod draws;
mod entry_rules;
mod exprs;
mod families;
mod formulas;
mod growth;
mod heirs;
mod law;
mod numbers;
mod patterns;
mod program;
mod proof;
mod rules;
mod schema;
mod seeded;
mod types;
mod values;
mod written;

use std::ops::Range;

use statblock_core::Analysis;
use statblock_core::diagnostic::{Code, Style, render};
use statblock_core::interpret::Interpreter;
use statblock_core::load::{MemoryFiles, load};
use statblock_core::model::{
    Bounds, EnumId, Expr, ExprKind, Pack, Query, Rule, RuleId, Type, Value, Visibility,
};
use statblock_core::name::ident::{id_type, pascal, screaming};
use statblock_core::odds::{Distribution, Evaluator};

use crate::scratch::Scratch;
use heirs::Heirs;
use program::{literal, show_of, shown};
use schema::Draft;
use values::Origin;

const SEEDS: Range<u64> = 0..10;
const RULES_TRIED: usize = 30;
const AUDITS_OF_EACH_RULE: usize = 50;
const CALLS_OF_EACH_RULE: usize = 4;

/// What the generator leaves to the compiler to find. A rule with any of these is left out.
const FAIR_OBJECTIONS: &[Code] = &[
    Code::Overflow,
    Code::DivisionByZero,
    Code::OutOfBounds,
    Code::NotExhaustive,
    Code::MaybeEmpty,
    Code::HiddenRow,
    Code::OverlappingRows,
    Code::RowOutOfRange,
    Code::IdleReroll,
    Code::IdleAfterNarrowing,
    Code::Lookalike,
    Code::DroppedRemainder,
    Code::LostDigits,
    Code::NotConstant,
    Code::RuleCycle,
    Code::Limit,
];

/// One line of the program's output.
enum Expected {
    Text(String),
    /// The outcomes of a call, unless working them out is too much for a test.
    Odds(Option<Distribution>),
}

/// A pack, with the program that looks at it.
struct Trial {
    toml: String,
    pack: Pack,
    /// The game's enums that the pack mirrors.
    mirrors: String,
    statements: String,
    /// What each line is about, and what it should say.
    lines: Vec<(String, Expected)>,
}

fn analysed(toml: &str, overlay: &str) -> Analysis {
    let files = MemoryFiles::from_iter([("base/pack.toml", toml), ("top/pack.toml", overlay)]);
    Analysis::new(load(&files, "top".as_ref()).unwrap())
}

/// The pack, unless the compiler has only fair objections to it.
fn accepted(toml: &str, overlay: &str) -> Option<Pack> {
    let analysis = analysed(toml, overlay);
    for fault in analysis.diagnostics() {
        let text = render(fault, analysis.sources(), Style::Plain);
        // A name that a pattern binds and nothing reads is taken for a misspelt key.
        let is_idle_name = fault.message.contains("doesn't use it as a name");
        assert!(is_idle_name || FAIR_OBJECTIONS.contains(&fault.code), "{toml}\n{text}");
    }
    analysis.diagnostics().is_empty().then(|| analysis.into_pack().unwrap())
}

impl Trial {
    fn new(seed: u64) -> Self {
        let draft = &mut Draft::new(seed);
        let (toml, overlay) = written::layers(draft);
        let pack = analysed(&toml, &overlay).into_pack().unwrap_or_else(|it| panic!("{it}"));
        let mirrors = program::mirrors(&pack, &draft.mirrored);
        let mut trial = Self { toml, pack, mirrors, statements: String::new(), lines: Vec::new() };
        growth::grow(draft, RULES_TRIED, &mut |more| {
            let toml = trial.toml.clone() + more;
            (trial.pack, trial.toml) = (accepted(&toml, &overlay)?, toml);
            Some(growth::callable(&trial.pack))
        });
        let analyse = |more: &str| analysed(&(trial.toml.clone() + more), &overlay);
        formulas::agree_with_rules(&trial.pack, draft, &analyse);
        formulas::reach_agrees_with_a_search(&mut draft.seeded, &analyse);
        let heirs = (seed * 100..).map(Heirs::new).find(|heirs| !heirs.is_faulty()).unwrap();
        let overlay = overlay + &heirs.overlay;
        trial.toml += &heirs.base;
        trial.pack =
            accepted(&trial.toml, &overlay).expect("mixins and families draw no objection");
        heirs.assert_made_in(&trial.pack);
        draft.pack.tables.extend(trial.pack.tables.last().cloned());
        trial.toml += &overlay;
        trial.read_back(&draft.pack);
        draft.mirrored.iter().for_each(|id| trial.cross_mirror(*id));
        trial.call_rules(draft);
        trial
    }

    fn expect_text(&mut self, code: String, value: &Value) {
        self.statements += &format!("println!(\"{{}}\", {code});\n");
        self.lines.push((code, Expected::Text(shown(value))));
    }

    /// Expects every entry and constant to be what went in.
    fn read_back(&mut self, input: &statblock_core::model::Model) {
        for (id, table) in input.tables.iter().enumerate() {
            for entry in &table.entries {
                let found = format!("p::{}::from_key({:?})", id_type(&table.key), entry.key);
                let values = Value::Struct(entry.values[..].into());
                self.expect_text(format!("entry_{id}({found}.unwrap().get())"), &values);
            }
        }
        for constant in &input.consts {
            let code = show_of(&format!("p::{}", screaming(&constant.key)), &constant.ty);
            self.expect_text(code, &constant.value);
        }
    }

    /// Expects the first value of an enum to be the last of the game's, in both directions.
    fn cross_mirror(&mut self, id: EnumId) {
        let (ty, first) = (Type::Enum(id), Value::Variant(0, None));
        let (ours, declared) = (literal(&self.pack, &first, &ty), &self.pack[id]);
        let theirs = format!("scratch_random::{}", program::mirror_name(&self.pack, id));
        let back = format!(
            "p::{}::from({theirs}::{})",
            pascal(&declared.key),
            pascal(&declared.variants[0].key)
        );
        let last = Value::Int(declared.variants.len() as i128 - 1);
        self.expect_text(format!("{theirs}::from({ours}) as usize"), &last);
        self.expect_text(show_of(&back, &ty), &first);
    }

    /// Expects each rule to do what the evaluator says, also for arguments outside their bounds.
    fn call_rules(&mut self, draft: &mut Draft) {
        let pack = &self.pack;
        let mut evaluator = Evaluator::new(pack);
        evaluator.set_budget(500_000);
        let mut numeric = Evaluator::new(pack);
        numeric.set_budget(2_000_000);
        numeric.prefer_numeric();
        for (id, rule) in pack.callable_rules() {
            let types = || rule.params.iter().map(|param| &rule.locals[param.local.0].ty);
            let arguments = |draft: &mut Draft| -> Vec<Value> {
                types().map(|ty| draft.value(ty, &Bounds::NONE, Origin::Caller, 2)).collect()
            };
            for _ in 0..AUDITS_OF_EACH_RULE {
                proof::audit(pack, id, &arguments(draft), &mut draft.seeded);
            }
            if rule.visibility == Visibility::Private {
                continue;
            }
            for _ in 0..if rule.params.is_empty() { 1 } else { CALLS_OF_EACH_RULE } {
                let args = arguments(draft);
                let codes = args.iter().zip(types()).map(|(arg, ty)| literal(pack, arg, ty) + ", ");
                let rng = if rule.random { "_rng" } else { "" };
                let code =
                    format!("{}({}{rng})", program::rule_path(rule), codes.collect::<String>());
                let about = format!("{code} in {}", pack.name);

                let odds = evaluator.call(id, &args).ok();
                if let Some(odds) = &odds {
                    let mut outcomes = odds.outcomes().iter();
                    assert!(
                        outcomes.all(|(it, _)| proof::allows(&rule.result, it)),
                        "{}\n{about}: {odds:?}",
                        self.toml
                    );
                    if let Ok(found) = numeric.call(id, &args) {
                        assert!(agree(&found, odds), "{}\n{about}: {found:?}", self.toml);
                    }
                    if let Ok(explained) = evaluator.explain(&call(pack, id, &args)) {
                        assert_eq!(explained.distribution, *odds, "{}\n{about}", self.toml);
                    }
                }
                self.statements += &format!("call(&|_rng| {});\n", show_of(&code, &rule.returns));
                let runs = draws::runs(&|rng| shown(&Interpreter::new(pack).call(id, &args, rng)));
                self.lines
                    .extend([(about.clone(), Expected::Odds(odds)), (about, Expected::Text(runs))]);
            }
        }
    }
}

/// Whether numeric odds have the outcomes and the mean of the exact ones, each to nine digits.
fn agree(numeric: &Distribution, exact: &Distribution) -> bool {
    let mut outcomes = numeric.outcomes().iter().zip(exact.outcomes());
    let mut means = numeric.mean_figure().into_iter().zip(exact.mean_figure());
    numeric.outcomes().len() == exact.outcomes().len()
        && outcomes.all(|(found, wanted)| {
            found.0 == wanted.0 && !numeric.figure(&found.1).differs_from(&exact.figure(&wanted.1))
        })
        && means.all(|(found, wanted)| !found.differs_from(&wanted))
}

fn call(pack: &Pack, id: RuleId, args: &[Value]) -> Query {
    let Rule { locals, returns, span, .. } = &pack[id];
    let args = args.iter().zip(locals);
    let args =
        args.map(|(arg, param)| Expr::new(ExprKind::Literal(arg.clone()), param.ty.clone(), *span));
    Query::new(Vec::new(), Expr::new(ExprKind::Call(id, args.collect()), returns.clone(), *span))
}

impl Expected {
    /// What `line` should have said, if it is wrong.
    fn correction(&self, line: &str) -> Option<String> {
        let outcomes = match self {
            Self::Text(text) => return (line != text).then(|| text.clone()),
            Self::Odds(None) => return line.ends_with("\tpanic").then(|| "no panic".to_owned()),
            Self::Odds(Some(odds)) => odds.outcomes(),
        };
        let mut parts: Vec<_> =
            outcomes.iter().map(|(it, odds)| format!("{} @ {odds}", shown(it))).collect();
        parts.sort();
        let right = format!("odds\t{}", parts.join("\t"));
        // With too many paths to walk, the program gives no outcomes.
        (line != right && line != "odds\t").then_some(right)
    }
}

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("STATBLOCK_SEEDS") else { return SEEDS };
    let (start, end) = range.split_once("..").expect("seeds are written like 100..200");
    start.parse().unwrap()..end.parse().unwrap()
}

#[test]
#[ignore = "slow to compile; .ci/run runs it"]
fn random_packs_do_what_their_input_the_odds_and_the_interpreter_say() {
    let trials: Vec<Trial> = seeds().map(Trial::new).collect();
    let scratch = Scratch::new("random");
    let (mut library, mut main, mut runs) =
        ("#![no_std]\n".to_owned(), "mod draws;\nmod probe;\n".to_owned(), String::new());
    for Trial { toml, pack, mirrors, statements, .. } in &trials {
        let (name, functions) = (&pack.name, program::show_functions(pack));
        scratch.pack(pack).file(&format!("src/{name}/packs.txt"), toml);
        library += &format!("{mirrors}pub mod {name} {{ include!(\"{name}/mod.rs\"); }}\n");
        main += &format!(
            "#[allow(unused)]\nmod {name} {{\nuse crate::probe::*;\nuse scratch_random::{name} as p;\n\
             {functions}pub fn run() {{\n{statements}}}\n}}\n"
        );
        runs += &format!("{name}::run();\n");
    }
    scratch
        .file("src/lib.rs", &library)
        .file("src/draws.rs", include_str!("../../random/draws.rs"))
        .file("src/probe.rs", include_str!("../../random/probe.rs"));
    let output = scratch.run(&format!("{main}fn main() {{\n{runs}}}\n"));

    let expected: Vec<_> = trials.iter().flat_map(|trial| &trial.lines).collect();
    assert_eq!(output.lines().count(), expected.len());
    let faults = output.lines().zip(&expected).filter_map(|(line, (about, expected))| {
        Some(format!("{about}\n  gave {line}\n  not  {}\n", expected.correction(line)?))
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "the packs are in the scratch crate `random`\n{faults}");

    if Scratch::has_clippy() {
        scratch.cargo("clippy --lib");
    }

    // The test is only as good as the share of rules that get this far.
    let rules: usize = trials.iter().map(|trial| trial.pack.callable_rules().count()).sum();
    let parts = || trials.iter().flat_map(|trial| &trial.pack.rules);
    let (bodies, copies) = (
        parts().filter(|rule| rule.is_body()).count(),
        parts().filter(|rule| rule.is_copy()).count(),
    );
    let random = output.lines().filter(|line| line.matches(" @ ").count() > 1).count();
    println!(
        "{rules} rules, {bodies} bodies of entries, {copies} copies for nested calls; {} lines, {random} of them exact odds of several outcomes",
        expected.len()
    );
    assert!(rules * 3 > trials.len() * RULES_TRIED && random * 2 > rules);
    assert!(bodies > trials.len() && copies > 0);
}
