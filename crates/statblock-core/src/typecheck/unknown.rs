//! What to say of a name that means nothing where it stands.

use super::checker::{Checker, Want};
use crate::diagnostic::Code;
use crate::index::Gap;
use crate::model::{EnumId, Expr, TableId, Type};
use crate::resolve::lookup;
use crate::source::Span;
use crate::syntax::{Word, is_dice};

/// An editor needs a few gaps, and each holds all the names in scope.
const GAPS_NOTED: usize = 100;

impl Checker<'_> {
    /// Notes what could stand in place of the name at `span`.
    pub fn note_gap(&mut self, span: Span, want: Want<'_>) {
        if self.report.meanings.gaps.len() < GAPS_NOTED {
            let locals =
                self.visible().map(|local| (local.key.clone(), local.ty.clone())).collect();
            self.report.meanings.gaps.push(Gap { span, wanted: want.ty().cloned(), locals });
        }
    }

    /// Reports it, with the likeliest thing that was meant.
    pub fn unknown_word(&mut self, word: Word<'_>, want: Want<'_>) -> Option<Expr> {
        let (pack, name) = (self.pack, word.text);
        self.note_gap(word.span, want);
        if self.is_lost(name) || self.report.is_excused(name) {
            return None;
        }
        let keyed = want.required().filter(|ty| matches!(ty, Type::Entry(_) | Type::Enum(_)));
        let tables = (0..pack.tables.len()).map(|id| Type::Entry(TableId(id)));
        let owner = tables
            .chain((0..pack.enums.len()).map(|id| Type::Enum(EnumId(id))))
            .find(|ty| lookup::position(pack, ty, name).is_some());
        let with_field = self.visible().find(|local| {
            pack.fields(local.ty.required()).is_some_and(|fields| fields.index.get(name).is_some())
        });
        let help = match (owner, keyed) {
            (Some(owner), None) if want.ty().is_none() => {
                let message = format!("nothing here says what kind of thing `{name}` is");
                return self.refuse(
                    Code::AmbiguousName,
                    word.span,
                    message,
                    format!("write `{}::{name}`", pack.type_text(&owner)),
                );
            }
            _ if let Some(local) = with_field => {
                let meant = format!("{}.{name}", local.key);
                let what = keyed.map_or(format!("`{name}` here"), |ty| {
                    format!("{} `{name}`", pack.type_text(ty))
                });
                self.report
                    .add(Code::UnknownName, word.span, format!("there is no {what}"))
                    .suggest(word.span, &meant);
                return None;
            }
            _ if pack.find_rule(name).is_some() => format!("to call the rule, write `{name}(…)`"),
            _ if is_dice(
                name.trim_end_matches(|c: char| c.is_ascii_digit())
                    .trim_end_matches(char::is_alphabetic),
            ) =>
            {
                "to keep the highest or lowest dice, write them like `4d6kh3` or `2d20kl1`"
                    .to_owned()
            }
            _ if name == "it" && self.find_local("self").is_some() => {
                "here the entry is `self`".to_owned()
            }
            _ if name == "it" => {
                "`it` is the element of a `from`, and there is none here".to_owned()
            }
            (Some(owner), _) => format!("`{name}` belongs to `{}`", pack.type_text(&owner)),
            (None, _) => String::new(),
        };
        let names: Vec<String> = self.value_names().map(str::to_owned).collect();
        let is_slip_for_value =
            crate::name::closest(name, names.iter().map(String::as_str)).is_some();
        let message = match keyed {
            Some(ty) if help.is_empty() && !is_slip_for_value => {
                lookup::report_unknown(pack, ty, name, word.span, self.report);
                return None;
            }
            Some(ty) => format!("there is no {} `{name}`", pack.type_text(ty)),
            None => format!("there is no `{name}` here"),
        };
        if help.is_empty() {
            let keys = lookup::keys(pack, keyed.unwrap_or(&Type::Bool));
            self.report.unknown(
                Code::UnknownName,
                (name, word.span),
                message,
                names.iter().map(String::as_str).chain(keys),
            );
            return None;
        }
        self.refuse(Code::UnknownName, word.span, message, help)
    }
}
