//! Takes a table of records through one stage.
//!
//! A solution uses none, one or two of the hub's remaining links. Each such choice is tried on all
//! the records at once, in a few tight loops; the counts are added up afterwards, in another.

use std::borrow::Cow;
use std::mem::{swap, take};

use num_bigint::BigUint;

use super::rows::{Bound, RowAdder};
use super::schedule::Schedule;
use super::stage::{Spoke, Stage};
use super::table::{Level, Merger, Sieve};
use super::twins::Sorter;
use super::worksheet::{Passage, Stretch, Worksheet};
use crate::count::cost;
use crate::count::grade::Grade;
use crate::count::network::Network;
use crate::count::polynomial::{Monomial, Polynomial, Takings};
use crate::count::record::{End, Loose, Port, Record, Rule, Slot};
use crate::graph::Transfer;
use crate::{Pacer, Result};

/// What all the workers of one count share.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a, const W: usize> {
    pub network: &'a Network,
    pub rule: &'a Rule<W>,
    pub schedule: &'a Schedule,
    /// The most that a path may take.
    pub ceiling: Grade,
    pub pacer: &'a Pacer,
}

impl<'a, const W: usize> Shared<'a, W> {
    pub fn new(
        network: &'a Network,
        schedule: &'a Schedule,
        rule: &'a Rule<W>,
        pacer: &'a Pacer,
    ) -> Result<Self> {
        let horizon = (network.grading.words() > 0).then(|| network.horizon(pacer)).transpose()?;
        Ok(Self {
            network,
            rule,
            schedule,
            ceiling: horizon.map_or(Grade::ZERO, |it| it.ceiling),
            pacer,
        })
    }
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
    index: Merger,
    table: Level<W>,
    sheet: Worksheet,
    adder: RowAdder,
    /// That of the stage in hand, if it has twins.
    sorter: Option<Sorter<W>>,
    solutions: Takings,
}

impl<'a, const W: usize> Worker<'a, W> {
    pub fn new(job: Shared<'a, W>) -> Self {
        let (arrivals, last_pieces, index, table, sheet, adder, sorter, solutions) =
            Default::default();
        let next =
            NextLevel { job, arrivals, last_pieces, index, table, sheet, adder, sorter, solutions };
        let (free_hubs, loose, spare) = Default::default();
        Self { job, free_hubs, loose, next, spare }
    }

    /// The solutions that this worker has completed since it was last asked.
    pub fn take_solutions(&mut self) -> Polynomial {
        self.next.solutions.take()
    }

    /// The last stage's transfers, and whether each row that they lead to was kept.
    pub fn transfers(&self) -> (&[Transfer], impl Iterator<Item = bool>) {
        (&self.next.sheet.transfers, self.next.adder.kept().chain(std::iter::repeat(true)))
    }

    /// Takes `table` through one stage, and leaves the result in `next` and the working in `sheet`.
    pub fn work_out(
        &mut self,
        table: &Level<W>,
        stage: &Stage,
        next: &mut Level<W>,
        sheet: &mut Worksheet,
    ) -> Result<()> {
        self.advance(table, stage)?;
        swap(next, &mut self.next.table);
        swap(sheet, &mut self.next.sheet);
        Ok(())
    }

    /// What `part` becomes through `stages`, of which there is at least one.
    pub fn run(&mut self, part: Cow<Level<W>>, stages: &[Stage]) -> Result<&Level<W>> {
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
            symmetries.choose_images(&mut self.next.table.records, rule, drop, pacer)?;
        }
        Ok(&self.next.table)
    }

    fn advance(&mut self, table: &Level<W>, stage: &Stage) -> Result<()> {
        self.next.table.records.clear();
        self.next.sheet.clear();
        let (rule, is_directed) = (self.job.rule, self.job.schedule.encoding.is_directed);
        self.next.sorter = stage.twins.as_ref().map(|twins| Sorter::new(twins, rule, is_directed));
        self.next.index.reset(table.records.len() * 3 / 2, self.job.pacer)?;
        self.avoid_hub(table, stage)?;
        self.extend_from_hub(table, stage, End::Head)?;
        if self.job.schedule.encoding.is_directed {
            self.extend_from_hub(table, stage, End::Tail)?;
        }
        self.pass_through_hub(table, stage)?;
        self.next.add_up(table, stage)
    }

    /// No more links: the hub is unused, or already used up.
    fn avoid_hub(&mut self, table: &Level<W>, stage: &Stage) -> Result<()> {
        let hub = self.job.rule.field_if_any(stage.hub);
        let choices = rows(table).map(|(record, row)| {
            ((hub.cleared(*record), row), hub.is_unused(record) | hub.is_used(record))
        });
        self.next.arrivals.fill(choices, self.job.pacer)?;
        self.next.admit(stage, [None; 2], &(Grade::ZERO, BigUint::ONE))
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
        for (spoke, number) in stage.spokes.iter().zip(0..) {
            if let Some(arc) = if end == End::Head { spoke.outward } else { spoke.inward } {
                let port = rule.port(spoke.slot, end.other());
                let passage =
                    if end == End::Head { [None, Some(number)] } else { [Some(number), None] };
                self.next.extend(stage, passage, pieces, port, network.weight(arc))?;
            }
        }
        Ok(())
    }

    /// Two more links: a path comes into the unused hub and leaves again.
    fn pass_through_hub(&mut self, table: &Level<W>, stage: &Stage) -> Result<()> {
        let Shared { rule, network, pacer, schedule, .. } = self.job;
        if stage.spokes.len() < 2 {
            return Ok(());
        }
        let hub = rule.field_if_any(stage.hub);
        let free = rows(table).map(|(record, row)| ((*record, row), hub.is_unused(record)));
        let free = self.free_hubs.fill(free, pacer)?;
        for (entry, first) in stage.spokes.iter().zip(0..) {
            let is_exit = |(exit, _): &(&Spoke, u8)| match schedule.encoding.is_directed {
                true => exit.slot != entry.slot,
                false => exit.slot > entry.slot,
            };
            let exits = stage.spokes.iter().zip(0..).filter(is_exit);
            let mut exits = exits
                .filter_map(|(exit, second)| Some((exit.slot, exit.outward?, second)))
                .peekable();
            let (Some(inward), Some(_)) = (entry.inward, exits.peek()) else { continue };
            let port = rule.port(entry.slot, End::Head);
            let pieces = free.iter().map(|(record, row)| {
                let (loose, is_open) = port.lift(record);
                (Lifted::new(loose, *row), is_open)
            });
            let pieces = self.loose.fill(pieces, pacer)?;
            self.next.note_last_pieces(pieces);
            for (slot, outward, second) in exits {
                let weight =
                    network.weight(inward).times(network.weight(outward), &network.grading);
                self.next.extend(
                    stage,
                    [Some(first), Some(second)],
                    pieces,
                    rule.port(slot, End::Tail),
                    &weight,
                )?;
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
        stage: &Stage,
        passage: Passage,
        pieces: &[Lifted<W>],
        port: Port<W>,
        weight: &Polynomial,
    ) -> Result<()> {
        let (Shared { pacer, ceiling, .. }, words) = (self.job, self.job.schedule.grade_words);
        for term in weight.terms() {
            let extended = pieces.iter().map(|piece| {
                let (record, is_valid) = port.attach(&piece.loose());
                ((record, piece.row), is_valid)
            });
            self.arrivals.fill(extended, pacer)?;
            let closed = self.last_pieces.iter().filter(|piece| port.closes(&piece.loose()));
            let closed = closed.map(|piece| (piece.record.grade(words).then(term.0), piece.row));
            self.sheet.closings.extend(closed.filter(|closing| closing.0.is_within(ceiling)));
            pacer.spend(cost::EXTENDING_PIECES.of(pieces.len()))?;
            self.admit(stage, passage, term)?;
        }
        Ok(())
    }

    /// Merges the arrivals into the table, each followed by the paths of `term`.
    fn admit(&mut self, stage: &Stage, passage: Passage, term: &Monomial) -> Result<()> {
        let Shared { schedule, ceiling, .. } = self.job;
        let more = if schedule.spacing.is_some() { term.0.without_length() } else { term.0 };
        let graded = |words: usize| {
            move |(record, row): (Record<W>, u32)| {
                let grade = record.grade(words).then(more);
                ((record.with_grade(grade, words), row), grade.is_within(ceiling))
            }
        };
        match schedule.grade_words {
            _ if more == Grade::ZERO => {}
            1 => self.arrivals.refine(graded(1)),
            _ => self.arrivals.refine(graded(2)),
        }
        for spoke in stage.spokes.iter().filter(|spoke| spoke.is_held) {
            let (field, has_links) = (self.job.rule.field(spoke.slot), spoke.left.can_be_passed());
            self.arrivals
                .refine(|it| (it, !field.is_used(&it.0) & (has_links | !field.is_unused(&it.0))));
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
        let Self { arrivals, index, table, sheet, sorter, job: Shared { rule, pacer, .. }, .. } =
            self;
        let Worksheet { transfers, closings, runs } = sheet;
        if let Some(sorter) = sorter {
            pacer.spend(cost::SORTING_TWINS.of(arrivals.kept().len()))?;
            sorter.sort_all(arrivals.kept_mut(), rule);
        }
        for (cut, outcome) in &stage.cuts {
            let test = cut.test(rule);
            arrivals.refine(|it| (it, test(it.0) == *outcome));
        }
        if impassable == Record::EMPTY {
            index.merge(
                (arrivals.kept(), |record| record),
                &mut table.records,
                transfers,
                pacer,
            )?;
        } else {
            let settle = |record| rule.use_up(record, impassable);
            index.merge((arrivals.kept(), settle), &mut table.records, transfers, pacer)?;
        }
        runs.push(Stretch { passage, term: term.clone(), ends: [transfers.len(), closings.len()] });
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
    fn add_up(&mut self, old: &Level<W>, stage: &Stage) -> Result<()> {
        let Shared { schedule, rule, ceiling, pacer, .. } = self.job;
        pacer.spend(cost::SIFTING_RECORDS.of(old.records.len()))?;
        if !stage.is_anothers {
            self.add_solutions(old)?;
        }
        if let Some(spacing) = schedule.spacing {
            let detours = stage.detours.as_ref().map(|detours| (detours, rule));
            let bound = Bound { ceiling: ceiling.length(), detours };
            return self.adder.add_up((old, &mut self.table), &self.sheet, spacing, bound, pacer);
        }
        let width = old.counts.width();
        self.table.counts.reset(self.table.records.len(), width, pacer)?;
        for (Stretch { term: (_, ways), .. }, transfers, _) in self.sheet.each_run() {
            pacer.spend(
                transfers.len() * cost::MOVING_WORDS.of(width * ways.iter_u64_digits().len()),
            )?;
            self.table.counts.add_all(&old.counts, transfers, ways, pacer)?;
        }
        Ok(())
    }

    /// Takes in the solutions that the rows of the `old` table have completed.
    fn add_solutions(&mut self, old: &Level<W>) -> Result<()> {
        let Shared { schedule, ceiling, pacer, .. } = self.job;
        for (Stretch { term: (_, ways), .. }, _, closings) in self.sheet.each_run() {
            let Some(spacing) = schedule.spacing else {
                for alike in closings.chunk_by(|a, b| a.0 == b.0) {
                    let paths = old.counts.sum(alike.iter().map(|&(_, row)| row), pacer)?;
                    self.solutions.add(alike[0].0, paths * ways, pacer)?;
                }
                continue;
            };
            for &(grade, row) in closings {
                for (length, cell) in old.spans[row as usize].lengths(spacing) {
                    let (grade, paths) =
                        (grade.then(Grade::new(length, 0, 0)), old.counts.value(cell));
                    if grade.is_within(ceiling) && paths != BigUint::ZERO {
                        self.solutions.add(grade, paths * ways, pacer)?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn rows<const W: usize>(table: &Level<W>) -> impl ExactSizeIterator<Item = (&Record<W>, u32)> {
    table.records.iter().enumerate().map(|(row, record)| (record, row as u32))
}
