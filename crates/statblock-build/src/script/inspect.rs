//! A build script's own checks.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use statblock_core::diagnostic::{Code, Diagnostic, Faults};
use statblock_core::model::Pack;
use statblock_core::sort::CompactSort;
use statblock_core::source::Span;

/// What a closure of [`Builder::inspect`](super::Builder::inspect) has found in a pack.
#[derive(Debug, Default)]
pub struct Findings(Vec<Diagnostic>);

impl Findings {
    /// Fails the build at a place in the pack. The diagnostic is lent back, for a label or help.
    pub fn error(&mut self, at: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.0.push_mut(Diagnostic::new(Code::Inspection, at, message))
    }

    /// Has Cargo warn of a place in the pack.
    pub fn warning(&mut self, at: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.0.push_mut(Diagnostic::new(Code::InspectionWarns, at, message))
    }
}

type Closure = dyn FnMut(&Pack, &mut Findings) + Send;

/// The closures of a builder, which its clones share.
#[derive(Clone, Default)]
pub(super) struct Inspectors(Vec<Arc<Mutex<Closure>>>);

impl Inspectors {
    pub fn add(&mut self, closure: impl FnMut(&Pack, &mut Findings) + Send + 'static) {
        self.0.push(Arc::new(Mutex::new(closure)));
    }

    /// What they find. A value that many entries inherit is reported once.
    pub fn run(&self, packs: &[Pack]) -> Faults {
        let faults = packs.iter().map(|pack| {
            let mut findings = Findings::default();
            for closure in &self.0 {
                closure.lock().unwrap_or_else(PoisonError::into_inner)(pack, &mut findings);
            }
            let Findings(mut found) = findings;
            found.compact_sort_by(|a, b| {
                (a.span, a.code, &a.message).cmp(&(b.span, b.code, &b.message))
            });
            found.dedup_by(|a, b| (a.span, a.code, &a.message) == (b.span, b.code, &b.message));
            Faults::new(found, pack.sources.clone())
        });
        faults.collect()
    }
}

impl fmt::Debug for Inspectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} closures", self.0.len())
    }
}
