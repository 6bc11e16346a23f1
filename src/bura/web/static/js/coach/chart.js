// A small line chart. The lines are stretched to fit; labels and dots are elements, and are not.

import { element } from "../dom.js";

const SVG = "http://www.w3.org/2000/svg";
const REACH_PX = 8;

/**
 * @typedef {object} Scale
 * @property {number} count how many values go across
 * @property {number[]} ticks three, lowest first; the first and the last bound the chart, and a higher value lies on the top
 * @property {(value: number) => string} write
 */

export class Chart {
  #plot = element("div", "plot");
  #svg = document.createElementNS(SVG, "svg");
  #scale;

  /**
   * @param {Scale} scale
   * @param {string} description for those who cannot see it
   */
  constructor(scale, description) {
    this.#scale = scale;
    this.#svg.setAttribute("viewBox", "0 0 100 100");
    this.#svg.setAttribute("preserveAspectRatio", "none");
    this.#plot.append(this.#svg);
    for (const tick of scale.ticks) this.pin("level", 0, tick).textContent = scale.write(tick);
    this.#plot.style.setProperty("--middle", `${this.#down(scale.ticks[1])}%`);
    this.node = element("div", "chart", this.#plot);
    this.node.setAttribute("role", "img");
    this.node.setAttribute("aria-label", description);
  }

  /**
   * A line through the values, shaded down or up to a level.
   * @param {number[]} values
   * @param {number} level
   */
  line(values, level) {
    const points =
      values.length === 1
        ? [0, 100].map((across) => `${across},${this.#down(values[0])}`)
        : values.map((value, index) => `${this.#across(index)},${this.#down(value)}`);
    const base = this.#down(level);
    const area = [`0,${base}`, ...points, `100,${base}`].join(" ");
    for (const [side, y, height] of [
      ["above", 0, base],
      ["below", base, 100 - base],
    ]) {
      // An inner <svg> shows only its own band of the area.
      const viewBox = `0 ${y} 100 ${height}`;
      const band = shape(this.#svg, "svg", { y, height, viewBox, preserveAspectRatio: "none" });
      shape(band, "polygon", { class: side, points: area });
    }
    shape(this.#svg, "polyline", { class: "line", points: points.join(" ") });
  }

  /**
   * @param {string} className
   * @param {number} index
   * @param {number} value
   */
  pin(className, index, value) {
    const mark = this.#plot.appendChild(element("span", className));
    this.move(mark, index, value);
    return mark;
  }

  /**
   * A stretch of the chart, from top to bottom.
   * @param {number} first
   * @param {number} last
   */
  band(first, last) {
    const band = this.pin("band", first, 0);
    band.style.setProperty("--to", `${this.#across(last)}%`);
    return band;
  }

  /**
   * @param {HTMLElement} mark
   * @param {number} index
   * @param {number} value
   */
  move(mark, index, value) {
    mark.style.setProperty("--x", `${this.#across(index)}%`);
    mark.style.setProperty("--y", `${this.#down(value)}%`);
  }

  /**
   * @param {(index: number) => void} pick
   * @param {number[]} magnets indexes that a near miss picks too
   */
  onPick(pick, magnets = []) {
    this.node.classList.add("is-pickable");
    this.node.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      const share = Math.min(1, Math.max(0, (clientX - left) / width));
      /** @param {number} index */
      const gap = (index) => Math.abs(this.#across(index) / 100 - share) * width;
      const near = magnets.filter((index) => gap(index) <= REACH_PX);
      near.sort((a, b) => gap(a) - gap(b));
      pick(near.at(0) ?? Math.round(share * (this.#scale.count - 1)));
    });
  }

  /** @param {number} index */
  #across(index) {
    return this.#scale.count > 1 ? (100 * index) / (this.#scale.count - 1) : 50;
  }

  /** @param {number} value */
  #down(value) {
    const [least, most] = [Math.min(...this.#scale.ticks), Math.max(...this.#scale.ticks)];
    return (100 * (most - Math.min(value, most))) / (most - least);
  }
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(parent, tag, attributes) {
  const made = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}
