//! A state graph from a start and a successor closure.

use std::fmt::{Debug, Write};
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use petgraph::graph::NodeIndex;

use super::Mapped;
use super::edges::BATCH;
use crate::explore::{Space, search};
use crate::graph::{About, Column, Cost, Index, Keys, MoveId, MoveTable, Moves, Round, States};
use crate::machine::prefetch;
use crate::{Limits, Pacer, Result};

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
    /// A state is taken out if it proves to be new.
    found: Vec<(Option<S>, MoveId)>,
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
        self.found.push((Some(state), self.table.id(name, Cost::ONE)));
    }

    /// Adds a move to `state`. The name may be empty.
    #[inline]
    pub fn add_with_cost(&mut self, state: S, name: &str, cost: u64) {
        self.add_with_any_cost(state, name, Cost::Whole(cost));
    }

    /// The same, with a cost that may be fractional or negative.
    #[inline]
    pub fn add_with_any_cost(&mut self, state: S, name: &str, cost: Cost) {
        self.found.push((Some(state), self.table.id(name, cost)));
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
    pub fn explore(self, limits: &Limits) -> Result<Mapped<S>> {
        let (Self { start, successors, is_goal, name, mut states }, pacer) =
            (self, &Pacer::new(limits));
        let (mut known, mut index) = (Vec::new(), Index::default());
        index.add(
            (&mut known, &mut [(Some(start), MoveId(0))][..]),
            &mut [()],
            |(), _| (),
            pacer,
        )?;
        let next = Successors { found: Vec::new(), table: MoveTable::default() };
        let mut space = Closures { successors, is_goal, known, index, next };
        let found = search(&mut space, pacer)?;
        space.known.truncate(found.state_count());
        let originals = Arc::new(space.known);
        states.states = Arc::clone(&originals);
        Ok(Mapped {
            graph: found.into_graph(states, About { name, ..Default::default() }),
            originals,
        })
    }
}

/// A model as a space to search.
struct Closures<'a, S, F> {
    successors: F,
    is_goal: Option<IsGoal<'a, S>>,
    known: Vec<S>,
    index: Index,
    next: Successors<S>,
}

/// A closure may be slow, so each call counts for this many ticks.
const TICKS_A_CALL: usize = 256;

impl<S: Eq + Hash, F: FnMut(&S, &mut Successors<S>)> Space for Closures<'_, S, F> {
    fn found(&self) -> usize {
        self.known.len()
    }

    fn moves(&mut self) -> &mut Moves {
        &mut self.next.table.moves
    }

    fn expand(&mut self, states: Range<usize>, round: &mut Round, pacer: &Pacer) -> Result<()> {
        let (first, Self { successors, known, index, next, .. }) = (round.moves.len(), self);
        next.found.clear();
        for state in known[states].iter().take(BATCH) {
            pacer.tick(TICKS_A_CALL)?;
            successors(state, next);
            round.ends.push((first + next.found.len()) as u32);
            if next.found.len() >= BATCH {
                break;
            }
        }
        pacer.make_room(known, next.found.len())?;
        round.moves.extend(next.found.iter().map(|&(_, carried)| (0, carried)));
        index.add(
            (known, &mut next.found[..]),
            &mut round.moves[first..],
            |edge, id| edge.0 = id,
            pacer,
        )
    }

    fn goals(&mut self, states: Range<usize>, pacer: &Pacer) -> Result<Option<Vec<NodeIndex>>> {
        let Some(is_goal) = &self.is_goal else { return Ok(None) };
        let test = |id| {
            pacer.tick(TICKS_A_CALL).map(|()| is_goal(&self.known[id]).then(|| NodeIndex::new(id)))
        };
        states.filter_map(|id| test(id).transpose()).collect::<Result<_>>().map(Some)
    }
}

/// The states that are known, and the successors that arrive.
impl<S: Eq + Hash> Keys for (&mut Vec<S>, &mut [(Option<S>, MoveId)]) {
    type Key = S;

    fn known(&self, id: usize) -> &S {
        &self.0[id]
    }

    fn arrival(&self, position: usize) -> &S {
        self.1[position].0.as_ref().expect("a state is not looked at once it is kept")
    }

    fn keep(&mut self, position: usize, _: usize) {
        self.0.extend(self.1[position].0.take());
    }

    fn prefetch(&self, likely: impl Fn(usize) -> usize) {
        prefetch(self.0, likely(8));
    }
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
