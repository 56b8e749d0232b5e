//! Tables with a state in each row. A river has a column for each place.

use petgraph::graph::NodeIndex;

use super::table::{Align, Grid};
use crate::StateGraph;
use crate::analysis::{Solution, common_cost};
use crate::graph::Scene;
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

/// Each move of `way`, and the state after it.
pub(super) fn steps(graph: &StateGraph, way: &Solution) -> Grid {
    let has_costs = common_cost(graph) != Some(1);
    let if_costs = |text: String| if has_costs { text } else { String::new() };
    let mut table = Grid::new(&[Align::Right, Align::Left, Align::Right]);
    let mut push =
        |first: [String; 3], rest: Vec<String>| table.push(first.into_iter().chain(rest));
    push(["".into(), move_noun(graph).into(), if_costs("cost".into())], headings(graph));
    push(["".into(), "start".into(), "".into()], cells(graph, graph.start()));
    let length = way.moves.len();
    let gap = if length > MOST_STEPS {
        STEPS_AT_EACH_END..length - STEPS_AT_EACH_END
    } else {
        length..length
    };
    for step in (0..gap.start).chain(gap.end..length) {
        if step == gap.end {
            push(["...".into(), "".into(), "".into()], Vec::new());
        }
        let edge = way.moves[step];
        let cost = if_costs(graph.move_cost(edge).to_string());
        let first = [grouped(step + 1), graph.move_name(edge).into(), cost];
        push(first, cells(graph, way.states[step + 1]));
    }
    table
}

/// Each of `states`, with its id in the exports and its depth.
pub(super) fn states(graph: &StateGraph, states: impl Iterator<Item = NodeIndex>) -> Grid {
    let mut table = Grid::new(&[Align::Right, Align::Right]);
    table.push(["id".into(), "depth".into()].into_iter().chain(headings(graph)));
    for state in states {
        let numbers = [state.index(), graph.depth(state)].map(|number| number.to_string());
        table.push(numbers.into_iter().chain(cells(graph, state)));
    }
    table
}

fn headings(graph: &StateGraph) -> Vec<String> {
    match graph.states.scene(graph.start()) {
        Scene::River { places, .. } => {
            places.into_iter().map(|(name, _)| name).chain(["boat".into()]).collect()
        }
        _ => vec!["state".into()],
    }
}

fn cells(graph: &StateGraph, state: NodeIndex) -> Vec<String> {
    let Scene::River { places, boat } = graph.states.scene(state) else {
        return vec![graph.label(state)];
    };
    places.iter().map(|(_, there)| group(there)).chain([places[boat].0.clone()]).collect()
}

/// Who is at a place. Numbered namesakes share their name, as in `wife_0,2`, to fit a page.
fn group(travellers: &[String]) -> String {
    if travellers.is_empty() { "-".into() } else { grouped_members(&travellers.join(" ")) }
}
