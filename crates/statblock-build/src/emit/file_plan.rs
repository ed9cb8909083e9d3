//! Which file each definition and entry goes in.

use proc_macro2::Ident;

use super::names::Names;
use super::syntax::ident;
use super::taken::Taken;
use crate::folders::is_device_name;
use statblock_core::model::{AliasId, ConstId, EnumId, RuleId, StructId, TableId, Type};
use statblock_core::name::ident::{ascii, screaming, snake};
use statblock_core::name::propose;
use statblock_core::sort::CompactSort;
use statblock_core::source::Span;

/// The contents of one data file.
#[derive(Default)]
pub(super) struct Unit {
    pub path: String,
    /// The data file, as the header names it.
    pub source: String,
    /// A file of entries and their bodies alone is a module, which rustc compiles apart from the others.
    pub module: Option<Ident>,
    pub aliases: Vec<AliasId>,
    pub enums: Vec<EnumId>,
    /// The structs and tables.
    pub records: Vec<Type>,
    pub consts: Vec<ConstId>,
    pub rules: Vec<RuleId>,
    pub entries: Vec<Static>,
}

/// The static that holds an entry.
pub(super) struct Static {
    pub table: TableId,
    pub position: usize,
    pub name: Ident,
}

/// The file of a table's ids.
pub(super) struct IdFile {
    pub table: TableId,
    pub path: String,
    /// The static that lists the entries.
    pub entries: Ident,
    /// For each entry, its unit and its position there.
    pub places: Vec<(usize, usize)>,
}

pub(super) struct Plan {
    pub units: Vec<Unit>,
    pub tables: Vec<IdFile>,
}

/// A file or folder name that every file system takes. It has no dot, so it is never the stem of
/// a file that the emitter adds.
fn portable(name: &str) -> String {
    let mut stem = ascii(&propose(name));
    stem.truncate(80);
    if stem.is_empty() || is_device_name(&stem) { stem + "_file" } else { stem }
}

/// The unit of the file that `span` is in, among those of all files.
fn unit(units: &mut [Option<Unit>], span: Span) -> &mut Unit {
    units[span.file.0 as usize].get_or_insert_default()
}

/// For each file, its unit, if it has definitions.
fn gather(names: &Names<'_>) -> Vec<Option<Unit>> {
    let pack = names.pack;
    let mut units = pack.sources.iter().map(|_| None).collect::<Vec<_>>();
    for (id, def) in pack.aliases.iter().enumerate() {
        unit(&mut units, def.span).aliases.push(AliasId(id));
    }
    for (id, def) in pack.enums.iter().enumerate() {
        unit(&mut units, def.span).enums.push(EnumId(id));
    }
    for (id, def) in pack.structs.iter().enumerate().filter(|(_, def)| def.inline_in.is_none()) {
        unit(&mut units, def.span).records.push(Type::Struct(StructId(id)));
    }
    for (id, def) in pack.consts.iter().enumerate() {
        unit(&mut units, def.span).consts.push(ConstId(id));
    }
    for (id, def) in pack.rules.iter().enumerate() {
        unit(&mut units, def.span).rules.extend(names.is_emitted[id].then_some(RuleId(id)));
    }
    for (table, def) in (0..).map(TableId).zip(&pack.tables) {
        unit(&mut units, def.span).records.push(Type::Entry(table));
    }
    units
}

/// The name of a static. With no letter in it, it could be that of a rule's variable too.
fn static_name(key: &str) -> String {
    let name = screaming(key);
    if name.starts_with('_') { format!("TABLE{name}") } else { name }
}

impl Plan {
    pub(super) fn new(names: &Names<'_>) -> Self {
        let pack = names.pack;
        let mut units = gather(names);
        let mut values = names.values.clone();
        let mut paths = Taken::of(["mod".to_owned()]);
        let mut id_paths = Taken::default();
        let mut tables = Vec::new();
        for (table, def) in (0..).map(TableId).zip(&pack.tables) {
            let path = format!("{}.ids.rs", id_paths.claim(&portable(&def.key)));
            let entries = ident(&values.claim(&static_name(&format!("{}_table", def.key))));
            tables.push(IdFile { table, path, entries, places: vec![(0, 0); def.entries.len()] });
        }
        for (table, def) in (0..).map(TableId).zip(&pack.tables) {
            let entries = if pack.used_pack(def.span).is_some() { &[][..] } else { &def.entries };
            for (position, entry) in entries.iter().enumerate() {
                let name =
                    ident(&values.claim(&static_name(&format!("{}_{}", def.key, entry.key))));
                unit(&mut units, entry.span).entries.push(Static { table, position, name });
            }
        }

        // The pack's own files come first, to have the first choice of path.
        let mut units = pack
            .sources
            .iter()
            .filter(|(_, file)| pack.used_position(file.layer).is_none())
            .filter_map(|(id, file)| Some((file, units[id.0 as usize].take()?)))
            .collect::<Vec<_>>();
        units.compact_sort_by(|(a, _), (b, _)| (b.layer, &a.relative).cmp(&(a.layer, &b.relative)));
        let mut modules = Taken::default();
        for (position, (file, unit)) in units.iter_mut().enumerate() {
            let base =
                pack.layers.get(file.layer.0).filter(|_| file.layer.0 + 1 < pack.layers.len());
            let stem = file.relative.rsplit_once('.').map_or(&*file.relative, |(stem, _)| stem);
            let parts = base
                .map(String::as_str)
                .into_iter()
                .chain(stem.split('/'))
                .map(portable)
                .collect::<Vec<_>>();
            let stem = paths.claim(&parts.join("/"));
            unit.path = format!("{stem}.rs");
            unit.source = match base {
                Some(base) => format!("{} of the pack {base}", file.relative),
                None => file.relative.clone(),
            };
            if unit.aliases.len()
                + unit.enums.len()
                + unit.records.len()
                + unit.consts.len()
                + unit.rules.iter().filter(|&&id| !pack[id].is_body()).count()
                == 0
            {
                unit.module = Some(ident(&modules.claim(&snake(&propose(&stem)))));
            }
            for (index, entry) in unit.entries.iter().enumerate() {
                tables[entry.table.0].places[entry.position] = (position, index);
            }
        }
        tables.retain(|file| pack.used_pack(pack[file.table].span).is_none());
        Self { units: units.into_iter().map(|(_, unit)| unit).collect::<Vec<_>>(), tables }
    }
}
