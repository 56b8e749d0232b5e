//! The looks of states and lines, as Graphviz attributes.

use crate::view::{BLUE, FAINT_TEXT, Look, PALE_BLUE, RED, Stroke, Style};

impl Look {
    /// The attributes of a state drawn as a box.
    pub(super) fn as_box(self) -> String {
        let Style { fill, pen, pen_width, outline, .. } = self.style();
        let double = if self == Self::Goal { ", peripheries=2" } else { "" };
        format!(
            r#"style="filled,{outline}", fillcolor="{fill}", color="{pen}", penwidth={pen_width}{double}"#
        )
    }

    /// The attributes of a state drawn as a dot.
    pub(super) fn as_dot(self, scale: f32) -> String {
        let Style { fill, pen, dot: (shape, width, _), .. } = self.style();
        let width = if self <= Self::Goal { width } else { width * scale };
        let fill = if matches!(self, Self::Goal | Self::Live) { fill } else { pen };
        format!(
            r#"shape={shape}, width={width}, height={width}, fillcolor="{fill}", color="{pen}""#
        )
    }

    /// The legend's entry, as a small box of the same kind.
    pub(super) fn box_in_legend(self) -> String {
        let Style { meaning, fill, pen, pen_width, outline, .. } = self.style();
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
    pub(super) fn dot_in_legend(self) -> String {
        let Style { meaning, pen, dot: (_, _, mark), .. } = self.style();
        format!(r#"<FONT COLOR="{pen}">{mark}</FONT> {meaning}  "#)
    }
}

impl Stroke {
    /// The line's attributes, each followed by a comma. Weights keep the solution straight.
    pub(super) fn attributes(self, in_ranks: bool, among_dots: bool) -> String {
        let weight =
            |weight: u8| if in_ranks { format!("weight={weight}, ") } else { String::new() };
        match self {
            Self::Bold => {
                format!(r#"color="{BLUE}", fontcolor="{BLUE}", penwidth=3, {}"#, weight(8))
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
