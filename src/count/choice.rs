//! Counts a network by the engine of least forecast cost, whole or in parts.

use super::contender::Finished;
use super::cost;
use super::deliberation::Deliberation;
use super::explanation::{Engine, Forecast, Piece};
use super::frontier::{Expedition, Order, OrderStyle};
use super::links::Links;
use super::logbook::{Logbook, Logged};
use super::method::Method;
use super::network::Network;
use super::split::{self, Depths, Journal, Split};
use super::trace::Detail;
use crate::{Error, Limit, Pacer, Result};

pub(super) fn count(
    network: &Network,
    detail: Option<Detail>,
    piece: &mut Piece,
    pacer: &Pacer,
) -> Logged {
    let links = &Links::of(network, pacer)?;
    let engine = if links.is_near_shortest() { Engine::Trails } else { Engine::OpenSets };
    let steps = cost::most_search_steps(network.vertex_count(), network.arc_count());
    piece.forecast = Forecast { engine, steps, bytes: None };
    let (engine, counted) = match steps < cost::TRIFLING_STEPS {
        true => (engine, Method::Search.run(links, detail, &mut |_, _| Ok(()), pacer)?),
        false => Dispatch { links, detail, piece, pacer, began: pacer.spent() }.count()?,
    };
    piece.engine = Some(engine);
    Ok(counted)
}

struct Dispatch<'a> {
    links: &'a Links<'a>,
    detail: Option<Detail>,
    piece: &'a mut Piece,
    pacer: &'a Pacer,
    began: u64,
}

impl Dispatch<'_> {
    fn count(mut self) -> Result<Finished> {
        let Self { links, detail, pacer, .. } = self;
        // A budget stops a count long before its parts would be of use.
        let can_split = detail.is_none() && pacer.left().is_none();
        let journal = if can_split { Journal::open(links.network, pacer)? } else { None };
        if let Some(split) = journal.as_ref().and_then(Journal::split) {
            return self.in_parts(&split, split.depths(pacer)?, journal);
        }
        let mut deliberation = Deliberation::new(links, detail, self.piece.forecast, pacer)?;
        loop {
            let finished = deliberation.go_on();
            (self.piece.forecast, self.piece.planning_steps) =
                (deliberation.planner.forecast(), pacer.spent() - self.began);
            if let Some(finished) = finished? {
                return Ok(finished);
            }
            if can_split && let Some(orders) = deliberation.planner.halves()? {
                drop(deliberation);
                self.piece.planning_steps = pacer.spent() - self.began;
                let split = Split::new(links, &orders, pacer)?;
                return self.in_parts(&split, split.depths(pacer)?, journal);
            }
            let method;
            (method, self.piece.forecast) = deliberation
                .planner
                .best(pacer.left().map_or(cost::MOST_PLANNING, |left| left / 16))?;
            self.piece.planning_steps = pacer.spent() - self.began;
            deliberation.make_room_for(self.piece.forecast);
            let (order, room) = (method.order().filter(|_| can_split), pacer.memory_left() as f64);
            if let Some(order) = order
                && let Some((split, depths)) = self.split_at_once(order, room)?
            {
                drop(deliberation);
                return self.in_parts(&split, depths, journal);
            }
            match (self.whole(&method, &mut deliberation), order) {
                (Ok(None), _) => {}
                (Ok(Some(finished)), _) => return Ok(finished),
                (Err(error), Some(order)) if error.is_out_of_memory() => {
                    drop(deliberation);
                    let (split, depths) = self.split_after(error, order, room)?;
                    return self.in_parts(&split, depths, journal);
                }
                (Err(error), _) => return Err(error),
            }
        }
    }

    /// Forecasts are rough, so a count that is overdue is deliberated on further as it runs. It is
    /// given up, as `None`, if that finds a far better order.
    fn whole(
        &mut self,
        method: &Method,
        deliberation: &mut Deliberation,
    ) -> Result<Option<Finished>> {
        let Self { links, detail, pacer, piece, .. } = self;
        let (mut began, mut instead) = (pacer.spent(), None);
        piece.levels.clear();
        piece.is_tangled = method.order().is_some_and(|order| order.style == OrderStyle::Tangled);
        let mut oversee = |level, share_done: f64| {
            piece.levels.extend(level);
            let (before, steps) = (pacer.spent(), (pacer.spent() - began) as f64);
            let Some(order) = method.order().filter(|_| share_done < cost::NEARLY_DONE) else {
                return Ok(());
            };
            if !deliberation.planner.is_overdue_after(steps) {
                return Ok(());
            }
            let finished = deliberation.go_on()?;
            if finished.is_some() || deliberation.planner.has_better_than(order)? {
                instead = Some(finished);
                return Err(Limit::Work.into());
            }
            began += pacer.spent() - before;
            piece.planning_steps += pacer.spent() - before;
            Ok(())
        };
        let counted = method.run(links, *detail, &mut oversee, pacer);
        instead.map_or_else(|| counted.map(|it| Some((piece.forecast.engine, it))), Ok)
    }

    /// The parts to count in without trying the whole: if they are wanted and cost little more, or
    /// if the whole is sure not to fit in `room`. They are wanted too if it might not.
    fn split_at_once(&self, order: &Order, room: f64) -> Result<Option<(Split, Depths)>> {
        let (Forecast { steps, bytes, .. }, pacer) = (self.piece.forecast, self.pacer);
        let bytes = bytes.unwrap_or_default();
        if steps < cost::WORTH_A_RACE
            || order.profile.is_empty()
            || bytes * cost::MEMORY_DOUBT < room && !pacer.wants_parts()
        {
            return Ok(None);
        }
        let split = Split::new(self.links, std::slice::from_ref(order), pacer)?;
        Ok(match split.depths(pacer) {
            Ok(depths)
                if depths != [0]
                    && split.prospect(&depths).steps < cost::HANDY_OVERHEAD * steps =>
            {
                Some((split, depths))
            }
            depths if bytes > cost::MEMORY_DOUBT * room => Some((split, depths?)),
            _ => None,
        })
    }

    /// The parts of a count that has failed to fit in `room`, or else that `error`.
    fn split_after(&self, error: Error, order: &Order, room: f64) -> Result<(Split, Depths)> {
        let Self { links, pacer, .. } = *self;
        let (expedition, effort) = (
            Expedition { links, order, detail: None },
            (pacer.spent() - self.began) as f64 * cost::RACE_SHARE,
        );
        let split = || {
            let mut order = order.clone();
            order.profile =
                expedition.probe(effort, false, &mut fastrand::Rng::with_seed(0), pacer)?.0;
            order.profile.raise_bytes_past(room);
            let split = Split::new(links, &[order], pacer)?;
            split.depths(pacer).map(|depths| (split, depths))
        };
        match split() {
            Err(why)
                if matches!(why.limit(), Some(Limit::Memory(..) | Limit::MemoryForecast(_))) =>
            {
                Err(error)
            }
            split => split,
        }
    }

    fn in_parts(self, split: &Split, depths: Depths, journal: Option<Journal>) -> Result<Finished> {
        let prospect = split.prospect(&depths);
        self.piece.forecast = Forecast {
            engine: Engine::Frontier,
            steps: prospect.steps,
            bytes: Some(prospect.bytes),
        };
        let (solutions, parts) = split::count(self.links, (split, &depths), journal, self.pacer)?;
        self.piece.parts = Some(parts);
        Ok((Engine::Frontier, (solutions, Logbook::Nothing)))
    }
}
