//! Node-link JSON: networkx's, d3's and Gephi's, and our own `graph.json` with all that it adds.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::contents::Own;
use super::json_values::{Members, text_of};
use super::node_link_syntax::NodeLink;
use super::options::Imported;
use super::source::Reading;
use super::state_columns::StateCell;
use crate::graph::About;
use crate::{Error, Result};

/// The version of `graph.json` that is written. Every earlier one is still read.
pub(crate) const FORMAT_VERSION: u64 = 2;

/// What any program may have put under `graph`.
#[derive(Default, Deserialize)]
struct AnyHeader<'a> {
    name: Option<String>,
    format_version: Option<u64>,
    #[serde(borrow)]
    start: Option<&'a RawValue>,
}

/// What our own file has under `graph`.
#[derive(Deserialize)]
struct OwnHeader {
    puzzle: String,
    #[serde(default)]
    description: String,
    has_goal: bool,
    #[serde(default)]
    params: serde_json::Map<String, serde_json::Value>,
    #[serde(default)]
    working_params: BTreeSet<String>,
    #[serde(default)]
    twin_moves: BTreeSet<String>,
    #[serde(default)]
    unread_numbers: Vec<String>,
    symmetries: Option<u16>,
}

/// The edges of a folded graph, read once more for what only those have.
#[derive(Deserialize)]
struct FoldedEdges<'a> {
    #[serde(borrow, alias = "links")]
    edges: Vec<FoldedEdge<'a>>,
}

#[derive(Deserialize)]
struct FoldedEdge<'a> {
    #[serde(borrow)]
    source: &'a RawValue,
    target: &'a RawValue,
    ways: u32,
}

fn several_ways(source: &Reading) -> Result<Vec<(String, String, u32)>> {
    source.pacer.reserve(source.text.len())?;
    let FoldedEdges { edges } = serde_json::from_str(source.text)
        .map_err(|error| Error::input(format!("{} is damaged: {error}", source.origin)))?;
    let several = edges.into_iter().filter(|edge| edge.ways > 1);
    Ok(several
        .map(|edge| (text_of(edge.source).into(), text_of(edge.target).into(), edge.ways))
        .collect())
}

pub(super) fn read(source: &Reading) -> Result<Imported> {
    let NodeLink { mut contents, graph, states, .. } = NodeLink::parse(source)?;
    let graph = graph.map_or("{}", RawValue::get);
    let attributes: AnyHeader = serde_json::from_str(graph).unwrap_or_default();
    contents.own = own(source, &attributes, graph)?;
    contents.name = attributes.name;

    let (mut members, mut entries) = (Members::default(), Vec::new());
    contents.into_graph(source, |node, columns| {
        let state = members.of(states[node].map_or("{}", RawValue::get));
        let state = state.ok_or_else(|| Error::input("is not an object"))?;
        entries.clear();
        entries.extend(state.map(|(name, value)| StateCell {
            name,
            value: text_of(value),
            is_text: value.get().starts_with('"'),
        }));
        columns.add(&entries, source.pacer)
    })
}

/// `None` for another program's file.
fn own(source: &Reading, attributes: &AnyHeader, graph: &str) -> Result<Option<Own>> {
    let origin = &source.origin;
    let (Some(version), Some(start)) = (attributes.format_version, attributes.start) else {
        return Ok(None);
    };
    if version > FORMAT_VERSION {
        return Err(Error::input(format!(
            "{origin} has format_version {version}, and this release reads up to {FORMAT_VERSION}; \
             install a newer stategraph"
        )));
    }
    let OwnHeader {
        puzzle,
        description,
        has_goal,
        params,
        working_params,
        twin_moves,
        unread_numbers,
        symmetries,
    } = serde_json::from_str(graph)
        .map_err(|error| Error::input(format!("{origin} is damaged: {error} of `graph`")))?;
    let (about, start) = (
        About { name: puzzle, description, params, working: working_params },
        text_of(start).into(),
    );
    let folded = symmetries
        .map(|order| several_ways(source).map(|ways| (order.into(), ways)))
        .transpose()?;
    Ok(Some(Own { about, start, has_goal, twin_names: twin_moves, unread_numbers, folded }))
}
