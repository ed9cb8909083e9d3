//! Sorting the top-level keys of all files into definitions, each with its patches.

use std::collections::HashMap;

use super::conflict::{self, Change};
use super::form::Form;
use super::{names, uses};
use crate::diagnostic::{Code, Report};
use crate::load::{Conflicts, Input};
use crate::model::UsedPack;
use crate::name::KeyIndex;
use crate::source::Span;
use crate::syntax::{Kind, Node, Pair};

/// The top-level keys that are not tables' names.
pub const SECTIONS: [&str; 8] =
    ["pack", "enum", "struct", "table", "const", "rule", "check", "patch"];

/// What all files have under one top-level key.
#[derive(Default)]
struct Section<'a> {
    defined: Vec<&'a Pair<'a>>,
    patched: Vec<&'a Pair<'a>>,
}

/// The top-level keys of all files.
pub struct Sections<'a> {
    input: &'a Input,
    /// The packs whose definitions no other may patch.
    pub uses: Vec<UsedPack>,
    list: Vec<Section<'a>>,
    index: KeyIndex,
}

/// A named thing and the patches of it, in the order in which they apply.
pub struct Definition<'a> {
    pub key: &'a str,
    pub span: Span,
    pub node: &'a Node<'a>,
    pub patches: Vec<&'a Pair<'a>>,
}

impl<'a> Sections<'a> {
    pub fn gather(input: &'a Input, documents: &'a [Node<'a>], report: &mut Report) -> Self {
        let mut sections =
            Self { input, uses: Vec::new(), list: Vec::new(), index: KeyIndex::default() };
        for pair in documents.iter().flat_map(Node::pairs) {
            if pair.key() != "patch" {
                sections.under(pair.key()).defined.push(pair);
                continue;
            }
            for patch in pair
                .value
                .expect_table("patches, like `[patch.const.name]`", report)
                .unwrap_or_default()
            {
                sections.under(patch.key()).patched.push(patch);
            }
        }
        sections
    }

    fn under(&mut self, key: &str) -> &mut Section<'a> {
        let position = self.index.get(key).unwrap_or(self.list.len());
        if position == self.list.len() {
            self.index.insert(key, position);
            self.list.push(Section::default());
        }
        &mut self.list[position]
    }

    /// Where a top-level key is written, under `patch` too.
    pub fn places(&mut self, section: &str) -> Vec<Span> {
        let Section { defined, patched } = self.under(section);
        defined.iter().chain(&*patched).map(|pair| pair.span).collect()
    }

    /// Takes each `[pack]`.
    pub fn manifests(&mut self) -> Vec<&'a Pair<'a>> {
        std::mem::take(&mut self.under("pack").defined)
    }

    /// Takes the definitions under one top-level key, in order of their keys.
    pub fn take(&mut self, section: &str, report: &mut Report) -> Vec<Definition<'a>> {
        let Section { defined, patched } = std::mem::take(self.under(section));
        let mut definitions: Vec<Definition<'a>> = Vec::new();
        let mut displaced: HashMap<&str, Vec<Span>> = HashMap::new();
        for pair in named(section, &defined, report) {
            match definitions.last_mut() {
                Some(first) if first.key == pair.key() && self.overrules(pair.span, first.span) => {
                    let name = format!("{section}.{}", first.key);
                    conflict::overrule(&name, pair.span, first.span, report);
                    displaced.entry(first.key).or_default().push(first.span);
                    (first.span, first.node) = (pair.span, &pair.value);
                }
                Some(first) if first.key == pair.key() => {
                    self.defined_again(section, first, pair, report)
                }
                _ if names::declare(&pair.written, pair.span, report).is_none() => {}
                _ => definitions.push(Definition {
                    key: pair.key(),
                    span: pair.span,
                    node: &pair.value,
                    patches: Vec::new(),
                }),
            }
        }
        for patch in named(&format!("patch.{section}"), &patched, report) {
            let mut rivals = displaced.get(patch.key()).into_iter().flatten();
            let is_of_rival = rivals.any(|&rival| self.input.inherits(patch.span, rival));
            match definitions.binary_search_by(|definition| definition.key.cmp(patch.key())) {
                // It was written for a definition that has lost, and stands only if it comes after the winner.
                Ok(found)
                    if is_of_rival && !self.input.inherits(patch.span, definitions[found].span) =>
                {
                    let (target, name) =
                        (&mut definitions[found], format!("{section}.{}", patch.key()));
                    if self.overrules(patch.span, target.span) {
                        conflict::overrule(&name, patch.span, target.span, report);
                        target.patches.push(patch);
                    } else {
                        conflict::overrule(&name, target.span, patch.span, report);
                    }
                }
                Ok(found) => self.attach(section, &mut definitions[found], patch, report),
                Err(_) if report.is_excused(patch.key()) => {}
                Err(_) => {
                    let message = format!("there is no `{section}.{}` to patch", patch.key());
                    let keys = definitions.iter().map(|definition| definition.key);
                    report.unknown(Code::InvalidPatch, (patch.key(), patch.span), message, keys);
                    patch.value.excuse(report);
                }
            }
        }
        definitions
    }

    /// Whether what is at `later` wins over what an unrelated pack has at `earlier`. A used pack
    /// is also compiled alone, so it neither wins nor loses.
    fn overrules(&self, later: Span, earlier: Span) -> bool {
        let module =
            |span| self.uses.iter().position(|used| used.layers.contains(&self.input.layer(span)));
        self.input.conflicts == Conflicts::LaterWins
            && module(later) == module(earlier)
            && self.input.layer(later) > self.input.layer(earlier)
            && !self.input.inherits(later, earlier)
    }

    /// Reports a second definition. Either may be the one that others rely on, so both are dropped.
    fn defined_again(
        &self,
        section: &str,
        first: &mut Definition<'_>,
        again: &Pair<'_>,
        report: &mut Report,
    ) {
        again.value.excuse(report);
        let dropped = std::mem::replace(&mut first.node, Node::lost());
        dropped.excuse(report);
        // The sections of a table that doesn't parse arrive in pieces.
        if again.value.is_broken() || (dropped.is_broken() && first.span.file == again.span.file) {
            return;
        }
        let fault = report.duplicate(&format!("`{section}.{}`", first.key), again.span, first.span);
        if self.input.inherits(again.span, first.span) {
            fault.help(format!(
                "to change an inherited definition, write `[patch.{section}.{}]`",
                first.key
            ));
        }
    }

    fn attach(
        &self,
        section: &str,
        target: &mut Definition<'a>,
        patch: &'a Pair<'a>,
        report: &mut Report,
    ) {
        let name = format!("`{section}.{}`", target.key);
        if let Some(earlier) = target.removal().filter(|&it| self.overrules(patch.span, it))
            && removal(&patch.value).is_none()
        {
            conflict::overrule(target.key, patch.span, earlier, report);
            target.patches.retain(|it| removal(&it.value).is_none());
        }
        let what = format!("{name} can't be patched");
        if uses::refuse_change(&self.uses, self.input, patch.span, target.span, &what, report) {
            return patch.value.excuse(report);
        }
        let twin = target
            .patches
            .last()
            .filter(|last| self.input.layer(last.span) == self.input.layer(patch.span));
        if !self.input.inherits(patch.span, target.span) {
            report
                .add(
                    Code::InvalidPatch,
                    patch.span,
                    format!("{name} is not inherited, so it can't be patched"),
                )
                .related(target.span, "defined here")
                .help("change the definition itself, or extend the pack that has it");
        } else if let Some(removal) =
            target.removal().filter(|&removal| self.input.inherits(patch.span, removal))
        {
            report
                .add(Code::InvalidPatch, patch.span, format!("there is no {name} to patch"))
                .related(removal, "removed here");
        } else if let Some(twin) = twin {
            report.duplicate(&format!("the patch of {name}"), patch.span, twin.span);
        } else {
            report.meanings.name(patch.span, target.span);
            return target.patches.push(patch);
        }
        patch.value.excuse(report);
    }

    /// Reports the top-level keys that nothing took.
    pub fn reject_rest(self, tables: &[&str], report: &mut Report) {
        let mut rest = Vec::new();
        for section in &self.list {
            rest.extend_from_slice(&section.defined);
            rest.extend_from_slice(&section.patched);
        }
        // One may excuse another, which must not turn on the order of files.
        rest.sort_by(|a, b| a.key().cmp(b.key()));
        for pair in rest {
            if !report.is_excused(pair.key()) {
                let message = format!(
                    "`{}` is not a declared table, or a section that can stand here",
                    pair.written
                );
                let choices =
                    tables.iter().chain(&SECTIONS).copied().filter(|choice| *choice != pair.key());
                report.unknown(Code::UnknownKey, (pair.key(), pair.span), message, choices);
            }
            pair.value.excuse(report);
        }
    }
}

/// The pairs inside the tables at `parents`, in order of key and then of place.
fn named<'a>(section: &str, parents: &[&'a Pair<'a>], report: &mut Report) -> Vec<&'a Pair<'a>> {
    let mut pairs = Vec::new();
    for parent in parents {
        match parent.value.expect_table(&format!("named tables, like `[{section}.name]`"), report) {
            Some(inside) => pairs.extend(inside),
            None => parent.value.excuse(report),
        }
    }
    pairs.sort_by(|a: &&Pair<'_>, b| a.key().cmp(b.key()));
    pairs
}

/// Where a patch says `remove = true`.
pub fn removal(patch: &Node<'_>) -> Option<Span> {
    let removes =
        |pair: &&Pair<'_>| pair.key() == "remove" && matches!(pair.value.kind, Kind::Bool(true));
    patch.pairs().iter().find(removes).map(Pair::whole_span)
}

impl<'a> Definition<'a> {
    /// Where a patch removes it.
    pub fn removal(&self) -> Option<Span> {
        self.patches.iter().find_map(|patch| removal(&patch.value))
    }

    /// Reports a `remove` that is not `true` or `false`, or that has other keys beside it.
    pub fn check_removals(&self, report: &mut Report) {
        for patch in &self.patches {
            patch.value.get("remove").map(|remove| remove.expect_bool(report));
            let other = patch.value.pairs().iter().find(|pair| pair.key() != "remove");
            if let (Some(removal), Some(other)) = (removal(&patch.value), other) {
                report
                    .add(Code::ClashingKeys, other.span, "a patch can't both remove and change")
                    .related(removal, "removed here");
            }
        }
    }

    /// Its keys, with those of its patches after them. A patch may have `patch_keys` too.
    pub fn form(
        &self,
        what: &'static str,
        keys: &[&'static str],
        patch_keys: &[&'static str],
        report: &mut Report,
    ) -> Form<'a> {
        let mut form = Form::blank(what, self.span);
        form.add(self.node, keys, report);
        for patch in &self.patches {
            form.add(&patch.value, &[keys, patch_keys].concat(), report);
        }
        form
    }

    /// Reports patches from unrelated packs that disagree, where `changes` lists what one key of a
    /// patch does. Gives the places of the changes that follow an unrelated one to the same value.
    pub fn settle(
        &self,
        input: &Input,
        changes: &mut dyn FnMut(&Pair<'_>, &mut Vec<Change>),
        report: &mut Report,
    ) -> Vec<Span> {
        if self.patches.windows(2).all(|pair| input.inherits(pair[1].span, pair[0].span)) {
            return Vec::new();
        }
        let mut all = Vec::new();
        for patch in &self.patches {
            match removal(&patch.value) {
                Some(span) => all.push(Change::set(Vec::new(), String::new(), span)),
                None => patch.value.pairs().iter().for_each(|pair| changes(pair, &mut all)),
            }
        }
        conflict::settle(self.key, &all, input, report)
    }
}
