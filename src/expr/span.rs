//! Places in the user's text, and mistakes found there.

use std::ops::Range;

use crate::text::{grouped, nearest};

/// A range of bytes in what the user wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

impl From<Range<usize>> for Span {
    fn from(bytes: Range<usize>) -> Self {
        Self { start: bytes.start as u32, end: bytes.end as u32 }
    }
}

/// Text to parse, which knows where each of its bytes was written: escapes shift them.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub text: String,
    /// One position for each byte, and one for the end.
    pub positions: Vec<u32>,
}

impl Text {
    /// Text that was written as it stands, from position `start`.
    pub fn at(start: usize, text: &str) -> Self {
        Self {
            text: text.into(),
            positions: (start as u32..=(start + text.len()) as u32).collect(),
        }
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        Span { start: self.positions[bytes.start], end: self.positions[bytes.end] }
    }

    pub fn whole(&self) -> Span {
        self.span(0..self.text.len())
    }

    pub fn slice(&self, bytes: Range<usize>) -> Self {
        let positions = self.positions[bytes.start..=bytes.end].to_vec();
        Self { text: self.text[bytes].into(), positions }
    }
}

/// Something wrong in the user's text, with the likely fix if there is one.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    /// The calls that led to it, from the innermost out.
    pub calls: Vec<Span>,
    /// Whether it counts only if it is reached, as a use of `None` does.
    pub is_fault: bool,
}

impl Mistake {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None, calls: Vec::new(), is_fault: false }
    }

    #[cold]
    pub fn too_large(span: Span, limit: usize, what: &str) -> Self {
        Self::new(
            span,
            format!("this is too large: it passes the limit of {} {what}", grouped(limit)),
        )
    }

    /// Says in what circumstances it happened.
    pub fn context(self, circumstances: impl std::fmt::Display) -> Self {
        Self { message: format!("{}, {circumstances}", self.message), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Suggests the nearest of `known` to `name`, or else lists them if they are few.
    pub fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST_LISTED: usize = 12;
        let known: Vec<&str> = known.into_iter().collect();
        match nearest(name, known.iter().copied()) {
            Some(nearest) => self.help(format!("did you mean `{nearest}`?")),
            None if (1..=MOST_LISTED).contains(&known.len()) => {
                self.help(format!("the choices are `{}`", known.join("`, `")))
            }
            None => self,
        }
    }
}
