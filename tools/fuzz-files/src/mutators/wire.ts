// Changes a protocol buffer without its schema, and keeps every length right.
import type { Random } from "../random.js";
import { mutateBytes } from "./bytes.js";
import { concatenate, type Mutator, otherInteger } from "./mutator.js";

const [VARINT, FIXED64, DELIMITED, FIXED32] = [0, 1, 2, 5];

interface Field {
  readonly tag: number;
  /** Without its length. */
  readonly value: Uint8Array;
}

function encodeVarint(value: bigint): Uint8Array {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, value);
  for (; rest >= 0x80n; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return Uint8Array.from([...bytes, Number(rest)]);
}

const decodeVarint = (bytes: Uint8Array): number => bytes.reduceRight((high, byte) => high * 128 + (byte & 0x7f), 0);

function varintEnd(bytes: Uint8Array, start: number): number {
  let end = start;
  while (bytes[end] >= 0x80 && end - start < 9) end++;
  return end + 1;
}

/** Nothing if the bytes are no message. */
function decodeFields(bytes: Uint8Array): Field[] | undefined {
  const fields: Field[] = [];
  for (let at = 0; at < bytes.length; ) {
    let start = varintEnd(bytes, at);
    const tag = decodeVarint(bytes.subarray(at, start));
    const type = tag % 8;
    at = varintEnd(bytes, start);
    if (type === DELIMITED) [start, at] = [at, at + decodeVarint(bytes.subarray(start, at))];
    else if (type === FIXED64 || type === FIXED32) at = start + (type === FIXED64 ? 8 : 4);
    else if (type !== VARINT) return undefined;
    if (tag < 8 || at > bytes.length) return undefined;
    fields.push({ tag, value: bytes.subarray(start, at) });
  }
  return fields;
}

const encodeFields = (fields: readonly Field[]): Uint8Array =>
  concatenate(
    fields.flatMap(({ tag, value }) => {
      const header = tag % 8 === DELIMITED ? [tag, value.length] : [tag];
      return [...header.map((number) => encodeVarint(BigInt(number))), value];
    }),
  );

const childrenOf = ({ tag, value }: Field): Field[] => (tag % 8 === DELIMITED && decodeFields(value)) || [];

/** Changes one varint of a run of them, as a packed list is. */
function changeVarint(bytes: Uint8Array, random: Random): Uint8Array {
  let start = random.below(bytes.length);
  while (bytes[start - 1] >= 0x80) start--;
  const end = varintEnd(bytes, start);
  const changed = encodeVarint(otherInteger(BigInt(decodeVarint(bytes.subarray(start, end))), random));
  return concatenate([bytes.subarray(0, start), changed, bytes.subarray(end)]);
}

/** `cousins` have the same path of tags, in this file or in the donor. */
function changeField(field: Field, cousins: readonly Field[], random: Random): Field[] {
  const { tag, value } = field;
  const type = tag % 8;
  switch (random.below(10)) {
    case 0:
    case 1:
      return [];
    case 2:
      return Array.from({ length: random.pick([2, 2, 70]) }, () => field);
    case 3:
      return [{ tag: type + 8 * (1 + random.below(random.pick([8, 100]))), value }];
    case 4:
    case 5:
    case 6:
      return [random.pick(cousins) ?? field];
    default:
      if (type === VARINT || (type === DELIMITED && !random.oneIn(3))) {
        return [{ tag, value: changeVarint(value, random) }];
      }
      return [{ tag, value: type === DELIMITED ? mutateBytes(value, random, value) : value.map(() => 0xff) }];
  }
}

const COUSINS_FOLLOWED = 8;

function changeMessage(fields: readonly Field[], relatives: readonly Field[], random: Random): Uint8Array {
  // Half the time by size, since most of what can go wrong is in the one large field of a message.
  const [first, second, third] = [0, 1, 2].map(() => random.below(fields.length));
  const sizeAt = (i: number) => fields[i].value.length;
  const index = random.oneIn(2) ? first : [first, second, third].reduce((a, b) => (sizeAt(b) > sizeAt(a) ? b : a));
  const field = fields[index];
  const cousins = [...fields, ...relatives].filter(({ tag }) => tag === field.tag);
  const children = childrenOf(field);
  if (children.length === 0 || random.oneIn(8)) {
    return encodeFields(fields.toSpliced(index, 1, ...changeField(field, cousins, random)));
  }
  const nephews = Array.from({ length: COUSINS_FOLLOWED }, () => childrenOf(random.pick(cousins))).flat();
  return encodeFields(fields.with(index, { tag: field.tag, value: changeMessage(children, nephews, random) }));
}

export const mutateWire: Mutator = (bytes, random, donor) => {
  const fields = decodeFields(bytes);
  return fields?.length ? changeMessage(fields, decodeFields(donor) ?? [], random) : mutateBytes(bytes, random, donor);
};
