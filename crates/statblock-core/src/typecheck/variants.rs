//! Enum values with payloads, which are written like calls.

use super::checker::{Checker, Want};
use crate::diagnostic::Code;
use crate::model::{Expr, ExprKind, Type};
use crate::source::Span;
use crate::syntax::{Ast, AstKind, Word};

impl Checker<'_> {
    /// The value `name` of the enum `ty`, with `args` as its payload.
    pub fn variant(
        &mut self,
        ty: &Type,
        name: Word<'_>,
        args: &[Ast<'_>],
        span: Span,
    ) -> Option<Expr> {
        let position = self.position(ty, name)?;
        let payload = if let Type::Enum(id) = ty {
            self.pack[*id].variants[position].payload.as_ref()
        } else {
            None
        };
        match (payload, args) {
            (Some(payload @ Type::Tuple(parts)), [_, _, ..]) if parts.len() == args.len() => {
                let parts = self.tuple(args, args[0].span.to(span), Want::Exactly(payload))?;
                Some(Expr::new(ExprKind::Variant(position, Box::new(parts)), ty.clone(), span))
            }
            (Some(payload), _)
                if self.pack.is_inline(payload)
                    && !matches!(args, [Ast { kind: AstKind::Record(..), .. }]) =>
            {
                let help = format!("write `{}`", self.usage_of_variant(name.text, payload));
                self.refuse(
                    Code::InvalidCall,
                    span,
                    format!("`{}` has named fields", name.text),
                    help,
                )
            }
            (Some(payload), [arg]) => Some(Expr::new(
                ExprKind::Variant(position, Box::new(self.check(arg, payload)?)),
                ty.clone(),
                span,
            )),
            (Some(payload), _) => {
                let message =
                    format!("`{}` carries one `{}`", name.text, self.pack.type_text(payload));
                self.refuse(
                    Code::InvalidCall,
                    span,
                    message,
                    format!("write `{}`", self.usage_of_variant(name.text, payload)),
                )
            }
            (None, _) => self.refuse(
                Code::InvalidCall,
                span,
                format!("`{}` carries nothing", name.text),
                format!("write just `{}`", name.text),
            ),
        }
    }

    /// How an enum's value is written with its payload.
    pub fn usage_of_variant(&self, name: &str, payload: &Type) -> String {
        match payload {
            Type::Tuple(parts) => format!("{name}({})", vec!["…"; parts.len()].join(", ")),
            _ if self.pack.is_inline(payload) => {
                let fields: Vec<String> = self
                    .pack
                    .field_list(payload)
                    .iter()
                    .map(|field| format!("{} = …", field.key))
                    .collect();
                format!("{name} {{ {} }}", fields.join(", "))
            }
            _ => format!("{name}(…)"),
        }
    }
}
