//! From what a file holds, in whatever format, to the state graph that a start picks out of it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;

use super::edges::BATCH;
use super::named_edges::NamedEdges;
use super::names::{NodeNames, look_alikes, number_written_twice};
use super::options::Imported;
use super::source::Reading;
use super::state_columns::ColumnReader;
use super::stored::{StoredStates, Texts};
use crate::graph::About;
use crate::graph::Folding;
use crate::text::{a_few, grouped, quoted};
use crate::{Context, Error, Message, Pacer, Progress, Result, StateGraph};

#[derive(Default)]
pub(super) struct Contents<'a> {
    pub network: NamedEdges,
    /// The nodes that the file lists. Its edges may mention others.
    pub nodes: Vec<Listed<'a>>,
    /// The direction of the edges that give none themselves.
    pub is_directed: Option<bool>,
    /// Whether ends are numbers and ids are not, so that an end is likelier to be a position.
    pub prefers_positions: bool,
    pub name: Option<String>,
    pub own: Option<Own>,
    /// The names of the nodes that an edge list of ours says are cut off.
    pub cut_off: Vec<String>,
}

#[derive(Default)]
pub(super) struct Listed<'a> {
    pub id: Option<Cow<'a, str>>,
    pub label: Option<Cow<'a, str>>,
    pub name: Option<Cow<'a, str>>,
    pub is_goal: bool,
    /// These mean something only in our own files.
    pub is_cut_off: bool,
    pub circles: bool,
    pub class_size: u16,
}

/// What only our own exports say.
#[derive(Default)]
pub(super) struct Own {
    pub about: About,
    pub start: String,
    pub has_goal: bool,
    pub twin_names: BTreeSet<String>,
    pub unread_numbers: Vec<String>,
    /// If it is folded: by how many, and the ends of each edge that stands for several moves.
    pub folded: Option<(usize, Vec<SeveralWays>)>,
}

pub(super) type SeveralWays = (String, String, u32);

/// How a file's edges refer to the nodes that it lists.
#[derive(Clone, Copy, PartialEq)]
enum Reference {
    /// As in networkx and d3, a node with no id is known by its position.
    Id,
    Position,
    Name,
}

impl Listed<'_> {
    fn key(&self, reference: Reference, position: usize) -> Cow<'_, str> {
        let given = match reference {
            Reference::Id => self.id.as_deref(),
            Reference::Position => None,
            Reference::Name => self.name.as_deref(),
        };
        given.map_or_else(|| position.to_string().into(), Cow::Borrowed)
    }
}

pub(super) const ONLY_JSON_IS_FOLDED: &str =
    "this graph is folded, and such a graph is read back only from its JSON";

/// Marks a node that only an edge mentions.
const UNLISTED: u32 = u32::MAX;

impl<'a> Contents<'a> {
    pub fn list(&mut self, node: Listed<'a>, source: &Reading) -> Result<()> {
        let room = source.pacer.make_room(&mut self.nodes, 1).and_then(|()| source.pacer.tick(1));
        room.during(|| Progress::Reading { done: self.nodes.len(), unit: "nodes" })?;
        self.nodes.push(node);
        Ok(())
    }

    /// If the file is our own, `add_state` is called with the position of each listed node that is
    /// reached, to add its state columns.
    pub fn into_graph(
        mut self,
        source: &Reading,
        mut add_state: impl FnMut(usize, &mut ColumnReader) -> Result<()>,
    ) -> Result<Imported> {
        let (options, pacer, mut notes) = (source.options, source.pacer, Vec::new());
        self.network.flush(pacer)?;
        let (reference, positions) = self.match_nodes(source, &mut notes)?;
        let cut_off: FixedBitSet = self
            .cut_off
            .iter()
            .filter_map(|name| Some(self.network.names.find(name)? as usize))
            .collect();
        let Self { network, nodes, is_directed, name, own, .. } = self;
        if own.as_ref().is_some_and(|own| own.folded.is_some())
            && (options.from.is_some() || !options.to.is_empty() || pacer.max_depth.is_some())
        {
            return Err(Error::input(Message::new(
                &source.origin,
                " is folded, so it takes no {from}, {to} or {max_depth}",
                &[],
            )));
        }
        let NamedEdges { names: NodeNames { texts: keys, .. }, edges, attributes, .. } = network;
        let unread_numbers = attributes.finish(&mut notes).map_err(|why| source.error(why))?;
        let position = |node: usize| positions.get(node).filter(|&&at| at != UNLISTED);
        let listed = |node: usize| position(node).map(|&at| &nodes[at as usize]);

        let names = match reference {
            Reference::Id => keys,
            _ => keys.replaced(|node| listed(node)?.id.as_deref(), pacer)?,
        };
        let label = |node| listed(node).and_then(|it| it.label.as_deref().or(it.name.as_deref()));
        let labels = (!nodes.is_empty()).then(|| names.replaced(label, pacer)).transpose()?;
        let labels = labels.as_ref().unwrap_or(&names);
        notes.extend(look_alikes(&names, pacer)?.map(Message::from));

        let find = |name: &String| source.find_node(name, &names, labels);
        let start = options.from.as_ref().or(own.as_ref().map(|own| &own.start));
        let start = find(start.ok_or_else(|| source.needs_start(labels))?)?;
        let is_goal = |&node: &usize| listed(node).is_some_and(|it| it.is_goal);
        let goals = match &options.to[..] {
            [] => own
                .as_ref()
                .filter(|own| own.has_goal)
                .map(|_| (0..names.len()).filter(is_goal).collect()),
            to => Some(to.iter().map(|name| Ok(find(name)? as usize)).collect::<Result<_>>()?),
        };
        if options.undirected && (is_directed == Some(true) || edges.has_one_way()) {
            let note = "edges that the file calls directed stay one-way";
            notes.push(Message::new(note, ", despite {undirected}", &[]));
        }
        let is_undirected = is_directed.map_or(options.undirected, |is_directed| !is_directed);
        let (found, reached) = edges.reach(names.len(), start, goals, is_undirected, pacer)?;

        let mut graph = if let Some(own) = &own {
            let mut columns = ColumnReader::default();
            for &node in &reached {
                let at = position(node as usize).ok_or_else(|| Error::input("is missing"));
                at.and_then(|&at| add_state(at as usize, &mut columns)).map_err(
                    |error| match error {
                        Error::Input(why) => source.error(format!(
                            "the state of node {} {why}",
                            quoted(names.get(node as usize))
                        )),
                        other => other,
                    },
                )?;
            }
            let states = columns.finish(labels.select(&reached, pacer)?);
            let states = StoredStates { names: names.select(&reached, pacer)?, ..states };
            found.into_graph(states, own.about.clone())
        } else {
            let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
            let name = name.filter(|name| !name.is_empty()).unwrap_or(stem.into());
            let apart =
                (!nodes.is_empty()).then(|| told_apart(labels, &names, pacer)).transpose()?;
            let states =
                StoredStates::named(&reached, &names, apart.as_ref().unwrap_or(labels), pacer)?;
            found.into_graph(states, About { name, ..Default::default() })
        };
        graph.omitted.unread_numbers = unread_numbers;
        note_omissions(&mut graph, &reached, [&names, labels], &mut notes);
        let is_cut_off = |node: usize| {
            cut_off.contains(node) || own.is_some() && listed(node).is_some_and(|it| it.is_cut_off)
        };
        let cut_off = (0..reached.len()).filter(|&state| is_cut_off(reached[state] as usize));
        cut_off.for_each(|state| graph.cut_off.grow_and_insert(state));
        if let Some((symmetries, ways)) = own.as_ref().and_then(|own| own.folded.as_ref()) {
            let classes =
                reached.iter().map(|&node| (names.get(node as usize), listed(node as usize)));
            graph.folding = Some(folding(&graph, *symmetries, classes, ways));
        }
        if let Some(own) = own {
            graph.omitted.twin_names = own.twin_names;
            if source.columns.cost.is_none() {
                graph.omitted.unread_numbers = own.unread_numbers;
            }
        }
        Ok(Imported { graph, notes })
    }

    /// Finds how the edges refer to the listed nodes, and adds those that no edge mentions. Gives
    /// each node's position in the list.
    fn match_nodes(
        &mut self,
        source: &Reading,
        notes: &mut Vec<Message>,
    ) -> Result<(Reference, Vec<u32>)> {
        let mentioned = self.network.names.texts.len();
        let matched = |reference| {
            let keys = self.nodes.iter().zip(0..).map(|(node, at)| node.key(reference, at));
            let found = keys
                .take_while(|_| source.pacer.tick(1).is_ok())
                .filter_map(|key| self.network.names.find(&key));
            found.map(|node| node as usize).collect::<FixedBitSet>()
        };
        let mut references = [Reference::Id, Reference::Position, Reference::Name];
        references.swap(0, self.prefers_positions.into());
        let reference = references.into_iter().find(|&it| matched(it).count_ones(..) == mentioned);
        source.pacer.poll()?;
        if reference.is_none() {
            number_written_twice(&self.network.names)
                .map_or(Ok(()), |why| Err(source.error(why)))?;
        }
        if reference.is_none() && !self.nodes.is_empty() {
            let by_id = matched(Reference::Id);
            let unlisted = (0..mentioned).filter(|&node| !by_id.contains(node));
            let unlisted = a_few(unlisted.map(|node| self.network.names.texts.get(node)));
            let problem = format!("edges mention nodes that the file does not list: {unlisted}");
            if by_id.is_clear() {
                return Err(source.error(problem));
            }
            notes.push(problem.into());
        }
        let (reference, mut positions) = (reference.unwrap_or(Reference::Id), Vec::new());
        for (first, nodes) in (0..).step_by(BATCH).zip(self.nodes.chunks(BATCH)) {
            let keys = Texts::of(
                nodes.iter().zip(first..).map(|(node, at)| node.key(reference, at)),
                source.pacer,
            )?;
            let numbers = self.network.names.number(&keys, source.pacer)?;
            positions.resize(self.network.names.texts.len(), UNLISTED);
            for ((number, key), at) in numbers.into_iter().zip(keys.iter()).zip(first..) {
                if std::mem::replace(&mut positions[number as usize], at as u32) != UNLISTED {
                    return Err(source.error(format!("two nodes have the id {}", quoted(key))));
                }
            }
        }
        Ok((reference, positions))
    }
}

/// `classes` has the name and the entry of each state.
fn folding<'a>(
    graph: &StateGraph,
    symmetries: usize,
    classes: impl Iterator<Item = (&'a str, Option<&'a Listed<'a>>)>,
    ways: &[SeveralWays],
) -> Folding {
    let (names, classes): (Vec<_>, Vec<_>) = classes.unzip();
    let mut folding = Folding::new(
        symmetries,
        classes.iter().map(|it| it.map_or(1, |it| it.class_size.max(1))).collect(),
    );
    folding.circling =
        (0..classes.len()).filter(|&state| classes[state].is_some_and(|it| it.circles)).collect();
    let ways: foldhash::HashMap<_, _> =
        ways.iter().map(|(source, target, ways)| ((&**source, &**target), *ways)).collect();
    for (position, edge) in graph.petgraph().raw_edges().iter().enumerate() {
        let ends = (names[edge.source().index()], names[edge.target().index()]);
        folding.set_ways(
            (position as u32).into(),
            ways.get(&ends).map_or(1, |&ways| ways.min(symmetries as u32)),
        );
    }
    folding
}

/// Tells `graph` which nodes were not `reached`, and the user all that it leaves out.
pub(super) fn note_omissions(
    graph: &mut StateGraph,
    reached: &[u32],
    [names, labels]: [&Texts; 2],
    notes: &mut Vec<Message>,
) {
    let mut left_out = FixedBitSet::with_capacity(names.len());
    if graph.is_complete() {
        left_out.insert_range(..);
        reached.iter().for_each(|&node| left_out.remove(node as usize));
    }
    let omitted = &mut graph.omitted;
    omitted.nodes = left_out.ones().map(|node| labels.get(node).into()).collect();
    if !left_out.is_clear() {
        let (some, all) = (grouped(omitted.nodes.len()), grouped(names.len()));
        let first = a_few(left_out.ones().map(|node| names.get(node)));
        notes.push(
            format!("left out {some} of {all} nodes, which the start does not reach: {first}")
                .into(),
        );
    }
    notes.extend(omitted.moves_in_words().map(Message::from));
    if let Some(first) = omitted.unread_numbers.first() {
        let advice = "; to take the costs from {}, give {cost=}";
        notes.push(Message::new("every move costs 1", advice, &[&quoted(first), first]));
    }
}

/// Adds its node's name to each label that several nodes have.
fn told_apart(labels: &Texts, names: &Texts, pacer: &Pacer) -> Result<Texts> {
    let mut is_shared = foldhash::HashMap::default();
    if !labels.iter().eq(names.iter()) {
        is_shared.reserve(labels.len());
        for label in labels.iter() {
            pacer.tick(1)?;
            is_shared.entry(label).and_modify(|shared| *shared = true).or_insert(false);
        }
    }
    let each = labels.iter().zip(names.iter()).map(|(label, name)| match is_shared.get(label) {
        Some(true) => Cow::Owned(format!("{label} ({name})")),
        _ => Cow::Borrowed(label),
    });
    Texts::of(each, pacer)
}
