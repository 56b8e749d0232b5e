//! What can still happen at a boundary vertex, and how much that adds to the number of records.

use std::ops::Sub;

use crate::count::links::{Link, Links};
use crate::count::network::is_terminal;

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
