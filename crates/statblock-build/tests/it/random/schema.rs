//! Random schemas, entries and constants.

use std::sync::Arc;

use statblock_core::model::{
    About, Bounds, Chance, Const, Dice, Entry, Enum, EnumId, Field, Fields, Float, FloatType,
    IntType, Interval, Model, Rational, Struct, StructId, Table, TableId, Type, Value, Variant,
};
use statblock_core::source::Span;

use super::seeded::{Names, Seeded};

const TYPE_NAMES: &str = "result self box vec some ok roller copy default iterator core string \
    type debug from_str weights pick rest sized clone err statblock std rounding picks";
const KEYS: &str = "match fn crate épée 火 2h_axe all key get index loop async gen v1_2 super new";
const FIELD_NAMES: &str = "type self fn name id key get index clone ref größe 2nd rng value mod";
const CONST_NAMES: &str = "pool choices table rows limit static const weights_1 keys n";

/// Whether a word may name both a key and a field, and so be ambiguous in a formula.
pub fn is_key_and_field(word: &str) -> bool {
    [KEYS, FIELD_NAMES].iter().all(|names| names.split_whitespace().any(|name| name == word))
}

const TEXTS: &[&str] =
    &["", "a", "b", "it's", "\"q\" \\", "two\nlines", "*/ {x} ]]", "é火", "\u{202e}x"];
const CHARS: &[char] = &['a', 'Z', '\'', '\\', '"', '\n', '火', '\u{10ffff}'];
const DICE: &[&str] = &[
    "0d0",
    "1",
    "2",
    "-3",
    "1d2",
    "d3",
    "2d2",
    "1d2+1",
    "2d3-4",
    "1d2-1d3",
    "3d1",
    "1d2+1d2+1",
    "3d2kh2",
    "2d3kl1-1d2",
];
#[expect(clippy::approx_constant, reason = "generated code must not draw this lint")]
const FLOATS: &[f64] = &[0.0, 0.1, 0.5, 1.0, -1.5, 2.0, 3.14, 16_777_216.0, -1e30, 1e-30];
const RATIONALS: &[(i64, i64)] =
    &[(0, 1), (1, 1), (3, 2), (-1, 3), (23, 20), (-7, 1), (i64::MAX, 2), (1, i64::MAX)];
const CHANCES: &[(i128, i128)] =
    &[(0, 1), (1, 1), (1, 2), (1, 3), (2, 3), (1, 8), (7, 100), (1, i64::MAX as i128)];

/// Whether values keep the bounds of their fields, as those in a pack must and arguments needn't.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Model,
    Caller,
}

/// A pack as it is meant to come out, without its rules.
pub struct Draft {
    pub pack: Model,
    pub seeded: Seeded,
    /// The enums, structs and tables that a type may use.
    declared: Vec<Type>,
    keys: Names,
}

impl Draft {
    pub fn new(seed: u64) -> Self {
        let keys = Names::new("k", KEYS);
        let mut draft =
            Self { pack: Model::default(), seeded: Seeded(seed), declared: Vec::new(), keys };
        draft.pack.name = format!("pack_{seed}");
        let (span, about) = (Span::default(), About::default);
        let mut names = Names::new("t", TYPE_NAMES);

        for key in names.sorted(2, &mut draft.seeded) {
            let keys = draft.keys.sorted(draft.seeded.between(1, 4), &mut draft.seeded);
            let entries = keys.into_iter().map(|key| Entry {
                mixins: Vec::new(),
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
            draft.declared.push(Type::Entry(TableId(draft.pack.tables.len())));
            draft.pack.tables.push(Table {
                rust: Default::default(),
                id_rust: Default::default(),
                is_open: false,
                key,
                span,
                about: about(),
                fields: Fields::default(),
                entries: entries.collect(),
                index: Default::default(),
                templates: Vec::new(),
                template_spans: Vec::new(),
            });
        }
        let mut structs = names.sorted(2, &mut draft.seeded).into_iter();
        for (position, key) in names.sorted(4, &mut draft.seeded).into_iter().enumerate() {
            let has_payloads = position >= 2;
            if has_payloads {
                draft.add_struct(structs.next().unwrap());
            }
            draft.add_enum(key, has_payloads);
        }

        for table in 0..draft.pack.tables.len() {
            let fields = draft.fields(6);
            for entry in 0..draft.pack.tables[table].entries.len() {
                draft.pack.tables[table].entries[entry].values =
                    draft.record(&fields, Origin::Model, 3);
            }
            draft.pack.tables[table].fields = fields;
        }
        for key in Names::new("c", CONST_NAMES).sorted(5, &mut draft.seeded) {
            let ty = draft.ty();
            let value = draft.value(&ty, &Bounds::NONE, Origin::Model, 3);
            draft.pack.consts.push(Const {
                bounds: Default::default(),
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

    fn add_enum(&mut self, key: String, has_payloads: bool) {
        let (span, about) = (Span::default(), About::default);
        // Sets of more than 64 members take more than one word.
        let count =
            if !has_payloads && self.seeded.one_in(12) { 70 } else { self.seeded.between(1, 4) };
        let variants = (0..count).map(|_| Variant {
            number: None,
            key: self.keys.next(&mut self.seeded),
            span,
            about: about(),
            was: Vec::new(),
            payload: (has_payloads && !self.seeded.one_in(3)).then(|| self.required_ty(1)),
        });
        let variants = variants.collect();
        self.declared.push(Type::Enum(EnumId(self.pack.enums.len())));
        self.pack.enums.push(Enum {
            rust: Default::default(),
            key,
            span,
            about: about(),
            variants,
            index: Default::default(),
        });
    }

    fn add_struct(&mut self, key: String) {
        let own = Type::Struct(StructId(self.pack.structs.len()));
        let mut fields = self.fields(4);
        if self.seeded.one_in(6) {
            let ty = Type::List(Box::new(own.clone()));
            fields.list[0] =
                Field { default: ty.empty(), ty, bounds: Bounds::NONE, ..fields[0].clone() };
        }
        self.declared.push(own);
        self.pack.structs.push(Struct {
            rust: Default::default(),
            key,
            span: Span::default(),
            about: About::default(),
            fields,
        });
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

    pub fn ty(&mut self) -> Type {
        let ty = self.required_ty(2);
        if self.seeded.one_in(5) { ty.optional() } else { ty }
    }

    /// A type that is not an option.
    pub fn required_ty(&mut self, depth: usize) -> Type {
        match self.seeded.below(if depth == 0 { 10 } else { 14 }) {
            0..=2 => self.seeded.pick(&Type::BUILT_IN[1..9]).1,
            3..=5 => self.seeded.pick(&Type::BUILT_IN[..16]).1,
            6..=9 => self.seeded.pick(&self.declared),
            10 | 11 => Type::List(Box::new(self.required_ty(depth - 1))),
            12 => Type::Set(Box::new(self.key_ty())),
            _ => {
                let key = if self.seeded.one_in(3) { Type::Str } else { self.key_ty() };
                Type::Map(Box::new(key), Box::new(self.required_ty(depth - 1)))
            }
        }
    }

    /// A table or a plain enum, which are declared first.
    fn key_ty(&mut self) -> Type {
        self.seeded.pick(&self.declared[..4])
    }

    pub fn bounds(&mut self, ty: &Type) -> Bounds {
        let mut bounds = Bounds::NONE;
        let mut ends = match ty.innermost() {
            Type::Int(int) => [(); 2].map(|()| Some(Value::Int(self.int(int.range())))),
            Type::Float(_) => [-1.5, 2.0].map(|end| Float::new(end).map(Value::Float)),
            Type::Rational => [(-1, 2), (5, 2)]
                .map(|(top, bottom)| Some(Value::Rational(Rational::new(top, bottom)))),
            Type::Dice => [self.seeded.pick(&[-2, 0, 1]), 4].map(|end| Some(Value::Int(end))),
            _ => [None, None],
        };
        ends.sort();
        let [min, max] = ends.map(|end| end.filter(|_| self.seeded.one_in(2)));
        (bounds.min, bounds.max) = (min, max);
        if let Type::List(_) = ty.required() {
            bounds.min_len = self.seeded.one_in(5).then_some(1);
            bounds.max_len = self.seeded.one_in(2).then(|| self.seeded.between(1, 3));
        }
        bounds
    }

    /// An integer that is small, or else near an end of `range`.
    pub fn int(&mut self, range: Interval) -> i128 {
        let near = match self.seeded.below(8) {
            0 => range.min + self.seeded.below(2) as i128,
            1 => range.max - self.seeded.below(2) as i128,
            2 => -(self.seeded.below(5) as i128),
            3 => self.seeded.below(300) as i128,
            _ => self.seeded.below(7) as i128,
        };
        near.clamp(range.min, range.max)
    }

    pub fn record(&mut self, fields: &[Field], origin: Origin, depth: usize) -> Vec<Value> {
        let value = |field: &Field| match &field.default {
            Some(default) if self.seeded.one_in(4) => default.clone(),
            _ => self.value(&field.ty, &field.bounds, origin, depth),
        };
        fields.iter().map(value).collect()
    }

    pub fn value(&mut self, ty: &Type, bounds: &Bounds, origin: Origin, depth: usize) -> Value {
        let bounds = if origin == Origin::Caller { &Bounds::NONE } else { bounds };
        let several = |draft: &mut Self, ty: &Type, bounds: &Bounds| -> Vec<Value> {
            let most = if depth == 0 { 0 } else { bounds.max_len.unwrap_or(4) };
            let count = draft.seeded.between(0, most).max(bounds.min_len.unwrap_or(0));
            let (bounds, depth) = (bounds.of_elements(), depth.saturating_sub(1));
            (0..count).map(|_| draft.value(ty, &bounds, origin, depth)).collect()
        };
        let distinct = |mut values: Vec<Value>| {
            values.sort();
            values.dedup();
            values
        };
        match ty {
            Type::Bool => Value::Bool(self.seeded.one_in(2)),
            Type::Int(int) => Value::Int(self.int(bounds.narrow(int.range()))),
            Type::Float(float) => {
                let number = self.seeded.pick(FLOATS);
                let number =
                    if *float == FloatType::F32 { f64::from(number as f32) } else { number };
                let value = Value::Float(Float::new(number).unwrap());
                let value = bounds.min.clone().into_iter().fold(value, Value::max);
                bounds.max.clone().into_iter().fold(value, Value::min)
            }
            Type::Char => Value::Char(self.seeded.pick(CHARS)),
            Type::Str => Value::Str(self.seeded.pick(TEXTS).into()),
            Type::Dice => loop {
                let dice: Dice = self.seeded.pick(DICE).parse().unwrap();
                if bounds
                    .narrow(IntType::I32.range())
                    .covers(statblock_core::model::Interval::of_dice(&dice))
                {
                    break Value::Dice(dice);
                }
            },
            Type::Rational => {
                let (top, bottom) = self.seeded.pick(RATIONALS);
                let value = Value::Rational(Rational::new(top, bottom));
                let value = bounds.min.clone().into_iter().fold(value, Value::max);
                bounds.max.clone().into_iter().fold(value, Value::min)
            }
            Type::Chance => {
                let (top, bottom) = self.seeded.pick(CHANCES);
                Value::Chance(Chance::ratio(top, bottom))
            }
            Type::Enum(id) => {
                let position = self.seeded.below(self.pack[*id].variants.len());
                let payload = self.pack[*id].variants[position].payload.clone();
                let payload = payload.map(|ty| self.value(&ty, &Bounds::NONE, origin, depth));
                Value::Variant(position, payload.map(Arc::new))
            }
            Type::Struct(id) => {
                let fields = self.pack[*id].fields.clone();
                Value::Struct(self.record(&fields, origin, depth).into())
            }
            Type::Entry(id) => Value::Entry(self.seeded.below(self.pack[*id].entries.len())),
            Type::Option(_) if self.seeded.one_in(3) => Value::None,
            Type::Option(inner) => self.value(inner, bounds, origin, depth),
            Type::List(element) => Value::List(several(self, element, bounds).into()),
            Type::Set(member) => Value::Set(distinct(several(self, member, &Bounds::NONE)).into()),
            Type::Map(key, ty) => {
                let keys = distinct(several(self, key, &Bounds::NONE)).into_iter();
                Value::Map(
                    keys.map(|key| (key, self.value(ty, bounds, origin, depth - 1))).collect(),
                )
            }
            Type::Text | Type::Path => unreachable!("these have tests of their own"),
            Type::Tuple(_) => unreachable!("nothing is declared as a tuple"),
        }
    }
}
