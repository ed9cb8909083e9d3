//! The file that brings in what used packs have generated, and fails if that is not what was read.

use std::collections::HashSet;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::live_names::compiled_name;
use super::names::Names;
use super::syntax::{Printer, ident, one_a_line, own_line};
use super::taken::Taken;
use super::{File, Mode, definitions, options};
use statblock_core::model::{
    AliasId, Body, Collection, ConstId, EnumId, Expr, ExprKind, Pack, RuleId, Source, StructId,
    TableId, Type, UsedPack, Visibility,
};
use statblock_core::name::ident::{ascii, screaming, snake};
use statblock_core::sort::CompactSort;
use statblock_core::source::{LayerId, Span};

/// The declared types, each with its place.
pub(super) fn types(pack: &Pack) -> impl Iterator<Item = (Type, Span)> {
    let enums = (0..).zip(&pack.enums).map(|(id, def)| (Type::Enum(EnumId(id)), def.span));
    let structs = (0..).zip(&pack.structs).map(|(id, def)| (Type::Struct(StructId(id)), def.span));
    enums
        .chain(structs.filter(|(ty, _)| !pack.is_inline(ty)))
        .chain((0..).zip(&pack.tables).map(|(id, table)| (Type::Entry(TableId(id)), table.span)))
}

fn knows(pack: &Pack, top: LayerId, layer: LayerId) -> bool {
    layer == top || pack.bases[top.0].contains(&layer)
}

/// A number for the text of a pack and its bases, which is the same whatever pack reads them.
fn fingerprint(pack: &Pack, top: LayerId) -> u64 {
    let files = pack.sources.iter().map(|(_, file)| file);
    let files = files.filter(|file| {
        knows(pack, top, file.layer) && !file.relative.to_ascii_lowercase().ends_with(".po")
    });
    let mut parts: Vec<[&str; 3]> =
        files.map(|file| [&*pack.layers[file.layer.0], &*file.relative, file.text()]).collect();
    parts.compact_sort();
    // FNV-1a, since the hashers of `std` may change.
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for part in parts.as_flattened() {
        let mut rest = part.as_bytes();
        // Unoptimised, as in a build script, this is quicker than an iterator.
        while let [byte, later @ ..] = rest {
            (hash, rest) = ((hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3), later);
        }
        hash = hash.rotate_left(8);
    }
    hash
}

fn stamp_name(pack: &str) -> Ident {
    ident(&format!("__STATBLOCK_{}", ascii(pack).to_ascii_uppercase()))
}

/// The end of a `mod.rs` that tells the packs which use this one what it was compiled from.
///
/// A committed copy has none, since any two edits would conflict on it.
pub(crate) fn stamp(pack: &Pack, mode: Mode) -> String {
    let hash = fingerprint(pack, LayerId(pack.layers.len() - 1));
    format!(
        "
#[doc(hidden)]
#[allow(unused, unreachable_pub, unused_qualifications, clippy::all, clippy::pedantic, clippy::restriction)]
pub const {}: ::core::option::Option<(u64, bool)> = ::core::option::Option::Some(({hash:#x}, {}));
",
        stamp_name(&pack.name),
        mode == Mode::Live
    )
}

/// Whether a rule of this pack counts on what a load of `used` could change.
fn is_read(names: &Names<'_>, used: &UsedPack) -> bool {
    let pack = names.pack;
    let is_there = |span: Span| pack.used_pack(span).is_some_and(|home| home.layer == used.layer);
    let mut own = pack.rules.iter().zip(&names.is_emitted).filter(|(_, is_emitted)| **is_emitted);
    let is_open_there = |ty: &Type| matches!(*ty.innermost(), Type::Entry(id) if pack[id].is_open && is_there(pack[id].span));
    let reads = |expr: &Expr| match &expr.kind {
        ExprKind::Call(rule, _) => is_there(pack[*rule].span),
        ExprKind::Field(owner, _) => matches!(owner.ty, Type::Entry(id) if is_there(pack[id].span)),
        ExprKind::All => is_open_there(&expr.ty),
        _ => false,
    };
    own.any(|(rule, _)| {
        let mut sources = rule.body.rows().iter().flat_map(|row| &row.from);
        let mut is_read = sources.any(
            |each| matches!(each.source, Source::Table(id) if is_open_there(&Type::Entry(id))),
        );
        if let Body::Match(subject, _) = &rule.body {
            is_read |= pack.held_types([&subject.ty], |_| true).into_iter().any(is_open_there);
        }
        rule.walk(&mut |expr| is_read |= reads(expr));
        is_read
    })
}

/// The assertions that `used`'s module was generated from the text that this pack was proved with.
fn pairing(names: &Names<'_>, used: &UsedPack, own: &[Type]) -> TokenStream {
    let pack = names.pack;
    let (name, module) = (&pack.layers[used.layer.0], options::tokens(&used.module));
    let (stamp, hash) = (stamp_name(name), Literal::u64_suffixed(fingerprint(pack, used.layer)));
    let stale = format!(
        "the pack `{}` was generated beside another version of `{name}` than its `rust` module has",
        pack.name
    );
    let counts = own.iter().filter_map(|ty| {
        let count = match *ty {
            Type::Enum(id) if pack[id].is_plain() => pack[id].variants.len(),
            Type::Entry(id) => pack[id].entries.len(),
            _ => return None,
        };
        let (name, count, line) =
            (&names.declared(ty).name, Literal::usize_unsuffixed(count), own_line());
        Some(quote!(#line #name::ALL.len() == #count))
    });
    let live = format!("rules of `{}` read `{name}`, so both must be live or neither", pack.name);
    let live = (names.live.is_none() && is_read(names, used))
        .then(|| quote!(::core::assert!(!is_live, #live);));
    quote! {
        const _: () = {
            #[comment = " A module from a build script has a constant that hides this one."]
            const #stamp: ::core::option::Option<(u64, bool)> = None;
            let stamp = {
                use #module::*;
                #stamp
            };
            let (source, is_live) = match stamp {
                Some(stamp) => stamp,
                None => (#hash, false),
            };
            let holds = [source == #hash #(, #counts)*];
            ::core::assert!(statblock::all!(holds.as_slice(), |it| it), #stale);
            #live
        };
    }
}

/// The names of `used`'s definitions, for a `use`. `sets` has the collections that are in already.
fn imports(
    names: &Names<'_>,
    used: &UsedPack,
    own: &[Type],
    sets: &mut HashSet<Collection>,
) -> Vec<String> {
    let pack = names.pack;
    let layer = |span: Span| pack.sources[span.file].layer;
    let is_there = |span: Span| used.layers.contains(&layer(span));
    let names_of =
        |ty: &Type| [&names.declared(ty).name, &names.declared(ty).record].map(Ident::to_string);
    let mut imports: Vec<String> = own.iter().flat_map(names_of).collect();
    imports.dedup();
    let aliases = |keep: &dyn Fn(Span) -> bool| -> Vec<String> {
        let kept = (0..).map(AliasId).zip(&pack.aliases).filter(|(_, alias)| keep(alias.span));
        kept.map(|(id, _)| names.alias(id).to_string()).collect()
    };
    imports.extend(aliases(&is_there));

    let known = types(pack).filter(|(_, span)| knows(pack, used.layer, layer(*span)));
    let known_aliases = aliases(&|span| knows(pack, used.layer, layer(span)));
    let mut taken = Taken::of(known.flat_map(|(ty, _)| names_of(&ty)).chain(known_aliases));
    let renamed = |there: String, here: String| {
        if there == here { here } else { format!("{there} as {here}") }
    };
    for collection in pack.collections(&is_there) {
        let there = taken.claim(&collection.name(pack));
        let here = names.collection(&collection).to_string();
        imports.extend(sets.insert(collection).then(|| renamed(there, here)));
    }
    if names.locale_home().is_some_and(|home| home.layer == used.layer) {
        imports.push(renamed(taken.free("Locale"), names.types.free("Locale")));
    }
    let consts = (0..).map(ConstId).zip(&pack.consts).filter(|(_, def)| is_there(def.span));
    imports.extend(consts.map(|(id, _)| names.constant(id).to_string()));
    let rules = (0..).map(RuleId).zip(&pack.rules);
    let rules = rules.filter(|(_, rule)| {
        is_there(rule.span) && rule.visibility != Visibility::Private && rule.owner.is_none()
    });
    for (id, rule) in rules {
        let here = names.rule(id).to_string();
        match names.live.as_ref().and_then(|live| live.dispatchers[id.0].as_ref()) {
            Some(public) => imports.extend([
                renamed(snake(&rule.key), public.to_string()),
                renamed(compiled_name(&rule.key), here),
            ]),
            None => imports.push(renamed(snake(&rule.key), here)),
        }
    }
    imports
}

/// The path to the `LIVE` of `used`, which gives way to the constants that it knows.
pub(super) fn live_path(pack: &Pack, used: &UsedPack) -> String {
    let known =
        pack.consts.iter().filter(|def| knows(pack, used.layer, pack.sources[def.span.file].layer));
    let name = Taken::of(known.map(|def| screaming(&def.key))).free("LIVE");
    format!("{}::{name}", module_path(used))
}

fn module_path(used: &UsedPack) -> String {
    used.module.tokens().replace(' ', "")
}

/// The sets and maps that are declared by a used pack.
pub(super) fn imported_collections(pack: &Pack) -> Vec<Collection> {
    pack.collections(&|span| pack.used_pack(span).is_some())
}

impl<'a> Names<'a> {
    /// The used pack whose `Locale` serves this one too, since it has all the languages.
    pub(super) fn locale_home(&self) -> Option<&'a UsedPack> {
        let locales = &self.pack.texts.locales;
        let home = self.pack.used_pack(locales.last()?.span)?;
        let is_known =
            |span: Span| knows(self.pack, home.layer, self.pack.sources[span.file].layer);
        locales.iter().all(|locale| is_known(locale.span)).then_some(home)
    }
}

pub(super) const PATH: &str = "pack.uses.rs";

pub(super) fn file(names: &Names<'_>) -> Option<File> {
    let pack = names.pack;
    pack.uses.first()?;
    let mut printer = Printer::new(" for the packs in `uses`.");
    let mut imported = HashSet::new();
    for used in &pack.uses {
        let is_there =
            |span: Span| pack.used_pack(span).is_some_and(|home| home.layer == used.layer);
        let own: Vec<Type> = types(pack)
            .filter(|declared| is_there(declared.1))
            .map(|declared| declared.0)
            .collect();
        if names.live.is_some() {
            // rustc's first error shows this line.
            let advice = "a live pack can only use live ones, so turn that feature on";
            printer.text(&format!("use {} as _; // {advice}", live_path(pack, used)));
        }
        let imports = one_a_line(0, imports(names, used, &own, &mut imported).into_iter());
        printer.text(&format!("pub use {}::{{{imports}}};", module_path(used)));
        printer.code(pairing(names, used, &own));
    }
    let foreign: HashSet<Type> = types(pack)
        .filter(|(_, span)| pack.used_pack(*span).is_some())
        .map(|declared| declared.0)
        .collect();
    for collection in pack.collections(&|_| true) {
        if foreign.contains(collection.key()) && !imported.contains(&collection) {
            printer.code(definitions::collection(names, &collection));
        }
    }
    Some(printer.into_file(PATH))
}
