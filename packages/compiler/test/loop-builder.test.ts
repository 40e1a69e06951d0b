import { describe, expect, test } from "vitest";
import { LoopBuilder } from "../src/kernel/loop/builder.js";
import type { MemoryAccess, Value } from "../src/kernel/loop/ir.js";
import { printKernel } from "../src/kernel/loop/print.js";

const at = (b: LoopBuilder, buffer: number, address = b.bufferStart(buffer)): MemoryAccess => ({
  buffer,
  element: "f32",
  address,
  offset: 0,
});

/** The body that `build` makes, a line for each statement, with values numbered as they appear. */
function built(build: (b: LoopBuilder) => void): string[] {
  const b = new LoopBuilder();
  build(b);
  const names: string[] = [];
  return printKernel({ name: "test", body: b.finish(), taskCount: 1, scratchBytes: 0 })
    .replace(/%\d+/g, (name) => `%${names.includes(name) ? names.indexOf(name) : names.push(name) - 1}`)
    .split("\n")
    .slice(1)
    .map((line) => line.slice(2));
}

/** How many scopes deep each line that has `text` is. */
const depthsOf = (text: string, lines: readonly string[]): number[] =>
  lines.filter((line) => line.includes(text)).map((line) => line.search(/\S/) / 2);

describe("hoisting", () => {
  test("a value is made in the outermost scope that has its operands", () => {
    const lines = built((b) =>
      b.for(0, 3, (i) =>
        b.for(0, 5, (j) => b.store({ ...at(b, 0), element: "i32" }, b.add(b.sub(b.op("neg", b.task()), i), j))),
      ),
    );
    expect(["neg(", "sub(", "add("].map((op) => depthsOf(op, lines))).toEqual([[0], [1], [2]]);
  });

  test("a load leaves a loop, unless the kernel changes that memory", () => {
    const lines = built((b) =>
      b.for(0, 3, () => b.store(at(b, 0), b.add(b.loadNow(at(b, 0), 1), b.load(at(b, 1), 1)))),
    );
    expect([depthsOf("= arg0", lines), depthsOf("= arg1", lines)]).toEqual([[1], [0]]);
  });

  test("nothing that is computed from a variable moves above it", () => {
    const lines = built((b) =>
      b.if(b.compare("eq", b.task(), 0), () => b.store(at(b, 0), b.load(at(b, 1, b.variable(b.bufferStart(1))), 1))),
    );
    expect(depthsOf("= arg1", lines)).toEqual([1]);
  });

  test("code with branches of its own is hoisted whole", () => {
    const lines = built((b) =>
      b.for(0, 3, () => {
        const x = b.load(at(b, 1), 1);
        const size = b.hoisted([x], () => {
          const variable = b.variable(x);
          b.if(b.compare("lt", x, 0), () => b.assign(variable, b.op("neg", x)));
          return b.read(variable);
        });
        b.store(at(b, 0), size);
      }),
    );
    expect(depthsOf("if ", lines)).toEqual([0]);
  });
});

describe("sharing", () => {
  test("the same op on the same operands is one value", () => {
    const b = new LoopBuilder();
    const x = b.load(at(b, 0), 1);
    expect(b.add(x, 1)).toBe(b.add(b.load(at(b, 0), 1), 1));
  });

  test("another operand, sign of zero, offset, width or type is another value", () => {
    const b = new LoopBuilder();
    const x = b.load(at(b, 0), 1);
    const bytes: MemoryAccess = { ...at(b, 0), element: "s8" };
    const values = [
      ...[b.sub(x, 1), b.sub(1, x), b.add(x, 0), b.add(x, -0)],
      ...[x, b.load({ ...at(b, 0), offset: 4 }, 1), b.load(at(b, 0), 4), b.load(at(b, 0), 8)],
      ...[b.load(bytes, 16), b.load(bytes, 16, "i8"), b.loadNow(at(b, 0), 1), b.loadNow(at(b, 0), 1)],
    ];
    expect(new Set(values).size).toBe(values.length);
  });

  test("a value ends with its scope", () => {
    const b = new LoopBuilder();
    const made: Value[] = [];
    b.for(0, 3, (i) => made.push(b.add(i, 1), b.add(b.task(), 1)));
    b.for(0, 3, () => expect(made.map((value) => b.isVisible(value))).toEqual([false, true]));
  });
});

describe("widening", () => {
  test.each([2, 4, 16])("a scalar that meets a vector of %i lanes takes its width", (lanes) => {
    const lines = built((b) => {
      const [vector, scalar] = [b.load(at(b, 0), lanes), b.load(at(b, 1), 1)];
      b.store(at(b, 0), b.add(b.mulAdd(vector, scalar, 2), b.op("neg", scalar)));
    });
    const vectors = lines
      .filter((line) => line.includes(`: f32x${lanes} =`))
      .map((line) => line.split("= ")[1].replace(/[([].*/, ""));
    expect(vectors).toEqual(["arg0.f32", "splat arg1.f32", "2", "mulAdd", "splat", "add"]);
  });

  test("memory that is changing is not read again for a splat", () => {
    const lines = built((b) => b.store(at(b, 0), b.widen(b.loadNow(at(b, 0), 1), 4)));
    expect(lines).toContain("%2: f32x4 = splat(%1)");
  });

  test("a shift's count stays a scalar", () => {
    const lines = built((b) => b.store(at(b, 0), b.op("shl", b.load({ ...at(b, 0), element: "i32" }, 8), 3)));
    expect(lines).toContain("%2: i32 = 3");
  });

  test("a host function is called for each lane", () => {
    const wide = (b: LoopBuilder): MemoryAccess => ({ ...at(b, 0), element: "f64" });
    expect(
      depthsOf(
        "f64 = host.exp",
        built((b) => b.store(wide(b), b.host("exp", b.load(wide(b), 2)))),
      ),
    ).toHaveLength(2);
  });

  test("vectors of two widths do not mix", () => {
    const b = new LoopBuilder();
    expect(() => b.add(b.load(at(b, 0), 4), b.load(at(b, 0), 8))).toThrow("A vector of 4 lanes is used as one of 8");
  });
});

describe("inductions", () => {
  const clear = (b: LoopBuilder, address: Value): void => b.store(at(b, 0, address), b.constant("f32", 0));

  test("a pointer that moves with the counter steps by itself, from where the loop starts", () => {
    const lines = built((b) => b.for(b.task(), 9, (i) => clear(b, b.addScaled(b.bufferStart(0), i, 12))));
    expect(lines).toEqual([
      "%0: i32 = task()",
      "%1: i32 = 9",
      "%2: ptr = start(0)",
      "%3: offset = 12",
      "%4: offset = scale(%0, %3)",
      "%5: ptr = advance(%2, %4)",
      "%6: f32 = 0",
      "for %7 in %0..%1, %8 from %5 by 12:",
      "  arg0.f32[%8] = %6",
    ]);
  });

  test("equal ones are shared, and the counter of an outer loop is multiplied", () => {
    const lines = built((b) =>
      b.for(0, 3, (i) => {
        expect(b.addScaled(b.bufferStart(0), i, 4)).toBe(b.addScaled(b.bufferStart(0), i, 4));
        b.for(0, 5, () => clear(b, b.addScaled(b.bufferStart(0), i, 8)));
      }),
    );
    expect([depthsOf(" by ", lines), depthsOf("scale(", lines)]).toEqual([[], [1]]);
  });

  test("an offset keeps its bits past 32, and its sign", () => {
    const lines = built((b) => clear(b, b.advance(b.addProduct(b.bufferStart(0), b.task(), 2 ** 33), -8)));
    expect(lines.filter((line) => /offset = [-\d]/.test(line))).toEqual([`%2: offset = ${2 ** 33}`, "%5: offset = -8"]);
  });
});

describe("dead values", () => {
  test("what no store depends on is dropped", () => {
    const lines = built((b) => {
      const x = b.load(at(b, 0), 1);
      b.mul(b.add(x, b.load(at(b, 1), 1)), 2);
      b.store(at(b, 0), x);
    });
    expect(lines).toEqual(["%0: ptr = start(0)", "%1: f32 = arg0.f32[%0]", "arg0.f32[%0] = %1"]);
  });

  test("a loop keeps only the inductions that are read, and says whether its counter is", () => {
    const b = new LoopBuilder();
    for (const readsCounter of [false, true]) {
      b.for(0, 3, (i) => {
        b.addScaled(b.bufferStart(1), i, 8);
        const value = readsCounter ? b.convert("convert", i, "f32") : b.constant("f32", 0);
        b.store(at(b, 0, b.addScaled(b.bufferStart(0), i, 4)), value);
      });
    }
    expect(b.finish().filter(({ kind }) => kind === "for")).toMatchObject([
      { counterUsed: false, inductions: [{ step: 4 }] },
      { counterUsed: true, inductions: [{ step: 4 }] },
    ]);
  });
});

test("interleaved chains take turns", () => {
  const lines = built((b) => {
    const inputs = [0, 1].map((buffer) => b.load(at(b, buffer), 4));
    const results = b.interleaved(inputs, (x) => b.op("sqrt", b.op("abs", x)));
    for (const [buffer, result] of results.entries()) b.store(at(b, buffer), result);
  });
  expect(lines.flatMap((line) => /abs|sqrt/.exec(line) ?? [])).toEqual(["abs", "abs", "sqrt", "sqrt"]);
});
