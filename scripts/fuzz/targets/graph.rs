//! The input is read as an edge list, as node-link JSON and as GraphML.
#![no_main]

use stategraph::import::GraphFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let with_ends = GraphFile { from: Some("0".into()), to: vec!["1".into()], undirected: false };
    let own = GraphFile::default();
    for (file, name) in
        [(&with_ends, "f.csv"), (&with_ends, "f.json"), (&own, "f.json"), (&own, "f.graphml")]
    {
        if let Ok(imported) = file.read(bytes, name, &stategraph_fuzz::limits()) {
            stategraph_fuzz::export_all(&imported.graph);
        }
    }
});
