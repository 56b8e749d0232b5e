// Makes and finds elements. Text always goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @template {HTMLElement} Kind
 * @param {ShadowRoot} root
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(root, id, kind) {
  const element = root.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} called ${id}`);
}

/** More than this costs memory and time, and is not seen. */
export function pixelRatio() {
  return Math.min(window.devicePixelRatio, 2);
}

/**
 * Clears a canvas and gives it a size in CSS pixels, in which its context then draws.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function blank(canvas, width, height, settings) {
  const ratio = pixelRatio();
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * ratio)));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("the browser gave no canvas");
  context.resetTransform();
  context.clearRect(0, 0, across, down);
  context.scale(ratio, ratio);
  return context;
}

/**
 * How far an animation has got, from 0 to 1, slowing as it ends.
 * @param {number} began
 * @param {number} milliseconds
 */
export function eased(began, milliseconds) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 1;
  return 1 - (1 - Math.min(1, (performance.now() - began) / milliseconds)) ** 3;
}
