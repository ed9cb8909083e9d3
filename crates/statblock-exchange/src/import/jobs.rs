//! Which sheets of a file are imported, and into which tables.

use std::path::PathBuf;

use statblock_core::diagnostic::{Diagnostic, Faults};
use statblock_core::limits;
use statblock_core::name::{canonical, closest};
use statblock_core::source::{FileId, LayerId, SourceFile, Sources};

use super::{Options, Refusal};
use crate::cell::{quote, snake_case};
use crate::exported::Exported;
use crate::read::{self, Keys, Loaded, Request, Sheet, Workbook, is_named};
use crate::tab;
use statblock_disk::failure::{Failure, Outcome};

/// A sheet, and the table that it fills.
pub struct Job {
    pub sheet: Sheet,
    /// The table's canonical name.
    pub table: String,
    /// For each row, the present key of its entry, unless that has a fault or is not yet known.
    pub keys: Vec<Option<String>>,
}

/// What is to be told of an import: its notes and faults, and the text that those point into.
pub struct Log {
    pub sources: Sources,
    pub notes: Vec<String>,
    pub faults: Vec<Diagnostic>,
    /// What the file says of its own export.
    pub exported: Exported,
}

impl Log {
    /// Reading stops after this many faults, each of which may weigh a whole table for a suggestion.
    const MOST_FAULTS: usize = 100;

    pub fn new(sources: Sources) -> Self {
        Self { sources, notes: Vec::new(), faults: Vec::new(), exported: Exported::default() }
    }

    pub fn is_full(&self) -> bool {
        self.faults.len() >= Self::MOST_FAULTS
    }

    /// Refuses the import if a fault has been found.
    pub fn check(&mut self) -> Result<(), Refusal> {
        let mut faults = std::mem::take(&mut self.faults);
        faults.sort_by_key(|fault| fault.span);
        if let Some(last) = faults.get_mut(Self::MOST_FAULTS - 1) {
            last.note("the rest of the sheet was not read");
            faults.truncate(Self::MOST_FAULTS);
        }
        if faults.is_empty() { Ok(()) } else { Err(self.refusal(faults)) }
    }

    pub fn refusal(&self, faults: Vec<Diagnostic>) -> Refusal {
        Refusal::Faults(Faults::new(faults, self.sources.clone()))
    }

    fn add_source(&mut self, path: PathBuf, text: String) -> FileId {
        let relative = path.display().to_string();
        self.sources.add(SourceFile::new(path, relative, LayerId(0), text))
    }
}

/// Reads the sheets that `options` ask for, for a pack that declares `tables`.
pub fn read(
    options: &Options,
    keys: Keys,
    tables: &[String],
    log: &mut Log,
) -> Result<Vec<Job>, Refusal> {
    let (path, comment) = (options.file, options.comment);
    let most_rows = if options.nesting.is_some() { limits::SHEET_CELLS } else { limits::ENTRIES };
    let request = Request { path, file: FileId(0), table: "", keys, comment, most_rows };
    let mut sheets = Vec::new();
    match read::load(path, options.encoding)? {
        Loaded::Text(text, note) => {
            let what = if text.is_empty() { "empty, and no workbook" } else { "no workbook" };
            let usage = |flag| Failure::Usage(format!("`{}` is {what}; {flag}", path.display()));
            let table = options
                .table
                .ok_or_else(|| usage("name the table that it fills with `--table`"))?;
            if options.sheet.is_some() {
                return Err(usage("leave out `--sheet`").into());
            }
            log.notes.extend(note);
            let (file, table) = (log.add_source(path.into(), text), canonical(table).into_owned());
            sheets.push((
                read::read(log.sources[file].text(), Request { file, table: &table, ..request }),
                table,
            ));
        }
        Loaded::Workbook(mut book) => {
            if let Ok((_, text)) = book.page(tab::EXPORTED) {
                log.exported = Exported::read(&text);
            }
            for (name, table) in choose(&mut book, request, options, tables, log)? {
                let unreadable =
                    |why| Failure::Content(format!("can't import `{}`: {why}", path.display()));
                let (page, text) = book.page(&name).map_err(unreadable)?;
                let file = log.add_source(format!("{}[{name}]", path.display()).into(), text);
                let is_chosen =
                    options.table.or(options.sheet).is_some() || tables.contains(&table);
                if is_chosen || page.is_table(request) {
                    sheets.push((page.read(Request { file, ..request }), table));
                } else {
                    log.notes.push(format!(
                        "skipped the sheet {}, which has no column of keys",
                        quote(&name)
                    ));
                }
            }
        }
    }
    let mut jobs = Vec::new();
    for (sheet, table) in sheets {
        match sheet {
            Ok(mut sheet) => {
                log.notes.append(&mut sheet.notes);
                jobs.push(Job { sheet, table, keys: Vec::new() });
            }
            Err(fault) => log.faults.push(*fault),
        }
    }
    log.check()?;
    if jobs.is_empty() {
        let message = "no sheet has a column of keys; name that column, as in `--key name`";
        return Err(Failure::Content(message.into()).into());
    }
    check_ignored(&jobs, options, log)?;
    Ok(jobs)
}

/// Tells of each `--ignore` that names no column. A misspelt one would let its column through.
fn check_ignored(jobs: &[Job], options: &Options, log: &mut Log) -> Outcome {
    let columns = || jobs.iter().flat_map(|job| &job.sheet.columns);
    let kept = columns().filter(|it| options.ignore.iter().all(|name| !it.is_called(name)));
    let others: Vec<String> = kept.map(|column| snake_case(&column.name)).collect();
    for name in options.ignore.iter().filter(|name| columns().all(|it| !it.is_called(name))) {
        let absent = format!("there is no column {} for `--ignore`", quote(name));
        match closest(&snake_case(name), others.iter().map(String::as_str)) {
            Some(meant) => {
                return Err(Failure::Usage(format!("{absent}; did you mean `{meant}`?")));
            }
            None => log.notes.push(absent),
        }
    }
    Ok(())
}

/// The names of the sheets to read, each with its table.
fn choose(
    book: &mut Workbook,
    request: Request,
    options: &Options,
    tables: &[String],
    log: &mut Log,
) -> Outcome<Vec<(String, String)>> {
    let names: Vec<String> = book
        .names()
        .into_iter()
        .filter(|name| ![tab::CHOICES, tab::EXPORTED].contains(&&**name))
        .collect();
    let listed = || names.iter().map(|name| quote(name)).collect::<Vec<_>>().join(", ");
    let table = options.table.map(|table| [canonical(table).into_owned()]);
    let name = match (options.sheet, &table) {
        (Some(wanted), _) => {
            let exact = names.iter().find(|name| *name == wanted);
            Some(exact.or_else(|| names.iter().find(|name| is_named(name, wanted))).ok_or_else(
                || {
                    Failure::Usage(format!(
                        "the workbook has no sheet {}; it has {}",
                        quote(wanted),
                        listed()
                    ))
                },
            )?)
        }
        (None, Some(table)) => {
            let named = names.iter().find(|name| tab::table(name, table).is_some());
            Some(named.or(names.first().filter(|_| names.len() == 1)).ok_or_else(|| {
                Failure::Usage(format!(
                    "no sheet is called `{}`; pass `--sheet` with one of {}",
                    table[0],
                    listed()
                ))
            })?)
        }
        (None, None) => None,
    };
    if let Some(name) = name {
        let table = table.map(|[table]| table).or_else(|| tab::table(name, tables).cloned());
        return Ok(vec![(name.clone(), table.unwrap_or_else(|| snake_case(name)))]);
    }
    let mut chosen: Vec<(String, String)> = Vec::new();
    for name in &names {
        let new = || Some(snake_case(name)).filter(|table| options.infer && !table.is_empty());
        let Some(table) = tab::table(name, tables).cloned().or_else(new) else {
            let nearest = closest(&snake_case(name), tables.iter().map(String::as_str));
            let help = match nearest {
                Some(table) => format!("; did you mean `{table}`?"),
                None if book.glance(name).is_some_and(|page| page.is_table(request)) => {
                    ", though it has keys; `--sheet` with `--table` imports it".to_owned()
                }
                None => String::new(),
            };
            log.notes.push(format!(
                "skipped the sheet {}, which is named after no table{help}",
                quote(name)
            ));
            continue;
        };
        if let Some((first, _)) = chosen.iter().find(|(_, other)| *other == table) {
            let (first, name) = (quote(first), quote(name));
            return Err(Failure::Usage(format!(
                "the sheets {first} and {name} are both for `{table}`; pick one with `--sheet`"
            )));
        }
        chosen.push((name.clone(), table));
    }
    if chosen.is_empty() {
        return Err(Failure::Usage(format!(
            "no sheet is named after a table; pass `--table`, and `--sheet` with one of {}, or `--infer`",
            listed()
        )));
    }
    Ok(chosen)
}
