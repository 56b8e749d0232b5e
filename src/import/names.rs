//! Names as people type them, and as messages show them.

use std::hash::BuildHasher;

use unicode_normalization::UnicodeNormalization;

use super::stored::Texts;
use crate::{Limits, Result};

/// What is left of a name without letter case, character width, or the kind and amount of space.
pub(crate) fn fold(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return name.to_ascii_lowercase();
    }
    let plain: String = name.nfkc().flat_map(char::to_lowercase).collect();
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A note on two nodes that were probably meant as one, if there are any.
pub(super) fn look_alikes(names: &Texts, limits: &Limits) -> Result<Option<String>> {
    limits.check_memory(names.len() * size_of::<(u64, usize)>())?;
    let hasher = foldhash::quality::FixedState::default();
    let mut hashes: Vec<_> =
        names.iter().map(|name| hasher.hash_one(fold(name))).zip(0..).collect();
    hashes.sort_unstable();
    let pairs = hashes.windows(2).filter(|pair| pair[0].0 == pair[1].0);
    let pairs = pairs.map(|pair| (pair[0].1, pair[1].1));
    let first = pairs.filter(|&(a, b)| fold(names.get(a)) == fold(names.get(b))).min();
    Ok(first.map(|(a, b)| {
        let (a, b) = (quoted(names.get(a)), quoted(names.get(b)));
        format!(
            "{a} and {b} are two nodes, though they differ only in case, spacing or character form"
        )
    }))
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
