//! For a tool that rewrites entries: a pack in spite of its faulty values, and what some TOML would
//! make of one field.

use super::Resolver;
use super::values::{Draft, Editor, Place};
use crate::diagnostic::Report;
use crate::load::Input;
use crate::model::{Model, TableId, Type, Value};
use crate::source::{FileId, Span};
use crate::syntax::{self, Node};

/// The types and entries of a pack, unless `report` has an error by the time its types are read.
pub fn entries<'a>(
    input: &'a Input,
    documents: &'a [Node<'a>],
    report: &'a mut Report,
) -> Option<Model> {
    let mut attempt = report.clone();
    let (mut resolver, sections, defaults) =
        Resolver::with_types(input, documents, Default::default(), &mut attempt)?;
    if resolver.report.has_errors() {
        return None;
    }
    resolver.values(sections, defaults);
    if !resolver.formulas.is_empty() {
        return Some(super::resolve(input, documents, report).pack);
    }
    let pack = resolver.pack;
    *report = attempt;
    Some(pack)
}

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
        let (mut budget, removed) = Default::default();
        let mut report = Report::default();
        let text = value.map(|value| format!("value = {value}"));
        let document = text.as_ref().map(|text| syntax::parse(text, FileId(0), &mut report));
        let mut editor = Editor::new(self.pack, &removed, &mut budget, &mut report);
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
        !report.has_errors()
    }

    /// The value as it stands, unless a fault has spoiled it or it takes a formula. Its bounds are not checked, and a part
    /// that is missing is [`Value::None`].
    pub fn value(&self) -> Option<Value> {
        let (mut budget, mut report, removed) = Default::default();
        let editor = Editor::new(self.pack, &removed, &mut budget, &mut report);
        let varies = matches!(self.draft, Draft::Missing)
            && self.pack[self.table].fields[self.field].varies();
        (self.draft.is_sound() && !varies).then(|| editor.snapshot(&self.draft, self.place()))
    }

    fn place(&self) -> Place<'a> {
        Place::of(&self.pack[self.table].fields[self.field])
    }
}
