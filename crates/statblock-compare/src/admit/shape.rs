//! The changes to a pack that would change a Rust type.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::collections::BTreeSet;

use statblock_core::diagnostic::{Code, Diagnostic, Report};
use statblock_core::model::{Bounds, Enum, Fields, Model, Rule, RuleId, Table, Type, Visibility};
use statblock_core::source::{SourceFile, Span};
use statblock_syntax::{self as syntax, Node};

use crate::{Alignment, rust_settings};

struct Comparison<'a> {
    old: &'a Model,
    new: &'a Model,
    /// The section and key of the definition in hand.
    subject: [&'a str; 2],
    /// The files of the packs on top of the game, once there is a fault to place.
    overlays: OnceCell<Vec<Node<'a>>>,
    report: &'a mut Report,
}

/// Reports all in `new` that the code generated from `old` has no place for.
pub(super) fn compare(old: &Model, new: &Model, report: &mut Report) {
    let mut shapes = Comparison { old, new, subject: ["", ""], overlays: OnceCell::new(), report };
    let top = new.name_span.unwrap_or_default();
    let types = |model: &'_ Model| -> Vec<(String, Span)> {
        let enums = model.enums.iter().map(|def| (format!("enum.{}", def.key), def.span));
        let structs = model.structs.iter().map(|def| {
            let section = if def.inline_in.is_some() { "enum" } else { "struct" };
            (format!("{section}.{}", def.key), def.span)
        });
        let tables = model.tables.iter().map(|def| (format!("table.{}", def.key), def.span));
        enums.chain(structs).chain(tables).collect()
    };
    let locales = |model: &Model| -> Vec<(String, Span)> {
        model.texts.locales.iter().map(|locale| (locale.tag.clone(), locale.span)).collect()
    };
    shapes.members("language", &locales(old), &locales(new), top);
    let used = |model: &Model| -> Vec<(String, Span)> {
        let names =
            model.uses.iter().map(|used| (model.layers[used.layer.0].clone(), used.module.span));
        names.collect::<BTreeSet<_>>().into_iter().collect()
    };
    shapes.members("used pack", &used(old), &used(new), top);
    // Past this, a type has one id in both.
    if !shapes.members("type", &types(old), &types(new), top) {
        return;
    }
    // An alias that is wider would be reported again at each of its uses.
    if !shapes.aliases() {
        return;
    }
    let settings = rust_settings(old);
    for (path, now) in rust_settings(new) {
        if settings.get(&path).is_some_and(|before| before.values != now.values) {
            let span = now.values.last().map_or(now.owner, |value| value.span);
            shapes.refuse(span, format!("changing `{path}`"));
        }
    }
    old.enums.iter().zip(&new.enums).for_each(|(old, new)| shapes.enumeration(old, new));
    for (before, after) in old.structs.iter().zip(&new.structs) {
        shapes.subject =
            after.inline_in.map_or(["struct", &after.key], |id| ["enum", &new[id].key]);
        shapes.fields(&after.key, &before.fields, &after.fields, after.span);
    }
    old.tables.iter().zip(&new.tables).for_each(|(old, new)| shapes.table(old, new));
    for constant in &old.consts {
        shapes.subject = ["const", &constant.key];
        match new.find_const(&constant.key).map(|id| &new[id]) {
            Some(now) => shapes.same_type(&now.key, &constant.ty, &now.ty, now.span),
            None => _ = shapes.refuse(top, format!("removing the constant `{}`", constant.key)),
        }
    }
    let is_emitted = new.emitted_rules();
    for rule in old.rules.iter().filter(|rule| rule.visibility != Visibility::Private) {
        shapes.subject = match &rule.owner {
            Some(owner) => ["table", &old[owner.table].key],
            None => ["rule", &rule.key],
        };
        match new.find_rule(&rule.key) {
            Some(id) if !is_emitted[id.0] => {
                shapes.refuse(new[id].span, format!("reading a `rust` field in `{}`", rule.key));
            }
            Some(id) => shapes.rule(rule, id),
            None => _ = shapes.refuse(top, format!("removing the rule `{}`", rule.key)),
        }
    }
}

/// Whether `new` lets a value through that `old` doesn't.
fn is_wider(new: &Bounds, old: &Bounds) -> bool {
    fn passes<T: Ord>(new: &Option<T>, old: &Option<T>, way: Ordering) -> bool {
        old.as_ref().is_some_and(|old| new.as_ref().is_none_or(|new| new.cmp(old) == way))
    }
    passes(&new.min, &old.min, Ordering::Less)
        || passes(&new.max, &old.max, Ordering::Greater)
        || passes(&new.min_len, &old.min_len, Ordering::Less)
        || passes(&new.max_len, &old.max_len, Ordering::Greater)
        // No other pattern is known to be narrower.
        || (old.pattern.is_some() && new.pattern != old.pattern)
        || old.parts.as_deref().into_iter().flatten().enumerate().any(|(position, part)| {
            match new.parts {
                Some(_) => is_wider(new.of_part(position), part),
                None => is_wider(&new.of_elements(), part),
            }
        })
}

impl<'a> Comparison<'a> {
    /// Where a mod last patches the definition in hand.
    fn patch(&self) -> Option<Span> {
        let files =
            self.new.sources.iter().filter(|(_, file)| file.layer.0 >= self.old.layers.len());
        let parsed = files.map(|(id, file)| syntax::parse(file.text(), id, &mut Report::default()));
        let [section, key] = self.subject;
        self.overlays.get_or_init(|| parsed.collect()).iter().rev().find_map(|root| {
            let patches = root.get("patch")?.get(section)?.pairs();
            Some(patches.iter().find(|patch| patch.key() == key)?.span)
        })
    }

    /// Whether the game's own files are not those that it was compiled from.
    fn is_game_edited(&self) -> bool {
        let own = |model: &'a Model| {
            let files = model.sources.iter().map(|(_, file)| file);
            files.filter(|file| file.layer.0 < self.old.layers.len()).map(SourceFile::text)
        };
        !own(self.old).eq(own(self.new))
    }

    /// Reports a change at `span`, or at a mod's patch if `span` doesn't show its cause.
    fn refuse(&mut self, span: Span, change: String) -> &mut Diagnostic {
        let is_vague = self.new.sources[span.file].layer.0 < self.old.layers.len()
            || Some(span) == self.new.name_span;
        let span = self.patch().filter(|_| is_vague).unwrap_or(span);
        self.report.add(Code::NeedsRebuild, span, format!("{change} needs a rebuild of the game"))
    }

    /// Whether two lists have the same names in the same order. What is gone is reported at `owner`.
    fn members(
        &mut self,
        noun: &str,
        old: &[(String, Span)],
        new: &[(String, Span)],
        owner: Span,
    ) -> bool {
        let [before, after] =
            [old, new].map(|list| Vec::from_iter(list.iter().map(|(key, _)| key)));
        let Alignment { removed, added, is_reordered } = Alignment::of(&before, &after);
        for (key, span) in added.iter().map(|&at| &new[at]) {
            let fault = self.refuse(*span, format!("adding the {noun} `{key}`"));
            if noun == "entry" {
                fault.help("a running game takes new entries only in a table with `open = true`");
            }
        }
        for &at in &removed {
            self.refuse(owner, format!("removing the {noun} `{}`", before[at]));
        }
        let has_same_names = added.is_empty() && removed.is_empty();
        let first_moved = before.iter().zip(new).find(|(was, (now, _))| **was != now);
        if let Some((_, (key, span))) = first_moved.filter(|_| has_same_names) {
            self.refuse(*span, format!("moving the {noun} `{key}`"));
        }
        has_same_names && !is_reordered
    }

    fn same_type(&mut self, name: &str, old: &Type, new: &Type, span: Span) {
        if old != new {
            let was = self.old.type_text(old);
            self.refuse(span, format!("changing the type of `{name}`"))
                .note(format!("the game has it as `{was}`"));
        }
    }

    /// Whether `new` is within `old`, or else has been widened by an edit to the game's own files. The
    /// game may count on a bound, so no mod can move it.
    fn keeps_bounds(&mut self, name: &str, old: &Bounds, new: &Bounds, span: Span) -> bool {
        let is_refused = is_wider(new, old) && (self.patch().is_some() || !self.is_game_edited());
        if is_refused {
            self.refuse(span, format!("widening the bounds of `{name}`"));
        }
        !is_refused
    }

    /// Whether each alias keeps its bounds. Its type is compared wherever it is used.
    fn aliases(&mut self) -> bool {
        let mut are_kept = true;
        for old in &self.old.aliases {
            let Some(new) = self.new.find_alias(&old.key).map(|id| &self.new[id]) else { continue };
            self.subject = ["alias", &new.key];
            are_kept &= self.keeps_bounds(&new.key, &old.bounds, &new.bounds, new.span);
        }
        self.subject = ["", ""];
        are_kept
    }

    fn enumeration(&mut self, old: &Enum, new: &'a Enum) {
        self.subject = ["enum", &new.key];
        let values = |declared: &Enum| -> Vec<(String, Span)> {
            declared
                .variants
                .iter()
                .map(|value| (format!("{}.{}", declared.key, value.key), value.span))
                .collect()
        };
        if self.members("enum value", &values(old), &values(new), new.span) {
            for (before, after) in old.variants.iter().zip(&new.variants) {
                let name = format!("{}.{}", new.key, after.key);
                if (&before.payload, &before.was) != (&after.payload, &after.was) {
                    self.refuse(after.span, format!("changing the enum value `{name}`"));
                } else {
                    self.keeps_bounds(&name, &before.bounds, &after.bounds, after.span);
                }
            }
        }
    }

    fn fields(&mut self, owner: &str, old: &Fields, new: &Fields, span: Span) {
        let names = |fields: &Fields| -> Vec<(String, Span)> {
            fields.iter().map(|field| (format!("{owner}.{}", field.key), field.span)).collect()
        };
        if self.members("field", &names(old), &names(new), span) {
            for (before, after) in old.iter().zip(new.iter()) {
                let name = format!("{owner}.{}", after.key);
                self.same_type(&name, &before.ty, &after.ty, after.span);
                self.keeps_bounds(&name, &before.bounds, &after.bounds, after.span);
                if before.unique && !after.unique {
                    self.refuse(after.span, format!("dropping `unique` from `{name}`"));
                }
            }
        }
    }

    fn table(&mut self, old: &Table, new: &'a Table) {
        self.subject = ["table", &new.key];
        self.fields(&new.key, &old.fields, &new.fields, new.span);
        let entries = |declared: &Table| -> Vec<(String, Span)> {
            declared
                .entries
                .iter()
                .map(|entry| (format!("{}.{}", declared.key, entry.key), entry.span))
                .collect()
        };
        if old.is_open != new.is_open {
            self.refuse(new.span, format!("opening or closing the table `{}`", new.key));
        } else if !old.is_open
            && !old
                .entries
                .iter()
                .map(|entry| &entry.key)
                .eq(new.entries.iter().map(|entry| &entry.key))
        {
            self.members("entry", &entries(old), &entries(new), new.span);
        }
    }

    /// The place of a rule or, if it is a field, that of the last written body which is at fault.
    fn culprit(&self, id: RuleId, is_at_fault: &dyn Fn(&Rule) -> bool) -> Span {
        let bodies = self.new.bodies_of(id).filter(|(_, body)| is_at_fault(body));
        bodies.map(|(_, body)| body.span).max_by_key(|span| span.file).unwrap_or(self.new[id].span)
    }

    fn rule(&mut self, old: &Rule, id: RuleId) {
        let new = &self.new[id];
        let types = |rule: &'_ Rule| -> Vec<Type> {
            let params = rule.params.iter().map(|param| &rule.locals[param.local.0].ty);
            params.chain([&rule.returns]).cloned().collect()
        };
        let (key, longest) = (&new.key, new.result.length().max);
        if types(old) != types(new) {
            let was = statblock_core::print::Printer::new(self.old).signature(old).to_string();
            self.refuse(new.span, format!("changing the signature of `{key}`"))
                .note(format!("the game has it as `{was}`"));
        } else if new.random && !old.random {
            let span = self.culprit(id, &|body| body.random);
            let fault = self.refuse(span, format!("making `{key}` random"));
            fault.note("the game calls it without a roller");
            if new.is_dispatcher() {
                fault.help("the game can allow this with `random = true` on the field");
            }
        } else if new.is_dispatcher() && self.new.bodies_of(id).next().is_none() {
            self.refuse(new.span, format!("removing the last entry that has a body for `{key}`"))
                .note("the game may still call it on an entry that is gone")
                .help("give the field a `default`");
        } else if let Some(capacity) = old.capacity().filter(|&room| longest > room as i128) {
            let name = &self.new.name;
            let note = format!(
                "with `{name}` it may give {longest} elements, and the game has room for {capacity}"
            );
            let span = self.culprit(id, &|body| body.result.length().max > capacity as i128);
            let noun = if new.is_dispatcher() { "field" } else { "rule" };
            self.refuse(span, format!("a longer list from `{key}`"))
                .note(note)
                .help(format!("the game can reserve room with `max_len` on the {noun}"));
        } else {
            self.keeps_bounds(key, &old.bounds, &new.bounds, new.span);
        }
    }
}
