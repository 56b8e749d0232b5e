//! The graph as a sparse matrix of costs.

use crate::{Limit, Limits, Pacer, Result, StateGraph};

/// A matrix in compressed sparse rows, with the types that SciPy's graph routines work in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SparseMatrix {
    /// The position of each state's first move, and then the number of moves.
    pub bounds: Vec<i32>,
    /// The state that each move leads to, in the order of `moves.csv`.
    pub targets: Vec<i32>,
    /// The float nearest to each move's cost.
    pub costs: Vec<f64>,
}

/// A row for each state, with the cost of each of its moves in the column of the state it reaches.
pub fn adjacency(graph: &StateGraph, limits: &Limits) -> Result<SparseMatrix> {
    const MOST: usize = i32::MAX as usize;
    let (pacer, edges) = (&Pacer::new(limits), graph.petgraph().raw_edges());
    if edges.len() > MOST {
        return Err(Limit::Size(MOST, "moves in a matrix").into());
    }
    let costs: Vec<_> = graph.moves().ids().map(|id| graph.moves().cost(id).to_f64()).collect();
    let mut matrix = SparseMatrix::default();
    pacer.make_room(&mut matrix.bounds, graph.state_count() + 1)?;
    pacer.make_room(&mut matrix.targets, edges.len())?;
    pacer.make_room(&mut matrix.costs, edges.len())?;
    let firsts = graph.petgraph().node_indices().map(|state| graph.edge_range(state).start);
    matrix.bounds.extend(firsts.chain([edges.len()]).map(|first| first as i32));
    for edges in edges.chunks(1 << 12) {
        pacer.tick(edges.len())?;
        matrix.targets.extend(edges.iter().map(|edge| edge.target().index() as i32));
        matrix.costs.extend(edges.iter().map(|edge| costs[edge.weight.index()]));
    }
    Ok(matrix)
}
