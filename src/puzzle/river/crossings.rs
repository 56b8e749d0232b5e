//! Lowers a river: one move for each route and each load that the boat may carry.

use super::cast::{Load, River, Share, Traveller};
use super::read::{Scope, Setup, read};
use crate::expr::{Abort, Fallible, Mistake, Op, Operand, Program, Term, Unroller};
use crate::puzzle::Move;
use crate::puzzle::lowering::{Form, Lowering, RuleBook, cost, flag};
use crate::puzzle::moves::Caption;
use crate::puzzle::phrase::Phrase;
use crate::puzzle::table::{Entry, Read, Table};

const MOST_LOADS: usize = 500_000;
const STEPS_TO_DEFINE_A_NAME: usize = 4;

pub(in crate::puzzle) fn lower(lowering: &mut Lowering, file: Table, entry: Entry) -> Read<Form> {
    if let Some(moves) = file.get("move") {
        return Err(Mistake::new(moves.key_span, "a river's moves are its crossings").help(
            "use `when` and `do` under `[river]`; a puzzle with moves of its own has no `[river]`",
        ));
    }
    let mut setup = read(lowering, file, entry.table()?)?;
    let Lowering { unroller, inputs, .. } = lowering;
    let start: Vec<Term> = setup.start.iter().copied().map(Term::Known).collect();
    RuleBook::check_start(unroller, |unroller, book| setup.try_rules(unroller, book, &start))?;
    let forbidden =
        RuleBook::fill(unroller, |unroller, book| setup.try_rules(unroller, book, inputs))?;
    let goal = match &setup.goal {
        Some(goal) => flag(unroller, goal)?,
        None => Fallible::sure(setup.all_have_arrived(&mut unroller.program, inputs)),
    };
    let sorting = setup.variables.sorting(unroller, inputs)?;

    let loads = setup.allowed_loads(unroller)?;
    for (from, destinations) in setup.river.routes.clone().into_iter().enumerate() {
        for to in destinations {
            for (name, place) in setup.ends.iter().zip([from, to]) {
                name.iter().for_each(|it| {
                    lowering.unroller.define(it, Operand::text(&setup.river.places[place]))
                });
            }
            for (load, cost) in &loads {
                let crossing = setup.crossing(lowering, load, cost.as_ref(), [from, to])?;
                crossing.map_or(Ok(()), |crossing| lowering.add_move(crossing, setup.span))?;
            }
        }
    }
    setup.names.iter().chain(setup.ends.iter().flatten()).for_each(|name| lowering.forget(name));
    let symmetries = setup.symmetries(lowering, file)?;
    let Setup { river, start, variables, .. } = setup;
    let look = Box::new(River { variables: variables.into_notation(), ..river });
    Ok(Form { start, goal: Some(goal), forbidden, sorting, symmetries, look })
}

impl Setup {
    fn all_have_arrived(&self, program: &mut Program, state: &[Term]) -> Term {
        let mut arrived = Vec::new();
        for traveller in &self.river.travellers {
            for member in 0..traveller.member_count() {
                let there = self.river.term_at(program, state, traveller, member, traveller.goal);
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
            let value = traveller.in_group(|member| count(&mut unroller.program, kind, member));
            unroller.define(name, value);
        }
        unroller.spend(self.start.len() + self.names.len() * STEPS_TO_DEFINE_A_NAME, self.span)
    }

    fn define_load(&self, unroller: &mut Unroller, load: &[Share]) -> Read<()> {
        self.define_group(unroller, |_, traveller, member| {
            let share =
                load.iter().find(|share| (share.traveller, share.member) == (traveller, member));
            Term::Known(share.map_or(0, |share| share.count))
        })
    }

    /// Defines the state's names by `state`, and tries every rule but those for the boat.
    fn try_rules(
        &self,
        unroller: &mut Unroller,
        book: &mut RuleBook,
        state: &[Term],
    ) -> Result<(), Abort> {
        let values: Vec<_> =
            self.river.values(&mut unroller.program, state).take(self.columns.len()).collect();
        for (name, value) in self.columns.iter().zip(values) {
            name.iter().for_each(|name| unroller.define(name, value.clone()));
        }
        self.variables.define(unroller, state);
        for (scope, rule) in &self.rules {
            for place in 0..=self.river.last_place() {
                if [Scope::Everywhere, Scope::Land, Scope::Place(place)].contains(scope) {
                    self.define_group(unroller, |program, kind, member| {
                        self.river.term_at(
                            program,
                            state,
                            &self.river.travellers[kind],
                            member,
                            place,
                        )
                    })?;
                    book.try_rule(unroller, rule)?;
                }
            }
        }
        self.names.iter().for_each(|name| unroller.forget(name));
        book.try_rules(unroller, &self.state_rules)
    }

    /// The loads that have a rower and break no rule in the boat, in order. Each has its cost, if
    /// there is nothing else to work out for each crossing.
    fn allowed_loads(
        &mut self,
        unroller: &mut Unroller,
    ) -> Read<Vec<(Load, Option<Fallible<Term>>)>> {
        let reads =
            self.cost.as_ref().map(|cost| unroller.functions.read_by(cost)).unwrap_or_default();
        let is_plain = self.rules.iter().all(|(scope, _)| *scope != Scope::Crossing)
            && self.block.is_empty()
            && !self.ends.iter().flatten().any(|it| reads.contains(it));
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
            self.define_load(unroller, load)?;
            match self.rule_broken_in_boat(unroller, load)? {
                Some(rule) => drop(self.river.forbidden_loads.insert(load.clone(), rule)),
                None => {
                    allowed.push((load.clone(), is_plain.then(|| self.cost(unroller)).transpose()?))
                }
            }
            Ok(())
        })?;
        Ok(allowed)
    }

    fn rule_broken_in_boat(&self, unroller: &mut Unroller, load: &[Share]) -> Read<Option<usize>> {
        for (position, (scope, rule)) in self.rules.iter().enumerate() {
            if matches!(scope, Scope::Everywhere | Scope::Boat) {
                let broken = unroller.constant(|unroller| unroller.condition(&rule.when));
                let aboard =
                    |it: Mistake| it.context(format!("with {} aboard", self.river.load_name(load)));
                let sees_group = || {
                    unroller.functions.read_by(&rule.when).iter().any(|it| self.names.contains(it))
                };
                match broken.map_err(aboard)? {
                    Term::TRUE => return Ok(Some(position)),
                    // One that looks only at the state has been tried on land.
                    Term::Node(_) if *scope == Scope::Boat || sees_group() => {
                        return Err(Mistake::new(
                            rule.when.span,
                            "a rule for the boat sees only who is aboard",
                        )
                        .help(
                            "say where it is tried, with `on = \"land\"` or `on = \"crossing\"`",
                        ));
                    }
                    _ => {}
                }
            }
        }
        Ok(None)
    }

    fn cost(&self, unroller: &mut Unroller) -> Read<Fallible<Term>> {
        unroller.checked(Term::FALSE, |unroller| cost(unroller, self.cost.as_ref()))
    }

    /// The move, unless a rule never allows it.
    fn crossing(
        &mut self,
        Lowering { unroller, inputs, .. }: &mut Lowering,
        load: &[Share],
        cost: Option<&Fallible<Term>>,
        [from, to]: [usize; 2],
    ) -> Read<Option<Move>> {
        let (when, writes) = self.carrying(&mut unroller.program, inputs, load, [from, to]);
        let (mut when, mut writes) = (Fallible::sure(when), Fallible::sure(writes));
        if cost.is_none() {
            self.define_load(unroller, load)?;
            let (is_ready, mut obstacles) =
                (unroller.program.all(when.value.iter().copied()), Vec::new());
            let allows = unroller.checked(Term::FALSE, |unroller| {
                let mut rules =
                    self.rules.iter().enumerate().filter(|(_, it)| it.0 == Scope::Crossing);
                rules.try_fold(Term::TRUE, |allows, (reason, (_, rule))| {
                    let is_tried = unroller.program.all([is_ready, allows]);
                    let stops = unroller
                        .provided(is_tried, |it| it.condition(&rule.when))?
                        .unwrap_or(Term::TRUE);
                    obstacles.extend((stops != Term::FALSE).then_some((reason, stops)));
                    let passes = unroller.program.not(stops);
                    Ok(unroller.program.all([allows, passes]))
                })
            })?;
            self.river.obstacles.insert((from, self.river.move_name(load, to)), obstacles);
            if allows.value == Term::FALSE && allows.faults.is_empty() {
                return Ok(None);
            }
            when = allows.map(|holds| [when.value, unroller.program.conjuncts(holds)].concat());
            let own = unroller.checked(Vec::new(), |it| {
                self.variables.writes(it, inputs, &self.block, &when.value)
            })?;
            writes = own.map(|own| [writes.value, own].concat());
        }
        let (name, short) = (
            Phrase::plain(self.river.move_name(load, to)),
            Some(self.river.short_move_name(load, from, to)),
        );
        let cost = cost.map_or_else(|| self.cost(unroller), |cost| Ok(cost.clone()))?;
        Ok(Some(Move { when, writes, caption: cost.map(|cost| Caption { name, short, cost }) }))
    }

    /// The flags that the boat and the load are ready, and the writes that take them across.
    fn carrying(
        &self,
        program: &mut Program,
        inputs: &[Term],
        load: &[Share],
        [from, to]: [usize; 2],
    ) -> (Vec<Term>, Vec<(usize, Term)>) {
        let mut when = vec![program.apply(Op::Eq, inputs[0], Term::Known(from as i64))];
        let mut writes = vec![(0, Term::Known(to as i64))];
        for share in load {
            let traveller = &self.river.travellers[share.traveller];
            let waiting = self.river.term_at(program, inputs, traveller, share.member, from);
            when.push(program.apply(Op::Ge, waiting, Term::Known(share.count)));
            if traveller.members.is_some() {
                writes.push((traveller.first_input + share.member, Term::Known(to as i64)));
                continue;
            }
            for (place, change) in [(from, -share.count), (to, share.count)] {
                if place < self.river.last_place() {
                    let input = traveller.first_input + place;
                    writes
                        .push((input, program.apply(Op::Add, inputs[input], Term::Known(change))));
                }
            }
        }
        (when, writes)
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
