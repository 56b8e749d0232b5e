//! Counts by joining tables over a tree decomposition.
//!
//! This suits networks that branch, as the towers of Hanoi do: every single order of them has a
//! wide boundary, but they come apart at a few vertices again and again.

mod decomposition;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::links::{Link, Links};
use super::meter::{Meter, Outcome};
use super::network::{GOAL, START};
use super::record::{End, Layout, Record, Rule, Slot};
use super::tally::Tally;
pub(super) use decomposition::Decomposition;
use decomposition::MOST_IN_BAG;

/// The pieces of a record as tail and head, with a used-up vertex as a piece from itself to itself.
type Parts<V> = SmallVec<[(V, V); 6]>;

/// The ways in which solutions can cross some set of links, seen from its boundary.
struct Factor {
    rows: Vec<(Parts<u32>, Tally)>,
    /// Whether the set includes the piece from goal to start, without which no cycle is a solution.
    has_return: bool,
}

pub(super) fn count(links: &Links, tree: &Decomposition, meter: &Meter) -> Outcome<Tally> {
    let layout = Layout { slots: MOST_IN_BAG, is_directed: !links.is_reversible };
    let mut joiner = Joiner { links, rule: Rule::new(layout), meter, solutions: Tally::default() };
    let mut waiting: Vec<Vec<Factor>> = tree.bags.iter().map(|_| Vec::new()).collect();
    let first_terminal = tree.bags.iter().position(|bag| matches!(bag[0], START | GOAL));
    let rows = vec![(Parts::from_slice(&[(GOAL, START)]), Tally::one_path(0))];
    waiting[first_terminal.expect("every vertex has a bag")]
        .push(Factor { rows, has_return: true });

    for (turn, (bag, parent)) in tree.bags.iter().zip(tree.parents()).enumerate() {
        meter
            .report(|| format!("counting: {}% of the states joined", 100 * turn / tree.bags.len()));
        let mut factors = std::mem::take(&mut waiting[turn]);
        factors.sort_by_key(|factor| std::cmp::Reverse(factor.rows.len()));
        let undone = links.at(bag[0]).iter().filter(|link| bag.contains(&link.to));
        factors.extend(undone.map(|link| joiner.factor_of_link(bag[0], link)));
        let factor = joiner.eliminate(bag, &factors)?;
        if let Some(parent) = parent {
            waiting[parent].push(factor);
        }
    }
    let mut solutions = joiner.solutions;
    solutions.keep_up_to(links.network.longest(solutions.shortest()));
    Ok(solutions)
}

type Table = HashMap<Record<1>, Tally>;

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
    meter: &'a Meter<'a>,
    solutions: Tally,
}

impl Joiner<'_> {
    fn factor_of_link(&self, from: u32, link: &Link) -> Factor {
        let inward = link.inward.filter(|_| !self.links.is_reversible);
        let mut rows = vec![(Parts::new(), Tally::one_path(0))];
        for (piece, arc) in [((from, link.to), link.outward), ((link.to, from), inward)] {
            let weight = arc.map(|arc| self.links.network.weight(arc).clone());
            rows.extend(weight.map(|weight| (Parts::from_slice(&[piece]), weight)));
        }
        Factor { rows, has_return: false }
    }

    /// Joins `factors`, which hold every link of the bag's first vertex, and forgets that vertex.
    fn eliminate(&mut self, bag: &[u32], factors: &[Factor]) -> Outcome<Factor> {
        let mut table = Table::from_iter([(Record::EMPTY, Tally::one_path(0))]);
        let mut has_return = false;
        for factor in factors {
            has_return |= factor.has_return;
            table = self.join(&table, factor, bag, has_return)?;
        }
        let hub = self.rule.field(0);
        let mut kept = Table::default();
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
        Ok(Factor { rows: rows.collect(), has_return })
    }

    fn join(
        &mut self,
        table: &Table,
        factor: &Factor,
        bag: &[u32],
        has_return: bool,
    ) -> Outcome<Table> {
        let slot = |vertex| bag.iter().position(|&v| v == vertex).expect("in the bag") as Slot;
        let slack = self.links.network.slack;
        let mut joined = Table::default();
        for (parts, ways) in &factor.rows {
            let parts: Parts<Slot> = parts.iter().map(|&(a, b)| (slot(a), slot(b))).collect();
            self.meter.spend(50 + 15 * table.len())?;
            self.meter.reserve(table.len() * size_of::<(Record<1>, Tally)>())?;
            for (&record, paths) in table {
                let sum = match self.overlay(record, &parts) {
                    Overlay::Record(record) => joined.entry(record).or_default(),
                    Overlay::Cycle if has_return => &mut self.solutions,
                    Overlay::Cycle | Overlay::Clash => continue,
                };
                self.meter.spend(60)?;
                self.meter.pay_for_product(paths, ways)?;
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
