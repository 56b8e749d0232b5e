// A small map of the whole, which shows where the camera is once it has zoomed in.

import { Backdrop } from "./backdrop.js";
import { framing, onMap, onScreen } from "./camera.js";
import { blank } from "./dom.js";

export class Inset {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   * @param {import("./backdrop.js").Drawer} drawer
   */
  constructor(canvas, camera, drawer) {
    this.canvas = canvas;
    this.camera = camera;
    this.backdrop = new Backdrop(drawer);
    this.sight = camera.whole;
    canvas.addEventListener("click", (event) => {
      const [x, y] = onMap(this.sight, [event.offsetX, event.offsetY]);
      camera.fly({ x, y });
    });
  }

  /**
   * Says whether it has more to draw.
   * @param {import("./chart.js").Chart} chart
   * @param {import("./game.js").Game} game
   * @param {number} milliseconds
   */
  draw(chart, game, milliseconds) {
    const { canvas, camera } = this;
    canvas.hidden = game.hidesAnswers || camera.sight.scale < 3 * camera.whole.scale;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (width === 0) return false;
    this.sight = framing([0, 0, ...chart.plot.size], [width, height], [6, 6, 6, 6]);
    // Drawn large and shrunk, its lines are as fine as they need to be.
    const large = {
      ...this.sight,
      scale: 3 * this.sight.scale,
      width: 3 * width,
      height: 3 * height,
    };
    const isBusy = this.backdrop.work(large, milliseconds);
    const context = blank(canvas, width, height);
    context.imageSmoothingQuality = "medium";
    this.backdrop.copyTo(context, this.sight);

    const [x, y] = onScreen(this.sight, camera.sight.x, camera.sight.y);
    const share = this.sight.scale / camera.sight.scale;
    const [across, down] = [camera.sight.width, camera.sight.height].map((it) =>
      Math.max(5, it * share),
    );
    Object.assign(context, { strokeStyle: chart.deck.theme.ink, lineWidth: 1.2 });
    context.strokeRect(x - across / 2, y - down / 2, across, down);
    context.fillStyle = chart.deck.theme.here;
    context.beginPath();
    context.arc(...chart.pixelOf(this.sight, game.state), 3, 0, 2 * Math.PI);
    context.fill();
    return isBusy;
  }
}
