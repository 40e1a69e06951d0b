// The race as bars on a logarithmic scale, which start at 1× so that a loss points the other way.
import type { Results } from "../results.js";
import { casesIn, labelOf, leadOf, MEAN, meanOf } from "./tables.js";

const WIDTH = 720;
const [LEFT, RIGHT] = [128, 676];
const [BAR, BAR_PITCH, GROUP_GAP] = [8, 10, 10];
const LEGEND = { columns: 4, pitch: 148, lineHeight: 18 };
/** Middle tones on no background, so that they read on a light page and on a dark one. */
const INK = "#7b8490";
const COLORS = ["#6cb0f0", "#2a72d4", "#f2ab5a", "#d9651a", "#6cc58c", "#238a4d", "#c39bf0", "#8a52d6"];
const TICKS = [0.05, 0.1, 0.2, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10, 15, 20, 50, 100];

/** From the tick at or below the least ratio to the one at or above the greatest, with 1 between them. */
export function axisFor(ratios: readonly number[]): { ticks: number[]; x(ratio: number): number } {
  const [least, greatest] = [Math.min(1, ...ratios), Math.max(1.5, ...ratios)];
  const low = TICKS.findLast((tick) => tick <= least) ?? least;
  const high = TICKS.find((tick) => tick >= greatest) ?? greatest;
  return {
    ticks: TICKS.filter((tick) => tick >= low && tick <= high),
    x: (ratio) => Math.round(LEFT + ((RIGHT - LEFT) * Math.log(ratio / low)) / Math.log(high / low)),
  };
}

const escaped = (words: string): string => words.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const text = (x: number, y: number, words: string, attributes = ""): string =>
  `<text x="${x}" y="${y}"${attributes && ` ${attributes}`}>${escaped(words)}</text>`;
const rect = (x: number, y: number, width: number, run: number): string =>
  `<rect x="${x}" y="${y}" width="${width}" height="${BAR}" fill="${COLORS[run]}"/>`;

export function drawChart(allRuns: readonly Results[]): string {
  const runs = allRuns.filter(({ race }) => race?.some(leadOf));
  if (runs.length === 0 || runs.length > COLORS.length)
    throw new Error(`--report: expected 1 to ${COLORS.length} runs with a race against peers, got ${runs.length}`);
  const leadIn = ({ race = [] }: Results, name: string) => race.filter((row) => row.name === name).map(leadOf)[0];
  const groups = casesIn(runs, "race").map(({ name }) => ({ name, ratios: runs.map((run) => leadIn(run, name)) }));
  const firstRatio = ({ ratios }: (typeof groups)[number]) => ratios[0] ?? 0;
  groups.sort((a, b) => firstRatio(b) - firstRatio(a));
  groups.push({ name: MEAN, ratios: runs.map(({ race = [] }) => meanOf(race, leadOf)) });
  const { ticks, x } = axisFor(groups.flatMap(({ ratios }) => ratios.flatMap((ratio) => ratio ?? [])));

  const top = 36 + LEGEND.lineHeight * Math.ceil(runs.length / LEGEND.columns);
  const pitch = runs.length * BAR_PITCH + GROUP_GAP;
  const bottom = top + groups.length * pitch;
  const title = "hloom's speed over the fastest of ONNX Runtime Web, TF.js and jax-js";
  const legend = runs.flatMap((run, i) => {
    const left = LEFT + (i % LEGEND.columns) * LEGEND.pitch;
    const y = 31 + Math.floor(i / LEGEND.columns) * LEGEND.lineHeight;
    return [rect(left, y, 12, i), text(left + 17, y + BAR, labelOf(run))];
  });
  const grid = ticks.flatMap((tick) => [
    `<path d="M${x(tick)} ${top}V${bottom}" stroke="${INK}" stroke-opacity="${tick === 1 ? 1 : 0.2}"/>`,
    text(x(tick), bottom + 16, `${tick}×`, 'text-anchor="middle"'),
  ]);
  const bars = groups.flatMap(({ name, ratios }, group) => {
    const start = top + group * pitch;
    const weight = name === MEAN ? ' font-weight="bold"' : "";
    const marks = ratios.flatMap((ratio, run) => {
      if (ratio === undefined) return [];
      const y = start + GROUP_GAP / 2 + run * BAR_PITCH + 1;
      const [from, to] = [x(Math.min(1, ratio)), x(Math.max(1, ratio))];
      return [rect(from, y, to - from, run), text(to + 4, y + BAR - 1, ratio.toFixed(2), `font-size="9.5"${weight}`)];
    });
    return [text(LEFT - 10, start + pitch / 2 + 4, name, `text-anchor="end"${weight}`), ...marks];
  });
  const height = bottom + 26;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="system-ui, sans-serif" font-size="12" fill="${INK}" role="img">`,
    `<title>${title}</title>`,
    text(LEFT, 17, title, 'font-size="13" font-weight="bold"'),
    ...legend,
    ...grid,
    ...bars,
    "</svg>\n",
  ].join("\n");
}
