//! The top of a DOT file: the font, and the title, counts and legend above the picture.

use std::fmt::{Display, Write};

use serde_json::Value;

use super::DotOptions;
use super::escape::{html_lines, push_label, wrapped};
use super::look::{FAINT_TEXT, GREY};
use crate::analysis::Analysis;
use crate::text::{counted, grouped};

const DEFAULT_FONT: &str = "Helvetica,Arial,sans-serif";
const COLUMNS: usize = 96;
/// A larger picture is scaled down, which keeps it within what PNG and PDF readers take.
const MOST_INCHES: usize = 60;

/// What stands above a picture, besides the puzzle's own name and figures.
pub(super) struct Heading<'a> {
    /// The legend's entries, in HTML.
    pub legend: Vec<String>,
    pub key: Vec<String>,
    pub left_out: &'a [String],
    /// How many times larger than usual the text is, so that it is legible over a large picture.
    pub scale: f32,
}

impl Heading<'_> {
    /// The file up to the first node, bar the attributes that depend on the layout.
    pub fn opening(&self, analysis: &Analysis, options: &DotOptions) -> Vec<u8> {
        let mut font = Vec::new();
        push_label(&mut font, options.font.as_deref().unwrap_or(DEFAULT_FONT));
        let font = String::from_utf8_lossy(&font);
        format!(
            r##"digraph states {{
graph [fontname="{font}", fontsize={:.0}, pad=0.25, size={MOST_INCHES}, outputorder=edgesfirst, tooltip=" "];
graph [labelloc=t, label=<{}>];
node [fontname="{font}", fontsize=14, shape=box, width=0.3, height=0.3, margin="0.08,0.04"];
edge [fontname="{font}", fontsize=13, color="{GREY}", fontcolor="#444444", arrowsize=0.8];
"##,
            13.0 * self.scale,
            self.table(analysis)
        )
        .into_bytes()
    }

    fn table(&self, analysis: &Analysis) -> String {
        let about = analysis.graph().about();
        let paragraph = |text: &str| html_lines(&wrapped(text, COLUMNS));
        let faint = |html: String| format!(r#"<FONT COLOR="{FAINT_TEXT}">{html}</FONT>"#);
        let mut rows = Vec::new();
        if !about.name.is_empty() {
            let title = html_lines(&wrapped(&about.name, COLUMNS * 5 / 8));
            rows.push(format!(
                r#"<FONT POINT-SIZE="{:.0}"><B>{title}</B></FONT>"#,
                22.0 * self.scale
            ));
        }
        for text in [&about.description, &settings(&about.params)] {
            if !text.is_empty() {
                rows.push(faint(paragraph(text)));
            }
        }
        rows.push(paragraph(&figures(analysis)));
        if !self.legend.is_empty() {
            rows.push(format!(
                r#"<TABLE BORDER="0" CELLSPACING="4" CELLPADDING="0"><TR><TD>{}</TD></TR></TABLE>"#,
                self.legend.join("</TD><TD>")
            ));
        }
        rows.extend(filled(&self.key).iter().map(|text| faint(paragraph(text))));
        rows.extend(self.left_out.iter().map(|text| format!("<I>{}</I>", paragraph(text))));

        let mut table = String::from(r#"<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="2">"#);
        for row in rows {
            let _ = write!(table, "\n<TR><TD>{row}</TD></TR>");
        }
        table + "\n<TR><TD HEIGHT=\"8\"></TD></TR></TABLE>"
    }
}

/// Joins sentences into as few lines as hold them whole.
fn filled(sentences: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for sentence in sentences {
        match lines.last_mut() {
            Some(line) if line.len() + sentence.len() < COLUMNS => *line += &format!(" {sentence}"),
            _ => lines.push(sentence.clone()),
        }
    }
    lines
}

/// The parameters that are short enough to be settings rather than tables.
fn settings(params: &serde_json::Map<String, Value>) -> String {
    const MOST_SHOWN: usize = 6;
    const LONGEST_VALUE: usize = 24;
    let is_short = |value: &Value| value.as_array().is_none_or(|list| list.len() < LONGEST_VALUE);
    let values = params.iter().filter(|(_, value)| is_short(value));
    let shown: Vec<_> = values
        .map(|(name, value)| (name, value.to_string()))
        .filter(|(_, value)| value.len() <= LONGEST_VALUE)
        .map(|(name, value)| format!("{name} = {}", value.replace(',', ", ")))
        .take(MOST_SHOWN)
        .collect();
    shown.join(", ")
}

fn figures(analysis: &Analysis) -> String {
    let (graph, summary) = (analysis.graph(), analysis.summary());
    let (states, moves) =
        (counted(graph.state_count(), "state"), counted(graph.move_count(), "move"));
    let answer = match (summary.shortest_length, &summary.shortest_solutions) {
        (Some(length), Some(solutions)) => {
            format!("{} of {}", roughly(solutions, "shortest solution"), counted(length, "move"))
        }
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

/// As [`counted`], but a very long number is rounded, as in `about 9.2e88 states`.
fn roughly(number: impl Display, noun: &str) -> String {
    const MOST_DIGITS: usize = 18;
    match number.to_string() {
        digits if digits.len() <= MOST_DIGITS => counted(digits, noun),
        digits => format!("about {}.{}e{} {noun}s", &digits[..1], &digits[1..3], digits.len() - 1),
    }
}
