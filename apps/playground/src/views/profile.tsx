import { useState } from "preact/hooks";
import type { Target } from "../engine/explorer.js";
import type { Job } from "../engine/job.js";
import type { Outcome, Profile } from "../engine/runner.js";
import { running } from "../engine-client.js";
import { saveFile } from "../files.js";
import { formatCount, formatTime } from "../format.js";
import { FailureMessage } from "../parts/controls.js";

const MAX_ROWS = 100;

function Table({ rows }: Pick<Profile, "rows">) {
  const total = rows.reduce((sum, { ms }) => sum + ms, 0);
  return (
    <table>
      <thead>
        <tr>
          <th>Thunk</th>
          <th class="number">Calls</th>
          <th class="number">Time</th>
          <th class="share">Share of {formatTime(total)}</th>
        </tr>
      </thead>
      <tbody>
        {rows.slice(0, MAX_ROWS).map(({ name, calls, ms }, i) => (
          <tr key={i}>
            <td>
              <code>{name}</code>
            </td>
            <td class="number">{formatCount(calls)}</td>
            <td class="number">{formatTime(ms)}</td>
            <td class="share">
              <progress value={ms} max={total || 1} aria-label="Share of the time" />
            </td>
          </tr>
        ))}
      </tbody>
      {rows.length > MAX_ROWS && <caption class="note">and {formatCount(rows.length - MAX_ROWS)} more</caption>}
    </table>
  );
}

export function ProfileView({ job, target }: { job: Job; target: Target }) {
  const [state, setState] = useState<{ job: Job; target: Target; outcome: Outcome<Profile> | "running" }>();
  const outcome = state?.job === job && state.target === target ? state.outcome : undefined;
  const finished = typeof outcome === "object" ? outcome : undefined;
  const profile = async () => {
    running.stop();
    setState({ job, target, outcome: "running" });
    const reply = running.call(async ({ runner }) => runner.profile(job, target));
    setState({ job, target, outcome: await reply.catch((failure) => ({ failure })) });
  };
  return (
    <div class="page">
      <div class="bar flush">
        <button type="button" class="primary" onClick={outcome === "running" ? () => running.stop() : profile}>
          {outcome === "running" ? "Stop" : `Profile on ${target === "cpu" ? "the CPU" : "WebGPU"}`}
        </button>
        {finished && !finished.failure && (
          <button type="button" onClick={() => saveFile("trace.json", finished.trace)}>
            Save a Perfetto trace
          </button>
        )}
        <span class={outcome === "running" ? "note busy" : "note"}>
          The time of each thunk in a run, slowest first.
        </span>
      </div>
      {finished && (finished.failure ? <FailureMessage failure={finished.failure} /> : <Table rows={finished.rows} />)}
    </div>
  );
}
