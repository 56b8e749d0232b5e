//! Functions under `define`.

use crate::{assert_mistake, counter, error, labels, moves};

fn with(functions: &str, move_keys: &str) -> String {
    format!("define = \"\"\"\n{functions}\"\"\"\n{}", counter(move_keys))
}

#[test]
fn a_function_sees_the_state_as_a_do_has_left_it_and_none_of_its_callers_names() {
    let functions = "def double(n: int = n) -> int:\n    'Twice n.'\n    return 2 * n\ndef total(): return sum(cell)";
    let block = "when = 'count == 0'\ndo = 'old = total(); cell[0] = 0; cell[1] = total() + old - double(); count = double(n=1)'";
    assert_eq!(labels(&with(functions, block)), ["count=0 cell=[4 5]", "count=2 cell=[0 8]"]);
    assert_mistake(
        &with("def f(): return i", "for.i = [1]\ndo = 'count = f()'"),
        "i",
        "`i` is not known here",
    );
}

#[test]
fn a_function_may_give_a_square_or_none() {
    let functions =
        "def free():\n  for i in range(2):\n    if cell[i] < 6: return [i, cell[i]]\n  return None";
    let keys = "when = 'free() is not None'\ndo = 'i, old = free(); cell[i] = old + 1'";
    assert_eq!(labels(&with(functions, keys)).last().unwrap(), "count=0 cell=[6 6]");
    let first = counter("do = 'count = next((i + 1 for i in range(2) if cell[i] > 4 + count), 0)'");
    assert_eq!(labels(&first), ["count=0 cell=[4 5]", "count=2 cell=[4 5]"]);
}

#[test]
fn a_slip_in_a_function_is_underlined_with_its_fix_even_if_it_is_never_called() {
    for (functions, underlined, words) in [
        ("def f(): return cuont", "cuont", "did you mean `count`?"),
        ("def f():\n  count += 1\n  return 1", "count", "can read `count`, but cannot change it"),
        ("def f():\n  count = 1\n  return 1", "count", "cannot change it"),
        ("def f():\n  cell[0] = 1\n  return 1", "cell[0]", "cannot change it"),
        ("def f(): return f()", "f()", "`f` calls itself, and there is no recursion"),
        ("def f(): return g()\ndef g(): return 0 and f()", "g()", "`f` calls itself through `g`"),
        ("def f(a, b): return a\ndef g(): return f(1)", "f(1)", "`f` needs `b`"),
        ("def f(): return 1\ndef g(): return f", "f", "so call it"),
        ("def f(): return 1\ndef f(): return 2", "f", "two functions called `f`"),
        ("limit = 3", "limit", "a constant goes under `[params]`"),
    ] {
        assert_mistake(&with(functions, "do = 'pass'"), underlined, words);
    }
    assert_mistake(&counter("do = 'pass'\ndefine = 'def f(): return 1'"), "define", "move it up");
    let early =
        with("def f(): return count", "do = 'pass'").replace("params.n = 3", "params.n = 'f()'");
    assert_mistake(&early, "count", "worked out in order");
}

#[test]
fn a_failure_inside_a_function_shows_the_calls_and_the_state() {
    let functions = "def inner(i): return cell[i]\ndef outer(): return inner(count + 1)\ndef lost():\n  if count < 2: return 1";
    let text = with(functions, "when = 'outer()'\ndo = 'count += 1'");
    assert_mistake(
        &text,
        "i",
        "out of range for a list of 2, in the move `step` from the state `count=1",
    );
    for call in ["inner(count + 1)", "outer()"] {
        assert!(error(&text).contains(&format!(" {} called here", "-".repeat(call.len()))));
    }
    let words = "ends with no `return`, in the move `step` from the state `count=2";
    assert_mistake(&with(functions, "do = 'count += lost()'"), "lost", words);
    assert_eq!(
        moves(&with(functions, "when = 'count < 1 and outer()'\ndo = 'count += 1'")).len(),
        1
    );
}

#[test]
fn runaway_unrolling_is_refused() {
    let chain = |body: &str, length: usize| {
        let link = |n: usize| {
            format!("def f{}(x): return {}\n", n + 1, body.replace('f', &format!("f{n}")))
        };
        let links: String = (0..length).map(link).collect();
        with(&format!("def f0(x): return x\n{links}"), &format!("do = 'count = f{length}(1)'"))
    };
    assert!(error(&chain("f(2 * x) ^ f(2 * x + 1)", 22)).contains("steps to unroll"));
    assert!(error(&chain("f(x)", 5000)).contains("nested more than"));
    let loops = "def f():\n  for i in range(99999):\n    for j in range(99999): pass\n  return 1";
    assert!(error(&with(loops, "do = 'count = f()'")).contains("steps to unroll"));
}

#[test]
fn the_deepest_rule_that_is_allowed_fits_on_a_small_stack() {
    let nested = |inner: &str| "sum(".repeat(47) + inner + &" for i in [1])".repeat(47);
    let deep = |inner: &str| "abs(".repeat(48) + &nested(inner) + &")".repeat(48);
    let text =
        with(&format!("def f(): return {}", deep("1")), &format!("do = 'count = {}'", deep("f()")));
    assert_eq!(labels(&text).len(), 2);
}
