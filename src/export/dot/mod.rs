//! Diagrams in Graphviz's DOT language.

mod arrange;
mod diagram;
mod escape;
mod fit;
mod forbidden;
mod heading;
mod look;
mod options;
mod overview;
mod picture;
mod plain;
mod selection;
mod stage;

use std::io::Write;

use petgraph::graph::NodeIndex;

pub use options::{Direction, DotOptions, Labels, Layout, View};
use picture::Picture;
use selection::Selection;

use super::pieces::push_number;
use crate::analysis::Analysis;
use crate::{Error, Limits, Result};

/// About how much an escaped move takes, of which an imported graph can have millions.
const USUAL_PIECE_BYTES: usize = 64;

/// Writes a diagram as DOT, and returns the sentences in it that say what it leaves out.
///
/// By default it holds every state, as node `s<id>`, and every move; a move and its reverse are
/// one line with `dir=none`. It is streamed, in time linear in the size of the graph.
///
/// ```
/// use stategraph::analysis::Analysis;
/// use stategraph::export::{DotOptions, dot};
/// use stategraph::{Limits, StateGraph, petgraph};
///
/// let limits = Limits::default();
/// let roads = petgraph::Graph::<(), ()>::from_edges([(0, 1), (1, 0), (1, 2)]);
/// let graph = StateGraph::from_petgraph(&roads, 0.into(), &[2.into()], &limits)?.into_graph();
/// let mut file = Vec::new();
/// dot(&Analysis::new(&graph, &limits)?, &DotOptions::default(), &mut file, &limits)?;
/// assert!(String::from_utf8_lossy(&file).contains("s0 -> s1 [dir=none"));
/// # Ok::<(), stategraph::Error>(())
/// ```
pub fn dot(
    analysis: &Analysis,
    options: &DotOptions,
    out: &mut dyn Write,
    limits: &Limits,
) -> Result<Vec<String>> {
    let is_overview = options.view == Some(View::Overview);
    if is_overview && (options.plain || options.forbidden) {
        let refusal = "an overview shows no single states, so it has no plain form and no \
                       forbidden states; choose another view";
        Err(Error::Input(refusal.into()))
    } else if is_overview {
        overview::write(&Selection::new(analysis, options, limits)?, options, out, limits)
    } else if options.plain {
        let selection = Selection::new(analysis, options, limits)?;
        plain::write(&selection, out, limits)?;
        Ok(selection.left_out().into_iter().collect())
    } else {
        diagram::write(&Picture::new(analysis, options, limits)?, options, out, limits)
    }
}

/// Appends an edge statement, up to its first attribute.
#[inline(always)]
fn push_arrow(buffer: &mut Vec<u8>, source: NodeIndex, target: NodeIndex) {
    buffer.push(b's');
    push_number(buffer, source.index());
    buffer.extend_from_slice(b" -> s");
    push_number(buffer, target.index());
    buffer.extend_from_slice(b" [");
}
