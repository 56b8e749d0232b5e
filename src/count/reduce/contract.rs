//! Bypasses vertices that no path could use twice even if it were allowed to.
//!
//! Those are the vertices with one way in, with one way out, or with just two neighbours. Arcs that
//! become parallel are added together, so a series-parallel network shrinks to a single arc.

use crate::count::cost;
use crate::count::network::{Arc, NONE, Network};
use crate::count::trace::{Paths, Recorder};
use crate::{Pacer, Result};

/// Up to two different vertices, and whether there were more.
#[derive(Clone, Copy)]
struct Few([u32; 2]);

impl Few {
    const EMPTY: Self = Self([NONE; 2]);
    const MANY: Self = Self([0; 2]);

    fn insert(&mut self, vertex: u32) {
        *self = match self.0 {
            _ if vertex == NONE || self.0.contains(&vertex) => *self,
            [NONE, _] => Self([vertex, NONE]),
            [first, NONE] => Self([first, vertex]),
            _ => Self::MANY,
        };
    }

    fn is_many(self) -> bool {
        self.0 == Self::MANY.0
    }
}

pub(in crate::count) fn contract(
    mut network: Network,
    recorder: Recorder,
    pacer: &Pacer,
) -> Result<Network> {
    // A round copies the whole network, so it has to remove a fair share of it.
    const LEAST_SHARE: usize = 256;
    for round in 0.. {
        let (positions, kept) = choose_survivors(&network, pacer)?;
        if (network.vertex_count() - kept) * LEAST_SHARE < network.vertex_count() {
            break;
        }
        // Rounds that shrink the network by a quarter add up to a linear pass.
        if round > 0 && kept * 4 > network.vertex_count() * 3 {
            pacer.spend(cost::CONTRACTING.of(network.arc_count()))?;
        }
        network = bypass(&network, &positions, kept, recorder, pacer)?;
    }
    Ok(network)
}

/// Picks vertices to bypass, no two of them adjacent, and numbers the others.
fn choose_survivors(network: &Network, pacer: &Pacer) -> Result<(Vec<u32>, usize)> {
    pacer.reserve(network.vertex_count() * 2 * size_of::<u32>())?;
    let mut sources = pacer.filled(Few::EMPTY, network.vertex_count())?;
    network.arcs().try_for_each(|(from, arc)| {
        pacer.tick(1).map(|()| sources[arc.to as usize].insert(from))
    })?;
    let mut positions = vec![0; network.vertex_count()];
    let mut follows_bypassed = vec![false; network.vertex_count()];
    let mut kept = 0;
    for vertex in network.vertices() {
        pacer.tick(1)?;
        let (arcs, sources) = (network.arcs_from(vertex), sources[vertex as usize]);
        let has_two_neighbours = || {
            let mut neighbours = sources;
            arcs.iter().for_each(|arc| neighbours.insert(arc.to));
            !neighbours.is_many()
        };
        let is_bypassed = vertex >= 2
            && (arcs.len() <= 1 || sources.0[1] == NONE || has_two_neighbours())
            && !follows_bypassed[vertex as usize]
            && arcs.iter().all(|arc| positions[arc.to as usize] != NONE);
        if is_bypassed {
            positions[vertex as usize] = NONE;
            arcs.iter().for_each(|arc| follows_bypassed[arc.to as usize] = true);
        } else {
            positions[vertex as usize] = kept as u32;
            kept += 1;
        }
    }
    Ok((positions, kept))
}

fn bypass(
    network: &Network,
    positions: &[u32],
    kept: usize,
    recorder: Recorder,
    pacer: &Pacer,
) -> Result<Network> {
    let mut survivors = network.vertices().filter(|&vertex| positions[vertex as usize] != NONE);
    network.rebuilt(kept, network.arc_count(), recorder, pacer, |_, builder| {
        let vertex = survivors.next().expect("so many were kept");
        for arc in network.arcs_from(vertex) {
            if positions[arc.to as usize] != NONE {
                builder.copy(Arc { to: positions[arc.to as usize], ..*arc })?;
                continue;
            }
            for onward in network.arcs_from(arc.to).iter().filter(|onward| onward.to != vertex) {
                let (first, second) = (network.weight(arc.weight), network.weight(onward.weight));
                first.pay_for_product(second, pacer)?;
                let numbers = first.times(second, &network.grading);
                let origin = recorder.note(&numbers, &[[arc.origin, onward.origin]], pacer)?;
                builder.add(positions[onward.to as usize], Paths { numbers, origin })?;
            }
        }
        Ok(())
    })
}
