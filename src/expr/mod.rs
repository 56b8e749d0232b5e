//! Expressions: text, to syntax, to a folded and loop-free program. Knows nothing of puzzles.
//!
//! [`Unroller`] runs the syntax the way Python would, but on [`Term`]s, which stand for numbers
//! that may depend on the program's inputs. What is constant folds away; the rest becomes nodes
//! of a [`Program`]. No node can fail: each way to fail is a [`Hazard`], whose condition holds
//! only where Python would have reached the failing operation.

mod fault;
mod functions;
mod interval;
mod lexer;
mod names;
mod op;
mod parser;
mod program;
mod quoted;
mod signatures;
mod span;
mod spelling;
mod syntax;
mod unroll;
mod uses;
mod value;

pub(crate) use fault::{Fallible, Hazard, Problem};
pub(crate) use functions::Functions;
pub(crate) use interval::Interval;
pub(crate) use lexer::{is_name, normal_name};
pub(crate) use names::{Names, Role};
pub(crate) use op::{Lane, Op};
pub(crate) use parser::{parse_block, parse_definitions, parse_expr, parse_target, parse_template};
pub(crate) use program::{Node, NodeId, Program, Term};
pub(crate) use span::{Mistake, Span, Text};
pub(crate) use syntax::{Expr, ExprKind, Logic, Name, Relation, Statement, Target};
pub(crate) use unroll::{Abort, Unroller};
pub(crate) use value::{List, Operand};
