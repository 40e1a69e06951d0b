/** A writer of small MLIR bytecode files, for the versions of ops that no JAX here writes. */

export interface Op {
  /** In VHLO, such as `add_v1`. */
  readonly name: string;
  /** As MLIR text. They are stored without their names, in the alphabetical order of those. */
  readonly properties?: Readonly<Record<string, string>>;
  readonly results?: readonly string[];
  /** A region numbers its arguments and then its ops' results, from 0. */
  readonly operands?: readonly number[];
  readonly region?: { readonly arguments: readonly string[]; readonly ops: readonly Op[] };
}

const SECTION = { strings: 0, dialects: 1, entries: 2, entryOffsets: 3, ir: 4, properties: 8 };
const HAS = { results: 2, operands: 4, regions: 16, properties: 64 };
const BYTECODE_VERSION = 6;

/** The form of two bytes, which holds any number below 2^14. */
const varint = (value: number): number[] => [((value << 2) | 2) & 0xff, value >> 6];
const flagged = (value: number, flag: boolean): number[] => varint(2 * value + Number(flag));
const list = (items: readonly number[][]): number[] => [...varint(items.length), ...items.flat()];
const sized = (bytes: readonly number[]): number[] => [...varint(bytes.length), ...bytes];
const text = (string: string): number[] => [...new TextEncoder().encode(string), 0];

export function writeBytecode(version: string, functions: readonly Op[]): Uint8Array {
  const names: string[] = [];
  const attributes = ["loc(unknown)"];
  const types: string[] = [];
  const properties: number[][] = [];
  const enter = <T>(table: T[], entry: T) => table.push(entry) - 1;

  const block = (args: readonly string[], ops: readonly Op[]): number[] => [
    ...flagged(ops.length, args.length > 0),
    ...(args.length > 0 ? [...list(args.map((type) => flagged(enter(types, type), false))), 0] : []),
    ...ops.flatMap(operation),
  ];
  const operation = ({ name, properties: own = {}, results = [], operands = [], region }: Op): number[] => {
    const values = Object.keys(own)
      .sort()
      .flatMap((key) => varint(enter(attributes, own[key])));
    const head = [
      ...varint(enter(names, name)),
      HAS.properties | HAS.results | HAS.operands | (region ? HAS.regions : 0),
      ...varint(0),
      ...varint(enter(properties, values)),
      ...list(results.map((type) => varint(enter(types, type)))),
      ...list(operands.map(varint)),
    ];
    if (!region) return head;
    const valueCount = [...region.arguments, ...region.ops.flatMap((op) => op.results ?? [])].length;
    const body = [...varint(1), ...varint(valueCount), ...block(region.arguments, region.ops)];
    return [...head, ...flagged(1, true), SECTION.ir, ...sized(body)];
  };

  const ir = block([], functions);
  const strings = ["vhlo", ...names].map(text);
  const entries = [...attributes, ...types].map(text);
  const sections = {
    strings: [...list(strings.map(({ length }) => varint(length)).reverse()), ...strings.flat()],
    dialects: [
      ...list([flagged(0, false)]),
      ...[names.length, 0].flatMap(varint),
      ...list(names.map((_, i) => flagged(i + 1, true))),
    ],
    entries: entries.flat(),
    entryOffsets: [
      ...[attributes.length, types.length, 0].flatMap(varint),
      ...list(entries.map(({ length }) => flagged(length, false))),
    ],
    ir,
    properties: list(properties.map(sized)),
  };
  return Uint8Array.from([
    ...[0x4d, 0x4c, 0xef, 0x52, ...varint(BYTECODE_VERSION), ...text(`StableHLO_v${version}`)],
    ...Object.entries(sections).flatMap(([name, bytes]) => [SECTION[name as keyof typeof SECTION], ...sized(bytes)]),
  ]);
}

/** `@main`, whose last op is its return. */
export const mainFunction = (args: readonly string[], results: readonly string[], ops: readonly Op[]): Op => ({
  name: "func_v1",
  properties: {
    sym_name: '"main"',
    function_type: `(${args}) -> (${results})`,
    sym_visibility: '"public"',
    arg_attrs: "[]",
    res_attrs: "[]",
  },
  region: { arguments: args, ops },
});
