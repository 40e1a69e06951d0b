import { useRef, useState } from "preact/hooks";
import type { Stage } from "../engine/explorer.js";
import { compiling, useAnswer } from "../engine-client.js";
import { formatCount } from "../format.js";

interface Props {
  readonly stages: readonly Stage[];
  readonly selected?: string;
  select(name: string): void;
}

/** Looks in every computation of every stage. The field is the user's alone: nothing that the engine answers writes to it. */
export function Find({ stages, selected, select }: Props) {
  const [query, setQuery] = useState("");
  /** The match that was last gone to, which the selection may not have reached yet. */
  const cursor = useRef<string>(undefined);
  const field = useRef<HTMLInputElement>(null);
  const { answer: matches = [], isStale } = useAnswer((explorer) => explorer.find(query), [stages, query]);
  const step = async (by: 1 | -1) => {
    const text = field.current?.value ?? "";
    const names = await compiling.call(({ explorer }) => explorer.find(text)).catch((): string[] => []);
    if (field.current?.value !== text) return;
    const at = names.indexOf(cursor.current ?? "");
    cursor.current = names.at(at < 0 ? Math.min(by, 0) : (at + by) % names.length);
    if (cursor.current) select(cursor.current);
  };
  const position = matches.indexOf(selected ?? "") + 1;
  return (
    <div class="bar find">
      <input
        ref={field}
        type="search"
        aria-label="Find an instruction"
        placeholder="Find a %name or an opcode"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => {
          cursor.current = undefined;
          setQuery(event.currentTarget.value);
        }}
        onKeyDown={({ key, shiftKey }) => key === "Enter" && step(shiftKey ? -1 : 1)}
      />
      <span class="note" role="status">
        {query.trim() && !isStale && `${position > 0 ? `${position} of ` : ""}${formatCount(matches.length)} found`}
      </span>
      <button type="button" aria-label="Previous match" onClick={() => step(-1)}>
        ↑
      </button>
      <button type="button" aria-label="Next match" onClick={() => step(1)}>
        ↓
      </button>
    </div>
  );
}
