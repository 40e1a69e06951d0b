import type { Remote } from "comlink";
import { useEffect, useState } from "preact/hooks";
import type { Failure } from "../engine/failure.js";
import type { Job, Ports } from "../engine/job.js";
import type { Backend, Outcome, Run } from "../engine/runner.js";
import type { Engine } from "../engine/worker.js";
import { running } from "../engine-client.js";
import { BACKENDS, counted, formatTime, formatType } from "../format.js";
import { FailureMessage, StartAndStop, useSome } from "../parts/controls.js";
import { Outputs } from "./outputs.js";

/** More inputs than this start out folded away. */
const MAX_UNFOLDED = 8;

type Outcomes = Partial<Record<Backend, Outcome<Run> | "running">>;

/** A browser may have WebGPU, and no adapter for it. */
const findAdapter = async (): Promise<boolean> => !!(await navigator.gpu?.requestAdapter().catch(() => null));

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

function Inputs({ ports: { inputs, notes, mismatch } }: { ports: Ports }) {
  const [shown, more] = useSome(inputs);
  return (
    <>
      {mismatch && <FailureMessage failure={mismatch} />}
      {notes.map((note) => (
        <pre key={note} class="note remark">
          {note}
        </pre>
      ))}
      {inputs.length > 0 && !mismatch && (
        <details class="inputs" open={inputs.length <= MAX_UNFOLDED}>
          <summary>{counted(inputs.length, "input")}</summary>
          <table>
            <tbody>
              {shown.map(({ name, dtype, fixed, from }, i) => (
                <tr key={i}>
                  <th scope="row">
                    {name} <small>{formatType(dtype, fixed)}</small>
                  </th>
                  <td>{from ?? "generated"}</td>
                </tr>
              ))}
            </tbody>
          </table>
          {more}
        </details>
      )}
    </>
  );
}

export function RunView({ job, ports, isShown }: { job: Job; ports?: Ports; isShown: boolean }) {
  const [wanted, setWanted] = useState({ cpu: true, webgpu: true, interpreter: true });
  const [hasAdapter, setHasAdapter] = useState<boolean>();
  useEffect(() => {
    if (isShown) void findAdapter().then(setHasAdapter);
  }, [isShown]);
  const lacks = (backend: Backend) => backend === "webgpu" && hasAdapter === false;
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
    // The reason is on the page already.
    if (ports?.mismatch) return;
    running.stop();
    for (const backend of backends.filter((name) => wanted[name] && !lacks(name))) {
      const isFirst = !Object.values(all).some(Boolean);
      record(backend, "running");
      const runIfAble = async ({ runner }: Remote<Engine>) =>
        backend === "webgpu" && !(await findAdapter()) ? undefined : runner.run(job, backend, isFirst);
      try {
        record(backend, await running.call(runIfAble));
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
        <StartAndStop label="Run" isRunning={isRunning} start={run} />
        <span class="note">
          {job.inputFiles.length > 0
            ? "On your arrays."
            : "On generated inputs. Drop .npz or .npy files to use your own."}
          {!crossOriginIsolated && " The CPU has one thread, since this host sends no COOP and COEP headers."}
        </span>
      </div>
      {ports && <Inputs ports={ports} />}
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
                    checked={wanted[backend] && !lacks(backend)}
                    disabled={lacks(backend)}
                    onChange={() => setWanted({ ...wanted, [backend]: !wanted[backend] })}
                  />
                  {BACKENDS[backend]}
                </label>
              </th>
              {lacks(backend) ? (
                <td colSpan={3} class="note">
                  This browser has no WebGPU adapter.
                </td>
              ) : (
                <Cells outcome={outcomes[backend]} />
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {runs.size > 0 && <Outputs runs={runs} isGenerated={job.inputFiles.length === 0} />}
    </div>
  );
}
