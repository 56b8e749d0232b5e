//! Writes a state graph for other tools.
