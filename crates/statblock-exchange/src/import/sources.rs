//! Reading the files of an import.

use statblock_core::limits;
use statblock_core::name::{canonical, closest};
use statblock_core::source::FileId;

use super::jobs::{Job, Log};
use super::{Options, Refusal, tabs};
use crate::cell::{quote, snake_case};
use crate::read::{self, Keys, Loaded, Request};
use statblock_disk::failure::{Failure, Outcome};

/// Reads the sheets that `options` ask for, for a pack that declares `tables`.
pub fn read(
    options: &Options,
    keys: Keys,
    tables: &[String],
    log: &mut Log,
) -> Result<Vec<Job>, Refusal> {
    let (path, Options { comment, header, skip, .. }) = (&*options.sources[0], *options);
    let most_rows = if options.nesting.is_some() { limits::SHEET_CELLS } else { limits::ENTRIES };
    let request =
        Request { path, file: FileId(0), table: "", keys, comment, header, skip, most_rows };
    let mut jobs = Vec::new();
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
            match read::read(log.sources[file].text(), Request { file, table: &table, ..request }) {
                Ok(sheet) => jobs.push(Job { sheet, table, ..Job::default() }),
                Err(fault) => log.faults.push(*fault),
            }
        }
        Loaded::Workbook(mut book) => jobs = tabs::read(&mut book, request, options, tables, log)?,
    }
    log.check()?;
    for job in &mut jobs {
        job.into = options.nesting.map(|nesting| nesting.field.to_owned());
        log.notes.append(&mut job.sheet.notes);
        job.lists.iter_mut().for_each(|list| log.notes.append(&mut list.sheet.notes));
    }
    check_ignored(&jobs, options, log)?;
    Ok(jobs)
}

/// Tells of each `--ignore` that names no column. A misspelt one would let its column through.
fn check_ignored(jobs: &[Job], options: &Options, log: &mut Log) -> Outcome {
    let columns = || {
        jobs.iter().flat_map(|job| job.lists.iter().chain([job])).flat_map(|job| &job.sheet.columns)
    };
    let kept = columns().filter(|column| options.ignore.iter().all(|name| !column.is_called(name)));
    let others: Vec<String> = kept.map(|column| snake_case(&column.name)).collect();
    for name in options.ignore.iter().filter(|name| columns().all(|column| !column.is_called(name)))
    {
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
