//! The one breadth-first search, through any [`Space`] of states.
//!
//! It goes in rounds, and one round fills the graph while the next is found. Their order does not
//! depend on the threads, so neither does the graph, nor the first error.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use petgraph::graph::NodeIndex;

use crate::graph::{About, GraphBuilder, Moves, Round, States};
use crate::{Context, Error, Pacer, Progress, Result, StateGraph};

/// The first round is short and stays on the caller's thread, so small graphs start no others.
pub(super) const FIRST_ROUND: usize = 1 << 14;
/// The states and moves in a round: enough to hide waking a thread, few enough to stay in the cache.
const ROUND: usize = 1 << 17;

/// States and the moves between them. A space numbers its states with an [`Index`](crate::graph::Index),
/// and begins with the start alone.
pub(crate) trait Space {
    /// Whether the graph is to remember the loops and parallel moves that it drops.
    const KEEPS_DROPPED: bool = false;

    /// Whether its search is to note the states that have a loop or parallel moves.
    fn notes_merges(&self) -> bool {
        false
    }

    /// How many states have been numbered.
    fn found(&self) -> usize;

    /// The table that its moves are entered in. Each round takes what is new.
    fn moves(&mut self) -> &mut Moves;

    /// Appends to `round` the moves of the first few of `states`, and numbers their targets.
    fn expand(&mut self, states: Range<usize>, round: &mut Round, pacer: &Pacer) -> Result<()>;

    /// Those of `states` that are goals, or `None` if no goal is set.
    fn goals(&mut self, states: Range<usize>, pacer: &Pacer) -> Result<Option<Vec<NodeIndex>>>;
}

/// What a search found, which lacks only the states' contents to be a graph.
pub(crate) struct Found {
    builder: GraphBuilder,
    goals: Option<Vec<NodeIndex>>,
}

impl Found {
    /// The space may have numbered more, which lie too deep.
    pub fn state_count(&self) -> usize {
        self.builder.state_count()
    }

    /// See [`Space::notes_merges`].
    pub fn take_merged(&mut self) -> FixedBitSet {
        self.builder.merged.take().unwrap_or_default()
    }

    pub fn into_graph(self, states: impl States + 'static, about: About) -> StateGraph {
        self.builder.finish(self.goals, Box::new(states), about)
    }
}

/// Searches on the caller's thread alone.
pub(crate) fn search<S: Space>(space: &mut S, pacer: &Pacer) -> Result<Found> {
    Search::run(space, pacer, |search, builder, round| {
        while search.has_more()? {
            builder.add(round, pacer)?;
            search.advance(round, FIRST_ROUND)?;
        }
        Ok(())
    })
}

/// Searches beside another thread, which fills the graph.
pub(crate) fn search_in_parallel<S: Space + Send>(space: &mut S, pacer: &Pacer) -> Result<Found> {
    Search::run(space, pacer, |search, builder, full| {
        let mut empty = Round::default();
        rayon::scope(|_| {
            while search.has_more()? {
                let (searched, filled) =
                    rayon::join(|| search.advance(&mut empty, ROUND), || builder.add(full, pacer));
                filled.and(searched)?;
                std::mem::swap(full, &mut empty);
            }
            Ok(())
        })
    })
}

struct Search<'a, S> {
    space: &'a mut S,
    pacer: &'a Pacer,
    /// The states before this one have their moves.
    expanded: usize,
    /// The states before this one may be expanded without a look at their depth or their goals.
    cleared: usize,
    /// The depth of the state `cleared`.
    depth: usize,
    /// Once the deepest states are having their moves found, how many states the graph has.
    inside: Option<usize>,
}

impl<'a, S: Space> Search<'a, S> {
    /// `go_on` takes over from a full round if one is not enough, and leaves the last one full.
    fn run(
        space: &'a mut S,
        pacer: &'a Pacer,
        go_on: impl FnOnce(&mut Self, &mut GraphBuilder, &mut Round) -> Result<()>,
    ) -> Result<Found> {
        let mut search = Self { space, pacer, expanded: 0, cleared: 0, depth: 0, inside: None };
        let (mut builder, mut round) = (GraphBuilder::new(S::KEEPS_DROPPED), Round::default());
        builder.merged = search.space.notes_merges().then(FixedBitSet::new);
        let find = || {
            search.advance(&mut round, FIRST_ROUND)?;
            if search.has_more()? {
                go_on(&mut search, &mut builder, &mut round)?;
            }
            builder.add(&mut round, pacer)?;
            search.space.goals(0..builder.state_count(), pacer)
        };
        let goals = find().during(|| search.progress())?;
        Ok(Found { builder, goals })
    }

    /// Whether there are states to expand. It clears all that are found, or else the next depth.
    fn has_more(&mut self) -> Result<bool> {
        let (found, pacer) = (self.space.found(), self.pacer);
        if pacer.max_depth.is_none() && !pacer.stops_at_goal {
            self.cleared = found;
        } else if self.expanded == self.cleared && self.inside.is_none() {
            let mut has_goal = || {
                Ok::<_, Error>(
                    self.space.goals(self.cleared..found, pacer)?.is_some_and(|it| !it.is_empty()),
                )
            };
            let is_last = Some(self.depth) == pacer.max_depth;
            if is_last && pacer.skips_last_moves || pacer.stops_at_goal && has_goal()? {
                self.inside = Some(found);
            } else {
                (self.cleared, self.depth, self.inside) =
                    (found, self.depth + 1, is_last.then_some(found));
            }
        }
        Ok(self.expanded < self.cleared)
    }

    /// Refills `round` with about `size` states and moves.
    fn advance(&mut self, round: &mut Round, size: usize) -> Result<()> {
        self.pacer.checkpoint(self.progress())?;
        round.ends.clear();
        round.moves.clear();
        let first = self.expanded;
        while round.ends.len() + round.moves.len() < size && self.has_more()? {
            let outcome = self.space.expand(self.expanded..self.cleared, round, self.pacer);
            self.expanded = first + round.ends.len();
            outcome?;
            self.pacer.check_states(self.inside.unwrap_or(self.space.found()))?;
        }
        round.first_outside = self.inside.map(|states| states as u32);
        self.space.moves().hand_on(&mut round.entries);
        Ok(())
    }

    fn progress(&self) -> Progress {
        Progress::Exploring {
            found: self.space.found(),
            waiting: self.space.found() - self.expanded,
        }
    }
}
