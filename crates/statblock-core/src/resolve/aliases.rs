//! Names for types with their bounds.

use std::collections::HashSet;

use super::conflict::declaration_changes;
use super::form::Form;
use super::gather::Definition;
use super::{Resolver, assets, rust, types};
use crate::diagnostic::Code;
use crate::limits::TYPE_NESTING;
use crate::model::Alias;
use crate::name::canonical;
use crate::sort::CompactSort;
use crate::syntax::{Kind, keys};

/// The names in the `type` of a declaration.
fn names_in(form: &Form<'_>) -> Vec<String> {
    let Some(Kind::Str(text, _)) = form.get("type").map(|node| &node.kind) else {
        return Vec::new();
    };
    text.split(|c| "<>()[];,".contains(c)).map(|name| canonical(name).into_owned()).collect()
}

impl<'a> Resolver<'a> {
    /// Adds the aliases, each after those that it names. One with a fault is left out and excused.
    pub(super) fn aliases(&mut self, definitions: &[Definition<'a>]) {
        let mut pending = Vec::new();
        for def in definitions {
            self.formulas.alias_patches.extend(def.patches.iter().map(|patch| patch.span));
            if let Some(plain) = def.nodes().find(|node| matches!(node.kind, Kind::Str(..)))
                && let Some(fault) = plain.mismatch("an alias, as a table", self.report)
            {
                let ty = self.input.sources.text(plain.span);
                fault.help(format!("write `{} = {{ type = {ty} }}`", def.key));
                self.report.excuse(def.key);
                continue;
            }
            def.settle(self.input, &mut declaration_changes, self.report);
            pending.push((def, def.settings(&keys::ALIAS, self.report)));
        }
        for _ in 0..TYPE_NESTING.max {
            let unread: HashSet<&str> = pending.iter().map(|(def, _)| def.key).collect();
            let is_ready = |(_, form): &mut (_, Form<'_>)| {
                names_in(form).iter().all(|name| !unread.contains(&**name))
            };
            let mut read = Vec::new();
            for (def, form) in pending.extract_if(.., is_ready) {
                match self.alias(def, &form) {
                    Some(alias) => read.push(alias),
                    None => self.report.excuse(def.key),
                }
            }
            self.pack.aliases.append(&mut read);
            self.pack.aliases.compact_sort_by(|a, b| a.key.cmp(&b.key));
        }
        if let Some((def, _)) = pending.first() {
            let message =
                format!("`{}` leads to a circle of aliases, or to too many in a row", def.key);
            self.report
                .add(Code::RecursiveType, def.span, message)
                .help("only a struct or an enum may contain itself");
        }
        pending.iter().for_each(|(def, _)| self.report.excuse(def.key));
    }

    fn alias(&mut self, def: &Definition<'a>, form: &Form<'a>) -> Option<Alias> {
        let about = form.about(self.report);
        let (written, inherited) =
            types::read_whole(form.require("type", self.report)?, &self.pack, self.report)?;
        let bounds = types::bounds(form, &written, &self.pack, &mut self.formulas, self.report)?;
        let bounds = assets::bound(bounds, form, &written.ty, self.input, self.report)?;
        let rust = rust::field(form, false, self.report)?.or(inherited);
        let alias =
            Alias { key: def.key.to_owned(), span: def.span, about, ty: written.ty, bounds, rust };
        (!form.is_damaged()).then_some(alias)
    }
}
