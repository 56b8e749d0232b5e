//! Diagrams in Graphviz's DOT language.

mod arrange;
mod attributes;
mod diagram;
mod escape;
mod heading;
mod overview;
mod plain;
mod scene;

use std::io::Write;

use crate::analysis::Analysis;
use crate::view::{Heading, Overview, Picture, PictureOptions, Selection, View};
use crate::{Error, Limits, Pacer, Result};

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
    options: &PictureOptions,
    out: &mut dyn Write,
    limits: &Limits,
) -> Result<Vec<String>> {
    let pacer = &Pacer::new(limits);
    let is_overview = options.view == Some(View::Overview);
    if is_overview && (options.plain || options.forbidden) {
        let refusal = "an overview shows no single states, so it has no plain form and no \
                       forbidden states; choose another view";
        Err(Error::input(refusal))
    } else if is_overview {
        let selection = &Selection::new(analysis, options, pacer)?;
        let overview = Overview::new(selection, options.is_across(), pacer)?;
        let heading = overview.heading(selection);
        out.write_all(&[heading.opening(options), overview.body().into()].concat())?;
        Ok(heading.left_out)
    } else if options.plain {
        let selection = Selection::new(analysis, options, pacer)?;
        plain::write(&selection, out, pacer).map(|()| selection.left_out().collect())
    } else {
        let picture = &Picture::new(analysis, options, pacer)?;
        let heading = Heading::of(picture);
        out.write_all(&heading.opening(options))?;
        diagram::write(picture, out, pacer).map(|()| heading.left_out)
    }
}
