//! Unrolls what makes text and what reads it.

use foldhash::HashSet;

use super::{MOST_ITEMS, Unrolled, Unroller, bounded, wrong_kind};
use crate::expr::spelling::Speller;
use crate::expr::{List, Mistake, Operand, Span, Term};

/// The pieces of a text so far, each with whether it is to be in quotes, and the plain text after them.
#[derive(Default)]
struct Pieces(Vec<(Operand, bool)>, String);

impl Speller for Pieces {
    fn plain(&mut self, text: &str) {
        self.1 += text;
    }

    fn unknown(&mut self, part: &Operand, is_quoted: bool) {
        self.end_plain();
        self.0.push((part.clone(), is_quoted));
    }
}

impl Pieces {
    fn end_plain(&mut self) {
        if !self.1.is_empty() {
            self.0.push((Operand::text(std::mem::take(&mut self.1)), false));
        }
    }
}

impl Unroller {
    /// The values end to end, each as `str` gives it.
    pub fn joined<'a>(
        &mut self,
        values: impl IntoIterator<Item = &'a Operand>,
        span: Span,
    ) -> Unrolled<Operand> {
        let (mut spelled, mut weight) = (Pieces::default(), 0);
        for value in values {
            weight += value.weight();
            self.spend(value.weight(), span)?;
            value.spell(false, &mut spelled);
            check_bytes(spelled.1.len().max(weight), span)?;
        }
        if spelled.0.is_empty() {
            return Ok(Operand::text(spelled.1));
        }
        spelled.end_plain();
        let mut pieces = Vec::new();
        for (piece, is_quoted) in spelled.0 {
            let mut spell = |_: &mut Self, case: &Operand| {
                let mut text = String::new();
                case.spell(is_quoted, &mut text);
                Ok(Operand::text(text))
            };
            let is_ready = piece.term().is_some() || (piece.is_text() && !is_quoted);
            pieces.push(if is_ready { piece } else { self.by_cases(&piece, span, &mut spell)? });
        }
        Ok(match &pieces[..] {
            [only] if only.is_text() => only.clone(),
            _ => Operand::Joined(List::new(pieces)),
        })
    }

    pub(super) fn text_method(
        &mut self,
        name: &str,
        values: &[Operand],
        span: Span,
    ) -> Unrolled<Operand> {
        match (name, values) {
            ("join", [between, items]) if let Some(items) = self.items_if_fixed(items, span)? => {
                if let Some(other) = items.items.iter().find(|item| !item.is_text()) {
                    let message = format!("`join` needs texts, but is given {}", other.kind());
                    return Err(Mistake::new(span, message)
                        .help("write `str(item)` for each")
                        .into());
                }
                self.spend(items.items.len(), span)?;
                self.joined(items.items.iter().flat_map(|item| [between, item]).skip(1), span)
            }
            ("count", [text @ Operand::Joined(_), wanted @ Operand::Text(letter)])
                if letter.chars().count() == 1
                    && let Some(characters) = self.items_if_fixed(text, span)? =>
            {
                self.count(&characters.items, wanted, span)
            }
            _ => self.on_text(name, values, span),
        }
    }

    /// A function, a method or `*`, which is worked out for each case of its operands.
    pub(super) fn on_text(
        &mut self,
        name: &str,
        values: &[Operand],
        span: Span,
    ) -> Unrolled<Operand> {
        self.by_cases(&Operand::list(values.into()), span, &mut |this, case| {
            let known = this.items(case, span)?;
            if let ("join", [_, Operand::List(_) | Operand::Text(_) | Operand::Dict(_)]) =
                (name, &known.items[..])
            {
                return this.text_method(name, &known.items, span);
            }
            this.spend(4 * case.weight(), span)?;
            let result = on_known(name, &known.items, span)?;
            this.spend(4 * result.weight(), span)?;
            Ok(bounded(result, span)?)
        })
    }

    /// `wanted in text`.
    pub(super) fn is_within(
        &mut self,
        wanted: &Operand,
        text: &Operand,
        span: Span,
    ) -> Unrolled<Term> {
        self.number_by_cases(wanted, span, &mut |this, wanted| {
            let Some(part) = wanted.known_text() else {
                return Err(wrong_kind(wanted, "text", span).into());
            };
            let characters =
                if let Operand::Joined(_) = text { this.items_if_fixed(text, span)? } else { None };
            let Some(characters) = characters.filter(|_| !part.is_empty()) else {
                return this.number_by_cases(text, span, &mut |this, text| {
                    this.spend(text.weight() / 4, span)?;
                    Ok(Term::Known(
                        text.known_text().is_some_and(|text| text.contains(part)).into(),
                    ))
                });
            };
            let part = this.items(wanted, span)?;
            characters.items.windows(part.items.len()).try_fold(Term::FALSE, |found, window| {
                let is_here = this.all_equal(window, &part.items, span)?;
                Ok(this.program.any([found, is_here]))
            })
        })
    }
}

fn check_bytes(bytes: usize, span: Span) -> Result<(), Mistake> {
    if bytes > MOST_ITEMS {
        Err(Mistake::too_large(span, MOST_ITEMS, "bytes in one text"))
    } else {
        Ok(())
    }
}

/// What Python takes for a space, and for the end of a line.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1c'..='\x1f')
}

fn ends_line(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn on_known(name: &str, values: &[Operand], span: Span) -> Result<Operand, Mistake> {
    let refuse = |message: String| Mistake::new(span, message);
    let text_at =
        |at: usize| values[at].known_text().ok_or_else(|| wrong_kind(&values[at], "text", span));
    let number_at = |at: usize| {
        values[at].known_number().ok_or_else(|| wrong_kind(&values[at], "a number", span))
    };
    let size_at = |at: usize| {
        number_at(at).map(|number| usize::try_from(number.max(0)).unwrap_or(usize::MAX))
    };
    let list =
        |parts: &mut dyn Iterator<Item = &str>| Operand::list(parts.map(Operand::text).collect());
    let flag = |holds: bool| Operand::known(holds.into());
    match (name, &values[0]) {
        ("int", Operand::Number(_)) => return Ok(values[0].clone()),
        ("chr", code) => {
            let character = u32::try_from(number_at(0)?).ok().and_then(char::from_u32);
            return character
                .map(Operand::text)
                .ok_or_else(|| refuse(format!("no character has the code {code}")));
        }
        _ => {}
    }
    let (text, shown) = (text_at(0)?, &values[0]);
    let optional = || (values.len() > 1).then(|| text_at(1)).transpose();
    let has_some_and_none = |is: fn(char) -> bool, is_not: fn(char) -> bool| {
        flag(text.contains(is) && !text.contains(is_not))
    };
    Ok(match name {
        "*" => {
            check_bytes(text.len().saturating_mul(size_at(1)?), span)?;
            Operand::text(text.repeat(size_at(1)?))
        }
        "int" => Operand::known(
            text.trim().parse().map_err(|_| refuse(format!("{shown} is not a whole number")))?,
        ),
        "ord" => Operand::known(
            text.parse::<char>().map_err(|_| refuse(format!("{shown} is not one character")))?
                as i64,
        ),
        "split" => match optional()? {
            None => list(&mut text.split(is_space).filter(|word| !word.is_empty())),
            Some("") => {
                return Err(refuse("text cannot be split at nothing".into())
                    .help("`list(text)` gives its characters"));
            }
            Some(mark) => list(&mut text.split(mark)),
        },
        "splitlines" => list(&mut text.replace("\r\n", "\n").split_terminator(ends_line)),
        "strip" | "lstrip" | "rstrip" => {
            let marks = optional()?.map(|marks| marks.chars().collect::<HashSet<_>>());
            let goes = |c: char| marks.as_ref().map_or(is_space(c), |marks| marks.contains(&c));
            let text = if name == "rstrip" { text } else { text.trim_start_matches(goes) };
            Operand::text(if name == "lstrip" { text } else { text.trim_end_matches(goes) })
        }
        "replace" => {
            let (old, new) = (text_at(1)?, text_at(2)?);
            check_bytes(text.matches(old).count().saturating_mul(new.len()), span)?;
            Operand::text(text.replace(old, new))
        }
        "center" | "ljust" | "rjust" => {
            let fill = if values.len() > 2 { text_at(2)? } else { " " };
            fill.parse::<char>().map_err(|_| refuse("the padding must be one character".into()))?;
            let (width, spare) = (size_at(1)?, size_at(1)?.saturating_sub(text.chars().count()));
            check_bytes(spare, span)?;
            let before = match name {
                "ljust" => 0,
                "rjust" => spare,
                _ => spare / 2 + (spare & width & 1),
            };
            Operand::text(fill.repeat(before) + text + &fill.repeat(spare - before))
        }
        "find" | "index" => match text.find(text_at(1)?) {
            Some(at) => Operand::known(text[..at].chars().count() as i64),
            None if name == "find" => Operand::known(-1),
            None => return Err(refuse(format!("{} is not in {shown}", values[1]))),
        },
        "count" => Operand::known(text.matches(text_at(1)?).count() as i64),
        "lower" => Operand::text(text.to_lowercase()),
        "upper" => Operand::text(text.to_uppercase()),
        "startswith" => flag(text.starts_with(text_at(1)?)),
        "endswith" => flag(text.ends_with(text_at(1)?)),
        "isalpha" => has_some_and_none(char::is_alphabetic, |c| !c.is_alphabetic()),
        "isdigit" => has_some_and_none(|c| c.is_ascii_digit(), |c| !c.is_ascii_digit()),
        "islower" => has_some_and_none(char::is_lowercase, char::is_uppercase),
        "isupper" => has_some_and_none(char::is_uppercase, char::is_lowercase),
        _ => return Err(refuse(format!("text has no method `{name}`"))),
    })
}
