import { useEffect, useRef, useState } from "preact/hooks";
import type { Exploration } from "./engine/explorer.js";
import type { Story } from "./engine/story.js";
import { useAnswer } from "./engine-client.js";

/** The one instruction that every view follows. */
export interface Selection {
  readonly story?: Story;
  select(name: string | undefined): void;
}

/**
 * A name that a pass gave means nothing in another compilation. So after an edit, or for another target, the selection
 * goes to the instruction of the program that it came from, or to that one's fusion.
 */
export function useSelection(
  exploration: Exploration | undefined,
  programKey: number,
): Selection & { readonly isSettled: boolean } {
  const [chosen, choose] = useState<{ name?: string; exploration?: Exploration; programKey?: number }>({});
  const last = useRef<Story>(undefined);
  const isCarried = chosen.exploration !== exploration;
  const carried = chosen.programKey === programKey ? last.current?.origin?.name : undefined;
  const name = isCarried ? carried : chosen.name;
  const ofItsFusion = isCarried && last.current?.opcode === "fusion";
  const { answer, isStale } = useAnswer(
    async (explorer) => (name === undefined ? undefined : explorer.story(name, ofItsFusion)),
    [exploration, chosen],
  );
  const story = isStale ? undefined : answer;
  if (story && !isCarried) last.current = story;
  const select = (next: string | undefined) => {
    last.current = undefined;
    choose({ name: next, exploration, programKey });
  };
  return { story, select, isSettled: !isStale || name === undefined };
}

/** The item of a list to show: the one that the selection leads to, or else the last one shown of this very list. */
export function useShown(list: unknown, followed: number | undefined): [number, (index: number) => void] {
  const [own, setOwn] = useState<{ list?: unknown; index: number }>({ index: 0 });
  const show = (index: number) => setOwn({ list, index });
  useEffect(() => {
    if (followed !== undefined) show(followed);
  }, [list, followed]);
  return [followed ?? (own.list === list ? own.index : 0), show];
}
