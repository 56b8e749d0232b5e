//! Solutions as `solve --json` writes them.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::cells::{Cell, ColumnNames};
use super::step::Step;
use super::verdict::{Halt, Outcome};
use super::walk::Walk;
use crate::Error;
use crate::text::quoted;

#[derive(Deserialize)]
#[serde(expecting = "an object with `states` or `moves`, as `solve` writes in JSON")]
struct JsonSolution {
    states: Option<Vec<Map<String, Value>>>,
    moves: Option<Vec<String>>,
}

/// A move's name may open with a bracket too, but hardly with a quote after it.
pub(super) fn is_json(text: &str) -> bool {
    let inside = text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '[' | '{'));
    text.trim_start().starts_with(['[', '{']) && inside.starts_with('"')
}

/// Takes solutions one after another or in a list, or a bare list of moves.
pub(super) fn read(text: &str, origin: &str, walk: &mut Walk) -> Outcome {
    let unreadable = |error| Error::input(format!("{origin} is not a solution in JSON: {error}"));
    let solutions: Box<dyn Iterator<Item = serde_json::Result<JsonSolution>>> =
        match serde_json::from_str(text) {
            Ok(moves) => {
                Box::new([Ok(JsonSolution { states: None, moves: Some(moves) })].into_iter())
            }
            _ if text.trim_start().starts_with('[') => Box::new(
                serde_json::from_str::<Vec<_>>(text).map_err(unreadable)?.into_iter().map(Ok),
            ),
            _ => Box::new(serde_json::Deserializer::from_str(text).into_iter()),
        };
    let mut keys = LastKeys::default();
    for (number, solution) in (1..).zip(solutions) {
        if number > 1 {
            walk.end_solution()?;
        }
        let place = format!("{origin}, solution {number}");
        solution.map_err(unreadable)?.follow(&mut keys, &place, walk)?;
    }
    Ok(())
}

impl JsonSolution {
    fn follow(&self, keys: &mut LastKeys, place: &str, walk: &mut Walk) -> Outcome {
        let length = match (&self.states, &self.moves) {
            (Some(states), Some(moves)) if states.len() == moves.len() + 1 => moves.len(),
            (Some(states), None) if !states.is_empty() => states.len() - 1,
            (None, Some(moves)) => moves.len(),
            _ => {
                let problem = "a solution has `moves`, or `states` from the start on, or both";
                return Err(Halt::Unclear(format!("{problem}, with one state more than moves")));
            }
        };
        for step in 0..=length {
            let state = self.states.as_ref().map(|states| &states[step]);
            let name = self.moves.as_ref().zip(step.checked_sub(1)).map(|(all, n)| &*all[n]);
            keys.follow(state, name.unwrap_or_default(), step == 0, walk).map_err(|stop| {
                stop.locate(|problem| Error::input(format!("{place}, step {step}: {problem}")))
            })?;
        }
        Ok(())
    }
}

/// The keys of the last state, which are nearly always those of the next, and their columns.
#[derive(Default)]
struct LastKeys {
    keys: Vec<String>,
    columns: Vec<Option<usize>>,
}

impl LastKeys {
    fn follow(
        &mut self,
        state: Option<&Map<String, Value>>,
        name: &str,
        is_start: bool,
        walk: &mut Walk,
    ) -> Outcome {
        let fields = || state.into_iter().flatten();
        if !fields().map(|(key, _)| key).eq(&self.keys) {
            self.keys = fields().map(|(key, _)| key.clone()).collect();
            self.columns = ColumnNames::new(walk.rules.columns).assign(&self.keys);
        }
        let texts: Vec<Cow<str>> = fields()
            .map(|(_, value)| value.as_str().map_or_else(|| value.to_string().into(), Into::into))
            .collect();
        let mut step = Step { text: name, ..Default::default() };
        for ((key, column), text) in self.keys.iter().zip(&self.columns).zip(&texts) {
            match column {
                Some(column) => step.cells.push(Cell::read(text, *column, walk.rules)?),
                None if key == "label" => step.label = Some(text),
                None => {
                    return Err(Halt::Unclear(format!("{} is not a state column", quoted(key))));
                }
            }
        }
        if is_start { walk.begin(&step) } else { walk.advance(&step) }
    }
}
