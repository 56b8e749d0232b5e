//! Checks a claimed solution.
