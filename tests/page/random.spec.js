// The data of random graphs, against a plain method.

import { Graph } from "../../src/export/page/script/graph.js";
import { overlaps } from "./browser.js";
import { expect, test } from "./fixtures.js";

const SEEDS = 80;

/** Long and thin, with a few knots, so that layouts get wound and squeezed. Some moves are free. */
function randomEdges(seed) {
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const [nodes, edges] = [2 + below(60), new Map()];
  const add = (from, to) => from !== to && edges.set(`${from},${to}`, [from, to, below(5)]);
  for (let node = 1; node < nodes; node++)
    add(Math.max(0, node - 1 - Number(below(5) === 0)), node);
  for (let extra = below(nodes); extra > 0; extra--) {
    const from = below(nodes);
    add(from, Math.max(0, Math.min(nodes - 1, from - 2 + below(5))));
  }
  return { nodes, goal: below(nodes), edges: [...edges.values()] };
}

function leastToGoal({ nodes, goal, edges }, weigh) {
  const least = Array.from({ length: nodes }, (_, node) => (node === goal ? 0 : Infinity));
  for (let round = 0; round < nodes; round++) {
    for (const [from, to, cost] of edges)
      least[from] = Math.min(least[from], least[to] + weigh(cost));
  }
  return least;
}

test("no cards overlap, and every way on is a best one", ({ draw, write }) => {
  const seen = { lost: 0, dearer: 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    const random = randomEdges(seed * 7919);
    const file = write("random.csv", `source,target,cost\n${random.edges.join("\n")}\n`);
    const { data } = draw(file, "--from", "0", "--to", `${random.goal}`);
    expect([seed, overlaps(data, "structure"), overlaps(data, "depth")]).toEqual([seed, 0, 0]);

    const graph = new Graph(data);
    const costOf = (moves) => moves.reduce((sum, move) => sum + Number(graph.moveCost(move)), 0);
    const [fewest, cheapest] = [() => 1, (cost) => cost].map((it) => leastToGoal(random, it));
    data.states.labels.forEach((node, state) => {
      const short = graph.wayOn(state, "shortest");
      const cheap = data.cheapest ? graph.wayOn(state, "cheapest") : short;
      const found = graph.isLost(state) ? [Infinity, Infinity] : [short.length, costOf(cheap)];
      expect([seed, node, ...found]).toEqual([seed, node, fewest[node], cheapest[node]]);
      seen.lost += graph.isLost(state);
      seen.dearer += costOf(short) > costOf(cheap);
    });
  }
  expect(Math.min(seen.lost, seen.dearer)).toBeGreaterThan(20);
});
