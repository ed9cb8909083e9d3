//! The id type of an open table: a struct, with a constant for each entry.

use super::member::{Member, doc_comment};
use super::names::Declared;
use super::syntax::{INDENT, doc_lines};

/// What stands in place of the enum of a closed table.
pub(super) fn id_type(declared: &Declared, members: &[Member<'_>]) -> String {
    let name = &declared.name;
    // An enum numbers them, so that a new entry changes no line of another.
    let numbers: String =
        declared.members.iter().map(|member| format!("{INDENT}{INDENT}{member},\n")).collect();
    let constants = members.iter().zip(&declared.members).map(|(member, constant)| {
        let docs = doc_comment(&doc_lines(member.about), &INDENT.repeat(2));
        format!(
            "{INDENT}{INDENT}{docs}pub const {constant}: Self = Self {{ index: __Number::{constant} as u16 }};\n"
        )
    });
    let constants: String = constants.collect();
    format!(
        "#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct {name} {{
    index: u16,
}}

const _: () = {{
    enum __Number {{
{numbers}    }}

    impl {name} {{
{constants}    }}
}};"
    )
}
