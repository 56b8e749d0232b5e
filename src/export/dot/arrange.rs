//! What Graphviz is told about spacing.

use super::attributes::PINNED;
use crate::view::{Labels, Layout, Look, Map, Picture, Survey};

/// Lengths are in points, but Graphviz wants most of them in inches.
const INCH: f32 = 72.0;

impl Picture<'_> {
    /// The attributes that place the states, as DOT statements.
    pub(super) fn arrangement(&self, map: Option<&Map>) -> String {
        let mut text = String::new();
        if self.labels.has_dots() {
            let (scale, line) =
                map.map_or((self.dot_scale(), 0.7), |it| (it.dot_scale, it.line_width));
            let (outline, arrow) =
                if map.is_some() { (line.min(1.0), 0.15 + 0.35 * scale) } else { (1.0, 0.4) };
            text += &format!(
                "node [label=\"\", fixedsize=true, style=filled, penwidth={outline:.2}, {}];\n\
                 edge [penwidth={line:.2}, arrowsize={arrow:.2}];\n",
                Look::Live.as_dot(scale)
            );
        }
        text + &match self.layout {
            Layout::Dot => self.ranks(),
            Layout::Structure | Layout::Ranks | Layout::Grid => PINNED.into(),
            Layout::Neato => self.springs(),
            Layout::Sfdp if self.labels == Labels::None => {
                // sfdp ignores lengths, so its result is stretched to size.
                let side = self.longer_side() as f32 / INCH;
                format!(
                    "graph [layout=sfdp, overlap=true, repulsiveforce=1.3];\n\
                     graph [ratio=expand, size={side:.0}];\n"
                )
            }
            Layout::Sfdp => "graph [layout=sfdp, overlap=scale, sep=\"+8\"];\n".into(),
        }
    }

    fn ranks(&self) -> String {
        let (beside, between) = self.gaps();
        let only_deeper = self.survey.as_ref().is_some_and(Survey::only_deeper);
        format!(
            "graph [rankdir={}, nodesep={:.2}, ranksep={:.2}{}];\n",
            if self.across { "LR" } else { "TB" },
            beside as f32 / INCH,
            between as f32 / INCH,
            if only_deeper && self.labels.has_dots() { ", splines=line, nslimit=4" } else { "" },
        )
    }

    fn springs(&self) -> String {
        // neato starts better from its own guess, but in 2.43 that crashes on few nodes.
        const FEWEST_GUESSED: usize = 64;
        let length = self.spring_length() / INCH;
        let start =
            if self.node_count() >= FEWEST_GUESSED { ", start=self, maxiter=80" } else { "" };
        let overlap = if self.labels == Labels::None { "" } else { ", overlap=scale, sep=\"+3\"" };
        // A name sits on its line, halfway along. That distance is counted in tens of points.
        let halfway = (self.spring_length() - self.stage.size.0 as f32 * 0.8) / 20.0;
        let mut text = format!(
            "graph [layout=neato{start}{overlap}];\n\
             edge [len={length:.3}, fontsize=11, labelangle=0, labeldistance={halfway:.1}];\n"
        );
        // Graphviz turns a picture by its first edge. This one runs beside the solution, unseen,
        // and is too long to be a short cut.
        if let Some(goal) = self.selection.last_bold().filter(|goal| goal.index() > 0) {
            let span = length * (self.selection.graph.depth(goal) + 1) as f32;
            let angle = if self.across { 360 } else { 270 };
            text += &format!(
                "{{ node [style=invis, shape=point, width=0, height=0]; \
                 d0 -> d1 [style=invis, len={span:.3}]; }}\n\
                 d0 -> s0 [style=invis, len={0:.3}]; d1 -> s{1} [style=invis, len={0:.3}];\n\
                 graph [normalize={angle}];\n",
                length / 2.0,
                goal.index(),
            );
        }
        text
    }
}
