//! A folder of packs and sheets, and the library called as the command calls it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use snapbox::IntoData;
use statblock_core::Analysis;
use statblock_core::diagnostic::Style;
use statblock_core::load::{Input, load};
use statblock_core::model::{Pack, Table};
use statblock_disk::Disk;
use statblock_disk::failure::Failure;
use statblock_exchange::Mark;
use statblock_exchange::export::{self, Shape};
use statblock_exchange::import::{self, Nesting, Options, Refusal, Rust};
use tempfile::TempDir;

pub const GAME: &str = "data/game";
pub const CONTENT: &str = "data/game/content.toml";

/// A file of `tests/it/inputs`.
pub fn input(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/inputs").join(name)).unwrap()
}

/// What an import or export would print, and its exit code.
#[derive(Debug, Default)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn code(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn success(self) -> Self {
        self.code(0)
    }

    #[track_caller]
    pub fn failure(self) -> Self {
        assert_ne!(self.code, 0, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn stdout_eq(self, expected: impl IntoData) -> Self {
        snapbox::assert_data_eq!(&self.stdout, expected);
        self
    }

    #[track_caller]
    pub fn stderr_eq(self, expected: impl IntoData) -> Self {
        snapbox::assert_data_eq!(&self.stderr, expected);
        self
    }
}

/// The notes of an import that must succeed.
#[track_caller]
pub fn notes(run: Run) -> String {
    run.success().stderr
}

/// The errors of an import that must find a fault in the content.
#[track_caller]
pub fn refusal(run: Run) -> String {
    run.code(1).stderr
}

/// The report, and then the notes or errors.
pub fn printed(run: Run) -> String {
    run.stdout + &run.stderr
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &[&str]) {
    for wanted in wanted {
        assert!(text.contains(wanted), "no {wanted} in:\n{text}");
    }
}

/// A command line, split into its flags and the rest.
struct Line<'a> {
    plain: Vec<&'a str>,
    flags: Vec<(&'a str, &'a str)>,
}

impl<'a> Line<'a> {
    const SWITCHES: [&'static str; 6] =
        ["infer", "prune", "follow", "overwrite", "dry-run", "wide"];

    fn new(args: &[&'a str]) -> Self {
        let (mut line, mut args) = (Self { plain: Vec::new(), flags: Vec::new() }, args.iter());
        while let Some(arg) = args.next() {
            match arg.strip_prefix("--") {
                Some(name) if Self::SWITCHES.contains(&name) => line.flags.push((name, "")),
                Some(name) => line.flags.push((name, args.next().unwrap())),
                None => line.plain.push(arg),
            }
        }
        line
    }

    fn all(&self, name: &str) -> Vec<&'a str> {
        self.flags.iter().filter(|(own, _)| *own == name).map(|(_, value)| *value).collect()
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.all(name).pop()
    }

    fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }
}

/// A temporary folder.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with the sample packs in `data/crypt` and `data/crypt-hard`.
    pub fn with_samples() -> Self {
        let (sandbox, samples) =
            (Self::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples"));
        snapbox::dir::copy_template(samples, sandbox.path("data")).unwrap();
        sandbox
    }

    /// A folder with the pack `game`, whose `content.toml` holds `toml`.
    pub fn with_pack(toml: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("data/game/pack.toml", "[pack]\nname = \"game\"\nformat = 1\n");
        sandbox.write(CONTENT, toml);
        sandbox
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// Replaces the first `old` in a file, which must have one.
    #[track_caller]
    pub fn edit(&self, relative: &str, old: &str, new: &str) {
        let text = self.read(relative);
        assert!(text.contains(old), "{relative} has no `{old}`");
        self.write(relative, text.replacen(old, new, 1));
    }

    /// The bytes of every file below a folder, if it is there.
    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let folder = self.path(folder);
        let files = snapbox::dir::Walk::new(&folder).flatten().filter(|path| path.is_file());
        files
            .map(|path| (path.strip_prefix(&folder).unwrap().into(), fs::read(path).unwrap()))
            .collect()
    }

    #[track_caller]
    pub fn pack(&self, folder: &str) -> Pack {
        match Analysis::new(load(&Disk, &self.path(folder)).unwrap()).into_pack() {
            Ok(pack) => pack,
            Err(faults) => panic!("{}", faults.render(Style::Plain).join("\n")),
        }
    }

    /// The entries of each table.
    #[track_caller]
    pub fn tables(&self, folder: &str) -> Json {
        let pack = self.pack(folder);
        let entries = |table| statblock_inspect::json::entries(&pack, table);
        pack.tables.iter().map(|table| (&table.key, entries(table))).collect()
    }

    #[track_caller]
    pub fn monsters(&self, pack: &str) -> Json {
        self.tables(pack)["monster"].take()
    }

    pub fn csv(&self, pack: &str) -> String {
        self.stdout(&["export", pack, "--table", "monster", "--format", "csv"])
    }

    /// Imports `rows`, saved as `name`, into the table `monster` of `pack`.
    pub fn import_as(&self, pack: &str, name: &str, rows: impl AsRef<[u8]>, flags: &[&str]) -> Run {
        self.write(name, rows);
        self.run(&[&["import", pack, name, "--table", "monster"], flags].concat())
    }

    /// Imports CSV into the pack `game`.
    pub fn import(&self, rows: impl AsRef<[u8]>) -> Run {
        self.import_as(GAME, "rows.csv", rows, &[])
    }

    #[track_caller]
    pub fn stdout(&self, args: &[&str]) -> String {
        self.run(args).success().stdout
    }

    /// Does what a command line with single spaces between its arguments asks for.
    pub fn line(&self, line: &str) -> Run {
        self.run(&line.split(' ').collect::<Vec<_>>())
    }

    /// Does what `import` or `export` does with these arguments.
    pub fn run(&self, args: &[&str]) -> Run {
        let line = Line::new(args);
        let before = self.files(line.plain[1]);
        let outcome =
            if line.plain[0] == "export" { self.export(&line) } else { self.bring(&line) };
        let run = outcome.unwrap_or_else(|refusal| {
            assert!(self.files(line.plain[1]) == before, "a failed import changed the pack");
            let (code, stderr) = match refusal {
                Refusal::Faults(faults) => {
                    let shown = faults.render(Style::Plain).join("\n\n");
                    (1, format!("{shown}\n\nerror: found {}, and wrote nothing\n", faults.tally()))
                }
                Refusal::Failure(failure) => (
                    if matches!(failure, Failure::Content(_)) { 1 } else { 2 },
                    format!("error: {}\n", failure.message().unwrap()),
                ),
            };
            Run { code, stderr, ..Run::default() }
        });
        let root = format!("{}{}", self.0.path().display(), std::path::MAIN_SEPARATOR);
        Run { stdout: run.stdout.replace(&root, ""), stderr: run.stderr.replace(&root, ""), ..run }
    }

    fn export(&self, line: &Line) -> Result<Run, Refusal> {
        let (pack, out) = (self.pack(line.plain[1]), line.get("out"));
        let is_wanted = |table: &&Table| line.get("table").is_none_or(|name| table.key == name);
        let tables: Vec<&Table> = pack.tables.iter().filter(is_wanted).collect();
        let shape = if line.has("wide") { Shape::Wide } else { Shape::Narrow };
        let mut bytes = Vec::new();
        match line.get("format").or(out.and_then(|out| out.rsplit('.').next())) {
            Some("xlsx") => bytes = export::workbook(&pack, &tables, shape)?,
            Some("csv") => export::write_csv(&pack, tables[0], shape, &mut bytes).unwrap(),
            _ => bytes = self.tables(line.plain[1]).to_string().into(),
        }
        out.inspect(|out| self.write(out, &bytes));
        Ok(Run { stdout: String::from_utf8_lossy(&bytes).into_owned(), ..Run::default() })
    }

    fn bring(&self, line: &Line) -> Result<Run, Refusal> {
        let folder = self.path(line.plain[1]);
        let input = match folder.exists() {
            true => load(&Disk, &folder).map_err(Failure::from)?,
            false => Input::empty(folder),
        };
        let paths = |names: &[&str]| names.iter().map(|name| self.path(name)).collect::<Vec<_>>();
        let skip = line.all("skip").into_iter().flat_map(|numbers| numbers.split(','));
        let rust = paths(&line.all("rust"));
        let options = Options {
            rows: line.get("rows"),
            rust: line.get("type").map(|name| Rust { paths: &rust, name }),
            overrides: &Vec::from_iter(line.all("as").iter().map(|text| text.parse().unwrap())),
            split: line.get("split"),
            sources: &paths(&line.plain[2..]),
            table: line.get("table"),
            sheet: line.get("sheet"),
            key: line.get("key"),
            references: &Vec::from_iter(line.all("ref").iter().map(|text| text.parse().unwrap())),
            nesting: line
                .get("into")
                .zip(line.get("parent"))
                .map(|(field, parent)| Nesting { field, parent }),
            ignore: &Vec::from_iter(line.all("ignore").into_iter().map(str::to_owned)),
            comment: line.get("comment"),
            header: line.get("header").map(|number| number.parse().unwrap()),
            skip: &Vec::from_iter(skip.map(|number| number.parse().unwrap())),
            overwrite: line.has("overwrite"),
            infer: line.has("infer"),
            prune: line.has("prune"),
            follow: line.has("follow"),
            mark: line
                .get("decimal")
                .map(|mark| if mark == "point" { Mark::Point } else { Mark::Comma }),
            encoding: line
                .get("encoding")
                .and_then(|name| encoding_rs::Encoding::for_label(name.as_bytes())),
        };
        let prepared = import::prepare(&input, &options)?;
        if !line.has("dry-run") {
            prepared.save()?;
        }
        let report = prepared.report(&options, line.has("dry-run"));
        let notes =
            prepared.notes.iter().chain(&report.notes).map(|note| format!("note: {note}\n"));
        Ok(Run { code: 0, stdout: report.text, stderr: notes.collect() })
    }
}

/// Runs `line`, and after each refusal runs it again with the first flags that the error advises.
#[track_caller]
pub fn follow_advice(sandbox: &Sandbox, line: &str) -> Run {
    let mut line = line.to_owned();
    for _ in 0..4 {
        let run = sandbox.line(&line);
        let advice =
            run.stderr.split('`').find(|quoted| quoted.starts_with("--") && quoted.contains(' '));
        match advice.filter(|_| run.code != 0) {
            Some(flags) => line = format!("{line} {}", flags.replace('\'', "").replace(", ", ",")),
            None => return run.success(),
        }
    }
    panic!("the advice never ends: {line}");
}
