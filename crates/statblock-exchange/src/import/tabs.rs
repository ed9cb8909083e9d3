//! Which sheets of a workbook are imported, and into which tables.

use statblock_core::limits;
use statblock_core::name::{canonical, closest};

use super::Options;
use super::jobs::{Job, Log};
use crate::cell::{quote, snake_case};
use crate::read::{Keys, Request, Sheet, Workbook, is_named};
use crate::record::Record;
use crate::tab;
use statblock_disk::failure::{Failure, Outcome};

/// A sheet that has a row for each element of a field.
struct ListTab {
    name: String,
    table: String,
    field: String,
}

/// A job for each table that has a sheet. The faults of the sheets' shapes go to `log`.
pub fn read(
    book: &mut Workbook,
    request: Request,
    options: &Options,
    tables: &[String],
    log: &mut Log,
) -> Outcome<Vec<Job>> {
    let path = request.path.display();
    let unreadable = |why| Failure::Content(format!("can't import `{path}`: {why}"));
    let mut names = book.names();
    let mut record = Record::default();
    if names.iter().any(|name| name == tab::EXPORTED) {
        record =
            Record::read(&book.texts(tab::EXPORTED).map_err(unreadable)?).ok_or_else(|| {
                let (name, advice) =
                    (tab::EXPORTED, "delete that sheet to import every cell as it is");
                unreadable(format!(
                    "its hidden sheet `{name}` is damaged, so its edits can't be told; {advice}"
                ))
            })?;
    }
    names.retain(|name| ![tab::CHOICES, tab::EXPORTED].contains(&&**name));
    let lists = take_lists(&mut names, &record, options, tables)?;
    let chosen = choose(book, &names, request, options, tables, log)?;
    let (mut jobs, mut keyless) = (Vec::new(), Vec::new());
    for (name, table) in chosen {
        let mut open = |name: &str, log: &mut Log| -> Outcome<_> {
            let (page, text) = book.page(name).map_err(unreadable)?;
            Ok((page, log.add_source(format!("{path}[{name}]").into(), text)))
        };
        let (page, file) = open(&name, log)?;
        let is_chosen = options.table.or(options.sheet).is_some() || tables.contains(&table);
        let sheet = match page.read(Request { file, ..request }) {
            Ok(sheet) => sheet,
            Err(fault) if is_chosen || page.is_table(request) => {
                log.faults.push(*fault);
                continue;
            }
            Err(fault) => {
                log.notes.push(format!(
                    "skipped the sheet {}, which has no column of keys",
                    quote(&name)
                ));
                keyless.push(*fault);
                continue;
            }
        };
        // The sheet keeps its record and its lists if `--table` sends it to another table.
        let exported =
            record.sheets.keys().find(|own| tab::name(own) == name).unwrap_or(&table).clone();
        let recorded = recorded(&record, &exported).filter(|_| options.nesting.is_none());
        let mut job = Job { sheet, table, recorded, ..Job::default() };
        for list in lists.iter().filter(|list| list.table == exported) {
            let (page, file) = open(&list.name, log)?;
            let most_rows = limits::SHEET_CELLS;
            match page.read(Request { file, keys: Keys::Usual, most_rows, ..request }) {
                Ok(sheet) => job.lists.push(list_job(sheet, &job.table, &list.field)),
                Err(fault) => log.faults.push(*fault),
            }
        }
        jobs.push(job);
    }
    if jobs.is_empty() {
        log.faults.append(&mut keyless);
    }
    log.record = record;
    Ok(jobs)
}

fn list_job(sheet: Sheet, table: &str, field: &str) -> Job {
    Job { sheet, table: table.to_owned(), into: Some(field.to_owned()), ..Job::default() }
}

/// The sheet of `table` and those of its lists, as they were exported.
fn recorded(record: &Record, table: &str) -> Option<Box<Job>> {
    let sheet = Sheet::recorded(record.sheets.get(table)?);
    let lists = record.sheets.iter().filter_map(|(name, rows)| {
        let field = name.strip_prefix(table)?.strip_prefix('.')?;
        Some(list_job(Sheet::recorded(rows), table, field))
    });
    Some(Box::new(Job { sheet, table: table.to_owned(), lists: lists.collect(), ..Job::default() }))
}

/// Takes out of `names` the sheets like `branch.spawns`, which come in with the sheets of their tables.
fn take_lists(
    names: &mut Vec<String>,
    record: &Record,
    options: &Options,
    tables: &[String],
) -> Outcome<Vec<ListTab>> {
    let mut lists = Vec::new();
    for name in names.iter() {
        let recorded = record.sheets.keys().find(|own| tab::name(own) == *name);
        let Some((table, field)) = recorded.unwrap_or(name).split_once('.') else { continue };
        let table = [snake_case(table)];
        let has_sheet = names.iter().any(|other| tab::table(other, &table).is_some());
        let is_wanted = options.sheet.is_some_and(|wanted| is_named(name, wanted));
        let [table] = table;
        if recorded.is_none() && options.nesting.is_some() {
            continue;
        } else if has_sheet && !is_wanted {
            lists.push(ListTab { name: name.clone(), table, field: snake_case(field) });
        } else if (recorded.is_some() || tables.contains(&table))
            && (is_wanted || options.sheet.or(options.table).is_none())
        {
            let (name, main) = (quote(name), tab::name(&table));
            let message = format!("the sheet {name} can only be imported with the sheet `{main}`");
            return Err(Failure::Usage(message));
        }
    }
    names.retain(|name| lists.iter().all(|list| list.name != *name));
    Ok(lists)
}

/// The names of the sheets to read, each with its table.
fn choose(
    book: &mut Workbook,
    names: &[String],
    request: Request,
    options: &Options,
    tables: &[String],
    log: &mut Log,
) -> Outcome<Vec<(String, String)>> {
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
    for name in names {
        let new = || Some(snake_case(name)).filter(|table| options.proposes() && !table.is_empty());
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
