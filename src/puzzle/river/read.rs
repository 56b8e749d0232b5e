//! Reads the `[river]` table.

use foldhash::{HashMap, HashSet};

use super::River;
use super::cast::Traveller;
use crate::expr::{Expr, ExprKind, Interval, Mistake, Name, Role, Span, Statement, normal_name};
use crate::puzzle::lowering::{Lowering, Prohibition};
use crate::puzzle::state::Variables;
use crate::puzzle::table::{Entry, Read, Table};
use crate::text::quoted;

const ENDS: [&str; 2] = ["source", "destination"];
const MOST_PLACES: usize = 100;

/// Where a rule is tried.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Everywhere,
    Land,
    Boat,
    Place(usize),
    /// Before a crossing, with all that `when` sees.
    Crossing,
}

/// A river, and the parts of its table that lowering uses up.
pub(super) struct Setup {
    pub river: River,
    /// What expressions call each traveller: `big_monkey` for "big monkey".
    pub names: Vec<Name>,
    pub start: Vec<i64>,
    pub variables: Variables,
    /// What expressions call each of the [`whereabouts`](River::whereabouts), unless that is taken.
    pub columns: Vec<Option<Name>>,
    /// `source` and `destination`, unless they are taken.
    pub ends: [Option<Name>; 2],
    pub goal: Option<Expr>,
    /// Those under `[river.forbid]`, and then the opposite of `when`.
    pub rules: Vec<(Scope, Prohibition)>,
    /// Those under the file's own `[forbid]`, which see the whole state.
    pub state_rules: Vec<Prohibition>,

    pub block: Vec<Statement>,
    pub cost: Option<Expr>,
    pub span: Span,
}

/// Names are declared from the widest use to the narrowest, so each expression sees only its own.
pub(super) fn read(lowering: &mut Lowering, file: Table, table: Table) -> Read<Setup> {
    table.allow(&[
        "seats",
        "rowers",
        "places",
        "routes",
        "cost",
        "when",
        "do",
        "travellers",
        "forbid",
    ])?;
    let (mut river, entries) = cast(lowering, file, table)?;
    let mut start = river.start();
    let variables = Variables::read(lowering, file, &mut start)?;
    let names: Vec<Name> = entries.iter().map(|entry| name_for(entry.key)).collect();
    let taken: HashSet<&Name> = names.iter().collect();
    let declare_if_free = |lowering: &mut Lowering, name: Name, what| {
        let is_free = lowering.names.is_free(&name) && !taken.contains(&name);
        (is_free && lowering.names.declare(name.clone(), table.span, Role::Fixed(what)).is_ok())
            .then_some(name)
    };

    let sees_columns = !lowering.other_goals.is_empty()
        || lowering.reads_symmetries
        || ["goal", "forbid", "show", "define"].iter().any(|key| file.get(key).is_some())
        || ["when", "do", "cost", "forbid"].iter().any(|key| table.get(key).is_some());
    let columns = river.whereabouts().take_while(|_| sees_columns);
    let columns = columns
        .map(|it| declare_if_free(lowering, name_for(&river.name_of(it)), "a state column"))
        .collect();
    river.places.iter().for_each(|place| lowering.names.expect_text(place));
    for name in &names {
        let example = name_for(&format!("{name}_{}", river.places[0]));
        let hint = format!(
            "a traveller's name counts them in a group; here, write a state column such as `{example}`"
        );
        lowering.names.hints.insert(name.to_string(), hint);
    }
    let (goal, state_rules) = lowering.goal_and_rules(file)?;

    for (name, entry) in names.iter().zip(&entries) {
        lowering.names.declare(name.clone(), entry.key_span, Role::Fixed("a traveller"))?;
    }
    let places: Vec<&str> = river.places.iter().map(String::as_str).collect();
    let scoped = table
        .named("forbid")?
        .into_iter()
        .map(|entry| scope(entry, &places).map(|it| (entry.key, it)));
    let (for_crossings, others): (Vec<_>, Vec<_>) = scoped
        .collect::<Read<Vec<_>>>()?
        .into_iter()
        .partition(|(_, (scope, _))| *scope == Scope::Crossing);
    let rule = |lowering: &Lowering, (why, (scope, when)): (&str, (Scope, Entry))| {
        Ok((scope, Prohibition { why: why.into(), when: lowering.expr(when)? }))
    };
    for name in ENDS {
        lowering
            .names
            .hints
            .insert(name.into(), "only a rule with `on = \"crossing\"` sees it".into());
    }
    let mut rules: Vec<_> = others.into_iter().map(|it| rule(lowering, it)).collect::<Read<_>>()?;

    let ends = ENDS.map(|name| declare_if_free(lowering, name.into(), "a place"));
    lowering.names.check_functions()?;
    rules.extend(for_crossings.into_iter().map(|it| rule(lowering, it)).collect::<Read<Vec<_>>>()?);
    if let Some(entry) = table.get("when") {
        let help = "to give a reason, write a rule under `[river.forbid]` with `on = \"crossing\"`";
        let allows =
            lowering.expr(entry).map_err(|it| if entry.is_table() { it.help(help) } else { it })?;
        let why = format!(
            "the river's `when` is false: {}",
            quoted(entry.string().unwrap_or_default().trim())
        );
        let when = Expr { span: allows.span, kind: ExprKind::Not(allows.into()) };
        rules.push((Scope::Crossing, Prohibition { why, when }));
    }
    river.reasons = rules.iter().map(|(_, rule)| rule.why.clone()).collect();
    let cost = table.get("cost").map(|cost| lowering.expr(cost)).transpose()?;
    let block = table.get("do").map_or(Ok(Vec::new()), |code| lowering.block(&code.text()?))?;
    let span = table.span;
    let setup = Setup {
        river,
        names,
        start,
        variables,
        columns,
        ends,
        goal,
        rules,
        state_rules,
        block,
        cost,
        span,
    };
    setup.check_names(&mut lowering.unroller).map(|()| setup)
}

fn name_for(words: &str) -> Name {
    normal_name(&words.replace([' ', '-'], "_"))
}

/// The places and the travellers, and each traveller's entry.
fn cast<'a>(
    lowering: &mut Lowering,
    file: Table,
    table: Table<'a>,
) -> Read<(River, Vec<Entry<'a>>)> {
    let seats = lowering.number(table.require("seats", "a river")?, 0)?;
    let places = table.get("places").map_or(Ok(vec!["left", "right"]), places)?;
    lowering.add_inputs(1, Interval::new(0, places.len() as i64 - 1), table.span)?;

    let entries = table.named("travellers")?;
    if entries.is_empty() {
        return Err(Mistake::new(table.span, "a river needs someone in `[river.travellers]`"));
    }
    let mut own_goals = entries.iter().filter_map(|entry| entry.table().ok()?.get("goal"));
    if let Some(own) = own_goals.next().filter(|_| file.get("goal").is_some()) {
        return Err(Mistake::new(
            own.key_span,
            "the puzzle has a `goal`, which takes the place of this one",
        )
        .help("say in the puzzle's `goal` where this traveller must be"));
    }
    let travellers = entries.iter().map(|&entry| traveller(lowering, entry, &places));
    let mut travellers: Vec<Traveller> = travellers.collect::<Read<_>>()?;
    if let Some(rowers) = table.get("rowers") {
        let keys: Vec<&str> = entries.iter().map(|entry| entry.key).collect();
        travellers.iter_mut().for_each(|traveller| traveller.can_row = false);
        for rower in rowers.items()? {
            travellers[rower.choice(&keys, "a traveller")?].can_row = true;
        }
    }
    let river = River {
        routes: routes(table.get("routes"), &places)?,
        places: places.into_iter().map(String::from).collect(),
        seats,
        travellers,
        variables: Vec::new(),
        obstacles: HashMap::default(),
        reasons: Vec::new(),
        forbidden_loads: HashMap::default(),
    };
    Ok((river, entries))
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

fn traveller(lowering: &mut Lowering, entry: Entry, places: &[&str]) -> Read<Traveller> {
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

    let first_input = lowering.inputs.len();
    let last_place = places.len() as i64 - 1;
    let (input_count, high) = if distinct { (count, last_place) } else { (last_place, count) };
    lowering.add_inputs(input_count, Interval::new(0, high), entry.span())?;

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

/// Where a rule is tried, and its expression.
fn scope<'a>(entry: Entry<'a>, places: &[&str]) -> Read<(Scope, Entry<'a>)> {
    if !entry.is_table() {
        return Ok((Scope::Everywhere, entry));
    }
    let table = entry.table()?;
    table.allow(&["when", "on"])?;
    let when = table.require("when", "a rule")?;
    let Some(on) = table.get("on") else { return Ok((Scope::Everywhere, when)) };
    let choices = [&["land", "boat"], places, &["crossing"]].concat();
    let scope = match on.choice(&choices, "`land`, `boat`, `crossing` or a place")? {
        0 | 1 if places.contains(&on.string()?) => {
            return Err(on.must_be("unambiguous: rename the place"));
        }
        0 => Scope::Land,
        1 => Scope::Boat,
        last if last + 1 == choices.len() => Scope::Crossing,
        place => Scope::Place(place - 2),
    };
    Ok((scope, when))
}
