//! The grammar of expressions, from the loosest binding to the tightest.

use super::{Parsed, Parser};
use crate::expr::lexer::Token;
use crate::expr::syntax::{Clause, Function, Logic, Relation, Subscript, Target};
use crate::expr::{Expr, ExprKind, Mistake, Op, Span};

/// An arithmetic operator, and how tightly it binds.
pub(super) fn operator(symbol: &str) -> Option<(Op, u8)> {
    Some(match symbol {
        "|" => (Op::Or, 1),
        "^" => (Op::Xor, 2),
        "&" => (Op::And, 3),
        "<<" => (Op::Shl, 4),
        ">>" => (Op::Shr, 4),
        "+" => (Op::Add, 5),
        "-" => (Op::Sub, 5),
        "*" => (Op::Mul, 6),
        "//" => (Op::Div, 6),
        "%" => (Op::Mod, 6),
        "**" => (Op::Pow, 7),
        _ => return None,
    })
}

/// Reads an expression again as the thing assigned to.
pub(super) fn target(expr: Expr) -> Parsed<Target> {
    let span = expr.span;
    let (base, subscripts) = match expr.kind {
        ExprKind::List(items) => {
            return Ok(Target::Unpack(items.into_iter().map(target).collect::<Parsed<_>>()?, span));
        }
        ExprKind::Subscript(base, subscripts) => (base.kind, subscripts),
        other => (other, Vec::new()),
    };
    match base {
        ExprKind::Name(name) => Ok(Target::Place { name, subscripts, span }),
        _ => Err(Mistake::new(span, "only a name or an item of a list can be assigned to")),
    }
}

impl Parser {
    /// One expression, or several with commas between them.
    pub(super) fn tuple(&mut self) -> Parsed<Expr> {
        let first = self.expr()?;
        self.rest_of_tuple(first, Self::expr)
    }

    fn rest_of_tuple(&mut self, first: Expr, item: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        if self.symbol(0) != "," {
            return Ok(first);
        }
        let start = first.span;
        let mut items = vec![first];
        while self.eat(",") && !self.ends_tuple() {
            items.push(item(self)?);
        }
        Ok(self.made(ExprKind::List(items), start))
    }

    fn ends_tuple(&self) -> bool {
        matches!(
            self.peek(),
            Token::End | Token::Line(_) | Token::Symbol(")" | "]" | "=" | ";" | "in")
        )
    }

    pub(super) fn expr(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            let then = parser.logic(Logic::Or)?;
            if !parser.eat("if") {
                return Ok(then);
            }
            let start = then.span;
            let condition = parser.logic(Logic::Or)?.into();
            parser.expect("else")?;
            let otherwise = parser.expr()?.into();
            Ok(parser.made(ExprKind::Choice { condition, then: then.into(), otherwise }, start))
        })
    }

    fn made(&self, kind: ExprKind, start: Span) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    fn logic(&mut self, logic: Logic) -> Parsed<Expr> {
        let (word, operand): (_, fn(&mut Self) -> Parsed<Expr>) = match logic {
            Logic::Or => ("or", |parser| parser.logic(Logic::And)),
            Logic::And => ("and", Self::negation),
        };
        let first = operand(self)?;
        if self.symbol(0) != word {
            return Ok(first);
        }
        let start = first.span;
        let mut operands = vec![first];
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        Ok(self.made(ExprKind::Logic(logic, operands), start))
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let start = self.span();
        if self.eat("not") {
            let operand = self.nested(Self::negation)?;
            return Ok(self.made(ExprKind::Not(operand.into()), start));
        }
        let first = self.arithmetic(0)?;
        let mut rest = Vec::new();
        while let Some(relation) = self.relation() {
            rest.push((relation, self.arithmetic(0)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.made(ExprKind::Comparison(first.into(), rest), start)
        })
    }

    fn relation(&mut self) -> Option<Relation> {
        let relation = match (self.symbol(0), self.symbol(1)) {
            ("<", _) => Relation::Order(Op::Lt),
            ("<=", _) => Relation::Order(Op::Le),
            (">", _) => Relation::Order(Op::Gt),
            (">=", _) => Relation::Order(Op::Ge),
            ("==", _) => Relation::Equal,
            ("!=", _) => Relation::Unequal,
            ("in", _) => Relation::In,
            ("not", "in") => Relation::NotIn,
            _ => return None,
        };
        self.next += if relation == Relation::NotIn { 2 } else { 1 };
        Some(relation)
    }

    /// Takes the operators that bind tighter than `looser`.
    fn arithmetic(&mut self, looser: u8) -> Parsed<Expr> {
        let first = self.signed()?;
        let start = first.span;
        let mut rest = Vec::new();
        while let Some((op, level)) = operator(self.symbol(0)).filter(|&(_, level)| level > looser)
        {
            self.next += 1;
            rest.push((op, self.nested(|parser| parser.arithmetic(level))?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.made(ExprKind::Arithmetic(first.into(), rest), start)
        })
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let (left, op) = match self.symbol(0) {
            "-" => (0, Op::Sub),
            "+" => (0, Op::Add),
            "~" => (-1, Op::Xor),
            _ => return self.power(),
        };
        self.next += 1;
        // A negative number stays one token's worth, as only a written one counts from a list's end.
        if let (Op::Sub, &Token::Number(size)) = (op, self.peek())
            && let Some(number) = 0_i64.checked_sub_unsigned(size)
            && !matches!(self.symbol(1), "**" | "[")
        {
            self.next += 1;
            return Ok(self.made(ExprKind::Number(number), start));
        }
        let left = Expr { kind: ExprKind::Number(left), span: start };
        let right = self.nested(Self::signed)?;
        Ok(self.made(ExprKind::Arithmetic(left.into(), vec![(op, right)]), start))
    }

    fn power(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let mut base = self.atom()?;
        let mut subscripts = Vec::new();
        while self.eat("[") {
            subscripts.push(self.subscript()?);
        }
        if !subscripts.is_empty() {
            base = self.made(ExprKind::Subscript(base.into(), subscripts), start);
        }
        if !self.eat("**") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        Ok(self.made(ExprKind::Arithmetic(base.into(), vec![(Op::Pow, exponent)]), start))
    }

    fn subscript(&mut self) -> Parsed<Subscript> {
        let mut bounds = [None, None, None];
        if self.symbol(0) != ":" {
            let index = self.expr()?;
            if self.eat("]") {
                return Ok(Subscript::Index(index));
            }
            bounds[0] = Some(index);
        }
        for bound in &mut bounds[1..] {
            if self.eat(":") && !matches!(self.symbol(0), ":" | "]") {
                *bound = Some(self.expr()?);
            }
        }
        if self.symbol(0) == "," {
            return Err(self
                .unexpected("`]`")
                .help("index a list of lists as `grid[row][column]`"));
        }
        self.expect("]")?;
        Ok(Subscript::Slice(bounds.into()))
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let kind = match self.peek().clone() {
            Token::Number(number) => ExprKind::Number(
                number
                    .try_into()
                    .map_err(|_| Mistake::new(start, "this does not fit in 64 bits"))?,
            ),
            Token::Symbol("True") => ExprKind::Number(1),
            Token::Symbol("False") => ExprKind::Number(0),
            Token::Name(name) if self.symbol(1) == "(" => return self.call(&name),
            Token::Name(name) => ExprKind::Name(name),
            Token::Symbol("(") => return self.bracketed(")"),
            Token::Symbol("[") => return self.bracketed("]"),
            Token::Symbol("*") => {
                return Err(self
                    .unexpected("a value")
                    .help("there is no starred unpacking; join lists with `+`"));
            }
            _ => return Err(self.unexpected("a value")),
        };
        self.next += 1;
        Ok(self.made(kind, start))
    }

    fn bracketed(&mut self, close: &str) -> Parsed<Expr> {
        let start = self.span();
        self.next += 1;
        if self.eat(close) {
            return Ok(self.made(ExprKind::List(Vec::new()), start));
        }
        let first = self.expr()?;
        let kind = match self.symbol(0) {
            "for" => self.comprehension(first, close == ")")?.kind,
            "]" => ExprKind::List(vec![first]),
            _ => self.rest_of_tuple(first, Self::expr)?.kind,
        };
        self.expect(close)?;
        Ok(self.made(kind, start))
    }

    fn comprehension(&mut self, item: Expr, lazy: bool) -> Parsed<Expr> {
        let start = item.span;
        let mut clauses = Vec::new();
        self.clauses(&mut clauses)?;
        Ok(self.made(ExprKind::Comprehension { item: item.into(), clauses, lazy }, start))
    }

    /// Each clause runs inside the one before, so each counts as a level of nesting.
    fn clauses(&mut self, clauses: &mut Vec<Clause>) -> Parsed<()> {
        self.nested(|parser| {
            clauses.push(if parser.eat("for") {
                let first = parser.atom()?;
                let names = target(parser.rest_of_tuple(first, Self::atom)?)?;
                parser.expect("in")?;
                Clause::For(names, parser.logic(Logic::Or)?)
            } else if parser.eat("if") {
                Clause::If(parser.logic(Logic::Or)?)
            } else {
                return Ok(());
            });
            parser.clauses(clauses)
        })
    }

    fn call(&mut self, name: &str) -> Parsed<Expr> {
        let start = self.span();
        let Some(&(_, function, fewest, most)) =
            Function::SIGNATURES.iter().find(|known| known.0 == name)
        else {
            let mistake = Mistake::new(
                start,
                format!("`{name}` is not a function of the expression language"),
            );
            return Err(match name {
                "zip" | "enumerate" => {
                    mistake.help("loop over positions, with `for i in range(len(x))`")
                }
                "list" | "tuple" | "int" => {
                    mistake.help("leave it out: a `range` is already a list, and `True` is 1")
                }
                "reversed" => mistake.help("write `x[::-1]`"),
                _ => mistake.suggest(name, Function::SIGNATURES.map(|known| known.0)),
            });
        };
        self.next += 2;
        let (mut arguments, mut default) = (Vec::new(), None);
        while self.symbol(0) != ")" {
            if let (Token::Name(keyword), "=") = (self.peek(), self.symbol(1)) {
                let takes_default =
                    matches!(function, Function::Max | Function::Min) && arguments.len() == 1;
                if !(takes_default && &**keyword == "default") {
                    return Err(Mistake::new(
                        self.span(),
                        format!("`{name}` takes no `{keyword}=` here"),
                    ));
                }
                self.next += 2;
                default = Some(self.expr()?.into());
                self.eat(",");
                break;
            }
            let argument = self.expr()?;
            arguments.push(if self.symbol(0) == "for" {
                self.comprehension(argument, true)?
            } else {
                argument
            });
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")")?;
        if !(fewest..=most).contains(&arguments.len()) {
            let message = format!("`{name}` cannot take {} arguments", arguments.len());
            return Err(Mistake::new(self.since(start), message));
        }
        Ok(self.made(ExprKind::Call { function, arguments, default }, start))
    }
}
