//! DOT as data: one node for each state, one arrow for each move, and nothing else.

use std::io::Write;

use super::escape::push_label;
use crate::export::chunks::write_rows;
use crate::export::pieces::{Snippet, put};
use crate::view::Selection;
use crate::{Pacer, Result};

pub(super) fn write(selection: &Selection, out: &mut dyn Write, pacer: &Pacer) -> Result<()> {
    let graph = selection.graph;
    out.write_all(b"digraph states {\n")?;
    if !graph.is_complete() {
        out.write_all(b"complete=false;\n")?;
    }
    if graph.is_folded() {
        writeln!(out, "unfolded_states={};", graph.unfolded_states())?;
    }
    write_rows(out, selection.end(), "states", pacer, |ids, buffer| {
        let (mut write_label, mut label) = (graph.states.labeller(), String::new());
        for (state, _) in selection.states_in(ids) {
            label.clear();
            write_label(state, &mut label);
            put!(buffer, "s", state.index(), " [label=\"");
            push_label(buffer, &label);
            put!(buffer, "\", status=", selection.analysis.status(state).name(), "];\n");
        }
    })?;
    let attributes = Snippet::each(graph.moves().ids(), pacer, |id, buffer| {
        push_label(buffer, graph.moves().name(id));
        put!(buffer, "\", cost=\"", &*graph.moves().cost(id).to_string(), "\"];\n");
    })?;
    write_rows(out, selection.end(), "states' moves", pacer, |ids, buffer| {
        for (source, _) in selection.states_in(ids) {
            for (edge, target) in selection.moves_from(source) {
                put!(buffer, "s", source.index(), " -> s", target.index(), " [label=\"");
                put!(buffer, attributes[graph.petgraph()[edge].index()]);
            }
        }
    })?;
    Ok(out.write_all(b"}\n")?)
}
