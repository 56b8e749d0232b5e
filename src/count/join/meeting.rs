//! Joins the two sides of a network, where they meet at a few vertices.

use foldhash::HashMap;

use super::decomposition::MOST_IN_BAG;
use super::joiner::{Joiner, Overlay, Parts, Sums};
use crate::count::cost;
use crate::count::crossings::{Crossings, PathPieces};
use crate::count::links::Links;
use crate::count::network::is_terminal;
use crate::count::polynomial::Polynomial;
use crate::count::record::{Record, Slot};
use crate::{Pacer, Result};

/// The most vertices at which sides can meet. One more slot stands for both the start and the goal.
pub(in crate::count) const MOST_MEETING: usize = MOST_IN_BAG - 1;

/// The solutions that cross one side as in `first`, and the other as in `second`.
///
/// Each side may have merged its records by some of the symmetries in `group`, which keeps the sides.
/// So every image of the first is tried, and each solution is found once for each symmetry.
pub(in crate::count) fn meet(
    links: &Links,
    [first, second]: [&Crossings; 2],
    group: &[Vec<u32>],
    pacer: &Pacer,
) -> Result<Polynomial> {
    let (joiner, grading, mut bag) =
        (Joiner::new(links, pacer), &links.network.grading, Vec::new());
    let mut slot_of = |vertex: u32| match bag.iter().position(|&known| known == vertex) {
        _ if is_terminal(vertex) => MOST_MEETING as Slot,
        Some(slot) => slot as Slot,
        None => {
            bag.push(vertex);
            bag.len() as Slot - 1
        }
    };
    let mut seated = |pieces: &PathPieces, images: &[u32]| {
        let mut slot = |vertex: u32| slot_of(images[vertex as usize]);
        let parts: Parts<Slot> =
            pieces.iter().map(|&(tail, head)| (slot(tail), slot(head))).collect();
        let record = parts
            .iter()
            .fold(Record::EMPTY, |all, &(tail, head)| all ^ joiner.rule.part(tail, head));
        (record, parts)
    };
    // Only records with the same ends can fit.
    let mut by_ends = HashMap::<u32, Sums>::default();
    for (pieces, paths) in first {
        pacer.spend(cost::KEEPING_SUMS.of(group.len() * pieces.len()))?;
        pacer.reserve(group.len() * size_of::<(Record<1>, Polynomial)>())?;
        for (record, _) in group.iter().map(|images| seated(pieces, images)) {
            by_ends
                .entry(joiner.rule.ends(record))
                .or_default()
                .entry(record)
                .or_default()
                .add(paths);
        }
    }
    let mut solutions = Polynomial::default();
    for (pieces, ways) in second {
        let ((record, parts), mut paths) = (seated(pieces, &group[0]), Polynomial::default());
        let Some(rows) = by_ends.get(&joiner.rule.ends(record)) else { continue };
        pacer.spend(cost::OVERLAYING_RECORDS.of(2 * rows.len()))?;
        let fits =
            rows.iter().filter(|row| matches!(joiner.overlay(*row.0, &parts), Overlay::Cycle));
        fits.for_each(|row| paths.add(row.1));
        paths.pay_for_product(ways, pacer)?;
        solutions.add_product(&paths, ways, grading);
    }
    solutions.trim(grading);
    Ok(solutions.divided_by(group.len()))
}
