//! Parsing every file of a pack.

use super::Input;
use crate::diagnostic::{Code, Diagnostics};
use crate::limits::TOKENS;
use crate::syntax::{Node, first_excess_token, parse};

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
    files.map(|(id, file)| parse(file.text(), id, report)).collect()
}
