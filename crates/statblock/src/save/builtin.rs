//! Saving the language's own types.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::saved::{Saved, Serde, Text, load_all, load_text};
use crate::dice::is_within_limits;
use crate::intern::intern;
use crate::{Chance, Dice, List, Term};

macro_rules! saved_as_serde_does {
    ($($ty:ty)*) => {$(
        impl Saved for $ty {
            fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.serialize(serializer)
            }

            fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::deserialize(deserializer)
            }
        }
    )*};
}

saved_as_serde_does!(bool char u8 u16 u32 u64 i8 i16 i32 i64 f32 f64);

impl Saved for &'static str {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(intern(&Text::deserialize(deserializer)?.0).as_str())
    }
}

impl<T: Saved> Saved for Option<T> {
    const LEFT_OUT: Option<Self> = Some(None);

    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.map(Serde).serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(deserializer)?.map(|Serde(value)| value))
    }
}

impl<T: Saved> Saved for &'static [T] {
    const LEFT_OUT: Option<Self> = Some(&[]);

    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().copied().map(Serde))
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(intern(&load_all::<T, D>(deserializer)?).as_slice())
    }
}

impl<T: Saved, const N: usize> Serialize for List<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().copied().map(Serde))
    }
}

impl<'de, T: Saved, const N: usize> Deserialize<'de> for List<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match load_all(deserializer)? {
            elements if elements.len() <= N => Ok(Self::of(&elements)),
            elements => {
                let expected = format!("at most {N} elements");
                Err(D::Error::invalid_length(elements.len(), &expected.as_str()))
            }
        }
    }
}

/// Reads what `Dice` displays.
fn parse_dice(text: &str) -> Option<Dice> {
    let (mut terms, mut bonus) = (Vec::new(), 0i32);
    let mut rest = text;
    loop {
        let negative = rest.starts_with('-');
        let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest);
        let (part, later) = unsigned.split_at(unsigned.find(['+', '-']).unwrap_or(unsigned.len()));
        if let Some((count, sides)) = part.split_once('d') {
            let term = if negative { Term::minus } else { Term::plus };
            terms.push(term(count.parse().ok()?, sides.parse().ok()?));
        } else {
            bonus = bonus.checked_add(rest[..rest.len() - later.len()].parse().ok()?)?;
        }
        rest = later;
        if rest.is_empty() {
            break;
        }
    }
    let simple = match terms[..] {
        [] => Dice::fixed(0).checked_plus(bonus),
        [term] if !term.is_negative() => {
            Dice::checked_new(term.count(), term.sides()).and_then(|dice| dice.checked_plus(bonus))
        }
        _ => None,
    };
    simple.or_else(|| {
        is_within_limits(&terms, bonus).then(|| Dice::sum(intern(&terms).as_slice(), bonus))
    })
}

/// Reads what `Chance` displays.
fn parse_chance(text: &str) -> Option<Chance> {
    let (numerator, denominator) = text.split_once('/')?;
    let (numerator, denominator) = (numerator.parse().ok()?, denominator.parse().ok()?);
    (denominator > 0 && numerator <= denominator).then(|| Chance::new(numerator, denominator))
}

crate::__saved! {
    Dice, empty = None,
    |dice, serializer| serializer.serialize_str(&dice.to_string()),
    |deserializer| load_text(deserializer, format_args!("dice such as \"2d6+1\""), |text| {
        parse_dice(text).ok_or_else(|| format!("invalid dice `{text}`"))
    }),
}

crate::__saved! {
    Chance, empty = None,
    |chance, serializer| serializer.serialize_str(&chance.to_string()),
    |deserializer| load_text(deserializer, format_args!("a chance such as \"1/3\""), |text| {
        parse_chance(text).ok_or_else(|| format!("invalid chance `{text}`"))
    }),
}
