//! Sentences for the user that may mention an option, which each front end spells its own way.

use std::fmt::{self, Display};
use std::ops::{Deref, Range};

/// Text for a person, which knows where it mentions an option or a job.
///
/// As a `str` it spells those as Rust does. [`spelled`](Self::spelled) takes another spelling.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Message {
    text: String,
    mentions: Vec<(Range<usize>, Mention)>,
}

/// Something of ours that a [`Message`] tells the user to try.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Mention {
    /// An option by the name of its field, and the value to give it if it takes one.
    Setting(&'static str, Option<String>),
    /// One of the [jobs](crate::jobs), and the format to ask of it, if any.
    Job(&'static str, Option<&'static str>),
}

impl Message {
    /// Appends `template`, in which `{count()}` is a job, `{no_header}` an option, `{cost=km}` an
    /// option with a value, `{cost=}` one with the next of `values`, and `{}` that value as text.
    pub(crate) fn advise(&mut self, template: &'static str, values: &[&str]) {
        let mut values = values.iter().copied();
        let mut next = || values.next().unwrap_or_default();
        for (position, piece) in template.split(['{', '}']).enumerate() {
            match piece.split_once('=') {
                _ if position % 2 == 0 => self.text += piece,
                None if piece.is_empty() => self.text += next(),
                None if let Some((job, format)) = piece.trim_end_matches(')').split_once('(') => {
                    self.mention(Mention::Job(job, Some(format).filter(|it| !it.is_empty())));
                }
                None => self.mention(Mention::Setting(piece, None)),
                Some((name, "")) => self.mention(Mention::Setting(name, Some(next().into()))),
                Some((name, value)) => self.mention(Mention::Setting(name, Some(value.into()))),
            }
        }
    }

    /// `text`, and then [advice](Self::advise).
    pub(crate) fn new(text: impl Into<Self>, advice: &'static str, values: &[&str]) -> Self {
        let mut message = text.into();
        message.advise(advice, values);
        message
    }

    pub(crate) fn append(&mut self, more: Self) {
        let shifted = |(at, mention): (Range<usize>, _)| {
            (self.text.len() + at.start..self.text.len() + at.end, mention)
        };
        self.mentions.extend(more.mentions.into_iter().map(shifted));
        self.text += &more.text;
    }

    fn mention(&mut self, mention: Mention) {
        let start = self.text.len();
        self.text += &match &mention {
            Mention::Setting(name, Some(value)) => format!("`{name}: {value:?}`"),
            Mention::Setting(name, None) | Mention::Job(name, _) => format!("`{name}`"),
        };
        self.mentions.push((start..self.text.len(), mention));
    }

    /// The text, with each mention as `spell` gives it.
    pub fn spelled(&self, spell: impl Fn(&Mention) -> String) -> String {
        let mut text = self.text.clone();
        for (place, mention) in self.mentions.iter().rev() {
            text.replace_range(place.clone(), &spell(mention));
        }
        text
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self { text: text.into(), mentions: Vec::new() }
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.write_str(text)
    }
}

impl PartialEq<&str> for Message {
    fn eq(&self, text: &&str) -> bool {
        self.text == *text
    }
}
