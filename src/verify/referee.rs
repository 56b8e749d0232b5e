//! What checking needs to know of a puzzle or a graph, one state at a time.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

use foldhash::HashSet;
use petgraph::graph::NodeIndex;

use super::words::{looks_like_a_remark, loose};
use crate::explore::{Attempt, Stepper};
use crate::graph::{About, Column, Value};
use crate::puzzle::{Puzzle, River};
use crate::{Pacer, Result, StateGraph};

/// A puzzle's variables, or a graph's one id.
pub(super) type State = Vec<i64>;

pub(super) struct Referee<'a> {
    subject: Subject<'a>,
    pub start: State,
    pub has_goal: bool,
    pub title: &'a str,
    pub columns: &'a [Column],
    pub river: Option<&'a River>,
    /// The names of moves and nodes that look like remarks, and all of them. They are kept apart,
    /// so that a remark in a solution does not cost a table of all the names.
    names: [OnceCell<HashSet<Cow<'a, str>>>; 2],
    wordings: OnceCell<HashSet<String>>,
}

enum Subject<'a> {
    Puzzle(&'a Puzzle, Box<RefCell<Stepper<'a>>>),
    Graph(&'a StateGraph),
}

fn node(state: &[i64]) -> NodeIndex {
    NodeIndex::new(state[0] as usize)
}

impl<'a> Referee<'a> {
    pub fn of_puzzle(puzzle @ Puzzle(rules): &'a Puzzle, pacer: &'a Pacer) -> Result<Self> {
        let subject = Subject::Puzzle(puzzle, Box::new(Stepper::new(puzzle, pacer)?.into()));
        let referee = Self::new(subject, rules.goal.is_some(), &rules.about, &rules.columns);
        Ok(Self { start: rules.start.clone(), river: rules.look.river(), ..referee })
    }

    pub fn of_graph(graph: &'a StateGraph) -> Self {
        Self::new(Subject::Graph(graph), graph.goals().is_some(), graph.about(), graph.columns())
    }

    fn new(subject: Subject<'a>, has_goal: bool, about: &'a About, columns: &'a [Column]) -> Self {
        let (title, (river, names, wordings)) = (&*about.name, Default::default());
        Self { subject, start: vec![0], has_goal, title, columns, river, names, wordings }
    }

    /// Whether labels and texts are names from a file, in which letter case matters and an edge
    /// may be a loop.
    pub fn is_graph(&self) -> bool {
        matches!(self.subject, Subject::Graph(_))
    }

    /// Whether labels are a river's, which show every place.
    pub fn has_river_labels(&self) -> bool {
        matches!(self.subject, Subject::Puzzle(Puzzle(rules), _) if self.river.is_some() && rules.show.value.label.is_none())
    }

    pub fn attempts(&self, state: &[i64]) -> Result<Vec<Attempt>> {
        let graph = match &self.subject {
            Subject::Puzzle(_, stepper) => return stepper.borrow_mut().attempts(state),
            Subject::Graph(graph) => graph,
        };
        let kept = graph.moves_from(node(state)).map(|(edge, to)| (to, graph.petgraph()[edge]));
        let attempts = kept.chain(graph.omitted.moves_from(node(state))).map(|(to, carried)| {
            let (name, cost) = (graph.moves().name(carried).into(), graph.moves().cost(carried));
            Attempt {
                name,
                cost,
                next: vec![to.index() as i64],
                short_name: None,
                broken_rule: None,
            }
        });
        Ok(attempts.collect())
    }

    /// The rule that stops a crossing which the boat could otherwise make.
    pub fn obstacle(&self, state: &[i64], name: &str) -> Result<Option<&'a str>> {
        let (Subject::Puzzle(_, stepper), Some(river)) = (&self.subject, self.river) else {
            return Ok(None);
        };
        let rules = river.obstacles(state, name);
        Ok(stepper.borrow().first_of(rules.iter().map(|it| it.1), state)?.map(|at| rules[at].0))
    }

    pub fn is_goal(&self, state: &[i64]) -> Result<bool> {
        match &self.subject {
            Subject::Puzzle(_, stepper) => stepper.borrow_mut().is_goal(state),
            Subject::Graph(it) => {
                Ok(it.goals().is_some_and(|it| it.binary_search(&node(state)).is_ok()))
            }
        }
    }

    pub fn label(&self, state: &[i64]) -> String {
        match &self.subject {
            Subject::Puzzle(_, stepper) => stepper.borrow().label(state),
            Subject::Graph(graph) => graph.label(node(state)),
        }
    }

    /// One code for each column.
    pub fn codes(&self, state: &[i64]) -> Vec<i64> {
        match self.subject {
            Subject::Puzzle(puzzle, _) => puzzle.codes(state),
            Subject::Graph(graph) => graph.codes(node(state)),
        }
    }

    /// The id in `graph` of `state`, which is one move on from `before`.
    pub fn id_after(
        &self,
        graph: &StateGraph,
        before: NodeIndex,
        state: &[i64],
    ) -> Option<NodeIndex> {
        let (codes, mut targets) = (self.codes(state), graph.moves_from(before).map(|it| it.1));
        if self.is_graph() {
            Some(node(state))
        } else {
            targets.find(|&it| graph.codes(it) == codes)
        }
    }

    /// Whether `text` is just the name of some move or node, so that it is no slip for another.
    pub fn has_name(&self, text: &str) -> bool {
        !text.is_empty() && self.names(looks_like_a_remark(text)).contains(text)
    }

    /// What a puzzle calls its moves, less any numbers that depend on the state, or all that a
    /// graph's file calls a move or a node.
    fn names(&self, only_remarks: bool) -> &HashSet<Cow<'a, str>> {
        let is_wanted = |name: &Cow<str>| !only_remarks || looks_like_a_remark(name);
        self.names[usize::from(!only_remarks)].get_or_init(|| match self.subject {
            Subject::Puzzle(puzzle, _) => puzzle
                .0
                .moves
                .iter()
                .flat_map(|it| it.caption.value.name.wordings().map(Cow::from))
                .filter(is_wanted)
                .collect(),
            Subject::Graph(graph) => {
                let states = || graph.petgraph().node_indices();
                let aliases = states().filter_map(|state| self.alias(&[state.index() as i64]));
                let left_out = graph.omitted.nodes.iter().map(String::as_str);
                let others =
                    aliases.chain(left_out).chain(graph.moves().names.iter().map(|it| &*it.full));
                states()
                    .map(|it| graph.label(it).into())
                    .chain(others.map(Cow::from))
                    .filter(is_wanted)
                    .collect()
            }
        })
    }

    /// Whether `text` is worded like a move, so that it is wrong here rather than unreadable.
    pub fn may_name_a_move(&self, text: &str) -> bool {
        let is_blank = |c: char| !self.is_graph() && (c.is_ascii_digit() || matches!(c, ' ' | '-'));
        let wording = |name: &str| loose(name).replace(is_blank, "");
        let is_worded = |wanted: String| {
            let all = || self.names(false).iter().map(|name| wording(name)).collect();
            !(self.is_graph() && wanted.is_empty())
                && self.wordings.get_or_init(all).contains(&wanted)
        };
        self.has_name(text) || is_worded(wording(text))
    }

    /// Whether `text` may name a move that was merged into its twin, and is not known any more.
    pub fn may_name_a_twin(&self, text: &str) -> bool {
        let (Subject::Graph(graph), wanted) = (&self.subject, loose(text)) else { return false };
        graph.omitted.twin_names.iter().any(|name| loose(name) == wanted)
    }

    /// What else than its label a state may be called.
    pub fn alias(&self, state: &[i64]) -> Option<&'a str> {
        let (Subject::Graph(graph), [column]) = (&self.subject, self.columns) else { return None };
        let Value::Text(name) = column.value(graph.codes(node(state))[0]) else { return None };
        (column.name == "name").then_some(name)
    }
}
