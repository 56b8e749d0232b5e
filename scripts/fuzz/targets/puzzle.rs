//! The input is a whole puzzle file.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(graph) = stategraph_fuzz::try_puzzle(text) {
        stategraph_fuzz::export_all(&graph);
    }
    stategraph_fuzz::try_in_part(text);
});
