//! Reads the `[river]` table.

use foldhash::HashMap;

use super::River;
use super::cast::Traveller;
use crate::expr::{Expr, Interval, Mistake, Name, Role, Span, Term, normal_name};
use crate::puzzle::lowering::{Lowering, Prohibition};
use crate::puzzle::table::{Entry, Read, Table};

const MOST_PLACES: usize = 100;

/// Where a rule is tried.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Everywhere,
    Land,
    Boat,
    Place(usize),
}

/// A river, and the parts of its table that lowering uses up.
pub(super) struct Setup {
    pub river: River,
    /// What expressions call each traveller: `big_monkey` for "big monkey".
    pub names: Vec<Name>,
    pub inputs: Vec<Term>,
    pub rules: Vec<(Scope, Prohibition)>,
    pub cost: Option<Expr>,
    pub span: Span,
}

pub(super) fn read(lowering: &mut Lowering, table: Table) -> Read<Setup> {
    if let Some(goal) = table.get("goal") {
        return Err(no_goal_in_a_river(goal));
    }
    table.allow(&["seats", "rowers", "places", "routes", "cost", "travellers", "forbid"])?;
    let seats = lowering.number(table.require("seats", "a river")?, 0)?;
    let places = table.get("places").map_or(Ok(vec!["left", "right"]), places)?;
    let mut inputs = lowering.inputs(1, Interval::new(0, places.len() as i64 - 1), table.span)?;

    let entries = table.named("travellers")?;
    if entries.is_empty() {
        return Err(Mistake::new(table.span, "a river needs someone in `[river.travellers]`"));
    }
    let travellers = entries.iter().map(|&entry| traveller(lowering, entry, &places, &mut inputs));
    let mut travellers: Vec<Traveller> = travellers.collect::<Read<_>>()?;
    let names: Vec<Name> =
        entries.iter().map(|entry| normal_name(&entry.key.replace([' ', '-'], "_"))).collect();
    for (name, entry) in names.iter().zip(&entries) {
        lowering.names.declare(name.clone(), entry.key_span, Role::Fixed("a traveller"))?;
    }
    if let Some(rowers) = table.get("rowers") {
        let keys: Vec<&str> = entries.iter().map(|entry| entry.key).collect();
        travellers.iter_mut().for_each(|traveller| traveller.can_row = false);
        for rower in rowers.items()? {
            travellers[rower.choice(&keys, "a traveller")?].can_row = true;
        }
    }

    let rules = table.named("forbid")?.into_iter().map(|entry| rule(lowering, entry, &places));
    let rules: Vec<(Scope, Prohibition)> = rules.collect::<Read<_>>()?;
    let river = River {
        routes: routes(table.get("routes"), &places)?,
        places: places.into_iter().map(String::from).collect(),
        seats,
        travellers,
        reasons: rules.iter().map(|(_, rule)| rule.why.clone()).collect(),
        forbidden_loads: HashMap::default(),
    };
    let cost = table.get("cost").map(|cost| lowering.expr(cost)).transpose()?;
    Ok(Setup { river, names, inputs, rules, cost, span: table.span })
}

pub(super) fn no_goal_in_a_river(goal: Entry) -> Mistake {
    Mistake::new(
        goal.key_span,
        "a river has no `goal` of its own: it is solved when everyone is at their goal place",
    )
    .help("to change that place, write `fox = { goal = \"island\" }` under `[river.travellers]`")
}

fn places(entry: Entry<'_>) -> Read<Vec<&str>> {
    let mut places = Vec::new();
    for item in entry.items()? {
        let place = item.word()?;
        if places.contains(&place) {
            return Err(Mistake::new(item.span(), format!("the place `{place}` is listed twice")));
        }
        if places.len() == MOST_PLACES {
            return Err(Mistake::too_large(item.span(), MOST_PLACES, "places"));
        }
        places.push(place);
    }
    if places.len() < 2 { Err(entry.must_be("at least two names")) } else { Ok(places) }
}

fn routes(entry: Option<Entry>, places: &[&str]) -> Read<Vec<Vec<usize>>> {
    let mut joined = vec![vec![entry.is_none(); places.len()]; places.len()];
    for route in entry.map_or(Ok(Vec::new()), Entry::items)? {
        let not_a_pair =
            || route.must_be("pairs of different places, as in `[[\"left\", \"right\"]]`");
        let [a, b] = route.items().map_err(|_| not_a_pair())?[..] else { return Err(not_a_pair()) };
        let (a, b) = (a.choice(places, "a place")?, b.choice(places, "a place")?);
        if a == b {
            return Err(not_a_pair());
        }
        (joined[a][b], joined[b][a]) = (true, true);
    }
    let destinations =
        |from: usize| (0..places.len()).filter(|&to| to != from && joined[from][to]).collect();
    Ok((0..places.len()).map(destinations).collect())
}

fn traveller(
    lowering: &mut Lowering,
    entry: Entry,
    places: &[&str],
    inputs: &mut Vec<Term>,
) -> Read<Traveller> {
    let table = entry.is_table().then(|| entry.table()).transpose()?;
    if let Some(table) = table {
        table.allow(&["count", "distinct", "start", "goal", "symbol", "names"])?;
    }
    let get = |key: &str| table.and_then(|table| table.get(key));
    let count = if table.is_some() { get("count") } else { Some(entry) };
    let count = count.map_or(Ok(1), |count| lowering.number(count, 0))?;
    let distinct = get("distinct").map_or(Ok(false), Entry::flag)?;
    let place = |key: &str, default: usize| {
        get(key).map_or(Ok(default), |place| place.choice(places, "a place"))
    };
    let symbol = get("symbol").map(Entry::word).transpose()?.filter(|symbol| !symbol.is_empty());

    let first_input = inputs.len();
    let last_place = places.len() as i64 - 1;
    let (input_count, high) = if distinct { (count, last_place) } else { (last_place, count) };
    inputs.extend(lowering.inputs(input_count, Interval::new(0, high), entry.span())?);

    let numbered =
        |stem: String| (0..count).map(|member| format!("{stem}{member}")).collect::<Vec<_>>();
    let (members, short_members) = match (get("names"), distinct) {
        (Some(names), false) => {
            return Err(Mistake::new(names.key_span, "only distinct travellers have `names`")
                .help("add `distinct = true`"));
        }
        (Some(names), true) => {
            // A setting may lower the count, and then the spare names go unused.
            let mut names =
                names.strings((count as usize).max(names.items()?.len()) as u128, "traveller")?;
            names.truncate(count as usize);
            (Some(names.clone()), names)
        }
        (None, true) => {
            let stem = format!("{}_", entry.key);
            (Some(numbered(stem.clone())), numbered(symbol.map_or(stem, String::from)))
        }
        (None, false) => (None, Vec::new()),
    };
    Ok(Traveller {
        name: entry.key.into(),
        count,
        symbol: symbol.map(String::from),
        members,
        can_row: true,
        short_members,
        first_input,
        start: place("start", 0)?,
        goal: place("goal", places.len() - 1)?,
    })
}

fn rule(lowering: &mut Lowering, entry: Entry, places: &[&str]) -> Read<(Scope, Prohibition)> {
    let (mut when, mut scope) = (entry, Scope::Everywhere);
    if entry.is_table() {
        let table = entry.table()?;
        table.allow(&["when", "on"])?;
        when = table.require("when", "a rule")?;
        if let Some(on) = table.get("on") {
            scope = match on
                .choice(&[&["land", "boat"], places].concat(), "`land`, `boat` or a place")?
            {
                0 | 1 if places.contains(&on.string()?) => {
                    return Err(on.must_be("unambiguous: rename the place"));
                }
                0 => Scope::Land,
                1 => Scope::Boat,
                place => Scope::Place(place - 2),
            };
        }
    }
    Ok((scope, Prohibition { why: entry.key.into(), when: lowering.expr(when)? }))
}
