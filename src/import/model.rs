//! A state graph from a start and a successor closure.

use std::fmt::{Debug, Write};
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use foldhash::quality::RandomState;
use petgraph::graph::NodeIndex;

use super::Mapped;
use super::edges::BATCH;
use super::index::{Index, LOOKAHEAD};
use super::move_table::MoveTable;
use crate::graph::{About, Column, Cost, GraphBuilder, MoveId, Moves, States};
use crate::machine::{prefer_huge_pages, prefetch};
use crate::text::grouped;
use crate::{Limits, Result};

/// The graph calls these later, from any thread.
type Describe<S, As> = Box<dyn Fn(&S) -> As + Send + Sync>;
type IsGoal<'a, S> = Box<dyn Fn(&S) -> bool + 'a>;

/// A puzzle written in Rust: a start, and a closure that lists the moves from any state.
///
/// ```
/// use stategraph::import::Model;
/// use stategraph::Limits;
///
/// // Measure 4 litres with jugs that hold 3 and 5.
/// let graph = Model::new((0, 0), |&(small, large): &(i64, i64), next| {
///     let (there, back) = (small.min(5 - large), large.min(3 - small));
///     next.add_named((3, large), "fill small");
///     next.add_named((small, 5), "fill large");
///     next.add_named((0, large), "empty small");
///     next.add_named((small, 0), "empty large");
///     next.add_named((small - there, large + there), "pour small");
///     next.add_named((small + back, large - back), "pour large");
/// })
/// .goal(|&(_, large)| large == 4)
/// .column("small", |jugs| jugs.0)
/// .column("large", |jugs| jugs.1)
/// .explore(&Limits::default())?;
///
/// let goal = graph.goals().unwrap()[0];
/// assert_eq!((graph.state_count(), graph.depth(goal)), (16, 6));
/// assert_eq!(*graph.original(goal), (3, 4));
/// # Ok::<(), stategraph::Error>(())
/// ```
#[must_use]
pub struct Model<'a, S, F> {
    start: S,
    successors: F,
    is_goal: Option<IsGoal<'a, S>>,
    name: String,
    states: ModelStates<S>,
}

/// Collects the moves from one state, for the closure of a [`Model`].
pub struct Successors<S> {
    found: Vec<(S, MoveId)>,
    table: MoveTable,
}

impl<S> Successors<S> {
    /// Adds a move to `state`, with no name and a cost of 1.
    #[inline]
    pub fn add(&mut self, state: S) {
        self.add_named(state, "");
    }

    /// Adds a move to `state`, with a cost of 1.
    #[inline]
    pub fn add_named(&mut self, state: S, name: &str) {
        self.found.push((state, self.table.id(name, Cost::ONE)));
    }

    /// Adds a move to `state`. The name may be empty.
    #[inline]
    pub fn add_with_cost(&mut self, state: S, name: &str, cost: u64) {
        self.found.push((state, self.table.id(name, Cost::Whole(cost))));
    }
}

impl<S> Extend<S> for Successors<S> {
    fn extend<I: IntoIterator<Item = S>>(&mut self, states: I) {
        states.into_iter().for_each(|state| self.add(state));
    }
}

impl<'a, S, F> Model<'a, S, F>
where
    S: Eq + Hash + Debug + Send + Sync + 'static,
    F: FnMut(&S, &mut Successors<S>),
{
    /// `successors` is called once for each state that is reached, in order of id.
    pub fn new(start: S, successors: F) -> Self {
        let states =
            ModelStates { states: Arc::default(), label: None, columns: vec![], readers: vec![] };
        Self { start, successors, is_goal: None, name: "Model".into(), states }
    }

    /// Which states are goals. Without this the graph sets no goal.
    pub fn goal(self, is_goal: impl Fn(&S) -> bool + 'a) -> Self {
        Self { is_goal: Some(Box::new(is_goal)), ..self }
    }

    /// The title in reports and pictures.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// A state as one line of text. The default is its `Debug` form.
    pub fn label(mut self, label: impl Fn(&S) -> String + Send + Sync + 'static) -> Self {
        self.states.label = Some(Box::new(label));
        self
    }

    /// Adds a state column, which the exports carry.
    pub fn column(
        mut self,
        name: impl Into<String>,
        value: impl Fn(&S) -> i64 + Send + Sync + 'static,
    ) -> Self {
        self.states.columns.push(Column { name: name.into(), texts: None });
        self.states.readers.push(Box::new(value));
        self
    }

    /// Finds every state that the start reaches, in time linear in the number of moves.
    pub fn explore(mut self, limits: &Limits) -> Result<Mapped<S>> {
        let mut states = vec![self.start];
        let builder = search(&mut states, &mut self.successors, limits).map_err(|error| {
            error.with_progress(|| format!("after {} states", grouped(states.len())))
        })?;
        let goals = self.is_goal.map(|is_goal| {
            (0..states.len()).filter(|&id| is_goal(&states[id])).map(NodeIndex::new).collect()
        });
        let originals = Arc::new(states);
        self.states.states = Arc::clone(&originals);
        let about = About { name: self.name, ..Default::default() };
        Ok(Mapped { graph: builder.finish(goals, Box::new(self.states), about), originals })
    }
}

/// Breadth-first search from the one state in `states`, which is also the queue.
fn search<S: Eq + Hash>(
    states: &mut Vec<S>,
    successors: &mut impl FnMut(&S, &mut Successors<S>),
    limits: &Limits,
) -> Result<GraphBuilder> {
    let hasher = RandomState::default();
    let mut index = Index::new();
    index.find_or_add(hasher.hash_one(&states[0]), |_| false);
    let mut builder = GraphBuilder::new(Moves::default());
    let mut next = Successors { found: Vec::new(), table: MoveTable::default() };
    let (mut ends, mut hashes, mut moves) = (Vec::new(), Vec::new(), Vec::new());
    let (mut done, mut next_check) = (0, 0);
    while done < states.len() {
        ends.clear();
        while done < states.len() && next.found.len() < BATCH && ends.len() < BATCH {
            successors(&states[done], &mut next);
            ends.push(next.found.len() as u32);
            done += 1;
        }
        index.reserve(next.found.len(), limits)?;
        if states.len() + next.found.len() > states.capacity() {
            let more = next.found.len() + states.len() / 4;
            limits.check_memory(more * size_of::<S>())?;
            states.reserve_exact(more);
            prefer_huge_pages(states, states.capacity());
        }
        hashes.clear();
        hashes.extend(next.found.iter().map(|(state, _)| hasher.hash_one(state)));
        moves.clear();
        for (position, (state, carried)) in next.found.drain(..).enumerate() {
            if let Some(&ahead) = hashes.get(position + LOOKAHEAD) {
                index.prefetch(ahead);
                prefetch(states, index.likely(hashes[position + LOOKAHEAD / 2]) as usize);
            }
            let id = index.find_or_add(hashes[position], |id| states[id as usize] == state);
            if id as usize == states.len() {
                states.push(state);
            }
            moves.push((id, carried));
        }
        std::mem::swap(&mut builder.moves, next.table.moves());
        builder.add_states(&ends, &moves, limits)?;
        std::mem::swap(&mut builder.moves, next.table.moves());
        if done >= next_check {
            next_check = done + BATCH;
            limits.check_time()?;
            limits.report(|| format!("exploring: {} states", grouped(states.len())));
        }
    }
    builder.moves = std::mem::take(next.table.moves());
    Ok(builder)
}

struct ModelStates<S> {
    states: Arc<Vec<S>>,
    label: Option<Describe<S, String>>,
    columns: Vec<Column>,
    readers: Vec<Describe<S, i64>>,
}

impl<S: Debug + Send + Sync> States for ModelStates<S> {
    fn write_label(&self, state: NodeIndex, label: &mut String) {
        let state = &self.states[state.index()];
        match &self.label {
            Some(describe) => label.push_str(&describe(state)),
            None => write!(label, "{state:?}").expect("a String takes any text"),
        }
    }

    fn columns(&self) -> &[Column] {
        &self.columns
    }

    fn read_codes(&self, state: NodeIndex, codes: &mut [i64]) {
        for (code, read) in codes.iter_mut().zip(&self.readers) {
            *code = read(&self.states[state.index()]);
        }
    }
}
