import { invalidArgument } from "@hloom/status";
import { textOf } from "../graph/attr-value.js";
import { type Graph, isMerge, isNextIteration, predecessors } from "../graph/graph.js";
import { Node } from "../graph/node.js";
import { postOrder } from "../graph/order.js";

export const isEnter = ({ op }: Node): boolean => op === "Enter" || op === "RefEnter";
const isExit = ({ op }: Node): boolean => op === "Exit" || op === "RefExit";

/** A TensorFlow 1 loop, or the graph around all loops. */
export interface Frame {
  readonly name: string;
  readonly parent?: Frame;
  readonly depth: number;
  /** Its own nodes and the loops directly within it, in an order that they can run in. */
  steps: (Node | Frame)[];
  readonly enters: Node[];
  /** The loop variables. */
  readonly merges: Node[];
  readonly exits: Node[];
  loopCond?: Node;
}

const newFrame = (name: string, parent?: Frame): Frame => ({
  name,
  parent,
  depth: parent ? parent.depth + 1 : 0,
  steps: [],
  enters: [],
  merges: [],
  exits: [],
});

/** The frame, itself or one around it, that is `depth` deep. */
function ancestor(frame: Frame, depth: number): Frame {
  let outer = frame;
  while (outer.parent && outer.depth > depth) outer = outer.parent;
  return outer;
}

function checkLoop({ name, loopCond, merges }: Frame, frameOf: ReadonlyMap<Node, Frame>): void {
  if (!loopCond) throw invalidArgument(`Loop '${name}': expected a LoopCond node, found none`);
  for (const merge of merges) {
    const sources = merge.inputs.map(({ node }) => node);
    const isOwn = sources.every((source) => frameOf.get(source) === frameOf.get(merge));
    if (sources.length === 2 && sources.some(isEnter) && isOwn) continue;
    throw invalidArgument(`${merge.describe()}: expected one Enter and one NextIteration of loop '${name}' as inputs`);
  }
}

/** Finds the loops that `Enter` and `Exit` nodes mark, and returns the outermost frame. */
export function findFrames(graph: Graph): Frame {
  const root = newFrame("");
  const frames = new Map<string, Frame>();
  const frameOf = new Map<Node, Frame>();
  const dependencies = new Map<Node | Frame, (Node | Frame)[]>();
  const outputFrame = (node: Node) => (isExit(node) ? frameOf.get(node)?.parent : frameOf.get(node)) ?? root;
  for (const node of graph.nodes) {
    const inputs = predecessors(node);
    const around = inputs.map(outputFrame).reduce((a, b) => (b.depth > a.depth ? b : a), root);
    let frame = around;
    if (isEnter(node)) {
      const name = textOf(node.attr("frame_name", "string"));
      frame = frames.get(name) ?? newFrame(name, around);
      if (frame.parent !== around)
        throw invalidArgument(`${node.describe()}: loop '${name}' is entered from two frames`);
      if (!frames.has(name)) around.steps.push(frame);
      frames.set(name, frame);
      frame.enters.push(node);
    } else if (isMerge(node) && node.inputs.some((edge) => isNextIteration(edge.node))) frame.merges.push(node);
    else if (isExit(node)) frame.exits.push(node);
    else if (node.op === "LoopCond") {
      if (frame.loopCond) throw invalidArgument(`${node.describe()}: loop '${frame.name}' already has a LoopCond`);
      frame.loopCond = node;
    }
    const stray = root.merges[0] ?? root.exits[0] ?? root.loopCond;
    if (stray) throw invalidArgument(`${stray.describe()}: expected to be in a loop, but no Enter leads to it`);
    frameOf.set(node, frame);
    frame.steps.push(node);

    for (const input of inputs) {
      const shared = outputFrame(input);
      if (ancestor(around, shared.depth) !== shared)
        throw invalidArgument(
          `${node.describe()} has inputs from different loops, '${around.name}' and '${shared.name}'`,
        );
      const step = frame === shared ? node : ancestor(frame, shared.depth + 1);
      if (!dependencies.has(step)) dependencies.set(step, []);
      dependencies.get(step)?.push((isExit(input) && frameOf.get(input)) || input);
    }
  }
  for (const frame of frames.values()) checkLoop(frame, frameOf);
  for (const frame of frames.size > 0 ? [root, ...frames.values()] : []) {
    frame.steps = postOrder(
      frame.steps,
      (step) => dependencies.get(step) ?? [],
      (cycle) => {
        const loop = cycle.find((step) => !(step instanceof Node));
        throw invalidArgument(`The graph has a cycle: loop '${loop?.name}' depends on its own result`);
      },
    );
  }
  return root;
}
