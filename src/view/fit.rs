//! Chooses the view, layout and direction that suit a graph, from its shape alone.

use super::overview::MOST_STEPS;
use super::picture::{MOST_LABELLED, MOST_SURVEYED, Picture};
use super::selection::Selection;
use super::{Direction, Labels, Layout, PictureOptions, View};
use crate::analysis::Analysis;
use crate::{Limits, Pacer, Result};

/// The longest side that is aimed for, in points.
const LONGEST_SIDE: usize = 2900;
/// Past these, `dot` takes more than a few seconds and draws a hairball.
const MOST_LINES_IN_RANKS: usize = 1000;
const MOST_RANKS_CROSSED: usize = 1200;
/// Past this many states, `neato` takes more than a few seconds.
const MOST_FOR_NEATO: usize = 1000;
/// A longer overview is a thin strip when it runs across.
const MOST_STEPS_ACROSS: usize = 22;

impl PictureOptions {
    /// These options, with what they leave open chosen so that the picture is legible and quick
    /// for Graphviz to lay out. A graph too large to draw becomes an overview, unless the view,
    /// layout or labels are set.
    pub fn fitted(&self, analysis: &Analysis, limits: &Limits) -> Result<Self> {
        let pacer = &Pacer::new(limits);
        if self.plain {
            return Ok(self.clone());
        }
        if self.view == Some(View::Overview) {
            let depths = Selection::new(analysis, self, pacer)?.layer_count();
            let is_long = (MOST_STEPS_ACROSS + 1..=MOST_STEPS).contains(&depths);
            let direction = self.direction.or(is_long.then_some(Direction::Down));
            return Ok(Self { direction, ..self.clone() });
        }
        if self.forbidden && self.first_moves.is_none() && self.labels.is_none() {
            return self.fitted_with_rules(analysis, pacer);
        }
        if let Some(fitted) = self.first_that_fits(Labels::None, analysis, pacer)? {
            return Ok(fitted);
        }
        let insists = self.view.is_some() || self.layout.is_some() || self.labels.is_some();
        if !insists && !self.forbidden {
            return Self { view: Some(View::Overview), ..self.clone() }.fitted(analysis, pacer);
        }
        let picture = Picture::new(analysis, self, pacer)?;
        let suits_ranks = picture.survey.as_ref().is_some_and(|survey| {
            survey.lines <= MOST_LINES_IN_RANKS * if survey.only_deeper() { 3 } else { 1 }
        });
        let layout = if suits_ranks { Layout::Dot } else { Layout::Sfdp };
        Ok(Self { layout: self.layout.or(Some(layout)), ..self.clone() })
    }

    /// Forbidden states are there for their rules, so fewer moves are better than dots.
    fn fitted_with_rules(&self, analysis: &Analysis, pacer: &Pacer) -> Result<Self> {
        let selection = Selection::new(analysis, self, pacer)?;
        let too_many = selection.states().nth(MOST_LABELLED);
        let most_moves =
            too_many.map_or(selection.layer_count(), |state| selection.graph.depth(state));
        for moves in (1..=most_moves).rev() {
            let cut = Self { first_moves: Some(moves), ..self.clone() };
            if let Some(fitted) = cut.first_that_fits(Labels::States, analysis, pacer)? {
                return Ok(fitted);
            }
        }
        Self { first_moves: Some(1), ..self.clone() }.fitted(analysis, pacer)
    }

    /// The most detailed picture of single states that fits, with no fewer labels than `fewest`.
    fn first_that_fits(
        &self,
        fewest: Labels,
        analysis: &Analysis,
        pacer: &Pacer,
    ) -> Result<Option<Self>> {
        if Selection::new(analysis, self, pacer)?.state_count() > MOST_SURVEYED {
            return Ok(None);
        }
        let usual = Picture::new(analysis, self, pacer)?;
        let most = self.labels.unwrap_or(usual.labels.min(Labels::Solution));
        let fewest = self.labels.unwrap_or(fewest);
        for labels in [Labels::All, Labels::States, Labels::Solution, Labels::None] {
            if labels < most || labels > fewest {
                continue;
            }
            for layout in self.layout.map_or_else(|| layouts(&usual), |layout| vec![layout]) {
                // Among springs, boxes would cover the dots beside them.
                let suits_solution = layout == Layout::Dot && usual.selection.last_bold().is_some();
                if labels == Labels::Solution && self.labels.is_none() && !suits_solution {
                    break;
                }
                let options = Self { labels: Some(labels), layout: Some(layout), ..self.clone() };
                let (options, side) = options.turned(analysis, pacer)?;
                // Dots alone would be far smaller, which is worth more than a few boxes.
                let is_optional = labels == Labels::Solution && self.labels.is_none();
                if side <= if is_optional { LONGEST_SIDE * 2 / 3 } else { LONGEST_SIDE } {
                    return Ok(Some(options));
                }
            }
        }
        Ok(None)
    }

    /// These options with a direction, and about how long that makes the picture's longer side.
    fn turned(self, analysis: &Analysis, pacer: &Pacer) -> Result<(Self, usize)> {
        let facing = |direction: Direction| -> Result<(Self, usize)> {
            let options = Self { direction: self.direction.or(Some(direction)), ..self.clone() };
            let side = Picture::new(analysis, &options, pacer)?.longer_side();
            Ok((options, side))
        };
        let (down, across) = (facing(Direction::Down)?, facing(Direction::Across)?);
        let is_much_shorter = across.1 * 4 < down.1 * 3 || down.1 > LONGEST_SIDE;
        Ok(if is_much_shorter || self.layout != Some(Layout::Dot) { across } else { down })
    }
}

/// The layouts that could show the picture's structure, the best first.
fn layouts(picture: &Picture) -> Vec<Layout> {
    let Some(survey) = &picture.survey else { return Vec::new() };
    let states = picture.node_count();
    let springs = if states <= MOST_FOR_NEATO { Layout::Neato } else { Layout::Sfdp };
    // A graph that lies flat has few lines, and no depth much wider than its square root.
    let lies_flat = 2 * survey.lines <= 5 * states && picture.widest_rank().pow(2) <= 12 * states;
    // Ranks hide the lines within them, and with those the graph's triangles.
    let is_level = survey.one_way == 0 && survey.triangles * 5 > states;
    let suits_ranks =
        survey.lines <= MOST_LINES_IN_RANKS && survey.ranks_crossed <= MOST_RANKS_CROSSED;
    match (lies_flat, suits_ranks) {
        (true, true) if is_level => vec![springs, Layout::Dot],
        (true, true) => vec![Layout::Dot, springs],
        (true, false) => vec![springs],
        (false, true) => vec![Layout::Dot],
        (false, false) => Vec::new(),
    }
}
