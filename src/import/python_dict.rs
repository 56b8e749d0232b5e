//! The attributes that networkx puts after an edge, as in `a b {'weight': 2, 'road': 'A1'}`.

use std::borrow::Cow;

/// Splits a line before its dict, if it ends in one.
pub(super) fn before_dict(line: &str) -> Option<(&str, &str)> {
    let at = line.find("{'").or_else(|| line.find("{\"")).or_else(|| line.rfind("{}"))?;
    let cells = line[..at].strip_suffix([' ', '\t', ',', ';', '|'])?;
    line.ends_with('}').then_some((cells, &line[at..]))
}

/// Each key and its value as text, or `None` if `text` is not a dict. `None` is an empty value.
pub(super) fn entries(text: &str) -> Option<Vec<(Cow<'_, str>, Cow<'_, str>)>> {
    let inside = text.trim().strip_prefix('{')?.strip_suffix('}')?;
    let items = split_outside(inside, ',').filter(|item| !item.is_empty());
    let entries = items.map(|item| {
        let mut parts = split_outside(item, ':');
        Some((plain(parts.next()?), plain(parts.next()?)))
    });
    entries.collect()
}

/// Splits at each `mark` that is outside all quotes and brackets.
fn split_outside(text: &str, mark: char) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote, mut is_escaped) = (0_isize, None, false);
    let is_divider = move |character| {
        match (quote, character) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) if open == character => quote = None,
            (None, '\'' | '"') => quote = Some(character),
            (None, '[' | '(' | '{') => depth += 1,
            (None, ']' | ')' | '}') => depth -= 1,
            _ => {}
        }
        character == mark && depth == 0 && quote.is_none()
    };
    text.split(is_divider).map(str::trim)
}

/// A value without its quotes, or the call round it in `np.float64(0.5)` and `Decimal('0.5')`.
fn plain(value: &str) -> Cow<'_, str> {
    let is_call = value.starts_with("np.") || value.starts_with("Decimal(");
    let argument = value.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')'));
    let value = argument.filter(|_| is_call).unwrap_or(value);
    match ['\'', '"'].iter().find_map(|&quote| value.strip_prefix(quote)?.strip_suffix(quote)) {
        Some(text) => text.replace("\\'", "'").replace("\\\\", "\\").into(),
        None if value == "None" => "".into(),
        None => value.into(),
    }
}
