import { readArrays, writeSafetensors } from "@hloom/array-io";
import { type Argument, checkHostArray } from "@hloom/runtime";
import { copyLiteral, type HostArray } from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";
import { fits, formatSpec, isDeviceArray } from "@hloom/tree";
import type { CompiledFunction } from "../compiled-function.js";
import { INTERPRETER } from "../loaded-program.js";
import type { GraphVariable, Variables } from "./graph-program.js";
import { Turns } from "./turns.js";

const MAX_LISTED_NAMES = 10;

interface Slot {
  readonly variable: GraphVariable;
  value: Argument;
}

export function free(arrays: readonly Argument[]): void {
  for (const array of arrays) if (isDeviceArray(array)) array.dispose();
}

/** The variables of one model, which any number of its functions share. They are freed with the last of those. */
export class VariableStore implements Variables {
  readonly turns: Turns = new Turns();
  readonly #slots = new Map<string, Slot>();
  readonly #members = new Set<CompiledFunction>();
  /** The variables that some member has as constants. */
  readonly #builtIn = new Set<string>();

  has(name: string): boolean {
    return this.#slots.has(name);
  }

  /** Takes `fn` as a member. It gets `state` from here, and has the rest of `all` as constants. */
  join(fn: CompiledFunction, state: readonly GraphVariable[], all: readonly GraphVariable[]): Promise<void> {
    return this.turns.take(async (before) => {
      await before;
      if (this.#slots.size > 0) this.#checkAlive();
      for (const variable of state) this.#checkShared(variable);
      const added = state.filter(({ name }) => !this.has(name));
      const values = await this.#upload(
        added.map(({ saved }) => saved),
        fn,
      );
      for (const [i, variable] of added.entries()) this.#slots.set(variable.name, { variable, value: values[i] });
      for (const variable of all) if (!state.includes(variable)) this.#builtIn.add(variable.name);
      this.#members.add(fn);
    });
  }

  leave(fn: CompiledFunction): void {
    if (this.#members.delete(fn) && this.#members.size === 0)
      free(Array.from(this.#slots.values(), (one) => one.value));
  }

  /** These two are for whoever has the turn. */
  valuesOf(names: readonly string[]): Argument[] {
    return names.map((name) => this.#slot(name).value);
  }

  replace(names: readonly string[], values: readonly Argument[]): void {
    free(this.valuesOf(names));
    for (const [i, name] of names.entries()) this.#slot(name).value = values[i];
  }

  read(): Promise<Record<string, HostArray>> {
    return this.#inTurn(async () => {
      const entries = Array.from(this.#slots, async ([name, { value }]) => [
        name,
        isDeviceArray(value) ? await value.read() : copyLiteral(value),
      ]);
      return Object.fromEntries(await Promise.all(entries));
    });
  }

  async set(given: Parameters<Variables["set"]>[0]): Promise<void> {
    if (typeof given !== "object" || given === null)
      throw invalidArgument(`variables.set: expected arrays by name, or a file's bytes, got ${String(given)}.`);
    const named = given instanceof Uint8Array ? readArrays(given) : given;
    const entries: [string, HostArray][] = named instanceof Map ? Array.from(named) : Object.entries(named);
    for (const [name, array] of entries) {
      const { variable } = this.#slot(name);
      checkHostArray(`The variable '${name}'`, array);
      if (array.dtype !== variable.dtype || !fits(variable, array.shape))
        throw invalidArgument(`The variable '${name}': expected ${formatSpec(variable)}, got ${formatSpec(array)}.`);
    }
    const copies = entries.map(([name, array]) => [name, copyLiteral(array)] as const);
    await this.#inTurn(() => this.#assign(copies));
  }

  reset(): Promise<void> {
    return this.#inTurn(() => this.#assign(Array.from(this.#slots, ([name, { variable }]) => [name, variable.saved])));
  }

  async save(): Promise<Uint8Array> {
    return writeSafetensors(new Map(Object.entries(await this.read())));
  }

  #slot(name: string): Slot {
    const slot = this.#slots.get(name);
    if (slot) return slot;
    const known = Array.from(this.#slots.keys(), (one) => `'${one}'`);
    const rest = known.length > MAX_LISTED_NAMES ? ` and ${known.length - MAX_LISTED_NAMES} more` : "";
    throw new HloomError(
      "NOT_FOUND",
      `There is no variable '${name}' that lasts. Those of the signatures compiled so far are ${known.slice(0, MAX_LISTED_NAMES).join(", ")}${rest}.`,
    );
  }

  #checkAlive(): void {
    if (this.#members.size > 0) return;
    throw new HloomError("FAILED_PRECONDITION", "These variables were freed with the last function that had them.");
  }

  #checkShared({ name, saved, isWritten }: GraphVariable): void {
    const [ours, theirs] = [this.#slots.get(name)?.variable.saved ?? saved, saved].map(formatSpec);
    if (ours !== theirs)
      throw invalidArgument(`variables: they are of another model, whose '${name}' is ${ours} and not ${theirs}.`);
    if (isWritten && this.#builtIn.has(name)) {
      throw invalidArgument(
        `variables: this program writes to '${name}', which one that shares them has as a constant. Compile this one first.`,
      );
    }
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.turns.take(async (before) => {
      await before;
      this.#checkAlive();
      return work();
    });
  }

  async #assign(entries: readonly (readonly [string, HostArray])[]): Promise<void> {
    const [member] = this.#members;
    const arrays = entries.map(([, array]) => array);
    this.replace(
      entries.map(([name]) => name),
      await this.#upload(arrays, member),
    );
  }

  /** All of them or none. */
  async #upload(arrays: readonly HostArray[], fn: CompiledFunction): Promise<readonly Argument[]> {
    if (fn.backend === INTERPRETER) return arrays;
    const uploaded: Argument[] = [];
    try {
      for (const array of arrays) uploaded.push(await fn.upload(array));
      return uploaded;
    } catch (error) {
      free(uploaded);
      throw error;
    }
  }
}
