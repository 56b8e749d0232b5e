//! What can still happen at a boundary vertex, and how much that adds to the number of records.

use std::ops::Sub;
use std::sync::LazyLock;

use crate::count::links::{Link, Links, is_terminal};

/// The logarithm of a predicted number of records, in fiftieths.
pub(super) type Breadth = i32;

const BREADTH_UNIT: f64 = 0.02;

/// The breadth that a boundary vertex adds, by whether "unused" and "used up" differ for it, and
/// by how many kinds of end it can be. Fitted to the records of real counts.
const BREADTHS: [[Breadth; 3]; 2] = [[0, 48, 66], [35, 54, 74]];

/// What the start or the goal adds once it is touched.
const TERMINAL_BREADTH: Breadth = 42;
/// What a vertex with at most `FEW_LINKS` adds in place of `BREADTHS[0][1]`. In so sparse a network,
/// the finished part can seldom make many such vertices ends at once.
const SPARSE_END_BREADTH: Breadth = 36;
const FEW_LINKS: u32 = 4;

/// The number of records that `breadth` predicts.
#[inline]
pub(super) fn records(breadth: Breadth) -> f64 {
    static POWERS: LazyLock<Vec<f64>> = LazyLock::new(|| {
        let factor = BREADTH_UNIT.exp();
        std::iter::successors(Some(1.0), |power| Some(power * factor)).take(4096).collect()
    });
    POWERS.get(breadth as usize).copied().unwrap_or(f64::MAX)
}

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

/// The breadth that `vertex` adds when of `all` its links some are `left`.
#[inline]
pub(super) fn breadth(vertex: u32, all: Degrees, left: Degrees, is_reversible: bool) -> Breadth {
    let done = all - left;
    if is_terminal(vertex) {
        return TERMINAL_BREADTH * Breadth::from(done.links > 0 && left.links > 0);
    }
    let can_be_head = done.inward > 0 && left.outward > 0;
    let can_be_tail = done.outward > 0 && left.inward > 0 && !is_reversible;
    let use_matters = done.can_be_passed() && left.can_be_passed();
    match (use_matters, usize::from(can_be_head) + usize::from(can_be_tail)) {
        (false, 1) if all.links <= FEW_LINKS => SPARSE_END_BREADTH,
        (_, ends) => BREADTHS[usize::from(use_matters)][ends],
    }
}
