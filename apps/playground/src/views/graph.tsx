import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Stage } from "../engine/explorer.js";
import type { Graph, GraphNode } from "../engine/graph.js";
import { useAnswer } from "../engine-client.js";
import { formatCount } from "../format.js";
import { FailureMessage } from "../parts/controls.js";

const FAMILIES: readonly (readonly [RegExp, string])[] = [
  [/^parameter$/, "hue1"],
  [/^(fusion|dot|convolution)$/, "hue0"],
  [/^(reduce|reduce-window|sort|topk|scatter|select-and-scatter)$/, "hue2"],
  [/^(while|conditional|call|custom-call)$/, "hue3"],
  [/^(constant|iota|broadcast|opt-barrier|reshape|bitcast|tuple|get-tuple-element)$/, "quiet"],
];
/** Below this the labels cannot be read, so a graph starts out scrolling instead. */
const MIN_FITTED_SCALE = 0.75;
const ZOOM_STEP = 1.25;

function Drawing({ graph, selected, select }: { graph: Graph; selected?: string; select(name: string): void }) {
  const frame = useRef<HTMLDivElement>(null);
  const [scale, setScale] = useState(1);
  useLayoutEffect(() => {
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    const fitted = Math.min(clientWidth / graph.width, clientHeight / graph.height);
    setScale(Math.min(1.15, Math.max(MIN_FITTED_SCALE, fitted)));
  }, [graph]);
  useLayoutEffect(() => {
    const view = frame.current;
    const isPartial = graph.nodes.length < graph.instructionCount;
    const centre =
      graph.nodes.find(({ name }) => name === selected) ??
      graph.nodes.reduce((a, b) => (isPartial ? a : b.y < a.y ? b : a));
    view?.scrollTo(centre.x * scale - view.clientWidth / 2, centre.y * scale - view.clientHeight / 2);
  }, [graph, scale]);
  const pan = ({ buttons, pointerType, movementX, movementY }: PointerEvent) => {
    if (buttons === 1 && pointerType === "mouse") frame.current?.scrollBy(-movementX, -movementY);
  };
  const classOf = ({ opcode, isRoot, isCut }: GraphNode) =>
    ["node", FAMILIES.find(([pattern]) => pattern.test(opcode))?.[1], isRoot && "root", isCut && "cut"]
      .filter(Boolean)
      .join(" ");
  return (
    <div class="graph">
      <div class="frame" ref={frame} onPointerMove={pan}>
        <div class="drawing" style={{ width: `${graph.width}px`, height: `${graph.height}px`, zoom: scale }}>
          <svg width={graph.width} height={graph.height} aria-hidden="true">
            <marker id="arrow" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="5" markerHeight="5" orient="auto">
              <path d="M0 0L6 3L0 6z" />
            </marker>
            {graph.edges.map(({ from, to, path }) => (
              <path key={`${from} ${to}`} class={from === selected || to === selected ? "edge lit" : "edge"} d={path} />
            ))}
          </svg>
          {graph.nodes.map((node) => (
            <button
              key={node.name}
              type="button"
              class={classOf(node)}
              aria-pressed={node.name === selected}
              style={{ left: `${node.x}px`, top: `${node.y}px`, width: `${node.width}px`, height: `${node.height}px` }}
              onClick={() => select(node.name)}
            >
              <b>{node.title}</b>
              <small>{node.caption}</small>
            </button>
          ))}
        </div>
      </div>
      <div class="zoom">
        <button type="button" aria-label="Zoom out" onClick={() => setScale(scale / ZOOM_STEP)}>
          −
        </button>
        <button type="button" aria-label="Zoom in" onClick={() => setScale(scale * ZOOM_STEP)}>
          +
        </button>
      </div>
    </div>
  );
}

export function GraphView({ stages }: { stages: readonly Stage[] }) {
  const [chosen, choose] = useState<number>();
  /** The computations that have been entered, from the entry down. */
  const [path, setPath] = useState<string[]>([]);
  const [query, setQuery] = useState("");
  const [clicked, select] = useState<string>();
  const stage = stages.findLastIndex(({ changed }, i) => changed && i <= (chosen ?? stages.length));
  const { answer: graph, failure } = useAnswer(
    (explorer) => explorer.graph(stage, path.at(-1), query),
    [stages, stage, path, query],
  );
  const find = (text: string) => {
    setQuery(text);
    select(undefined);
  };
  const enter = (computations: string[]) => {
    setPath(computations);
    find("");
  };
  const node = graph?.nodes.find(({ name }) => name === (clicked ?? graph.found));
  const isPartial = graph && graph.nodes.length < graph.instructionCount;
  return (
    <div class="column">
      <div class="bar">
        <select
          aria-label="Stage"
          value={stage}
          onChange={(event) => {
            choose(Number(event.currentTarget.value));
            enter([]);
          }}
        >
          {[...stages.entries()]
            .filter(([, { changed }]) => changed)
            .map(([i, { name }]) => (
              <option key={i} value={i}>
                {i === 0 ? name : `after ${name}`}
              </option>
            ))}
        </select>
        <input
          type="search"
          aria-label="Find an instruction"
          placeholder="Find a name or opcode"
          value={query}
          onChange={(event) => find(event.currentTarget.value.trim())}
        />
        {graph && graph.computation === path.at(-1) && (
          <button type="button" onClick={() => enter(path.slice(0, -1))}>
            ← Leave {graph.computation}
          </button>
        )}
        <span class="note">
          {query && graph && !graph.found && "Not in this computation. "}
          {isPartial && `The nearest ${graph.nodes.length} of ${formatCount(graph.instructionCount)} instructions.`}
        </span>
      </div>
      {failure && <FailureMessage failure={failure} />}
      {graph && <Drawing graph={graph} selected={node?.name} select={select} />}
      {node && (
        <div class="bar details">
          <code>{node.text}</code>
          {node.calls.map((name) => (
            <button key={name} type="button" onClick={() => enter([...path, name])}>
              Open {name}
            </button>
          ))}
          {isPartial && (
            <button type="button" onClick={() => find(node.name)}>
              Draw from here
            </button>
          )}
        </div>
      )}
    </div>
  );
}
