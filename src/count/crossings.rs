//! The ways in which solutions cross one side of a network, seen from the vertices at its edge.

use super::polynomial::Polynomial;

/// Pieces of path as tail and head, with a used-up vertex as a piece from itself to itself. The
/// piece that comes from the start has the goal for its tail, and the one that leads to the goal has
/// the start for its head.
pub(super) type PathPieces = Vec<(u32, u32)>;

/// Of a whole network there are only its solutions, which have no pieces.
pub(super) type Crossings = Vec<(PathPieces, Polynomial)>;
