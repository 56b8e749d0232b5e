//! Distances, statuses and solutions of a state graph.

mod bottlenecks;
mod cheapest;
mod choices;
mod completion;
mod distances;
mod filter;
mod linear;
mod listing;
mod longest;
mod partial;
mod ranking;
mod region;
mod remaining;
mod shortest_count;
mod solution;
mod status;
mod summary;
#[cfg(test)]
mod tests;
mod units;

pub(crate) use cheapest::{common_cost, why_no_cheapest};
pub use choices::Wanted;
pub(crate) use distances::{NO_WAY, distances_to_goal};
pub use filter::{Filter, StateSet};
pub use linear::Analysis;
pub use listing::Listing;
pub(crate) use longest::{is_acyclic, longest_if_acyclic};
pub(crate) use partial::has_every_solution;
pub(crate) use ranking::Ranking;
pub use region::Measure;
pub(crate) use region::{Region, UNBOUNDED, Vias};
pub(crate) use remaining::Remaining;
pub use solution::Solution;
pub use status::{Status, StatusCounts};
pub use summary::{Size, Summary};
