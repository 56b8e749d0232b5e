//! Reads text in quotes, with Python's escapes.

use super::{Mistake, Text};

#[derive(Clone, Debug)]
pub(super) struct Quoted {
    pub inside: Text,
    /// Whether an `f` comes before it.
    pub is_template: bool,
}

/// The quoted text that starts at byte `start`, if one does, and how many bytes it takes.
pub(super) fn read(source: &Text, start: usize) -> Result<Option<(usize, Quoted)>, Mistake> {
    let text = &source.text;
    let unprefixed = text[start..].trim_start_matches(['f', 'F', 'r', 'R']);
    let prefix = text[start..text.len() - unprefixed.len()].to_ascii_lowercase();
    let quote = ["'", "\""].into_iter().find(|quote| unprefixed.starts_with(quote));
    let Some(quote) = quote.filter(|_| ["", "f", "r", "fr", "rf"].contains(&&*prefix)) else {
        return Ok(None);
    };
    let quote =
        Some(quote.repeat(3)).filter(|it| unprefixed.starts_with(it)).unwrap_or(quote.into());
    let mut at = start + prefix.len() + quote.len();
    let unclosed = Mistake::new(source.span(start..at), "this quote is never closed");
    let mut inside = Text { text: String::new(), positions: Vec::new() };
    while !text[at..].starts_with(&quote) {
        // A line break that the file wrote as `\n` does not end the line that its author sees.
        let is_escape = || source.positions[at + 1] > source.positions[at] + 1;
        let (length, meant) = match text[at..].chars().next() {
            None => return Err(unclosed),
            Some('\n') if quote.len() == 1 && !is_escape() => return Err(unclosed),
            Some('\r') if text[at + 1..].starts_with('\n') && !is_escape() => (1, String::new()),
            Some('\\') => escape(&text[at..], prefix.contains('r')).ok_or_else(|| {
                Mistake::new(source.span(at..at + 2), "this escape stands for no character")
                    .help(r"for a backslash itself, write `\\`")
            })?,
            Some(plain) => (plain.len_utf8(), plain.into()),
        };
        inside.positions.extend(std::iter::repeat_n(source.positions[at], meant.len()));
        inside.text += &meant;
        at += length;
    }
    inside.positions.push(source.positions[at]);
    Ok(Some((at + quote.len() - start, Quoted { inside, is_template: prefix.contains('f') })))
}

/// The length and the meaning of the escape that `text` starts with.
fn escape(text: &str, is_raw: bool) -> Option<(usize, String)> {
    let numbered = |from: usize, digits: usize, radix| {
        let written = text.get(from..from + digits).filter(|it| !it.starts_with('+'))?;
        Some((from + digits, char::from_u32(u32::from_str_radix(written, radix).ok()?)?.into()))
    };
    match text[1..].chars().next() {
        Some('\\' | '\'' | '"') if is_raw => Some((2, text[..2].into())),
        _ if is_raw => Some((1, "\\".into())),
        Some('\n') => Some((2, String::new())),
        Some('x') => numbered(2, 2, 16),
        Some('u') => numbered(2, 4, 16),
        Some('U') => numbered(2, 8, 16),
        Some('N') => None,
        Some('0'..='7') => {
            numbered(1, text[1..].chars().take(3).take_while(|c| c.is_digit(8)).count(), 8)
        }
        Some(letter) if let Some(at) = "\\'\"abfnrtv".find(letter) => {
            Some((2, "\\'\"\x07\x08\x0c\n\r\t\x0b"[at..=at].into()))
        }
        _ => Some((1, "\\".into())),
    }
}
