import { useState } from "preact/hooks";
import type { Block, BufferPlan } from "../engine/buffer-plan.js";
import { counted, formatBytes, formatCount } from "../format.js";

const MAX_BLOCKS = 500;
const TICKS = [0, 0.25, 0.5, 0.75, 1];

const percent = (fraction: number): string => `${100 * fraction}%`;

const describe = ({ name, shape, size, offset, start, end }: Block): string =>
  `${name}: ${shape}, ${formatBytes(size)} at offset ${formatCount(offset)}, from step ${start + 1} to ${end + 1}`;

function Chart({ plan: { blocks, loops, stepCount, memory } }: { plan: BufferPlan }) {
  const [pointed, point] = useState<Block>();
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
          .slice(0, MAX_BLOCKS)
          .sort((a, b) => a.start - b.start)
          .map((block, i) => (
            <button
              key={`${block.start} ${block.offset}`}
              type="button"
              class={`block hue${i % 4}`}
              aria-label={describe(block)}
              style={{
                ...across(block),
                bottom: percent(block.offset / memory.temp),
                height: percent(block.size / memory.temp),
              }}
              onPointerEnter={() => point(block)}
              onFocus={() => point(block)}
            >
              <span>
                {block.name} <small>{block.shape}</small>
              </span>
            </button>
          ))}
      </div>
      <p class="note caption">
        {pointed && blocks.includes(pointed)
          ? describe(pointed)
          : `The arena's bytes against the ${counted(stepCount, "step")} of a run. Each box is a temporary.`}
        {blocks.length > MAX_BLOCKS && ` The largest ${MAX_BLOCKS} of ${formatCount(blocks.length)} are drawn.`}
      </p>
    </>
  );
}

export function BuffersView({ plan }: { plan: BufferPlan }) {
  const { parameter, output, constant, prepared, temp } = plan.memory;
  const figures = {
    Inputs: parameter,
    Outputs: output,
    Constants: constant + prepared,
    Arena: temp,
    "Temporaries in all": plan.blocks.reduce((sum, { size }) => sum + size, 0),
  };
  return (
    <div class="column padded">
      <dl class="figures">
        {Object.entries(figures).map(([name, bytes]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{formatBytes(bytes)}</dd>
          </div>
        ))}
      </dl>
      {temp > 0 ? <Chart plan={plan} /> : <p class="empty">This program needs no temporaries.</p>}
    </div>
  );
}
