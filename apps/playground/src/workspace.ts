import type { ArrayFile } from "@hloom/function/input-files";
import type { Job, Program } from "./engine/job.js";
import { EXAMPLES, exampleOf } from "./examples.js";

/** The user's work. */
export interface Workspace {
  readonly job: Job;
  /** What it replaced, the latest last. */
  readonly earlier: readonly Job[];
  /** Changes when another program takes this one's place, and not when it is edited. */
  readonly key: number;
}

const MAX_EARLIER = 10;

export const FIRST_WORKSPACE: Workspace = { job: { ...EXAMPLES[0], inputFiles: [] }, earlier: [], key: 0 };

export const withChange = (old: Workspace, part: Partial<Job>): Workspace => ({ ...old, job: { ...old.job, ...part } });

/** The inputs stay, unless others come with the program. */
export function withProgram(
  { job, earlier, key }: Workspace,
  program: Program,
  inputFiles = job.inputFiles,
): Workspace {
  const losesNothing = exampleOf(job) && (inputFiles === job.inputFiles || job.inputFiles.length === 0);
  const kept = losesNothing ? earlier : [...earlier, job].slice(-MAX_EARLIER);
  return { job: { ...program, inputFiles }, earlier: kept, key: key + 1 };
}

/** What is put away goes to the far end, so that undoing loses nothing either, and comes round to it again. */
export function withUndo({ job, earlier, key }: Workspace): Workspace {
  const all = [job, ...earlier];
  return { job: all[all.length - 1], earlier: all.slice(0, -1), key: key + 1 };
}

/** Stored work that comes after the page has started. If the user has begun meanwhile, it is one undo away. */
export function withStored(old: Workspace, stored: Workspace): Workspace {
  if (old === FIRST_WORKSPACE) return { ...stored, key: old.key + 1 };
  return { ...old, earlier: [...stored.earlier, ...old.earlier, stored.job].slice(-MAX_EARLIER) };
}

/**
 * Files add up, so that each input can have a `.npy` of its own. An archive replaces the earlier ones of its kind.
 * A file takes the place of the one that it replaces, since their order may decide which input gets which.
 */
export function withInputFiles(old: Workspace, added: readonly ArrayFile[]): Workspace {
  const slotOf = ({ name }: ArrayFile) => /\.(npz|safetensors)$/i.exec(name)?.[0].toLowerCase() ?? name;
  const inSlot = (files: readonly ArrayFile[], slot: string) => files.filter((file) => slotOf(file) === slot);
  const slots = new Set([...old.job.inputFiles, ...added].map(slotOf));
  const inputFiles = [...slots].flatMap((slot) =>
    inSlot(added.some((file) => slotOf(file) === slot) ? added : old.job.inputFiles, slot),
  );
  return withChange(old, { inputFiles });
}
