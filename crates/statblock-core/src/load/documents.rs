//! Parsing every file of a pack.

use std::sync::OnceLock;

use super::Input;
use crate::cores::{Cores, Threads};
use crate::diagnostic::{Code, Diagnostics};
use crate::limits::TOKENS;
use crate::source::FileId;
use crate::syntax::{Node, first_excess_token, parse, parse_sound};

/// Less text than this is parsed in about the time that a thread takes to start.
const BYTES_FOR_A_JOB: usize = 64 << 10;

/// Parsing is half of a build script's work, so more cores than this would gain little.
const MOST_JOBS: usize = 8;

/// The trees of the files that could be read.
pub fn parse_all<'s>(input: &'s Input, report: &mut Diagnostics) -> Vec<Node<'s>> {
    for fault in &input.faults {
        report.push(fault.clone());
        report.excuse_all();
    }
    if let Some(excess) = first_excess_token(&input.sources) {
        report.past_limit(TOKENS, excess, "with this, the pack");
        report.excuse_all();
        return Vec::new();
    }
    let is_cut =
        |id| input.faults.iter().any(|fault| fault.span.file == id && fault.code == Code::Encoding);
    let files = input.sources.iter().filter(|(id, _)| !is_cut(*id));
    let texts: Vec<(FileId, &str)> = files.map(|(id, file)| (id, file.text())).collect();
    let mut trees = Vec::with_capacity(texts.len());
    for (&(id, text), early) in texts.iter().zip(parse_side_by_side(&texts)) {
        let sound = early.into_inner();
        trees.push(sound.unwrap_or_else(|| parse(text, id, report)));
    }
    trees
}

/// The trees of the files that have no fault, if there is enough text to be worth several cores.
/// The other files are left to be parsed in turn, so that their faults count against one limit.
fn parse_side_by_side<'s>(texts: &[(FileId, &'s str)]) -> Vec<OnceLock<Node<'s>>> {
    let trees: Vec<OnceLock<Node<'s>>> = texts.iter().map(|_| OnceLock::new()).collect();
    let bytes: usize = texts.iter().map(|(_, text)| text.len()).sum();
    let jobs = (bytes / BYTES_FOR_A_JOB).min(texts.len()).min(MOST_JOBS);
    if jobs > 1 {
        Threads.run(jobs, &|job| {
            for position in (job..texts.len()).step_by(jobs) {
                let (id, text) = texts[position];
                if let Some(tree) = parse_sound(text, id) {
                    _ = trees[position].set(tree);
                }
            }
        });
    }
    trees
}
