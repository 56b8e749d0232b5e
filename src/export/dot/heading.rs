//! The top of a DOT file: the font, and the title, counts and legend above the picture.

use std::fmt::Write;

use super::escape::{html_lines, push_label};
use crate::view::{FAINT_TEXT, GREY, Heading, Look, PictureOptions, wrapped};

const DEFAULT_FONT: &str = "Helvetica,Arial,sans-serif";
const COLUMNS: usize = 96;
/// A larger picture is scaled down, which keeps it within what PNG and PDF readers take.
const MOST_INCHES: usize = 60;

impl Heading<'_> {
    /// The file up to the first node, bar the attributes that depend on the layout.
    pub(super) fn opening(&self, options: &PictureOptions) -> Vec<u8> {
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
            self.table()
        )
        .into_bytes()
    }

    fn table(&self) -> String {
        let paragraph = |text: &str| html_lines(&wrapped(text, COLUMNS));
        let faint = |html: String| format!(r#"<FONT COLOR="{FAINT_TEXT}">{html}</FONT>"#);
        let mut rows = Vec::new();
        if !self.title.is_empty() {
            let title = html_lines(&wrapped(self.title, COLUMNS * 5 / 8));
            rows.push(format!(
                r#"<FONT POINT-SIZE="{:.0}"><B>{title}</B></FONT>"#,
                22.0 * self.scale
            ));
        }
        rows.extend(
            self.subtitles.iter().filter(|it| !it.is_empty()).map(|it| faint(paragraph(it))),
        );
        rows.push(paragraph(&self.figures));
        let entry = |&(look, meaning, is_box): &(Look, &str, bool)| match is_box {
            true => {
                look.box_in_legend(meaning, self.colouring.is_none() || look == Look::Forbidden)
            }
            false => look.dot_in_legend(meaning),
        };
        if !self.legend.is_empty() {
            // A table is stretched to the width of the heading, so a short one needs empty cells.
            let margin = "<TD></TD>".repeat(8_usize.saturating_sub(2 * self.legend.len()));
            rows.push(format!(
                r#"<TABLE BORDER="0" CELLSPACING="4" CELLPADDING="0"><TR>{margin}<TD>{}</TD>{margin}</TR></TABLE>"#,
                self.legend.iter().map(entry).collect::<Vec<_>>().join("</TD><TD>")
            ));
        }
        rows.extend(self.colouring.map(|colouring| colouring.legend(self.scale)));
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
