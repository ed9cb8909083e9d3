//! Seeded properties of exporting and importing, over every type and awkward text.

use crate::support::Run;

use super::random::{Generator, KEYS, Type, Value, string};
use crate::support::Sandbox;

const FIELDS: usize = 10;
const CASES: u64 = 20;

/// A schema, and a few values for each field, so that entries often agree.
struct Case {
    generator: Generator,
    schema: String,
    fields: Vec<(String, Type, Vec<Option<Value>>)>,
    sandbox: Sandbox,
}

impl Case {
    fn new(seed: u64) -> Self {
        let mut generator = Generator::new(seed);
        let (mut schema, mut fields) = ("[table.monster.fields]\n".to_owned(), Vec::new());
        for position in 0..FIELDS {
            let name = if position == 0 && seed.is_multiple_of(4) {
                "key".to_owned()
            } else {
                format!("f{position}")
            };
            let field = generator.field(3);
            schema += &Generator::declare(&name, &field);
            let values = (0..3).map(|_| generator.value(&field.0)).collect();
            fields.push((name, field.0, values));
        }
        schema += &generator.declarations;
        Self { generator, schema, fields, sandbox: Sandbox::new() }
    }

    /// Writes a pack of the schema with new entries, which may be like one another.
    fn write_pack(&mut self, name: &str, has_heirs: bool) {
        let mut entries = Vec::new();
        for (position, key) in KEYS.iter().enumerate() {
            let rng = &mut self.generator.rng;
            let parent =
                (has_heirs && position > 0 && rng.u8(..4) > 0).then(|| KEYS[rng.usize(..position)]);
            let mut pairs = Vec::from_iter(
                parent.map(|parent| ("like".to_owned(), Value::Scalar(string(parent)))),
            );
            for (field, ty, values) in &self.fields {
                let value = match (parent, rng.u8(..3), ty.text().as_str()) {
                    (Some(_), 0, _) => None,
                    (Some(_), 1, "u8" | "u16" | "u64" | "i8" | "i16" | "i64") => {
                        Some(Value::Scalar(
                            ["{ add = 0 }", "{ times = 0.5 }"][rng.usize(..2)].to_owned(),
                        ))
                    }
                    _ => values[rng.usize(..values.len())].clone(),
                };
                pairs.extend(value.map(|value| (field.to_uppercase(), value)));
            }
            entries.push((string(key), Value::Table(pairs)));
        }
        let text = self.generator.section("[monster]", "monster", &entries);
        let text = if self.generator.rng.bool() { text.trim_end() } else { &text };
        self.sandbox.write(
            &format!("{name}/pack.toml"),
            format!("[pack]\nname = \"{name}\"\nformat = 1\n{}", self.schema),
        );
        self.sandbox.write(&format!("{name}/entries.toml"), text);
    }

    /// Imports the rows of `source` into `target`, which must then have its values.
    fn copy(&self, source: &str, target: &str) {
        self.sandbox.import_as(target, "rows.csv", self.sandbox.csv(source), &[]).success();
        assert_eq!(self.sandbox.monsters(target), self.sandbox.monsters(source));
    }

    /// Exports `pack` to the file that `args` start with, and imports that into `target`.
    fn round_trip(&self, pack: &str, args: &[&str], target: &str, flags: &[&str]) -> Run {
        self.sandbox.run(&[&["export", pack, "--out"], args].concat()).success();
        self.sandbox
            .run(&[&["import", target, args[0], "--table", "monster"], flags].concat())
            .success()
    }
}

/// Every form that `export` writes.
const FORMS: [&[&str]; 5] = [
    &["rows.csv"],
    &["rows.json"],
    &["rows.xlsx"],
    &["rows.csv", "--wide"],
    &["rows.xlsx", "--wide"],
];

/// `STATBLOCK_SEEDS=100..5000` searches further.
fn for_each_case(property: impl Fn(&mut Case)) {
    let seeds = std::env::var("STATBLOCK_SEEDS").ok().and_then(|seeds| {
        let (first, end) = seeds.split_once("..")?;
        Some(first.parse().ok()?..end.parse().ok()?)
    });
    for seed in seeds.unwrap_or(0..CASES) {
        let mut case = Case::new(seed);
        if let Err(panic) =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| property(&mut case)))
        {
            for (path, bytes) in case.sandbox.files("") {
                eprintln!("--- {}\n{}", path.display(), String::from_utf8_lossy(&bytes));
            }
            eprintln!("the seed was {seed}");
            std::panic::resume_unwind(panic);
        }
    }
}

#[test]
fn whatever_export_writes_reads_back_to_the_same_pack() {
    for_each_case(|case| {
        case.write_pack("game", true);
        let (before, monsters) = (case.sandbox.files("game"), case.sandbox.monsters("game"));
        for (form, number) in FORMS.iter().zip(0..) {
            let (flags, removed) = match case.generator.rng.bool() {
                true => (&["--prune"][..], "0 removed, "),
                false => (&[][..], ""),
            };
            let report = format!("monster: 0 added, 0 changed, {removed}8 unchanged\n");
            case.round_trip("game", form, "game", flags).stdout_eq(report);
            assert_eq!(case.sandbox.files("game"), before, "{form:?}");

            let bare = format!("bare{number}");
            case.sandbox.write(&format!("{bare}/pack.toml"), case.sandbox.read("game/pack.toml"));
            case.sandbox
                .run(&[&["import", &bare, form[0], "--table", "monster"], flags].concat())
                .success();
            assert_eq!(case.sandbox.monsters(&bare), monsters, "{form:?}");
        }
    });
}

#[test]
fn an_export_holds_no_formula() {
    for_each_case(|case| {
        case.write_pack("game", true);
        let rows = case.sandbox.csv("game");
        for record in csv::Reader::from_reader(rows.as_bytes()).records() {
            for cell in &record.unwrap() {
                let is_number = cell.parse().is_ok_and(f64::is_finite);
                assert!(
                    is_number
                        || !cell
                            .trim_start_matches(' ')
                            .starts_with(['=', '+', '-', '@', '\t', '\r']),
                    "{cell:?}"
                );
            }
        }
    });
}

#[test]
fn any_sheet_edits_any_layout_and_keeps_its_comments() {
    for_each_case(|case| {
        case.write_pack("game", true);
        let comments = case.generator.comments;
        for _ in 0..2 {
            case.write_pack("wanted", false);
            case.copy("wanted", "game");
        }
        let text = case.sandbox.read("game/entries.toml");
        for comment in 1..=comments {
            assert!(
                text.contains(&format!("# <{comment}>, ").trim_end().to_owned()),
                "lost comment {comment}"
            );
        }
    });
}

#[test]
fn an_overlay_takes_any_sheet_and_leaves_its_base_alone() {
    for_each_case(|case| {
        case.write_pack("game", true);
        case.sandbox.write(
            "mod/pack.toml",
            "[pack]\nname = \"extra\"\nformat = 1\nextends = \"../game\"\n",
        );
        let base = case.sandbox.files("game");
        for _ in 0..2 {
            case.write_pack("wanted", false);
            case.copy("wanted", "mod");
        }
        assert_eq!(case.sandbox.files("game"), base);
    });
}
