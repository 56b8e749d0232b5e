//! Graphs in files: what the CSV and JSON readers share.

use std::path::Path;

use super::names::{a_few, quoted};
use super::stored::Texts;
use super::{edge_list, node_link};
use crate::graph::About;
use crate::text::{decode, nearest};
use crate::{Error, Limits, Result, StateGraph};

/// How to read a graph from `graph.json`, another node-link file, or a CSV edge list.
///
/// ```
/// use stategraph::import::GraphFile;
/// use stategraph::Limits;
///
/// let csv = "source,target,cost\nAyr,Bath,4\nBath,Cork,3\nDeal,Ayr,1\n";
/// let options = GraphFile { from: Some("Ayr".into()), to: vec!["Cork".into()], undirected: false };
/// let imported = options.read(csv.as_bytes(), "roads.csv", &Limits::default())?;
///
/// assert_eq!(imported.graph.state_count(), 3);
/// assert_eq!(imported.notes, ["left out 1 of 4 nodes, which the start does not reach: `Deal`"]);
/// # Ok::<(), stategraph::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GraphFile {
    /// The start node, by name or else by label. `graph.json` has its own, which this replaces.
    pub from: Option<String>,
    /// The goal nodes. `graph.json` has its own, which these replace if there are any.
    pub to: Vec<String>,
    /// Whether edges go both ways, where the file does not say.
    pub undirected: bool,
}

/// A graph that was read from a file.
pub struct Imported {
    /// What the start reaches. A node's name is in the state column `name`, and is its label too
    /// unless the file gives another; `graph.json` brings its own labels and columns.
    pub graph: StateGraph,
    /// What the person who gave the file should be told, such as which nodes were left out.
    pub notes: Vec<String>,
}

impl GraphFile {
    /// Whether `path` ends as a graph file does: in `.json`, `.csv` or `.tsv`.
    pub fn recognises(path: &Path) -> bool {
        ["json", "csv", "tsv"].iter().any(|extension| has_extension(path, extension))
    }

    /// Reads the file at `path`: JSON if it ends in `.json` or opens with `{`, otherwise CSV.
    pub fn open(&self, path: impl AsRef<Path>, limits: &Limits) -> Result<Imported> {
        self.read(&read_file(path.as_ref(), limits)?, path, limits)
    }

    /// Like [`open`](Self::open), for the bytes of a file that is already in memory.
    pub fn read(&self, bytes: &[u8], path: impl AsRef<Path>, limits: &Limits) -> Result<Imported> {
        let path = path.as_ref();
        let text = decode(bytes, path)?;
        let source = Source { text: &text, origin: path.display().to_string(), path };
        if has_extension(path, "json") || text.trim_start().starts_with('{') {
            node_link::read(&source, self, limits)
        } else {
            edge_list::read(&source, self, limits)
        }
    }
}

pub(crate) fn read_file(path: &Path, limits: &Limits) -> Result<Vec<u8>> {
    let unreadable = |error| Error::Input(format!("cannot read {}: {error}", path.display()));
    let size = path.metadata().map_err(unreadable)?.len();
    limits
        .check_memory(size as usize)
        .map_err(|error| error.with_progress(|| format!("on reading {}", path.display())))?;
    std::fs::read(path).map_err(unreadable)
}

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// A file's text, and how messages refer to it.
pub(super) struct Source<'a> {
    pub text: &'a str,
    pub origin: String,
    path: &'a Path,
}

impl Source<'_> {
    pub fn about(&self) -> About {
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        About { name, ..Default::default() }
    }

    /// The node called `wanted`, or else the only one with that label.
    pub fn find_node(&self, wanted: &str, names: &Texts, labels: Option<&Texts>) -> Result<u32> {
        const MOST_COMPARED: usize = 100_000;
        if let Some(node) = names.iter().position(|name| name == wanted) {
            return Ok(node as u32);
        }
        let labels = || labels.into_iter().flat_map(Texts::iter);
        let labelled: Vec<_> = (0..).zip(labels()).filter(|(_, label)| *label == wanted).collect();
        let (origin, shown) = (&self.origin, quoted(wanted));
        Err(Error::Input(match labelled[..] {
            [(node, _)] => return Ok(node),
            [] if names.len() == 0 => format!("{origin} has no edges, so no node {shown}"),
            [] => match nearest(wanted, names.iter().chain(labels()).take(MOST_COMPARED)) {
                Some(near) => {
                    format!("{origin} has no node {shown}; did you mean {}?", quoted(near))
                }
                None => format!("{origin} has no node {shown}; it has {}", a_few(names.iter())),
            },
            _ => {
                let ids = a_few(labelled.iter().map(|&(node, _)| names.get(node as usize)));
                format!("several nodes of {origin} have the label {shown}; name one of {ids}")
            }
        }))
    }

    pub fn needs_start(&self, names: &Texts) -> Error {
        let origin = &self.origin;
        Error::Input(match names.len() {
            0 => format!("{origin} has no edges"),
            _ => format!(
                "{origin} does not say where to start; give --from NODE, and --to NODE for each goal\n\
                 Its nodes are {}.",
                a_few(names.iter())
            ),
        })
    }
}
