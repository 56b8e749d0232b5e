//! Graph files as other programs and people leave them, from `tests/data/inputs`.

use std::path::Path;

use serde_json::{Value, json};

use crate::{Ran, assert_says, folder_with, piped, run_in};

const INPUTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/inputs");

fn run(line: &str) -> Ran {
    run_in(Path::new(INPUTS), line)
}

fn cheapest(ran: Ran) -> Value {
    ran.json_lines()[0]["cost"].clone()
}

#[test]
fn numbers_that_may_be_costs_are_named_and_never_ignored() {
    let edge = |s, t, n, name: &str| json!({"source": s, "target": t, name: n});
    for name in ["distance", "length", "value"] {
        let csv = format!("from,to,{name}\nA,C,900\nA,B,10\nB,C,10\n");
        let edges = [edge("A", "C", 900, name), edge("A", "B", 10, name), edge("B", "C", 10, name)];
        for text in [csv, json!({ "edges": edges }).to_string()] {
            let solve = "solve - --from A --to C --cheapest --json";
            piped(solve, &text).fails(2, &format!("--cost {name}"));
            assert_eq!(cheapest(piped(&format!("{solve} --cost {name}"), &text)), 20);
        }
    }
    let summary = run("analyze distance.csv --from A --to C --json").json_lines().remove(0);
    assert_eq!((&summary["cheapest_cost"], &summary["solutions"]), (&Value::Null, &json!("2")));
    let exported = run("export distance.csv --from A --to C --format json").ok();
    piped("solve - --cheapest", &exported).fails(2, "`distance`");
    run("solve distance.csv --from A --to C --cost km").fails(2, "numbers under `distance`");
}

#[test]
fn the_cheapest_solution_is_found_wherever_a_file_keeps_its_costs() {
    for (file, cost) in [
        ("empty-cost.csv --from a --to c", json!(2)),
        ("fractional-costs.csv --from s --to t", json!(1.75)),
        ("graphology.json --from a --to c", json!(10)),
        ("networkx.edgelist --from a --to c", json!(2)),
    ] {
        assert_eq!(cheapest(run(&format!("solve {file} --cheapest --json"))), cost, "{file}");
        assert_eq!(run(&format!("analyze {file} --json")).json_lines()[0]["cheapest_cost"], cost);
    }
}

#[test]
fn decimals_tie_exactly_and_a_cost_out_of_reach_does_not_matter() {
    let tie = "source,target,cost\ns,t,0.3\ns,a,0.1\na,t,0.2\nfar,s,-0.5\n";
    let listed = piped("solve - --from s --to t --cheapest --all --json", tie).ok();
    assert_eq!(listed.matches(r#""cost":0.3,"#).count(), 2, "{listed}");
    assert_says(&piped("analyze - --from s --to t", tie).ok(), &["1 move, and costs 0.3"]);
    piped("solve - --from far --to t --cheapest", tie).fails(2, "from `far` to `s` costs -0.5");
    let folder = folder_with("route.txt", "s -> a -> t");
    let verify = format!("verify {INPUTS}/fractional-costs.csv route.txt --from s --to t");
    assert_says(&run_in(folder.path(), &verify).ok(), &["Right: 2 moves, cost 1.75."]);
}

#[test]
fn no_row_is_lost_or_misread() {
    for (file, solutions) in [
        ("named-like-the-header.csv --from source --to target", "2 solutions\n"),
        ("source-is-a-citation.csv --from a --to c", "1 solution\n"),
        ("comment-with-comma.csv --from a --to c", "1 solution\n"),
        ("links-by-position.json --from a --to c", "1 solution\n"),
        ("snap.txt --from 1 --to 3", "2 solutions\n"),
    ] {
        let ran = run(&format!("count {file}"));
        assert_eq!((ran.status, &*ran.stdout, &*ran.stderr), (0, solutions, ""), "{file}");
    }
    run("count stray-quote.csv --from a --to d").fails(2, "line 2: a quote");
    run("count float-ids.csv --from 1 --to 3.0").fails(2, "`2` and `2.0`");
}

#[test]
fn a_plain_number_is_no_formula() {
    let states = run("export negative-names.csv --from=-1 --format states-csv").ok();
    let labels: Vec<_> = states.lines().skip(1).map(|row| row.split(',').nth(1).unwrap()).collect();
    assert_eq!(labels, ["-1", "-2", "'=x", "'+y"]);
}

#[test]
fn the_options_that_a_refusal_suggests_work() {
    for header in ["origin,destination", "source,dest", ",u,v", "0,1"] {
        let index = if header.starts_with(',') { "7," } else { "" };
        let text = format!("{header}\n{index}a,b\n{index}b,c\n");
        let refusal = piped("count - --from a --to c", &text);
        assert_eq!(refusal.status, 2, "{header}");
        let advice = &refusal.stderr[refusal.stderr.find("--source").unwrap()..];
        let count = format!("count - --from a --to c {}", advice.split('.').next().unwrap());
        assert_eq!(piped(&count, &text).ok(), "1 solution\n", "{count}");
    }
    let by_position = "count - --from 3 --to 1 --source 2 --target 1";
    piped(by_position, "1 2\n2 3\n").fails(2, "--no-header");
    assert_eq!(piped(&format!("{by_position} --no-header"), "1 2\n2 3\n").ok(), "1 solution\n");
    piped("count - --from a --to b", "x y\na b\n").fails(2, "could be a header or an edge");
    assert_eq!(piped("count - --from a --to b --no-header", "x y\na b\n").ok(), "1 solution\n");
}

#[test]
fn a_format_that_is_not_read_is_named_with_what_to_save_it_as() {
    for (name, text, format) in [
        ("g.dot", "// roads\ndigraph \"my roads\" {\n a -> b [weight=2]\n}", "DOT"),
        ("g.gv", "strict graph { a -- b }", "DOT"),
        ("g.gml", "Creator \"igraph\"\nVersion 1\ngraph\n[\n node [ id 0 ]\n]", "GML"),
        ("g.gexf", "<?xml version=\"1.0\"?>\n<gexf><graph/></gexf>", "GEXF"),
        ("g.cyjs", r#"{"data":[],"elements":{"nodes":[],"edges":[]}}"#, "Cytoscape"),
        ("g.json", r#"{"nodes":[{"id":0}],"adjacency":[[]]}"#, "adjacency JSON"),
        ("g.json", r#"{"a":["b"],"b":[]}"#, "adjacency JSON"),
        ("g.net", "*Vertices 2\n*Arcs\n1 2\n", "Pajek"),
        ("g.mtx", "%%MatrixMarket matrix coordinate\n2 2 1\n1 2\n", "Matrix Market"),
        ("g.csv", "0,1,0\n0,0,1\n1,0,0\n", "adjacency matrix"),
    ] {
        let folder = folder_with(name, text);
        for options in ["", "--from 0"] {
            let by_name = run_in(folder.path(), &format!("count {name} {options}"));
            for ran in [by_name, piped(&format!("count - {options}"), text)] {
                assert_eq!(ran.status, 2);
                assert_says(&ran.stderr, &[format, "GraphML"]);
            }
        }
    }
}

#[test]
fn standard_input_holds_a_puzzle_or_any_of_our_graphs() {
    for source in ["puzzles hanoi", "export hanoi --format json", "export hanoi --format graphml"] {
        assert_eq!(piped("count -", &run(source).ok()).ok(), "1872 solutions\n", "{source}");
    }
    piped("count -", "").fails(2, "standard input is empty");
    piped("count -", "1 2\n2 3\n").fails(2, "give --from NODE");
    piped("verify - -", "").fails(2, "only one of the two");
}

#[test]
fn merged_moves_and_loops_are_reported_and_can_still_be_played() {
    let door = "door-machine.csv --from shut --to gone";
    let dropped = "1 parallel move merged and 2 loops dropped";
    assert_says(&run(&format!("analyze {door}")).ok(), &[dropped]);
    let verify = |solution| piped(&format!("verify {INPUTS}/{door} -"), solution);
    let ran = verify("knock\nremote\nleave");
    assert_says(&ran.stderr, &[dropped]);
    assert_says(&ran.ok(), &["Right: 3 moves.", "the shortest has 2 moves"]);
    assert_says(&verify("shut\nopen\ngone").ok(), &["Right: 2 moves."]);
    assert_eq!([verify("rattle").status, verify("attic").status, verify("fly").status], [1, 1, 2]);
}

#[test]
fn advice_names_the_options_as_they_are_typed_and_is_safe_to_paste_into_a_shell() {
    for (options, text, advice) in [
        ("--from a", "$(x),it's,km\na,b,1\n", r#"--source '$(x)' --target "it's""#),
        ("--from a", "from,to,cost,weight\na,b,1,2\nb,c,,3\n", "--cost cost or --cost weight"),
        ("--from a --to b --cheapest", "from,to,{cost}\na,b,3\n", "as in --cost '{cost}'"),
        ("", "from,to\na,b\n", "give --from NODE, and --to NODE"),
    ] {
        piped(&format!("solve - {options}"), text).fails(2, advice);
    }
}
