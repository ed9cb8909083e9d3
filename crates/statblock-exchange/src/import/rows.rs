//! What a sheet asks of each entry: which cells give values, and which are left to formulas or parents.

use std::collections::HashSet;

use statblock_core::model::{Model, Table, TableId, Value};
use statblock_core::text::counted;

use super::Options;
use super::cells::{FieldCells, TableCells};
use super::computed::{self, Overrides};
use super::elements::Elements;
use super::filling::{Given, Row};
use super::jobs::{Job, Log};
use super::merge::Merger;
use crate::cell::conversion;
use crate::read::Place;
use statblock_disk::failure::Outcome;

/// Reads the rows of one job. Each has an entry in `pack`, if only one that stands in.
pub struct RowReader<'a> {
    pub job: &'a Job,
    pub pack: &'a Model,
    pub id: TableId,
    pub options: &'a Options<'a>,
    pub overrides: &'a Overrides,
}

impl RowReader<'_> {
    /// The rows, and the keys of the entries that `--prune` removes.
    pub fn read(&self, log: &mut Log) -> Outcome<(Vec<Row>, HashSet<String>)> {
        let Self { job, pack, id, options, .. } = *self;
        let table = &pack[id];
        if job.into.is_some() {
            return Ok((self.read_elements(log)?, HashSet::new()));
        }
        let cells = TableCells::new(job, (pack, table), options, log)?;
        let merger = Merger::new(job, (pack, id), options);
        let mut rows = Vec::new();
        for (row, key) in job.sheet.rows.iter().zip(&job.keys) {
            let Some(key) = key else { continue };
            let merger = merger.as_ref().filter(|_| !job.new_keys.contains(key));
            rows.extend(self.row(key, job.sheet.key_place(row), &cells.of(key, row), merger, log));
        }
        let present: HashSet<&str> = rows.iter().map(|row| row.key.as_str()).collect();
        for (_, list) in &cells.lists {
            log.faults.extend(list.strays(&present, &table.key));
        }
        let absent = table.entries.iter().filter(|entry| !present.contains(entry.key.as_str()));
        let absent = absent.filter(|entry| options.prune && !job.new_keys.contains(&entry.key));
        let pruned = absent
            .filter(|entry| merger.as_ref().is_none_or(|merger| merger.may_prune(entry, log)));
        let pruned = pruned.map(|entry| entry.key.clone()).collect();
        Ok((rows, pruned))
    }

    /// A row for each entry that has rows in a long table. With `--prune` the others are emptied.
    fn read_elements(&self, log: &mut Log) -> Outcome<Vec<Row>> {
        let Self { job, pack, id, options, .. } = *self;
        let (field, elements) = Elements::new(job, (pack, &pack[id]), options, log)?;
        let groups = &elements.groups;
        let with_rows = groups.iter().map(|(key, rows)| (*key, job.sheet.key_place(rows[0])));
        let keys = pack[id].entries.iter().map(|entry| entry.key.as_str());
        let emptied = keys.filter(|key| options.prune && !groups.contains_key(key));
        let entries = with_rows.chain(emptied.map(|key| (key, job.sheet.heading())));
        let rows = entries.filter_map(|(key, place)| {
            self.row(key, place, &[FieldCells::rows(field, &elements, key, place)], None, log)
        });
        Ok(rows.collect())
    }

    fn row(
        &self,
        key: &str,
        place: Place,
        fields: &[FieldCells],
        merger: Option<&Merger>,
        log: &mut Log,
    ) -> Option<Row> {
        let Self { job, pack, id, options, overrides } = *self;
        let (table, position) = (&pack[id], pack[id].index.get(key)?);
        let entry = &table.entries[position];
        // A family is there to keep its entries in step with what they are made of.
        let follows = (options.follow && entry.like.is_some()) || entry.family.is_some();
        let recorded = merger.map(|merger| merger.recorded(key));
        let (mut given, mut left, mut untouched) = (Vec::new(), Vec::new(), Vec::new());
        for cells in fields {
            let (field, place) = (cells.field, cells.place);
            let (declared, old) = (&table.fields[field], &entry.values[field]);
            let known = Some(old).filter(|old| **old != Value::None || declared.ty.is_option());
            let is_computed = computed::is_computed(pack, id, position, field);
            if log.is_full() || (is_computed && declared.varies() && cells.is_blank()) {
                continue;
            }
            let read = match merger.zip(recorded.as_ref()) {
                Some((merger, recorded)) => {
                    merger.merge(position, cells, recorded.as_deref(), known)
                }
                None => cells.value(declared, known).map(Some),
            };
            let Some(value) = read.map_err(|faults| log.faults.extend(faults)).ok().flatten()
            else {
                continue;
            };
            let is_same = known == Some(&value);
            let as_before = Given {
                field,
                value: old.clone(),
                place,
                is_percentage: false,
                follows_in_part: false,
                is_edited: false,
            };
            if follows && is_same {
                continue;
            } else if is_computed
                && (is_same || log.record.had_computed(pack, (table, entry), field, &value))
            {
                if overrides.holds(id, key, field) {
                    given.push(as_before);
                } else if entry.like.is_some() && !follows {
                    untouched.push(field);
                }
                continue;
            }
            let contents = cells.contents();
            if let [content] = contents[..]
                && let Some(fault) = conversion(content, old, &value)
            {
                log.faults.push(job.sheet.diagnostic(place, fault));
                continue;
            }
            let is_left = declared.is_computed() || (is_computed && !overrides.has(id, key, field));
            if is_left { &mut left } else { &mut given }.push(Given {
                value,
                is_percentage: contents.iter().any(|content| content.has_percentages()),
                follows_in_part: is_computed || (follows && cells.are_parts()),
                is_edited: merger.is_some() && !is_same,
                ..as_before
            });
        }
        Some(Row { key: key.to_owned(), place, given, computed: left, untouched })
    }
}

/// A note if some rows are new while some entries have none, as happens when a key is changed.
pub fn unmatched(job: &Job, rows: &[Row], table: &Table) -> Option<String> {
    let new = rows.iter().filter(|row| job.new_keys.contains(&row.key)).count();
    let is_mostly_whole = (rows.len() - new) * 2 >= table.entries.len() - new;
    let left = table.entries.len() - rows.len();
    (new > 0 && left > 0 && is_mostly_whole).then(|| {
        let entries = counted(left, "entry");
        format!(
            "kept {entries} without a row; to rename one, change its key in the pack and add `was`"
        )
    })
}
