//! Node-link JSON: networkx's, and our own `graph.json` with all that it adds.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::file::{GraphFile, Imported, Source};
use super::names::{a_few, quoted};
use super::network::{Named, reach};
use super::node_link_syntax::{Document, Node, text_of};
use super::state_objects::StateObjects;
use super::stored::{StoredStates, Texts};
use crate::graph::About;
use crate::{Error, Limits, Result};

/// The version of `graph.json` that is written. Every earlier one is still read.
pub(crate) const FORMAT_VERSION: u64 = 1;

/// What any program may have put under `graph`.
#[derive(Default, Deserialize)]
struct Attributes<'a> {
    name: Option<String>,
    format_version: Option<u64>,
    #[serde(borrow)]
    start: Option<&'a RawValue>,
}

/// What our own file has under `graph`.
#[derive(Deserialize)]
struct Metadata {
    puzzle: String,
    #[serde(default)]
    description: String,
    has_goal: bool,
    #[serde(default)]
    params: serde_json::Map<String, serde_json::Value>,
}

pub(super) fn read(source: &Source, options: &GraphFile, limits: &Limits) -> Result<Imported> {
    let Document { directed, graph, network, mut nodes, listed, .. } =
        Document::parse(source, limits)?;
    let graph = graph.map_or("{}", RawValue::get);
    let attributes: Attributes = serde_json::from_str(graph).unwrap_or_default();
    let ours = our_metadata(source, &attributes, graph)?;

    let mut notes = Vec::new();
    let Named { names, mut edges } = network.finish(&mut notes, limits)?;
    nodes.resize(names.len(), None);
    if listed > 0 && listed < names.len() {
        let unlisted = names.iter().zip(&nodes).filter(|(_, node)| node.is_none());
        let unlisted = a_few(unlisted.map(|(name, _)| name));
        notes.push(format!("edges mention nodes that `nodes` does not list: {unlisted}"));
    }
    if directed == Some(true) && options.undirected {
        notes.push("the file says `directed`, so edges stay one-way, despite --undirected".into());
    }
    if !directed.unwrap_or(!options.undirected) {
        edges = edges.both_ways(limits)?;
    }

    limits.check_memory(names.len() * size_of::<usize>() * 4)?;
    let label = |(name, node): (_, &Option<Node>)| match node.and_then(|n| n.label.or(n.name)) {
        Some(label) => text_of(label).into_owned(),
        None => String::from(name),
    };
    let labels: Texts = names.iter().zip(&nodes).map(label).collect();
    let find = |name: &str| source.find_node(name, &names, Some(&labels));
    let start = match (&options.from, attributes.start) {
        (Some(from), _) => find(from)?,
        (None, Some(start)) if ours.is_some() => find(&text_of(start))?,
        _ => return Err(source.needs_start(&names)),
    };
    let goals: Option<Vec<u32>> = if !options.to.is_empty() {
        Some(options.to.iter().map(|name| find(name)).collect::<Result<_>>()?)
    } else {
        ours.as_ref().is_some_and(|ours| ours.has_goal).then(|| marked_goals(&nodes))
    };

    let reached = reach(edges, &names, start, &mut notes, limits)?;
    let goals = goals.map(|goals| reached.states_of(goals));
    let (states, about) = match ours {
        Some(Metadata { puzzle, description, params, .. }) => {
            let mut objects = StateObjects::default();
            for &node in &reached.nodes {
                objects.add(nodes[node as usize].and_then(|node| node.state), limits).map_err(
                    |error| match error {
                        Error::Input(problem) => {
                            let (origin, name) = (&source.origin, quoted(names.get(node as usize)));
                            Error::Input(format!("{origin}: the `state` of node {name} {problem}"))
                        }
                        other => other,
                    },
                )?;
            }
            let states = objects.finish(labels.select(&reached.nodes, limits)?);
            (states, About { name: puzzle, description, params })
        }
        None => {
            let mut about = source.about();
            about.name = attributes.name.filter(|name| !name.is_empty()).unwrap_or(about.name);
            let labels = told_apart(&labels, &names);
            (StoredStates::named(&reached.nodes, &names, &labels, limits)?, about)
        }
    };
    Ok(Imported { graph: reached.builder.finish(goals, Box::new(states), about), notes })
}

/// `None` for another program's file.
fn our_metadata(source: &Source, attributes: &Attributes, graph: &str) -> Result<Option<Metadata>> {
    let origin = &source.origin;
    match (attributes.format_version, attributes.start) {
        (Some(version), Some(_)) if version > FORMAT_VERSION => Err(Error::Input(format!(
            "{origin} has format_version {version}, and this release reads up to {FORMAT_VERSION}; \
             install a newer stategraph"
        ))),
        (Some(_), Some(_)) => serde_json::from_str(graph)
            .map(Some)
            .map_err(|error| Error::Input(format!("{origin} is damaged: {error} of `graph`"))),
        _ => Ok(None),
    }
}

/// Adds its node's name to each label that several nodes have.
fn told_apart(labels: &Texts, names: &Texts) -> Texts {
    let mut is_shared = foldhash::HashMap::default();
    if !labels.iter().eq(names.iter()) {
        for label in labels.iter() {
            is_shared.entry(label).and_modify(|shared| *shared = true).or_insert(false);
        }
    }
    let each = labels.iter().zip(names.iter()).map(|(label, name)| match is_shared.get(label) {
        Some(true) => Cow::Owned(format!("{label} ({name})")),
        _ => Cow::Borrowed(label),
    });
    each.collect()
}

fn marked_goals(nodes: &[Option<Node>]) -> Vec<u32> {
    let is_goal = |node: Node| node.status.is_some_and(|status| text_of(status) == "goal");
    (0..).zip(nodes).filter(|(_, node)| node.is_some_and(is_goal)).map(|(n, _)| n).collect()
}
