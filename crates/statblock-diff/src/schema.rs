//! Changes to aliases, enums, structs, tables, families and constants.

use std::collections::HashSet;

use statblock_compare::{Pairing, Positions, Side, keys};
use statblock_core::model::{
    About, Alias, Const, Family, Fields, Model, Struct, Table, Type, Visibility,
};
use statblock_core::text::counted;
use statblock_inspect::types_in;

use super::change::{Break, Change, Shown, Subject};
use super::declarations::{Declared, compare_limits, retyped};
use super::definition::{Definition, both};
use super::fields::{self, Owner};
use super::formulas::{Computed, moved_inputs};
use super::{enums, values};

pub fn compare(pairing: &Pairing, changes: &mut Vec<Change>) {
    let (old, new, pasts) = (pairing.old.pack, pairing.new.pack, &pairing.new.others);
    for pair in pasts.aliases.pairs(&old.aliases, &new.aliases) {
        if let Some((path, was, now)) = both(pairing, pair, changes) {
            let declared = [was, now].map(|alias| Declared {
                ty: &alias.ty,
                bounds: &alias.bounds,
                span: alias.span,
            });
            changes.extend(retyped(pairing, Subject::Schema, &path, declared));
            compare_limits(pairing, &path, declared, changes);
        }
    }
    let given = given_structs(old);
    for pair in pasts.enums.pairs(&old.enums, &new.enums) {
        if let Some((path, was, now)) = both(pairing, pair, changes) {
            enums::compare(pairing, &path, was, now, &given, changes);
        }
    }
    // The named fields of an enum's value are compared with that value.
    let structs = pasts.structs.pairs(&old.structs, &new.structs).into_iter();
    for pair in structs.filter(|pair| pair.latest().inline_in.is_none()) {
        if let Some((path, was, now)) = both(pairing, pair, changes) {
            let owner = Owner {
                path: &path,
                is_built_by_code: given.contains(was.key.as_str()),
                is_saved: !now.rust.has_own_serde,
                cycles: [was.cycle, now.cycle],
            };
            fields::compare(pairing, &owner, &was.fields, &now.fields, changes);
        }
    }
    for pair in pasts.tables.pairs(&old.tables, &new.tables) {
        if let Some((path, was, now)) = both(pairing, pair, changes) {
            if was.is_open != now.is_open {
                let [was, now] = [was, now].map(|table| Shown::json(table.is_open.into()));
                let change = Change::changed(Subject::Schema, format!("{path}.open"), was, now);
                changes.push(change.breaking(Some(Break::Type)));
            }
            let owner = Owner {
                path: &path,
                is_built_by_code: false,
                is_saved: !now.rust.has_own_serde,
                cycles: [None; 2],
            };
            fields::compare(pairing, &owner, &was.fields, &now.fields, changes);
        }
    }
    // What else changes in a family shows in the entries that it makes.
    let [old_keys, new_keys] = [old, new].map(|pack| keys(&pack.families, |family| &family.key));
    for pair in Positions::by_key(&new_keys, &old_keys).pairs(&old.families, &new.families) {
        both(pairing, pair, changes);
    }
    for pair in pasts.consts.pairs(&old.consts, &new.consts) {
        if let Some((path, was, now)) = both(pairing, pair, changes) {
            let declared = [was, now].map(|constant| Declared {
                ty: &constant.ty,
                bounds: &constant.bounds,
                span: constant.span,
            });
            changes.extend(retyped(pairing, Subject::Const, &path, declared));
            let sides = (Some((&was.value, &was.ty)), Some((&now.value, &now.ty)));
            let first = changes.len();
            values::compare(pairing, Subject::Const, &path, (was.span, now.span), sides, changes);
            let moved =
                moved_inputs(pairing, Computed::constant(old, was), Computed::constant(new, now));
            for change in &mut changes[first..] {
                change.inputs = moved.iter().map(|(input, _)| input.clone()).collect();
            }
        }
    }
}

impl Definition for Alias {
    const KEYWORD: &str = "alias";
    const SUBJECT: Subject = Subject::Schema;

    fn key(&self) -> &str {
        &self.key
    }

    fn about(&self) -> &About {
        &self.about
    }

    fn show(&self, side: &Side) -> Shown {
        Shown::word(side.pack.type_text(&self.ty))
    }
}

impl Definition for Struct {
    const KEYWORD: &str = "struct";
    const SUBJECT: Subject = Subject::Schema;

    fn key(&self) -> &str {
        &self.key
    }

    fn about(&self) -> &About {
        &self.about
    }

    fn show(&self, side: &Side) -> Shown {
        show_fields(side.pack, &self.fields)
    }
}

impl Definition for Table {
    const KEYWORD: &str = "table";
    const SUBJECT: Subject = Subject::Schema;

    fn key(&self) -> &str {
        &self.key
    }

    fn about(&self) -> &About {
        &self.about
    }

    fn show(&self, side: &Side) -> Shown {
        let Shown { json, text } = show_fields(side.pack, &self.fields);
        Shown { json, text: format!("{text} ({})", counted(self.entries.len(), "entry")) }
    }
}

impl Definition for Family {
    const KEYWORD: &str = "family";
    const SUBJECT: Subject = Subject::Schema;

    fn key(&self) -> &str {
        &self.key
    }

    fn about(&self) -> &About {
        &self.about
    }

    fn show(&self, side: &Side) -> Shown {
        let names = keys(&self.names, |name| &name.key).join(" and ");
        Shown::word(format!("one {} for each {names}", side.pack[self.table].key))
    }

    fn is_in_rust(&self) -> bool {
        false
    }
}

impl Definition for Const {
    const KEYWORD: &str = "const";
    const SUBJECT: Subject = Subject::Const;

    fn key(&self) -> &str {
        &self.key
    }

    fn about(&self) -> &About {
        &self.about
    }

    fn show(&self, side: &Side) -> Shown {
        Shown::value(side, self.span, &self.value, &self.ty)
    }
}

fn show_fields(pack: &Model, fields: &Fields) -> Shown {
    let types =
        || fields.iter().map(|field| (field.key.clone(), Declared::field(field).text(pack)));
    let texts: Vec<_> = types().map(|(key, ty)| format!("{key}: {ty}")).collect();
    Shown { json: types().collect(), text: texts.join(", ") }
}

/// The keys of the structs that code has to build to call a rule.
fn given_structs(pack: &Model) -> HashSet<&str> {
    let params = pack
        .rules
        .iter()
        .filter(|rule| rule.visibility != Visibility::Private)
        .flat_map(|rule| &rule.locals[..rule.params.len()]);
    (params.flat_map(|param| types_in(pack, &param.ty)))
        .filter_map(
            |ty| if let Type::Struct(id) = ty { Some(pack[*id].key.as_str()) } else { None },
        )
        .collect()
}
