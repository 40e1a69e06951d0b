import { classify } from "./classify.js";
import { draw } from "./draw.js";

const PER_ROW = 5;

const start = performance.now();
const digits = await classify();
const elapsed = Math.round(performance.now() - start);
const leastSure = digits.toSorted((a, b) => a.confidence - b.confidence);

console.log(`The first digits, as the model reads them:\n\n${draw(digits.slice(0, PER_ROW))}\n`);
console.log(`Those that it is least sure of:\n\n${draw(leastSure.slice(0, PER_ROW))}\n`);
console.log(`All ${digits.length}: ${digits.map(({ label }) => label).join("")}`);
console.log(`Read a JAX program, compiled it to WebAssembly and ran it in ${elapsed} ms.`);
