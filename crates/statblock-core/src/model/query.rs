//! Expressions that are asked of a finished pack.

use super::{Expr, Local, Type, Value};
use crate::diagnostic::Diagnostic;
use crate::source::Sources;

/// An expression asked of a finished pack.
#[derive(Clone, Debug)]
pub struct Query {
    /// Every name that it binds.
    pub locals: Vec<Local>,
    /// The expression.
    pub expr: Expr,
    /// The files of the pack, and one with the text of the expression.
    pub sources: Sources,
    /// What is doubtful in that text.
    pub warnings: Vec<Diagnostic>,
}

impl Query {
    /// A query that has no text of its own.
    pub fn new(locals: Vec<Local>, expr: Expr) -> Self {
        Self { locals, expr, sources: Sources::default(), warnings: Vec::new() }
    }
}

/// A name that a query may read.
#[derive(Clone, Debug)]
pub struct QueryName {
    /// The canonical name.
    pub key: String,
    /// Its type.
    pub ty: Type,
    /// Every value that it will be given.
    pub values: Vec<Value>,
}
