//! What the thing under the cursor is, and what it comes to.

use lsp_types::{Contents, Hover, HoverParams};
use statblock_core::index::{Phrase, PhraseKind, Symbol};
use statblock_core::model::{
    Action, Alias, Cause, Entry, Expr, ExprKind, Extent, Field, Local, Membership, Model, RuleId,
    RulePart, Table, Type, Value, Via,
};
use statblock_core::odds::{Fraction, Method};
use statblock_core::print::Printer;
use statblock_core::source::Span;
use statblock_core::text::counted;
use statblock_syntax::outline::Role;

use crate::markdown::{Markdown, brief};
use crate::odds::{RuleOdds, bar, call_text};
use crate::syntax::cursor::Cursor;
use crate::syntax::place::Expects;
use crate::view::{File, View};

/// The most outcomes or enum values in a hover.
const MOST_LINES: usize = 12;
/// The most characters of one value.
const WIDEST: usize = 72;

pub fn hover(view: View<'_>, params: &HoverParams) -> Option<Hover> {
    let (file, offset) = view.cursor(&params.text_document_position_params)?;
    let mut page = Page {
        file,
        model: file.pack.model(),
        markdown: Markdown::new(view.editor.shows_markdown),
    };
    let range = match page.name(offset).or_else(|| page.phrase(offset)) {
        Some(span) => file.range(span),
        None => page.key(offset).map(|()| None)?,
    };
    Some(Hover { contents: Contents::MarkupContent(page.markdown.finish()), range })
}

struct Page<'a> {
    file: File<'a>,
    model: &'a Model,
    markdown: Markdown,
}

impl<'a> Page<'a> {
    fn name(&mut self, offset: usize) -> Option<Span> {
        let name = self.file.name_at(offset)?;
        let (model, symbol) = (self.model, self.file.pack.index().meaning(self.model, name)?);
        let (path, printer) = (symbol.path(model), Printer::new(model));
        let used =
            self.expression(name.span.start as usize).filter(|expr| expr.span.end == name.span.end);
        match symbol {
            Symbol::Entry(table, at) => self.entry(&path, &model[table], at),
            Symbol::Template(table, at) => {
                let key = &model[table].templates[at];
                let is_heir =
                    |entry: &&Entry| entry.like.as_ref() == Some(key) || entry.mixins.contains(key);
                let heirs = model[table].entries.iter().filter(is_heir).count();
                self.markdown.code("toml", &format!("[{path}]\nabstract = true"));
                self.markdown.text(&format!("A template, with {}.", counted(heirs, "direct heir")));
            }
            Symbol::TableField(id, at) => self.field(&model[id].key, &model[id].fields[at], used),
            Symbol::StructField(id, at) => self.field(&model[id].key, &model[id].fields[at], used),
            Symbol::Table(id) => {
                let title = format!(
                    "table {}, {}",
                    model[id].key,
                    counted(model[id].entries.len(), "entry")
                );
                let fields = model[id].fields.iter().map(|field| self.typed(&field.key, &field.ty));
                let rules = model[id]
                    .rules
                    .iter()
                    .map(|field| printer.signature(&model[field.rule]).to_string());
                self.listing(&title, fields.chain(rules).collect());
                self.markdown.about(&model[id].about);
            }
            Symbol::Alias(id) => {
                let Alias { key, ty, bounds, about, .. } = &model[id];
                self.markdown.code("rust", &format!("type {key} = {}", model.type_text(ty)));
                self.markdown.text(&printer.bounds(bounds, ty).to_string()).about(about);
            }
            Symbol::Struct(id) => {
                let fields = model[id]
                    .fields
                    .iter()
                    .map(|field| self.typed(&field.key, &field.ty))
                    .collect();
                self.listing(&format!("struct {}", model[id].key), fields);
                self.markdown.about(&model[id].about);
            }
            Symbol::Enum(id) => {
                let variants =
                    (0..model[id].variants.len()).map(|at| variant(model, &model[id].variants[at]));
                self.listing(&format!("enum {}", model[id].key), variants.collect());
                self.markdown.about(&model[id].about);
            }
            Symbol::Variant(id, at) => {
                let it = &model[id].variants[at];
                self.markdown
                    .code("rust", &format!("{}::{}", model[id].key, variant(model, it)))
                    .about(&it.about);
            }
            Symbol::Family(id) => {
                let table = &model[model[id].table];
                let is_member =
                    |entry: &&Entry| entry.family.as_ref().is_some_and(|made| made.family == id);
                let keys: Vec<String> =
                    table.entries.iter().filter(is_member).map(|entry| entry.key.clone()).collect();
                let title = format!(
                    "family {}, {} of {}",
                    model[id].key,
                    counted(keys.len(), "entry"),
                    table.key
                );
                self.listing(&title, keys);
                self.markdown.about(&model[id].about);
            }
            Symbol::FamilyLocal(id, at) => self.local(&model[id].names[at], None),
            Symbol::Const(id) => {
                let it = &model[id];
                let value = brief(&printer.value(&it.value, &it.ty).to_string(), 4 * WIDEST);
                self.markdown
                    .code("rust", &format!("const {} = {value}", self.typed(&it.key, &it.ty)))
                    .about(&it.about);
            }
            Symbol::Rule(id) => self.rule(id, self.entry_at(offset)),
            Symbol::Check(at) => {
                _ = self.markdown.code("toml", &format!("[{path}]")).about(&model.checks[at].about)
            }
            Symbol::RuleLocal(id, local) => {
                self.local(&model[id].locals[local.0], used);
                model[id]
                    .params
                    .get(local.0)
                    .inspect(|param| _ = self.markdown.about(&param.about));
            }
            Symbol::CheckLocal(at, local) => self.local(&model.checks[at].locals[local.0], used),
        }
        Some(name.span)
    }

    fn typed(&self, key: &str, ty: &Type) -> String {
        format!("{key}: {}", self.model.type_text(ty))
    }

    fn listing(&mut self, title: &str, mut lines: Vec<String>) {
        let rest = lines.split_off(lines.len().min(2 * MOST_LINES)).len();
        lines.extend((rest > 0).then(|| format!("and {rest} more")));
        self.markdown.code(
            "text",
            &[title.to_owned()].into_iter().chain(lines).collect::<Vec<_>>().join("\n  "),
        );
    }

    /// Every value, beside the lines that made it.
    fn entry(&mut self, path: &str, table: &Table, position: usize) {
        let (model, entry) = (self.model, &table.entries[position]);
        let mut rows = Vec::new();
        for ((field, value), origin) in table.fields.iter().zip(&entry.values).zip(&entry.origins) {
            let steps: Vec<_> = model.history.trail(*origin).collect();
            let authors = steps.iter().rev().map(|step| {
                let owner = model.history.owner(step.cause);
                let verb = match step.action {
                    Action::Set => "set",
                    Action::Edit => "edited",
                    Action::Unset => "unset",
                };
                let layer = &model.layers[model.sources[step.span.file].layer.0];
                match step.cause {
                    _ if let Via::Family(family) = step.via => {
                        format!("{verb} by the family {}", model[family].key)
                    }
                    Cause::Entry(_) if step.via == Via::Mixin => {
                        format!("{verb} by the mixin {owner}")
                    }
                    Cause::Patch(_) => format!("{verb} by {layer}'s patch of {owner}"),
                    Cause::Entry(_) if owner == entry.key => format!("{verb} here"),
                    Cause::Entry(_) => format!("{verb} by {owner}"),
                }
            });
            let default = steps
                .last()
                .is_none_or(|first| first.action == Action::Edit)
                .then(|| formula(field).unwrap_or_else(|| "default".to_owned()));
            let value = brief(&Printer::new(model).value(value, &field.ty).to_string(), WIDEST);
            rows.push((
                format!("{} = {value}", field.key),
                default.into_iter().chain(authors).collect::<Vec<_>>(),
            ));
        }
        for field in &table.rules {
            let owner = field.bodies.get(position).and_then(|body| model[*body].owner.as_ref());
            let author = match owner.map(|owner| &owner.part) {
                Some(RulePart::BodyOf(holder)) if *holder == entry.key => "its own rule".to_owned(),
                Some(RulePart::BodyOf(holder)) => format!("the rule of {holder}"),
                Some(_) => "the default rule".to_owned(),
                None => continue,
            };
            rows.push((format!("{} = …", field.key), vec![author]));
        }
        let widths = rows.iter().map(|row| row.0.chars().count());
        let width = widths.filter(|width| *width <= WIDEST / 2).max().unwrap_or(0);
        let lines =
            rows.iter().map(|(text, notes)| format!("\n{text:width$}  # {}", notes.join(", ")));
        self.markdown
            .code("toml", &format!("[{path}]{}", lines.collect::<String>()))
            .about(&entry.about);
        if let Some(Membership { family, values }) = &entry.family {
            let names = model[*family].names.iter().zip(values);
            let names: Vec<String> = names
                .map(|(name, value)| {
                    format!("{} is {}", name.key, model.value_text(value, &name.ty))
                })
                .collect();
            let combination = brief(&names.join(" and "), 2 * WIDEST);
            self.markdown
                .text(&format!("The family {} makes it, where {combination}.", model[*family].key));
        }
        if entry.values.len() < table.fields.len() {
            self.markdown.text("An error keeps its values from being worked out.");
        }
    }

    fn field(&mut self, owner: &str, field: &Field, used: Option<&Expr>) {
        let printer = Printer::new(self.model);
        self.markdown.code("rust", &format!("{owner}.{}", self.typed(&field.key, &field.ty)));
        let bounds = Some(printer.bounds(&field.bounds, &field.ty).to_string())
            .filter(|text| !text.is_empty());
        let default = field
            .default
            .as_ref()
            .map(|value| format!("default {}", printer.value(value, &field.ty)));
        let flags = [(field.is_required(), "required"), (field.unique, "unique")];
        let flags = flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1.to_owned());
        let alias = field.bounds.alias.as_ref().map(|alias| format!("alias {alias}"));
        let facts: Vec<String> = alias
            .into_iter()
            .chain(bounds)
            .chain(formula(field).or(default))
            .chain(flags)
            .collect();
        self.markdown.text(&brief(&facts.join(", "), 4 * WIDEST)).about(&field.about);
        used.inspect(|expr| self.range(&expr.extent));
    }

    fn local(&mut self, local: &Local, used: Option<&Expr>) {
        self.markdown.code("rust", &self.typed(&local.key, &local.ty));
        self.range(used.map_or(&local.extent, |expr| &expr.extent));
    }

    fn range(&mut self, extent: &Extent) {
        if let Some(range) = extent.range_text() {
            self.markdown.raw(&format!("Proved range: `{range}`"));
        } else if let Extent::Collection { len, .. } = extent {
            self.markdown.raw(&format!("Proved length: `{len}`"));
        }
    }

    /// The entry that has a key of its own at a byte.
    fn entry_at(&self, offset: usize) -> Option<usize> {
        let cursor = Cursor::new(self.file.text.as_str(), offset)?;
        let place = cursor.place(self.model);
        let is_its_key =
            cursor.item.role != Role::Scalar && matches!(place.expects, Expects::Entry(_));
        place.entry(self.model).filter(|_| is_its_key)
    }

    /// A rule. That of a field is shown as `entry` has it, if there is one.
    fn rule(&mut self, id: RuleId, entry: Option<usize>) {
        let (rule, printer) = (&self.model[id], Printer::new(self.model));
        let own =
            entry.and_then(|entry| Some((*self.model.rule_field(id)?.bodies.get(entry)?, entry)));
        self.markdown.code("rust", &printer.bounded_signature(rule).to_string()).about(&rule.about);
        self.range(&self.model[own.map_or(id, |(body, _)| body)].result);
        let odds = match own {
            Some((body, entry)) => {
                RuleOdds::new(self.file.pack, body).map(|odds| odds.of_entry(entry))
            }
            None => RuleOdds::new(self.file.pack, id),
        };
        let Some((args, results)) = odds.and_then(|mut odds| odds.usual()) else { return };
        let mut shown: Vec<_> = results.outcomes().iter().collect();
        let rest = shown.len().saturating_sub(MOST_LINES);
        if rest > 0 {
            shown.select_nth_unstable_by(MOST_LINES, |a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
            shown.truncate(MOST_LINES);
        }
        // Numbers stay in order, so that the bars show their shape.
        match results.mean() {
            Some(_) => shown.sort_by_key(|outcome| &outcome.0),
            None => shown.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0))),
        }
        let label =
            |value: &Value| brief(&printer.value(value, &rule.returns).to_string(), WIDEST * 2 / 3);
        let width =
            shown.iter().map(|outcome| label(&outcome.0).chars().count()).max().unwrap_or(0);
        let mut lines = vec![call_text(self.model, id, &args)];
        if let Some(most) = shown.iter().map(|outcome| &outcome.1).max() {
            let column = if results.method() == Method::Exact { 7 } else { 9 };
            let line = |(value, odds): &&(Value, Fraction)| {
                format!(
                    "{:width$}  {:>column$}  {}",
                    label(value),
                    results.figure(odds).percent(),
                    bar(odds, most)
                )
            };
            lines.extend(shown.iter().map(line));
        }
        lines.extend((rest > 0).then(|| format!("and {rest} more")));
        lines.extend(
            results
                .mean_figure()
                .filter(|_| shown.len() > 1)
                .map(|mean| format!("mean {}", mean.decimal())),
        );
        self.markdown.code("text", &lines.join("\n  "));
        if rule.given().iter().any(|param| param.usual.is_none()) {
            self.markdown.raw("Give a parameter a `usual` to choose its argument.");
        }
    }

    /// The smallest proved expression around a byte of the analysed text.
    fn expression(&self, offset: usize) -> Option<&'a Expr> {
        let holds =
            |expr: &Expr| expr.span.file == self.file.id && expr.span.range().contains(&offset);
        let written = self.model.written_rules().iter().filter(|rule| !rule.is_dispatcher());
        let of_rules = written.flat_map(|rule| rule.exprs());
        let mut found: Option<&Expr> = None;
        for outer in of_rules.chain(self.model.checks.iter().flat_map(|check| check.exprs())) {
            outer.walk(&mut |expr| {
                // What the compiler adds has the span of what is written. Of a conversion this takes
                // the inner, and of the clamp that holds an argument to its bounds the outer.
                let is_nearer = |known: &Expr| match known.kind {
                    ExprKind::Convert(_) | ExprKind::Some(_) if known.span == expr.span => true,
                    _ => expr.span.range().len() < known.span.range().len(),
                };
                if holds(expr) && found.is_none_or(is_nearer) {
                    found = Some(expr);
                }
            });
        }
        found
    }

    /// An expression, a pattern or an edit.
    fn phrase(&mut self, offset: usize) -> Option<Span> {
        let offset = self.file.analysed(offset..offset + 1)?.start;
        let phrases = self.file.pack.index().phrases(self.file.id);
        let before =
            &phrases[..phrases.partition_point(|phrase| phrase.span.start as usize <= offset)];
        let around = before.iter().filter(|phrase| offset < phrase.span.end as usize);
        let is_told = |kind: &PhraseKind| !matches!(kind, PhraseKind::Value | PhraseKind::Type);
        let phrase = around
            .filter(|phrase| is_told(&phrase.kind))
            .min_by_key(|phrase| phrase.span.range().len());
        if let Some(Phrase { span, kind: PhraseKind::Result(value), ty }) = phrase {
            let result = brief(&self.model.value_text(value, ty), 4 * WIDEST);
            self.markdown.code("rust", &format!("{} = {result}", self.model.type_text(ty)));
            return Some(*span);
        }
        // A rule with a fault has no expressions in the model, but the index has what was made out.
        let expr = self.expression(offset);
        let (span, ty) = expr
            .map(|expr| (expr.span, &expr.ty))
            .or(phrase.map(|phrase| (phrase.span, &phrase.ty)))?;
        let span = self.model.sources.unquoted(span);
        let text = brief(self.model.sources.text(span), WIDEST);
        self.markdown.code("rust", &self.typed(&text, ty));
        expr.inspect(|expr| self.range(&expr.extent));
        let called =
            text.split('(').next().filter(|name| offset < span.start as usize + name.len());
        for function in statblock_core::builtin::functions()
            .iter()
            .filter(|function| Some(function.name) == called)
        {
            self.markdown.raw(&format!("`{}`: {}", function.usage, function.doc));
        }
        Some(span)
    }

    /// A key of the language.
    fn key(&mut self, offset: usize) -> Option<()> {
        let cursor = Cursor::new(self.file.text.as_str(), offset)
            .filter(|cursor| cursor.item.role != Role::Scalar)?;
        let written = statblock_core::name::canonical(&[cursor.before(), cursor.after()].concat())
            .into_owned();
        let place = cursor.place(self.model);
        let key = place.keys().find(|key| key.name == written)?;
        self.markdown.raw(&format!("`{}`: {}", key.name, key.doc));
        Some(())
    }
}

/// How a field is worked out, if it takes a formula.
fn formula(field: &Field) -> Option<String> {
    let text = field.formula.as_ref()?.text.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(format!(
        "{} {}",
        if field.is_computed() { "always" } else { "default" },
        brief(&text, WIDEST)
    ))
}

fn variant(model: &Model, variant: &statblock_core::model::Variant) -> String {
    let declared = |ty, bounds| Printer::new(model).declared(ty, bounds).to_string();
    let payload = variant.payload.as_ref().map(|ty| match ty {
        _ if model.is_inline(ty) => {
            let fields = model.field_list(ty).iter();
            let fields = fields
                .map(|field| format!("{}: {}", field.key, declared(&field.ty, &field.bounds)));
            format!(" {{ {} }}", fields.collect::<Vec<_>>().join(", "))
        }
        Type::Tuple(_) => declared(ty, &variant.bounds),
        _ => format!("({})", declared(ty, &variant.bounds)),
    });
    format!("{}{}", variant.key, payload.unwrap_or_default())
}
