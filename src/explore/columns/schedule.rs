//! Compiles part of a program into a routine: picks widths, orders the work and reuses registers.

use std::sync::Arc;

use foldhash::HashMap;

use super::instruction::{Action, Instruction, Register, Sink, Width};
use super::kernel::Routine;
use crate::explore::packing::{Field, Packing};
use crate::expr::{Interval, Node, NodeId, Op, Program, Term};
use crate::{Pacer, Result};

/// With this many fields to read, it pays to narrow each piece of a word once for all its fields.
const MANY_FIELDS: usize = 5;

/// The position of the step that makes a column.
type OperationId = u32;

struct Operation {
    action: Action,
    width: Width,
    operands: [Option<OperationId>; 3],
}

struct Scheduler<'a> {
    program: &'a Program,
    steps: Vec<Operation>,
    made: HashMap<NodeId, OperationId>,
    casts: HashMap<(NodeId, Width), OperationId>,
    pieces: HashMap<(u32, u8, Width), OperationId>,
    tables: Vec<Arc<[i64]>>,
}

pub(in crate::explore) fn compile(
    program: &Program,
    packing: &Packing,
    outputs: &[(Term, Sink)],
    pacer: &Pacer,
) -> Result<Routine> {
    let needed = program.needed_for(outputs.iter().map(|&(term, _)| term));
    let fields = needed.iter().filter(|&&id| matches!(program.node(id), Node::Input(_))).count();
    let (steps, made, casts, pieces, tables) = Default::default();
    let mut scheduler = Scheduler { program, steps, made, casts, pieces, tables };
    // A flag goes out as soon as it is made, which frees its register.
    let ready_after = |&(term, sink): &(Term, Sink)| match (term, sink) {
        (Term::Node(id), Sink::Mask(_)) => id,
        _ => NodeId::MAX,
    };
    let mut outputs = outputs.to_vec();
    outputs.sort_by_key(ready_after);
    let mut outputs = outputs.into_iter().peekable();
    for id in needed {
        pacer.tick(1)?;
        let step = scheduler.node(id, packing, fields >= MANY_FIELDS);
        scheduler.made.insert(id, step);
        while let Some((term, sink)) = outputs.next_if(|output| ready_after(output) == id) {
            scheduler.output(term, sink);
        }
    }
    outputs.for_each(|(term, sink)| scheduler.output(term, sink));
    Ok(scheduler.assign_registers())
}

impl Scheduler<'_> {
    fn push(
        &mut self,
        action: Action,
        width: Width,
        operands: [Option<OperationId>; 3],
    ) -> OperationId {
        self.steps.push(Operation { action, width, operands });
        self.steps.len() as OperationId - 1
    }

    /// An action on terms, each of which is first brought to `width`.
    fn on_terms(
        &mut self,
        action: Action,
        width: Width,
        terms: impl IntoIterator<Item = Term>,
    ) -> OperationId {
        let mut operands = [None; 3];
        for (operand, term) in operands.iter_mut().zip(terms) {
            *operand = Some(self.column(term, width));
        }
        self.push(action, width, operands)
    }

    fn column(&mut self, term: Term, width: Width) -> OperationId {
        let id = match term {
            Term::Known(number) => return self.push(Action::Fill(number), width, [None; 3]),
            Term::Node(id) => id,
        };
        let source = self.made[&id];
        let from = self.steps[source as usize].width;
        if from == width {
            return source;
        }
        let cast = self.casts.get(&(id, width)).copied();
        let cast = cast.unwrap_or_else(|| {
            self.push(Action::CastFrom(from), width, [Some(source), None, None])
        });
        self.casts.insert((id, width), cast);
        cast
    }

    fn node(&mut self, id: NodeId, packing: &Packing, many_fields: bool) -> OperationId {
        let (program, node) = (self.program, self.program.node(id));
        let width = Width::of(
            node.operands()
                .fold(program.range(Term::Node(id)), |all, term| all.union(program.range(term))),
        );
        match node {
            Node::Input(input) if many_fields => {
                self.load_through_piece(packing.fields[input as usize], width)
            }
            Node::Input(input) => {
                self.push(Action::Load(packing.fields[input as usize]), width, [None; 3])
            }
            Node::Apply(op, a, Term::Known(number)) => {
                self.on_terms(Action::ApplyKnown(op, number), width, [a])
            }
            Node::Apply(op @ (Op::And | Op::Or), a, b)
                if let Some((plain, negated)) = self.with_negation(a, b) =>
            {
                self.on_terms(
                    Action::Apply(if op == Op::And { Op::Gt } else { Op::Ge }),
                    width,
                    [plain, negated],
                )
            }
            Node::Apply(op, ..) => self.on_terms(Action::Apply(op), width, node.operands()),
            Node::Overflows(op, ..) => {
                self.on_terms(Action::Overflows(op), Width::I64, node.operands())
            }
            Node::Select(..) => self.on_terms(Action::Select, width, node.operands()),
            Node::Lookup { table, .. } => {
                self.tables.push(program.table(table).clone());
                self.on_terms(Action::Lookup(self.tables.len() as u32 - 1), width, node.operands())
            }
        }
    }

    /// For flags, `a and not b` is `a > b`, and `a or not b` is `a >= b`: one instruction, not two.
    fn with_negation(&self, a: Term, b: Term) -> Option<(Term, Term)> {
        [(a, b), (b, a)].into_iter().find_map(|(plain, other)| {
            let flag = self.program.negated_flag(other)?;
            Interval::FLAG.covers(self.program.range(plain)).then_some((plain, flag))
        })
    }

    fn load_through_piece(&mut self, field: Field, width: Width) -> OperationId {
        let bits = width.bytes() as u8 * 8;
        let shift = field.shift % bits;
        if shift + field.bits > bits || width == Width::I64 {
            return self.push(Action::Load(field), width, [None; 3]);
        }
        let whole = Field { shift: field.shift - shift, bits, low: 0, ..field };
        let key = (whole.word, whole.shift, width);
        let piece = self
            .pieces
            .get(&key)
            .copied()
            .unwrap_or_else(|| self.push(Action::Load(whole), width, [None; 3]));
        self.pieces.insert(key, piece);
        self.push(Action::Extract(Field { shift, ..field }), width, [Some(piece), None, None])
    }

    fn output(&mut self, term: Term, sink: Sink) {
        let width = match (sink, term) {
            (Sink::Mask(_), _) => Width::I8,
            (Sink::Field(_), Term::Known(_)) => Width::I64,
            (Sink::Field(_), Term::Node(id)) => self.steps[self.made[&id] as usize].width,
        };
        self.on_terms(Action::Output(sink), width, [term]);
    }

    /// A register keeps one width, so a result may take the place of an operand that it outlives.
    fn assign_registers(self) -> Routine {
        let Self { steps, tables, .. } = self;
        let (mut instructions, mut bytes_per_lane) = (Vec::new(), 0);
        let mut uses_left = vec![0_u32; steps.len()];
        let is_needed =
            |step: &Operation, uses: u32| uses > 0 || matches!(step.action, Action::Output(_));
        for (position, step) in steps.iter().enumerate().rev() {
            if is_needed(step, uses_left[position]) {
                step.operands
                    .iter()
                    .flatten()
                    .for_each(|&operand| uses_left[operand as usize] += 1);
            }
        }
        let mut free: [Vec<Register>; 4] = Default::default();
        let mut registers: Vec<Register> = vec![0; steps.len()];
        for (position, step @ &Operation { action, width, operands }) in steps.iter().enumerate() {
            if !is_needed(step, uses_left[position]) {
                continue;
            }
            let operands = operands.map(|operand| {
                let Some(operand) = operand.map(|operand| operand as usize) else { return 0 };
                uses_left[operand] -= 1;
                if uses_left[operand] == 0 {
                    free[steps[operand].width as usize].push(registers[operand]);
                }
                registers[operand]
            });
            if uses_left[position] > 0 {
                registers[position] = free[width as usize].pop().unwrap_or_else(|| {
                    bytes_per_lane += width.bytes();
                    (bytes_per_lane - width.bytes()) as Register
                });
            }
            instructions.push(Instruction { action, width, result: registers[position], operands });
        }
        Routine::new(instructions, tables)
    }
}
