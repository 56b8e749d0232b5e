//! Expands one `[[move]]` table into a move for each combination of its `for` names.

use foldhash::HashMap;

use super::template::Template;
use super::variable::Variable;
use crate::expr::{
    Abort, Expr, Mistake, Name, Problem, Role, Span, Statement, Term, Text, Unroller, parse_block,
};
use crate::puzzle::Move;
use crate::puzzle::lowering::{Lowering, cost};
use crate::puzzle::rules::Caption;
use crate::puzzle::table::{Read, Table};

const MOST_FOR_NAMES: usize = 100;

struct Pattern<'a> {
    name: Template,
    /// The name as written, for a move whose name cannot be worked out.
    plain_name: String,
    when: Option<Expr>,
    block: Vec<Statement>,
    cost: Option<Expr>,
    span: Span,
    variables: &'a [Variable],
    positions: &'a HashMap<Name, usize>,
}

pub(super) fn lower(
    lowering: &mut Lowering,
    table: Table,
    variables: &[Variable],
    positions: &HashMap<Name, usize>,
) -> Read<()> {
    table.allow(&["name", "for", "when", "do", "cost"])?;
    let mut loops = Vec::new();
    for entry in table.named("for")? {
        if loops.len() == MOST_FOR_NAMES {
            return Err(Mistake::too_large(entry.key_span, MOST_FOR_NAMES, "`for` names"));
        }
        loops.push((entry.name()?, lowering.expr(entry)?));
        lowering.names.declare(entry.name()?, entry.key_span, Role::Fixed("a `for` name"))?;
    }
    let code = table.require("do", "a move")?.text()?;
    let block = parse_block(&code)?;
    lowering.names.check_block(&block)?;
    let name =
        table.get("name").map_or_else(|| Ok(default_name(&code, &loops)), |name| name.text())?;
    let pattern = Pattern {
        name: Template::parse(&name, &mut lowering.names)?,
        plain_name: name.text,
        when: table.get("when").map(|when| lowering.expr(when)).transpose()?,
        block,
        cost: table.get("cost").map(|cost| lowering.expr(cost)).transpose()?,
        span: table.span,
        variables,
        positions,
    };
    pattern.expand(lowering, &loops)?;
    for (name, _) in &loops {
        lowering.names.forget(name);
        lowering.unroller.forget(name);
    }
    Ok(())
}

/// A move with no name is called by its first line and its `for` values.
fn default_name(code: &Text, loops: &[(Name, Expr)]) -> Text {
    let first_line = code
        .text
        .lines()
        .map(|line| line.split('#').next().unwrap_or_default().trim())
        .find(|line| !line.is_empty());
    let mut text: String = first_line.unwrap_or("pass").chars().take(60).collect();
    text.extend(loops.iter().map(|(name, _)| format!(", {name}={{{name}}}")));
    Text { positions: vec![code.positions[0]; text.len() + 1], text }
}

impl Pattern<'_> {
    fn expand(&self, lowering: &mut Lowering, loops: &[(Name, Expr)]) -> Read<()> {
        let Some(((name, list), inner)) = loops.split_first() else {
            let Some(new) = self.instance(&mut lowering.unroller)? else { return Ok(()) };
            return lowering.add_move(new, self.span);
        };
        for value in &lowering.unroller.constant(|unroller| unroller.known_list(list))?.items {
            lowering.unroller.spend(1, list.span)?;
            lowering.unroller.define(name, value.clone());
            self.expand(lowering, inner)?;
        }
        Ok(())
    }

    /// The move for the present `for` values, unless it can never be tried.
    fn instance(&self, unroller: &mut Unroller) -> Read<Option<Move>> {
        let when = unroller.checked(Term::FALSE, |unroller| {
            self.when.as_ref().map_or(Ok(Term::TRUE), |when| unroller.condition(when))
        })?;
        let applies = when.value != Term::FALSE;
        if !applies && when.faults.is_empty() {
            return Ok(None);
        }
        let when = when.map(|flag| unroller.program.conjuncts(flag));
        let writes = unroller.checked(Vec::new(), |unroller| {
            if applies { self.writes(unroller, &when.value) } else { Ok(Vec::new()) }
        })?;
        let mut named = Caption::new(self.plain_name.clone());
        let caption = unroller.checked(Term::FALSE, |unroller| {
            named = self.name.fill(unroller)?;
            cost(unroller, self.cost.as_ref().filter(|_| applies))
        })?;
        Ok(Some(Move { when, writes, caption: caption.map(|cost| Caption { cost, ..named }) }))
    }

    /// Runs `do`, and checks that it leaves each variable in range wherever all of `when` hold.
    fn writes(&self, unroller: &mut Unroller, when: &[Term]) -> Result<Vec<(usize, Term)>, Abort> {
        let assigned = unroller.run(&self.block)?;
        let mut changed: Vec<_> = assigned
            .iter()
            .filter_map(|(name, last)| Some((&self.variables[*self.positions.get(name)?], last)))
            .collect();
        changed.sort_by_key(|(variable, _)| variable.inputs().start);
        let mut writes = Vec::new();
        for (variable, last) in changed {
            let Variable { name, range, is_list, .. } = variable;
            let terms = variable
                .split(&last.value)
                .map_err(|shape| Mistake::new(last.span, format!("`{name}` must be {shape}")))?;
            unroller.spend(terms.len() / 8, last.span)?;
            for (item, new) in
                terms.into_iter().enumerate().filter(|&(item, new)| new != variable.terms[item])
            {
                if !range.covers(unroller.program.range_given(new, when)) {
                    let what =
                        if *is_list { format!("`{name}[{item}]`") } else { format!("`{name}`") };
                    let outside = unroller.program.outside(new, *range);
                    unroller.fail_if(outside, new, last.span, || Problem::Outside {
                        what: what.into(),
                        range: *range,
                    })?;
                }
                writes.push((variable.inputs().start + item, new));
            }
        }
        Ok(writes)
    }
}
