//! The parameters of the call that is being typed.

use lsp_types::{
    ActiveParameter, Documentation, ParameterInformation, ParameterInformationLabel, SignatureHelp,
    SignatureHelpParams, SignatureInformation,
};
use statblock_core::builtin;
use statblock_core::model::{Model, Rule};
use statblock_core::print::Printer;

use crate::syntax::cursor::Cursor;
use crate::syntax::scope::Expression;
use crate::syntax::words::{calls, words};
use crate::view::View;

pub fn signature_help(view: View<'_>, params: &SignatureHelpParams) -> Option<SignatureHelp> {
    let (file, offset) = view.cursor(&params.text_document_position_params)?;
    let (model, cursor) = (file.pack.model(), Cursor::new(file.text.as_str(), offset)?);
    let expression = Expression::at(model, &cursor, &cursor.place(model))?;
    calls(&words(&expression.before)).into_iter().rev().find_map(|call| {
        let (rules, argument) = (expression.callees(model, call), call.argument);
        let mut signatures: Vec<_> =
            rules.iter().map(|rule| of_rule(model, &model[*rule])).collect();
        if rules.is_empty() && call.dot.is_none() {
            let functions =
                builtin::functions().iter().filter(|function| function.name == call.name);
            signatures.extend(functions.cloned().map(of_builtin));
        }
        if !view.editor.takes_label_offsets {
            signatures.iter_mut().for_each(spell_out_parameters);
        }
        let takes_it = |signature: &SignatureInformation| {
            signature.parameters.as_ref().is_some_and(|all| all.len() > argument)
        };
        let active = signatures.iter().position(takes_it).unwrap_or(0);
        (!signatures.is_empty()).then_some(SignatureHelp {
            signatures,
            active_signature: Some(active as u32),
            active_parameter: Some(ActiveParameter::Int(argument as u32)),
        })
    })
}

fn spell_out_parameters(signature: &mut SignatureInformation) {
    let units: Vec<u16> = signature.label.encode_utf16().collect();
    for parameter in signature.parameters.iter_mut().flatten() {
        if let ParameterInformationLabel::Tuple((start, end)) = parameter.label {
            parameter.label = String::from_utf16_lossy(&units[start as usize..end as usize]).into();
        }
    }
}

fn of_rule(model: &Model, rule: &Rule) -> SignatureInformation {
    let printer = Printer::new(model);
    let params = rule.given().iter().map(|param| {
        let local = &rule.locals[param.local.0];
        let bounds = printer.bounds(&param.bounds, &local.ty).to_string();
        let bounds = if bounds.is_empty() { bounds } else { format!(" ({bounds})") };
        (format!("{}: {}{bounds}", local.key, printer.ty(&local.ty)), param.about.doc.clone())
    });
    signature(
        &rule.key,
        params,
        &format!(" -> {}", printer.ty(&rule.returns)),
        rule.about.doc.clone(),
    )
}

fn of_builtin(function: builtin::Offer) -> SignatureInformation {
    let names = function.usage[function.name.len()..].trim_matches(['(', ')']).split(", ");
    signature(
        function.name,
        names.map(|name| (name.to_owned(), None)),
        "",
        Some(function.doc.to_owned()),
    )
}

/// Parameters are given by their places in the label, since one's name may be part of another's.
fn signature(
    name: &str,
    params: impl Iterator<Item = (String, Option<String>)>,
    result: &str,
    doc: Option<String>,
) -> SignatureInformation {
    let (mut label, mut parameters) = (format!("{name}("), Vec::new());
    let width = |text: &str| text.encode_utf16().count() as u32;
    for (text, doc) in params {
        label += if parameters.is_empty() { "" } else { ", " };
        let place = (width(&label), width(&label) + width(&text));
        let documentation = doc.map(Documentation::String);
        parameters.push(ParameterInformation {
            label: ParameterInformationLabel::Tuple(place),
            documentation,
        });
        label += &text;
    }
    SignatureInformation {
        label: format!("{label}){result}"),
        documentation: doc.map(Documentation::String),
        parameters: Some(parameters),
        active_parameter: None,
    }
}
