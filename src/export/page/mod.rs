//! The page: one HTML file in which to see and play a graph.
//!
//! Rust works out all that is shown, and the files in `script/` draw it. `script/data.js` has the
//! types of what passes between them.

mod cards;
mod data;
mod document;
mod excerpt;
mod inks;
mod meander;
mod plots;
mod seating;
mod squeeze;
mod ways;

use std::io::Write;

use crate::analysis::Analysis;
use crate::view::{PictureOptions, Selection};
use crate::{Limits, Pacer, Result};
use data::PageData;

/// Writes the page, and returns the sentences in it that say what it leaves out.
///
/// It is one HTML file that needs no server, network or Graphviz. Past 200,000 states it holds those
/// nearest to the start. It reads all the `options` but `labels` and `plain`.
///
/// ```
/// use stategraph::analysis::Analysis;
/// use stategraph::export::{DotOptions, page};
/// use stategraph::{Limits, StateGraph, petgraph};
///
/// let limits = Limits::default();
/// let roads = petgraph::Graph::<(), ()>::from_edges([(0, 1), (1, 0), (1, 2)]);
/// let graph = StateGraph::from_petgraph(&roads, 0.into(), &[2.into()], &limits)?.into_graph();
/// let mut file = Vec::new();
/// let analysis = Analysis::new(&graph, &limits)?;
/// let left_out = page(&analysis, &DotOptions::default(), &mut file, &limits)?;
/// assert!(file.starts_with(b"<!doctype html>") && left_out.is_empty());
/// # Ok::<(), stategraph::Error>(())
/// ```
pub fn page(
    analysis: &Analysis,
    options: &PictureOptions,
    out: &mut dyn Write,
    limits: &Limits,
) -> Result<Vec<String>> {
    let pacer = &Pacer::new(limits);
    let selection = Selection::new(analysis, options, pacer)?;
    let most = excerpt::most_states(&selection, pacer)?;
    let selection = selection.at_most(most);
    let data = PageData::new(&selection, options, pacer)?;
    document::write(&data, out, pacer).map(|()| data.left_out)
}
