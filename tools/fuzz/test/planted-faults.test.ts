/** Each test breaks the compiler on purpose, and expects the fault to be found, placed and shrunk. */
import { compileModule } from "@hloom/compiler";
import type { Block } from "@hloom/compiler/loop";
import { computationsPostOrder, parseHlo, printHlo, type Rewriter, rewrite } from "@hloom/hlo";
import { hostArray } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { firstDifference } from "../src/compare.js";
import { type Failure, formatFailure, fuzz } from "../src/fuzz.js";
import type { ThemeName } from "../src/generator/themes.js";
import { plainProgram } from "../src/program.js";
import { instructionCount, shrink } from "../src/shrink.js";
import { cpuTarget, type Target } from "../src/targets.js";
import { withKernels } from "./helpers.js";

const cpu = cpuTarget();

/** The CPU, on which the pass called `name` also does what `rewriter` says. */
const withPass = (name: string, rewriter: Rewriter): Target => ({
  ...cpu,
  compile: (source, backend, options) =>
    compileModule(source, backend, {
      ...options,
      onPass(pass, module) {
        if (pass === name)
          for (const computation of computationsPostOrder(module.entry)) rewrite(computation, rewriter);
        options?.onPass?.(pass, module);
      },
    }),
});

async function firstFailure(target: Target, theme: ThemeName): Promise<Failure> {
  const { failures } = await fuzz(target, { theme, seed: 1, count: 300, maxFailures: 1 });
  expect(failures).toHaveLength(1);
  return failures[0];
}

const computing = ({ shrunk }: Failure): string[] =>
  shrunk.module.entry.instructions
    .map(({ opcode }) => opcode)
    .filter((opcode) => !["parameter", "constant"].includes(opcode));

test("a pass that swaps the operands of a subtraction is named, with the subtraction alone", async () => {
  const swapping = withPass("call-inliner", (op, b) =>
    op.opcode === "subtract" ? b.binary("subtract", op.operands[1], op.operands[0]) : undefined,
  );
  const failure = await firstFailure(swapping, "elementwise");

  expect(failure.place).toBe("pass call-inliner");
  expect(computing(failure)).toEqual(["subtract"]);
  expect(formatFailure(failure)).toMatch(new RegExp(`^FAILED: seed ${failure.seed}, [^]*subtract\\([^]*// input 0`));
});

test("a pass that leaves a wrong shape is stopped by the verifier", async () => {
  const careless = withPass("call-inliner", (op, b) =>
    op.opcode === "concatenate" ? b.add(op, op.operands.slice(1), op.shape) : undefined,
  );
  const failure = await firstFailure(careless, "index-maps");

  expect(failure.place).toBe("verifier after call-inliner");
  expect(computing(failure)).toEqual(["concatenate"]);
});

test.each(["attention", "convolutions", "layers"] as const)(
  "products that are off by a thousandth show in %s",
  async (theme) => {
    const skewed = withPass("call-inliner", (op, b) =>
      op.opcode === "dot" || op.opcode === "convolution"
        ? b.binary("multiply", b.append({ ...op }), b.splatLike(op, 1.001))
        : undefined,
    );
    const failure = await firstFailure(skewed, theme);

    expect(failure.seed).toBeLessThan(5);
    expect(computing(failure).filter((opcode) => opcode === "dot" || opcode === "convolution")).toHaveLength(1);
  },
);

test("a backend that shifts in zeros for the sign is caught by its results, and no pass is blamed", async () => {
  const logical = withKernels(cpu, (statement): Block => {
    const isShift = statement.kind === "let" && statement.operation.op === "shr";
    return [isShift ? { ...statement, operation: { op: "shrU" } } : statement];
  });
  const failure = await firstFailure(logical, "elementwise");

  expect(failure.place).toBe("results");
  expect(instructionCount(failure.shrunk)).toBeLessThanOrEqual(4);
});

test("shrinking reaches inside a loop, a branch and a call", async () => {
  const module = parseHlo(`HloModule nested
    inner { x = s32[2] parameter(0)  y = s32[2] negate(x)  ROOT z = s32[2] popcnt(y) }
    taken { x = s32[2] parameter(0)  ROOT y = s32[2] call(x), to_apply=inner }
    other { x = s32[2] parameter(0)  ROOT y = s32[2] abs(x) }
    test { s = (pred[], s32[2]) parameter(0)  ROOT go = pred[] get-tuple-element(s), index=0 }
    body {
      s = (pred[], s32[2]) parameter(0)
      go = pred[] get-tuple-element(s), index=0
      x = s32[2] get-tuple-element(s), index=1
      y = s32[2] conditional(go, x, x), true_computation=taken, false_computation=other
      stop = pred[] not(go)
      ROOT next = (pred[], s32[2]) tuple(stop, y)
    }
    ENTRY main { s = (pred[], s32[2]) parameter(0)  ROOT end = (pred[], s32[2]) while(s), condition=test, body=body }`);
  const program = plainProgram(module, [[hostArray("pred", [], [1]), hostArray("s32", [2], [3, 4])]]);

  const shrunk = await shrink(program, async (candidate) => printHlo(candidate.module).includes(" popcnt("));

  expect(instructionCount(shrunk)).toBe(2);
  expect(shrunk.args).toEqual([hostArray("s32", [2], [-3, -4])]);
});

describe("a comparison", () => {
  const f32 = (...values: number[]) => [hostArray("f32", [values.length], values)];

  test("without a tolerance minds the last bit and the sign of zero, and takes NaN for NaN", () => {
    expect(firstDifference(f32(1), f32(1 + 2 ** -23))).toBe("array 0, f32[1] at 0: expected 1, got 1.0000001192092896");
    expect(firstDifference(f32(0), f32(-0))).toBe("array 0, f32[1] at 0: expected 0, got -0");
    expect(firstDifference(f32(Number.NaN), f32(-Number.NaN))).toBeUndefined();
  });

  test("with a tolerance still minds NaN and infinity, which do not widen it", () => {
    const { NaN: nan, POSITIVE_INFINITY: infinity } = Number;
    expect(firstDifference(f32(infinity, 2), f32(infinity, 2.01), [0.01])).toBeUndefined();
    expect(firstDifference(f32(infinity, 2), f32(infinity, 2.03), [0.01])).toMatch(/at 1/);
    expect(firstDifference(f32(infinity), f32(3e38), [0.01])).toMatch(/at 0/);
    expect(firstDifference(f32(0), f32(nan), [0.01])).toMatch(/at 0/);
  });
});
