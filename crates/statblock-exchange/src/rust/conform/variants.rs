//! Which variant of an enum a value is, under each of serde's taggings.

use statblock_core::diagnostic::{Code, Diagnostic};

use super::{Conformed, Conformer, Finding, mismatch};
use crate::cell::{Fault, quote};
use crate::schema::{Definition, Mention, Part, Tagging};
use crate::tree::{Kind, Member, Node};

fn named<'d>(definition: &'d Definition, name: &str) -> Option<&'d Part> {
    let tagged = definition.parts.iter().filter(|part| !part.serde.is_unnamed);
    tagged.into_iter().find(|part| part.serde.names.iter().any(|own| own == name))
}

fn is_nothing(node: &Node) -> bool {
    node.is_null() || (node.scalar().is_none() && node.unnamed().parts().next().is_none())
}

/// A variant as the pack spells it.
fn spelled(variant: &Part, payload: Option<Node>, whole: &Node) -> Node {
    match payload {
        Some(payload) => {
            Node::new(Kind::Object(vec![Member::new(&variant.key, payload)]), whole.span)
        }
        None => Node::text(&variant.key, whole.span),
    }
}

/// The tag of an externally tagged value, and its payload. RON may have newtypes around it.
fn external<'n>(node: &'n Node, definition: &Definition) -> Option<(&'n str, Option<&'n Node>)> {
    match (&node.kind, node.as_variant()) {
        (Kind::Named(name, inner), _) if named(definition, name).is_none() => {
            let inside = external(inner.bare(), definition);
            inside
                .filter(|(name, _)| named(definition, name).is_some())
                .or(Some((name, Some(inner))))
        }
        (_, Some((name, payload))) => Some((name, Some(payload))),
        // RON can't tell a variant of this name from an absent option.
        (Kind::Null, _) => named(definition, "None").map(|_| ("None", None)),
        _ => node.as_word().map(|name| (name, None)),
    }
}

impl Conformer<'_> {
    /// A value of the enum at `at` among the definitions.
    pub(super) fn variant(&mut self, node: &Node, at: usize) -> Conformed {
        let definition = &self.schema.definitions[at];
        let mut untagged = definition.parts.iter().filter(|part| part.serde.is_unnamed).peekable();
        if untagged.peek().is_none() {
            return self.tagged(node, at);
        }
        let (was_trial, noticed) =
            (std::mem::replace(&mut self.is_trial, true), self.findings.len());
        let tagged = self.tagged(node, at).inspect_err(|_| self.findings.truncate(noticed));
        self.is_trial = was_trial;
        let mut attempt = |variant: &Part| match &variant.ty {
            Some(ty) => Some(spelled(variant, Some(self.attempt(node, ty)?), node)),
            None => is_nothing(node).then(|| spelled(variant, None, node)),
        };
        let found = tagged.ok().or_else(|| untagged.find_map(&mut attempt));
        found.ok_or_else(|| mismatch(node, &format!("one of the forms of `{}`", definition.wish)))
    }

    fn tagged(&mut self, node: &Node, at: usize) -> Conformed {
        let (definition, inner) = (&self.schema.definitions[at], node.unnamed());
        let expected = || mismatch(node, &format!("a value of `{}`", definition.wish));
        let tag_of = |tag: &str| {
            let message =
                || format!("this has no {} to tell which `{}` it is", quote(tag), definition.wish);
            let name = inner.get(tag).and_then(|name| name.bare().as_word());
            name.ok_or_else(|| Box::new(Diagnostic::new(Code::MissingKey, node.span, message())))
        };
        let others = |names: &[&String]| {
            Vec::from_iter(inner.members().iter().filter(|member| !names.contains(&&member.name)))
        };
        match &definition.tagging {
            Some(Tagging::Untagged) => Err(expected()),
            Some(Tagging::Optional) => {
                let variant = &definition.parts[usize::from(!node.is_null())];
                self.carried(variant, Some(node), node)
            }
            Some(Tagging::Numbered) => {
                let number =
                    inner.scalar().and_then(|digits| digits.parse().ok()).ok_or_else(expected)?;
                let found = definition.parts.iter().find(|part| part.serde.number == Some(number));
                let other = || definition.parts.iter().find(|part| part.serde.is_other);
                Ok(spelled(found.or_else(other).ok_or_else(expected)?, None, node))
            }
            Some(Tagging::Internal(tag)) => {
                let (variant, rest) = (choose(definition, tag_of(tag)?, node)?, others(&[tag]));
                if variant.ty.is_none() {
                    self.leave_unread(at, &rest);
                    return Ok(spelled(variant, None, node));
                }
                let rest = Node::new(Kind::Object(rest.into_iter().cloned().collect()), node.span);
                self.carried(variant, Some(&rest), node)
            }
            Some(Tagging::Adjacent(tag, content)) => {
                self.leave_unread(at, &others(&[tag, content]));
                self.carried(choose(definition, tag_of(tag)?, node)?, inner.get(content), node)
            }
            Some(Tagging::External) | None => {
                let (name, payload) = external(node, definition).ok_or_else(expected)?;
                self.carried(choose(definition, name, node)?, payload, node)
            }
        }
    }

    fn leave_unread(&mut self, at: usize, members: &[&Member]) {
        self.findings
            .extend(members.iter().map(|member| Finding::Unread(at, Mention::of(&member.key()))));
    }

    /// `variant`, with the `payload` that `whole` has for it.
    fn carried(&mut self, variant: &Part, payload: Option<&Node>, whole: &Node) -> Conformed {
        let null = Node::new(Kind::Null, whole.span);
        let payload = match (&variant.ty, payload.unwrap_or(&null)) {
            (Some(ty), payload) => Some(self.value(payload, ty)?),
            (None, payload) if is_nothing(payload) || variant.serde.is_other => None,
            (None, payload) => {
                return Err(mismatch(payload, &format!("nothing with `{}`", variant.key)));
            }
        };
        Ok(spelled(variant, payload, whole))
    }
}

/// The variant that the tag `name` of `node` stands for.
fn choose<'d>(definition: &'d Definition, name: &str, node: &Node) -> Conformed<&'d Part> {
    let other = || definition.parts.iter().find(|part| part.serde.is_other);
    named(definition, name).or_else(other).ok_or_else(|| {
        let names =
            definition.parts.iter().filter_map(|part| Some(part.serde.names.first()?.as_str()));
        let message = format!("{} is not a value of `{}`", quote(name), definition.wish);
        let Fault { code, message, help, .. } =
            Fault::new(Code::UnknownName, message).suggest(name, names);
        Box::new(Diagnostic { help, ..Diagnostic::new(code, node.span, message) })
    })
}
