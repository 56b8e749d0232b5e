//! Lowers a puzzle that spells out its own state and moves.

mod moves;
mod template;
mod variable;

use super::lowering::{Form, Lowering, Prohibition, RuleBook};
use super::table::{Read, Table};
use crate::expr::{Mistake, Role, Term, Unroller};
use variable::Variable;

pub(super) fn lower(lowering: &mut Lowering, file: Table) -> Read<Form> {
    let entries = file.named("state")?;
    if entries.is_empty() {
        return Err(Mistake::new(
            file.span,
            "a puzzle needs a `[river]`, or a `[state]` with a variable in it",
        ));
    }
    let mut start = Vec::new();
    let variables: Vec<Variable> = entries
        .iter()
        .map(|&entry| Variable::read(lowering, entry, &mut start))
        .collect::<Read<_>>()?;
    let names = entries.iter().map(|entry| entry.name()).collect::<Read<Vec<_>>>()?;
    for (name, entry) in names.iter().zip(&entries) {
        lowering.names.declare(name.clone(), entry.key_span, Role::Variable)?;
    }

    let goal = file.get("goal").map(|goal| lowering.expr(goal)).transpose()?;
    let rules = file
        .named("forbid")?
        .into_iter()
        .map(|rule| Ok(Prohibition { why: rule.key.into(), when: lowering.expr(rule)? }));
    let rules: Vec<Prohibition> = rules.collect::<Read<_>>()?;
    let try_rules = |unroller: &mut Unroller, book: &mut RuleBook| {
        rules.iter().try_for_each(|rule| book.try_rule(unroller, rule))
    };

    let unroller = &mut lowering.unroller;
    let start_terms: Vec<Term> = start.iter().copied().map(Term::Known).collect();
    for (name, variable) in names.iter().zip(&variables) {
        unroller.define(name, variable.value(&start_terms[variable.inputs()]));
    }
    RuleBook::check_start(unroller, try_rules)?;
    for (name, variable) in names.iter().zip(&variables) {
        unroller.define(name, variable.value(&variable.terms));
    }
    let forbidden = RuleBook::fill(unroller, try_rules)?;
    let goal = goal
        .map(|goal| unroller.checked(Term::FALSE, |unroller| unroller.condition(&goal)))
        .transpose()?;

    let by_name = names.into_iter().zip(0..).collect();
    let Some(moves) = file.get("move") else {
        return Err(Mistake::new(
            file.span,
            "a puzzle with a `[state]` needs at least one `[[move]]`",
        ));
    };
    for entry in moves
        .items()
        .map_err(|mistake| mistake.help("head each move with `[[move]]`, in double brackets"))?
    {
        moves::lower(lowering, entry.table()?, &variables, &by_name)?;
    }
    Ok(Form { start, goal, forbidden, look: Box::new(variables) })
}
