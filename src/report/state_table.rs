//! Tables with a state in each row. A river has a column for each place, and boards stand side by side.

use std::ops::Range;

use petgraph::graph::NodeIndex;

use super::storyboard::Storyboard;
use super::table::{Align, Grid};
use crate::StateGraph;
use crate::analysis::{Solution, common_cost};
use crate::graph::{Board, Scene};
use crate::text::{grouped, grouped_members};

/// A longer way is shown by its two ends.
pub(super) const MOST_STEPS: usize = 130;
const STEPS_AT_EACH_END: usize = 12;

/// What a move is called in this puzzle.
pub(super) fn move_noun(graph: &StateGraph) -> &'static str {
    match graph.states.scene(graph.start()) {
        Scene::River { .. } => "crossing",
        _ => "move",
    }
}

fn board(graph: &StateGraph, state: NodeIndex) -> Option<Board> {
    if let Scene::Board(board) = graph.states.scene(state) { Some(board) } else { None }
}

/// The positions of the moves that are shown, with `None` for those that are left out.
fn shown_steps(way: &Solution) -> Vec<Option<usize>> {
    let (length, each) = (way.moves.len(), |steps: Range<usize>| steps.map(Some));
    if length <= MOST_STEPS {
        return each(0..length).collect();
    }
    each(0..STEPS_AT_EACH_END)
        .chain([None])
        .chain(each(length - STEPS_AT_EACH_END..length))
        .collect()
}

/// The board after each move of `way`, if the states have boards.
pub(super) fn boards(
    graph: &StateGraph,
    way: &Solution,
    caption: impl Fn(usize) -> String,
) -> Option<String> {
    let mut boards = Storyboard::default();
    boards.push("start", Some(board(graph, graph.start())?));
    for step in shown_steps(way) {
        boards.push(
            &step.map_or("...".into(), &caption),
            step.and_then(|it| board(graph, way.states[it + 1])),
        );
    }
    Some(boards.to_string())
}

/// Each move of `way`, and the state after it.
pub(super) fn steps(graph: &StateGraph, way: &Solution) -> String {
    let has_costs = common_cost(graph) != Some(1);
    let if_costs = |text: String| if has_costs { text } else { String::new() };
    let caption = |step: usize| {
        let (name, cost) = (graph.move_name(way.moves[step]), graph.move_cost(way.moves[step]));
        format!("{}. {name}{}", grouped(step + 1), if_costs(format!(" ({cost})")))
    };
    if let Some(boards) = boards(graph, way, caption) {
        return boards;
    }
    let mut table = Grid::new(&[Align::Right, Align::Left, Align::Right]);
    let mut push =
        |first: [String; 3], rest: Vec<String>| table.push(first.into_iter().chain(rest));
    push(["".into(), move_noun(graph).into(), if_costs("cost".into())], headings(graph));
    push(["".into(), "start".into(), "".into()], cells(graph, graph.start()));
    for step in shown_steps(way) {
        let Some(step) = step else {
            push(["...".into(), "".into(), "".into()], Vec::new());
            continue;
        };
        let edge = way.moves[step];
        let cost = if_costs(graph.move_cost(edge).to_string());
        let first = [grouped(step + 1), graph.move_name(edge).into(), cost];
        push(first, cells(graph, way.states[step + 1]));
    }
    table.to_string()
}

/// Each of `states`, with its id in the exports and its depth.
pub(super) fn states(graph: &StateGraph, states: impl Iterator<Item = NodeIndex>) -> String {
    if board(graph, graph.start()).is_some() {
        let mut boards = Storyboard::default();
        states.for_each(|it| {
            boards.push(&format!("id {}, depth {}", it.index(), graph.depth(it)), board(graph, it))
        });
        return boards.to_string();
    }
    let mut table = Grid::new(&[Align::Right, Align::Right]);
    table.push(["id".into(), "depth".into()].into_iter().chain(headings(graph)));
    for state in states {
        let numbers = [state.index(), graph.depth(state)].map(|number| number.to_string());
        table.push(numbers.into_iter().chain(cells(graph, state)));
    }
    table.to_string()
}

fn headings(graph: &StateGraph) -> Vec<String> {
    match graph.states.scene(graph.start()) {
        Scene::River { places, variables, .. } => {
            let own = variables.into_iter().map(|(name, _)| name);
            places.into_iter().map(|(name, _)| name).chain(["boat".into()]).chain(own).collect()
        }
        _ => vec!["state".into()],
    }
}

fn cells(graph: &StateGraph, state: NodeIndex) -> Vec<String> {
    let Scene::River { places, boat, variables } = graph.states.scene(state) else {
        return vec![graph.label(state)];
    };
    let own = variables.into_iter().map(|(_, value)| value);
    places
        .iter()
        .map(|(_, there)| group(there))
        .chain([places[boat].0.clone()])
        .chain(own)
        .collect()
}

/// Who is at a place. Numbered namesakes share their name, as in `wife_0,2`, to fit a page.
fn group(travellers: &[String]) -> String {
    if travellers.is_empty() { "-".into() } else { grouped_members(&travellers.join(" ")) }
}
