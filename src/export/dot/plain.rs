//! DOT as data: one node for each state, one arrow for each move, and nothing else.

use std::io::Write;

use super::escape::push_label;
use super::selection::Selection;
use super::{USUAL_PIECE_BYTES, push_arrow};
use crate::export::chunks::write_rows;
use crate::export::pieces::{Pieces, push_number};
use crate::{Limits, Result};

pub(super) fn write(selection: &Selection, out: &mut dyn Write, limits: &Limits) -> Result<()> {
    let graph = selection.graph;
    out.write_all(b"digraph states {\n")?;
    write_rows(out, selection.end(), "states", limits, |ids, buffer| {
        let mut label = String::new();
        for (state, _) in selection.states_in(ids) {
            label.clear();
            graph.states().write_label(state, &mut label);
            buffer.push(b's');
            push_number(buffer, state.index());
            buffer.extend_from_slice(b" [label=\"");
            push_label(buffer, &label);
            buffer.extend_from_slice(b"\", status=");
            buffer.extend_from_slice(selection.analysis.status(state).name().as_bytes());
            buffer.extend_from_slice(b"];\n");
        }
    })?;

    limits.check_memory(graph.moves().ids().len() * USUAL_PIECE_BYTES)?;
    let attributes = Pieces::new(graph.moves().ids(), |id, buffer| {
        buffer.extend_from_slice(b"label=\"");
        push_label(buffer, graph.moves().name(id));
        buffer.extend(format!("\", cost=\"{}\"];\n", graph.moves().cost(id)).bytes());
    });
    write_rows(out, selection.end(), "states' moves", limits, |ids, buffer| {
        for (source, _) in selection.states_in(ids) {
            for (edge, target) in selection.moves_from(source) {
                push_arrow(buffer, source, target);
                attributes.push(buffer, graph.petgraph()[edge].index());
            }
        }
    })?;
    Ok(out.write_all(b"}\n")?)
}
