//! Each row's real chance, and what each edit and formula comes to.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use lsp_types::{InlayHint, InlayHintParams, Label, Tooltip};
use statblock_core::index::PhraseKind;
use statblock_core::model::{Action, RuleId};
use statblock_core::odds::{Figure, Fraction, FractionText, Method};
use statblock_core::print::Printer;
use statblock_core::source::Span;
use statblock_core::text::counted;

use crate::markdown::brief;
use crate::odds::{RowOdds, RuleOdds, call_text, row_spans};
use crate::view::{File, View};

/// The most characters in a hint. Its tooltip has the rest.
const WIDEST: usize = 48;

pub fn inlay_hints(view: View<'_>, params: &InlayHintParams) -> Option<Vec<InlayHint>> {
    let file = view.file(&params.text_document.uri)?;
    let range = file.text.offsets(params.range);
    let mut hints = Hints { file, shown: range.start..=range.end, list: Vec::new() };
    for (rule, spans) in hints.rows_by_rule() {
        hints.rows(rule, &spans);
    }
    hints.results();
    hints.list.sort_by_key(|hint| (hint.position.line, hint.position.character));
    Some(hints.list)
}

struct Hints<'a> {
    file: File<'a>,
    shown: RangeInclusive<usize>,
    list: Vec<InlayHint>,
}

impl Hints<'_> {
    fn is_shown(&self, span: Span) -> bool {
        span.file == self.file.id && self.shown.contains(&(span.end as usize))
    }

    fn add(&mut self, end: usize, label: &str, tooltip: String) {
        self.list.push(InlayHint {
            position: self.file.text.position(end),
            label: Label::String(brief(label, WIDEST)),
            tooltip: Some(Tooltip::String(tooltip)),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            data: None,
        });
    }

    /// The rows in view of each random rule. Heirs have the rows that they inherit too, so a row
    /// goes to the body that starts last before it, which is the one that it is written in.
    fn rows_by_rule(&self) -> BTreeMap<RuleId, Vec<Span>> {
        let mut homes = BTreeMap::new();
        for (id, rule) in (0..).map(RuleId).zip(self.file.pack.model().written_rules()) {
            if !rule.random || rule.is_dispatcher() {
                continue;
            }
            for row in row_spans(rule).into_iter().filter(|row| self.is_shown(*row)) {
                let is_before = rule.span.file == row.file && rule.span.start <= row.start;
                let claim = (is_before.then_some(rule.span.start), id);
                let home = homes.entry(row).or_insert(claim);
                *home = claim.max(*home);
            }
        }
        let mut rows: BTreeMap<RuleId, Vec<Span>> = BTreeMap::new();
        homes.into_iter().for_each(|(row, (_, id))| rows.entry(id).or_default().push(row));
        rows
    }

    /// Hints the rows of a rule that are `wanted`, which are in order.
    fn rows(&mut self, id: RuleId, wanted: &[Span]) -> Option<()> {
        let model = self.file.pack.model();
        let spans = row_spans(&model[id]);
        let RowOdds { rows, calls, is_complete, method } =
            RuleOdds::new(self.file.pack, id)?.rows()?;
        let whence = match (&calls[..], is_complete) {
            ([only], true) => format!("in {}", call_text(model, id, only)),
            (_, true) if model[id].is_body() => {
                "over all arguments and the entries that have this body".to_owned()
            }
            (_, true) => "over all arguments; a parameter's `usual` chooses one".to_owned(),
            _ => format!(
                "over a sample of {}; a parameter's `usual` chooses one",
                counted(calls.len(), "call")
            ),
        };
        for (span, (least, most)) in spans.into_iter().zip(rows) {
            // From never to always says only that the arguments decide.
            if wanted.binary_search(&span).is_err()
                || least.is_zero() && !most.is_zero() && most.is_whole()
            {
                continue;
            }
            let percent = |odds: &Fraction| {
                Figure::new(odds.clone(), method).percent().trim_start_matches("≈ ").to_owned()
            };
            let in_words = |odds: &Fraction| match method {
                Method::Exact => odds.brief(),
                _ => format!("about {}", percent(odds)),
            };
            let span_of = |text: &dyn Fn(&Fraction) -> String, between: &str| {
                let mut ends = vec![text(&least), text(&most)];
                ends.dedup();
                ends.join(between)
            };
            let about = if is_complete && method == Method::Exact { "" } else { "≈ " };
            let (label, often) = (span_of(&percent, "–"), span_of(&in_words, " to "));
            self.add(
                span.end as usize,
                &format!("{about}{label}"),
                format!("This row is taken {often} of the time, {whence}."),
            );
        }
        Some(())
    }

    fn results(&mut self) {
        let model = self.file.pack.model();
        let printer = Printer::new(model);
        // A formula has a result for each entry that inherits it.
        let mut results: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        for phrase in self
            .file
            .pack
            .index()
            .phrases(self.file.id)
            .iter()
            .filter(|phrase| self.is_shown(phrase.span))
        {
            if let PhraseKind::Result(value) = &phrase.kind {
                let text = printer.value(value, &phrase.ty).to_string();
                // A formula ends inside its quotes.
                let rest = &self.file.text.as_str()[phrase.span.end as usize..];
                let quotes = rest.len() - rest.trim_start_matches(['"', '\'']).len();
                results.entry(phrase.span.end + quotes as u32).or_default().push(text);
            }
        }
        // The index has the results of numbers. Those of collections and structs are the fields' own.
        for table in &model.tables {
            for entry in &table.entries {
                for ((field, value), origin) in
                    table.fields.iter().zip(&entry.values).zip(&entry.origins)
                {
                    let last = model.history.trail(*origin).next().filter(|step| {
                        step.action == Action::Edit
                            && self.is_shown(step.span)
                            && model.sources.text(step.span).ends_with('}')
                    });
                    if let Some(step) = last {
                        results
                            .entry(step.span.end)
                            .or_insert_with(|| vec![printer.value(value, &field.ty).to_string()]);
                    }
                }
            }
        }
        for (end, mut texts) in results {
            let mut seen = std::collections::HashSet::new();
            texts.retain(|text| seen.insert(text.clone()));
            let all = texts.join(" | ");
            self.add(end as usize, &format!("→ {all}"), brief(&all, 40 * WIDEST));
        }
    }
}
