//! Breaks text into lines, and says about how large they are.

use std::fmt::Display;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::grouped;

/// The height of a line of text, in points.
pub(crate) const LINE_HEIGHT: usize = 16;

/// About how many points wide a line of 14-point text is. Graphviz widens a cell that is too small.
pub(crate) fn text_width(text: &str) -> usize {
    let width = |character: char| match character {
        ' ' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' | 'I' | '.' | ',' => 4,
        'm' | 'w' | 'M' | 'W' => 12,
        'A'..='Z' => 10,
        _ if character.is_ascii() => 8,
        _ => 14,
    };
    text.chars().map(width).sum()
}

/// The width and height of some lines of text, in points.
pub(crate) fn text_size(lines: &[String]) -> (usize, usize) {
    (lines.iter().map(|line| text_width(line)).max().unwrap_or(0), lines.len() * LINE_HEIGHT)
}

/// Breaks text into lines of at most `columns`, at spaces where it can. A long text ends in `…`.
pub(crate) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    const MOST_LINES: usize = 8;
    // Accents have no width, so a line needs a bound in bytes too.
    const MOST_BYTES: usize = 1000;
    let mut lines = vec![String::new()];
    for character in text.chars() {
        let is_last = lines.len() == MOST_LINES;
        let line = lines.last_mut().expect("there is always a line");
        let is_full =
            line.width() + character.width().unwrap_or(1) > columns || line.len() > MOST_BYTES;
        if !is_full && character != '\n' {
            line.push(character);
        } else if is_last {
            line.push('…');
            break;
        } else if matches!(character, ' ' | '\n') {
            lines.push(String::new());
        } else {
            let mut rest = line.rfind(' ').map_or(String::new(), |space| {
                let word = line.split_off(space + 1);
                line.pop();
                word
            });
            rest.push(character);
            lines.push(rest);
        }
    }
    lines
}

/// A whole number. A very long one is rounded, as in `about 9.21e88`.
pub(super) fn roughly(number: impl Display) -> String {
    const MOST_DIGITS: usize = 18;
    match number.to_string() {
        digits if digits.len() <= MOST_DIGITS => grouped(digits),
        digits => format!("about {}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1),
    }
}

/// The least of 1, 2, 5, 10, 20, 50 and so on that is at least `number`.
pub(super) fn round_up(number: usize) -> usize {
    let power = 10_usize.pow(number.ilog10());
    [1, 2, 5]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&round| round >= number)
        .unwrap_or(10 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_wraps_at_spaces_and_by_width() {
        assert_eq!(wrapped("the fox eats the chicken", 12), ["the fox eats", "the chicken"]);
        assert_eq!(wrapped("the fox eats the chicken", 10), ["the fox", "eats the", "chicken"]);
        assert_eq!(wrapped("狼吃了羊", 4), ["狼吃", "了羊"]);
        assert_eq!(wrapped("one\ntwo", 20), ["one", "two"]);
        assert_eq!(wrapped(&"x".repeat(99), 2).last().unwrap(), "xx…");
    }
}
