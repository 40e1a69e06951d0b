import type { Kernel, Value } from "@hloom/compiler/loop";
import { describe, expect, test } from "vitest";
import { Random, range } from "../../../tools/fuzz/src/generator/random.js";
import { type Case, expectAsEvaluated } from "../../../tools/fuzz/test/op-cases.js";
import { LoopBuilder } from "../../compiler/src/kernel/loop/builder.js";
import { decodeModule, encodeModule } from "../src/code-module.js";
import { emitModule } from "../src/emit-module.js";
import { NativeDevice } from "../src/index.js";
import { compileFor, disassemble, processorWith, RUNNABLE } from "./helpers.js";

const LANES = 8;
const WORDS = 256;

/** Nested loops and branches over more scalars, vectors and masks than there are registers, with divisions and calls. */
function crowdedKernel(seed: number): Case {
  const [b, random] = [new LoopBuilder(), new Random(seed)];
  const at = (buffer: number, word: number, address = b.bufferStart(buffer)) =>
    ({ buffer, element: "i32", address, offset: 4 * word }) as const;
  const input = (lanes: number, address?: Value) => b.load(at(1, random.int(0, WORDS / 2), address), lanes);
  const variables = [1, LANES].flatMap((lanes) => range(random.int(1, 40)).map(() => b.variable(input(lanes))));
  const masks = range(random.int(1, 10)).map(() => b.variable(b.compare("lt", input(LANES), input(LANES))));
  const known: Value[] = [];
  let pointers = [b.bufferStart(1)];

  const operand = (lanes: number): Value => {
    const visible = known.filter((value) => value.lanes === lanes && b.isVisible(value));
    if (visible.length > 0 && random.chance(0.4)) return random.pick(visible);
    if (random.chance(0.2))
      return random.pick([input(lanes, random.pick(pointers)), b.constant("i32", random.int(1, 99), lanes)]);
    return b.read(random.pick(variables.filter((variable) => variable.lanes === lanes)));
  };
  const compute = (lanes: number): Value => {
    const [x, y] = [operand(lanes), operand(lanes)];
    const rare = [
      () => b.op("remU", x, b.op("or", y, 1)),
      () => b.convert("convert", b.host("fmod", b.convert("convert", x, "f64"), b.constant("f64", 1000)), "i32"),
      () => (lanes > 1 ? b.add(x, operand(1)) : b.lane(operand(LANES), random.int(0, LANES - 1))),
      () => b.select(lanes > 1 ? b.read(random.pick(masks)) : b.any(b.read(random.pick(masks))), x, y),
    ];
    const value = random.chance(0.25)
      ? random.pick(rare)()
      : b.op(random.pick(["add", "sub", "mul", "xor"] as const), x, y);
    known.push(value);
    return value;
  };
  const block = (depth: number): void => {
    const nested = () => block(depth + 1);
    const test = () => b.compare("lt", compute(1), compute(1));
    const controls = [
      () => b.if(test(), nested),
      () => b.if(test(), nested, nested),
      () =>
        b.for(0, random.pick([3, b.op("and", compute(1), 3)]), (counter) => {
          const outer = pointers;
          pointers = [...outer, b.addScaled(b.bufferStart(1), counter, 4 * random.int(1, 9))];
          if (random.chance(0.5)) known.push(counter);
          nested();
          pointers = outer;
        }),
      () => {
        const left = b.variable(b.op("and", compute(1), 3));
        b.while(
          () => b.compare("ne", b.read(left), 0),
          () => {
            nested();
            b.assign(left, b.sub(b.read(left), 1));
          },
        );
      },
    ];
    for (let count = random.int(1, 12); count > 0; count--) {
      const [variable, other] = [random.pick(variables), random.pick(variables)];
      if (depth < 3 && random.chance(0.25)) random.pick(controls)();
      else if (random.chance(0.15)) b.assign(random.pick(masks), b.compare("lt", compute(LANES), operand(LANES)));
      else if (variable.lanes !== other.lanes || random.chance(0.7)) b.assign(variable, compute(variable.lanes));
      else {
        // A swap, which makes a circle of moves where paths meet.
        const [x, y] = [b.read(variable), b.read(other)];
        b.assign(variable, y);
        b.assign(other, x);
      }
    }
  };
  b.for(0, 2, () => block(0));
  const results = [
    ...variables.map((variable) => b.read(variable)),
    ...masks.map((mask) => b.select(b.read(mask), 1, 0)),
  ];
  for (const [i, value] of results.entries()) if (random.chance(0.8)) b.store(at(0, i * LANES), value);
  const words = Int32Array.from(range(WORDS), () => random.int(-1e9, 1e9));
  return {
    kernel: { name: `seed ${seed}`, body: b.finish(), taskCount: 1, scratchBytes: 0 },
    args: [new Uint8Array(4 * LANES * results.length), new Uint8Array(words.buffer)],
    result: "i32",
  };
}

test.each(RUNNABLE)("crowded kernels compute what the IR means on %s", async (best) => {
  const emit = (kernels: Kernel[]) => encodeModule(emitModule(kernels, processorWith(best).instructionSets));
  await expectAsEvaluated(new NativeDevice(), emit, range(150).map(crowdedKernel));
});

describe.each([
  ["avx2", 12, "ymm"],
  ["avx512", 24, "zmm"],
] as const)("on %s", (best, sums, register) => {
  test("a tile's sums stay in registers through the loop over the depth, under a long epilogue too", async () => {
    const { code } = await compileFor(
      best,
      `ENTRY main {
        x = f32[600,300] parameter(0)  w = f32[300,64] parameter(1)
        y = f32[600,64] dot(x, w), lhs_contracting_dims={1}, rhs_contracting_dims={0}
        t = f32[600,64] tanh(y)
        ROOT z = f32[600,64] erf(t)
      }`,
    );
    const { image, entries } = decodeModule(code.bytes);
    // An entry jumps to the start of its kernel.
    const start = Number(/jmp (0x.*)/.exec(disassemble(image, entries[0])[1].text)?.[1]);
    const lines = disassemble(image, start);
    const end = lines.findIndex(
      ({ text }, i) => /^jne /.test(text) && lines.slice(0, i).some((line) => /^vfmadd/.test(line.text)),
    );
    const top = Number(lines[end].text.split(" ")[1]);
    const loop = lines.slice(0, end).flatMap(({ address, text }) => (address >= top ? [text] : []));

    const written = loop.filter((text) => text.startsWith(`vfmadd231ps ${register}`)).map((text) => text.split(",")[0]);
    expect(new Set(written).size).toBe(sums);
    expect(written).toHaveLength(sums);
    expect(loop.filter((text) => /rsp|^vmovups \w+,\wmm/.test(text))).toEqual([]);
  });
});

test("on avx512 a tail is one masked vector, and on avx2 narrower ones", async () => {
  const text = "ENTRY main { x = f32[29] parameter(0)  ROOT y = f32[29] sqrt(x) }";
  const roots = async (best: "avx2" | "avx512") =>
    disassemble(decodeModule((await compileFor(best, text)).code.bytes).image, best === "avx2" ? 0 : 64)
      .map((line) => /^vsqrt\w+ \wmm|\{k\d}/.exec(line.text)?.[0].replace(/\d/, ""))
      .filter(Boolean);
  expect(await roots("avx512")).toEqual(["vsqrtps zmm", "{k}", "vsqrtps zmm", "{k}"]);
  expect(await roots("avx2")).toEqual(["vsqrtps ymm", "vsqrtps xmm", "vsqrtss xmm"]);
});
