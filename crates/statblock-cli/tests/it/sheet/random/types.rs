//! Random serde types, and values of them both as Rust and as a pack should hold them.

use fastrand::Rng;
use serde_json::{Map, Value as Json, json};

#[rustfmt::skip]
const SCALARS: &[(&str, &[&str])] = &[
    ("bool", &["true", "false"]),
    ("u8", &["0", "255"]),
    ("i32", &["-2147483648", "7"]),
    ("u64", &["18446744073709551615", "1"]),
    ("f32", &["0.1", "-2.0", "1e20"]),
    ("f64", &["0.30000000000000004", "5.0"]),
    ("char", &["'='", "'7'", "'火'"]),
    ("String", &["\"\"", "\"no\"", "\"007\"", "\"null\"", "\" a|b \"", "\"=1\"", "\"a\\nb: c\"", "\"None\"", "\"1.5\""]),
];
/// The positions of the scalars that may be the keys of a map.
const KEYS: [usize; 3] = [1, 2, 7];
const FIELDS: [&str; 4] = ["hit_points", "size", "max_mana_cost", "speed"];
/// Each variant's name in Rust, and its key.
const VARIANTS: [(&str, &str); 4] =
    [("FireBolt", "fire_bolt"), ("Heal", "heal"), ("None", "none"), ("Number", "number")];
#[rustfmt::skip]
const RULES: [&str; 8] =
    ["lowercase", "UPPERCASE", "PascalCase", "camelCase", "snake_case", "SCREAMING_SNAKE_CASE", "kebab-case", "SCREAMING-KEBAB-CASE"];
const DERIVE: &str = "#[derive(Serialize, Deserialize, PartialEq)]";

#[derive(Clone)]
pub enum Type {
    Scalar(usize),
    Option(Box<Type>),
    Box(Box<Type>),
    Vec(Box<Type>),
    /// A set of the first so many variants of the plain enum with this name.
    Set(String, usize),
    Map(usize, Box<Type>),
    Tuple(Vec<Type>),
    Array(Box<Type>, usize),
    Struct(String, Fields),
    Enum(String, Vec<Fields>),
}

#[derive(Clone)]
pub enum Fields {
    Unit,
    Positional(Vec<Type>),
    /// The one named field of a struct that serde sees through.
    Transparent(Box<Type>),
    Named(Vec<Field>),
}

#[derive(Clone)]
pub struct Field {
    name: String,
    ty: Type,
    role: Role,
}

#[derive(Clone)]
enum Role {
    Plain,
    Skipped,
    Flattened,
    /// It is never written, and so always has this value.
    Defaulted(Value),
}

/// An expression, and what the generated code should save for its value.
#[derive(Clone)]
pub struct Value {
    pub rust: String,
    pub saved: Json,
}

impl Type {
    pub fn text(&self) -> String {
        match self {
            Self::Scalar(kind) => SCALARS[*kind].0.to_owned(),
            Self::Option(inner) => format!("Option<{}>", inner.text()),
            Self::Box(inner) => format!("Box<{}>", inner.text()),
            Self::Vec(inner) => format!("Vec<{}>", inner.text()),
            Self::Set(name, _) => format!("BTreeSet<{name}>"),
            Self::Map(key, value) => format!("BTreeMap<{}, {}>", SCALARS[*key].0, value.text()),
            Self::Tuple(parts) => format!("({})", joined(parts.iter().map(Self::text))),
            Self::Array(element, length) => format!("[{}; {length}]", element.text()),
            Self::Struct(name, _) | Self::Enum(name, _) => name.clone(),
        }
    }

    /// Whether it is an option once the boxes and newtypes around it are gone.
    fn is_option(&self) -> bool {
        match self {
            Self::Option(_) => true,
            Self::Box(inner) | Self::Struct(_, Fields::Transparent(inner)) => inner.is_option(),
            Self::Struct(_, Fields::Positional(parts)) => parts.len() == 1 && parts[0].is_option(),
            _ => false,
        }
    }
}

fn joined(texts: impl Iterator<Item = String>) -> String {
    texts.collect::<Vec<_>>().join(", ")
}

pub struct Generator {
    rng: Rng,
    /// The items so far.
    pub declarations: String,
    names: usize,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), declarations: String::new(), names: 0 }
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn rule(&mut self, key: &str) -> String {
        let rule = RULES[self.rng.usize(..RULES.len())];
        if self.rng.bool() { format!("#[serde({key} = {rule:?})]") } else { String::new() }
    }

    /// A struct with named fields, whose names all start with `prefix`.
    pub fn record(&mut self, prefix: &str, depth: usize) -> Type {
        let (fields, body) = self.named(prefix, depth, true);
        let (name, rule) = (self.name("Record"), self.rule("rename_all"));
        self.declarations += &format!("{DERIVE} {rule} struct {name} {body}\n");
        Type::Struct(name, fields)
    }

    fn named(&mut self, prefix: &str, depth: usize, may_flatten: bool) -> (Fields, String) {
        let (mut fields, mut lines) = (Vec::new(), Vec::new());
        for (at, name) in FIELDS.iter().take(self.rng.usize(1..=FIELDS.len())).enumerate() {
            let name = format!("{prefix}{name}");
            let mut ty = self.ty(depth);
            let (role, attribute) = match self.rng.u8(..10) {
                0 if at > 0 => {
                    ty = Type::Scalar(1);
                    (Role::Skipped, "skip".to_owned())
                }
                1 if may_flatten && depth > 0 => {
                    ty = self.record(&format!("{name}_"), depth - 1);
                    (Role::Flattened, "flatten".to_owned())
                }
                2 | 3 => {
                    ty = self.ty(depth.min(1));
                    let (value, function) = (self.value(&ty), self.name("default"));
                    self.declarations +=
                        &format!("fn {function}() -> {} {{ {} }}\n", ty.text(), value.rust);
                    let is_simple = !value.rust.contains("BTree");
                    (
                        Role::Defaulted(value),
                        format!(
                            "default = {function:?}{}",
                            if is_simple { ", skip_serializing" } else { "" }
                        ),
                    )
                }
                4 => (Role::Plain, format!("rename = \"{name} (old)\"")),
                5 => (
                    Role::Plain,
                    format!("rename(serialize = \"was_{name}\"), alias = \"was_{name}\""),
                ),
                _ => (Role::Plain, String::new()),
            };
            lines.push(format!("#[serde({attribute})] {name}: {}", ty.text()));
            fields.push(Field { name, ty, role });
        }
        (Fields::Named(fields), format!("{{ {} }}", lines.join(", ")))
    }

    fn positional(&mut self, depth: usize) -> (Fields, String) {
        let parts: Vec<Type> = (0..self.rng.u8(1..=2)).map(|_| self.ty(depth)).collect();
        let body = format!("({})", joined(parts.iter().map(Type::text)));
        (Fields::Positional(parts), body)
    }

    fn enumeration(&mut self, depth: usize) -> Type {
        let tagging =
            ["", "tag = \"type\"", "tag = \"t\", content = \"c\"", "untagged"][self.rng.usize(..4)];
        let (mut variants, mut lines) = (Vec::new(), Vec::new());
        for (name, key) in VARIANTS.iter().take(self.rng.usize(1..=VARIANTS.len())) {
            let (fields, body) = match self.rng.u8(..3) {
                0 => (Fields::Unit, String::new()),
                1 if tagging.contains("type") => {
                    let record = self.record("", depth);
                    (Fields::Positional(vec![record.clone()]), format!("({})", record.text()))
                }
                1 => self.positional(depth),
                _ => self.named(&format!("{key}_"), depth, false),
            };
            lines.push(format!("{name}{body}"));
            variants.push(fields);
        }
        let (name, rules) =
            (self.name("Choice"), self.rule("rename_all") + &self.rule("rename_all_fields"));
        self.declarations += &format!(
            "{DERIVE} #[serde({tagging})] {rules} enum {name} {{ {} }}\n",
            lines.join(", ")
        );
        Type::Enum(name, variants)
    }

    fn ty(&mut self, depth: usize) -> Type {
        let Some(depth) = depth.checked_sub(1) else {
            return Type::Scalar(self.rng.usize(..SCALARS.len()));
        };
        match self.rng.u8(..16) {
            0 | 1 => match self.ty(depth) {
                // No format tells an absent option from one that holds another.
                inner if inner.is_option() => inner,
                inner => Type::Option(inner.into()),
            },
            2 => Type::Box(self.ty(depth).into()),
            3 => Type::Vec(self.ty(depth).into()),
            4 => Type::Map(KEYS[self.rng.usize(..KEYS.len())], self.ty(depth).into()),
            5 => Type::Tuple((0..self.rng.u8(2..=3)).map(|_| self.ty(depth)).collect()),
            6 => Type::Array(self.ty(depth).into(), self.rng.usize(1..=3)),
            7 => {
                let (name, count) = (self.name("Flag"), self.rng.usize(1..=VARIANTS.len()));
                let variants = joined(VARIANTS[..count].iter().map(|(name, _)| (*name).to_owned()));
                self.declarations += &format!(
                    "{DERIVE} #[derive(Eq, PartialOrd, Ord)] enum {name} {{ {variants} }}\n"
                );
                Type::Set(name, count)
            }
            8 => {
                let ((fields, body), name) = (self.positional(depth), self.name("Wrapper"));
                self.declarations += &format!("{DERIVE} struct {name}{body};\n");
                Type::Struct(name, fields)
            }
            9 => {
                let (inner, name) = (self.ty(depth), self.name("Clear"));
                self.declarations += &format!(
                    "{DERIVE} #[serde(transparent)] struct {name} {{ inner: {} }}\n",
                    inner.text()
                );
                Type::Struct(name, Fields::Transparent(inner.into()))
            }
            10 => self.record("", depth),
            11..=13 => self.enumeration(depth),
            _ => self.ty(0),
        }
    }

    /// A value inside a collection, where a pack has an enum in place of an option.
    fn element(&mut self, ty: &Type) -> Value {
        let Value { rust, saved } = self.value(ty);
        let saved = match saved {
            Json::Null => json!("none"),
            inner if ty.is_option() => json!({ "some": inner }),
            other => other,
        };
        Value { rust, saved }
    }

    fn elements<'t>(
        &mut self,
        types: impl Iterator<Item = &'t Type>,
        [open, close]: [&str; 2],
    ) -> Value {
        let (texts, saved): (Vec<String>, Vec<Json>) =
            types.map(|ty| self.element(ty)).map(|value| (value.rust, value.saved)).unzip();
        Value { rust: format!("{open}{}{close}", texts.join(", ")), saved: saved.into() }
    }

    fn wrapped(&mut self, ty: &Type, [open, close]: [&str; 2]) -> Value {
        let inner = self.value(ty);
        Value { rust: format!("{open}{}{close}", inner.rust), ..inner }
    }

    pub fn value(&mut self, ty: &Type) -> Value {
        match ty {
            Type::Scalar(kind) => {
                let (name, texts) = SCALARS[*kind];
                let text = texts[self.rng.usize(..texts.len())];
                let rust =
                    if name == "String" { format!("{text}.to_owned()") } else { text.to_owned() };
                Value { rust, saved: serde_json::from_str(&text.replace('\'', "\"")).unwrap() }
            }
            Type::Option(_) if self.rng.u8(..3) == 0 => {
                Value { rust: "None".into(), saved: Json::Null }
            }
            Type::Option(inner) => self.wrapped(inner, ["Some(", ")"]),
            Type::Box(inner) => self.wrapped(inner, ["Box::new(", ")"]),
            Type::Vec(inner) => {
                let length = self.rng.usize(..3);
                self.elements(std::iter::repeat_n(&**inner, length), ["vec![", "]"])
            }
            Type::Array(inner, length) => {
                self.elements(std::iter::repeat_n(&**inner, *length), ["[", "]"])
            }
            Type::Tuple(parts) => self.elements(parts.iter(), ["(", ")"]),
            Type::Set(name, count) => {
                let members: Vec<_> =
                    VARIANTS[..*count].iter().filter(|_| self.rng.bool()).collect();
                let texts = joined(members.iter().map(|(variant, _)| format!("{name}::{variant}")));
                Value {
                    rust: format!("BTreeSet::from([{texts}])"),
                    saved: members.iter().map(|(_, key)| *key).collect(),
                }
            }
            Type::Map(key, value) => {
                let (mut texts, mut saved) = (Vec::new(), Map::new());
                for _ in 0..self.rng.u8(..3) {
                    let (key, value) = (self.value(&Type::Scalar(*key)), self.element(value));
                    texts.push(format!("({}, {})", key.rust, value.rust));
                    saved.insert(
                        key.saved.as_str().map_or(key.saved.to_string(), str::to_owned),
                        value.saved,
                    );
                }
                Value {
                    rust: format!("BTreeMap::from([{}])", texts.join(", ")),
                    saved: saved.into(),
                }
            }
            Type::Struct(name, fields) => self.built(name, fields),
            Type::Enum(name, variants) => {
                let at = self.rng.usize(..variants.len());
                let (variant, key) = VARIANTS[at];
                let Value { rust, saved } =
                    self.built(&format!("{name}::{variant}"), &variants[at]);
                Value {
                    rust,
                    saved: if saved.is_null() { json!(key) } else { json!({ key: saved }) },
                }
            }
        }
    }

    /// A struct or a variant at `path`.
    fn built(&mut self, path: &str, fields: &Fields) -> Value {
        let open = format!("{path}(");
        match fields {
            Fields::Unit => Value { rust: path.to_owned(), saved: Json::Null },
            Fields::Transparent(inner) => {
                self.wrapped(inner, [&format!("{path} {{ inner: "), " }"])
            }
            Fields::Positional(parts) if parts.len() == 1 => self.wrapped(&parts[0], [&open, ")"]),
            Fields::Positional(parts) => self.elements(parts.iter(), [&open, ")"]),
            Fields::Named(fields) => {
                let (mut texts, mut saved) = (Vec::new(), Map::new());
                for Field { name, ty, role } in fields {
                    let value = match role {
                        Role::Skipped => Value { rust: "0".into(), saved: Json::Null },
                        Role::Defaulted(value) => value.clone(),
                        Role::Plain | Role::Flattened => self.value(ty),
                    };
                    texts.push(format!("{name}: {}", value.rust));
                    match (role, value.saved) {
                        (Role::Skipped, _) => {}
                        (Role::Flattened, Json::Object(members)) => saved.extend(members),
                        (_, value) => _ = saved.insert(name.clone(), value),
                    }
                }
                Value { rust: format!("{path} {{ {} }}", texts.join(", ")), saved: saved.into() }
            }
        }
    }
}
