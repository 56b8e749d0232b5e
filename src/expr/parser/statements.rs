//! The grammar of assignments and indented `if` statements.

use super::expressions::{operator, target};
use super::{Parsed, Parser};
use crate::expr::lexer::Token;
use crate::expr::syntax::Target;
use crate::expr::{Expr, ExprKind, Mistake, Statement};

impl Parser {
    /// The first line sets the margin, so a whole block may be indented to suit the file.
    pub(super) fn whole_block(&mut self) -> Parsed<Vec<Statement>> {
        let Token::Line(margin) = self.peek().clone() else { return Ok(Vec::new()) };
        let block = self.block(&margin)?;
        match self.peek() {
            Token::End => Ok(block),
            _ => Err(Mistake::new(self.span(), "this line's indentation matches no block")
                .help("indent the lines of a block alike, with the same spaces or tabs")),
        }
    }

    fn starts_line(&self, indent: &str) -> bool {
        matches!(self.peek(), Token::Line(found) if **found == *indent)
    }

    fn block(&mut self, indent: &str) -> Parsed<Vec<Statement>> {
        let mut block = Vec::new();
        while self.starts_line(indent) {
            self.next += 1;
            if self.eat("if") {
                block.push(self.nested(|parser| parser.conditional(indent))?);
            } else {
                self.line(&mut block)?;
            }
        }
        Ok(block)
    }

    fn conditional(&mut self, indent: &str) -> Parsed<Statement> {
        let mut arms = vec![(self.expr()?, self.body(indent)?)];
        while self.continues_with("elif", indent) {
            arms.push((self.expr()?, self.body(indent)?));
        }
        let otherwise =
            if self.continues_with("else", indent) { self.body(indent)? } else { Vec::new() };
        Ok(Statement::If(arms, otherwise))
    }

    fn continues_with(&mut self, keyword: &str, indent: &str) -> bool {
        let found = self.starts_line(indent) && self.symbol(1) == keyword;
        self.next += if found { 2 } else { 0 };
        found
    }

    fn body(&mut self, outer: &str) -> Parsed<Vec<Statement>> {
        if self.symbol(0) == "if" {
            return Err(self.unexpected("`:`").help("for `else if`, write `elif`"));
        }
        self.expect(":")?;
        match self.peek().clone() {
            Token::Line(inner) if inner.len() > outer.len() && inner.starts_with(outer) => {
                self.block(&inner)
            }
            Token::Line(_) | Token::End => {
                Err(Mistake::new(self.span(), "expected an indented block"))
            }
            _ => {
                let mut body = Vec::new();
                self.line(&mut body)?;
                Ok(body)
            }
        }
    }

    /// Simple statements with `;` between them.
    fn line(&mut self, block: &mut Vec<Statement>) -> Parsed<()> {
        loop {
            if !self.eat("pass") {
                block.push(self.assignment()?);
            }
            let separated = self.eat(";");
            match self.peek() {
                Token::Line(_) | Token::End => return Ok(()),
                _ if separated => {}
                _ => return Err(self.unexpected("`;` or a new line")),
            }
        }
    }

    fn assignment(&mut self) -> Parsed<Statement> {
        let refuse = |message: &str, help: &str| Err(Mistake::new(self.span(), message).help(help));
        match self.symbol(0) {
            "for" => {
                return refuse(
                    "`for` statements are not part of the expression language",
                    "assign a whole list, as in `x = [... for i in range(n)]`",
                );
            }
            "if" | "elif" | "else" => {
                return refuse(
                    &format!("`{}` cannot stand here", self.symbol(0)),
                    "start `if` on its own line, and line up `elif` and `else` below it",
                );
            }
            _ => {}
        }
        let mut last = self.tuple()?;
        if let Some((op, _)) = self.symbol(0).strip_suffix('=').and_then(operator) {
            self.next += 1;
            let target = target(last.clone())?;
            if let Target::Unpack(_, span) = target {
                return Err(Mistake::new(span, "only one place can be updated at a time"));
            }
            let (start, operand) = (last.span, self.tuple()?);
            let kind = ExprKind::Arithmetic(last.into(), vec![(op, operand)]);
            return Ok(Statement::Update {
                target,
                result: Expr { kind, span: self.since(start) },
            });
        }
        let mut targets = Vec::new();
        while self.eat("=") {
            targets.push(
                target(last).map_err(|mistake| mistake.help("separate assignments with `;`"))?,
            );
            last = self.tuple()?;
        }
        if targets.is_empty() {
            return Err(Mistake::new(last.span, "this works out a value, but changes nothing")
                .help("assign with `=`, `+=` or the like"));
        }
        Ok(Statement::Assign(targets, last))
    }
}
