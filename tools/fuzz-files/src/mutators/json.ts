import type { Mutator } from "./mutator.js";

type Container = Record<string, unknown>;

const ODD_VALUES = [
  null,
  true,
  0,
  -1,
  1.5,
  2 ** 31,
  2 ** 53,
  "",
  "-1",
  "4294967296",
  "../x",
  "__proto__",
  [],
  {},
  [[]],
];

/** Every value in `container`, at any depth, by its holder and its key. */
const placesIn = (container: Container): [Container, string][] =>
  Object.entries(container).flatMap(([key, value]) => [
    [container, key],
    ...(typeof value === "object" && value !== null ? placesIn(value as Container) : []),
  ]);

/** Drops or repeats one value, or swaps it for an odd one or for another of the file's. What is not JSON stays as it is. */
export const mutateJson: Mutator = (bytes, random) => {
  let root: Container;
  try {
    root = { json: JSON.parse(new TextDecoder().decode(bytes)) };
  } catch {
    return bytes;
  }
  const places = placesIn(root);
  const [holder, key] = random.pick(places);
  const [source, sourceKey] = random.pick(random.oneIn(2) ? places : places.filter(([, other]) => other === key));
  if (!random.oneIn(4)) holder[key] = structuredClone(random.oneIn(2) ? random.pick(ODD_VALUES) : source[sourceKey]);
  else if (Array.isArray(holder)) holder.splice(Number(key), 1, ...(random.oneIn(2) ? [] : [holder[key], holder[key]]));
  else delete holder[key];
  return new TextEncoder().encode(JSON.stringify(root.json));
};
