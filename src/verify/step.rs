//! Finds the move that one step of a claimed solution means, or why there is none.

use super::cells::Cell;
use super::crossing::Crossing;
use super::referee::Referee;
use super::verdict::{Halt, Outcome};
use super::vocabulary::{Meaning, Vocabulary};
use super::words::{is_written, loose};
use crate::explore::Attempt;
use crate::files::formula::unguard;
use crate::text::{a_few, fold, nearest, quoted};

/// What a file says of one move. Any part may be missing.
#[derive(Default)]
pub(super) struct Step<'a> {
    /// The move, by name or in the writer's own words.
    pub text: &'a str,
    /// The label of the state that it reaches.
    pub label: Option<&'a str>,
    /// Some columns of that state.
    pub cells: Vec<Cell<'a>>,
}

impl Step<'_> {
    pub fn gives_a_state(&self) -> bool {
        self.label.is_some() || !self.cells.is_empty()
    }
}

/// One state, and the moves that can be tried from it.
pub(super) struct Here<'a, 'r> {
    pub rules: &'a Referee<'r>,
    pub vocabulary: Option<&'a Vocabulary>,
    pub state: &'a [i64],
    pub attempts: &'a [Attempt],
}

/// The move that a step means.
pub(super) struct Choice {
    /// Among the attempts.
    pub position: usize,
    /// Whether the step's text names no move, so that its state alone decided.
    pub ignores_text: bool,
}

impl Here<'_, '_> {
    /// The legal move that `step` means.
    pub fn choose(&self, step: &Step) -> Outcome<Choice> {
        let named = match self.named(step.text) {
            Ok(named) if !step.text.is_empty() => Some(named),
            // Beside a state, the text may be a remark or a number.
            Ok(_) | Err(Halt::Unclear(_)) if step.gives_a_state() => None,
            Ok(_) => return Err(Halt::Unclear("this gives neither a move nor a state".into())),
            Err(stop) => return Err(stop),
        };
        let mut meant = named.clone().unwrap_or_else(|| (0..self.attempts.len()).collect());
        meant.retain(|&n| self.fits(step, &self.attempts[n].next));
        self.prefer_exact(&mut meant, step.label.unwrap_or(step.text));
        let ignores_text = named.is_none() && !step.text.is_empty();

        let mut legal = meant.iter().copied().filter(|&n| self.is_legal(&self.attempts[n]));
        let Some(mut best) = legal.next() else {
            return Err(Halt::Fault(match (meant.first(), named) {
                (Some(&n), _) => self.why_illegal(&self.attempts[n]),
                (None, Some(named)) => {
                    let Attempt { name, next, .. } = &self.attempts[named[0]];
                    let (name, next) = (quoted(name), self.quoted_label(next));
                    format!("{name} leads to {next}, not to the state given")
                }
                (None, None) => self.why_unreachable(step),
            }));
        };
        for other in legal {
            let (a, b) = (&self.attempts[best], &self.attempts[other]);
            if a.next != b.next {
                return Err(Halt::Unclear(self.how_to_tell_apart(step, a, b)));
            }
            best = if b.cost < a.cost { other } else { best };
        }
        Ok(Choice { position: best, ignores_text })
    }

    /// Two boards may differ only in their spaces, which otherwise do not count.
    fn prefer_exact(&self, meant: &mut Vec<usize>, label: &str) {
        let is_exact =
            |&n: &usize| self.rules.label(&self.attempts[n].next).trim() == unguard(label).trim();
        if meant.len() > 1 && label.contains(' ') && meant.iter().any(is_exact) {
            meant.retain(is_exact);
        }
    }

    fn is_legal(&self, attempt: &Attempt) -> bool {
        attempt.broken_rule.is_none() && (attempt.next != self.state || self.rules.is_graph())
    }

    /// Whether `text` names a move or a state, from here or from anywhere, and so is no title.
    pub fn reads_as_a_move(&self, text: &str) -> bool {
        let is_traveller =
            |meaning: &Meaning| matches!(meaning, Meaning::Kind(..) | Meaning::Member(..));
        let names_travellers = |vocabulary: &Vocabulary| {
            vocabulary.meanings(text).is_ok_and(|meanings| meanings.iter().any(is_traveller))
        };
        let is_worded_so = || match self.vocabulary {
            Some(vocabulary) => names_travellers(vocabulary),
            None => self.rules.may_name_a_move(text) || self.rules.may_name_a_twin(text),
        };
        self.is_exact(text) || (loose(text) != loose(self.rules.title) && is_worded_so())
    }

    /// Whether `state` agrees with all that `step` says of a state.
    pub fn fits(&self, step: &Step, state: &[i64]) -> bool {
        let fits_cells = || {
            let codes = self.rules.codes(state);
            step.cells.iter().all(|cell| cell.fits(self.rules.columns, &codes))
        };
        (step.cells.is_empty() || fits_cells())
            && step.label.is_none_or(|label| is_written(label, &self.rules.label(state)))
    }

    /// Whether `text` is just the name of a move from here, or the label of another state that
    /// one leads to.
    pub fn is_exact(&self, text: &str) -> bool {
        !self.exactly_named(text).is_empty()
    }

    fn exactly_named(&self, text: &str) -> Vec<usize> {
        let named = self.all_that(|attempt| is_written(text, &attempt.name));
        if !named.is_empty() {
            return named;
        }
        let is_labelled = |next: &[i64]| is_written(text, &self.rules.label(next));
        self.all_that(|attempt| attempt.next != self.state && is_labelled(&attempt.next))
    }

    /// Whether `text` is the label of `state`, or its node's own name.
    pub fn is_called(&self, state: &[i64], text: &str) -> bool {
        is_written(text, &self.rules.label(state))
            || self.rules.alias(state).is_some_and(|alias| is_written(text, alias))
    }

    /// The moves that `text` may mean: at least one, unless it is empty.
    fn named(&self, text: &str) -> Outcome<Vec<usize>> {
        if text.is_empty() {
            return Ok(Vec::new());
        }
        let mut named = self.exactly_named(text);
        if named.is_empty() {
            named = self.all_that(|attempt| self.is_called(&attempt.next, text));
        }
        if !named.is_empty() {
            return Ok(named);
        }
        if let (Some(river), Some(vocabulary)) = (self.rules.river, self.vocabulary) {
            let crossing = Crossing::from_sentence(text, vocabulary, river, self.state)?;
            let name = crossing.name(river, self.state).map_err(Halt::Fault)?;
            named = self.all_that(|attempt| attempt.name == name);
            if named.is_empty()
                && let Some(reason) = self.why_stopped(&name)?
            {
                return Err(Halt::Fault(reason));
            }
        } else if !self.rules.has_name(text) {
            named = self.loosely_named(text);
        }
        if named.is_empty() { Err(self.why_unnamed(text)) } else { Ok(named) }
    }

    fn loosely_named(&self, text: &str) -> Vec<usize> {
        let wanted = loose(text);
        let named = self.all_that(|attempt| !wanted.is_empty() && loose(&attempt.name) == wanted);
        if !named.is_empty() {
            return named;
        }
        let wanted = fold(text);
        self.all_that(|attempt| fold(&self.rules.label(&attempt.next)) == wanted)
    }

    fn all_that(&self, holds: impl Fn(&Attempt) -> bool) -> Vec<usize> {
        (0..self.attempts.len()).filter(|&n| holds(&self.attempts[n])).collect()
    }

    fn quoted_label(&self, state: &[i64]) -> String {
        quoted(&self.rules.label(state))
    }

    fn why_illegal(&self, attempt: &Attempt) -> String {
        let name = quoted(&attempt.name);
        match &attempt.broken_rule {
            Some(rule) => format!("{rule}: {name} leads to {}", self.quoted_label(&attempt.next)),
            None => format!("{name} changes nothing, so it is not a move"),
        }
    }

    fn why_stopped(&self, crossing: &str) -> crate::Result<Option<String>> {
        let (name, here) = (quoted(crossing), self.quoted_label(self.state));
        Ok(self
            .rules
            .obstacle(self.state, crossing)?
            .map(|rule| format!("{rule}, so {name} is not allowed from {here}")))
    }

    fn why_unnamed(&self, text: &str) -> Halt {
        let (shown, here) = (quoted(text), self.quoted_label(self.state));
        let legal = self.attempts.iter().filter(|attempt| self.is_legal(attempt));
        let name = |a: &Attempt| {
            if a.name.is_empty() { self.rules.label(&a.next) } else { a.name.clone() }
        };
        let names: Vec<String> = legal.map(name).collect();
        let choices = match names.len() {
            0 => "no move leaves it".into(),
            _ => format!("from there: {}", a_few(&names)),
        };
        if self.rules.may_name_a_twin(text) {
            return Halt::Unclear(format!(
                "{shown} is not understood at {here} ({choices}); of moves that lead to one state \
                 this graph has only one, so check against the puzzle or file that it came from"
            ));
        } else if self.rules.may_name_a_move(text) {
            return Halt::Fault(format!("{shown} is not possible from {here} ({choices})"));
        }
        Halt::Unclear(match nearest(text, names.iter().map(String::as_str)) {
            Some(near) => format!("{shown} is not a move; did you mean {}?", quoted(near)),
            None if self.rules.is_graph() => {
                format!(
                    "{shown} is not understood, as the graph has no such move or node; the state is {here} ({choices})"
                )
            }
            None => format!("{shown} is not a move; the state is {here} ({choices})"),
        })
    }

    fn why_unreachable(&self, step: &Step) -> String {
        if self.fits(step, self.state) {
            return "the state is the same as the one before, so this is not a move".into();
        }
        let explained = self.rules.river.and_then(|river| {
            let codes = self.rules.codes(self.state);
            let name = Crossing::from_cells(&step.cells, river, &codes)?.name(river, self.state);
            name.map_or_else(Some, |name| self.why_stopped(&name).ok()?)
        });
        explained.unwrap_or_else(|| {
            let cells = step.cells.iter().map(|cell| cell.describe(self.rules.columns));
            let given = step.label.map_or_else(|| cells.collect::<Vec<_>>().join(" "), Into::into);
            format!("no move leads from {} to {}", self.quoted_label(self.state), quoted(&given))
        })
    }

    fn how_to_tell_apart(&self, step: &Step, a: &Attempt, b: &Attempt) -> String {
        let (first, second) = (self.quoted_label(&a.next), self.quoted_label(&b.next));
        let problem = format!("this fits more than one move: to {first} or to {second}");
        let (codes, others) = (self.rules.codes(&a.next), self.rules.codes(&b.next));
        match (0..codes.len()).find(|&n| codes[n] != others[n]) {
            Some(n) if !step.cells.is_empty() => {
                format!("{problem}; give the column `{}` too", self.rules.columns[n].name)
            }
            _ => format!("{problem}; give the state too, as in `move => state`"),
        }
    }
}
