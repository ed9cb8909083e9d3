//! What live mode adds to a pack's module. Each item is a call of a macro of `statblock-live`,
//! which has the mechanism.

mod rule;
mod types;

use super::file_plan::Plan;
use super::live_names::LiveNames;
use super::names::{Lifetime, Names};
use super::syntax::{Printer, one_a_line, string, type_text};
use super::{File, uses};
pub(super) use rule::{Signature, dispatcher};
use statblock_core::model::{ConstId, Type};
use statblock_core::source::LayerId;

pub(super) const PATH: &str = "pack.live.rs";

/// The file with `LIVE`, and with all that reads it but the rules.
pub(super) fn file(names: &Names<'_>, live: &LiveNames, plan: &Plan) -> File {
    let mut printer = Printer::new(" for live content.");
    if let Some(obstacle) = types::obstacle(names.pack) {
        printer.text(&format!("::core::compile_error!({});", string(&obstacle)));
        return printer.into_file(PATH);
    }
    printer.text(&pack(names, live, plan));
    if !names.pack.uses.is_empty() {
        printer.text(&format!("::statblock_live::user!({});", live.pack));
    }
    for table in &plan.tables {
        let (ty, number) = (Type::Entry(table.table), table.table.0);
        let (declared, def) = (names.declared(&ty), &names.pack[table.table]);
        printer.text(&format!(
            "::statblock_live::{}_table!({}, {number}, {}, {}, {}, {}{});",
            if def.is_open { "open" } else { "closed" },
            live.pack,
            declared.name,
            declared.record,
            table.entries,
            string(&def.key),
            if def.rust.has_own_serde { ", serde = false" } else { "" },
        ));
    }
    types::conversions(names).iter().for_each(|call| printer.text(call));
    for id in (0..names.pack.consts.len()).map(ConstId) {
        let name = names.constant(id);
        if !names.types.has(&name.to_string())
            && names.pack.used_pack(names.pack[id].span).is_none()
        {
            let (pack, ty) = (&live.pack, constant_type(names, id));
            printer.text(&format!("::statblock_live::constant!({pack}, {}, {name}, {ty});", id.0));
        }
    }
    printer.into_file(PATH)
}

fn constant_type(names: &Names<'_>, id: ConstId) -> String {
    type_text(names.ty(&names.pack[id].ty, Lifetime::Static))
}

fn pack(names: &Names<'_>, live: &LiveNames, plan: &Plan) -> String {
    let pack = names.pack;
    let is_own = |layer: LayerId| pack.used_position(layer).is_none();
    let layers = pack.layers.iter().zip(&pack.bases).enumerate().map(|(layer, (name, bases))| {
        let files =
            pack.sources.iter().filter(|(_, file)| file.layer.0 == layer && is_own(file.layer));
        let files =
            files.map(|(_, file)| format!("({}, {})", string(&file.relative), string(file.text())));
        let bases: Vec<usize> = bases.iter().map(|base| base.0).collect();
        format!("({}, &{bases:?}, &[{}])", string(name), one_a_line(2, files))
    });
    let assets = pack.assets.iter().flat_map(|((home, under), folders)| {
        folders.iter().filter(|folder| is_own(folder.layer)).map(move |folder| {
            let files = one_a_line(2, folder.files.iter().map(|file| string(file)));
            format!("({}, {}, {}, &[{files}])", home.0, string(under), folder.layer.0)
        })
    });
    let used = pack.uses.iter().map(|used| uses::live_path(pack, used));
    let use_paths = pack
        .use_paths
        .iter()
        .map(|usage| format!("{:?}", (usage.by.0, usage.offset, usage.pack.0)));
    let tables = plan
        .tables
        .iter()
        .map(|planned| names.declared(&Type::Entry(planned.table)).name.to_string());
    let constants = (0..pack.consts.len()).map(|id| constant_type(names, ConstId(id)));
    format!(
        "/// This pack's live content: reloads, mods and test doubles.
pub static {}: ::statblock_live::Pack = ::statblock_live::pack! {{
    layers: [{}],
    assets: [{}],
    used: [{}],
    use_paths: [{}],
    tables: [{}],
    constants: [{}],
    conversions: [{}],
}};",
        live.pack,
        one_a_line(1, layers),
        one_a_line(1, assets),
        one_a_line(1, used),
        one_a_line(1, use_paths),
        one_a_line(1, tables),
        one_a_line(1, constants),
        one_a_line(1, types::own_functions(pack)),
    )
}
