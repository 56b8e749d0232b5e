//! What each engine keeps of a count, and going back over a piece with it.

use foldhash::HashMap;

use super::frontier::{self, Itinerary};
use super::join::{self, Decomposition};
use super::links::Links;
use super::network::Network;
use super::polynomial::Polynomial;
use super::search::{self, OpenSets, Position, Trails};
use super::trace::{Checkpoints, Detail, Flow, Flows, Origin, Usage};
use crate::{Pacer, Result};

pub(super) type Logged = Result<(Polynomial, Logbook)>;

pub(super) enum Logbook {
    /// Of a count that is not traced.
    Nothing,
    Frontier(Box<Itinerary>),
    Joins(Decomposition),
    OpenSets(Checkpoints<Position<u64>>),
    Trails(Checkpoints<Position<u32>>),
}

impl Logbook {
    /// Drops all that can be worked out again.
    pub fn lighten(&mut self) {
        match self {
            Self::Frontier(itinerary) => itinerary.lighten(),
            Self::Nothing | Self::Joins(_) => {}
            Self::OpenSets(checkpoints) => checkpoints.keep_only_the_first(),
            Self::Trails(checkpoints) => checkpoints.keep_only_the_first(),
        }
    }
}

pub(super) struct LoggedPiece {
    pub network: Network,
    pub logbook: Logbook,
    /// That of its paths.
    pub origin: Origin,
    /// How long the tape was when it was counted.
    pub steps_before: usize,
}

impl LoggedPiece {
    /// Takes what has come back to the piece's paths on to the origins of its arcs.
    pub fn rewind<F: Flow>(
        &mut self,
        flows: Flows<F>,
        detail: Detail,
        mut send: impl FnMut(Origin, Flows<F>),
        pacer: &Pacer,
    ) -> Result<()> {
        let network = &self.network;
        let links =
            || if detail == Detail::Arcs { Links::directed } else { Links::of }(network, pacer);
        let uses = match &mut self.logbook {
            Logbook::Nothing => unreachable!("the count was traced"),
            Logbook::Frontier(itinerary) => frontier::rewind(network, itinerary, flows, pacer),
            Logbook::Joins(tree) => join::rewind(&links()?, tree, flows, pacer),
            Logbook::OpenSets(kept) => {
                search::rewind(OpenSets::new(network, pacer)?, kept, flows, pacer)
            }
            Logbook::Trails(kept) => {
                search::rewind(Trails::new(&Links::of(network, pacer)?, pacer)?, kept, flows, pacer)
            }
        }?;
        pacer.reserve(32 * network.arc_count())?;
        let origins: HashMap<_, _> =
            network.arcs().map(|(from, arc)| ([from, arc.to], arc.origin)).collect();
        for Usage { ends, grade, flow, .. } in F::settle(uses, pacer)? {
            send(origins[&ends], Flows::of(grade, flow));
        }
        Ok(())
    }
}
