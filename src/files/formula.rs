//! Keeps a spreadsheet from running a text cell as a formula, in a way that can be undone.

use std::borrow::Cow;

use crate::graph::Cost;

/// Text that already has a `'` before a formula counts too, so that it is read back as it was.
fn needs_guard(text: &str) -> bool {
    let first = text.bytes().find(|&byte| byte != b'\'');
    matches!(first, Some(b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r'))
}

/// A plain number such as `-1` is no formula, and stays as it is.
pub(crate) fn guard(text: &str) -> Cow<'_, str> {
    let is_formula = needs_guard(text) && !(text.starts_with('-') && text.parse::<Cost>().is_ok());
    if is_formula { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`guard`].
pub(crate) fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}
