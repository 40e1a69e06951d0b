import type { HostArray } from "hloom/worker";
import type { Dataset } from "./data.js";
import { contextOf, element } from "./page.js";

/** For labels 0 and 1. Both show on a light and on a dark page. */
const COLORS = [
  [232, 131, 42],
  [79, 120, 236],
];
/** The grid of the chart in index.html. */
const CHART = { left: 50, width: 310, top: 10, decade: 63, decades: 4 };

const context = contextOf("map");

/** The points, over the network's predictions: the surer it is, the stronger the colour. */
export function drawMap({ shape: [rows, columns], data }: HostArray, { points, labels }: Dataset): void {
  const image = new ImageData(columns, rows);
  for (let i = 0; i < data.length; i++) {
    const probability = Number(data[i]);
    image.data.set(COLORS[probability > 0.5 ? 1 : 0], 4 * i);
    image.data[4 * i + 3] = 170 * Math.abs(probability - 0.5);
  }
  const small = new OffscreenCanvas(columns, rows);
  small.getContext("2d")?.putImageData(image, 0, 0);

  const half = context.canvas.width / 2;
  context.setTransform(half, 0, 0, -half, half, half);
  context.clearRect(-1, -1, 2, 2);
  context.drawImage(small, -1, -1, 2, 2);
  for (const [i, [x, y]] of points.entries()) {
    context.fillStyle = `rgb(${COLORS[labels[i]]})`;
    context.beginPath();
    context.arc(x, y, 0.017, 0, 2 * Math.PI);
    context.fill();
  }
}

export function drawCurve(history: readonly { step: number; loss: number }[], lastStep: number): void {
  const points = history.map(({ step, loss }) => {
    const decades = Math.min(Math.max(-Math.log10(loss) || 0, 0), CHART.decades);
    return `${CHART.left + (CHART.width * step) / lastStep},${CHART.top + CHART.decade * decades}`;
  });
  element("curve", SVGPolylineElement).setAttribute("points", points.join(" "));
  element("last-step", SVGTextElement).textContent = `${lastStep} steps`;
}
