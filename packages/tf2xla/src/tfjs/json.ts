// Checked reads of parsed JSON. `place` is the path to a value, such as `modelTopology.node[3].attr`.
import { invalidArgument } from "@hloom/status";

export type Json = Readonly<Record<string, unknown>>;
export type Reader<T> = (value: unknown, place: string) => T;

export function wrong(place: string, expected: string, found: unknown): Error {
  const isPlain = found === null || typeof found !== "object";
  const spelled = isPlain ? JSON.stringify(found)?.slice(0, 60) : Array.isArray(found) ? "a list" : "an object";
  return invalidArgument(`${place}: expected ${expected}, found ${spelled ?? "nothing"}`);
}

export const object: Reader<Json> = (value, place) => {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as Json;
  throw wrong(place, "an object", value);
};

export const string: Reader<string> = (value, place) => {
  if (typeof value === "string") return value;
  throw wrong(place, "a string", value);
};

export const boolean: Reader<boolean> = (value, place) => {
  if (typeof value === "boolean") return value;
  throw wrong(place, "true or false", value);
};

/** JSON has no infinities, so they are strings. */
export const float: Reader<number> = (value, place) => {
  if (typeof value === "number" || value === "NaN" || value === "Infinity" || value === "-Infinity")
    return Number(value);
  throw wrong(place, "a number", value);
};

/** An int64 is written as a string. */
export const integer: Reader<number> = (value, place) => {
  if (Number.isInteger(value) || (typeof value === "string" && /^-?\d{1,20}$/.test(value))) return Number(value);
  throw wrong(place, "a whole number", value);
};

/** One that is left out is empty. */
export const listOf =
  <T>(read: Reader<T>): Reader<T[]> =>
  (value, place) => {
    if (value !== undefined && value !== null && !Array.isArray(value)) throw wrong(place, "a list", value);
    return (value ?? []).map((element: unknown, i: number) => read(element, `${place}[${i}]`));
  };

export const mapOf =
  <T>(read: Reader<T>): Reader<Record<string, T>> =>
  (value, place) =>
    Object.fromEntries(
      Object.entries(object(value ?? {}, place)).map(([key, one]) => [key, read(one, `${place}.${key}`)]),
    );

/** Reads the fields that `readers` names, of those that are there, and ignores any others. */
export const message =
  <T extends object>(readers: { readonly [K in keyof T]: Reader<T[K]> }): Reader<Partial<T>> =>
  (value, place) => {
    const json = object(value, place);
    const fields = Object.entries<Reader<unknown>>(readers).filter(([key]) => (json[key] ?? null) !== null);
    return Object.fromEntries(fields.map(([key, read]) => [key, read(json[key], `${place}.${key}`)])) as Partial<T>;
  };
