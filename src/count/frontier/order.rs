//! Searches for an order of the vertices that keeps the records few.
//!
//! Finishing a vertex does all its remaining links, which brings its neighbours onto the boundary.
//! A beam search extends the best few orders a vertex at a time.

use std::mem::swap;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::automorphisms::Automorphism;
use super::candidates::{Candidate, Rim, Scorer};
use super::profile::Profile;
use super::symmetry::Saving;
use super::tangles::Tangles;
use crate::count::cost::{self, records};
use crate::count::links::Links;
use crate::count::network::START;
use crate::{Pacer, Result};

/// What a search takes the network to be like.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::count) enum OrderStyle {
    /// Like a map, where pieces of path cannot cross and each boundary vertex adds the same.
    Flat,
    /// The same, but finished in order of distance from the start. Where there is little slack,
    /// few pieces can cross such a boundary.
    Layered,
    /// So tangled that ends pair up in every way. Twins are merged.
    Tangled,
}

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::count) struct Order {
    pub(super) turns: Vec<Turn>,
    pub automorphisms: Arc<[Automorphism]>,
    pub style: OrderStyle,
    /// The most vertices on its boundary.
    pub width: usize,
    /// The predicted number of records, summed over the turns.
    pub records: f64,
    /// Empty until it has been probed.
    pub profile: Profile,
}

/// One vertex of an order, and the predicted records once it is finished.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Turn {
    pub vertex: u32,
    pub records: f64,
    /// Their number after merging by symmetry, if that is to be done.
    pub records_if_merged: Option<f64>,
    /// In records.
    cost: f64,
    /// As in [`Candidate`].
    links: u32,
    classes: u32,
}

impl Order {
    /// Whether a good share of the links that it does lead to twins.
    pub fn has_many_twins(&self) -> bool {
        let sum =
            |of: fn(&Turn) -> u32| self.turns.iter().map(|turn| u64::from(of(turn))).sum::<u64>();
        5 * sum(|turn| turn.classes) < 4 * sum(|turn| turn.links)
    }

    pub fn vertices(&self) -> impl ExactSizeIterator<Item = u32> {
        self.turns.iter().map(|turn| turn.vertex)
    }

    /// The first vertex and the last.
    pub fn ends(&self) -> [u32; 2] {
        [self.turns[0].vertex, self.turns[self.turns.len() - 1].vertex]
    }
}

/// The beginning of an order.
#[derive(Default)]
struct Prefix {
    rim: Rim,
    records: f64,
    /// Those after its last turn, but for the saving.
    unmerged: f64,
    width: usize,
    saving: Saving,
    /// A hash of the image of the finished set under each symmetry. A collision can only mislead
    /// the search, never the count.
    hashes: Vec<u64>,
    /// Its last turn's position in the search's history.
    history: Option<usize>,
}

/// A prefix of the beam, with one more vertex.
#[derive(Clone, Copy)]
struct Extension {
    rank: f64,
    prefix: u32,
    candidate: Candidate,
}

pub(in crate::count) struct Beam<'a> {
    links: &'a Links<'a>,
    pub style: OrderStyle,
    scorer: Scorer<'a>,
    tangles: Option<Tangles<'a>>,
    automorphisms: Arc<[Automorphism]>,
    /// For each vertex, a hash of its image under each symmetry.
    hashes: Vec<u64>,
}

impl<'a> Beam<'a> {
    /// A search that knows of no symmetry yet.
    pub fn new(links: &'a Links, style: OrderStyle, pacer: &Pacer) -> Result<Self> {
        let mut scorer = Scorer::new(links, pacer)?;
        if style == OrderStyle::Layered {
            scorer.layers = links.network.distances_from(START, pacer)?;
        }
        let tangles =
            (style == OrderStyle::Tangled).then(|| Tangles::new(links, pacer)).transpose()?;
        let mut beam = Self {
            links,
            style,
            scorer,
            tangles,
            automorphisms: Arc::default(),
            hashes: Vec::new(),
        };
        beam.use_symmetries(vec![links.network.vertices().collect()], pacer)?;
        Ok(beam)
    }

    /// Has orders finish just the vertices that are not `beyond`.
    pub fn stop_short_of(&mut self, beyond: FixedBitSet) {
        self.scorer.beyond = beyond;
    }

    pub fn symmetries(&self) -> &[Automorphism] {
        &self.automorphisms
    }

    /// `automorphisms` is a group, the identity first.
    pub fn use_symmetries(
        &mut self,
        automorphisms: Vec<Automorphism>,
        pacer: &Pacer,
    ) -> Result<()> {
        let vertices = 0..self.links.vertex_count();
        pacer.reserve(vertices.len() * automorphisms.len() * size_of::<u64>())?;
        let images = vertices.flat_map(|v| automorphisms.iter().map(move |images| images[v]));
        self.hashes = images.map(|image| fastrand::Rng::with_seed(image.into()).u64(..)).collect();
        self.automorphisms = automorphisms.into();
        Ok(())
    }

    /// The best order found that begins with `first`, if it predicts fewer records than `to_beat`.
    pub fn search(
        &mut self,
        first: u32,
        width: usize,
        to_beat: f64,
        pacer: &Pacer,
    ) -> Result<Option<Order>> {
        let (rim, hashes) = (self.scorer.first_rim(), vec![0; self.automorphisms.len()]);
        let prefix_bytes = size_of_val(rim.finished.as_slice()) + size_of_val(&hashes[..]);
        pacer.reserve(2 * width * (prefix_bytes + 2000))?;
        let mut beam = vec![Prefix { rim, hashes, unmerged: 1.0, ..Prefix::default() }];
        let (mut spare, mut extensions, mut history) = (Vec::new(), Vec::new(), Vec::new());
        let mut turns_left = self.links.vertex_count() - self.scorer.beyond.count_ones(..);
        while turns_left > 0 && beam.first().is_some_and(|best| !best.rim.boundary.is_empty()) {
            turns_left -= 1;
            let first = history.is_empty().then_some(first);
            self.list_extensions(&beam, first, to_beat, &mut extensions, pacer)?;
            self.keep_best(&beam, &mut extensions, width);
            pacer.make_room(&mut history, extensions.len())?;
            let copied = extensions.len().saturating_sub(1) * prefix_bytes;
            pacer.spend(cost::KEEPING_PREFIXES.of(extensions.len()) + copied / 16)?;
            spare.resize_with(extensions.len(), Prefix::default);
            for (next, child) in extensions.iter().zip(&mut spare) {
                let parent = &mut beam[next.prefix as usize];
                inherit(&mut parent.rim.finished, &mut child.rim.finished, extensions.len() == 1);
                history.push((self.finish(parent, next.candidate, child), parent.history));
                child.history = Some(history.len() - 1);
            }
            swap(&mut beam, &mut spare);
        }
        Ok(beam.first().filter(|best| best.records < to_beat).map(|best| {
            let positions = std::iter::successors(best.history, |&at| history[at].1);
            let mut turns: Vec<_> = positions.map(|at| history[at].0).collect();
            turns.reverse();
            Order {
                turns,
                automorphisms: self.automorphisms.clone(),
                style: self.style,
                width: best.width,
                records: best.records,
                profile: Profile::default(),
            }
        }))
    }

    fn list_extensions(
        &mut self,
        beam: &[Prefix],
        first: Option<u32>,
        to_beat: f64,
        extensions: &mut Vec<Extension>,
        pacer: &Pacer,
    ) -> Result<()> {
        extensions.clear();
        for (prefix, index) in beam.iter().zip(0..).filter(|(prefix, _)| prefix.records < to_beat) {
            let steps = self.scorer.look(&prefix.rim, first)
                + self
                    .tangles
                    .as_mut()
                    .map_or(0, |it| it.weigh(&prefix.rim, &mut self.scorer.candidates));
            pacer.spend(
                steps + self.scorer.candidates.len() * cost::RANKING_IMAGES.of(prefix.hashes.len()),
            )?;
            extensions.extend(self.scorer.candidates.iter().map(|&candidate| {
                let (turn, saving, unmerged) = self.turn(prefix, candidate);
                let onward = match self.style == OrderStyle::Tangled {
                    true => {
                        (cost::tangled_records(candidate.breadth) * unmerged).sqrt()
                            * cost::TANGLED_LOOKAHEAD
                    }
                    false => unmerged,
                } / saving.after_stage(2).0;
                let rank = prefix.records + turn.cost + cost::LOOKAHEAD * onward;
                Extension { rank, prefix: index, candidate }
            }));
        }
        Ok(())
    }

    /// The turn, the saving after it, and the records that there would be without any.
    #[inline]
    fn turn(&self, prefix: &Prefix, candidate: Candidate) -> (Turn, Saving, f64) {
        let Candidate { vertex, links, breadth, classes } = candidate;
        let mut hashes = self.hashes_with(prefix, vertex);
        let own = hashes.next().unwrap_or_default();
        let symmetries = 1 + hashes.filter(|&hash| hash == own).count();
        let saving = prefix.saving.after_stage(links);
        let merged = saving.after_merge(symmetries);
        let (unmerged, arrivals) = match self.style == OrderStyle::Tangled {
            true => (
                cost::tangled_records(breadth).min(prefix.unmerged * cost::most_growth(classes)),
                prefix.unmerged / prefix.saving.0 * cost::arrivals(links) * cost::SORTED_RECORD,
            ),
            false => (records(breadth), 0.0),
        };
        let (records, records_if_merged) = (unmerged / saving.0, merged.map(|it| unmerged / it.0));
        let cost = arrivals + records * if merged.is_some() { cost::MERGED_RECORD } else { 1.0 };
        (
            Turn { vertex, records, records_if_merged, cost, links, classes },
            merged.unwrap_or(saving),
            unmerged,
        )
    }

    #[inline]
    fn hashes_with(&self, prefix: &Prefix, vertex: u32) -> impl Iterator<Item = u64> {
        let images = &self.hashes[vertex as usize * prefix.hashes.len()..];
        prefix.hashes.iter().zip(images).map(|(set, image)| set ^ image)
    }

    /// Leaves the best `width` extensions, best first, of which no two finish like sets.
    fn keep_best(&self, beam: &[Prefix], extensions: &mut Vec<Extension>, width: usize) {
        // Ranks are positive, so their bits sort as they do.
        let key = |next: &Extension| {
            (next.rank.to_bits(), next.candidate.breadth, next.prefix, next.candidate.vertex)
        };
        if extensions.len() > 8 * width {
            extensions.select_nth_unstable_by_key(8 * width, key);
            extensions.truncate(8 * width);
        }
        extensions.sort_unstable_by_key(key);
        let mut seen = HashSet::with_capacity_and_hasher(width, Default::default());
        extensions.retain(|next| {
            let hashes = self.hashes_with(&beam[next.prefix as usize], next.candidate.vertex);
            seen.len() < width && seen.insert(hashes.min())
        });
    }

    /// Makes `child`, which already has its parent's finished set, the parent and one more vertex.
    fn finish(&self, parent: &Prefix, candidate: Candidate, child: &mut Prefix) -> Turn {
        let turn;
        (turn, child.saving, child.unmerged) = self.turn(parent, candidate);
        child.records = parent.records + turn.cost;
        child.hashes.clear();
        child.hashes.extend(self.hashes_with(parent, candidate.vertex));
        self.scorer.finish(&parent.rim, candidate, &mut child.rim);
        child.width = parent.width.max(child.rim.boundary.len());
        turn
    }
}

/// Copying the set every time would make a greedy pass over a long graph quadratic.
fn inherit(parent: &mut FixedBitSet, child: &mut FixedBitSet, is_only_child: bool) {
    if is_only_child { swap(parent, child) } else { child.clone_from(parent) }
}
