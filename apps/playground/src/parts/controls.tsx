import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Failure } from "../engine/failure.js";
import { running } from "../engine-client.js";
import { formatCount } from "../format.js";

interface ChoiceProps<T> {
  readonly label: string;
  readonly options: Readonly<Partial<Record<T & string, string>>>;
  readonly value: T;
  onChange(value: NoInfer<T>): void;
}

/** A row of buttons, of which one is on. They are radio buttons, so the arrow keys work. */
export function Choice<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  const group = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as T[]).map((option) => (
        <label key={option}>
          <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
          {options[option]}
        </label>
      ))}
    </div>
  );
}

const ITEMS_AT_ONCE = 100;

/** The first of many items, up to the one at `needed` at least, and the button that shows more. */
export function useSome<T>(items: readonly T[], needed = -1): [readonly T[], ComponentChildren] {
  const [asked, ask] = useState(ITEMS_AT_ONCE);
  const count = Math.max(asked, needed + 1);
  const more = items.length > count && (
    <button type="button" class="link" onClick={() => ask(2 * count)}>
      and {formatCount(items.length - count)} more
    </button>
  );
  return [items.slice(0, count), more];
}

interface ListProps {
  readonly label: string;
  readonly items: readonly {
    readonly title: string;
    readonly detail: string;
    /** What the item has to do with the selection. */
    readonly mark?: string;
    readonly dim?: boolean;
  }[];
  readonly selected: number;
  onSelect(index: number): void;
}

const FILTER_ABOVE = 30;

/** Brings `item` to the middle of `frame`, unless it is in sight there. Unlike `scrollIntoView`, this leaves the page still. */
export function reveal(frame: Element | null, item: Element | null | undefined): void {
  if (!frame || !item) return;
  const [outer, inner] = [frame.getBoundingClientRect(), item.getBoundingClientRect()];
  const shift = (from: "left" | "top", to: "right" | "bottom") =>
    inner[from] >= outer[from] && inner[to] <= outer[to] ? 0 : (inner[from] + inner[to] - outer[from] - outer[to]) / 2;
  frame.scrollBy(shift("left", "right"), shift("top", "bottom"));
}

export function List({ label, items, selected, onSelect }: ListProps) {
  const group = useId();
  const [filter, setFilter] = useState("");
  const hasFilter = items.length > FILTER_ABOVE;
  const matching = [...items.entries()].filter(
    ([, { title, detail }]) => !hasFilter || `${title} ${detail}`.includes(filter),
  );
  const [shown, more] = useSome(
    matching,
    matching.findIndex(([i]) => i === selected),
  );
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => reveal(frame.current, frame.current?.querySelector("label:has(:checked)")), [selected]);
  return (
    <div class="list" role="radiogroup" aria-label={label} ref={frame}>
      {hasFilter && (
        <input
          type="search"
          aria-label="Filter"
          placeholder="Filter"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      )}
      {shown.map(([i, { title, detail, mark, dim }]) => (
        <label key={i} class={dim ? "dim" : ""}>
          <input type="radio" name={group} checked={i === selected} onChange={() => onSelect(i)} />
          <b>{title}</b>
          <small>{detail}</small>
          {mark && <small class="mark">{mark}</small>}
        </label>
      ))}
      {more}
    </div>
  );
}

/** Two buttons, so that a double click does not stop what it started. Neither is ever `disabled`, which would drop the focus. */
export function StartAndStop({ label, isRunning, start }: { label: string; isRunning: boolean; start(): void }) {
  return (
    <>
      <button type="button" class="primary" aria-disabled={isRunning} onClick={() => isRunning || start()}>
        {label}
      </button>
      <button type="button" aria-disabled={!isRunning} onClick={() => isRunning && running.stop()}>
        Stop
      </button>
    </>
  );
}

interface FileButtonProps {
  readonly label: string;
  readonly accept?: string;
  readonly folder?: boolean;
  onPick(files: FileList | null): void;
}

export function FileButton({ label, accept, folder = false, onPick }: FileButtonProps) {
  return (
    <label class="button">
      <input
        type="file"
        multiple
        accept={accept}
        ref={(input) => void input?.toggleAttribute("webkitdirectory", folder)}
        onChange={({ currentTarget: input }) => {
          onPick(input.files);
          // Or the same file, once changed, could not be picked again.
          input.value = "";
        }}
      />
      {label}
    </label>
  );
}

export function FailureMessage({ failure, children }: { failure: Failure; children?: ComponentChildren }) {
  return (
    <div class="failure" role="alert">
      <b>{failure.code}</b>
      {children}
      <pre>{failure.message}</pre>
    </div>
  );
}
