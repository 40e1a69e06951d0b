import type { Results } from "./results.js";

export interface Options {
  readonly threads: number;
  readonly rounds: number;
  readonly only: RegExp;
  readonly backends: readonly ("cpu" | "webgpu")[];
  readonly allPeers: boolean;
  /** Undefined to look for one. */
  readonly python: string | undefined;
}

/** What a section is given. */
export interface Context extends Options {
  readonly results: Results;
  /** A folder that is removed at the end. */
  readonly scratch: string;
}

export interface Section {
  /** What `--only` chooses among. */
  names(): readonly string[];
  run(context: Context): Promise<void>;
}

/** Measures the items that `--only` picks. One that fails is recorded, and the others go on. */
export async function measureEach<Item extends { readonly name: string }, T>(
  { only, results }: Context,
  items: readonly Item[],
  measure: (item: Item) => Promise<T[]>,
): Promise<T[]> {
  const measured: T[] = [];
  for (const item of items.filter(({ name }) => only.test(name))) {
    showProgress(item.name);
    try {
      measured.push(...(await measure(item)));
    } catch (error) {
      results.failures.push(`${item.name}: ${(error as Error).message}`);
    }
  }
  showProgress("");
  return measured;
}

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}
