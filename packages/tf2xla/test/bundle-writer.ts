import { maskedCrc32c } from "../src/saved-model/crc32c.js";

const varint = (value: number): number[] =>
  value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))];
const u32 = (value: number): number[] => [...new Uint8Array(Uint32Array.of(value).buffer)];

/** A table with a block for each entry. A key has a character for each byte. `snappy` compresses a block. */
export function writeTable(
  entries: Iterable<readonly [string, Uint8Array]>,
  snappy?: (block: Uint8Array) => Uint8Array,
): Uint8Array {
  const file: number[] = [];
  const writeBlock = (rows: readonly (readonly [string, Iterable<number>])[]): number[] => {
    const plain = rows
      .map(([key, value]) => [Array.from(key, (c) => c.charCodeAt(0)), [...value]])
      .flatMap(([key, value]) => [0, ...varint(key.length), ...varint(value.length), ...key, ...value])
      .concat(u32(0), u32(1));
    const [block, compression] = snappy ? [snappy(Uint8Array.from(plain)), 1] : [plain, 0];
    const handle = [...varint(file.length), ...varint(block.length)];
    file.push(...block, compression, ...u32(maskedCrc32c(Uint8Array.from([...block, compression]))));
    return handle;
  };
  const index = Array.from(entries, (entry) => [entry[0], writeBlock([entry])] as const);
  const handles = [...writeBlock([]), ...writeBlock(index)];
  return Uint8Array.from([
    ...file,
    ...handles,
    ...new Array(40 - handles.length).fill(0),
    ...u32(0x8b80fb57),
    ...u32(0xdb477524),
  ]);
}
