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

/// The network must have lengths.
pub(in crate::count) fn count(links: &Links, meter: &Meter) -> Outcome<Tally> {
    let network = links.network;
    let distances = Distances::of(links, meter)?;
    let longest = network.longest(distances.to_goal[START as usize]);
    let mut solutions = Tally::default();

    // A key is the trail in ascending order, then the vertex. Layers go by length.
    let mut key = vec![START];
    let mut agenda = Agenda::default();
    agenda.add(0, &key, &[1], &1_u8.into(), meter)?;

    let mut last_size = 1;
    while let Some((length, layer)) = agenda.pop() {
        check_growth(&layer, last_size, (network.slack / 2).saturating_sub(length), meter)?;
        last_size = layer.len();
        let how_far = || format!("{} kinds of path at length {length}", grouped(layer.len()));
        for row in 0..layer.len() {
            meter.report(|| format!("counting: {} of {longest}", how_far()));
            let used = layer.key(row);
            let arcs = network.arcs_from(used[used.len() - 1]);
            for arc in arcs.iter().filter(|arc| !used.contains(&arc.to)) {
                for (more, ways) in network.weight(arc.weight).terms() {
                    let spare = longest.checked_sub(length + more);
                    let Some(spare) = spare.filter(|&s| distances.to_goal[arc.to as usize] <= s)
                    else {
                        break;
                    };
                    if arc.to == GOAL {
                        solutions.add_term(length + more, layer.counts.value(row) * ways);
                        continue;
                    }
                    key.clear();
                    key.extend(used.iter().filter(|&&back| distances.via(arc.to, back) <= spare));
                    key.sort_unstable();
                    key.push(arc.to);
                    meter.spend(100 + 8 * used.len() + layer.counts.width())?;
                    agenda
                        .add(length + more, &key, layer.counts.row(row), ways, meter)
                        .map_err(|stop| stop.with_progress(|| format!("with {},", how_far())))?;
                }
            }
        }
    }
    Ok(solutions)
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
        true => Err(beyond_memory(None)),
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
