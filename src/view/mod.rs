//! What a picture shows, in no format: which states, how each looks, where it goes, and the words.

mod badges;
mod board;
mod colouring;
mod fit;
mod forbidden;
mod heading;
mod lettering;
mod look;
mod map;
mod options;
mod overview;
mod picture;
mod plane;
mod positions;
mod routes;
mod selection;
mod size;
mod stage;
mod storyboard;

pub(crate) use badges::{Badge, Badges};
pub(crate) use colouring::{Colouring, NO_VALUE, shade};
pub(crate) use heading::Heading;
pub(crate) use lettering::{LINE_HEIGHT, text_width, wrapped};
pub(crate) use look::{
    BLUE, BOAT, FAINT_TEXT, GREY, INK, Look, PALE_BLUE, RED, Stroke, Style, WATER, blend,
};
pub(crate) use map::{Map, Route};
pub use options::{Color, Direction, Labels, Layout, PictureOptions, View};
pub(crate) use overview::{Band, LANES, Overview, is_fatal};
pub(crate) use picture::{Picture, Survey};
pub(crate) use positions::{Placement, Positions};
pub(crate) use routes::{Curve, Pair};
pub(crate) use selection::{Line, Selection};
pub(crate) use stage::{
    BOARD_MARGIN, Staging, TEXT_COLUMNS, WATER_WIDTH, is_board, shortened, under_board, under_river,
};
pub(crate) use storyboard::Storyline;
