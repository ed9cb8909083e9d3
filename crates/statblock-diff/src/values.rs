//! Changed values, with a change for each field of a struct and each key of a map.

use statblock_compare::{Pairing, Side, Spans, Versions, differences, parts};

use super::change::{Change, Detail, Shown, Subject};

/// Adds a change for each field or key under `path` that differs.
pub fn compare(
    pairing: &Pairing,
    subject: Subject,
    path: &str,
    spans: Spans,
    (old, new): Versions,
    changes: &mut Vec<Change>,
) {
    let mut details = Vec::new();
    if let (Some(old), Some(new)) = (old, new) {
        if pairing.same(old, new) {
            return;
        }
        if let Some(parts) = parts(pairing, old, new) {
            for (name, sides) in parts {
                compare(pairing, subject, &format!("{path}.{name}"), spans, sides, changes);
            }
            return;
        }
        details.extend(differences(pairing, spans, old, new).into_iter().map(Detail::from));
    }
    let shown = |side: &Side, span, (value, ty)| Shown::value(side, span, value, ty);
    let (old, new) = (
        old.map(|was| shown(&pairing.old, spans.0, was)),
        new.map(|now| shown(&pairing.new, spans.1, now)),
    );
    changes.push(Change { details, ..Change::between(subject, path.to_owned(), old, new) });
}
