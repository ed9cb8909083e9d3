//! One difference between two packs.

use serde_json::{Value as Json, json};
use statblock_compare::{Difference, Side, ValueEdit};
use statblock_core::model::{About, Type, Value};
use statblock_core::source::Span;

use super::cause::Origin;
use super::formulas::Input;

/// A difference in anything but odds.
pub struct Change {
    pub kind: Kind,
    pub subject: Subject,
    /// What changed, like `monster.rat.level` or `rule.supply`.
    pub path: String,
    pub old: Option<Shown>,
    pub new: Option<Shown>,
    /// The parts that differ, where those say more than the whole.
    pub details: Vec<Detail>,
    pub breaks: Option<Break>,
    /// For an entry's value, the definitions whose edits it came through.
    pub origins: Vec<Origin>,
    /// For a computed value, what its formula read that has changed.
    pub inputs: Vec<Input>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Added,
    Removed,
    Renamed,
    Changed,
}

/// What sort of thing a path names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Pack,
    /// A table, struct or enum, one of its fields or values, or a setting of a field.
    Schema,
    Const,
    Rule,
    Check,
    /// An entry, or one of its former keys.
    Entry,
    /// A field of an entry, or a part of one.
    Value,
    /// The body that an entry has for a field that holds a rule.
    Body,
    /// A `doc` or `cite`.
    Doc,
}

/// Something as programs and as people read it.
pub struct Shown {
    pub json: Json,
    pub text: String,
}

/// A difference in one part.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Detail {
    /// The way to the part, like `[1].damage` or `row 2`. It is empty for the whole.
    pub part: String,
    pub edit: Edit,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Edit {
    Added(String),
    Removed(String),
    Replaced(String, String),
    /// The members that both have are in another order.
    Reordered,
    /// This value has another place in its enum.
    Moved(String),
    /// The value is computed, and these inputs moved it.
    Follows(Vec<Input>),
}

impl From<Difference> for Detail {
    fn from(Difference { part, edit }: Difference) -> Self {
        let edit = match edit {
            ValueEdit::Added(text) => Edit::Added(text),
            ValueEdit::Removed(text) => Edit::Removed(text),
            ValueEdit::Replaced(old, new) => Edit::Replaced(old, new),
            ValueEdit::Reordered => Edit::Reordered,
        };
        Self { part, edit }
    }
}

/// Why a change can stop dependent code from compiling, or its saves from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Break {
    Module,
    Gone,
    FieldGone,
    KeyGone,
    FormerKeyGone,
    KeyReused,
    Variant,
    FieldName,
    UniqueValue,
    Lookup,
    Type,
    Reference,
    Mirror,
    Signature,
    Roller,
    Private,
    NoLongerConst,
    Literal,
    NoDefault,
    ShorterList,
    Languages,
    NoLongerPlain,
    Floats,
    Trait,
    Attribute,
    Serde,
    Number,
}

impl Break {
    /// What goes wrong, in words that need no escaping in any format.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Module => "the generated module has another name",
            Self::Gone => "code that names it no longer compiles",
            Self::FieldGone => "the field is gone, so code and saves that name it fail",
            Self::KeyGone => {
                "the key is gone and is no former key, so code and saves that name it fail"
            }
            Self::FormerKeyGone => "saves that hold the former key no longer load",
            Self::KeyReused => "saves that hold the former key now load as something else",
            Self::Variant => "saves still load, but the Rust variant has another name",
            Self::FieldName => "saves still load, but the Rust field has another name",
            Self::UniqueValue => "a lookup by the old unique value no longer finds this entry",
            Self::Lookup => "the lookup by this field is gone",
            Self::Type => "its Rust type changes, and saves that hold it may fail",
            Self::Reference => "Rust holds a part by reference only while its type contains itself",
            Self::Mirror => "the conversions to and from the game's own enum are gone",
            Self::Signature => "the function has another signature",
            Self::Roller => "the function gains or loses its roller parameter",
            Self::Private => "the rule is private, so code can no longer call it",
            Self::NoLongerConst => {
                "the function is no longer const, so constants can no longer call it"
            }
            Self::Literal => {
                "a rule takes this struct, so code that builds one needs the new field"
            }
            Self::NoDefault => "the new field has no default, so saves that hold this type fail",
            Self::ShorterList => "its list has less room, so a saved one may no longer fit",
            Self::Languages => "a saved text holds its wordings in the old order of languages",
            Self::NoLongerPlain => {
                "an enum with a payload has no order, list of values or lookup by key"
            }
            Self::Trait => "the type loses a trait",
            Self::Attribute => "code may rely on the layout or the attributes that the type had",
            Self::Serde => "other impls of serde take over, which may save it in another form",
            Self::Number => "code and data that hold the old number no longer find this value",
            Self::Floats => "a type that holds a float is not Eq or Hash",
        }
    }
}

impl Shown {
    /// A name, or text in the pack's own language.
    pub fn word(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { json: text.clone().into(), text }
    }

    /// A value that is written at `origin`.
    pub fn value(side: &Side, origin: Span, value: &Value, ty: &Type) -> Self {
        let text = side.printer().written_at(origin).value(value, ty).to_string();
        Self { json: statblock_inspect::json::value(side.pack, value, ty), text }
    }

    pub fn json(json: Json) -> Self {
        Self { text: json.to_string(), json }
    }
}

impl Change {
    /// What goes from `old` to `new`, of which one may be absent.
    pub fn between(subject: Subject, path: String, old: Option<Shown>, new: Option<Shown>) -> Self {
        let kind = match (&old, &new) {
            (None, _) => Kind::Added,
            (_, None) => Kind::Removed,
            _ => Kind::Changed,
        };
        let (details, origins, inputs) = (Vec::new(), Vec::new(), Vec::new());
        Self { kind, subject, path, old, new, details, breaks: None, origins, inputs }
    }

    pub fn added(subject: Subject, path: String, new: Shown) -> Self {
        Self::between(subject, path, None, Some(new))
    }

    pub fn removed(subject: Subject, path: String, old: Shown) -> Self {
        Self::between(subject, path, Some(old), None)
    }

    pub fn changed(subject: Subject, path: String, old: Shown, new: Shown) -> Self {
        Self::between(subject, path, Some(old), Some(new))
    }

    pub fn renamed(subject: Subject, path: String, old: &str, new: &str) -> Self {
        let change = Self::changed(subject, path, Shown::word(old), Shown::word(new));
        Self { kind: Kind::Renamed, ..change }
    }

    /// Whether an entry came, went or was renamed. A former key has a longer path.
    pub fn is_of_whole_entry(&self) -> bool {
        self.subject == Subject::Entry && self.path.matches('.').count() == 1
    }

    pub fn breaking(self, breaks: Option<Break>) -> Self {
        Self { breaks, ..self }
    }

    /// The changes to the `doc` and `cite` of what is at `path`.
    pub fn of_about(path: &str, old: &About, new: &About) -> Vec<Self> {
        if old == new {
            return Vec::new();
        }
        let doc = |about: &About| about.doc.as_ref().map(|doc| json!(doc));
        let cite = |about: &About| (!about.cite.is_empty()).then(|| json!(about.cite));
        [("doc", doc(old), doc(new)), ("cite", cite(old), cite(new))]
            .into_iter()
            .filter(|(_, old, new)| old != new)
            .map(|(key, old, new)| {
                let (old, new) = (old.map(Shown::json), new.map(Shown::json));
                Self::between(Subject::Doc, format!("{path}.{key}"), old, new)
            })
            .collect()
    }
}
