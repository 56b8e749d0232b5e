//! An engine, and what has been worked out for it.

use super::contender::{by_open_sets, by_trails};
use super::frontier::{Expedition, Order, Overseer};
use super::join::{self, Decomposition};
use super::links::Links;
use super::logbook::{Logbook, Logged};
use super::trace::Detail;
use crate::Pacer;

#[derive(Clone)]
pub(super) enum Method {
    Search,
    Frontier(Order),
    Joins(Decomposition),
}

impl Method {
    pub fn order(&self) -> Option<&Order> {
        if let Self::Frontier(order) = self { Some(order) } else { None }
    }

    /// Only the frontier can be overseen.
    pub fn run(
        &self,
        links: &Links,
        detail: Option<Detail>,
        oversee: &mut Overseer,
        pacer: &Pacer,
    ) -> Logged {
        match self {
            Self::Search if links.is_near_shortest() => by_trails(&mut None, links, detail, pacer),
            Self::Search => by_open_sets(links.network, detail, pacer),
            Self::Frontier(order) => (Expedition { links, order, detail }.count(oversee, pacer))
                .map(|(solutions, itinerary)| (solutions, Logbook::Frontier(itinerary))),
            Self::Joins(tree) => {
                join::count(links, tree, pacer).map(|it| (it, Logbook::Joins(tree.clone())))
            }
        }
    }
}
