//! Writes a storyboard, alone or as the strip under a map.

use std::io::Write;

use super::attributes::{PINNED, least_size, position};
use super::escape::{push_label, push_last_tooltip};
use super::palette::box_in;
use crate::export::chunks::write_rows;
use crate::export::pieces::put;
use crate::view::{BLUE, Colouring, Look, Pair, Storyline};
use crate::{Pacer, Result};

/// Writes all that follows the heading.
pub(super) fn write(
    storyboard: &Storyline,
    colouring: Option<&Colouring>,
    out: &mut dyn Write,
    pacer: &Pacer,
) -> Result<()> {
    out.write_all(PINNED.as_bytes())?;
    write_rows(out, storyboard.steps.len(), "states", pacer, |places, buffer| {
        places.for_each(|place| storyboard.push_shot(place, "s", [0.0; 2], colouring, buffer));
    })?;
    Ok(out.write_all(b"}\n")?)
}

impl Storyline<'_> {
    /// A state as the node `prefix` and its id, with its caption and the arrow that leads to it.
    pub(super) fn push_shot(
        &self,
        place: usize,
        prefix: &str,
        corner: Pair,
        colouring: Option<&Colouring>,
        buffer: &mut Vec<u8>,
    ) {
        let at = |[x, y]: Pair| position([corner[0] + x, corner[1] + y]);
        let shot = self.shot(place);
        let before = place.checked_sub(1).filter(|_| self.is_whole()).map(|it| self.shot(it));
        let since = before.as_ref().filter(|_| prefix == "s" && shot.look != Look::Goal);
        let html = self.stage.html(&shot.scene, since.map(|it| &it.scene));
        put!(
            buffer,
            prefix,
            shot.state.index(),
            " [",
            &*at(shot.centre),
            "shape=box, fixedsize=false, "
        );
        put!(buffer, &*least_size(self.stage.size));
        put!(buffer, &*box_in(colouring, shot.state, shot.look), ", label=<", &*html, ">, ");
        push_last_tooltip(buffer, &shot.label);

        put!(
            buffer,
            "m",
            place,
            " [",
            &*at(shot.caption_centre),
            "shape=plain, style=\"\", fixedsize=false, "
        );
        put!(buffer, "fontsize=13, fontcolor=\"", BLUE, "\", label=\"");
        push_label(buffer, &shot.caption.join("\n"));
        put!(buffer, "\", ");
        push_last_tooltip(buffer, &shot.move_name);

        if let Some(before) = before {
            put!(buffer, prefix, before.state.index(), " -> ", prefix, shot.state.index(), " [");
            put!(
                buffer,
                if shot.opens_row { "style=invis, " } else { "penwidth=1.2, arrowsize=0.7, " }
            );
            push_last_tooltip(buffer, &shot.move_name);
        }
    }
}
