//! Bounds on a network's paths that are certain, and take linear time.

use fastrand::Rng;

use super::Magnitude;
use crate::count::grade::ANY_LENGTH;
use crate::count::network::{Arc, GOAL, NONE, Network, START};
use crate::count::polynomial::Polynomial;
use crate::{Pacer, Result};

/// The paths that keep to some acyclic part of `network`: the most in any of a few such parts.
pub(super) fn at_least(network: &Network, pacer: &Pacer) -> Result<Magnitude> {
    const ARCS_WORTH_TRYING: usize = 2_000_000;
    const MOST_TRIES: usize = 16;
    let mut random = Rng::with_seed(0);
    if network.grading.is_choosy() {
        return Ok(Magnitude::ZERO);
    } else if network.grading.slack.length() != ANY_LENGTH {
        let to_goal = network.horizon(pacer)?.to_goal;
        let if_shortest = |from: u32, arc: &Arc| {
            let (grade, ways) = &network.weight(arc.weight).terms()[0];
            let is_tight =
                to_goal[arc.to as usize].saturating_add(grade.length()) == to_goal[from as usize];
            is_tight.then(|| ways.into())
        };
        return acyclic_paths(network, if_shortest, |_| 0, pacer);
    }
    let to_goal = network.to_goal_by(|_| 1, pacer)?;
    let ways = |_, arc: &Arc| Some(total(network.weight(arc.weight)));
    let mut most = Magnitude::ZERO;
    for _ in 0..(ARCS_WORTH_TRYING / network.arc_count().max(1)).clamp(1, MOST_TRIES) {
        // A search that puts off the goal winds to and fro, and leaves many short cuts to choose.
        let salt = random.u64(..);
        let priority = |vertex: u32| {
            let tie = Rng::with_seed(salt ^ u64::from(vertex)).u32(..);
            u64::from(NONE - to_goal[vertex as usize]) << 32 | u64::from(tie)
        };
        most = most.max(acyclic_paths(network, ways, priority, pacer)?);
    }
    Ok(most)
}

/// Counts the paths over the arcs to which `ways` gives a number, less the back arcs of a
/// depth-first search that enters the vertices of lowest `priority` first.
fn acyclic_paths(
    network: &Network,
    ways: impl Fn(u32, &Arc) -> Option<Magnitude>,
    priority: impl Fn(u32) -> u64,
    pacer: &Pacer,
) -> Result<Magnitude> {
    pacer.reserve(16 * network.vertex_count() + 8 * network.arc_count())?;
    // A vertex that has been entered and not left has no paths yet, so a back arc adds none.
    let mut to_goal = vec![None; network.vertex_count()];
    to_goal[GOAL as usize] = Some(Magnitude::ONE);
    let mut agenda = vec![(START, false)];
    while let Some((vertex, is_leaving)) = agenda.pop() {
        pacer.tick(1)?;
        let arcs = network.arcs_from(vertex).iter();
        if is_leaving {
            let onward =
                arcs.filter_map(|arc| Some(ways(vertex, arc)? * to_goal[arc.to as usize]?));
            to_goal[vertex as usize] = Some(onward.sum());
        } else if to_goal[vertex as usize].is_none() {
            to_goal[vertex as usize] = Some(Magnitude::ZERO);
            agenda.push((vertex, true));
            let first = agenda.len();
            agenda
                .extend(arcs.filter(|arc| ways(vertex, arc).is_some()).map(|arc| (arc.to, false)));
            agenda[first..].sort_unstable_by_key(|&(next, _)| std::cmp::Reverse(priority(next)));
        }
    }
    Ok(to_goal[START as usize].unwrap_or(Magnitude::ZERO))
}

/// A path leaves each vertex at most once, so there are no more than the product of the ways out.
pub(super) fn at_most(network: &Network, pacer: &Pacer) -> Result<Magnitude> {
    pacer.reserve(network.vertex_count() * size_of::<Magnitude>())?;
    let ways_out = |vertex| {
        let arcs = network.arcs_from(vertex).iter();
        arcs.map(|arc| total(network.weight(arc.weight))).sum::<Magnitude>().max(Magnitude::ONE)
    };
    let mut factors: Vec<_> = network.vertices().map(ways_out).collect();
    if network.grading.slack.length() != ANY_LENGTH {
        let can_stop = network.arcs().any(|(_, arc)| network.weight(arc.weight).shortest() == 0);
        factors.sort_unstable_by(|a, b| b.ln.total_cmp(&a.ln));
        factors.truncate(network.horizon(pacer)?.ceiling.length() as usize + usize::from(can_stop));
    }
    Ok(factors.into_iter().fold(Magnitude::ONE, |product, factor| product * factor))
}

fn total(weight: &Polynomial) -> Magnitude {
    Magnitude::from(&weight.total())
}
