//! The report on a whole puzzle.

use std::fmt::{self, Formatter};

use num_bigint::BigUint;
use petgraph::graph::NodeIndex;

use super::one_line;
use super::state_table::{self, MOST_STEPS, move_noun};
use super::table::{Align, Table};
use crate::analysis::{Analysis, Size, Solution, Status, common_cost, costs_are_whole};
use crate::text::{counted, grouped};
use crate::{Limits, Result, StateGraph};

/// A list of states stops after this many.
const MOST_LISTED: usize = 12;
/// A parameter that is a longer list than this, in bytes, is only named.
const LONGEST_VALUE: usize = 40;

/// What a report says of the number of all solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AllSolutions {
    /// There are exactly this many.
    Counted(BigUint),
    /// A quick count did not finish.
    TooHard,
    /// Nobody tried to count them.
    Skipped,
}

/// An [`Analysis`] as plain text, ready for a handout. Print it with `{}`.
pub struct Report<'a> {
    analysis: &'a Analysis<'a>,
    graph: &'a StateGraph,
    all_solutions: AllSolutions,
    shortest: Option<Solution>,
    /// Only if it costs less than the shortest.
    cheapest: Option<Solution>,
}

impl<'a> Report<'a> {
    /// Finds the solutions that the report shows.
    pub fn new(
        analysis: &'a Analysis<'a>,
        all_solutions: AllSolutions,
        limits: &Limits,
    ) -> Result<Self> {
        let (graph, shortest) = (analysis.graph(), analysis.shortest());
        let is_cheapest =
            shortest.as_ref().and_then(|way| way.cost(graph)) == analysis.summary().cheapest_cost;
        let cheapest = if is_cheapest { None } else { analysis.cheapest(limits)? };
        Ok(Self { analysis, graph, all_solutions, shortest, cheapest })
    }

    fn write_title(&self, f: &mut Formatter) -> fmt::Result {
        let about = self.graph.about();
        let params: Vec<_> = (about.params.iter())
            .map(|(name, value)| match value.to_string() {
                value if value.len() > LONGEST_VALUE => format!("{name} = [...]"),
                value => format!("{name} = {value}"),
            })
            .collect();
        let symbols: Vec<_> = (self.graph.states().symbols().iter())
            .map(|(symbol, meaning)| format!("{symbol} = {meaning}"))
            .collect();
        let lists = [("Parameters", params), ("Key", symbols)].into_iter();
        let lists = lists.filter(|(_, list)| !list.is_empty());
        let lists = lists.map(|(name, list)| format!("{name}: {}", list.join(", ")));
        (about.name.lines().chain(about.description.lines()).map(String::from).chain(lists))
            .try_for_each(|line| writeln!(f, "{}", one_line(&line)))
    }

    fn write_way(&self, f: &mut Formatter, lead: &str, way: &Solution) -> fmt::Result {
        write!(f, "\n{lead} {}", counted(way.moves.len(), move_noun(self.graph)))?;
        if let Some(cost) = way.cost(self.graph).filter(|_| common_cost(self.graph) != Some(1)) {
            write!(f, ", and costs {}", grouped(cost))?;
        }
        write!(f, ":\n\n{}", state_table::steps(self.graph, way))
    }

    fn write_solutions(&self, f: &mut Formatter, shortest: &Solution) -> fmt::Result {
        self.write_way(f, "A shortest solution has", shortest)?;
        if let Some(cheapest) = &self.cheapest {
            self.write_way(f, "A cheapest solution has", cheapest)?;
        }
        if self.cheapest.as_ref().unwrap_or(shortest).moves.len() > MOST_STEPS {
            writeln!(f, "\n`stategraph solve` prints every {}.", move_noun(self.graph))?;
        }
        writeln!(f)?;
        if let Some(count) = &self.analysis.summary().shortest_solutions {
            writeln!(f, "Shortest solutions: {}", long_number(count))?;
        }
        let all = match &self.all_solutions {
            AllSolutions::Counted(count) => &long_number(count),
            AllSolutions::TooHard => "not counted, as that is slow here; try `stategraph count`",
            AllSolutions::Skipped => "not counted",
        };
        writeln!(f, "Solutions in all:   {all}")?;
        if !costs_are_whole(self.graph) {
            writeln!(
                f,
                "Cheapest solution:  none given, as some costs are not whole numbers from 0 up"
            )?;
        } else if self.cheapest.is_none() && common_cost(self.graph).is_none() {
            writeln!(f, "Cheapest solution:  the one above")?;
        }
        Ok(())
    }

    fn write_farthest(&self, f: &mut Formatter) -> fmt::Result {
        match self.graph.goals() {
            Some(_) => writeln!(f, "\nThere is no solution: no state within reach is a goal.")?,
            None => writeln!(f, "\nNo goal is set, so there are no solutions to look for.")?,
        }
        match self.graph.layers().skip(1).next_back() {
            Some(last) => {
                let way = Solution::ending_at(self.graph, NodeIndex::new(last.start));
                self.write_way(f, "The farthest that one can get from the start takes", &way)
            }
            None => writeln!(f, "No {} is possible from the start.", move_noun(self.graph)),
        }
    }

    fn write_statuses(&self, f: &mut Formatter) -> fmt::Result {
        let count = |status| self.analysis.summary().status.get(status);
        let present = || Status::ALL.into_iter().filter(|&status| count(status) > 0);
        let mut table = Table::new(&[Align::Right]);
        for status in present() {
            let (noun, meaning) = self.words(status);
            let ending = if count(status) == 1 { "" } else { "s" };
            table.push([&grouped(count(status)), &format!("{noun}{ending}"), meaning]);
        }
        write!(f, "\nOf the states:\n\n{table}")?;

        for status in present().filter(|status| !matches!(status, Status::Goal | Status::Live)) {
            let all = counted(count(status), self.words(status).0);
            match count(status) > MOST_LISTED {
                true => writeln!(f, "\nThe first {MOST_LISTED} of the {all}:\n")?,
                false => writeln!(f, "\nThe {all}:\n")?,
            }
            let states = self.graph.petgraph().node_indices();
            let states = states.filter(|&state| self.analysis.status(state) == status);
            write!(f, "{}", state_table::states(self.graph, states.take(MOST_LISTED)))?;
        }
        Ok(())
    }

    fn words(&self, status: Status) -> (&'static str, &'static str) {
        match status {
            Status::Goal => ("goal", "the puzzle is solved"),
            Status::Live if self.graph.goals().is_none() => ("live state", "some move is possible"),
            Status::Live => ("live state", "not ruled out of a solution"),
            Status::DeadEnd => ("dead end", "a goal is in reach, but no solution passes through"),
            Status::Dead => ("dead state", "some move is possible, but no goal is in reach"),
            Status::Stuck => ("stuck state", "no move is possible"),
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_title(f)?;
        writeln!(f, "\n{}", self.analysis.summary().size)?;
        match &self.shortest {
            Some(shortest) => self.write_solutions(f, shortest)?,
            None => self.write_farthest(f)?,
        }
        self.write_statuses(f)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (states, moves) = (counted(self.states, "state"), counted(self.moves, "move"));
        let depth = counted(self.depth, "move");
        write!(f, "{states} and {moves}; the farthest state is {depth} from the start.")
    }
}

/// A count in full, unless it would fill the page.
fn long_number(number: &BigUint) -> String {
    let digits = number.to_string();
    let length = grouped(digits.len());
    match digits.len() {
        ..=30 => grouped(digits),
        31..=1000 => format!("{digits} ({length} digits)"),
        _ => format!("{}... ({length} digits; --json gives them all)", &digits[..30]),
    }
}
