/** Matrices in scratch memory as lines, with vectors along them. Past its end a line is zeros, so no loop has a tail. */
import { type Index, plus, times } from "../../kernel/graph/index-expr.js";
import type { LoopBuilder, Operand } from "../../kernel/loop/builder.js";
import type { Lanes, MemoryAccess, Value } from "../../kernel/loop/ir.js";
import { getOrCreate } from "../../maps.js";
import type { Floats } from "../floats.js";
import type { Item } from "../item.js";
import { paddedLength } from "../sizes.js";

/** Lines that take a step together share its loads, and their sums hide each other's latency. */
const GROUP = 4;

export class Line {
  constructor(
    private readonly f: Floats,
    private readonly start: Value,
    readonly length: number,
  ) {}

  /** Element `position`, or vector `position` of `lanes`. */
  get(position: Operand, lanes: Lanes = 1): Value {
    return this.f.b.loadNow(this.#access(position, lanes), lanes);
  }

  set(position: Operand, value: Value | number, lanes: Lanes = 1): void {
    const { f } = this;
    f.b.store(this.#access(position, lanes), f.b.widen(typeof value === "number" ? f.of(value) : value, lanes));
  }

  #access(position: Operand, lanes: Lanes): MemoryAccess {
    const { b, type: element, bytes } = this.f;
    return typeof position === "number"
      ? { buffer: "scratch", element, address: this.start, offset: position * lanes * bytes }
      : { buffer: "scratch", element, address: b.addScaled(this.start, position, lanes * bytes), offset: 0 };
  }
}

export interface Lines {
  readonly count: number;
  readonly length: number;
  at(line: Operand): Line;
}

/** Gives the current vector of any line. */
export type Reader = (line: Line) => Value;

/** The scratch memory of one matrix, and the loops over it. */
export class Workspace {
  readonly b: LoopBuilder;
  readonly f: Floats;

  constructor(
    readonly item: Item,
    readonly lanes: Lanes,
  ) {
    this.b = item.b;
    this.f = item.f;
  }

  zeros(count: number, length: number): Lines {
    const { b, f, lanes } = this;
    const stride = paddedLength(length, lanes);
    const start = this.item.allocate(count * stride * f.bytes);
    const all = new Line(f, start, count * stride);
    b.for(0, all.length / lanes, (vector) => all.set(vector, 0, lanes));
    const startOf = (line: Operand): Value =>
      typeof line === "number" ? b.advance(start, line * stride * f.bytes) : b.addScaled(start, line, stride * f.bytes);
    return { count, length, at: (line) => new Line(f, startOf(line), length) };
  }

  line(length: number): Line {
    return this.zeros(1, length).at(0);
  }

  identity(count: number, length: number): Lines {
    const lines = this.zeros(count, length);
    this.b.for(0, count, (i) => lines.at(i).set(i, 1));
    return lines;
  }

  /** The rows or the columns of the first operand. */
  load(as: "rows" | "columns"): Lines {
    const { item } = this;
    const [rows, columns] = item.size;
    const lines = as === "rows" ? this.zeros(rows, columns) : this.zeros(columns, rows);
    this.#forElements(lines, as, (line, position, lanes, index) => line.set(position, item.read(0, ...index), lanes));
    return lines;
  }

  store(result: number, lines: Lines, as: "rows" | "columns"): void {
    this.#forElements(lines, as, (line, position, lanes, index) =>
      this.item.write(result, index, line.get(position, lanes)),
    );
  }

  /** A position that the kernel has computed, as an index below `count`. */
  indexOf(position: Value, count: number): Index {
    return this.item.lowering.indexOf(position, 0, count - 1);
  }

  /** Replaces the elements of `targets` from position `from` on. */
  update(targets: readonly Line[], from: Operand, next: (read: Reader) => readonly Value[]): void {
    this.#sweep(from, targets[0].length, (vector, read, choose) => {
      const values = next(read).map((value, i) => choose(value, () => read(targets[i])));
      for (const [i, value] of values.entries()) targets[i].set(vector, value, this.lanes);
    });
  }

  /** `count` sums, or largest sizes, over the positions from `from` on of lines like `like`. */
  fold(
    op: "add" | "pmax",
    count: number,
    like: Line,
    from: Operand,
    step: (read: Reader, sofar: Value, i: number) => Value,
  ): Value[] {
    const { b, f, lanes } = this;
    const partials = Array.from({ length: count }, () => b.variable(b.constant(f.type, 0, lanes)));
    this.#sweep(from, like.length, (_, read, choose) => {
      for (const [i, partial] of partials.entries()) {
        const sofar = b.read(partial);
        b.assign(
          partial,
          choose(step(read, sofar, i), () => sofar),
        );
      }
    });
    const merged = (vector: Value, first: number, width: number): Value =>
      width === 1
        ? b.lane(vector, first)
        : b.op(op, merged(vector, first, width / 2), merged(vector, first + width / 2, width / 2));
    return partials.map((partial) => merged(b.read(partial), 0, lanes));
  }

  dots(line: Line, others: readonly Line[], from: Operand): Value[] {
    return this.fold("add", others.length, line, from, (read, sum, i) =>
      this.b.mulAdd(read(line), read(others[i]), sum),
    );
  }

  largest(line: Line, from: Operand): Value {
    return this.fold("pmax", 1, line, from, (read, size) => this.f.larger(size, read(line)))[0];
  }

  /** Takes `factors[i]` times `source` from each target. */
  subtractMultiples(targets: readonly Line[], factors: readonly Value[], source: Line, from: Operand): void {
    this.update(targets, from, (read) =>
      targets.map((line, i) => this.f.lessProduct(read(line), factors[i], read(source))),
    );
  }

  /** Visits the numbers from `from` up to `end`, a few at a time. */
  inGroups(from: Value, end: number, body: (numbers: Value[]) => void): void {
    const { b } = this;
    // With scalars there are no loads to share, and a shader's compiler is slow.
    const size = this.lanes > 1 ? GROUP : 1;
    const groups = b.op("shr", b.sub(end, from), Math.log2(size));
    b.for(0, groups, (group) => {
      const first = b.addScaled(from, group, size);
      body(Array.from({ length: size }, (_, i) => b.add(first, i)));
    });
    if (size > 1) b.for(b.addProduct(from, groups, size), end, (number) => body([number]));
  }

  /** Visits the numbers from `end - 1` down to `from`. */
  backwards(from: Operand, end: Operand, body: (number: Value) => void): void {
    const { b } = this;
    b.for(from, end, (step) => body(b.sub(b.sub(b.add(from, end), 1), step)));
  }

  /** Vectors start at multiples of their width, so the first one may hold earlier elements, which `choose` keeps. */
  #sweep(
    from: Operand,
    length: number,
    body: (vector: Operand, read: Reader, choose: (changed: Value, kept: () => Value) => Value) => void,
  ): void {
    const { b, f, lanes } = this;
    const visit = (vector: Value, isReached?: Value): void => {
      const known = new Map<Line, Value>();
      const read: Reader = (line) => getOrCreate(known, line, () => line.get(vector, lanes));
      body(vector, read, (changed, kept) => (isReached ? b.select(isReached, changed, kept()) : changed));
    };
    let first = from;
    if (from !== 0 && lanes > 1) {
      const position = typeof from === "number" ? b.constant("i32", from) : from;
      const skipped = b.convert("convert", b.op("and", position, lanes - 1), f.type);
      const head = b.op("shrU", position, Math.log2(lanes));
      visit(
        head,
        b.compare(
          "le",
          skipped,
          b.pack(lanes, (lane) => f.of(lane)),
        ),
      );
      first = b.add(head, 1);
    }
    b.for(first, Math.ceil(length / lanes), (vector) => visit(vector));
  }

  /** The rows of the array are the outer loop, whichever way the lines run. */
  #forElements(
    lines: Lines,
    as: "rows" | "columns",
    visit: (line: Line, position: Value, lanes: Lanes, index: Index[]) => void,
  ): void {
    const { lowering } = this.item;
    const alongLines = (body: (position: Value, lanes: Lanes, index: Index) => void): void => {
      const whole = Math.floor(lines.length / this.lanes);
      const rest = whole * this.lanes;
      lowering.loop(whole, (vector) =>
        body(lowering.indexValue(vector), this.lanes, plus(times(vector, this.lanes), lowering.lane(this.lanes))),
      );
      lowering.loop(lines.length - rest, (i) => body(lowering.indexValue(plus(i, rest)), 1, plus(i, rest)));
    };
    const acrossLines = (body: (line: Line, index: Index) => void): void =>
      lowering.loop(lines.count, (i) => body(lines.at(lowering.indexValue(i)), i));
    if (as === "rows")
      acrossLines((line, i) => alongLines((position, lanes, j) => visit(line, position, lanes, [i, j])));
    else alongLines((position, lanes, i) => acrossLines((line, j) => visit(line, position, lanes, [i, j])));
  }
}
