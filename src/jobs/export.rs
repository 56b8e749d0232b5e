//! One export, to a file or standard output.

use std::path::Path;

use super::source::Source;
use crate::analysis::Analysis;
use crate::export::{ExportOptions, Format};
use crate::files::output::Output;
use crate::{Error, Limits, Message, Pacer, Result};

/// Writes the graph to `path`, or to standard output, and returns what a picture leaves out.
///
/// With no `format`, the file's extension must name one.
pub fn export(
    source: &Source,
    format: Option<Format>,
    path: Option<&Path>,
    options: &ExportOptions,
    limits: &Limits,
) -> Result<Vec<String>> {
    let refuse = |why| Err(Error::input(Message::new("", why, &[])));
    let Some(format) = format.or_else(|| Format::of_file(path?)) else {
        return refuse(
            "say what to write, with {format=dot}, json, states-csv, moves-csv or graphml",
        );
    };
    if format != Format::Dot && options.picture != Default::default() {
        return refuse("the options for diagrams need {format=dot}");
    }
    let limits = &limits.clone().started();
    let mut out = Output::create(path, &source.paths(), limits)?;
    let graph = source.graph_to_show(options.picture.first_moves, &Pacer::new(limits))?;
    let left_out = format.write(&Analysis::new(&graph, limits)?, options, &mut out, limits)?;
    out.finish().map(|()| left_out)
}
