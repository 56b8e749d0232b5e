//! Every meaning that colour can have in a page.

use indexmap::IndexSet;
use serde::Serialize;

use super::excerpt::Excerpt;
use crate::limits::SECOND;
use crate::view::{Color, Colouring, Look, NO_VALUE, Selection, shade};
use crate::{Error, Pacer, Result};

/// The steps of a scale, and of the width of a line.
const SHADES: usize = 48;
const WIDTHS: usize = 16;
/// The steps allowed for counting all solutions, when that colour is asked for and when it is not.
const STEPS_IF_ASKED: u64 = 20 * SECOND;
const STEPS_UNASKED: u64 = SECOND / 5;
/// Unless they are asked for, a graph with more moves has no shares, which take a count a move.
const MOST_MOVES_SHARED: usize = 5_000_000;
/// In a larger graph, status is a field of grey.
const MOST_BY_STATUS: usize = 200;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Inks {
    looks: Vec<Swatch>,
    shades: Vec<[u8; 3]>,
    no_value: [u8; 3],
    scales: Vec<Ramp>,
    /// The scales that the page lacks, and why.
    absent: Vec<(Color, &'static str)>,
    first: Color,
}

#[derive(Serialize)]
struct Swatch {
    meaning: String,
    fill: &'static str,
    pen: &'static str,
    outline: &'static str,
    shape: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Ramp {
    key: Color,
    title: &'static str,
    caveat: Option<&'static str>,
    no_value: Option<&'static str>,
    ticks: Vec<(f32, String)>,
    /// For each slot its shade, or -1.
    levels: Vec<i8>,
    /// Only shares have the rest: for each move its width, and for each slot one of the phrases.
    widths: Vec<u8>,
    words: Vec<usize>,
    phrases: Vec<String>,
}

impl Inks {
    pub fn new(
        selection: &Selection,
        excerpt: &Excerpt,
        asked: Option<Color>,
        pacer: &Pacer,
    ) -> Result<Self> {
        let (graph, mut scales, mut absent) = (selection.graph, Vec::new(), Vec::new());
        for color in [Color::Depth, Color::ToGoal, Color::Solutions] {
            let is_asked = asked == Some(color);
            let why_not = match color {
                _ if is_asked || color == Color::Depth => None,
                _ if graph.goals().is_none() => Some("no goal is set"),
                Color::Solutions if graph.is_folded() => Some("not when folded"),
                Color::Solutions if graph.move_count() > MOST_MOVES_SHARED => Some("too large"),
                _ => None,
            };
            if let Some(why) = why_not {
                absent.push((color, why));
                continue;
            }
            let steps = if is_asked { STEPS_IF_ASKED } else { STEPS_UNASKED };
            match Colouring::new(selection, color, steps, pacer) {
                Err(Error::Input(_)) if !is_asked => absent.push((color, "not known")),
                colouring => {
                    scales.extend(colouring?.map(|it| Ramp::new(color, &it, excerpt, pacer)));
                }
            }
        }
        let swatch = |look: Look| {
            let style = look.style();
            let meaning = match look {
                Look::Bold => format!("a {} solution", selection.merit()),
                Look::Shortest if selection.is_by_cost => "on a shortest".into(),
                _ => style.meaning.into(),
            };
            let (fill, pen, outline, shape) = (style.fill, style.pen, style.outline, style.dot.0);
            Swatch { meaning, fill, pen, outline, shape }
        };
        Ok(Self {
            looks: Look::ALL.map(swatch).into(),
            shades: (0..SHADES).map(|level| shade(level as f32 / (SHADES - 1) as f32)).collect(),
            no_value: NO_VALUE,
            scales: scales.into_iter().collect::<Result<_>>()?,
            absent,
            first: asked.unwrap_or_else(|| most_telling(selection)),
        })
    }
}

fn most_telling(selection: &Selection) -> Color {
    let states = selection.state_count();
    let has_a_way = selection.states().filter(|&it| selection.analysis.to_goal(it).is_some());
    match has_a_way.count() {
        _ if selection.graph.goals().is_none() => Color::Depth,
        _ if states <= MOST_BY_STATUS => Color::Status,
        count if 20 * count > states => Color::ToGoal,
        _ => Color::Depth,
    }
}

impl Ramp {
    fn new(key: Color, colouring: &Colouring, excerpt: &Excerpt, pacer: &Pacer) -> Result<Self> {
        let step = |share: f32, steps: usize| (share * (steps - 1) as f32).round();
        let level = |&state| colouring.level(state).map_or(-1, |it| step(it, SHADES) as i8);
        let shares = excerpt.moves.items.iter().map_while(|&(edge, _)| colouring.share(edge));
        let (mut phrases, mut words) = (IndexSet::new(), Vec::new());
        if key == Color::Solutions {
            for &state in &excerpt.states {
                pacer.tick(64)?;
                words.push(phrases.insert_full(colouring.words(state)).0);
            }
        }
        Ok(Self {
            key,
            title: colouring.title,
            caveat: colouring.caveat,
            no_value: colouring.no_value,
            ticks: colouring.ticks.clone(),
            levels: excerpt.states.iter().map(level).collect(),
            widths: shares.map(|share| (share * (WIDTHS - 1) as f32).ceil() as u8).collect(),
            words,
            phrases: phrases.into_iter().collect(),
        })
    }
}
