//! Small helpers for the text that people give us and read from us.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

use crate::{Error, Result};

/// Decodes a file's bytes: UTF-8, or whatever its byte-order mark says.
pub(crate) fn decode<'a>(bytes: &'a [u8], path: &Path) -> Result<Cow<'a, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        _ => Err(Error::Input(format!("{} is not UTF-8 text; save it as UTF-8", path.display()))),
    }
}

/// The known name that `name` is most likely a slip for.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 100;
    let name = name.to_lowercase();
    let length = name.chars().count();
    if length > LONGEST_COMPARED {
        return None;
    }
    known
        .into_iter()
        .map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other))
        .filter(|&(distance, _)| distance < length && distance <= length.div_ceil(3))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, other)| other)
}

/// A whole number with its thousands apart, as in `1,814,400`.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (position, digit) in digits.chars().enumerate() {
        if position > 0 && (digits.len() - position).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number and its noun, as in `1 move` and `1,200 moves`.
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}
