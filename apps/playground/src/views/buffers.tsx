import { useState } from "preact/hooks";
import type { Block, BufferPlan } from "../engine/buffer-plan.js";
import type { Compiled } from "../engine/explorer.js";
import { counted, formatBytes, formatCount } from "../format.js";
import { List } from "../parts/controls.js";
import type { Selection } from "../selection.js";

const MAX_BLOCKS = 500;
const TICKS = [0, 0.25, 0.5, 0.75, 1];

const percent = (fraction: number): string => `${100 * fraction}%`;

const describe = ({ name, shape, size, offset, start, end }: Block): string =>
  `${name}: ${shape}, ${formatBytes(size)} at offset ${formatCount(offset)}, from step ${start + 1} to ${end + 1}`;

interface ChartProps {
  readonly plan: BufferPlan;
  readonly selected?: Block;
  choose(block: Block): void;
}

function Chart({ plan: { blocks, loops, stepCount, memory }, selected, choose }: ChartProps) {
  const [pointed, point] = useState<Block>();
  const described = pointed && blocks.includes(pointed) ? pointed : selected;
  const across = ({ start, end }: Pick<Block, "start" | "end">) => ({
    left: percent(start / stepCount),
    width: percent((end - start + 1) / stepCount),
  });
  const stride = Math.ceil(stepCount / 10);
  const steps = Array.from({ length: Math.ceil(stepCount / stride) }, (_, i) => i * stride);
  return (
    <>
      <div class="chart">
        {TICKS.map((tick) => (
          <span key={tick} class="bytes" style={{ bottom: percent(tick) }}>
            <small>{formatBytes(Math.round(tick * memory.temp))}</small>
          </span>
        ))}
        {steps.map((step) => (
          <small key={step} class="step" style={{ left: percent((step + 0.5) / stepCount) }}>
            {step + 1}
          </small>
        ))}
        {loops.slice(0, MAX_BLOCKS).map((loop) => (
          <small key={loop.start} class="loop" style={across(loop)}>
            loop
          </small>
        ))}
        {blocks
          .filter((block, i) => i < MAX_BLOCKS || block === selected)
          .sort((a, b) => a.start - b.start)
          .map((block, i) => (
            <button
              key={`${block.start} ${block.offset}`}
              type="button"
              class={`block hue${i % 4}`}
              aria-label={describe(block)}
              aria-pressed={block === selected}
              tabIndex={-1}
              style={{
                ...across(block),
                bottom: percent(block.offset / memory.temp),
                height: percent(block.size / memory.temp),
              }}
              onPointerEnter={() => point(block)}
              onPointerLeave={() => point(undefined)}
              onClick={() => choose(block)}
            >
              <span>
                {block.name} <small>{block.shape}</small>
              </span>
            </button>
          ))}
      </div>
      <p class="note caption">
        {described
          ? describe(described)
          : `The arena's bytes against the ${counted(stepCount, "step")} of a run. Each box is a temporary.`}
        {blocks.length > MAX_BLOCKS && ` The largest ${MAX_BLOCKS} of ${formatCount(blocks.length)} are drawn.`}
      </p>
    </>
  );
}

export function BuffersView({ compiled, selection: { story, select } }: { compiled: Compiled; selection: Selection }) {
  const { buffers: plan, fusions } = compiled;
  const step = fusions[story?.fusion ?? -1]?.name ?? story?.name ?? "";
  // A step may write several.
  const [chosen, setChosen] = useState<Block>();
  const written = plan.blocks.filter(({ writers }) => writers.includes(step));
  const selected = written.find((block) => block === chosen) ?? written.at(0);
  const choose = (block: Block) => {
    setChosen(block);
    select(block.name);
  };
  const items = plan.blocks.map(({ name, shape, size }) => ({ title: name, detail: `${formatBytes(size)}, ${shape}` }));
  const { parameter, output, constant, prepared, temp } = plan.memory;
  const figures = {
    Inputs: parameter,
    Outputs: output,
    Constants: constant + prepared,
    Arena: temp,
    "Temporaries in all": plan.blocks.reduce((sum, { size }) => sum + size, 0),
  };
  return (
    <div class="split">
      {temp > 0 && (
        <List
          label="Temporary, the largest first"
          items={items}
          selected={selected ? plan.blocks.indexOf(selected) : -1}
          onSelect={(i) => choose(plan.blocks[i])}
        />
      )}
      <div class="column padded">
        <dl class="figures">
          {Object.entries(figures).map(([name, bytes]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{formatBytes(bytes)}</dd>
            </div>
          ))}
        </dl>
        {temp > 0 ? (
          <Chart plan={plan} selected={selected} choose={choose} />
        ) : (
          <p class="empty">This program needs no temporaries.</p>
        )}
      </div>
    </div>
  );
}
