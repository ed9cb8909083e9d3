//! Values that are written as another language would have them, and how to write them here.

use super::{Editor, Noted};
use crate::diagnostic::Code;
use crate::model::{EnumId, Type, Variant};
use crate::syntax::{Kind, Node};

impl Editor<'_> {
    /// Reports `{ type = "bolt", range = 6 }` and `"bolt { range = 6 }"`. Gives `None` for those.
    pub(super) fn refuse_foreign_variant(&mut self, node: &Node<'_>, id: EnumId) -> Option<()> {
        let declared = &self.pack[id];
        let find = |name: &str| declared.index.find(name).map(|at| &declared.variants[at]);
        if let Kind::Str(text, _) = &node.kind
            && let Some((name, _)) = text.split_once(['(', '{'])
            && let Some(variant) = find(name)
        {
            let help = format!("write `{}`, or start a formula with `=`", self.outline(variant));
            self.report
                .add(
                    Code::WrongType,
                    node.span,
                    "this string is read as a name, not as an expression",
                )
                .help(help);
            return None;
        }
        let tagged = node.pairs().iter().find_map(|pair| match &pair.value.kind {
            Kind::Str(name, _) if find(pair.key()).is_none() => Some((pair, find(name)?)),
            _ => None,
        });
        // A lone key is more likely a misspelt value, unless it is a usual name for a tag.
        let is_tag = |key: &str| node.pairs().len() > 1 || ["type", "kind", "tag"].contains(&key);
        let Some((tag, variant)) = tagged.filter(|(pair, _)| is_tag(pair.key())) else {
            return Some(());
        };
        let message = format!("a value of `{}` has no `{}`", declared.key, tag.written);
        let help = format!("write `{}`", self.outline(variant));
        self.report.add(Code::WrongType, tag.span, message).help(help);
        None
    }

    /// How a value of an enum is written, with `…` for what it carries.
    fn outline(&self, Variant { key, payload, .. }: &Variant) -> String {
        match payload {
            None => format!("\"{key}\""),
            Some(Type::Struct(_)) => format!("{{ {key} = {{ … }} }}"),
            Some(Type::Tuple(_)) => format!("{{ {key} = [ … ] }}"),
            Some(_) => format!("{{ {key} = … }}"),
        }
    }

    /// Reports one tuple or array where a list of them belongs. Gives `None` for that.
    pub(super) fn refuse_lone_tuple(&mut self, node: &Node<'_>, element: &Type) -> Option<()> {
        if let Kind::Array(parts) = &node.kind
            && let [first, ..] = &parts[..]
            && !matches!(first.kind, Kind::Array(_) | Kind::Table(_) | Kind::Broken)
            && element.positions().is_some_and(|types| types.len() == parts.len())
            && Noted::at(first, element).is_none()
        {
            let ty = self.pack.type_text(element);
            self.report
                .add(
                    Code::WrongType,
                    node.span,
                    format!("expected a list of `{ty}`, found only one"),
                )
                .help("put it in another `[ ]`, since each element has brackets of its own");
            return None;
        }
        Some(())
    }
}
