//! Lowers a river: one move for each route and each load that the boat may carry.

use super::Share;
use super::cast::{Load, Traveller};
use super::read::{Scope, Setup, no_goal_in_a_river, read};
use crate::expr::{Abort, Fallible, Mistake, Op, Operand, Program, Term, Unroller};
use crate::puzzle::Move;
use crate::puzzle::lowering::{Form, Lowering, RuleBook, cost};
use crate::puzzle::rules::Caption;
use crate::puzzle::table::{Entry, Read, Table};

const MOST_LOADS: usize = 500_000;
const STEPS_TO_DEFINE_A_NAME: usize = 4;

pub(in crate::puzzle) fn lower(lowering: &mut Lowering, file: Table, entry: Entry) -> Read<Form> {
    if let Some(goal) = file.get("goal") {
        return Err(no_goal_in_a_river(goal));
    }
    if let Some(extra) = ["state", "move", "forbid"].into_iter().find_map(|key| file.get(key)) {
        return Err(Mistake::new(extra.key_span, format!("a river puzzle has no `{}` table", extra.key))
            .help("its rules go under `[river.forbid]`; a puzzle with its own state and moves has no `[river]`"));
    }
    let mut setup = read(lowering, entry.table()?)?;

    let start = setup.start();
    let start_terms: Vec<Term> = start.iter().copied().map(Term::Known).collect();
    let unroller = &mut lowering.unroller;
    RuleBook::check_start(unroller, |unroller, book| {
        setup.try_on_land(unroller, book, &start_terms)
    })?;
    let forbidden = RuleBook::fill(unroller, |unroller, book| {
        setup.try_on_land(unroller, book, &setup.inputs)
    })?;
    let goal = setup.goal(&mut unroller.program);

    let loads = setup.allowed_loads(unroller)?;
    for (from, destinations) in setup.river.routes.iter().enumerate() {
        for &to in destinations {
            for (load, cost) in &loads {
                let crossing = setup.crossing(&mut lowering.unroller.program, load, cost, from, to);
                lowering.add_move(crossing, setup.span)?;
            }
        }
    }
    Ok(Form { start, goal: Some(Fallible::sure(goal)), forbidden, look: Box::new(setup.river) })
}

impl Setup {
    fn last_place(&self) -> usize {
        self.river.places.len() - 1
    }

    fn start(&self) -> Vec<i64> {
        let mut start = vec![0];
        for traveller in &self.river.travellers {
            match &traveller.members {
                Some(members) => start.extend(members.iter().map(|_| traveller.start as i64)),
                None => start.extend(
                    (0..self.last_place())
                        .map(|place| traveller.count * i64::from(place == traveller.start)),
                ),
            }
        }
        start
    }

    /// [`River::count_at`](super::River::count_at), over terms.
    fn count_at(
        &self,
        program: &mut Program,
        state: &[Term],
        traveller: &Traveller,
        member: usize,
        place: usize,
    ) -> Term {
        let own = &state[traveller.first_input..];
        if traveller.members.is_some() {
            program.apply(Op::Eq, own[member], Term::Known(place as i64))
        } else if place < self.last_place() {
            own[place]
        } else {
            own[..place].iter().fold(Term::Known(traveller.count), |rest, &count| {
                program.apply(Op::Sub, rest, count)
            })
        }
    }

    fn goal(&self, program: &mut Program) -> Term {
        let mut arrived = Vec::new();
        for traveller in &self.river.travellers {
            for member in 0..traveller.member_count() {
                let there = self.count_at(program, &self.inputs, traveller, member, traveller.goal);
                arrived.push(program.apply(
                    Op::Eq,
                    there,
                    Term::Known(traveller.most_in_a_share()),
                ));
            }
        }
        program.all(arrived)
    }

    /// Defines each traveller's name as how many of them are in a group.
    fn define_group(
        &self,
        unroller: &mut Unroller,
        mut count: impl FnMut(&mut Program, usize, usize) -> Term,
    ) -> Read<()> {
        for (kind, (name, traveller)) in self.names.iter().zip(&self.river.travellers).enumerate() {
            let mut count = |member| Operand::Number(count(&mut unroller.program, kind, member));
            let value = match &traveller.members {
                Some(members) => Operand::list((0..members.len()).map(count).collect()),
                None => count(0),
            };
            unroller.define(name, value);
        }
        unroller.spend(self.inputs.len() + self.names.len() * STEPS_TO_DEFINE_A_NAME, self.span)
    }

    fn try_on_land(
        &self,
        unroller: &mut Unroller,
        book: &mut RuleBook,
        state: &[Term],
    ) -> Result<(), Abort> {
        for (scope, rule) in &self.rules {
            for place in 0..=self.last_place() {
                if [Scope::Everywhere, Scope::Land, Scope::Place(place)].contains(scope) {
                    self.define_group(unroller, |program, kind, member| {
                        self.count_at(program, state, &self.river.travellers[kind], member, place)
                    })?;
                    book.try_rule(unroller, rule)?;
                }
            }
        }
        Ok(())
    }

    /// The loads that have a rower and break no rule in the boat, in order, each with its cost.
    fn allowed_loads(&mut self, unroller: &mut Unroller) -> Read<Vec<(Load, Fallible<Term>)>> {
        let travellers = self.river.travellers.iter().enumerate();
        let largest: Vec<Share> = travellers
            .flat_map(|(traveller, kind)| {
                (0..kind.member_count()).map(move |member| Share {
                    traveller,
                    member,
                    count: kind.most_in_a_share(),
                })
            })
            .filter(|share| share.count > 0)
            .collect();
        let (mut allowed, mut tried) = (Vec::new(), 0);
        each_load(&largest, self.river.seats, &mut Load::new(), &mut |load| {
            tried += 1;
            if tried > MOST_LOADS {
                return Err(Mistake::too_large(
                    self.span,
                    MOST_LOADS,
                    "different loads for the boat",
                ));
            }
            if !load.iter().any(|share| self.river.travellers[share.traveller].can_row) {
                return Ok(());
            }
            self.define_group(unroller, |_, traveller, member| {
                let share = load
                    .iter()
                    .find(|share| (share.traveller, share.member) == (traveller, member));
                Term::Known(share.map_or(0, |share| share.count))
            })?;
            match self.rule_broken_in_boat(unroller, load)? {
                Some(rule) => drop(self.river.forbidden_loads.insert(load.clone(), rule)),
                None => allowed.push((
                    load.clone(),
                    unroller.checked(Term::FALSE, |unroller| cost(unroller, self.cost.as_ref()))?,
                )),
            }
            Ok(())
        })?;
        Ok(allowed)
    }

    fn rule_broken_in_boat(&self, unroller: &mut Unroller, load: &[Share]) -> Read<Option<usize>> {
        for (position, (scope, rule)) in self.rules.iter().enumerate() {
            if matches!(scope, Scope::Everywhere | Scope::Boat) {
                let broken = unroller.constant(|unroller| unroller.condition(&rule.when));
                if broken.map_err(|mistake| {
                    mistake.context(format!("with {} aboard", self.river.load_name(load)))
                })? == Term::TRUE
                {
                    return Ok(Some(position));
                }
            }
        }
        Ok(None)
    }

    fn crossing(
        &self,
        program: &mut Program,
        load: &[Share],
        cost: &Fallible<Term>,
        from: usize,
        to: usize,
    ) -> Move {
        let mut when = vec![program.apply(Op::Eq, self.inputs[0], Term::Known(from as i64))];
        let mut writes = vec![(0, Term::Known(to as i64))];
        for share in load {
            let traveller = &self.river.travellers[share.traveller];
            let waiting = self.count_at(program, &self.inputs, traveller, share.member, from);
            when.push(program.apply(Op::Ge, waiting, Term::Known(share.count)));
            if traveller.members.is_some() {
                writes.push((traveller.first_input + share.member, Term::Known(to as i64)));
                continue;
            }
            for (place, change) in [(from, -share.count), (to, share.count)] {
                if place < self.last_place() {
                    let input = traveller.first_input + place;
                    writes.push((
                        input,
                        program.apply(Op::Add, self.inputs[input], Term::Known(change)),
                    ));
                }
            }
        }
        let short = Some(self.river.short_move_name(load, from, to));
        let caption = cost.clone().map(|cost| Caption {
            short,
            cost,
            ..Caption::new(self.river.move_name(load, to))
        });
        Move { when: Fallible::sure(when), writes: Fallible::sure(writes), caption }
    }
}

impl Traveller {
    fn most_in_a_share(&self) -> i64 {
        if self.members.is_some() { 1 } else { self.count }
    }
}

/// Visits every way to add some of `largest` to `load`, in ascending order of their counts.
///
/// A load of `n` shares comes after `2^n` others, so the limit on loads bounds the recursion.
fn each_load(
    largest: &[Share],
    seats: i64,
    load: &mut Load,
    visit: &mut dyn FnMut(&Load) -> Read<()>,
) -> Read<()> {
    if seats == 0 {
        return Ok(());
    }
    for (position, &share) in largest.iter().enumerate().rev() {
        for count in 1..=share.count.min(seats) {
            load.push(Share { count, ..share });
            visit(load)?;
            each_load(&largest[position + 1..], seats - count, load, visit)?;
            load.pop();
        }
    }
    Ok(())
}
