//! The looks of states and lines, as Graphviz attributes.

use crate::view::{Curve, FAINT_TEXT, Look, PALE_BLUE, Pair, RED, Stroke, Style};

/// Has Graphviz keep the positions that it is given, and join them with straight lines.
pub(super) const PINNED: &str = "graph [layout=nop2, overlap=true, splines=line];\n";

pub(super) fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// Graphviz's y axis points up.
fn point([x, y]: Pair) -> String {
    format!("{x:.1},{:.1}", -y)
}

/// The attribute that pins a node, followed by a comma.
pub(super) fn position(centre: Pair) -> String {
    format!("pos=\"{}\", ", point(centre))
}

/// The attributes that make a box as large as it was reckoned to be, less its outline.
pub(super) fn least_size((width, height): (usize, usize)) -> String {
    let [width, height] = [width, height].map(|side| (side as f32 - 2.0) / 72.0);
    format!("width={width:.2}, height={height:.2}, ")
}

/// The attribute that pins a line, with the tip of its arrow if it has one.
pub(super) fn course(curve: Curve, tip: Option<Pair>) -> String {
    let tip = tip.map_or(String::new(), |tip| format!("e,{} ", point(tip)));
    format!("pos=\"{tip}{}\", ", curve.0.map(point).join(" "))
}

impl Look {
    /// The attributes of a state drawn as a box.
    pub(super) fn as_box(self) -> String {
        self.as_box_of(self.style().fill, self.style().pen)
    }

    /// The same in other colours.
    pub(super) fn as_box_of(self, fill: &str, pen: &str) -> String {
        let Style { pen_width, outline, .. } = self.style();
        let double = if self == Self::Goal { ", peripheries=2" } else { "" };
        format!(
            r#"style="filled,{outline}", fillcolor="{fill}", color="{pen}", penwidth={pen_width}{double}"#
        )
    }

    /// The attributes of a state drawn as a dot.
    pub(super) fn as_dot(self, scale: f32) -> String {
        let Style { fill, pen, dot: (shape, width, _), .. } = self.style();
        let fill = if matches!(self, Self::Goal | Self::Live) { fill } else { pen };
        let width = width * scale;
        format!(
            r#"shape={shape}, width={width:.3}, height={width:.3}, fillcolor="{fill}", color="{pen}""#
        )
    }

    /// The legend's entry, as a small box of the same kind.
    pub(super) fn box_in_legend(self, meaning: &str, is_coloured: bool) -> String {
        let Style { fill, pen, pen_width, outline, .. } = self.style();
        let (fill, pen) = if is_coloured { (fill, pen) } else { ("white", FAINT_TEXT) };
        // Graphviz 14 can crash on a dashed or dotted table, so the pattern is written out instead.
        let (border, inside) = match outline.rsplit(',').next() {
            Some("dashed") => (0.0, format!(r#" <FONT COLOR="{pen}">- - -</FONT> {meaning} "#)),
            Some("dotted") => (0.0, format!(r#" <FONT COLOR="{pen}">· · ·</FONT> {meaning} "#)),
            _ => (pen_width.floor(), format!(" {meaning} ")),
        };
        let corners = if outline.starts_with("rounded") { "rounded" } else { "solid" };
        let table = |padding: u8, fill: &str, inside: &str| {
            format!(
                "<TABLE STYLE=\"{corners}\" BORDER=\"{border}\" COLOR=\"{pen}\" BGCOLOR=\"{fill}\" \
                 CELLBORDER=\"0\" CELLSPACING=\"0\" CELLPADDING=\"{padding}\">\
                 <TR><TD>{inside}</TD></TR></TABLE>"
            )
        };
        let single = table(3, fill, &inside);
        if self == Self::Goal { table(2, "white", &single) } else { single }
    }

    /// The legend's entry, as a character of the dot's shape.
    pub(super) fn dot_in_legend(self, meaning: &str) -> String {
        let Style { pen, dot: (_, _, mark), .. } = self.style();
        format!(r#"<FONT COLOR="{pen}">{mark}</FONT> {meaning}  "#)
    }
}

impl Stroke {
    /// The line's attributes, each followed by a comma. Weights keep the solution straight.
    pub(super) fn attributes(self, in_ranks: bool, among_dots: bool, bold: &str) -> String {
        let weight =
            |weight: u8| if in_ranks { format!("weight={weight}, ") } else { String::new() };
        match self {
            Self::Bold => {
                format!(r#"color="{bold}", fontcolor="{bold}", penwidth=3, {}"#, weight(8))
            }
            Self::Shortest if among_dots => format!(r#"color="{PALE_BLUE}", "#),
            Self::Shortest => format!(r#"color="{PALE_BLUE}", penwidth=1.6, "#),
            Self::Ordinary => String::new(),
            Self::Backward => format!(
                r##"color="#C3C9D0", fontcolor="{FAINT_TEXT}", fontsize=10, {}"##,
                weight(0)
            ),
            Self::Astray => "style=dashed, ".into(),
            Self::Forbidden => format!(r#"color="{RED}", fontcolor="{RED}", style=dotted, "#),
        }
    }
}
