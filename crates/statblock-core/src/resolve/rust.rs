//! Reading the keys that hold Rust.

use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};

use super::Resolver;
use super::form::Form;
use super::named_list::NamedList;
use crate::diagnostic::{Code, Report};
use crate::limits::RUST_LENGTH;
use crate::model::{EnumId, RustCode, RustField, RustOptions, Type};
use crate::name::canonical;
use crate::source::Span;
use crate::syntax::{Kind, Node, keys};

/// What a piece of Rust must parse as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Derive,
    Attribute,
    Type,
    Function,
    Module,
    Enum,
}

impl Syntax {
    fn noun(self) -> &'static str {
        match self {
            Self::Derive => "the path of a derive macro",
            Self::Attribute => "an attribute",
            Self::Type => "a type",
            Self::Function => "the path of a function",
            Self::Module => "the path of a module",
            Self::Enum => "the path of an enum",
        }
    }

    fn example(self) -> &'static str {
        match self {
            Self::Derive => {
                "write one in each string, like `[\"PartialOrd\", \"my_crate::Marker\"]`"
            }
            Self::Attribute => "write what stands between `#[` and `]`, like `\"repr(C)\"`",
            Self::Type => "write it like `\"crate::Rgb\"`",
            Self::Function => "name a `const fn`, like `\"crate::Rgb::hex\"`",
            Self::Enum => "write it like `\"crate::Slot\"`",
            Self::Module => "write it like `\"::core_content::core\"`",
        }
    }

    /// Parses it, and gives the path that it starts with, if any.
    fn parse(self, input: ParseStream<'_>) -> syn::Result<Option<syn::Path>> {
        Ok(match self {
            Self::Derive | Self::Module | Self::Enum => Some(syn::Path::parse_mod_style(input)?),
            Self::Function => Some(input.parse::<syn::ExprPath>()?.path),
            Self::Attribute => match input.parse()? {
                syn::Meta::NameValue(pair)
                    if !matches!(pair.value, syn::Expr::Lit(_) | syn::Expr::Macro(_)) =>
                {
                    return Err(input.error("expected a literal after `=`"));
                }
                syn::Meta::Path(path)
                | syn::Meta::List(syn::MetaList { path, .. })
                | syn::Meta::NameValue(syn::MetaNameValue { path, .. }) => Some(path),
            },
            Self::Type => match input.parse()? {
                syn::Type::Path(ty) => Some(ty.path),
                syn::Type::Array(_) | syn::Type::Tuple(_) | syn::Type::Reference(_) => None,
                _ => return Err(input.error("expected a path, an array, a tuple or a reference")),
            },
        })
    }
}

/// The Rust in a string.
pub fn code(node: &Node<'_>, syntax: Syntax, report: &mut Report) -> Option<RustCode> {
    let text = node.expect_str(syntax.noun(), report)?;
    if text.len() > RUST_LENGTH.max {
        report.past_limit(RUST_LENGTH, node.span, "this Rust, in bytes,");
        return None;
    }
    let parsed = text
        .parse::<TokenStream>()
        .map_err(|_| "a bracket, quote or character is out of place".to_owned());
    let parsed = parsed.and_then(|tokens| {
        let path = Parser::parse2(|input: ParseStream<'_>| syntax.parse(input), tokens.clone());
        Ok((path.map_err(|error| error.to_string())?, tokens))
    });
    let fault = |report: &mut Report, label: String, help: &str| {
        let message = format!("this is not {} that generated code can hold", syntax.noun());
        report.add(Code::InvalidRust, node.span, message).label(label).help(help);
        None
    };
    let (path, tokens) = match parsed {
        Ok(parsed) => parsed,
        Err(label) => return fault(report, label, syntax.example()),
    };
    let is_bare = path.as_ref().is_some_and(|path| path.segments.len() == 1);
    let first = path.and_then(|path| Some(path.segments.first()?.ident.to_string()));
    match (first.as_deref(), syntax) {
        (Some(first @ ("self" | "super" | "Self")), _) => fault(
            report,
            format!("`{first}` would start from a generated module"),
            "start with `crate::` or with the name of a crate",
        ),
        (Some(name), Syntax::Enum) if is_bare => fault(
            report,
            "generated code sees none of your names".to_owned(),
            &format!("write its whole path, like `\"crate::{name}\"`"),
        ),
        (Some("derive"), Syntax::Attribute) => {
            fault(report, "derives have a key of their own".to_owned(), "list them under `derive`")
        }
        (Some("cfg"), Syntax::Attribute) => {
            fault(report, "other generated code needs the type".to_owned(), "use `cfg_attr`")
        }
        _ => Some(RustCode::new(text, tokens.to_string(), node.span)),
    }
}

/// The list under `key`, after its patches.
fn codes(
    form: &Form<'_>,
    key: &str,
    syntax: Syntax,
    contested: &[Span],
    report: &mut Report,
) -> Vec<RustCode> {
    fn name(node: &Node<'_>) -> Option<(String, Span)> {
        let Kind::Str(text, _) = &node.kind else { return None };
        Some((canonical(text).into_owned(), node.span))
    }
    let noun = if syntax == Syntax::Derive { "derive" } else { "attribute" };
    let editor = NamedList { noun, name, add_replaces: true, contested };
    let mut codes: Vec<RustCode> = Vec::new();
    for node in editor.apply(&form.all(key), report).unwrap_or_default().elements {
        let Some(code) = code(node, syntax, report) else { continue };
        match codes.iter().find(|first| syntax == Syntax::Derive && **first == code) {
            Some(first) => _ = report.duplicate(&format!("`{code}`"), code.span, first.span),
            None if codes.len() == crate::limits::RUST_ITEMS.max => {
                report.past_limit(crate::limits::RUST_ITEMS, code.span, "with this, the list");
                break;
            }
            None => codes.push(code),
        }
    }
    codes
}

/// The first of serde's traits among some derives.
fn of_serde(derive: &[RustCode]) -> Option<&RustCode> {
    let is_named = |path: &&RustCode| matches!(path.last_name(), "Serialize" | "Deserialize");
    derive.iter().find(is_named).filter(|path| path.tokens().contains("serde"))
}

fn options(
    form: &Form<'_>,
    [derive, attributes]: [&str; 2],
    contested: &[Span],
    report: &mut Report,
) -> RustOptions {
    let derive = codes(form, derive, Syntax::Derive, contested, report);
    let attributes = codes(form, attributes, Syntax::Attribute, contested, report);
    let serde = form.get("serde").map_or(Some(true), |serde| serde.expect_bool(report));
    if let Some(path) = of_serde(&derive).filter(|_| serde == Some(true)) {
        report
            .add(Code::InvalidRust, path.span, format!("`{path}` is already generated"))
            .help("add `serde = false` to leave serde's traits to your own code");
    }
    RustOptions { derive, attributes, has_own_serde: serde == Some(false), mirrors: None }
}

/// The `rust` of a field, or `None` after a fault.
pub fn field(form: &Form<'_>, is_unique: bool, report: &mut Report) -> Option<Option<RustField>> {
    let Some(node) = form.get("rust") else { return Some(None) };
    if is_unique {
        let message =
            "a field with a `rust` type can't be `unique`, since its lookup would read it";
        report.add(Code::InvalidField, form.key_span("unique")?, message);
    }
    let form = Form::of(&keys::RUST_TYPE, node, report);
    let [ty, from] = [("type", Syntax::Type), ("from", Syntax::Function)]
        .map(|(key, syntax)| code(form.require(key, report)?, syntax, report));
    Some(Some(RustField { ty: ty?, from: from? }))
}

impl Resolver<'_> {
    /// Gives a declared type its derives and attributes.
    pub(super) fn rust_options(&mut self, owner: &Type, form: &Form<'_>, contested: &[Span]) {
        let own = options(form, ["derive", "attributes"], contested, self.report);
        match *owner {
            Type::Enum(id) => self.pack.enums[id.0].rust = own,
            Type::Struct(id) => self.pack.structs[id.0].rust = own,
            Type::Entry(id) => {
                let table = &mut self.pack.tables[id.0];
                (table.rust, table.id_rust) =
                    (own, options(form, ["id_derive", "id_attributes"], contested, self.report));
                let is_open =
                    form.get("open").is_some_and(|open| matches!(open.kind, Kind::Bool(true)));
                if let Some(path) =
                    of_serde(&table.id_rust.derive).filter(|_| is_open && table.rust.has_own_serde)
                {
                    self.report
                        .add(Code::InvalidRust, path.span, "this would save an open table's id as its index")
                        .note("an index changes when entries are added")
                        .help("implement the trait with `key()` and `from_key`, or drop `serde = false`");
                }
            }
            _ => {}
        }
    }

    /// Reports what is wrong with an enum's numbers, each of which is written at its span.
    pub(super) fn check_numbers(&mut self, id: EnumId, spans: &[Option<Span>]) {
        let declared = &self.pack[id];
        let Some(&first) = spans.iter().flatten().next() else { return };
        if !declared.is_plain() {
            self.report.add(Code::InvalidRust, first, "an enum with payloads has no numbers");
            return;
        }
        if let Some(lacking) =
            spans.iter().position(Option::is_none).map(|at| &declared.variants[at])
        {
            self.report
                .add(Code::MissingKey, lacking.span, format!("`{}` needs a `number`", lacking.key))
                .related(first, "this value has one")
                .note("all of an enum's values have numbers, or none");
        }
        let (ty, mut taken) = (declared.rust.number_type(), std::collections::HashMap::new());
        for (variant, span) in declared.variants.iter().zip(spans) {
            let (Some(number), &Some(span)) = (variant.number, span) else { continue };
            if !(ty.range().min..=ty.range().max).contains(&number) {
                let ty = self.pack.type_text(&Type::Int(ty));
                self.report
                    .add(Code::OutOfBounds, span, format!("{number} doesn't fit `{ty}`"))
                    .note("numbers have the type of the enum's `repr` attribute, or else `i32`");
            } else if let Some(first) = taken.insert(number, span) {
                self.report.duplicate(&format!("the number {number}"), span, first);
            }
        }
    }
}
