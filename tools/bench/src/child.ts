// A process that answers each line of JSON with one. children/serve.ts and python/native.py are the other end.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { inBench } from "./paths.js";

export type Methods = Record<string, (argument: never) => unknown>;

const CALL_LIMIT_MS = 600_000;
const KEPT_STDERR = 2000;
const CAN_PAUSE = process.platform !== "win32";

/** A paused process would never notice that its parent has gone. */
const living = new Set<ChildProcessWithoutNullStreams>();
export function killChildren(): void {
  for (const child of living) child.kill("SIGKILL");
}

export class Child<M extends Methods> {
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #lines: AsyncIterator<string>;
  readonly #ended: Promise<string>;
  #stderr = "";

  constructor(command: string, args: readonly string[]) {
    const child = spawn(command, args);
    living.add(child);
    this.#process = child;
    this.#lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    this.#ended = new Promise<string>((resolve) => {
      child.on("error", ({ message }) => resolve(message));
      child.on("close", (code, signal) => resolve(`its process ended with ${signal ?? `status ${code}`}`));
    }).finally(() => living.delete(child));
    child.stderr.on("data", (text) => {
      this.#stderr = `${this.#stderr}${text}`.slice(-KEPT_STDERR);
    });
    // A write to a process that has died fails too, and `#ended` says why.
    child.stdin.on("error", () => {});
  }

  /** One of the entries in src/children, on this Node. */
  static node<M extends Methods>(entry: string, flags: readonly string[] = []): Child<M> {
    return new Child(process.execPath, [...flags, "--expose-gc", fileURLToPath(inBench(`dist/${entry}.js`))]);
  }

  /** Between calls the process is paused, so that no idle thread of its spins in another's turn. */
  async call<K extends keyof M>(method: K, argument: Parameters<M[K]>[0]): Promise<Awaited<ReturnType<M[K]>>> {
    if (CAN_PAUSE) this.#process.kill("SIGCONT");
    this.#process.stdin.write(`${JSON.stringify({ method, argument })}\n`);
    const timer = setTimeout(() => this.#process.kill("SIGKILL"), CALL_LIMIT_MS);
    const line = await Promise.race([this.#lines.next(), this.#ended]).finally(() => clearTimeout(timer));
    if (typeof line === "string" || line.done) throw new Error(`${await this.#ended}\n${this.#stderr}`.trim());
    if (CAN_PAUSE) this.#process.kill("SIGSTOP");
    const { value, error } = JSON.parse(line.value);
    if (error !== undefined) throw new Error(error);
    return value;
  }

  async close(): Promise<void> {
    this.#process.kill("SIGKILL");
    await this.#ended;
  }

  /** The only call of this process. */
  once<K extends keyof M>(method: K, argument: Parameters<M[K]>[0]): Promise<Awaited<ReturnType<M[K]>>> {
    return this.call(method, argument).finally(() => this.close());
  }
}
