//! The number of solutions through each state or each move, as CSV.

use std::io::Write;

use num_bigint::BigUint;

use super::csv::CsvOptions;
use super::pieces::put;
use crate::{Pacer, Result, StateGraph};

pub(crate) fn per_state_csv(
    graph: &StateGraph,
    counts: &[BigUint],
    csv: &CsvOptions,
    out: &mut dyn Write,
    pacer: &Pacer,
) -> Result<()> {
    let (mut labeller, mut label) = (graph.states.labeller(), String::new());
    csv.write_header(["id", "label", "solutions"], out)?;
    write_rows(counts, out, pacer, |id, line| {
        label.clear();
        labeller((id as u32).into(), &mut label);
        put!(line, id, ",");
        csv.escape()(line, &label);
    })
}

pub(crate) fn per_move_csv(
    graph: &StateGraph,
    counts: &[BigUint],
    csv: &CsvOptions,
    out: &mut dyn Write,
    pacer: &Pacer,
) -> Result<()> {
    csv.write_header(["source", "target", "move", "solutions"], out)?;
    write_rows(counts, out, pacer, |position, line| {
        let edge = &graph.petgraph().raw_edges()[position];
        put!(line, edge.source().index(), ",", edge.target().index(), ",");
        csv.escape()(line, graph.moves().name(edge.weight));
    })
}

/// `begin` writes the cells that come before the count.
fn write_rows(
    counts: &[BigUint],
    out: &mut dyn Write,
    pacer: &Pacer,
    mut begin: impl FnMut(usize, &mut Vec<u8>),
) -> Result<()> {
    let (mut line, pacer) = (Vec::new(), pacer.pass("writing", counts.len()));
    for (position, count) in counts.iter().enumerate() {
        pacer.tick(1)?;
        line.clear();
        begin(position, &mut line);
        match u128::try_from(count) {
            Ok(count) => put!(&mut line, ",", itoa::Buffer::new().format(count), "\n"),
            Err(_) => pacer.poll().and(Ok(writeln!(line, ",{count}")?))?,
        }
        out.write_all(&line)?;
    }
    Ok(())
}
