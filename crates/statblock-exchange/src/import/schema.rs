//! The types and keys that sheets are read against, from a pack that may not compile without them.

use statblock_core::model::Model;
use statblock_core::name;
use statblock_core::{Analysis, draft, limits};

use super::files::Files;
use super::jobs::Job;
use super::{Options, Refusal};
use crate::cell::toml_key;
use statblock_disk::failure::Failure;
use statblock_inspect::lookup;

/// The faults of a pack that has no usable schema.
pub fn broken(files: &Files) -> Refusal {
    match Analysis::new(files.input()).into_pack() {
        Ok(_) => Failure::Content("the sheet would take the pack past its limits".into()).into(),
        Err(faults) => Refusal::Faults(faults),
    }
}

/// Tables without fields, since the rest of the schema may already refer to them.
fn stubs(tables: &[&str]) -> String {
    tables.iter().map(|table| format!("[table.{}.fields]\n", toml_key(table))).collect()
}

/// The pack as it is, with a stub for each table that is `missing` and is to be inferred.
pub fn known(missing: &[&str], files: &Files, options: &Options) -> Result<Model, Refusal> {
    let Some(first) = missing.first() else {
        return draft(&files.input()).ok_or_else(|| broken(files));
    };
    if !options.proposes() || options.nesting.is_some() {
        let pack = draft(&files.input()).ok_or_else(|| broken(files))?;
        let help = match options.nesting {
            Some(_) => "`--into` fills entries that are there; import those first",
            None => "`--infer` proposes a schema for a new table",
        };
        return match lookup::find_table(&pack, first) {
            Err(Failure::Usage(message)) => {
                Err(Failure::Usage(format!("{message}\n{help}")).into())
            }
            found => Ok(found.map(|_| pack)?),
        };
    }
    if let Some(table) = missing.iter().find(|table| name::key(table).is_none()) {
        let (name, proposal) = (options.table.unwrap_or(table), name::propose(table));
        return Err(
            Failure::Usage(format!("`{name}` is no name for a table; try `{proposal}`")).into()
        );
    }
    draft(&files.input_with(&stubs(missing))).ok_or_else(|| {
        let is_taken = |table: &&&str| draft(&files.input_with(&stubs(&[table]))).is_none();
        match draft(&files.input()).and(missing.iter().find(is_taken)) {
            Some(table) => {
                Failure::Usage(format!("the name `{table}` is taken or reserved")).into()
            }
            None => broken(files),
        }
    })
}

/// An empty entry for each new key of `jobs`, so that cells can name those.
pub fn stand_ins(jobs: &mut [Job], known: &Model) -> Result<String, Refusal> {
    let mut text = String::new();
    for job in jobs {
        let (table, limit) = (&known[lookup::find_table(known, &job.table)?], limits::ENTRIES);
        let new = job.keys.iter().flatten().filter(|key| table.index.get(key).is_none());
        job.new_keys = new.clone().cloned().collect();
        let entries: Vec<String> = new.map(|key| format!("{} = {{}}\n", toml_key(key))).collect();
        if table.entries.len() + entries.len() > limit.max {
            let (key, name, max) = (&table.key, limit.name, limit.max);
            return Err(Failure::Content(format!(
                "the sheet would take `{key}` past the `{name}` limit of {max}"
            ))
            .into());
        } else if !entries.is_empty() {
            text += &format!("[{}]\n{}", toml_key(&table.key), entries.concat());
        }
    }
    Ok(text)
}
