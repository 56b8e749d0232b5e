//! The search by open sets, with each layer thinned at random to a fixed number of paths.
//!
//! This is sequential importance resampling.
//! A path that survives thinning is weighted by one over its chance of surviving, so the total is
//! unbiased whatever the chances. They follow a guess at how many solutions each path will lead to,
//! and the better the guess, the less the total varies. The guess can be wrong by many orders of
//! magnitude, so half of the population goes to the vertices that paths have seldom reached.

use std::collections::BTreeMap;
use std::rc::Rc;

use fastrand::Rng;

use super::Magnitude;
use crate::count::cost;
use crate::count::grade::Grade;
use crate::count::links::Links;
use crate::count::network::{Arc, GOAL, Horizon, Network, START};
use crate::count::search::flood::{Flood, contains, everything, remove, size};
use crate::{Pacer, Result};

/// A path that stands for `weight` others.
struct Particle {
    at: u32,
    grade: Grade,
    /// The vertices that it could still use; unless it is `narrowed`, those that its parent could.
    open: Rc<[u64]>,
    is_narrowed: bool,
    weight: Magnitude,
    /// The logarithm of the guess at its solutions, up to a factor that its layer shares.
    heuristic: f64,
    /// What that rises by if it makes the most of the arcs that stand for many paths.
    bonus: f64,
}

type Layers = BTreeMap<(u32, u32), Vec<Particle>>;

pub(super) struct Sampler<'a> {
    links: &'a Links<'a>,
    flood: Flood,
    horizon: Horizon<'a>,
    /// What a vertex adds to the heuristic, by how many open vertices it leads to.
    heuristic_of_degree: Vec<f64>,
    /// The arcs that stand for several paths, by source, each with the logarithm of their number.
    heavy_arcs: Vec<(u32, u32, f64)>,
}

impl<'a> Sampler<'a> {
    pub fn new(links: &'a Links, pacer: &Pacer) -> Result<Self> {
        let network = links.network;

        // A vertex with one way on offers no choice, and in dense graphs each way adds 1/e.
        let no_choice = if links.is_reversible { 2.0 } else { 1.0 };
        let heuristic = |degree: u32| (1.0 + 0.37 * (f64::from(degree) - no_choice)).ln();
        let ln = |arc: Arc| Magnitude::from(&network.weight(arc.weight).total()).ln;
        let arcs = network.arcs().map(|(from, arc)| (from, arc.to, ln(arc)));
        Ok(Self {
            links,
            heavy_arcs: arcs.filter(|&(.., ln)| ln > 0.0).collect(),
            flood: Flood::new(network, pacer)?,
            horizon: network.horizon(pacer)?,
            heuristic_of_degree: network.vertices().map(heuristic).collect(),
        })
    }

    /// One unbiased estimate, from layers of about `population` paths.
    pub fn sample(&self, population: usize, random: &mut Rng, pacer: &Pacer) -> Result<Magnitude> {
        let (open, weight) = (everything(self.links.network).into(), Magnitude::ONE);
        let (grade, is_narrowed, heuristic, bonus) = Default::default();
        let start = Particle { at: START, grade, open, is_narrowed, weight, heuristic, bonus };
        let mut visits = vec![0; self.links.vertex_count()];
        let mut layers = Layers::from([((0, 0), vec![start])]);
        let (mut solutions, mut scratch) = (Magnitude::ZERO, Vec::new());
        while let Some((layer, mut paths)) = layers.pop_first() {
            pacer.spend(cost::THINNING_PATHS.of(paths.len()))?;
            thin(&mut paths, population, &visits, random);
            for mut path in paths {
                if !path.is_narrowed {
                    self.narrow(&mut path, &mut scratch, pacer)?;
                    let later = self.layer(&path, 0);
                    if later > layer {
                        layers.entry(later).or_default().push(path);
                        continue;
                    }
                }
                visits[path.at as usize] += 1;
                solutions = solutions + self.extend(&path, &mut layers);
            }
        }
        Ok(solutions)
    }

    /// Paths compete only with those that have as much room left, in vertices or else in length.
    fn layer(&self, path: &Particle, just_closed: usize) -> (u32, u32) {
        match self.links.is_near_shortest() {
            true => (path.grade.length(), self.horizon.to_goal[path.at as usize]),
            false => ((self.links.vertex_count() + just_closed - size(&path.open)) as u32, 0),
        }
    }

    /// Closes what the path's last move has cut off, and improves its heuristic.
    fn narrow(&self, path: &mut Particle, scratch: &mut Vec<u64>, pacer: &Pacer) -> Result<()> {
        path.is_narrowed = true;
        let open = Rc::make_mut(&mut path.open);
        remove(open, path.at);
        pacer.reserve(size_of_val(open))?;
        if self.links.is_near_shortest() {
            return pacer.spend(cost::NARROWING_A_PATH.of(open.len()));
        }
        let mut steps = 2 * self.flood.predecessors.flood(GOAL, open, scratch);
        if !self.links.is_reversible {
            steps += self.flood.successors.flood(path.at, open, scratch);
        }
        pacer.spend(cost::NARROWING_A_PATH.of(steps + steps / 2))?;
        let degrees = self.flood.degrees_within(open);
        let ways_on = self.flood.degree_within(path.at, open) as f64;
        path.heuristic =
            degrees.map(|degree| self.heuristic_of_degree[degree]).sum::<f64>() + ways_on.ln();
        path.bonus = self.bonus(path.at, open);
        pacer.spend(cost::WEIGHING_HEAVY_ARCS.of(self.heavy_arcs.len()))
    }

    /// The sum, over the vertices that a path could leave, of the heaviest arc that it could take.
    fn bonus(&self, at: u32, open: &[u64]) -> f64 {
        let heaviest = |arcs: &[(u32, u32, f64)]| {
            let usable = arcs.iter().filter(|&&(from, to, _)| {
                (from == at || contains(open, from)) && contains(open, to)
            });
            // A two-way arc is met from both its ends, and can be taken only once.
            let worth = |&(from, to, ln): &(u32, u32, f64)| {
                if self.links.is_reversible && from != at && to != GOAL { ln / 2.0 } else { ln }
            };
            usable.map(worth).fold(0.0, f64::max)
        };
        self.heavy_arcs.chunk_by(|a, b| a.0 == b.0).map(heaviest).sum()
    }

    /// Adds the path's extensions to later layers, and returns the solutions among them.
    fn extend(&self, path: &Particle, layers: &mut Layers) -> Magnitude {
        let network: &Network = self.links.network;
        let mut solutions = Magnitude::ZERO;
        for arc in network.arcs_from(path.at).iter().filter(|arc| contains(&path.open, arc.to)) {
            for (grade, (_, ways)) in self.horizon.after(path.grade, arc) {
                let ways = Magnitude::from(ways);
                let weight = path.weight * ways;
                if arc.to == GOAL {
                    if network.grading.accepts(grade) {
                        solutions = solutions + weight;
                    }
                    continue;
                }
                let (at, open, bonus) =
                    (arc.to, path.open.clone(), (path.bonus - ways.ln).max(0.0));
                let next = Particle { at, grade, open, is_narrowed: false, weight, bonus, ..*path };
                layers.entry(self.layer(&next, 1)).or_default().push(next);
            }
        }
        solutions
    }
}

/// Each path's share of the solutions of `paths`, going by the logarithm that `guess` gives.
fn shares(paths: &[Particle], guess: fn(&Particle) -> f64) -> Vec<f64> {
    let worth = |path: &Particle| path.weight.ln + guess(path);
    let most = paths.iter().map(worth).fold(f64::MIN, f64::max);
    let mut shares: Vec<_> = paths.iter().map(|path| (worth(path) - most).exp()).collect();
    let sum: f64 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= sum);
    shares
}

/// Blends four views of what each of `paths` is worth, so that any of them may be far wrong. Two
/// go by heuristic, with bonus and without. Two favour the vertices that have had few `visits`,
/// and share out a vertex's portion by heuristic and evenly.
fn worths(paths: &[Particle], visits: &[u32]) -> Vec<f64> {
    let (wary, hopeful): (fn(&Particle) -> f64, _) =
        (|path| path.heuristic, |path: &Particle| path.heuristic + path.bonus);
    let novelty = |stratum: &[Particle]| 1.0 / f64::from(1 + visits[stratum[0].at as usize]);
    let strata = || paths.chunk_by(|a, b| a.at == b.at);
    let all_novelty: f64 = strata().map(novelty).sum();
    let by_vertex = strata().flat_map(|stratum| {
        let portion = novelty(stratum) / all_novelty;
        let even = 1.0 / stratum.len() as f64;
        shares(stratum, wary).into_iter().map(move |share| portion * (share + even))
    });
    let by_guess = shares(paths, wary).into_iter().zip(shares(paths, hopeful));
    by_guess.zip(by_vertex).map(|((wary, hopeful), novel)| wary + hopeful + novel).collect()
}

/// Keeps about `population` of `paths`, each with a chance in proportion to its worth.
fn thin(paths: &mut Vec<Particle>, population: usize, visits: &[u32], random: &mut Rng) {
    // Only a path with no way on has a guess of no solutions.
    paths.retain(|path| path.heuristic > f64::NEG_INFINITY);
    if paths.len() <= population {
        return;
    }
    paths.sort_by_key(|path| path.at);
    let worths = worths(paths, visits);
    // Paths worth more than the threshold are sure to stay, which leaves their share to the rest.
    let mut threshold = worths.iter().sum::<f64>() / population as f64;
    for _ in 0..3 {
        threshold =
            worths.iter().map(|worth| worth.min(threshold)).sum::<f64>() / population as f64;
    }
    let mut chances = worths.iter().map(|worth| (worth / threshold).min(1.0));
    let mut credit = random.f64();
    paths.retain_mut(|path| {
        let chance = chances.next().unwrap_or_default();
        credit += chance;
        let stays = credit >= 1.0;
        if stays {
            credit -= 1.0;
            path.weight = path.weight.times_exp(-chance.ln());
        }
        stays
    });
}
