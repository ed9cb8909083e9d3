//! Holding a value that Rust built to the bounds that the pack declares for it.

use std::sync::Arc;

use super::Value;

/// What is done to a value so that its bounds hold. In an option, it is done to the content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hold {
    /// A number is clamped to a least and a greatest value.
    Number(Option<Value>, Option<Value>),
    /// A list is cut to a length.
    Length(usize),
    /// A list or map is cut to a length, if there is one, and ends before the first element that
    /// the inner hold would change. It is borrowed, so its elements can't be changed in place.
    Prefix(Option<usize>, Box<Hold>),
    /// Some fields of a struct or parts of a tuple are held, each by its position.
    Parts(Vec<(usize, Hold)>),
    /// Each element of an array is held.
    Elements(Box<Hold>),
    /// The payloads of some values of an enum are held, each by the value's position.
    Payloads(Vec<(usize, Hold)>),
}

impl Hold {
    /// `value` within its bounds.
    pub fn apply(&self, value: &Value) -> Value {
        match (self, value) {
            (_, Value::None) => Value::None,
            (Self::Number(min, max), _) => {
                let raised = min.as_ref().filter(|min| *min >= value).unwrap_or(value);
                max.as_ref().filter(|max| *max <= raised).unwrap_or(raised).clone()
            }
            (Self::Length(most), Value::List(all)) if all.len() > *most => {
                Value::List(all[..*most].into())
            }
            (Self::Prefix(most, hold), Value::List(all)) => {
                let kept = all.iter().take(most.unwrap_or(usize::MAX));
                Value::List(kept.take_while(|&one| hold.apply(one) == *one).cloned().collect())
            }
            (Self::Prefix(_, hold), Value::Map(pairs)) => {
                let kept = pairs.iter().take_while(|(_, one)| hold.apply(one) == *one);
                Value::Map(kept.cloned().collect())
            }
            (Self::Parts(holds), Value::Struct(parts)) => {
                let mut parts = parts.to_vec();
                holds.iter().for_each(|(at, hold)| parts[*at] = hold.apply(&parts[*at]));
                Value::Struct(parts.into())
            }
            (Self::Elements(hold), Value::Struct(all)) => {
                Value::Struct(all.iter().map(|one| hold.apply(one)).collect())
            }
            (Self::Payloads(holds), Value::Variant(position, Some(payload)))
                if let Some((_, hold)) = holds.iter().find(|(at, _)| at == position) =>
            {
                Value::Variant(*position, Some(Arc::new(hold.apply(payload))))
            }
            _ => value.clone(),
        }
    }
}
