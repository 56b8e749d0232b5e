//! What can still happen at a boundary vertex, and how much that adds to the number of records.

use std::iter::repeat_n;
use std::mem::replace;
use std::ops::Sub;

use crate::count::cost::KINDS;
use crate::count::links::{Link, Links};
use crate::count::network::is_terminal;
use crate::count::record::MOST_SLOTS;

/// In so sparse a network, the finished part can seldom make many vertices ends at once.
const FEW_LINKS: u32 = 4;

/// How many links, and arcs in and out, are in some set at one vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Degrees {
    pub links: u32,
    pub inward: u32,
    pub outward: u32,
}

impl Degrees {
    /// Those of every vertex, before any link is done.
    pub fn of_all(links: &Links) -> Vec<Self> {
        let of = |links: &[Link]| Self {
            links: links.len() as u32,
            inward: links.iter().filter(|link| link.inward.is_some()).count() as u32,
            outward: links.iter().filter(|link| link.outward.is_some()).count() as u32,
        };
        links.network.vertices().map(|vertex| of(links.at(vertex))).collect()
    }

    /// One link, as the vertex that it leads to sees it.
    #[inline]
    pub fn arriving(link: &Link) -> Self {
        Self {
            links: 1,
            inward: link.outward.is_some().into(),
            outward: link.inward.is_some().into(),
        }
    }

    /// Whether a path could come in by one of the links and leave by another.
    #[inline]
    pub fn can_be_passed(self) -> bool {
        self.links >= 2 && self.inward > 0 && self.outward > 0
    }
}

impl Sub for Degrees {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self {
            links: self.links - other.links,
            inward: self.inward - other.inward,
            outward: self.outward - other.outward,
        }
    }
}

/// The kind of `vertex` when of `all` its links some are `left`, by which its breadth is priced.
///
/// Kinds 0 to 2 can be so many kinds of end; 3 to 5 are the same where "unused" and "used up"
/// differ; 6 is the start or the goal once it is touched; and 7 is kind 1 with few links.
#[inline]
pub(super) fn kind(vertex: u32, all: Degrees, left: Degrees, is_reversible: bool) -> usize {
    let done = all - left;
    if is_terminal(vertex) {
        return 6 * usize::from(done.links > 0 && left.links > 0);
    }
    let can_be_head = done.inward > 0 && left.outward > 0;
    let can_be_tail = done.outward > 0 && left.inward > 0 && !is_reversible;
    match 3 * usize::from(use_matters(all, left))
        + usize::from(can_be_head)
        + usize::from(can_be_tail)
    {
        1 if all.links <= FEW_LINKS => 7,
        kind => kind,
    }
}

/// Whether a path could pass the vertex both by the links that are done and by those `left`.
#[inline]
pub(super) fn use_matters(all: Degrees, left: Degrees) -> bool {
    (all - left).can_be_passed() && left.can_be_passed()
}

/// Whether a vertex of this [`kind`] is an end in some records and not in others.
pub(super) fn is_sometimes_an_end(kind: usize) -> bool {
    !matches!(kind, 0 | 3)
}

/// At most how many records a boundary has, with so many vertices of each [`kind`], of which some
/// are the start and the goal and `untouched`.
pub(super) fn most_records(kinds: [u8; KINDS], untouched: usize) -> f64 {
    // For each kind, the ways not to be an end and the ways to be one.
    const WAYS: [[f64; 2]; KINDS] = [
        [1.0, 0.0],
        [1.0, 1.0],
        [1.0, 2.0],
        [2.0, 0.0],
        [2.0, 1.0],
        [2.0, 2.0],
        [1.0, 1.0],
        [1.0, 1.0],
    ];
    let mut by_ends = [0.0; MOST_SLOTS + 1];
    by_ends[untouched] = 1.0;
    for [idle, end] in
        WAYS.into_iter().zip(kinds).flat_map(|(ways, count)| repeat_n(ways, count.into()))
    {
        by_ends.iter_mut().fold(0.0, |fewer, ways| replace(ways, *ways * idle + fewer * end));
    }
    let pairings = (0..)
        .scan(1.0, |pairings, pairs| Some(replace(pairings, *pairings * f64::from(2 * pairs + 1))));
    by_ends.iter().step_by(2).zip(pairings).map(|(ways, pairings)| ways * pairings).sum()
}
