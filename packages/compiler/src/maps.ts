import { internalError } from "@hloom/status";

/** The entry that an earlier step has put there. */
export function lookUp<K, V>(map: ReadonlyMap<K, V>, key: K): V {
  const value = map.get(key);
  if (value === undefined)
    throw internalError(`The compiler lost track of ${(key as { name?: string }).name ?? "a value"}`);
  return value;
}

export function getOrCreate<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}
