//! How a count was made, as text.

use std::fmt;

use super::table::{Align, Grid};
use crate::count::{Engine, Explanation, Piece};
use crate::text::{grouped, rough_size};

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut done = Grid::new(&[Align::Right]);
        for (number, what) in [
            (self.states_too_far, "states dropped, as too far out of the way"),
            (self.blocks, "blocks between start and goal, other than single moves"),
            (self.states_in_blocks, "states in those blocks"),
            (self.strong_parts, "strongly connected parts crossed in turn"),
            (self.returns_dropped, "moves dropped, as they go back to a state already used"),
            (self.states_bypassed, "states bypassed"),
            (self.piece_count, "pieces left for an engine"),
        ] {
            done.push([&grouped(number), what]);
        }
        write!(f, "Reductions:\n\n{done}")?;
        let Some(_) = self.pieces.first() else { return Ok(()) };
        let mut pieces = Grid::new(&[Align::Right, Align::Right]);
        pieces.push([
            "states",
            "moves",
            "plan",
            "forecast",
            "memory",
            "counted by",
            "planning",
            "in all",
        ]);
        for Piece { states, moves, forecast, engine, planning_steps, steps, parts, .. } in
            &self.pieces
        {
            let [to_come, planning, all] = [forecast.steps, *planning_steps as f64, *steps as f64]
                .map(|it| format!("{it:.1e}"));
            let (memory, by) =
                (forecast.bytes.map_or("-".into(), rough_size), engine.map_or("-", name));
            let by = parts.map_or(by.into(), |parts| format!("{by}, in {} parts", grouped(parts)));
            pieces.push([
                &grouped(states),
                &grouped(moves),
                name(forecast.engine),
                &to_come,
                &memory,
                &by,
                &planning,
                &all,
            ]);
        }
        write!(f, "\nThe largest pieces, with work in steps of about a nanosecond:\n\n{pieces}")
    }
}

fn name(engine: Engine) -> &'static str {
    match engine {
        Engine::Frontier => "frontier",
        Engine::Joins => "joins",
        Engine::OpenSets => "open sets",
        Engine::Trails => "trails",
        Engine::Promises => "promises",
    }
}
