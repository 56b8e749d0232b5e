//! Text with blanks that the state fills in: a move's name, a label, or a cell of a board.

use super::table::Read;
use crate::expr::{Interval, Mistake, Operand, Program, Span, Term, Unroller};

const LONGEST: usize = 10_000;

#[derive(Clone, Default)]
pub(crate) struct Phrase {
    /// All but the blanks.
    pub text: String,
    pub blanks: Vec<Blank>,
    /// The most bytes that its blanks come to.
    filling: usize,
}

#[derive(Clone)]
pub(crate) struct Blank {
    position: usize,
    pub term: Term,
    /// The text for each value of the term. Without these, it is written as a number.
    texts: Option<Vec<String>>,
}

impl Phrase {
    pub(super) fn plain(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// `text` is some kind of text. `what` is what it is to be, as in "a label".
    pub(super) fn of(
        text: &Operand,
        what: &str,
        unroller: &mut Unroller,
        span: Span,
    ) -> Read<Self> {
        let mut phrase = Self::default();
        let pieces = if let Operand::Joined(list) = text {
            &list.items[..]
        } else {
            std::slice::from_ref(text)
        };
        for piece in pieces {
            let (term, texts) = match piece {
                Operand::Number(term) => (*term, None),
                Operand::OneOf(one) => {
                    unroller.spend(4 * one.options.weight, span)?;
                    (
                        Term::Node(one.index),
                        Some(one.options.items.iter().map(Operand::to_text).collect::<Vec<_>>()),
                    )
                }
                plain => {
                    phrase.text += plain.known_text().unwrap_or_default();
                    continue;
                }
            };
            phrase.filling += texts.iter().flatten().map(String::len).max().unwrap_or(1);
            phrase.blanks.push(Blank { position: phrase.text.len(), term, texts });
        }
        if phrase.longest() > LONGEST {
            return Err(Mistake::too_large(span, LONGEST, &format!("bytes in {what}")));
        }
        Ok(phrase)
    }

    /// The most bytes that it comes to, if each number is one digit.
    pub(super) fn longest(&self) -> usize {
        self.text.len() + self.filling
    }

    pub(super) fn append(&mut self, more: &Self) {
        let moved =
            |blank: &Blank| Blank { position: self.text.len() + blank.position, ..blank.clone() };
        self.blanks.extend(more.blanks.iter().map(moved));
        self.text += &more.text;
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.blanks.iter().map(|blank| blank.term)
    }

    /// Appends the phrase, taking the value of each blank from `values`.
    #[inline]
    pub fn write(&self, values: &mut impl Iterator<Item = i64>, out: &mut String) {
        let mut copied = 0;
        for (Blank { position, texts, .. }, value) in self.blanks.iter().zip(values) {
            *out += &self.text[copied..*position];
            match texts {
                Some(texts) => *out += texts.get(value as usize).map_or("", String::as_str),
                None => *out += itoa::Buffer::new().format(value),
            }
            copied = *position;
        }
        *out += &self.text[copied..];
    }

    pub fn filled(&self, mut values: impl Iterator<Item = i64>) -> String {
        let mut text = String::new();
        self.write(&mut values, &mut text);
        text
    }

    /// The first few ways to fill in its texts, with its numbers left out.
    pub fn wordings(&self) -> impl Iterator<Item = String> {
        const MOST: usize = 256;
        let choices =
            || self.blanks.iter().filter_map(|blank| Some((blank.position, blank.texts.as_ref()?)));
        let count = choices().fold(1, |count, (_, texts)| MOST.min(count * texts.len()));
        (0..count).map(move |mut way| {
            let mut text = self.text.clone();
            for (position, texts) in choices().rev() {
                text.insert_str(position, &texts[way % texts.len()]);
                way /= texts.len();
            }
            text
        })
    }

    /// Whether it is one character in every state.
    pub(super) fn is_one_character(&self, program: &Program) -> bool {
        let is_one = |text: &String| text.chars().count() == 1;
        match &self.blanks[..] {
            [] => is_one(&self.text),
            [Blank { texts: Some(texts), .. }] => self.text.is_empty() && texts.iter().all(is_one),
            [number] => {
                self.text.is_empty() && Interval::new(0, 9).covers(program.range(number.term))
            }
            _ => false,
        }
    }
}
