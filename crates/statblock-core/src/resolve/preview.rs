//! For a tool that rewrites entries: what some TOML would make of one field.

use super::values::{Draft, Editor, Place};
use crate::diagnostic::Report;
use crate::model::{Model, TableId, Type, Value};
use crate::source::{FileId, Span};
use crate::syntax::{self, Node};

/// One field of an entry, part of the way through the definitions that give it its value.
#[derive(Clone)]
pub struct FieldPreview<'a> {
    pack: &'a Model,
    table: TableId,
    field: usize,
    draft: Draft,
}

impl<'a> FieldPreview<'a> {
    /// A field that nothing has been said of.
    pub fn new(pack: &'a Model, table: TableId, field: usize) -> Self {
        Self { pack, table, field, draft: Draft::Missing }
    }

    /// Applies `paths` of an `unset`, which start with the field's name, and then a TOML `value`.
    /// Tells whether the compiler would accept them.
    pub fn apply(&mut self, paths: &[String], value: Option<&str>) -> bool {
        self.apply_lines(paths, value, false)
    }

    /// As [`apply`](Self::apply), for a definition in an earlier pack or a template. An edit there
    /// that finds nothing to do is no error, and leaves the value as it is.
    pub fn apply_inherited(&mut self, paths: &[String], value: Option<&str>) -> bool {
        self.apply_lines(paths, value, true)
    }

    /// A field that has come to `value`, as that of a family's entry has before any patch.
    pub fn with_value(pack: &'a Model, table: TableId, field: usize, value: &Value) -> Self {
        Self { pack, table, field, draft: Draft::of(value, Span::default()) }
    }

    fn apply_lines(&mut self, paths: &[String], value: Option<&str>, may_idle: bool) -> bool {
        let (budget, removed) = Default::default();
        let mut report = Report::default();
        let text = value.map(|value| format!("value = {value}"));
        let document = text.as_ref().map(|text| syntax::parse(text, FileId(0), &mut report));
        let mut editor = Editor::new(self.pack, &removed, &budget, &mut report);
        editor.doubts = may_idle.then(Vec::new);
        if !paths.is_empty() {
            let mut drafts = vec![Draft::Missing; self.field + 1];
            drafts[self.field] = std::mem::take(&mut self.draft);
            for path in paths {
                let node = Node { span: Span::default(), kind: syntax::Kind::Broken };
                editor.unset(&mut drafts, &Type::Entry(self.table), path, &node);
            }
            self.draft = drafts.swap_remove(self.field);
        }
        if let Some(node) = document.as_ref().and_then(|document| document.get("value")) {
            let place = self.place();
            editor.apply(&mut self.draft, node, place);
            editor.defer_if_waiting(&mut self.draft, 0);
        }
        editor.doubts.iter().flatten().all(|doubt| doubt.is_idle) && !report.has_errors()
    }

    /// The value as it stands, unless a fault has spoiled it or it takes a formula. Its bounds are not checked, and a part
    /// that is missing is [`Value::None`].
    pub fn value(&self) -> Option<Value> {
        let (budget, mut report, removed) = Default::default();
        let editor = Editor::new(self.pack, &removed, &budget, &mut report);
        let varies = matches!(self.draft, Draft::Missing)
            && self.pack[self.table].fields[self.field].varies();
        (self.draft.is_sound() && !varies).then(|| editor.snapshot(&self.draft, self.place()))
    }

    fn place(&self) -> Place<'a> {
        Place::of(&self.pack[self.table].fields[self.field])
    }
}
