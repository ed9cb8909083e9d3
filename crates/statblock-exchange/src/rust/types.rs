//! The type of a pack that a type of Rust stands for.

use std::collections::HashMap;

use statblock_core::limits::TUPLE_PARTS;
use statblock_core::source::Span;
use syn::{GenericArgument, Item, PathArguments, Type};

use super::defaults::{Evaluator, blank};
use super::items::{Items, Origin, segments};
use crate::schema::{Definition, Leaf, Part, Schema, Tagging, Ty};
use crate::tree::{Kind, Node};

/// The types that serde reads as what they hold.
const WRAPPERS: &str = "Box Rc Arc Cow Cell RefCell Mutex RwLock Wrapping Saturating Reverse NonZero \
    OrderedFloat NotNan";
const STRINGS: &str = "String str PathBuf Path SmolStr CompactString SmartString ArcStr Ustr Uuid";
const LISTS: &str = "Vec VecDeque LinkedList BinaryHeap SmallVec TinyVec ArrayVec";
/// How many declarations may be inside one another. Only one that never ends gets this far.
const DEEPEST: usize = 100;
/// How many types one schema may mention.
const MOST_TYPES: usize = 200_000;

/// A type, and what `Default::default()` gives for it if that is known.
#[derive(Clone)]
pub struct Mapped {
    pub ty: Ty,
    pub default: Option<Node>,
}

/// Where a type is written.
#[derive(Clone)]
pub struct Scope<'a> {
    pub origin: Origin,
    /// The name of the field or the type that it is written in.
    pub place: Span,
    /// What `Self` is.
    pub item: Option<&'a Item>,
    /// The parameters of that item, and what they stand for.
    pub arguments: Vec<(String, Mapped)>,
    /// The newtypes and aliases that are being spelled out.
    pub unfolding: Vec<&'a Item>,
    pub depth: usize,
}

pub struct Mapper<'a> {
    pub items: &'a Items<'a>,
    pub schema: Schema,
    /// The structs and enums that have been met, by their addresses and their arguments.
    pub known: HashMap<(*const Item, String), Mapped>,
    /// The enums that stand for options, by what they hold.
    maybes: HashMap<String, Ty>,
    steps: usize,
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|own| own == name)
}

/// The built-in type for the name of a Rust number, `bool`, `char` or string.
fn primitive(name: &str) -> Option<String> {
    let name = name.strip_prefix("NonZero").map_or(name.to_owned(), str::to_lowercase);
    match name.as_str() {
        "usize" | "u128" => Some("u64".to_owned()),
        "isize" | "i128" => Some("i64".to_owned()),
        _ if is_among(STRINGS, &name) => Some("str".to_owned()),
        _ => is_among("bool char f32 f64 u8 u16 u32 u64 i8 i16 i32 i64", &name).then_some(name),
    }
}

fn all_defaults<'m>(parts: impl Iterator<Item = &'m Mapped>) -> Option<Node> {
    parts.map(|part| part.default.clone()).collect::<Option<_>>().map(|all| blank(Kind::List(all)))
}

impl<'a> Mapper<'a> {
    /// The schema that `ty` leads to, and its own type there.
    pub fn run(items: &'a Items<'a>, ty: &Type) -> (Schema, Ty) {
        let (schema, known, maybes) = Default::default();
        let mut mapper = Self { items, schema, known, maybes, steps: 0 };
        let (place, item, arguments, unfolding) = Default::default();
        let scope =
            Scope { origin: Origin::nowhere(), place, item, arguments, unfolding, depth: 0 };
        let ty = mapper.map(ty, &scope).ty;
        (mapper.schema, ty)
    }

    /// A type that only `--as` can settle.
    pub fn obstacle(&mut self, why: String, scope: &Scope) -> Mapped {
        let leaf = Leaf { obstacle: Some((scope.place, why)), ..Leaf::default() };
        Mapped { ty: self.schema.add_leaf(leaf), default: None }
    }

    /// A text that tells types apart.
    pub fn signature(&self, ty: &Ty) -> String {
        ty.text(&|atom| {
            let name = self.schema.leaf_name(atom).filter(|name| !name.is_empty());
            name.map_or_else(|| format!("{atom:?}"), str::to_owned)
        })
    }

    pub fn map(&mut self, ty: &Type, scope: &Scope<'a>) -> Mapped {
        self.steps += 1;
        match ty {
            _ if scope.depth > DEEPEST || self.steps > MOST_TYPES => {
                self.obstacle("this type has no end".to_owned(), scope)
            }
            Type::Group(inner) => self.map(&inner.elem, scope),
            Type::Paren(inner) => self.map(&inner.elem, scope),
            Type::Reference(inner) => self.map(&inner.elem, scope),
            Type::Slice(slice) => {
                let element = self.map(&slice.elem, scope);
                self.list(element)
            }
            Type::Array(array) => {
                let element = self.map(&array.elem, scope);
                match Evaluator::new(self.items, &self.schema).integer(&array.len, &scope.origin) {
                    Some(length @ 1..=1_000) => self.array(element, length as usize),
                    _ => Mapped { default: None, ..self.list(element) },
                }
            }
            Type::Tuple(tuple) => {
                let parts = tuple.elems.iter().map(|part| self.map(part, scope)).collect();
                self.tuple(parts, scope)
            }
            Type::Path(path) if path.qself.is_none() => self.path(&path.path, scope),
            _ => self.obstacle("this kind of type holds no plain data".to_owned(), scope),
        }
    }

    fn path(&mut self, path: &syn::Path, scope: &Scope<'a>) -> Mapped {
        let written = segments(path);
        let parameter = scope.arguments.iter().find(|(name, _)| written == [name.as_str()]);
        if let Some((_, argument)) = parameter {
            return argument.clone();
        } else if let Some(item) = scope.item.filter(|_| written == ["Self"]) {
            let arguments = scope.arguments.iter().map(|(_, argument)| argument.clone());
            return self.item((&scope.origin, item), arguments.collect(), scope);
        }
        let mut arguments = Vec::new();
        if let Some(PathArguments::AngleBracketed(all)) =
            path.segments.last().map(|last| &last.arguments)
        {
            for argument in &all.args {
                if let GenericArgument::Type(ty) = argument {
                    arguments.push(self.map(ty, scope));
                }
            }
        }
        let (items, path) = (self.items, self.items.expand(&written, &scope.origin));
        let name = path.last().map_or("", String::as_str);
        match &items.find_types(&path, &scope.origin)[..] {
            [(origin, item)] => self.item((origin, item), arguments, scope),
            [] if let Some(mapped) = self.built_in(name, &arguments) => mapped,
            [] if let Some((origin, item)) = items.well_known(name) => {
                self.item((origin, item), arguments, scope)
            }
            [] => self.obstacle(format!("`{name}` is declared in none of the Rust files"), scope),
            _ => self.obstacle(format!("several of the Rust files declare a `{name}`"), scope),
        }
    }

    fn built_in(&mut self, name: &str, arguments: &[Mapped]) -> Option<Mapped> {
        Some(match arguments {
            [] => {
                let name = primitive(name)?;
                let default = match name.as_str() {
                    "bool" => Kind::Bool(false),
                    "str" => Kind::Text(String::new()),
                    "char" => Kind::Text("\0".to_owned()),
                    _ => Kind::Number("0".to_owned()),
                };
                Mapped { ty: self.schema.leaf(&name), default: Some(blank(default)) }
            }
            [inner] if name == "Option" => {
                Mapped { ty: inner.ty.clone().optional(), default: Some(blank(Kind::Null)) }
            }
            [inner] if is_among(WRAPPERS, name) => inner.clone(),
            [Mapped { ty: Ty::Array(element, _), .. }]
                if name.ends_with("Vec") && name != "Vec" && is_among(LISTS, name) =>
            {
                self.list(Mapped { ty: (**element).clone(), default: None })
            }
            [element, ..] if is_among(LISTS, name) => self.list(element.clone()),
            [element, ..] if name.ends_with("Set") => match self.is_plain_enum(&element.ty) {
                true => {
                    Mapped { ty: Ty::Set(element.ty.clone().into()), ..self.list(element.clone()) }
                }
                false => self.list(element.clone()),
            },
            [key, value, ..] if name.ends_with("Map") => {
                let [key, value] = [key, value].map(|part| self.element(part.clone()).ty);
                let name = self.schema.leaf_name(&key);
                if self.is_plain_enum(&key)
                    || name.is_some_and(|name| !is_among("bool char f32 f64", name))
                {
                    Mapped {
                        ty: Ty::Map(key.into(), value.into()),
                        default: Some(blank(Kind::Object(Vec::new()))),
                    }
                } else {
                    self.list(Mapped { ty: Ty::Tuple(vec![key, value]), default: None })
                }
            }
            _ => return None,
        })
    }

    fn is_plain_enum(&self, ty: &Ty) -> bool {
        self.schema.definition(ty).is_some_and(Definition::is_plain_enum)
    }

    fn list(&mut self, element: Mapped) -> Mapped {
        Mapped {
            ty: Ty::List(self.element(element).ty.into()),
            default: Some(blank(Kind::List(Vec::new()))),
        }
    }

    fn array(&mut self, element: Mapped, length: usize) -> Mapped {
        let element = self.element(element);
        Mapped {
            default: all_defaults(std::iter::repeat_n(&element, length)),
            ty: Ty::Array(element.ty.into(), length),
        }
    }

    pub fn tuple(&mut self, mut parts: Vec<Mapped>, scope: &Scope<'a>) -> Mapped {
        match parts.len() {
            0 if let Some((origin, unit)) = self.items.well_known("Unit") => {
                self.item((origin, unit), parts, scope)
            }
            1 => self.array(parts.remove(0), 1),
            length if length > TUPLE_PARTS.max => {
                self.obstacle(format!("a tuple has at most {} parts", TUPLE_PARTS.max), scope)
            }
            _ => {
                let parts: Vec<Mapped> = parts.into_iter().map(|part| self.element(part)).collect();
                Mapped {
                    default: all_defaults(parts.iter()),
                    ty: Ty::Tuple(parts.into_iter().map(|part| part.ty).collect()),
                }
            }
        }
    }

    /// `mapped` as a part of a collection, where an option has to be an enum.
    fn element(&mut self, mapped: Mapped) -> Mapped {
        let Ty::Option(inner) = mapped.ty else { return mapped };
        let name = inner.text(&|atom| match self.schema.definition(atom) {
            Some(definition) => definition.wish.clone(),
            None => self.schema.leaf_name(atom).unwrap_or_default().to_owned(),
        });
        let (signature, wish) =
            (self.signature(&inner), crate::cell::snake_case(&format!("maybe {name}")));
        let values = vec![Part::new("none", None), Part::new("some", Some(*inner))];
        let maybe = Definition {
            tagging: Some(Tagging::Optional),
            ..Definition::enumeration(&wish, values)
        };
        let ty = self.maybes.entry(signature).or_insert_with(|| self.schema.define(maybe)).clone();
        Mapped {
            ty,
            default: mapped
                .default
                .filter(Node::is_null)
                .map(|_| blank(Kind::Text("none".to_owned()))),
        }
    }
}
