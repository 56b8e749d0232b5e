//! Proves from the rules alone that rearranging a state's numbers carries moves to moves.
//!
//! The inputs are renamed throughout the program. If that gives the same goal, the same
//! prohibitions and the same set of moves, term for term, then it does so in every state. Terms
//! that are equal but are written otherwise only make the proof fail.

use foldhash::HashMap;

use super::permutations::Permutation;
use crate::expr::{Node, Op, Term};
use crate::puzzle::Rules;
use crate::{Pacer, Result};

/// A longer sum or conjunction is compared as it is bracketed.
const MOST_FLATTENED: usize = 512;

type ShapeId = u32;

/// A term, up to the order and bracketing of operands where those make no difference.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Shape {
    Known(i64),
    Input(u16),
    Apply(Op, Vec<ShapeId>),
    Overflows(Op, [ShapeId; 2]),
    Select([ShapeId; 3]),
    Lookup(u32, ShapeId),
}

#[derive(Default)]
struct Shapes {
    ids: HashMap<Shape, ShapeId>,
    all: Vec<Shape>,
}

pub(super) fn are_symmetries(
    permutations: &[Permutation],
    rules: &Rules,
    pacer: &Pacer,
) -> Result<bool> {
    let mut shapes = Shapes::default();
    let plain =
        shapes.of_rules(rules, &(0..rules.program.inputs().len() as u16).collect(), pacer)?;
    permutations.iter().try_fold(true, |so_far, places| {
        Ok(so_far && shapes.of_rules(rules, places, pacer)? == plain)
    })
}

impl Shapes {
    fn id(&mut self, shape: Shape) -> ShapeId {
        *self.ids.entry(shape).or_insert_with_key(|shape| {
            self.all.push(shape.clone());
            self.all.len() as ShapeId - 1
        })
    }

    fn of_term(&mut self, term: Term, nodes: &[ShapeId]) -> ShapeId {
        match term {
            Term::Known(number) => self.id(Shape::Known(number)),
            Term::Node(node) => nodes[node as usize],
        }
    }

    fn apply(&mut self, op: Op, operands: [ShapeId; 2]) -> Shape {
        let is_associative =
            matches!(op, Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor | Op::Min | Op::Max);
        let mut all = Vec::new();
        for operand in operands {
            match &self.all[operand as usize] {
                Shape::Apply(inner, more)
                    if is_associative && *inner == op && more.len() < MOST_FLATTENED =>
                {
                    all.extend(more)
                }
                _ => all.push(operand),
            }
        }
        if is_associative || matches!(op, Op::Eq | Op::Ne) {
            all.sort_unstable();
        }
        Shape::Apply(op, all)
    }

    /// The goal and the prohibitions, and then each different move, with input `i` called `places[i]`.
    fn of_rules(
        &mut self,
        rules: &Rules,
        places: &Permutation,
        pacer: &Pacer,
    ) -> Result<Vec<Vec<ShapeId>>> {
        let mut nodes = Vec::new();
        for node in 0..rules.program.node_count() as u32 {
            let shape = match rules.program.node(node) {
                Node::Input(input) => Shape::Input(places[input as usize]),
                Node::Apply(op, a, b) => {
                    let operands = [a, b].map(|it| self.of_term(it, &nodes));
                    self.apply(op, operands)
                }
                Node::Overflows(op, a, b) => {
                    Shape::Overflows(op, [a, b].map(|it| self.of_term(it, &nodes)))
                }
                Node::Select(flag, a, b) => {
                    Shape::Select([Term::Node(flag), a, b].map(|it| self.of_term(it, &nodes)))
                }
                Node::Lookup { table, index } => Shape::Lookup(table, nodes[index as usize]),
            };
            let size = if let Shape::Apply(_, operands) = &shape { operands.len() } else { 1 };
            pacer.tick(size).and(pacer.reserve(100 + 8 * size))?;
            nodes.push(self.id(shape));
        }
        let mut of = |term| self.of_term(term, &nodes);
        let mut moves = Vec::new();
        for candidate in &rules.moves {
            let mut tests: Vec<_> = candidate.when.value.iter().map(|&flag| of(flag)).collect();
            let mut writes: Vec<_> = candidate
                .writes
                .value
                .iter()
                .map(|&(input, new)| [places[input].into(), of(new)])
                .collect();
            tests.sort_unstable();
            writes.sort_unstable();
            let others = [
                candidate.when.fails,
                candidate.writes.fails,
                candidate.caption.fails,
                candidate.caption.value.cost,
            ];
            moves.push(
                [&others.map(&mut of)[..], &[tests.len() as u32], &tests, writes.as_flattened()]
                    .concat(),
            );
            pacer.tick(tests.len() + writes.len())?;
        }
        moves.sort_unstable();
        moves.dedup();
        let flags = rules
            .goal
            .iter()
            .chain([&rules.forbidden.any])
            .flat_map(|flag| [flag.value, flag.fails]);
        moves.push(flags.map(of).collect());
        Ok(moves)
    }
}
