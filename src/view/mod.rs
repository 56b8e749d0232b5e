//! What a picture shows, in no format: which states, how each looks, their sizes, and the words.

#[allow(dead_code)]
mod board;
#[allow(dead_code)]
mod colouring;
mod fit;
mod forbidden;
mod heading;
mod lettering;
mod look;
mod options;
mod overview;
mod picture;
#[allow(dead_code)]
mod positions;
#[allow(dead_code)]
mod selection;
mod size;
mod stage;

#[allow(unused_imports)]
pub(crate) use colouring::{Colouring, NO_VALUE, SCALE, shade};
pub(crate) use heading::Heading;
pub(crate) use lettering::{LINE_HEIGHT, text_width, wrapped};
pub(crate) use look::{BLUE, BOAT, FAINT_TEXT, GREY, Look, PALE_BLUE, RED, Stroke, Style, WATER};
pub use options::{Color, Direction, Labels, Layout, PictureOptions, View};
pub(crate) use overview::{Band, LANES, Overview, is_fatal};
pub(crate) use picture::{Picture, Survey};
#[allow(unused_imports)]
pub(crate) use positions::{Placement, Positions};
pub(crate) use selection::Selection;
pub(crate) use stage::{
    BOARD_MARGIN, Staging, TEXT_COLUMNS, WATER_WIDTH, is_board, shortened, under_board, under_river,
};
