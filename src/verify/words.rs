//! Splits what people type into words, in any script.

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use crate::files::formula::unguard;

/// Runs of letters, runs of digits, and every other character by itself, with letter case kept.
///
/// Chinese has no spaces, so each of its characters is a word. Typed arrows become `→` and `←`.
pub(super) fn words(text: &str) -> Vec<String> {
    let mut plain: String = text.nfkc().collect();
    for (typed, arrow) in [("->", "→"), ("=>", "→"), ("<-", "←"), ("−", "-")] {
        plain = plain.replace(typed, arrow);
    }
    let is_letter = |c: char| c.is_alphabetic() && c.width() != Some(2);
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for character in plain.chars() {
        let joins = (is_letter(last) && is_letter(character))
            || (last.is_ascii_digit() && character.is_ascii_digit());
        let is_unseen = character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}');
        match words.last_mut() {
            Some(word) if joins => word.push(character),
            _ if is_unseen || character == '_' => {}
            _ => words.push(character.into()),
        }
        last = character;
    }
    words
}

/// Whether a word is a mark that says nothing about which move is meant.
pub(super) fn is_punctuation(word: &str) -> bool {
    ",.;:!()[]\"'`“”‘’、。".contains(word)
}

/// A move's name without letter case, spacing, punctuation or words such as "the".
pub(super) fn loose(name: &str) -> String {
    let lower = words(name).into_iter().map(|word| word.to_lowercase());
    let telling = lower.filter(|w| !is_punctuation(w) && !["the", "then", "move"].contains(&&**w));
    telling.collect::<Vec<_>>().join(" ")
}

/// Whether two texts are the same but for space and control characters, which a line cannot keep.
fn same_line(a: &str, b: &str) -> bool {
    fn parts(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|part| !part.is_empty())
    }
    match a.bytes().zip(b.bytes()).find(|(a, b)| a != b) {
        Some((a, b)) if a.is_ascii_graphic() && b.is_ascii_graphic() => false,
        _ => a == b || parts(a).eq(parts(b)),
    }
}

pub(super) fn looks_like_a_remark(line: &str) -> bool {
    line.is_empty() || ["#", "//", "```"].iter().any(|opening| line.starts_with(opening))
}

/// Whether `text` is `name` as a line of text or a guarded cell would have it.
pub(super) fn is_written(text: &str, name: &str) -> bool {
    same_line(text, name) || same_line(unguard(text), name)
}
