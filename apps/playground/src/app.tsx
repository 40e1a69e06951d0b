import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Exploration, Target } from "./engine/explorer.js";
import type { Job } from "./engine/job.js";
import { compiling, running } from "./engine-client.js";
import { EXAMPLES } from "./examples.js";
import { droppedFiles, type Files, type ProgramFile, pickedFiles, readFiles } from "./files.js";
import { counted } from "./format.js";
import { Choice, FailureMessage, FileButton } from "./parts/controls.js";
import { ResultsView } from "./views/results.js";
import { SourceView } from "./views/source.js";

/** Long enough not to compile between two keystrokes. */
const PAUSE_MS = 250;

/** Compiles again whenever the job changes. Until that is done, the last exploration stays. */
function useExploration(job: Job, target: Target, fileKey: number) {
  const [last, setLast] = useState<{ job: Job; target: Target; fileKey: number; exploration: Exploration }>();
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    const explore = async () => {
      compiling.stop();
      const exploration = await compiling
        .call(({ explorer }) => explorer.explore(job, target))
        .catch((failure) => ({ stages: [], failure }));
      if (isCurrent) setLast({ job, target, fileKey, exploration });
    };
    const timer = setTimeout(explore, last?.fileKey === fileKey && last.job.source !== job.source ? PAUSE_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [job, target, attempt]);
  return {
    exploration: last?.fileKey === fileKey ? last.exploration : undefined,
    isBusy: last?.job !== job || last.target !== target,
    retry: () => {
      setLast(undefined);
      setAttempt(attempt + 1);
    },
  };
}

/** Takes files that are dropped or pasted anywhere, before the editor can insert them as text. */
function useDroppedFiles(take: (files: Promise<Files>) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listeners = new AbortController();
    for (const type of ["dragover", "dragleave", "drop", "paste"] as const) {
      const handle = (event: DragEvent | ClipboardEvent) => {
        const data = "dataTransfer" in event ? event.dataTransfer : event.clipboardData;
        if (!data?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        setOver(type === "dragover");
        if (type === "drop" || type === "paste") take(droppedFiles(data));
      };
      addEventListener(type, handle, { capture: true, signal: listeners.signal });
    }
    return () => listeners.abort();
  }, []);
  return isOver;
}

interface Workspace {
  readonly file: ProgramFile;
  readonly fileKey: number;
  readonly job: Job;
  readonly arraysName?: string;
}

const workspaceFor = (file: ProgramFile, fileKey: number): Workspace => ({
  file,
  fileKey,
  job: { source: file.source, shapes: new Map() },
});

export function App() {
  const [{ file, fileKey, job, arraysName }, update] = useState(workspaceFor(EXAMPLES[0], 0));
  const [target, setTarget] = useState<Target>("cpu");
  const [unread, setUnread] = useState("");
  const { exploration, isBusy, retry } = useExploration(job, target, fileKey);
  useLayoutEffect(() => running.stop(), [job]);

  const open = (next: ProgramFile) => update((old) => workspaceFor(next, old.fileKey + 1));
  const change = (part: Partial<Job>) => update((old) => ({ ...old, job: { ...old.job, ...part } }));
  const take = async (files: Files | Promise<Files>) => {
    try {
      const { program, arrays } = await readFiles(await files);
      if (program) open(program);
      if (arrays) update((old) => ({ ...old, job: { ...old.job, arrays: arrays.bytes }, arraysName: arrays.name }));
      setUnread("");
    } catch (error) {
      setUnread(`The file could not be read: ${error}`);
    }
  };
  const pick = (list: FileList | null) => take(pickedFiles(list));
  const isOver = useDroppedFiles(take);
  const example = job.source === file.source ? EXAMPLES.find((one) => one === file) : undefined;
  const { stages = [], compiled, failure } = exploration ?? {};

  return (
    <div class={isOver ? "app dropping" : "app"}>
      <header class="bar">
        <h1>
          hloom <span>playground</span>
        </h1>
        <select
          aria-label="Example"
          value={example?.name ?? ""}
          onChange={(event) => open(EXAMPLES[event.currentTarget.selectedIndex - 1])}
        >
          <option value="" disabled>
            Examples
          </option>
          {EXAMPLES.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
        <FileButton label="Open file" onPick={pick} />
        <FileButton label="SavedModel" folder onPick={pick} />
        <FileButton label="Inputs" accept=".npz,.npy,.safetensors" onPick={pick} />
        <div class="target">
          <span class="note">Compile for</span>
          <Choice label="Compile for" options={{ cpu: "CPU", webgpu: "WebGPU" }} value={target} onChange={setTarget} />
        </div>
      </header>
      <main>
        <section class="pane source" aria-label="Source">
          <div class="bar title">
            <h2>{file.name}</h2>
            {job.arrays && (
              <button type="button" title="Use generated inputs" onClick={() => change({ arrays: undefined })}>
                {arraysName} ✕
              </button>
            )}
            <output class={isBusy ? "note busy" : "note"} aria-busy={isBusy}>
              {isBusy && "Compiling"}
              {!isBusy &&
                compiled &&
                `${counted(stages[0].instructionCount, "instruction")} → ${counted(compiled.kernels.length, "kernel")}`}
            </output>
            {isBusy && (
              <button type="button" onClick={() => compiling.stop()}>
                Stop
              </button>
            )}
            {!isBusy && failure?.code === "CANCELLED" && (
              <button type="button" onClick={retry}>
                Compile
              </button>
            )}
          </div>
          {unread && <FailureMessage failure={{ code: "UNAVAILABLE", message: unread }} />}
          <SourceView key={fileKey} file={file} job={job} exploration={exploration} open={open} change={change} />
        </section>
        <ResultsView job={job} target={target} exploration={exploration} isBusy={isBusy} fileKey={fileKey} />
      </main>
    </div>
  );
}
