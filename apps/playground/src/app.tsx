import type { EditorView } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Exploration, Target } from "./engine/explorer.js";
import type { Failure } from "./engine/failure.js";
import type { Job, Program } from "./engine/job.js";
import { compiling, running } from "./engine-client.js";
import { EXAMPLES, exampleOf } from "./examples.js";
import { droppedFiles, type Files, pickedFiles, readFiles, saveProgram } from "./files.js";
import { counted } from "./format.js";
import { fragmentFor, isLink, readFragment } from "./link.js";
import { Choice, FailureMessage, FileButton } from "./parts/controls.js";
import { useSelection } from "./selection.js";
import { keep } from "./storage.js";
import { ResultsView } from "./views/results.js";
import { SourceView } from "./views/source.js";
import { type Workspace, withChange, withInputFiles, withProgram, withStored, withUndo } from "./workspace.js";

/** Long enough not to compile between two keystrokes. */
const PAUSE_MS = 250;

/** Compiles again whenever the job changes. Until that is done, the last exploration stays. */
function useExploration({ job, key }: Workspace, target: Target) {
  const [last, setLast] = useState<{ job: Job; target: Target; key: number; exploration: Exploration }>();
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    const explore = async () => {
      compiling.stop();
      const exploration = await compiling
        .call(({ explorer }) => explorer.explore(job, target))
        .catch((failure) => ({ stages: [], failure }));
      if (isCurrent) setLast({ job, target, key, exploration });
    };
    const timer = setTimeout(explore, last?.key === key && last.job.source !== job.source ? PAUSE_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [job, target, attempt]);
  return {
    exploration: last?.key === key ? last.exploration : undefined,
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
  useLayoutEffect(() => {
    const listeners = new AbortController();
    for (const type of ["dragover", "dragleave", "drop", "paste"] as const) {
      const handle = (event: DragEvent | ClipboardEvent) => {
        const data = "dataTransfer" in event ? event.dataTransfer : event.clipboardData;
        if (!data?.types.includes("Files")) return;
        // An office program copies a picture of the text along with it.
        if (type === "paste" && data.types.includes("text/plain") && data.files[0]?.type.startsWith("image/")) return;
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

/** Takes the program out of the address, so that a reload brings back the edits and not the link. */
function useLinks(take: (program: Promise<Program>) => void): void {
  useLayoutEffect(() => {
    const follow = () => {
      if (!isLink(location.hash)) return;
      take(readFragment(location.hash));
      history.replaceState(null, "", location.pathname + location.search);
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
}

const refusal = (error: unknown): Failure => {
  const { code, message = String(error) } = error as Partial<Failure>;
  return { code: typeof code === "string" ? code : "UNAVAILABLE", message };
};

const NOT_STORED_YET: Failure = {
  code: "UNAVAILABLE",
  message: "The browser's storage has not answered. Until it does, earlier work is not shown and new work is not kept.",
};

/** `late` is the stored work, if the page had to start before that came. */
export function App({ start, late }: { start: Workspace; late?: Promise<Workspace | undefined> }) {
  const [workspace, update] = useState(start);
  const [isWaiting, setWaiting] = useState(!!late);
  const { job, key, earlier } = workspace;
  const [target, setTarget] = useState<Target>("cpu");
  const [problem, setProblem] = useState<Failure>();
  const [link, setLink] = useState<{ job: Job; href: string; isCopied: boolean }>();
  const editor = useRef<EditorView>(null);
  const { exploration, isBusy, retry } = useExploration(workspace, target);
  const selection = useSelection(exploration, key);
  useLayoutEffect(() => running.stop(), [job]);
  useEffect(() => {
    void late?.then((stored) => {
      if (stored) update((old) => withStored(old, stored));
      setWaiting(false);
    });
  }, []);
  useLayoutEffect(() => {
    // To write before the store has answered would overwrite what it has.
    if (workspace === start || isWaiting) return;
    const message = "This browser does not keep your work across a reload. Download it before you leave.";
    keep(workspace).catch(() => setProblem({ code: "UNAVAILABLE", message }));
  }, [workspace, isWaiting]);

  const attempt = (work: () => Promise<unknown>) => {
    setProblem(undefined);
    work().catch((error) => setProblem(refusal(error)));
  };
  const open = (program: Program) => update((old) => withProgram(old, program));
  const change = (part: Partial<Job>) => update((old) => withChange(old, part));
  const take = (files: Files | Promise<Files>) =>
    attempt(async () => {
      const { program, inputFiles } = await readFiles(await files);
      if (program) update((old) => withProgram(old, program, inputFiles));
      else if (inputFiles) update((old) => withInputFiles(old, inputFiles));
    });
  const pick = (list: FileList | null) => take(pickedFiles(list));
  const share = async () => {
    const { href } = new URL(await fragmentFor(job), location.href);
    const copying = navigator.clipboard?.writeText(href).then(() => true);
    setLink({ job, href, isCopied: (await copying?.catch(() => false)) ?? false });
  };
  const isOver = useDroppedFiles(take);
  useLinks((program) => attempt(async () => open(await program)));
  const { stages = [], compiled, failure, ports } = exploration ?? {};

  return (
    <div class={isOver ? "app dropping" : "app"}>
      <header class="bar">
        <h1>
          hloom <span>playground</span>
        </h1>
        <select
          aria-label="Example"
          value={exampleOf(job)?.name ?? ""}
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
        <FileButton label="Open folder" folder onPick={pick} />
        <FileButton label="Inputs" accept=".npz,.npy,.safetensors" onPick={pick} />
        <button type="button" onClick={() => attempt(() => saveProgram(job))}>
          Download
        </button>
        <button type="button" onClick={() => attempt(share)}>
          Copy link
        </button>
        <div class="target">
          <span class="note">Compile for</span>
          <Choice label="Compile for" options={{ cpu: "CPU", webgpu: "WebGPU" }} value={target} onChange={setTarget} />
        </div>
      </header>
      <main>
        <section class="pane source" aria-label="Source">
          <div class="bar title">
            <h2>{job.name}</h2>
            <output class={isBusy ? "note busy" : "note"} aria-busy={isBusy}>
              {isBusy && "Compiling"}
              {!isBusy &&
                compiled &&
                `${counted(stages[0].instructionCount, "instruction")} → ${counted(compiled.kernels.length, "kernel")}`}
            </output>
            {earlier.length > 0 && (
              <button type="button" title={`Go back to ${earlier.at(-1)?.name}`} onClick={() => update(withUndo)}>
                Undo open
              </button>
            )}
            {isBusy && (
              <button type="button" aria-label="Stop compiling" onClick={() => compiling.stop()}>
                Stop
              </button>
            )}
            {!isBusy && failure?.code === "CANCELLED" && (
              <button type="button" onClick={retry}>
                Compile
              </button>
            )}
          </div>
          <div class="bar files">
            {job.inputFiles.map((file) => (
              <button
                key={file.name}
                type="button"
                aria-label={`Remove ${file.name}`}
                onClick={() => change({ inputFiles: job.inputFiles.filter((other) => other !== file) })}
              >
                {file.name} ✕
              </button>
            ))}
            {job.inputFiles.length > 0 && ports?.mismatch && <span class="badge bad">These do not fit. See Run.</span>}
          </div>
          {link?.job === job && (
            <div class="bar">
              <label class="field">
                {link.isCopied ? "Copied, without the inputs" : "Copy this link"}
                <input readOnly value={link.href} onFocus={(event) => event.currentTarget.select()} />
              </label>
            </div>
          )}
          {isWaiting && <FailureMessage failure={NOT_STORED_YET} />}
          {problem && (
            <FailureMessage failure={problem}>
              <button type="button" onClick={() => setProblem(undefined)}>
                Dismiss
              </button>
            </FailureMessage>
          )}
          <SourceView
            key={key}
            job={job}
            exploration={exploration}
            selection={selection}
            editor={editor}
            open={open}
            change={change}
          />
        </section>
        <ResultsView
          job={job}
          target={target}
          exploration={exploration}
          isBusy={isBusy}
          programKey={key}
          selection={selection}
          editor={editor}
        />
      </main>
    </div>
  );
}
