// For `node --import`: keeps what a sample prints at each of its claims, for the runner to read.
import { writeFileSync } from "node:fs";
import { formatWithOptions } from "node:util";

const printed = {};
globalThis.recordForClaim = (index, ...values) => {
  printed[index] ??= [];
  printed[index].push(formatWithOptions({ depth: 8 }, ...values));
};
process.on("exit", () => writeFileSync("printed.json", JSON.stringify(printed)));
