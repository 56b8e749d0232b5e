//! One row a state and one row a move, in whatever syntax a format asks for.

use std::io::Write;

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::chunks::write_rows;
use super::columns::StateColumns;
use super::pieces::{Pieces, push_number};
use crate::analysis::Analysis;
use crate::graph::Cost;
use crate::{Limits, Result};

/// The fixed text around the fields of a format's rows. Constants compile to plain stores.
pub(super) trait Syntax {
    /// What comes between two rows.
    const SEPARATOR: &str = "";
    /// Before a state's id, label, status, depth, `on_shortest` and columns, and after those.
    const STATE: [&str; 7];
    /// Before a distance to a goal, after it, and in place of all three if there is none.
    const TO_GOAL: [&str; 3];
    /// Before a move's source, target, name, cost and `on_shortest`, and after that.
    const MOVE: [&str; 6];

    /// A function that escapes text into a buffer. Each chunk of rows asks for its own.
    fn escaper(&self) -> impl FnMut(&str, &mut Vec<u8>);
}

pub(super) fn write_states<S: Syntax + Sync>(
    analysis: &Analysis,
    syntax: &S,
    columns: &StateColumns,
    out: &mut dyn Write,
    limits: &Limits,
) -> Result<()> {
    let graph = analysis.graph();
    write_rows(out, graph.state_count(), "states", limits, |states, buffer| {
        let mut escape = syntax.escaper();
        let (mut label, mut codes) = (String::new(), Vec::new());
        for state in states.map(NodeIndex::new) {
            if state.index() > 0 {
                push(buffer, S::SEPARATOR);
            }
            push(buffer, S::STATE[0]);
            push_number(buffer, state.index());
            push(buffer, S::STATE[1]);
            label.clear();
            graph.states().write_label(state, &mut label);
            escape(&label, buffer);
            push(buffer, S::STATE[2]);
            push(buffer, analysis.status(state).name());
            push(buffer, S::STATE[3]);
            push_number(buffer, graph.depth(state));
            match analysis.to_goal(state) {
                Some(distance) => {
                    push(buffer, S::TO_GOAL[0]);
                    push_number(buffer, distance as usize);
                    push(buffer, S::TO_GOAL[1]);
                }
                None => push(buffer, S::TO_GOAL[2]),
            }
            push(buffer, S::STATE[4]);
            push_truth(buffer, analysis.on_shortest(state));
            push(buffer, S::STATE[5]);
            columns.push(buffer, state, &mut codes);
            push(buffer, S::STATE[6]);
        }
    })
}

pub(super) fn write_moves<S: Syntax + Sync>(
    analysis: &Analysis,
    syntax: &S,
    out: &mut dyn Write,
    limits: &Limits,
) -> Result<()> {
    const USUAL_PIECE_BYTES: usize = 64;
    let (graph, moves) = (analysis.graph(), analysis.graph().moves());
    limits.check_memory(moves.ids().len() * USUAL_PIECE_BYTES)?;
    let mut escape = syntax.escaper();
    let names_and_costs = Pieces::new(moves.ids(), |id, piece| {
        push(piece, S::MOVE[2]);
        escape(moves.name(id), piece);
        push(piece, S::MOVE[3]);
        match moves.cost(id) {
            Cost::Whole(cost) => push(piece, itoa::Buffer::new().format(cost)),
            cost => write!(piece, "{cost}").expect(NEVER_FULL),
        }
        push(piece, S::MOVE[4]);
    });
    let edges = graph.petgraph().raw_edges();
    write_rows(out, edges.len(), "moves", limits, |rows, buffer| {
        for (row, edge) in rows.clone().zip(&edges[rows]) {
            if row > 0 {
                push(buffer, S::SEPARATOR);
            }
            push(buffer, S::MOVE[0]);
            push_number(buffer, edge.source().index());
            push(buffer, S::MOVE[1]);
            push_number(buffer, edge.target().index());
            names_and_costs.push(buffer, edge.weight.index());
            push_truth(buffer, analysis.move_on_shortest(EdgeIndex::new(row)));
            push(buffer, S::MOVE[5]);
        }
    })
}

/// Why writing to a buffer cannot fail.
pub(super) const NEVER_FULL: &str = "a Vec takes any bytes";

#[inline(always)]
pub(super) fn push(buffer: &mut Vec<u8>, text: &str) {
    buffer.extend_from_slice(text.as_bytes());
}

#[inline(always)]
fn push_truth(buffer: &mut Vec<u8>, truth: bool) {
    if truth { push(buffer, "true") } else { push(buffer, "false") }
}
