//! A network seen as an undirected graph, which is what orders and decompositions are made of.

use super::meter::{Meter, Outcome};
use super::network::{GOAL, NONE, Network, START, WeightId};

/// The arcs, one or two, between a vertex and a neighbour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: u32,
    pub outward: Option<WeightId>,
    pub inward: Option<WeightId>,
}

pub(super) struct Links<'a> {
    pub network: &'a Network,
    first_links: Vec<u32>,
    links: Vec<Link>,
    /// Whether every arc that could have a reverse has one, of the same weight. Pieces of path
    /// then need no direction, and the links of the start and the goal are given both arcs too.
    pub is_reversible: bool,
}

impl<'a> Links<'a> {
    pub fn of(network: &'a Network, meter: &Meter) -> Outcome<Self> {
        meter.spend(40 * network.arc_count())?;
        let reversed = network.reversed(meter)?;
        let (mut first_links, mut links) = (vec![0], Vec::<Link>::new());
        meter.make_room(&mut links, network.arc_count())?;
        meter.reserve(2 * network.vertex_count() * size_of::<u32>())?;
        let mut latest_links = vec![NONE; network.vertex_count()];
        for vertex in network.vertices() {
            meter.pace(vertex as usize)?;
            let (outward, inward) = (network.arcs_from(vertex), reversed.arcs_into(vertex));
            let first = links.len();
            meter.make_room(&mut links, first + outward.len() + inward.len())?;
            for arc in outward {
                latest_links[arc.to as usize] = links.len() as u32;
                links.push(Link { to: arc.to, outward: Some(arc.weight), inward: None });
            }
            for arc in inward {
                let latest = latest_links[arc.to as usize] as usize;
                match links.get_mut(latest).filter(|_| latest >= first) {
                    Some(link) => link.inward = Some(arc.weight),
                    None => {
                        links.push(Link { to: arc.to, outward: None, inward: Some(arc.weight) })
                    }
                }
            }
            first_links.push(links.len() as u32);
        }
        let weight = |id: Option<WeightId>| id.map(|id| network.weight(id));
        let is_reversible = links[first_links[2] as usize..].iter().all(|link| {
            is_terminal(link.to)
                || link.outward == link.inward
                || weight(link.outward) == weight(link.inward)
        });
        if is_reversible {
            for link in &mut links {
                link.outward = link.outward.or(link.inward);
                link.inward = link.outward;
            }
        }
        Ok(Self { network, first_links, links, is_reversible })
    }

    #[inline]
    pub fn at(&self, vertex: u32) -> &[Link] {
        let vertex = vertex as usize;
        &self.links[self.first_links[vertex] as usize..self.first_links[vertex + 1] as usize]
    }

    pub fn vertex_count(&self) -> usize {
        self.network.vertex_count()
    }
}

pub(super) fn is_terminal(vertex: u32) -> bool {
    vertex == START || vertex == GOAL
}
