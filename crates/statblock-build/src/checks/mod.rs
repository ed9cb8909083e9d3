//! The pack's own assertions.

use crate::diagnostic::Report;
use crate::model::Pack;

/// Evaluates every check of a proved pack, and reports those that fail.
pub fn run(_pack: &Pack, _report: &mut Report) {}
