//! Expressions: text, to syntax, to a folded and loop-free program.
