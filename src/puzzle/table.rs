//! Reads typed values out of TOML, keeping where each was written.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::expr::{
    Expr, ExprKind, Mistake, Name, Span, Target, Text, is_name, normal_name, parse_expr,
    parse_target,
};

pub(super) type Read<T> = Result<T, Mistake>;

pub(super) struct Document<'a> {
    raw: &'a str,
    root: DeTable<'a>,
}

impl<'a> Document<'a> {
    pub fn parse(raw: &'a str) -> Read<Self> {
        match DeTable::parse(raw) {
            Ok(root) => Ok(Self { raw, root: root.into_inner() }),
            Err(error) => {
                let span = error.span().unwrap_or_default();
                let message = format!("this is not valid TOML: {}", error.message());
                Err(Mistake {
                    help: toml_help(raw, span.start),
                    ..Mistake::new(span.into(), message)
                })
            }
        }
    }

    pub fn table(&self) -> Table<'_> {
        Table { raw: self.raw, entries: &self.root, span: Span::default() }
    }
}

/// The likely fix for a TOML error at byte `at`.
fn toml_help(raw: &str, at: usize) -> Option<String> {
    let (before, after) = raw.split_at(raw.floor_char_boundary(at));
    let before = before.rsplit('\n').next()?;
    let after = after.lines().next().unwrap_or_default();
    let line = format!("{before}{after}");
    let outside_quotes =
        || line.split('"').step_by(2).flat_map(str::chars).take_while(|&c| c != '#');
    let plain = |c: char| normal_name(c.encode_utf8(&mut [0; 4]));
    if line.starts_with("```") {
        return Some("remove the Markdown fence".into());
    }
    if outside_quotes().any(|c| "“”‘’".contains(c)) {
        return Some("type plain quotes, `\"`, in place of curly ones".into());
    }
    if let Some(c) = outside_quotes().find(|&c| !c.is_ascii() && plain(c).is_ascii()) {
        return Some(match c.is_whitespace() {
            true => "this line has a full-width or no-break space: type a plain one".into(),
            false => {
                format!("`{c}` is a full-width or styled character: type the plain `{}`", plain(c))
            }
        });
    }
    let value = before.split_once('=').map(|(_, value)| format!("{value}{after}"));
    let expects_key = value.is_none() || before.trim_end().ends_with(['{', ',']);
    match line.split_once('=') {
        _ if after.starts_with(|c: char| !c.is_ascii()) && (expects_key || after.contains('=')) => {
            let key: String = after.chars().take_while(|c| c.is_alphanumeric()).collect();
            Some(format!(
                "a key that is not plain English letters needs quotes, as in `\"{key}\" = ...`"
            ))
        }
        Some((key, _)) if value.is_none() && key.trim().contains(' ') && !key.contains('"') => {
            Some(format!("a key with spaces needs quotes: `\"{}\"`", key.trim()))
        }
        _ => value
            .filter(|value| !value.trim().is_empty() && !value.contains(['"', '\'', '{']))
            .map(|value| format!("text and expressions go in quotes: `\"{}\"`", value.trim())),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    raw: &'a str,
    entries: &'a DeTable<'a>,
    pub span: Span,
}

impl<'a> Table<'a> {
    /// In file order.
    pub fn entries(self) -> impl Iterator<Item = Entry<'a>> {
        self.entries.iter().map(move |(key, value)| Entry {
            raw: self.raw,
            key: key.get_ref(),
            key_span: key.span().into(),
            value,
        })
    }

    pub fn get(self, key: &str) -> Option<Entry<'a>> {
        self.entries().find(|entry| entry.key == key)
    }

    pub fn require(self, key: &str, owner: &str) -> Read<Entry<'a>> {
        self.get(key).ok_or_else(|| Mistake::new(self.span, format!("{owner} needs `{key}`")))
    }

    pub fn allow(self, keys: &[&str]) -> Read<()> {
        let Some(unknown) = self.entries().find(|entry| !keys.contains(&entry.key)) else {
            return Ok(());
        };
        unknown.refuse_stray(&["goal", "name", "description", "define"])?;
        let mistake =
            Mistake::new(unknown.key_span, format!("`{}` is not a key here", unknown.key));
        Err(mistake.suggest(unknown.key, keys.iter().copied()))
    }

    /// The entries of the table at `key`, whose keys are the user's own names. It may be absent.
    pub fn named(self, key: &str) -> Read<Vec<Entry<'a>>> {
        let Some(entry) = self.get(key) else { return Ok(Vec::new()) };
        let checked = |entry: Entry<'a>| {
            let has_functions = entry.string().is_ok_and(|text| text.contains("def "));
            entry.refuse_stray(if has_functions { &["goal", "define"] } else { &["goal"] })?;
            short(entry.key, entry.key_span).map(|_| entry)
        };
        entry.table()?.entries().map(checked).collect()
    }
}

fn short(text: &str, span: Span) -> Read<&str> {
    const LONGEST: usize = 1000;
    if text.len() > LONGEST {
        return Err(Mistake::too_large(
            span,
            LONGEST,
            "bytes in a name, a symbol or a rule's reason",
        ));
    }
    Ok(text)
}

/// Adds the likely fix to a mistake in `text`, if that looks more like words or a board than code.
pub(super) fn as_plain_words(text: &str, mistake: Mistake) -> Mistake {
    let is_code = text.contains(['\'', '"', '(', '[', '{', '=', '<', '>']);
    let is_words = !text.contains(' ') || text.chars().all(|c| c.is_alphanumeric() || c == ' ');
    let fix = match text.trim() {
        _ if is_code => return mistake,
        board if board.contains('\n') => "to keep it as plain text, move it under `[text]`".into(),
        _ if is_words && text.len() <= 80 => {
            format!("for the text itself, quote it twice: `\"'{text}'\"`")
        }
        _ => return mistake,
    };
    let other = mistake
        .help
        .clone()
        .filter(|help| !help.starts_with("the choices") && !text.contains('\n'));
    mistake.help(other.map_or(fix.clone(), |other| format!("{other}\nor, {fix}")))
}

/// A key and its value, or an item of the array at that key.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    raw: &'a str,
    pub key: &'a str,
    pub key_span: Span,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    pub fn span(self) -> Span {
        self.value.span().into()
    }

    pub fn must_be(self, what: &str) -> Mistake {
        Mistake::new(self.span(), format!("`{}` must be {what}", self.key))
    }

    /// TOML puts a top-level key that is typed below a table inside that table.
    fn refuse_stray(self, top_level_keys: &[&str]) -> Read<()> {
        if !top_level_keys.contains(&self.key) {
            return Ok(());
        }
        let message =
            format!("`{}` is below a table's heading, so TOML puts it inside that table", self.key);
        Err(Mistake::new(self.key_span, message)
            .help("if it is the puzzle's own, move it up above the first `[heading]`; otherwise rename it"))
    }

    /// The key, as a name that expressions can use.
    pub fn name(self) -> Read<Name> {
        let name = normal_name(self.key);
        if !is_name(&name) {
            return Err(Mistake::new(self.key_span, format!("`{}` cannot be used as a name", self.key))
                .help("a name has letters, digits and `_`, starts with no digit, and is no Python keyword"));
        }
        Ok(name)
    }

    /// The key, as text to parse. An escape in it shifts the places that mistakes point to.
    pub fn key_text(self) -> Text {
        let Span { start, end } = self.key_span;
        let first = start + u32::from(self.raw[start as usize..].starts_with(['"', '\'']));
        Text {
            text: self.key.into(),
            positions: (first..).take(self.key.len() + 1).map(|at| at.min(end)).collect(),
        }
    }

    /// The key, as the names of a `for`.
    pub fn target(self) -> Read<Target> {
        if self.key.contains(',') {
            return parse_target(&self.key_text());
        }
        Ok(Target::Place { name: self.name()?, subscripts: Vec::new(), span: self.key_span })
    }

    /// Adds the likely fix to a mistake in an [expression](Self::expr) that was meant as plain text.
    pub fn with_word_help(self, mistake: Mistake) -> Mistake {
        let inner = self.items().or_else(|_| self.table().map(|table| table.entries().collect()));
        let holds =
            |item: &Self| (item.span().start..=item.span().end).contains(&mistake.span.start);
        match (inner.unwrap_or_default().into_iter().find(holds), self.string()) {
            (Some(item), _) => item.with_word_help(mistake),
            (None, Ok(text)) => as_plain_words(text, mistake),
            _ => mistake,
        }
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn table(self) -> Read<Table<'a>> {
        let entries = self.value.get_ref().as_table().ok_or_else(|| self.must_be("a table"))?;
        Ok(Table { raw: self.raw, entries, span: self.span() })
    }

    pub fn items(self) -> Read<Vec<Self>> {
        let items =
            self.value.get_ref().as_array().ok_or_else(|| self.must_be("a list in `[...]`"))?;
        Ok(items.iter().map(|value| Self { value, ..self }).collect())
    }

    pub fn flag(self) -> Read<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("`true` or `false`"))
    }

    pub fn string(self) -> Read<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// Text that labels and names repeat, so it must be short.
    pub fn word(self) -> Read<&'a str> {
        short(self.string()?, self.span())
    }

    /// A list of exactly `count` texts, one for each of `what`.
    pub fn strings(self, count: u128, what: &str) -> Read<Vec<String>> {
        let items = self.items()?;
        if items.len() as u128 != count {
            return Err(self
                .must_be(&format!("{count} texts, one for each {what}, but has {}", items.len())));
        }
        items.into_iter().map(|item| item.word().map(String::from)).collect()
    }

    /// The position among `choices` of this text, which names one of `what`.
    pub fn choice(self, choices: &[&str], what: &str) -> Read<usize> {
        let name = self.string()?;
        choices.iter().position(|choice| *choice == name).ok_or_else(|| {
            Mistake::new(self.span(), format!("`{name}` is not {what}"))
                .suggest(name, choices.iter().copied())
        })
    }

    /// A string, with each character traced back through TOML's quotes and escapes.
    pub fn text(self) -> Read<Text> {
        let (text, span) = (self.string()?, self.value.span());
        let raw = &self.raw[span.clone()];
        let has_escapes = raw.starts_with('"');
        let mut rest = match raw.strip_prefix("\"\"\"").or(raw.strip_prefix("'''")) {
            Some(body) => body.strip_prefix('\n').or(body.strip_prefix("\r\n")).unwrap_or(body),
            None => &raw[1..],
        };
        let mut positions = Vec::with_capacity(text.len() + 1);
        for c in text.chars() {
            while has_escapes
                && rest.starts_with('\\')
                && rest[1..].starts_with(char::is_whitespace)
            {
                rest = rest[1..].trim_start_matches([' ', '\t', '\r', '\n']);
            }
            positions.extend(std::iter::repeat_n((span.end - rest.len()) as u32, c.len_utf8()));
            let written = match rest.as_bytes() {
                [b'\\', b'U', ..] if has_escapes => 10,
                [b'\\', b'u', ..] if has_escapes => 6,
                [b'\\', b'x', ..] if has_escapes => 4,
                [b'\\', ..] if has_escapes => 2,
                [b'\r', b'\n', ..] if c == '\n' => 2,
                _ => c.len_utf8(),
            };
            rest = rest.get(written..).unwrap_or_default();
        }
        positions.push((span.end - rest.len()) as u32);
        Ok(Text { text: text.into(), positions })
    }

    /// An integer, a list, a table, or a string that holds an expression.
    pub fn expr(self) -> Read<Expr> {
        let kind = match self.value.get_ref() {
            DeValue::String(_) => return parse_expr(&self.text()?),
            DeValue::Integer(number) => ExprKind::Number(
                i64::from_str_radix(number.as_str(), number.radix())
                    .map_err(|_| self.must_be("within 64 bits"))?,
            ),
            DeValue::Boolean(flag) => ExprKind::Number((*flag).into()),
            DeValue::Array(_) => {
                ExprKind::List(self.items()?.into_iter().map(Self::expr).collect::<Read<_>>()?)
            }
            DeValue::Table(_) => {
                let at = |kind, span| Expr { kind, span };
                let pair = |entry: Self| {
                    let key = at(ExprKind::Text(String::from(entry.key).into()), entry.key_span);
                    Ok(at(ExprKind::List(vec![key, entry.expr()?]), entry.span()))
                };
                let pairs = self.table()?.entries().map(pair).collect::<Read<_>>()?;
                ExprKind::Dict(at(ExprKind::List(pairs), self.span()).into())
            }
            _ => return Err(self.must_be("a whole number, a list, or an expression in quotes")),
        };
        Ok(Expr { kind, span: self.span() })
    }
}
