import { cpuBackend } from "@hloom/backend-cpu";
import {
  type Block,
  compileModule,
  type Kernel,
  type Lanes,
  type Operation,
  type Statement,
  type ValueType,
  VECTOR_LANES,
  type WorkgroupQuery,
} from "@hloom/compiler";
import { expect, expectTypeOf, test } from "vitest";
import { formatFailure, fuzz } from "../src/fuzz.js";
import { cpuTarget, type Target } from "../src/targets.js";
import { statementsOf } from "./helpers.js";

/** A record, so that a new op in the type does not compile. */
const OLD_OPS: Record<Operation["op"], 1> = {
  ...{ add: 1, sub: 1, mul: 1, div: 1, divU: 1, rem: 1, remU: 1, min: 1, max: 1, minU: 1, maxU: 1, pmin: 1, pmax: 1 },
  ...{ and: 1, or: 1, xor: 1, not: 1, shl: 1, shr: 1, shrU: 1, clz: 1, popcnt: 1, neg: 1, abs: 1, sqrt: 1, floor: 1 },
  ...{ ceil: 1, trunc: 1, nearest: 1, mulAdd: 1, eq: 1, ne: 1, lt: 1, le: 1, ltU: 1, leU: 1, convert: 1, convertU: 1 },
  ...{ bitcast: 1, select: 1, copy: 1, splat: 1, pack: 1, any: 1, task: 1, constant: 1, lane: 1, host: 1 },
  ...{ workgroup: 1, bufferStart: 1, load: 1 },
};
const OLD_FORMS = ["bool 1", "bool 4", "f32 1", "f32 4", "f64 1", "i32 1", "i32 4", "i64 1"];

test("the types at the package's root are those that an old emitter was written for", () => {
  type Let = Extract<Statement, { kind: "let" }>;
  expectTypeOf<Let["result"]["type"]>().toEqualTypeOf<"bool" | "i32" | "i64" | "f32" | "f64">();
  expectTypeOf<Let["args"][number]["type"]>().toEqualTypeOf<ValueType>();
  expectTypeOf<Lanes>().toEqualTypeOf<1 | 4>();
  expectTypeOf<WorkgroupQuery>().toEqualTypeOf<"thread" | "subgroupSize" | "subgroupAdd">();
  expectTypeOf<Kernel["body"]>().toEqualTypeOf<Block>();
  expect(VECTOR_LANES).toBe(4);
});

test("an old emitter is given random programs in the old types and ops alone, which still compute rightly", async () => {
  const { platform, limits, matmulTile, emit } = cpuBackend();
  const [forms, ops] = [new Set<string>(), new Set<string>()];
  const watching = (kernels: readonly Kernel[]): Uint8Array => {
    for (const statement of kernels.flatMap(({ body }) => statementsOf(body))) {
      const values = statement.kind === "let" ? [statement.result, ...statement.args] : [];
      if (statement.kind === "let") ops.add(statement.operation.op);
      if (statement.kind === "for") values.push(...statement.inductions.map(({ value }) => value));
      if (statement.kind === "store") values.push(statement.access.address);
      for (const { type, lanes } of values) forms.add(`${type} ${lanes}`);
    }
    return emit(kernels);
  };
  const old: Target = {
    ...cpuTarget(),
    threadCounts: [1],
    compile: (module, _, options) => compileModule(module, { platform, limits, matmulTile, emit: watching }, options),
  };
  const { failures } = await fuzz(old, { seed: 1, count: 30, maxFailures: 1 });

  expect(failures.map(formatFailure).join()).toBe("");
  expect([...forms].sort()).toEqual(OLD_FORMS);
  expect([...ops].filter((op) => !(op in OLD_OPS))).toEqual([]);
});
