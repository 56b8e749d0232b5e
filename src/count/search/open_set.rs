//! A search that remembers, of each path, where it is and which vertices it could still use.

use super::agenda::Agenda;
use super::flood::{Flood, contains, everything, remove, size};
use crate::count::cost::KEEPING_SUMS;
use crate::count::links::Links;
use crate::count::network::{GOAL, START};
use crate::count::polynomial::Polynomial;
use crate::{Headway, Pacer, Result};

pub(in crate::count) fn count(links: &Links, pacer: &Pacer) -> Result<Polynomial> {
    let network = links.network;
    let flood = Flood::new(network, pacer)?;
    let horizon = network.horizon(pacer)?;
    let vertices = network.vertex_count();
    let (mut solutions, mut scratch) = (Polynomial::default(), Vec::new());

    // A key is the open set, then a word with the length and the vertex. Layers go by how many
    // vertices are closed.
    let mut key = everything(network);
    let words = key.len();
    remove(&mut key, START);
    flood.predecessors.flood(GOAL, &mut key, &mut scratch);
    key.push(START.into());
    let mut agenda = Agenda::default();
    agenda.add(0, &key, &[1], &1_u8.into(), pacer)?;

    while let Some((closed, layer)) = agenda.pop() {
        for row in 0..layer.keys.len() {
            let (open, place) = (&layer.keys.of(row)[..words], layer.keys.of(row)[words]);
            let (length, vertex) = ((place >> 32) as u32, place as u32);
            pacer.report_if_due(|| Headway::at(closed as usize, vertices, layer.keys.len()));
            for arc in network.arcs_from(vertex).iter().filter(|arc| contains(open, arc.to)) {
                let terms = horizon.after(length, arc);
                if arc.to == GOAL {
                    terms.for_each(|(at, ways)| {
                        solutions.add_term(at, layer.counts.value(row) * ways)
                    });
                    continue;
                }
                key[..words].copy_from_slice(open);
                remove(&mut key, arc.to);
                let steps = flood.predecessors.flood(GOAL, &mut key[..words], &mut scratch)
                    + flood.successors.flood(arc.to, &mut key[..words], &mut scratch);
                let closed = (vertices - size(&key[..words])) as u32;
                for (length, ways) in terms {
                    key[words] = u64::from(length) << 32 | u64::from(arc.to);
                    agenda.add(closed, &key, layer.counts.row(row), ways, pacer)?;
                }
                pacer.spend(KEEPING_SUMS.of(network.weight(arc.weight).words()) + steps)?;
            }
        }
    }
    Ok(solutions)
}
