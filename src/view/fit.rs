//! Chooses the view, layout and direction that suit a graph, from its shape alone.

use super::look::Look;
use super::map::{MOST_LINES_ROUTED, Map};
use super::overview::MOST_STEPS;
use super::picture::{MOST_LABELLED, MOST_SURVEYED, Picture};
use super::plane::Plane;
use super::selection::Selection;
use super::{Color, Direction, Labels, Layout, PictureOptions, View};
use crate::analysis::Analysis;
use crate::{Limits, Pacer, Result};

/// The longest side that is aimed for, in points.
const LONGEST_SIDE: usize = 2900;
/// Past these, `dot` takes more than a few seconds and draws a hairball.
const MOST_LINES_IN_RANKS: usize = 1000;
const MOST_RANKS_CROSSED: usize = 1200;
/// Past this many states, Graphviz takes more than a few seconds even to draw a map.
const MOST_MAPPED: usize = 60_000;
/// A map is about as many moves wide as the graph is deep. With more moves than this for each square
/// move, it is a blot.
const MOST_INK: usize = 40;
const MOST_MOVES_TOLD: usize = 1024;
/// A longer overview is a thin strip when it runs across.
const MOST_STEPS_ACROSS: usize = 22;

impl PictureOptions {
    /// These options, with what they leave open chosen so that the picture is legible and quick
    /// for Graphviz to lay out. A graph too large to draw becomes an overview, unless the view,
    /// layout or labels are set. A storyboard is cut short after about a thousand moves.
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
        if self.is_storyboard() {
            let moves =
                Selection::new(analysis, self, pacer)?.solution.map_or(0, |it| it.moves.len());
            let first_moves =
                self.first_moves.or((moves > MOST_MOVES_TOLD).then_some(MOST_MOVES_TOLD));
            return Ok(Self { first_moves, ..self.clone() });
        }
        if self.forbidden && self.first_moves.is_none() && self.labels.is_none() {
            return self.fitted_with_rules(analysis, pacer);
        }
        if let Some(fitted) = self.first_that_fits(Labels::None, analysis, pacer)? {
            return Ok(fitted);
        }
        let selection = Selection::new(analysis, self, pacer)?;
        let insists =
            self.view.is_some() || self.layout.is_some() || self.labels.is_some() || self.forbidden;
        let wants_colour = self.color.is_some_and(|color| color != Color::Status);
        if !(insists
            || selection.state_count() <= MOST_MAPPED && (wants_colour || suits_map(&selection)))
        {
            return Self { view: Some(View::Overview), ..self.clone() }.fitted(analysis, pacer);
        }
        let suits_ranks = Picture::new(analysis, self, pacer)?
            .survey
            .is_some_and(|it| it.lines <= MOST_LINES_IN_RANKS);
        let layout =
            self.layout.unwrap_or(if suits_ranks { Layout::Dot } else { Layout::Structure });
        let is_large_map = layout.is_map() && selection.state_count() > MOST_LABELLED;
        let labels = self.labels.or(is_large_map.then_some(Labels::Solution));
        Ok(Self { layout: Some(layout), labels, ..self.clone() }.coloured(&selection))
    }

    /// A map of dots shows depth, which it has no ruler for, unless some states are lost or open.
    fn coloured(self, selection: &Selection) -> Self {
        let is_map_of_dots =
            self.layout == Some(Layout::Structure) && self.labels.is_some_and(Labels::has_dots);
        let status_tells =
            selection.looks().any(|look| matches!(look, Look::Open | Look::Dead | Look::Stuck));
        let color = self.color.or((is_map_of_dots && !status_tells).then_some(Color::Depth));
        Self { color, ..self }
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
        // Where lines are many, their names cannot be told apart.
        let is_busy = usual
            .survey
            .as_ref()
            .is_some_and(|it| it.lines > 24 && 2 * it.lines > 3 * usual.node_count());
        let most = self.labels.unwrap_or(
            usual
                .labels
                .clamp(if is_busy { Labels::States } else { Labels::All }, Labels::Solution),
        );
        let layouts =
            self.layout.map_or_else(|| layouts(&usual, pacer), |layout| Ok(vec![layout]))?;
        let fewest = self.labels.unwrap_or(fewest);
        for labels in [Labels::All, Labels::States, Labels::Solution, Labels::None] {
            if labels < most || labels > fewest {
                continue;
            }
            for &layout in &layouts {
                // Among springs, boxes would cover the dots beside them.
                let suits_solution = (layout == Layout::Dot || layout.is_map())
                    && usual.selection.last_bold().is_some();
                if labels == Labels::Solution && self.labels.is_none() && !suits_solution {
                    break;
                }
                let options = Self { labels: Some(labels), layout: Some(layout), ..self.clone() };
                let (options, side) = options.turned(analysis, pacer)?;
                // Dots alone would be far smaller, which is worth more than a few boxes, and
                // Graphviz packs large boxes into ranks more tightly.
                let longest = match (labels, layout) {
                    (Labels::Solution, _) if self.labels.is_none() => LONGEST_SIDE * 2 / 3,
                    (_, Layout::Ranks) if self.layout.is_none() => LONGEST_SIDE * 4 / 5,
                    _ => LONGEST_SIDE,
                };
                if side <= longest {
                    return Ok(Some(options.coloured(&usual.selection)));
                }
            }
        }
        Ok(None)
    }

    /// These options with a direction, and about how long that makes the picture's longer side.
    fn turned(self, analysis: &Analysis, pacer: &Pacer) -> Result<(Self, usize)> {
        let longer_side = |options: &Self| -> Result<usize> {
            let picture = Picture::new(analysis, options, pacer)?;
            if !picture.layout.is_map() {
                return Ok(picture.longer_side());
            }
            // A map of dots is scaled to fit.
            let map = if picture.labels.has_dots() { None } else { Map::new(&picture, pacer)? };
            Ok(map.map_or(0, |map| map.size[0].max(map.size[1]) as usize + picture.box_size().0))
        };
        if matches!(self.layout, Some(Layout::Structure | Layout::Grid)) {
            return longer_side(&self).map(|side| (self, side));
        }
        let facing = |direction: Direction| -> Result<(Self, usize)> {
            let options = Self { direction: self.direction.or(Some(direction)), ..self.clone() };
            let side = longer_side(&options)?;
            Ok((options, side))
        };
        let (down, across) = (facing(Direction::Down)?, facing(Direction::Across)?);
        let eighths = if self.layout == Some(Layout::Ranks) { 8 } else { 6 };
        let is_much_shorter = across.1 * 8 < down.1 * eighths || down.1 > LONGEST_SIDE;
        Ok(if is_much_shorter || !self.layout.is_some_and(Layout::is_by_depth) {
            across
        } else {
            down
        })
    }
}

/// The layouts that could show the picture's structure, the best first.
fn layouts(picture: &Picture, pacer: &Pacer) -> Result<Vec<Layout>> {
    let Some(survey) = &picture.survey else { return Ok(Vec::new()) };
    let (selection, states) = (&picture.selection, picture.node_count());
    // A graph that lies flat has few lines, and no depth much wider than its square root.
    let lies_flat = 2 * survey.lines <= 5 * states && picture.widest_rank().pow(2) <= 12 * states;
    let suits_map = if states <= MOST_LABELLED { lies_flat } else { suits_map(selection) };
    let suits_ranks =
        survey.lines <= MOST_LINES_IN_RANKS && survey.ranks_crossed <= MOST_RANKS_CROSSED;
    // Ranks hide the lines within them, and with those the graph's triangles. Past the size at which
    // states are named they are also a tangle, unless the moves run one way and not far.
    let is_level = survey.one_way == 0 && survey.triangles * 5 > states;
    let is_long = selection.layer_count() > MOST_STEPS;
    let prefers_map =
        is_level || states > MOST_LABELLED && (2 * survey.one_way < survey.lines || is_long);
    // Moves that leap back across many ranks may be short and straight in a table.
    let leaps =
        survey.ranks_crossed > states && states <= MOST_LABELLED && picture.traps.is_empty();
    let plane = if leaps { Plane::of(selection, None, pacer)? } else { None };
    let suits_grid = plane.is_some_and(|plane| plane.size[0] * plane.size[1] <= 4 * states);
    // Graphviz crowds broad ranks to one side of the solution, which hides their symmetry.
    let is_broad = survey.only_deeper() && picture.widest_rank() >= 4 && picture.traps.is_empty();
    // It also makes better room for long names.
    let is_small = states <= MOST_LABELLED && survey.lines <= MOST_LINES_ROUTED;
    let suits_centring =
        is_broad && is_small && picture.largest_move_label().0 <= picture.stage.size.0;
    let choices = [
        (suits_grid, Layout::Grid),
        (suits_map && prefers_map, Layout::Structure),
        (suits_centring, Layout::Ranks),
        (suits_ranks, Layout::Dot),
        (suits_map && !prefers_map, if is_broad { Layout::Ranks } else { Layout::Structure }),
    ];
    Ok(choices.into_iter().filter_map(|(suits, layout)| suits.then_some(layout)).collect())
}

fn suits_map(selection: &Selection) -> bool {
    let moves: usize = selection.states().map(|state| selection.moves_from(state).count()).sum();
    moves <= MOST_INK * selection.layer_count().pow(2)
}
