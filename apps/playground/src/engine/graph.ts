import dagre from "@dagrejs/dagre";
import { type Computation, calledComputations, type Instruction } from "@hloom/hlo";
import { formatShape } from "@hloom/shape";
import { instructionsOf, placeOf, type Snapshot } from "./snapshot.js";

export interface GraphNode {
  readonly name: string;
  readonly opcode: string;
  readonly title: string;
  readonly caption: string;
  readonly isRoot: boolean;
  /** Whether it has an operand or a user that is not drawn. */
  readonly isCut: boolean;
  readonly calls: readonly { readonly name: string; readonly root: string }[];
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Graph {
  readonly computation: string;
  readonly instructionCount: number;
  /** The instruction that it is drawn round. */
  readonly centre: string;
  /** The instructions that call this computation. */
  readonly callers: readonly string[];
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly GraphNode[];
  /** A path is in SVG's notation. */
  readonly edges: readonly { readonly from: string; readonly to: string; readonly path: string }[];
}

/** What to draw round: the first of `centres` that is there, or else the root of `computation`, or of the entry. */
export interface Viewpoint {
  readonly centres: readonly string[];
  readonly computation?: string;
}

/** Beyond these a layout takes seconds, and nobody can read it. */
const MAX_NODES = 200;
const MAX_SPAN = 1500;
const MAX_LABEL = 34;
const CHARACTER_WIDTH = 6.7;
const NODE_HEIGHT = 40;
const ARROW_LENGTH = 5;

/** The end of a name has its number. */
const abridge = (text: string): string =>
  text.length > MAX_LABEL ? `${text.slice(0, MAX_LABEL / 2)}…${text.slice(1 - MAX_LABEL / 2)}` : text;

/** About how many rows all the edges between `drawn` cross. A layout's time grows with this, more than with the nodes. */
function totalSpan({ instructions }: Computation, drawn: ReadonlySet<Instruction>): number {
  const heights = new Map<Instruction, number>();
  const ordered = instructions.filter((instruction) => drawn.has(instruction));
  const heightOf = (instruction: Instruction) => heights.get(instruction) ?? 0;
  let span = 0;
  for (const user of ordered.toReversed())
    for (const operand of user.operands) heights.set(operand, Math.max(heightOf(operand), heightOf(user) + 1));
  for (const user of ordered)
    for (const operand of new Set(user.operands)) if (drawn.has(operand)) span += heightOf(operand) - heightOf(user);
  return span;
}

/** All of a small computation, or of a large one what is nearest to `centre`. */
function nearest(computation: Computation, centre: Instruction, neighbours: (of: Instruction) => Instruction[]) {
  for (let limit = MAX_NODES; ; limit *= 0.75) {
    const drawn = new Set(computation.instructions.length <= limit ? computation.instructions : [centre]);
    for (const instruction of drawn)
      for (const next of neighbours(instruction)) if (drawn.size < limit) drawn.add(next);
    if (totalSpan(computation, drawn) <= MAX_SPAN) return drawn;
  }
}

/** Goes straight down through each row of nodes and bends only between rows, so that it crosses no node. */
function pathBetween(from: GraphNode, to: GraphNode, points: readonly { x: number; y: number }[]): string {
  // Of dagre's points, every other one lies between two rows.
  const through = points.slice(1, -1).filter((_, i) => i % 2 === 1);
  const port = ({ x, y, width }: GraphNode, towards: { x: number }) => ({
    x: x + (width / 3) * Math.tanh((towards.x - x) / 250),
    y,
  });
  const stops = [port(from, through[0] ?? to), ...through, port(to, through.at(-1) ?? from)];
  const bends = stops.slice(1).map(({ x, y }, i) => {
    const [top, bottom] = [stops[i].y + NODE_HEIGHT / 2, y - NODE_HEIGHT / 2 - ARROW_LENGTH];
    const middle = (top + bottom) / 2;
    return `${stops[i].x} ${top}C${stops[i].x} ${middle} ${x} ${middle} ${x} ${bottom}v${ARROW_LENGTH}`;
  });
  return `M${bends.join("L")}`;
}

export function layOut(snapshot: Snapshot, viewpoint: Viewpoint): Graph {
  const [place] = viewpoint.centres.flatMap((name) => placeOf(snapshot, name) ?? []);
  const named = [...snapshot.listings.keys()].find(({ name }) => name === viewpoint.computation);
  const computation = place?.computation ?? named ?? snapshot.entry;
  const { instructions, root } = computation;
  const centre = place?.instruction ?? root;
  const users = computation.users();
  const neighbours = (instruction: Instruction) => instruction.operands.concat(users.get(instruction) ?? []);
  const drawn = nearest(computation, centre, neighbours);

  const nodes = Array.from(drawn, (instruction) => {
    const { name, opcode } = instruction;
    const title = abridge(name);
    const caption = abridge(`${name.includes(opcode) ? "" : `${opcode} `}${formatShape(instruction.shape)}`);
    return {
      name,
      opcode,
      title,
      caption,
      isRoot: instruction === root,
      isCut: neighbours(instruction).some((other) => !drawn.has(other)),
      calls: calledComputations(instruction).map((called) => ({ name: called.name, root: called.root.name })),
      width: 24 + CHARACTER_WIDTH * Math.max(title.length, caption.length),
      height: NODE_HEIGHT,
    };
  });
  // Dagre keeps its nodes in plain objects, so it is given numbers and never a program's names.
  const ids = new Map(Array.from(drawn, (instruction, i) => [instruction, String(i)]));
  const layout = new dagre.graphlib.Graph().setGraph({
    nodesep: 18,
    edgesep: 10,
    ranksep: 32,
    marginx: 20,
    marginy: 20,
  });
  for (const [i, { width, height }] of nodes.entries()) layout.setNode(String(i), { width, height });
  for (const [instruction, to] of ids)
    for (const operand of instruction.operands) {
      const from = ids.get(operand);
      if (from !== undefined) layout.setEdge(from, to, {});
    }
  dagre.layout(layout);

  const { width = 0, height = 0 } = layout.graph();
  const placed = nodes.map((node, i) => ({ ...node, x: layout.node(String(i)).x, y: layout.node(String(i)).y }));
  const edges = layout.edges().map((edge) => {
    const [from, to] = [placed[Number(edge.v)], placed[Number(edge.w)]];
    return { from: from.name, to: to.name, path: pathBetween(from, to, layout.edge(edge).points) };
  });
  return {
    computation: computation.name,
    instructionCount: instructions.length,
    centre: centre.name,
    callers: instructionsOf(snapshot)
      .filter((instruction) => calledComputations(instruction).includes(computation))
      .map(({ name }) => name),
    width,
    height,
    nodes: placed,
    edges,
  };
}
