//! One error for a fault that many entries have.

use std::collections::HashMap;

use crate::diagnostic::{Code, Diagnostic, Level, Report};
use crate::model::{Model, Rule};
use crate::source::Span;

/// How many of the entries with one fault are named.
pub const NAMED: usize = 3;

struct Group {
    fault: Diagnostic,
    first_keys: Vec<String>,
    count: usize,
    /// Whether the fault lies in the first entry's own lines.
    is_own: bool,
}

/// Faults in lines that several entries share, such as those of a mixin or a family.
#[derive(Default)]
pub struct Repeats {
    positions: HashMap<(Span, Code), usize>,
    groups: Vec<Group>,
}

impl Repeats {
    /// Records that the entry with this key has a fault. The first at a place speaks for the rest.
    pub fn add(&mut self, fault: Diagnostic, key: &str) {
        self.add_for_all(fault, false, [key].into_iter());
    }

    /// Records that all the entries with these keys have a fault.
    fn add_for_all<'k>(
        &mut self,
        fault: Diagnostic,
        is_own: bool,
        keys: impl Iterator<Item = &'k str>,
    ) {
        let position = *self.positions.entry((fault.span, fault.code)).or_insert(self.groups.len());
        if position == self.groups.len() {
            self.groups.push(Group { fault, first_keys: Vec::new(), count: 0, is_own });
        }
        let group = &mut self.groups[position];
        for key in keys {
            if group.first_keys.iter().all(|known| known != key) {
                group.first_keys.extend((group.count < NAMED).then(|| key.to_owned()));
                group.count += 1;
            }
        }
    }

    /// Takes the faults but the first `count` out of `report`, if `rule` is a body that entries have.
    pub fn take_over_body(&mut self, report: &mut Report, count: usize, rule: &Rule, pack: &Model) {
        let Some(owner) = rule.owner.as_ref().filter(|owner| !owner.entries.is_empty()) else {
            return;
        };
        for fault in report.diagnostics_mut().split_off(count) {
            // A copy serves fewer entries than its original, and so has narrower ranges to warn of.
            if !rule.is_copy() || fault.level() == Level::Error {
                let first = &pack[owner.table].entries[owner.entries[0]];
                let is_own = first.family.is_none()
                    && first.span.file == fault.span.file
                    && first.span <= rule.span
                    && rule.span <= fault.span;
                self.add_for_all(
                    fault,
                    is_own,
                    owner.entries.iter().map(|&at| &*pack[owner.table].entries[at].key),
                );
            }
        }
    }

    /// Takes the faults but the first `count` out of `report`, as those of the entry with this key.
    pub fn take_over(&mut self, report: &mut Report, count: usize, key: &str) {
        if report.diagnostics().len() > count {
            report.diagnostics_mut().drain(count..).for_each(|fault| self.add(fault, key));
        }
    }

    /// Reports each fault once, with the first entries that have it.
    pub fn report(self, report: &mut Report) {
        for Group { fault, first_keys, count, is_own } in self.groups {
            if is_own && count == 1 {
                report.push(fault);
                continue;
            }
            let more =
                if count > NAMED { format!(" and {} more", count - NAMED) } else { String::new() };
            report.push(fault).note(format!("this affects `{}`{more}", first_keys.join("`, `")));
        }
    }
}
