//! The values of a game's outermost struct that are no tables.

use statblock_core::diagnostic::Diagnostic;
use statblock_core::draft;
use statblock_core::model::{Model, Type, Value};
use statblock_edit::{Document, Editor, statement};

use super::files::Files;
use super::jobs::{Job, Log};
use super::refusal::Refusal;
use super::{keys, schema};
use crate::cell::{Fault, Literal, Mark, Reader, toml_key};
use crate::tree::Node;

/// The struct, never saved, whose fields give the compiler the types of the new constants.
const HOLDER: &str = "constants_to_import";

pub struct Constant {
    pub key: String,
    pub doc: Option<String>,
    /// Its type, unless the pack has the constant.
    pub ty: Option<String>,
    pub value: Node,
}

/// Declares or updates `constants` in `files`. `stand_ins` are the new entries of `jobs`, which they may name.
pub fn write(
    constants: &[Constant],
    (jobs, stand_ins): (&[Job], &str),
    (files, documents): (&mut Files, &[Document]),
    log: &mut Log,
) -> Result<(), Refusal> {
    let fields = constants
        .iter()
        .filter_map(|own| Some(format!("{} = \"{}\"\n", toml_key(&own.key), own.ty.as_ref()?)));
    let holder = format!("[struct.{HOLDER}.fields]\n{}", fields.collect::<String>());
    let mut pack =
        draft(&files.input_with(&(holder + stand_ins))).ok_or_else(|| schema::broken(files))?;
    keys::add_labels(&mut pack, jobs);
    let (mut text, mut made) = (String::new(), Vec::new());
    for constant @ Constant { key, doc, .. } in constants {
        let Some((ty, old)) = declared(&pack, key) else { continue };
        let reader = Reader { pack: &pack, mark: Some(Mark::Point) };
        let empty = ty.empty().filter(|_| constant.value.is_null());
        let value = match empty.map_or_else(|| reader.node(&constant.value, ty), Ok) {
            Ok(value) if Some(&value) == old => continue,
            Ok(value) => {
                Some(Literal::of(&pack, &value, ty)).filter(|value| *value != Literal::Null)
            }
            Err(Fault { code, message, help, span }) => {
                let (span, message) =
                    (span.unwrap_or(constant.value.span), format!("in `{key}`: {message}"));
                log.faults.push(Diagnostic { help, ..Diagnostic::new(code, span, message) });
                continue;
            }
        };
        let home = files
            .own(documents)
            .find_map(|(file, document)| Some((file, document, document.find(["const", key])?)));
        if let Some((file, document, node)) = home {
            let mut editor = Editor::new(document);
            match &value {
                Some(value) => editor.set(node, "value", value),
                None => editor.unset(node, "value"),
            }
            files.add_splices([(file, editor.finish())]);
            log.notes.push(format!("the constant `{key}` has changed"));
            continue;
        }
        let (is_new, name) = (constant.ty.is_some(), toml_key(key));
        made.extend(is_new.then(|| format!("`{key}`")));
        text += &format!("\n[{}const.{name}]\n", if is_new { "" } else { "patch." });
        let doc = doc.clone().filter(|_| is_new).map(Literal::Text);
        for (key, value) in
            [("doc", doc), ("type", constant.ty.clone().map(Literal::Text)), ("value", value)]
        {
            text.extend(value.map(|value| statement(key, &value) + "\n"));
        }
    }
    if !made.is_empty() {
        log.notes.push(format!("these are constants: {}", made.join(", ")));
    }
    if !text.is_empty() {
        files.add_file("constants", text.trim_start(), None);
    }
    Ok(())
}

/// The type of a constant, and its value if the pack has it.
fn declared<'m>(pack: &'m Model, key: &str) -> Option<(&'m Type, Option<&'m Value>)> {
    if let Some(id) = pack.find_const(key) {
        return Some((&pack[id].ty, Some(&pack[id].value)));
    }
    let fields = &pack[pack.find_struct(HOLDER)?].fields;
    Some((&fields[fields.index.get(key)?].ty, None))
}
