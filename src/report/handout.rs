//! The report on a whole puzzle.

use std::fmt::{self, Formatter, Write};

use fixedbitset::FixedBitSet;
use num_bigint::BigUint;
use petgraph::graph::NodeIndex;

use super::state_table::{self, MOST_STEPS, move_noun};
use super::table::{Align, Grid};
use crate::analysis::{Analysis, Size, Solution, Status, common_cost, why_no_cheapest};
use crate::count::AllSolutions;
use crate::text::{counted, grouped, one_line, states_in_words};
use crate::{Limits, Message, Pacer, Result, StateGraph};

/// A list of states stops after this many.
const MOST_LISTED: usize = 12;
/// A parameter that is a longer list than this, in bytes, is only named.
const LONGEST_VALUE: usize = 40;

/// An [`Analysis`] as plain text, ready for a handout. Print it with `{}`.
pub struct Report<'a> {
    analysis: &'a Analysis<'a>,
    graph: &'a StateGraph,
    all_solutions: AllSolutions,
    shortest: Option<Way>,
    /// Only if it costs less than the shortest.
    cheapest: Option<Way>,
    /// The states that can be reached only by going on from a goal.
    beyond_goals: FixedBitSet,
    bottlenecks: Option<&'a [NodeIndex]>,
    /// With no solution, the way to a state that is farthest from the start.
    farthest: Option<Way>,
}

/// A path, and if the graph is folded, the real path that it stands for, where that can be had.
struct Way {
    path: Solution,
    real: Option<(StateGraph, Solution)>,
}

impl<'a> Report<'a> {
    /// Finds the solutions that the report shows.
    pub fn new(
        analysis: &'a Analysis<'a>,
        all_solutions: AllSolutions,
        limits: &Limits,
    ) -> Result<Self> {
        let pacer = &Pacer::new(limits);
        let (graph, shortest) = (analysis.graph(), analysis.shortest());
        let cost = shortest.as_ref().map(|way| way.total_cost(graph));
        let least = &analysis.summary().cheapest_cost;
        let has_cheaper = least.is_some() && cost != *least;
        let cheapest = if has_cheaper { analysis.cheapest(pacer)? } else { None };
        let (beyond_goals, bottlenecks) =
            (analysis.beyond_goals(pacer)?, analysis.bottlenecks(pacer)?);
        let last = graph
            .layers()
            .skip(1)
            .next_back()
            .filter(|_| shortest.is_none() && graph.is_complete());
        let farthest = last.map(|last| Solution::ending_at(graph, NodeIndex::new(last.start)));
        let way = |path: Solution| -> Result<Way> {
            let real = graph.unfolder.as_ref().map(|_| path.unfolded(graph, pacer)).transpose()?;
            Ok(Way { path, real })
        };
        let [shortest, cheapest, farthest] =
            [shortest, cheapest, farthest].map(|it| it.map(way).transpose());
        let (shortest, cheapest, farthest) = (shortest?, cheapest?, farthest?);
        Ok(Self {
            analysis,
            graph,
            all_solutions,
            shortest,
            cheapest,
            beyond_goals,
            bottlenecks,
            farthest,
        })
    }

    /// The same report, with another word on the number of all solutions.
    pub fn with_solutions(self, all_solutions: AllSolutions) -> Self {
        Self { all_solutions, ..self }
    }

    fn write_title(&self, f: &mut Message) -> fmt::Result {
        let about = self.graph.about();
        let params: Vec<_> = about
            .settings()
            .map(|(name, value)| match value {
                value if value.len() > LONGEST_VALUE => format!("{name} = [...]"),
                value => format!("{name} = {value}"),
            })
            .collect();
        let symbols: Vec<_> = (self.graph.states.symbols().iter())
            .map(|(symbol, meaning)| format!("{symbol} = {meaning}"))
            .collect();
        let lists = [("Parameters", params), ("Key", symbols)].into_iter();
        let lists = lists.filter(|(_, list)| !list.is_empty());
        let lists = lists.map(|(name, list)| format!("{name}: {}", list.join(", ")));
        (about.name.lines().chain(about.description.lines()).map(String::from).chain(lists))
            .try_for_each(|line| writeln!(f, "{}", one_line(&line)))
    }

    fn write_way(&self, f: &mut Message, lead: &str, Way { path: way, real }: &Way) -> fmt::Result {
        write!(f, "\n{lead} {}", counted(way.moves.len(), move_noun(self.graph)))?;
        if common_cost(self.graph) != Some(1) {
            write!(f, ", and costs {}", grouped(way.total_cost(self.graph)))?;
        }
        match real {
            Some((graph, way)) => write!(f, ":\n\n{}", state_table::steps(graph, way)),
            None if self.graph.is_folded() => writeln!(f, ". Only the puzzle can unfold it."),
            None => write!(f, ":\n\n{}", state_table::steps(self.graph, way)),
        }
    }

    fn write_solutions(&self, f: &mut Message, shortest: &Way) -> fmt::Result {
        self.write_way(f, "A shortest solution has", shortest)?;
        if let Some(cheapest) = &self.cheapest {
            self.write_way(f, "A cheapest solution has", cheapest)?;
        }
        if self.cheapest.as_ref().unwrap_or(shortest).path.moves.len() > MOST_STEPS {
            f.advise("\n{solve()} prints every {}.\n", &[move_noun(self.graph)]);
        }
        writeln!(f)?;
        if let Some(count) = &self.analysis.summary().shortest_solutions {
            write_long_number(f, "Shortest solutions: ", count)?;
        }
        let lead = "Solutions in all:   ";
        match &self.all_solutions {
            AllSolutions::Counted(count) => write_long_number(f, lead, count)?,
            AllSolutions::TooHard => {
                f.advise("{}not counted, as that is slow here; try {count()}\n", &[lead])
            }
            AllSolutions::Partial => writeln!(f, "{lead}not known, as the graph is partial")?,
            AllSolutions::Stopped(limit) => writeln!(f, "{lead}not counted, as {limit}")?,
            AllSolutions::Skipped | AllSolutions::NoGoal => writeln!(f, "{lead}not counted")?,
        }
        if let Some(why) = why_no_cheapest(self.graph, "Cheapest solution:  none given, as ") {
            f.append(why);
            writeln!(f)?;
        } else if self.analysis.summary().cheapest_cost.is_none() {
            writeln!(f, "Cheapest solution:  not known, as the graph is partial")?;
        } else if self.cheapest.is_none() && common_cost(self.graph).is_none() {
            writeln!(f, "Cheapest solution:  the one above")?;
        }
        self.write_landmarks(f, shortest.path.moves.len())
    }

    /// The states that every solution passes, and the hardest start.
    fn write_landmarks(&self, f: &mut Message, shortest: usize) -> fmt::Result {
        let Some(bottlenecks) = self.bottlenecks else { return Ok(()) };
        match bottlenecks.len() {
            0 if shortest < 2 => {}
            0 => writeln!(f, "\nNo state between the start and a goal is on every solution.")?,
            count => self.write_states(
                f,
                count,
                "state",
                " that every solution passes on its way",
                bottlenecks.iter().copied(),
            )?,
        }
        match self.analysis.hardest_start() {
            Some((state, moves)) if state != self.graph.start() => {
                let moves = counted(moves, move_noun(self.graph));
                write!(
                    f,
                    "\nThe hardest start would be this, {moves} from a goal:\n\n{}",
                    state_table::states(self.graph, [state].into_iter())
                )
            }
            _ => writeln!(
                f,
                "\nOf the states that can reach a goal, none is farther from one than the start."
            ),
        }
    }

    fn write_farthest(&self, f: &mut Message) -> fmt::Result {
        match self.graph.goals() {
            Some(_) if let Some(depth) = self.graph.sure_depth() => writeln!(
                f,
                "\nNo solution has {} or fewer. Whether a longer one exists is not known.",
                counted(depth, move_noun(self.graph))
            )?,
            Some(_) => writeln!(f, "\nThere is no solution: no state within reach is a goal.")?,
            None => writeln!(f, "\nNo goal is set, so there are no solutions to look for.")?,
        }
        match &self.farthest {
            Some(way) => {
                self.write_way(f, "The farthest that one can get from the start takes", way)
            }
            None if !self.graph.is_complete() => Ok(()),
            None => writeln!(f, "No {} is possible from the start.", move_noun(self.graph)),
        }
    }

    fn write_statuses(&self, f: &mut Message) -> fmt::Result {
        let count = |status| self.analysis.summary().status.get(status);
        let present = || Status::ALL.into_iter().filter(|&status| count(status) > 0);
        let mut table = Grid::new(&[Align::Right]);
        for status in present() {
            let (noun, meaning) = self.words(status);
            let ending = if count(status) == 1 { "" } else { "s" };
            table.push([&grouped(count(status)), &format!("{noun}{ending}"), meaning]);
        }
        let noun = if self.graph.is_folded() {
            "classes, each shown by one of its states"
        } else {
            "states"
        };
        write!(f, "\nOf the {noun}:\n\n{table}")?;

        for status in
            present().filter(|status| !matches!(status, Status::Goal | Status::Live | Status::Open))
        {
            let states = |is_beyond: bool| {
                let fits = move |&state: &NodeIndex| {
                    self.analysis.status(state) == status
                        && self.beyond_goals.contains(state.index()) == is_beyond
                };
                self.graph.petgraph().node_indices().filter(fits)
            };
            let (noun, beyond) = (self.words(status).0, states(true).count());
            let before = if beyond > 0 { " reached before any goal" } else { "" };
            self.write_states(f, count(status) - beyond, noun, before, states(false))?;
            self.write_states(f, beyond, noun, " reached only beyond a goal", states(true))?;
        }
        Ok(())
    }

    fn write_states(
        &self,
        f: &mut Message,
        count: usize,
        noun: &str,
        place: &str,
        states: impl Iterator<Item = NodeIndex>,
    ) -> fmt::Result {
        let all = format!("{}{place}", counted(count, noun));
        match count {
            0 => return Ok(()),
            1..=MOST_LISTED => writeln!(f, "\nThe {all}:\n")?,
            _ => writeln!(f, "\nThe first {MOST_LISTED} of the {all}:\n")?,
        }
        write!(f, "{}", state_table::states(self.graph, states.take(MOST_LISTED)))
    }

    fn words(&self, status: Status) -> (&'static str, &'static str) {
        match status {
            Status::Goal => ("goal", "the puzzle is solved"),
            Status::Live if self.graph.goals().is_none() => ("live state", "some move is possible"),
            Status::Live => ("live state", "not ruled out of a solution"),
            Status::DeadEnd => ("dead end", "a goal is in reach, but no solution passes through"),
            Status::Dead => ("dead state", "some move is possible, but no goal is in reach"),
            Status::Stuck => ("stuck state", "no move is possible"),
            Status::Open => ("open state", "its fate depends on what lies beyond"),
        }
    }

    /// The report's text, which mentions other jobs to try.
    pub fn message(&self) -> Message {
        let mut message = Message::default();
        self.write(&mut message).expect("a String takes any text");
        message
    }

    fn write(&self, f: &mut Message) -> fmt::Result {
        self.write_title(f)?;
        writeln!(f, "\n{}", self.analysis.summary().size)?;
        if let Some(dropped) = self.graph.omitted.moves_in_words() {
            writeln!(f, "Of the file's edges: {dropped}.")?;
        }
        match &self.shortest {
            Some(shortest) => self.write_solutions(f, shortest)?,
            None => self.write_farthest(f)?,
        }
        self.write_statuses(f)
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (moves, depth) = (counted(self.moves, "move"), counted(self.depth, "move"));
        let states = states_in_words(self.states, self.unfolded_states.zip(self.symmetries));
        match self.complete {
            true => {
                write!(f, "{states} and {moves}; the farthest state is {depth} from the start.")
            }
            false => write!(
                f,
                "A partial graph: {states} and {moves} within {depth} of the start. More lie beyond."
            ),
        }
    }
}

/// A count in full, unless it would fill the page.
fn write_long_number(f: &mut Message, lead: &str, number: &BigUint) -> fmt::Result {
    let digits = number.to_string();
    let length = grouped(digits.len());
    match digits.len() {
        ..=30 => write!(f, "{lead}{}", grouped(digits))?,
        31..=1000 => write!(f, "{lead}{digits} ({length} digits)")?,
        _ => {
            f.advise("{}{}... ({} digits; {json} gives them all)", &[lead, &digits[..30], &length])
        }
    }
    writeln!(f)
}
