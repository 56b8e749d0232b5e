//! Looks inside JSON values without copying them.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// A string's contents, or any other value as JSON without spaces.
#[inline]
pub(super) fn text_of(value: &RawValue) -> Cow<'_, str> {
    let raw = value.get();
    match raw.as_bytes()[0] {
        b'"' if !raw.contains('\\') => raw[1..raw.len() - 1].into(),
        b'"' => serde_json::from_str::<String>(raw).map_or(raw.into(), Cow::Owned),
        b'[' | b'{' => {
            raw.parse::<serde_json::Value>().map_or(raw.into(), |value| value.to_string().into())
        }
        _ => raw.into(),
    }
}

/// Borrowed from the file, unless it has escapes.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

pub(super) type Member<'a> = (Cow<'a, str>, &'a RawValue);

/// An object's members in order, in a buffer that is used again.
#[derive(Default)]
pub(super) struct Members<'a> {
    members: Vec<Member<'a>>,
    /// The names of a list's items, where a list may stand for the object.
    item_names: &'static [&'static str],
    expected: &'static str,
}

impl<'a> Members<'a> {
    pub fn new(expected: &'static str, item_names: &'static [&'static str]) -> Self {
        Self { members: Vec::new(), item_names, expected }
    }

    /// The members of `json`, if it is an object.
    pub fn of(&mut self, json: &'a str) -> Option<impl Iterator<Item = Member<'a>>> {
        serde_json::Deserializer::from_str(json).deserialize_map(&mut *self).ok()?;
        Some(self.take())
    }

    /// The members that were last deserialized.
    pub fn take(&mut self) -> impl Iterator<Item = Member<'a>> {
        self.members.drain(..)
    }
}

impl<'a> DeserializeSeed<'a> for &mut Members<'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for &mut Members<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        self.members.clear();
        while let Some((Key(name), value)) = map.next_entry()? {
            self.members.push((name, value));
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        self.members.clear();
        for &name in self.item_names {
            let Some(value) = items.next_element()? else { break };
            self.members.push((name.into(), value));
        }
        Ok(())
    }
}
