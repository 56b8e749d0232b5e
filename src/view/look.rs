//! How each kind of state and line looks. No two kinds of state differ by colour alone.

pub(crate) const GREY: &str = "#8A94A0";
pub(crate) const FAINT_TEXT: &str = "#66707A";
pub(crate) const BLUE: &str = "#0B62A4";
pub(crate) const PALE_BLUE: &str = "#7DB2DD";
pub(crate) const RED: &str = "#C0392B";
/// The solution that is picked out, among the colours of a scale.
pub(crate) const INK: &str = "#1B1F24";
pub(crate) const WATER: &str = "#82BAE6";
pub(crate) const BOAT: &str = "●";

/// The colour that is `share` of the way from one to another.
pub(crate) fn blend(from: [u8; 3], to: [u8; 3], share: f32) -> [u8; 3] {
    [0, 1, 2]
        .map(|it| (f32::from(from[it]) * (1.0 - share) + f32::from(to[it]) * share).round() as u8)
}

/// A kind of state, in the order of the legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Look {
    Start,
    Goal,
    /// On the one solution that is picked out.
    Bold,
    Shortest,
    Live,
    Open,
    DeadEnd,
    Dead,
    Stuck,
    Forbidden,
}

pub(crate) struct Style {
    pub meaning: &'static str,
    pub fill: &'static str,
    pub pen: &'static str,
    pub pen_width: f32,
    /// The outline of a box: whether it is rounded, and its pattern.
    pub outline: &'static str,
    /// A dot's shape and width, and the character that stands for it in the legend.
    pub dot: (&'static str, f32, char),
}

impl Look {
    pub const ALL: [Self; 10] = [
        Self::Start,
        Self::Goal,
        Self::Bold,
        Self::Shortest,
        Self::Live,
        Self::Open,
        Self::DeadEnd,
        Self::Dead,
        Self::Stuck,
        Self::Forbidden,
    ];

    #[rustfmt::skip]
    pub fn style(self) -> Style {
        let (meaning, fill, pen, pen_width, outline, dot) = match self {
            Self::Start => ("start", "#BFE8D4", "#00704A", 3.5, "rounded", ("invtriangle", 0.3, '▼')),
            Self::Goal => ("goal", "#FFE08A", "#8A6500", 1.2, "rounded", ("doublecircle", 0.16, '◎')),
            Self::Bold => ("a shortest solution", "#DAEAF9", BLUE, 2.0, "rounded", ("circle", 0.15, '●')),
            Self::Shortest => ("on another", "#F0F6FC", PALE_BLUE, 1.2, "rounded", ("circle", 0.1, '•')),
            Self::Live => ("other", "#FFFFFF", GREY, 1.0, "rounded", ("circle", 0.1, '○')),
            Self::Open => ("open: not known yet", "#F6F1FB", "#7A5BA6", 1.2, "rounded,dotted", ("pentagon", 0.12, '⬠')),
            Self::DeadEnd => ("dead end", "#FDF0E1", "#B5691B", 1.2, "rounded,dashed", ("triangle", 0.14, '▲')),
            Self::Dead => ("dead: no way to a goal", "#E8E8E8", "#808080", 1.0, "dashed", ("diamond", 0.12, '◆')),
            Self::Stuck => ("stuck: no moves", "#D0D0D0", "#505050", 1.0, "solid", ("square", 0.1, '■')),
            Self::Forbidden => ("forbidden", "#FFF5F4", RED, 1.2, "dotted", ("star", 0.14, '★')),
        };
        Style { meaning, fill, pen, pen_width, outline, dot }
    }
}

/// A kind of line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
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
}
