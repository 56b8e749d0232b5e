//! What stands above a picture.

use super::colouring::Colouring;
use super::lettering::roughly;
use super::look::Look;
use super::map::Map;
use super::picture::Picture;
use crate::analysis::Analysis;
use crate::graph::About;
use crate::text::{counted, grouped, states_in_words};

pub(crate) struct Heading<'a> {
    pub title: &'a str,
    /// The description and the parameters, of which either may be empty.
    pub subtitles: [String; 2],
    pub figures: String,
    /// Each kind of state that is drawn, what it means, and whether it is a box.
    pub legend: Vec<(Look, &'static str, bool)>,
    pub colouring: Option<&'a Colouring<'a>>,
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
        Self {
            title: &about.name,
            subtitles,
            figures,
            legend: Vec::new(),
            colouring: None,
            key,
            left_out,
            scale,
        }
    }

    pub fn of(picture: &Picture<'a>, map: Option<&Map>) -> Self {
        let selection = &picture.selection;
        // Beside boxes, whose text is of the usual size, the heading grows less.
        let most = if picture.labels.has_dots() { 2.5 } else { 1.5 };
        let by_size = |map: &Map| (map.size[0].max(map.size[1]) / 1000.0).clamp(1.0, most);
        let scale = map.map_or_else(|| picture.heading_scale(), by_size);
        let meaning = |look: Look| match look {
            Look::Bold if selection.is_by_cost => "a cheapest solution",
            Look::Shortest if selection.is_by_cost => "on a shortest",
            _ => look.style().meaning,
        };
        let legend = picture.legend().map(|(look, is_box)| (look, meaning(look), is_box)).collect();
        Self { legend, ..Self::new(selection.analysis, picture.key(), picture.left_out(), scale) }
    }

    pub fn coloured(mut self, colouring: Option<&'a Colouring<'a>>) -> Self {
        self.left_out.extend(colouring.and_then(|it| it.caveat).map(String::from));
        Self { colouring, ..self }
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
