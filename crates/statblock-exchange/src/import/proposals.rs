//! Proposing what the sheets need and the pack lacks.

use statblock_core::model::Model;
use statblock_core::name;
use statblock_disk::failure::Failure;
use statblock_edit::Document;
use statblock_inspect::lookup;

use super::constants::Constant;
use super::files::Files;
use super::jobs::{Job, Log};
use super::options::Options;
use super::refusal::Refusal;
use super::typed::Typed;
use super::{keys, retype};
use crate::cell::{find_name, table_keys};
use crate::infer::Inference;
use crate::schema::declare::Declarer;
use crate::schema::existing::Existing;
use crate::schema::hints::Adviser;
use crate::schema::{Override, Roster, Schema};

/// What has been added to the pack's files.
#[derive(Default)]
pub struct Proposed {
    /// The TOML of each schema.
    pub schemas: Vec<String>,
    /// The constants, whose values can be read once the pack has those schemas.
    pub constants: Vec<Constant>,
    /// Whether fields that were there have other types now.
    pub has_new_types: bool,
}

pub struct Proposer<'a, 'f> {
    pub files: &'a mut Files<'f>,
    pub documents: &'a [Document<'a>],
    pub options: &'a Options<'a>,
    /// The pack, with a stub for each table that is `missing`.
    pub known: &'a Model,
    pub missing: &'a [&'a str],
    pub log: &'a mut Log,
}

impl Proposer<'_, '_> {
    /// Adds a schema for each table that is missing, or for the field that the rows go into.
    pub fn propose(&mut self, jobs: &[Job], typed: Option<Typed>) -> Result<Proposed, Refusal> {
        let (known, field) = (self.known, self.options.nesting.map(|nesting| nesting.field));
        let (mut new, mut kept) = (Vec::new(), Vec::new());
        for job in jobs {
            let table = &known[lookup::find_table(known, &job.table)?];
            let is_new_field =
                field.is_some_and(|field| find_name(&table.fields.index, field).is_none());
            if is_new_field || self.missing.contains(&job.table.as_str()) {
                new.push(job);
            } else {
                kept.push(job.table.as_str());
            }
        }
        let constants = typed.iter().flat_map(|typed| {
            typed.constants.iter().map(|(slot, _)| typed.schema.part(*slot).key.as_str())
        });
        let (has_new_types, overrides) = self.retype(&kept, &constants.collect::<Vec<_>>())?;
        if self.options.infer && !has_new_types {
            let notes = kept
                .iter()
                .map(|table| format!("`{}` has a schema, which is kept", field.unwrap_or(table)));
            self.log.notes.extend(notes);
        }
        if let Some(stray) = overrides.first().filter(|_| new.is_empty() && typed.is_none()) {
            let found = Existing::new(known, &kept, &[]).schema.find(&stray.path, "--as");
            found.map_err(Failure::Usage)?;
        }
        let mut proposed = Proposed { has_new_types, ..Proposed::default() };
        if new.is_empty() && typed.as_ref().is_none_or(|typed| typed.constants.is_empty()) {
            return Ok(proposed);
        }
        self.log.check()?;
        let (rosters, is_from_rust) = (keys::rosters(known, jobs), typed.is_some());
        let Typed { mut schema, mut tables, constants } = match typed {
            Some(typed) => typed,
            None => self.infer(&new, &rosters, &overrides)?,
        };
        tables.retain(|(table, _)| new.iter().any(|job| job.table == *table));
        schema.settle_choices(known).map_err(Failure::Usage)?;
        for (job, (_, root)) in new.iter().zip(&tables).filter(|_| is_from_rust) {
            mark_labels(&mut schema, *root, job);
        }
        let mut declarer = Declarer::new(&schema, known, is_from_rust);
        for (job, (table, root)) in new.iter().zip(&tables) {
            let proposal = declarer.table(table, *root);
            let text = proposed.schemas.push_mut(proposal.text(table));
            match field {
                Some(_) => {
                    self.files.add_fields(table, &proposal, self.documents, job.sheet.heading())
                }
                None => self.files.add_schema(table, text, Some(job.sheet.heading())),
            }
        }
        let mut types = String::new();
        for (slot, value) in constants {
            let part = schema.part(slot);
            let ty = part.ty.as_ref().filter(|_| known.find_const(&part.key).is_none()).map(|ty| {
                types += &declarer.types(&part.key, [part].into_iter());
                declarer.type_text(ty)
            });
            proposed.constants.push(Constant {
                key: part.key.clone(),
                doc: part.doc.clone(),
                ty,
                value,
            });
        }
        if !types.is_empty() {
            self.files.add_schema(
                "constants",
                proposed.schemas.push_mut(types.trim_start().to_owned()),
                None,
            );
        }
        let adviser = Adviser {
            schema: &schema,
            rosters: &rosters,
            sources: &self.log.sources,
            is_from_rust,
        };
        let hints = if proposed.schemas.is_empty() { Vec::new() } else { adviser.notes(&tables) };
        self.log.notes.extend(hints);
        Ok(proposed)
    }

    /// Applies each `--as` that is for `tables` or `constants` that the pack has. Returns whether that
    /// changes anything, and the others.
    fn retype(
        &mut self,
        tables: &[&str],
        constants: &[&str],
    ) -> Result<(bool, Vec<Override>), Refusal> {
        if self.options.overrides.is_empty() {
            return Ok((false, Vec::new()));
        }
        let existing = Existing::new(self.known, tables, constants);
        let is_for_it = |given: &Override| existing.schema.find(&given.path, "--as").is_ok();
        let (own, others): (Vec<_>, Vec<_>) =
            self.options.overrides.iter().cloned().partition(is_for_it);
        let lines = retype::apply(existing, (self.known, &own), (self.files, self.documents))?;
        let has_changes = !lines.is_empty();
        self.log.notes.extend(lines);
        Ok((has_changes, others))
    }

    fn infer(
        &mut self,
        jobs: &[&Job],
        rosters: &[Roster],
        overrides: &[Override],
    ) -> Result<Typed, Refusal> {
        let (Options { mark, nesting, .. }, mut schema) = (*self.options, Schema::default());
        for job @ Job { sheet, table, keys, .. } in jobs {
            if keys.is_empty() {
                let message = format!("the sheet for `{table}` has no rows to infer a schema from");
                return Err(Failure::Content(message).into());
            }
            let keys: Vec<&str> = keys.iter().flatten().map(String::as_str).collect();
            let mut columns = job.value_columns(self.options);
            columns.retain(|column| !keys::is_only_key(sheet, *column));
            let inference = Inference {
                sheet,
                columns: &columns,
                table,
                keys: &keys,
                pack: self.known,
                rosters,
                overrides,
                mark,
            };
            let fields = match nesting.map(|nesting| (nesting.field, name::key(nesting.field))) {
                Some((_, Some(key))) => {
                    vec![inference.collection(&key, &mut schema, &mut self.log.notes)]
                }
                Some((field, None)) => {
                    return Err(Failure::Usage(format!("`{field}` is no name for a field")).into());
                }
                None => inference
                    .table(&mut schema, &mut self.log.notes)
                    .map_err(|faults| self.log.refusal(faults))?,
            };
            schema.add_root(table, fields);
        }
        let tables: Vec<String> = rosters.iter().map(|roster| roster.table.clone()).collect();
        schema.overrule(overrides, &tables).map_err(Failure::Usage)?;
        Ok(Typed { tables: schema.roots.clone(), schema, constants: Vec::new() })
    }
}

/// Marks the fields of `root` that spell the keys of `job`. Text that the keys are made of is unique.
fn mark_labels(schema: &mut Schema, root: usize, job: &Job) {
    let (sheet, keys): (_, Vec<&str>) =
        (&job.sheet, job.keys.iter().flatten().map(String::as_str).collect());
    let mut fields = std::mem::take(&mut schema.definitions[root].parts);
    let mut read: Vec<_> = fields.iter_mut().filter(|field| !field.serde.is_ignored).collect();
    let names = table_keys(read.iter().map(|field| field.key.as_str()));
    for (field, name) in read.iter_mut().zip(names) {
        let Some(column) =
            sheet.columns.iter().position(|column| column.field.as_ref() == Some(&name))
        else {
            continue;
        };
        let ty = field.ty.as_ref().and_then(|ty| schema.leaf_name(ty)).unwrap_or_default();
        field.is_label = sheet.spells_keys(column, &keys);
        field.is_unique = sheet.key_columns == [column]
            && ["str", "u8", "u16", "u32", "u64", "i32", "i64"].contains(&ty);
    }
    schema.definitions[root].parts = fields;
}
