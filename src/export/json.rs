//! `graph.json`: networkx's node-link form, a node or an edge a line.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;

use super::frame::{Frame, Series};
use super::rows::RowWriter;
use crate::analysis::{Analysis, Summary};
use crate::import::FORMAT_VERSION;
use crate::{Limits, Pacer, Result};

/// All that is known of the whole graph, since networkx keeps only what is under `graph`.
#[derive(Serialize)]
struct Metadata<'a> {
    format_version: u64,
    start: usize,
    has_goal: bool,
    description: &'a str,
    params: &'a serde_json::Map<String, serde_json::Value>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    working_params: &'a BTreeSet<String>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    twin_moves: BTreeSet<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unread_numbers: &'a [String],
    #[serde(flatten)]
    summary: &'a Summary,
}

pub(crate) fn push_string(buffer: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(buffer, text).expect("a Vec takes any bytes");
}

/// A row as an object, with any state columns in one of their own that `inner` begins.
pub(crate) fn members<'a>(frame: Frame<'a>, [opening, inner, end]: [&str; 3]) -> RowWriter<'a> {
    let (own, keys) = (frame.own(), Frame::of_contents(frame.graph).headings(&[]));
    let around = |position: usize, column: &Series| {
        let lead = if position == own {
            inner
        } else if position == 0 {
            opening
        } else {
            ","
        };
        let key = position.checked_sub(own).map_or(&column.name, |column| &keys[column]);
        let before = format!("{lead}{}:", serde_json::Value::from(&**key));
        [before.clone(), String::new(), before + "null"]
    };
    RowWriter::new(frame, push_string, around, end)
}

/// Writes the whole graph as JSON, which networkx's `node_link_graph` and
/// [`GraphFile`](crate::import::GraphFile) read.
pub fn json(analysis: &Analysis, out: &mut dyn Write, limits: &Limits) -> Result<()> {
    let pacer = &Pacer::new(limits);
    let (graph, omitted) = (analysis.graph(), &analysis.graph().omitted);
    let dropped = omitted.moves.iter().map(|&(.., carried)| graph.moves().name(carried));
    let twins = omitted.twin_names.iter().map(String::as_str).chain(dropped);
    let metadata = Metadata {
        // A release that reads only version 1 would take a partial or folded graph for the whole.
        format_version: if graph.is_complete() && !graph.is_folded() { 1 } else { FORMAT_VERSION },
        start: graph.start().index(),
        has_goal: graph.goals().is_some(),
        description: &graph.about().description,
        params: &graph.about().params,
        working_params: &graph.about().working,
        twin_moves: twins.filter(|name| !name.is_empty()).collect(),
        unread_numbers: &omitted.unread_numbers,
        summary: analysis.summary(),
    };
    out.write_all(b"{\"directed\":true,\"multigraph\":false,\n\"graph\":")?;
    out.write_all(&serde_json::to_vec(&metadata).map_err(io::Error::from)?)?;
    out.write_all(b",\n\"nodes\":[")?;
    let end = if graph.columns().is_empty() { ",\"state\":{}}" } else { "}}" };
    // Every row begins with a comma, which the first then loses.
    members(Frame::of_states(analysis), [",\n{", ",\"state\":{", end]).write(1, out, pacer)?;
    out.write_all(b"\n],\n\"edges\":[")?;
    members(Frame::of_moves(analysis), [",\n{", "", "}"]).write(1, out, pacer)?;
    Ok(out.write_all(b"\n]}\n")?)
}
