//! A network seen as an undirected graph, which is what orders and decompositions are made of.

use super::cost;
use super::network::{NONE, Network, WeightId, is_terminal};
use super::polynomial::Polynomial;
use crate::graph::Lists;
use crate::{Pacer, Result};

/// The arcs, one or two, between a vertex and a neighbour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: u32,
    pub outward: Option<WeightId>,
    pub inward: Option<WeightId>,
}

pub(super) struct Links<'a> {
    pub network: &'a Network,
    links: Lists<Link>,
    /// Whether every arc that could have a reverse has one, of the same weight. Pieces of path
    /// then need no direction, and the links of the start and the goal are given both arcs too.
    pub is_reversible: bool,
}

impl<'a> Links<'a> {
    pub fn of(network: &'a Network, pacer: &Pacer) -> Result<Self> {
        Self::new(network, true, pacer)
    }

    /// The links as they are, even if they could all be taken as two-way.
    pub fn directed(network: &'a Network, pacer: &Pacer) -> Result<Self> {
        Self::new(network, false, pacer)
    }

    fn new(network: &'a Network, may_be_reversible: bool, pacer: &Pacer) -> Result<Self> {
        pacer.spend(cost::LINKING.of(network.arc_count()))?;
        let reversed = network.reversed(pacer)?;
        let mut links = Lists::with_room(network.vertex_count(), network.arc_count(), pacer)?;
        let mut latest_links = pacer.filled(NONE, network.vertex_count())?;
        for vertex in network.vertices() {
            pacer.tick(1)?;
            let (outward, inward) = (network.arcs_from(vertex), reversed.of(vertex as usize));
            links.make_room(1, outward.len() + inward.len(), pacer)?;
            let (first, all) = (links.next_start(), &mut links.items);
            for arc in outward {
                latest_links[arc.to as usize] = all.len() as u32;
                all.push(Link { to: arc.to, outward: Some(arc.weight), inward: None });
            }
            for arc in inward {
                let latest = latest_links[arc.to as usize] as usize;
                match all.get_mut(latest).filter(|_| latest >= first) {
                    Some(link) => link.inward = Some(arc.weight),
                    None => all.push(Link { to: arc.to, outward: None, inward: Some(arc.weight) }),
                }
            }
            links.end_list([]);
        }
        let weight = |id: Option<WeightId>| id.map(|id| network.weight(id));
        let is_reversible = may_be_reversible
            && links.items[links.range(1).end..].iter().all(|link| {
                is_terminal(link.to)
                    || link.outward == link.inward
                    || weight(link.outward) == weight(link.inward)
            });
        if is_reversible {
            for link in &mut links.items {
                link.outward = link.outward.or(link.inward);
                link.inward = link.outward;
            }
        }
        Ok(Self { network, links, is_reversible })
    }

    #[inline]
    pub fn at(&self, vertex: u32) -> &[Link] {
        self.links.of(vertex as usize)
    }

    /// The weights of a link's arcs, outward and inward.
    pub fn weights(&self, link: &Link) -> [Option<&'a Polynomial>; 2] {
        [link.outward, link.inward].map(|arc| arc.map(|arc| self.network.weight(arc)))
    }

    pub fn vertex_count(&self) -> usize {
        self.network.vertex_count()
    }

    /// Whether vertices have more neighbours than they can have on a map.
    pub fn is_dense(&self) -> bool {
        self.links.items.len() >= 6 * self.vertex_count()
    }

    /// Whether the slack keeps some paths out.
    pub fn is_bounded(&self) -> bool {
        self.network.grading.is_slack_under(self.vertex_count())
    }

    /// Whether only paths count that are too short to wander over much of the network.
    pub fn is_near_shortest(&self) -> bool {
        self.network.grading.is_slack_under(self.vertex_count() / 3)
    }
}
