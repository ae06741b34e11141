//! A JSON field whose type differs from sender to sender.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::limits::MAX_TEXT_CHARS;

/// Any JSON value, of which only scalars are kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Loose {
    #[default]
    Absent,
    Number(i64),
    /// Or a number that no `i64` holds exactly.
    Text(Box<str>),
    Flag(bool),
    /// A list or an object.
    Nested,
}

impl Loose {
    /// Rounded down, whether it is spelt `5`, `5.0`, `"5"`, `"5.0"` or `"5e0"`.
    pub fn number(&self) -> Option<i64> {
        self.real().map(|number| number.floor() as i64)
    }

    fn real(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number as f64),
            Self::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }

    /// Senders leave a field out, or send null or an empty string.
    pub fn is_absent(&self) -> bool {
        match self {
            Self::Text(text) => text.trim().is_empty(),
            other => *other == Self::Absent,
        }
    }

    /// A value that would be misread is refused, since a default in its place is a wrong board.
    fn checked<E: Error>(self, expected: &str, fits: fn(f64) -> bool) -> Result<Self, E> {
        if self.is_absent() || self.real().is_some_and(fits) {
            return Ok(self);
        }
        let found = self.text().map_or(String::new(), |text| format!(", not {text:?}"));
        Err(E::custom(format!("expected {expected}{found}")))
    }

    /// `None` where it is empty.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Number(number) => Some(number.to_string()),
            Self::Text(text) if !text.is_empty() => Some(text.to_string()),
            _ => None,
        }
    }

    pub fn is_true(&self) -> bool {
        let says_so = self.text().is_some_and(|text| text.eq_ignore_ascii_case("true"));
        *self == Self::Flag(true) || says_so || self.real() == Some(1.0)
    }
}

/// Reads a field that is a whole number or absent.
pub(super) fn whole<'de, D: Deserializer<'de>>(field: D) -> Result<Loose, D::Error> {
    Loose::deserialize(field)?.checked("a whole number", |number| number.fract() == 0.0)
}

/// Reads a field that is a time or absent.
pub(super) fn milliseconds<'de, D: Deserializer<'de>>(field: D) -> Result<Loose, D::Error> {
    Loose::deserialize(field)?.checked("a number of milliseconds", |_| true)
}

/// Reads a number from 0 in any spelling, rounded down.
pub(crate) fn count<'de, D: Deserializer<'de>, T: TryFrom<i64>>(field: D) -> Result<T, D::Error> {
    let count = Loose::deserialize(field)?.number().and_then(|number| number.try_into().ok());
    count.ok_or_else(|| D::Error::custom("expected a number from 0"))
}

impl<'de> Deserialize<'de> for Loose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Loose;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Loose, E> {
        Ok(Loose::Absent)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Loose, E> {
        Ok(Loose::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Loose, E> {
        Ok(Loose::Number(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Loose, E> {
        Ok(number.try_into().map_or_else(|_| Loose::Text(number.to_string().into()), Loose::Number))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Loose, E> {
        let whole = number as i64;
        Ok(if whole as f64 == number {
            Loose::Number(whole)
        } else {
            Loose::Text(format!("{number:?}").into())
        })
    }

    fn visit_str<E>(self, text: &str) -> Result<Loose, E> {
        Ok(Loose::Text(text.chars().take(MAX_TEXT_CHARS).collect::<String>().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Loose, A::Error> {
        IgnoredAny.visit_seq(items).map(|_| Loose::Nested)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Loose, A::Error> {
        IgnoredAny.visit_map(entries).map(|_| Loose::Nested)
    }
}
