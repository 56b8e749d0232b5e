//! The grammar of statements and indented blocks.

use super::expressions::{operator, target};
use super::{Parsed, Parser};
use crate::expr::lexer::Token;
use crate::expr::syntax::Target;
use crate::expr::{Expr, ExprKind, Mistake, Op, Statement, signatures};

impl Parser {
    /// The first line sets the margin, so a whole block may be indented to suit the file.
    pub(super) fn whole<T>(
        &mut self,
        lines: fn(&mut Self, &str) -> Parsed<Vec<T>>,
    ) -> Parsed<Vec<T>> {
        let Token::Line(margin) = self.peek().clone() else { return Ok(Vec::new()) };
        let block = lines(self, &margin)?;
        match self.peek() {
            Token::End => Ok(block),
            _ => Err(Mistake::new(self.span(), "this line's indentation matches no block")
                .help("indent the lines of a block alike, with the same spaces or tabs")),
        }
    }

    pub(super) fn starts_line(&self, indent: &str) -> bool {
        matches!(self.peek(), Token::Line(found) if **found == *indent)
    }

    pub(super) fn block(&mut self, indent: &str) -> Parsed<Vec<Statement>> {
        let mut block = Vec::new();
        while self.starts_line(indent) {
            self.next += 1;
            if self.eat("if") {
                block.push(self.nested(|parser| parser.conditional(indent))?);
            } else if self.eat("for") {
                block.push(self.nested(|parser| parser.repetition(indent))?);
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

    fn repetition(&mut self, indent: &str) -> Parsed<Statement> {
        let (names, list) = (self.names_and_in()?, self.tuple()?);
        let was_in_loop = std::mem::replace(&mut self.in_loop, true);
        let body = self.body(indent)?;
        self.in_loop = was_in_loop;
        Ok(Statement::For(names, list, body))
    }

    fn continues_with(&mut self, keyword: &str, indent: &str) -> bool {
        let found = self.starts_line(indent) && self.symbol(1) == keyword;
        self.next += if found { 2 } else { 0 };
        found
    }

    pub(super) fn body(&mut self, outer: &str) -> Parsed<Vec<Statement>> {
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
            block.extend(self.simple()?);
            let separated = self.eat(";");
            match self.peek() {
                Token::Line(_) | Token::End => return Ok(()),
                _ if separated => {}
                _ => return Err(self.unexpected("`;` or a new line")),
            }
        }
    }

    /// A statement with no block. One that does nothing is `None`.
    fn simple(&mut self) -> Parsed<Option<Statement>> {
        let (word, span) = (self.symbol(0), self.span());
        let refuse =
            |help: &str| Err(Mistake::new(span, format!("`{word}` cannot stand here")).help(help));
        match word {
            "for" => refuse("start `for` on its own line"),
            "if" | "elif" | "else" => {
                refuse("start `if` on its own line, and line up `elif` and `else` below it")
            }
            "def" => refuse("functions go under `define`, one after another"),
            "break" | "continue" if !self.in_loop => refuse("it belongs in a `for` loop"),
            "return" if !self.in_function => {
                refuse("it belongs in a function; use `if` and `else`")
            }
            _ if self.eat("pass") => Ok(None),
            _ if self.eat("break") => Ok(Some(Statement::Break(span))),
            _ if self.eat("continue") => Ok(Some(Statement::Continue(span))),
            _ if self.eat("return") => {
                let value = if self.ends_tuple() {
                    Expr { kind: ExprKind::None, span }
                } else {
                    self.tuple()?
                };
                Ok(Some(Statement::Return(value)))
            }
            _ => match self.tuple()? {
                // A docstring.
                Expr { kind: ExprKind::Text(_), .. }
                    if self.in_function && self.symbol(0) != "=" =>
                {
                    Ok(None)
                }
                first => self.assignment(first).map(Some),
            },
        }
    }

    fn assignment(&mut self, mut last: Expr) -> Parsed<Statement> {
        if let ExprKind::Call(call) = &last.kind {
            match (&*call.name, &call.arguments[..], &call.keywords[..]) {
                (".append", [list, item], []) => {
                    let more = Expr { kind: ExprKind::List(vec![item.clone()]), span: item.span };
                    return self.update(list.clone(), Op::Add, more);
                }
                (".extend", [list, more], []) => {
                    return self.update(list.clone(), Op::Add, more.clone());
                }
                (name, ..) if name.starts_with('.') => {
                    signatures::check(call, last.span, [].into_iter())?
                }
                _ => {}
            }
        }
        if let Some((op, _)) = self.symbol(0).strip_suffix('=').and_then(operator) {
            self.next += 1;
            return self.tuple().and_then(|operand| self.update(last, op, operand));
        }
        let mut targets = Vec::new();
        while self.eat("=") {
            targets.push(
                target(last).map_err(|mistake| mistake.help("separate assignments with `;`"))?,
            );
            last = self.tuple()?;
        }
        if targets.is_empty() {
            let help = match last.kind {
                ExprKind::Call(_) => "functions and methods only give values, so assign the result",
                _ => "assign with `=`, `+=` or the like",
            };
            return Err(
                Mistake::new(last.span, "this works out a value, but changes nothing").help(help)
            );
        }
        Ok(Statement::Assign(targets, last))
    }

    fn update(&self, place: Expr, op: Op, operand: Expr) -> Parsed<Statement> {
        let (target, start) = (target(place.clone())?, place.span);
        if let Target::Unpack(_, span) = target {
            return Err(Mistake::new(span, "only one place can be updated at a time"));
        }
        let result = self.made(ExprKind::Arithmetic(place.into(), vec![(op, operand)]), start);
        Ok(Statement::Update { target, result })
    }
}
