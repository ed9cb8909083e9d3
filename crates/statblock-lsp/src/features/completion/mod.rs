//! What can be typed at the cursor.

mod code;
mod data;

use std::borrow::Cow;

use lsp_types::{
    CompletionItem, CompletionItemKind as Kind, CompletionItemTextEdit, CompletionList,
    CompletionParams, CompletionResponse, Documentation, TextEdit,
};
use statblock_core::model::{About, Field, Model, Rule, Type};
use statblock_core::name::{canonical, is_key_char};
use statblock_core::print::Printer;
use statblock_edit::toml_key;
use statblock_syntax::keys::Holds;
use statblock_syntax::outline::Role;

use crate::syntax::cursor::Cursor;
use crate::syntax::place::Expects;
use crate::syntax::scope::Expression;
use crate::syntax::words::tail;
use crate::view::View;

/// The most items in an answer. The editor is told to ask again as the word grows.
const MOST_ITEMS: usize = 200;

/// Something that could be typed.
struct Candidate<'m> {
    label: Cow<'m, str>,
    kind: Kind,
    detail: Cow<'m, str>,
    doc: Option<&'m str>,
    rank: Rank,
    /// What is typed after the label.
    suffix: &'static str,
}

/// How well a candidate suits its place, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Needed,
    Fitting,
    Possible,
    Remote,
}

impl<'m> Candidate<'m> {
    fn new(label: impl Into<Cow<'m, str>>, kind: Kind, detail: impl Into<Cow<'m, str>>) -> Self {
        Self {
            label: label.into(),
            kind,
            detail: detail.into(),
            doc: None,
            rank: Rank::Fitting,
            suffix: "",
        }
    }

    fn about(self, about: &'m About) -> Self {
        Self { doc: about.doc.as_deref(), ..self }
    }

    fn ranked(self, rank: Rank) -> Self {
        Self { rank, ..self }
    }

    fn field(model: &'m Model, field: &'m Field) -> Self {
        Self::new(&field.key, Kind::Field, model.type_text(&field.ty)).about(&field.about)
    }

    fn rule(model: &'m Model, name: &'m str, rule: &'m Rule) -> Self {
        let signature = Printer::new(model).signature(rule).to_string();
        Self::new(name, Kind::Function, signature).about(&rule.about)
    }
}

/// The entries or enum values of a type, or its truth values; each with the type of any payload.
fn members<'m>(model: &'m Model, ty: &Type) -> Vec<(Candidate<'m>, Option<&'m Type>)> {
    match ty.required() {
        Type::Entry(id) => (model[*id].entries.iter())
            .map(|entry| {
                (
                    Candidate::new(&entry.key, Kind::Reference, &model[*id].key)
                        .about(&entry.about),
                    None,
                )
            })
            .collect(),
        Type::Enum(id) => (model[*id].variants.iter())
            .map(|variant| {
                (
                    Candidate::new(&variant.key, Kind::EnumMember, &model[*id].key)
                        .about(&variant.about),
                    variant.payload.as_ref(),
                )
            })
            .collect(),
        Type::Bool => ["true", "false"]
            .map(|truth| (Candidate::new(truth, Kind::Keyword, "bool"), None))
            .into(),
        _ => Vec::new(),
    }
}

/// How well a name fits what has been typed, the best being least, if it has those letters in order.
pub fn fit(typed: &str, name: &str) -> Option<u8> {
    let mut letters = name.chars();
    let has_all = typed.chars().all(|wanted| letters.any(|letter| letter == wanted));
    has_all.then(|| u8::from(!name.starts_with(typed)) + u8::from(!name.contains(typed)))
}

pub fn completion(view: View<'_>, params: &CompletionParams) -> Option<CompletionResponse> {
    let (file, offset) = view.cursor(&params.text_document_position_params)?;
    let model = file.pack.model();
    let Some(cursor) = Cursor::new(file.text.as_str(), offset) else {
        return Some(CompletionResponse::CompletionList(CompletionList::default()));
    };
    let (place, before) = (cursor.place(model), cursor.before());
    let is_key = cursor.item.role != Role::Scalar;
    // A name alone in its string may have spaces in it; elsewhere a word ends at the first.
    let (candidates, is_whole) = if is_key {
        (data::keys(model, &cursor, &place), true)
    } else if let Some(expression) = Expression::at(model, &cursor, &place) {
        (
            code::in_expression(
                model,
                &expression,
                matches!(place.expects, Expects::Holds(Holds::Source | Holds::Each)),
            ),
            false,
        )
    } else if place.expects == Expects::Holds(Holds::Pattern) {
        (code::in_pattern(model, &cursor, &place), false)
    } else {
        let is_whole = matches!(
            place.expects,
            Expects::Value(_) | Expects::Holds(Holds::Parent | Holds::TableName)
        );
        (data::values(model, &cursor, &place), is_whole)
    };
    let typed = if is_whole { before } else { &before[before.len() - tail(before, is_key_char)..] };
    let rest = cursor.after().len() - cursor.after().trim_start_matches(is_key_char).len();
    let range = file.text.range(offset - typed.len()..offset + rest);
    if range.start.line != range.end.line {
        return Some(CompletionResponse::CompletionList(CompletionList::default()));
    }

    let is_path = matches!(&place.expects, Expects::Value(ty) if *ty.required() == Type::Path);
    let wanted = if is_path { typed.into() } else { canonical(typed) };
    let mut found: Vec<_> = candidates
        .into_iter()
        .filter_map(|offer| Some((fit(&wanted, &offer.label)?, offer)))
        .collect();
    found.sort_by_key(|(fit, offer)| (*fit, offer.rank));
    let is_incomplete = found.len() > MOST_ITEMS;
    let items = found.into_iter().take(MOST_ITEMS).enumerate().map(|(position, (_, offer))| {
        let text = format!("{}{}", offer.label, offer.suffix);
        let new_text = match cursor.item.is_quoted {
            true if is_key => offer.label.to_string(),
            true => text,
            false if is_key => format!("{}{}", toml_key(&offer.label), offer.suffix),
            false if offer.detail == "bool" && offer.kind == Kind::Keyword => text,
            false => format!("\"{text}\""),
        };
        CompletionItem {
            // Editors filter by what is typed, and `Rat k` has to find `rat_king`.
            filter_text: (typed != wanted).then(|| format!("{typed} {}", offer.label)),
            label: offer.label.into_owned(),
            kind: Some(offer.kind),
            detail: Some(offer.detail.into_owned()).filter(|detail| !detail.is_empty()),
            documentation: offer.doc.map(|doc| Documentation::String(doc.to_owned())),
            sort_text: Some(format!("{position:03}")),
            text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text })),
            ..Default::default()
        }
    });
    Some(CompletionResponse::CompletionList(CompletionList {
        is_incomplete,
        items: items.collect(),
        ..Default::default()
    }))
}
