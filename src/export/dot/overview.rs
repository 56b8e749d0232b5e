//! Writes an overview, whose table is simple enough to place by hand.

use std::fmt::Write;

use crate::text::grouped;
use crate::view::{BLUE, Band, FAINT_TEXT, LANES, Look, Overview, RED, is_fatal, text_width};

impl Overview {
    /// The widest text of a step, in points.
    fn text_width(&self, step: usize) -> usize {
        let Band { states, fatal, .. } = &self.steps[step];
        let texts = states.iter().chain([fatal]).map(grouped).chain([self.mark(step)]);
        texts.map(|text| text_width(&text)).max().unwrap_or(0).max(16)
    }

    /// Everything after the heading.
    pub(super) fn body(&self) -> String {
        const NAMES_WIDTH: usize = 80;
        let rows = self.rows();
        let widest = (0..self.steps.len()).map(|step| self.text_width(step)).max().unwrap_or(0);

        let (gap, pitch) = match (self.across, rows.len()) {
            (true, ..=2) => (34, 100),
            (true, _) => (48, 70),
            (false, ..=2) => (0, widest + 180),
            (false, _) => (0, widest.max(NAMES_WIDTH) + 60),
        };
        let at = |along: usize, row: usize| {
            let ruler = if self.across { 20 } else { widest / 2 + 10 };
            let aside = if row == 0 { 0 } else { ruler + row * pitch - pitch / 2 };
            if self.across { format!("{along},-{aside}!") } else { format!("{aside},-{along}!") }
        };
        let mut text = String::from("graph [layout=neato, inputscale=72, splines=line];\n");
        let words = |id: String, label: &str, colour: &str, pos: String| {
            format!(
                "{id} [shape=plain, label=\"{label}\", fontcolor=\"{colour}\", pos=\"{pos}\"];\n"
            )
        };
        text += &words("depth".into(), "depth", FAINT_TEXT, at(0, 0));
        for (row, lane) in rows.iter().enumerate() {
            let (name, colour) = lane.map_or(("fatal moves", RED), |lane| (LANES[lane].2, "black"));
            text += &words(format!("row{row}"), name, colour, at(0, row + 1));
        }

        let mut edge = if self.across { NAMES_WIDTH / 4 } else { 12 };
        for (number, step) in self.steps.iter().enumerate() {
            let down = if rows.len() <= 2 { 42 } else { 56 };
            let room = if self.across { self.text_width(number) + gap } else { down };
            let along = edge + room / 2 + if self.across { 16 } else { 0 };
            edge += room;
            text += &words(format!("d{number}"), &self.mark(number), FAINT_TEXT, at(along, 0));
            for (row, &lane) in rows.iter().enumerate() {
                let pos = at(along, row + 1);
                match lane {
                    None if step.fatal > 0 => {
                        text += &words(format!("fatal{number}"), &grouped(step.fatal), RED, pos);
                    }
                    Some(lane) if step.states[lane] > 0 => {
                        text += &self.counted_box(number, lane, pitch, &pos);
                    }
                    _ => {}
                }
            }
        }
        text + &self.arrows() + "}\n"
    }

    /// A box that grows with its share of the largest count, so that the bulge of a graph shows.
    fn counted_box(&self, step: usize, lane: usize, pitch: usize, pos: &str) -> String {
        let most = self.steps.iter().flat_map(|step| step.states).max().unwrap_or(1);
        const SMALLEST: f32 = 24.0;
        let ((status, look, _), states) = (LANES[lane], self.steps[step].states[lane]);
        let look = if self.steps[step].depths == (0..1) { Look::Start } else { look };
        let size = SMALLEST + (pitch as f32 - 14.0 - SMALLEST) * states as f32 / most.max(8) as f32;
        format!(
            "{}{step} [{}, label=\"{}\", {}={:.2}, pos=\"{pos}\"];\n",
            status.name(),
            look.as_box(),
            grouped(states),
            if self.across { "height" } else { "width" },
            size / 72.0
        )
    }

    fn arrows(&self) -> String {
        // Arrows from side to side stay in the gap between two steps, clear of all text.
        let (tail, head) = if self.across { ('e', 'w') } else { ('s', 'n') };
        let mut text = String::new();
        for (number, step) in self.steps.iter().enumerate() {
            for (from, onward) in step.onward.iter().enumerate() {
                for (to, &moves) in onward.iter().enumerate().filter(|&(_, &moves)| moves > 0) {
                    let colour = match (from, to) {
                        _ if is_fatal(from, to) => format!("color=\"{RED}\", "),
                        (1, ..=1) => format!("color=\"{BLUE}\", "),
                        _ => String::new(),
                    };
                    let _ = writeln!(
                        text,
                        "{}{number}:{tail} -> {}{}:{head} [{colour}tooltip=\"moves: {}\"];",
                        LANES[from].0.name(),
                        LANES[to].0.name(),
                        number + 1,
                        grouped(moves)
                    );
                }
            }
        }
        text
    }
}
