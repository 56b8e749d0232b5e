//! The input is a move's `when`, then a `$`, then its `do`.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (when, block) = text.split_once('$').unwrap_or(("1", text));
    stategraph_fuzz::try_puzzle(&format!(
        "params = {{ n = 3, t = [[1, 2], [3, 4]] }}\n\
         state.x = {{ min = -3, max = 4, start = 0 }}\n\
         state.y = {{ min = '-2 ** 62', max = '2 ** 62', start = 1 }}\n\
         state.c = {{ size = 3, max = 2, start = [0, 1, 2] }}\n\
         [[move]]\nfor.i = [0, 1]\nwhen = '''{when}'''\ndo = '''\n{block}'''"
    ));
});
