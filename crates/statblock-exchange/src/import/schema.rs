//! The types and keys that sheets are read against, from a pack that may not compile without them.

use statblock_core::model::Model;
use statblock_core::name::{self, canonical};
use statblock_core::{Analysis, draft, limits};

use super::files::Files;
use super::jobs::{Job, Log};
use super::{Options, Refusal, keys};
use crate::cell::{find_name, toml_key};
use crate::infer::Inference;
use statblock_disk::failure::Failure;
use statblock_edit::Document;
use statblock_inspect::lookup;

/// The names of the tables that `documents` declare.
pub fn declared_tables(documents: &[Document]) -> Vec<String> {
    let tables = documents.iter().filter_map(|document| document.find(["table"]));
    tables.flat_map(|tables| tables.pairs()).map(|(name, _)| canonical(name).into_owned()).collect()
}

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
    if !options.infer || options.nesting.is_some() {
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

/// Proposes what `jobs` need and the pack lacks, and adds it to `files`.
pub struct Proposer<'a, 'f> {
    pub files: &'a mut Files<'f>,
    pub documents: &'a [Document<'a>],
    pub options: &'a Options<'a>,
    pub log: &'a mut Log,
}

impl Proposer<'_, '_> {
    /// The schemas for the `missing` tables, or for the field that the rows go into.
    pub fn propose(
        &mut self,
        jobs: &[Job],
        known: &Model,
        missing: &[&str],
        stand_ins: &str,
    ) -> Result<Vec<String>, Refusal> {
        let mut schemas = Vec::new();
        for job in jobs {
            let table = &known[lookup::find_table(known, &job.table)?];
            let field = self.options.nesting.map(|nesting| nesting.field);
            let waiting =
                missing.iter().position(|table| *table == job.table).map(|at| &missing[at..]);
            let is_new_field =
                field.is_some_and(|field| find_name(&table.fields.index, field).is_none());
            if waiting.is_none() && !is_new_field {
                self.log
                    .notes
                    .push(format!("`{}` has a schema, which is kept", field.unwrap_or(&job.table)));
                continue;
            }
            self.log.check()?;
            if job.keys.is_empty() {
                return Err(Failure::Content(format!(
                    "the sheet for `{}` has no rows to infer a schema from",
                    job.table
                ))
                .into());
            }
            // A sheet may refer to the others, and must leave them the names that they have taken.
            let others = (jobs.len() > 1).then(|| {
                let input =
                    self.files.input_with(&(stubs(waiting.unwrap_or_default()) + stand_ins));
                draft(&input).ok_or_else(|| broken(self.files))
            });
            schemas.push(self.infer(job, others.transpose()?.as_ref().unwrap_or(known), field)?);
        }
        Ok(schemas)
    }

    fn infer(&mut self, job: &Job, pack: &Model, field: Option<&str>) -> Result<String, Refusal> {
        let Job { sheet, table, keys, .. } = job;
        let keys: Vec<&str> = keys.iter().flatten().map(String::as_str).collect();
        let mut columns = job.value_columns(self.options);
        columns.retain(|column| !keys::is_only_key(sheet, *column));
        let inference = Inference {
            sheet,
            columns: &columns,
            table,
            keys: &keys,
            pack,
            mark: self.options.mark,
        };
        let name = field.map(|field| {
            name::key(field)
                .ok_or_else(|| Failure::Usage(format!("`{field}` is no name for a field")))
        });
        let name = name.transpose()?;
        let proposal =
            name.as_ref().map_or_else(|| inference.table(), |name| Ok(inference.collection(name)));
        let proposal = proposal.map_err(|faults| self.log.refusal(faults))?;
        let text = proposal.text(table);
        match name {
            Some(_) => self.files.add_fields(table, &proposal, self.documents, sheet.heading()),
            None => self.files.add_schema(table, &text, sheet.heading()),
        }
        self.log.notes.extend(proposal.notes);
        Ok(text)
    }
}
