import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Compiled, Target } from "../engine/explorer.js";
import type { Job } from "../engine/job.js";
import type { Outcome, Profile } from "../engine/runner.js";
import { running } from "../engine-client.js";
import { saveFile } from "../files.js";
import { formatCount, formatTime } from "../format.js";
import { FailureMessage, reveal, StartAndStop, useSome } from "../parts/controls.js";
import type { Selection } from "../selection.js";

const TARGETS = { cpu: "the CPU", webgpu: "WebGPU" };

/** Keeps the last profile of the job on each target. One that is being taken goes on when the target changes. */
export function useProfiling(job: Job, target: Target) {
  const [underWay, setUnderWay] = useState<Target>();
  const [taken, setTaken] = useState<Partial<Record<Target, { job: Job; outcome: Outcome<Profile> }>>>({});
  const start = async () => {
    running.stop();
    setUnderWay(target);
    const outcome = await running
      .call(async ({ runner }) => runner.profile(job, target))
      .catch((failure) => ({ failure }));
    setTaken((old) => ({ ...old, [target]: { job, outcome } }));
    setUnderWay(undefined);
  };
  const outcome = taken[target]?.job === job ? taken[target].outcome : undefined;
  return { start, underWay, failure: outcome?.failure, profile: outcome?.failure ? undefined : outcome };
}

interface Props {
  readonly profiling: ReturnType<typeof useProfiling>;
  readonly target: Target;
  readonly compiled?: Compiled;
  readonly selection: Selection;
}

function Table({ rows, compiled, selection: { story, select } }: Pick<Profile, "rows"> & Omit<Props, "profiling">) {
  const total = rows.reduce((sum, { ms }) => sum + ms, 0);
  const step = compiled?.fusions[story?.fusion ?? -1]?.name ?? story?.name ?? "";
  const [shown, more] = useSome(
    rows,
    rows.findIndex(({ instructions }) => instructions.includes(step)),
  );
  return (
    <>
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
          {shown.map(({ name, instructions, calls, ms }) => (
            <tr key={name} aria-current={instructions.includes(step)}>
              <td>
                <button type="button" class="link" onClick={() => select(instructions[0])}>
                  <code>{name}</code>
                </button>
              </td>
              <td class="number">{formatCount(calls)}</td>
              <td class="number">{formatTime(ms)}</td>
              <td class="share">
                <progress value={ms} max={total || 1} aria-label="Share of the time" />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

export function ProfileView({
  profiling: { start, underWay, failure, profile },
  isShown,
  ...rest
}: Props & { isShown: boolean }) {
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => reveal(page.current, page.current?.querySelector('[aria-current="true"]')),
    [rest.selection.story, isShown],
  );
  return (
    <div class="page" ref={page}>
      <div class="bar flush">
        <StartAndStop label={`Profile on ${TARGETS[rest.target]}`} isRunning={!!underWay} start={start} />
        {profile && (
          <button type="button" onClick={() => saveFile("trace.json", profile.trace)}>
            Save a Perfetto trace
          </button>
        )}
        <span class={underWay ? "note busy" : "note"}>
          {underWay ? `Profiling on ${TARGETS[underWay]}` : "The time of each thunk in a run, slowest first."}
        </span>
      </div>
      {failure && !underWay && <FailureMessage failure={failure} />}
      {profile && <Table rows={profile.rows} {...rest} />}
    </div>
  );
}
