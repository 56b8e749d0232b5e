//! Turns an order of vertices into stages that speak only of slots.

use fixedbitset::FixedBitSet;

use super::boundary::Degrees;
use super::cut::Cut;
use super::detours::add_detours;
use super::likeness::Classes;
use super::order::{Order, OrderStyle};
use super::seating::{GOAL_SLOT, START_SLOT, Seating};
use super::span::{LengthSpan, Spacing};
use super::stage::{Spoke, Stage};
use super::table::Level;
use crate::count::cost;
use crate::count::grade::ANY_LENGTH;
use crate::count::links::Links;
use crate::count::network::{GOAL, NO_MOVE};
use crate::count::record::{Encoding, MOST_SLOTS, Rule};
use crate::count::trace::Detail;
use crate::graph::Counts;
use crate::{Pacer, Result};

pub(super) struct Schedule {
    pub stages: Vec<Stage>,
    pub encoding: Encoding,
    /// Whether the goal is held back, so that every solution closes in the last stage, one way round.
    pub holds_goal: bool,
    /// If lengths lie in rows beside the records, and not in them.
    pub spacing: Option<Spacing>,
    /// The words of a record that hold its grade.
    pub grade_words: usize,
    /// Whether the records are within a few dozen times what the order's model predicts.
    pub is_near_its_model: bool,
    /// The vertex in each slot at the end, if the order leaves any unfinished.
    pub holders: [u32; MOST_SLOTS],
}

impl Schedule {
    /// Only a count that is not gone back over, and so has no `detail`, keeps its lengths in rows
    /// and merges twins.
    pub fn new(
        links: &Links,
        order: &Order,
        detail: Option<Detail>,
        pacer: &Pacer,
    ) -> Result<Self> {
        let (network, mut schedule) =
            (links.network, Self::seated(links, order, detail, false, pacer)?);
        if detail == Some(Detail::Arcs) && links.is_reversible {
            // Holding the goal back takes two more slots.
            schedule = match schedule.encoding.slots + 2 <= MOST_SLOTS {
                true => Self::seated(links, order, detail, true, pacer)?,
                false => {
                    Self::seated(&Links::directed(network, pacer)?, order, detail, false, pacer)?
                }
            };
        } else if detail.is_none()
            && let Some(spacing) = Spacing::of(links, pacer)?
        {
            (schedule.spacing, schedule.grade_words) =
                (Some(spacing), network.grading.words_without_length());
            let is_whole = schedule.stages.last().is_none_or(|last| last.occupied_slots == 0);
            if is_whole && network.grading.slack.length() != ANY_LENGTH {
                add_detours(&mut schedule.stages, schedule.encoding, spacing, network, pacer)?;
            }
        }
        // The models know nothing of a bound, and a probe makes too much of it.
        let loads = if links.is_bounded() { &order.profile.0[..] } else { &[] };
        for (number, stage) in schedule.stages.iter_mut().enumerate() {
            stage.expected = loads
                .get(number)
                .map_or(stage.records, |load| (load.records.max(1.0) * stage.records).sqrt());
        }
        Ok(schedule)
    }

    /// Keeps to the part in which each of these cuts has its outcome.
    pub fn keep_to(&mut self, part: &[(Cut, bool)]) {
        for (cut, outcome) in part {
            self.stages[cut.stages.start].cuts.push((cut.clone(), *outcome));
            self.stages[..=cut.stages.start]
                .iter_mut()
                .for_each(|stage| stage.is_anothers |= outcome);
            self.stages[cut.stages.clone()]
                .iter_mut()
                .for_each(|stage| stage.expected *= cut.share(*outcome));
        }
    }

    /// The table before the first stage.
    pub fn first_level<const W: usize>(&self, rule: &Rule<W>) -> Level<W> {
        let spans =
            Vec::from_iter(self.spacing.map(|_| LengthSpan { first: 0, cells: 1, least: 0 }));
        Level {
            records: vec![rule.part(GOAL_SLOT, START_SLOT)],
            counts: Counts::identity(1),
            spans,
        }
    }

    fn seated(
        links: &Links,
        order: &Order,
        detail: Option<Detail>,
        holds_goal: bool,
        pacer: &Pacer,
    ) -> Result<Self> {
        pacer.reserve(order.turns.len() * 256)?;
        let (mut boundary, mut classes) = (Seating::new(links, holds_goal), Classes::default());
        let to_finish: FixedBitSet = order.vertices().map(|vertex| vertex as usize).collect();
        let mut stages = Vec::with_capacity(order.turns.len());
        for turn in order.turns.iter().filter(|turn| !(holds_goal && turn.vertex == GOAL)) {
            pacer.spend(cost::SCHEDULING_TURNS.of(1))?;
            let mut stage = Stage { records: turn.records, ..boundary.finish(turn.vertex) };
            stage.twins = (order.style == OrderStyle::Tangled && detail.is_none())
                .then(|| boundary.twins(&to_finish, &mut classes))
                .flatten();
            if let Some(records) = turn.records_if_merged {
                stage.symmetries = Some(Box::new(boundary.symmetries(&order.automorphisms)));
                let Stage { boundary, untouched_ends, occupied_slots, telling_slots, .. } = stage;
                let merge = Stage {
                    records,
                    boundary,
                    untouched_ends,
                    occupied_slots,
                    telling_slots,
                    ..Stage::default()
                };
                stages.extend([stage, merge]);
            } else if stage.touched_slots() != 0 {
                stages.push(stage);
            }
        }
        if holds_goal {
            let (slot, free) = (boundary.slot_of(GOAL), Some(NO_MOVE));
            let last = Spoke {
                slot,
                vertex: GOAL,
                is_held: false,
                outward: free,
                inward: free,
                left: Degrees::default(),
            };
            stages.push(Stage {
                hub: Some(GOAL_SLOT),
                vertex: GOAL,
                spokes: vec![last],
                records: 1.0,
                ..Stage::default()
            });
        }
        let slots = boundary.ever_taken.count_ones() as usize;
        Ok(Self {
            stages,
            encoding: Encoding { slots, is_directed: !links.is_reversible },
            holds_goal,
            spacing: None,
            is_near_its_model: order.style == OrderStyle::Tangled && !links.is_bounded(),
            holders: boundary.holders,
            grade_words: links.network.grading.words(),
        })
    }
}
