//! A loop-free program over numbered inputs, folded and shared as it is built.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Interval, Op};

/// A node's position in its program. Operands come before the nodes that use them.
pub(crate) type NodeId = u32;

/// A number: a known one, or one that depends on the inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Known(i64),
    Node(NodeId),
}

impl Term {
    pub const FALSE: Self = Self::Known(0);
    pub const TRUE: Self = Self::Known(1);

    pub fn known(self) -> Option<i64> {
        match self {
            Self::Known(number) => Some(number),
            Self::Node(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Input(u32),
    Apply(Op, Term, Term),
    Overflows(Op, Term, Term),
    /// The first operand is a flag, which is 0 or 1; the others are the results for 1 and for 0.
    Select(NodeId, Term, Term),
    /// An item of a table of constants. An index outside the table gives its last item.
    Lookup {
        table: u32,
        index: NodeId,
    },
}

impl Node {
    pub fn operands(self) -> impl Iterator<Item = Term> {
        let operands = match self {
            Self::Input(_) => [None, None, None],
            Self::Apply(_, a, b) | Self::Overflows(_, a, b) => [Some(a), Some(b), None],
            Self::Select(flag, a, b) => [Some(Term::Node(flag)), Some(a), Some(b)],
            Self::Lookup { index, .. } => [Some(Term::Node(index)), None, None],
        };
        operands.into_iter().flatten()
    }
}

/// No two nodes are alike, so what several moves have in common is worked out once.
#[derive(Debug, Default)]
pub(crate) struct Program {
    nodes: Vec<(Node, Interval)>,
    ids: HashTable<NodeId>,
    hasher: DefaultHashBuilder,
    inputs: Vec<Interval>,
    tables: Vec<Arc<[i64]>>,
    table_ids: HashMap<Arc<[i64]>, u32>,
}

impl Program {
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id as usize].0
    }

    /// The range of each input.
    pub fn inputs(&self) -> &[Interval] {
        &self.inputs
    }

    pub fn table(&self, table: u32) -> &Arc<[i64]> {
        &self.tables[table as usize]
    }

    pub fn range(&self, term: Term) -> Interval {
        match term {
            Term::Known(number) => Interval::only(number),
            Term::Node(id) => self.nodes[id as usize].1,
        }
    }

    pub fn definition(&self, term: Term) -> Option<Node> {
        match term {
            Term::Known(_) => None,
            Term::Node(id) => Some(self.node(id)),
        }
    }

    pub fn add_input(&mut self, range: Interval) -> Term {
        self.inputs.push(range);
        self.add(Node::Input(self.inputs.len() as u32 - 1), range)
    }

    fn add(&mut self, node: Node, range: Interval) -> Term {
        if range.low == range.high {
            return Term::Known(range.low);
        }
        let Self { nodes, ids, hasher, .. } = self;
        let node_of = |id: &NodeId| nodes[*id as usize].0;
        let entry = ids.entry(
            hasher.hash_one(node),
            |id| node_of(id) == node,
            |id| hasher.hash_one(node_of(id)),
        );
        let id = *entry.or_insert(nodes.len() as NodeId).get();
        if id as usize == nodes.len() {
            nodes.push((node, range));
        }
        Term::Node(id)
    }

    #[inline]
    pub fn apply(&mut self, op: Op, a: Term, b: Term) -> Term {
        match (a, b, op.mirrored()) {
            (Term::Known(a), Term::Known(b), _) => Term::Known(op.apply(a, b)),
            (Term::Known(_), _, Some(mirrored)) => self.apply_in_order(mirrored, b, a),
            _ => self.apply_in_order(op, a, b),
        }
    }

    fn apply_in_order(&mut self, op: Op, a: Term, b: Term) -> Term {
        if let Some(simpler) = b.known().and_then(|number| self.simplify(op, a, number)) {
            return simpler;
        }
        match op {
            Op::And | Op::Or | Op::Min | Op::Max if a == b => a,
            Op::Sub | Op::Xor | Op::Ne | Op::Lt | Op::Gt if a == b => Term::FALSE,
            Op::Eq | Op::Le | Op::Ge if a == b => Term::TRUE,

            _ => {
                let range = Interval::of(op, self.range(a), self.range(b));
                self.add(Node::Apply(op, a, b), range.unwrap_or(Interval::ANY))
            }
        }
    }

    /// The flag that `term` is the `not` of.
    pub fn negated_flag(&self, term: Term) -> Option<Term> {
        match self.definition(term)? {
            Node::Apply(Op::Eq, flag, Term::FALSE) if Interval::FLAG.covers(self.range(flag)) => {
                Some(flag)
            }
            _ => None,
        }
    }

    /// A cheaper or more widely shared form of `a op number`.
    fn simplify(&mut self, op: Op, a: Term, number: i64) -> Option<Term> {
        let is_flag = Interval::FLAG.covers(self.range(a));
        let is_power_of_two = number > 0 && number.count_ones() == 1;
        Some(match (op, number, self.definition(a)?) {
            (Op::Add | Op::Or | Op::Xor | Op::Shl | Op::Shr, 0, _) | (Op::Mul | Op::Pow, 1, _) => a,
            (Op::And | Op::Eq | Op::Ge, 1, _) | (Op::Ne | Op::Gt, 0, _) if is_flag => a,
            (Op::Or, 1, _) if is_flag => Term::TRUE,
            (Op::Ne, 1, _) if is_flag => self.not(a),
            (Op::Eq, 0, Node::Apply(inner, x, y)) if is_flag => self.apply(inner.negated()?, x, y),
            (Op::Sub, ..) => self.apply(Op::Add, a, Term::Known(number.wrapping_neg())),
            (Op::Pow, 2, _) => self.apply(Op::Mul, a, a),
            (Op::Div, ..) if is_power_of_two => {
                self.apply(Op::Shr, a, Term::Known(number.ilog2().into()))
            }
            (Op::Mod, ..) if is_power_of_two => self.apply(Op::And, a, Term::Known(number - 1)),
            (Op::Add, _, Node::Apply(Op::Add, x, Term::Known(offset))) => {
                self.apply(Op::Add, x, Term::Known(number.wrapping_add(offset)))
            }
            // Comparing `x + offset` is comparing `x`, unless the sum wraps round.
            (_, _, Node::Apply(Op::Add, x, Term::Known(offset)))
                if op.negated().is_some() && self.range(a) != Interval::ANY =>
            {
                self.apply(op, x, Term::Known(number.checked_sub(offset)?))
            }
            _ => return None,
        })
    }

    pub fn overflows(&mut self, op: Op, a: Term, b: Term) -> Term {
        match (a, b) {
            (Term::Known(a), Term::Known(b)) => Term::Known(op.overflows(a, b).into()),
            _ if Interval::of(op, self.range(a), self.range(b)).is_some() => Term::FALSE,
            _ => self.add(Node::Overflows(op, a, b), Interval::FLAG),
        }
    }

    /// 1 where `term` is not zero.
    pub fn truth(&mut self, term: Term) -> Term {
        self.apply(Op::Ne, term, Term::FALSE)
    }

    pub fn not(&mut self, term: Term) -> Term {
        self.apply(Op::Eq, term, Term::FALSE)
    }

    pub fn all(&mut self, flags: impl IntoIterator<Item = Term>) -> Term {
        flags.into_iter().fold(Term::TRUE, |all, flag| self.apply(Op::And, all, flag))
    }

    pub fn any(&mut self, flags: impl IntoIterator<Item = Term>) -> Term {
        flags.into_iter().fold(Term::FALSE, |any, flag| self.apply(Op::Or, any, flag))
    }

    /// 1 where `term` is not in `range`.
    #[inline]
    pub fn outside(&mut self, term: Term, range: Interval) -> Term {
        if range.covers(self.range(term)) {
            return Term::FALSE;
        }
        let below = self.apply(Op::Lt, term, Term::Known(range.low));
        let above = self.apply(Op::Gt, term, Term::Known(range.high));
        self.any([below, above])
    }

    pub fn select(&mut self, flag: Term, then: Term, otherwise: Term) -> Term {
        match flag {
            Term::Known(0) => otherwise,
            Term::Node(id) if then != otherwise => {
                let range = self.range(then).union(self.range(otherwise));
                match otherwise {
                    Term::FALSE if Interval::FLAG.covers(range) => self.apply(Op::And, flag, then),
                    _ => self.add(Node::Select(id, then, otherwise), range),
                }
            }
            _ => then,
        }
    }

    /// `items[index]`, which is some item or other if the index is outside. There must be one.
    pub fn pick(&mut self, items: &[Term], index: Term) -> Term {
        const WORTH_A_TABLE: usize = 8;
        let (range, last) = (self.range(index), items.len() as i64 - 1);
        let (low, high) = (range.low.clamp(0, last), range.high.clamp(0, last));
        let reached = || (low..=high).map(|position| (position, items[position as usize]));
        let first = items[low as usize];
        let Term::Node(id) = index else { return first };
        if let Some(offset) = first.known().and_then(|first| first.checked_sub(low))
            && range == Interval::new(low, high)
            && reached()
                .all(|(at, item)| item.known().is_some_and(|it| Some(it) == at.checked_add(offset)))
        {
            return self.apply(Op::Add, index, Term::Known(offset));
        }
        let known: Option<Arc<[i64]>> = items.iter().map(|item| item.known()).collect();
        if let Some(known) =
            known.filter(|known| known.len().min(reached().count()) >= WORTH_A_TABLE)
        {
            let range =
                known.iter().fold(Interval::only(known[0]), |all, &n| all.union(Interval::only(n)));
            let table = *self.table_ids.entry(known.clone()).or_insert_with(|| {
                self.tables.push(known);
                self.tables.len() as u32 - 1
            });
            return self.add(Node::Lookup { table, index: id }, range);
        }
        reached().skip(1).fold(first, |picked, (position, item)| {
            let here = self.apply(Op::Eq, index, Term::Known(position));
            self.select(here, item, picked)
        })
    }

    /// `index == position`. Where the index was selected among known ones, it asks the selecting
    /// flags, so that the index itself need never be worked out.
    pub fn is_at(&mut self, mut index: Term, position: i64) -> Term {
        const MOST_LINKS: usize = 64;
        let mut links = Vec::new();
        while let Some(Node::Select(flag, then, otherwise)) =
            self.definition(index).filter(|_| links.len() < MOST_LINKS)
        {
            let (decides, known, rest) = match (then, otherwise) {
                (Term::Known(known), rest) => (Term::Node(flag), known, rest),
                (rest, Term::Known(known)) => (self.not(Term::Node(flag)), known, rest),
                _ => break,
            };
            links.push((decides, known == position));
            index = rest;
        }
        let at_the_end = self.apply(Op::Eq, index, Term::Known(position));
        links.into_iter().rfold(at_the_end, |later, (decides, is_there)| {
            let (op, flag) =
                if is_there { (Op::Or, decides) } else { (Op::And, self.not(decides)) };
            self.apply(op, flag, later)
        })
    }

    /// Flags that all hold exactly when `flag` does, in the order written. Long runs stay joined.
    pub fn conjuncts(&self, flag: Term) -> Vec<Term> {
        const MOST_SPLITS: usize = 32;
        let (mut found, mut pending, mut splits) = (Vec::new(), vec![flag], 0);
        while let Some(term) = pending.pop() {
            match self.definition(term) {
                Some(Node::Apply(Op::And, a, b))
                    if splits < MOST_SPLITS
                        && Interval::FLAG.covers(self.range(a).union(self.range(b))) =>
                {
                    splits += 1;
                    pending.extend([b, a]);
                }
                _ if term == Term::TRUE || found.contains(&term) => {}
                _ => found.push(term),
            }
        }
        found
    }

    /// The range of `term` where all of `conjuncts` hold.
    pub fn range_given(&self, term: Term, conjuncts: &[Term]) -> Interval {
        if let Some(Node::Apply(Op::Add, base, offset @ Term::Known(_))) = self.definition(term) {
            let sum = Interval::of(Op::Add, self.range_given(base, conjuncts), self.range(offset));
            return sum.unwrap_or(Interval::ANY);
        }
        conjuncts.iter().fold(self.range(term), |range, &flag| match self.definition(flag) {
            _ if flag == term => range.given(Op::Eq, 1),
            Some(Node::Apply(op, subject, Term::Known(number))) if subject == term => {
                range.given(op, number)
            }
            _ => range,
        })
    }

    /// The nodes that `terms` depend on, each after its operands.
    pub fn needed_for(&self, terms: impl IntoIterator<Item = Term>) -> Vec<NodeId> {
        let mut seen = HashSet::default();
        let mut pending: Vec<Term> = terms.into_iter().collect();
        while let Some(term) = pending.pop() {
            if let Term::Node(id) = term
                && seen.insert(id)
            {
                pending.extend(self.node(id).operands());
            }
        }
        let mut needed: Vec<NodeId> = seen.into_iter().collect();
        needed.sort_unstable();
        needed
    }
}
