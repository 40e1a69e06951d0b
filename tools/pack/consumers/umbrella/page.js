import { outcomeOf } from "./jobs.js";

globalThis.outcomeOf = outcomeOf;
