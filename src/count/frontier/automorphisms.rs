//! Finds the symmetries of a network: renumberings that keep its arcs, its start and its goal.
//!
//! Colour refinement tells vertices apart as far as their surroundings do. Singling out one vertex
//! of a colour and then another, and refining each until all colours differ, suggests a renumbering,
//! which is then checked. A symmetry may be missed, which costs only speed.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};

use crate::count::cost;
use crate::count::links::{Link, Links};
use crate::count::network::{GOAL, START};
use crate::{Pacer, Result};

/// Of a larger group, a subgroup is used.
const MOST_SYMMETRIES: usize = 720;

/// Where each vertex goes.
pub(in crate::count) type Automorphism = Vec<u32>;

type Colours = Vec<u64>;

/// A group of symmetries, the identity first.
pub(in crate::count) fn automorphisms(links: &Links, pacer: &Pacer) -> Result<Vec<Automorphism>> {
    let mut colours = vec![0; links.vertex_count()];
    (colours[START as usize], colours[GOAL as usize]) = (1, 2);
    let mut levels = vec![refine(links, colours, pacer)?];
    let mut chosen = Vec::new();
    while let Some(vertex) = first_shared(&levels[chosen.len()]) {
        pacer.reserve(links.vertex_count() * size_of::<u64>())?;
        levels.push(single_out(links, &levels[chosen.len()], vertex, pacer)?);
        chosen.push(vertex);
    }
    let mut generators = Vec::new();
    let mut group = vec![links.network.vertices().collect::<Automorphism>()];
    for (level, &vertex) in chosen.iter().enumerate().rev() {
        for other in vertices_coloured(&levels[level], levels[level][vertex as usize]) {
            if group.iter().all(|known| known[vertex as usize] != other)
                && let Some(found) =
                    follow(links, &levels[level..], &chosen[level..], other, pacer)?
            {
                generators.push(found);
                let Some(larger) = generate(&generators, pacer)? else { return Ok(group) };
                group = larger;
            }
        }
    }
    Ok(group)
}

/// Repeats the choices that led from the first of `levels` to the last, beginning with `other`.
fn follow(
    links: &Links,
    levels: &[Colours],
    chosen: &[u32],
    other: u32,
    pacer: &Pacer,
) -> Result<Option<Automorphism>> {
    let mut colours = single_out(links, &levels[0], other, pacer)?;
    for (level, &vertex) in levels.iter().zip(chosen).skip(1) {
        let twin = vertices_coloured(&colours, level[vertex as usize]).next();
        let Some(twin) = twin else { return Ok(None) };
        colours = single_out(links, &colours, twin, pacer)?;
    }
    let vertex_of: HashMap<_, _> = colours.into_iter().zip(0..).collect();
    let images = levels[chosen.len()].iter().map(|colour| vertex_of.get(colour).copied());
    Ok(images.collect::<Option<Automorphism>>().filter(|images| is_automorphism(links, images)))
}

fn is_automorphism(links: &Links, images: &[u32]) -> bool {
    let keeps_links = |vertex: u32| {
        let at_image = links.at(images[vertex as usize]).iter();
        let there: HashSet<_> = at_image.map(|link| (link.to, links.weights(link))).collect();
        let mut here = links.at(vertex).iter();
        here.all(|link| there.contains(&(images[link.to as usize], links.weights(link))))
    };
    images[..2] == [START, GOAL] && links.network.vertices().all(keeps_links)
}

/// Every product of `generators`, unless there are too many.
fn generate(generators: &[Automorphism], pacer: &Pacer) -> Result<Option<Vec<Automorphism>>> {
    let mut group = vec![(0..generators[0].len() as u32).collect::<Automorphism>()];
    let mut seen = HashSet::from_iter(group.clone());
    for done in 0..MOST_SYMMETRIES {
        for generator in generators {
            pacer.spend(cost::COMPOSING_VERTICES.of(generator.len()))?;
            pacer.reserve(2 * size_of_val(&generator[..]))?;
            let product: Automorphism =
                group[done].iter().map(|&v| generator[v as usize]).collect();
            if seen.insert(product.clone()) {
                group.push(product);
            }
        }
        if done + 1 == group.len() {
            return Ok(Some(group));
        }
    }
    Ok(None)
}

fn single_out(links: &Links, colours: &Colours, vertex: u32, pacer: &Pacer) -> Result<Colours> {
    let mut colours = colours.clone();
    colours[vertex as usize] ^= 1;
    refine(links, colours, pacer)
}

/// Mixes each vertex's colour with its neighbours', until that tells no more of them apart.
fn refine(links: &Links, mut colours: Colours, pacer: &Pacer) -> Result<Colours> {
    let hasher = FixedState::default();
    let mut classes = 0;
    loop {
        pacer.spend(cost::REFINING_COLOURS.of(links.network.arc_count() + colours.len()))?;
        let recolour = |vertex: u32| {
            let seen =
                |link: &Link| hasher.hash_one((colours[link.to as usize], links.weights(link)));
            let around = links.at(vertex).iter().map(seen).fold(0, u64::wrapping_add);
            hasher.hash_one((colours[vertex as usize], around))
        };
        colours = links.network.vertices().map(recolour).collect();
        let now = HashSet::from_iter(&colours).len();
        if now <= std::mem::replace(&mut classes, now) {
            return Ok(colours);
        }
    }
}

/// The first vertex that has the colour of an earlier one.
fn first_shared(colours: &Colours) -> Option<u32> {
    let mut seen = HashSet::default();
    colours.iter().position(|colour| !seen.insert(colour)).map(|vertex| vertex as u32)
}

fn vertices_coloured(colours: &Colours, colour: u64) -> impl Iterator<Item = u32> {
    (0..colours.len() as u32).filter(move |&vertex| colours[vertex as usize] == colour)
}
