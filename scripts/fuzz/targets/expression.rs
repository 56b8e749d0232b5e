//! The input is a move's `when`, its `do`, a function's body and a board, with `$` between them.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('$');
    let [when, block, body, board] =
        ["1", "pass", "return p", "g"].map(|usual| parts.next().unwrap_or(usual));
    let body = body.replace('\n', "\n ");
    let graph = stategraph_fuzz::try_puzzle(&format!(
        "define = '''\ndef f(p, q=1):\n {body}\n'''\n\
         text.s = 'ab a'\n\
         params = {{ n = 3, t = [[1, 2], [3, 4]], d = {{ a = 1, b = [2] }} }}\n\
         state.x = {{ min = -3, max = 4, start = 0 }}\n\
         state.y = {{ min = '-2 ** 62', max = '2 ** 62', start = 1 }}\n\
         state.c = {{ size = 3, max = 2, start = [0, 1, 2], alike = [0, 1, 1] }}\n\
         state.g = {{ size = [2, 2], values = '\"ab.\"', start = '\".\"' }}\n\
         show.board = '''{board} '''\n\
         [[move]]\nfor.i = [0, 1]\nwhen = '''{when} '''\ndo = '''\n{block}\n'''"
    ));
    graph.inspect(stategraph_fuzz::export_all);
});
