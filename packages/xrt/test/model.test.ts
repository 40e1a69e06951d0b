import type { LocalClient } from "@hloom/client";
import { add, rev, sub, tuple } from "@hloom/hlo/ops";
import { arrayShape, hostArray, type Literal } from "@hloom/shape";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  decodeLiteral,
  encodeAllocation,
  encodeChainedPlan,
  encodeComputation,
  encodeExecutionConfig,
  encodeLiteral,
  encodeTupleNode,
  type Handle,
  Xrt,
} from "../src/index.js";
import { build, bytesInUse, describeOn, failure } from "./support.js";

/** Two sizes, so that the heap has gaps. */
const LENGTHS = [192, 256];
/** Holds the largest run, whose two inputs, two outputs and one copy take 5 KiB, and little more. */
const BUDGET = 5632;

/** The model: a handle is a tree of cells, and handles that share a buffer share a cell. */
interface Cell {
  values: number[];
}
type Tree = Cell | Tree[];

const cellsOf = (tree: Tree): Cell[] => (Array.isArray(tree) ? tree.flatMap(cellsOf) : [tree]);
const literalOf = (tree: Tree): Literal =>
  Array.isArray(tree) ? tree.map(literalOf) : hostArray("s32", [tree.values.length], tree.values);
const ramp = (length: number, start: number): Cell => ({ values: Array.from({ length }, (_, i) => start + 3 * i) });

const PROGRAMS = LENGTHS.flatMap((length) =>
  [false, true].map((aliased) => {
    const shape = arrayShape("s32", [length]);
    const computation = build("mix", [shape, shape], ([x, y], builder) => {
      if (aliased) builder.setUpAlias([0], 0, []);
      return tuple(builder, [sub(x, rev(y, [0])), add(x, y)]);
    });
    return { length, aliased, bytes: encodeComputation(computation) };
  }),
);

const mix = (x: Cell, y: Cell): Cell[] => [
  { values: x.values.map((value, i) => (value - y.values[y.values.length - 1 - i]) | 0) },
  { values: x.values.map((value, i) => (value + y.values[i]) | 0) },
];

interface Choices {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly release: boolean;
  readonly explode: boolean;
}

/** Makes each call on the Xrt and on the model. The model moves on at once, and the calls pile up until `settle`. */
class Driver {
  readonly #live = new Map<Handle, Tree>();
  readonly #dead: Handle[] = [0n];
  readonly #compiled: { handle: Handle; program: (typeof PROGRAMS)[number] }[] = [];
  #pending: Promise<unknown>[] = [];

  constructor(readonly xrt: Xrt) {}

  async settle(): Promise<void> {
    await Promise.all(this.#pending.splice(0));
    const cells = new Set([...this.#live.values()].flatMap(cellsOf));
    const { allocations, buffers, deviceBytes, swappedBytes } = this.xrt.metrics();
    const bytes = [...cells].reduce((sum, { values }) => sum + 4 * values.length, 0);
    expect([allocations, buffers, deviceBytes + swappedBytes]).toEqual([this.#live.size, cells.size, bytes]);
  }

  /** Reads and releases all that is left, one handle at a time. */
  async finish(): Promise<void> {
    await this.settle();
    while (this.#live.size > 0) this.read({ a: 0, release: true });
    this.#pending.push(this.xrt.releaseCompilationHandle(this.#compiled.map(({ handle }) => handle)));
    await this.settle();
  }

  allocate({ a, b, explode }: Choices): void {
    const cell = ramp(LENGTHS[a % 2], b);
    const tree = explode && a % 3 === 0 ? [cell, [ramp(LENGTHS[b % 2], a)]] : cell;
    this.#give(this.xrt.allocate(encodeAllocation(literalOf(tree))), [tree]);
  }

  allocateUninitialized({ a }: Choices): void {
    const length = LENGTHS[a % 2];
    this.#give(this.xrt.allocateUninitialized("s32", [length]), [{ values: new Array(length).fill(0) }]);
  }

  allocateTooMuch({ a }: Choices): void {
    if (a % 4 === 0) this.#refuse(this.xrt.allocateUninitialized("u8", [BUDGET + 1]), "RESOURCE_EXHAUSTED");
  }

  read({ a, release }: Pick<Choices, "a" | "release">): void {
    const [handle, tree] = this.#pick(a);
    const call = release ? this.xrt.readLiteralAndRelease(handle) : this.xrt.readLiteral(handle);
    if (!tree) return void this.#refuse(call, "NOT_FOUND");
    const expected = literalOf(tree);
    this.#pending.push(call.then((bytes) => expect(decodeLiteral(bytes)).toEqual(expected)));
    if (release) this.#drop([handle]);
  }

  write({ a, b }: Choices): void {
    const [handle, tree] = this.#pick(a);
    if (!tree) return;
    for (const [i, cell] of cellsOf(tree).entries()) cell.values = ramp(cell.values.length, b + i).values;
    this.#pending.push(this.xrt.writeLiteral(handle, encodeLiteral(literalOf(tree))));
  }

  release({ a, b, explode }: Choices): void {
    const handles = [this.#pick(a)[0], explode ? this.#dead[b % this.#dead.length] : this.#pick(b)[0]];
    const call = this.xrt.releaseAllocationHandle(handles);
    if (handles[0] === handles[1] || !handles.every((handle) => this.#live.has(handle)))
      return void this.#refuse(call, "NOT_FOUND");
    this.#pending.push(call);
    this.#drop(handles);
  }

  subTuple({ a, b, release }: Choices): void {
    const [handle, tree] = this.#pick(a);
    if (!tree) return;
    const call = release ? this.xrt.subTupleAndRelease(handle, [b % 3]) : this.xrt.subTuple(handle, [b % 3]);
    if (!Array.isArray(tree) || !tree[b % 3]) return void this.#refuse(call, "INVALID_ARGUMENT");
    this.#give(call, [tree[b % 3]]);
    if (release) this.#drop([handle]);
  }

  makeTuple({ a, b, release }: Choices): void {
    const [[first, left], [second, right]] = [this.#pick(a), this.#pick(b)];
    if (!left || !right || cellsOf([left, right]).length > 8) return;
    const node = encodeTupleNode({ tuples: [{ inputIndex: 1 }, { inputIndex: 0, releaseInputHandle: release }] });
    this.#give(this.xrt.makeTuple(node, [first, second]), [[right, left]]);
    if (release) this.#drop([first]);
  }

  compile({ a }: Choices): void {
    const program = PROGRAMS[a % PROGRAMS.length];
    this.#pending.push(this.xrt.compile(program.bytes).then(({ handle }) => this.#compiled.push({ handle, program })));
  }

  execute(choices: Choices): void {
    const call = this.#pickCall(choices);
    if (!call) return;
    const { position, handle, program, inputs, x, y } = call;
    const { release, explode, a } = choices;
    const releaseCompilationHandle = a % 5 === 0;
    const config = { releaseInputHandles: release, returnExplodedTuple: explode, releaseCompilationHandle };
    const outputs = mix(x, y);
    if (program.aliased) outputs[0] = Object.assign(x, outputs[0]);
    this.#give(this.xrt.execute(handle, encodeExecutionConfig(config), inputs), explode ? outputs : [outputs]);
    if (release) this.#drop(inputs);
    if (releaseCompilationHandle) this.#compiled.splice(position, 1);
  }

  executeChained(choices: Choices): void {
    const call = this.#pickCall(choices);
    if (!call) return;
    const { handle: computationHandle, inputs, x, y } = call;
    const first = mix(x, y);
    const plan = encodeChainedPlan([
      ...inputs.map((dataHandle) => ({ dataHandle })),
      { computationHandle, inputs: [{ opIndex: 0 }, { opIndex: 1 }], outputs: [{ outputIndex: 1, resultIndex: 1 }] },
      { computationHandle, inputs: [{ opIndex: 2, outputIndex: 1 }, { opIndex: 0 }], outputs: [{ resultIndex: 0 }] },
    ]);
    this.#give(this.xrt.executeChained(plan), [mix(first[0], x), first[0]]);
  }

  compact(): void {
    this.#pending.push(this.xrt.compactAllocations());
  }

  #pick(choice: number): [Handle, Tree?] {
    return [...this.#live][choice % this.#live.size] ?? [0n];
  }

  #pickCall({ a, b, c }: Choices) {
    const position = c % this.#compiled.length;
    const { handle, program } = this.#compiled[position] ?? {};
    const fitting = [...this.#live].filter(
      ([, tree]) => !Array.isArray(tree) && tree.values.length === program?.length,
    );
    if (fitting.length === 0) return undefined;
    const [[first, x], [second, y]] = [a, b].map((choice) => fitting[choice % fitting.length] as [Handle, Cell]);
    return { position, handle, program, inputs: [first, second], x, y };
  }

  #give(call: Promise<Handle | Handle[]>, trees: readonly Tree[]): void {
    const record = (given: Handle | Handle[]) => {
      const handles = [given].flat();
      expect(handles).toHaveLength(trees.length);
      for (const [i, handle] of handles.entries()) this.#live.set(handle, trees[i]);
    };
    this.#pending.push(call.then(record));
  }

  #refuse(call: Promise<unknown>, code: string): void {
    this.#pending.push(expect(call).rejects.toEqual(failure(code)));
  }

  #drop(handles: readonly Handle[]): void {
    for (const handle of handles) if (this.#live.delete(handle)) this.#dead.push(handle);
  }
}

const step = fc.record({
  call: fc.constantFrom(
    ...(["allocate", "allocate", "allocate", "allocateUninitialized", "allocateTooMuch", "read", "write"] as const),
    ...(["release", "subTuple", "makeTuple", "compile", "execute", "execute", "executeChained", "compact"] as const),
  ),
  a: fc.nat(1000),
  b: fc.nat(1000),
  c: fc.nat(1000),
  release: fc.boolean(),
  explode: fc.boolean(),
  awaited: fc.boolean(),
});

describeOn(["cpu", "native", "webgpu"], (open, platform) => {
  test("random overlapping calls under a tight budget agree with a plain model, and leave no byte held", async () => {
    const client: LocalClient = await open({ memoryBudget: BUDGET });
    const xrt = new Xrt(client);
    const agrees = fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 80 }), async (steps) => {
      await xrt.releaseAllAllocations();
      const driver = new Driver(xrt);
      for (const choices of steps) {
        driver[choices.call](choices);
        if (choices.awaited) await driver.settle();
      }
      await driver.finish();
      expect(bytesInUse(client)).toBe(0);
    });
    await fc.assert(agrees, { seed: 5, numRuns: platform === "cpu" ? 60 : 10, endOnFailure: true });
    const { swapOuts, swapIns, calls, compilations } = xrt.metrics();
    expect(compilations).toBe(0);
    expect(Math.min(swapOuts, swapIns, calls.execute.count, calls.executeChained.count)).toBeGreaterThan(10);
  });
});
