//! What the user wrote, kept so that an error can show an excerpt of it.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::expr::Mistake;
use crate::files::read::line_at;
use crate::{BadInput, Error};

/// The file and then each setting, laid end to end so that one span can point into any of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Excerpts {
    parts: Vec<Written>,
}

#[derive(Clone, Debug)]
struct Written {
    origin: String,
    start: usize,
    text: String,
}

impl Excerpts {
    /// Adds a part, and gives the position of its first byte.
    pub(super) fn push(&mut self, origin: &str, text: &str) -> usize {
        let start = self.parts.last().map_or(0, |last| last.start + last.text.len() + 1);
        self.parts.push(Written { origin: origin.into(), start, text: text.into() });
        start
    }

    pub fn error(&self, mistake: &Mistake) -> Error {
        let span = mistake.span.start as usize..mistake.span.end as usize;
        let Written { origin, start, text } =
            &self.parts[self.parts.partition_point(|part| part.start <= span.start) - 1];
        let from = text.floor_char_boundary(span.start - start);
        let to = text.ceil_char_boundary(span.end.max(span.start) - start);
        // A long expression is shown by its first line.
        let to = text[from..to].find(['\r', '\n']).map_or(to, |length| from + length);
        let excerpt =
            Snippet::source(text).path(origin).annotation(AnnotationKind::Primary.span(from..to));
        let report = Group::with_title(Level::ERROR.no_name().primary_title(&mistake.message))
            .element(excerpt)
            .elements(mistake.help.iter().map(|help| Level::HELP.message(help)));
        let rendered = Renderer::plain().render(&[report]);
        let (problem, excerpt) = rendered.split_once('\n').unwrap_or((&rendered, ""));
        let (origin, line) = (Some(origin.clone()), Some(line_at(text, from)));
        Error::Input(Box::new(BadInput {
            problem: problem.into(),
            origin,
            line,
            excerpt: Some(excerpt.into()),
        }))
    }
}
