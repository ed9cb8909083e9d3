//! The identifiers of a pack's definitions, and those that the emitter makes up around them.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Mode;
use super::live_names::LiveNames;
use super::nesting::Nesting;
use super::syntax::{ident, lex};
use super::taken::Taken;

use statblock_core::model::{
    AliasId, Collection, ConstId, EnumId, Fields, FloatType, Pack, RuleId, RulePart, StructId,
    TableId, Type,
};
use statblock_core::name::ident::{id_type, pascal, screaming, snake};

/// A declared enum, struct or table.
pub(super) struct Declared {
    /// The type that a value of it has: for a table, the id.
    pub name: Ident,
    /// The type that holds the fields: for a table, the entry.
    pub record: Ident,
    /// The variants, or ids.
    pub members: Vec<Ident>,
    pub fields: Vec<Ident>,
    /// The types of its sets, and of the maps that it is the key of, if the pack has any.
    pub set: Option<Ident>,
    pub map: Option<Ident>,
    pub holds_floats: bool,
    /// Whether it [nests](super::nesting) too deeply to be in a `static`.
    pub is_deep: bool,
}

impl Declared {
    /// The keyword of the items that hold a table's entries.
    pub(super) fn storage(&self) -> &'static str {
        if self.is_deep { "const" } else { "static" }
    }
}

/// Whether a reference in a type says `'static`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lifetime {
    Static,
    Elided,
}

/// The types of the run-time crate that generated code imports, unless the pack uses their names.
pub(super) const IMPORTS: [&str; 7] =
    ["Chance", "Dice", "List", "Rational", "Roller", "StrMap", "Term"];

/// A pack, with the Rust name of everything in it.
pub(super) struct Names<'a> {
    pub pack: &'a Pack,
    enums: Vec<Declared>,
    structs: Vec<Declared>,
    tables: Vec<Declared>,
    aliases: Vec<Ident>,
    consts: Vec<Ident>,
    rules: Vec<Ident>,
    list_aliases: Vec<Option<Ident>>,
    pub types: Taken,
    /// The constants and functions.
    pub values: Taken,
    /// What live mode adds, if it is on.
    pub live: Option<LiveNames>,
    /// For each rule, whether this module has a function for it.
    pub is_emitted: Vec<bool>,
    /// Whether any type is saved by the user's own impls.
    pub has_own_serde: bool,
}

fn declared<'a>(
    name: String,
    key: &str,
    members: impl Iterator<Item = &'a String>,
    fields: &Fields,
) -> Declared {
    Declared {
        name: ident(&name),
        record: ident(&pascal(key)),
        members: members.map(|key| ident(&pascal(key))).collect::<Vec<_>>(),
        fields: fields.iter().map(|field| ident(&snake(&field.key))).collect::<Vec<_>>(),
        set: None,
        map: None,
        holds_floats: false,
        is_deep: false,
    }
}

/// The function of each rule. That of a dispatcher is a method of the id.
fn rule_names(pack: &Pack, values: &mut Taken) -> Vec<Ident> {
    let mut names = vec![String::new(); pack.written_rules().len()];
    // The names that the author chose come first, so that they are never numbered.
    let bodies = (0..).map(RuleId).zip(pack.written_rules()).filter(|(_, rule)| rule.is_body());
    for (id, rule) in pack.callable_rules().chain(bodies) {
        names[id.0] = match (&rule.owner, pack.rule_field(id)) {
            (Some(owner), Some(field)) => match (&pack[owner.table].key, &owner.part) {
                (_, RulePart::Dispatcher) => snake(&field.key),
                (table, RulePart::Default) => {
                    values.claim(&snake(&format!("default_{table}_{}", field.key)))
                }
                (table, RulePart::BodyOf(holder)) => {
                    values.claim(&snake(&format!("{table}_{holder}_{}", field.key)))
                }
            },
            _ => values.claim(&snake(&rule.key)),
        };
    }
    names.iter().map(|name| ident(name)).collect()
}

/// The structs, and then the tables.
fn records(pack: &Pack) -> impl Iterator<Item = Type> {
    let structs = (0..pack.structs.len()).map(|id| Type::Struct(StructId(id)));
    structs.chain((0..pack.tables.len()).map(|id| Type::Entry(TableId(id))))
}

impl<'a> Names<'a> {
    pub(super) fn new(pack: &'a Pack, mode: Mode) -> Self {
        let enums = (pack.enums.iter())
            .map(|def| {
                declared(
                    pascal(&def.key),
                    &def.key,
                    def.variants.iter().map(|v| &v.key),
                    &Fields::default(),
                )
            })
            .collect::<Vec<_>>();
        let structs = (pack.structs.iter())
            .map(|def| {
                // Named fields have no type of their own, so they take their enum's name and claim none.
                let key = def.inline_in.map_or(&def.key, |id| &pack[id].key);
                declared(pascal(key), key, [].into_iter(), &def.fields)
            })
            .collect::<Vec<_>>();
        let tables = (pack.tables.iter())
            .map(|def| {
                declared(
                    id_type(&def.key),
                    &def.key,
                    def.entries.iter().map(|e| &e.key),
                    &def.fields,
                )
            })
            .collect::<Vec<_>>();
        let all = enums.iter().chain(&structs).chain(&tables);
        let aliases: Vec<Ident> =
            pack.aliases.iter().map(|alias| ident(&pascal(&alias.key))).collect();
        let types = Taken::of(
            all.flat_map(|declared| [&declared.name, &declared.record])
                .chain(&aliases)
                .map(Ident::to_string),
        );
        let mut values = Taken::default();
        let mut rules = rule_names(pack, &mut values);
        let consts = pack
            .consts
            .iter()
            .map(|def| ident(&values.claim(&screaming(&def.key))))
            .collect::<Vec<_>>();
        let live = (mode == Mode::Live).then(|| LiveNames::claim(pack, &mut rules, &mut values));
        let list_aliases = Vec::new();
        let is_emitted = pack.emitted_rules().into_iter().zip(&pack.rules);
        let is_emitted = is_emitted
            .map(|(can, rule)| can && !rule.is_copy() && pack.used_pack(rule.span).is_none())
            .collect();
        let options =
            pack.enums.iter().map(|def| &def.rust).chain(pack.structs.iter().map(|def| &def.rust));
        let has_own_serde = pack.all_fields().any(|field| field.rust.is_some())
            || options
                .chain(pack.tables.iter().map(|def| &def.rust))
                .any(|options| options.has_own_serde);
        let mut names = Self {
            pack,
            enums,
            structs,
            tables,
            aliases,
            consts,
            rules,
            list_aliases,
            types,
            values,
            live,
            is_emitted,
            has_own_serde,
        };
        names.name_collections();
        names.find_floats();
        names.find_deep_types();
        names
    }

    fn name_collections(&mut self) {
        let pack = self.pack;
        for collection in pack.collections(&|_| true) {
            let name = Some(ident(&self.types.claim(&collection.name(pack))));
            match &collection {
                Collection::Set(member) => self.declared_mut(member).set = name,
                Collection::Map(key) => self.declared_mut(key).map = name,
            }
        }
        self.list_aliases = vec![None; pack.written_rules().len()];
        for (id, rule) in pack.callable_rules().filter(|(_, rule)| rule.capacity().is_some()) {
            self.list_aliases[id.0] = Some(self.claim_type(&rule.key.replace('.', "_"), "list"));
        }
    }

    fn claim_type(&mut self, key: &str, kind: &str) -> Ident {
        ident(&self.types.claim(&pascal(&format!("{key}_{kind}"))))
    }

    /// Marks the types that hold a float or a type of the user's at any depth, and so aren't `Eq` or `Hash`.
    fn find_floats(&mut self) {
        let pack = self.pack;
        let mut holders = HashMap::<&Type, Vec<Type>>::new();
        for record in records(pack) {
            for field in pack.field_list(&record) {
                let ty =
                    if field.rust.is_some() { &Type::Float(FloatType::F64) } else { &field.ty };
                for held in ty.written() {
                    holders.entry(held).or_default().push(record.clone());
                }
            }
        }
        for (id, def) in (0..).map(EnumId).zip(&pack.enums) {
            for payload in
                def.variants.iter().flat_map(|variant| &variant.payload).flat_map(Type::written)
            {
                holders.entry(payload).or_default().push(Type::Enum(id));
            }
        }
        let mut found = vec![Type::Float(FloatType::F32), Type::Float(FloatType::F64)];
        while let Some(ty) = found.pop() {
            for holder in holders.remove(&ty).unwrap_or_default() {
                self.declared_mut(&holder).holds_floats = true;
                // An id holds nothing of its entry.
                if !matches!(holder, Type::Entry(_)) {
                    found.push(holder);
                }
            }
        }
    }

    fn find_deep_types(&mut self) {
        let enums = (0..self.enums.len()).map(|id| Type::Enum(EnumId(id)));
        let all: Vec<Type> = enums.chain(records(self.pack)).collect();
        let nesting = Nesting::new(self.pack, &all);
        all.iter().for_each(|ty| self.declared_mut(ty).is_deep = nesting.is_deep(ty));
    }

    pub(super) fn declared(&self, ty: &Type) -> &Declared {
        match ty {
            Type::Enum(id) => &self.enums[id.0],
            Type::Struct(id) => &self.structs[id.0],
            Type::Entry(id) => &self.tables[id.0],
            _ => unreachable!("{ty:?} is not declared"),
        }
    }

    fn declared_mut(&mut self, ty: &Type) -> &mut Declared {
        match ty {
            Type::Enum(id) => &mut self.enums[id.0],
            Type::Struct(id) => &mut self.structs[id.0],
            Type::Entry(id) => &mut self.tables[id.0],
            _ => unreachable!("{ty:?} is not declared"),
        }
    }

    pub(super) fn alias(&self, id: AliasId) -> &Ident {
        &self.aliases[id.0]
    }

    pub(super) fn constant(&self, id: ConstId) -> &Ident {
        &self.consts[id.0]
    }

    /// Whether `ty` is the id of an open table.
    pub(super) fn is_open(&self, ty: &Type) -> bool {
        matches!(*ty, Type::Entry(table) if self.pack[table].is_open)
    }

    /// The method that gives an id's compiled entry.
    pub(super) fn getter(&self) -> Ident {
        ident(if self.live.is_some() { "compiled" } else { "get" })
    }

    /// The function of a rule as it is compiled.
    pub(super) fn rule(&self, id: RuleId) -> &Ident {
        &self.rules[self.pack.original(id).0]
    }

    /// The rule that has the signature of `id`: the dispatcher, for any part of a field.
    pub(super) fn signed(&self, id: RuleId) -> RuleId {
        self.pack.rule_field(id).map_or(id, |field| field.rule)
    }

    /// The name of the list type that a rule returns, if it returns one.
    pub(super) fn list_alias(&self, id: RuleId) -> Option<&Ident> {
        self.list_aliases[self.signed(id).0].as_ref()
    }

    /// The path to one of [`IMPORTS`].
    pub(super) fn import_path(&self, name: &str) -> String {
        if self.types.has(name) { format!("statblock::{name}") } else { name.to_owned() }
    }

    pub(super) fn import(&self, name: &str) -> TokenStream {
        lex(&self.import_path(name))
    }

    pub(super) fn collection(&self, collection: &Collection) -> &Ident {
        let declared = self.declared(collection.key());
        let name = if let Collection::Set(_) = collection { &declared.set } else { &declared.map };
        name.as_ref().expect("every collection in use is named")
    }

    /// The path to a set or map type.
    pub(super) fn collection_path(&self, ty: &Type) -> String {
        let name = match ty {
            Type::Set(member) => &self.declared(member).set,
            Type::Map(key, _) if **key == Type::Str => return self.import_path("StrMap"),
            Type::Map(key, _) if let Type::Int(_) = **key => {
                return format!("statblock::{}Map", self.pack.type_text(key).to_uppercase());
            }
            Type::Map(key, _) => &self.declared(key).map,
            _ => unreachable!("{ty:?} is no set or map"),
        };
        name.as_ref().expect("every collection in use is named").to_string()
    }

    pub(super) fn option(&self, inner: TokenStream) -> TokenStream {
        if self.types.has("Option") {
            quote!(core::option::Option<#inner>)
        } else {
            quote!(Option<#inner>)
        }
    }
}
