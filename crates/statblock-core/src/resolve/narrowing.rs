//! Bounds that are written beside an alias, which may only narrow those of the alias.

use crate::diagnostic::{Code, Report};
use crate::model::{Bounds, Model, Type, Value};
use crate::source::Span;

/// One bound of a declaration whose type brings bounds of its own.
pub struct Narrowing {
    /// Which bound it is, such as `max`.
    pub key: &'static str,
    pub span: Span,
    /// The type of the bound itself.
    pub ty: Type,
    /// Its value, unless it is a formula.
    pub value: Option<Value>,
    pub inherited: Bounds,
}

impl Narrowing {
    /// Reports it if its `value` lies outside the inherited bounds. Gives `None` if so.
    pub fn check(&self, value: &Value, pack: &Model, report: &mut Report) -> Option<()> {
        let Self { key, span, ty, inherited, .. } = self;
        let length = |len: Option<usize>| len.map(|len| Value::Int(len as i128));
        let (least, most, suffix) = if key.ends_with("_len") {
            (length(inherited.min_len), length(inherited.max_len), "_len")
        } else {
            (inherited.min.clone(), inherited.max.clone(), "")
        };
        let (side, bound) = match (least, most) {
            (Some(least), _) if *value < least => ("below the `min", least),
            (_, Some(most)) if *value > most => ("above the `max", most),
            _ => return Some(()),
        };
        let bound = pack.value_text(&bound, ty);
        let message = format!("this `{key}` is {side}{suffix}` of {bound} that its alias has");
        let fault = report.add(Code::InvalidField, *span, message);
        fault.help("the bounds of an alias can only be narrowed; for others, write the plain type");
        if let Some(alias) = inherited.alias.as_deref().and_then(|key| pack.find_alias(key)) {
            fault.related(pack[alias].span, "the alias");
        }
        None
    }
}
