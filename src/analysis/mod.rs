//! Distances, statuses and solutions of a state graph.

mod cheapest;
mod choices;
mod distances;
mod linear;
mod listing;
mod shortest_count;
mod solution;
mod status;
mod summary;
#[cfg(test)]
mod tests;

pub(crate) use cheapest::{common_cost, why_no_cheapest};
pub use choices::Wanted;
pub(crate) use distances::{NO_WAY, distances_to_goal};
pub use linear::Analysis;
pub use listing::Listing;
pub use solution::Solution;
pub use status::{Status, StatusCounts};
pub use summary::{Size, Summary};
