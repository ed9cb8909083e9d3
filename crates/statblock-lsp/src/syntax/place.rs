//! What the language expects at a path.

use statblock_core::model::{Model, TableId, Type};
use statblock_core::name::canonical;

use super::keys::{self, Key};
use super::outline::Step;

/// A kind of definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Enum,
    Struct,
    Table,
    Const,
    Rule,
    Check,
    Entries(TableId),
}

/// The key that a rule's rows are under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Match,
    First,
    OneOf,
    AllOf,
}

/// What goes somewhere. A type is `None` where it can't be made out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expects {
    /// Prose, a new name, or something unknown.
    Anything,
    Top,
    Manifest,
    /// The names of definitions.
    Names(Section),
    /// A definition.
    Definition(Section),
    Variants,
    Variant,
    Fields,
    Field,
    Param,
    Repeat,
    Rows(Body),
    Row(Body),
    /// An entry or template to start from.
    Parent(TableId),
    /// A dotted path of fields.
    FieldPath(TableId),
    Type,
    /// `name: type`.
    Declaration,
    /// `name = expression`, perhaps with a type.
    Binding,
    /// A plain value, or an edit of one.
    Value(Type),
    /// A value in which every string is an expression.
    Expression(Option<Type>),
    /// An expression that sees the fields of its entry.
    Formula(Option<Type>),
    /// One of some words of the language.
    Choice(&'static [&'static str]),
    /// What `from` takes.
    Source,
    Pattern,
}

/// A path, understood.
#[derive(Clone, Debug)]
pub struct Place {
    pub expects: Expects,
    pub is_patch: bool,
    /// The definition that it is in: its kind, its key and the length of its path.
    pub definition: Option<(Section, String, usize)>,
    /// The length of the path of the row or parameter that it is in.
    pub part: Option<usize>,
}

/// The text under a key of the table at a path.
pub type Sibling<'a> = &'a dyn Fn(&[Step], &str) -> Option<&'a str>;

impl Place {
    pub fn of<'a>(model: &Model, path: &[Step], sibling: Sibling<'a>) -> Self {
        let mut place =
            Self { expects: Expects::Top, is_patch: false, definition: None, part: None };
        for (depth, step) in path.iter().enumerate() {
            let was_part = matches!(place.expects, Expects::Row(_) | Expects::Param);
            place.expects = match step {
                Step::Key(key) => place.under(model, &path[..depth], key, sibling),
                Step::Index(_) => element(place.expects),
            };
            if !was_part && matches!(place.expects, Expects::Row(_) | Expects::Param) {
                place.part = Some(depth + 1);
            }
        }
        place
    }

    /// The table or struct whose entry or declaration this is in.
    pub fn record(&self, model: &Model) -> Option<Type> {
        match self.definition.as_ref()? {
            (Section::Entries(table), ..) => Some(Type::Entry(*table)),
            (Section::Table | Section::Struct, key, _) => named_type(model, key),
            _ => None,
        }
    }

    fn under<'a>(
        &mut self,
        model: &Model,
        path: &[Step],
        key: &str,
        sibling: Sibling<'a>,
    ) -> Expects {
        use Expects::{
            Anything, Binding, Declaration, Definition, Expression, Field, FieldPath, Fields,
            Formula, Manifest, Names, Param, Parent, Pattern, Repeat, Row, Rows, Source, Top,
            Value, Variant, Variants,
        };
        let written = |path: &[Step], key: &str| named_type(model, sibling(path, key)?);
        let value = |ty: Option<Type>| ty.map_or(Anything, Value);
        let (name, depth) = self.definition.as_ref().map_or(("", 0), |it| (&it.1, it.2));
        let returns = || {
            written(&path[..depth], "returns")
                .or_else(|| Some(model[model.find_rule(name)?].returns.clone()))
        };
        let is_picked = || {
            model.find_rule(name).is_some_and(|rule| model[rule].pick.is_some())
                || sibling(&path[..depth], "pick").is_some()
        };
        let (truth, integer) = (Type::Bool, Type::INT);
        match (self.expects.clone(), key) {
            (Top, "pack") => Manifest,
            (Top, "patch") => {
                self.is_patch = true;
                Top
            }
            (Top, _) => section(model, key).map_or(Anything, Names),
            (Names(section), _) => {
                self.definition = Some((section, key.to_owned(), path.len() + 1));
                Definition(section)
            }
            (Definition(_) | Field, "remove" | "abstract")
            | (Field, "unique")
            | (Definition(Section::Rule), "private" | "hidden") => Value(truth),
            (Field, "value") => Formula(written(path, "type")),
            (Param, "usual") => Expression(
                written(path, "type")
                    .or_else(|| named_type(model, sibling(path, "name")?.split_once(':')?.1)),
            ),
            (Definition(Section::Rule), "repeat") => Repeat,
            (Repeat, "step") => Binding,
            (Repeat, "until") => Expression(Some(truth)),
            (Repeat, "at_most") | (Definition(Section::Rule), "pick") => Expression(Some(integer)),
            (Definition(Section::Check), "mean") => Expression(None),
            (Definition(Section::Enum), "values") | (Variants, "add" | "prepend") => Variants,
            (Variants, "remove") => value(named_type(model, name).map(list)),
            (Variant | Param, "name") => Declaration,
            (Definition(Section::Struct | Section::Table), "fields") => Fields,
            (Fields, _) => Field,
            (Field | Param | Definition(Section::Const), "type")
            | (Definition(Section::Rule), "returns") => Expects::Type,
            (Field, "default") => value(
                written(path, "type")
                    .or_else(|| field_type(model, &self.record(model)?, path.last()?.key()?)),
            ),
            (Definition(Section::Const), "value") => value(
                written(path, "type").or_else(|| Some(model[model.find_const(name)?].ty.clone())),
            ),
            (Definition(Section::Entries(table)), "like") => Parent(table),
            (Definition(Section::Entries(table)), "unset") => FieldPath(table),
            (Definition(Section::Entries(table)), _) => {
                value(field_type(model, &Type::Entry(table), key))
            }
            (Definition(Section::Rule), "given") => Param,
            (Definition(Section::Rule), "let") => Binding,
            (Definition(Section::Rule), "value") => Expression(returns()),
            (Definition(Section::Rule), "match") => Expression(None),
            (Definition(Section::Rule), "rows") => Rows(Body::Match),
            (Definition(Section::Rule), "first") => Rows(Body::First),
            (Definition(Section::Rule), "one_of") => Rows(Body::OneOf),
            (Definition(Section::Rule), "all_of") => Rows(Body::AllOf),
            (Rows(body), "add" | "prepend") => Rows(body),
            (Row(_), "on") => Pattern,
            (Row(_) | Definition(Section::Check), "from") => Source,
            (Row(_), "when") | (Definition(Section::Check), "when" | "require" | "odds") => {
                Expression(Some(truth))
            }
            (Row(_), "chance") => Expression(Some(Type::Chance)),
            (Row(_), "weight" | "times") => Expression(Some(integer)),
            (Row(Body::AllOf), "then") => {
                Expression(returns().and_then(|ty| ty.element().cloned()))
            }
            (Row(Body::OneOf), "then") if is_picked() => {
                Expression(returns().and_then(|ty| ty.element().cloned()))
            }
            (Row(_), "then") => Expression(returns()),
            (Value(ty), "add" | "prepend" | "remove") if ty.required().element().is_some() => {
                Value(ty)
            }
            (Value(ty), "add" | "times")
                if ty.required().is_number() || *ty.required() == Type::Dice =>
            {
                Value(if key == "add" { ty } else { Type::Rational })
            }
            (Value(ty), "round") if ty.required().is_number() => {
                Expects::Choice(&["nearest", "down", "up"])
            }
            (Definition(Section::Check), "level") => Expects::Choice(&["error", "warning"]),
            (Field | Param | Definition(Section::Const), "min" | "max" | "min_len" | "max_len") => {
                Value(integer)
            }
            (Value(ty), _) => value(part_type(model, &ty, key)),
            (Expression(ty), _) => Expression(ty.and_then(|ty| part_type(model, &ty, key))),
            _ => Anything,
        }
    }

    /// The keys of the language that may stand here.
    pub fn keys(&self) -> Vec<Key> {
        use Expects::{
            Definition, Field, Manifest, Param, Row, Rows, Top, Value, Variant, Variants,
        };
        let is_of_table = matches!(self.definition, Some((Section::Table, ..)));
        let only = |holds: bool, keys: &'static [Key]| if holds { keys } else { &[] };
        let patch = only(self.is_patch, keys::PATCH);
        let groups: &[&[Key]] = match &self.expects {
            Top if self.is_patch => &[&keys::TOP[1..keys::TOP.len() - 1]],
            Top => &[keys::TOP],
            Manifest => &[keys::MANIFEST, keys::ABOUT],
            Definition(Section::Enum) => &[keys::ENUM, keys::ABOUT, keys::RUST],
            Definition(Section::Struct) => &[keys::RECORD, keys::ABOUT, keys::RUST],
            Definition(Section::Table) => {
                &[keys::RECORD, keys::TABLE, keys::ABOUT, keys::RUST, keys::RUST_ID]
            }
            Definition(Section::Const) => {
                &[keys::BOUNDED, keys::CONST, keys::ASSET, keys::ABOUT, patch]
            }
            Definition(Section::Rule) => &[keys::RULE, keys::ABOUT, patch],
            Definition(Section::Check) => &[keys::CHECK, keys::ABOUT, patch],
            Definition(Section::Entries(_)) => {
                &[keys::ENTRY, only(!self.is_patch, keys::OWN_ENTRY), keys::ABOUT, patch]
            }
            Variant => &[keys::VARIANT, keys::ABOUT],
            Field => &[
                keys::BOUNDED,
                keys::FIELD,
                keys::ASSET,
                only(is_of_table, keys::TABLE_FIELD),
                keys::ABOUT,
                patch,
            ],
            Expects::Repeat => &[keys::REPEAT],
            Param => &[keys::PARAM, keys::BOUNDED, keys::ABOUT],
            Row(Body::Match) => &[keys::MATCH_ROW, keys::ROW, keys::ABOUT],
            Row(Body::First) => &[keys::CHOSEN_ROW, keys::ROW, keys::ABOUT],
            Row(Body::OneOf) => &[keys::ONE_OF_ROW, keys::CHOSEN_ROW, keys::ROW, keys::ABOUT],
            Row(Body::AllOf) => &[keys::ALL_OF_ROW, keys::CHOSEN_ROW, keys::ROW, keys::ABOUT],
            Variants | Rows(_) if self.is_patch => &[keys::SET_EDIT, keys::LIST_EDIT],
            Value(ty) => match ty.required() {
                Type::Dice => &[keys::ADD],
                Type::Int(_) => &[keys::ADD, keys::TIMES, keys::ROUND],
                ty if ty.is_number() => &[keys::ADD, keys::TIMES],
                Type::Set(_) => &[keys::SET_EDIT],
                Type::List(_) => &[keys::SET_EDIT, keys::LIST_EDIT],
                _ => &[],
            },
            _ => &[],
        };
        groups.concat()
    }
}

fn list(element: Type) -> Type {
    Type::List(Box::new(element))
}

fn section(model: &Model, key: &str) -> Option<Section> {
    Some(match key {
        "enum" => Section::Enum,
        "struct" => Section::Struct,
        "table" => Section::Table,
        "const" => Section::Const,
        "rule" => Section::Rule,
        "check" => Section::Check,
        _ => Section::Entries(model.find_table(key)?),
    })
}

/// What an array holds where `array` is expected.
fn element(array: Expects) -> Expects {
    let inner = |ty: Type| ty.required().element().cloned().unwrap_or(ty);
    match array {
        Expects::Variants => Expects::Variant,
        Expects::Rows(body) => Expects::Row(body),
        Expects::Value(ty) => Expects::Value(inner(ty)),
        Expects::Expression(ty) => Expects::Expression(ty.map(inner)),
        Expects::Source => Expects::Expression(None),
        same => same,
    }
}

pub fn field_type(model: &Model, owner: &Type, key: &str) -> Option<Type> {
    let fields = model.fields(owner)?;
    Some(fields[fields.index.get(key)?].ty.clone())
}

/// The type of a struct's field, a map's value or an enum value's payload.
pub fn part_type(model: &Model, whole: &Type, key: &str) -> Option<Type> {
    match whole.required() {
        Type::Map(_, value) => Some((**value).clone()),
        Type::Enum(id) => model[*id].variants[model[*id].index.get(key)?].payload.clone(),
        other => field_type(model, other, key),
    }
}

/// The type that a text names. The model can't tell of one that was typed since it was made.
pub fn named_type(model: &Model, text: &str) -> Option<Type> {
    fn read(model: &Model, text: &str, depth: usize) -> Option<Type> {
        let inner = |text| Some(Box::new(read(model, text, depth.checked_sub(1)?)?));
        if let Some((name, rest)) = text.split_once('<') {
            let rest = rest.trim_end().strip_suffix('>')?;
            return Some(match &*canonical(name) {
                "option" => Type::Option(inner(rest)?),
                "list" => Type::List(inner(rest)?),
                "set" => Type::Set(inner(rest)?),
                "map" => rest
                    .split_once(',')
                    .and_then(|(key, value)| Some(Type::Map(inner(key)?, inner(value)?)))?,
                _ => return None,
            });
        }
        let key = canonical(text);
        (model.find_table(&key).map(Type::Entry))
            .or_else(|| model.find_enum(&key).map(Type::Enum))
            .or_else(|| model.find_struct(&key).map(Type::Struct))
            .or_else(|| Type::BUILT_IN.into_iter().find(|it| it.0 == key).map(|it| it.1))
    }
    read(model, text, statblock_core::limits::VALUE_NESTING.max)
}
