//! Hands a graph file to the reader of its format.

use std::path::Path;

use super::format::Syntax;
use super::options::{EdgeColumns, GraphFile, Imported};
use super::source::Reading;
use super::{edge_list, graphml, node_link};
use crate::files::read::{decode, read_file};
use crate::{Error, Limits, Message, Pacer, Result};

impl GraphFile {
    /// Whether `path` ends as a graph file does, as in `.csv`, `.json` or `.graphml`.
    pub fn recognises(path: &Path) -> bool {
        Syntax::of_name(path).is_some()
    }

    /// Whether a file that begins with `head` holds a graph rather than a puzzle.
    pub fn recognises_contents(head: &[u8]) -> bool {
        let (text, ..) = encoding_rs::UTF_8.decode(head);
        let sets_a_key = |line: &str| !line.trim_start().starts_with('#') && line.contains('=');
        let is_a_list = !text.contains('\0') && !text.lines().any(sets_a_key);
        Syntax::of_text(&text).is_some() || is_a_list
    }

    /// Reads the file at `path`, in the format that its contents or else its name show.
    pub fn open(&self, path: impl AsRef<Path>, limits: &Limits) -> Result<Imported> {
        self.open_with(&EdgeColumns::default(), path, limits)
    }

    /// Like [`open`](Self::open), for the bytes of a file that is already in memory.
    pub fn read(&self, bytes: &[u8], path: impl AsRef<Path>, limits: &Limits) -> Result<Imported> {
        self.read_with(&EdgeColumns::default(), bytes, path, limits)
    }

    /// Like [`open`](Self::open), for a file whose `columns` need naming.
    pub fn open_with(
        &self,
        columns: &EdgeColumns,
        path: impl AsRef<Path>,
        limits: &Limits,
    ) -> Result<Imported> {
        let pacer = &Pacer::new(limits);
        self.read_with(columns, &read_file(path.as_ref(), pacer)?, path, pacer)
    }

    /// Like [`read`](Self::read), for a file whose `columns` need naming.
    pub fn read_with(
        &self,
        columns: &EdgeColumns,
        bytes: &[u8],
        path: impl AsRef<Path>,
        limits: &Limits,
    ) -> Result<Imported> {
        let pacer = &Pacer::new(limits);
        let path = path.as_ref();
        let (origin, by_name) = (path.display().to_string(), Syntax::of_name(path));
        let text = match (decode(bytes, path), by_name) {
            (Err(_), Some(Syntax::Foreign(foreign))) => return Err(foreign.refusal(&origin)),
            (text, _) => text?,
        };
        let source = Reading { text: &text, origin, path, options: self, columns, pacer };
        let names_ends = columns.source.is_some() || columns.target.is_some() || columns.no_header;
        match Syntax::of_text(&text).or(by_name).unwrap_or(Syntax::EdgeList) {
            _ if text.trim().is_empty() => Err(Error::input(format!("{} is empty", source.origin))),
            Syntax::Foreign(foreign) => Err(foreign.refusal(&source.origin)),
            Syntax::EdgeList => edge_list::read(&source),
            _ if names_ends => {
                let advice =
                    " is not an edge list, so it takes no {source}, {target} or {no_header}";
                Err(Error::input(Message::new(&source.origin, advice, &[])))
            }
            Syntax::Json => node_link::read(&source),
            Syntax::GraphMl => graphml::read(&source),
        }
    }
}
