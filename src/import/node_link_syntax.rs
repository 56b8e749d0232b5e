//! Streams the nodes and edges out of node-link JSON, in whatever order its keys come.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::contents::{Contents, Listed};
use super::format::Foreign;
use super::json_values::{Member, Members, text_of};
use super::named_edges::NamedEdges;
use super::source::Reading;
use crate::graph::fields::{CIRCLES, CLASS_SIZE, CUT_OFF};
use crate::{Error, Result};

pub(super) struct NodeLink<'a> {
    pub contents: Contents<'a>,
    pub graph: Option<&'a RawValue>,
    /// Each listed node's `state`. It stays raw, since another program's may hold anything.
    pub states: Vec<Option<&'a RawValue>>,
    source: &'a Reading<'a>,
    /// Whether some id is not text, or some end is.
    may_refer_by_id: bool,
    /// An error that needs no place in the file, which serde's errors cannot carry.
    stopped: Option<Error>,
}

impl<'a> NodeLink<'a> {
    pub fn parse(source: &'a Reading) -> Result<Self> {
        let contents = Contents { network: NamedEdges::new(source), ..Default::default() };
        let (graph, states, may_refer_by_id, stopped) = Default::default();
        let mut document = Self { contents, graph, states, source, may_refer_by_id, stopped };
        let mut json = serde_json::Deserializer::from_str(source.text);
        match json.deserialize_map(&mut document).and_then(|()| json.end()) {
            Ok(()) => {
                document.contents.prefers_positions = !document.may_refer_by_id;
                Ok(document)
            }
            Err(error) => Err(document.stopped.unwrap_or_else(|| explain(source, &error))),
        }
    }

    fn add_node(&mut self, members: &mut Members<'a>) -> Result<()> {
        let (mut node, mut key, mut state) = (Listed::default(), None, None);
        let mut take = |(name, value): Member<'a>, is_nested: bool| match &*name {
            _ if value.get() == "null" => {}
            "label" => node.label = Some(text_of(value)),
            "name" => node.name = Some(text_of(value)),
            _ if is_nested => {}
            "id" => node.id = Some(text_of(value)),
            "key" => key = Some(text_of(value)),
            "status" => node.is_goal = text_of(value) == "goal",
            CUT_OFF => node.is_cut_off = value.get() == "true",
            CIRCLES => node.circles = value.get() == "true",
            CLASS_SIZE => node.class_size = value.get().parse().unwrap_or(1),
            "state" => state = Some(value),
            _ => {}
        };
        for (name, value) in members.take() {
            self.may_refer_by_id |= matches!(&*name, "id" | "key") && !value.get().starts_with('"');
            match &*name {
                "attributes" => nested(value, |member| take(member, true)),
                _ => take((name, value), false),
            }
        }
        node.id = node.id.or(key);
        self.states.push(state);
        self.contents.list(node, self.source)
    }

    fn add_edge(&mut self, members: &mut Members<'a>) -> Result<()> {
        let network = &mut self.contents.network;
        let mut set = |(name, value): Member| {
            if value.get() != "null" {
                network.attributes.set_named(&name, &text_of(value));
            }
        };
        let (mut ends, mut has_data) = ([None, None], false);
        for (name, value) in members.take() {
            has_data |= name == "data";
            self.may_refer_by_id |= name == "source" && value.get().starts_with(['"', '{']);
            match &*name {
                "source" => ends[0] = Some(end_of(value)),
                "target" => ends[1] = Some(end_of(value)),
                // Gephi and others keep an edge's attributes in an object of their own.
                _ if value.get().starts_with('{') => nested(value, &mut set),
                _ => set((name, value)),
            }
        }
        match &ends {
            [Some(source), Some(target)] => {
                network.add_edge([source, target], str::parse, self.source.pacer)
            }
            [None, None] if has_data => Err(self.refuse(Foreign::CYTOSCAPE_JSON)),
            [None, _] => Err(Error::input("missing field `source`")),
            [_, None] => Err(Error::input("missing field `target`")),
        }
    }

    fn refuse(&mut self, foreign: Foreign) -> Error {
        self.stopped = Some(foreign.refusal(&self.source.origin));
        foreign.refusal(&self.source.origin)
    }

    /// Hands an error to serde, which adds its place in the file.
    fn located<E: de::Error>(&mut self, error: Error) -> E {
        let located = E::custom(&error);
        if !matches!(error, Error::Input(_)) {
            self.stopped = Some(error);
        }
        located
    }
}

fn nested<'a>(object: &'a RawValue, visit: impl FnMut(Member<'a>)) {
    Members::default().of(object.get()).into_iter().flatten().for_each(visit);
}

fn member<'a>(object: &'a RawValue, wanted: &str) -> Option<Cow<'a, str>> {
    let mut members = Members::default();
    members.of(object.get())?.find(|(name, _)| name == wanted).map(|(_, value)| text_of(value))
}

/// Once d3 has laid a graph out, each end is a copy of its node.
#[inline]
fn end_of(value: &RawValue) -> Cow<'_, str> {
    let is_node = value.get().starts_with('{');
    let id = is_node.then(|| member(value, "id").or_else(|| member(value, "index")));
    id.flatten().unwrap_or_else(|| text_of(value))
}

fn explain(source: &Reading, error: &serde_json::Error) -> Error {
    let kind = if error.is_data() { "a node-link graph" } else { "valid JSON" };
    let line = source.text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    let hint = if rest.starts_with("NaN") || rest.starts_with("Infinity") {
        "\nPython writes NaN and Infinity, which JSON does not have; drop them or make them None."
    } else if error.is_data() && error.to_string().starts_with(NO_EDGES) {
        "\nIf it is adjacency JSON or the like, save the graph as GraphML, a CSV edge list, or \
         node-link JSON such as networkx's node_link_data gives."
    } else {
        ""
    };
    Error::input(format!("{} is not {kind}: {error}{hint}", source.origin))
}

const NO_EDGES: &str = "no `edges` or `links` by the end";

impl<'a> Visitor<'a> for &mut NodeLink<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object with `nodes` and `edges`")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        const NODE: &str = r#"a node such as {"id": "a"}"#;
        const EDGE: &str = r#"an edge such as {"source": "a", "target": "b"}"#;
        let (mut has_edges, mut foreign) = (false, None);
        while let Some(key) = map.next_key::<String>()? {
            match &*key {
                "directed" => self.contents.is_directed = map.next_value()?,
                "options" => {
                    let kind = member(map.next_value()?, "type");
                    self.contents.is_directed = match kind.as_deref() {
                        Some("undirected") => Some(false),
                        Some("directed" | "mixed") => Some(true),
                        _ => self.contents.is_directed,
                    };
                }
                "graph" => self.graph = map.next_value()?,
                "nodes" => {
                    let members = Members::new(NODE, &["id", "attributes"]);
                    map.next_value_seed(Each(self, members, NodeLink::add_node))?;
                }
                "edges" | "links" => {
                    has_edges = true;
                    let members = Members::new(EDGE, &["source", "target", "weight", "move"]);
                    map.next_value_seed(Each(self, members, NodeLink::add_edge))?;
                }
                other => {
                    map.next_value::<IgnoredAny>()?;
                    foreign = match other {
                        "elements" => Some(Foreign::CYTOSCAPE_JSON),
                        "adjacency" => Some(Foreign::ADJACENCY_JSON),
                        _ => foreign,
                    };
                }
            }
        }
        match foreign {
            _ if has_edges => Ok(()),
            Some(foreign) => Err(de::Error::custom(self.refuse(foreign))),
            None => Err(de::Error::custom(NO_EDGES)),
        }
    }
}

type Add<'a> = fn(&mut NodeLink<'a>, &mut Members<'a>) -> Result<()>;

/// Gives each item of a list to the document, and keeps none.
struct Each<'d, 'a>(&'d mut NodeLink<'a>, Members<'a>, Add<'a>);

impl<'a> DeserializeSeed<'a> for Each<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'a> Visitor<'a> for Each<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        let Self(document, mut members, add) = self;
        while items.next_element_seed(&mut members)?.is_some() {
            add(document, &mut members).map_err(|error| document.located::<A::Error>(error))?;
        }
        Ok(())
    }
}
