//! Reading the files and folders of an import.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use statblock_core::limits::{self, SHEET_SIZE};
use statblock_core::name::{canonical, closest};
use statblock_core::source::FileId;
use statblock_core::text::counted;
use statblock_disk::failure::{Failure, Outcome};

use super::jobs::{Job, Log};
use super::options::Options;
use super::refusal::Refusal;
use super::tabs;
use super::trees::{Declared, Names, Trees};
use super::typed::{self, Typed};
use crate::cell::{quote, snake_case};
use crate::read::{self, Keys, Loaded, Request};
use crate::tree::Format;

const DELIMITED: [&str; 3] = ["csv", "tsv", "tab"];
const WORKBOOKS: [&str; 4] = ["xlsx", "xlsm", "ods", "xls"];
const KINDS: &str = "import reads workbooks, CSV, TSV, JSON, YAML, RON and TOML";

/// A file to import.
struct Source {
    path: PathBuf,
    names: Names,
    /// Whether it was found in a folder, and not named.
    is_found: bool,
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_known(path: &Path) -> bool {
    let extension = extension(path);
    Format::of(&extension).is_some()
        || DELIMITED.iter().chain(&WORKBOOKS).any(|own| *own == extension)
}

/// The names of `path`, which is `depth` steps below the folder that it is taken from.
fn names(path: &Path, depth: usize) -> Names {
    let whole = std::path::absolute(path).unwrap_or_default();
    let folders =
        whole.iter().rev().skip(1).take(depth).map(|name| name.to_string_lossy().into_owned());
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Names { key: stem.clone(), stem, folders: folders.collect() }
}

/// The files that `options` name, and those in the folders that they name, but for the pack's own.
fn list(options: &Options, pack: &Path, log: &mut Log) -> Outcome<Vec<Source>> {
    let (pack, mut sources) = (pack.canonicalize().ok(), Vec::new());
    for given in options.sources {
        if !given.is_dir() {
            sources.push(Source { path: given.clone(), names: names(given, 1), is_found: false });
            continue;
        }
        let files =
            read::files_in(given, &|folder| pack.is_some() && folder.canonicalize().ok() == pack)?;
        let (known, others): (Vec<PathBuf>, Vec<PathBuf>) =
            files.into_iter().partition(|path| is_known(path));
        let (folder, example) = (given.display(), others.first().map(|path| path.display()));
        if known.is_empty() {
            let found =
                example.map_or("no files".to_owned(), |path| format!("only files like `{path}`"));
            return Err(Failure::Content(format!("`{folder}` has {found}; {KINDS}")));
        }
        let files = counted(others.len(), "file");
        log.notes.extend(
            example.map(|path| format!("skipped {files} of an unknown kind, like `{path}`")),
        );
        sources.extend(known.into_iter().map(|path| {
            let depth = path.iter().count() - given.iter().count();
            Source { names: names(&path, depth), path, is_found: true }
        }));
    }
    let mut counts: HashMap<String, usize> = HashMap::new();
    sources
        .iter()
        .for_each(|source| *counts.entry(snake_case(&source.names.stem)).or_default() += 1);
    for Source { names, .. } in
        sources.iter_mut().filter(|source| counts[&snake_case(&source.names.stem)] > 1)
    {
        // The folders tell apart the files of one name.
        let inner = names.folders.iter().rev().skip(usize::from(names.folders.len() > 1));
        names.key = inner.chain([&names.stem]).cloned().collect::<Vec<_>>().join(" ");
    }
    Ok(sources)
}

/// The sheets that `options` ask for, for the pack in the folder `pack`, and the game's types if it gives them.
pub fn read(
    options: &Options,
    keys: Keys,
    (pack, declared): (&Path, &Declared),
    log: &mut Log,
) -> Result<(Vec<Job>, Option<Typed>), Refusal> {
    let Options { comment, header, skip, .. } = *options;
    let most_rows = if options.nesting.is_some() { limits::SHEET_CELLS } else { limits::ENTRIES };
    let request =
        Request { path: Path::new(""), file: FileId(0), keys, comment, header, skip, most_rows };
    let mut reader =
        SourceReader { options, declared, jobs: Vec::new(), trees: Trees::default(), size: 0 };
    for source in list(options, pack, log)? {
        reader.read(&source, Request { path: &source.path, ..request }, log)?;
        if log.is_full() {
            break;
        }
    }
    log.check()?;
    let SourceReader { mut jobs, trees, .. } = reader;
    if options.rows.is_some() && trees.is_empty() {
        return Err(Failure::Usage("`--rows` is for JSON, YAML, RON and TOML".into()).into());
    }
    let (more, typed) = match options.rust {
        Some(rust) => typed::read(rust, (trees, &mut jobs), request, (options, declared), log)
            .map(|(jobs, typed)| (jobs, Some(typed)))?,
        None => (trees.jobs(request, options, declared, log)?, None),
    };
    log.check()?;
    more.into_iter().try_for_each(|job| add(&mut jobs, job))?;
    if jobs.is_empty() && typed.as_ref().is_none_or(|typed| typed.constants.is_empty()) {
        return Err(Failure::Content("the files hold nothing to import".into()).into());
    }
    for job in &mut jobs {
        job.into = options.nesting.map(|nesting| nesting.field.to_owned());
        log.notes.append(&mut job.sheet.notes);
        job.lists.iter_mut().for_each(|list| log.notes.append(&mut list.sheet.notes));
    }
    if typed.is_none() {
        check_ignored(&jobs, options, log)?;
    }
    Ok((jobs, typed))
}

/// Adds `job`, or its rows to those of an earlier file for the same table.
fn add(jobs: &mut Vec<Job>, job: Job) -> Outcome {
    let is_delimited = |job: &Job| job.sheet.tab.is_none() && !job.sheet.is_tree;
    match jobs.iter_mut().find(|earlier| earlier.table == job.table) {
        Some(earlier) if is_delimited(earlier) && is_delimited(&job) => {
            earlier.sheet.append(job.sheet)
        }
        Some(_) => {
            return Err(Failure::Usage(format!(
                "`{}` has rows in several workbooks, or in files of different kinds; import them one after the other",
                job.table
            )));
        }
        None => jobs.push(job),
    }
    Ok(())
}

struct SourceReader<'a> {
    options: &'a Options<'a>,
    declared: &'a Declared,
    jobs: Vec<Job>,
    trees: Trees,
    /// The bytes of text so far.
    size: usize,
}

impl SourceReader<'_> {
    fn read(&mut self, source: &Source, request: Request, log: &mut Log) -> Outcome {
        let (options, path, extension) =
            (self.options, source.path.display(), extension(&source.path));
        let (text, note) = match read::load(&source.path, options.encoding)? {
            Loaded::Text(text, note) => (text, note),
            Loaded::Workbook(mut book) => {
                let jobs = tabs::read(&mut book, request, options, &self.declared.tables, log)?;
                return jobs.into_iter().try_for_each(|job| add(&mut self.jobs, job));
            }
        };
        self.size += text.len();
        let what = if text.is_empty() { "empty, and no workbook" } else { "no workbook" };
        if self.size > SHEET_SIZE.max {
            let (name, max) = (SHEET_SIZE.name, SHEET_SIZE.max);
            return Err(Failure::Content(format!(
                "with `{path}`, the files are past the `{name}` limit of {max} bytes"
            )));
        } else if options.sheet.is_some() {
            return Err(Failure::Usage(format!("`{path}` is {what}; leave out `--sheet`")));
        } else if source.is_found && text.trim().is_empty() {
            log.notes.push(format!("skipped `{path}`, which is empty"));
            return Ok(());
        }
        log.notes.extend(note);
        let seems_json = extension != "csv" && text.trim_start().starts_with(['[', '{']);
        let format = Format::of(&extension).or(seems_json.then_some(Format::Json));
        let request = Request { file: log.add_source(source.path.clone(), text), ..request };
        let text = log.sources[request.file].text();
        let read = read::check_text(text, request).and_then(|()| match format {
            Some(format) => {
                self.trees.add(text, (format, request.file), &source.names).map(|()| None)
            }
            None => read::delimited(text, request).map(Some),
        });
        let table = || match options.table {
            Some(table) => Some(canonical(table).into_owned()),
            None => source.names.table(self.declared, options),
        };
        let is_unknown = !is_known(&source.path) && !["", "txt"].contains(&extension.as_str());
        match read {
            Ok(None) => {}
            Err(_) if is_unknown => {
                return Err(Failure::Content(format!(
                    "can't import `{path}`: `.{extension}` is an unknown kind of file; {KINDS}"
                )));
            }
            _ if format.is_none() && table().is_none() => {
                return Err(Failure::Usage(format!(
                    "`{path}` is {what}; name the table that it fills with `--table`"
                )));
            }
            Ok(Some(sheet)) => {
                let job = Job { sheet, table: table().unwrap_or_default(), ..Job::default() };
                add(&mut self.jobs, job)?;
            }
            Err(fault) => log.faults.push(*fault),
        }
        Ok(())
    }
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
