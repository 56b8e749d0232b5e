//! Diagrams in Graphviz's DOT language.

mod arrange;
mod attributes;
mod diagram;
mod escape;
mod heading;
mod overview;
mod palette;
mod plain;
mod scene;
mod storyboard;
mod strip;

use std::io::Write;

use crate::analysis::Analysis;
use crate::limits::SECOND;
use crate::view::{
    Color, Colouring, Heading, Map, Overview, Picture, PictureOptions, Selection, Storyline, View,
};
use crate::{Error, Limits, Pacer, Result};

/// The work that is spent on counting all solutions for their shares, before settling for the shortest.
const COUNTING_STEPS: u64 = 5 * SECOND;

/// Writes a diagram as DOT, and returns the sentences in it that say what it leaves out.
///
/// By default it holds every state, as node `s<id>`, and every move; a move and its reverse are
/// one line with `dir=none`. It is streamed, in time linear in the size of the graph; a map first
/// works out its positions, and shares of solutions need their count.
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
    let color = options.color.unwrap_or_default();
    if is_overview && (options.plain || options.forbidden) {
        let refusal = "an overview shows no single states, so it has no plain form and no \
                       forbidden states; choose another view";
        Err(Error::input(refusal))
    } else if is_overview {
        let selection = &Selection::new(analysis, options, pacer)?;
        let overview = Overview::new(selection, options.is_across(), pacer)?;
        let mut heading = overview.heading(selection);
        if color != Color::Status {
            heading.left_out.push("Colour shows status, as it does in every overview.".into());
        }
        out.write_all(&[heading.opening(options), overview.body().into()].concat())?;
        Ok(heading.left_out)
    } else if options.plain {
        let selection = Selection::new(analysis, options, pacer)?;
        plain::write(&selection, out, pacer).map(|()| selection.left_out().collect())
    } else if options.is_storyboard() {
        let selection = &Selection::new(analysis, options, pacer)?;
        let colouring = Colouring::new(selection, color, COUNTING_STEPS, pacer)?;
        let storyboard = Storyline::new(selection, options, pacer)?;
        let heading = storyboard.heading(colouring.as_ref());
        out.write_all(&heading.opening(options))?;
        storyboard::write(&storyboard, colouring.as_ref(), out, pacer).map(|()| heading.left_out)
    } else {
        let picture = &Picture::new(analysis, options, pacer)?;
        let colouring = Colouring::new(&picture.selection, color, COUNTING_STEPS, pacer)?;
        let map = Map::new(picture, pacer)?;
        let strip = map
            .as_ref()
            .filter(|_| picture.has_strip())
            .map(|map| Storyline::strip(&picture.selection, map.size[0] as usize, pacer))
            .transpose()?;
        let mut heading = Heading::of(picture, map.as_ref()).coloured(colouring.as_ref());
        heading.key.extend(strip.iter().flat_map(|strip| strip.stage.key(analysis.graph())));
        out.write_all(&heading.opening(options))?;
        let writer = diagram::Writer::new(picture, map.as_ref(), colouring.as_ref(), pacer)?;
        writer.write(strip.as_ref(), out, pacer).map(|()| heading.left_out)
    }
}
