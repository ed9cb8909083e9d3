//! What the language expects at a path, by the compiler's table of keys.

use statblock_core::model::{Family, Model, RuleField, RuleId, TableId, Type};
use statblock_core::name::canonical;
use statblock_syntax::keys::{self, Holds, Key, Keys, Wanted};
use statblock_syntax::outline::Step;

use super::types::{edit_keys, element_type, field_type, part_type};

/// A kind of definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// One that stands under a top-level key of the language, and has these keys.
    Declared(&'static Keys),
    Entries(TableId),
}

/// What goes somewhere. A type is `None` where it can't be made out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expects {
    /// Something unknown.
    Anything,
    /// The top-level keys.
    Top,
    /// The names of definitions.
    Names(Section),
    /// The fields and the other keys of an entry.
    Entry(TableId),
    /// What the table of keys says, which needs no type to be understood.
    Holds(Holds),
    /// A plain value, or an edit of one.
    Value(Type),
    /// A value in which every string is an expression.
    Expression(Option<Type>),
    /// An expression that sees the fields of its entry.
    Formula(Option<Type>),
}

/// The definition that a place is in.
#[derive(Clone, Debug)]
pub struct Definition {
    pub section: Section,
    pub key: String,
    /// The length of its path.
    pub depth: usize,
}

/// The rule that a place is in, which may be a field's.
#[derive(Clone, Debug)]
pub struct InRule {
    /// The length of the path of its body.
    pub depth: usize,
    pub returns: Option<Type>,
    /// The rule as it was last analysed, if what is written here may lean on a base or a parent.
    pub inherited: Option<RuleId>,
    /// The length of the path of the table that lists its `given`, unless it is an entry's body.
    pub given_depth: Option<usize>,
}

/// A path, understood.
#[derive(Clone, Debug)]
pub struct Place {
    pub expects: Expects,
    pub is_patch: bool,
    pub definition: Option<Definition>,
    /// The named fields of an enum's value, if this is in their declaration.
    named_fields: Option<Type>,
    /// The table whose entry this is in, be that a family's `entry`.
    pub table: Option<TableId>,
    pub rule: Option<InRule>,
    /// The length of the path of the row or check that it is in.
    pub row: Option<usize>,
}

/// The text under a key of the table at a path.
pub type Sibling<'a> = &'a dyn Fn(&[Step], &str) -> Option<&'a str>;

impl Place {
    /// The place of the table at `path`.
    pub fn of_table<'a>(model: &'a Model, path: &[Step], sibling: Sibling<'a>) -> Self {
        Walk::along(model, path, sibling).place
    }

    /// The place of the string or other scalar at `path`, which may be short for a table.
    pub fn of_scalar<'a>(model: &'a Model, path: &[Step], sibling: Sibling<'a>) -> Self {
        let mut walk = Walk::along(model, path, sibling);
        if let Expects::Holds(Holds::Table(Keys { shorthand: Some(key), .. })) = walk.place.expects
        {
            walk.place.expects = walk.under(path, key);
        }
        walk.place
    }

    /// The table or struct whose entry or declaration this is in.
    pub fn record(&self, model: &Model) -> Option<Type> {
        let declared = || {
            let is_record = |keys: &Keys| keys.get("fields").is_some();
            match self.definition.as_ref()? {
                Definition { section: Section::Declared(keys), key, .. } if is_record(keys) => {
                    model.read_type(key)
                }
                _ => None,
            }
        };
        self.table.map(Type::Entry).or_else(|| self.named_fields.clone()).or_else(declared)
    }

    /// The entry whose definition or patch this is in, as it was last analysed.
    pub fn entry(&self, model: &Model) -> Option<usize> {
        let Definition { section: Section::Entries(table), key, .. } = self.definition.as_ref()?
        else {
            return None;
        };
        model[*table].index.get(key)
    }

    /// The family whose definition or patch this is in, as it was last analysed.
    pub fn family<'m>(&self, model: &'m Model) -> Option<&'m Family> {
        let own = self.definition.as_ref().filter(|_| self.is_in(&keys::FAMILY))?;
        Some(&model[model.find_family(&own.key)?])
    }

    /// Whether it is in a definition that has `keys`.
    pub fn is_in(&self, keys: &'static Keys) -> bool {
        self.definition.as_ref().is_some_and(|own| own.section == Section::Declared(keys))
    }

    /// The keys of the language that may stand here.
    pub fn keys(&self) -> impl Iterator<Item = &'static Key> {
        let inherits = self.is_patch || self.table.is_some();
        let keys = match &self.expects {
            Expects::Top => Some(&keys::FILE),
            Expects::Entry(_) => Some(&keys::ENTRY),
            Expects::Holds(Holds::Table(keys)) => Some(*keys),
            Expects::Holds(Holds::EditableList(_)) if inherits => Some(&keys::NAMED_LIST_EDIT),
            Expects::Value(ty) => edit_keys(ty),
            _ => None,
        };
        keys.into_iter().flat_map(|keys| keys.allowed(self.is_patch))
    }
}

/// A place in the making.
struct Walk<'a> {
    model: &'a Model,
    sibling: Sibling<'a>,
    place: Place,
}

impl<'a> Walk<'a> {
    fn along(model: &'a Model, path: &[Step], sibling: Sibling<'a>) -> Self {
        let (definition, named_fields, table, rule, row) = Default::default();
        let place = Place {
            expects: Expects::Top,
            is_patch: false,
            definition,
            named_fields,
            table,
            rule,
            row,
        };
        let mut walk = Self { model, sibling, place };
        for (depth, step) in path.iter().enumerate() {
            walk.place.expects = match step {
                Step::Key(key) => walk.under(&path[..depth], key),
                Step::Index(position) => walk.at(&path[..depth], *position),
            };
            if let Expects::Holds(Holds::Table(keys)) = walk.place.expects
                && keys.all().any(|key| key.holds == Holds::Source || key.name == "on")
            {
                walk.place.row = Some(depth + 1);
            }
        }
        walk
    }

    /// What stands under `key` of the table at `path`.
    fn under(&mut self, path: &[Step], key: &str) -> Expects {
        let model = self.model;
        match self.place.expects.clone() {
            Expects::Top => self.section(key),
            Expects::Names(section) => self.definition(section, key, path),
            Expects::Entry(table) => match keys::ENTRY.get(key) {
                Some(key) => self.holding(key.holds, path),
                None if let Some(field) = model.find_rule_field(&Type::Entry(table), key) => {
                    self.own_body(field, path)
                }
                None => value(field_type(model, &Type::Entry(table), key)),
            },
            Expects::Holds(Holds::Table(keys)) => match keys.get(key) {
                Some(key) if *keys == keys::ENUM_VALUE => {
                    self.place.named_fields = self.named_fields(path);
                    self.holding(key.holds, path)
                }
                Some(key) => self.holding(key.holds, path),
                None if *keys == keys::BODY => {
                    Expects::Expression(self.returns().and_then(|ty| part_type(model, &ty, key)))
                }
                None => Expects::Anything,
            },
            Expects::Holds(Holds::Named(each)) => self.holding(*each, path),
            Expects::Holds(Holds::EditableList(each)) if key == "remove" => {
                let is_of_values = *each == Holds::Table(&keys::ENUM_VALUE);
                let own = self.place.definition.as_ref().filter(|_| is_of_values);
                value(own.and_then(|own| model.read_type(&own.key)))
            }
            list @ Expects::Holds(Holds::EditableList(_)) => list,
            Expects::Value(ty) => match edit_keys(&ty).and_then(|keys| keys.get(key)) {
                Some(Key { holds: Holds::Value, .. }) => Expects::Value(ty),
                Some(key) => self.holding(key.holds, path),
                None => value(part_type(model, &ty, key)),
            },
            Expects::Expression(ty) => {
                Expects::Expression(ty.and_then(|ty| part_type(model, &ty, key)))
            }
            Expects::Anything | Expects::Holds(_) | Expects::Formula(_) => Expects::Anything,
        }
    }

    /// What stands at `position` of the array at `path`.
    fn at(&mut self, path: &[Step], position: usize) -> Expects {
        let element = |ty: Type| element_type(&ty, position).unwrap_or(ty);
        match self.place.expects.clone() {
            Expects::Holds(Holds::EditableList(each)) => self.holding(*each, path),
            Expects::Holds(Holds::Table(keys)) if *keys == keys::BODY => {
                Expects::Expression(self.returns().map(element))
            }
            Expects::Holds(Holds::Source) => Expects::Expression(None),
            Expects::Value(ty) => Expects::Value(element(ty)),
            Expects::Expression(ty) => Expects::Expression(ty.map(element)),
            same => same,
        }
    }

    /// A pack's own table wins over a section of the same name, which `builtin::` then reaches.
    fn section(&mut self, key: &str) -> Expects {
        if let Some(table) = self.model.find_table(key) {
            return Expects::Names(Section::Entries(table));
        }
        match keys::FILE.get(key.strip_prefix("builtin::").unwrap_or(key)).map(|key| key.holds) {
            Some(Holds::Patches) => {
                self.place.is_patch = true;
                Expects::Top
            }
            Some(Holds::Named(Holds::Table(keys))) => Expects::Names(Section::Declared(keys)),
            holds => holds.map_or(Expects::Anything, Expects::Holds),
        }
    }

    fn definition(&mut self, section: Section, key: &str, above: &[Step]) -> Expects {
        let path = [above, &[Step::Key(key.to_owned())]].concat();
        self.place.definition =
            Some(Definition { section, key: key.to_owned(), depth: path.len() });
        match section {
            Section::Entries(table) => self.entry(table),
            Section::Declared(keys) => {
                if *keys == keys::RULE {
                    self.enter_rule(&path, path.len(), self.model.find_rule(key));
                }
                Expects::Holds(Holds::Table(keys))
            }
        }
    }

    /// Notes a rule whose signature is at `path`, and the path of whose body is `depth` long.
    fn enter_rule(&mut self, path: &[Step], depth: usize, known: Option<RuleId>) {
        let known_type = || Some(self.model[known?].returns.clone());
        let returns = self.written_type(path, "returns").or_else(known_type);
        let inherited = known.filter(|_| self.place.is_patch);
        self.place.rule = Some(InRule { depth, returns, inherited, given_depth: Some(path.len()) });
    }

    /// What the entry at `path` gives for a field that has `returns`.
    fn own_body(&mut self, field: &RuleField, path: &[Step]) -> Expects {
        let (model, own) = (self.model, self.place.entry(self.model));
        let parent = own.zip(self.place.table).and_then(|(own, table)| {
            model[table].index.get(model[table].entries[own].like.as_ref()?)
        });
        // A body loses its `let`s while it has a fault, and then those of the parent must do.
        let mut bodies = [own, parent].into_iter().filter_map(|entry| field.bodies.get(entry?));
        let body = bodies.clone().find(|body| !model[**body].lets.is_empty()).or(bodies.next());
        self.place.rule = Some(InRule {
            depth: path.len() + 1,
            returns: Some(self.model[field.rule].returns.clone()),
            inherited: Some(*body.unwrap_or(&field.rule)),
            given_depth: None,
        });
        Expects::Holds(Holds::Table(&keys::BODY))
    }

    /// The rule of the field that is declared or patched at `path`, as it was last analysed.
    fn declared_rule(&self, path: &[Step]) -> Option<RuleId> {
        let record = self.place.record(self.model)?;
        Some(self.model.find_rule_field(&record, path.last()?.key()?)?.rule)
    }

    fn entry(&mut self, table: TableId) -> Expects {
        self.place.table = Some(table);
        Expects::Entry(table)
    }

    /// What a key of the table at `path` expects, if the table of keys says that it `holds` this.
    fn holding(&mut self, holds: Holds, path: &[Step]) -> Expects {
        match holds {
            Holds::List(each) | Holds::OneOrMany(each) => self.holding(*each, path),
            Holds::Bool => Expects::Value(Type::Bool),
            Holds::Number => Expects::Value(Type::Rational),
            Holds::Length => Expects::Value(Type::INT),
            Holds::Value
                if (self.sibling)(path, "returns").is_some()
                    || (self.sibling)(path, "type").is_none()
                        && self.declared_rule(path).is_some() =>
            {
                self.enter_rule(path, path.len() + 1, self.declared_rule(path));
                Expects::Holds(Holds::Table(&keys::BODY))
            }
            Holds::Value => value(self.declared_type(path)),
            Holds::Formula => Expects::Formula(self.declared_type(path)),
            Holds::Expression(wanted) => Expects::Expression(self.wanted_type(wanted, path)),
            Holds::Entry => match self.written_type(path, "table") {
                Some(Type::Entry(table)) => self.entry(table),
                _ => match self.place.family(self.model) {
                    Some(family) => self.entry(family.table),
                    None => Expects::Anything,
                },
            },
            other => Expects::Holds(other),
        }
    }

    fn wanted_type(&self, wanted: Wanted, path: &[Step]) -> Option<Type> {
        let element = || self.returns()?.element().cloned();
        match wanted {
            Wanted::Any => None,
            Wanted::Bool => Some(Type::Bool),
            Wanted::Integer => Some(Type::INT),
            Wanted::Chance => Some(Type::Chance),
            Wanted::Declared => self.declared_type(path),
            Wanted::Element => element(),
            Wanted::Drawn if self.has_pick(path) => element(),
            Wanted::Drawn | Wanted::Result => self.returns(),
        }
    }

    /// The struct that holds the named fields of the enum's value at `path`.
    fn named_fields(&self, path: &[Step]) -> Option<Type> {
        let own = self.model.read_type(&self.place.definition.as_ref()?.key)?;
        part_type(self.model, &own, &canonical((self.sibling)(path, "name")?))
    }

    fn returns(&self) -> Option<Type> {
        self.place.rule.as_ref()?.returns.clone()
    }

    fn has_pick(&self, path: &[Step]) -> bool {
        let known = self.place.rule.as_ref().and_then(|rule| rule.inherited);
        let written = |rule: &InRule| (self.sibling)(path.get(..rule.depth)?, "pick");
        known.is_some_and(|rule| self.model[rule].pick.is_some())
            || self.place.rule.as_ref().and_then(written).is_some()
    }

    fn written_type(&self, path: &[Step], key: &str) -> Option<Type> {
        self.model.read_type((self.sibling)(path, key)?)
    }

    /// The type of the field, constant or parameter at `path`. A patch may leave it to its base.
    fn declared_type(&self, path: &[Step]) -> Option<Type> {
        let model = self.model;
        let in_name = || model.read_type((self.sibling)(path, "name")?.split_once(':')?.1);
        let inherited = || {
            let key = path.last()?.key()?;
            match self.place.record(model) {
                Some(record) => field_type(model, &record, key),
                None => Some(model[model.find_const(key)?].ty.clone()),
            }
        };
        self.written_type(path, "type").or_else(in_name).or_else(inherited)
    }
}

fn value(ty: Option<Type>) -> Expects {
    ty.map_or(Expects::Anything, Expects::Value)
}
