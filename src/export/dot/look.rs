//! How each kind of state and line looks. No two kinds of state differ by colour alone.

pub(super) const GREY: &str = "#8A94A0";
pub(super) const FAINT_TEXT: &str = "#66707A";
pub(super) const BLUE: &str = "#0B62A4";
pub(super) const PALE_BLUE: &str = "#7DB2DD";
pub(super) const RED: &str = "#C0392B";
pub(super) const WATER: &str = "#82BAE6";
pub(super) const BOAT: &str = "●";

/// A kind of state, in the order of the legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Look {
    Start,
    Goal,
    /// On the one shortest solution that is picked out.
    Bold,
    Shortest,
    Live,
    DeadEnd,
    Dead,
    Stuck,
    Forbidden,
}

struct Style {
    meaning: &'static str,
    fill: &'static str,
    pen: &'static str,
    pen_width: f32,
    /// The outline of a box, as a node's `style`.
    outline: &'static str,
    /// A dot's shape and width, and the character that stands for it in the legend.
    dot: (&'static str, f32, char),
}

impl Look {
    pub const ALL: [Self; 9] = [
        Self::Start,
        Self::Goal,
        Self::Bold,
        Self::Shortest,
        Self::Live,
        Self::DeadEnd,
        Self::Dead,
        Self::Stuck,
        Self::Forbidden,
    ];

    #[rustfmt::skip]
    fn style(self) -> Style {
        let (meaning, fill, pen, pen_width, outline, dot) = match self {
            Self::Start => ("start", "#BFE8D4", "#00704A", 3.5, "rounded", ("invtriangle", 0.3, '▼')),
            Self::Goal => ("goal", "#FFE08A", "#8A6500", 1.2, "rounded", ("doublecircle", 0.16, '◎')),
            Self::Bold => ("a shortest solution", "#DAEAF9", BLUE, 2.0, "rounded", ("circle", 0.15, '●')),
            Self::Shortest => ("on another", "#F0F6FC", PALE_BLUE, 1.2, "rounded", ("circle", 0.1, '•')),
            Self::Live => ("other", "#FFFFFF", GREY, 1.0, "rounded", ("circle", 0.1, '○')),
            Self::DeadEnd => ("dead end", "#FDF0E1", "#B5691B", 1.2, "rounded,dashed", ("triangle", 0.14, '▲')),
            Self::Dead => ("dead: no way to a goal", "#E8E8E8", "#808080", 1.0, "dashed", ("diamond", 0.12, '◆')),
            Self::Stuck => ("stuck: no moves", "#D0D0D0", "#505050", 1.0, "solid", ("square", 0.1, '■')),
            Self::Forbidden => ("forbidden", "#FFF5F4", RED, 1.2, "dotted", ("star", 0.14, '★')),
        };
        Style { meaning, fill, pen, pen_width, outline, dot }
    }

    /// The attributes of a state drawn as a box.
    pub fn as_box(self) -> String {
        let Style { fill, pen, pen_width, outline, .. } = self.style();
        let double = if self == Self::Goal { ", peripheries=2" } else { "" };
        format!(
            r#"style="filled,{outline}", fillcolor="{fill}", color="{pen}", penwidth={pen_width}{double}"#
        )
    }

    /// The attributes of a state drawn as a dot.
    pub fn as_dot(self, scale: f32) -> String {
        let Style { fill, pen, dot: (shape, width, _), .. } = self.style();
        let width = if self <= Self::Goal { width } else { width * scale };
        let fill = if matches!(self, Self::Goal | Self::Live) { fill } else { pen };
        format!(
            r#"shape={shape}, width={width}, height={width}, fillcolor="{fill}", color="{pen}""#
        )
    }

    /// The legend's entry, as a small box of the same kind.
    pub fn box_in_legend(self) -> String {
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
    pub fn dot_in_legend(self) -> String {
        let Style { meaning, pen, dot: (_, _, mark), .. } = self.style();
        format!(r#"<FONT COLOR="{pen}">{mark}</FONT> {meaning}  "#)
    }
}

/// A kind of line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    Bold,
    Shortest,
    Ordinary,
    /// One way, back towards the start.
    Backward,
    /// To a state that is on no solution.
    Astray,
    Forbidden,
}

impl Stroke {
    pub const ALL: [Self; 6] =
        [Self::Bold, Self::Shortest, Self::Ordinary, Self::Backward, Self::Astray, Self::Forbidden];

    /// The line's attributes, each followed by a comma. Weights keep the solution straight.
    pub fn attributes(self, in_ranks: bool, among_dots: bool) -> String {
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
