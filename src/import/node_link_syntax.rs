//! Streams the nodes and edges out of node-link JSON, in whatever order its keys come.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::costs::parse_cost;
use super::edges::BATCH;
use super::file::Source;
use super::names::quoted;
use super::network::Network;
use crate::text::grouped;
use crate::{Error, Limits, Result};

/// Attributes stay raw, since another program's `state` or `status` may hold anything.
#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a node such as {\"id\": \"a\"}")]
pub(super) struct Node<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    pub label: Option<&'a RawValue>,
    pub name: Option<&'a RawValue>,
    pub status: Option<&'a RawValue>,
    pub state: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(expecting = "an edge such as {\"source\": \"a\", \"target\": \"b\"}")]
struct Edge<'a> {
    #[serde(borrow)]
    source: &'a RawValue,
    target: &'a RawValue,
    // The defaults let a list such as `["a", "b"]` serve as an edge.
    #[serde(default)]
    cost: Option<&'a RawValue>,
    #[serde(default)]
    weight: Option<&'a RawValue>,
    #[serde(default)]
    r#move: Option<&'a RawValue>,
    #[serde(default)]
    label: Option<&'a RawValue>,
}

/// A node-link file. Its edges are all one-way, whatever `directed` says.
pub(super) struct Document<'a> {
    pub directed: Option<bool>,
    pub graph: Option<&'a RawValue>,
    pub network: Network,
    /// By node number; `None` for a node that only an edge mentions.
    pub nodes: Vec<Option<Node<'a>>>,
    pub listed: usize,
    limits: &'a Limits,
    /// A limit that was reached, which serde's errors cannot carry.
    stopped: Option<Error>,
}

impl<'a> Document<'a> {
    pub fn parse(source: &Source<'a>, limits: &'a Limits) -> Result<Self> {
        let mut document = Self {
            directed: None,
            graph: None,
            network: Network::new(),
            nodes: Vec::new(),
            listed: 0,
            limits,
            stopped: None,
        };
        let mut json = serde_json::Deserializer::from_str(source.text);
        match json.deserialize_map(&mut document).and_then(|()| json.end()) {
            Ok(()) => Ok(document),
            Err(error) => Err(document.stopped.unwrap_or_else(|| explain(source, &error))),
        }
    }

    fn add_node(&mut self, node: Node<'a>) -> Result<()> {
        if self.listed.is_multiple_of(BATCH) {
            let progress = || format!("after reading {} nodes", grouped(self.listed));
            self.limits.check_time().map_err(|error| error.with_progress(progress))?;
        }
        // As in networkx and d3, a node with no id is known by its position.
        let name = node.id.map_or_else(|| self.listed.to_string().into(), text_of);
        let number = self.network.add_node(&name, self.limits)? as usize;
        self.listed += 1;
        if number >= self.nodes.capacity() {
            let more = number + number / 2 + 1 - self.nodes.len();
            self.limits.check_memory(more * size_of::<Option<Node>>())?;
            self.nodes.reserve_exact(more);
        }
        self.nodes.resize(self.nodes.len().max(number + 1), None);
        match self.nodes[number].replace(node) {
            Some(_) => Err(Error::Input(format!("two nodes have the id {}", quoted(&name)))),
            None => Ok(()),
        }
    }

    fn add_edge(&mut self, edge: Edge) -> Result<()> {
        let cost = edge.cost.or(edge.weight).map(text_of).map(|cost| {
            let problem = || format!("the cost {} is not a number", quoted(&cost));
            parse_cost(&cost).ok_or_else(|| Error::Input(problem()))
        });
        let name = edge.r#move.or(edge.label).map(text_of).unwrap_or_default();
        let ends = [&*text_of(edge.source), &*text_of(edge.target)];
        self.network.add_edge(ends, &name, cost.transpose()?, false, self.limits)
    }

    /// Hands an error to serde, which adds its place in the file.
    fn located<E: de::Error>(&mut self, error: Error) -> E {
        let located = E::custom(&error);
        self.stopped = matches!(error, Error::Limit(_)).then_some(error);
        located
    }
}

fn explain(source: &Source, error: &serde_json::Error) -> Error {
    let kind = if error.is_data() { "a node-link graph" } else { "valid JSON" };
    let line = source.text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    let hint = if rest.starts_with("NaN") || rest.starts_with("Infinity") {
        "\nPython writes NaN and Infinity, which JSON does not have; drop them or make them None."
    } else {
        ""
    };
    Error::Input(format!("{} is not {kind}: {error}{hint}", source.origin))
}

/// A string's contents, or any other value as JSON without spaces.
#[inline]
pub(super) fn text_of(value: &RawValue) -> Cow<'_, str> {
    let raw = value.get();
    match raw.as_bytes()[0] {
        b'"' if !raw.contains('\\') => raw[1..raw.len() - 1].into(),
        b'"' => serde_json::from_str::<String>(raw).map_or(raw.into(), Cow::Owned),
        b'[' | b'{' => {
            raw.parse::<serde_json::Value>().map_or(raw.into(), |value| value.to_string().into())
        }
        _ => raw.into(),
    }
}

impl<'a> Visitor<'a> for &mut Document<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object with `nodes` and `edges`")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        let mut has_edges = false;
        while let Some(key) = map.next_key::<String>()? {
            match &*key {
                "directed" => self.directed = map.next_value()?,
                "graph" => self.graph = map.next_value()?,
                "nodes" => map.next_value_seed(Each(self, Document::add_node, PhantomData))?,
                "edges" | "links" => {
                    has_edges = true;
                    map.next_value_seed(Each(self, Document::add_edge, PhantomData))?;
                }
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        if has_edges { Ok(()) } else { Err(de::Error::custom("no `edges` or `links` by the end")) }
    }
}

/// Gives each item of a list to the document, and keeps none.
struct Each<'d, 'a, T, F>(&'d mut Document<'a>, F, PhantomData<T>);

impl<'a, T, F> DeserializeSeed<'a> for Each<'_, 'a, T, F>
where
    T: Deserialize<'a>,
    F: Fn(&mut Document<'a>, T) -> Result<()>,
{
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'a, T, F> Visitor<'a> for Each<'_, 'a, T, F>
where
    T: Deserialize<'a>,
    F: Fn(&mut Document<'a>, T) -> Result<()>,
{
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        let Self(document, add, _) = self;
        while let Some(item) = items.next_element()? {
            add(document, item).map_err(|error| document.located::<A::Error>(error))?;
        }
        Ok(())
    }
}
