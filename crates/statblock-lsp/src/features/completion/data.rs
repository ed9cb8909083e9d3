//! Keys, plain values and types.

use std::collections::BTreeSet;

use lsp_types::CompletionItemKind as Kind;
use statblock_core::model::{Assets, Field, Model, QueryName, Type};
use statblock_core::name::canonical;
use statblock_syntax::keys::{self, Holds, Key};
use statblock_syntax::outline::Role;

use super::{Candidate, Rank, members};
use crate::sections::declared;
use crate::syntax::cursor::Cursor;
use crate::syntax::place::{Expects, Place, Section};
use crate::syntax::scope::Scope;
use crate::syntax::types::{part_type, rule_fields, stands_alone};

/// The keys of the table that the cursor is in, but for those that it has.
pub fn keys<'m>(model: &'m Model, cursor: &Cursor, place: &Place) -> Vec<Candidate<'m>> {
    let mut all = match &place.expects {
        Expects::Top => model
            .tables
            .iter()
            .map(|table| Candidate::new(&table.key, Kind::Class, "table").about(&table.about))
            .collect(),
        Expects::Names(section)
            if place.is_patch
                || matches!(section, Section::Declared(keys) if keys.get("fields").is_some()) =>
        {
            definitions(model, *section)
        }
        Expects::Entry(table) => parts(model, &Type::Entry(*table), true),
        Expects::Holds(Holds::Named(_)) if place.is_patch => {
            place.record(model).map_or_else(Vec::new, |record| parts(model, &record, true))
        }
        Expects::Holds(Holds::Table(keys)) if **keys == keys::BODY => {
            let returns = place.rule.as_ref().and_then(|rule| rule.returns.as_ref());
            returns.map_or_else(Vec::new, |returns| parts(model, returns, false))
        }
        Expects::Value(ty) | Expects::Expression(Some(ty)) => parts(model, ty, false),
        _ => Vec::new(),
    };
    all.extend(place.keys().map(|key| Candidate {
        doc: Some(key.doc),
        ..Candidate::new(key.name, Kind::Keyword, "").ranked(Rank::Remote)
    }));
    let present = cursor.keys(cursor.owner());
    all.retain(|offer| !present.contains(&*offer.label));
    let takes_value = !matches!(place.expects, Expects::Top | Expects::Names(_));
    if takes_value && cursor.item.role == Role::Key && !cursor.is_followed() {
        all.iter_mut().for_each(|offer| offer.suffix = " = ");
    }
    all
}

/// The keys of a table that is a value of type `ty`. An entry is a table only where it is defined.
pub fn parts<'m>(model: &'m Model, ty: &Type, is_definition: bool) -> Vec<Candidate<'m>> {
    match ty.required() {
        Type::Entry(_) if !is_definition => Vec::new(),
        Type::Map(key, _) => members(model, key).into_iter().map(|member| member.0).collect(),
        Type::Enum(_) => members(model, ty)
            .into_iter()
            .filter(|member| member.1.is_some())
            .map(|member| member.0)
            .collect(),
        record => (model.field_list(record).iter().filter(|field| !field.is_computed()))
            .map(|field| {
                Candidate::field(model, field).ranked(if field.is_required() {
                    Rank::Needed
                } else {
                    Rank::Fitting
                })
            })
            .chain(
                rule_fields(model, record)
                    .iter()
                    .map(|field| Candidate::rule(model, &field.key, &model[field.rule])),
            )
            .collect(),
    }
}

pub fn definitions(model: &Model, section: Section) -> Vec<Candidate<'_>> {
    match section {
        Section::Declared(keys) => {
            let kinds = [
                (&keys::ALIAS, Kind::TypeParameter),
                (&keys::ENUM, Kind::Enum),
                (&keys::STRUCT, Kind::Struct),
                (&keys::CONST, Kind::Constant),
                (&keys::RULE, Kind::Function),
                (&keys::CHECK, Kind::Event),
            ];
            let kind =
                kinds.iter().find(|(own, _)| *own == keys).map_or(Kind::Class, |(_, kind)| *kind);
            let is_its_key =
                |key: &&Key| matches!(key.holds, Holds::Named(Holds::Table(own)) if *own == keys);
            let detail = keys::FILE.all().find(is_its_key).map_or("", |key| key.name);
            let named = declared(model, keys).into_iter();
            named.map(|(key, about)| Candidate::new(key, kind, detail).about(about)).collect()
        }
        Section::Entries(table) => {
            let templates = model[table]
                .templates
                .iter()
                .map(|key| Candidate::new(key, Kind::Interface, "template"));
            templates
                .chain(members(model, &Type::Entry(table)).into_iter().map(|member| member.0))
                .collect()
        }
    }
}

/// What a string that is no expression may hold.
pub fn values<'m>(model: &'m Model, cursor: &Cursor, place: &Place) -> Vec<Candidate<'m>> {
    let before = cursor.before();
    match &place.expects {
        Expects::Value(Type::Bool) if cursor.item.is_quoted => Vec::new(),
        Expects::Value(ty) if *ty.required() == Type::Path => {
            let assets = declared_field(model, cursor, place)
                .and_then(|field| field.bounds.assets.as_deref());
            let paths: BTreeSet<&str> = assets.into_iter().flat_map(Assets::paths).collect();
            paths.into_iter().map(|path| Candidate::new(path, Kind::File, "")).collect()
        }
        Expects::Holds(Holds::Assignment) => {
            let names = Scope::at(model, cursor, place).names.into_iter();
            let assignment = |name: QueryName| Candidate {
                suffix: " = ",
                ..Candidate::new(name.key, Kind::Variable, model.type_text(&name.ty))
            };
            let named = || model.find_rule(&place.definition.as_ref()?.key);
            let known = place.rule.as_ref().and_then(|rule| rule.inherited).or_else(named);
            let names = names.skip(known.map_or(0, |rule| model[rule].params.len()));
            names.filter(|name| name.key != "self").map(assignment).collect()
        }
        Expects::Value(ty) => {
            let all = members(model, ty).into_iter();
            all.filter(|(_, payload)| stands_alone(model, *payload))
                .map(|(value, _)| value)
                .collect()
        }
        Expects::Holds(Holds::Parent) if let Some(table) = place.table => {
            let mut all = definitions(model, Section::Entries(table));
            all.retain(|parent| {
                place.definition.as_ref().is_none_or(|own| own.key != parent.label)
            });
            all
        }
        Expects::Holds(Holds::FieldPath) if let Some(table) = place.table => {
            let mut steps =
                before.rsplit_once('.').into_iter().flat_map(|(path, _)| path.split('.'));
            let ty = steps
                .try_fold(Type::Entry(table), |ty, key| part_type(model, &ty, &canonical(key)));
            ty.map_or_else(Vec::new, |ty| parts(model, &ty, !before.contains('.')))
        }
        Expects::Holds(Holds::Choice(words)) => {
            words.iter().map(|word| Candidate::new(*word, Kind::Keyword, "")).collect()
        }
        Expects::Holds(Holds::TableName) => definitions(model, Section::Declared(&keys::TABLE)),
        Expects::Holds(Holds::Type) => types(model),
        Expects::Holds(Holds::Declaration | Holds::Binding) if before.contains(':') => types(model),
        _ => Vec::new(),
    }
}

/// The innermost field of an entry that the cursor is in.
fn declared_field<'m>(model: &'m Model, cursor: &Cursor, place: &Place) -> Option<&'m Field> {
    let (mut owner, mut field) = (Type::Entry(place.table?), None);
    for key in
        cursor.item.path[place.definition.as_ref()?.depth..].iter().filter_map(|step| step.key())
    {
        if let Some(found) = model.field_list(&owner).iter().find(|own| own.key == key) {
            (owner, field) = (found.ty.innermost().clone(), Some(found));
        }
    }
    field
}

fn types(model: &Model) -> Vec<Candidate<'_>> {
    let mut all: Vec<_> = [&keys::ALIAS, &keys::TABLE, &keys::ENUM, &keys::STRUCT]
        .into_iter()
        .flat_map(|keys| definitions(model, Section::Declared(keys)))
        .collect();
    all.extend(
        Type::BUILT_IN.map(|(name, _)| Candidate::new(name, Kind::TypeParameter, "built in")),
    );
    let generic =
        [("option", "option<T>"), ("list", "list<T>"), ("set", "set<T>"), ("map", "map<K, V>")];
    all.extend(generic.map(|(name, usage)| Candidate {
        suffix: "<",
        ..Candidate::new(name, Kind::TypeParameter, usage)
    }));
    all
}
