import { HloomError } from "@hloom/status";

const ALIGNED_SECTION = 0x80;

/** A position in a range of an MLIR bytecode file. Nothing is read, or allocated for, beyond the range's end. */
export class Cursor {
  private readonly file: Uint8Array;
  private position: number;
  private readonly end: number;

  constructor(file: Uint8Array, start = 0, end = file.length) {
    this.file = file;
    this.position = start;
    this.end = end;
  }

  get remaining(): number {
    return this.end - this.position;
  }

  damaged(reason: string): HloomError {
    return new HloomError(
      "DATA_LOSS",
      `This MLIR bytecode is truncated or damaged at byte ${this.position}: ${reason}`,
    );
  }

  copy(): Cursor {
    return new Cursor(this.file, this.position, this.end);
  }

  /** Passes over `length` bytes, and gives a cursor over them. */
  take(length: number): Cursor {
    const start = this.advance(length);
    return new Cursor(this.file, start, this.position);
  }

  bytes(length: number): Uint8Array {
    const start = this.advance(length);
    return this.file.subarray(start, this.position);
  }

  byte(): number {
    return this.file[this.advance(1)];
  }

  /** The trailing zeros of the first byte count the bytes that follow. */
  bigVarint(): bigint {
    const first = this.byte();
    const following = first === 0 ? 8 : 31 - Math.clz32(first & -first);
    const rest = this.bytes(following).reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
    return first === 0 ? rest : ((rest << 8n) | BigInt(first)) >> BigInt(following + 1);
  }

  varint(): number {
    const first = this.file[this.position];
    if (first & 1) return this.byte() >> 1;
    if (first & 2) return (this.byte() | (this.byte() << 8)) >> 2;
    return Number(this.bigVarint());
  }

  signedVarint(): bigint {
    const zigzag = this.bigVarint();
    return (zigzag >> 1n) ^ -(zigzag & 1n);
  }

  /** A number whose lowest bit is a flag. */
  flagged(): { value: number; flag: boolean } {
    const both = this.varint();
    return { value: Math.floor(both / 2), flag: both % 2 === 1 };
  }

  /** `count` items, each of which takes a byte or more. */
  list<T>(item: () => T, count = this.varint()): T[] {
    if (count > this.remaining) throw this.damaged(`expected ${count} items, but ${this.remaining} bytes remain`);
    const items: T[] = [];
    for (let i = 0; i < count; i++) items.push(item());
    return items;
  }

  /** The entry of `table` that the next number names. */
  entry<T>(table: readonly T[], what: string, index = this.varint()): T {
    if (index < table.length) return table[index];
    throw this.damaged(`expected one of ${table.length} ${what}, found number ${index}`);
  }

  nullTerminated(): string {
    const length = this.file.subarray(this.position, this.end).indexOf(0);
    if (length < 0) throw this.damaged("expected the end of a string");
    return new TextDecoder().decode(this.bytes(length + 1).subarray(0, length));
  }

  /** Passes over the padding up to a multiple of `alignment`. */
  align(alignment: number): void {
    if (alignment < 1) throw this.damaged("expected an alignment, found 0");
    this.advance((alignment - (this.position % alignment)) % alignment);
  }

  section(): { id: number; data: Cursor } {
    const header = this.byte();
    const length = this.varint();
    if (header & ALIGNED_SECTION) this.align(this.varint());
    return { id: header & ~ALIGNED_SECTION, data: this.take(length) };
  }

  private advance(length: number): number {
    if (length > this.remaining) throw this.damaged(`expected ${length} more bytes, found ${this.remaining}`);
    this.position += length;
    return this.position - length;
  }
}
