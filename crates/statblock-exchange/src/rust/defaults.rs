//! The values of the simple expressions that defaults are: literals, constants, constructors, and calls
//! of functions that are one of those. Anything else is unknown, and never guessed.

use heck::ToSnakeCase;
use statblock_core::model::Type;
use statblock_core::source::Span;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprStruct, Item, Lit, Token, UnOp};

use super::attributes::Attributes;
use super::items::{Items, Origin, name_of, result_of, segments};
use crate::schema::{Definition, Schema, Ty};
use crate::tree::{Kind, Member, Node};

/// The methods that leave a literal as it is.
const CONVERSIONS: [&str; 6] = ["into", "to_string", "to_owned", "to_vec", "clone", "unwrap"];
/// The types whose `new` or `from` holds its argument as it is.
const HOLDERS: [&str; 7] = ["String", "PathBuf", "Box", "Rc", "Arc", "Vec", "Cow"];
/// How many constants and calls may lead to one value.
const DEEPEST: usize = 16;

/// A value that is written nowhere.
pub fn blank(kind: Kind) -> Node {
    Node::new(kind, Span::default())
}

#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    items: &'a Items<'a>,
    schema: &'a Schema,
    depth: usize,
    /// The type that `Self` is.
    owner: Option<&'a str>,
    /// What `Default::default()` gives here, if that is known.
    natural: Option<&'a Node>,
}

impl<'a> Evaluator<'a> {
    pub fn new(items: &'a Items<'a>, schema: &'a Schema) -> Self {
        Self { items, schema, depth: 0, owner: None, natural: None }
    }

    /// What the function at `path` returns. A struct lacks the fields that are unknown.
    pub fn call(self, path: &str, ty: &Ty, origin: &Origin) -> Option<Node> {
        let path: Vec<String> = path.split("::").map(|name| name.trim().to_owned()).collect();
        self.applied(&path, &[], ty, origin)
    }

    /// Whether a value has all the fields of its type, if that is a struct.
    pub fn is_whole(self, node: &Node, ty: &Ty) -> bool {
        let fields = self.schema.as_struct(ty.required()).filter(|_| !node.is_null());
        let fields = fields.into_iter().flat_map(|at| &self.schema.definitions[at].parts);
        fields.filter(|field| !field.serde.is_ignored).all(|field| node.get(&field.key).is_some())
    }

    pub fn integer(self, expr: &Expr, origin: &Origin) -> Option<i128> {
        match expr {
            Expr::Lit(literal) if let Lit::Int(int) = &literal.lit => int.base10_parse().ok(),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
                Some(-self.integer(&unary.expr, origin)?)
            }
            Expr::Path(path) if self.depth < DEEPEST => {
                let (origin, expr) = self.items.find_value(&segments(&path.path), origin)??;
                Self { depth: self.depth + 1, ..self }.integer(expr, origin)
            }
            _ => None,
        }
    }

    /// A part of a value, which is known whole or not at all.
    fn part(self, expr: &Expr, ty: &Ty, natural: Option<&Node>, origin: &Origin) -> Option<Node> {
        Evaluator { natural, ..self }.value(expr, ty, origin).filter(|node| self.is_whole(node, ty))
    }

    fn value(self, expr: &Expr, ty: &Ty, origin: &Origin) -> Option<Node> {
        let same = |inner: &Expr| self.value(inner, ty, origin);
        match expr {
            Expr::Paren(inner) => same(&inner.expr),
            Expr::Reference(inner) => same(&inner.expr),
            Expr::Block(inner) => same(result_of(&inner.block)?),
            Expr::MethodCall(call) if CONVERSIONS.iter().any(|name| call.method == name) => {
                same(&call.receiver)
            }
            Expr::Lit(literal) => self.literal(&literal.lit, ty),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => match same(&unary.expr)?.kind
            {
                Kind::Number(digits) if !digits.starts_with('-') => {
                    Some(blank(Kind::Number(format!("-{digits}"))))
                }
                _ => None,
            },
            Expr::Array(array) => self.elements(&Vec::from_iter(&array.elems), ty, origin),
            Expr::Tuple(tuple) => self.elements(&Vec::from_iter(&tuple.elems), ty, origin),
            Expr::Repeat(repeat) => {
                let length = self
                    .integer(&repeat.len, origin)
                    .filter(|length| (0..=1_000).contains(length))?;
                self.elements(&vec![&*repeat.expr; length as usize], ty, origin)
            }
            Expr::Macro(call) if call.mac.path.is_ident("vec") => {
                let elements =
                    call.mac.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
                self.elements(&Vec::from_iter(&elements.ok()?), ty, origin)
            }
            Expr::Struct(record) if let Some(inner) = self.seen_through(record, origin) => {
                Self { natural: None, ..self }.value(inner, ty, origin)
            }
            Expr::Struct(record) => self.record(record, ty.required(), origin),
            Expr::Path(path) => self.applied(&segments(&path.path), &[], ty, origin),
            Expr::Call(call) if let Expr::Path(path) = &*call.func => {
                self.applied(&segments(&path.path), &Vec::from_iter(&call.args), ty, origin)
            }
            _ => None,
        }
    }

    fn literal(self, literal: &Lit, ty: &Ty) -> Option<Node> {
        let name = self.schema.leaf_name(ty.required())?;
        let is_number = name.starts_with(['u', 'i', 'f']);
        Some(blank(match literal {
            Lit::Bool(truth) if name == "bool" => Kind::Bool(truth.value),
            Lit::Char(c) if name == "char" => Kind::Text(c.value().to_string()),
            Lit::Str(text) if name == "str" => Kind::Text(text.value()),
            Lit::Byte(byte) if is_number => Kind::Number(byte.value().to_string()),
            Lit::Int(int) if is_number => Kind::Number(int.base10_digits().to_owned()),
            Lit::Float(float) if is_number => {
                Kind::Number(format!("{:?}", float.base10_parse::<f64>().ok()?))
            }
            _ => return None,
        }))
    }

    fn elements(self, exprs: &[&Expr], ty: &Ty, origin: &Origin) -> Option<Node> {
        let types = match ty.required() {
            Ty::List(element) | Ty::Set(element) | Ty::Array(element, _) => {
                vec![&**element; exprs.len()]
            }
            Ty::Tuple(parts) if parts.len() == exprs.len() => parts.iter().collect(),
            _ => return None,
        };
        let parts = exprs.iter().zip(types).map(|(expr, ty)| self.part(expr, ty, None, origin));
        Some(blank(Kind::List(parts.collect::<Option<_>>()?)))
    }

    /// A constant, a variant, a constructor or a function, with any `arguments`.
    fn applied(
        self,
        path: &[String],
        arguments: &[&Expr],
        ty: &Ty,
        origin: &Origin,
    ) -> Option<Node> {
        let mut path = path.to_vec();
        if let Some(owner) = self.owner.filter(|_| path.len() > 1 && path[0] == "Self") {
            owner.clone_into(&mut path[0]);
        }
        let (name, owner) = (path.last()?.as_str(), path.iter().rev().nth(1).map(String::as_str));
        let definition = self.schema.definition(ty.required()).filter(|found| found.is_enum);
        let variant = definition
            .and_then(|found| found.parts.iter().find(|part| part.key == name.to_snake_case()));
        let is_type = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        match (name, arguments, ty) {
            ("None", [], Ty::Option(_)) if owner.is_none_or(|owner| owner == "Option") => {
                Some(blank(Kind::Null))
            }
            ("Some", [inner], Ty::Option(ty)) => self.part(inner, ty, None, origin),
            _ if let Some(variant) = variant.filter(|_| name.starts_with(char::is_uppercase)) => {
                let payload = match (&variant.ty, arguments) {
                    (None, []) => return Some(blank(Kind::Text(variant.key.clone()))),
                    (Some(ty), [only]) => self.part(only, ty, None, origin)?,
                    (ty, several) => self.elements(several, ty.as_ref()?, origin)?,
                };
                Some(blank(Kind::Object(vec![Member::new(&variant.key, payload)])))
            }
            ("default", [], _) if let Some(natural) = self.natural => Some(natural.clone()),
            (_, [], _) if let Some(found) = self.items.find_value(&path, origin) => {
                let (origin, expr) = found.filter(|_| self.depth < DEEPEST)?;
                Evaluator { depth: self.depth + 1, owner, ..self }.value(expr, ty, origin)
            }
            ("new" | "default", [], Ty::List(_) | Ty::Set(_)) => {
                Some(blank(Kind::List(Vec::new())))
            }
            ("new" | "default", [], Ty::Map(..)) => Some(blank(Kind::Object(Vec::new()))),
            ("new", [], _) if owner == Some("String") => Some(blank(Kind::Text(String::new()))),
            ("MIN" | "MAX", [], _) => self.extreme(name, owner?, ty),
            ("new" | "from", [inner], _) if HOLDERS.contains(&owner?) => {
                self.value(inner, ty, origin)
            }
            // A newtype is what it holds, and a struct without names is a tuple.
            (_, [inner], _) if is_type => Self { natural: None, ..self }.value(inner, ty, origin),
            (_, [_, _, ..], _) if is_type => self.elements(arguments, ty, origin),
            _ => None,
        }
    }

    /// The `MIN` or `MAX` of the integer type `owner`.
    fn extreme(self, name: &str, owner: &str, ty: &Ty) -> Option<Node> {
        let is_own = self.schema.leaf_name(ty.required()) == Some(owner);
        let (_, Type::Int(int)) =
            Type::BUILT_IN.into_iter().find(|(own, _)| is_own && *own == owner)?
        else {
            return None;
        };
        Some(blank(Kind::Number(
            if name == "MIN" { int.range().min } else { int.range().max }.to_string(),
        )))
    }

    /// The one field that serde reads of a struct, if that is `transparent`.
    fn seen_through<'e>(self, expr: &'e ExprStruct, origin: &Origin) -> Option<&'e Expr> {
        let mut path = self.items.expand(&segments(&expr.path), origin);
        if let Some(owner) = self.owner.filter(|_| path == ["Self"]) {
            path = vec![owner.to_owned()];
        }
        let [(_, Item::Struct(own))] = self.items.find_types(&path, origin)[..] else {
            return None;
        };
        let mut read = own.fields.iter().filter(|field| !Attributes::of(&field.attrs).is_skipped());
        let field = read.next().filter(|_| Attributes::of(&own.attrs).has("transparent"))?;
        let is_it = |given: &&syn::FieldValue| matches!(&given.member, syn::Member::Named(ident) if Some(ident) == field.ident.as_ref());
        expr.fields.iter().find(is_it).map(|given| &given.expr)
    }

    /// A struct, or a variant with named fields.
    fn record(self, expr: &ExprStruct, ty: &Ty, origin: &Origin) -> Option<Node> {
        let definition = self.schema.definition(ty)?;
        if !definition.is_enum {
            return Some(self.fields(expr, (ty, definition), origin));
        }
        let key = segments(&expr.path).pop()?.to_snake_case();
        let payload = definition.parts.iter().find(|part| part.key == key)?.ty.as_ref()?;
        let fields =
            self.record(expr, payload, origin).filter(|node| self.is_whole(node, payload))?;
        Some(blank(Kind::Object(vec![Member::new(&key, fields)])))
    }

    fn fields(
        self,
        expr: &ExprStruct,
        (ty, definition): (&Ty, &Definition),
        origin: &Origin,
    ) -> Node {
        let rest = expr.rest.as_ref().and_then(|rest| self.value(rest, ty, origin));
        // A field that is none of these may be a flattened struct, which hides some of them.
        let is_named = |given: &syn::FieldValue, key: &str| matches!(&given.member, syn::Member::Named(ident) if name_of(ident).to_snake_case() == key);
        let is_plain = expr
            .fields
            .iter()
            .all(|given| definition.parts.iter().any(|field| is_named(given, &field.key)));
        let members = definition.parts.iter().filter_map(|field| {
            let value = match expr.fields.iter().find(|given| is_named(given, &field.key)) {
                Some(given) => self.part(
                    &given.expr,
                    field.ty.as_ref()?,
                    field.serde.natural.as_ref(),
                    origin,
                )?,
                None => rest.as_ref().filter(|_| is_plain)?.get(&field.key)?.clone(),
            };
            Some(Member::new(&field.key, value))
        });
        blank(Kind::Object(members.collect()))
    }
}
