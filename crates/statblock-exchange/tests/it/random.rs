//! Random schemas, values of their types, and ways to lay those out in TOML.

use fastrand::Rng;

#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "", " ", "plain", "two words", " padded ", "a|b", "|", "a,b;c", "\"", "\"quoted\"", "\"\"", "\" a \"",
    "'", "'Tis", "'single'", "=1+1", "'=1", "''=1", "+1", "-", "-5", "@me", "\t=1", "line\nbreak",
    "cr\rlf\r\n", "nul\0", "\u{1b}[1m", "[a]", "[\"a\"]", "[]", "{a = 1}", "{", "a=b", "a: b", "a.b",
    "none", "true", "FALSE", "007", "12", "1.234", "1,234", "1/3", "2-Jan", "1e5", "#N/A", "# no",
    "MARCH1", "OCT 31", "(5)", "10 am", "1.23457E+11", "123456789012", "a;key;b;c;d;e;f;g;h;i;j;k;l", "_x000A_",
    "sep=;", "key", "add", "épée", "e\u{301}", "火龍", "👩\u{200d}💻", "\u{a0}", "\u{feff}x", "\u{2028}", "\\", "\\n",
];
const CHARS: &str = "a0| =+-@'\",;\t\n\r\0\\[{#.é火\u{a0}\u{7f}";

#[rustfmt::skip]
const SCALARS: &[(&str, &[&str])] = &[
    ("bool", &["true", "false"]),
    ("u8", &["0", "1", "7", "255"]),
    ("u16", &["0", "1234", "65535"]),
    ("u32", &["45323", "4294967295"]),
    ("u64", &["0", "9007199254740993", "18446744073709551615"]),
    ("i8", &["-128", "0", "127"]),
    ("i16", &["-1234", "1000"]),
    ("i32", &["-2147483648", "0x10", "1_000"]),
    ("i64", &["-9223372036854775808", "9223372036854775807", "-1"]),
    ("f32", &["0.1", "1.234", "-2", "1e-45", "3.4028235e38", "7.038531e-26", "16777216.0", "inf"]),
    ("f64", &["0.1", "123.456", "-1.234", "5e-324", "1.7976931348623157e308", "0.30000000000000004", "1e21", "-inf"]),
    ("dice", &["\"2d6\"", "\"D8\"", "\"0d0\"", "5", "-5", "\"2 - d4\"", "\"1d8 + 2d6 - 1\"", "45323"]),
    ("chance", &["0", "1", "\"1/3\"", "\"12.5%\"", "0.001", "\"11 in 12\"", "\"1/18446744073709551615\""]),
    ("rational", &["2", "-1.5", "1.234", "\"-1/3\"", "\"150%\"", "\"1234.56789012345\"", "\"1/9223372036854775807\"", "\"1/1024\""]),
    ("plain", &["\"red\"", "\"Dark blue\"", "\"none\"", "\"true\"", "\"007\"", "\"2_jan\"", "\"火\""]),
    ("monster", &["\"rat\"", "\"Rat King\"", "\"007\"", "\"none\"", "\"épée\"", "\"total\"", "\"key\"", "\"mar1\""]),
];

/// The keys of the entries.
pub const KEYS: [&str; 8] = ["rat", "Rat King", "007", "none", "épée", "total", "key", "mar1"];

#[derive(Clone)]
pub enum Type {
    Scalar(usize),
    Char,
    Str,
    /// A name, and fields with any defaults.
    Struct(String, Vec<(Type, Option<Value>)>),
    /// A name, and the payload of the value `carry`.
    Enum(String, Box<Type>),
    Option(Box<Type>),
    List(Box<Type>),
    Set(usize),
    Map(Box<Type>, Box<Type>),
    Tuple(Vec<Type>),
    Array(Box<Type>, usize),
}

#[derive(Clone)]
pub enum Value {
    Scalar(String),
    List(Vec<Value>),
    Table(Vec<(String, Value)>),
}

pub fn string(text: &str) -> String {
    serde_json::to_string(text).unwrap().replace('\u{7f}', "\\u007f")
}

impl Value {
    pub fn inline(&self) -> String {
        match self {
            Self::Scalar(text) => text.clone(),
            Self::List(values) => {
                format!("[{}]", values.iter().map(Self::inline).collect::<Vec<_>>().join(", "))
            }
            Self::Table(pairs) => {
                let pairs = pairs.iter().map(|(key, value)| format!("{key} = {}", value.inline()));
                format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl Type {
    pub fn text(&self) -> String {
        match self {
            Self::Scalar(kind) => SCALARS[*kind].0.to_owned(),
            Self::Char => "char".to_owned(),
            Self::Str => "str".to_owned(),
            Self::Struct(name, _) | Self::Enum(name, _) => name.clone(),
            Self::Option(inner) => format!("option<{}>", inner.text()),
            Self::List(inner) => format!("list<{}>", inner.text()),
            Self::Set(kind) => format!("set<{}>", SCALARS[*kind].0),
            Self::Tuple(parts) => {
                format!("({})", parts.iter().map(Self::text).collect::<Vec<_>>().join(", "))
            }
            Self::Array(element, length) => format!("[{}; {length}]", element.text()),
            Self::Map(key, value) => format!("map<{}, {}>", key.text(), value.text()),
        }
    }
}

pub struct Generator {
    pub rng: Rng,
    /// The enums and structs so far.
    pub declarations: String,
    /// How many comments have been laid out.
    pub comments: usize,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let declarations =
            format!("[enum.plain]\nvalues = [{}]\n", SCALARS[SCALARS.len() - 2].1.join(", "));
        Self { rng: Rng::with_seed(seed), declarations, comments: 0 }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// A field's type, and perhaps a default.
    pub fn field(&mut self, depth: usize) -> (Type, Option<Value>) {
        let ty = self.ty(depth);
        match self.rng.u8(..5) {
            0 => (Type::Option(Box::new(ty)), None),
            // A value is merged into a default that has parts, which inside a list nothing can undo.
            1 if depth == 3 || !matches!(ty, Type::Struct(..) | Type::Map(..) | Type::Enum(..)) => {
                let default = self.value(&ty);
                (ty, default)
            }
            _ => (ty, None),
        }
    }

    pub fn declare(name: &str, (ty, default): &(Type, Option<Value>)) -> String {
        let default = default.as_ref().map(|value| format!(", default = {}", value.inline()));
        format!("{name} = {{ type = \"{}\"{} }}\n", ty.text(), default.unwrap_or_default())
    }

    fn ty(&mut self, depth: usize) -> Type {
        let named = SCALARS.len() - self.rng.usize(1..=2);
        match self.rng.u8(..if depth == 0 { 7 } else { 17 }) {
            0 => Type::Char,
            1 | 2 => Type::Str,
            3..=6 => Type::Scalar(self.rng.usize(..SCALARS.len())),
            7 => Type::Set(named),
            8 | 9 => Type::List(Box::new(self.ty(depth - 1))),
            10 => {
                let key =
                    [Type::Str, Type::Scalar(named), Type::Scalar(5)][self.rng.usize(..3)].clone();
                Type::Map(Box::new(key), Box::new(self.ty(depth - 1)))
            }
            14 => Type::Tuple((0..self.rng.u8(2..=3)).map(|_| self.ty(depth - 1)).collect()),
            15 => Type::Array(Box::new(self.ty(depth - 1)), self.rng.usize(1..=3)),
            16 => {
                let payload = self.ty(depth - 1);
                let name = format!("e{}", self.declarations.len());
                self.declarations += &format!(
                    "[enum.{name}]\nvalues = [\"bare\", {{ name = \"carry\", fields.p0 = \"{}\" }}]\n",
                    payload.text()
                );
                Type::Enum(name, Box::new(Type::Struct(String::new(), vec![(payload, None)])))
            }
            11 => {
                let payload = self.field(depth - 1).0;
                let name = format!("e{}", self.declarations.len());
                self.declarations +=
                    &format!("[enum.{name}]\nvalues = [\"bare\", \"carry: {}\"]\n", payload.text());
                Type::Enum(name, Box::new(payload))
            }
            _ => {
                let fields: Vec<_> =
                    (0..self.rng.u8(1..=3)).map(|_| self.field(depth - 1)).collect();
                let name = format!("s{}", self.declarations.len());
                self.declarations += &format!("[struct.{name}.fields]\n");
                for (position, field) in fields.iter().enumerate() {
                    self.declarations += &Self::declare(&format!("p{position}"), field);
                }
                Type::Struct(name, fields)
            }
        }
    }

    /// A value, or none for an absent option.
    pub fn value(&mut self, ty: &Type) -> Option<Value> {
        Some(match ty {
            Type::Scalar(kind) => Value::Scalar(self.pick(SCALARS[*kind].1).to_owned()),
            Type::Char => {
                Value::Scalar(string(&self.pick(&CHARS.chars().collect::<Vec<_>>()).to_string()))
            }
            Type::Str => Value::Scalar(string(self.pick(TEXTS))),
            Type::Option(inner) => return self.value(inner).filter(|_| self.rng.u8(..3) > 0),
            Type::List(inner) => {
                Value::List((0..self.rng.u8(..4)).filter_map(|_| self.value(inner)).collect())
            }
            Type::Tuple(parts) => {
                Value::List(parts.iter().filter_map(|part| self.value(part)).collect())
            }
            Type::Array(element, length) => {
                Value::List((0..*length).filter_map(|_| self.value(element)).collect())
            }
            Type::Set(kind) => {
                let members = SCALARS[*kind].1.iter().filter(|_| self.rng.bool());
                Value::List(members.map(|member| Value::Scalar((*member).to_owned())).collect())
            }
            Type::Map(key, value) => {
                let pairs = (0..self.rng.u8(..4))
                    .filter_map(|_| Some((self.value(key)?.inline(), self.value(value)?)));
                let pairs: std::collections::BTreeMap<_, _> = pairs.collect();
                Value::Table(pairs.into_iter().collect())
            }
            Type::Enum(..) if self.rng.u8(..3) == 0 => Value::Scalar(string("bare")),
            Type::Enum(_, payload) => match self.value(payload) {
                Some(payload) => Value::Table(vec![("carry".to_owned(), payload)]),
                None => Value::Scalar(string("carry")),
            },
            Type::Struct(_, fields) => {
                let pairs = fields.iter().enumerate().filter_map(|(position, (ty, default))| {
                    let value = self.value(ty).filter(|_| default.is_none() || self.rng.bool());
                    Some((format!("P{position}"), value?))
                });
                Value::Table(pairs.collect())
            }
        })
    }

    /// A line end, sometimes after a comment that no edit may lose.
    fn line_end(&mut self) -> String {
        if self.rng.u8(..3) > 0 {
            return "\n".to_owned();
        }
        self.comments += 1;
        format!(" # <{}>, \n", self.comments)
    }

    /// An inline value on one line or several.
    fn spread(&mut self, value: &Value) -> String {
        let (items, open, close): (Vec<_>, _, _) = match value {
            Value::List(values) => {
                (values.iter().map(|value| self.spread(value)).collect(), '[', ']')
            }
            Value::Table(pairs) => {
                (pairs.iter().flat_map(|(key, value)| self.dotted(key, value)).collect(), '{', '}')
            }
            Value::Scalar(text) => return text.clone(),
        };
        let (style, mut text) = (self.rng.u8(..3), open.to_string());
        let gap = |generator: &mut Self, text: &mut String| match style {
            0 => {}
            1 if generator.rng.bool() => text.push(' '),
            _ => *text += generator.pick(&["\n  ", " # inside, \n  "]),
        };
        for (position, item) in items.iter().enumerate() {
            gap(self, &mut text);
            text += item;
            if position + 1 < items.len() || self.rng.bool() {
                text.push(',');
            }
        }
        gap(self, &mut text);
        format!("{text}{close}")
    }

    fn dotted(&mut self, key: &str, value: &Value) -> Vec<String> {
        match value {
            Value::Table(pairs) if !pairs.is_empty() && self.rng.bool() => pairs
                .iter()
                .flat_map(|(name, value)| self.dotted(&format!("{key}.{name}"), value))
                .collect(),
            _ => vec![format!("{key} = {}", self.spread(value))],
        }
    }

    /// The table at `path` under `header`, which is left out where it may be.
    pub fn section(&mut self, header: &str, path: &str, pairs: &[(String, Value)]) -> String {
        let (mut lines, mut sections) = (String::new(), String::new());
        for (key, value) in pairs {
            let path = format!("{path}.{key}");
            let tables =
                |values: &[Value]| values.iter().all(|value| matches!(value, Value::Table(_)));
            match value {
                Value::Table(pairs) if self.rng.bool() => {
                    sections += &self.section(&format!("[{path}]"), &path, pairs)
                }
                Value::List(values) if !values.is_empty() && tables(values) && self.rng.bool() => {
                    for value in values {
                        let Value::Table(pairs) = value else { continue };
                        sections += &self.section(&format!("[[{path}]]"), &path, pairs);
                    }
                }
                _ => self
                    .dotted(key, value)
                    .iter()
                    .for_each(|line| lines += &format!("{line}{}", self.line_end())),
            }
        }
        if lines.is_empty() && !sections.is_empty() && !header.starts_with("[[") {
            return sections;
        }
        format!("{}{header}{}{lines}{sections}", self.pick(&["", "\n"]), self.line_end())
    }
}
