import type { HostArray } from "@hloom/shape";
import type { Variables } from "../graph/graph-program.js";
import type { Connection } from "./connection.js";

/** The variables of a function in a worker. `fn` gives its handle, while it is alive. */
export class WorkerVariables implements Variables {
  constructor(
    private readonly connection: Connection,
    readonly fn: () => number,
  ) {}

  read(): Promise<Record<string, HostArray>> {
    return this.#request("read");
  }

  set(values: Parameters<Variables["set"]>[0]): Promise<void> {
    return this.#request("set", values);
  }

  reset(): Promise<void> {
    return this.#request("reset");
  }

  save(): Promise<Uint8Array> {
    return this.#request("save");
  }

  async #request<T>(action: keyof Variables, values?: unknown): Promise<T> {
    return (await this.connection.request("variables", { owner: this.fn(), action, values })) as T;
  }
}
