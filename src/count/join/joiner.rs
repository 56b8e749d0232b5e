//! Eliminates the vertices in turn, joining the tables that mention each.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::decomposition::{Decomposition, MOST_IN_BAG};
use crate::count::cost;
use crate::count::links::{Link, Links};
use crate::count::network::{GOAL, START};
use crate::count::polynomial::Polynomial;
use crate::count::record::{Encoding, End, Record, Rule, Slot};
use crate::{Pacer, Progress, Result};

/// The pieces of a record as tail and head, with a used-up vertex as a piece from itself to itself.
type Parts<V> = SmallVec<[(V, V); 6]>;

/// The ways in which solutions can cross some set of links, seen from its boundary.
struct Partial {
    rows: Vec<(Parts<u32>, Polynomial)>,
    /// Whether the set includes the piece from goal to start, without which no cycle is a solution.
    has_return: bool,
}

pub(in crate::count) fn count(
    links: &Links,
    tree: &Decomposition,
    pacer: &Pacer,
) -> Result<Polynomial> {
    let encoding = Encoding { slots: MOST_IN_BAG, is_directed: !links.is_reversible };
    let mut joiner =
        Joiner { links, rule: Rule::new(encoding), pacer, solutions: Polynomial::default() };
    let mut waiting: Vec<Vec<Partial>> = tree.bags.iter().map(|_| Vec::new()).collect();
    let first_terminal = tree.bags.iter().position(|bag| matches!(bag[0], START | GOAL));
    let rows = vec![(Parts::from_slice(&[(GOAL, START)]), Polynomial::one_path(0))];
    waiting[first_terminal.expect("every vertex has a bag")]
        .push(Partial { rows, has_return: true });

    for (turn, (bag, parent)) in tree.bags.iter().zip(tree.parents()).enumerate() {
        let report =
            || Progress::Pass { task: "joining", share: turn as f64 / tree.bags.len() as f64 };
        pacer.report_if_due(report);
        let mut partials = std::mem::take(&mut waiting[turn]);
        partials.sort_by_key(|partial| std::cmp::Reverse(partial.rows.len()));
        let undone = links.at(bag[0]).iter().filter(|link| bag.contains(&link.to));
        partials.extend(undone.map(|link| joiner.partial_of_link(bag[0], link)));
        let partial = joiner.eliminate(bag, &partials)?;
        if let Some(parent) = parent {
            waiting[parent].push(partial);
        }
    }
    let mut solutions = joiner.solutions;
    solutions.keep_up_to(links.network.longest(solutions.shortest()));
    Ok(solutions)
}

type Sums = HashMap<Record<1>, Polynomial>;

/// What comes of laying the parts of one record over another.
enum Overlay {
    Clash,
    Record(Record<1>),
    /// One cycle and no other piece.
    Cycle,
}

struct Joiner<'a> {
    links: &'a Links<'a>,
    rule: Rule<1>,
    pacer: &'a Pacer,
    solutions: Polynomial,
}

impl Joiner<'_> {
    fn partial_of_link(&self, from: u32, link: &Link) -> Partial {
        let inward = link.inward.filter(|_| !self.links.is_reversible);
        let mut rows = vec![(Parts::new(), Polynomial::one_path(0))];
        for (piece, arc) in [((from, link.to), link.outward), ((link.to, from), inward)] {
            let weight = arc.map(|arc| self.links.network.weight(arc).clone());
            rows.extend(weight.map(|weight| (Parts::from_slice(&[piece]), weight)));
        }
        Partial { rows, has_return: false }
    }

    /// Joins `partials`, which hold every link of the bag's first vertex, and forgets that vertex.
    fn eliminate(&mut self, bag: &[u32], partials: &[Partial]) -> Result<Partial> {
        let mut table = Sums::from_iter([(Record::EMPTY, Polynomial::one_path(0))]);
        let mut has_return = false;
        for partial in partials {
            has_return |= partial.has_return;
            table = self.join(&table, partial, bag, has_return)?;
        }
        let hub = self.rule.field(0);
        let mut kept = Sums::default();
        for (record, paths) in &table {
            if hub.is_unused(record) || hub.is_used(record) {
                kept.entry(hub.cleared(*record)).or_default().add(paths);
            }
        }
        let rows = kept.into_iter().map(|(record, paths)| {
            let mut parts = Parts::new();
            self.rule.for_each_part(record, |a, b| parts.push((bag[a as usize], bag[b as usize])));
            (parts, paths)
        });
        Ok(Partial { rows: rows.collect(), has_return })
    }

    fn join(
        &mut self,
        table: &Sums,
        partial: &Partial,
        bag: &[u32],
        has_return: bool,
    ) -> Result<Sums> {
        let slot = |vertex| bag.iter().position(|&v| v == vertex).expect("in the bag") as Slot;
        let slack = self.links.network.slack;
        let mut joined = Sums::default();
        for (parts, ways) in &partial.rows {
            let parts: Parts<Slot> = parts.iter().map(|&(a, b)| (slot(a), slot(b))).collect();
            self.pacer.spend(cost::OVERLAYING_RECORDS.of(table.len()))?;
            self.pacer.reserve(table.len() * size_of::<(Record<1>, Polynomial)>())?;
            for (&record, paths) in table {
                let sum = match self.overlay(record, &parts) {
                    Overlay::Record(record) => joined.entry(record).or_default(),
                    Overlay::Cycle if has_return => &mut self.solutions,
                    Overlay::Cycle | Overlay::Clash => continue,
                };
                self.pacer.spend(cost::KEEPING_SUMS.of(1))?;
                paths.pay_for_product(ways, self.pacer)?;
                sum.add_product(paths, ways, slack);
            }
        }
        Ok(joined)
    }

    fn overlay(&self, mut record: Record<1>, parts: &[(Slot, Slot)]) -> Overlay {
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
