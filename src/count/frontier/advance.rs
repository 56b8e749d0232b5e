//! Takes a table of records through one stage.
//!
//! A solution uses none, one or two of the hub's remaining links. Each such choice is tried on all
//! the records at once, in a few tight loops; the counts are added up afterwards, in another.

use std::mem::{swap, take};

use num_bigint::BigUint;

use super::schedule::{Spoke, Stage};
use super::table::{Level, Merger, Sieve};
use crate::count::cost;
use crate::count::network::Network;
use crate::count::polynomial::Polynomial;
use crate::count::record::{End, Loose, Port, Record, Rule, Slot};
use crate::graph::Transfer;
use crate::{Pacer, Result};

/// What all the workers of one count share.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a, const W: usize> {
    pub network: &'a Network,
    pub rule: &'a Rule<W>,
    pub is_directed: bool,
    /// The greatest length that counts, if records hold lengths.
    pub longest: Option<u32>,
    pub pacer: &'a Pacer,
}

/// One thread's scratch space. Each listed record comes with its row in the old table.
pub(super) struct Worker<'a, const W: usize> {
    job: Shared<'a, W>,
    free_hubs: Sieve<(Record<W>, u32)>,
    loose: Sieve<Lifted<W>>,
    next: NextLevel<'a, W>,
    spare: Level<W>,
}

/// A [`Loose`] piece and its row, in two words where a record has one.
#[derive(Clone, Copy, Default)]
struct Lifted<const W: usize> {
    record: Record<W>,
    row: u32,
    far: Slot,
}

impl<const W: usize> Lifted<W> {
    #[inline(always)]
    fn new(Loose { record, far }: Loose<W>, row: u32) -> Self {
        Self { record, row, far }
    }

    #[inline(always)]
    fn loose(&self) -> Loose<W> {
        Loose { record: self.record, far: self.far }
    }
}

/// The table that a stage is building.
struct NextLevel<'a, const W: usize> {
    job: Shared<'a, W>,
    arrivals: Sieve<(Record<W>, u32)>,
    /// Those of the pieces being extended that are their records' only ones.
    last_pieces: Vec<Lifted<W>>,
    /// The length and old row of each solution just completed.
    finished: Vec<(u32, u32)>,
    index: Merger,
    table: Level<W>,
    transfers: Vec<Transfer>,
    /// Where each run of transfers ends, and the number of ways that it is multiplied by.
    runs: Vec<(usize, BigUint)>,
    solutions: Polynomial,
}

impl<'a, const W: usize> Worker<'a, W> {
    pub fn new(job: Shared<'a, W>) -> Self {
        let (arrivals, last_pieces, finished, index, table, transfers, runs, solutions) =
            Default::default();
        let next = NextLevel {
            job,
            arrivals,
            last_pieces,
            finished,
            index,
            table,
            transfers,
            runs,
            solutions,
        };
        let (free_hubs, loose, spare) = Default::default();
        Self { job, free_hubs, loose, next, spare }
    }

    /// The solutions that this worker has completed.
    pub fn solutions(&self) -> &Polynomial {
        &self.next.solutions
    }

    /// What `part` becomes through `stages`, of which there is at least one.
    pub fn run(&mut self, part: Level<W>, stages: &[Stage]) -> Result<&Level<W>> {
        self.advance(&part, &stages[0])?;
        drop(part);
        let mut table = take(&mut self.spare);
        for stage in &stages[1..] {
            swap(&mut table, &mut self.next.table);
            self.advance(&table, stage)?;
        }
        self.spare = table;
        if let Some(symmetries) = &stages[stages.len() - 1].symmetries {
            let Shared { rule, pacer, .. } = self.job;
            symmetries.choose_images(&mut self.next.table.records, rule, pacer)?;
        }
        Ok(&self.next.table)
    }

    fn advance(&mut self, table: &Level<W>, stage: &Stage) -> Result<()> {
        self.next.table.records.clear();
        self.next.index.reset(table.records.len() * 3 / 2, self.job.pacer)?;
        self.avoid_hub(table, stage)?;
        self.extend_from_hub(table, stage, End::Head)?;
        if self.job.is_directed {
            self.extend_from_hub(table, stage, End::Tail)?;
        }
        self.pass_through_hub(table, stage)?;
        self.next.add_up(table)
    }

    /// No more links: the hub is unused, or already used up.
    fn avoid_hub(&mut self, table: &Level<W>, stage: &Stage) -> Result<()> {
        let hub = self.job.rule.field_if_any(stage.hub);
        let choices = rows(table).map(|(record, row)| {
            ((hub.cleared(*record), row), hub.is_unused(record) | hub.is_used(record))
        });
        self.next.arrivals.fill(choices, self.job.pacer)?;
        self.next.admit(stage, 0, &BigUint::ONE)
    }

    /// One more link: a piece ends at the hub, and must go on.
    fn extend_from_hub(&mut self, table: &Level<W>, stage: &Stage, end: End) -> Result<()> {
        let Shared { rule, network, pacer, .. } = self.job;
        let Some(hub) = stage.hub.map(|slot| rule.port(slot, end)) else { return Ok(()) };
        let pieces = rows(table).map(|(record, row)| {
            let (loose, is_open) = hub.lift(record);
            let loose = Loose { record: hub.field.cleared(loose.record), ..loose };
            (Lifted::new(loose, row), is_open & !hub.field.is_unused(record))
        });
        let pieces = self.loose.fill(pieces, pacer)?;
        self.next.note_last_pieces(pieces);
        for spoke in &stage.spokes {
            if let Some(arc) = if end == End::Head { spoke.outward } else { spoke.inward } {
                let port = rule.port(spoke.slot, end.other());
                self.next.extend(table, stage, pieces, port, network.weight(arc))?;
            }
        }
        Ok(())
    }

    /// Two more links: a path comes into the unused hub and leaves again.
    fn pass_through_hub(&mut self, table: &Level<W>, stage: &Stage) -> Result<()> {
        let Shared { rule, network, pacer, is_directed, .. } = self.job;
        if stage.spokes.len() < 2 {
            return Ok(());
        }
        let hub = rule.field_if_any(stage.hub);
        let free = rows(table).map(|(record, row)| ((*record, row), hub.is_unused(record)));
        let free = self.free_hubs.fill(free, pacer)?;
        for entry in &stage.spokes {
            let is_exit = |exit: &&Spoke| match is_directed {
                true => exit.slot != entry.slot,
                false => exit.slot > entry.slot,
            };
            let exits = stage.spokes.iter().filter(is_exit);
            let mut exits = exits.filter_map(|exit| Some((exit.slot, exit.outward?))).peekable();
            let (Some(inward), Some(_)) = (entry.inward, exits.peek()) else { continue };
            let port = rule.port(entry.slot, End::Head);
            let pieces = free.iter().map(|(record, row)| {
                let (loose, is_open) = port.lift(record);
                (Lifted::new(loose, *row), is_open)
            });
            let pieces = self.loose.fill(pieces, pacer)?;
            self.next.note_last_pieces(pieces);
            for (slot, outward) in exits {
                let weight = network.weight(inward).times(network.weight(outward), network.slack);
                self.next.extend(table, stage, pieces, rule.port(slot, End::Tail), &weight)?;
            }
        }
        Ok(())
    }
}

impl<const W: usize> NextLevel<'_, W> {
    /// Finds the few of `pieces` that would complete a solution by closing.
    fn note_last_pieces(&mut self, pieces: &[Lifted<W>]) {
        let rule = self.job.rule;
        self.last_pieces.clear();
        self.last_pieces.extend(pieces.iter().filter(|piece| !rule.has_pieces(piece.record)));
    }

    /// Extends each of `pieces` to `port`, by any of the paths in `weight`.
    fn extend(
        &mut self,
        old: &Level<W>,
        stage: &Stage,
        pieces: &[Lifted<W>],
        port: Port<W>,
        weight: &Polynomial,
    ) -> Result<()> {
        let Shared { pacer, longest, .. } = self.job;
        for (length, ways) in weight.terms() {
            let extended = pieces.iter().map(|piece| {
                let (record, is_valid) = port.attach(&piece.loose());
                ((record, piece.row), is_valid)
            });
            self.arrivals.fill(extended, pacer)?;
            for piece in self.last_pieces.iter().filter(|piece| port.closes(&piece.loose())) {
                let so_far = longest.map_or(0, |_| piece.record.length() as u32);
                self.finished.push((so_far + length, piece.row));
            }
            for finished in self.finished.chunk_by(|a, b| a.0 == b.0) {
                let paths = old.counts.sum(finished.iter().map(|&(_, row)| row), pacer)?;
                self.solutions.add_term(finished[0].0, paths * ways);
            }
            self.finished.clear();
            pacer.spend(cost::EXTENDING_PIECES.of(pieces.len()))?;
            self.admit(stage, *length, ways)?;
        }
        Ok(())
    }

    /// Merges the arrivals into the table, each `length` longer and counted `ways` times.
    fn admit(&mut self, stage: &Stage, length: u32, ways: &BigUint) -> Result<()> {
        if let Some(longest) = self.job.longest {
            self.arrivals.refine(|(record, row)| {
                let record = record.longer_by(length);
                ((record, row), record.length() <= longest.into())
            });
        }
        // Where no path can pass through a neighbour any more, unused is as good as used up.
        let mut impassable = Record::EMPTY;
        for spoke in stage.spokes.iter().filter(|spoke| !spoke.left.can_be_passed()) {
            if spoke.left.inward == 0 || spoke.left.outward == 0 {
                self.drop_stranded(spoke);
            }
            if spoke.left.links > 0 {
                impassable = impassable ^ self.job.rule.field(spoke.slot).used;
            }
        }
        let Self { arrivals, index, table, transfers, job: Shared { rule, pacer, .. }, .. } = self;
        let arrivals = arrivals.kept().iter().copied();
        if impassable == Record::EMPTY {
            index.merge(arrivals, &mut table.records, transfers, pacer)?;
        } else {
            let arrivals = arrivals.map(|(record, row)| (rule.use_up(record, impassable), row));
            index.merge(arrivals, &mut table.records, transfers, pacer)?;
        }
        self.runs.push((self.transfers.len(), ways.clone()));
        Ok(())
    }

    /// Drops the records in which a piece ends at a neighbour that has no arc left for it, and
    /// frees the neighbour's slot if it has none at all.
    fn drop_stranded(&mut self, spoke: &Spoke) {
        let field = self.job.rule.field(spoke.slot);
        if spoke.left.links == 0 {
            return self.arrivals.refine(|(record, row)| {
                ((field.cleared(record), row), field.is_unused(&record) | field.is_used(&record))
            });
        }
        let end = if spoke.left.outward > 0 { End::Head } else { End::Tail };
        let port = self.job.rule.port(spoke.slot, end);
        self.arrivals
            .refine(|(record, row)| ((record, row), port.lift(&record).1 | field.is_used(&record)));
    }

    /// Works out the counts from those of the `old` table.
    fn add_up(&mut self, old: &Level<W>) -> Result<()> {
        let (pacer, width) = (self.job.pacer, old.counts.width());
        self.table.counts.reset(self.table.records.len(), width, pacer)?;
        let mut first = 0;
        for (end, ways) in self.runs.drain(..) {
            let transfers = &self.transfers[first..end];
            pacer.spend(
                transfers.len() * cost::MOVING_WORDS.of(width * ways.iter_u64_digits().len()),
            )?;
            self.table.counts.add_all(&old.counts, transfers, &ways, pacer)?;
            first = end;
        }
        self.transfers.clear();
        pacer.spend(cost::SIFTING_RECORDS.of(old.records.len()))
    }
}

fn rows<const W: usize>(table: &Level<W>) -> impl ExactSizeIterator<Item = (&Record<W>, u32)> {
    table.records.iter().enumerate().map(|(row, record)| (record, row as u32))
}
