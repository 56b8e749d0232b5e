//! Values as text, as Python's `str` and `repr` write them, and as JSON.

use std::fmt::{self, Display, Write};

use serde_json::Value;

use super::value::Dict;
use super::{Operand, Term};

/// Takes the pieces of a value's text in order.
pub(super) trait Speller {
    fn plain(&mut self, text: &str);

    /// A part that depends on the state. Text inside a list `is_quoted`.
    fn unknown(&mut self, part: &Operand, is_quoted: bool);
}

impl Speller for String {
    fn plain(&mut self, text: &str) {
        self.push_str(text);
    }

    fn unknown(&mut self, _: &Operand, _: bool) {
        self.push('?');
    }
}

impl Operand {
    pub(super) fn spell(&self, is_quoted: bool, out: &mut impl Speller) {
        let mut bracketed =
            |open, close, items: &mut dyn Iterator<Item = (&Self, Option<&Self>)>| {
                out.plain(open);
                for (position, (item, value)) in items.enumerate() {
                    out.plain(if position > 0 { ", " } else { "" });
                    item.spell(true, out);
                    if let Some(value) = value {
                        out.plain(": ");
                        value.spell(true, out);
                    }
                }
                out.plain(close);
            };
        match self {
            Self::List(list) => {
                bracketed("[", "]", &mut list.items.iter().map(|item| (item, None)))
            }
            Self::Set(set) if set.positions.is_empty() => out.plain("set()"),
            Self::Dict(dict) | Self::Set(dict) => {
                bracketed("{", "}", &mut dict.positions.iter().map(|key| (key, dict.get(key))))
            }
            Self::Number(Term::Known(number)) => out.plain(itoa::Buffer::new().format(*number)),
            Self::None => out.plain("None"),
            Self::Text(text) if is_quoted => out.plain(&in_quotes(text)),
            Self::Text(text) => out.plain(text),
            Self::Joined(pieces) if !is_quoted => {
                pieces.items.iter().for_each(|it| it.spell(false, out))
            }
            _ => out.unknown(self, is_quoted),
        }
    }

    /// As `str` gives a known value.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        self.spell(false, &mut text);
        text
    }

    /// A known value as JSON. A set is a sorted list, and a dict's keys are texts.
    pub fn to_json(&self) -> Value {
        let entries = |Dict { keys, values, .. }: &Dict| {
            keys.items
                .iter()
                .map(Self::to_text)
                .zip(values.items.iter().map(Self::to_json))
                .collect()
        };
        match self {
            Self::List(list) => list.items.iter().map(Self::to_json).collect(),
            Self::Dict(dict) => Value::Object(entries(dict)),
            Self::Set(set) => {
                let mut items: Vec<_> = set.positions.iter().collect();
                items.sort_by(|a, b| a.rank(b));
                items.into_iter().map(Self::to_json).collect()
            }
            Self::Text(text) => text.as_str().into(),
            other => other.known_number().into(),
        }
    }
}

/// As `repr` gives it, cut short for a message.
impl Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.spell(true, &mut text);
        f.write_str(&crate::text::quoted(&text))
    }
}

fn in_quotes(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut written = String::from(quote);
    for character in text.chars() {
        let _ = match character {
            '\\' | '\n' | '\r' | '\t' => write!(written, "{}", character.escape_default()),
            _ if character == quote => write!(written, "\\{quote}"),
            _ if character.is_control() => write!(written, "\\x{:02x}", u32::from(character)),
            _ => written.write_char(character),
        };
    }
    written + quote.encode_utf8(&mut [0])
}
