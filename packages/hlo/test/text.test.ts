import { arrayShape, hostArray } from "@hloom/shape";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  attributesKey,
  ComputationBuilder,
  computationsPostOrder,
  type Instruction,
  OPCODES,
  parseHlo,
  printHlo,
} from "../src/index.js";
import { EVERY_OP, failure, flatten } from "./support.js";

const PLAIN = `HloModule m
ENTRY main {
  a = f32[2]{0} parameter(0)
  ROOT b = f32[2]{0} negate(a)
}`;

const instructionsOf = (text: string) => computationsPostOrder(parseHlo(text).entry).flatMap((c) => c.instructions);

describe("parseHlo", () => {
  test("the module of every op has every opcode", () => {
    expect([...new Set(instructionsOf(EVERY_OP).map(({ opcode }) => opcode))].sort()).toEqual(OPCODES);
  });

  test("reads a convolution's window and labels", () => {
    expect(instructionsOf(EVERY_OP).find(({ name }) => name === "convolved")).toMatchObject({
      window: [
        { size: 3, stride: 3, paddingLow: 1, paddingHigh: 0, baseDilation: 1, windowDilation: 1, windowReversal: true },
        {
          size: 2,
          stride: 1,
          paddingLow: -1,
          paddingHigh: 0,
          baseDilation: 2,
          windowDilation: 2,
          windowReversal: false,
        },
      ],
      dimLabels: { inputBatch: 0, inputFeature: 3, kernelInputFeature: 1, kernelSpatial: [2, 3], outputFeature: 0 },
      featureGroupCount: 2,
      batchGroupCount: 1,
    });
  });

  test.each([
    ["CRLF and a byte-order mark", `\uFEFF${PLAIN.replaceAll("\n", "\r\n")}`],
    ["comments", `// HloModule other\n${PLAIN.replace("(a)", "(/*index=0*/a) // negated")}`],
    ["log lines", `WARNING: no GPU {\nHloModule dump follows:\n${PLAIN}`],
    ["a log prefix", `I0000 12:00:00.0 1 dump.cc:9] ${PLAIN}`],
    ["no ENTRY, no ROOT", PLAIN.replace("ENTRY", "").replace("ROOT", "")],
    ["tiles and memory spaces", PLAIN.replaceAll("{0}", "{0:T(128)(2,1)S(1)}")],
    [
      "the dialect of dumps, out of order",
      `HloModule m, is_scheduled=true, frontend_attributes={xla.sdy.meshes={m = #sdy.mesh<["}"=1]>}}
       ENTRY %main (a: f32[2]) -> f32[2] {
         ROOT %b = f32[2]{0} negate(f32[2]{0} %a), sharding={devices=[1]<=[1]}, control-predecessors={%a}
         %a = f32[2]{0} parameter(0), parameter_replication={false}, metadata={}
       }, execution_thread="main"`,
    ],
  ])("%s make no difference", (_, text) => {
    expect(flatten(parseHlo(text))).toEqual(flatten(parseHlo(PLAIN)));
  });

  test("a module with no header takes the name of its last computation", () => {
    expect(parseHlo(PLAIN.replace("HloModule m", "")).name).toBe("main");
  });

  test("a stack frame becomes a file, line and column", () => {
    const text = `HloModule m
      FileNames 1 "main.py" 2 "mod\\303\\250le.py"
      FunctionNames 1 "f"
      FileLocations 1 {file_name_id=1 function_name_id=1 line=1 column=1} 2 {file_name_id=2 line=7 column=4}
      StackFrames 1 {file_location_id=2 parent_frame_id=1}
      main { a = f32[] parameter(0), metadata={op_name="x" stack_frame_id=1} }`;
    expect(parseHlo(text).entry.root.metadata).toEqual({
      opName: "x",
      sourceFile: "modèle.py",
      sourceLine: 7,
      sourceColumn: 4,
    });
  });

  test("replica groups in iota form are spelled out", () => {
    const { root } = parseHlo(
      "m { a = f32[] parameter(0) b = collective-broadcast(a), replica_groups=[2,3]<=[3,2]T(1,0) }",
    ).entry;
    expect(root).toMatchObject({
      replicaGroups: [
        [0, 2, 4],
        [1, 3, 5],
      ],
    });
  });

  test("a syntax error gives the line, the column and a caret", () => {
    expect(failure(() => parseHlo(PLAIN.replace("negate(a)", "negate(a a)")))).toEqual({
      name: "HloomError",
      code: "INVALID_ARGUMENT",
      message: [
        'HLO text, line 4, column 31: expected "," or ")", found "a"',
        "  ROOT b = f32[2]{0} negate(a a)",
        "                              ^",
      ].join("\n"),
    });
  });

  test.each(["\n", "\r\n", " // a note\n"])("a line that is cut short before %j is the line of the error", (end) => {
    const lines = `HloModule m, entry_computation_layout={(f32[2])->f32[]}
      sum (x: f32[], y: f32[]) -> f32[] {
        x = f32[] parameter(0)

        y = f32[] parameter(1)
        ROOT z = f32[] add(x, y)
      }
      ENTRY main {
        a = f32[2]{0} parameter(0), metadata={op_name="a"}
        b = f32[2] constant({1, 2})
        c = f32[2] custom-call(f32[2] a, b), custom_call_target="f"
        zero = f32[] constant(0)
        ROOT d = f32[] reduce(c, zero), dimensions={0}, to_apply=sum
      }`.split("\n");
    expect(parseHlo(lines.join(end)).entry.root.name).toBe("d");
    const misplaced: string[] = [];
    for (const [i, line] of lines.entries()) {
      for (const { index, 0: token } of line.matchAll(/->|"[^"]*"|[\w-]+|\S/g)) {
        const cut = line.slice(0, index + token.length);
        // What is left of these is whole, or is made so by the next word.
        if (cut === line || /^HloModule(?: m)?$|parameter\(0\)$/.test(cut)) continue;
        const { message } = failure(() => parseHlo(lines.with(i, cut).join(end)));
        if (!message.startsWith(`HLO text, line ${i + 1},`)) misplaced.push(`${cut}\n${message}`);
      }
    }
    expect(misplaced).toEqual([]);
  });

  test("a mistake in a line that continues an instruction is on that line", () => {
    const { message } = failure(() => parseHlo(PLAIN.replace("negate(a)", "negate(a),\n  dimensions={0}")));
    expect(message).toContain("line 5, column 3: expected an attribute of negate");
  });

  test.each([
    ["m (a: f32[]) -> s32[] { a = f32[] parameter(0) ROOT b = negate(a) }", "give s32[], but its root b is f32[]"],
    ["m { a = f32[] parameter(0) b = negate(a) c = f32[] negate(s32[] b) }", "b is f32[], not s32[]"],
  ])("a shape that is inferred is held to what the text says of it elsewhere, case %#", (text, reason) => {
    expect(failure(() => parseHlo(text)).message).toContain(reason);
    expect(parseHlo(text.replace("s32", "f32")).entry.root.opcode).toBe("negate");
  });

  test("of a huge line, only the part around the error is shown", () => {
    const values = "1, ".repeat(5000);
    const [, excerpt, caret] = failure(() =>
      parseHlo(`m { a = f32[10002] constant({${values}x, ${values}1}) }`),
    ).message.split("\n");
    expect(excerpt.length).toBeLessThan(130);
    expect(excerpt[caret.length - 1]).toBe("x");
  });

  test.each([
    ["", "INVALID_ARGUMENT", "the end of the text"],
    ["m { a = f32[] negate(b) }", "INVALID_ARGUMENT", "no instruction named b"],
    ["m { a = f32[] call(), to_apply=f }", "INVALID_ARGUMENT", "no computation named f"],
    ["m { a = f32[] parameter(0) a = f32[] negate(a) }", "INVALID_ARGUMENT", "already an instruction named a"],
    ["m { a = f32[] parameter(0) b = f32[] negate(s32[] a) }", "INVALID_ARGUMENT", "a is f32[], not s32[]"],
    ["m { a = f32[] parameter(0) b = f32[] dot(a, a), lhs_batch_dim={} }", "INVALID_ARGUMENT", "lhs_batch_dims"],
    ["m { a = f32[2] iota() }", "INVALID_ARGUMENT", "needs the attribute iota_dimension"],
    ["m { a = f32[1000000] constant({...}) }", "INVALID_ARGUMENT", "--xla_dump_large_constants=true"],
    [`m { a = ${"(".repeat(100_000)}`, "INVALID_ARGUMENT", "nest"],
    ["m { a = u1[2] parameter(0) }", "UNIMPLEMENTED", "u1"],
    ["m { a = f32[<=4] parameter(0) }", "UNIMPLEMENTED", "dynamic dimensions"],
    ["m { a = f32[?,2] parameter(0) }", "UNIMPLEMENTED", "dynamic dimensions"],
  ])("bad text %# is refused", (text, code, reason) => {
    expect(failure(() => parseHlo(text))).toMatchObject({ code, message: expect.stringContaining(reason) });
  });

  test("all unknown opcodes are listed at once, with their sources", () => {
    const text = `m {
      t = token[] after-all()
      a = (f32[], token[]) infeed(t), infeed_config="x", metadata={source_file="io.py" source_line=4}
      b = token[] outfeed(a, t), outfeed_shape=f32[]
    }`;
    expect(failure(() => parseHlo(text))).toMatchObject({
      code: "UNIMPLEMENTED",
      message: "The program uses opcodes that are not implemented:\n  infeed, at a (io.py:4)\n  outfeed, at b",
    });
  });

  test("damaged text parses or fails with a HloomError", () => {
    const damage = fc.tuple(fc.nat(EVERY_OP.length), fc.nat(6), fc.string({ maxLength: 2 }));
    const property = fc.property(damage, ([at, removed, inserted]) => {
      try {
        parseHlo(EVERY_OP.slice(0, at) + inserted + EVERY_OP.slice(at + removed));
      } catch (error) {
        expect(error).toHaveProperty("name", "HloomError");
      }
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });

  test("a chain of 50,000 instructions, written backwards, needs no deep stack", () => {
    const lines = Array.from({ length: 50_000 }, (_, i) => `x${i} = f32[] negate(x${i + 1})`);
    const { entry } = parseHlo(`m { ROOT ${lines.join("\n")}\n x50000 = f32[] parameter(0) }`);
    expect([entry.instructions[0].name, entry.instructions[50_000].name]).toEqual(["x50000", "x0"]);
  });
});

describe("printHlo", () => {
  test("every op survives printing and parsing", () => {
    const module = parseHlo(EVERY_OP);
    expect(flatten(parseHlo(printHlo(module)))).toEqual(flatten(module));
  });

  test("prints layouts at the boundary that differ from those inside", () => {
    const text =
      "HloModule m, entry_computation_layout={(f32[2,3]{0,1})->f32[2,3]{1,0}} m { a = f32[2,3] parameter(0) }";
    expect(printHlo(parseHlo(text))).toContain("{(f32[2,3]{0,1})->f32[2,3]{1,0}}");
  });

  test("names become legal and unique, and a name that already is stays", () => {
    const builder = new ComputationBuilder();
    let value = builder.parameter(0, arrayShape("f32"));
    for (const name of ["x", "x", "x.1", "jit(f)/é", "", "3", "ROOT", "pred", "__init"]) {
      value = builder.unary("negate", value);
      value.name = name;
    }
    const text = printHlo({ name: "<lambda>", entry: builder.build("ENTRY", value), inputOutputAlias: [] });
    const names = instructionsOf(text).map(({ name }) => name);
    expect(names).toEqual(["parameter.0", "x", "x.2", "x.1", "jit_f___", "_", "_3", "ROOT_", "pred_", "a_init"]);
  });

  test("any metadata and configuration survive", () => {
    const text = fc.oneof(fc.string({ unit: "grapheme", minLength: 1 }), fc.stringMatching(/^[{}"\\\n\ta1]{1,6}$/));
    const property = fc.property(text, (string) => {
      const module = parseHlo(PLAIN);
      const fields = { metadata: { opName: string }, backendConfig: string };
      Object.assign(module.entry.root, fields);
      expect(parseHlo(printHlo(module)).entry.root).toMatchObject(fields);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("elides only the constants above the limit", () => {
    const text = printHlo(parseHlo(EVERY_OP), { elideConstantsAbove: 5 });
    expect(text).toContain("%row = f32[6]{0} constant({...})");
    expect(text).toContain("%state = u64[2]{0} constant({18446744073709551615, 0})");
  });
});

describe("attributesKey", () => {
  const keyOf = (instruction: Instruction) => attributesKey(instruction, ({ name }) => name);
  const keyOfLine = (line: string) =>
    keyOf(
      parseHlo(`f { a = f32[] parameter(0) } g { a = f32[] parameter(0) } m { a = f32[] parameter(0) b = ${line} }`)
        .entry.root,
    );

  test.each([
    ["f32[] constant(0)", "f32[] constant(-0)"],
    ["s32[] constant(0)", "u32[] constant(0)"],
    ["f32[1] constant({nan})", "f32[1] constant({nan(0x1)})"],
    ["s8[1,2] constant({{1, 2}})", "s8[2,1] constant({{1}, {2}})"],
    ["call(a), to_apply=f", "call(a), to_apply=g"],
    ["compare(a, a), direction=LT", "compare(a, a), direction=LT, type=TOTALORDER"],
    ['f32[] custom-call(), custom_call_target="t"', 'f32[] custom-call(), custom_call_target="t", backend_config={}'],
  ])("tells %s from %s", (first, second) => {
    expect(keyOfLine(first)).toBe(keyOfLine(first));
    expect(keyOfLine(first)).not.toBe(keyOfLine(second));
  });

  test("an attribute at its default equals one that is left out", () => {
    const { entry: toApply } = parseHlo(PLAIN);
    const key = (isStable?: boolean) => attributesKey({ opcode: "sort", dimension: 0, toApply, isStable }, () => "");
    expect(key(false)).toBe(key());
    expect(key(true)).not.toBe(key());
  });

  test("large constants differ by their last byte", () => {
    const values = new Uint8Array(300_000);
    const key = (last: number) =>
      attributesKey({ opcode: "constant", literal: hostArray("u8", [300_000], values.with(-1, last)) }, () => "");
    expect(key(1) === key(2)).toBe(false);
  });
});
