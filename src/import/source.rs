//! A graph file that is being read, and the messages that refer to it.

use std::path::Path;

use super::options::{EdgeColumns, GraphFile};
use super::stored::Texts;
use crate::text::{a_few, nearest, quoted};
use crate::{Error, Message, Pacer, Result};

pub(super) struct Reading<'a> {
    pub text: &'a str,
    /// What messages call the file.
    pub origin: String,
    pub path: &'a Path,
    pub options: &'a GraphFile,
    pub columns: &'a EdgeColumns,
    pub pacer: &'a Pacer,
}

impl Reading<'_> {
    /// The start and the goals that were asked for.
    pub fn asked_nodes(&self) -> impl Iterator<Item = &str> {
        self.options.from.iter().chain(&self.options.to).map(String::as_str)
    }

    /// An error about the file as a whole.
    pub fn error(&self, problem: impl Into<Message>) -> Error {
        Error::input(problem).at(&self.origin, None)
    }

    /// The node called `wanted`, or else the only one with that label.
    pub fn find_node(&self, wanted: &str, names: &Texts, labels: &Texts) -> Result<u32> {
        const MOST_COMPARED: usize = 100_000;
        if let Some(node) = names.iter().position(|name| name == wanted) {
            return Ok(node as u32);
        }
        let labelled: Vec<_> = (0..).zip(labels.iter()).filter(|(_, it)| *it == wanted).collect();
        let (origin, shown) = (&self.origin, quoted(wanted));
        Err(Error::input(match labelled[..] {
            [(node, _)] => return Ok(node),
            [] if names.len() == 0 => format!("{origin} has no edges, so no node {shown}"),
            [] => match nearest(wanted, names.iter().chain(labels.iter()).take(MOST_COMPARED)) {
                Some(near) => {
                    format!("{origin} has no node {shown}; did you mean {}?", quoted(near))
                }
                None => format!("{origin} has no node {shown}; it has {}", a_few(labels.iter())),
            },
            _ => {
                let ids = a_few(labelled.iter().map(|&(node, _)| names.get(node as usize)));
                format!("several nodes of {origin} have the label {shown}; name one of {ids}")
            }
        }))
    }

    pub fn needs_start(&self, labels: &Texts) -> Error {
        let problem = match labels.len() {
            0 => " has no edges",
            _ => {
                " does not say where to start; give {from=NODE}, and {to=NODE} for each goal\nIts nodes are {}."
            }
        };
        Error::input(Message::new(&self.origin, problem, &[&a_few(labels.iter())]))
    }
}
