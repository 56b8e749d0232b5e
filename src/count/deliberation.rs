//! Plans in rounds of doubling effort, and tries a search between them, until each has cost its
//! share of the best plan. Only steps decide what is tried: memory can stop a plan, but has no say
//! in choosing one.

use super::contender::{Contender, Finished};
use super::cost::{self, DAUNTING_STEPS, DOUBT, PATIENCE, if_affordable};
use super::explanation::{Engine, Forecast};
use super::links::Links;
use super::logbook::Logbook;
use super::method::Method;
use super::planner::Planner;
use super::split::Split;
use super::trace::Detail;
use crate::{Limit, Pacer, Progress, Result};

pub(super) struct Deliberation<'a> {
    links: &'a Links<'a>,
    detail: Option<Detail>,
    pacer: &'a Pacer,
    pub planner: Planner<'a>,
    contender: Contender<'a>,
    rounds: u32,
    /// The steps that have gone on planning, and on the search.
    planned: u64,
    searched: u64,
    /// Whether a daunting plan has been seen not to be hopeless.
    has_hope: bool,
}

impl<'a> Deliberation<'a> {
    /// `forecast` is that of a search.
    pub fn new(
        links: &'a Links,
        detail: Option<Detail>,
        forecast: Forecast,
        pacer: &'a Pacer,
    ) -> Result<Self> {
        let (planner, contender) =
            (Planner::new(links, detail, forecast, pacer)?, Contender::suited_to(links, detail));
        Ok(Self {
            links,
            detail,
            pacer,
            planner,
            contender,
            rounds: 0,
            planned: 0,
            searched: 0,
            has_hope: false,
        })
    }

    /// Goes on for as long as that is worth it, or until something that is tried finishes. It fails
    /// if the count is hopeless.
    pub fn go_on(&mut self) -> Result<Option<Finished>> {
        loop {
            let plans = self.rounds == 0
                || self.rounds < cost::MOST_ROUNDS && self.planner.is_worth_more(self.planned);
            if plans && let Some(finished) = self.plan()? {
                return Ok(Some(finished));
            }
            let (allowance, before) = (self.allowance(), self.pacer.spent());
            if allowance > 0
                && let Some(finished) =
                    self.contender.go_on(self.links, self.detail, allowance, self.pacer)?
            {
                return Ok(Some(finished));
            }
            // The search takes the end of the whole budget for the end of its own.
            self.pacer.spend(0)?;
            self.searched += (self.pacer.spent() - before).max(allowance.min(PATIENCE));
            self.pacer.report_if_due(|| Progress::Counting(None));
            let is_daunting =
                self.planner.forecast().steps > DAUNTING_STEPS && self.pacer.left().is_none();
            if is_daunting
                && (!plans || self.planned > PATIENCE)
                && !self.has_hope
                && let Some(finished) = self.look_for_hope()?
            {
                return Ok(Some(finished));
            } else if !plans && allowance == 0 {
                return if self.is_over_budget() { Err(Limit::Work.into()) } else { Ok(None) };
            }
        }
    }

    /// Frees the search's memory, if the plan may need it.
    pub fn make_room_for(&mut self, forecast: Forecast) {
        if forecast
            .bytes
            .is_none_or(|bytes| bytes * cost::MEMORY_DOUBT > self.pacer.memory_left() as f64)
        {
            self.contender = Contender::None;
        }
    }

    fn plan(&mut self) -> Result<Option<Finished>> {
        let before = self.pacer.spent();
        let solutions = self.planner.improve(self.rounds)?;
        (self.rounds, self.planned) = (self.rounds + 1, self.planned + self.pacer.spent() - before);
        Ok(solutions.map(|solutions| (Engine::Frontier, (solutions, Logbook::Nothing))))
    }

    /// The steps that the search is given next.
    fn allowance(&self) -> u64 {
        let forecast = self.planner.forecast();
        let has_no_plan =
            forecast.steps > DAUNTING_STEPS && forecast.bytes.is_none() || self.is_over_budget();
        let worth = ((self.planner.rough_steps() * self.contender.share()) as u64)
            .min(self.contender.most_steps());
        let left = worth.saturating_sub(self.searched);
        match self.contender.is_for_short_paths() {
            true if has_no_plan => u64::MAX,
            true if left > self.searched / 4 => {
                left.min(self.searched.max(cost::SEARCH_TIMES * self.planned).max(1))
            }
            // This one begins afresh each time, so it only keeps up with the planning.
            false if left > 0 && self.searched <= self.planned / 2 => self.planned - self.searched,
            _ => 0,
        }
    }

    /// Whether the best plan is far beyond the budget, if there is one.
    fn is_over_budget(&self) -> bool {
        self.pacer.left().is_some_and(|left| self.planner.forecast().steps > DOUBT * left as f64)
    }

    /// Fails if a daunting count is hopeless, unless a last try finishes it.
    fn look_for_hope(&mut self) -> Result<Option<Finished>> {
        let (method, forecast) = self.planner.best(PATIENCE)?;
        let Self { links, detail, pacer, .. } = *self;
        self.has_hope = true;
        // Only the frontier's forecasts come from real records. The others can be far too high.
        if forecast.bytes.is_none()
            && let Some(counted) = if_affordable(method.run(
                links,
                detail,
                &mut |_, _| Ok(()),
                &pacer.allowing(PATIENCE),
            ))?
        {
            return Ok(Some((forecast.engine, counted)));
        }
        let verdict = match (&method, forecast.bytes) {
            (_, Some(bytes)) if bytes < DOUBT * pacer.memory_left() as f64 => Ok(()),
            (Method::Frontier(order), _) if detail.is_none() => {
                Split::new(links, std::slice::from_ref(order), pacer)?
                    .check(cost::GAIN_BY_PLANNING, pacer)
            }
            (_, Some(bytes)) => Err(Limit::MemoryForecast(bytes).into()),
            _ if forecast.steps > cost::HOPELESS_STEPS => Err(Limit::TimeForecast.into()),
            _ => Ok(()),
        };
        match verdict {
            Err(refusal) if self.contender.is_for_short_paths() => {
                self.contender.go_on(links, detail, u64::MAX, pacer)?.ok_or(refusal).map(Some)
            }
            verdict => verdict.map(|()| None),
        }
    }
}
