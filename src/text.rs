//! Small helpers for the text that people give us and read from us.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::{Error, Limits, Result};

pub(crate) fn read_file(path: &Path, limits: &Limits) -> Result<Vec<u8>> {
    let unreadable = |error| Error::Input(format!("cannot read {}: {error}", path.display()));
    let size = path.metadata().map_err(unreadable)?.len();
    limits
        .check_memory(size as usize)
        .map_err(|error| error.with_progress(|| format!("on reading {}", path.display())))?;
    std::fs::read(path).map_err(unreadable)
}

/// Decodes a file's bytes: UTF-8, or whatever its byte-order mark says.
pub(crate) fn decode<'a>(bytes: &'a [u8], path: &Path) -> Result<Cow<'a, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        _ => Err(Error::Input(format!("{} is not UTF-8 text; save it as UTF-8", path.display()))),
    }
}

/// An error about the line of `text` that holds `position`.
pub(crate) fn error_at(origin: &str, text: &str, position: usize, problem: &str) -> Error {
    let count = |end| text[..position].matches(end).count();
    Error::Input(format!("{origin}, line {}: {problem}", 1 + count('\n').max(count('\r'))))
}

/// What is left of a name without letter case, character width, or the kind and amount of space.
pub(crate) fn fold(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return name.to_ascii_lowercase();
    }
    let plain: String = name.nfkc().flat_map(char::to_lowercase).collect();
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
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

/// A number with its thousands apart, as in `1,814,400` and `-1,250.5`.
pub(crate) fn grouped(number: impl Display) -> String {
    let plain = number.to_string();
    let first = usize::from(plain.starts_with('-'));
    let end = plain.find(['.', 'e']).unwrap_or(plain.len());
    let mut text = String::new();
    for (position, figure) in plain.char_indices() {
        if (first + 1..end).contains(&position) && (end - position).is_multiple_of(3) {
            text.push(',');
        }
        text.push(figure);
    }
    text
}

/// A number and its noun, as in `1 move` and `1,200 moves`.
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// The first few of `names`, for a message.
pub(crate) fn a_few<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    const SHOWN: usize = 5;
    let shown: Vec<_> = names.by_ref().take(SHOWN).map(quoted).collect();
    shown.join(", ") + if names.next().is_some() { " and more" } else { "" }
}

/// Text from a file as a message shows it: short, on one line, between backticks.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c });
    let rest = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("`{}{rest}`", shown.collect::<String>())
}

/// An option and its value, safe to paste into a shell.
pub(crate) fn flag(name: &str, value: &str) -> String {
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    let value = value.replace(char::is_control, " ");
    format!("{name}{joint}{}", shlex::try_quote(&value).unwrap_or_default())
}
