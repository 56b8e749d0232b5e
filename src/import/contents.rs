//! From what a file holds, in whatever format, to the state graph that a start picks out of it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;

use super::names::{look_alikes, number_written_twice};
use super::network::Network;
use super::options::Imported;
use super::source::Source;
use super::state_columns::StateColumns;
use super::stored::{StoredStates, Texts};
use crate::graph::About;
use crate::text::{a_few, flag, grouped, quoted};
use crate::{Error, Result};

pub(super) struct Contents<'a> {
    pub network: Network,
    /// The nodes that the file lists. Its edges may mention others.
    pub nodes: Vec<Node<'a>>,
    /// The direction of the edges that give none themselves.
    pub is_directed: Option<bool>,
    /// Whether ends are numbers and ids are not, so that an end is likelier to be a position.
    pub prefers_positions: bool,
    pub name: Option<String>,
    pub own: Option<Own>,
}

#[derive(Default)]
pub(super) struct Node<'a> {
    pub id: Option<Cow<'a, str>>,
    pub label: Option<Cow<'a, str>>,
    pub name: Option<Cow<'a, str>>,
    pub is_goal: bool,
}

/// What only our own exports say.
#[derive(Default)]
pub(super) struct Own {
    pub about: About,
    pub start: String,
    pub has_goal: bool,
    pub twin_names: BTreeSet<String>,
    pub unread_numbers: Vec<String>,
}

/// How a file's edges refer to the nodes that it lists.
#[derive(Clone, Copy, PartialEq)]
enum Reference {
    /// As in networkx and d3, a node with no id is known by its position.
    Id,
    Position,
    Name,
}

impl Node<'_> {
    fn key(&self, reference: Reference, position: usize) -> Cow<'_, str> {
        let given = match reference {
            Reference::Id => self.id.as_deref(),
            Reference::Position => None,
            Reference::Name => self.name.as_deref(),
        };
        given.map_or_else(|| position.to_string().into(), Cow::Borrowed)
    }
}

/// Marks a node that only an edge mentions.
const UNLISTED: u32 = u32::MAX;

impl<'a> Contents<'a> {
    pub fn new(network: Network) -> Self {
        Self {
            network,
            nodes: Vec::new(),
            is_directed: None,
            prefers_positions: false,
            name: None,
            own: None,
        }
    }

    pub fn list(&mut self, node: Node<'a>, source: &Source) -> Result<()> {
        if self.nodes.len() == self.nodes.capacity() {
            let progress = || format!("after reading {} nodes", grouped(self.nodes.len()));
            let (more, limits) = (self.nodes.len() / 8 + 64, source.limits);
            let room = limits
                .check_time()
                .and_then(|()| limits.check_memory(2 * more * size_of::<Node>()));
            room.map_err(|error| error.with_progress(progress))?;
            self.nodes.reserve_exact(more);
        }
        self.nodes.push(node);
        Ok(())
    }

    /// If the file is our own, `add_state` is called with the position of each listed node that is
    /// reached, to add its state columns.
    pub fn into_graph(
        mut self,
        source: &Source,
        mut add_state: impl FnMut(usize, &mut StateColumns) -> Result<()>,
    ) -> Result<Imported> {
        let (options, limits, mut notes) = (source.options, source.limits, Vec::new());
        self.network.flush(limits)?;
        let (reference, positions) = self.match_nodes(source, &mut notes)?;
        let Self { network, nodes, is_directed, name, own, .. } = self;
        let (keys, edges, attributes) = network.into_parts();
        let unread_numbers = attributes.finish(&mut notes).map_err(|why| source.error(&why))?;
        let position = |node: usize| positions.get(node).filter(|&&at| at != UNLISTED);
        let listed = |node: usize| position(node).map(|&at| &nodes[at as usize]);

        let names = match reference {
            Reference::Id => keys,
            _ => keys.replaced(|node| listed(node)?.id.as_deref(), limits)?,
        };
        let label = |node| listed(node).and_then(|it| it.label.as_deref().or(it.name.as_deref()));
        let labels = (!nodes.is_empty()).then(|| names.replaced(label, limits)).transpose()?;
        let labels = labels.as_ref().unwrap_or(&names);
        notes.extend(look_alikes(&names, limits)?);

        let find = |name: &String| source.find_node(name, &names, labels);
        let start = options.from.as_ref().or(own.as_ref().map(|own| &own.start));
        let start = find(start.ok_or_else(|| source.needs_start(labels))?)?;
        let goals: Option<Vec<u32>> = match &own {
            _ if !options.to.is_empty() => {
                Some(options.to.iter().map(find).collect::<Result<_>>()?)
            }
            Some(own) if own.has_goal => {
                let is_goal = |&node: &u32| listed(node as usize).is_some_and(|it| it.is_goal);
                Some((0..names.len() as u32).filter(is_goal).collect())
            }
            _ => None,
        };
        if options.undirected && (is_directed == Some(true) || edges.has_one_way()) {
            notes.push(
                "edges that the file calls directed stay one-way, despite --undirected".into(),
            );
        }
        let is_undirected = is_directed.map_or(options.undirected, |is_directed| !is_directed);
        let mut reached = edges.reach(names.len(), start, is_undirected, limits)?;
        let goals = goals.map(|goals| reached.states_of(goals));

        let left_out: Vec<_> = reached.left_out().collect();
        let omitted = &mut reached.builder.omitted;
        omitted.nodes = labels.select(&left_out, limits)?.iter().map(String::from).collect();
        omitted.unread_numbers = unread_numbers;
        if !left_out.is_empty() {
            let (some, all) = (grouped(left_out.len()), grouped(names.len()));
            let first = a_few(left_out.iter().map(|&node| names.get(node as usize)));
            notes.push(format!(
                "left out {some} of {all} nodes, which the start does not reach: {first}"
            ));
        }
        notes.extend(omitted.moves_in_words());
        if let Some(first) = omitted.unread_numbers.first() {
            let (first, flag) = (quoted(first), flag("--cost", first));
            notes.push(format!("every move costs 1; to take the costs from {first}, give {flag}"));
        }

        let (states, about) = match own {
            Some(own) => {
                omitted.twin_names = own.twin_names;
                if source.columns.cost.is_none() {
                    omitted.unread_numbers = own.unread_numbers;
                }
                let mut columns = StateColumns::default();
                for &node in &reached.nodes {
                    let name = || quoted(names.get(node as usize));
                    let added = match position(node as usize) {
                        Some(&at) => add_state(at as usize, &mut columns),
                        None => Err(Error::Input("is missing".into())),
                    };
                    let whose =
                        |why: &str| source.error(&format!("the state of node {} {why}", name()));
                    added.map_err(|error| error.located(whose))?;
                }
                (columns.finish(labels.select(&reached.nodes, limits)?), own.about)
            }
            None => {
                let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
                let name = name.filter(|name| !name.is_empty()).unwrap_or(stem.into());
                let apart = (!nodes.is_empty()).then(|| told_apart(labels, &names));
                let labels = apart.as_ref().unwrap_or(labels);
                let states = StoredStates::named(&reached.nodes, &names, labels, limits)?;
                (states, About { name, ..Default::default() })
            }
        };
        Ok(Imported { graph: reached.builder.finish(goals, Box::new(states), about), notes })
    }

    /// Finds how the edges refer to the listed nodes, and adds those that no edge mentions. Gives
    /// each node's position in the list.
    fn match_nodes(
        &mut self,
        source: &Source,
        notes: &mut Vec<String>,
    ) -> Result<(Reference, Vec<u32>)> {
        let mentioned = self.network.names().len();
        let matched = |reference| {
            let keys = self.nodes.iter().zip(0..).map(|(node, at)| node.key(reference, at));
            let found = keys.filter_map(|key| self.network.find(&key));
            found.map(|node| node as usize).collect::<FixedBitSet>()
        };
        let mut references = [Reference::Id, Reference::Position, Reference::Name];
        references.swap(0, self.prefers_positions.into());
        let reference = references.into_iter().find(|&it| matched(it).count_ones(..) == mentioned);
        if reference.is_none() {
            number_written_twice(&self.network).map_or(Ok(()), |why| Err(source.error(&why)))?;
        }
        if reference.is_none() && !self.nodes.is_empty() {
            let by_id = matched(Reference::Id);
            let unlisted = (0..mentioned).filter(|&node| !by_id.contains(node));
            let unlisted = a_few(unlisted.map(|node| self.network.names().get(node)));
            let problem = format!("edges mention nodes that the file does not list: {unlisted}");
            if by_id.is_clear() {
                return Err(source.error(&problem));
            }
            notes.push(problem);
        }
        let (reference, mut positions) = (reference.unwrap_or(Reference::Id), Vec::new());
        for (position, node) in self.nodes.iter().enumerate() {
            let key = node.key(reference, position);
            let number = self.network.add_node(&key, source.limits)? as usize;
            positions.resize(positions.len().max(number + 1), UNLISTED);
            if std::mem::replace(&mut positions[number], position as u32) != UNLISTED {
                return Err(source.error(&format!("two nodes have the id {}", quoted(&key))));
            }
        }
        Ok((reference, positions))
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
