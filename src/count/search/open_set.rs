//! A search that remembers, of each path, where it is and which vertices it could still use.

use super::agenda::Agenda;
use super::flood::{Flood, contains, everything, remove, size};
use crate::count::links::Links;
use crate::count::meter::{Meter, Outcome};
use crate::count::network::{GOAL, START};
use crate::count::tally::Tally;
use crate::text::grouped;

pub(in crate::count) fn count(links: &Links, meter: &Meter) -> Outcome<Tally> {
    let network = links.network;
    let flood = Flood::new(network, meter)?;
    let to_goal = network.distances_to_goal(meter)?;
    let longest = network.longest(to_goal[START as usize]);
    let vertices = network.vertex_count();
    let (mut solutions, mut scratch) = (Tally::default(), Vec::new());

    // A key is the open set, then a word with the length and the vertex. Layers go by how many
    // vertices are closed.
    let mut key = everything(network);
    let words = key.len();
    remove(&mut key, START);
    flood.keep_leading_to_goal(&mut key, &mut scratch);
    key.push(START.into());
    let mut agenda = Agenda::default();
    agenda.add(0, &key, &[1], &1_u8.into(), meter)?;

    while let Some((closed, layer)) = agenda.pop() {
        for row in 0..layer.len() {
            let (open, place) = (&layer.key(row)[..words], layer.key(row)[words]);
            let (length, vertex) = ((place >> 32) as u32, place as u32);
            let arcs = network.arcs_from(vertex);
            meter.report(|| {
                let (paths, vertices) = (grouped(layer.len()), grouped(vertices));
                format!("counting: {paths} kinds of path have closed {closed} of {vertices} states")
            });
            for arc in arcs.iter().filter(|arc| contains(open, arc.to)) {
                let terms = network.weight(arc.weight).terms();
                let least = length.saturating_add(to_goal[arc.to as usize]);
                let terms = terms.iter().take_while(|term| least.saturating_add(term.0) <= longest);
                if arc.to == GOAL {
                    for (more, ways) in terms {
                        solutions.add_term(length + more, layer.counts.value(row) * ways);
                    }
                    continue;
                }
                key[..words].copy_from_slice(open);
                remove(&mut key, arc.to);
                let steps = flood.keep_leading_to_goal(&mut key[..words], &mut scratch)
                    + flood.keep_reached_from(arc.to, &mut key[..words], &mut scratch);
                let closed = (vertices - size(&key[..words])) as u32;
                for (more, ways) in terms {
                    key[words] = u64::from(length + more) << 32 | u64::from(arc.to);
                    agenda.add(closed, &key, layer.counts.row(row), ways, meter)?;
                }
                meter.spend(60 * network.weight(arc.weight).words() + steps)?;
            }
        }
    }
    Ok(solutions)
}
