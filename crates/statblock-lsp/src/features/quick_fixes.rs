//! The compiler's fixes, as edits.

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse};
use statblock_core::diagnostic::{Diagnostic, Fix};
use statblock_core::model::{Field, Model, TableId, Type, Value};
use statblock_core::source::Span;
use statblock_edit::section;
use statblock_edit::{Editor, Literal, Node, Splice};
use statblock_syntax::outline::{Outline, Step};

use super::diagnostics;
use crate::syntax::place::Place;
use crate::view::{File, View};
use crate::workspace::Pack;

pub fn quick_fixes(view: View<'_>, params: &CodeActionParams) -> Option<Vec<CodeActionResponse>> {
    let file = view.file(&params.text_document.uri)?;
    // A fault anywhere on the lines counts, so that the cursor need not be on it.
    let lines = params.range.start.line..=params.range.end.line;
    let mut actions = Vec::new();
    for (pack, fault) in diagnostics::all(view) {
        if pack.path(fault.span.file) != file.pack.path(file.id) {
            continue;
        }
        let range = file.text.range(fault.span.range());
        if range.end.line < *lines.start() || *lines.end() < range.start.line {
            continue;
        }
        for (position, fix) in fault.fixes.iter().enumerate() {
            let Some((title, file, splices)) = plan(view, pack, fault, fix) else { continue };
            let Ok(edit) = view.workspace_edit(&[(file, &splices)]) else { continue };
            actions.push(CodeActionResponse::CodeAction(CodeAction {
                title,
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![diagnostics::convert(view, pack, fault)]),
                is_preferred: Some(position == 0),
                edit: Some(edit),
                ..Default::default()
            }));
        }
    }
    Some(actions)
}

/// What a fix is called, and what it does to which file.
fn plan<'a>(
    view: View<'a>,
    pack: &'a Pack,
    fault: &Diagnostic,
    fix: &Fix,
) -> Option<(String, File<'a>, Vec<Splice>)> {
    let (model, file) = (pack.model(), view.file_of(pack, fault.span.file));
    match fix {
        Fix::Replace { span, text } => {
            let title = format!("Replace `{}` with `{text}`", pack.sources().text(*span));
            let splice = Splice { range: span.range(), text: text.clone(), cause: () };
            Some((title, view.file_of(pack, span.file), vec![splice]))
        }
        // What only an overlay asks for can't go into its base.
        _ if !pack.owns(file.id) => None,
        Fix::AddFields(declared) => {
            let records = model.tables.iter().map(|table| &table.fields);
            let records = records.chain(model.structs.iter().map(|record| &record.fields));
            let fields = records.flat_map(|fields| fields.iter());
            let missing: Vec<&Field> =
                fields.filter(|field| declared.contains(&field.span)).collect();
            let splices = edit_at(file, fault.span, 0, |editor, owner, path| {
                for field in &missing {
                    let name = path.last().and_then(Step::key).unwrap_or_default();
                    editor.set(
                        owner,
                        &field.key,
                        &Filler { model, name, is_code: false }.field(field, 0),
                    );
                }
                Some(())
            })?;
            let keys: Vec<&str> = missing.iter().map(|field| field.key.as_str()).collect();
            Some((format!("Add `{}`", keys.join("`, `")), file, splices))
        }
        Fix::AddRow(on) => {
            let splices = edit_at(file, fault.span, 1, |editor, rule, path| {
                let place = Place::of_table(model, path, &|_, _| None);
                let returns = place.rule.as_ref()?.returns.as_ref()?;
                // A rule can't make a text or a path, so a row's own will do.
                let rows = rule.get("rows").map_or(&[][..], |(_, rows)| rows.elements());
                let known = rows.iter().find_map(|row| Some(row.get("then")?.1.literal()));
                let then = known
                    .filter(|_| matches!(returns, Type::Text | Type::Path))
                    .unwrap_or_else(|| Filler { model, name: "", is_code: true }.value(returns, 0));
                let row =
                    Literal::Table(vec![("on".into(), on.as_str().into()), ("then".into(), then)]);
                match rule.get("rows") {
                    Some((_, edit)) if edit.pairs().next().is_some() => {
                        editor.push(edit, "add", row)
                    }
                    None if place.is_patch || place.table.is_some() => {
                        editor.set(
                            rule,
                            "rows",
                            &Literal::Table(vec![("add".into(), Literal::List(vec![row]))]),
                        );
                    }
                    _ => editor.push(rule, "rows", row),
                }
                Some(())
            })?;
            Some((format!("Add a row for `{on}`"), file, splices))
        }
        Fix::AddEntry { table, key } => {
            let (file, splices) = add_entry(view, file, model.find_table(table)?, key)?;
            let home = &pack.sources()[file.id].relative;
            Some((format!("Create {table} `{key}` in {home}"), file, splices))
        }
    }
}

/// Adds an entry with its required fields: here if this file has entries of the table, or else
/// after the pack's last one.
fn add_entry<'a>(
    view: View<'a>,
    here: File<'a>,
    table: TableId,
    key: &str,
) -> Option<(File<'a>, Vec<Splice>)> {
    let (model, pack) = (here.pack.model(), here.pack);
    let homes =
        model[table].entries.iter().map(|entry| entry.span.file).filter(|file| pack.owns(*file));
    let file =
        view.file_of(pack, homes.max_by_key(|file| (*file == here.id, *file)).unwrap_or(here.id));
    let (document, base) = section::parse(file.text.as_str(), file.text.as_str().len())?;
    let (filler, required) =
        (Filler { model, name: key, is_code: false }, model[table].fields.iter());
    let pairs: Vec<_> = required
        .filter(|field| field.is_required())
        .map(|field| (field.key.clone(), filler.field(field, 0)))
        .collect();
    let mut editor = Editor::new(&document);
    editor.append(&[&model[table].key, key], &pairs);
    Some((file, moved(editor.finish(), base)))
}

/// Edits the table that is `up` steps above what is written at `span`.
fn edit_at(
    file: File<'_>,
    span: Span,
    up: usize,
    edit: impl FnOnce(&mut Editor<'_>, &Node, &[Step]) -> Option<()>,
) -> Option<Vec<Splice>> {
    let (text, start) = (file.text.as_str(), file.pack.sources().unquoted(span).start as usize);
    let (document, base) = section::parse(text, start)?;
    let outline = Outline::new(&text[base..]);
    let item = outline.items().iter().rfind(|item| item.range().contains(&(start - base)))?;
    let path = outline.path(item);
    let path = &path[..path.len().checked_sub(up)?];
    let node = path.iter().try_fold(&document.root, |node, step| match step {
        Step::Key(key) => Some(node.get(key)?.1),
        Step::Index(at) => node.elements().get(*at),
    })?;
    let mut editor = Editor::new(&document);
    edit(&mut editor, node, path)?;
    Some(moved(editor.finish(), base)).filter(|splices| !splices.is_empty())
}

fn moved(mut splices: Vec<Splice>, by: usize) -> Vec<Splice> {
    splices
        .iter_mut()
        .for_each(|splice| splice.range = splice.range.start + by..splice.range.end + by);
    splices
}

/// Makes up plain values of any type, for the user to type over.
struct Filler<'a> {
    model: &'a Model,
    /// The key of what they are for, which keeps a `unique` text unique.
    name: &'a str,
    /// Whether a string is an expression.
    is_code: bool,
}

impl Filler<'_> {
    fn field(&self, field: &Field, depth: usize) -> Literal {
        let is_negative =
            |max: &&Value| max.as_rational().is_some_and(|number| number.numerator() < 0);
        match (
            &field.ty,
            field.bounds.min.as_ref().or(field.bounds.max.as_ref().filter(is_negative)),
        ) {
            (Type::Str, _) if field.unique => self.name.replace('_', " ").as_str().into(),
            (Type::Str | Type::Text, _) if let Some(least) = field.bounds.min_len => {
                "?".repeat(least.min(200)).as_str().into()
            }
            (Type::Path, _) => field
                .bounds
                .assets
                .iter()
                .flat_map(|assets| assets.paths())
                .next()
                .unwrap_or_default()
                .into(),
            (Type::List(element), _) if let Some(least) = field.bounds.min_len => {
                Literal::List(vec![self.value(element, depth + 1); least.min(200)])
            }
            (Type::Dice, Some(least)) => Literal::of(self.model, least, &Type::INT),
            (ty, Some(least)) if ty == ty.innermost() => Literal::of(self.model, least, ty),
            (ty, _) => self.value(ty, depth),
        }
    }

    fn value(&self, ty: &Type, depth: usize) -> Literal {
        let text = |text: &str| {
            if self.is_code { format!("'{text}'").as_str().into() } else { Literal::from(text) }
        };
        match ty {
            // A type that has no end is an error, but may be in the model.
            _ if depth > 8 => Literal::Table(Vec::new()),
            Type::Bool => Literal::Bool(false),
            Type::Str | Type::Text | Type::Path => text(""),
            Type::Char => text("?"),
            Type::Dice => "1d6".into(),
            Type::Option(_) => "none".into(),
            Type::List(_) | Type::Set(_) => Literal::List(Vec::new()),
            Type::Map(..) => Literal::Table(Vec::new()),
            Type::Tuple(parts) => {
                Literal::List(parts.iter().map(|part| self.value(part, depth + 1)).collect())
            }
            Type::Array(element, len) => Literal::List(vec![self.value(element, depth + 1); *len]),
            Type::Entry(id) => {
                self.model[*id].entries.first().map_or("", |entry| &entry.key).into()
            }
            Type::Enum(id) => {
                let is_circular =
                    |payload: &Type| self.model.held_types([payload], |_| true).contains(&ty);
                let first = self.model[*id]
                    .variants
                    .iter()
                    .min_by_key(|value| value.payload.as_ref().map(is_circular));
                match first.map(|variant| (&variant.key, &variant.payload)) {
                    Some((key, Some(ty))) => {
                        Literal::Table(vec![(key.clone(), self.value(ty, depth + 1))])
                    }
                    plain => plain.map_or("", |variant| variant.0).into(),
                }
            }
            Type::Struct(id) => {
                let required = self.model[*id].fields.iter().filter(|field| field.is_required());
                Literal::Table(
                    required
                        .map(|field| (field.key.clone(), self.field(field, depth + 1)))
                        .collect(),
                )
            }
            _ => Literal::Number("0".into()),
        }
    }
}
