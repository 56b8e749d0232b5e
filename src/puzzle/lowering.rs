//! What rivers and general puzzles share on their way to the general form.

use std::rc::Rc;

use super::moves::{Move, Prohibitions, Symmetry};
use super::notation::Notation;
use super::table::{Entry, Read, Table};
use crate::Pacer;
use crate::expr::{
    Abort, Expr, ExprKind, Fallible, Functions, Interval, Logic, Mistake, Names, Operand, Problem,
    Span, Statement, Term, Text, Unroller, parse_block, parse_definitions, parse_expr,
    parse_template,
};

const MOST_MOVES: usize = 200_000;
const MOST_NUMBERS_IN_A_STATE: usize = 10_000;
/// A move takes far more memory than a step of unrolling does.
const STEPS_PER_WRITE: usize = 4;

/// What each kind of puzzle works out for itself.
pub(super) struct Form {
    pub start: Vec<i64>,
    pub goal: Option<Fallible<Term>>,
    pub forbidden: Prohibitions,
    pub sorting: Vec<(usize, Term)>,
    pub symmetries: Vec<Symmetry>,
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
    /// A term for each number in the state.
    pub inputs: Vec<Term>,
    /// What the variables' `values` have come to so far.
    pub text_bytes: usize,
    /// Expressions that together take the place of the file's goal, if there are any.
    pub other_goals: Vec<Text>,
    pub reads_symmetries: bool,
}

impl Lowering {
    /// Reads `define`, whose functions every later expression can call.
    pub fn new(file: Table, pacer: Pacer) -> Read<Self> {
        let definitions =
            file.get("define").map_or(Ok(Vec::new()), |it| parse_definitions(&it.text()?))?;
        let functions = Rc::new(Functions::new(definitions)?);
        let mut lowering =
            Self { names: Names::with_functions(functions.clone()), ..Self::default() };
        (lowering.unroller.functions, lowering.unroller.pacer) = (functions, pacer);
        Ok(lowering)
    }

    pub fn forget(&mut self, name: &str) {
        self.names.forget(name);
        self.unroller.forget(name);
    }

    /// The expression, if it uses only the names declared so far.
    pub fn checked(&self, parsed: Read<Expr>) -> Read<Expr> {
        parsed.and_then(|expr| self.names.check_expr(&expr).map(|()| expr))
    }

    /// Parses an expression over the names declared so far.
    pub fn expr(&self, entry: Entry) -> Read<Expr> {
        if entry.is_table() {
            return Err(entry.must_be("an expression in quotes, not a table"));
        }
        self.checked(entry.expr())
    }

    /// The same, where the value may be text, so that plain words are a likely slip.
    pub fn operand(&self, entry: Entry) -> Read<Expr> {
        self.checked(entry.expr()).map_err(|mistake| entry.with_word_help(mistake))
    }

    pub fn template(&self, text: &Text) -> Read<Expr> {
        self.checked(parse_template(text))
    }

    pub fn block(&self, code: &Text) -> Read<Vec<Statement>> {
        let block = parse_block(code)?;
        self.names.check_block(&block).map(|()| block)
    }

    /// The file's `goal` and `[forbid]`.
    pub fn goal_and_rules(&self, file: Table) -> Read<(Option<Expr>, Vec<Prohibition>)> {
        let other = |text| self.checked(parse_expr(text));
        let others: Vec<Expr> = self.other_goals.iter().map(other).collect::<Read<_>>()?;
        let goal = match others.first().map(|first| first.span) {
            Some(span) => Some(Expr { span, kind: ExprKind::Logic(Logic::Or, others) }),
            None => file.get("goal").map(|goal| self.expr(goal)).transpose()?,
        };
        let rule = |rule: Entry| Ok(Prohibition { why: rule.key.into(), when: self.expr(rule)? });
        Ok((goal, file.named("forbid")?.into_iter().map(rule).collect::<Read<_>>()?))
    }

    /// The value of an expression over the parameters.
    pub fn constant(&mut self, entry: Entry) -> Read<Operand> {
        let expr = self.operand(entry)?;
        let value = self.unroller.constant(|unroller| unroller.value(&expr))?;
        if value.is_known() { Ok(value) } else { Err(entry.must_be("the same in every state")) }
    }

    /// A number that follows from the parameters, and is at least `least`.
    pub fn number(&mut self, entry: Entry, least: i64) -> Read<i64> {
        let expr = self.expr(entry)?;
        let value = self.unroller.constant(|unroller| unroller.value(&expr))?;
        match value.known_number() {
            Some(number) if number >= least => Ok(number),
            Some(number) => Err(entry.must_be(&format!("at least {least}, but is {number}"))),
            None => Err(entry.must_be(&format!("one number, not {}", value.kind()))),
        }
    }

    /// Adds `count` numbers to the state.
    pub fn add_inputs(&mut self, count: i64, range: Interval, span: Span) -> Read<()> {
        Self::check_state_size(self.inputs.len().saturating_add(count as usize), span)?;
        self.inputs.extend((0..count).map(|_| self.unroller.program.add_input(range)));
        Ok(())
    }

    pub fn check_state_size(numbers: usize, span: Span) -> Read<()> {
        if numbers > MOST_NUMBERS_IN_A_STATE {
            return Err(Mistake::too_large(span, MOST_NUMBERS_IN_A_STATE, "numbers in a state"));
        }
        Ok(())
    }

    pub fn add_move(&mut self, new: Move, span: Span) -> Read<()> {
        if self.moves.len() == MOST_MOVES {
            return Err(Mistake::too_large(span, MOST_MOVES, "moves to try in each state"));
        }
        let size =
            new.writes.value.len() + new.when.value.len() + new.caption.value.name.text.len() / 16;
        self.moves.push(new);
        self.unroller.spend(size * STEPS_PER_WRITE, span)
    }
}

/// A flag for whether `expr` holds.
pub(super) fn flag(unroller: &mut Unroller, expr: &Expr) -> Read<Fallible<Term>> {
    unroller.checked(Term::FALSE, |unroller| unroller.condition(expr))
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

    pub fn try_rules(
        &mut self,
        unroller: &mut Unroller,
        rules: &[Prohibition],
    ) -> Result<(), Abort> {
        rules.iter().try_for_each(|rule| self.try_rule(unroller, rule))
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
