//! Importing a sheet: every step, in order, up to files that are checked and ready to save.

mod blame;
mod files;
mod lineage;
mod plan;
mod relative;
mod restate;
mod rows;
mod schema;
mod summary;
mod written;

use std::path::Path;

use encoding_rs::Encoding;
use statblock_core::Analysis;
use statblock_core::diagnostic::{Code, Diagnostic, Faults};
use statblock_core::limits::{self, Limit};
use statblock_core::load::Input;
use statblock_core::name::canonical;
use statblock_core::source::{LayerId, SourceFile, Sources};

pub use self::files::Change;
use self::files::Files;
pub use self::summary::Summary;
use self::written::Written;
use super::cell::Mark;
use super::read::{self, Request};
use crate::edit::Document;
use crate::failure::Failure;
use crate::lookup;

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
    Faults(Faults),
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
    let (text, mut notes) = read::load(options.file, options.encoding)?;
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

    let (declared, schema) = schema::declare(&sheet, options, &mut files, &sources, &mut notes)?;
    let id = lookup::find_table(&declared, table)?;

    let documents: Option<Vec<Document>> =
        input.sources.iter().map(|(_, file)| Document::parse(file.text())).collect();
    let documents = documents.ok_or_else(|| schema::broken(&files))?;
    let written = Written::find(input, &documents, table);

    let mut faults = Vec::new();
    let columns = rows::match_columns(&sheet, &declared[id], options, &mut faults);
    let keys = rows::keys(&sheet, &declared[id], &written, options, &mut faults);
    let mut before = schema::with_stand_ins(declared, id, &keys, &files)?;
    lineage::fill_faulty_entries(&mut before, id, &written);
    let rows = rows::read(&sheet, (&before, id), &columns, keys, options.mark, &mut faults);
    let rows = rows::checked(rows, faults).map_err(refuse)?;
    notes.extend(rows::unmatched(&rows, &before[id], &written).filter(|_| !options.prune));

    let mut edits = plan::plan((&before, id), &rows, &written, &documents, options.prune);
    let held = std::mem::take(&mut edits.held);
    files.add_edits(edits, &written);
    let changes = files.changes();
    let edited = files.input();
    within_limits(&edited)?;
    let analysis = Analysis::new(edited);
    if analysis.has_errors() {
        let witness = blame::Witness { input, changes: &changes, sheet: &sheet };
        let mut faults = witness.blame(&analysis, &rows, &before[id], &written, &documents);
        for fault in
            faults.iter_mut().filter(|fault| options.prune && fault.code == Code::UnknownName)
        {
            fault.help("`--prune` removes each entry that has no row");
        }
        return Err(refuse(faults));
    }
    let after = analysis.into_pack().map_err(Refusal::Faults)?;
    let summary = Summary::new((&before, &after, id), &rows, &written, &sheet).map_err(refuse)?;
    Ok(Prepared { changes, schema, summary: Summary { held, ..summary }, notes })
}

/// Refuses files that could not be loaded again.
fn within_limits(input: &Input) -> Result<(), Failure> {
    let sizes = || input.sources.iter().map(|(_, file)| file.text().len());
    let measures =
        [(limits::FILE_SIZE, sizes().max().unwrap_or(0)), (limits::PACK_SIZE, sizes().sum())];
    match measures.into_iter().find(|(limit, size)| *size > limit.max) {
        Some((Limit { name, max }, _)) => Err(Failure::Content(format!(
            "the sheet would take the pack past the `{name}` limit of {max} bytes"
        ))),
        None => Ok(()),
    }
}

fn refusal(diagnostics: Vec<Diagnostic>, sources: &Sources) -> Refusal {
    Refusal::Faults(Faults::new(diagnostics, sources.clone()))
}
