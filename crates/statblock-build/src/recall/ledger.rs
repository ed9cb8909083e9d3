//! What a build relied on in each file, and how near it came to the limits.

use std::hash::Hash;

use super::packed::{Reader, write_number};
use crate::collect::CollectVec;
use crate::load::Input;
use crate::memo::{Fingerprint, Memo};
use crate::resolve::{Budget, Resolved, SECTIONS};
use crate::syntax::Node;

/// What the rest of a pack depends on in one file.
#[derive(Clone, Copy)]
pub enum Reliance {
    Text(Fingerprint),
    /// The file is private.
    Outline(Fingerprint),
}

pub struct Ledger {
    pub files: Vec<Reliance>,
    /// At least as many as the pack has.
    pub tokens: usize,
    /// At least as much as the pack takes.
    pub budget: Budget,
}

impl Ledger {
    /// The ledger of a build that read every file, and found no error.
    pub fn new(
        texts: &[Fingerprint],
        documents: &[Node<'_>],
        resolved: &Resolved,
        tokens: usize,
    ) -> Self {
        let mut files = Vec::new();
        for (document, &text) in documents.iter().zip(texts) {
            let defines = document.pairs().iter().any(|pair| SECTIONS.contains(&pair.key()));
            files.push(if defines {
                Reliance::Text(text)
            } else {
                Reliance::Outline(outline(document))
            });
        }
        for file in &resolved.built_upon {
            files[file.0 as usize] = Reliance::Text(texts[file.0 as usize]);
        }
        Self { files, tokens, budget: resolved.budget }
    }

    /// The ledger that the last build kept for the same list of files.
    pub fn recall(input: &Input, memo: &Memo<'_>) -> Option<Self> {
        let mut reader = Reader(memo.earlier(listing(input))?);
        let tokens = reader.size()?;
        let budget = Budget { spent: reader.size()?, drafted: reader.size()? };
        let mut files = Vec::new();
        for _ in input.sources.iter() {
            let (is_private, print) = (reader.size()? == 1, Fingerprint(reader.number()?));
            files.push(if is_private { Reliance::Outline(print) } else { Reliance::Text(print) });
        }
        Some(Self { files, tokens, budget })
    }

    pub fn keep(&self, input: &Input, memo: &mut Memo<'_>) {
        let mut piece = Vec::new();
        for size in [self.tokens, self.budget.spent, self.budget.drafted] {
            write_number(size as u128, &mut piece);
        }
        self.write_files(&mut piece);
        memo.keep(listing(input), &piece);
    }

    /// For each file, all that its entries depend on if it is private.
    pub fn keys(&self, input: &Input, texts: &[Fingerprint]) -> Vec<Fingerprint> {
        let mut files = Vec::new();
        self.write_files(&mut files);
        let context = listing(input).with(&files);
        texts.iter().enumerate().map(|file| context.with(file)).collect_vec()
    }

    /// Whether a file that was private has the outline that it had.
    pub fn still_holds_for(&self, document: &Node<'_>) -> bool {
        match self.files[document.span.file.0 as usize] {
            Reliance::Outline(before) => before == outline(document),
            Reliance::Text(_) => true,
        }
    }

    fn write_files(&self, piece: &mut Vec<u8>) {
        for file in &self.files {
            let (Reliance::Text(print) | Reliance::Outline(print)) = file;
            write_number(matches!(file, Reliance::Outline(_)).into(), piece);
            write_number(print.0, piece);
        }
    }
}

/// Which packs there are, and which files each has.
fn listing(input: &Input) -> Fingerprint {
    let mut print = Fingerprint::default().with("ledger");
    for layer in &input.layers {
        (layer.folder.as_os_str().as_encoded_bytes(), &layer.bases).hash(&mut print);
    }
    for (_, file) in input.sources.iter() {
        (file.layer, &*file.relative).hash(&mut print);
    }
    print
}

fn outline(document: &Node<'_>) -> Fingerprint {
    let mut print = Fingerprint::default();
    for table in document.pairs() {
        (table.key(), table.value.pairs().len()).hash(&mut print);
        for entry in table.value.pairs() {
            entry.key().hash(&mut print);
            for pair in entry.value.pairs() {
                if let key @ ("like" | "was" | "abstract") = pair.key() {
                    (key, usize::MAX, &*pair.value.content()).hash(&mut print);
                }
            }
        }
    }
    print
}
