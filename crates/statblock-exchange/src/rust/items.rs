//! The types, constants and functions that some files of Rust declare, by name.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use statblock_core::source::{FileId, Span};
use syn::{Attribute, Block, Expr, Ident, ImplItem, Item, ItemImpl, Meta, Stmt, Type, UseTree};

use super::Module;
use super::attributes::Attributes;

/// Types of the standard library and of glam, as serde reads them.
const PRELUDE: &str = "
    #[derive(Default)] struct Duration { secs: u64, nanos: u32 }
    #[derive(Default)] struct Range<T> { start: T, end: T }
    struct RangeInclusive<T> { start: T, end: T }
    enum Result<T, E> { Ok(T), Err(E) }
    type Vec2 = [f32; 2]; type Vec3 = [f32; 3]; type Vec3A = [f32; 3]; type Vec4 = [f32; 4];
    type DVec2 = [f64; 2]; type DVec3 = [f64; 3]; type DVec4 = [f64; 4];
    type IVec2 = [i32; 2]; type IVec3 = [i32; 3]; type IVec4 = [i32; 4];
    type UVec2 = [u32; 2]; type UVec3 = [u32; 3]; type UVec4 = [u32; 4];
    struct Quat(f32, f32, f32, f32);
    #[derive(Default)] struct Unit {}
";

pub fn prelude() -> syn::File {
    syn::parse_file(PRELUDE).expect("the prelude is Rust")
}

/// Where something is declared.
#[derive(Clone, PartialEq)]
pub struct Origin {
    pub file: FileId,
    /// The folders, the file and the modules around it.
    pub modules: Rc<[String]>,
}

impl Origin {
    /// A place outside all files.
    pub fn nowhere() -> Self {
        Self { file: FileId(0), modules: Rc::default() }
    }

    pub fn span(&self, ident: &Ident) -> Span {
        if self.modules.is_empty() {
            Span::default()
        } else {
            Span::new(self.file, ident.span().byte_range())
        }
    }
}

#[derive(Default)]
pub struct Items<'a> {
    types: BTreeMap<String, Vec<(Origin, &'a Item)>>,
    prelude: HashMap<String, (Origin, &'a Item)>,
    /// What constants are and what functions return, under names like `ten` or `Stats::default`.
    values: HashMap<String, Vec<(Origin, &'a Expr)>>,
    /// The types that have an `impl Deserialize`.
    handwritten: HashSet<String>,
    /// The paths that `use` has brought into each file.
    imports: HashMap<(u32, String), Vec<String>>,
}

/// An identifier without its `r#`.
pub fn name_of(ident: &Ident) -> String {
    ident.to_string().trim_start_matches("r#").to_owned()
}

pub fn segments(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| name_of(&segment.ident)).collect()
}

/// The name, the attributes and the parameters of a struct, an enum or an alias.
pub fn heading(item: &Item) -> Option<(&Ident, &[Attribute], &syn::Generics)> {
    match item {
        Item::Struct(own) => Some((&own.ident, &own.attrs, &own.generics)),
        Item::Enum(own) => Some((&own.ident, &own.attrs, &own.generics)),
        Item::Type(own) => Some((&own.ident, &own.attrs, &own.generics)),
        _ => None,
    }
}

/// The one expression that a block is.
pub fn result_of(block: &Block) -> Option<&Expr> {
    match &block.stmts[..] {
        [Stmt::Expr(Expr::Return(early), _)] => early.expr.as_deref(),
        [Stmt::Expr(expr, None)] => Some(expr),
        _ => None,
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        matches!(&attribute.meta, Meta::List(list) if list.path.is_ident("cfg") && list.tokens.to_string() == "test")
    })
}

/// Those of `all` that the path `qualifiers` most likely leads to from `origin`.
fn nearest<'t, T>(
    all: &'t [(Origin, T)],
    qualifiers: &[String],
    origin: &Origin,
) -> Vec<&'t (Origin, T)> {
    let mut found: Vec<&(Origin, T)> = all.iter().collect();
    let mut prefer = |test: &dyn Fn(&Origin) -> bool| {
        if found.iter().any(|(own, _)| test(own)) {
            found.retain(|(own, _)| test(own));
        }
    };
    qualifiers.iter().rev().for_each(|module| prefer(&|own| own.modules.contains(module)));
    prefer(&|own| own == origin);
    prefer(&|own| own.file == origin.file);
    found
}

impl<'a> Items<'a> {
    pub fn new(modules: &'a [Module], prelude: &'a syn::File) -> Self {
        let mut items = Self::default();
        for Module { file, names, syntax } in modules {
            items.add(&syntax.items, &Origin { file: *file, modules: names.as_slice().into() });
        }
        let named = prelude
            .items
            .iter()
            .filter_map(|item| Some((name_of(heading(item)?.0), (Origin::nowhere(), item))));
        Self { prelude: named.collect(), ..items }
    }

    fn add(&mut self, items: &'a [Item], origin: &Origin) {
        for item in items {
            match item {
                _ if let Some((ident, ..)) = heading(item) => {
                    self.types.entry(name_of(ident)).or_default().push((origin.clone(), item));
                }
                Item::Const(own) => self.add_value(name_of(&own.ident), Some(&own.expr), origin),
                Item::Fn(own) => {
                    self.add_value(name_of(&own.sig.ident), result_of(&own.block), origin)
                }
                Item::Impl(own) => self.add_impl(own, origin),
                Item::Use(own) => self.add_imports(&own.tree, Vec::new(), origin),
                Item::Mod(own)
                    if let Some((_, inner)) =
                        own.content.as_ref().filter(|_| !is_for_tests(&own.attrs)) =>
                {
                    let modules =
                        origin.modules.iter().cloned().chain([name_of(&own.ident)]).collect();
                    self.add(inner, &Origin { modules, ..*origin });
                }
                _ => {}
            }
        }
    }

    fn add_value(&mut self, name: String, expr: Option<&'a Expr>, origin: &Origin) {
        self.values.entry(name).or_default().extend(expr.map(|expr| (origin.clone(), expr)));
    }

    fn add_impl(&mut self, block: &'a ItemImpl, origin: &Origin) {
        let Type::Path(owner) = &*block.self_ty else { return };
        let owner = segments(&owner.path).pop().unwrap_or_default();
        if block.trait_.as_ref().and_then(|(path, _)| segments(path).pop()).as_deref()
            == Some("Deserialize")
        {
            self.handwritten.insert(owner.clone());
        }
        for item in &block.items {
            let (ident, expr) = match item {
                ImplItem::Const(own) => (&own.ident, Some(&own.expr)),
                ImplItem::Fn(own) => (&own.sig.ident, result_of(&own.block)),
                _ => continue,
            };
            self.add_value(format!("{owner}::{}", name_of(ident)), expr, origin);
        }
    }

    fn add_imports(&mut self, tree: &UseTree, mut path: Vec<String>, origin: &Origin) {
        let (ident, local) = match tree {
            UseTree::Path(outer) => {
                path.push(name_of(&outer.ident));
                return self.add_imports(&outer.tree, path, origin);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|inner| self.add_imports(inner, path.clone(), origin));
            }
            UseTree::Name(own) => (&own.ident, &own.ident),
            UseTree::Rename(own) => (&own.ident, &own.rename),
            UseTree::Glob(_) => return,
        };
        path.push(name_of(ident));
        self.imports.insert((origin.file.0, name_of(local)), path);
    }

    /// The names of all the types.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.types.keys().map(String::as_str)
    }

    /// `path` with what a `use` says of its first name.
    pub fn expand(&self, path: &[String], origin: &Origin) -> Vec<String> {
        match path.first().and_then(|first| self.imports.get(&(origin.file.0, first.clone()))) {
            Some(imported) if !origin.modules.is_empty() => [imported, &path[1..]].concat(),
            _ => path.to_vec(),
        }
    }

    /// The game's own types that an [expanded](Self::expand) path may mean.
    pub fn find_types(&self, path: &[String], origin: &Origin) -> Vec<&(Origin, &'a Item)> {
        let Some((name, qualifiers)) = path.split_last() else { return Vec::new() };
        let is_foreign = ["std", "core", "alloc", "glam"].contains(&path[0].as_str());
        let all = self.types.get(name).filter(|_| !is_foreign);
        let mut found = nearest(all.map_or(&[], Vec::as_slice), qualifiers, origin);
        let is_read = |item: &Item| {
            heading(item).is_some_and(|(_, own, _)| Attributes::of(own).derives("Deserialize"))
        };
        if found.iter().any(|(_, item)| is_read(item)) {
            found.retain(|(_, item)| is_read(item));
        }
        found
    }

    /// A type that is known without its source.
    pub fn well_known(&self, name: &str) -> Option<&(Origin, &'a Item)> {
        self.prelude.get(name)
    }

    pub fn is_handwritten(&self, name: &str) -> bool {
        self.handwritten.contains(name)
    }

    /// The constant or the function at `path`, if it is declared. It has an expression if that is all its body.
    pub fn find_value(
        &self,
        path: &[String],
        origin: &Origin,
    ) -> Option<Option<&(Origin, &'a Expr)>> {
        let (name, qualifiers) = path.split_last()?;
        let all = match qualifiers.last().filter(|owner| owner.starts_with(char::is_uppercase)) {
            Some(owner) => self.values.get(&format!("{owner}::{name}"))?,
            None => self.values.get(name)?,
        };
        Some(if let [only] = nearest(all, qualifiers, origin)[..] { Some(only) } else { None })
    }
}
