// Numbers the ranks of the layout by depth, along one edge of the map.

const LEAST_PIXELS_APART = 36;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./camera.js").Sight} sight
 * @param {import("./chart.js").Chart} chart
 */
export function drawRuler(context, sight, chart) {
  const { ranks, plot, graph, deck } = chart;
  const least = LEAST_PIXELS_APART / (plot.moveLength * sight.scale);
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  const step = power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
  deck.theme.setFont(context, 11);
  Object.assign(context, { strokeStyle: deck.theme.ground, lineWidth: 4, lineJoin: "round" });
  context.fillStyle = deck.theme.faint;
  for (let rank = 0; rank < ranks.length; rank += step) {
    const [x, y] = chart.pixelOf(sight, ranks[rank]);
    if (plot.runsAcross ? x < 0 || x > sight.width : y < 0 || y > sight.height) continue;
    const text = `${graph.states.depths[ranks[rank]]}`;
    /** @type {import("./data.js").Pair} */
    const spot = plot.runsAcross ? [x, sight.height - 7] : [20, y];
    context.strokeText(text, ...spot);
    context.fillText(text, ...spot);
  }
}
