//! Parsing and resolving a pack, but for the files whose entries the last build kept.
//!
//! A file is *private* if it holds only entries, none of them is patched, and no entry of another
//! file is `like` one of them. Other files then depend on its outline alone: its keys, and each
//! entry's `like`, `was` and `abstract`. So its resolved entries hold for as long as its own text,
//! the outline of every private file and the text of every other file are the same.
//!
//! Any other change, and any error, makes the whole pack be read afresh. So no error is ever
//! worded from a part of a pack.

mod ledger;
mod packed;

use ledger::{Ledger, Reliance};

use crate::diagnostic::Report;
use crate::load::Input;
use crate::memo::{Fingerprint, Memo};
use crate::model::Pack;
use crate::resolve::{self, Known, Resolved};
use crate::syntax::Node;

/// What [`resolve::resolve`] gives for all of `input`, but that a recalled file gives neither
/// history nor templates.
pub fn resolve(input: &Input, memo: &mut Memo<'_>) -> (Resolved, Report) {
    let mut texts = Vec::new();
    if !memo.is_off() {
        texts
            .extend(input.sources.iter().map(|(_, file)| Fingerprint::default().with(file.text())));
    }
    resume(input, &texts, memo).unwrap_or_else(|| afresh(input, &texts, memo))
}

fn afresh(input: &Input, texts: &[Fingerprint], memo: &mut Memo<'_>) -> (Resolved, Report) {
    let (mut report, mut tokens) = (Report::default(), 0);
    let documents = input.parse(&|_| true, &mut tokens, &mut report);
    let resolved = resolve::resolve(input, &documents, Known::default(), &mut report);
    if !memo.is_off() && !report.has_errors() {
        let ledger = Ledger::new(texts, &documents, &resolved, tokens);
        let keys = ledger.keys(input, texts);
        keep_entries(&ledger, &keys, &documents, &resolved.pack, &report, memo);
        ledger.keep(input, memo);
    }
    (resolved, report)
}

fn resume(input: &Input, texts: &[Fingerprint], memo: &mut Memo<'_>) -> Option<(Resolved, Report)> {
    let mut ledger = Ledger::recall(input, memo)?;
    let keys = ledger.keys(input, texts);
    let (mut known, mut pieces) = (Known::default(), Vec::new());
    known.budget = ledger.budget;
    for (file, &text) in texts.iter().enumerate() {
        if matches!(ledger.files[file], Reliance::Text(before) if before != text) {
            return None;
        }
        pieces.push(memo.earlier(keys[file]));
    }
    for &piece in pieces.iter().flatten() {
        packed::read_entries(piece, &mut known)?;
    }

    // The limits count on from the last build's figures, so they are never reached too late.
    let mut report = Report::default();
    let documents =
        input.parse(&|file| pieces[file.0 as usize].is_none(), &mut ledger.tokens, &mut report);
    if !documents.iter().all(|document| ledger.still_holds_for(document)) {
        return None;
    }
    let resolved = resolve::resolve(input, &documents, known, &mut report);
    if report.has_errors() {
        return None;
    }

    ledger.budget = resolved.budget;
    keep_entries(&ledger, &keys, &documents, &resolved.pack, &report, memo);
    keep_pieces(&keys, &pieces, memo);
    ledger.keep(input, memo);
    Some((resolved, report))
}

/// Keeps the entries of the private files among `documents`. A file with a warning is left out,
/// since it must be read to give that again.
fn keep_entries(
    ledger: &Ledger,
    keys: &[Fingerprint],
    documents: &[Node<'_>],
    pack: &Pack,
    report: &Report,
    memo: &mut Memo<'_>,
) {
    let mut pieces = vec![None; keys.len()];
    for document in documents {
        let file = document.span.file.0 as usize;
        if let Reliance::Outline(_) = ledger.files[file] {
            pieces[file] = Some(Vec::new());
        }
    }
    for warning in report.diagnostics() {
        pieces[warning.span.file.0 as usize] = None;
    }
    for (id, table) in pack.tables.iter().enumerate() {
        for (position, entry) in table.entries.iter().enumerate() {
            if let Some(piece) = &mut pieces[entry.span.file.0 as usize] {
                packed::write_entry(id, position, entry, piece);
            }
        }
    }
    keep_pieces(keys, &pieces, memo);
}

fn keep_pieces(keys: &[Fingerprint], pieces: &[Option<impl AsRef<[u8]>>], memo: &mut Memo<'_>) {
    for (file, piece) in pieces.iter().enumerate() {
        if let Some(piece) = piece {
            memo.keep(keys[file], piece.as_ref());
        }
    }
}
