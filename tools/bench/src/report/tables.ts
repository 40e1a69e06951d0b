// Results as tables, which the terminal and the Markdown both show.
import { type Contest, type ContestSection, type Figure, fastestPeer, type Results } from "../results.js";
import { geometricMean } from "../statistics.js";

export interface Table {
  readonly title: string;
  /** The first is the header. */
  readonly rows: readonly (readonly string[])[];
  /** The columns of words, which align left. */
  readonly textColumns: readonly number[];
}

const NONE = "-";
export const MEAN = "geometric mean";

const milliseconds = (ms: number | undefined): string => ms?.toFixed(ms < 10 ? 2 : ms < 100 ? 1 : 0) ?? NONE;
const times = (ratio: number | undefined): string => (ratio === undefined ? NONE : `${ratio.toFixed(2)}×`);
const mebibytes = (bytes: number | undefined): string => (bytes === undefined ? NONE : (bytes / 2 ** 20).toFixed(0));

export const leadOf = (contest: Contest): number | undefined => fastestPeer(contest)?.ratio;

/** Undefined unless every contest has a ratio. */
export function meanOf(contests: readonly Contest[], ratioOf: (contest: Contest) => number | undefined) {
  const ratios = contests.flatMap((contest) => ratioOf(contest) ?? []);
  return ratios.length > 0 && ratios.length === contests.length ? geometricMean(ratios) : undefined;
}

export const labelOf = ({ node, threads }: Results): string =>
  `Node ${Number.parseInt(node.slice(1), 10)}, ${threads} thread${threads === 1 ? "" : "s"}`;

export function describeMachine({ cpu, node, threads, fma, versions }: Results): string {
  const others = Object.entries(versions).map(([name, version]) => `, ${name} ${version}`);
  const arithmetic = fma === undefined ? "" : fma ? " with FMA" : " without FMA";
  return `${cpu}, Node ${node}${arithmetic}, threads: ${threads}${others.join("")}`;
}

interface Column {
  readonly title: string;
  cell(contest: Contest): string;
  /** In a column of ratios, for the last row. */
  ratioOf?(contest: Contest): number | undefined;
  readonly isText?: boolean;
}

const ratios = (title: string, ratioOf: (contest: Contest) => number | undefined): Column => ({
  title,
  cell: (contest) => times(ratioOf(contest)),
  ratioOf,
});

const peerCell = (contest: Contest): string => fastestPeer(contest)?.title ?? NONE;

const NAME: Column = { title: "workload", cell: ({ name }) => name, isText: true };
const TIME: Column = { title: "ms", cell: ({ ms }) => milliseconds(ms) };
const COMPILE: Column = { title: "compile ms", cell: ({ start }) => milliseconds(start.hloom.compileMs) };
const AGAINST_PEERS: readonly Column[] = [
  { title: "fastest peer", cell: peerCell, isText: true },
  { title: "its ms", cell: (contest) => milliseconds(fastestPeer(contest)?.ms) },
  ratios("peer / hloom", leadOf),
];
const AGAINST_LIMITS: readonly Column[] = [
  {
    title: "rate",
    cell: ({ peak }) => `${(peak.rate / 1e9).toFixed(1)} ${peak.bound === "flops" ? "GFLOP/s" : "GB/s"}`,
  },
  { title: "of peak", cell: ({ peak }) => `${(100 * peak.share).toFixed(peak.share < 0.01 ? 1 : 0)}%` },
  { title: "XLA ms", cell: ({ rivals }) => milliseconds(rivals.xla?.ms) },
  ratios("XLA / hloom", ({ rivals }) => rivals.xla?.ratio),
];
const AGAINST_WASM = ratios("Wasm / hloom", ({ rivals }) => rivals.wasm?.ratio);
const COLD_AGAINST_WASM = ratios(
  "Wasm cold / hloom",
  ({ start }) => start.wasm && start.wasm.coldMs / start.hloom.coldMs,
);
const STARTS: readonly Column[] = [
  { title: "cold ms", cell: ({ start }) => milliseconds(start.hloom.coldMs) },
  { title: "ORT cold ms", cell: ({ start }) => milliseconds(start.ort?.coldMs) },
  ratios("ORT / hloom", ({ start }) => start.ort && start.ort.coldMs / start.hloom.coldMs),
  { title: "peak MiB", cell: ({ start }) => mebibytes(start.hloom.peakBytes) },
  { title: "ORT peak MiB", cell: ({ start }) => mebibytes(start.ort?.peakBytes) },
  ratios("ORT / hloom", ({ start }) => start.ort && start.ort.peakBytes / start.hloom.peakBytes),
];

/** A column with nothing in it is left out. */
function contestTable(title: string, contests: readonly Contest[], all: readonly Column[]): Table {
  const columns = all.filter(({ cell }) => contests.some((contest) => cell(contest) !== NONE));
  const means = columns.map(({ ratioOf }, i) => (ratioOf ? times(meanOf(contests, ratioOf)) : i === 0 ? MEAN : ""));
  const hasMeans = contests.length > 1 && columns.some(({ ratioOf }) => ratioOf);
  const body = contests.map((contest) => columns.map(({ cell }) => cell(contest)));
  return {
    title,
    rows: [columns.map((column) => column.title), ...body, ...(hasMeans ? [means] : [])],
    textColumns: columns.flatMap(({ isText }, i) => (isText ? i : [])),
  };
}

function figureTable(title: string, figures: readonly Figure[]): Table {
  const amount = (value: string | number, unit: string) => `${value}${unit === "×" ? "" : " "}${unit}`;
  const body = figures.map(({ name, what, value, unit, budget, detail = "" }) => [
    name,
    what,
    amount(value.toFixed(unit === "KB" ? 1 : 2), unit),
    budget === undefined ? "" : amount(budget, unit),
    budget === undefined ? "" : value <= budget ? "met" : "MISSED",
    detail,
  ]);
  return { title, rows: [["name", "what", "measured", "budget", "", "detail"], ...body], textColumns: [0, 1, 4, 5] };
}

export const TABLED_SECTIONS = ["native", "race", "programs", "shapes", "tfjs", "overheads", "scale"] as const;

export function tablesOf(results: Results, section: (typeof TABLED_SECTIONS)[number]): Table[] {
  const { native = [], race = [], programs = [], shapes = [], tfjs = [], overheads = [], scale = [] } = results;
  const tables = {
    native: [
      contestTable("The race of native code", native, [NAME, TIME, ...AGAINST_PEERS, ...AGAINST_LIMITS, AGAINST_WASM]),
      contestTable("From import to first result, as native code", native, [
        NAME,
        COMPILE,
        ...STARTS,
        COLD_AGAINST_WASM,
      ]),
    ],
    race: [
      contestTable("The race", race, [NAME, TIME, ...AGAINST_PEERS, ...AGAINST_LIMITS]),
      contestTable("From import to first result", race, [NAME, COMPILE, ...STARTS]),
    ],
    programs: [contestTable("Whole programs", programs, [NAME, TIME, ...AGAINST_LIMITS, COMPILE])],
    shapes: [contestTable("Other shapes", shapes, [NAME, TIME, ...AGAINST_LIMITS, COMPILE])],
    tfjs: [figureTable("TF.js graph models", tfjs)],
    overheads: [figureTable("Overheads", overheads)],
    scale: [figureTable("Scale", scale)],
  };
  return tables[section].filter(({ rows }) => rows.length > 1);
}

/** The cases of a section in any of the runs, each once. */
export const casesIn = (runs: readonly Results[], section: ContestSection): Contest[] => [
  ...new Map(runs.flatMap((run) => run[section] ?? []).map((contest) => [contest.name, contest])).values(),
];

/** A column for each run that has the section. */
export function comparisonOf(allRuns: readonly Results[], section: ContestSection): Table[] {
  const runs = allRuns.filter((run) => run[section]?.length);
  const hasPeers = section === "native" || section === "race";
  const ratioOf = hasPeers ? leadOf : ({ rivals }: Contest) => rivals.xla?.ratio;
  const cell = (contest: Contest | undefined) => {
    if (!contest || ratioOf(contest) === undefined) return NONE;
    return `${times(ratioOf(contest))}${hasPeers ? ` ${peerCell(contest)}` : ""}`;
  };
  const body = casesIn(runs, section).map(({ name, about }) => [
    name,
    about,
    ...runs.map((run) => cell(run[section]?.find((contest) => contest.name === name))),
  ]);
  const header = ["workload", "what it is", ...runs.map(labelOf)];
  const means = [MEAN, "", ...runs.map((run) => times(meanOf(run[section] ?? [], ratioOf)))];
  const rival = hasPeers ? `the fastest ${section === "native" ? "native " : ""}peer` : "native XLA";
  const title = `The time of ${rival} over hloom's`;
  return runs.length === 0 ? [] : [{ title, rows: [header, ...body, means], textColumns: [...header.keys()] }];
}

function padded({ rows, textColumns }: Table, minWidth: number): string[][] {
  const widths = rows[0].map((_, i) => Math.max(minWidth, ...rows.map((row) => row[i].length)));
  return rows.map((row) => row.map((cell, i) => cell[textColumns.includes(i) ? "padEnd" : "padStart"](widths[i])));
}

export const toText = (table: Table): string =>
  [table.title, "", ...padded(table, 0).map((row) => row.join("  ").trimEnd())].join("\n");

export function toMarkdown(table: Table, heading: string): string {
  const [header, ...body] = padded(table, 3);
  const rule = header.map(({ length }, i) => "-".repeat(length - 1) + (table.textColumns.includes(i) ? "-" : ":"));
  return [`${heading} ${table.title}`, "", ...[header, rule, ...body].map((row) => `| ${row.join(" | ")} |`)].join(
    "\n",
  );
}
