//! A state graph from edges that a program holds, whose attributes are read as a file's are.

use fixedbitset::FixedBitSet;

use super::attributes::{AttributeId, Attributes, Carried, Purpose};
use super::contents::note_omissions;
use super::edges::Edges;
use super::mapped::Mapped;
use super::options::EdgeColumns;
use super::sample::END_HEADINGS;
use super::stored::{StoredStates, Texts};
use crate::graph::About;
use crate::text::{a_few, fold, quoted};
use crate::{Context, Error, Limits, Message, Pacer, Progress, Result};

/// Takes a table of edges a row at a time, between nodes that the caller has numbered from 0.
///
/// ```
/// use stategraph::import::EdgeRows;
/// use stategraph::Limits;
///
/// let mut roads = EdgeRows::new(["km"], Some("km"), &Limits::default()).directed(false);
/// for (ends, km) in [([0, 1], "4.5"), ([1, 2], "3")] {
///     roads.set(0, km);
///     roads.add(ends)?;
/// }
/// ["Ayr", "Bath", "Cork"].into_iter().try_for_each(|town| roads.name_node(town))?;
/// let graph = roads.build("Roads", 2, Some(&[0]))?;
/// assert_eq!((graph.originals(), graph.move_count()), (&[2, 1, 0][..], 4));
/// # Ok::<(), stategraph::Error>(())
/// ```
#[must_use]
pub struct EdgeRows {
    attributes: Attributes,
    fields: Vec<AttributeId>,
    edges: Edges,
    added: usize,
    names: Texts,
    /// Whether edges go both ways, where they do not say.
    is_undirected: bool,
    /// Whether that is so even where they do.
    is_certain: bool,
    pacer: Pacer,
}

impl EdgeColumns {
    /// Which of `headings` are those of the source and the target.
    pub fn ends_among(&self, headings: &[String]) -> Result<[usize; 2]> {
        let given = [&self.source, &self.target].map(Option::as_deref);
        let find = |name: &str| {
            let alike = || headings.iter().position(|heading| fold(heading) == fold(name));
            headings.iter().position(|heading| heading == name).or_else(alike)
        };
        let ends = |[from, to]: [&str; 2]| {
            Some([find(given[0].unwrap_or(from))?, find(given[1].unwrap_or(to))?])
        };
        END_HEADINGS.into_iter().find_map(ends).ok_or_else(|| {
            let [from, to] = [0, 1].map(|end| quoted(given[end].unwrap_or(END_HEADINGS[0][end])));
            let advice =
                "the table has no {} and {} columns, but {}; name them with {source} and {target}";
            Error::input(Message::new("", advice, &[&from, &to, &a_few(headings)]))
        })
    }
}

impl EdgeRows {
    /// Edges have attributes of these names. The costs are under `cost`, or else where a file's would be.
    pub fn new<'a>(
        attributes: impl IntoIterator<Item = &'a str>,
        cost: Option<&str>,
        limits: &Limits,
    ) -> Self {
        let (names, mut attributes) = (attributes, Attributes::new(cost.map(Into::into)));
        let fields =
            names.into_iter().map(|it| attributes.add_field(it, Purpose::of(it))).collect();
        let (edges, added, names, is_undirected, is_certain) = Default::default();
        let pacer = Pacer::new(limits);
        Self { attributes, fields, edges, added, names, is_undirected, is_certain, pacer }
    }

    /// Takes edges as two-way, unless an attribute such as Gephi's `Type` says otherwise.
    pub fn undirected(self) -> Self {
        Self { is_undirected: true, ..self }
    }

    /// Says which way all edges go that are added from now on, whatever their attributes say.
    pub fn directed(self, is_directed: bool) -> Self {
        Self { is_undirected: !is_directed, is_certain: true, ..self }
    }

    /// Gives the next edge a value for the attribute at this position.
    #[inline]
    pub fn set(&mut self, attribute: usize, value: &str) {
        self.attributes.set(self.fields[attribute], value);
    }

    /// Adds an edge from one node to another, with the values that have been set since the last.
    #[inline]
    pub fn add(&mut self, ends: [u32; 2]) -> Result<()> {
        let Self { attributes, edges, added, is_certain, pacer, .. } = self;
        let add = |Carried { name, cost, is_two_way }: Carried| {
            let carried = edges.table.id(name, cost);
            edges.add(ends, carried, is_two_way.filter(|_| !*is_certain), pacer)
        };
        let outcome = attributes.end_edge(str::parse, add);
        let outcome = outcome.map_err(|why| Error::input(format!("edge {added}: {why}")))?;
        *added += 1;
        outcome.during(|| Progress::Reading { done: *added, unit: "edges" })
    }

    /// Names the next node, from 0 up. Each needs a name.
    pub fn name_node(&mut self, name: &str) -> Result<()> {
        self.pacer.reserve(name.len()).map(|()| self.names.push(name))
    }

    /// The graph of what `start` reaches, and the node behind each state. What it leaves out goes
    /// to [`Limits::on_note`].
    pub fn build(self, title: &str, start: u32, goals: Option<&[u32]>) -> Result<Mapped<u32>> {
        let (Self { attributes, edges, names, is_undirected, pacer, .. }, mut notes) =
            (self, Vec::new());
        let given = goals.into_iter().flatten().copied().chain([start]).chain(edges.last_node());
        if let Some(node) = given.max().filter(|&node| node as usize >= names.len()) {
            return Err(Error::input(format!("node {node} has no name")));
        }
        let unread_numbers = attributes.finish(&mut notes).map_err(Error::input)?;
        let goals = goals.map(|goals| goals.iter().map(|&it| it as usize).collect::<FixedBitSet>());
        let (found, reached) = edges.reach(names.len(), start, goals, is_undirected, &pacer)?;
        let states = StoredStates::named(&reached, &names, &names, &pacer)?;
        let mut graph =
            found.into_graph(states, About { name: title.into(), ..Default::default() });
        graph.omitted.unread_numbers = unread_numbers;
        note_omissions(&mut graph, &reached, [&names, &names], &mut notes);
        notes.into_iter().for_each(|note| pacer.note(note));
        Ok(Mapped { graph, originals: reached.into() })
    }
}
