//! Graphs from elsewhere: files, closures and petgraph graphs.
