//! One sheet of a workbook, and what its merged cells mean.

use std::collections::{BTreeMap, HashMap};

use calamine::Dimensions;

use super::grid::{Field, Grid, Record, find_header};
use super::{Request, Shaped, Sheet};
use crate::cell::{Mark, quote, snake_case};

/// One sheet of a workbook.
pub struct Page {
    pub(super) name: String,
    pub(super) records: Vec<Record>,
    pub(super) merges: Vec<Dimensions>,
}

impl Page {
    fn header(&self, request: Request) -> Option<Record> {
        find_header(&mut self.records.iter().cloned(), request)
    }

    /// Whether it has a column of keys.
    pub fn is_table(&self, request: Request) -> bool {
        self.header(request).is_some()
    }

    /// Notes the columns under a merged heading, and puts that before the names that repeat.
    fn mark_groups(&self, header: &Record, sheet: &mut Sheet) {
        let key = sheet.columns[sheet.key_columns[0]].position;
        let mut counts = HashMap::<String, usize>::new();
        sheet
            .columns
            .iter()
            .for_each(|column| *counts.entry(snake_case(&column.name)).or_default() += 1);
        let top = self
            .records
            .iter()
            .filter(|row| (row.number..=row.number + 1).contains(&header.number));
        for record in top {
            let merges =
                self.merges.iter().filter(|merge| merge.start.0 as usize + 1 == record.number);
            // One that is over the keys too is a title.
            for over in merges
                .map(|merge| merge.start.1 as usize..merge.end.1 as usize + 1)
                .filter(|over| !over.contains(&key))
            {
                let Some(heading) = record.nearest(over.start).map(|field| field.content.text())
                else {
                    continue;
                };
                let first = sheet.columns.partition_point(|column| column.position < over.start);
                let columns = sheet.columns[first..]
                    .iter_mut()
                    .take_while(|column| column.position < over.end);
                for column in columns.filter(|column| column.group.as_deref() == Some(&*heading)) {
                    if counts.get(&snake_case(&column.name)) > Some(&1) {
                        let name = format!("{}.{}", snake_case(&heading), column.name);
                        column.short_name = Some(std::mem::replace(&mut column.name, name));
                        column.group = None;
                    } else {
                        column.is_merged_under = true;
                    }
                }
            }
        }
    }

    pub fn read(&self, request: Request) -> Shaped<Sheet> {
        let Some(header) = self.header(request) else {
            let mut fault =
                request.no_key(self.records.first().map_or(0..0, |first| first.range.clone()));
            fault.message = format!("sheet {}: {}", quote(&self.name), fault.message);
            return Err(fault);
        };
        // A cell that is merged down the rows is in each of them.
        let mut merges: Vec<&Dimensions> =
            self.merges.iter().filter(|merge| merge.start.0 as usize >= header.number).collect();
        merges.sort_by_key(|merge| merge.start);
        let (mut merges, mut open) = (merges.into_iter().peekable(), BTreeMap::new());
        let (mut sections, mut spread) = (Vec::new(), Vec::new());
        let records = self.records.iter().cloned().filter_map(|mut record| {
            let row = record.number as u32 - 1;
            open.retain(|_, (last, _): &mut (u32, Field)| *last >= row);
            record.fields.retain(|field| !open.contains_key(&field.position));
            record.fields.extend(open.values().map(|(_, field)| field.clone()));
            record.fields.sort_by_key(|field| field.position);
            while let Some(Dimensions { start, end }) = merges.next_if(|merge| merge.start.0 <= row)
            {
                let found =
                    record.fields.binary_search_by_key(&(start.1 as usize), |field| field.position);
                let Some(found) = found.ok().filter(|_| start.0 == row) else { continue };
                if end.1 > start.1 && record.filled() == 1 {
                    sections.push(record.number.to_string());
                    return None;
                }
                spread.extend((end.1 > start.1).then(|| record.number.to_string()));
                open.insert(start.1 as usize, (end.0, record.fields[found].clone()));
            }
            Some(Ok(record))
        });
        let mut sheet =
            Grid { request, header: header.clone(), tab: Some(&self.name) }.read(records)?;
        self.mark_groups(&header, &mut sheet);
        if !sections.is_empty() {
            let (name, rows) = (quote(&self.name), sections.join(", "));
            sheet
                .notes
                .push(format!("skipped the rows of sheet {name} that are one merged cell: {rows}"));
        }
        if !spread.is_empty() {
            spread.dedup();
            let (name, rows) = (quote(&self.name), spread.join(", "));
            sheet.notes.push(format!("in sheet {name}, a cell that is merged across columns fills the first, and leaves the others empty: rows {rows}"));
        }
        Ok(Sheet { usual_mark: Some(Mark::Point), ..sheet })
    }
}
