//! Goes back over a search, a leg at a time: each is run again from its checkpoint, and noted.

use std::collections::BTreeMap;
use std::hash::Hash;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::sweep::{Hop, Position, Recall};
use crate::count::grade::Grade;
use crate::count::network::GOAL;
use crate::count::trace::{Checkpoints, Flow, Flows, Traffic};
use crate::{Pacer, Progress, Result};

/// A row that was extended.
struct Extended {
    layer: u32,
    row: u32,
    vertex: u32,
    grade: Grade,
    paths: BigUint,
    first_hop: usize,
}

#[derive(Default)]
struct Leg<'a> {
    rows: Vec<Extended>,
    hops: Vec<Hop<'a>>,
}

impl<'a> Leg<'a> {
    /// Takes `position` to the next checkpoint.
    fn run<T: Copy + Default + Eq + Hash>(
        &mut self,
        recall: &mut impl Recall<'a, Word = T>,
        mut position: Position<T>,
        pacer: &Pacer,
    ) -> Result<Position<T>> {
        let length = position.hops_in_a_leg();
        self.rows.clear();
        self.hops.clear();
        while position.has_more(recall, pacer)? && self.hops.len() < length {
            let (layer, row, first_hop) = (position.layer, position.rows_done, self.hops.len());
            let ((vertex, grade), paths) =
                (recall.read(layer, position.front.keys.of(row)), position.front.counts.value(row));
            pacer.make_room(&mut self.rows, 1)?;
            self.rows.push(Extended { layer, row: row as u32, vertex, grade, paths, first_hop });
            let note =
                |hop, _: &_| pacer.make_room(&mut self.hops, 1).map(|()| self.hops.push(hop));
            position.extend(recall, note, pacer)?;
        }
        Ok(position)
    }
}

pub(in crate::count) fn rewind<'a, T: Copy + Default + Eq + Hash, F: Flow>(
    mut recall: impl Recall<'a, Word = T>,
    checkpoints: &mut Checkpoints<Position<T>>,
    mut solutions: Flows<F>,
    pacer: &Pacer,
) -> Result<Traffic<F>> {
    let (mut leg, mut layers, mut arcs) =
        (Leg::default(), BTreeMap::<u32, Vec<F>>::new(), HashMap::<_, F>::default());
    for number in (0..checkpoints.steps()).rev() {
        pacer.report_if_due(|| Progress::going_back(number, checkpoints.steps()));
        let position =
            checkpoints.restore(number, |_, it| leg.run(&mut recall, it.clone(), pacer), pacer)?;
        let waiting: Vec<_> = position.layers().collect();
        leg.run(&mut recall, position, pacer)?;
        for Extended { layer, row, vertex, grade, paths, first_hop } in leg.rows.drain(..).rev() {
            let mut here = None::<F>;
            for Hop { to, term: (more, ways), layer, row } in leg.hops.drain(first_hop..) {
                pacer.tick(8)?;
                let split = match to {
                    GOAL => solutions.split_term(grade.then(*more), &paths, ways),
                    _ => layers
                        .get_mut(&layer)
                        .and_then(|it| it.get_mut(row as usize)?.split(&paths, ways)),
                };
                if let Some([to_paths, to_ways]) = split {
                    here.get_or_insert_default().join(to_paths);
                    arcs.entry(([vertex, to], *more)).or_default().join(to_ways);
                }
            }
            if let Some(flow) = here {
                let (flows, row) = (layers.entry(layer).or_default(), row as usize);
                pacer.resize(flows, flows.len().max(row + 1), F::default())?;
                flows[row] = flow;
            }
        }
        layers.retain(|layer, _| waiting.binary_search(layer).is_ok());
    }
    let mut uses = Traffic::default();
    arcs.into_iter().for_each(|((ends, grade), flow)| uses.add(ends, 0, Flows::of(grade, flow)));
    Ok(uses)
}
