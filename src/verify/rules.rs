//! What checking needs to know of a puzzle or a graph, one state at a time.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

use foldhash::HashSet;
use petgraph::graph::NodeIndex;

use super::words::{looks_like_a_remark, loose};
use crate::explore::{Attempt, Stepper};
use crate::graph::{Column, Value};
use crate::limits::Pacer;
use crate::puzzle::{Puzzle, River};
use crate::{Result, StateGraph};

/// A puzzle's variables, or a graph's one id.
pub(super) type State = Vec<i64>;

pub(super) trait Referee {
    fn start(&self) -> State;
    fn attempts(&self, state: &[i64]) -> Result<Vec<Attempt>>;
    fn has_goal(&self) -> bool;
    fn is_goal(&self, state: &[i64]) -> Result<bool>;
    fn label(&self, state: &[i64]) -> String;
    fn columns(&self) -> &[Column];
    /// One code for each column.
    fn codes(&self, state: &[i64]) -> Vec<i64>;
    fn title(&self) -> &str;
    /// The id in `graph` of `state`, which is one move on from `before`.
    fn id_after(&self, graph: &StateGraph, before: NodeIndex, state: &[i64]) -> Option<NodeIndex>;

    /// Whether `text` is just the name of some move or node, so that it is no slip for another.
    fn has_name(&self, text: &str) -> bool;

    /// Whether `text` is worded like a move, so that it is wrong here rather than unreadable.
    fn may_name_a_move(&self, text: &str) -> bool;

    /// Whether `text` may name a move that was merged into its twin, and is not known any more.
    fn may_name_a_twin(&self, _text: &str) -> bool {
        false
    }

    /// What else than its label a state may be called.
    fn alias(&self, _state: &[i64]) -> Option<&str> {
        None
    }

    fn river(&self) -> Option<&River> {
        None
    }

    /// Whether labels and texts are names from a file, in which letter case matters and an edge
    /// may be a loop.
    fn is_graph(&self) -> bool {
        false
    }
}

pub(super) struct PuzzleReferee<'a> {
    puzzle: &'a Puzzle,
    stepper: RefCell<Stepper<'a>>,
    names: OnceCell<HashSet<&'a str>>,
}

impl<'a> PuzzleReferee<'a> {
    pub fn new(puzzle: &'a Puzzle, pacer: &'a Pacer) -> Result<Self> {
        Ok(Self { puzzle, stepper: Stepper::new(puzzle, pacer)?.into(), names: OnceCell::new() })
    }

    /// Every move's name, less any numbers that depend on the state.
    fn names(&self) -> &HashSet<&'a str> {
        let moves = &self.puzzle.0.moves;
        self.names.get_or_init(|| moves.iter().map(|one| &*one.caption.value.text).collect())
    }
}

impl Referee for PuzzleReferee<'_> {
    fn start(&self) -> State {
        self.puzzle.0.start.clone()
    }

    fn attempts(&self, state: &[i64]) -> Result<Vec<Attempt>> {
        self.stepper.borrow_mut().attempts(state)
    }

    fn has_goal(&self) -> bool {
        self.puzzle.0.goal.is_some()
    }

    fn is_goal(&self, state: &[i64]) -> Result<bool> {
        self.stepper.borrow_mut().is_goal(state)
    }

    fn label(&self, state: &[i64]) -> String {
        self.puzzle.look().label(state)
    }

    fn columns(&self) -> &[Column] {
        self.puzzle.look().columns()
    }

    fn codes(&self, state: &[i64]) -> Vec<i64> {
        let mut codes = vec![0; self.columns().len()];
        self.puzzle.look().read_codes(state, &mut codes);
        codes
    }

    fn title(&self) -> &str {
        &self.puzzle.about().name
    }

    fn id_after(&self, graph: &StateGraph, before: NodeIndex, state: &[i64]) -> Option<NodeIndex> {
        let codes = self.codes(state);
        let mut targets = graph.moves_from(before).map(|(_, target)| target);
        targets.find(|&target| graph.codes(target) == codes)
    }

    fn has_name(&self, text: &str) -> bool {
        !text.is_empty() && self.names().contains(text)
    }

    fn may_name_a_move(&self, text: &str) -> bool {
        let is_numeric = |c: char| c.is_ascii_digit() || matches!(c, ' ' | '-');
        let wording = |name: &str| loose(name).replace(is_numeric, "");
        let wanted = wording(text);
        self.names().iter().any(|name| wording(name) == wanted)
    }

    fn river(&self) -> Option<&River> {
        self.puzzle.river()
    }
}

fn node(state: &[i64]) -> NodeIndex {
    NodeIndex::new(state[0] as usize)
}

pub(super) struct GraphReferee<'a> {
    graph: &'a StateGraph,
    names: OnceCell<HashSet<String>>,
    loose_names: OnceCell<HashSet<String>>,
    /// Kept apart, so that a remark in a solution does not cost a table of all the names.
    names_like_remarks: OnceCell<HashSet<String>>,
}

impl<'a> GraphReferee<'a> {
    pub fn new(graph: &'a StateGraph) -> Self {
        let (names, loose_names, names_like_remarks) = Default::default();
        Self { graph, names, loose_names, names_like_remarks }
    }

    fn names(&self) -> &HashSet<String> {
        self.names.get_or_init(|| self.names_that(|_| true))
    }

    /// Those that are wanted, of everything that the graph's file calls a move or a node.
    fn names_that(&self, is_wanted: impl Fn(&str) -> bool) -> HashSet<String> {
        let (graph, moves) = (self.graph, self.graph.moves());
        let states = || graph.petgraph().node_indices();
        let aliases = states().filter_map(|state| self.alias(&[state.index() as i64]));
        let left_out = graph.omitted.nodes.iter().map(String::as_str);
        let others = aliases.chain(left_out).chain(moves.ids().map(|id| moves.name(id)));
        let all = states().map(|state| Cow::from(graph.label(state))).chain(others.map(Cow::from));
        all.filter(|name| !name.is_empty() && is_wanted(name)).map(Cow::into_owned).collect()
    }
}

impl Referee for GraphReferee<'_> {
    fn start(&self) -> State {
        vec![0]
    }

    fn attempts(&self, state: &[i64]) -> Result<Vec<Attempt>> {
        let (graph, moves) = (self.graph, self.graph.moves());
        let kept = graph.moves_from(node(state)).map(|(edge, to)| (to, graph.petgraph()[edge]));
        let all = kept.chain(graph.omitted.moves_from(node(state)));
        let attempts = all.map(|(target, carried)| Attempt {
            name: moves.name(carried).into(),
            cost: moves.cost(carried),
            next: vec![target.index() as i64],
            short_name: None,
            broken_rule: None,
        });
        Ok(attempts.collect())
    }

    fn has_goal(&self) -> bool {
        self.graph.goals().is_some()
    }

    fn is_goal(&self, state: &[i64]) -> Result<bool> {
        Ok(self.graph.goals().is_some_and(|goals| goals.binary_search(&node(state)).is_ok()))
    }

    fn label(&self, state: &[i64]) -> String {
        self.graph.label(node(state))
    }

    fn columns(&self) -> &[Column] {
        self.graph.columns()
    }

    fn codes(&self, state: &[i64]) -> Vec<i64> {
        self.graph.codes(node(state))
    }

    fn title(&self) -> &str {
        &self.graph.about().name
    }

    fn id_after(&self, _: &StateGraph, _: NodeIndex, state: &[i64]) -> Option<NodeIndex> {
        Some(node(state))
    }

    fn has_name(&self, text: &str) -> bool {
        let names = match looks_like_a_remark(text) {
            true => self.names_like_remarks.get_or_init(|| self.names_that(looks_like_a_remark)),
            false => self.names(),
        };
        names.contains(text)
    }

    fn may_name_a_move(&self, text: &str) -> bool {
        let all =
            || self.names().iter().map(|name| loose(name)).filter(|it| !it.is_empty()).collect();
        self.has_name(text) || self.loose_names.get_or_init(all).contains(&loose(text))
    }

    fn may_name_a_twin(&self, text: &str) -> bool {
        let wanted = loose(text);
        self.graph.omitted.twin_names.iter().any(|name| loose(name) == wanted)
    }

    fn alias(&self, state: &[i64]) -> Option<&str> {
        match (self.graph.columns(), &self.graph.values(node(state))[..]) {
            ([column], &[Value::Text(name)]) if column.name == "name" => Some(name),
            _ => None,
        }
    }

    fn is_graph(&self) -> bool {
        true
    }
}
