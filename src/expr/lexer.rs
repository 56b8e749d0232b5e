//! Splits text into tokens, and names the fix for what belongs to other languages.

use unicode_normalization::UnicodeNormalization;

use super::quoted::{self, Quoted};
use super::{Mistake, Name, Span, Text};

#[derive(Clone, Debug)]
pub(super) enum Token {
    Number(u64),
    Name(Name),
    Quoted(Box<Quoted>),
    /// Punctuation or a keyword.
    Symbol(&'static str),
    /// The start of a line of statements, with its indentation.
    Line(Name),
    End,
}

const KEYWORDS: &[&str] = &[
    "and", "or", "not", "in", "if", "elif", "else", "for", "break", "continue", "def", "return",
    "pass", "True", "False", "None", "is",
];

const REFUSED_KEYWORDS: &[&str] = &[
    "as", "assert", "async", "await", "class", "del", "except", "finally", "from", "global",
    "import", "lambda", "nonlocal", "raise", "try", "while", "with", "yield",
];

/// Longest first, so that `**=` is not read as `*`.
const PUNCTUATION: &[&str] = &[
    "**=", "//=", "<<=", ">>=", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "+=", "-=", "*=",
    "%=", "&=", "|=", "^=", "->", "+", "-", "*", "%", "&", "|", "^", "~", "<", ">", "=", "(", ")",
    "[", "]", "{", "}", ",", ":", ";", ".",
];

/// What people type from other languages and keyboards, and what to write instead.
const SLIPS: &[(&str, &str)] = &[
    ("===", "=="),
    ("!==", "!="),
    ("&&", "and"),
    ("||", "or"),
    ("<>", "!="),
    ("=<", "<="),
    ("=>", ">="),
    ("/=", "//="),
    (":=", "="),
    ("/", "//"),
    ("!", "not"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("÷", "//"),
    ("−", "-"),
    ("–", "-"),
    ("—", "-"),
    ("【", "["),
    ("】", "]"),
    ("、", ","),
    ("?", "a if condition else b"),
];

/// The form in which names are compared. As in Python, `ｘ` and `x` are one name.
pub(crate) fn normal_name(name: &str) -> Name {
    name.nfkc().collect::<String>().into()
}

/// Whether an expression could refer to `name`.
pub(crate) fn is_name(name: &str) -> bool {
    name.starts_with(starts_name)
        && name.chars().all(unicode_ident::is_xid_continue)
        && !KEYWORDS.contains(&name)
        && !REFUSED_KEYWORDS.contains(&name)
}

fn starts_name(c: char) -> bool {
    c == '_' || unicode_ident::is_xid_start(c)
}

/// Line breaks matter only between statements, so they are kept only if `by_lines`.
pub(super) fn tokens(source: &Text, by_lines: bool) -> Result<Vec<(Token, Span)>, Mistake> {
    let text = source.text.as_str();
    let mut tokens: Vec<(Token, Span)> = Vec::new();
    let mut open_brackets = 0_usize;
    let mut line_start = Some(0);
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        if let Some(after) = rest.strip_prefix("\\\n").or(rest.strip_prefix("\\\r\n")) {
            at = text.len() - after.len();
        } else if c == '#' {
            at += rest.find('\n').unwrap_or(rest.len());
        } else if c.is_whitespace() {
            at += c.len_utf8();
            if c == '\n' && open_brackets == 0 && !awaits_operand(tokens.last()) {
                line_start = Some(at);
            }
        } else {
            if let Some(start) = line_start.take().filter(|_| by_lines) {
                tokens.push((Token::Line(normal_name(&text[start..at])), source.span(at..at)));
            }
            let (length, token) = match quoted::read(source, at)? {
                Some((length, quoted)) => (length, Ok(Token::Quoted(quoted.into()))),
                None => first_token(rest, c),
            };
            let span = source.span(at..at + length);
            let token = token.map_err(|mistake| Mistake { span, ..mistake })?;
            match token {
                Token::Symbol("(" | "[" | "{") => open_brackets += 1,
                Token::Symbol(")" | "]" | "}") => open_brackets = open_brackets.saturating_sub(1),
                _ => {}
            }
            tokens.push((token, span));
            at += length;
        }
    }
    let end = tokens.last().map_or(source.span(0..0).end, |(_, span)| span.end);
    tokens.push((Token::End, Span { start: end, end }));
    Ok(tokens)
}

/// A line that ends in an operator cannot be whole, so it runs on.
fn awaits_operand(last: Option<&(Token, Span)>) -> bool {
    const OPERATORS: &[&str] = &[
        "and", "or", "+", "-", "*", "//", "%", "**", "&", "|", "^", "<<", ">>", "<", "<=", ">",
        ">=", "==", "!=",
    ];
    matches!(last, Some((Token::Symbol(symbol), _)) if OPERATORS.contains(symbol))
}

/// The length and meaning of the token that `text` starts with. The caller places any mistake.
fn first_token(text: &str, first: char) -> (usize, Result<Token, Mistake>) {
    let prefix = |keep: fn(char) -> bool| &text[..text.find(|c| !keep(c)).unwrap_or(text.len())];
    if text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit()) {
        let digits = prefix(|c| c.is_ascii_alphanumeric() || c == '_' || c == '.');
        return (digits.len(), number(digits));
    }
    if starts_name(first) {
        let name = prefix(unicode_ident::is_xid_continue);
        return (name.len(), word(name));
    }
    let symbol = PUNCTUATION.iter().find(|symbol| text.starts_with(**symbol));
    let symbol_length = symbol.map_or(0, |symbol| symbol.len());
    let slip = SLIPS.iter().find(|(slip, _)| text.starts_with(slip) && slip.len() > symbol_length);
    match (slip, symbol) {
        (Some((slip, fix)), _) => {
            (slip.len(), Err(refused(format!("`{slip}` is")).help(format!("write `{fix}`"))))
        }
        (None, Some(symbol)) => (symbol_length, Ok(Token::Symbol(symbol))),
        (None, None) => (first.len_utf8(), Err(stray(first))),
    }
}

fn refused(subject: impl std::fmt::Display) -> Mistake {
    Mistake::new(Span::default(), format!("{subject} not part of the expression language"))
}

fn word(name: &str) -> Result<Token, Mistake> {
    if let Some(keyword) = KEYWORDS.iter().find(|keyword| **keyword == name) {
        return Ok(Token::Symbol(keyword));
    }
    let help = match name {
        "while" => "loop over a `range` that is long enough, and `break` out of it",
        "lambda" => "write a `def` under `define`",
        "global" => {
            "a function cannot change the state; return the new value, and assign it in `do`"
        }
        "assert" | "raise" => {
            "to refuse parameters that make no sense, add a rule under `[refuse]`"
        }
        _ if REFUSED_KEYWORDS.contains(&name) => return Err(refused(format!("`{name}` is"))),
        _ => return Ok(Token::Name(normal_name(name))),
    };
    Err(refused(format!("`{name}` is")).help(help))
}

fn number(written: &str) -> Result<Token, Mistake> {
    let wrong = |why: &str| Mistake::new(Span::default(), format!("`{written}` {why}"));
    let plain = written.replace('_', "").to_ascii_lowercase();
    let (radix, digits) = match plain.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, plain.as_str()),
    };
    match u64::from_str_radix(digits, radix) {
        Ok(1..) if radix == 10 && digits.starts_with('0') => {
            Err(wrong("starts with a zero")
                .help("leave it out, or write `0b` before binary digits"))
        }
        Ok(number) => Ok(Token::Number(number)),
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
            Err(wrong("does not fit in 64 bits"))
        }
        Err(_) if plain.parse::<f64>().is_ok() => {
            Err(wrong("is a float").help("every number here is a whole number"))
        }
        Err(_) => Err(wrong("is not a number").help("a product needs its `*`, as in `2 * x`")),
    }
}

fn stray(c: char) -> Mistake {
    let plain = normal_name(c.encode_utf8(&mut [0; 4]));
    match c {
        '“' | '”' | '‘' | '’' | '`' => {
            refused(format!("`{c}` is")).help("type a plain quote, `'`")
        }
        _ if !c.is_ascii() && plain.is_ascii() => {
            Mistake::new(Span::default(), format!("`{c}` is a full-width or styled character"))
                .help(format!("type the plain `{plain}`"))
        }
        _ => refused(format!("`{}` is", c.escape_debug())),
    }
}
