//! Eliminates the vertices in turn, joining the tables that mention each.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use smallvec::SmallVec;

use super::decomposition::{Decomposition, MOST_IN_BAG};
use crate::count::cost;
use crate::count::links::{Link, Links};
use crate::count::network::{GOAL, START};
use crate::count::polynomial::Polynomial;
use crate::count::record::{Encoding, End, MOST_SLOTS, Record, Rule, Slot};
use crate::{Pacer, Progress, Result};

/// The pieces of a record as tail and head, with a used-up vertex as a piece from itself to itself.
pub(super) type Parts<V> = SmallVec<(V, V), 6>;

/// The ways in which solutions can cross some set of links, seen from its boundary.
pub(super) struct Partial {
    pub rows: Vec<(Parts<u32>, Polynomial)>,
    /// Whether the set includes the piece from goal to start, without which no cycle is a solution.
    has_return: bool,
    pub maker: Maker,
}

#[derive(Clone, Copy)]
pub(super) enum Maker {
    Return,
    /// Its first row leaves the link unused, and each other is one arc.
    Link,
    /// The bag of this turn, with a row for each of those that [`Joiner::forget_hub`] gives.
    Bag(usize),
}

/// The order of its rows is that of their making, so it is the same on every run.
pub(super) type Sums = IndexMap<Record<1>, Polynomial, RandomState>;

pub(in crate::count) fn count(
    links: &Links,
    tree: &Decomposition,
    pacer: &Pacer,
) -> Result<Polynomial> {
    Joiner::new(links, pacer).eliminate_all(tree, drop)
}

/// What comes of laying the parts of one record over another.
pub(super) enum Overlay {
    Clash,
    Record(Record<1>),
    /// One cycle and no other piece.
    Cycle,
}

pub(super) struct Joiner<'a> {
    links: &'a Links<'a>,
    pub rule: Rule<1>,
    pacer: &'a Pacer,
}

impl<'a> Joiner<'a> {
    pub fn new(links: &'a Links<'a>, pacer: &'a Pacer) -> Self {
        let encoding = Encoding { slots: MOST_IN_BAG, is_directed: !links.is_reversible };
        Self { links, rule: Rule::new(encoding), pacer }
    }

    /// Counts the solutions. `keep` is given what each bag in turn has joined.
    pub fn eliminate_all(
        &self,
        tree: &Decomposition,
        mut keep: impl FnMut(Vec<Partial>),
    ) -> Result<Polynomial> {
        let mut waiting: Vec<Vec<Partial>> = tree.bags.iter().map(|_| Vec::new()).collect();
        let first_terminal = tree.bags.iter().position(|bag| matches!(bag[0], START | GOAL));
        let rows = vec![(Parts::from([(GOAL, START)]), Polynomial::one())];
        waiting[first_terminal.expect("every vertex has a bag")].push(Partial {
            rows,
            has_return: true,
            maker: Maker::Return,
        });

        let (mut solutions, mut room) = (Polynomial::default(), [[0; 2]; MOST_SLOTS]);
        for (turn, (bag, parent)) in tree.bags.iter().zip(tree.parents()).enumerate() {
            let report =
                || Progress::Pass { task: "joining", share: turn as f64 / tree.bags.len() as f64 };
            self.pacer.report_if_due(report);
            let mut partials = std::mem::take(&mut waiting[turn]);
            partials.sort_by_key(|partial| std::cmp::Reverse(partial.rows.len()));
            let undone = self.links.at(bag[0]).iter().filter(|link| bag.contains(&link.to));
            partials.extend(undone.map(|link| self.partial_of_link(bag[0], link)));
            let table = self.join_all(bag, &partials, &mut solutions, drop)?;
            let rows = self.forget_hub(&table, |_, _| {}).into_iter().map(|(record, paths)| {
                let parts = self.rule.parts(record, &mut room).iter();
                (parts.map(|ends| ends.map(|slot| bag[slot as usize]).into()).collect(), paths)
            });
            if let Some(parent) = parent {
                let has_return = partials.iter().any(|partial| partial.has_return);
                waiting[parent].push(Partial {
                    rows: rows.collect(),
                    has_return,
                    maker: Maker::Bag(turn),
                });
            }
            keep(partials);
        }
        solutions.trim(&self.links.network.grading);
        Ok(solutions)
    }

    fn partial_of_link(&self, from: u32, link: &Link) -> Partial {
        let inward = link.inward.filter(|_| !self.links.is_reversible);
        let mut rows = vec![(Parts::new(), Polynomial::one())];
        for (piece, arc) in [((from, link.to), link.outward), ((link.to, from), inward)] {
            let weight = arc.map(|arc| self.links.network.weight(arc).clone());
            rows.extend(weight.map(|weight| (Parts::from([piece]), weight)));
        }
        Partial { rows, has_return: false, maker: Maker::Link }
    }

    /// Joins `partials`, which hold every link of the bag's first vertex. `keep` is given the table
    /// that each of them was joined to.
    pub fn join_all(
        &self,
        bag: &[u32],
        partials: &[Partial],
        solutions: &mut Polynomial,
        mut keep: impl FnMut(Sums),
    ) -> Result<Sums> {
        let mut table = Sums::from_iter([(Record::EMPTY, Polynomial::one())]);
        for last in 0..partials.len() {
            let mut joined = Sums::with_capacity_and_hasher(table.len(), RandomState::default());
            self.for_each_fit(&table, &partials[..=last], bag, |[row, other], record| {
                let (paths, ways) = (&table[row], &partials[last].rows[other].1);
                let sum =
                    record.map_or(&mut *solutions, |record| joined.entry(record).or_default());
                paths.pay_for_product_and(cost::KEEPING_SUMS.of(1), ways, self.pacer)?;
                sum.add_product(paths, ways, &self.links.network.grading);
                Ok(())
            })?;
            keep(std::mem::replace(&mut table, joined));
        }
        Ok(table)
    }

    /// Keeps the rows in which no piece ends at the bag's first vertex, and tells `note` where each goes.
    pub fn forget_hub(&self, table: &Sums, mut note: impl FnMut(usize, usize)) -> Sums {
        let (hub, mut kept) = (self.rule.field(0), Sums::default());
        for (row, (record, paths)) in table.iter().enumerate() {
            if hub.is_unused(record) || hub.is_used(record) {
                let entry = kept.entry(hub.cleared(*record));
                note(row, entry.index());
                entry.or_default().add(paths);
            }
        }
        kept
    }

    /// Visits each row of `table` and row of the last of `partials` that fit together, with the
    /// record that they make, or `None` if they make a solution. The table joins the other partials.
    #[inline]
    pub fn for_each_fit(
        &self,
        table: &Sums,
        partials: &[Partial],
        bag: &[u32],
        mut visit: impl FnMut([usize; 2], Option<Record<1>>) -> Result<()>,
    ) -> Result<()> {
        let slot = |vertex| bag.iter().position(|&v| v == vertex).expect("in the bag") as Slot;
        let has_return = partials.iter().any(|partial| partial.has_return);
        for (other, (parts, _)) in partials[partials.len() - 1].rows.iter().enumerate() {
            let parts: Parts<Slot> = parts.iter().map(|&(a, b)| (slot(a), slot(b))).collect();
            self.pacer.spend(cost::OVERLAYING_RECORDS.of(table.len()))?;
            self.pacer.reserve(table.len() * size_of::<(Record<1>, Polynomial)>())?;
            for (row, &record) in table.keys().enumerate() {
                match self.overlay(record, &parts) {
                    Overlay::Record(record) => visit([row, other], Some(record))?,
                    Overlay::Cycle if has_return => visit([row, other], None)?,
                    Overlay::Cycle | Overlay::Clash => {}
                }
            }
        }
        Ok(())
    }

    pub fn overlay(&self, mut record: Record<1>, parts: &[(Slot, Slot)]) -> Overlay {
        let mut has_cycle = false;
        for &(tail, head) in parts {
            let (from, to) = (self.rule.port(tail, End::Head), self.rule.port(head, End::Tail));
            let (loose, is_open) = from.lift(&record);
            let is_valid;
            (record, is_valid) = if tail == head {
                (record ^ from.field.used, from.field.is_unused(&record))
            } else if is_open && to.closes(&loose) {
                (loose.record ^ to.field.used, !std::mem::replace(&mut has_cycle, true))
            } else {
                to.attach(&loose)
            };
            if !(is_open && is_valid) {
                return Overlay::Clash;
            }
        }
        match has_cycle {
            false => Overlay::Record(record),
            true if self.rule.has_pieces(record) => Overlay::Clash,
            true => Overlay::Cycle,
        }
    }
}
