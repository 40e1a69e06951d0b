import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import type { Stage } from "../engine/explorer.js";
import type { Graph, GraphNode } from "../engine/graph.js";
import type { Story } from "../engine/story.js";
import { useAnswer } from "../engine-client.js";
import { formatCount } from "../format.js";
import { FailureMessage, reveal } from "../parts/controls.js";
import type { Selection } from "../selection.js";

const FAMILIES: readonly (readonly [RegExp, string])[] = [
  [/^parameter$/, "hue1"],
  [/^(fusion|dot|convolution)$/, "hue0"],
  [/^(reduce|reduce-window|sort|topk|scatter|select-and-scatter)$/, "hue2"],
  [/^(while|conditional|call|custom-call)$/, "hue3"],
  [/^(constant|iota|broadcast|opt-barrier|reshape|bitcast|tuple|get-tuple-element)$/, "quiet"],
];
/** Below this the labels cannot be read, so a graph starts out scrolling instead. */
const MIN_FITTED_SCALE = 0.75;
const MAX_FITTED_SCALE = 1.15;
const MAX_SCALE = 3;
const ZOOM_STEP = 1.25;

interface DrawingProps {
  readonly graph: Graph;
  readonly selected?: string;
  /** The instruction that is to have the focus, once it is drawn. */
  readonly focus: { current?: string };
  select(name: string): void;
}

function Drawing({ graph, selected, focus, select }: DrawingProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [scale, setScale] = useState(1);
  const [layouts, relayOut] = useState(0);
  const isZoomed = useRef(false);
  /** The point of the graph that the next layout puts in the middle of the frame. */
  const middle = useRef<{ x: number; y: number }>(undefined);
  const fitted = () => {
    const { offsetWidth = 0, offsetHeight = 0 } = frame.current ?? {};
    return Math.min(MAX_FITTED_SCALE, (offsetWidth - 1) / graph.width, (offsetHeight - 1) / graph.height);
  };
  const zoomTo = (next: number) => {
    const [outer, inner] = [frame.current, frame.current?.firstElementChild].map((box) => box?.getBoundingClientRect());
    if (!outer || !inner) return;
    const [x, y] = [outer.x + outer.width / 2 - inner.x, outer.y + outer.height / 2 - inner.y];
    middle.current = { x: x / scale, y: y / scale };
    isZoomed.current = true;
    setScale(Math.min(MAX_SCALE, Math.max(fitted() / 2, next)));
  };
  const fit = () => {
    zoomTo(fitted());
    // What fits this graph would not suit the next.
    isZoomed.current = false;
  };
  useLayoutEffect(() => {
    const isWhole = graph.nodes.length === graph.instructionCount && !graph.nodes.some(({ name }) => name === selected);
    const top = graph.nodes.reduce((a, b) => (b.y < a.y ? b : a));
    middle.current = isWhole ? top : graph.nodes.find(({ name }) => name === graph.centre);
    if (!isZoomed.current) setScale(Math.max(MIN_FITTED_SCALE, fitted()));
    relayOut((count) => count + 1);
  }, [graph]);
  useLayoutEffect(() => {
    const [view, point] = [frame.current, middle.current];
    if (point) view?.scrollTo(point.x * scale - view.offsetWidth / 2, point.y * scale - view.offsetHeight / 2);
  }, [layouts, scale]);
  useLayoutEffect(() => {
    const node = frame.current?.querySelector<HTMLElement>('[aria-pressed="true"]');
    reveal(frame.current, node);
    if (!node || focus.current !== selected) return;
    node.focus({ preventScroll: true });
    focus.current = undefined;
  }, [layouts, selected]);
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
        <button type="button" onClick={fit}>
          Fit
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => zoomTo(scale / ZOOM_STEP)}>
          −
        </button>
        <button type="button" aria-label="Zoom in" onClick={() => zoomTo(scale * ZOOM_STEP)}>
          +
        </button>
      </div>
    </div>
  );
}

/** The stage that the user chose, until an instruction is selected that it does not have. */
function useStage(stages: readonly Stage[], story: Story | undefined): [number, (stage: number) => void] {
  const chosen = useRef<{ key?: string; seen?: string }>({}).current;
  const [, render] = useReducer((count: number, _: unknown) => count + 1, 0);
  const indexOf = (key?: string) => (stages.findIndex((stage) => stage.key === key) + 1 || stages.length) - 1;
  if (story && story.name !== chosen.seen && (indexOf(chosen.key) < story.first || indexOf(chosen.key) > story.last))
    chosen.key = story.last === stages.length - 1 ? undefined : stages[story.last].key;
  chosen.seen = story?.name;
  const choose = (stage: number) => {
    chosen.key = stages[stage].key;
    render(stage);
  };
  return [stages.findLastIndex(({ changed }, i) => changed && i <= indexOf(chosen.key)), choose];
}

/** The graph round the selection. It stays as it is drawn for as long as it has the selection in it. */
function useGraph(stages: readonly Stage[], stage: number, story: Story | undefined) {
  const drawn = useRef<{ stages: unknown; stage: number; centre?: string; graph: Graph }>(undefined);
  const [redraws, redraw] = useState(0);
  const last = drawn.current;
  const stays =
    last?.stages === stages &&
    last.stage === stage &&
    (!story || last.graph.nodes.some(({ name }) => name === story.name));
  const centre = stays ? last.centre : story?.name;
  const centres = [centre ?? [], story?.origin?.name ?? []].flat();
  const { answer, failure, isStale } = useAnswer(
    (explorer) => explorer.graph(stage, { centres, computation: last?.graph.computation }),
    [stages, stage, centre, redraws],
  );
  if (answer && !isStale) drawn.current = { stages, stage, centre, graph: answer };
  const drawFromSelection = () => {
    drawn.current = undefined;
    redraw(redraws + 1);
  };
  return { graph: answer, failure, drawFromSelection };
}

export function GraphView({
  stages,
  selection: { story, select },
}: {
  stages: readonly Stage[];
  selection: Selection;
}) {
  const [stage, chooseStage] = useStage(stages, story);
  const { graph, failure, drawFromSelection } = useGraph(stages, stage, story);
  /** The instruction through which each computation was opened, since several may call it. */
  const ways = useRef(new Map<string, string>()).current;
  const focus = useRef<string>(undefined);
  const goTo = (name: string) => {
    focus.current = name;
    select(name);
  };
  const node = graph?.nodes.find(({ name }) => name === story?.name);
  const caller = graph?.callers.find((name) => name === ways.get(graph.computation)) ?? graph?.callers[0];
  const isPartial = graph && graph.nodes.length < graph.instructionCount;
  return (
    <div class="column">
      <div class="bar">
        <select aria-label="Stage" value={stage} onChange={(event) => chooseStage(Number(event.currentTarget.value))}>
          {[...stages.entries()]
            .filter(([, { changed }]) => changed)
            .map(([i, { name }]) => (
              <option key={i} value={i}>
                {i === 0 ? name : `after ${name}`}
              </option>
            ))}
        </select>
        {caller && (
          <button type="button" onClick={() => goTo(caller)}>
            ← Leave {graph?.computation}
          </button>
        )}
        {node?.calls.map(({ name, root }, i) => (
          <button
            key={i}
            type="button"
            onClick={() => {
              ways.set(name, node.name);
              goTo(root);
            }}
          >
            Open {name}
          </button>
        ))}
        {node && isPartial && (
          <button type="button" onClick={drawFromSelection}>
            Draw from here
          </button>
        )}
        {isPartial && (
          <span class="note">
            The nearest {graph.nodes.length} of {formatCount(graph.instructionCount)} instructions.
          </span>
        )}
      </div>
      {failure && <FailureMessage failure={failure} />}
      {graph && <Drawing graph={graph} selected={node?.name} focus={focus} select={select} />}
    </div>
  );
}
