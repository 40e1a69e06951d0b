/** Keeps each tab's work in the browser. What is stored must open in every later version of the page. */
import { createStore, delMany, get, getMany, setMany, update } from "idb-keyval";
import type { Job, Program } from "./engine/job.js";
import type { Workspace } from "./workspace.js";

const store = createStore("hloom-playground", "v1");
/** The key of the ids of the tabs, the latest to change first. Each has its parts under `[id, part]`. */
const TABS = "tabs";
const PARTS = ["program", "inputFiles", "earlier"] as const;
const MAX_TABS = 8;
const TAB_ID = "hloom-playground-tab";

let tab = `${Date.now()}-${Math.random()}`;
let written: readonly unknown[] = [];

const keysOf = (id: string) => PARTS.map((part) => [id, part]);

/** The id is in the session only between two loads, or a duplicate of the tab would share it. */
function takeTabId(): void {
  tab = sessionStorage.getItem(TAB_ID) ?? tab;
  sessionStorage.removeItem(TAB_ID);
  addEventListener("pagehide", () => sessionStorage.setItem(TAB_ID, tab));
  addEventListener("pageshow", () => sessionStorage.removeItem(TAB_ID));
}

/** This tab's work, or for a new tab the latest of any. */
export async function restore(): Promise<Workspace | undefined> {
  takeTabId();
  const tabs = (await get<string[]>(TABS, store)) ?? [];
  for (const id of [tab, ...tabs]) {
    const [program, inputFiles = [], earlier = []] = await getMany(keysOf(id), store);
    if (program) return { job: { ...(program as Program), inputFiles } as Job, earlier, key: 0 };
  }
  return undefined;
}

/** Writes the parts that have changed, so that a keystroke does not copy the inputs. */
export async function keep(workspace: Workspace): Promise<void> {
  const { inputFiles, ...program } = workspace.job;
  const [before, parts] = [written, [program, inputFiles, workspace.earlier]];
  written = parts;
  try {
    const entries = keysOf(tab).map((key, i): [string[], unknown] => [key, parts[i]]);
    await setMany(
      entries.filter(([, part], i) => part !== before[i]),
      store,
    );
    let others: string[] = [];
    let wasDropped = false;
    const moveToFront = (tabs: string[] = []) => {
      others = tabs.filter((id) => id !== tab);
      wasDropped = others.length === tabs.length && before.length > 0;
      return [tab, ...others].slice(0, MAX_TABS);
    };
    await update(TABS, moveToFront, store);
    await delMany(others.slice(MAX_TABS - 1).flatMap(keysOf), store);
    // Newer tabs had pushed this one out, with the parts that were not written again.
    if (wasDropped)
      await setMany(
        keysOf(tab).map((key, i) => [key, written[i]]),
        store,
      );
  } catch (error) {
    written = [];
    throw error;
  }
}
