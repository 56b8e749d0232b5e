//! Checks the names in syntax before it runs, so that a slip is caught even where it is never reached.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::functions::{Function, Functions};
use super::uses::{Use, Uses};
use super::{Expr, Mistake, Name, Span, Statement};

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
    functions: Rc<Functions>,
    /// For words that are likely to be taken for names, what to write instead.
    pub hints: HashMap<String, String>,
}

impl Names {
    pub fn with_functions(functions: Rc<Functions>) -> Self {
        Self { functions, ..Self::default() }
    }

    /// Notes a text that the state may hold, which is likely to be typed without its quotes.
    pub fn expect_text(&mut self, text: &str) {
        self.hints.insert(text.into(), format!("for the text, write `'{text}'`"));
    }

    pub fn is_free(&self, name: &str) -> bool {
        !self.declared.contains_key(name) && !self.functions.by_name.contains_key(name)
    }

    pub fn declare(&mut self, name: Name, span: Span, role: Role) -> Check {
        let earlier = match self.declared.insert(name.clone(), role) {
            None if self.functions.by_name.contains_key(&name) => "a function",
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

    pub fn check_expr(&self, expr: &Expr) -> Check {
        self.check(&Uses::of_expr(expr))
    }

    pub fn check_block(&self, block: &[Statement]) -> Check {
        self.check(&Uses::of_block(block))
    }

    /// A local that nothing reads is most likely a misspelt variable, so it is an error.
    fn check(&self, uses: &Uses) -> Check {
        // In a loop, a line may read what a later one has set.
        let has_loop = uses.all.iter().any(|it| matches!(it.0, Use::Loop));
        let set = || uses.all.iter().filter(|it| matches!(it.0, Use::Set));
        let mut locals: HashSet<&Name> = set().filter(|_| has_loop).map(|it| it.1).collect();
        let mut read = HashSet::default();
        for &(what, name, span) in &uses.all {
            match (what, self.declared.get(name)) {
                (Use::Call(call), _) => self.functions.check_call(call, span)?,
                (Use::Read, Some(_)) => {}
                (Use::Loop, Some(Role::Variable)) => {
                    return Err(Mistake::new(
                        span,
                        format!("`{name}` is a state variable, so a loop cannot use its name"),
                    ));
                }
                (_, Some(Role::Variable)) => {}
                (_, Some(Role::Fixed(what))) => {
                    return Err(Mistake::new(
                        span,
                        format!("`{name}` is {what}, so it cannot be assigned to"),
                    ));
                }
                (Use::Set | Use::Loop, None) => _ = locals.insert(name),
                _ if !locals.contains(name) => {
                    return Err(self.unknown(
                        name,
                        span,
                        locals.iter().chain(&uses.ever_bound).copied(),
                    ));
                }
                (Use::Read, None) => _ = read.insert(name),
                (Use::Change | Use::Update, None) => {}
            }
        }
        let is_unread = |name: &Name| {
            !read.contains(name) && !self.declared.contains_key(name) && &**name != "_"
        };
        let Some(&(_, name, span)) = set().find(|it| is_unread(it.1)) else { return Ok(()) };
        let variables = self.declared.iter().filter(|(_, role)| **role == Role::Variable);
        let message = format!("`{name}` is set but never read, and it is not a state variable");
        Err(Mistake::new(span, message).suggest(name, sorted(variables.map(|(name, _)| name))))
    }

    /// Checks the functions' bodies, once all that they may read is declared.
    pub fn check_functions(&self) -> Check {
        self.functions.by_name.values().try_for_each(|function| self.check_function(function))
    }

    fn check_function(&self, function: &Function) -> Check {
        let uses = function.uses();
        let mut is_set: HashSet<&Name> =
            function.definition.parameters.iter().map(|it| &it.0).collect();
        let reads: HashSet<&Name> =
            uses.all.iter().filter(|it| matches!(it.0, Use::Read)).map(|it| it.1).collect();
        for &(what, name, span) in &uses.all {
            let (is_local, role) = (function.locals.contains(name), self.declared.get(name));
            let means_to_change = match what {
                Use::Call(_) => false,
                _ if role.is_none() && !is_local => {
                    return Err(self.unknown(
                        name,
                        span,
                        function.locals.iter().chain(uses.ever_bound.clone()),
                    ));
                }
                Use::Loop => {
                    is_set.insert(name);
                    false
                }
                Use::Set => {
                    is_set.insert(name) && role == Some(&Role::Variable) && !reads.contains(name)
                }
                Use::Read if !is_local => false,
                Use::Read | Use::Change | Use::Update => role.is_some() && !is_set.contains(name),
            };
            if means_to_change {
                return Err(Mistake::new(
                    span,
                    format!("a function can read `{name}`, but cannot change it"),
                )
                .help(
                    "return the new value and assign it in `do`, or give the local another name",
                ));
            }
        }
        Ok(())
    }

    fn unknown<'a>(
        &'a self,
        name: &str,
        span: Span,
        locals: impl Iterator<Item = &'a Name>,
    ) -> Mistake {
        let mistake = Mistake::new(span, format!("the name `{name}` is not known here"));
        match name.to_lowercase().as_str() {
            _ if let Some(hint) = self.hints.get(name) => mistake.help(hint),
            _ if self.functions.by_name.contains_key(name) => {
                mistake.help(format!("it is a function, so call it: `{name}(...)`"))
            }
            "true" => mistake.help("write `True`"),
            "false" => mistake.help("write `False`"),
            _ => mistake.suggest(
                name,
                sorted(self.declared.keys().chain(locals)).into_iter().filter(|it| *it != name),
            ),
        }
    }
}

/// In a fixed order, so that a message is the same on every run.
pub(super) fn sorted<'a>(names: impl Iterator<Item = &'a Name>) -> Vec<&'a str> {
    let mut names: Vec<&str> = names.map(|name| &**name).collect();
    names.sort_unstable();
    names.dedup();
    names
}
