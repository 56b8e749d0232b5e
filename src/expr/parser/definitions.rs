//! The grammar of `def`.

use super::{Parsed, Parser};
use crate::expr::lexer::Token;
use crate::expr::syntax::Definition;
use crate::expr::{Expr, Mistake, Name};

impl Parser {
    pub(super) fn definitions(&mut self, indent: &str) -> Parsed<Vec<Definition>> {
        let mut definitions = Vec::new();
        self.in_function = true;
        while self.starts_line(indent) {
            self.next += 1;
            if !self.eat("def") {
                let help = "`define` holds only functions; a constant goes under `[params]`";
                return Err(self.unexpected("`def`").help(help));
            }
            self.deepest = 1;
            let ((name, span), parameters) = (self.name()?, self.parameters()?);
            self.skip_annotation("->")?;
            let body = self.body(indent)?;
            definitions.push(Definition { name, span, parameters, body, depth: self.deepest });
        }
        Ok(definitions)
    }

    fn parameters(&mut self) -> Parsed<Vec<(Name, Option<Expr>)>> {
        const MOST: usize = 100;
        self.expect("(")?;
        let mut parameters: Vec<(Name, _)> = Vec::new();
        while let Token::Name(_) = self.peek() {
            let (name, span) = self.name()?;
            if parameters.iter().any(|(earlier, _)| *earlier == name) {
                return Err(Mistake::new(span, format!("there are two arguments called `{name}`")));
            } else if parameters.len() == MOST {
                return Err(Mistake::too_large(span, MOST, "arguments"));
            }
            self.skip_annotation(":")?;
            parameters.push((name, self.eat("=").then(|| self.expr()).transpose()?));
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")").map(|()| parameters)
    }

    /// As in Python, a type has no effect. It ends at what follows it, so any type can be written.
    fn skip_annotation(&mut self, mark: &str) -> Parsed<()> {
        let mut depth = 0;
        let mut is_inside = self.eat(mark);
        while is_inside {
            match (self.peek(), depth) {
                (Token::End | Token::Line(_), _) => return Err(self.unexpected("`:`")),
                (Token::Symbol("," | ")" | "=" | ":"), 0) => is_inside = false,
                (Token::Symbol("["), _) => depth += 1,
                (Token::Symbol("]"), _) => depth -= 1,
                _ => {}
            }
            self.next += usize::from(is_inside);
        }
        Ok(())
    }
}
