//! What the user wrote, kept so that an error can show an excerpt of it.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::expr::{Mistake, Span};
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
        const MOST_CALLS: usize = 4;
        let (Written { origin, text, .. }, bytes) = self.find(mistake.span);
        let line = Some(line_at(text, bytes.start));
        // Of a long chain, the first calls and the last say most.
        let last = mistake.calls.get(MOST_CALLS - 1..).and_then(<[_]>::last);
        let calls = mistake.calls.iter().take(MOST_CALLS - 1).chain(last).map(|&call| {
            let (Written { origin, text, .. }, bytes) = self.find(call);
            Snippet::source(text)
                .path(origin)
                .annotation(AnnotationKind::Context.span(bytes).label("called here"))
        });
        let report = Group::with_title(Level::ERROR.no_name().primary_title(&mistake.message))
            .element(
                Snippet::source(text).path(origin).annotation(AnnotationKind::Primary.span(bytes)),
            )
            .elements(calls)
            .elements(mistake.help.iter().map(|help| Level::HELP.message(help)));
        let rendered = Renderer::plain().render(&[report]);
        let (problem, excerpt) = rendered.split_once('\n').unwrap_or((&rendered, ""));
        let (problem, origin, excerpt) =
            (problem.into(), Some(origin.clone()), Some(excerpt.into()));
        Error::Input(Box::new(BadInput { problem, origin, line, excerpt }))
    }

    /// The part that `span` is in, and its bytes there. A long expression is shown by its first line.
    fn find(&self, span: Span) -> (&Written, Range<usize>) {
        let span = span.start as usize..span.end as usize;
        let part @ Written { start, text, .. } =
            &self.parts[self.parts.partition_point(|part| part.start <= span.start) - 1];
        let from = text.floor_char_boundary(span.start - start);
        let to = text.ceil_char_boundary(span.end.max(span.start) - start);
        (part, from..text[from..to].find(['\r', '\n']).map_or(to, |length| from + length))
    }
}
