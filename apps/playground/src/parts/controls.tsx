import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { Failure } from "../engine/failure.js";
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

interface ListProps {
  readonly label: string;
  readonly items: readonly { readonly title: string; readonly detail: string; readonly dim?: boolean }[];
  readonly selected: number;
  onSelect(index: number): void;
}

const MAX_ITEMS = 200;
const FILTER_ABOVE = 30;

export function List({ label, items, selected, onSelect }: ListProps) {
  const group = useId();
  const [filter, setFilter] = useState("");
  const hasFilter = items.length > FILTER_ABOVE;
  const matching = [...items.entries()].filter(
    ([, { title, detail }]) => !hasFilter || `${title} ${detail}`.includes(filter),
  );
  return (
    <div class="list" role="radiogroup" aria-label={label}>
      {hasFilter && (
        <input
          type="search"
          aria-label="Filter"
          placeholder="Filter"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      )}
      {matching.slice(0, MAX_ITEMS).map(([i, { title, detail, dim }]) => (
        <label key={i} class={dim ? "dim" : ""}>
          <input type="radio" name={group} checked={i === selected} onChange={() => onSelect(i)} />
          <b>{title}</b>
          <small>{detail}</small>
        </label>
      ))}
      {matching.length > MAX_ITEMS && <p class="note">and {formatCount(matching.length - MAX_ITEMS)} more</p>}
    </div>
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
