//! What rivers and general puzzles share on their way to the general form.

use super::Move;
use super::notation::Notation;
use super::rules::Prohibitions;
use super::table::{Entry, Read, Table};
use crate::expr::{
    Abort, Expr, Fallible, Interval, Mistake, Names, Operand, Problem, Role, Span, Term, Text,
    Unroller, normal_name, parse_expr,
};

const MOST_MOVES: usize = 200_000;
const MOST_NUMBERS_IN_A_STATE: usize = 10_000;
const MOST_NUMBERS_IN_PARAMS: usize = 1_000_000;
/// A move takes far more memory than a step of unrolling does.
const STEPS_PER_WRITE: usize = 4;

/// A replacement for one parameter.
pub(super) struct Override {
    pub name: Text,
    pub value: Text,
}

/// What each kind of puzzle works out for itself.
pub(super) struct Form {
    pub start: Vec<i64>,
    pub goal: Option<Fallible<Term>>,
    pub forbidden: Prohibitions,
    pub look: Box<dyn Notation>,
}

/// One entry of a `forbid` table.
pub(super) struct Prohibition {
    pub why: String,
    pub when: Expr,
}

#[derive(Default)]
pub(super) struct Lowering {
    pub names: Names,
    pub unroller: Unroller,
    pub moves: Vec<Move>,
}

impl Lowering {
    /// Each parameter, with its setting if it has one.
    pub fn match_settings<'a>(
        file: Table<'a>,
        settings: &'a [Override],
    ) -> Read<Vec<(Entry<'a>, Option<&'a Override>)>> {
        let mut params: Vec<_> =
            file.named("params")?.into_iter().map(|entry| (entry, None)).collect();
        for setting in settings {
            let name = setting.name.text.trim();
            let Some(param) =
                params.iter_mut().find(|(entry, _)| normal_name(entry.key) == normal_name(name))
            else {
                let span = setting.name.span(0..setting.name.text.len());
                let mistake = Mistake::new(span, format!("the puzzle has no parameter `{name}`"));
                return Err(mistake.suggest(name, params.iter().map(|(entry, _)| entry.key)));
            };
            param.1 = Some(setting);
        }
        Ok(params)
    }

    /// Works out and defines the parameters, each seeing the earlier ones.
    pub fn params(
        &mut self,
        file: Table,
        settings: &[Override],
    ) -> Read<serde_json::Map<String, serde_json::Value>> {
        let (mut params, mut weight) = (serde_json::Map::new(), 0);
        for (entry, setting) in Self::match_settings(file, settings)? {
            let name = entry.name()?;
            let expr =
                setting.map_or_else(|| entry.expr(), |setting| parse_expr(&setting.value))?;
            self.names.check_expr(&expr)?;
            let value = self.unroller.constant(|unroller| unroller.value(&expr))?;
            weight += value.weight();
            if weight > MOST_NUMBERS_IN_PARAMS {
                return Err(Mistake::too_large(
                    expr.span,
                    MOST_NUMBERS_IN_PARAMS,
                    "numbers in all the parameters",
                ));
            }
            params.insert(entry.key.into(), value.to_json().unwrap_or_default());
            self.names.declare(name.clone(), entry.key_span, Role::Fixed("a parameter"))?;
            self.unroller.define(&name, value);
        }
        Ok(params)
    }

    /// Parses an expression over the names declared so far.
    pub fn expr(&mut self, entry: Entry) -> Read<Expr> {
        let expr = entry.expr()?;
        self.names.check_expr(&expr)?;
        Ok(expr)
    }

    /// The value of an expression over the parameters.
    pub fn constant(&mut self, entry: Entry) -> Read<Operand> {
        let expr = self.expr(entry)?;
        self.unroller.constant(|unroller| unroller.value(&expr))
    }

    /// A number that follows from the parameters, and is at least `least`.
    pub fn number(&mut self, entry: Entry, least: i64) -> Read<i64> {
        match self.constant(entry)?.known_number() {
            Some(number) if number >= least => Ok(number),
            Some(number) => Err(entry.must_be(&format!("at least {least}, but is {number}"))),
            None => Err(entry.must_be("one number, not a list")),
        }
    }

    /// Adds `count` numbers to the state.
    pub fn inputs(&mut self, count: i64, range: Interval, span: Span) -> Read<Vec<Term>> {
        let program = &mut self.unroller.program;
        if count > (MOST_NUMBERS_IN_A_STATE - program.inputs().len()) as i64 {
            return Err(Mistake::too_large(span, MOST_NUMBERS_IN_A_STATE, "numbers in a state"));
        }
        Ok((0..count).map(|_| program.add_input(range)).collect())
    }

    pub fn add_move(&mut self, new: Move, span: Span) -> Read<()> {
        if self.moves.len() == MOST_MOVES {
            return Err(Mistake::too_large(span, MOST_MOVES, "moves to try in each state"));
        }
        let size =
            new.writes.value.len() + new.when.value.len() + new.caption.value.text.len() / 16;
        self.moves.push(new);
        self.unroller.spend(size * STEPS_PER_WRITE, span)
    }
}

/// A move's cost, which is 1 if there is no expression for it.
pub(super) fn cost(unroller: &mut Unroller, expr: Option<&Expr>) -> Result<Term, Abort> {
    let Some(expr) = expr else { return Ok(Term::Known(1)) };
    let cost = unroller.number(expr)?;
    let range = Interval::new(0, i64::MAX);
    let negative = unroller.program.outside(cost, range);
    unroller.fail_if(negative, cost, expr.span, || Problem::Outside {
        what: "the cost".into(),
        range,
    })?;
    Ok(cost)
}

/// Tries rules in turn, each only where no earlier one is broken.
pub(super) struct RuleBook {
    broken: Term,
    rules: Vec<(String, Term, Span)>,
}

impl RuleBook {
    /// Runs `try_rules`, which calls [`try_rule`](Self::try_rule), over the state as it is now defined.
    pub fn fill(
        unroller: &mut Unroller,
        try_rules: impl FnOnce(&mut Unroller, &mut Self) -> Result<(), Abort>,
    ) -> Read<Prohibitions> {
        let mut book = Self { broken: Term::FALSE, rules: Vec::new() };
        let any = unroller.checked(Term::FALSE, |unroller| {
            try_rules(unroller, &mut book).map(|()| book.broken)
        })?;
        Ok(Prohibitions {
            any,
            rules: book.rules.into_iter().map(|(why, flag, _)| (why, flag)).collect(),
        })
    }

    /// Runs `try_rules` over the start, which must break none.
    pub fn check_start(
        unroller: &mut Unroller,
        try_rules: impl FnOnce(&mut Unroller, &mut Self) -> Result<(), Abort>,
    ) -> Read<()> {
        let mut book = Self { broken: Term::FALSE, rules: Vec::new() };
        unroller
            .constant(|unroller| try_rules(unroller, &mut book))
            .map_err(|mistake| mistake.context("in the start state"))?;
        match book.rules.pop() {
            Some((why, _, span)) => {
                Err(Mistake::new(span, format!("the start is forbidden: {why}")))
            }
            None => Ok(()),
        }
    }

    pub fn try_rule(&mut self, unroller: &mut Unroller, rule: &Prohibition) -> Result<(), Abort> {
        let allowed = unroller.program.not(self.broken);
        let broken = unroller.provided(allowed, |unroller| unroller.condition(&rule.when))?;
        if let Some(broken) = broken.filter(|&broken| broken != Term::FALSE) {
            self.broken = unroller.program.any([self.broken, broken]);
            self.rules.push((rule.why.clone(), broken, rule.when.span));
        }
        Ok(())
    }
}
