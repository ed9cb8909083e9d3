//! Importing a sheet: every step, in order, up to files that are checked and ready to save.

mod blame;
mod files;
mod lineage;
mod plan;
mod relative;
mod restate;
mod rows;
mod save;
mod summary;
mod written;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::Encoding;
use statblock_build::compile::{Compilation, compile, draft};
use statblock_build::diagnostic::Diagnostic;
use statblock_build::limits;
use statblock_build::load::Input;
use statblock_build::model::Pack;
use statblock_build::name::{self, canonical};
use statblock_build::source::{LayerId, SourceFile, Sources};

pub use self::files::Change;
use self::files::Files;
pub use self::save::save;
pub use self::summary::Summary;
use self::written::Written;
use super::cell::{Mark, toml_key};
use super::infer::propose_schema;
use super::layout::Document;
use super::read::{self, Request, Sheet};
use crate::failure::Failure;
use crate::packs;

/// What the user asked for.
pub struct Options<'a> {
    /// The sheet.
    pub file: &'a Path,
    /// The table that it fills.
    pub table: &'a str,
    /// The column of keys, if that is not the usual one.
    pub key: Option<&'a str>,
    /// Columns to pass over.
    pub ignore: &'a [String],
    /// Whether a table that isn't declared gets a schema.
    pub infer: bool,
    /// Whether entries without a row are removed.
    pub prune: bool,
    /// The decimal mark, if the user named it.
    pub mark: Option<Mark>,
    /// The encoding, if the user named it.
    pub encoding: Option<&'static Encoding>,
}

/// An import that has been checked, and that nothing has been written for.
pub struct Prepared {
    /// The files to write.
    pub changes: Vec<Change>,
    /// The schema that was inferred, which is among them.
    pub schema: Option<String>,
    /// What they do to the table.
    pub summary: Summary,
    /// What was guessed or passed over.
    pub notes: Vec<String>,
}

/// Why nothing is imported.
pub enum Refusal {
    /// The sheet or the pack has these faults.
    Faults(Box<Compilation>),
    /// The command can't do its work.
    Failure(Failure),
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
}

/// Works out and checks the import of a sheet into the last pack of `input`. A pack that has no
/// files yet gets a `pack.toml`.
pub fn prepare(input: &Input, options: &Options) -> Result<Prepared, Refusal> {
    let (text, mut notes) = read_text(options)?;
    let table = &*canonical(options.table);
    let mut sources = input.sources.clone();
    let relative = options.file.display().to_string();
    let file = sources.add(SourceFile::new(options.file.into(), relative, LayerId(0), text));
    let refuse = |diagnostics| refusal(diagnostics, &sources);

    let request = Request { path: options.file, file, table, key: options.key };
    let mut sheet =
        read::read(sources[file].text(), request).map_err(|fault| refuse(vec![*fault]))?;
    notes.append(&mut sheet.notes);
    let mut files = Files::new(input, table);
    files.add_manifest();

    let declared = draft(&files.input()).filter(|pack| pack.find_table(table).is_some());
    let (declared, schema) = match declared {
        Some(pack) => {
            notes.extend(options.infer.then(|| format!("`{table}` has a schema, which is kept")));
            (pack, None)
        }
        None if options.infer => {
            let (schema, guesses) = infer(&sheet, options, &files, &sources)?;
            notes.extend(guesses);
            files.add_schema(&schema, &sheet);
            (drafted(files.input(), &files)?, Some(schema))
        }
        None => return Err(no_table(&files, options.table)),
    };
    let id = packs::find_table(&declared, table)?;

    let documents: Option<Vec<Document>> =
        input.sources.iter().map(|(_, file)| Document::parse(file.text())).collect();
    let documents = documents.ok_or_else(|| broken(&files))?;
    let written = Written::find(input, &documents, table);

    let columns = rows::match_columns(&sheet, &declared[id], options).map_err(refuse)?;
    let keys = rows::keys(&sheet, &declared[id], &written, options).map_err(refuse)?;
    let mut before = with_stand_ins(declared, table, &keys, &files)?;
    lineage::fill_faulty_entries(&mut before, id, &written);
    let rows = rows::read(&sheet, (&before, id), &columns, keys, options.mark).map_err(refuse)?;
    notes.extend(rows::unmatched(&rows, &before[id], &written).filter(|_| !options.prune));

    let edits = plan::plan((&before, id), &rows, &written, &documents, options.prune);
    files.add_edits(edits, &written);
    let changes = files.changes();
    let mut edited = input.clone();
    changes.iter().for_each(|change| edited.put(&change.relative, &change.spliced.text));
    let after = match compile(edited) {
        Compilation { result: Ok(pack), .. } => pack,
        failed => {
            let witness = blame::Witness { input, changes: &changes, sheet: &sheet };
            return Err(refuse(witness.blame(&failed, &rows, &before[id], &written, &documents)));
        }
    };
    let summary = Summary::new((&before, &after, id), &rows, &written, &sheet).map_err(refuse)?;
    Ok(Prepared { changes, schema, summary, notes })
}

fn refusal(diagnostics: Vec<Diagnostic>, sources: &Sources) -> Refusal {
    Refusal::Faults(Box::new(Compilation { diagnostics, result: Err(sources.clone()) }))
}

/// The faults of a pack that has no usable schema.
fn broken(files: &Files) -> Refusal {
    Refusal::Faults(Box::new(compile(files.input())))
}

fn drafted(input: Input, files: &Files) -> Result<Pack, Refusal> {
    draft(&input).ok_or_else(|| broken(files))
}

fn no_table(files: &Files, name: &str) -> Refusal {
    match draft(&files.input()).map(|pack| packs::find_table(&pack, name)) {
        Some(Err(Failure::Usage(message))) => {
            Failure::Usage(format!("{message}\n`--infer` proposes a schema for a new table")).into()
        }
        _ => broken(files),
    }
}

/// The sheet's text, and a note if its encoding is a guess.
fn read_text(options: &Options) -> Result<(String, Vec<String>), Failure> {
    let (path, limit) = (options.file, limits::SHEET_SIZE);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit.max as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Failure::io("read", path, cause))?;
    let decoded = if bytes.len() > limit.max {
        Err(format!("it is past the `{}` limit of {} bytes", limit.name, limit.max))
    } else {
        read::decode(&bytes, options.encoding)
    };
    let path = path.display();
    let decoded =
        decoded.map_err(|why| Failure::Content(format!("can't import `{path}`: {why}")))?;
    let note = |guess: &'static Encoding| {
        format!("read `{path}` as {}; `--encoding` names another", guess.name())
    };
    Ok((decoded.text, decoded.guess.map(note).into_iter().collect()))
}

/// A schema for the table, and notes on it.
fn infer(
    sheet: &Sheet,
    options: &Options,
    files: &Files,
    sources: &Sources,
) -> Result<(String, Vec<String>), Refusal> {
    let Some(table) = name::key(options.table) else {
        let (name, proposal) = (options.table, name::propose(options.table));
        return Err(
            Failure::Usage(format!("`{name}` is no name for a table; try `{proposal}`")).into()
        );
    };
    // The rest of the schema may already refer to the table.
    let input = files.input_with(&format!("[table.{}.fields]\n", toml_key(&table)));
    let pack = draft(&input).ok_or_else(|| match draft(&files.input()) {
        Some(_) => Failure::Usage(format!("the name `{table}` is taken or reserved")).into(),
        None => broken(files),
    })?;
    let id = packs::find_table(&pack, &table)?;
    let refuse = |diagnostics| refusal(diagnostics, sources);
    let keys = rows::keys(sheet, &pack[id], &Written::default(), options).map_err(refuse)?;
    if keys.is_empty() {
        return Err(Failure::Content("the sheet has no rows to infer a schema from".into()).into());
    }
    let columns: Vec<usize> = (0..sheet.columns.len())
        .filter(|&column| !rows::is_ignored(sheet, column, options))
        .filter(|&column| !rows::is_only_key(sheet, column))
        .collect();
    let proposal = propose_schema(sheet, &columns, (&table, &keys), &pack).map_err(refuse)?;
    Ok((proposal.text, proposal.notes))
}

/// The pack with an empty entry for each of `keys` that it lacks, so that cells can name those.
fn with_stand_ins(
    pack: Pack,
    table: &str,
    keys: &[String],
    files: &Files,
) -> Result<Pack, Refusal> {
    let known = &pack[packs::find_table(&pack, table)?].index;
    let new = keys.iter().filter(|key| known.get(key).is_none());
    let stand_ins: String = new.map(|key| format!("{} = {{}}\n", toml_key(key))).collect();
    if stand_ins.is_empty() {
        return Ok(pack);
    }
    drafted(files.input_with(&format!("[{}]\n{stand_ins}", toml_key(table))), files)
}
