//! A search for paths near the shortest length, on networks of any size.
//!
//! Of each path it remembers where it is, and its trail: the vertices that it has used and could
//! come back to without growing too long. With little slack the trail is a few vertices, so nearly
//! all the paths that reach a vertex merge.

use super::agenda::{Agenda, Layer};
use crate::count::links::Links;
use crate::count::meter::{Meter, Outcome, beyond_memory};
use crate::count::network::{GOAL, NONE, START};
use crate::count::tally::Tally;
use crate::text::grouped;

/// A search that can go on after it has run over a budget.
pub(in crate::count) struct Trails<'a> {
    links: &'a Links<'a>,
    distances: Distances,
    /// A key is the trail in ascending order, then the vertex. Layers go by length.
    agenda: Agenda<u32>,
    /// The layer that is being extended, its length, and how many of its rows are done.
    layer: Layer<u32>,
    length: u32,
    rows_done: usize,
    solutions: Tally,
}

impl<'a> Trails<'a> {
    /// The network must have lengths.
    pub fn new(links: &'a Links, meter: &Meter) -> Outcome<Self> {
        let (mut agenda, layer, length, rows_done, solutions): (Agenda<_>, _, _, _, _) =
            Default::default();
        agenda.add(0, &[START], &[1], &1_u8.into(), meter)?;
        let distances = Distances::of(links, meter)?;
        Ok(Self { links, distances, agenda, layer, length, rows_done, solutions })
    }

    pub fn count(&mut self, meter: &Meter) -> Outcome<Tally> {
        let network = self.links.network;
        let longest = network.longest(self.distances.to_goal[START as usize]);
        let mut key = Vec::new();
        loop {
            while self.rows_done < self.layer.len() {
                let (paths, length) = (self.layer.len(), self.length);
                let how_far = || format!("{} kinds of path at length {length}", grouped(paths));
                meter.report(|| format!("counting: {} of {longest}", how_far()));
                let extended = self.extend_next(longest, &mut key, meter);
                extended.map_err(|stop| stop.with_progress(|| format!("with {},", how_far())))?;
            }
            let Some((length, layer)) = self.agenda.pop() else {
                return Ok(std::mem::take(&mut self.solutions));
            };
            let last_size = std::mem::replace(&mut self.layer, layer).len();
            (self.length, self.rows_done) = (length, 0);
            check_growth(
                &self.layer,
                last_size,
                (network.slack / 2).saturating_sub(length),
                meter,
            )?;
        }
    }

    /// Extends the paths of one row. It is charged for afterwards, so it is never left half done.
    #[inline]
    fn extend_next(&mut self, longest: u32, key: &mut Vec<u32>, meter: &Meter) -> Outcome<()> {
        let Self { links, distances, agenda, layer, solutions, .. } = self;
        let (network, row, mut steps) = (links.network, self.rows_done, 0);
        let used = layer.key(row);
        let arcs = network.arcs_from(used[used.len() - 1]);
        for arc in arcs.iter().filter(|arc| !used.contains(&arc.to)) {
            for (more, ways) in network.weight(arc.weight).terms() {
                let length = self.length + more;
                let spare = longest.checked_sub(length);
                let Some(spare) = spare.filter(|&it| distances.to_goal[arc.to as usize] <= it)
                else {
                    break;
                };
                if arc.to == GOAL {
                    solutions.add_term(length, layer.counts.value(row) * ways);
                    continue;
                }
                key.clear();
                key.extend(used.iter().filter(|&&back| distances.via(arc.to, back) <= spare));
                key.sort_unstable();
                key.push(arc.to);
                steps += 100 + 8 * used.len() + layer.counts.width();
                agenda.add(length, key, layer.counts.row(row), ways, meter)?;
            }
        }
        self.rows_done += 1;
        meter.spend(steps + arcs.len() * (2 + used.len() / 4))
    }
}

/// Fails if the layers are bound to outgrow memory by far. Paths merge little until they are long
/// enough to forget some of their trail, which is `layers_ahead` from here.
fn check_growth(
    layer: &Layer<u32>,
    last_size: usize,
    layers_ahead: u32,
    meter: &Meter,
) -> Outcome<()> {
    const TELLING_SIZE: usize = 200_000;
    const HOPEFUL_GROWTH: f64 = 0.6;
    if last_size < TELLING_SIZE || meter.left().is_some() {
        return Ok(());
    }
    let growth = (layer.len() as f64 / last_size as f64).powf(HOPEFUL_GROWTH);
    let bytes = (layer.len() * size_of_val(layer.key(0))) as f64 * growth.powf(layers_ahead.into());
    match bytes > 10.0 * meter.limits.memory_left() as f64 {
        true => Err(beyond_memory(bytes)),
        false => Ok(()),
    }
}

const LANDMARKS: usize = 8;

/// Distances to the goal, and from a few landmarks, whose differences bound any other distance.
struct Distances {
    to_goal: Vec<u32>,
    /// The first landmark is the start, and each other is the vertex farthest from those before.
    from_landmarks: Vec<[u32; LANDMARKS]>,
    is_reversible: bool,
}

impl Distances {
    fn of(links: &Links, meter: &Meter) -> Outcome<Self> {
        let network = links.network;
        meter.spend(30 * LANDMARKS * network.arc_count())?;
        meter.reserve(network.vertex_count() * size_of::<[u32; LANDMARKS + 1]>())?;
        let to_goal = network.distances_to_goal(meter)?;
        let mut from_landmarks = vec![[0; LANDMARKS]; network.vertex_count()];
        let (mut landmark, mut to_nearest) = (START, to_goal.clone());
        for column in 0..LANDMARKS {
            let distances = network.distances_from(landmark, meter)?;
            from_landmarks.iter_mut().zip(&distances).for_each(|(row, &far)| row[column] = far);
            to_nearest.iter_mut().zip(distances).for_each(|(least, far)| *least = far.min(*least));
            landmark = network.vertices().max_by_key(|&v| to_nearest[v as usize]).unwrap_or(START);
        }
        Ok(Self { to_goal, from_landmarks, is_reversible: links.is_reversible })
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
        let by_goal = gap(self.to_goal[there], self.to_goal[here]).max(1);
        let between = pairs.fold(by_goal, |most, (&near, &far)| most.max(gap(near, far)));
        between.saturating_add(self.to_goal[there])
    }
}
