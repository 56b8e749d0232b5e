//! The grammar of expressions, from the loosest binding to the tightest.

use super::{Parsed, Parser};
use crate::expr::lexer::Token;
use crate::expr::syntax::{Clause, Logic, Relation, Subscript, Target};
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

/// Reads an expression again as the names of a `for`.
pub(super) fn loop_target(expr: Expr) -> Parsed<Target> {
    let mut pending = vec![&expr];
    while let Some(part) = pending.pop() {
        if !matches!(part.kind, ExprKind::Name(_) | ExprKind::List(_)) {
            return Err(Mistake::new(part.span, "only names can follow `for`"));
        }
        pending.extend(part.parts());
    }
    target(expr)
}

impl Parser {
    /// One expression, or several with commas between them.
    pub(super) fn tuple(&mut self) -> Parsed<Expr> {
        let first = self.expr()?;
        self.rest_of_tuple(first, Self::expr)
    }

    pub(super) fn rest_of_tuple(
        &mut self,
        first: Expr,
        item: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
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

    pub(super) fn ends_tuple(&self) -> bool {
        matches!(
            self.peek(),
            Token::End | Token::Line(_) | Token::Symbol(")" | "]" | "}" | "=" | ";" | ":" | "in")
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

    pub(super) fn made(&self, kind: ExprKind, start: Span) -> Expr {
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
        while let Some(relation) = self.relation()? {
            rest.push((relation, self.arithmetic(0)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.made(ExprKind::Comparison(first.into(), rest), start)
        })
    }

    fn relation(&mut self) -> Parsed<Option<Relation>> {
        let (relation, words) = match [0, 1, 2].map(|ahead| self.symbol(ahead)) {
            ["<", ..] => (Relation::Order(Op::Lt), 1),
            ["<=", ..] => (Relation::Order(Op::Le), 1),
            [">", ..] => (Relation::Order(Op::Gt), 1),
            [">=", ..] => (Relation::Order(Op::Ge), 1),
            ["==", ..] | ["is", "None", _] => (Relation::Equal, 1),
            ["!=", ..] => (Relation::Unequal, 1),
            ["is", "not", "None"] => (Relation::Unequal, 2),
            ["is", ..] => {
                return Err(Mistake::new(self.span(), "`is` serves only for `None`")
                    .help("write `==` or `!=`"));
            }
            ["in", ..] => (Relation::In, 1),
            ["not", "in", _] => (Relation::NotIn, 2),
            _ => return Ok(None),
        };
        self.next += words;
        Ok(Some(relation))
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
            && !matches!(self.symbol(1), "**" | "[" | ".")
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
        let atom = self.atom()?;
        let base = self.with_trailers(atom)?;
        if !self.eat("**") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        Ok(self.made(ExprKind::Arithmetic(base.into(), vec![(Op::Pow, exponent)]), start))
    }

    /// Takes any subscripts and methods that follow `base`. Each method counts as a level of nesting.
    fn with_trailers(&mut self, mut base: Expr) -> Parsed<Expr> {
        let (start, mut subscripts) = (base.span, Vec::new());
        while self.eat("[") {
            subscripts.push(self.subscript()?);
        }
        if !subscripts.is_empty() {
            base = self.made(ExprKind::Subscript(base.into(), subscripts), start);
        }
        if !self.eat(".") {
            return Ok(base);
        }
        let (name, span) = self.name()?;
        if self.symbol(0) != "(" {
            let help = match (&base.kind, &*name) {
                (_, "length" | "size" | "len") => "write `len(...)`".into(),
                (ExprKind::Name(object), _) => {
                    format!("a name has no dot, as in `{object}_{name}`; a method has brackets")
                }
                _ => format!("to call a method, write `.{name}()`"),
            };
            return Err(
                Mistake::new(span, "attributes are not part of the expression language").help(help)
            );
        }
        let call = self.call(format!(".{name}").into(), span, vec![base])?;
        self.nested(|parser| parser.with_trailers(parser.made(call, start)))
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

    pub(super) fn comprehension(&mut self, item: Expr, lazy: bool) -> Parsed<Expr> {
        let start = item.span;
        let mut clauses = Vec::new();
        self.clauses(&mut clauses)?;
        Ok(self.made(ExprKind::Comprehension { item: item.into(), clauses, lazy }, start))
    }

    /// Each clause runs inside the one before, so each counts as a level of nesting.
    fn clauses(&mut self, clauses: &mut Vec<Clause>) -> Parsed<()> {
        self.nested(|parser| {
            clauses.push(if parser.eat("for") {
                Clause::For(parser.names_and_in()?, parser.logic(Logic::Or)?)
            } else if parser.eat("if") {
                Clause::If(parser.logic(Logic::Or)?)
            } else {
                return Ok(());
            });
            parser.clauses(clauses)
        })
    }

    /// Takes what lies between `for` and the list.
    pub(super) fn names_and_in(&mut self) -> Parsed<Target> {
        let first = self.atom()?;
        let names = loop_target(self.rest_of_tuple(first, Self::atom)?)?;
        self.expect("in").map(|()| names)
    }
}
