//! Checks the names in syntax before it runs, so that a slip is caught even where it is never reached.

use foldhash::{HashMap, HashSet};

use super::syntax::{Clause, Target};
use super::{Expr, ExprKind, Mistake, Name, Span, Statement};

type Check = Result<(), Mistake>;

/// What a declared name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// The only kind that a statement may change.
    Variable,
    /// With what to call it, such as "a parameter".
    Fixed(&'static str),
}

/// The names that an expression may use.
#[derive(Debug, Default)]
pub(crate) struct Names {
    declared: HashMap<Name, Role>,
    /// Those of the comprehensions being checked.
    bound: Vec<Name>,
    /// Those that the block being checked has set, with where it first did.
    locals: HashMap<Name, Span>,
    read: HashSet<Name>,
}

impl Names {
    pub fn declare(&mut self, name: Name, span: Span, role: Role) -> Check {
        let earlier = match self.declared.insert(name.clone(), role) {
            None => return Ok(()),
            Some(Role::Variable) => "a state variable",
            Some(Role::Fixed(what)) => what,
        };
        Err(Mistake::new(span, format!("`{name}` is declared twice: it is already {earlier}"))
            .help("give one of them another name"))
    }

    pub fn forget(&mut self, name: &str) {
        self.declared.remove(name);
    }

    pub fn check_expr(&mut self, expr: &Expr) -> Check {
        match &expr.kind {
            ExprKind::Number(_) => Ok(()),
            ExprKind::Name(name) => self.check_read(name, expr.span),
            ExprKind::Not(operand) => self.check_expr(operand),
            ExprKind::List(items) | ExprKind::Logic(_, items) => self.check_each(items),
            ExprKind::Arithmetic(first, rest) => self
                .check_each([&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand))),
            ExprKind::Comparison(first, rest) => self
                .check_each([&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand))),
            ExprKind::Choice { condition, then, otherwise } => {
                self.check_each([&**then, condition, otherwise])
            }
            ExprKind::Subscript(base, subscripts) => self
                .check_each([&**base].into_iter().chain(subscripts.iter().flat_map(|s| s.parts()))),
            ExprKind::Call { arguments, default, .. } => {
                self.check_each(arguments.iter().chain(default.as_deref()))
            }
            ExprKind::Comprehension { item, clauses, .. } => {
                let outer = self.bound.len();
                for clause in clauses {
                    match clause {
                        Clause::If(condition) => self.check_expr(condition)?,
                        Clause::For(target, list) => {
                            self.check_expr(list)?;
                            self.bind(target);
                        }
                    }
                }
                self.check_expr(item)?;
                self.bound.truncate(outer);
                Ok(())
            }
        }
    }

    fn check_each<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Check {
        exprs.into_iter().try_for_each(|expr| self.check_expr(expr))
    }

    fn bind(&mut self, target: &Target) {
        match target {
            Target::Place { name, .. } => self.bound.push(name.clone()),
            Target::Unpack(targets, _) => targets.iter().for_each(|target| self.bind(target)),
        }
    }

    fn check_read(&mut self, name: &Name, span: Span) -> Check {
        if self.bound.contains(name) || self.declared.contains_key(name) {
            return Ok(());
        }
        if !self.locals.contains_key(name) {
            return Err(self.unknown(name, span));
        }
        self.read.insert(name.clone());
        Ok(())
    }

    fn unknown(&self, name: &str, span: Span) -> Mistake {
        let mistake = Mistake::new(span, format!("the name `{name}` is not known here"));
        let names = self.declared.keys().chain(self.locals.keys()).chain(&self.bound);
        match name.to_lowercase().as_str() {
            "true" => mistake.help("write `True`"),
            "false" => mistake.help("write `False`"),
            _ => mistake.suggest(name, sorted(names)),
        }
    }

    /// A local that nothing reads is most likely a misspelt variable, so it is an error.
    pub fn check_block(&mut self, block: &[Statement]) -> Check {
        self.check_statements(block)?;
        let (locals, read) = (std::mem::take(&mut self.locals), std::mem::take(&mut self.read));
        let unread = locals.iter().filter(|(name, _)| !read.contains(*name) && &***name != "_");
        let Some((name, &span)) = unread.min_by_key(|(_, span)| span.start) else { return Ok(()) };
        let variables = self.declared.iter().filter(|(_, role)| **role == Role::Variable);
        let message = format!("`{name}` is set but never read, and it is not a state variable");
        Err(Mistake::new(span, message).suggest(name, sorted(variables.map(|(name, _)| name))))
    }

    fn check_statements(&mut self, block: &[Statement]) -> Check {
        block.iter().try_for_each(|statement| match statement {
            Statement::Assign(targets, value) => {
                self.check_expr(value)?;
                targets.iter().try_for_each(|target| self.check_write(target))
            }
            Statement::Update { target, result } => {
                // Updating a local is no use of it.
                let Target::Place { name, .. } = target else { return Ok(()) };
                let was_read = self.read.contains(name);
                self.check_expr(result)?;
                if !was_read {
                    self.read.remove(name);
                }
                self.check_write(target)
            }
            Statement::If(arms, otherwise) => {
                for (condition, body) in arms {
                    self.check_expr(condition)?;
                    self.check_statements(body)?;
                }
                self.check_statements(otherwise)
            }
        })
    }

    fn check_write(&mut self, target: &Target) -> Check {
        let (name, subscripts, span) = match target {
            Target::Unpack(targets, _) => {
                return targets.iter().try_for_each(|t| self.check_write(t));
            }
            Target::Place { name, subscripts, span } => (name, subscripts, *span),
        };
        self.check_each(subscripts.iter().flat_map(|subscript| subscript.parts()))?;
        match self.declared.get(name) {
            Some(Role::Variable) => {}
            Some(Role::Fixed(what)) => {
                return Err(Mistake::new(
                    span,
                    format!("`{name}` is {what}, so it cannot be assigned to"),
                ));
            }
            None if self.locals.contains_key(name) => {}
            None if subscripts.is_empty() => drop(self.locals.insert(name.clone(), span)),
            None => return Err(self.unknown(name, span)),
        }
        Ok(())
    }
}

/// In a fixed order, so that a message is the same on every run.
fn sorted<'a>(names: impl Iterator<Item = &'a Name>) -> Vec<&'a str> {
    let mut names: Vec<&str> = names.map(|name| &**name).collect();
    names.sort_unstable();
    names
}
