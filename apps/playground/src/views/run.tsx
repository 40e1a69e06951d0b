import { useEffect, useRef, useState } from "preact/hooks";
import type { Failure } from "../engine/failure.js";
import type { Job } from "../engine/job.js";
import type { Preview } from "../engine/preview.js";
import type { Backend, Outcome, Run } from "../engine/runner.js";
import { running } from "../engine-client.js";
import { saveFile } from "../files.js";
import { counted, formatCount, formatTime } from "../format.js";
import { Choice, FailureMessage } from "../parts/controls.js";

/** The interpreter goes last, since it may take long enough to be stopped. */
const BACKENDS: Record<Backend, string> = { cpu: "CPU", webgpu: "WebGPU", interpreter: "Interpreter" };
const MAX_OUTPUTS = 50;

type Outcomes = Partial<Record<Backend, Outcome<Run> | "running">>;

function Picture({ width, height, levels }: NonNullable<Preview["picture"]>) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const image = new ImageData(width, height);
    for (const [i, level] of levels.entries()) image.data.set([30 + level, 25 + 0.8 * level, 110, 255], 4 * i);
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [levels]);
  return <canvas ref={canvas} width={width} height={height} role="img" aria-label="The values as a heat map" />;
}

function Cells({ outcome }: { outcome: Outcomes[Backend] }) {
  if (typeof outcome !== "object") return <td colSpan={3}>{outcome && <span class="busy">Running</span>}</td>;
  if (outcome.failure)
    return (
      <td colSpan={3}>
        <FailureMessage failure={outcome.failure} />
      </td>
    );
  const { compileMs, runMs, comparison } = outcome;
  return (
    <>
      <td class="number">{formatTime(compileMs)}</td>
      <td class="number">{formatTime(runMs)}</td>
      <td class="verdict">
        {!comparison && <span class="badge quiet">reference</span>}
        {comparison?.disagreements === 0 && <span class="badge hue1">agrees</span>}
        {!!comparison?.disagreements && (
          <span class="badge bad">differs in {counted(comparison.disagreements, "value")}</span>
        )}
        {comparison && (
          <small>
            {" "}
            {comparison.largestDifference ? `Δ ≤ ${comparison.largestDifference.toExponential(1)}` : "exactly"}
          </small>
        )}
      </td>
    </>
  );
}

function Outputs({ runs }: { runs: ReadonlyMap<Backend, Run> }) {
  const [chosen, choose] = useState<Backend>("cpu");
  const [backend, { outputs, npz }] = [...runs].find(([name]) => name === chosen) ?? [...runs][0];
  const options = Object.fromEntries(Array.from(runs.keys(), (name) => [name, BACKENDS[name]]));
  return (
    <section>
      <div class="bar flush">
        <h2>Outputs</h2>
        <Choice label="Outputs of" options={options} value={backend} onChange={choose} />
        <button type="button" onClick={() => saveFile("outputs.npz", npz)}>
          Save as .npz
        </button>
      </div>
      {outputs.slice(0, MAX_OUTPUTS).map(({ name, type, values, picture }, i) => (
        <article key={i} class="output">
          <div>
            <h3>
              {name} <small>{type}</small>
            </h3>
            <code>{values}</code>
          </div>
          {picture && <Picture {...picture} />}
        </article>
      ))}
      {outputs.length > MAX_OUTPUTS && <p class="note">and {formatCount(outputs.length - MAX_OUTPUTS)} more</p>}
    </section>
  );
}

export function RunView({ job }: { job: Job }) {
  const [enabled, setEnabled] = useState({ cpu: true, webgpu: "gpu" in navigator, interpreter: true });
  const [state, setState] = useState<{ job?: Job; outcomes: Outcomes }>({ outcomes: {} });
  const outcomes = state.job === job ? state.outcomes : {};
  const backends = Object.keys(BACKENDS) as Backend[];
  const isRunning = Object.values(outcomes).includes("running");

  const run = async () => {
    let all: Outcomes = {};
    const record = (backend: Backend, outcome: Outcomes[Backend]) => {
      all = { ...all, [backend]: outcome };
      setState({ job, outcomes: all });
    };
    running.stop();
    for (const [i, backend] of backends.filter((name) => enabled[name]).entries()) {
      record(backend, "running");
      try {
        record(backend, await running.call(async ({ runner }) => runner.run(job, backend, i === 0)));
      } catch (failure) {
        return record(backend, { failure: failure as Failure });
      }
    }
  };
  const runs = new Map<Backend, Run>();
  for (const backend of backends) {
    const outcome = outcomes[backend];
    if (typeof outcome === "object" && !outcome.failure) runs.set(backend, outcome);
  }
  return (
    <div class="page">
      <div class="bar flush">
        <button type="button" class="primary" onClick={isRunning ? () => running.stop() : run}>
          {isRunning ? "Stop" : "Run"}
        </button>
        <span class="note">
          {job.arrays ? "On the arrays of your file." : "On generated inputs. Drop an .npz to use your own."}
          {!crossOriginIsolated && " The CPU has one thread, since this host sends no COOP and COEP headers."}
        </span>
      </div>
      <table>
        <thead>
          <tr>
            <th>Backend</th>
            <th class="number">Compile</th>
            <th class="number">Run</th>
            <th class="verdict">Result</th>
          </tr>
        </thead>
        <tbody>
          {backends.map((backend) => (
            <tr key={backend}>
              <th scope="row">
                <label>
                  <input
                    type="checkbox"
                    checked={enabled[backend]}
                    onChange={() => setEnabled({ ...enabled, [backend]: !enabled[backend] })}
                  />
                  {BACKENDS[backend]}
                </label>
              </th>
              <Cells outcome={outcomes[backend]} />
            </tr>
          ))}
        </tbody>
      </table>
      {runs.size > 0 && <Outputs runs={runs} />}
    </div>
  );
}
