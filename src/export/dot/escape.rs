//! Makes a user's text reach the picture as it was typed.

use crate::export::pieces::put;

/// Graphviz refuses a quoted string of 16 KiB. A tooltip may join two runs of this length.
const LONGEST_RUN: usize = 6000;

/// Appends the inside of a quoted label.
pub(super) fn push_label(buffer: &mut Vec<u8>, text: &str) {
    push_quoted(buffer, text, br"\\");
}

/// Appends the inside of a quoted tooltip, which Graphviz unescapes twice.
pub(super) fn push_tooltip(buffer: &mut Vec<u8>, text: &str) {
    push_quoted(buffer, text, br"\\\\");
}

/// Ends a statement with its tooltip.
pub(super) fn push_last_tooltip(buffer: &mut Vec<u8>, text: &str) {
    put!(buffer, "tooltip=\"");
    push_tooltip(buffer, text);
    put!(buffer, "\"];\n");
}

#[inline]
fn push_quoted(buffer: &mut Vec<u8>, text: &str, backslash: &[u8]) {
    // 0xEF leads the byte-order mark and the two non-characters. With no early exit it vectorises.
    let is_special = |byte: u8| byte < b' ' || matches!(byte, b'"' | b'\\' | b'&' | 0x7f | 0xef);
    if text.len() <= LONGEST_RUN && !text.bytes().fold(false, |any, byte| any | is_special(byte)) {
        return buffer.extend_from_slice(text.as_bytes());
    }
    let mut run_start = buffer.len();
    for character in text.chars() {
        if buffer.len() - run_start > LONGEST_RUN {
            buffer.extend_from_slice(br#"" + ""#);
            run_start = buffer.len();
        }
        match character {
            '"' => buffer.extend_from_slice(br#"\""#),
            '\\' => buffer.extend_from_slice(backslash),
            '&' => put!(buffer, "&amp;"),
            '\n' => buffer.extend_from_slice(br"\n"),
            other => buffer.extend_from_slice(printable(other).encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}

/// One line of an HTML label. It is never empty, since Graphviz refuses an empty `<B></B>`.
pub(super) fn html(line: &str) -> String {
    let mut escaped = String::new();
    for character in line.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '\\' => escaped.push_str(r"\\"),
            // Graphviz 2.43 loses its place at a cell that ends with a bracket.
            ']' => escaped.push_str("&#93;"),
            other => escaped.push(printable(other)),
        }
    }
    if escaped.is_empty() { " ".into() } else { escaped }
}

/// Lines of an HTML label.
pub(super) fn html_lines(lines: &[String]) -> String {
    lines.iter().map(|line| html(line)).collect::<Vec<_>>().join("<BR/>")
}

/// Replaces what would break the DOT file or the SVG.
fn printable(character: char) -> char {
    match character {
        '\t' | '\n' | '\r' => ' ',
        '\0'..' ' | '\u{7f}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        other => other,
    }
}
