//! Runs syntax on terms instead of numbers, leaving a program with no loops and no branches.

mod builtins;
mod calls;
mod cases;
mod comparisons;
mod dicts;
mod expressions;
mod lists;
mod loops;
mod statements;
mod texts;

use std::rc::Rc;

use foldhash::HashMap;

use super::{
    Expr, Fallible, Functions, Hazard, List, Mistake, Name, Op, Operand, Problem, Program, Span,
    Term,
};
use crate::Pacer;

const MOST_STEPS: usize = 30_000_000;
const MOST_NODES: usize = 1_000_000;
const MOST_ITEMS: usize = 1_000_000;
const DEEPEST_LIST: usize = 32;

/// Why unrolling gave no value.
#[derive(Debug)]
pub(crate) enum Abort {
    Mistake(Box<Mistake>),
    /// Whatever gets here meets a fault, or a jump such as `return`, which is already recorded.
    NeverCompletes,
}

impl From<Mistake> for Abort {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake.into())
    }
}

type Unrolled<T> = Result<T, Abort>;

/// Builds a [`Program`] from syntax whose names have been checked.
#[derive(Default)]
pub(crate) struct Unroller {
    pub program: Program,
    /// If this stops the work, the mistake that results is only a means of unwinding.
    pub pacer: Pacer,
    pub functions: Rc<Functions>,
    /// The lists of texts that state variables hold one of.
    pub variable_values: Vec<Rc<List>>,
    /// What Python would accept, but is most likely a slip.
    pub doubts: Vec<Mistake>,
    globals: HashMap<Name, Operand>,
    calls: calls::Calls,
    /// The running loops, passes of loops and functions, which a statement may jump out of.
    exits: Vec<statements::Exit>,
    /// What the running block has assigned, which hides the globals.
    assigned: statements::Assigned,
    /// The names of the running comprehensions, which hide all others.
    bound: Vec<(Name, Operand)>,
    /// Flags that all hold exactly where Python would reach the syntax being unrolled.
    path: Vec<Term>,
    faults: Vec<Hazard>,
    steps: usize,
    faults_recorded: usize,
}

impl Unroller {
    pub fn define(&mut self, name: &Name, value: Operand) {
        self.note_change(name);
        match self.globals.get_mut(name) {
            Some(old) => *old = value,
            None => drop(self.globals.insert(name.clone(), value)),
        }
    }

    pub fn forget(&mut self, name: &str) {
        self.note_change(name);
        self.globals.remove(name);
    }

    /// Runs `unroll` and gathers its faults. If it always fails, the value is `fallback`.
    pub fn checked<T>(
        &mut self,
        fallback: T,
        unroll: impl FnOnce(&mut Self) -> Unrolled<T>,
    ) -> Result<Fallible<T>, Mistake> {
        let result = unroll(self);
        let value = match self.deferred(result) {
            Ok(value) => value,
            Err(Abort::NeverCompletes) => fallback,
            Err(Abort::Mistake(mistake)) => return Err(*mistake),
        };
        let faults = std::mem::take(&mut self.faults);
        let fails = self.program.any(faults.iter().map(|fault| fault.when));
        Ok(Fallible { value, faults, fails })
    }

    /// Runs `unroll` for a result that is needed now, so that a fault is a mistake at once.
    pub fn constant<T>(
        &mut self,
        unroll: impl FnOnce(&mut Self) -> Unrolled<T>,
    ) -> Result<T, Mistake> {
        let Fallible { value, faults, .. } = self.checked(None, |this| unroll(this).map(Some))?;
        match (value, faults.first()) {
            (Some(value), None) => Ok(value),
            (_, Some(fault @ Hazard { when: Term::TRUE, culprit: Term::Known(culprit), .. })) => {
                Err(fault.mistake(*culprit))
            }
            (_, fault) => Err(Mistake::new(
                fault.map_or(Span::default(), |fault| fault.span),
                "this cannot depend on the state",
            )),
        }
    }

    /// Records that evaluation fails here if `flag` holds.
    pub fn fail_if(
        &mut self,
        flag: Term,
        culprit: Term,
        span: Span,
        problem: impl FnOnce() -> Problem,
    ) -> Unrolled<()> {
        if flag == Term::FALSE {
            return Ok(());
        }
        let when = self.program.all(self.path.iter().copied().chain([flag]));
        self.faults.push(Hazard {
            when,
            problem: problem(),
            culprit,
            span,
            calls: self.calls.spans(),
        });
        self.faults_recorded += 1;
        self.spend(self.path.len(), span)?;
        if flag == Term::TRUE { Err(Abort::NeverCompletes) } else { Ok(()) }
    }

    /// Like [`fail_if`](Self::fail_if), for a message that quotes no number.
    pub fn refuse_if(&mut self, flag: Term, mistake: Mistake) -> Unrolled<()> {
        self.fail_if(flag, Term::FALSE, mistake.span, || Problem::Worded(mistake.into()))
    }

    /// Turns a mistake that counts only if it is reached into a fault.
    fn deferred<T>(&mut self, result: Unrolled<T>) -> Unrolled<T> {
        match result {
            Err(Abort::Mistake(mistake)) if mistake.is_fault => {
                Err(self.fail(Term::FALSE, mistake.span, Problem::Worded(mistake)))
            }
            other => other,
        }
    }

    /// Records that evaluation fails whenever it gets here.
    fn fail(&mut self, culprit: Term, span: Span, problem: Problem) -> Abort {
        self.fail_if(Term::TRUE, culprit, span, || problem).err().unwrap_or(Abort::NeverCompletes)
    }

    /// Unrolls what is reached only where `flag` holds. Gives `None` if that never completes.
    pub fn provided<T>(
        &mut self,
        flag: Term,
        unroll: impl FnOnce(&mut Self) -> Unrolled<T>,
    ) -> Unrolled<Option<T>> {
        if let Term::Known(holds) = flag {
            return (holds != 0).then(|| unroll(self)).transpose();
        }
        self.path.push(flag);
        let result = unroll(self);
        let result = self.deferred(result);
        self.path.pop();
        match result {
            Err(Abort::NeverCompletes) => Ok(None),
            other => other.map(Some),
        }
    }

    pub fn doubt(&mut self, doubt: Mistake) {
        const MOST: usize = 5;
        if self.doubts.len() < MOST && self.doubts.iter().all(|earlier| earlier.span != doubt.span)
        {
            self.doubts.push(doubt);
        }
    }

    /// Counts work against the limits, so that a huge loop is refused quickly.
    #[inline]
    pub fn spend(&mut self, steps: usize, span: Span) -> Result<(), Mistake> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MOST_STEPS {
            return Err(Mistake::too_large(span, MOST_STEPS, "steps to unroll"));
        }
        if self.program.node_count() + self.faults_recorded > MOST_NODES {
            return Err(Mistake::too_large(span, MOST_NODES, "operations once unrolled"));
        }
        self.pacer.tick(steps).map_err(|stopped| Mistake::new(span, stopped.to_string()))
    }

    fn reserve_list(&mut self, length: usize, span: Span) -> Result<(), Mistake> {
        // Long lists count for more, so that the steps also bound the memory.
        const LONG: usize = 1 << 14;
        check_length(length, span)?;
        self.spend(if length > LONG { length * 4 } else { length }, span)
    }

    fn new_list(&mut self, items: Vec<Operand>, span: Span) -> Unrolled<Operand> {
        Ok(bounded(Operand::list(items), span)?)
    }

    pub fn number(&mut self, expr: &Expr) -> Unrolled<Term> {
        let value = self.value(expr)?;
        self.as_number(&value, expr.span)
    }

    pub fn as_number(&mut self, value: &Operand, span: Span) -> Unrolled<Term> {
        match value {
            Operand::Number(term) => Ok(*term),
            Operand::OneOf(one) if one.options.items.iter().any(|it| it.term().is_some()) => {
                self.number_by_cases(value, span, &mut |this, it| this.as_number(it, span))
            }
            _ => Err(wrong_kind(value, "a number", span).into()),
        }
    }

    /// The items of something that must not depend on the inputs.
    pub fn known_items(&mut self, expr: &Expr) -> Unrolled<Rc<List>> {
        let value = self.value(expr)?;
        self.spend(value.weight() / 8, expr.span)?;
        if !value.is_known() {
            return Err(Mistake::new(expr.span, "this list cannot depend on the state")
                .help("list every possible value, and choose among them with `when`")
                .into());
        }
        self.items(&value, expr.span)
    }

    /// `a op b` on numbers, with the faults that it can meet.
    fn calculate(&mut self, op: Op, a: Term, b: Term, span: Span) -> Unrolled<Term> {
        let bad_operand = match op {
            Op::Div | Op::Mod => Some((Op::Eq, Problem::DivisionByZero)),
            Op::Pow => Some((Op::Lt, Problem::NegativeExponent)),
            Op::Shl | Op::Shr => Some((Op::Lt, Problem::NegativeShift)),
            _ => None,
        };
        if let Some((against_zero, problem)) = bad_operand {
            let flag = self.program.apply(against_zero, b, Term::Known(0));
            self.fail_if(flag, b, span, || problem)?;
        }
        let overflows = self.program.overflows(op, a, b);
        self.fail_if(overflows, b, span, || Problem::Overflow)?;
        Ok(self.program.apply(op, a, b))
    }
}

fn check_length(length: usize, span: Span) -> Result<(), Mistake> {
    if length > MOST_ITEMS {
        return Err(Mistake::too_large(span, MOST_ITEMS, "items in one list"));
    }
    Ok(())
}

/// Refuses a value that is too large, or too deep to walk by recursion.
fn bounded(value: Operand, span: Span) -> Result<Operand, Mistake> {
    check_length(value.weight(), span)?;
    if value.depth() > DEEPEST_LIST {
        return Err(Mistake::too_large(span, DEEPEST_LIST, "levels of lists"));
    }
    Ok(value)
}

/// Most wrong types are wrong whatever the state, but rules often test for `None` in a way that
/// cannot be seen through.
fn misuse(value: &Operand, span: Span, message: String) -> Mistake {
    Mistake { is_fault: *value == Operand::None, ..Mistake::new(span, message) }
}

fn wrong_kind(value: &Operand, needed: &str, span: Span) -> Mistake {
    let mistake =
        misuse(value, span, format!("this is {}, where {needed} is needed", value.kind()));
    match (value.kind(), needed) {
        ("text", "a number") => mistake.help("`int(text)` reads a number"),
        ("a list", "a number") => {
            mistake.help("`sum(x)` adds up its items, and `len(x)` counts them")
        }
        _ => mistake,
    }
}

fn depends_on_state(span: Span, what: &str) -> Mistake {
    Mistake::new(span, format!("{what} cannot depend on the state")).help(
        "use it directly in a `for`, or in `all`, `any`, `len`, `max`, `min` or `sum`, \
         as in `sum(x[i] for i in range(n) if i < k)`",
    )
}
