//! The types and keys that a sheet is read against, from a pack that may not compile without it.

use statblock_core::Analysis;
use statblock_core::draft;
use statblock_core::limits;
use statblock_core::model::{Model, TableId};
use statblock_core::name::{self, canonical};
use statblock_core::source::Sources;

use super::files::Files;
use super::written::Written;
use super::{Options, Refusal, refusal, rows};
use crate::failure::Failure;
use crate::lookup;
use crate::sheet::cell::toml_key;
use crate::sheet::infer::propose_schema;
use crate::sheet::read::Sheet;

/// The pack with the table in it, and the table's schema if that had to be inferred.
pub fn declare(
    sheet: &Sheet,
    options: &Options,
    files: &mut Files,
    sources: &Sources,
    notes: &mut Vec<String>,
) -> Result<(Model, Option<String>), Refusal> {
    let drafted =
        draft(&files.input()).map(|pack| (lookup::find_table(&pack, options.table), pack));
    match drafted {
        Some((Ok(_), pack)) => {
            let table = canonical(options.table);
            notes.extend(options.infer.then(|| format!("`{table}` has a schema, which is kept")));
            Ok((pack, None))
        }
        _ if options.infer => {
            let (schema, guesses) = infer(sheet, options, files, sources)?;
            notes.extend(guesses);
            files.add_schema(&schema, sheet);
            Ok((draft(&files.input()).ok_or_else(|| broken(files))?, Some(schema)))
        }
        Some((Err(Failure::Usage(message)), _)) => {
            Err(Failure::Usage(format!("{message}\n`--infer` proposes a schema for a new table"))
                .into())
        }
        _ => Err(broken(files)),
    }
}

/// The faults of a pack that has no usable schema.
pub fn broken(files: &Files) -> Refusal {
    match Analysis::new(files.input()).into_pack() {
        Ok(_) => Failure::Content("the sheet would take the pack past its limits".into()).into(),
        Err(faults) => Refusal::Faults(faults),
    }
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
    let id = lookup::find_table(&pack, &table)?;
    let refuse = |diagnostics| refusal(diagnostics, sources);
    let mut faults = Vec::new();
    let keys = rows::keys(sheet, &pack[id], &Written::default(), options, &mut faults);
    let keys: Vec<String> =
        rows::checked(keys.into_iter().flatten().collect(), faults).map_err(refuse)?;
    if keys.is_empty() {
        return Err(Failure::Content("the sheet has no rows to infer a schema from".into()).into());
    }
    let columns: Vec<usize> = (0..sheet.columns.len())
        .filter(|&column| !rows::is_ignored(sheet, column, options))
        .filter(|&column| !rows::is_only_key(sheet, column))
        .collect();
    let proposal =
        propose_schema(sheet, &columns, (&table, &keys), &pack, options.mark).map_err(refuse)?;
    Ok((proposal.text, proposal.notes))
}

/// The pack with an empty entry for each of `keys` that it lacks, so that cells can name those.
pub fn with_stand_ins(
    pack: Model,
    id: TableId,
    keys: &[Option<String>],
    files: &Files,
) -> Result<Model, Refusal> {
    let (table, limit) = (&pack[id], limits::ENTRIES);
    let new = keys.iter().flatten().filter(|key| table.index.get(key).is_none());
    let stand_ins: Vec<String> = new.map(|key| format!("{} = {{}}\n", toml_key(key))).collect();
    if stand_ins.is_empty() {
        return Ok(pack);
    }
    if table.entries.len() + stand_ins.len() > limit.max {
        let (key, name, max) = (&table.key, limit.name, limit.max);
        return Err(Failure::Content(format!(
            "the sheet would take `{key}` past the `{name}` limit of {max}"
        ))
        .into());
    }
    let text = format!("[{}]\n{}", toml_key(&table.key), stand_ins.concat());
    draft(&files.input_with(&text)).ok_or_else(|| broken(files))
}
