//! `graph.json`: networkx's node-link form, a node or an edge a line.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;

use super::columns::{StateColumns, free_names};
use super::rows::{NEVER_FULL, Syntax, push, write_moves, write_states};
use crate::analysis::{Analysis, Summary};
use crate::import::FORMAT_VERSION;
use crate::{Limits, Result, StateGraph};

/// All that is known of the whole graph, since networkx keeps only what is under `graph`.
#[derive(Serialize)]
struct Metadata<'a> {
    format_version: u64,
    start: usize,
    has_goal: bool,
    description: &'a str,
    params: &'a serde_json::Map<String, serde_json::Value>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    twin_moves: BTreeSet<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unread_numbers: &'a [String],
    #[serde(flatten)]
    summary: &'a Summary,
}

struct Json;

impl Syntax for Json {
    const SEPARATOR: &str = ",";
    const STATE: [&str; 7] = [
        "\n{\"id\":",
        ",\"label\":",
        ",\"status\":\"",
        "\",\"depth\":",
        ",\"on_shortest\":",
        ",\"state\":{",
        "}}",
    ];
    const TO_GOAL: [&str; 3] = [",\"to_goal\":", "", ",\"to_goal\":null"];
    const MOVE: [&str; 6] =
        ["\n{\"source\":", ",\"target\":", ",\"move\":", ",\"cost\":", ",\"on_shortest\":", "}"];

    fn escaper(&self) -> impl FnMut(&str, &mut Vec<u8>) {
        push_string
    }
}

pub(crate) fn push_string(text: &str, buffer: &mut Vec<u8>) {
    serde_json::to_writer(buffer, text).expect(NEVER_FULL);
}

/// The state columns as the members of an object.
pub(crate) fn members(graph: &StateGraph) -> StateColumns<'_> {
    let keys = free_names(&[], graph.columns().iter().map(|column| &*column.name));
    let open = |column: usize, field: &mut Vec<u8>| {
        push(field, if column == 0 { "" } else { "," });
        push_string(&keys[column], field);
        push(field, ":");
    };
    StateColumns::new(graph, open, push_string, "")
}

/// Writes the whole graph as JSON, which networkx's `node_link_graph` and
/// [`GraphFile`](crate::import::GraphFile) read.
pub fn json(analysis: &Analysis, out: &mut dyn Write, limits: &Limits) -> Result<()> {
    let (graph, omitted) = (analysis.graph(), analysis.graph().omitted());
    let dropped = omitted.moves.iter().map(|&(.., carried)| graph.moves().name(carried));
    let twins = omitted.twin_names.iter().map(String::as_str).chain(dropped);
    let metadata = Metadata {
        format_version: FORMAT_VERSION,
        start: graph.start().index(),
        has_goal: graph.goals().is_some(),
        description: &graph.about().description,
        params: &graph.about().params,
        twin_moves: twins.filter(|name| !name.is_empty()).collect(),
        unread_numbers: &omitted.unread_numbers,
        summary: analysis.summary(),
    };
    let mut head = Vec::from("{\"directed\":true,\"multigraph\":false,\n\"graph\":");
    serde_json::to_writer(&mut head, &metadata).map_err(io::Error::from)?;
    push(&mut head, ",\n\"nodes\":[");
    out.write_all(&head)?;

    write_states(analysis, &Json, &members(graph), out, limits)?;
    out.write_all(b"\n],\n\"edges\":[")?;
    write_moves(analysis, &Json, out, limits)?;
    Ok(out.write_all(b"\n]}\n")?)
}
