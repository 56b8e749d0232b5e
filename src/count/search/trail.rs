//! A search for paths near the shortest length, on networks of any size.
//!
//! Of each path it remembers where it is, and its trail: the vertices that it has used and could
//! come back to without growing too long. With little slack the trail is a few vertices, so nearly
//! all the paths that reach a vertex merge.

use super::agenda::{Agenda, Front};
use crate::count::cost;
use crate::count::links::Links;
use crate::count::network::{GOAL, Horizon, NONE, Network, START};
use crate::count::polynomial::Polynomial;
use crate::{Context, Headway, Limit, Pacer, Result};

/// A search that can go on after it has run over a budget.
pub(in crate::count) struct Trails<'a> {
    network: &'a Network,
    distances: Distances<'a>,
    /// A key is the trail in ascending order, then the vertex. Layers go by length.
    agenda: Agenda<u32>,
    /// The layer that is being extended, its length, and how many of its rows are done.
    layer: Front<u32>,
    length: u32,
    rows_done: usize,
    solutions: Polynomial,
}

impl<'a> Trails<'a> {
    /// The network must have lengths.
    pub fn new(links: &'a Links, pacer: &Pacer) -> Result<Self> {
        let (mut agenda, layer, length, rows_done, solutions): (Agenda<_>, _, _, _, _) =
            Default::default();
        agenda.add(0, &[START], &[1], &1_u8.into(), pacer)?;
        let distances = Distances::of(links, pacer)?;
        Ok(Self { network: links.network, distances, agenda, layer, length, rows_done, solutions })
    }

    pub fn count(&mut self, pacer: &Pacer) -> Result<Polynomial> {
        let (longest, mut key) = (self.distances.horizon.longest as usize, Vec::new());
        loop {
            let (size, length) = (self.layer.keys.len(), self.length as usize);
            while self.rows_done < size {
                pacer.report_if_due(|| Headway::at(length, longest, size));
                self.extend_next(&mut key, pacer).during(|| Headway::at(length, longest, size))?;
            }
            let Some(next) = self.agenda.pop() else {
                return Ok(std::mem::take(&mut self.solutions));
            };
            ((self.length, self.layer), self.rows_done) = (next, 0);
            let layers_ahead = (self.network.slack / 2).saturating_sub(self.length);
            check_growth(&self.layer, size, layers_ahead, pacer)?;
        }
    }

    /// Extends the paths of one row. It is charged for afterwards, so it is never left half done.
    #[inline]
    fn extend_next(&mut self, key: &mut Vec<u32>, pacer: &Pacer) -> Result<()> {
        let Self { network, distances, agenda, layer, solutions, .. } = self;
        let (row, mut steps) = (self.rows_done, 0);
        let used = layer.keys.of(row);
        let arcs = network.arcs_from(used[used.len() - 1]);
        for arc in arcs.iter().filter(|arc| !used.contains(&arc.to)) {
            for (length, ways) in distances.horizon.after(self.length, arc) {
                let spare = distances.horizon.longest - length;
                if arc.to == GOAL {
                    solutions.add_term(length, layer.counts.value(row) * ways);
                    continue;
                }
                key.clear();
                key.extend(used.iter().filter(|&&back| distances.via(arc.to, back) <= spare));
                key.sort_unstable();
                key.push(arc.to);
                steps += cost::KEEPING_A_TRAIL.of(used.len()) + layer.counts.width();
                agenda.add(length, key, layer.counts.row(row), ways, pacer)?;
            }
        }
        self.rows_done += 1;
        pacer.spend(steps + arcs.len() * (2 + used.len() / 4))
    }
}

/// Fails if the layers are bound to outgrow memory by far. Paths merge little until they are long
/// enough to forget some of their trail, which is `layers_ahead` from here.
fn check_growth(
    layer: &Front<u32>,
    last_size: usize,
    layers_ahead: u32,
    pacer: &Pacer,
) -> Result<()> {
    const HOPEFUL_GROWTH: f64 = 0.6;
    if last_size < cost::TELLING_RECORDS || pacer.left().is_some() {
        return Ok(());
    }
    let growth = (layer.keys.len() as f64 / last_size as f64).powf(HOPEFUL_GROWTH);
    let bytes = (layer.keys.len() * size_of_val(layer.keys.of(0))) as f64
        * growth.powf(layers_ahead.into());
    match bytes > cost::DOUBT * pacer.memory_left() as f64 {
        true => Err(Limit::MemoryForecast(bytes).into()),
        false => Ok(()),
    }
}

const LANDMARKS: usize = 8;

/// Distances to the goal, and from a few landmarks, whose differences bound any other distance.
struct Distances<'a> {
    horizon: Horizon<'a>,
    /// The first landmark is the start, and each other is the vertex farthest from those before.
    from_landmarks: Vec<[u32; LANDMARKS]>,
    is_reversible: bool,
}

impl<'a> Distances<'a> {
    fn of(links: &'a Links, pacer: &Pacer) -> Result<Self> {
        let network = links.network;
        pacer.spend(cost::PLACING_A_LANDMARK.of(LANDMARKS * network.arc_count()))?;
        let horizon = network.horizon(pacer)?;
        let mut from_landmarks = pacer.filled([0; LANDMARKS], network.vertex_count())?;
        let (mut landmark, mut to_nearest) = (START, horizon.to_goal.clone());
        for column in 0..LANDMARKS {
            let distances = network.distances_from(landmark, pacer)?;
            from_landmarks.iter_mut().zip(&distances).for_each(|(row, &far)| row[column] = far);
            to_nearest.iter_mut().zip(distances).for_each(|(least, far)| *least = far.min(*least));
            landmark = network.vertices().max_by_key(|&v| to_nearest[v as usize]).unwrap_or(START);
        }
        Ok(Self { horizon, from_landmarks, is_reversible: links.is_reversible })
    }

    /// A lower bound on the length from `here` to the goal by way of `there`.
    #[inline]
    fn via(&self, here: u32, there: u32) -> u32 {
        if there == START {
            return NONE;
        }
        // The triangle inequality, which holds both ways round if moves can be undone.
        let gap = |near: u32, far: u32| match self.is_reversible {
            true => far.abs_diff(near),
            false => far.saturating_sub(near),
        };
        let (here, there) = (here as usize, there as usize);
        let pairs = self.from_landmarks[here].iter().zip(&self.from_landmarks[there]);
        let by_goal = gap(self.horizon.to_goal[there], self.horizon.to_goal[here]).max(1);
        let between = pairs.fold(by_goal, |most, (&near, &far)| most.max(gap(near, far)));
        between.saturating_add(self.horizon.to_goal[there])
    }
}
