//! Random schemas, entries and constants.

use statblock_core::model::{
    About, Bounds, Const, Entry, Enum, EnumId, Field, Fields, Model, Struct, StructId, Table,
    TableId, Type, Variant,
};
use statblock_core::source::Span;

use super::families;
use super::seeded::{Names, Seeded};
use super::values::Origin;

const TYPE_NAMES: &str = "result self box vec some ok roller copy default iterator core string \
    type debug from_str weights pick rest sized clone err statblock std rounding picks";
const KEYS: &str = "match fn crate épée 火 2h_axe all key get index loop async gen v1_2 super new";
const FIELD_NAMES: &str = "type self fn name id key get index clone ref größe 2nd rng value mod";
const CONST_NAMES: &str = "pool choices table rows limit static const weights_1 keys n";

/// Whether a word may name both a key and a field, and so be ambiguous in a formula.
pub fn is_key_and_field(word: &str) -> bool {
    [KEYS, FIELD_NAMES].iter().all(|names| names.split_whitespace().any(|name| name == word))
}

/// Whether a field's name may also be a key or the name of a type.
pub fn is_field_and_other_name(field: &str) -> bool {
    [KEYS, TYPE_NAMES, CONST_NAMES]
        .iter()
        .any(|names| names.split_whitespace().any(|name| name == field))
}

/// A pack as it is meant to come out, without its rules.
pub struct Draft {
    pub pack: Model,
    pub seeded: Seeded,
    /// The enums, structs and tables that a type may use.
    pub declared: Vec<Type>,
    /// The enums and structs that may contain themselves.
    pub circular: Vec<Type>,
    /// The enums that mirror one of the game's.
    pub mirrored: Vec<EnumId>,
    /// The TOML of the families that make some of the entries.
    pub families: String,
    pub type_names: Names,
    keys: Names,
}

impl Draft {
    pub fn new(seed: u64) -> Self {
        let mut draft = Self {
            pack: Model::default(),
            seeded: Seeded(seed),
            declared: Vec::new(),
            circular: Vec::new(),
            mirrored: Vec::new(),
            families: String::new(),
            type_names: Names::new("t", TYPE_NAMES),
            keys: Names::new("k", KEYS),
        };
        draft.pack.name = format!("pack_{seed}");
        let (span, about) = (Span::default(), About::default);

        for key in draft.type_names.sorted(2, &mut draft.seeded) {
            let keys = draft.keys.sorted(draft.seeded.between(1, 4), &mut draft.seeded);
            let entries = keys.into_iter().map(|key| Entry {
                key,
                span,
                about: about(),
                was: Vec::new(),
                like: None,
                mixins: Vec::new(),
                family: None,
                values: Vec::new(),
                origins: Vec::new(),
            });
            let mut entries: Vec<Entry> = entries.collect();
            if draft.seeded.one_in(3) {
                families::add_members(&mut entries);
            }
            draft.declared.push(Type::Entry(TableId(draft.pack.tables.len())));
            draft.pack.tables.push(Table {
                rust: Default::default(),
                id_rust: Default::default(),
                rules: Vec::new(),
                is_open: false,
                key,
                span,
                about: about(),
                fields: Fields::default(),
                entries,
                index: Default::default(),
                templates: Vec::new(),
                template_spans: Vec::new(),
            });
        }
        draft.add_enums_and_structs();

        for table in 0..draft.pack.tables.len() {
            let mut fields = draft.fields(6);
            // Rows can take their weights from such a field.
            if fields.len() > 1 && draft.seeded.one_in(2) {
                fields.list[1] =
                    retyped(&fields[1], draft.seeded.pick(&[Type::Chance, Type::Rational]));
            }
            for entry in 0..draft.pack.tables[table].entries.len() {
                draft.pack.tables[table].entries[entry].values =
                    draft.record(&fields, Origin::Model, 3);
            }
            draft.pack.tables[table].fields = fields;
            let family = families::family(&mut draft, table);
            draft.families += &family;
        }
        for key in Names::new("c", CONST_NAMES).sorted(5, &mut draft.seeded) {
            let ty = draft.ty();
            let value = draft.value(&ty, &Bounds::NONE, Origin::Model, 3);
            draft.pack.consts.push(Const {
                key,
                span,
                about: about(),
                ty,
                value,
                value_span: span,
                bounds: Bounds::NONE,
            });
        }
        draft
    }

    /// Two plain enums, and then twice a struct and an enum with payloads.
    fn add_enums_and_structs(&mut self) {
        let struct_keys = self.type_names.sorted(2, &mut self.seeded);
        struct_keys.iter().for_each(|key| self.name_struct(key.clone(), None));
        for key in self.type_names.sorted(4, &mut self.seeded) {
            self.name_enum(key);
        }
        // The compiler numbers structs in order of key, so all are named before any is used.
        self.pack.structs.sort_by(|a, b| a.key.cmp(&b.key));
        self.declared.extend([0, 1].map(|id| Type::Enum(EnumId(id))));
        for (key, id) in struct_keys.iter().zip([2, 3].map(EnumId)) {
            self.fill_struct(self.pack.find_struct(key).unwrap(), id);
            self.fill_enum(id);
        }
    }

    fn name_struct(&mut self, key: String, inline_in: Option<EnumId>) {
        self.pack.structs.push(Struct {
            rust: Default::default(),
            key,
            span: Span::default(),
            about: About::default(),
            fields: Fields::default(),
            inline_in,
            cycle: None,
        });
    }

    /// Adds an enum whose values have no payloads yet, and a struct for each that is to have named fields.
    fn name_enum(&mut self, key: String) {
        let (id, span) = (EnumId(self.pack.enums.len()), Span::default());
        let is_plain = id.0 < 2;
        let count = match is_plain {
            // Sets of more than 64 members take more than one word.
            true if self.seeded.one_in(12) => 70,
            true => self.seeded.between(1, 4),
            false => self.seeded.between(2, 4),
        };
        let mut variants = Vec::new();
        for _ in 0..count {
            let value = self.keys.next(&mut self.seeded);
            if !is_plain && self.seeded.one_in(3) {
                self.name_struct(format!("{key}.{value}"), Some(id));
            }
            variants.push(Variant {
                number: None,
                key: value,
                span,
                about: About::default(),
                was: Vec::new(),
                payload: None,
                bounds: Bounds::NONE,
            });
        }
        self.pack.enums.push(Enum {
            rust: Default::default(),
            key,
            span,
            about: About::default(),
            variants,
            index: Default::default(),
            cycle: None,
        });
        self.mirrored.extend((is_plain && self.seeded.one_in(3)).then_some(id));
    }

    /// Gives a struct its fields. The first may hold the struct itself, or the enum that comes `next`.
    fn fill_struct(&mut self, id: StructId, next: EnumId) {
        let (own, mut fields) = (Type::Struct(id), self.fields(4));
        let circular = match self.seeded.below(8) {
            0 => Some(Type::List(Box::new(own.clone()))),
            1 => Some(own.optional()),
            2 | 3 => Some(Type::Enum(next).optional()),
            _ => None,
        };
        if let Some(ty) = circular {
            self.circular.extend([own.clone(), ty.innermost().clone()]);
            fields.list[0] = retyped(&fields[0], ty);
        }
        self.pack.structs[id.0].fields = fields;
        self.declared.push(own);
    }

    /// Gives most values of an enum a payload. That of any but the first may hold the enum itself.
    fn fill_enum(&mut self, id: EnumId) {
        let own = Type::Enum(id);
        for position in 0..self.pack[id].variants.len() {
            let key = format!("{}.{}", self.pack[id].key, self.pack[id].variants[position].key);
            let circular =
                (position > 0 && self.seeded.one_in(4)).then(|| match self.seeded.below(6) {
                    0 => Type::Tuple(vec![self.required_ty(0), own.clone()]),
                    1 => Type::Array(Box::new(own.clone()), 2),
                    2 => Type::List(Box::new(own.clone())),
                    _ => own.clone(),
                });
            self.circular.extend(circular.is_some().then(|| own.clone()));
            let (payload, bounds) = match (self.pack.find_struct(&key), circular) {
                (Some(record), circular) => {
                    let mut fields = self.fields(3);
                    if let Some(ty) = circular {
                        let ty = if self.seeded.one_in(3) { ty.optional() } else { ty };
                        fields.list[0] = retyped(&fields[0], ty);
                    }
                    self.pack.structs[record.0].fields = fields;
                    (Type::Struct(record), Bounds::NONE)
                }
                (None, Some(ty)) => (ty, Bounds::NONE),
                (None, None) if self.seeded.one_in(3) => continue,
                (None, None) => {
                    let ty =
                        if self.seeded.one_in(3) { self.tuple_ty(1) } else { self.required_ty(1) };
                    let bounds = self.bounds_by_alias(&ty);
                    (ty, bounds)
                }
            };
            let variant = &mut self.pack.enums[id.0].variants[position];
            (variant.payload, variant.bounds) = (Some(payload), bounds);
        }
        self.declared.push(own);
    }

    fn fields(&mut self, most: usize) -> Fields {
        let mut names = Names::new("f", FIELD_NAMES);
        let list = (0..self.seeded.between(1, most)).map(|_| {
            let ty = self.ty();
            let bounds = self.bounds(&ty);
            // A value that is written as a table would be merged with its default.
            let is_table = matches!(ty, Type::Map(..) | Type::Struct(_) | Type::Enum(EnumId(2..)));
            let has_default = !ty.is_option() && !is_table && self.seeded.one_in(4);
            let default = match has_default {
                true => Some(self.value(&ty, &bounds, Origin::Model, 1)),
                false => ty.empty().filter(|_| ty.is_option() || bounds.min_len.is_none()),
            };
            Field {
                rust: None,
                key: names.next(&mut self.seeded),
                span: Span::default(),
                about: About::default(),
                ty,
                bounds,
                default,
                default_span: has_default.then(Span::default),
                unique: false,
                formula: None,
                was: Vec::new(),
            }
        });
        Fields { list: list.collect(), index: Default::default() }
    }
}

/// `field` with another type, and with no bounds and no default of its own.
fn retyped(field: &Field, ty: Type) -> Field {
    Field { default: ty.empty(), default_span: None, ty, bounds: Bounds::NONE, ..field.clone() }
}
