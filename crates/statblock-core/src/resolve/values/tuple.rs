//! Tuples and arrays, which are written as TOML arrays of a fixed length.

use super::{Draft, Editor, Place};
use crate::diagnostic::Code;
use crate::model::Type;
use crate::syntax::{Kind, Node};
use crate::text::counted;

impl<'p> Place<'p> {
    /// The place of each part of the tuple or array here.
    pub(super) fn positions(self) -> Vec<Self> {
        match self.ty.required() {
            Type::Tuple(parts) => parts
                .iter()
                .enumerate()
                .map(|(at, ty)| self.part(ty, self.bounds.of_part(at)))
                .collect(),
            Type::Array(element, len) => vec![self.element(element); *len],
            _ => Vec::new(),
        }
    }
}

impl Editor<'_> {
    /// A whole tuple or array.
    pub(super) fn tuple(&mut self, node: &Node<'_>, place: Place<'_>) -> Option<Draft> {
        let (places, ty) = (place.positions(), self.pack.type_text(place.ty.required()));
        let expected = format!("a list of {} for `{ty}`", counted(places.len(), "value"));
        let nodes = node.expect_array(&expected, self.report)?;
        if nodes.len() != places.len() {
            self.report.add(
                Code::WrongType,
                node.span,
                format!("expected {expected}, found {}", nodes.len()),
            );
            return None;
        }
        let mut drafts = vec![Draft::Missing; nodes.len()];
        for (position, (node, place)) in nodes.iter().zip(places).enumerate() {
            if place.ty.takes_sums() && matches!(node.kind, Kind::Table(_)) {
                self.report
                    .add(Code::InvalidEdit, node.span, "a list replaces the whole value, so it can't hold an edit")
                    .help(format!("to edit this part alone, write `{{ {position} = {{ … }} }}` in place of the list"));
                return None;
            }
            self.apply(&mut drafts[position], node, place);
        }
        Some(Draft::Record(drafts, node.span))
    }

    /// `{ 1 = … }`, which changes some parts by their positions.
    pub(super) fn edit_tuple(
        &mut self,
        draft: &mut Draft,
        node: &Node<'_>,
        place: Place<'_>,
    ) -> Option<()> {
        let places = place.positions();
        let position = |key: &str| key.parse().ok().filter(|at| *at < places.len());
        if let Some(stray) = node.pairs().iter().find(|pair| position(&pair.written).is_none()) {
            let ty = self.pack.type_text(place.ty.required());
            self.report
                .add(
                    Code::UnknownKey,
                    stray.span,
                    format!("`{ty}` has no part `{}`", stray.written),
                )
                .help(format!(
                    "write the whole value in `[ ]`, or change a part by its position from 0 to {}",
                    places.len() - 1
                ));
            return None;
        }
        let drafts = match draft {
            Draft::Record(drafts, _) => drafts,
            Draft::Missing => return self.nothing_to_edit(node.span, place),
            _ => return None,
        };
        for pair in node.pairs() {
            let at: usize = position(&pair.written)?;
            self.apply(&mut drafts[at], &pair.value, places[at]);
        }
        Some(())
    }
}
