//! GraphML: networkx's, igraph's, Gephi's and yEd's, and our own with its start, goals and columns.

use std::borrow::Cow;

use foldhash::HashMap;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::contents::ONLY_JSON_IS_FOLDED;
use super::contents::{Contents, Listed, Own};
use super::named_edges::NamedEdges;
use super::options::Imported;
use super::source::Reading;
use super::state_columns::StateCell;
use super::stored::Texts;
use crate::files::read::line_at;
use crate::graph::About;
use crate::graph::fields::{CUT_OFF, STATE_FIELDS};
use crate::text::quoted;
use crate::{Error, Result};

pub(super) fn read(source: &Reading) -> Result<Imported> {
    let mut parser = GraphMlReader::new(source);
    let line =
        |parser: &GraphMlReader| line_at(source.text, parser.reader.buffer_position() as usize);
    parser.parse().map_err(|error| error.at(&source.origin, Some(line(&parser))))?;
    let GraphMlReader {
        mut contents,
        keys,
        own: OwnData { puzzle, start, has_goal, has_live, says_has_goal, owners, values },
        ..
    } = parser;
    contents.own = puzzle.zip(start).map(|(name, start)| {
        // With no goal every state that has a move is live, and with one out of reach none is.
        let has_goal = says_has_goal.unwrap_or(has_goal || !has_live);
        Own { about: About { name, ..About::default() }, start, has_goal, ..Own::default() }
    });
    let mut entries = Vec::new();
    contents.into_graph(source, |node, state_columns| {
        let first = owners.partition_point(|&(owner, _)| (owner as usize) < node);
        let own = (first..).zip(&owners[first..]);
        entries.clear();
        entries.extend(own.take_while(|(_, it)| it.0 as usize == node).map(|(at, &(_, key))| {
            let Declaration { name, is_text, .. } = &keys[key as usize];
            let is_field = |name: &&str| {
                STATE_FIELDS.contains(name) || says_has_goal.is_some() && *name == CUT_OFF
            };
            let renamed = name.strip_suffix('_').filter(is_field);
            StateCell { name: renamed.unwrap_or(name), value: values.get(at), is_text: *is_text }
        }));
        state_columns.add(&entries, source.pacer)
    })
}

/// The declaration of an attribute.
struct Declaration {
    name: String,
    is_text: bool,
    /// What an edge that lacks it has.
    edge_default: Option<String>,
}

/// An element that is open, and that `<data>` may describe.
enum Owner {
    Graph {
        is_directed: Option<bool>,
    },
    /// Its position in the list of nodes.
    Node(usize),
    Edge([String; 2]),
    Other,
}

/// What may be the data of our own file.
#[derive(Default)]
struct OwnData {
    puzzle: Option<String>,
    start: Option<String>,
    /// Whether some node has that status.
    has_goal: bool,
    has_live: bool,
    /// Only a partial graph says whether it has a goal.
    says_has_goal: Option<bool>,
    /// The node and the key of each value of a state column.
    owners: Vec<(u32, u32)>,
    values: Texts,
}

struct GraphMlReader<'a> {
    source: &'a Reading<'a>,
    reader: Reader<&'a [u8]>,
    contents: Contents<'a>,
    keys: Vec<Declaration>,
    key_of_id: HashMap<String, usize>,
    open: Vec<Owner>,
    has_graph: bool,
    own: OwnData,
}

fn malformed(why: impl std::fmt::Display) -> Error {
    Error::input(format!("this is not valid GraphML: {why}"))
}

fn attribute<'a>(tag: &'a BytesStart, name: &str) -> Result<Option<Cow<'a, str>>> {
    let found = tag.try_get_attribute(name).map_err(malformed)?;
    found.map(|it| it.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)).transpose()
}

fn required<'a>(tag: &'a BytesStart, name: &str) -> Result<Cow<'a, str>> {
    attribute(tag, name)?.ok_or_else(|| malformed(format!("<{}> has no `{name}`", tag.name().0)))
}

impl<'a> GraphMlReader<'a> {
    fn new(source: &'a Reading) -> Self {
        let mut reader = Reader::from_str(source.text);
        reader.config_mut().expand_empty_elements = true;
        let contents = Contents { network: NamedEdges::new(source), ..Default::default() };
        let (keys, key_of_id, open, has_graph, own) = Default::default();
        Self { source, reader, contents, keys, key_of_id, open, has_graph, own }
    }

    fn parse(&mut self) -> Result<()> {
        loop {
            match self.reader.read_event().map_err(malformed)? {
                Event::Start(tag) => self.enter(&tag)?,
                Event::End(_) => {
                    if let Some(Owner::Edge([from, to])) = self.open.pop() {
                        let (network, pacer) = (&mut self.contents.network, self.source.pacer);
                        network.add_edge([&from, &to], str::parse, pacer)?;
                    }
                }
                Event::Eof if !self.open.is_empty() => return Err(malformed("it is cut short")),
                Event::Eof if !self.has_graph => return Err(malformed("it has no <graph>")),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn enter(&mut self, tag: &BytesStart) -> Result<()> {
        let owner = match tag.local_name().into_inner() {
            "data" => return self.read_data(tag),
            "default" => {
                let (text, _) = self.read_text()?;
                let default = self.keys.last_mut().and_then(|key| key.edge_default.as_mut());
                default.into_iter().for_each(|default| *default = text.to_string());
                return Ok(());
            }
            "key" => self.declare(tag)?,
            "graph" => self.enter_graph(tag)?,
            "node" => {
                let id = Some(required(tag, "id")?.into_owned().into());
                self.contents.list(Listed { id, ..Listed::default() }, self.source)?;
                Owner::Node(self.contents.nodes.len() - 1)
            }
            "edge" => self.enter_edge(tag)?,
            "hyperedge" => return Err(Error::input("a <hyperedge> is not a move")),
            _ => Owner::Other,
        };
        self.open.push(owner);
        Ok(())
    }

    fn declare(&mut self, tag: &BytesStart) -> Result<Owner> {
        let id = required(tag, "id")?;
        let is_for_edges = attribute(tag, "for")?.is_none_or(|it| it == "edge" || it == "all");
        self.key_of_id.insert(id.to_string(), self.keys.len());
        self.keys.push(Declaration {
            name: attribute(tag, "attr.name")?.unwrap_or(id).into(),
            is_text: attribute(tag, "attr.type")?.is_none_or(|kind| kind == "string"),
            edge_default: is_for_edges.then(String::new),
        });
        Ok(Owner::Other)
    }

    /// A graph inside a node, as yEd writes a group, is part of the whole.
    fn enter_graph(&mut self, tag: &BytesStart) -> Result<Owner> {
        let is_directed =
            attribute(tag, "edgedefault")?.map(|it| !it.eq_ignore_ascii_case("undirected"));
        match self.open.last() {
            Some(Owner::Node(_)) => {}
            _ if self.has_graph => {
                return Err(Error::input("a second <graph> begins here; keep one in a file"));
            }
            _ => (self.has_graph, self.contents.is_directed) = (true, is_directed),
        }
        Ok(Owner::Graph { is_directed })
    }

    fn enter_edge(&mut self, tag: &BytesStart) -> Result<Owner> {
        let Some(&Owner::Graph { is_directed }) = self.open.last() else {
            return Err(malformed("an <edge> belongs in a <graph>"));
        };
        let attributes = &mut self.contents.network.attributes;
        for key in &self.keys {
            let default = key.edge_default.as_ref().filter(|default| !default.is_empty());
            default.inspect(|default| attributes.set_named(&key.name, default));
        }
        if let Some(own) = is_directed.filter(|_| is_directed != self.contents.is_directed) {
            attributes.set_named("directed", if own { "true" } else { "false" });
        }
        let mut ends = [None, None];
        for given in tag.attributes() {
            let given = given.map_err(malformed)?;
            let value = given.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?;
            match given.key.0 {
                "source" => ends[0] = Some(value.into_owned()),
                "target" => ends[1] = Some(value.into_owned()),
                "sourceport" | "targetport" => {}
                name => attributes.set_named(name, &value),
            }
        }
        match ends {
            [Some(from), Some(to)] => Ok(Owner::Edge([from, to])),
            _ => Err(malformed("an <edge> needs a `source` and a `target`")),
        }
    }

    fn read_data(&mut self, tag: &BytesStart) -> Result<()> {
        let id = required(tag, "key")?;
        let (text, is_drawn_label) = self.read_text()?;
        let key = self.key_of_id.get(&*id).copied();
        let name =
            if is_drawn_label { "label" } else { key.map_or(&*id, |key| &self.keys[key].name) };
        let is = |word: &str| name.eq_ignore_ascii_case(word);
        match self.open.last() {
            Some(Owner::Edge(_)) => self.contents.network.attributes.set_named(name, &text),
            Some(&Owner::Node(position)) => {
                let node = &mut self.contents.nodes[position];
                let column =
                    key.filter(|_| self.own.puzzle.is_some() && !STATE_FIELDS.contains(&name));
                if name == CUT_OFF && self.own.says_has_goal.is_some() {
                    node.is_cut_off = text.eq_ignore_ascii_case("true");
                } else if let Some(key) = column {
                    self.own.owners.push((position as u32, key as u32));
                    self.own.values.push(&text);
                } else if name == "status" {
                    node.is_goal = text == "goal";
                    self.own.has_goal |= node.is_goal;
                    self.own.has_live |= text == "live";
                } else if is("label") && (self.own.puzzle.is_some() || !text.is_empty()) {
                    node.label = Some(text);
                } else if is("name") && !text.is_empty() {
                    node.name = Some(text);
                }
            }
            Some(Owner::Graph { .. }) if name == "puzzle" => self.own.puzzle = Some(text.into()),
            Some(Owner::Graph { .. }) if name == "start" => self.own.start = Some(text.into()),
            Some(Owner::Graph { .. }) if name == "has_goal" => {
                self.own.says_has_goal = Some(text.eq_ignore_ascii_case("true"))
            }
            Some(Owner::Graph { .. }) if name == "unfolded_states" => {
                return Err(Error::input(ONLY_JSON_IS_FOLDED));
            }
            Some(Owner::Graph { .. }) if is("name") => self.contents.name = Some(text.into()),
            _ => {}
        }
        Ok(())
    }

    /// Reads to the end of an element. Gives its text, or that of the first label that yEd draws
    /// inside it, and which of the two that is.
    fn read_text(&mut self) -> Result<(Cow<'a, str>, bool)> {
        let (mut text, mut depth, mut wanted_depth) = (Cow::Borrowed(""), 0, Some(0));
        let mut is_drawn_label = false;
        loop {
            let piece = match self.reader.read_event().map_err(malformed)? {
                Event::Start(tag) => {
                    depth += 1;
                    let name = tag.local_name().into_inner();
                    if matches!(name, "NodeLabel" | "EdgeLabel") && !is_drawn_label {
                        (text, wanted_depth, is_drawn_label) = ("".into(), Some(depth), true);
                    }
                    continue;
                }
                Event::End(_) if depth == 0 && is_drawn_label => {
                    return Ok((text.trim().to_owned().into(), true));
                }
                Event::End(_) if depth == 0 => return Ok((text, false)),
                Event::End(_) => {
                    wanted_depth = wanted_depth.filter(|&wanted| wanted != depth);
                    depth -= 1;
                    continue;
                }
                Event::Eof => return Err(malformed("it is cut short")),
                Event::Text(piece) => piece.xml10_content(),
                Event::CData(piece) => piece.xml10_content(),
                Event::GeneralRef(name) => match name.resolve_char_ref().map_err(malformed)? {
                    Some(character) => character.to_string().into(),
                    None => resolve_xml_entity(&name)
                        .ok_or_else(|| {
                            malformed(format!("the entity {} is unknown", quoted(&name)))
                        })?
                        .into(),
                },
                _ => continue,
            };
            if wanted_depth == Some(depth) {
                text += piece;
            }
        }
    }
}
