//! A network, as it is written out.

use serde::{Deserialize, Serialize};

use crate::count::grade::Grading;
use crate::count::network::Network;
use crate::count::polynomial::Polynomial;
use crate::count::trace::{Origin, Paths, Recorder};
use crate::{Pacer, Result};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Blueprint {
    grading: Grading,
    arcs: Vec<Vec<(u32, Polynomial)>>,
}

impl Blueprint {
    pub fn of(network: &Network, pacer: &Pacer) -> Result<Self> {
        pacer.reserve(2 * network.arc_count() * size_of::<(u32, Polynomial)>())?;
        let arcs = |vertex| {
            network
                .arcs_from(vertex)
                .iter()
                .map(|arc| (arc.to, network.weight(arc.weight).clone()))
                .collect()
        };
        Ok(Self { grading: network.grading, arcs: network.vertices().map(arcs).collect() })
    }

    pub fn network(&self, pacer: &Pacer) -> Result<Network> {
        let arcs = self.arcs.iter().map(Vec::len).sum();
        Network::empty(self.grading).rebuilt(
            self.arcs.len(),
            arcs,
            Recorder::default(),
            pacer,
            |vertex, builder| {
                self.arcs[vertex as usize].iter().try_for_each(|(to, weight)| {
                    builder.add(*to, Paths { numbers: weight.clone(), origin: Origin::NOTHING })
                })
            },
        )
    }
}
