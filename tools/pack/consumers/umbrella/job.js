// Usage: job.js <name>...   Prints what the jobs give, as JSON.
import { outcomeOf } from "./jobs.js";

const outcomes = [];
for (const name of process.argv.slice(2)) outcomes.push(await outcomeOf(name));
console.log(JSON.stringify(outcomes));
