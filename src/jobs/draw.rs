//! A picture, through Graphviz, or the page.

use std::io::Write;
use std::path::Path;

use super::source::Source;
use crate::analysis::Analysis;
use crate::export::{DotOptions, Graphviz, dot, page, picture_arguments, springs_are_missing};
use crate::files::output::Output;
use crate::view::{Layout, View};
use crate::{Limits, Pacer, Result};

/// How a picture was drawn.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Drawn {
    /// The options, with what they left open filled in.
    pub chosen: DotOptions,
    /// The sentences in the picture that say what it leaves out.
    pub left_out: Vec<String>,
    /// What Graphviz had to say.
    pub warnings: String,
}

/// Draws the graph as SVG, PNG or PDF, by the extension of `path`. What `options` leave open is
/// [chosen to suit it](DotOptions::fitted). A name that ends in `.html` gets the [`page`].
pub fn draw(source: &Source, path: &Path, options: &DotOptions, limits: &Limits) -> Result<Drawn> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "html" || extension == "htm" {
        return draw_page(source, path, options, &Pacer::new(limits));
    }
    let (arguments, pacer) = (picture_arguments(path)?, &Pacer::new(limits));
    let mut output = Output::create(Some(path), &source.paths(), pacer)?;
    // Started first, so that a missing Graphviz is found before a long enumeration.
    let mut graphviz = Graphviz::start(arguments)?;
    let graph = source.graph_to_show(options.first_moves, pacer)?;
    let (analysis, mut asked) = (&Analysis::new(&graph, pacer)?, options.clone());
    loop {
        let (chosen, mut text) = (asked.fitted(analysis, pacer)?, Vec::new());
        let left_out = dot(analysis, &chosen, &mut text, pacer)?;
        if let Some((picture, warnings)) = graphviz.draw(text, pacer)? {
            output.write_all(&picture)?;
            return output.finish().map(|()| Drawn { chosen, left_out, warnings });
        } else if asked.layout.is_some() || chosen.view == Some(View::Overview) {
            return Err(springs_are_missing());
        }
        pacer.note(
            "Graphviz has no neato plugin (libgvplugin-neato-layout8), so the layout is by depth.",
        );
        (asked.layout, graphviz) = (Some(Layout::Dot), Graphviz::start(arguments)?);
    }
}

fn draw_page(source: &Source, path: &Path, options: &DotOptions, pacer: &Pacer) -> Result<Drawn> {
    let mut output = Output::create(Some(path), &source.paths(), pacer)?;
    let graph = source.graph_to_show(options.first_moves, pacer)?;
    let left_out = page(&Analysis::new(&graph, pacer)?, options, &mut output, pacer)?;
    output.finish().map(|()| Drawn { chosen: options.clone(), left_out, warnings: String::new() })
}
