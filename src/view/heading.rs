//! What stands above a picture.

use super::lettering::roughly;
use super::look::Look;
use super::picture::Picture;
use crate::analysis::Analysis;
use crate::graph::About;
use crate::text::{counted, grouped, states_in_words};

pub(crate) struct Heading<'a> {
    pub title: &'a str,
    /// The description and the parameters, of which either may be empty.
    pub subtitles: [String; 2],
    pub figures: String,
    /// Each kind of state that is drawn, and whether as a box.
    pub legend: Vec<(Look, bool)>,
    /// Sentences that say how to read the picture, and what it does not show.
    pub key: Vec<String>,
    pub left_out: Vec<String>,
    /// How many times larger than usual the text is, so that it is legible over a large picture.
    pub scale: f32,
}

impl<'a> Heading<'a> {
    pub fn new(
        analysis: &Analysis<'a>,
        key: Vec<String>,
        left_out: Vec<String>,
        scale: f32,
    ) -> Self {
        let (about, figures) = (analysis.graph().about(), figures(analysis));
        let subtitles = [about.description.clone(), settings(about)];
        Self { title: &about.name, subtitles, figures, legend: Vec::new(), key, left_out, scale }
    }

    pub fn of(picture: &Picture<'a>) -> Self {
        let (analysis, scale) = (picture.selection.analysis, picture.heading_scale());
        let legend = picture.legend().collect();
        Self { legend, ..Self::new(analysis, picture.key(), picture.left_out(), scale) }
    }
}

/// The parameters that are short enough to be settings rather than tables.
fn settings(about: &About) -> String {
    const MOST_SHOWN: usize = 6;
    const LONGEST_VALUE: usize = 24;
    let short = about.settings().filter(|(_, value)| value.len() <= LONGEST_VALUE).take(MOST_SHOWN);
    let shown: Vec<_> =
        short.map(|(name, value)| format!("{name} = {}", value.replace(',', ", "))).collect();
    shown.join(", ")
}

fn figures(analysis: &Analysis) -> String {
    let (graph, summary) = (analysis.graph(), analysis.summary());
    let (states, moves) = (
        states_in_words(
            graph.state_count(),
            summary.size.unfolded_states.zip(summary.size.symmetries),
        ),
        counted(graph.move_count(), "move"),
    );
    let states = if graph.is_complete() { states } else { format!("Partial: {states}") };
    let answer = match (summary.shortest_length, &summary.shortest_solutions) {
        (Some(length), Some(solutions)) => {
            let ending = if *solutions == 1_u8.into() { "" } else { "s" };
            format!(
                "{} shortest solution{ending} of {}",
                roughly(solutions),
                counted(length, "move")
            )
        }
        _ if !analysis.knows_shortest() => "no solution so far".into(),
        _ if graph.goals().is_some() => "no solution".into(),
        _ => "no goal is set".into(),
    };
    let length = summary.shortest_length.map(|length| length as u128);
    match summary.cheapest_cost.as_ref().filter(|cost| cost.whole() != length) {
        Some(cost) => {
            format!("{states}, {moves}; {answer}; the cheapest solution costs {}.", grouped(cost))
        }
        None => format!("{states}, {moves}; {answer}."),
    }
}
