//! Reads the last table of an order that finishes only one side of a network.

use num_bigint::BigUint;

use super::advance::Shared;
use super::table::Level;
use crate::Result;
use crate::count::crossings::{Crossings, PathPieces};
use crate::count::grade::Grade;
use crate::count::polynomial::{Monomial, Polynomial};
use crate::count::record::MOST_SLOTS;

pub(super) fn read_table<const W: usize>(
    table: &Level<W>,
    job: Shared<W>,
    crossings: &mut Crossings,
) -> Result<()> {
    let Shared { rule, schedule, pacer, .. } = job;
    // Elsewhere a slot may have been marked as used up only because the other side cannot pass it.
    let use_matters = schedule.stages.last().map_or(0, |last| last.telling_slots[1]);
    pacer.reserve(4 * table.bytes())?;
    pacer.make_room(crossings, table.records.len())?;
    let mut room = [[0; 2]; MOST_SLOTS];
    for (row, &record) in table.records.iter().enumerate() {
        pacer.tick(1)?;
        let parts = rule.parts(record, &mut room).iter();
        let parts = parts.filter(|&&[tail, head]| tail != head || use_matters >> tail & 1 == 1);
        let pieces: PathPieces =
            parts.map(|ends| ends.map(|slot| schedule.holders[slot as usize]).into()).collect();
        let term = |(length, cell): (u32, usize)| -> Monomial {
            (
                record.grade(schedule.grade_words).then(Grade::new(length, 0, 0)),
                table.counts.value(cell),
            )
        };
        let mut paths = Polynomial::default();
        match schedule.spacing {
            Some(spacing) => paths.add_terms(
                table.spans[row].lengths(spacing).map(term).filter(|it| it.1 != BigUint::ZERO),
            ),
            None => paths.add_terms([term((0, row))]),
        }
        crossings.extend((!paths.is_zero()).then_some((pieces, paths)));
    }
    Ok(())
}
