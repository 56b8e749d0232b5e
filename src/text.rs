//! Small helpers for the text that people give us and read from us.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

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
pub(crate) fn a_few(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const SHOWN: usize = 5;
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(SHOWN).map(|name| quoted(name.as_ref())).collect();
    shown.join(", ") + if names.next().is_some() { " and more" } else { "" }
}

/// Text from a file as a message shows it: short, on one line, between backticks.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c });
    let rest = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("`{}{rest}`", shown.collect::<String>())
}

/// Text from a file, made safe for one line of a terminal.
pub(crate) fn one_line(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_control) {
        text.replace(char::is_control, " ").into()
    } else {
        text.into()
    }
}

pub(crate) fn rough_size(bytes: f64) -> String {
    match bytes {
        ..1e9 => format!("{:.0} MB", bytes / 1e6),
        ..1e12 => format!("{:.0} GB", bytes / 1e9),
        ..1e15 => format!("{:.0} TB", bytes / 1e12),
        _ => format!("{bytes:.0e} bytes"),
    }
}

pub(crate) fn rough_time(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        ..259_200.0 => format!("{:.0} h", seconds / 3600.0),
        ..6.4e7 => format!("{:.0} days", seconds / 86_400.0),
        ..3.2e11 => format!("{:.0} years", seconds / 31_557_600.0),
        _ => format!("{:.0e} years", seconds / 31_557_600.0),
    }
}

/// `name`, with as many `_` after it as make it new among `taken`, which it then joins.
pub(crate) fn free_name(mut name: String, taken: &mut foldhash::HashSet<String>) -> String {
    while !taken.insert(name.clone()) {
        name.push('_');
    }
    name
}

/// Names the members of a numbered group once: `wife_0 wife_2` becomes `wife_0,2`.
pub(crate) fn grouped_members(travellers: &str) -> String {
    let (mut text, mut last_group) = (String::new(), None);
    for word in travellers.split(' ') {
        let member = word.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
        match member {
            Some((group, number)) if Some(group) == last_group => text.extend([",", number]),
            _ => text.extend([if text.is_empty() { "" } else { " " }, word]),
        }
        last_group = member.map(|(group, _)| group);
    }
    text
}

/// As in `16 states`, or given the real states and the symmetries, `765 classes (5,478 states, folded by 8 symmetries)`.
pub(crate) fn states_in_words(states: usize, folded: Option<(u64, usize)>) -> String {
    let Some((real, symmetries)) = folded else { return counted(states, "state") };
    let (classes, noun) = (
        if states == 1 { "class" } else { "classes" },
        if symmetries == 1 { "symmetry" } else { "symmetries" },
    );
    format!(
        "{} {classes} ({}, folded by {} {noun})",
        grouped(states),
        counted(real, "state"),
        grouped(symmetries)
    )
}
